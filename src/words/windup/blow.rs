//! One move of the wind, in words.

use super::board::signed;
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Kind, Piece, State};
use crate::games::windup::rules::{Arrival, Event};
use crate::order::sorted_by_key;
use crate::play::windup::event::{Beat, Blow};
use crate::text::capitalize;

/// As a few sentences.
pub fn story(Blow { start, beats }: &Blow) -> String {
    let befores = std::iter::once(start).chain(beats.iter().map(|beat| &beat.state));
    // What happened, how many times in a row, and how that ended.
    let mut sentences: Vec<(String, usize, String)> = Vec::new();
    for (beat, before) in beats.iter().zip(befores) {
        let Some((what, end)) = sentence(beat, before, start) else { continue };
        match sentences.last_mut() {
            Some(last) if last.0 == what && last.2.is_empty() => (last.1, last.2) = (last.1 + 1, end),
            _ => sentences.push((what, 1, end)),
        }
    }
    let blown =
        beats.iter().find_map(|beat| if let Event::Blew(dir) = beat.event { Some(dir) } else { None });
    let finished = |(what, times, end): (String, usize, String)| match times {
        1 => format!(" {}{end}.", capitalize(&what)),
        2 => format!(" {} twice{end}.", capitalize(&what)),
        _ => format!(" {} {times} times{end}.", capitalize(&what)),
    };
    blown
        .map(|dir| format!("You blow {}.", toward(dir)))
        .into_iter()
        .chain(sentences.into_iter().map(finished))
        .collect()
}

/// A direction to blow in. "Blow up" would be a poor instruction among bombs.
pub fn toward(dir: Dir) -> String {
    if matches!(dir, Dir::Up | Dir::Down) { format!("{}ward", dir.name()) } else { dir.name().to_owned() }
}

/// Tells a piece from others like it, by where they all stood on the board `start`.
fn which(index: usize, start: &State) -> &'static str {
    let Some(piece) = start.pieces[index] else { return "" };
    let alike: Vec<Pos> = sorted_by_key(
        start.on_board().filter(|other| other.name() == piece.name()).map(|other| other.at),
        |at| *at,
    );
    let words: &[&str] = match alike[..] {
        [_] => &[],
        [one, other] if one.y == other.y => &["left ", "right "],
        [_, _] => &["upper ", "lower "],
        _ => &["first ", "second ", "third ", "fourth ", "fifth "],
    };
    alike.iter().zip(words).find(|(at, _)| **at == piece.at).map_or("", |(_, word)| word)
}

fn why_stuck(piece: &Piece) -> &'static str {
    match piece.kind {
        _ if piece.is_support() => "has no neighbor that can act",
        Kind::Attractor => "has nothing that it can pull",
        Kind::Repeller => "has nothing that it can push",
        Kind::Jumper if piece.charge.unsigned_abs() == 1 => "needs 2 or more to leap",
        Kind::Jumper => "has nowhere to land",
        Kind::Bomb => "misses you",
        _ => "is blocked",
    }
}

/// What happened, and for a shift how it ended.
fn sentence(beat: &Beat, before: &State, start: &State) -> Option<(String, String)> {
    let name = |index: usize| {
        before.pieces[index]
            .map_or_else(String::new, |piece| format!("the {}{}", which(index, start), piece.name()))
    };
    let charge = |piece: usize| signed(beat.state.pieces[piece].map_or(0, |piece| piece.charge));
    let what = match beat.event {
        Event::Blew(_) | Event::TookPart { .. } | Event::Paid { .. } => return None,
        Event::Wound { piece, by } => {
            format!("{} is wound {} to {}", name(piece), if by > 0 { "up" } else { "down" }, charge(piece))
        }
        Event::TookKnob => "you pick up a loose knob".to_owned(),
        Event::FixedKnob { piece } => format!("you fix a knob to {}", name(piece)),
        Event::Discharged { piece, .. } => {
            format!("your stored charge takes {} to {}", name(piece), charge(piece))
        }
        Event::Fired { piece } => {
            let how = if before.pieces[piece]?.is_support() {
                ", as a support: its neighbors act for it"
            } else {
                ""
            };
            format!("{} fires with {}{how}", name(piece), charge(piece))
        }
        Event::Stuck { piece } => {
            format!("{} {}, and keeps {}", name(piece), why_stuck(&before.pieces[piece]?), charge(piece))
        }
        Event::Shifted { piece, dir, cells, ridden, arrival } => {
            let end = match arrival {
                Arrival::Landed => String::new(),
                Arrival::Fell => " and falls into a hole".to_owned(),
                Arrival::Capture { resident } if beat.state.pieces[piece].is_some() => {
                    format!(" and captures {}", name(resident))
                }
                Arrival::Capture { resident } => format!(" and is captured by {}", name(resident)),
                Arrival::Merge { resident } => {
                    format!(" and merges into {}, making {}", name(resident), charge(resident))
                }
            };
            let verb = match (cells, ridden) {
                (1, true) => "carries you".to_owned(),
                (1, false) => "goes".to_owned(),
                _ => format!("leaps {}{cells} cells", if ridden { "with you " } else { "" }),
            };
            return Some((format!("{} {verb} {}", name(piece), dir.name()), end));
        }
        Event::Turned { piece } => {
            format!("{} turns to face {}", name(piece), beat.state.pieces[piece]?.facing.name())
        }
        Event::Converted { piece } => {
            format!("{} becomes a {}", name(piece), beat.state.pieces[piece]?.team.name())
        }
        Event::Exploded { piece } => format!("{} blows up", name(piece)),
        Event::Charged { piece: Some(piece), by } => format!("{} gains {}", name(piece), signed(by)),
        Event::Charged { piece: None, by } => format!("you gain a charge of {}", signed(by)),
        Event::WindDestroyed => "the blast destroys the wind".to_owned(),
    };
    Some((what, String::new()))
}

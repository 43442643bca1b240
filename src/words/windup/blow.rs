//! One move of the wind, in words.

use super::board::{signed, the_name};
use crate::games::grid::Dir;
use crate::games::windup::level::{Kind, Level, Piece, State};
use crate::games::windup::rules::{Arrival, Event, Stop};
use crate::play::windup::event::{Beat, Blow, Errand};
use crate::text::capitalize;

/// As a few sentences.
pub fn story(blow: &Blow, level: &Level) -> String {
    let Blow { start, beats, .. } = blow;
    let befores = std::iter::once(start).chain(beats.iter().map(|beat| &beat.state));
    // What happened, how many times in a row, and how that ended.
    let mut sentences: Vec<(String, usize, String)> = Vec::new();
    for (beat, before) in beats.iter().zip(befores) {
        let Some((what, end)) = sentence(beat, before, level) else { continue };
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
        .map(|dir| format!("You blow {}{}.", toward(dir), why_stopped(blow, level)))
        .into_iter()
        .chain(sentences.into_iter().map(finished))
        .collect()
}

/// A direction to blow in. "Blow up" would be a poor instruction among bombs.
pub fn toward(dir: Dir) -> String {
    if matches!(dir, Dir::Up | Dir::Down) { format!("{}ward", dir.name()) } else { dir.name().to_owned() }
}

/// What follows "You blow left".
fn why_stopped(blow: &Blow, level: &Level) -> String {
    let name = |index: usize| Some(the_name(level, index, blow.start.pieces[index].as_ref()?));
    let ghost_at = |at| {
        let states = blow.beats.iter().rev().map(|beat| &beat.state);
        states.filter_map(|state| state.piece_at(at)).find(|(_, piece)| piece.kind == Kind::Ghost)
    };
    match blow.stop {
        None => String::new(),
        Some(Stop::Piece(index)) => format!(" into {}", name(index).unwrap_or_default()),
        Some(Stop::Rest) => " until a rest stops you".to_owned(),
        Some(Stop::Before(at)) if !level.cells.contains(at) => " until the edge stops you".to_owned(),
        Some(Stop::Before(at)) => match ghost_at(at).and_then(|(index, _)| name(index)) {
            Some(ghost) => format!(" until {ghost}, which is solid, stops you"),
            None => " until the void stops you".to_owned(),
        },
    }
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
fn sentence(beat: &Beat, before: &State, level: &Level) -> Option<(String, String)> {
    // A support can be gone before its last neighbor has acted.
    let piece_of = |index: usize| before.pieces[index].or(level.start.pieces[index]);
    let name =
        |index: usize| piece_of(index).map_or_else(String::new, |piece| the_name(level, index, &piece));
    // "X goes", or "Y makes X go".
    let does = |index: usize, verb: &str| match beat.errand {
        Some(Errand { support, .. }) => format!("{} makes {} {verb}", name(support), name(index)),
        None => format!("{} {}", name(index), third_person(verb)),
    };
    let charge = |piece: usize| signed(beat.state.pieces[piece].map_or(0, |piece| piece.charge));
    let what = match beat.event {
        Event::Blew(_)
        | Event::Stopped(_)
        | Event::Asked { .. }
        | Event::TookPart { .. }
        | Event::Paid { .. } => return None,
        Event::Wound { piece, by } => {
            format!("{} is wound {} to {}", name(piece), if by > 0 { "up" } else { "down" }, charge(piece))
        }
        Event::TookKnob => "you pick up a loose knob".to_owned(),
        Event::FixedKnob { piece } => format!("you fix a knob to {}", name(piece)),
        Event::Discharged { piece, .. } => {
            format!("your stored charge takes {} to {}", name(piece), charge(piece))
        }
        Event::Fired { piece } => {
            let how = if before.pieces[piece]?.is_support() { ", as a support" } else { "" };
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
                (1, true) => "carry you".to_owned(),
                (1, false) => "go".to_owned(),
                _ => format!("leap {}{cells} cells", if ridden { "with you " } else { "" }),
            };
            let what = match beat.errand {
                Some(Errand { support, actor }) if actor != piece => {
                    let verb = if piece_of(support)?.kind == Kind::Attractor { "pull" } else { "push" };
                    does(actor, &format!("{verb} {}{}", name(piece), if ridden { " and you" } else { "" }))
                }
                _ => does(piece, &verb),
            };
            // Whoever did the pushing, it is this piece that arrives.
            let end = match end.strip_prefix(" and") {
                Some(end) if beat.errand.is_some() => format!(", and {}{end}", name(piece)),
                _ => end,
            };
            return Some((format!("{what} {}", dir.name()), end));
        }
        Event::Turned { piece } => {
            does(piece, &format!("turn to face {}", beat.state.pieces[piece]?.facing.name()))
        }
        Event::Converted { piece } => {
            does(piece, &format!("become a {}", beat.state.pieces[piece]?.team.name()))
        }
        Event::Exploded { piece } => does(piece, "blow up"),
        Event::Charged { piece: Some(piece), by } => does(piece, &format!("gain {}", signed(by))),
        Event::Charged { piece: None, by } => format!("you gain a charge of {}", signed(by)),
        Event::WindDestroyed => match beat.errand {
            Some(Errand { actor, .. }) => does(actor, "destroy the wind"),
            None => "the blast destroys the wind".to_owned(),
        },
    };
    Some((what, String::new()))
}

/// "carries you", from "carry you".
fn third_person(verb: &str) -> String {
    let (word, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
    match word {
        "go" => format!("goes{rest}"),
        "carry" => format!("carries{rest}"),
        _ => format!("{word}s{rest}"),
    }
}

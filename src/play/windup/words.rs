//! A Windup board and its moves in words.

use super::Beat;
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Cell, Kind, Level, Piece, State};
use crate::games::windup::rules::{Arrival, Event};
use crate::text::{capitalize, count, list};

/// Where an event happens, or `None` if there is nothing to see.
pub fn place(event: Event, before: &State, after: &State) -> Option<Pos> {
    let piece = match event {
        Event::TookPart { .. } => return None,
        Event::Blew(_) | Event::TookKnob | Event::WindDestroyed | Event::Charged { piece: None, .. } => {
            return Some(after.wind);
        }
        Event::Shifted { arrival: Arrival::Capture { resident } | Arrival::Merge { resident }, .. } => {
            return before.pieces[resident].map(|piece| piece.at);
        }
        Event::Shifted { piece, .. }
        | Event::Wound { piece, .. }
        | Event::FixedKnob { piece }
        | Event::Discharged { piece, .. }
        | Event::Fired { piece }
        | Event::Paid { piece }
        | Event::Stuck { piece }
        | Event::Turned { piece }
        | Event::Converted { piece }
        | Event::Exploded { piece }
        | Event::Charged { piece: Some(piece), .. } => piece,
    };
    after.pieces[piece].or(before.pieces[piece]).map(|piece| piece.at)
}

/// "+2", "-1", "0".
pub fn signed(charge: i32) -> String {
    if charge == 0 { "0".to_owned() } else { format!("{charge:+}") }
}

/// One move, from the board `start`, as a few sentences.
pub fn story(start: &State, beats: &[Beat]) -> String {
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
    let mut alike: Vec<Pos> =
        start.on_board().filter(|other| other.name() == piece.name()).map(|other| other.at).collect();
    alike.sort();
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

/// What a kind does when it fires.
pub fn explain(kind: Kind) -> &'static str {
    match kind {
        Kind::Mover => "steps once per charge",
        Kind::Attractor => "pulls the nearest piece ahead",
        Kind::Repeller => "pushes the nearest piece ahead",
        Kind::Jumper => "leaps its whole charge, if 2 or more",
        Kind::Rotator => "plus turns clockwise, minus the other way",
        Kind::Converter => "changes team once per charge",
        Kind::Bomb => "plus removes it; minus destroys you, if you are on it",
        Kind::Battery => "gives you charge for the next piece",
        Kind::Ghost => "plus lets you through, 0 stops you, minus is solid",
    }
}

/// Each rule of this level that is not the usual one.
pub fn unusual_rules(level: &Level) -> Vec<&'static str> {
    let flags = level.flags;
    let rules = [
        (!flags.rev_wind, "Knobs wind up from either side."),
        (!flags.man_act, "Only auto pieces fire."),
        (!flags.act_repeat, "Winding stops at 1."),
        (!flags.p_drag, "The wind does not ride pieces."),
        (flags.team_stack, "Team-mates merge: the charge there grows away from 0."),
        (!flags.stop_after_enc, "No piece stops the wind."),
    ];
    rules.into_iter().filter(|(applies, _)| *applies).map(|(_, rule)| rule).collect()
}

pub fn describe(piece: &Piece) -> String {
    let knobs =
        Some(list(piece.knobs.sides().map(|side| side.name()), "and")).filter(|sides| !sides.is_empty());
    let marks = [(piece.is_support(), ", support"), (piece.auto, ", auto")];
    format!(
        "{}, facing {}, charge {}, {}{}",
        piece.name(),
        piece.facing.name(),
        signed(piece.charge),
        knobs.map_or("no knobs".to_owned(), |sides| format!("knobs {sides}")),
        marks.into_iter().filter(|(has, _)| *has).map(|(_, mark)| mark).collect::<String>(),
    )
}

/// The whole board, for a player who cannot see it.
pub fn survey(level: &Level, state: &State) -> Vec<String> {
    let place = |at: Pos| format!("({}, {})", at.x, at.y);
    let (width, height) = (level.cells.width(), level.cells.height());
    let mut lines = vec![format!(
        "The board is {width} wide and {height} high. You are the wind, at {}.",
        place(state.wind)
    )];
    if state.carried > 0 || state.stored != 0 {
        lines.push(format!(
            "You carry {} and a stored charge of {}.",
            count(state.carried, "knob"),
            signed(state.stored)
        ));
    }
    lines.extend(state.on_board().map(|piece| format!("At {}: {}.", place(piece.at), describe(piece))));
    let cells_where =
        |test: &dyn Fn(Pos) -> bool| list(level.cells.positions().filter(|at| test(*at)).map(place), "and");
    let of_type = |cell| cells_where(&|at| level.cells.get(at) == cell);
    let loose = cells_where(&|at| state.loose.has(at));
    let groups = [
        ("Void", of_type(Cell::Void)),
        ("Holes", of_type(Cell::Hole)),
        ("Rests", of_type(Cell::Rest)),
        ("Loose knobs", loose),
    ];
    lines.extend(
        groups
            .into_iter()
            .filter(|(_, cells)| !cells.is_empty())
            .map(|(what, cells)| format!("{what}: {cells}.")),
    );
    lines.extend(unusual_rules(level).into_iter().map(str::to_owned));
    lines
}

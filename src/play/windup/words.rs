//! A Windup board and its moves in words.

use super::Beat;
use crate::games::grid::Pos;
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
    let mut sentences: Vec<(String, usize)> = Vec::new();
    let mut blown = false;
    for (beat, before) in beats.iter().zip(befores) {
        if let Event::Blew(dir) = beat.event {
            if !std::mem::replace(&mut blown, true) {
                sentences.insert(0, (format!("you blow {}", dir.name()), 1));
            }
        } else if let Some(sentence) = sentence(beat, before) {
            match sentences.last_mut() {
                Some((last, times)) if *last == sentence => *times += 1,
                _ => sentences.push((sentence, 1)),
            }
        }
    }
    let finished = |(sentence, times): &(String, usize)| match times {
        1 => format!("{}.", capitalize(sentence)),
        2 => format!("{}, twice.", capitalize(sentence)),
        _ => format!("{}, {times} times.", capitalize(sentence)),
    };
    sentences.iter().map(finished).collect::<Vec<_>>().join(" ")
}

fn sentence(beat: &Beat, before: &State) -> Option<String> {
    let name =
        |piece: usize| before.pieces[piece].map_or_else(String::new, |piece| format!("the {}", piece.name()));
    let charge = |piece: usize| signed(beat.state.pieces[piece].map_or(0, |piece| piece.charge));
    Some(match beat.event {
        Event::Blew(_) | Event::TookPart { .. } | Event::Paid { .. } => return None,
        Event::Wound { piece, by } => {
            format!("{} is wound {} to {}", name(piece), if by > 0 { "up" } else { "down" }, charge(piece))
        }
        Event::TookKnob => "you pick up a loose knob".to_owned(),
        Event::FixedKnob { piece } => format!("you fix a knob to {}", name(piece)),
        Event::Discharged { piece, .. } => {
            format!("your stored charge takes {} to {}", name(piece), charge(piece))
        }
        Event::Fired { piece } => format!("{} fires with {}", name(piece), charge(piece)),
        Event::Stuck { piece } => format!("{} is stuck, and keeps {}", name(piece), charge(piece)),
        Event::Shifted { piece, dir, ridden, arrival } => {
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
            format!("{} {} {}{end}", name(piece), if ridden { "carries you" } else { "goes" }, dir.name())
        }
        Event::Turned { piece } => {
            format!("{} turns to face {}", name(piece), beat.state.pieces[piece]?.facing.name())
        }
        Event::Converted { piece } => {
            format!("{} becomes a {}", name(piece), beat.state.pieces[piece]?.team.name())
        }
        Event::Exploded { piece } => format!("{} blows up", name(piece)),
        Event::Charged { piece: Some(piece), by } => format!("{} gains {}", name(piece), signed(by)),
        Event::Charged { piece: None, by } => format!("you store {}", signed(by)),
        Event::WindDestroyed => "the blast destroys the wind".to_owned(),
    })
}

/// What a kind does when it fires.
pub fn explain(kind: Kind) -> &'static str {
    match kind {
        Kind::Mover => "steps once per charge",
        Kind::Attractor => "pulls the nearest piece ahead",
        Kind::Repeller => "pushes the nearest piece ahead",
        Kind::Jumper => "leaps its whole charge, if 2 or more",
        Kind::Rotator => "turns right on +, left on -",
        Kind::Converter => "changes team once per charge",
        Kind::Bomb => "+ removes it, - destroys you",
        Kind::Battery => "gives you charge for the next piece",
        Kind::Ghost => "+ lets you through, 0 stops you, - is solid",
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
        (flags.team_stack, "Team-mates merge, adding charge."),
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

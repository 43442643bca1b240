//! The words about the pocket: what it holds, what to bring to a pocket room, and which room has that.

use super::room::state_name;
use crate::games::grid::Pos;
use crate::games::salo::attempt::PocketSave;
use crate::games::salo::level::{Color, SaloLevel};
use crate::games::salo::pocket::{Pocket, SwitchState};
use crate::games::salo::tour::{HOME, Import, Tour};
use crate::play::Play;
use crate::play::hint::Grade;
use crate::play::salo::SaloPlay;
use crate::play::visit::Visit;
use crate::settings::action::Action;
use crate::store::donors;
use crate::store::entry::{LevelEntry, LevelSource};
use crate::text::{join_list, pluralize};
use crate::words::voice::Voice;

/// What the game says at a load of the pocket, in a room that has a score.
pub const NO_SCORE_WARNING: &str =
    "After a load of the pocket, a win here opens the door but records nothing.";

/// The pocket's rules, for a player who has come to a pocket room.
pub const RULES: [&str; 2] = [
    "The pocket is one slot for every room. A save into it forgets all that it held, and takes this room's red things. \
     A blue save leaves its cell as it was.",
    "A load of it goes by name: a red switch or wall takes the state that its letter has in the pocket, whatever kind of \
     switch that came from, and everything else is as it began. The only red crates are the pocket's.",
];

/// Lists all that a save holds, briefly enough for one row: "you (2, 1), A on 10 steps, B on, a2 off, crate (3, 1)".
pub fn list_contents(pocket: &Pocket) -> String {
    let mut parts = vec![coordinates(pocket.at)];
    parts.extend(pocket.switches.iter().map(|(key, state)| match state {
        SwitchState::Off => format!("{key} off"),
        SwitchState::On => format!("{key} on"),
        SwitchState::StepsLeft(steps) => format!("{key} on {}", pluralize(*steps, "step")),
    }));
    parts.extend(
        pocket.walls.iter().map(|(label, is_on)| format!("{label} {}", if *is_on { "on" } else { "off" })),
    );
    parts.extend(describe_crates(pocket.crates.cells(Color::Red)));
    format!("you {}", parts.join(", "))
}

/// Says which of the pocket's crates a load has left out, or returns `None` if it brought them all.
pub fn describe_lost_crates(play: &SaloPlay) -> Option<String> {
    let outside =
        play.pocket_save()?.contents.crates.cells(Color::Red).filter(|at| !play.level().contains(*at));
    Some(format!("Lost over the edge of this room: {}.", describe_crates(outside)?))
}

/// Returns a sentence such as "The pocket has a save from 4-1 Egg Timer: you (2, 1), A on 10 steps."
pub fn describe_save(save: &PocketSave) -> String {
    format!("The pocket has a save from {}: {}.", save.room, list_contents(&save.contents))
}

fn coordinates(at: Pos) -> String {
    format!("({}, {})", at.x, at.y)
}

/// Returns "crate (1, 2)" or "crates (1, 2) (3, 1)", or `None` if there are no cells.
fn describe_crates(cells: impl Iterator<Item = Pos>) -> Option<String> {
    let cells: Vec<String> = cells.map(coordinates).collect();
    match cells.len() {
        0 => None,
        1 => Some(format!("crate {}", cells[0])),
        _ => Some(format!("crates {}", cells.join(" "))),
    }
}

/// Returns a hint for a pocket room that cannot be won with what the pocket holds. It is read off the room's solution.
pub fn describe_hint(grade: Grade, play: &SaloPlay, voice: &Voice) -> String {
    let more = format!("For more, {}.", voice.press(Action::Hint));
    if grade == Grade::Distance {
        return format!(
            "Hint 1 of 3: no save that is made here will do. Bring one from another room. {more}"
        );
    }

    let (level, entry) = (play.level(), &play.visit().entry);
    let files = play.visit().store().library.files();
    let tour = level
        .claims
        .solution
        .as_deref()
        .and_then(|moves| donors::parse_tour(moves, level, entry, files).ok());
    let imports =
        tour.as_ref().map(Tour::replay).filter(|replay| replay.is_won()).map(|replay| replay.imports);
    let (Some(tour), Some(imports @ [_, ..])) = (&tour, imports.as_deref()) else {
        return "No hint: this room needs a save from another, and its solution does not say which."
            .to_owned();
    };

    if grade == Grade::Aim {
        let saves: Vec<String> = imports.iter().map(|import| describe_import(import, level)).collect();
        return format!("Hint 2 of 3: bring a save with {}. {more}", saves.join(". Then one with "));
    }
    let sources: Vec<String> =
        imports.iter().map(|import| describe_source(import, tour, play.visit(), voice)).collect();
    format!("Hint 3 of 3: {}.", sources.join(". For the next, "))
}

/// Describes an import by what a load of it gives every red thing of `home`.
fn describe_import(import: &Import, home: &SaloLevel) -> String {
    let saved = import.pocket.to_snapshot(home);
    let mut parts = vec![format!("you at {}", coordinates(saved.at))];
    for tile in home.switch_and_wall_tiles().filter(|tile| home.color_of(*tile) == Some(Color::Red)) {
        parts.push(format!("{} {}", home.name_of(tile), state_name(home, tile, saved.things.state_of(tile))));
    }
    let has_red_crates = home.crates.iter().any(|key| key.color == Color::Red);
    let crates = describe_crates(saved.things.crates.cells(Color::Red));
    parts.extend(crates.or_else(|| has_red_crates.then(|| "no red crate".to_owned())));
    join_list(parts, "and")
}

/// Says in which rooms an import is saved: "save in 4-1 Egg Timer, and then in 1-7 One Button".
fn describe_source(import: &Import, tour: &Tour, visit: &Visit, voice: &Voice) -> String {
    let home = &visit.entry;
    let mut places = Vec::new();
    for &room in &import.made_in {
        let donor = donors::find(&tour.rooms[room].name, home, visit.store().library.files());
        places.push(match (donor, home.source) {
            _ if room == HOME => "here".to_owned(),
            (Ok(LevelEntry { source: LevelSource::Loose, .. }), LevelSource::PocketWorld { .. }) => {
                return format!("no room has it, so make one: {} for the editor", voice.press(Action::Edit));
            }
            (Ok(LevelEntry { source: LevelSource::WorldMap, .. }), _) => "on the map".to_owned(),
            (Ok(donor), _) => format!("in {}", donor.name()),
            (Err(_), _) => format!("in {}", tour.rooms[room].name),
        });
    }
    format!("save {}", places.join(", and then "))
}

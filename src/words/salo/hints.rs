//! A room's hints in words.

use super::room::slot_name;
use crate::games::grid::Pos;
use crate::games::salo::level::{Color, Level, Tile};
use crate::games::salo::rules::{Move, Window};
use crate::games::salo::things::Things;
use crate::play::hint::Grade;
use crate::play::salo::hint::{Aim, Doer, Hint, Plan};
use crate::settings::action::Action;
use crate::text::{count, list};
use crate::words::HINT_GAVE_UP;
use crate::words::voice::Voice;

pub fn sentence(hint: &Hint, grade: Grade, level: &Level, voice: &Voice) -> String {
    match (hint, grade) {
        (Hint::Unsolvable, _) => "No hint: this room cannot be won, with any number of windows.".to_owned(),
        (Hint::GaveUp, _) => HINT_GAVE_UP.to_owned(),
        (Hint::Plan(plan), Grade::Distance) => format!(
            "Hint 1 of 3: {} to go, with {} and {} restart. For more, {}.",
            count(plan.acts, "act"),
            count(plan.windows, "window"),
            if plan.has_restart { "a" } else { "no" },
            voice.press(Action::Hint),
        ),
        (Hint::Plan(Plan { windows: 1, aim: (_, next), .. }), Grade::Aim) => {
            format!("Hint 2 of 3: {}.", aim(next, level))
        }
        (Hint::Plan(Plan { aim: (number, next), .. }), Grade::Aim) => {
            format!("Hint 2 of 3: for window {number}, {}.", aim(next, level))
        }
        (Hint::Plan(plan), Grade::NextMove) => {
            format!("Hint 3 of 3: {}{}.", whose(plan, voice), directions(plan, level, voice))
        }
    }
}

fn aim(aim: &Aim, level: &Level) -> String {
    match aim {
        Aim::Save { slot, window } => what_to_save(window, &slot_name(level, *slot), level),
        Aim::Load { slot } => format!("{} already holds what you need", slot_name(level, *slot)),
        Aim::Door => "no more saving is needed: reach the door with every switch on".to_owned(),
    }
}

fn what_to_save(window: &Window, slot: &str, level: &Level) -> String {
    let (fresh, kept) = (Things::new(level, 0), window.things.kept(level));
    let unusual = level.things().filter(|tile| kept.state_of(*tile) != fresh.state_of(*tile));
    let state =
        |tile| format!("{} {}", level.name_of(tile), if kept.state_of(tile) > 0 { "on" } else { "off" });
    let state = list(unusual.map(state), "and");
    match (window.color, state.is_empty()) {
        (Color::Red, true) => {
            format!("put a cell that you will need later into {slot}: one {}", landmark(window.at, level))
        }
        (Color::Red, false) => format!("save {}, with {state}", landmark(window.at, level)),
        (Color::Blue, true) => {
            format!("save the red things as they began, without moving the cell in {slot}")
        }
        (Color::Blue, false) => format!("get {state} into {slot}, without moving its cell"),
    }
}

fn landmark(at: Pos, level: &Level) -> String {
    let things = level.sides[0].tiles.iter().filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Rock));
    let rank = |(cell, tile): &(Pos, Tile)| (cell.distance(at), matches!(tile, Tile::Wall(_)));
    let Some((cell, tile)) = things.min_by_key(rank) else { return String::new() };
    let relation = match cell.distance(at) {
        0 => "in",
        1 => "beside",
        _ => "near",
    };
    format!("{relation} {}", level.name_of(tile))
}

fn whose(plan: &Plan, voice: &Voice) -> String {
    let (number, open) = (plan.route.window, voice.press(Action::NewPane));
    match plan.doer {
        Doer::OnlyWindow => String::new(),
        Doer::Pane => format!("in window {number}, "),
        Doer::OtherTerminal => format!("in window {number}, in another terminal, "),
        Doer::NextToOpen => {
            format!("open another window ({open}, or run salo in a second terminal), and there ")
        }
        Doer::LaterToOpen => format!("open windows ({open}) as far as window {number}, and there "),
    }
}

fn directions(plan: &Plan, level: &Level, voice: &Voice) -> String {
    let step = |(mv, _): &(Move, Pos)| if let Move::Step(dir) = mv { Some(*dir) } else { None };
    let phrase = |moves: &[(Move, Pos)]| match moves[0] {
        (Move::Step(_), _) => {
            format!(
                "walk {}",
                moves.iter().filter_map(step).map(|dir| voice.dir(dir)).collect::<Vec<_>>().join(" ")
            )
        }
        (Move::Use(_), at) => format!("use {}", level.name_of(level.sides[0].tiles.get(at))),
        (Move::Color, _) => format!("turn {}", plan.color.name()),
        (Move::Restart, _) => "restart".to_owned(),
        (Move::Save(_), _) if level.slots == 1 => "save".to_owned(),
        (Move::Load(_), _) if level.slots == 1 => "load".to_owned(),
        (Move::Save(slot), _) => format!("save to slot {}", slot + 1),
        (Move::Load(slot), _) => format!("load slot {}", slot + 1),
    };
    let phrases = plan.route.moves.chunk_by(|one, other| step(one).and(step(other)).is_some()).map(phrase);
    phrases.collect::<Vec<_>>().join(", then ")
}

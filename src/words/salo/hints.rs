//! A room's hints in words.

use super::room::{sides_name, slot_name};
use crate::games::grid::Pos;
use crate::games::salo::level::{Color, Level, Tile};
use crate::games::salo::rules::{Move, Window};
use crate::games::salo::things::Things;
use crate::games::window::WindowNumber;
use crate::play::hint::Grade;
use crate::play::salo::hint::{Aim, Doer, Hint, Plan};
use crate::settings::action::Action;
use crate::text::{count, list};
use crate::words::voice::Voice;
use crate::words::{HINT_GAVE_UP, nudge};

pub fn sentence(hint: &Hint, grade: Grade, level: &Level, voice: &Voice) -> String {
    match (hint, grade) {
        (Hint::Unsolvable, _) => "No hint: this room cannot be won, with any number of windows.".to_owned(),
        (Hint::GaveUp, _) => HINT_GAVE_UP.to_owned(),
        (Hint::Plan(plan), Grade::Distance) => format!(
            "{}Hint 1 of 3: {} to go, with {} and {} restart.{} For more, {}.",
            nudge(&level.about),
            count(plan.acts, "act"),
            count(plan.windows, "window"),
            if plan.has_restart { "a" } else { "no" },
            unopened(plan),
            voice.press(Action::Hint),
        ),
        (Hint::Plan(Plan { windows: 1, aim: (_, next), .. }), Grade::Aim) => {
            format!("Hint 2 of 3: {}.", aim(next, level))
        }
        (Hint::Plan(plan @ Plan { aim: (number, next), .. }), Grade::Aim) => {
            format!("Hint 2 of 3: for window {number}, {}.{}", aim(next, level), unopened(plan))
        }
        (Hint::Plan(plan), Grade::NextMove) => {
            format!("Hint 3 of 3: {}{}.", whose(plan, level, voice), directions(plan, level, voice))
        }
    }
}

fn unopened(plan: &Plan) -> String {
    match &plan.unopened[..] {
        [] => String::new(),
        sides => format!(" It needs {}, which nobody has open.", sides_name(sides)),
    }
}

/// It is empty if no side is `unopened`.
pub fn how_to_open(unopened: &[WindowNumber], voice: &Voice) -> String {
    if unopened.is_empty() {
        return String::new();
    }
    format!(
        "Nobody has {} open: run salo in another terminal, or {}.",
        sides_name(unopened),
        voice.press(Action::NewPane)
    )
}

fn aim(aim: &Aim, level: &Level) -> String {
    match aim {
        Aim::Save { slot, window } => what_to_save(window, &slot_name(level, *slot), level),
        Aim::Load { slot } => format!("{} already holds what you need", slot_name(level, *slot)),
        Aim::Door => "no more saving is needed: reach the door with every switch on".to_owned(),
    }
}

fn what_to_save(window: &Window, slot: &str, level: &Level) -> String {
    let (fresh, kept) = (Things::new(level, window.side), window.things.kept(level));
    let unusual = level.things().filter(|tile| kept.state_of(*tile) != fresh.state_of(*tile));
    let state =
        |tile| format!("{} {}", level.name_of(tile), if kept.state_of(tile) > 0 { "on" } else { "off" });
    let state = list(unusual.map(state).chain(red_crates(window, &fresh, level)), "and");
    match (window.color, state.is_empty()) {
        (Color::Red, true) => {
            format!(
                "put a cell that you will need later into {slot}: one {}",
                landmark(window.side, window.at, level)
            )
        }
        (Color::Red, false) => format!("save {}, with {state}", landmark(window.side, window.at, level)),
        (Color::Blue, true) => {
            format!("save the red things as they began, without moving the cell in {slot}")
        }
        (Color::Blue, false) => format!("get {state} into {slot}, without moving its cell"),
    }
}

/// Where the red crates are, if that is not as they began.
fn red_crates(window: &Window, fresh: &Things, level: &Level) -> Option<String> {
    let (now, began) = (window.things.crates, fresh.crates);
    let moved = now.cells(Color::Red).filter(|at| !began.has(Color::Red, *at));
    let moved = list(moved.map(|at| format!("a red crate {}", landmark(window.side, at, level))), "and");
    match began.cells(Color::Red).count().saturating_sub(now.cells(Color::Red).count()) {
        _ if !moved.is_empty() => Some(moved),
        0 => None,
        gone => Some(format!("{} fewer", count(gone, "red crate"))),
    }
}

fn landmark(side: u8, at: Pos, level: &Level) -> String {
    let things = level
        .side(side)
        .tiles
        .iter()
        .filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Rock | Tile::Crate(_)));
    let rank = |(cell, tile): &(Pos, Tile)| (cell.distance(at), matches!(tile, Tile::Wall(_)));
    let Some((cell, tile)) = things.min_by_key(rank) else { return format!("at ({}, {})", at.x, at.y) };
    let relation = match cell.distance(at) {
        0 if matches!(tile, Tile::Wall(_)) => "in",
        0 => "on",
        1 => "beside",
        _ => "near",
    };
    format!("{relation} {}", level.name_of(tile))
}

fn whose(plan: &Plan, level: &Level, voice: &Voice) -> String {
    let (number, open) = (plan.route.window, voice.press(Action::NewPane));
    match plan.doer {
        Doer::OnlyWindow => String::new(),
        Doer::Pane => format!("in window {number}, "),
        Doer::OtherTerminal => format!("in window {number}, in another terminal, "),
        Doer::NextToOpen if level.has_sides() => {
            format!("open side {number} ({open}, or run salo in another terminal), and there ")
        }
        Doer::LaterToOpen if level.has_sides() => {
            format!("open sides ({open}) as far as side {number}, and there ")
        }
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
        (Move::Use(_), at) => format!(
            "use {}",
            level.name_of(level.tile(level.side_of(plan.route.window.index()).unwrap_or(0), at))
        ),
        (Move::Color, _) => format!("turn {}", plan.color.name()),
        (Move::Restart, _) => "restart".to_owned(),
        (Move::Save(_), _) if level.slots == 1 => "save".to_owned(),
        (Move::Load(_), _) if level.slots == 1 => "load".to_owned(),
        (Move::Save(slot), _) => format!("save to slot {}", slot + 1),
        (Move::Load(slot), _) => format!("load slot {}", slot + 1),
    };
    let Some((act, before)) = plan.route.moves.split_last() else { return String::new() };
    let act = step(act).map_or_else(|| phrase(&[*act]), |dir| format!("push {}", voice.dir(dir)));
    let phrases = before.chunk_by(|one, other| step(one).and(step(other)).is_some()).map(phrase);
    phrases.chain([act]).collect::<Vec<_>>().join(", then ")
}

//! A room's hints in words.
//!
//! Each time the player asks, the hint says more about the solver's [`Plan`]:
//!
//! 1. The distance: "3 acts to go, with 1 window and no restart."
//! 2. The aim, which [`aims`] puts into words: "get to the marked cell, with lever A on, and save there."
//! 3. The moves up to the next act: "walk up up, then use lever A."

use super::room::sides_name;
use super::{aims, how_to_open_window, pocket, window_name};
use crate::games::grid::Pos;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::rules::Move;
use crate::play::Play;
use crate::play::hint::Grade;
use crate::play::salo::SaloPlay;
use crate::play::salo::hint::{Hint, Plan, WindowLocation};
use crate::settings::action::Action;
use crate::text::pluralize;
use crate::words::HINT_GAVE_UP;
use crate::words::terminal_or_tab;
use crate::words::voice::Voice;

/// Returns the text of a hint, in as much detail as `grade` allows.
pub fn describe_hint(hint: &Hint, grade: Grade, play: &SaloPlay, voice: &Voice) -> String {
    let level = play.level();
    let plan = match hint {
        Hint::Plan(plan) => plan,
        Hint::Unsolvable | Hint::GaveUp if level.is_pocket_room() => {
            return pocket::describe_hint(grade, play, voice);
        }
        Hint::Unsolvable => {
            return "No hint: this room cannot be won, with any number of windows.".to_owned();
        }
        Hint::GaveUp => return HINT_GAVE_UP.to_owned(),
    };
    match grade {
        Grade::Distance => {
            format!("Hint 1 of 3: {} For more, {}.", describe_distance(plan), voice.press(Action::Hint))
        }
        Grade::Aim => {
            let window =
                if plan.windows > 1 { format!("in window {}, ", plan.aim.number) } else { String::new() };
            // An author's hint replaces the distance as hint 1, so in that case the distance is added here.
            let rest = if level.about.hint.is_empty() {
                describe_unopened_sides(plan)
            } else {
                format!(" {}", describe_distance(plan))
            };
            format!("Hint 2 of 3: {window}{}.{rest}", aims::describe_aim(&plan.aim, level, voice))
        }
        Grade::NextMove => {
            // The plan is for the room's own slots.
            let choose_slot =
                if play.is_pocket_chosen() && !level.is_pocket_room() { "with slot 1 chosen, " } else { "" };
            format!(
                "Hint 3 of 3: {choose_slot}{}{}.",
                describe_window(plan, play, voice),
                describe_route(plan, level, voice)
            )
        }
    }
}

fn describe_distance(plan: &Plan) -> String {
    let acts = pluralize(plan.acts, "act");
    let windows = pluralize(plan.windows, "window");
    let restart = if plan.has_restart { "a restart" } else { "no restart" };
    let caveat = if plan.way.is_shortest { "" } else { " This way may not be the shortest." };
    format!("{acts} to go, with {windows} and {restart}.{caveat}{}", describe_unopened_sides(plan))
}

/// Returns a sentence, with a leading space, about the sides that the plan needs and nobody has open. It is
/// empty if there are none.
fn describe_unopened_sides(plan: &Plan) -> String {
    if plan.unopened_sides.is_empty() {
        return String::new();
    }
    format!(" It needs {}, which nobody has open.", sides_name(&plan.unopened_sides))
}

/// Returns the opening words that say which window moves next, and how to open it: "in window 2, ". They are
/// empty if there is only one window.
fn describe_window(plan: &Plan, play: &SaloPlay, voice: &Voice) -> String {
    let number = plan.route.window;
    let press_new_pane = voice.press(Action::NewPane);
    let has_sides = play.level().has_several_sides();
    match plan.location {
        WindowLocation::OnlyWindow => String::new(),
        WindowLocation::Pane => format!("in window {number}, "),
        WindowLocation::OtherTerminal => {
            format!("in {}, in another {}, ", window_name(play, number), terminal_or_tab(play.visit()))
        }
        WindowLocation::NextToOpen if has_sides => {
            format!("open side {number} ({}), and there ", how_to_open_window(play, voice))
        }
        WindowLocation::LaterToOpen if has_sides => {
            format!("open sides ({press_new_pane}) as far as side {number}, and there ")
        }
        WindowLocation::NextToOpen => {
            format!("open another window ({}), and there ", how_to_open_window(play, voice))
        }
        WindowLocation::LaterToOpen => {
            format!("open windows ({press_new_pane}) as far as window {number}, and there ")
        }
    }
}

/// Describes the moves up to the plan's next act: "walk up up, then turn blue, then save".
fn describe_route(plan: &Plan, level: &SaloLevel, voice: &Voice) -> String {
    let moves = &plan.route.moves;
    let mut phrases: Vec<String> = Vec::new();
    let mut is_walking = false;
    for (index, &(mv, at)) in moves.iter().enumerate() {
        // A route ends with an act, so a step at its end is a push.
        let is_last = index + 1 == moves.len();
        match (mv, phrases.last_mut()) {
            (Move::Step(dir), _) if is_last => phrases.push(format!("push {}", voice.direction(dir))),
            (Move::Step(dir), Some(walk)) if is_walking => *walk += &format!(" {}", voice.direction(dir)),
            _ => phrases.push(describe_move(mv, at, plan, level, voice)),
        }
        is_walking = matches!(mv, Move::Step(_));
    }
    phrases.join(", then ")
}

/// Describes one move of the plan's route, which ends in or acts on the cell `at`.
fn describe_move(mv: Move, at: Pos, plan: &Plan, level: &SaloLevel, voice: &Voice) -> String {
    match mv {
        Move::Step(dir) => format!("walk {}", voice.direction(dir)),
        Move::Use(_) => {
            let side = level.side_for_window(plan.route.window.index()).unwrap_or(0);
            format!("use {}", level.name_of(level.tile(side, at)))
        }
        Move::ToggleColor => format!("turn {}", plan.color.name()),
        Move::Restart => "restart".to_owned(),
        Move::Save(_) if level.slots <= 1 => "save".to_owned(),
        Move::Load(_) if level.slots <= 1 => "load".to_owned(),
        // In plain mode a hint can be typed back, and "load slot 2" would be a load and then a choice of slot.
        Move::Save(slot) if matches!(voice, Voice::Words) => format!("save {}", slot + 1),
        Move::Load(slot) if matches!(voice, Voice::Words) => format!("load {}", slot + 1),
        Move::Save(slot) => format!("save to slot {}", slot + 1),
        Move::Load(slot) => format!("load slot {}", slot + 1),
    }
}

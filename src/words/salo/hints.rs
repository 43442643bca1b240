//! A room's hints in words.

use super::room::sides_name;
use super::{aims, how_to_open, window_name};
use crate::games::grid::Pos;
use crate::games::salo::level::Level;
use crate::games::salo::rules::Move;
use crate::play::hint::Grade;
use crate::play::salo::SaloPlay;
use crate::play::salo::hint::{Doer, Hint, Plan};
use crate::settings::action::Action;
use crate::text::count;
use crate::words::HINT_GAVE_UP;
use crate::words::voice::Voice;

pub fn sentence(hint: &Hint, grade: Grade, play: &SaloPlay, voice: &Voice) -> String {
    let level = &play.level;
    match (hint, grade) {
        (Hint::Unsolvable, _) => "No hint: this room cannot be won, with any number of windows.".to_owned(),
        (Hint::GaveUp, _) => HINT_GAVE_UP.to_owned(),
        (Hint::Plan(plan), Grade::Distance) => {
            format!("Hint 1 of 3: {} For more, {}.", distance(plan), voice.press(Action::Hint))
        }
        (Hint::Plan(plan), Grade::Aim) => {
            let whose =
                if plan.windows > 1 { format!("in window {}, ", plan.aim.number) } else { String::new() };
            // The room's own hint has taken the place of the one that says this.
            let rest =
                if level.about.hint.is_empty() { unopened(plan) } else { format!(" {}", distance(plan)) };
            format!("Hint 2 of 3: {whose}{}.{rest}", aims::phrase(&plan.aim, level, voice))
        }
        (Hint::Plan(plan), Grade::NextMove) => {
            format!("Hint 3 of 3: {}{}.", whose(plan, play, voice), directions(plan, level, voice))
        }
    }
}

fn distance(plan: &Plan) -> String {
    let (acts, windows) = (count(plan.acts, "act"), count(plan.windows, "window"));
    let restart = if plan.has_restart { "a" } else { "no" };
    format!("{acts} to go, with {windows} and {restart} restart.{}", unopened(plan))
}

fn unopened(plan: &Plan) -> String {
    match &plan.unopened[..] {
        [] => String::new(),
        sides => format!(" It needs {}, which nobody has open.", sides_name(sides)),
    }
}

fn whose(plan: &Plan, play: &SaloPlay, voice: &Voice) -> String {
    let (number, open) = (plan.route.window, voice.press(Action::NewPane));
    let has_sides = play.level.has_sides();
    match plan.doer {
        Doer::OnlyWindow => String::new(),
        Doer::Pane => format!("in window {number}, "),
        Doer::OtherTerminal => format!("in {}, in another terminal, ", window_name(play, number)),
        Doer::NextToOpen if has_sides => {
            format!("open side {number} ({}), and there ", how_to_open(play, voice))
        }
        Doer::LaterToOpen if has_sides => {
            format!("open sides ({open}) as far as side {number}, and there ")
        }
        Doer::NextToOpen => format!("open another window ({}), and there ", how_to_open(play, voice)),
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
        // Typed, "load slot 2" would be a load and then a choice of slot.
        (Move::Save(slot), _) if matches!(voice, Voice::Words) => format!("save {}", slot + 1),
        (Move::Load(slot), _) if matches!(voice, Voice::Words) => format!("load {}", slot + 1),
        (Move::Save(slot), _) => format!("save to slot {}", slot + 1),
        (Move::Load(slot), _) => format!("load slot {}", slot + 1),
    };
    let Some((act, before)) = plan.route.moves.split_last() else { return String::new() };
    let act = step(act).map_or_else(|| phrase(&[*act]), |dir| format!("push {}", voice.dir(dir)));
    let phrases = before.chunk_by(|one, other| step(one).and(step(other)).is_some()).map(phrase);
    phrases.chain([act]).collect::<Vec<_>>().join(", then ")
}

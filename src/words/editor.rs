//! The editor's events and its solver's findings in words.

use super::log::{Log, Tone};
use super::moves::spoken;
use super::voice::Voice;
use crate::editor::analysis::Stage;
use crate::editor::findings::{Finding, Role};
use crate::editor::saving::SavedSolution;
use crate::editor::{Editor, Event, Refusal};
use crate::error::shown;
use crate::games::salo::ban::Ban;
use crate::games::salo::crates::MAX_CRATES;
use crate::games::salo::explain::MAX_WAYS;
use crate::games::salo::level::{MAX_SIDES, MAX_SWITCHES, MAX_WALLS};
use crate::games::search::Verdict;
use crate::games::windup::level::MAX_PIECES;
use crate::games::{Game, Level};
use crate::play::request::written;
use crate::settings::action::Action;
use crate::text::{count, list};

/// Takes the events that have not been told, and adds them to the log.
pub fn tell(editor: &mut Editor, voice: &Voice, log: &mut Log) {
    for event in editor.take_events() {
        let level = editor.level();
        let (tone, text) = match event {
            Event::Editing => {
                *log = Log::default();
                continue;
            }
            Event::Refused(why) => (Tone::Warning, refusal(why)),
            Event::Recovered => (Tone::Good, "An unsaved draft is back. Undo drops it.".to_owned()),
            Event::SetAside(Ok(file)) => (Tone::Plain, format!("The draft is kept as {}", shown(&file))),
            Event::SetAside(Err(error)) => (Tone::Warning, format!("The draft stays where it was: {error}")),
            Event::NothingToUndo => (Tone::Plain, "There is nothing to undo.".to_owned()),
            Event::NothingToRedo => (Tone::Plain, "There is nothing to redo.".to_owned()),
            Event::Claimed(bans) => (
                Tone::Good,
                format!(
                    "Claimed: it needs {}. You will be warned if a change breaks that.",
                    needs(&bans, level)
                ),
            ),
            Event::NothingToClaim => {
                (Tone::Plain, "The solver has proved no need that is not claimed.".to_owned())
            }
            Event::Withdrawn(ban) => {
                (Tone::Plain, format!("It no longer claims to need {}.", need(ban, level)))
            }
            Event::ClaimBroken(ban, score) => {
                let (need, score, see) =
                    (need(ban, level), Game::Salo.describe(score), voice.press(Action::Findings));
                (
                    Tone::Warning,
                    format!("A claim is broken: without {need} it is won in {score}. To see how, {see}."),
                )
            }
            Event::ClaimLost(ban) => {
                (Tone::Warning, format!("A claim is broken: it needed switch {ban}, which is gone."))
            }
            Event::Recorded => (Tone::Good, "That route is now the level's solution.".to_owned()),
            Event::NotBackedUp(error) => {
                (Tone::Warning, format!("The draft would not survive a crash: {error}"))
            }
            Event::Saved { path, solution, dropped_needs } => {
                log.say(Tone::Good, format!("Saved {}: {}", saved_with(solution), shown(&path)));
                if solution == SavedSolution::SolversInstead {
                    log.say(
                        Tone::Warning,
                        "The solution that it had is no longer at par, so it was replaced.",
                    );
                }
                if dropped_needs.is_empty() {
                    continue;
                }
                let dropped = list(dropped_needs, "and");
                (Tone::Warning, format!("Left out of `needs`, since it is not proved: {dropped}."))
            }
            Event::NotSaved(error) => (Tone::Warning, format!("Not saved: {error}")),
        };
        log.say(tone, text);
    }
}

fn saved_with(solution: SavedSolution) -> &'static str {
    match solution {
        SavedSolution::Own => "with its par and your solution",
        SavedSolution::OwnWithoutPar => "with your solution and no par",
        SavedSolution::AsClaimed => "with the par that it had, which the solver has not checked",
        SavedSolution::Solvers | SavedSolution::SolversInstead => "with its par and the solver's solution",
        SavedSolution::None => "with no par or solution",
    }
}

/// What a room needs if it cannot be won under `ban`.
fn need(ban: Ban, level: &Level) -> String {
    match (ban, level) {
        (Ban::Restart, _) => "a restart".to_owned(),
        (Ban::Save, _) => "a save".to_owned(),
        (Ban::RedSave, _) => "a red save".to_owned(),
        (Ban::BlueSave, _) => "a blue save".to_owned(),
        (Ban::Push, _) => "a push".to_owned(),
        (Ban::Use(key), Level::Salo(room))
            if let Some(switch) = room.switches.iter().find(|one| one.key == key) =>
        {
            switch.name()
        }
        (Ban::Use(key), _) => format!("switch {key}"),
    }
}

fn needs(bans: &[Ban], level: &Level) -> String {
    list(bans.iter().map(|ban| need(*ban, level)), "and")
}

/// Short enough for a panel's heading.
pub fn verdict(editor: &Editor) -> String {
    match (editor.analysis.as_ref().map(|analysis| &analysis.verdict), editor.level().game()) {
        (None, _) => "Solving...".to_owned(),
        (Some(Verdict::Unsolvable), _) => "Unsolvable".to_owned(),
        (Some(Verdict::GaveUp), _) => "The solver gave up".to_owned(),
        (Some(Verdict::Solved(proof)), Game::Salo) => {
            format!("Solvable: {}, par {}", count(proof.score.windows, "window"), proof.score.acts)
        }
        (Some(Verdict::Solved(proof)), Game::Windup) => format!("Solvable: par {}", proof.score.acts),
    }
}

pub fn finding(finding: &Finding, level: &Level, voice: &Voice) -> String {
    match finding {
        Finding::Broken(ban, _) => format!("BROKEN: needs {}", need(*ban, level)),
        Finding::Need { ban, is_claimed } => {
            format!("[{}] needs {}", if *is_claimed { 'x' } else { ' ' }, need(*ban, level))
        }
        Finding::Way { moves, role } => {
            let name = match role {
                Role::Own => "Yours",
                Role::Solvers => "Solution",
                Role::Other => "Also",
            };
            format!("{name}: {}", spoken(level, written(level, moves), voice))
        }
    }
}

/// The findings in a few lines.
pub fn summary(editor: &Editor, voice: &Voice) -> Vec<String> {
    let level = editor.level();
    let (mut lines, mut claimed, mut unclaimed, mut ways) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for found in editor.findings() {
        match found {
            Finding::Broken(..) => lines.push(finding(&found, level, voice)),
            Finding::Need { ban, is_claimed: true } => claimed.push(ban),
            Finding::Need { ban, is_claimed: false } => unclaimed.push(ban),
            Finding::Way { .. } => ways.push(found),
        }
    }
    for (lead, bans) in [("Claims to need", claimed), ("Needs", unclaimed)] {
        lines.extend((!bans.is_empty()).then(|| format!("{lead} {}.", needs(&bans, level))));
    }
    if ways.len() > 1 {
        let at_least = if ways.len() >= MAX_WAYS { "At least " } else { "" };
        lines.push(format!("{at_least}{} ways at par.", ways.len()));
    }
    lines.extend(ways.first().map(|way| finding(way, level, voice)));
    lines
}

/// What else the solver has to say, of which there is nothing to claim or to watch.
pub fn remarks(editor: &Editor) -> Vec<String> {
    let Some(analysis) = &editor.analysis else { return Vec::new() };
    let is_over_limit = match (editor.level(), analysis.proof()) {
        (Level::Windup(level), Some(proof)) => level.limit.is_some_and(|limit| limit < proof.score.acts),
        _ => false,
    };
    let remarks = [
        is_over_limit.then(|| "That is over the move limit.".to_owned()),
        (!analysis.idle.is_empty()).then(|| format!("Makes no difference: {}.", list(&analysis.idle, "and"))),
        (analysis.stage == Stage::Working).then(|| "Looking for more...".to_owned()),
        (analysis.stage == Stage::Incomplete).then(|| "A search gave up, so there may be more.".to_owned()),
    ];
    remarks.into_iter().flatten().collect()
}

fn refusal(why: Refusal) -> String {
    match why {
        Refusal::NeedsStartAndDoor => "A room needs its start and its door. Move it first.".to_owned(),
        Refusal::TooManySwitches => format!("A room holds at most {MAX_SWITCHES} switches."),
        Refusal::TooManyWalls => format!("A room holds at most {MAX_WALLS} different walls."),
        Refusal::TooManyCrates => format!("A map holds at most {MAX_CRATES} crates of each color."),
        Refusal::NoKeyLeft => "There is no key left to write it with. Erase something first.".to_owned(),
        Refusal::TooManySides => format!("A room has at most {MAX_SIDES} sides."),
        Refusal::NeedsASide => "This is the only side, so it stays.".to_owned(),
        Refusal::SidesAreForSalo => "Only a Salo room can have sides.".to_owned(),
        Refusal::WallNeedsSwitch => "A wall needs a switch to be wired to. Paint one first.".to_owned(),
        Refusal::NeedsBunny => "A level needs a bunny. Paint another one first.".to_owned(),
        Refusal::TooManyPieces => format!("A level holds at most {MAX_PIECES} pieces."),
        Refusal::DoesNotFit => "Turned this way, it does not fit on the board.".to_owned(),
        Refusal::NoSuchSize(most) => format!("A board has 1 to {most} cells each way."),
        Refusal::WindNeedsCell => "The wind needs a cell. Move it first.".to_owned(),
    }
}

//! The editor's messages: its events for the log, and what the solver has found for the panels.

use std::path::Path;

use super::log::{Log, Tone};
use super::moves::describe_moves;
use super::voice::Voice;
use crate::editor::analysis::Stage;
use crate::editor::findings::{Finding, WayOrigin};
use crate::editor::saving::SavedSolution;
use crate::editor::{Editor, EditorEvent, Refusal};
use crate::error::display_path;
use crate::games::salo::ban::Ban;
use crate::games::salo::crates::MAX_CRATES;
use crate::games::salo::explain::MAX_WAYS;
use crate::games::salo::level::{MAX_SIDES, MAX_SWITCHES, MAX_WALLS};
use crate::games::salo::size::{self, Cause};
use crate::games::search::Verdict;
use crate::games::windup::level::MAX_PIECES;
use crate::games::{Game, Level};
use crate::play::request::parse_moves;
use crate::settings::action::Action;
use crate::text::{join_list, pluralize};

const WON_WITH_EMPTY_POCKET: &str = "Won with an empty pocket";

/// Drains the editor's new events, and adds a message for each to `log`.
pub fn log_events(editor: &mut Editor, voice: &Voice, log: &mut Log) {
    for event in editor.take_events() {
        log_event(event, editor.level(), voice, log);
    }
}

fn log_event(event: EditorEvent, level: &Level, voice: &Voice, log: &mut Log) {
    match event {
        // Earlier messages were about an earlier draft, and may not be true of this one.
        EditorEvent::EditAttempted => *log = Log::default(),
        EditorEvent::Refused(refusal) => log.push(Tone::Warning, describe_refusal(refusal)),
        EditorEvent::DraftRecovered => log.push(Tone::Good, "An unsaved draft is back. Undo drops it."),
        EditorEvent::DraftSetAside(Ok(file)) => {
            log.push(Tone::Plain, format!("The draft is kept as {}", display_path(&file)))
        }
        EditorEvent::DraftSetAside(Err(error)) => {
            log.push(Tone::Warning, format!("The draft stays where it was: {error}"))
        }
        EditorEvent::NothingToUndo => log.push(Tone::Plain, "There is nothing to undo."),
        EditorEvent::NothingToRedo => log.push(Tone::Plain, "There is nothing to redo."),
        EditorEvent::Claimed(bans) => {
            let needs = describe_needs(&bans, level);
            let text = format!("Claimed: it needs {needs}. You will be warned if a change breaks that.");
            log.push(Tone::Good, text);
        }
        EditorEvent::NothingToClaim => {
            log.push(Tone::Plain, "The solver has proved no need that is not claimed.")
        }
        EditorEvent::ClaimWithdrawn(ban) => {
            log.push(Tone::Plain, format!("It no longer claims to need {}.", describe_need(ban, level)));
        }
        EditorEvent::ClaimBroken(ban, score) => {
            let need = describe_need(ban, level);
            let score = Game::Salo.describe_score(score);
            let press_key = voice.press(Action::Findings);
            let text =
                format!("A claim is broken: without {need} it is won in {score}. To see how, {press_key}.");
            log.push(Tone::Warning, text);
        }
        EditorEvent::ClaimLost(ban) => {
            log.push(Tone::Warning, format!("A claim is broken: it needed switch {ban}, which is gone."));
        }
        EditorEvent::SolutionRecorded => log.push(Tone::Good, "That route is now the level's solution."),
        EditorEvent::BackupFailed(error) => {
            log.push(Tone::Warning, format!("The draft would not survive a crash: {error}"));
        }
        EditorEvent::Saved { path, solution, dropped_needs } => {
            log_saved(&path, solution, &dropped_needs, log)
        }
        EditorEvent::SaveFailed(error) => log.push(Tone::Warning, format!("Not saved: {error}")),
    }
}

fn log_saved(path: &Path, solution: SavedSolution, dropped_needs: &[Ban], log: &mut Log) {
    log.push(Tone::Good, format!("Saved {}: {}", describe_saved_solution(&solution), display_path(path)));
    if let SavedSolution::PocketRoom(Err(problem)) = &solution {
        log.push(Tone::Warning, format!("Nothing shows that it can be won: {problem}."));
    }
    if solution == SavedSolution::SolverReplacingAuthor {
        log.push(Tone::Warning, "The solution that it had is no longer at par, so it was replaced.");
    }
    if !dropped_needs.is_empty() {
        let dropped = join_list(dropped_needs, "and");
        log.push(Tone::Warning, format!("Left out of `needs`, since it is not proved: {dropped}."));
    }
}

fn describe_saved_solution(solution: &SavedSolution) -> &'static str {
    match solution {
        SavedSolution::PocketRoom(_) => "as a pocket room",
        SavedSolution::Author => "with its par and your solution",
        SavedSolution::AuthorWithoutPar => "with your solution and no par",
        SavedSolution::PreviousPar => "with the par that it had, which the solver has not checked",
        SavedSolution::Solver | SavedSolution::SolverReplacingAuthor => {
            "with its par and the solver's solution"
        }
        SavedSolution::None => "with no par or solution",
    }
}

/// Names what a room needs if it cannot be won under `ban`, such as "a push".
fn describe_need(ban: Ban, level: &Level) -> String {
    match ban {
        Ban::Restart => "a restart".to_owned(),
        Ban::Save => "a save".to_owned(),
        Ban::RedSave => "a red save".to_owned(),
        Ban::BlueSave => "a blue save".to_owned(),
        Ban::Push => "a push".to_owned(),
        Ban::Use(key) => {
            if let Level::Salo(room) = level
                && let Some(switch) = room.switches.iter().find(|switch| switch.key == key)
            {
                switch.name()
            } else {
                format!("switch {key}")
            }
        }
    }
}

fn describe_needs(bans: &[Ban], level: &Level) -> String {
    join_list(bans.iter().map(|ban| describe_need(*ban, level)), "and")
}

/// Says whether the draft can be won, in few enough words for the title row.
pub fn describe_verdict(editor: &Editor) -> String {
    let is_pocket_room = editor.level().as_pocket_room().is_some();
    if let Some(win) = editor.unproved_win() {
        if is_pocket_room {
            return WON_WITH_EMPTY_POCKET.to_owned();
        }
        let rest = if editor.analysis().is_some() { "par unknown" } else { "looking for fewer" };
        return format!("Can be won in {}; {rest}", Game::Salo.describe_score(win.score));
    }

    let Some(analysis) = editor.analysis() else { return "Solving...".to_owned() };
    let par = match &analysis.verdict {
        Verdict::Solved(_) if is_pocket_room => return WON_WITH_EMPTY_POCKET.to_owned(),
        Verdict::Unsolvable if is_pocket_room => {
            let route = if editor.check_route().is_ok() { "its route wins" } else { "no route wins yet" };
            return format!("Needs the pocket: {route}");
        }
        Verdict::Solved(proof) => proof.score,
        Verdict::Unsolvable => return "Unsolvable".to_owned(),
        Verdict::GaveUp => return "The solver gave up".to_owned(),
    };
    match editor.level().game() {
        Game::Salo => format!("Solvable: {}, par {}", pluralize(par.windows, "window"), par.acts),
        Game::Windup => format!("Solvable: par {}", par.acts),
    }
}

/// Describes a finding as one entry of the list of findings.
pub fn describe_finding(finding: &Finding, level: &Level, voice: &Voice) -> String {
    match finding {
        Finding::BrokenClaim(ban, _) => format!("BROKEN: needs {}", describe_need(*ban, level)),
        Finding::Need { ban, is_claimed } => {
            let checkbox = if *is_claimed { "[x]" } else { "[ ]" };
            format!("{checkbox} needs {}", describe_need(*ban, level))
        }
        Finding::Way { moves, origin } => {
            let name = match origin {
                WayOrigin::Author => "Yours",
                WayOrigin::Solver => "Solution",
                WayOrigin::Alternative => "Also",
            };
            format!("{name}: {}", describe_moves(level, parse_moves(level, moves), voice))
        }
        Finding::UnprovedWin(win) => {
            format!("A win: {}", describe_moves(level, parse_moves(level, &win.solution), voice))
        }
    }
}

/// Returns what [`summarize_needs`] does, and then the first way to win.
pub fn summarize_findings(editor: &Editor, voice: &Voice) -> Vec<String> {
    let first_way = editor.findings().into_iter().find(|finding| matches!(finding, Finding::Way { .. }));
    let mut lines = summarize_needs(editor);
    lines.extend(first_way.map(|way| describe_finding(&way, editor.level(), voice)));
    lines
}

/// Sums up the findings in a few sentences: the broken claims, the needs, and how many ways there are.
pub fn summarize_needs(editor: &Editor) -> Vec<String> {
    let level = editor.level();
    let mut lines = Vec::new();
    let mut claimed = Vec::new();
    let mut unclaimed = Vec::new();
    let mut ways = Vec::new();
    for finding in editor.findings() {
        match finding {
            Finding::BrokenClaim(..) => {
                lines.push(format!("{}.", describe_finding(&finding, level, &Voice::Words)))
            }
            Finding::Need { ban, is_claimed: true } => claimed.push(ban),
            Finding::Need { ban, is_claimed: false } => unclaimed.push(ban),
            Finding::Way { .. } => ways.push(finding),
            Finding::UnprovedWin(_) => {}
        }
    }

    if !claimed.is_empty() {
        lines.push(format!("Claims to need {}.", describe_needs(&claimed, level)));
    }
    if !unclaimed.is_empty() {
        lines.push(format!("Needs {}.", describe_needs(&unclaimed, level)));
    }
    if ways.len() > 1 {
        let at_least = if ways.len() >= MAX_WAYS { "At least " } else { "" };
        lines.push(format!("{at_least}{} ways at par.", ways.len()));
    }
    lines
}

/// Returns the notes that are shown after the findings: why the solver gave up, whether the par exceeds the move
/// limit, which things make no difference, and whether the analysis is unfinished.
/// Unlike a finding, a note cannot be claimed or watched.
pub fn remarks(editor: &Editor) -> Vec<String> {
    let Some(analysis) = editor.analysis() else { return Vec::new() };

    let mut remarks = Vec::new();
    if let (Level::Salo(room), Some(lower_bound)) = (editor.level(), analysis.lower_bound) {
        let causes = size::main_causes(room, lower_bound.windows.into()).into_iter().map(describe_cause);
        remarks.push(format!("Too large to prove: {}.", join_list(causes, "and")));
        remarks.push(format!("No win beats {}.", Game::Salo.describe_score(lower_bound)));
    }
    if let (Level::Windup(level), Verdict::GaveUp) = (editor.level(), &analysis.verdict) {
        let (width, height) = (level.cells.width(), level.cells.height());
        let pieces = pluralize(level.start.pieces.len(), "piece");
        remarks.push(format!("Too large to prove: {pieces} on a board of {width} by {height}."));
    }
    if let Level::Windup(level) = editor.level()
        && let Some(proof) = analysis.proof()
        && level.limit.is_some_and(|limit| limit < proof.score.acts)
    {
        remarks.push("That is over the move limit.".to_owned());
    }
    if !analysis.idle_parts.is_empty() {
        remarks.push(format!("Makes no difference: {}.", join_list(&analysis.idle_parts, "and")));
    }
    match analysis.stage {
        Stage::Working => remarks.push("Looking for more...".to_owned()),
        Stage::Incomplete => remarks.push("A search gave up, so there may be more.".to_owned()),
        Stage::Done => {}
    }
    remarks
}

fn describe_cause(cause: Cause) -> String {
    match cause {
        Cause::Crates { count, cells } => format!("{} on {cells} cells of floor", pluralize(count, "crate")),
        Cause::CopiedCrates => "the crates that red paint copies".to_owned(),
        Cause::Switches(1) => "a switch".to_owned(),
        Cause::Switches(count) => format!("{count} switches"),
        Cause::Floor(cells) => format!("{cells} cells of floor"),
        Cause::Slots(count) => format!("{count} slots"),
        Cause::Windows(count) => format!("{count} windows"),
    }
}

fn describe_refusal(refusal: Refusal) -> String {
    match refusal {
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
        Refusal::SizeOutOfRange { max_extent } => format!("A board has 1 to {max_extent} cells each way."),
        Refusal::WindNeedsCell => "The wind needs a cell. Move it first.".to_owned(),
    }
}

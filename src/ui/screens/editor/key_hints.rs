//! Chooses the keys that the editor lists in its key row, from the most useful down.

use super::Mode;
use crate::editor::Editor;
use crate::editor::findings::Finding;
use crate::games::Game;
use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::ui::paint::KeyHint;

/// A hint for one direction stands for all four.
const ARROWS: Action = Action::Go(Dir::Up);

const TRANSFORM_HINTS: [KeyHint; 3] =
    [(Action::Rotate, "turn"), (Action::Mirror, "mirror"), (Action::Flip, "flip")];

/// The hints that end the list, except while something is selected or carried on the board.
const GENERAL_HINTS: [KeyHint; 5] = [
    (Action::TryDraft, "play"),
    (Action::Save, "save"),
    (Action::Undo, "undo"),
    (Action::Back, "back"),
    (Action::Help, "help"),
];

/// Returns the hints for what the author is doing now.
pub(super) fn for_mode(editor: &Editor, mode: &Mode) -> Vec<KeyHint> {
    if editor.is_carrying() {
        return for_carrying();
    }
    match mode {
        Mode::Painting if editor.selection().is_some() => for_selection(),
        Mode::Findings { selected } => for_finding(editor.findings().get(*selected)),
        Mode::Fields { .. } | Mode::Typing { .. } => for_fields(),
        Mode::Painting | Mode::Resizing { .. } | Mode::AskingToOverwrite | Mode::AskingToRestore => {
            for_painting(editor)
        }
    }
}

fn for_carrying() -> Vec<KeyHint> {
    let mut hints = vec![(ARROWS, "carry"), (Action::Use, "put down")];
    hints.extend(TRANSFORM_HINTS);
    hints.push((Action::Back, "put back"));
    hints
}

fn for_selection() -> Vec<KeyHint> {
    let mut hints = vec![
        (ARROWS, "stretch"),
        (Action::Use, "paint"),
        (Action::Rectangle, "outline"),
        (Action::Erase, "erase"),
        (Action::MoveSelection, "move"),
        (Action::CopySelection, "copy"),
    ];
    hints.extend(TRANSFORM_HINTS);
    hints.push((Action::Back, "done"));
    hints
}

fn for_finding(finding: Option<&Finding>) -> Vec<KeyHint> {
    let finding_hints: &[KeyHint] = match finding {
        Some(Finding::Need { is_claimed: false, .. }) => &[(Action::Use, "claim")],
        Some(Finding::Need { is_claimed: true, .. }) => &[(Action::Use, "withdraw")],
        Some(Finding::BrokenClaim(..)) => &[(Action::Use, "watch"), (Action::Claim, "withdraw")],
        Some(Finding::Way { .. } | Finding::UnprovedWin(_)) => {
            &[(Action::Use, "watch"), (Action::Claim, "make it the solution")]
        }
        None => &[],
    };
    [&[(ARROWS, "choose")], finding_hints, &GENERAL_HINTS].concat()
}

fn for_fields() -> Vec<KeyHint> {
    let mut hints = vec![(ARROWS, "change"), (Action::TOGGLE_FIELDS, "board")];
    hints.extend(GENERAL_HINTS);
    hints
}

fn for_painting(editor: &Editor) -> Vec<KeyHint> {
    let mut hints =
        vec![(Action::Use, "paint"), (Action::NextBrush, "brush"), (Action::TOGGLE_FIELDS, "fields")];
    if editor.side_count() > 1 {
        hints.push((Action::NEXT_SIDE, "side"));
    }
    hints.extend([
        (Action::TryDraft, "play"),
        (Action::Save, "save"),
        (Action::Findings, "findings"),
        (Action::Undo, "undo"),
    ]);
    hints.extend([(Action::Select, "select"), (Action::Fill, "fill"), (Action::AddEdge, "edge")]);
    if editor.level().game() == Game::Salo {
        hints.push((Action::ADD_SIDE, "add side"));
    }
    hints.extend([(Action::Back, "back"), (Action::Help, "help")]);
    hints
}

//! The keys that the editor lists, for each thing that it can be doing.

use super::Mode;
use crate::editor::Editor;
use crate::editor::findings::Finding;
use crate::games::Game;
use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::ui::paint::KeyHint;

const ARROWS: Action = Action::Go(Dir::Up);
const TRANSFORMS: [KeyHint; 3] = [(Action::Turn, "turn"), (Action::Mirror, "mirror"), (Action::Flip, "flip")];
const ENDING: [KeyHint; 5] = [
    (Action::Undo, "undo"),
    (Action::TryDraft, "play"),
    (Action::Save, "save"),
    (Action::Help, "help"),
    (Action::Back, "back"),
];

pub fn listed(editor: &Editor, mode: &Mode) -> Vec<KeyHint> {
    match mode {
        _ if editor.transfer_mode().is_some() => {
            [&[(ARROWS, "carry"), (Action::Use, "put down")][..], &TRANSFORMS, &[(Action::Back, "put back")]]
                .concat()
        }
        Mode::Painting if editor.selection().is_some() => {
            let painting = [(ARROWS, "stretch"), (Action::Use, "paint"), (Action::Rectangle, "outline")];
            let moving = [(Action::Erase, "erase"), (Action::Move, "move"), (Action::Copy, "copy")];
            [&painting[..], &moving, &TRANSFORMS, &[(Action::Back, "done")]].concat()
        }
        Mode::Findings(index) => {
            [&[(ARROWS, "choose")], of_finding(editor.findings().get(*index)), &ENDING].concat()
        }
        Mode::Fields(_) | Mode::Typing(..) => {
            [&[(ARROWS, "change"), (Action::NextPane, "board")][..], &ENDING].concat()
        }
        Mode::Painting | Mode::Edge(_) | Mode::Replacing | Mode::OlderDraft => painting(editor),
    }
}

fn of_finding(finding: Option<&Finding>) -> &'static [KeyHint] {
    match finding {
        Some(Finding::Need { is_claimed: false, .. }) => &[(Action::Use, "claim")],
        Some(Finding::Need { is_claimed: true, .. }) => &[(Action::Use, "withdraw")],
        Some(Finding::BrokenClaim(..)) => &[(Action::Use, "watch"), (Action::Claim, "withdraw")],
        Some(Finding::Way { .. }) => &[(Action::Use, "watch"), (Action::Claim, "make it the solution")],
        None => &[],
    }
}

fn painting(editor: &Editor) -> Vec<KeyHint> {
    let mut keys = vec![(Action::Use, "paint"), (Action::NextBrush, "brush"), (Action::NextPane, "fields")];
    keys.extend([(Action::Select, "select"), (Action::Fill, "fill"), (Action::AddEdge, "edge")]);
    match (editor.level().game(), editor.sides()) {
        (Game::Windup, _) => {}
        (Game::Salo, 1) => keys.extend([(Action::NewPane, "add side"), (Action::Findings, "findings")]),
        (Game::Salo, _) => keys.extend([(Action::Load, "side"), (Action::Findings, "findings")]),
    }
    keys.extend(ENDING);
    keys
}

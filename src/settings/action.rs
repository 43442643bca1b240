//! The one table of named actions. It drives input, the key panel, the help, remapping and plain mode.

use crate::games::grid::Dir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Go(Dir),
    Use,
    Color,
    Save,
    Load,
    Slot(usize),
    Undo,
    Redo,
    Restart,
    StartOver,
    Confirm,
    NewPane,
    NextPane,
    ClosePane,
    Follow,
    Map,
    PreviousWorld,
    NextWorld,
    Hint,
    Watch,
    Share,
    Erase,
    PreviousBrush,
    NextBrush,
    TryDraft,
    Help,
    Back,
    Suspend,
    Quit,
}

pub struct Spec {
    pub action: Action,
    /// Its name in the settings file. With spaces for underscores, it is its word in plain mode.
    pub id: &'static str,
    /// The default keys, between spaces.
    pub keys: &'static str,
    pub help: &'static str,
}

const fn spec(action: Action, id: &'static str, keys: &'static str, help: &'static str) -> Spec {
    Spec { action, id, keys, help }
}

pub const ACTIONS: [Spec; 34] = [
    spec(Action::Go(Dir::Up), "up", "up w k", "go up"),
    spec(Action::Go(Dir::Down), "down", "down s j", "go down"),
    spec(Action::Go(Dir::Left), "left", "left a h", "go left"),
    spec(Action::Go(Dir::Right), "right", "right d l", "go right"),
    spec(Action::Use, "use", "e space enter", "use, or choose"),
    spec(Action::Color, "color", "q", "turn red or blue"),
    spec(Action::Save, "save", "c f5", "save"),
    spec(Action::Load, "load", "v f9", "load"),
    spec(Action::Slot(0), "slot_1", "1", "choose slot 1"),
    spec(Action::Slot(1), "slot_2", "2", "choose slot 2"),
    spec(Action::Slot(2), "slot_3", "3", "choose slot 3"),
    spec(Action::Undo, "undo", "z u", "undo"),
    spec(Action::Redo, "redo", "y", "redo"),
    spec(Action::Restart, "restart", "r", "restart this window"),
    spec(Action::StartOver, "start_over", "x", "start over, slots too"),
    spec(Action::Confirm, "confirm", "y", "yes, when asked"),
    spec(Action::NewPane, "new_window", "n", "new window, as a pane"),
    spec(Action::NextPane, "next_window", "tab", "next pane"),
    spec(Action::ClosePane, "close_window", "b", "close this pane"),
    spec(Action::Follow, "follow", "f", "follow another salo"),
    spec(Action::Map, "map", "m", "the map, or the list"),
    spec(Action::PreviousWorld, "previous_world", ", <", "map: last world"),
    spec(Action::NextWorld, "next_world", ". >", "map: next world"),
    spec(Action::Hint, "hint", "t", "hint; again for more"),
    spec(Action::Watch, "watch", "o", "watch a solution"),
    spec(Action::Share, "share", "g", "copy the share code"),
    spec(Action::Erase, "erase", "delete backspace", "editor: erase"),
    spec(Action::PreviousBrush, "previous_brush", "[", "editor: last brush"),
    spec(Action::NextBrush, "next_brush", "]", "editor: next brush"),
    spec(Action::TryDraft, "try_draft", "p", "editor: play draft"),
    spec(Action::Help, "help", "? f1", "help"),
    spec(Action::Back, "back", "esc", "back; the room is kept"),
    spec(Action::Suspend, "suspend", "ctrl+z", "suspend"),
    spec(Action::Quit, "quit", "ctrl+c", "quit"),
];

impl Action {
    /// Its row in [`ACTIONS`].
    pub fn index(self) -> usize {
        ACTIONS.iter().position(|spec| spec.action == self).unwrap_or_default()
    }

    pub fn word(self) -> String {
        ACTIONS[self.index()].id.replace('_', " ")
    }

    /// Whether both can be wanted at one time, and so need different keys. While a question is up,
    /// only its answer and the keys that work everywhere count.
    pub fn competes_with(self, other: Self) -> bool {
        let works_in_questions = |action| matches!(action, Self::Back | Self::Suspend | Self::Quit);
        match (self, other) {
            _ if self == other => false,
            (Self::Confirm, action) | (action, Self::Confirm) => works_in_questions(action),
            _ => true,
        }
    }
}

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
    Keep,
    Edit,
    Library,
    Erase,
    PreviousBrush,
    NextBrush,
    TryDraft,
    Findings,
    Claim,
    Select,
    Move,
    Copy,
    Fill,
    Rectangle,
    Mirror,
    Flip,
    Turn,
    AddEdge,
    CutEdge,
    Help,
    Back,
    Suspend,
    Quit,
}

/// The editor has keys of its own, so one key can have a meaning there and another in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Both,
    /// Levels and menus.
    Play,
    Editor,
}

impl Scope {
    pub fn overlaps(self, other: Self) -> bool {
        self == other || self == Self::Both || other == Self::Both
    }
}

pub struct ActionSpec {
    pub action: Action,
    pub scope: Scope,
    /// Its name in the settings file. With spaces for underscores, it is its word in plain mode.
    pub id: &'static str,
    /// The default keys, between spaces.
    pub keys: &'static str,
    pub help: &'static str,
}

impl ActionSpec {
    pub fn help_in(&self, scope: Scope) -> &'static str {
        match (scope, self.action) {
            (Scope::Editor, Action::Use) => "paint, or choose",
            (Scope::Editor, Action::Load) => "next side",
            (Scope::Editor, Action::NewPane) => "add a side",
            (Scope::Editor, Action::ClosePane) => "remove this side",
            (Scope::Editor, Action::NextPane) => "fields, or board",
            (Scope::Editor, Action::Back) => "back; the draft is kept",
            _ => self.help,
        }
    }
}

const fn both(action: Action, id: &'static str, keys: &'static str, help: &'static str) -> ActionSpec {
    ActionSpec { action, scope: Scope::Both, id, keys, help }
}

const fn play(action: Action, id: &'static str, keys: &'static str, help: &'static str) -> ActionSpec {
    ActionSpec { scope: Scope::Play, ..both(action, id, keys, help) }
}

const fn editor(action: Action, id: &'static str, keys: &'static str, help: &'static str) -> ActionSpec {
    ActionSpec { scope: Scope::Editor, ..both(action, id, keys, help) }
}

pub const ACTIONS: [ActionSpec; 49] = [
    both(Action::Go(Dir::Up), "up", "up w k", "go up"),
    both(Action::Go(Dir::Down), "down", "down s j", "go down"),
    both(Action::Go(Dir::Left), "left", "left a h", "go left"),
    both(Action::Go(Dir::Right), "right", "right d l", "go right"),
    both(Action::Use, "use", "e space enter", "use, or choose"),
    play(Action::Color, "color", "q", "turn red or blue"),
    both(Action::Save, "save", "c f5", "save"),
    both(Action::Load, "load", "v f9", "load"),
    play(Action::Slot(0), "slot_1", "1", "choose slot 1"),
    play(Action::Slot(1), "slot_2", "2", "choose slot 2"),
    play(Action::Slot(2), "slot_3", "3", "choose slot 3"),
    both(Action::Undo, "undo", "z u", "undo"),
    both(Action::Redo, "redo", "y", "redo"),
    play(Action::Restart, "restart", "r", "restart this window"),
    play(Action::StartOver, "start_over", "x", "start over, slots too"),
    both(Action::Confirm, "confirm", "y", "yes, when asked"),
    both(Action::NewPane, "new_window", "n", "new window, as a pane"),
    both(Action::NextPane, "next_window", "tab", "next pane"),
    both(Action::ClosePane, "close_window", "b", "close this pane"),
    play(Action::Follow, "follow", "f", "follow another salo"),
    play(Action::Map, "map", "m", "the map, or the list"),
    play(Action::PreviousWorld, "previous_world", ", <", "map: last world"),
    play(Action::NextWorld, "next_world", ". >", "map: next world"),
    play(Action::Hint, "hint", "t", "hint; again for more"),
    both(Action::Watch, "watch", "o", "watch a solution"),
    both(Action::Share, "share", "g", "copy the share code"),
    play(Action::Keep, "keep", "+ =", "keep in my levels"),
    play(Action::Edit, "edit", "i", "edit a copy"),
    play(Action::Library, "my_levels", "p", "in a menu: my levels"),
    both(Action::Erase, "erase", "delete backspace", "erase, or delete"),
    editor(Action::PreviousBrush, "previous_brush", "[", "last brush"),
    editor(Action::NextBrush, "next_brush", "]", "next brush"),
    editor(Action::TryDraft, "try_draft", "p", "play the draft"),
    editor(Action::Findings, "findings", "i", "list needs and ways"),
    editor(Action::Claim, "claim", "!", "claim what it needs"),
    editor(Action::Select, "select", "x", "select from here"),
    editor(Action::Move, "move", "m", "move the selection"),
    editor(Action::Copy, "copy", "q", "copy the selection"),
    editor(Action::Fill, "fill", "f", "fill with the brush"),
    editor(Action::Rectangle, "rectangle", "r", "draw a rectangle"),
    editor(Action::Mirror, "mirror", "/", "swap left and right"),
    editor(Action::Flip, "flip", "_", "swap top and bottom"),
    editor(Action::Turn, "turn", "t", "turn clockwise"),
    editor(Action::AddEdge, "add_edge", "+ =", "add a row or column"),
    editor(Action::CutEdge, "cut_edge", "-", "cut a row or column"),
    both(Action::Help, "help", "? f1", "help"),
    both(Action::Back, "back", "esc", "back; the room is kept"),
    both(Action::Suspend, "suspend", "ctrl+z", "suspend"),
    both(Action::Quit, "quit", "ctrl+c", "quit"),
];

impl Action {
    /// Its row in [`ACTIONS`].
    pub fn index(self) -> usize {
        ACTIONS.iter().position(|spec| spec.action == self).unwrap_or_default()
    }

    pub fn scope(self) -> Scope {
        ACTIONS[self.index()].scope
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
            _ => self.scope().overlaps(other.scope()),
        }
    }
}

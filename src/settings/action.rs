//! Actions, which are what keys are bound to, and [`ACTIONS`], the table of their names and default keys.
//!
//! The keymap, the help screen, the settings screen, the settings file and plain mode all read that table.
//!
//! # Adding an action
//!
//! 1. Add a variant to [`Action`].
//! 2. Add its row to [`ACTIONS`], and raise the length in the array's type. The compiler does not notice a missing
//!    row. The row's function (`play`, `editor` or `both`) gives its [`Scope`], and the help screen lists the rows
//!    in the table's order. Choose default keys that are free in that scope, which the test
//!    `every_default_key_parses_and_none_clashes` checks.
//! 3. Handle it. An action on a level goes in that game's [`Play::classify`] and [`Play::handle`], which serve both
//!    front ends. Any other goes in its screen under `ui/screens/`, and in `handle_action` in
//!    `plain/interpreter.rs`, where every action that is not the editor's own can be typed by name.
//! 4. If a guest must not have it, say so in [`Policy::allows`]. Editor actions are refused already.
//! 5. Add it to the actions that its screen gives the help, and to that screen's key hints if it belongs in the key
//!    row. To name it in plain mode's `help`, add it to `help_text` in `plain/parser.rs`.
//! 6. Add it to the table of keys in `docs/playing.md`, or in `docs/making-levels.md` for the editor.
//! 7. Test it in `src/ui/tests/`, and update the snapshots that list the keys with `INSTA_UPDATE=always cargo test`.
//!
//! [`Play::classify`]: crate::play::Play::classify
//! [`Play::handle`]: crate::play::Play::handle
//! [`Policy::allows`]: crate::policy::Policy::allows

use crate::games::grid::Dir;

/// Something that a key can be bound to. Each screen decides what an action does there.
///
/// The settings file names an action by its [`ActionSpec::id`], and the settings screen and plain mode use the same
/// word with spaces for underscores. That id is the variant's name in snake case, unless the variant says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Action {
    // Playing a level.
    /// Moves the player, the editor's cursor or a menu's selection. The ids are `up`, `down`, `left` and `right`.
    Go(Dir),
    /// Uses a switch or a door, chooses in a menu, or paints in the editor.
    Use,
    /// Switches the player between red and blue. Its id is `color`.
    ToggleColor,
    /// Saves to the selected slot. In the editor, it writes the level's file.
    Save,
    /// Loads from the selected slot. In the editor, it is [`Self::NEXT_SIDE`].
    Load,
    /// Shows the room as a load would leave it, until the next key. In the list of rooms, it is [`Self::FIND`].
    Peek,
    /// Chooses the slot for saving and loading, counted from 0. The ids count from 1, so `Slot(0)` is `slot_1`.
    Slot(usize),
    /// Chooses the pocket for saving and loading. No screen mentions it until the player knows of the pocket.
    Pocket,
    Undo,
    Redo,
    /// Restarts the current window, and leaves the slots as they are. After a win, the screen calls it "again".
    Restart,
    /// Empties the room's slots and restarts all its windows. Screens call it "wipe", so as not to sound like a restart.
    StartOver,
    /// Answers yes to a question. Most dialogs call it "yes".
    Confirm,
    /// Opens another window of the room in a new pane. Its id is `new_window`.
    NewPane,
    /// Gives the focus to the next pane. Its id is `next_window`.
    NextPane,
    /// Closes the pane that has the focus. Its id is `close_window`.
    ClosePane,

    // Going elsewhere, and getting help with a level.
    /// Goes to the level that another running game is in.
    Follow,
    /// Goes back to the room that was open before this one.
    Hop,
    /// Opens the map. On the map it opens the list of rooms, and the key row calls it "list".
    WorldMap,
    /// Goes to the previous world on the map. The help screen says "last world".
    PreviousWorld,
    /// Goes to the next world on the map.
    NextWorld,
    Hint,
    /// Shows a solution.
    Watch,
    /// Opens the help at its pictures of the level's things.
    Legend,
    /// Opens the help at the slots in words and the log.
    Log,

    // Managing levels.
    /// Shows the level's share code. In a menu it asks for a code to open, and the picker's key row calls it "code".
    Share,
    /// Adds the level in play to the player's own levels. Its id is `keep`, which is also the word on screen.
    AddToLibrary,
    /// Opens a level in the editor.
    Edit,
    /// Opens the list of the player's own levels and packs. Its id is `my_levels`, and screens say "My levels".
    Library,
    /// Erases cells in the editor. In the library it deletes the selected row, and the key row calls it "delete".
    Erase,

    // The editor.
    /// Selects the previous brush. The help screen says "last brush".
    PreviousBrush,
    NextBrush,
    /// Plays the draft. The key row calls it "play".
    TryDraft,
    /// Lists what the solver has found out about the draft.
    Findings,
    /// Records what the solver has found as a claim in the level.
    Claim,
    /// Starts a selection at the cursor, or clears the selection.
    Select,
    /// Picks up the selection, to put it down elsewhere. Its id is `move`, which is also the word on screen.
    MoveSelection,
    /// Picks up a copy of the selection. Its id is `copy`, which is also the word on screen.
    CopySelection,
    /// Paints the selection, or flood-fills from the cursor if nothing is selected.
    Fill,
    /// Paints the edge of the selection, which the key row calls "outline". With no selection, it starts one.
    Rectangle,
    /// Swaps left and right.
    Mirror,
    /// Swaps top and bottom.
    Flip,
    /// Rotates a quarter turn clockwise. Its id is `turn`, which is also the word on screen.
    Rotate,
    /// Adds a row or a column at an edge of the board. The key row calls it "edge".
    AddEdge,
    /// Removes a row or a column at an edge of the board. Its id is `cut_edge`, and screens say "cut".
    RemoveEdge,

    // Everywhere.
    Help,
    Back,
    /// Stops the process and returns to the shell, as Ctrl+Z does in other programs.
    Suspend,
    Quit,
}

/// Where an action applies. One key can be bound to one action in play, and to another in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Both,
    /// Levels and menus.
    Play,
    Editor,
}

impl Scope {
    /// Whether there is a screen on which both scopes apply.
    pub fn overlaps(self, other: Self) -> bool {
        self == other || self == Self::Both || other == Self::Both
    }
}

/// One row of [`ACTIONS`].
pub struct ActionSpec {
    pub action: Action,
    pub scope: Scope,
    /// The action's name in the settings file. Players' files depend on it, so it must not change.
    pub id: &'static str,
    /// The names of the default keys, separated by spaces. The first is the one that key hints show.
    pub keys: &'static str,
    /// A few words for the help screen.
    pub help: &'static str,
}

impl ActionSpec {
    /// Returns the help text for a screen in `scope`. Some actions do something different in the editor.
    pub fn help_in(&self, scope: Scope) -> &'static str {
        match (scope, self.action) {
            (Scope::Editor, Action::Use) => "paint, or choose",
            (Scope::Editor, Action::NEXT_SIDE) => "next side",
            (Scope::Editor, Action::ADD_SIDE) => "add a side",
            (Scope::Editor, Action::REMOVE_SIDE) => "remove this side",
            (Scope::Editor, Action::TOGGLE_FIELDS) => "fields, or board",
            (Scope::Editor, Action::Back) => "back; the draft is kept",
            (Scope::Play, Action::Use) => "use",
            (Scope::Both, Action::Back) => "back",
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

/// Every action, with its id, default keys and help text, in the order that screens list them.
pub const ACTIONS: [ActionSpec; 54] = [
    both(Action::Go(Dir::Up), "up", "up w k", "go up"),
    both(Action::Go(Dir::Down), "down", "down s j", "go down"),
    both(Action::Go(Dir::Left), "left", "left a h", "go left"),
    both(Action::Go(Dir::Right), "right", "right d l", "go right"),
    both(Action::Use, "use", "e space enter", "use, or choose"),
    play(Action::ToggleColor, "color", "q", "turn red or blue"),
    both(Action::Save, "save", "c f5", "save"),
    both(Action::Load, "load", "v f9", "load"),
    play(Action::Peek, "peek", "/", "peek at a load"),
    play(Action::Slot(0), "slot_1", "1", "choose slot 1"),
    play(Action::Slot(1), "slot_2", "2", "choose slot 2"),
    play(Action::Slot(2), "slot_3", "3", "choose slot 3"),
    play(Action::Pocket, "pocket", "0", "choose the pocket"),
    both(Action::Undo, "undo", "z u", "undo"),
    both(Action::Redo, "redo", "y", "redo"),
    play(Action::Restart, "restart", "r", "restart; saves stay"),
    play(Action::StartOver, "start_over", "x", "wipe the saves"),
    both(Action::Confirm, "confirm", "y", "yes, when asked"),
    both(Action::NewPane, "new_window", "n", "new window, as a pane"),
    both(Action::NextPane, "next_window", "tab", "next pane"),
    both(Action::ClosePane, "close_window", "b", "close this pane"),
    play(Action::Follow, "follow", "f", "follow another salo"),
    play(Action::Hop, "hop", "-", "to the room before"),
    play(Action::WorldMap, "map", "m", "the map, or the list"),
    play(Action::PreviousWorld, "previous_world", ", <", "map: last world"),
    play(Action::NextWorld, "next_world", ". >", "map: next world"),
    play(Action::Hint, "hint", "t", "hint; again for more"),
    both(Action::Watch, "watch", "o", "watch a solution"),
    play(Action::Legend, "legend", "; f2", "legend"),
    play(Action::Log, "log", "' f3", "slots and log"),
    both(Action::Share, "share", "g", "copy the share code"),
    play(Action::AddToLibrary, "keep", "+ =", "keep in my levels"),
    play(Action::Edit, "edit", "i", "edit a copy"),
    play(Action::Library, "my_levels", "p", "in a menu: my levels"),
    both(Action::Erase, "erase", "delete backspace", "erase, or delete"),
    editor(Action::PreviousBrush, "previous_brush", "[", "last brush"),
    editor(Action::NextBrush, "next_brush", "]", "next brush"),
    editor(Action::TryDraft, "try_draft", "p", "play the draft"),
    editor(Action::Findings, "findings", "i", "list needs and ways"),
    editor(Action::Claim, "claim", "!", "claim what it needs"),
    editor(Action::Select, "select", "x", "select from here"),
    editor(Action::MoveSelection, "move", "m", "move the selection"),
    editor(Action::CopySelection, "copy", "q", "copy the selection"),
    editor(Action::Fill, "fill", "f", "fill with the brush"),
    editor(Action::Rectangle, "rectangle", "r", "draw a rectangle"),
    editor(Action::Mirror, "mirror", "/", "swap left and right"),
    editor(Action::Flip, "flip", "_", "swap top and bottom"),
    editor(Action::Rotate, "turn", "t", "turn clockwise"),
    editor(Action::AddEdge, "add_edge", "+ =", "add a row or column"),
    editor(Action::RemoveEdge, "cut_edge", "-", "cut a row or column"),
    both(Action::Help, "help", "? f1", "help"),
    both(Action::Back, "back", "esc", "back; the room is kept"),
    both(Action::Suspend, "suspend", "ctrl+z", "suspend"),
    both(Action::Quit, "quit", "ctrl+c", "quit"),
];

/// Aliases for the editor and the list of rooms. They have no slots, so they reuse those actions for other jobs.
/// An alias has no row or id of its own: rebinding `load` also rebinds `NEXT_SIDE`.
impl Action {
    pub const NEXT_SIDE: Self = Self::Load;
    pub const ADD_SIDE: Self = Self::NewPane;
    pub const REMOVE_SIDE: Self = Self::ClosePane;
    /// Goes from the board to the fields beside it, or back.
    pub const TOGGLE_FIELDS: Self = Self::NextPane;
    /// Filters the list of rooms.
    pub const FIND: Self = Self::Peek;
}

impl Action {
    /// Returns the index of the action's row in [`ACTIONS`], or 0 if it has no row.
    pub fn index(self) -> usize {
        ACTIONS.iter().position(|spec| spec.action == self).unwrap_or_default()
    }

    pub fn scope(self) -> Scope {
        ACTIONS[self.index()].scope
    }

    /// Returns the action's id with spaces for underscores. The settings screen shows this name, and in plain mode
    /// the player types it.
    pub fn display_name(self) -> String {
        ACTIONS[self.index()].id.replace('_', " ")
    }

    /// Whether the two actions can apply at the same moment, and so cannot share a key.
    ///
    /// `Confirm` applies only while a question is open, so it conflicts only with the actions that also work then.
    /// That is why it can share its default key with `Redo`.
    pub fn conflicts_with(self, other: Self) -> bool {
        let works_in_questions = |action| matches!(action, Self::Back | Self::Suspend | Self::Quit);
        match (self, other) {
            _ if self == other => false,
            (Self::Confirm, action) | (action, Self::Confirm) => works_in_questions(action),
            _ => self.scope().overlaps(other.scope()),
        }
    }
}

//! Names for the keys that tests press, with the bytes that a terminal sends for each.
//!
//! The bytes are written out here and not taken from the game, so a test fails if a default binding changes.

/// A key to press, once or several times in a row.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    bytes: &'a str,
    count: usize,
}

impl Key<'_> {
    /// Returns this key pressed `count` times, as in `RIGHT.times(3)`.
    pub const fn times(self, count: usize) -> Self {
        Self { bytes: self.bytes, count: self.count * count }
    }
}

/// Returns the keys that type `text`, to go in a list with other keys.
pub const fn typed(text: &str) -> Key<'_> {
    Key { bytes: text, count: 1 }
}

/// Returns what a terminal sends when `keys` are pressed.
pub fn encode(keys: &[Key]) -> String {
    keys.iter().map(|key| key.bytes.repeat(key.count)).collect()
}

/// Returns `text` between the markers with which a terminal announces a paste.
pub fn bracketed_paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

// Moving, in a level or in a menu.
pub const UP: Key = typed("w");
pub const DOWN: Key = typed("s");
pub const LEFT: Key = typed("a");
pub const RIGHT: Key = typed("d");

// Playing.
/// Uses what the player faces. It also chooses in a menu, and paints in the editor.
pub const USE: Key = typed("e");
/// Turns the player from red to blue, or back.
pub const COLOR: Key = typed("q");
pub const SAVE: Key = typed("c");
pub const LOAD: Key = typed("v");
pub const UNDO: Key = typed("z");
pub const REDO: Key = typed("y");
pub const RESTART: Key = typed("r");
pub const START_OVER: Key = typed("x");
pub const HINT: Key = typed("t");
pub const WATCH: Key = typed("o");
pub const NEW_PANE: Key = typed("n");
pub const NEXT_PANE: Key = TAB;
pub const FOLLOW: Key = typed("f");

// Going to other screens.
/// Opens the map, or switches between the map and the list of levels.
pub const MAP: Key = typed("m");
pub const PREVIOUS_WORLD: Key = typed(",");
pub const NEXT_WORLD: Key = typed(".");
/// In the list of levels, goes to the next game or pack.
pub const NEXT_PACK: Key = TAB;
pub const MY_LEVELS: Key = typed("p");
pub const EDIT: Key = typed("i");
/// Adds the level in play to "My levels".
pub const ADD_TO_LIBRARY: Key = typed("+");
pub const SHARE: Key = typed("g");
pub const HELP: Key = typed("?");
pub const LOG: Key = typed("'");
pub const SUSPEND: Key = typed("\x1a"); // Ctrl+Z
pub const QUIT: Key = typed("\x03"); // Ctrl+C

// Answering a question.
pub const YES: Key = typed("y");
pub const NO: Key = typed("n");
/// Empties a text field up to the caret.
pub const CLEAR_FIELD: Key = typed("\x15"); // Ctrl+U

// The editor.
pub const NEXT_BRUSH: Key = typed("]");
/// Switches between the board and the fields beside it.
pub const TOGGLE_FIELDS: Key = TAB;
pub const ADD_EDGE: Key = typed("+");
pub const ADD_SIDE: Key = typed("n");
pub const NEXT_SIDE: Key = typed("v");
pub const REMOVE_SIDE: Key = typed("b");
pub const TRY_DRAFT: Key = typed("p");
pub const FINDINGS: Key = typed("i");
pub const CLAIM: Key = typed("!");

// Keys that go by the name on the keyboard.
pub const ENTER: Key = typed("\r");
pub const SPACE: Key = typed(" ");
pub const TAB: Key = typed("\t");
pub const DELETE: Key = typed("\x1b[3~");
pub const ARROW_UP: Key = typed("\x1b[A");
/// Esc followed by [`KEY_SEPARATOR`], so that it cannot be read together with the next key as an Alt chord.
pub const ESC: Key = typed("\x1b\x1b[<0;1;1m");
/// Esc with nothing after it.
pub const BARE_ESC: Key = typed("\x1b");

/// The release of a mouse button. The game ignores it, so it keeps two keys apart without a pause between them.
pub const KEY_SEPARATOR: &str = "\x1b[<0;1;1m";

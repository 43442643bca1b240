//! Turns events and positions into the sentences that the player reads.
//!
//! The layers below report what happens as typed values, with no prose. This layer does the wording once, so that
//! both front ends say the same thing: `ui/` in its messages and help, and `plain/` as printed lines. Nothing here
//! draws or prints.
//!
//! ```text
//! Request -> Play -> Event -> NarratedPlay::log_events(Voice) -> Log -> front end
//! ```
//!
//! - [`NarratedPlay`] is a game in play that can describe itself. Salo, its map and Windup Wizards each implement it.
//! - [`Voice`] is how a sentence refers to an action: "press X" on the full screen, or "type start over" in plain
//!   mode. Any function that tells the player what to do takes one.
//! - [`Log`] holds the latest sentences. Each has a [`log::Tone`], from which a front end chooses its style.
//!
//! | Module | Describes |
//! | --- | --- |
//! | [`salo`], [`world_map`], [`windup`] | Each game in play, through [`NarratedPlay`]. |
//! | [`editor`] | The editor's events, and what the solver found in a draft. |
//! | [`wins`] | A win and its score. |
//! | [`world_end`], [`ending`] | The pages that end a world, and Salo's campaign. |
//! | [`moves`] | A sequence of moves, such as a solution. |
//! | [`levels`] | The list of levels, with the player's progress. |
//! | [`packs`] | A pack that is being installed. |
//! | [`notices`] | The store's notices, such as a damaged file or a failed write. |

pub mod editor;
pub mod ending;
pub mod levels;
pub mod log;
pub mod moves;
pub mod notices;
pub mod packs;
pub mod salo;
pub mod voice;
pub mod windup;
pub mod wins;
pub mod world_end;
pub mod world_map;

use log::Log;
use voice::Voice;

use crate::games::about::About;
use crate::play::Play;
use crate::play::request::Request;
use crate::play::visit::Visit;
use crate::settings::action::Action;

const HINT_GAVE_UP: &str = "No hint: this position is too big for the solver, which gave up.";

/// A game in play that can describe itself in words. Plain mode knows a game only through this trait.
pub trait NarratedPlay: Play {
    /// Drains the game's pending events, and adds a line to `log` for each that is worth mentioning.
    fn log_events(&mut self, voice: &Voice, log: &mut Log);

    /// Describes the whole position, in several lines, for a player who cannot see the board.
    fn describe_level(&self) -> Vec<String>;

    /// Describes where the player is, in one line.
    fn describe_position(&self) -> String;

    /// Returns the help text for this game and level.
    fn lesson(&self) -> Lesson;

    /// Returns what can be typed in this position in plain mode, besides the names of actions.
    fn phrases(&self) -> Vec<Phrase> {
        Vec::new()
    }
}

/// Something that can be typed in plain mode and depends on the level, such as "use lever A".
pub struct Phrase {
    pub words: String,
    /// The request that the words stand for, or a sentence that says why it is impossible in this position.
    pub request: Result<Request, String>,
}

/// The help text for the game and level in play.
pub struct Lesson {
    /// The rules of the game, as paragraphs.
    pub rules: Vec<&'static str>,
    /// A sentence for each kind of thing in this level.
    pub legend: Vec<String>,
    /// A list of the words that plain mode accepts in this game, besides those that every game has.
    pub input_words: &'static str,
}

/// Returns the first hint, which the level's author wrote, with a warning that further hints count as help.
fn describe_author_hint(about: &About, voice: &Voice) -> String {
    format!("Hint 1 of 3: {} For more, which counts as help, {}.", about.hint, voice.press(Action::Hint))
}

/// Says that a window has reached its limit of moves. `how_to_restart` is an instruction such as "press X".
fn describe_full_window(how_to_restart: &str) -> String {
    format!("This window can hold no more moves. Undo some, or to begin afresh, {how_to_restart}.")
}

/// The message for a hop in the first room that this terminal has opened.
pub const NO_ROOM_TO_HOP_TO: &str = "There is no room before this one to hop to.";

/// Returns the word for one running copy of the game.
fn terminal_or_tab(visit: &Visit) -> &'static str {
    if visit.store().policy.is_on_page() { "tab" } else { "terminal" }
}

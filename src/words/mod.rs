//! Events and positions as sentences, for the log, the panels and plain mode.

pub mod editor;
pub mod ending;
pub mod levels;
pub mod log;
pub mod map;
pub mod moves;
pub mod notices;
pub mod packs;
pub mod salo;
pub mod voice;
pub mod windup;
pub mod wins;

use log::Log;
use voice::Voice;

use crate::games::about::About;
use crate::play::Play;
use crate::play::request::Request;
use crate::settings::action::Action;

const HINT_GAVE_UP: &str = "No hint: this position is too big for the solver, which gave up.";

/// A game that can be told in words. This is all that plain mode knows of one.
pub trait Narrated: Play {
    /// Takes the events that have not been told, and adds them to the log.
    fn log_events(&mut self, voice: &Voice, log: &mut Log);

    /// The whole position, for a player who cannot see it.
    fn describe_level(&self) -> Vec<String>;

    /// Where the player is, in one line.
    fn describe_position(&self) -> String;

    fn lesson(&self) -> Lesson;

    /// What can be typed here besides the names of actions.
    fn phrases(&self) -> Vec<Phrase> {
        Vec::new()
    }
}

/// Such as "use lever A".
pub struct Phrase {
    pub words: String,
    /// Or why it cannot be done now.
    pub meaning: Result<Request, String>,
}

/// What teaches the game that is being played.
pub struct Lesson {
    pub rules: &'static [&'static str],
    /// A sentence for each kind of thing in this level.
    pub legend: Vec<String>,
    /// What can be typed in this game and no other.
    pub words: &'static str,
}

/// The level's own hint, with a warning of what the next one costs.
fn nudge(about: &About, voice: &Voice) -> String {
    format!("Hint 1 of 3: {} For more, which counts as help, {}.", about.hint, voice.press(Action::Hint))
}

fn window_is_full(way_out: &str) -> String {
    format!("This window can hold no more moves. Undo some, or to begin afresh, {way_out}.")
}

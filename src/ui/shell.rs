//! What all the screens share.

use std::time::Instant;

use super::capabilities::Capabilities;
use crate::games::grid::Pos;
use crate::play::context::Context;
use crate::play::session::Sequel;
use crate::policy::Policy;
use crate::settings::Settings;
use crate::store::claims::Neighbor;
use crate::store::entry::Entry;
use crate::words::log::Tone;
use crate::words::voice::Voice;

pub struct Shell {
    pub context: Context,
    /// The time of the event or the frame that is being handled. Screens never read the clock themselves.
    pub now: Instant,
    pub settings: Settings,
    pub capabilities: Capabilities,
    pub neighbors: Vec<Neighbor>,
    /// The level that was opened last.
    pub last_entry: Option<Entry>,
    /// The room that was left for a look at the map or the list, with what follows it. Esc goes back there.
    pub left_room: Option<(Entry, Sequel)>,
    /// Written moves on their way from a draft that was won to its editor.
    pub route_to_record: Option<String>,
    /// The pane and the cell that the mouse has moved onto since the last key.
    pub pointer: Option<(usize, Pos)>,
    /// Text to hand to the terminal's clipboard.
    pub clipboard: Option<String>,
    /// Shown over any screen until the next key.
    pub notices: Vec<(Tone, String)>,
    /// Printed once the terminal has been given back.
    pub parting_words: Vec<String>,
}

impl Shell {
    pub fn warn(&mut self, notice: String) {
        self.notices.push((Tone::Warning, notice));
    }

    pub fn policy(&self) -> &Policy {
        &self.context.store.policy
    }

    pub fn voice(&self) -> Voice<'_> {
        Voice::Keys(&self.settings.keys)
    }
}

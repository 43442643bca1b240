//! The state that all screens share.

use web_time::Instant;

use super::capabilities::Capabilities;
use super::page_request::PageRequest;
use crate::error::{Error, Result};
use crate::games::grid::Pos;
use crate::play::context::Context;
use crate::play::hop::RecentRooms;
use crate::play::session::Playlist;
use crate::policy::Policy;
use crate::settings::Settings;
use crate::store::entry::LevelEntry;
use crate::store::window_locks::Neighbor;
use crate::text::capitalize;
use crate::words::log::Tone;
use crate::words::voice::Voice;

/// Everything that outlives a single screen. The app lends it to a screen with each call.
pub struct Shell {
    pub context: Context,
    /// The time of the event or the frame that is being handled. Screens never read the clock themselves.
    pub now: Instant,
    pub settings: Settings,
    pub capabilities: Capabilities,
    /// The windows that other processes have open.
    pub neighbors: Vec<Neighbor>,
    /// The level that was opened most recently. The map and the picker start at it.
    pub last_opened: Option<LevelEntry>,
    /// The unfinished room that the player left to look at the map or the list of rooms, with its playlist.
    /// Going back from either screen returns to this room.
    pub left_room: Option<(LevelEntry, Playlist)>,
    pub recent_rooms: RecentRooms,

    /// The index of the pane that the mouse is over, and the cell in that pane. A key press clears it.
    pub pointer: Option<(usize, Pos)>,
    /// Text for the event loop to put on the terminal's clipboard after the next frame.
    pub clipboard: Option<String>,
    /// What the web page is to do after the next frame.
    pub page_request: Option<PageRequest>,
    /// Messages that are shown in a box over the front screen, until the next input.
    pub notices: Vec<(Tone, String)>,
    /// Messages to print when the game ends, once the terminal has been restored.
    pub exit_messages: Vec<String>,
}

impl Shell {
    /// Reads the settings, and looks for other processes. Fails if the settings cannot be read.
    pub fn new(context: Context, capabilities: Capabilities, now: Instant) -> Result<Self> {
        let store = context.store.clone();
        let mut shell = Self {
            context: Context { shows_wins_elsewhere: true, ..context },
            now,
            settings: store.settings.read()?,
            capabilities,
            neighbors: store.window_locks.neighbors(),
            last_opened: None,
            left_room: None,
            recent_rooms: RecentRooms::default(),

            pointer: None,
            clipboard: None,
            page_request: None,
            notices: Vec::new(),
            exit_messages: Vec::new(),
        };
        if let Some(why) = store.why_in_memory() {
            shell.warn(format!("The data directory cannot be used: {why}"));
        }
        Ok(shell)
    }

    /// Shows `notice` to the player as a warning.
    pub fn warn(&mut self, notice: String) {
        self.notices.push((Tone::Warning, notice));
    }

    /// Shows `error` to the player as a warning.
    pub fn report_error(&mut self, error: &Error) {
        self.warn(capitalize(&error.to_string()));
    }

    /// Looks again for the windows of other processes. Returns `true` if they have changed.
    pub fn update_neighbors(&mut self) -> bool {
        let neighbors = self.context.store.window_locks.updated_neighbors(&self.neighbors);
        let has_changed = neighbors != self.neighbors;
        self.neighbors = neighbors;
        has_changed
    }

    /// Returns what this player is allowed to do.
    pub fn policy(&self) -> &Policy {
        &self.context.store.policy
    }

    /// Returns the voice in which messages name an action by the player's key for it.
    pub fn voice(&self) -> Voice<'_> {
        Voice::Keys(&self.settings.keys)
    }
}

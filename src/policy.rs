//! What the player of this process may do.
//!
//! The host owns the data directory and may do anything. A guest is a friend who has connected over SSH, and may
//! only play. `cli` makes one [`Policy`] at the start, and other code asks it what is allowed, not who is playing.

use crate::error::{Error, Result};
use crate::games::player::Player;
use crate::games::search::Budget;
use crate::settings::action::{Action, Scope};

#[derive(Clone, Debug)]
pub struct Policy {
    pub player: Player,
    /// Whether the player may see and change the levels directory, and use the editor.
    pub may_manage_levels: bool,
    /// Whether the player may open files, share codes, endless puzzles and the map. If not, they have the built-in
    /// levels, the daily puzzles, and whichever level the host is in.
    pub may_open_any_level: bool,
    /// Whether the player is connected from elsewhere. Such a player has one terminal at a time and no shell to
    /// go back to. They start wherever the host is, and after a dropped link they get their own window back.
    pub is_remote: bool,
    /// The most moves that a window holds for undo.
    pub max_moves: usize,
    /// The budget of each background search, in states.
    pub max_search_states: u64,
    pub parked_limit: ParkedLimit,
    /// A journal is rewritten once it is this many bytes longer than twice its first length. With `None` it may
    /// grow for as long as its window is open.
    pub journal_slack: Option<u64>,
}

/// Which of a player's parked windows are deleted, oldest first, and how many of those stay.
#[derive(Clone, Copy, Debug)]
pub enum ParkedLimit {
    /// Only windows on the editor's drafts. They pile up, since each change to a draft makes another level.
    Drafts(usize),
    AllWindows(usize),
}

impl Policy {
    pub fn for_player(player: Player) -> Self {
        match player {
            Player::Host => Self::host(),
            Player::Guest(_) => Self {
                player,
                may_manage_levels: false,
                may_open_any_level: false,
                is_remote: true,
                max_moves: 5000,
                // This is ample for every built-in level.
                max_search_states: 2_000_000,
                parked_limit: ParkedLimit::AllWindows(32),
                // Undo and redo would otherwise grow a journal without end.
                journal_slack: Some(64 << 10),
            },
        }
    }

    pub fn host() -> Self {
        Self {
            player: Player::Host,
            may_manage_levels: true,
            may_open_any_level: true,
            is_remote: false,
            // Only a script that never stops comes to this.
            max_moves: 250_000,
            // Less than the commands allow, since running out of memory would leave the terminal in raw mode.
            max_search_states: Budget::DEFAULT_STATES / 4,
            parked_limit: ParkedLimit::Drafts(200),
            journal_slack: None,
        }
    }

    /// Whether `action` works for this player, and so is listed in their help and settings.
    pub fn allows(&self, action: Action) -> bool {
        match action {
            Action::Suspend => !self.is_remote,
            Action::AddToLibrary | Action::Edit | Action::Library | Action::Erase => self.may_manage_levels,
            _ if action.scope() == Scope::Editor => self.may_manage_levels,
            _ => true,
        }
    }

    /// Fails unless the player may manage levels. Code that writes a level or a draft calls this first, so that
    /// safety does not depend on a front end hiding a key.
    pub fn check_may_manage_levels(&self) -> Result<()> {
        if self.may_manage_levels { Ok(()) } else { Err(Error::new("a guest can only play")) }
    }
}

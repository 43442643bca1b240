//! What the player of this process may do.
//!
//! The host owns the data directory and may do anything. A guest is a friend who has connected over SSH, and may
//! only play. One [`Policy`] is made at the start, and other code asks it what is allowed, not who is playing.

use crate::error::{Error, Result};
use crate::games::player::Player;
use crate::games::search::Budget;
use crate::settings::action::{Action, Scope};

/// The permissions and resource limits of this process's player.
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
    /// The web page on which the game is running, or `None` in a terminal.
    pub page: Option<Page>,
    /// The most moves that a window holds for undo.
    pub max_moves: usize,
    /// The budget of each background search, in states.
    pub max_search_states: u64,
    pub parked_limit: ParkedLimit,
    /// Limits a journal's growth. It is compacted once its length exceeds twice its length when it was opened or last
    /// rewritten, plus this many bytes. With `None`, there is no limit.
    pub journal_slack: Option<u64>,
}

/// What the game knows of the web page on which it runs.
#[derive(Clone, Debug)]
pub struct Page {
    /// The page's own address, without any `#` part.
    pub address: String,
    /// Whether the browser lets several tabs play at once.
    pub can_share_tabs: bool,
}

/// The most parked windows that a player may have. The oldest ones beyond the limit are deleted.
#[derive(Clone, Copy, Debug)]
pub enum ParkedLimit {
    /// Limits only windows on the editor's drafts. They pile up, since each change to a draft makes another level.
    Drafts(usize),
    /// Limits windows on every kind of level.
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
                page: None,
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
            page: None,
            // No person plays this many moves. The limit bounds the memory that a runaway script can use.
            max_moves: 250_000,
            // This is below the budget of `salo solve`, because running out of memory during play would abort with
            // the terminal in raw mode.
            max_search_states: Budget::DEFAULT_STATES / 4,
            parked_limit: ParkedLimit::Drafts(200),
            journal_slack: None,
        }
    }

    /// Returns the policy for a player on the web page, who is a host with a smaller budget for searches.
    #[cfg(any(target_family = "wasm", test))]
    pub fn on_page(page: Page) -> Self {
        // The page may be on a phone, which ends a tab that takes too much memory.
        Self { page: Some(page), max_search_states: 2_000_000, ..Self::host() }
    }

    pub fn is_on_page(&self) -> bool {
        self.page.is_some()
    }

    /// Returns whether the player can run a second copy of the game beside this one.
    pub fn can_open_another_terminal(&self) -> bool {
        !self.is_remote && self.page.as_ref().is_none_or(|page| page.can_share_tabs)
    }

    /// Returns whether this player may use `action`. If not, it is also hidden from their help and settings.
    pub fn allows(&self, action: Action) -> bool {
        match action {
            Action::Suspend => !self.is_remote && !self.is_on_page(),
            Action::Quit => !self.is_on_page(),
            Action::AddToLibrary | Action::Edit | Action::Library | Action::Erase => self.may_manage_levels,
            _ => self.may_manage_levels || action.scope() != Scope::Editor,
        }
    }

    /// Fails unless the player may manage levels. Code that writes a level or a draft calls this first, so that
    /// safety does not depend on a front end hiding a key.
    pub fn check_may_manage_levels(&self) -> Result<()> {
        if self.may_manage_levels { Ok(()) } else { Err(Error::new("a guest can only play")) }
    }
}

//! The options that every command takes, and the parser for the `--game` option that several commands share.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::path_argument;
use crate::error::Result;
use crate::games::Game;
use crate::games::player::Player;
use crate::policy::Policy;
use crate::store::{Paths, Store, typed_path};

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct GlobalOptions {
    /// Keep slots, progress, levels and settings here [env: SALO_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR", value_parser = path_argument::any())]
    data_dir: Option<PathBuf>,
    /// Use separate slots, progress and settings
    #[arg(long, global = true, value_name = "NAME", default_value = "default")]
    pub profile: String,
    /// Play as a friend of whoever owns the data directory; see `salo invite`
    #[arg(long, global = true, value_name = "NAME", value_parser = Player::guest)]
    pub guest: Option<Player>,
    /// Print results as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Play by lines of words, for screen readers and scripts
    #[arg(long, global = true)]
    pub plain: bool,
}

impl GlobalOptions {
    /// Returns where this player's files are. Fails if no data directory can be found.
    pub fn paths(&self) -> Result<Paths> {
        let data_dir = self.data_dir.clone().or_else(data_dir_from_environment);
        let paths = Paths::find(data_dir.as_deref(), &self.profile)?;
        Ok(paths.for_player(&self.policy().player))
    }

    /// Opens the store for a command that can do without a data directory. Opening it writes nothing.
    pub fn store(&self) -> Store {
        Store::for_commands(self.paths().ok(), self.policy())
    }

    /// Opens the store like [`Self::store`], but fails if there is no data directory.
    pub fn store_with_data_dir(&self) -> Result<Store> {
        Ok(Store::for_commands(Some(self.paths()?), self.policy()))
    }

    /// Opens the store for a front end. If the data directory cannot be used, play goes on in memory.
    pub fn store_for_play(&self) -> Store {
        Store::for_play(self.paths(), self.policy())
    }

    fn policy(&self) -> Policy {
        Policy::for_player(self.guest.clone().unwrap_or_default())
    }
}

/// Reads `SALO_DATA_DIR`. clap could do that, but it would refuse an empty value, which should count as unset.
fn data_dir_from_environment() -> Option<PathBuf> {
    let dir = std::env::var_os("SALO_DATA_DIR").filter(|dir| !dir.is_empty())?;
    Some(typed_path::from_argument(dir.into()))
}

/// Returns the parser for the value of `--game`.
pub fn game_parser() -> impl TypedValueParser<Value = Game> {
    // clap has checked the id by the time it is mapped, so the default is never used.
    PossibleValuesParser::new(Game::ALL.map(Game::id))
        .map(|id| Game::ALL.into_iter().find(|game| game.id().eq_ignore_ascii_case(&id)).unwrap_or_default())
}

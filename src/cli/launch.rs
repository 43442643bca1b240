//! The commands that open the game: `salo`, `play`, `daily` and `edit`.

use std::path::{Path, PathBuf};

use clap::Args;
use jiff::civil::Date;
use serde_json::json;

use super::json::say_json;
use super::{Answer, Options, game_parser, guest, path_argument};
use crate::clock::Clock;
use crate::editor::Subject;
use crate::error::{Error, Result};
use crate::format::{self, code};
use crate::games::Game;
use crate::output::print_error;
use crate::play::daily;
use crate::store::Store;
use crate::store::entry::{Entry, Pack};
use crate::store::files::{DISK, pipes};
use crate::store::incoming::{self, Incoming};
use crate::store::library::folders;
use crate::store::library::packs::PackName;
use crate::store::notice::Notice;
use crate::store::{lookup, recovery};
use crate::ui::Start;
use crate::words::notices;
use crate::{plain, ui};

/// A screen has room for no more. `salo check` tells them all.
const MOST_SKIPPED_TOLD: usize = 3;

pub fn title(options: &Options) -> Result<Answer> {
    open(options, Start::Title, Vec::new())
}

/// `notices` are told on the first screen.
fn open(options: &Options, start: Start, notices: Vec<Notice>) -> Result<Answer> {
    if !options.plain {
        ui::require_terminal()
            .map_err(|error| if options.guest.is_some() { guest::needs_a_terminal() } else { error })?;
    }
    play(options, |store| {
        notices.into_iter().for_each(|notice| store.notices.push(notice));
        match start {
            start if !options.plain => ui::run(store, start),
            Start::Play(entry) => plain::run(store, Some(entry), None),
            Start::Pack(pack, entry) => plain::run(store, Some(entry), Some(pack)),
            _ => plain::run(store, None, None),
        }
    })
}

/// Runs a front end, and then makes the last try at what could not be written.
fn play(options: &Options, front_end: impl FnOnce(&Store) -> Result<()>) -> Result<Answer> {
    let play = || {
        pipes::refuse();
        let store = options.store_for_play();
        let played = front_end(&store);
        if let Err(error) = recovery::finish(&store) {
            print_error(format!("a win could not be written: {error}"));
            // Play with no usable data directory is no failure of the command.
            if store.why_in_memory().is_none() {
                return Ok(Answer::BadInput);
            }
        }
        played.map(|()| Answer::Yes)
    };
    if options.guest.is_some() { guest::connected(options, play) } else { play() }
}

#[derive(Args)]
pub struct Play {
    /// A built-in id, a level file, a share code, a pack file, a folder of levels or `map`
    #[arg(value_parser = path_argument::source())]
    level: PathBuf,
}

impl Play {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        let (store, name) = (options.store(), &self.level);
        if store.policy.may_open_any_level && incoming::is_a_file(name) {
            return match Incoming::read(name, Clock::SYSTEM.now())? {
                Incoming::Pack(pack) => play_pack(pack.into(), name, options),
                Incoming::Level(level) => {
                    open(options, Start::Play(Entry::read_from(name, *level)), Vec::new())
                }
            };
        }
        match store.library.resolve_to_play(name) {
            Err(_) if store.policy.may_open_any_level && name.is_dir() => {
                play_pack(PackName::from_folder(DISK, name).read(DISK).to_play(), name, options)
            }
            entry => open(options, Start::Play(entry?), Vec::new()),
        }
    }
}

/// Plays its levels in order, from the first that is not solved.
fn play_pack(pack: Pack, source: &Path, options: &Options) -> Result<Answer> {
    let progress = options.store().progress.read();
    let is_new = |entry: &&Entry| progress.best(format::fingerprint(&entry.level)).is_none();
    let Some(first) = pack.entries().find(is_new).or(pack.entries().next()).cloned() else {
        return Err(pack.skipped.first().cloned().unwrap_or_else(|| folders::no_levels_error(source)));
    };
    let skipped = pack.skipped.iter().take(MOST_SKIPPED_TOLD).cloned().map(Notice::Skipped).collect();
    open(options, Start::Pack(pack, first), skipped)
}

#[derive(Args)]
#[command(after_help = "With --json, the puzzle is described and not played.")]
pub struct Daily {
    /// Which game's puzzle
    #[arg(long, value_parser = game_parser(), ignore_case = true, default_value = "salo")]
    game: Game,
    /// Another day's puzzle [default: today's local date]
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Date>,
}

impl Daily {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        let (game, date) = (self.game, self.date.unwrap_or_else(|| Clock::SYSTEM.today()));
        let entry = daily::puzzle(game, date)?;
        let doubt = if self.date.is_none() { daily::time_zone_notice(Clock::SYSTEM) } else { None };
        if options.json {
            doubt.map(notices::sentence).inspect(|doubt| print_error(doubt));
            let (level, (windows, par)) =
                (&entry.level, entry.level.par().map(|par| (par.windows, par.acts)).unzip());
            let (title, code) = (&level.about().title, code::encode(level));
            say_json(
                json!({ "game": game.id(), "date": date, "title": title, "windows": windows, "par": par, "code": code }),
            );
            return Ok(Answer::Yes);
        }
        open(options, Start::Play(entry), Vec::from_iter(doubt))
    }
}

#[derive(Args)]
pub struct Edit {
    /// A level file, which need not exist yet; or a built-in id or share code to start from
    #[arg(value_parser = path_argument::target())]
    file: Option<PathBuf>,
    /// The game of a new level
    #[arg(long, value_parser = game_parser(), ignore_case = true, default_value = "salo")]
    game: Game,
}

impl Edit {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        if options.plain {
            return Err(Error::new(
                "the editor has no plain mode; edit the level file as text, and run `salo check`",
            ));
        }
        // A fault in the file says more than the lack of a terminal would.
        self.file
            .as_deref()
            .filter(|path| path.is_file())
            .map(|path| lookup::read_level(DISK, path))
            .transpose()?;
        let subject = match self.file {
            Some(name) => {
                Subject::named(&options.store().library.file_of_id(&name).unwrap_or(name), self.game)?
            }
            None => Subject::Blank(self.game),
        };
        open(options, Start::Edit(subject), Vec::new())
    }
}

//! The commands that open the game: bare `salo`, `play`, `daily` and `edit`.
//!
//! Each one decides on a [`StartScreen`] and passes it to [`launch`], which runs the full-screen or the plain front end.

use std::path::{Path, PathBuf};

use clap::Args;
use jiff::civil::Date;
use serde_json::json;

use super::json::print_json;
use super::options::game_parser;
use super::{ExitStatus, GlobalOptions, guest, path_argument};
use crate::clock::Clock;
use crate::editor::EditSubject;
use crate::error::{Error, Result};
use crate::format::{self, code};
use crate::games::Game;
use crate::output::print_error;
use crate::play::daily;
use crate::store::entry::{LevelEntry, Pack};
use crate::store::files::{DISK, pipes};
use crate::store::incoming::{self, IncomingLevels};
use crate::store::library::folders;
use crate::store::library::packs::PackName;
use crate::store::notice::Notice;
use crate::store::{lookup, recovery};
use crate::ui::StartScreen;
use crate::words::notices;
use crate::{plain, ui};

/// How many unreadable files are reported when a pack is opened. The screen has no room for more, and
/// `salo check` lists them all.
const MAX_SKIPPED_NOTICES: usize = 3;

/// Runs `salo` with no command.
pub(super) fn open_title_screen(options: &GlobalOptions) -> Result<ExitStatus> {
    launch(options, StartScreen::Title, Vec::new())
}

/// Runs the game from `start` until the player quits. `notices` are shown on the first screen.
fn launch(options: &GlobalOptions, start: StartScreen, notices: Vec<Notice>) -> Result<ExitStatus> {
    let is_guest = options.guest.is_some();
    if !options.plain
        && let Err(error) = ui::require_terminal()
    {
        return Err(if is_guest { guest::no_terminal_error() } else { error });
    }

    if is_guest {
        guest::with_connection(options, || run_front_end(options, start, notices))
    } else {
        run_front_end(options, start, notices)
    }
}

/// Opens the store, runs a front end on it, and afterwards retries any write that failed during play.
fn run_front_end(options: &GlobalOptions, start: StartScreen, notices: Vec<Notice>) -> Result<ExitStatus> {
    pipes::forbid_reads();
    let store = options.store_for_play();
    for notice in notices {
        store.notices.push(notice);
    }

    let result = if options.plain {
        match start {
            StartScreen::Play(entry) => plain::run(&store, Some(entry), None),
            StartScreen::Pack(pack, entry) => plain::run(&store, Some(entry), Some(pack)),
            _ => plain::run(&store, None, None),
        }
    } else {
        ui::run(&store, start)
    };

    if let Err(error) = recovery::finish(&store) {
        print_error(format!("a win could not be written: {error}"));
        // Playing in memory, with no usable data directory, is allowed. The lost win is then only a warning.
        if store.why_in_memory().is_none() {
            return Ok(ExitStatus::BadInput);
        }
    }
    result.map(|()| ExitStatus::Success)
}

#[derive(Args)]
pub struct PlayArgs {
    /// A built-in id, a level file, a share code, a pack file, a folder of levels or `map`
    #[arg(value_parser = path_argument::input())]
    level: PathBuf,
}

impl PlayArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        let store = options.store();
        let name = &self.level;
        let may_open_files = store.policy.may_open_any_level;

        if may_open_files && incoming::names_a_file(name) {
            return match IncomingLevels::read(name, Clock::SYSTEM.now())? {
                IncomingLevels::Pack(pack) => play_pack(pack.into(), name, options),
                IncomingLevels::Level(level) => {
                    launch(options, StartScreen::Play(LevelEntry::from_file(name, *level)), Vec::new())
                }
            };
        }

        // A level's id takes precedence over a folder of the same name.
        match store.library.resolve_to_play(name) {
            Ok(entry) => launch(options, StartScreen::Play(entry), Vec::new()),
            Err(_) if may_open_files && name.is_dir() => {
                let pack = PackName::from_folder(DISK, name).read(DISK).to_playable();
                play_pack(pack, name, options)
            }
            Err(error) => Err(error),
        }
    }
}

/// Plays the levels of `pack` in order, from the first unsolved one. `source` is the path that it was read from.
fn play_pack(pack: Pack, source: &Path, options: &GlobalOptions) -> Result<ExitStatus> {
    let progress = options.store().progress.read_and_repair();
    let first_unsolved =
        pack.entries().find(|entry| progress.best(format::fingerprint(&entry.level)).is_none());
    let Some(first) = first_unsolved.or(pack.entries().next()).cloned() else {
        return Err(pack.skipped.first().cloned().unwrap_or_else(|| folders::no_levels_error(source)));
    };

    let notices = pack.skipped.iter().take(MAX_SKIPPED_NOTICES).cloned().map(Notice::Skipped).collect();
    launch(options, StartScreen::Pack(pack, first), notices)
}

#[derive(Args)]
#[command(after_help = "With --json, the puzzle is described and not played.")]
pub struct DailyArgs {
    /// Which game's puzzle
    #[arg(long, value_parser = game_parser(), ignore_case = true, default_value = "salo")]
    game: Game,
    /// Another day's puzzle [default: today's local date]
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Date>,
}

impl DailyArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        let date = self.date.unwrap_or_else(|| Clock::SYSTEM.today());
        let entry = daily::puzzle(self.game, date)?;
        // The time zone matters only if the date came from the clock.
        let time_zone_notice =
            if self.date.is_none() { daily::time_zone_notice(Clock::SYSTEM) } else { None };

        if !options.json {
            return launch(options, StartScreen::Play(entry), time_zone_notice.into_iter().collect());
        }

        if let Some(notice) = time_zone_notice {
            print_error(notices::describe(notice));
        }
        let level = &entry.level;
        print_json(json!({
            "game": self.game.id(),
            "date": date,
            "title": level.about().title,
            "windows": level.par().map(|par| par.windows),
            "par": level.par().map(|par| par.acts),
            "code": code::encode(level),
        }));
        Ok(ExitStatus::Success)
    }
}

#[derive(Args)]
pub struct EditArgs {
    /// A level file, which need not exist yet; or a built-in id or share code to start from
    #[arg(value_parser = path_argument::output())]
    file: Option<PathBuf>,
    /// The game of a new level
    #[arg(long, value_parser = game_parser(), ignore_case = true, default_value = "salo")]
    game: Game,
}

impl EditArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        if options.plain {
            return Err(Error::new(
                "the editor has no plain mode; edit the level file as text, and run `salo check`",
            ));
        }
        let Some(name) = self.file else {
            return launch(options, StartScreen::Edit(EditSubject::Blank(self.game)), Vec::new());
        };

        // Read the file before `launch` asks for a terminal, since an error in it is the more useful message.
        if name.is_file() {
            lookup::read_level(DISK, &name)?;
        }
        let file = options.store().library.file_of_id(&name).unwrap_or(name);
        launch(options, StartScreen::Edit(EditSubject::from_name(&file, self.game)?), Vec::new())
    }
}

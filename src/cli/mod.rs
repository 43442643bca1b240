//! The command line: a file for each command.

mod check;
mod explain;
mod generate;
mod guest;
mod import;
mod invite;
mod json;
mod launch;
mod levels;
mod manual;
mod pack;
mod path_argument;
mod paths;
mod replay;
mod show;
mod solve;
mod status;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use crate::error::Result;
use crate::games::Game;
use crate::games::player::Player;
use crate::output;
use crate::policy::Policy;
use crate::store::{self, Paths, Store, typed_path};

const EXAMPLES: &str = "\
Examples:
  salo                                    open the game
  salo play the-door                      go straight into a room
  salo replay the-door 'rdrrrru R'        try written moves
  salo solve my-room.ron --json           find the fewest windows and acts
  salo generate --windows 2 --out rooms   write new two-window rooms
  salo pack install from-a-friend.txt     add a pack to your levels

A LEVEL is an id, a level file or a share code.
Exit codes: 0 yes, 1 no, 2 bad input or I/O, 3 gave up at the budget.";

/// A puzzle game in which saving and loading are the moves
#[derive(Parser)]
#[command(name = "salo", version, after_help = EXAMPLES)]
struct Cli {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
struct Options {
    /// Keep slots, progress, levels and settings here [env: SALO_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR", value_parser = path_argument::any())]
    data_dir: Option<PathBuf>,
    /// Use separate slots, progress and settings
    #[arg(long, global = true, value_name = "NAME", default_value = "default")]
    profile: String,
    /// Play as a friend of whoever owns the data directory; see `salo invite`
    #[arg(long, global = true, value_name = "NAME", value_parser = Player::guest)]
    guest: Option<Player>,
    /// Print results as JSON
    #[arg(long, global = true)]
    json: bool,
    /// Play by lines of words, for screen readers and scripts
    #[arg(long, global = true)]
    plain: bool,
}

impl Options {
    fn paths(&self) -> Result<Paths> {
        // Read here and not by clap, which would refuse an empty value rather than ignore it.
        let from_environment = std::env::var_os("SALO_DATA_DIR").filter(|dir| !dir.is_empty());
        let data =
            self.data_dir.clone().or(from_environment.map(|dir| typed_path::from_argument(dir.into())));
        let paths = Paths::find(data.as_deref(), &self.profile)?;
        Ok(paths.for_player(&self.policy().player))
    }

    fn policy(&self) -> Policy {
        Policy::for_player(self.guest.clone().unwrap_or_default())
    }

    /// For commands that only read, and can do without a data directory.
    fn store(&self) -> Store {
        Store::for_commands(self.paths().ok(), self.policy())
    }

    fn store_for_play(&self) -> Store {
        Store::for_play(self.paths(), self.policy())
    }
}

#[derive(Subcommand)]
enum Command {
    /// Open straight into a level
    Play(launch::Play),
    /// List the built-in levels, with progress
    Levels(levels::Levels),
    /// Print a level's board, file or share code
    Show(show::Show),
    /// Play written moves in memory, and print how they end
    Replay(replay::Replay),
    /// Find the exact answer: the fewest windows, par and a solution
    Solve(solve::Solve),
    /// Say what a Salo room is about: what it needs, what is idle, and its ways to win
    Explain(explain::Explain),
    /// Validate files and folders, and prove their claims
    Check(check::Check),
    /// Write new, proven levels
    Generate(generate::Generate),
    /// Play today's puzzle
    Daily(launch::Daily),
    /// Open the level editor
    Edit(launch::Edit),
    /// Export, install, list and remove packs of levels
    #[command(subcommand)]
    Pack(pack::Pack),
    /// Print the line that lets a friend join you over SSH
    Invite(invite::Invite),
    /// Convert levels of the original Windup Wizards
    Import(import::Import),
    /// Show where slots, progress, levels and settings live
    Paths,
    /// Print a shell completion script
    Completions(manual::Completions),
    /// Print the man page
    Man,
}

/// Reads the value of `--game`.
fn game_parser() -> impl TypedValueParser<Value = Game> {
    let named = |id: String| Game::ALL.into_iter().find(|game| game.id().eq_ignore_ascii_case(&id));
    PossibleValuesParser::new(Game::ALL.map(Game::id)).map(move |id| named(id).unwrap_or_default())
}

/// What an exit code says. Where several apply, the later one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    Yes,
    GaveUp,
    No,
    BadInput,
}

pub fn run() -> ExitCode {
    // Caught, a limit on file size is one more failed write, and not the end of the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let Cli { mut options, command } =
        Cli::try_parse().unwrap_or_else(|error| status::refuse_arguments(&error));
    let allowed =
        if options.guest.is_some() { guest::confine(command.as_ref(), &mut options) } else { Ok(()) };
    let answer =
        allowed.and_then(|()| store::check_profile_name(&options.profile)).and_then(|()| match command {
            None => launch::title(&options),
            Some(Command::Play(command)) => command.run(&options),
            Some(Command::Levels(command)) => command.run(&options),
            Some(Command::Show(command)) => command.run(&options),
            Some(Command::Replay(command)) => command.run(&options),
            Some(Command::Solve(command)) => command.run(&options),
            Some(Command::Explain(command)) => command.run(&options),
            Some(Command::Check(command)) => Ok(command.run(&options)),
            Some(Command::Generate(command)) => command.run(&options),
            Some(Command::Daily(command)) => command.run(&options),
            Some(Command::Edit(command)) => command.run(&options),
            Some(Command::Pack(command)) => command.run(&options),
            Some(Command::Invite(command)) => command.run(&options),
            Some(Command::Import(command)) => command.run(&options),
            Some(Command::Paths) => paths::run(&options),
            Some(Command::Completions(command)) => Ok(command.run()),
            Some(Command::Man) => manual::man_page(),
        });
    let answer = answer.unwrap_or_else(|error| {
        error.into_all().into_iter().for_each(output::print_error);
        Answer::BadInput
    });
    ExitCode::from(match answer {
        Answer::Yes => 0,
        Answer::No => 1,
        Answer::BadInput => 2,
        Answer::GaveUp => 3,
    })
}

//! The command line. [`run`] parses the arguments, runs one command, and returns the exit code.
//!
//! # How a command is put together
//!
//! A command is a variant of [`CliCommand`] that holds a clap struct, such as [`solve::SolveArgs`]. The struct's
//! `run` method takes the [`GlobalOptions`], calls on the layers below for the real work, and prints the result
//! as text or, with `--json`, as one line of JSON. It returns an [`ExitStatus`], or an error that [`run`] prints.
//!
//! Doc comments on clap types and their fields are the text of `--help`, the man page and the shell completions.
//! Use `//` there for anything that is meant for a programmer.
//!
//! Each command has a file of its own name. The other files are these:
//!
//! | File | Job |
//! | --- | --- |
//! | `launch.rs` | The commands that open a front end: bare `salo`, `play`, `daily` and `edit`. |
//! | `manual.rs` | `completions` and `man`. |
//! | `guest.rs` | What `--guest` allows, and the limits on a guest's process. |
//! | `options.rs` | The options that every command takes, and the parser for `--game`. |
//! | `path_argument.rs` | Parsers for arguments that are paths. |
//! | `search.rs` | `--max-states` and the search status, for the commands that run the solver. |
//! | `diagram.rs` | A position as lines of text, for `show` and `replay`. |
//! | `json.rs`, `progress_bar.rs` | JSON on standard output, and progress on standard error. |
//!
//! # Exit codes
//!
//! | Code | [`ExitStatus`] | Meaning |
//! | --- | --- | --- |
//! | 0 | `Success` | The command did its job, and if it answers a question, the answer is yes. |
//! | 1 | `Negative` | The answer is no: a level is unsolvable, moves do not win, or a claim is false. |
//! | 2 | `BadInput` | An argument or a file is bad, or I/O failed. Every `Err` ends this way. |
//! | 3 | `GaveUp` | A search used up its budget, so nothing is proved. |
//!
//! # Adding a command
//!
//! 1. Create `src/cli/NAME.rs` with a `#[derive(Args)]` struct and its `run` method, and declare the module
//!    below. `levels.rs` is a short example. Print with [`crate::output`], and with [`json::print_json`] if
//!    `options.json` is set. Give each path argument a parser from [`path_argument`]. If the command reads stored
//!    data, print the store's notices afterwards, as `levels.rs` does.
//! 2. Add a variant to [`CliCommand`], whose doc comment is its line in `--help`, and an arm to [`run_command`].
//!    The man page and the completions need no change.
//! 3. Decide whether a guest may run it. Guests are refused every command that `is_allowed` in `guest.rs` does
//!    not list. List only a command that reveals and changes none of the host's private files.
//! 4. Add it to the table in `docs/commands.md`, give its keys under "JSON output" there, and note it in
//!    `CHANGELOG.md`.
//! 5. Test it through the real binary in `tests/game/commands.rs`, with a row in `exit_codes_are_answers` for
//!    each code that it can return. If it only reads, list it in `reading_commands_write_nothing...` there too,
//!    and note that reading the progress file may repair it. If guests may run it, test that in `tests/game/guests.rs`.

mod check;
mod diagram;
mod explain;
mod generate;
mod guest;
mod import;
mod invite;
mod json;
mod launch;
mod levels;
mod manual;
mod options;
mod pack;
mod path_argument;
mod paths;
mod progress_bar;
mod replay;
mod search;
mod show;
mod solve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use options::GlobalOptions;

use crate::error::Result;
use crate::output::print_error;
use crate::store;
use crate::text::sanitize;

/// Runs the command that this process's arguments name, and prints any error.
pub fn run() -> ExitCode {
    // SIGXFSZ ends a process that exceeds its limit on file size. With a handler, the write fails like any other.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());

    let cli = Cli::try_parse().unwrap_or_else(|error| exit_with_clap_message(&error));
    match run_command(cli) {
        Ok(status) => status.into(),
        Err(error) => {
            error.into_all().into_iter().for_each(print_error);
            ExitStatus::BadInput.into()
        }
    }
}

fn run_command(Cli { mut options, command }: Cli) -> Result<ExitStatus> {
    if options.guest.is_some() {
        guest::restrict(command.as_ref(), &mut options)?;
    }
    store::check_profile_name(&options.profile)?;

    let Some(command) = command else { return launch::open_title_screen(&options) };
    match command {
        CliCommand::Play(args) => args.run(&options),
        CliCommand::Levels(args) => args.run(&options),
        CliCommand::Show(args) => args.run(&options),
        CliCommand::Replay(args) => args.run(&options),
        CliCommand::Solve(args) => args.run(&options),
        CliCommand::Explain(args) => args.run(&options),
        CliCommand::Check(args) => Ok(args.run(&options)),
        CliCommand::Generate(args) => args.run(&options),
        CliCommand::Daily(args) => args.run(&options),
        CliCommand::Edit(args) => args.run(&options),
        CliCommand::Pack(command) => command.run(&options),
        CliCommand::Invite(args) => args.run(&options),
        CliCommand::Import(args) => args.run(&options),
        CliCommand::Paths => paths::run(&options),
        CliCommand::Completions(args) => Ok(args.run()),
        CliCommand::Man => manual::print_man_page(),
    }
}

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
    options: GlobalOptions,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Open straight into a level
    Play(launch::PlayArgs),
    /// List the built-in levels, with progress
    Levels(levels::LevelsArgs),
    /// Print a level's board, file or share code
    Show(show::ShowArgs),
    /// Play written moves in memory, and print how they end
    Replay(replay::ReplayArgs),
    /// Find the exact answer: the fewest windows, par and a solution
    Solve(solve::SolveArgs),
    /// Say what a Salo room is about: what it needs, what is idle, and its ways to win
    Explain(explain::ExplainArgs),
    /// Validate files and folders, and prove their claims
    Check(check::CheckArgs),
    /// Write new, proven levels
    Generate(generate::GenerateArgs),
    /// Play today's puzzle
    Daily(launch::DailyArgs),
    /// Open the level editor
    Edit(launch::EditArgs),
    /// Export, install, list and remove packs of levels
    #[command(subcommand)]
    Pack(pack::PackCommand),
    /// Print the line that lets a friend join you over SSH
    Invite(invite::InviteArgs),
    /// Convert levels of the original Windup Wizards
    Import(import::ImportArgs),
    /// Show where slots, progress, levels and settings live
    Paths,
    /// Print a shell completion script
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man,
}

/// How a command ended. The module's documentation says what each status means.
///
/// The variants go from best to worst, so the status of several results together is their maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ExitStatus {
    Success,
    GaveUp,
    Negative,
    BadInput,
}

impl From<ExitStatus> for ExitCode {
    fn from(status: ExitStatus) -> Self {
        Self::from(match status {
            ExitStatus::Success => 0,
            ExitStatus::Negative => 1,
            ExitStatus::BadInput => 2,
            ExitStatus::GaveUp => 3,
        })
    }
}

/// Prints clap's usage error, help or version, and ends the process.
fn exit_with_clap_message(error: &clap::Error) -> ! {
    const MAX_LINES: usize = 20;
    const MAX_LINE_LENGTH: usize = 200;

    if error.use_stderr() {
        // A usage error quotes the bad argument, which may be very long or hold escape sequences.
        for line in error.to_string().lines().take(MAX_LINES) {
            let _ = writeln!(io::stderr(), "{}", sanitize(line, MAX_LINE_LENGTH));
        }
    } else {
        let _ = error.print();
    }
    std::process::exit(error.exit_code())
}

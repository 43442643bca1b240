//! `salo generate`: runs a game's level generator, and writes each level to a file as soon as it is found.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::{Value, json};

use super::json::print_json;
use super::options::game_parser;
use super::{ExitStatus, GlobalOptions, path_argument, progress_bar};
use crate::error::{Error, Result, display_path};
use crate::format;
use crate::games::generate::Generator;
use crate::games::recipe::Criteria;
use crate::games::{Game, Level};
use crate::output::{print_error, print_line};
use crate::store::files::DISK;

/// How long the generator may go without finding a level before it prints advice on which criteria to loosen.
const FIRST_ADVICE_DELAY: Duration = Duration::from_secs(2);

/// How often the advice is repeated while no level is found.
const ADVICE_INTERVAL: Duration = Duration::from_secs(10);

const MECHANICS: &str = "\
Mechanics, for --with and --allow (`all` names every one):
  salo     lever, button, timer, wall, blue (blue things), slots (a second slot), crate, plate, paint
           Without --allow, the first five may appear, and crates and plates if --with names one of the last three.
  windup   kinds:  move, attract, repel, jump, rotate, convert, destruct, battery, passthrough
           marks:  support, auto
           things: wizard, hole, rest, knob (loose knobs)
           flags:  rev_wind, man_act, act_repeat, p_drag, team_stack, no_stop (or stop_after_enc: it is off)
           Movers may always appear, and so may wizards unless holes do.

Examples:
  salo generate --windows 2 --par 9..14 --count 5 --out rooms
  salo generate --sides 2 --with crate --par 6..10
  salo generate --game windup --size 4x4 --pieces 4..5 --par 6..10 --with attract --out boards";

#[derive(Args)]
#[command(after_help = MECHANICS)]
pub struct GenerateArgs {
    /// Which game's levels
    #[arg(long, value_parser = game_parser(), ignore_case = true, default_value = "salo")]
    game: Game,
    /// The same arguments always give the same files
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many levels
    #[arg(long, default_value_t = 1)]
    count: usize,
    /// The folder to write to, created if missing
    #[arg(long, value_name = "DIR", default_value = ".", value_parser = path_argument::output())]
    out: PathBuf,
    /// The par, inclusive [default: 6..12, or 8..14 with more windows; 5..9 for Windup]
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_range)]
    par: Option<RangeInclusive<u32>>,
    /// Salo: the windows that a room needs [default: 1]
    #[arg(long, value_name = "N")]
    windows: Option<u8>,
    /// Salo: how many sides, each with a window of its own [default: 1]
    #[arg(long, value_name = "N")]
    sides: Option<u8>,
    /// Windup: the number of pieces [default: 2..4]
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_range)]
    pieces: Option<RangeInclusive<u32>>,
    /// A Windup board's size [default: 4x4], or the most for a Salo room, border included [default: 9x7]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u8, u8)>,
    /// Mechanics that must each matter
    #[arg(long, value_name = "MECHANIC,...", value_delimiter = ',')]
    with: Vec<String>,
    /// Mechanics that may appear
    #[arg(long, value_name = "MECHANIC,...", value_delimiter = ',')]
    allow: Vec<String>,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl GenerateArgs {
    pub(super) fn run(self, options: &GlobalOptions) -> Result<ExitStatus> {
        let generator = Generator::new(&self.criteria()).map_err(Error::new)?;
        DISK.ensure_folder(&self.out)?;

        let mut written = Vec::new();
        progress_bar::show(0, self.count as u64, "levels");
        let stop = self.generate(&generator, options, &mut written);
        progress_bar::hide();

        // The files that were written are listed even if the run stopped early.
        let found = written.len();
        if options.json {
            print_json(Value::from(written));
        }
        match stop {
            Stop::Finished => Ok(ExitStatus::Success),
            Stop::WriteFailed(error) => Err(error),
            Stop::GaveUp { advice } => {
                let count = self.count;
                print_error(format!(
                    "gave up after finding {found} of {count}. Loosen the request: {advice}"
                ));
                Ok(ExitStatus::GaveUp)
            }
        }
    }

    fn criteria(&self) -> Criteria {
        Criteria {
            game: self.game,
            seed: self.seed,
            par: self.par.clone(),
            windows: self.windows,
            sides: self.sides,
            pieces: self.pieces.clone(),
            size: self.size,
            with: self.with.clone(),
            allow: self.allow.clone(),
        }
    }

    /// Finds and writes `--count` levels. Each one's JSON description is added to `written`.
    fn generate(&self, generator: &Generator, options: &GlobalOptions, written: &mut Vec<Value>) -> Stop {
        if self.count == 0 {
            return Stop::Finished;
        }
        let advice_due = Cell::new(Instant::now() + FIRST_ADVICE_DELAY);

        let on_level = |level: Level| {
            advice_due.set(Instant::now() + FIRST_ADVICE_DELAY);
            let path = match self.write_level(&level, written.len() + 1) {
                Ok(path) => path,
                Err(error) => return ControlFlow::Break(Stop::WriteFailed(error)),
            };
            if !options.json {
                progress_bar::hide();
                print_line(format!(
                    "{}  par {}",
                    display_path(&path),
                    level.claims().par.unwrap_or_default()
                ));
            }
            written.push(level_to_json(&level, &path));
            progress_bar::show(written.len() as u64, self.count as u64, "levels");
            if written.len() == self.count {
                ControlFlow::Break(Stop::Finished)
            } else {
                ControlFlow::Continue(())
            }
        };
        let on_failure = |advice: &str| {
            if Instant::now() > advice_due.get() {
                progress_bar::hide();
                print_error(format!("still looking; {advice}"));
                advice_due.set(Instant::now() + ADVICE_INTERVAL);
            }
        };
        generator
            .run_in_parallel(self.thread_count(), on_level, on_failure)
            .unwrap_or_else(|advice| Stop::GaveUp { advice })
    }

    /// Writes `level` to a file such as `salo-0-001.ron`, and returns its path.
    fn write_level(&self, level: &Level, number: usize) -> Result<PathBuf> {
        let stem = format!("{}-{}-{number:03}", self.game.id(), self.seed);
        DISK.write_once(&self.out, &stem, &format::level::write(level))
    }

    fn thread_count(&self) -> usize {
        // Results are reported in trial order, so extra threads would only take CPU time from the earliest trial.
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.jobs.unwrap_or(cores).min(cores).get()
    }
}

/// Why the generator stopped.
enum Stop {
    Finished,
    WriteFailed(Error),
    /// Too many trials failed. `advice` says which of the criteria to loosen.
    GaveUp {
        advice: String,
    },
}

fn level_to_json(level: &Level, path: &Path) -> Value {
    let claims = level.claims();
    json!({
        "file": path.to_string_lossy(),
        "windows": level.par().map(|par| par.windows),
        "par": claims.par,
        "solution": claims.solution,
    })
}

/// Parses `6..10`, `6..=10` or a single number. Both ends are included.
fn parse_range(text: &str) -> std::result::Result<RangeInclusive<u32>, &'static str> {
    let (min, max) = text.split_once("..").unwrap_or((text, text));
    match (min.trim().parse(), max.trim_start_matches('=').trim().parse()) {
        (Ok(min), Ok(max)) if min <= max && max > 0 => Ok(min..=max),
        _ => Err("write the smaller number first, like 6..10"),
    }
}

/// Parses a size such as `5x4` into its width and height.
fn parse_size(text: &str) -> std::result::Result<(u8, u8), &'static str> {
    if let Some((width, height)) = text.split_once(['x', 'X'])
        && let (Ok(width), Ok(height)) = (width.parse(), height.parse())
    {
        return Ok((width, height));
    }
    Err("write a width and a height, like 5x4")
}

//! `salo generate`

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use serde_json::{Value, json};

use super::json::say_json;
use super::status::{hide_bar, show_bar};
use super::{Answer, Options, game_parser, path_argument};
use crate::error::{Error, Result, display_path};
use crate::format;
use crate::games::generate::Generator;
use crate::games::recipe::Criteria;
use crate::games::{Game, Level};
use crate::output::{print_error, print_line};
use crate::store::files::DISK;

/// After so long with no new level, it says what is in the way.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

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
pub struct Generate {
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
    #[arg(long, value_name = "DIR", default_value = ".", value_parser = path_argument::target())]
    out: PathBuf,
    /// The par, inclusive [default: 6..12, or 8..14 with more windows; 5..9 for Windup]
    #[arg(long, value_name = "MIN..MAX", value_parser = range)]
    par: Option<RangeInclusive<u32>>,
    /// Salo: the windows that a room needs [default: 1]
    #[arg(long, value_name = "N")]
    windows: Option<u8>,
    /// Salo: how many sides, each with a window of its own [default: 1]
    #[arg(long, value_name = "N")]
    sides: Option<u8>,
    /// Windup: the number of pieces [default: 2..4]
    #[arg(long, value_name = "MIN..MAX", value_parser = range)]
    pieces: Option<RangeInclusive<u32>>,
    /// A Windup board's size [default: 4x4], or the most for a Salo room, border included [default: 9x7]
    #[arg(long, value_name = "WxH", value_parser = size)]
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

fn range(text: &str) -> std::result::Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.trim().parse(), most.trim_start_matches('=').trim().parse()) {
        (Ok(least), Ok(most)) if least <= most && most > 0 => Ok(least..=most),
        _ => Err("write the smaller number first, like 6..10"),
    }
}

fn size(text: &str) -> std::result::Result<(u8, u8), &'static str> {
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or("write a width and a height, like 5x4")
}

impl Generate {
    pub(super) fn run(self, options: &Options) -> Result<Answer> {
        let Self { game, seed, count, out, par, windows, sides, pieces, size, with, allow, jobs } = self;
        let generator =
            Generator::new(&Criteria { game, seed, par, windows, sides, pieces, size, with, allow })
                .map_err(Error::new)?;
        // More threads than cores would only slow the attempt that is needed next.
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let jobs = jobs.unwrap_or(cores).min(cores).get();
        DISK.ensure_folder(&out)?;

        show_bar(0, count as u64, "levels");
        let mut written = Vec::new();
        let quiet_since = Cell::new(Instant::now());
        let missed = |advice: &str| {
            if quiet_since.get().elapsed() > LONGEST_SILENCE {
                hide_bar();
                print_error(format!("still looking; {advice}"));
                quiet_since.set(Instant::now() + 4 * LONGEST_SILENCE);
            }
        };
        let keep = |level: Level| {
            quiet_since.set(Instant::now());
            let stem = format!("{}-{seed}-{:03}", game.id(), written.len() + 1);
            let path = match DISK.write_once(&out, &stem, &format::level::write(&level)) {
                Ok(path) => path,
                Err(error) => return ControlFlow::Break(Err(error)),
            };
            let (claims, windows) = (level.claims(), level.par().map(|par| par.windows));
            if !options.json {
                hide_bar();
                print_line(format!("{}  par {}", display_path(&path), claims.par.unwrap_or_default()));
            }
            written.push(json!({
                "file": path.to_string_lossy(),
                "windows": windows,
                "par": claims.par,
                "solution": claims.solution,
            }));
            show_bar(written.len() as u64, count as u64, "levels");
            if written.len() == count { ControlFlow::Break(Ok(())) } else { ControlFlow::Continue(()) }
        };
        let outcome = if count == 0 { Ok(Ok(())) } else { generator.run_in_parallel(jobs, keep, missed) };
        hide_bar();
        let found = written.len();
        if options.json {
            say_json(Value::from(written));
        }
        match outcome {
            Ok(writing) => writing.map(|()| Answer::Yes),
            Err(advice) => {
                print_error(format!(
                    "gave up after finding {found} of {count}. Loosen the request: {advice}"
                ));
                Ok(Answer::GaveUp)
            }
        }
    }
}

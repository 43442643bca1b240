//! Endless mode: a run of generated puzzles. The next one is generated in the background while the player solves
//! the current one.

use crate::games::bookmark::Series;
use crate::games::difficulty::{Difficulty, endless_criteria, generate_unseen_level};
use crate::games::path_kind::PathKind;
use crate::games::salo::plot::Plot;
use crate::games::search::Budget;
use crate::games::{Game, Level};
use crate::job::{Job, Jobs, Task};
use crate::store::entry::{LevelEntry, LevelSource};
use crate::store::{built_in, random_id};

/// A run of endless puzzles, with the job that is generating its next one.
pub struct Endless {
    run: Run,
    next_level: Job<Result<Level, String>>,
}

/// All that the generator needs to know about a run.
#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Run {
    game: Game,
    difficulty: Difficulty,
    seed: u64,
    /// How many puzzles the run has handed out.
    puzzle_count: u64,
    /// The plots of those puzzles, oldest first, so that the generator can avoid repeating them.
    plots: Vec<Plot>,
}

impl Endless {
    /// Starts a new run, and begins to generate its first puzzle.
    pub fn new(game: Game, difficulty: Difficulty, jobs: &Jobs) -> Self {
        let run = Run { game, difficulty, seed: random_id(), puzzle_count: 0, plots: Vec::new() };
        Self::from_run(run, jobs)
    }

    /// Resumes the run that `entry` belongs to, from the puzzle after it. Returns `None` if `entry` is not an
    /// endless puzzle.
    pub fn resume(entry: &LevelEntry, jobs: &Jobs) -> Option<Self> {
        let Series::Endless { difficulty, number } = entry.series()? else { return None };
        let run = Run {
            game: entry.level.game(),
            difficulty,
            seed: random_id(),
            puzzle_count: number,
            plots: entry.level.plot().into_iter().collect(),
        };
        Some(Self::from_run(run, jobs))
    }

    fn from_run(run: Run, jobs: &Jobs) -> Self {
        let next_level = jobs.start(run.clone());
        Self { run, next_level }
    }

    /// Returns the next puzzle, or why it could not be generated, and begins to generate the one after it.
    ///
    /// Returns `None` while the generator is still at work.
    pub fn poll(&mut self, jobs: &Jobs) -> Option<Result<LevelEntry, String>> {
        let generated = self.next_level.poll()?;

        self.run.puzzle_count = self.run.puzzle_count.saturating_add(1);
        if let Ok(level) = &generated
            && let Some(plot) = level.plot()
        {
            self.run.plots.push(plot);
        }
        self.next_level = jobs.start(self.run.clone());

        let series = Series::Endless { difficulty: self.run.difficulty, number: self.run.puzzle_count };
        Some(generated.map(|level| LevelEntry::new(level, LevelSource::Generated(series))))
    }
}

impl Task for Run {
    type Answer = Result<Level, String>;

    /// Generates the run's next puzzle.
    fn run(self, budget: &Budget, send: &dyn Fn(Self::Answer)) {
        let seed = self.seed.wrapping_add(self.puzzle_count);
        let criteria = endless_criteria(self.game, self.difficulty, self.puzzle_count, seed);

        // When the generator must repeat a plot, it prefers an early one in the list. The campaign's go last,
        // so that they are the least likely to be repeated.
        let main_path = built_in::campaign(self.game).entries_on_path(PathKind::Main);
        let mut seen = self.plots;
        seen.extend(main_path.filter_map(|entry| entry.level.plot()));
        send(generate_unseen_level(&criteria, &seen, &budget.monitor));
    }
}

//! An endless supply of generated levels, with the next one always on its way.

use crate::games::bookmark::Series;
use crate::games::difficulty::{Difficulty, endless_criteria, generate_unseen_level};
use crate::games::path_kind::PathKind;
use crate::games::salo::plot::Plot;
use crate::games::{Game, Level};
use crate::job::{Job, Jobs};
use crate::store::entry::{Entry, Source};
use crate::store::{built_in, random_id};

pub struct Endless {
    run: Run,
    next: Job<Result<Level, String>>,
}

#[derive(Clone)]
struct Run {
    game: Game,
    difficulty: Difficulty,
    seed: u64,
    served: u64,
    /// Those of the puzzles that it has served.
    plots: Vec<Plot>,
}

impl Endless {
    pub fn new(game: Game, difficulty: Difficulty, jobs: &Jobs) -> Self {
        Self::of(Run { game, difficulty, seed: random_id(), served: 0, plots: Vec::new() }, jobs)
    }

    /// Takes up the run that a begun puzzle is from, if it is from one.
    pub fn after(entry: &Entry, jobs: &Jobs) -> Option<Self> {
        let Series::Endless { difficulty, number: served } = entry.series()? else { return None };
        let (game, plots) = (entry.level.game(), entry.level.plot().into_iter().collect());
        Some(Self::of(Run { game, difficulty, seed: random_id(), served, plots }, jobs))
    }

    fn of(run: Run, jobs: &Jobs) -> Self {
        Self { next: run.clone().start(jobs), run }
    }

    /// The next level if it is ready, in which case the one after it is begun.
    pub fn take(&mut self, jobs: &Jobs) -> Option<Result<Entry, String>> {
        let (level, run) = (self.next.poll()?, &mut self.run);
        run.served = run.served.saturating_add(1);
        run.plots.extend(level.as_ref().ok().and_then(Level::plot));
        self.next = run.clone().start(jobs);
        let source = Source::Generated(Series::Endless { difficulty: run.difficulty, number: run.served });
        Some(level.map(|level| Entry::new(level, source)))
    }
}

impl Run {
    fn start(self, jobs: &Jobs) -> Job<Result<Level, String>> {
        jobs.start(move |budget, send| {
            let request = endless_criteria(
                self.game,
                self.difficulty,
                self.served,
                self.seed.wrapping_add(self.served),
            );
            // The main path comes last, so that it is the last to be repeated.
            let main_path =
                built_in::campaign(self.game).on(PathKind::Main).filter_map(|room| room.level.plot());
            let seen: Vec<Plot> = self.plots.into_iter().chain(main_path).collect();
            send(generate_unseen_level(&request, &seen, &budget.monitor))
        })
    }
}

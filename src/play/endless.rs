//! An endless supply of generated levels, with the next one always on its way.

use crate::games::bookmark::Series;
use crate::games::breeding::Request;
use crate::games::grades::{Difficulty, first_level, request};
use crate::games::{Game, Level};
use crate::job::{Job, Waker};
use crate::store::entry::{Entry, Source};
use crate::store::random_id;

pub struct Endless {
    game: Game,
    difficulty: Difficulty,
    seed: u64,
    served: u64,
    next: Job<Result<Level, String>>,
}

impl Endless {
    /// `served` is how many puzzles the run has had already.
    pub fn new(game: Game, difficulty: Difficulty, served: u64, wake: &Waker) -> Self {
        let seed = random_id();
        Self {
            game,
            difficulty,
            seed,
            served,
            next: Self::start(request(game, difficulty.grade(), seed), wake),
        }
    }

    fn start(request: Request, wake: &Waker) -> Job<Result<Level, String>> {
        Job::start(wake, move |budget, send| send(first_level(&request, &budget.monitor)))
    }

    /// The next level if it is ready, in which case the one after it is begun.
    pub fn take(&mut self, wake: &Waker) -> Option<Result<Entry, String>> {
        let level = self.next.poll()?;
        self.served = self.served.saturating_add(1);
        self.next = Self::start(
            request(self.game, self.difficulty.grade(), self.seed.wrapping_add(self.served)),
            wake,
        );
        let source = Source::Generated(Series::Endless { difficulty: self.difficulty, number: self.served });
        Some(level.map(|level| Entry { level, source }))
    }
}

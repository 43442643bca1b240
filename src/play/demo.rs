//! A demonstration: the moves of a solution, handed out one at a time for the player to watch.

use std::collections::VecDeque;

use super::context::Context;
use super::request::{self, Request};
use crate::games::Level;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::tour::HOME;
use crate::games::search::{Budget, BudgetMeter};
use crate::job::{Job, Task};
use crate::store::donors;
use crate::store::entry::LevelEntry;
use crate::store::files::Files;

/// The source of a demonstration's moves. The front end plays them, in a sandbox and at its own pace.
pub enum SolutionDemo {
    /// The solver is looking for a solution.
    Searching(Job<Option<Vec<Request>>>),
    /// The level has no solution, or the solver gave up.
    NoSolution,
    /// The steps that are still to be played.
    Steps(VecDeque<DemoStep>),
}

pub enum DemoStep {
    Play(Request),
    /// Leave for another room, or come back from one.
    GoTo(Box<LevelEntry>),
}

/// The task of finding a best solution of a level.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct FindSolution(Level);

impl Task for FindSolution {
    type Answer = Option<Vec<Request>>;

    fn run(self, budget: &Budget, send: &dyn Fn(Self::Answer)) {
        let Self(level) = self;
        let proof = level.solve(&mut BudgetMeter::new(budget)).solved();
        send(proof.map(|proof| request::parse_moves(&level, &proof.solution)));
    }
}

impl SolutionDemo {
    /// Starts a demonstration of `moves`, which are in the game's move notation.
    ///
    /// Without `moves`, it shows the level's own solution if that wins at par or is a pocket room's, and otherwise
    /// searches for a best one.
    pub fn new(entry: &LevelEntry, moves: Option<&str>, context: &Context) -> Self {
        let level = &entry.level;
        match (level, moves.or_else(|| own_solution(level))) {
            (Level::Salo(room), Some(moves)) => tour_steps(moves, room, entry, context.store.library.files())
                .map_or(Self::NoSolution, Self::Steps),
            (Level::Windup(_), Some(moves)) => Self::from_requests(request::parse_moves(level, moves)),
            (_, None) => Self::Searching(context.jobs.start(FindSolution(level.clone()))),
        }
    }

    fn from_requests(requests: Vec<Request>) -> Self {
        Self::Steps(requests.into_iter().map(DemoStep::Play).collect())
    }

    /// Checks whether the search has finished, and if so takes its result.
    pub fn poll(&mut self) {
        if let Self::Searching(search) = self
            && let Some(found) = search.poll()
        {
            *self = found.map_or(Self::NoSolution, Self::from_requests);
        }
    }

    pub fn is_searching(&self) -> bool {
        matches!(self, Self::Searching(_))
    }

    pub fn has_steps(&self) -> bool {
        matches!(self, Self::Steps(steps) if !steps.is_empty())
    }

    /// Removes and returns the next step. Returns `None` during the search, and after the last step.
    pub fn next_step(&mut self) -> Option<DemoStep> {
        match self {
            Self::Steps(steps) => steps.pop_front(),
            Self::Searching(_) | Self::NoSolution => None,
        }
    }
}

/// Returns the solution that the level claims, if it is a pocket room's or replaying it does win at par.
fn own_solution(level: &Level) -> Option<&str> {
    let solution = level.claims().solution.as_deref()?;
    let is_at_par = || level.par().is_some_and(|par| level.replay_score(solution) == Ok(Some(par)));
    (level.as_pocket_room().is_some() || is_at_par()).then_some(solution)
}

/// Returns the steps of written moves that start in `room`, or `None` if a room that they visit cannot be found.
fn tour_steps(
    moves: &str,
    room: &SaloLevel,
    entry: &LevelEntry,
    files: &dyn Files,
) -> Option<VecDeque<DemoStep>> {
    let tour = donors::parse_tour(moves, room, entry, files).ok()?;
    // Played for real, the use of another room's door would win that room.
    let stops = if tour.rooms.len() > 1 { tour.replay().played } else { tour.stops };

    let mut steps = VecDeque::new();
    let mut current = HOME;
    for stop in stops {
        if stop.room != current {
            current = stop.room;
            let next = if current == HOME {
                entry.clone()
            } else {
                donors::find(&tour.rooms[current].name, entry, files).ok()?
            };
            steps.push_back(DemoStep::GoTo(Box::new(next)));
        }
        steps.extend(stop.turns.into_iter().map(|turn| DemoStep::Play(turn.into())));
    }
    Some(steps)
}

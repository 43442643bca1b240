//! A level in play. It takes requests and gives typed events: no prose, no files and no terminal.

pub mod context;
pub mod daily;
pub mod demo;
pub mod endless;
pub mod guest;
pub mod hint;
pub mod journey;
pub mod map;
mod numbers;
pub mod request;
pub mod resume;
pub mod salo;
pub mod session;
#[cfg(test)]
mod tests;

pub mod visit;
pub mod windup;

use std::sync::Arc;

use crate::format;
use crate::games::Level;
use crate::games::salo::attempt::AttemptId;
use crate::store::Store;

use crate::store::claims::Neighbor;
use request::{Meaning, Request};
use visit::Visit;

/// All that a front end does to a game. Dropping one parks its windows.
pub trait Play {
    fn visit(&self) -> &Visit;

    /// `None` in a game that has no attempts.
    fn attempt_id(&self) -> Option<AttemptId>;

    /// How many moves of the window in play could be undone.
    fn undo_depth(&self) -> usize;

    fn meaning(&self, request: Request) -> Meaning;

    /// Nothing happens between a win and [`Self::play_again`].
    fn handle(&mut self, request: Request);

    /// Leaves a win behind, and sets the level up again.
    fn play_again(&mut self);

    /// The solution has been seen, so the next win counts as helped.
    fn add_help(&mut self);

    /// Takes in what other processes have done, and a hint that has been found.
    fn catch_up(&mut self, neighbors: &[Neighbor]) -> News;

    /// Whether a hint is being searched for.
    fn is_thinking(&self) -> bool;

    /// Writes what a key should not wait for: the windows' journals, and their news for other processes.
    fn write_files(&mut self);

    /// Takes up its files again if they have been deleted or replaced.
    fn repair(&mut self);
}

/// Whether another process has done something that the board can show happening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Visible,
    Nothing,
}

/// The list of games. It boxes one as `$game`, which is [`Play`] or the trait that a front end builds on it.
macro_rules! open {
    ($entry:expr, $context:expr => $game:ty) => {{
        let visit = $crate::play::visit::Visit::new($entry, $context);
        let game: Box<$game> = match visit.entry.level.clone() {
            $crate::games::Level::Salo(level) => Box::new($crate::play::salo::SaloPlay::open(level, visit)),
            $crate::games::Level::Windup(level) => {
                Box::new($crate::play::windup::WindupPlay::open(level, visit))
            }
        };
        game
    }};
}
pub(crate) use open;

/// [`Play::add_help`], for a level that is not open.
pub fn add_help(level: &Level, store: &Store) {
    let fingerprint = format::fingerprint(level);
    match level {
        Level::Salo(level) => {
            let file = store.rooms.open(store.own_room(fingerprint), Arc::new(level.clone()));
            file.transact_or_defer(|attempt| attempt.helped = true);
        }
        Level::Windup(_) => store.help.add(fingerprint),
    }
}

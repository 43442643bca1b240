//! A level in play: the layer between the rules in `games` and the two front ends, `ui` and `plain`.
//!
//! This layer holds no prose and draws nothing. It reaches files, threads and the calendar only through a
//! [`Context`](context::Context), so all of it can run in memory.
//!
//! # From a key to the screen
//!
//! ```text
//! front end --Request--> Session --Request--> Play --> the rules and the store
//!     ^                     |                  |
//!     +----SessionReply-----+                  |
//!     +-------events---------------------------+
//! ```
//!
//! - A [`Request`] is one thing that the player asks for, such as a step, an undo or a click on a cell.
//! - A [`Session`](session::Session) owns the level in play. It asks for confirmation where that is needed, knows
//!   which level comes next, and passes every other request on.
//! - A [`Play`] is one open level. It applies the rules, and queues an *event* for each thing that happened. Each
//!   of the three kinds, `SaloPlay`, `WindupPlay` and `WorldMapPlay`, has an event enum of its own.
//! - A [`Visit`] is the part of a `Play` that is alike in every game: which level it is, and its best score and win.
//!
//! # Three traits
//!
//! Each layer above this one adds a trait to the same three types, so a front end need not know which game it has.
//!
//! | Trait | Adds | Boxed by |
//! | --- | --- | --- |
//! | [`Play`] | Handling requests. | |
//! | `words::NarratedPlay: Play` | Events and positions as sentences. | Plain mode. |
//! | `ui::games::DrawnPlay: NarratedPlay` | Boards, legends and animation. | The full-screen interface. |
//!
//! # The other modules
//!
//! | Module | What it does |
//! | --- | --- |
//! | [`salo`], [`windup`], [`world_map`] | The three implementations of [`Play`]. |
//! | [`hint`] | Runs a hint's search in the background, for either game. |
//! | `helped` | Decides whose win counts as helped. |
//! | `wins` | Records a win for each player who shares it. |
//! | [`demo`] | Supplies the moves of a solution for the player to watch. |
//! | [`journey`] | Knows how far the player is through the campaign, and where a win leads. |
//! | [`daily`], [`endless`] | Supply generated puzzles. |
//! | [`resume`] | Picks a level to continue or to join. |
//! | [`hop`] | Remembers the room to hop back to. |
//! | [`travel`] | Takes a room's other terminals along when one goes on. |
//! | [`guest`] | Decides where a guest may go, and whose slots they use. |
//! | `window_numbers` | Locks a number for each window, so that no two processes use the same one. |

pub mod context;
pub mod daily;
pub mod demo;
pub mod endless;
pub mod guest;
mod helped;
pub mod hint;
pub mod hop;
pub mod journey;
pub mod request;
pub mod resume;
pub mod salo;
pub mod session;
#[cfg(test)]
mod tests;
pub mod travel;
pub mod visit;
mod window_numbers;
pub mod windup;
mod wins;
pub mod world_map;

pub use helped::mark_helped;
use request::{Request, RequestKind};
use visit::Visit;

use crate::games::salo::attempt::AttemptId;
use crate::store::window_locks::Neighbor;

/// An open level of any game. Dropping it parks its windows, so that the player can come back to them.
pub trait Play {
    /// Returns which level this is, with its best score and its win, if any.
    fn visit(&self) -> &Visit;

    /// Returns the id of the current attempt, or `None` in a game that has no attempts.
    fn attempt_id(&self) -> Option<AttemptId>;

    /// Returns how many moves are in the history of the focused window.
    fn undo_depth(&self) -> usize;

    /// Returns what `request` would do in the current position, without doing it.
    fn classify(&self, request: Request) -> RequestKind;

    /// Carries out `request`, and queues its events. After a win, requests are ignored until [`Self::play_again`].
    fn handle(&mut self, request: Request);

    /// Clears the win and sets the level up again. Does nothing if the level has not been won.
    fn play_again(&mut self);

    /// Records that the player has had a hint or seen the solution, so that the next win counts as helped.
    fn mark_helped(&mut self);

    /// Reads what other processes have done, and reports any hint whose search has finished.
    ///
    /// `neighbors` are the windows that other processes have open.
    fn catch_up(&mut self, neighbors: &[Neighbor]) -> CatchUpOutcome;

    /// Returns whether the player has asked for a hint that has not been given yet.
    fn is_searching_for_hint(&self) -> bool;

    /// Writes the windows' journals, and publishes their status to other processes.
    ///
    /// This is separate from [`Self::handle`] so that a front end can show a move before it waits for the disk.
    fn write_files(&mut self);

    /// Restores the level's files and window numbers, if the data directory has been deleted or replaced.
    fn restore_files(&mut self);
}

/// What [`Play::catch_up`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CatchUpOutcome {
    /// Another process has done something that the board can animate, such as a save.
    VisibleEvent,
    NothingVisible,
}

/// Opens a level of any game as a boxed trait object: `open!(entry, context => dyn NarratedPlay)`.
///
/// This is a macro because the trait is the front end's choice, and belongs to a layer above this one.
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

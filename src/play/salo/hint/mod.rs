//! Hints for a room, worked out from where its windows and slots really are.
//!
//! `question` takes a copy of the position and solves it, on another thread. `plan` turns the solution into a
//! [`Plan`], of which each press of the hint key reveals more: the distance, then the [`Aim`], then the [`Route`].

mod plan;
mod question;

pub use plan::{Aim, Goal, Plan, Route, WindowLocation};
pub use question::Query;

/// The solver's answer to a [`Query`].
#[derive(Debug)]
pub enum Hint {
    Plan(Plan),
    /// The room cannot be won, with any number of windows.
    Unsolvable,
    /// The search ran out of budget.
    GaveUp,
}

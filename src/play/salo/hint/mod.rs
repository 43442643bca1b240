//! Hints for a room, worked out from where its windows and slots really are.
//!
//! `query` takes a copy of the position, and `way` solves it on another thread. `plan` turns the solution into a
//! [`Plan`], of which each press of the hint key reveals more: the distance, then the [`Aim`], then the [`Route`].

mod plan;
mod query;
mod way;

pub use plan::{Aim, Goal, Plan, Route, WindowLocation};
pub(super) use query::KnownWindows;
pub use query::Query;
pub use way::Way;

/// The solver's answer to a [`Query`].
#[derive(Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Hint {
    Plan(Box<Plan>),
    /// The room cannot be won, with any number of windows.
    Unsolvable,
    /// The search ran out of budget.
    GaveUp,
}

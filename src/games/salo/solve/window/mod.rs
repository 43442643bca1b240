//! What one window can do by itself: walk, use switches and push crates.
//!
//! All windows share these tables, and so do the heuristic and every run of A*. Each entry is computed the first
//! time that it is needed, which is why many lookups take `&mut self`. Each file builds on the one before:
//!
//! - `reach.rs` and `crate_plates.rs` are shortcuts, which leave cells and plates out of the search.
//! - `terrain.rs` has the parts of a map that never change, as bitboards.
//! - `boards.rs` numbers the boards, and applies the rules to them.
//! - `graph/` pairs boards with sets of cells to make nodes, and links the nodes by steps and local acts.
//! - `walks.rs` lists all the nodes that can be reached from a node by steps alone.

mod boards;
mod crate_plates;
mod graph;
mod reach;
mod terrain;
mod walks;

pub use boards::{BoardId, Placement, SavedBoardId};
pub use graph::{LocalAct, NodeId, WindowGraph};
pub use terrain::Terrain;
pub use walks::{WalkEnd, Walks};

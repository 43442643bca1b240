//! Salo, the game in which saving and loading are the moves. `docs/salo.md` has the full rules.
//!
//! A Salo level is called a *room*. The player wins by using its door, which opens when every switch is on.
//! Everything in a room is red or blue: a save stores the red things, and a load resets the blue ones.
//!
//! - A *window* is one live copy of a room. Several can be open at once.
//! - A *slot* holds one save. A room's slots are all that its windows share.
//! - A *side* is one of a room's maps. Most rooms have one. If there are more, each window plays its own.
//! - An *act* is a move that counts towards the score: a use, a push, a save or a load.
//!
//! Read `level`, `things` and `rules` first. Everything else is built on those three.
//!
//! | Module | Job |
//! | --- | --- |
//! | `level` | A room as it is designed. It does not change during play. |
//! | `things`, `crates` | The state of the switches, walls and crates in one window. |
//! | `rules` | What each move does to a window and to the slots. |
//! | `names` | The glyph, label and name of each tile. |
//! | `sight` | What the player can see in a foggy room. |
//! | `moves` | The written notation for moves, and replaying them in memory. |
//! | `attempt` | What live windows share: the slots, the count of acts, and who may undo. |
//! | `retrace` | Turns the windows of a win back into one list of moves. |
//! | `map` | The campaign's map, which is itself a room. |
//! | `edit` | Changes to a room's design, for the editor and the generator. |
//! | `solve` | The exact solver. |
//! | `feature`, `ban` | What a room contains, and the moves that a search can be told to avoid. |
//! | `judge`, `explain`, `plot` | Analyze a room: what it can do without, what it needs, and how it is won. |
//! | `generate` | Makes new rooms. |

pub mod attempt;
pub mod ban;
pub mod crates;
mod edit;
pub mod explain;
pub mod feature;
pub mod generate;
pub mod judge;
pub mod level;
pub mod map;
pub mod moves;
mod names;
pub mod plot;
pub mod retrace;
pub mod rules;
pub mod sight;
pub mod solve;
pub mod things;

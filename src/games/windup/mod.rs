//! Windup Wizards: a gust of wind winds up clockwork pieces.
//!
//! The player is the wind. One move, a *blow*, slides the wind across the board. Passing a piece's *knob* winds
//! the piece, which changes its *charge*. Entering a piece *fires* it: it acts once for each unit of charge.
//! The aim is to get rid of every bunny within the move limit. `docs/windup.md` has the full rules.
//!
//! | Module | Job |
//! | --- | --- |
//! | [`level`] | The board, the pieces, and the state that moves change. |
//! | [`rules`] | Plays one move. Everything below goes through it. |
//! | [`moves`] | The written notation, and a game played under the move limit. |
//! | [`window`] | A game in play, with undo and redo. |
//! | [`preview`] | What each blow would do, for the screen to show. |
//! | [`solve`] | Finds a shortest solution. |
//! | [`judge`] | Finds what is dull or unnecessary in a level. |
//! | [`mechanic`] | Tests whether a level depends on a given rule or kind of piece. |
//! | [`generate`] | Makes random levels. |

pub mod generate;
pub mod judge;
pub mod level;
pub mod mechanic;
pub mod moves;
pub mod preview;
pub mod rules;
pub mod solve;
pub mod window;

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
//! | `pocket`, `tour` | The slot that carries a save to another room, and written moves that visit several rooms. |
//! | `attempt` | What live windows share: the slots, the count of acts, and who may undo. |
//! | `retrace` | Turns the windows of a win back into one list of moves. |
//! | `world_map` | The campaign's map, which is itself a room. |
//! | `edit` | Changes to a room's design, for the editor and the generator. |
//! | `solve` | The exact solver. |
//! | `feature`, `ban` | What a room contains, and the moves that a search can be told to avoid. |
//! | `filter` | Finds rooms by what they have, for the list of rooms. |
//! | `judge`, `explain`, `plot` | Analyze a room: what it can do without, what it needs, and how it is won. |
//! | `size` | Says what makes a room too large for the solver. |
//! | `generate` | Makes new rooms. |
//!
//! # Adding a kind of tile
//!
//! A tile touches about forty files, most of them by one line. The compiler points out each exhaustive match. The
//! steps below name the places that it cannot, so do them in order. Paint is the tile to copy: search for `Tile::Paint`.
//! If yours has no color, also search for `color_of`, since callers skip such a tile or take it for red.
//!
//! 1. **The tile.** Add a variant to `Tile`, and a table of its keys to `SaloLevel`. It cannot have a fixed glyph,
//!    since any free character may already be a key in somebody's level. Give it a `Feature`.
//! 2. **The rule.** `Things::is_open` says where both the player and a crate can go. Anything else about a step or
//!    a push belongs in `step_or_push`. Add to `LEGEND` and `EXAMPLES` in `games/tests/salo_rules.rs`.
//! 3. **The file.** The table is a new field, so follow "Changing a format" in `format/mod.rs`, and write the field
//!    in `format/level/write_salo.rs`. Make it a map, as `paint` is, since `format/document/quotes.rs` expects keys
//!    only inside `{}`.
//! 4. **The solver.** It has its own fast form of the rules. Follow the list in `solve/mod.rs`.
//! 5. **Clicks.** In `play/salo/aiming.rs`, say whether a walk to a clicked cell should go round the tile.
//! 6. **The words.** In `words/salo/`, add it to `legend`, `RULES` and `rules_for` in `lesson.rs`, and to
//!    `Narrator::describe_room`.
//! 7. **The art.** In `ui/games/salo/`, the compiler leads you through `brackets/`, `painted/things.rs` and
//!    `painted/miniature.rs`. Draw its sprite at every size, and give it a sign in `draw_label` if it can be stood on.
//!    List the tile in `legend.rs`, and in `ui/tests/tiles.rs`, which checks that it looks like no other.
//! 8. **The editor.** Add its brush to `BRUSHES` in `editor/salo/mod.rs`.
//! 9. **Random rooms.** Add it to `testing/rooms.rs`, so that the property tests compare the solver with the rules.
//!    If they disagree, those tests may fail with `GaveUp`. The new tile also reshuffles the seeded rooms, so a
//!    coverage count in `solve/tests/` may need more cases.
//! 10. **The docs.** Describe it in `docs/salo.md` and `docs/level-files.md`.
//!
//! A tile that carries the player more than one cell, such as ice, is a larger job. Besides the solver, these places
//! assume that a step ends in the next cell, so `step` would have to report the cells that it crosses:
//!
//! - `shortest_walk` in `rules.rs` and a hint's route in `play/salo/hint/plan.rs` look only at where a step ends;
//! - `play/salo/pane.rs` lifts fog only there;
//! - `words/salo/moves.rs` looks for a push only in the next cell;
//! - `ui/games/salo/effect.rs` has no animation for walking.
//!
//! The generator uses the tile only if you also add a `Mechanic` for it, in `generate/`. A new kind of *switch* is
//! less work: add a variant to `SwitchKind`, and skip the table. It still needs a new format, since released
//! versions cannot parse the new kind.

pub mod attempt;
pub mod ban;
pub mod crates;
mod edit;
pub mod explain;
pub mod feature;
pub mod filter;
pub mod generate;
pub mod judge;
pub mod level;
pub mod moves;
pub mod names;
pub mod plot;
pub mod pocket;
pub mod retrace;
pub mod rules;
pub mod sight;
pub mod size;
pub mod solve;
pub mod things;
pub mod tour;
pub mod world_map;

//! Key sequences that several tests share: ways through menus, and ways through rooms.

use super::keyboard::*;

// These start at the top of the title screen. Its rows are Play (or Continue), Salo rooms, Windup Wizards, the
// player's packs if there are any, Daily puzzle, Endless, Editor, Settings and Quit.

/// Chooses "Salo rooms", which opens the map.
pub const OPEN_THE_MAP: &[Key] = &[DOWN, ENTER];
/// Opens the map, and switches from it to the list of levels.
pub const OPEN_THE_LEVEL_LIST: &[Key] = &[DOWN, ENTER, MAP];
/// Chooses the fourth row, which is the first pack if the player has one.
pub const OPEN_THE_FIRST_PACK: &[Key] = &[DOWN.times(3), ENTER];
/// Chooses "Settings", if the player has no packs.
pub const OPEN_THE_SETTINGS: &[Key] = &[DOWN.times(6), ENTER];
/// Chooses "Endless" and then "Windup Wizards · Easy", if the player has no packs.
pub const START_ENDLESS_WINDUP: &[Key] = &[DOWN.times(4), ENTER, DOWN.times(3), ENTER];
/// Opens "My levels and packs", opens the menu of "My levels", and chooses "Export to a file".
pub const EXPORT_MY_LEVELS: &[Key] = &[MY_LEVELS, USE, USE];

// These start where the room does.

/// Wins `the-door` in 1 act.
pub const WIN_THE_DOOR: &[Key] = &[RIGHT, DOWN, RIGHT.times(4), UP, USE];
/// Wins `out-of-step` in 5 acts.
pub const WIN_OUT_OF_STEP: &[Key] = &[UP, USE, SAVE, LOAD, USE, RIGHT.times(2), USE];

/// The first 3 acts in `two-buttons`, whose middle row is `A...@...B`.
///
/// A red save stores the cell at the left end. The player then presses the button at the right end and turns blue,
/// so that a second save adds the pressed button and leaves the stored cell alone.
pub const SAVE_AT_LEFT_WITH_RIGHT_BUTTON: &[Key] = &[LEFT.times(3), SAVE, RIGHT.times(6), USE, COLOR, SAVE];
/// The mirror image of [`SAVE_AT_LEFT_WITH_RIGHT_BUTTON`]. In `one-button`, whose middle row is `A...@...+`, it
/// leaves only a load and a use to make.
pub const SAVE_AT_RIGHT_WITH_LEFT_BUTTON: &[Key] = &[RIGHT.times(3), SAVE, LEFT.times(6), USE, COLOR, SAVE];

/// Walks to the lever on side 2 of [`TWO_SIDED_ROOM`](super::TWO_SIDED_ROOM), and pulls it.
pub const PULL_THE_LEVER_ON_SIDE_2: &[Key] = &[UP, RIGHT.times(3), USE];

/// In the editor, changes from the first brush to the lever, and paints one at the cursor. In a room that has only
/// a door, that raises the par from 1 to 2.
pub const PAINT_A_LEVER: &[Key] = &[NEXT_BRUSH, USE];

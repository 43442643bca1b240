//! What a game must provide so that its levels can be edited. `salo/` and `windup.rs` each implement it, and the
//! editor's tools are written once on top of it.

use super::geometry::{Reshape, Transfer};
use crate::games::grid::{Spot, Symmetry};
use crate::games::salo::level::Color;

/// A level that the editor can change.
///
/// An edit that is refused may leave the level half changed, so callers make each edit on a copy.
pub trait Editable: Clone {
    /// Something that can be painted into a cell, such as floor or a lever.
    type Brush: Copy + PartialEq + 'static;

    /// Every brush with its name, in the order in which the editor lists them.
    const BRUSHES: &[(Self::Brush, &str)];
    /// The brush that empties a cell.
    const ERASER: Self::Brush;
    /// The greatest width and height of a board, in cells.
    const MAX_EXTENT: u8;

    /// Returns the board's width and height in cells.
    fn size(&self) -> (u8, u8);

    /// Paints one cell. A new thing gets `color`, if its game has colors. It copies its other properties from the thing
    /// in `template`, which was last painted or changed, so that the author need not set them again.
    fn apply_brush(
        &mut self,
        spot: Spot,
        brush: Self::Brush,
        color: Color,
        template: Option<Spot>,
    ) -> EditResult;

    /// Returns whether the things that `brush` paints are red or blue.
    fn has_color(_brush: Self::Brush) -> bool {
        false
    }

    /// Returns the brush that paints things like the one in `spot`, and that thing's color, if it has one.
    fn brush_and_color(&self, _spot: Spot) -> Option<(Self::Brush, Color)> {
        None
    }

    /// Returns whether the cell holds a thing with properties, which could be a template for [`Self::apply_brush`].
    fn can_be_template(&self, spot: Spot) -> bool;

    /// Returns whether two cells are alike, so that a flood fill spreads from one to the other.
    fn have_same_contents(&self, a: Spot, b: Spot) -> bool;

    /// Moves or copies a region. The caller has checked that both the region and its target are on the board.
    fn transfer(&mut self, transfer: Transfer) -> EditResult;

    /// Does the work of [`Self::reshape`], which has checked that the new size is allowed.
    fn apply_reshape(&mut self, reshape: Reshape) -> EditResult;

    /// Returns the dials of the thing in `spot`, followed by those of the whole level.
    fn dials(&self, spot: Spot) -> Vec<Dial<Self>>;

    /// Resizes, turns or mirrors the whole board.
    fn reshape(&mut self, reshape: Reshape) -> EditResult {
        let (width, height) = reshape.size;
        let allowed = 1..=Self::MAX_EXTENT;
        if !allowed.contains(&width) || !allowed.contains(&height) {
            return Err(Refusal::SizeOutOfRange { max_extent: Self::MAX_EXTENT });
        }
        self.apply_reshape(reshape)
    }

    /// Resizes the board by moving its right and bottom edges.
    fn resize(&mut self, width: u8, height: u8) -> EditResult {
        self.reshape(Reshape { size: (width, height), symmetry: Symmetry::default(), shift: (0, 0) })
    }
}

/// The outcome of an edit.
pub type EditResult = Result<(), Refusal>;

/// Why an edit is refused. Most edits are refused because the draft would stop being a legal level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The edit would remove or cover a side's start, or remove the room's last door.
    NeedsStartAndDoor,
    TooManySwitches,
    TooManyWalls,
    TooManyCrates,
    /// Every character that could stand for the thing in the level's file is in use.
    NoKeyLeft,
    TooManySides,
    /// The edit would remove the room's only side.
    NeedsASide,
    /// A side cannot be added to or removed from a Windup level.
    SidesAreForSalo,
    /// A wall cannot be painted until the room has a switch to wire it to.
    WallNeedsSwitch,
    /// The edit would remove a Windup board's last bunny.
    NeedsBunny,
    TooManyPieces,
    /// The edit would leave the wind in the void or off the board.
    WindNeedsCell,
    /// The carried selection has been turned, and is wider or taller than the board.
    DoesNotFit,
    SizeOutOfRange {
        max_extent: u8,
    },
}

/// A property of a thing or of the level that the author steps through, such as a lever's color or the board's width.
pub struct Dial<L> {
    pub label: &'static str,
    /// The present value, as it is shown.
    pub value: String,
    /// A sentence that explains the property. It is empty if the label says enough.
    pub help: &'static str,
    pub turn: TurnDial<L>,
}

/// Changes a dial's property in a level: to the next value for a step of 1, and to the previous for -1.
type TurnDial<L> = Box<dyn Fn(&mut L, i32) -> EditResult>;

impl<L> Dial<L> {
    pub fn new(
        label: &'static str,
        value: impl ToString,
        turn: impl Fn(&mut L, i32) -> EditResult + 'static,
    ) -> Self {
        Self { label, value: value.to_string(), help: "", turn: Box::new(turn) }
    }

    pub fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }
}

/// Returns the game's own dials for `spot`, followed by the dials for the board's width and height.
pub fn all_dials<L: Editable>(level: &L, spot: Spot) -> Vec<Dial<L>> {
    let (width, height) = level.size();
    let mut dials = level.dials(spot);
    dials.push(Dial::new("width", width, move |level: &mut L, step| {
        level.resize(width.saturating_add_signed(step as i8), height)
    }));
    dials.push(Dial::new("height", height, move |level: &mut L, step| {
        level.resize(width, height.saturating_add_signed(step as i8))
    }));
    dials
}

pub fn yes_or_no(value: bool) -> &'static str {
    if value { "yes" } else { "no" }
}

/// Returns the choice that is `step` places after `current`, wrapping around at both ends.
/// If `current` is not among the choices, it counts from the first.
pub fn cycle_choice<T: Copy + PartialEq>(choices: &[T], current: T, step: i32) -> T {
    let index = choices.iter().position(|choice| *choice == current).unwrap_or(0) as i32;
    choices[(index + step).rem_euclid(choices.len() as i32) as usize]
}

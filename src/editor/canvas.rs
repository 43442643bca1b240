//! What the editor needs from a game: brushes, and settings that can be turned.

use super::area::{Reshape, Transfer};
use crate::games::grid::{Spot, Symmetry};

/// Why an edit would leave no legal level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NeedsStartAndDoor,
    TooManySwitches,
    TooManyWalls,
    TooManyCrates,
    NoKeyLeft,
    TooManySides,
    NeedsASide,
    SidesAreForSalo,
    WallNeedsSwitch,
    NeedsBunny,
    TooManyPieces,
    WindNeedsCell,
    DoesNotFit,
    /// With the most cells that a board may have each way.
    NoSuchSize(u8),
}

/// An edit, or why it would leave no legal level.
pub type Edited = Result<(), Refusal>;

pub trait Canvas: Clone {
    type Brush: Copy + 'static;
    /// Each with its name.
    const BRUSHES: &[(Self::Brush, &str)];
    const ERASER: Self::Brush;
    const MAX_EXTENT: u8;

    fn size(&self) -> (u8, u8);
    /// `model` is the thing that was last painted or changed, which a new one takes after.
    fn paint(&mut self, spot: Spot, brush: Self::Brush, model: Option<Spot>) -> Edited;
    /// Whether the cell could be a `model`.
    fn holds_a_thing(&self, spot: Spot) -> bool;
    /// Whether a fill that begins in one would spread through the other.
    fn are_alike(&self, one: Spot, other: Spot) -> bool;
    /// Both areas are on the board.
    fn transfer(&mut self, transfer: Transfer) -> Edited;
    /// The new size is one that a board may have.
    fn rebuild(&mut self, reshape: Reshape) -> Edited;
    /// The settings of the thing in a cell, and then those of the whole level.
    fn dials(&self, spot: Spot) -> Vec<Dial<Self>>;

    fn reshape(&mut self, reshape: Reshape) -> Edited {
        let is_allowed = |extent| (1..=Self::MAX_EXTENT).contains(&extent);
        if is_allowed(reshape.size.0) && is_allowed(reshape.size.1) {
            self.rebuild(reshape)
        } else {
            Err(Refusal::NoSuchSize(Self::MAX_EXTENT))
        }
    }

    fn resize(&mut self, width: u8, height: u8) -> Edited {
        self.reshape(Reshape { size: (width, height), symmetry: Symmetry::default(), shift: (0, 0) })
    }
}

/// Turns a setting by 1 or -1.
type Turn<L> = Box<dyn Fn(&mut L, i32) -> Edited>;

pub struct Dial<L> {
    pub label: &'static str,
    pub value: String,
    /// What it does, if its label does not say.
    pub about: &'static str,
    pub turn: Turn<L>,
}

impl<L> Dial<L> {
    pub fn new(
        label: &'static str,
        value: impl ToString,
        turn: impl Fn(&mut L, i32) -> Edited + 'static,
    ) -> Self {
        Self { label, value: value.to_string(), about: "", turn: Box::new(turn) }
    }

    pub fn explained(self, about: &'static str) -> Self {
        Self { about, ..self }
    }
}

pub fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "yes" } else { "no" }
}

pub fn all_dials<L: Canvas>(level: &L, spot: Spot) -> Vec<Dial<L>> {
    let (width, height) = level.size();
    let grown = |extent: u8, by: i32| extent.saturating_add_signed(by as i8);
    let mut dials = level.dials(spot);
    dials.push(Dial::new("width", width, move |level: &mut L, by| level.resize(grown(width, by), height)));
    dials.push(Dial::new("height", height, move |level: &mut L, by| level.resize(width, grown(height, by))));
    dials
}

/// The item `by` places on from `current`, going round.
pub fn cycled<T: Copy + PartialEq>(all: &[T], current: T, by: i32) -> T {
    let index = all.iter().position(|item| *item == current).unwrap_or(0) as i32;
    all[(index + by).rem_euclid(all.len() as i32) as usize]
}

//! All that one pane shows of a room, whichever style draws it.

use std::borrow::Cow;

use super::effect::Effect;
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::{Color, Level, Tile};
use crate::games::salo::rules::{Move, Slots, Window};
use crate::games::salo::sight::{self, Sight};
use crate::games::window::WindowNumber;
use crate::ui::art::Size;
use crate::ui::board::Cursor;

#[derive(Clone)]
pub struct RoomView<'a> {
    pub level: &'a Level,
    pub window: Window,
    pub facing: Dir,
    pub sight: Cow<'a, Grid<Sight>>,
    pub slots: Slots,
    /// The one that a load would use.
    pub slot: usize,
    pub figures: Vec<Figure>,
    pub route: &'a [(Move, Pos)],
    /// The cell that a hint means.
    pub mark: Option<Pos>,
    /// The cell that the mouse is over.
    pub pointer: Option<Pos>,
    pub cursor: Option<Cursor>,
    /// The door that has been opened.
    pub exit: Option<Pos>,
    pub effect: Option<Effect>,
}

/// Another window's player.
#[derive(Clone, Copy)]
pub struct Figure {
    pub number: WindowNumber,
    pub at: Pos,
    pub color: Color,
}

impl<'a> RoomView<'a> {
    pub fn at_start(level: &'a Level, side: u8) -> Self {
        let window = Window::new(level, side);
        Self {
            level,
            window,
            facing: Dir::Up,
            sight: Cow::Owned(sight::look(level, &window, None)),
            slots: Slots::default(),
            slot: 0,
            figures: Vec::new(),
            route: &[],
            mark: None,
            pointer: None,
            cursor: None,
            exit: None,
            effect: None,
        }
    }

    /// The editor's view, which no fog hides.
    pub fn to_edit(level: &'a Level, side: u8, cursor: Cursor) -> Self {
        let view = Self::at_start(level, side);
        Self { sight: Cow::Owned(sight::everything(level, &view.window)), cursor: Some(cursor), ..view }
    }

    pub fn size(&self) -> Size {
        (self.sight.width().into(), self.sight.height().into())
    }

    pub fn focus(&self) -> Pos {
        self.cursor.map_or(self.window.at, |cursor| cursor.in_view)
    }

    pub fn tile(&self, at: Pos) -> Tile {
        self.level.tile(self.window.side, at)
    }

    /// The cell that a hint's way ends in, or that its aim means.
    pub fn hinted(&self) -> Option<Pos> {
        self.route.last().map(|(_, cell)| *cell).or(self.mark)
    }

    pub fn is_seen(&self, at: Pos) -> bool {
        self.sight.get(at) != Sight::Unseen
    }

    /// The indexes of the slots whose cell this is.
    pub fn slots_at(&self, at: Pos) -> impl Iterator<Item = usize> {
        (0..self.slots.len()).filter(move |slot| self.slots[*slot].is_some_and(|saved| saved.at == at))
    }

    /// Fog hides them unless their cell is in sight now.
    pub fn figures_at(&self, at: Pos) -> impl Iterator<Item = &Figure> {
        let is_in_sight = matches!(self.sight.get(at), Sight::Visible(_));
        self.figures.iter().filter(move |figure| figure.at == at && is_in_sight)
    }

    /// The window as a load would leave it, if there can be one.
    pub fn after_load(&self) -> Option<Window> {
        self.window.after_load(self.level, self.slots.get(self.slot)?.as_ref()?)
    }

    /// The switch of what the mouse or the cursor is on, or else of what the player faces.
    pub fn switch_of_interest(&self) -> Option<usize> {
        let switch_at = |at: Pos| match self.tile(at) {
            Tile::Switch(index) if self.is_seen(at) => Some(usize::from(index)),
            Tile::Wall(index) if self.is_seen(at) => Some(self.level.walls[usize::from(index)].switch),
            _ => None,
        };
        let ahead = self.cursor.map_or(self.window.at.toward(self.facing), |cursor| cursor.at);
        self.pointer.and_then(switch_at).or_else(|| switch_at(ahead))
    }
}

//! Everything that one pane shows of a room, as plain data that either style can draw.

use std::borrow::Cow;

use super::effect::{Effect, EffectKind};
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::games::salo::rules::{Move, Slots, WindowState};
use crate::games::salo::sight::{self, Sight};
use crate::games::window::WindowNumber;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::visit::Credit;
use crate::ui::art::Size;
use crate::ui::board::Cursor;
use crate::ui::games::FrameState;

/// A room as one window sees it, with everything that is marked on top.
#[derive(Clone)]
pub struct RoomView<'a> {
    pub level: &'a SaloLevel,
    /// The state of the window that the pane shows.
    pub window: WindowState,
    pub facing: Dir,
    /// What the player knows of each cell. Without fog, every cell is visible.
    pub sight: Cow<'a, Grid<Sight>>,
    pub slots: Slots,
    /// The index of the slot that a load would use.
    pub selected_slot: usize,
    /// The players of the other open windows.
    pub other_players: Vec<OtherPlayer>,
    /// The moves that a hint suggests, each with the cell that it ends in or acts on.
    pub hint_route: &'a [(Move, Pos)],
    /// The cell that a hint's text calls "the marked cell".
    pub hint_mark: Option<Pos>,
    /// The cell that the mouse is over.
    pub pointer: Option<Pos>,
    /// The editor's cursor. It is `None` outside the editor.
    pub cursor: Option<Cursor>,
    /// The cell of the door, once this pane's player has opened it.
    pub opened_door: Option<Pos>,
    /// The animation that is running.
    pub effect: Option<Effect>,
}

/// Another window's player.
#[derive(Clone, Copy)]
pub struct OtherPlayer {
    pub number: WindowNumber,
    pub at: Pos,
    pub color: Color,
}

impl<'a> RoomView<'a> {
    /// Returns what one pane of a room in play shows in one frame.
    pub fn from_play(play: &'a SaloPlay, pane_index: usize, frame_state: FrameState) -> Self {
        let pane = &play.panes()[pane_index];
        let window = *pane.window.state();

        let other_players = play
            .live_windows()
            .filter(|(number, _)| *number != pane.number())
            .map(|(number, other)| OtherPlayer { number, at: other.at, color: other.color })
            .collect();
        let hint_route: &[(Move, Pos)] = match play.hint_route() {
            Some(route) if route.window == pane.number() => &route.moves,
            _ => &[],
        };
        let pointer = match frame_state.pointer {
            Some((pointed_pane, at)) if pointed_pane == pane_index => Some(at),
            _ => None,
        };
        let has_won_here = pane_index == play.focus()
            && play.visit().victory.as_ref().is_some_and(|victory| matches!(victory.credit, Credit::Own(_)));
        let effect =
            frame_state.frame.and_then(|frame| Some(EffectKind::for_pane(play, pane_index)?.at_frame(frame)));

        Self {
            level: play.level(),
            window,
            facing: pane.facing,
            sight: Cow::Borrowed(&pane.sight),
            slots: play.attempt().snapshots(),
            selected_slot: play.selected_slot(),
            other_players,
            hint_route,
            hint_mark: play.hint_mark(),
            pointer,
            cursor: None,
            opened_door: has_won_here.then(|| window.at.toward(pane.facing)),
            effect,
        }
    }

    /// Returns the view of one side of a room before any move.
    pub fn at_start(level: &'a SaloLevel, side: u8) -> Self {
        let window = WindowState::new(level, side);
        Self {
            level,
            window,
            facing: Dir::Up,
            sight: Cow::Owned(sight::observe(level, &window, None)),
            slots: Slots::default(),
            selected_slot: 0,
            other_players: Vec::new(),
            hint_route: &[],
            hint_mark: None,
            pointer: None,
            cursor: None,
            opened_door: None,
            effect: None,
        }
    }

    /// Returns the editor's view of one side of a room, which fog does not hide.
    pub fn for_editor(level: &'a SaloLevel, side: u8, cursor: Cursor) -> Self {
        let view = Self::at_start(level, side);
        Self { sight: Cow::Owned(sight::reveal_all(level, &view.window)), cursor: Some(cursor), ..view }
    }

    /// Returns the room's width and height in cells.
    pub fn size(&self) -> Size {
        (self.sight.width().into(), self.sight.height().into())
    }

    /// Returns the cell that must stay on the screen if the board has to scroll.
    pub fn focus(&self) -> Pos {
        self.cursor.map_or(self.window.at, |cursor| cursor.in_view)
    }

    /// Returns what stands in a cell on this window's side.
    pub fn tile(&self, at: Pos) -> Tile {
        self.level.tile(self.window.side, at)
    }

    /// Returns the cell that a hint points to: the end of its route, or else its mark.
    pub fn hint_target(&self) -> Option<Pos> {
        self.hint_route.last().map(|(_, cell)| *cell).or(self.hint_mark)
    }

    /// Returns whether a cell is in sight or remembered.
    pub fn is_seen(&self, at: Pos) -> bool {
        self.sight.get(at) != Sight::Unseen
    }

    /// Returns whether a cell is under the editor's cursor or in its selection.
    pub fn is_selected(&self, at: Pos) -> bool {
        self.cursor.is_some_and(|cursor| cursor.highlights(at))
    }

    /// Returns the index of each slot whose save would put the player in this cell.
    pub fn slots_at(&self, at: Pos) -> impl Iterator<Item = usize> {
        (0..self.slots.len()).filter(move |slot| self.slots[*slot].is_some_and(|saved| saved.at == at))
    }

    /// Returns the other windows' players in a cell. Fog hides them unless the cell is in sight.
    pub fn other_players_at(&self, at: Pos) -> impl Iterator<Item = &OtherPlayer> {
        let is_in_sight = matches!(self.sight.get(at), Sight::Visible(_));
        self.other_players.iter().filter(move |other_player| other_player.at == at && is_in_sight)
    }

    /// Returns the window as loading the selected slot would leave it, or `None` if the slot is empty or its
    /// cell is blocked on this side.
    pub fn after_load(&self) -> Option<WindowState> {
        let saved = self.slots.get(self.selected_slot)?.as_ref()?;
        self.window.after_load(self.level, saved)
    }

    /// Returns the index of the switch whose wire is highlighted. That is the switch of the thing under the
    /// mouse, or else of the thing that the player faces or the editor's cursor is on.
    pub fn highlighted_switch(&self) -> Option<usize> {
        let seen_switch_at = |at: Pos| if self.is_seen(at) { self.switch_at(at) } else { None };
        let ahead = self.cursor.map_or(self.window.at.toward(self.facing), |cursor| cursor.at);
        self.pointer.and_then(seen_switch_at).or_else(|| seen_switch_at(ahead))
    }

    /// Returns the index of the switch that is in a cell, or that toggles the wall in it.
    pub fn switch_at(&self, at: Pos) -> Option<usize> {
        match self.tile(at) {
            Tile::Switch(index) => Some(index.into()),
            Tile::Wall(index) => Some(self.level.walls[usize::from(index)].switch),
            _ => None,
        }
    }
}

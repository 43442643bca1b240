//! Everything that one pane shows of a room, as plain data that either style can draw.

use std::borrow::Cow;

use super::effect::{Effect, EffectKind};
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::{Color, SaloLevel, Tile};
use crate::games::salo::rules::{Move, POCKET, Slots, WindowState};
use crate::games::salo::sight::{self, Appearance, Sight};
use crate::games::window::WindowNumber;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::ui::art::Size;
use crate::ui::board::{Bounds, Cursor};
use crate::ui::games::FrameState;

/// A room as one window sees it, with everything that is marked on top.
#[derive(Clone)]
pub struct RoomView<'a> {
    pub level: &'a SaloLevel,
    /// The state of the window that the pane shows.
    pub window: WindowState,
    /// The cells to show: those that are not plain rock on every side, or one area of the world map.
    pub bounds: Bounds,
    pub showing: Showing,
    pub rock: RockStyle,
    pub facing: Dir,
    /// What the player knows of each cell. Without fog, every cell is visible.
    pub sight: Cow<'a, Grid<Sight>>,
    pub slots: Slots,
    /// The index of the slot that a load would use.
    pub selected_slot: usize,
    /// Whether to mark what a load would change. Only the pane in play does, and the others show just the ghost.
    pub shows_changes: bool,
    /// The players of the windows that are in other terminals.
    pub other_players: Vec<OtherPlayer>,
    /// The moves that a hint suggests, each with the cell that it ends in or acts on.
    pub hint_route: &'a [(Move, Pos)],
    /// The cell that a hint's text calls "the marked cell".
    pub hint_mark: Option<Pos>,
    /// The cell that the mouse is over.
    pub pointer: Option<Pos>,
    /// The editor's cursor. It is `None` outside the editor.
    pub cursor: Option<Cursor>,
    /// The cell of the door, once it has been opened.
    pub opened_door: Option<Pos>,
    /// The animation that is running.
    pub effect: Option<Effect>,
}

/// Which picture of its room a view is.
#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    Room,
    /// The room as a load would leave it.
    AfterLoad,
    /// Only the room's shape, which stands for an empty slot.
    BareFloor,
}

/// How much of the rock a painted board shows.
#[derive(Clone, Copy, PartialEq)]
pub enum RockStyle {
    /// Only a rim that follows the floor's outline.
    Rim,
    /// All of it. A save from another side or room can lead into rock, and then its sign needs something to stand on.
    Solid,
    /// All of it, with faces that are tall enough to have doorways in them.
    Tall,
}

impl RockStyle {
    fn for_room(level: &SaloLevel) -> Self {
        if level.has_several_sides() { Self::Solid } else { Self::Rim }
    }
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

        // The other panes of this terminal are on the screen too, so their players need not be drawn again in this one.
        let is_own_pane = |number| play.panes().iter().any(|pane| pane.number() == number);
        let other_players = play
            .live_windows()
            .filter(|(number, _)| !is_own_pane(*number))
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
        let is_won = play.visit().victory.is_some();
        let effect =
            frame_state.frame.and_then(|frame| Some(EffectKind::for_pane(play, pane_index)?.at_frame(frame)));

        let level = play.level();
        let mut slots = if is_won { Slots::default() } else { play.slots() };
        if !play.is_pocket_chosen() {
            slots[POCKET] = None;
        }
        let may_lead_into_rock = play.is_pocket_chosen() || pane.window.is_smuggling();
        let view = Self {
            level,
            window,
            bounds: room_bounds(level, &window, &slots),
            showing: Showing::Room,
            rock: if may_lead_into_rock { RockStyle::Solid } else { RockStyle::for_room(level) },
            facing: pane.facing,
            sight: Cow::Borrowed(&pane.sight),
            slots,
            selected_slot: play.selected_slot(),
            shows_changes: pane_index == play.focus(),
            other_players,
            hint_route,
            hint_mark: play.hint_mark(),
            pointer,
            cursor: None,
            opened_door: if is_won { level.side(window.side).cells_of(Tile::Door).next() } else { None },
            effect,
        };
        if frame_state.is_peeking && pane_index == play.focus() { view.into_preview() } else { view }
    }

    /// Returns the view as a load of the selected slot would leave it. If that would fail, the slot's cell stays marked.
    fn into_preview(self) -> Self {
        let preview = Self {
            showing: Showing::AfterLoad,
            other_players: Vec::new(),
            hint_route: &[],
            hint_mark: None,
            effect: None,
            ..self
        };
        let Some(window) = preview.after_load() else { return preview };

        // A peek is not a move, so it uncovers nothing in fog, except the cell that the player would be in.
        let sight = preview.sight.map(|at, sight| match sight {
            Sight::Unseen if at != window.at => Sight::Unseen,
            Sight::Unseen | Sight::Remembered(_) | Sight::Visible(_) => {
                Sight::Visible(Appearance::at(preview.level, &window, at))
            }
        });
        Self { window, facing: Dir::Down, sight: Cow::Owned(sight), slots: Slots::default(), ..preview }
    }

    /// Returns the view of one side of a room before any move.
    pub fn at_start(level: &'a SaloLevel, side: u8) -> Self {
        let window = WindowState::new(level, side);
        Self {
            level,
            window,
            bounds: room_bounds(level, &window, &Slots::default()),
            showing: Showing::Room,
            rock: RockStyle::for_room(level),
            facing: Dir::Up,
            sight: Cow::Owned(sight::observe(level, &window, None)),
            slots: Slots::default(),
            selected_slot: 0,
            shows_changes: true,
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
        // An edge of plain rock becomes the rim, if the opposite edge does too. So the grid stays centered, and
        // painting on it moves nothing.
        let whole = Bounds::whole(view.size());
        let inset_x = u8::from(view.bounds.first.x > 0 && view.bounds.last.x < whole.last.x);
        let inset_y = u8::from(view.bounds.first.y > 0 && view.bounds.last.y < whole.last.y);
        let bounds = Bounds {
            first: Pos::new(inset_x, inset_y),
            last: Pos::new(whole.last.x - inset_x, whole.last.y - inset_y),
        };
        Self {
            bounds,
            sight: Cow::Owned(sight::reveal_all(level, &view.window)),
            cursor: Some(cursor),
            ..view
        }
    }

    /// Returns how much is drawn around the bounds. The editor shows whole tiles there, if it has room.
    pub fn rim(&self, tile: Size) -> Size {
        let rows = tile.1.div_ceil(4);
        if self.cursor.is_some() { tile } else { (2 * rows, rows) }
    }

    /// Returns the room that the board needs. The editor must show some of its rim, since that can be edited.
    pub fn needed_size(&self, tile: Size) -> Size {
        let (width, height) = self.bounds.size_with(tile);
        let is_editing_rim = self.cursor.is_some() && self.bounds.first.y > 0;
        (width + 2, height + 2 * u16::from(is_editing_rim))
    }

    /// Returns whether a cell is beyond the grid in the editor, where rock would look as if it could be edited.
    pub fn is_beyond_editing(&self, at: Pos) -> bool {
        self.cursor.is_some() && !self.sight.contains(at)
    }

    pub fn is_door_ready(&self) -> bool {
        self.window.things.are_all_switches_on(self.level)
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

    /// Returns the other windows' players in a cell. Fog hides them unless the cell is in sight, and this window's
    /// player hides them too, so as never to seem to carry another's number.
    pub fn other_players_at(&self, at: Pos) -> impl Iterator<Item = &OtherPlayer> {
        let is_in_sight = matches!(self.sight.get(at), Sight::Visible(_)) && at != self.window.at;
        self.other_players.iter().filter(move |other_player| other_player.at == at && is_in_sight)
    }

    /// Returns the window as loading the selected slot would leave it, or `None` if the slot is empty or its
    /// cell is blocked on this side.
    pub fn after_load(&self) -> Option<WindowState> {
        let saved = self.slots.get(self.selected_slot)?.as_ref()?;
        self.window.after_load(self.level, saved)
    }

    /// Returns whether the selected slot holds a save that cannot be loaded on this side.
    pub fn is_load_blocked(&self) -> bool {
        self.slots[self.selected_slot].is_some() && self.after_load().is_none()
    }

    /// Returns the index of the switch whose wire is under the mouse or the editor's cursor.
    pub fn pointed_switch(&self) -> Option<usize> {
        self.switch_at(self.pointer.or(self.cursor.map(|cursor| cursor.at))?)
    }

    /// Returns whether fog leaves the switch with this index in sight.
    pub fn is_switch_in_sight(&self, switch: usize) -> bool {
        let mut cells = self.level.side(self.window.side).cells_of(Tile::Switch(switch as u8));
        !self.level.fog || cells.any(|at| matches!(self.sight.get(at), Sight::Visible(_)))
    }

    /// Returns the index of the switch that is in a cell, or that toggles the wall in it.
    pub fn switch_at(&self, at: Pos) -> Option<usize> {
        self.level.switch_of(self.tile(at))
    }
}

/// Returns the cells that are not rock on some side, so that every pane is laid out alike. The pocket's save can lead
/// anywhere, so the bounds also hold the slots' cells and the crates, as far as those are on the map.
fn room_bounds(level: &SaloLevel, window: &WindowState, slots: &Slots) -> Bounds {
    let open_cells = level.tiles().filter(|(_, tile)| *tile != Tile::Rock).map(|(spot, _)| spot.at);
    let saved_cells =
        slots.iter().flatten().flat_map(|saved| saved.things.crates.cells(Color::Red).chain([saved.at]));
    let saved_cells = saved_cells.filter(|at| level.contains(*at));
    Bounds::around(window.at, open_cells.chain(saved_cells).chain(window.things.crates.cells(Color::Red)))
}

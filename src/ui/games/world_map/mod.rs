//! How the world map looks.
//!
//! The map is one large Salo room, made of an *area* for each world and one in the middle. A pane shows the area that
//! its player is in, scrolling if need be, and as much of the areas around it as there is room for, dimly. It is drawn
//! as any room is, except for the cells of [`doorways`].

pub mod doorways;

use std::borrow::Cow;

use doorways::DoorwayView;

use super::salo::painted::{PaintedRoom, ground};
use super::salo::view::{RockStyle, RoomView};
use super::salo::{brackets, captions, keys, legend};
use super::{DrawnPlay, FrameState, GameHelp, Picture};
use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::Tile;
use crate::games::salo::sight::Sight;
use crate::games::salo::world_map::{AREA_SIZE, WorldMapArea};
use crate::play::salo::taught::TaughtIdeas;
use crate::play::world_map::WorldMapPlay;
use crate::settings::action::Action;
use crate::ui::animation::AnimationFrame;
use crate::ui::art::{Scenery, Size};
use crate::ui::board::{Bounds, DrawableBoard};
use crate::ui::layout::Pane;
use crate::ui::paint::{KeyHint, Painter, TilePlace};
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;
use crate::words::salo::room::Narrator;
use crate::words::voice::Voice;
use crate::words::world_map::{RULES, area_name, describe_solved_counts};

const PAINTED_TILE_SIZES: [Size; 5] = [(4, 2), (6, 3), (8, 4), (12, 6), (16, 8)];
const BRACKETS_TILE_SIZES: [Size; 3] = [(4, 1), (4, 2), (6, 3)];

/// An area scrolls with tiles of up to this many rows, as long as [`MIN_CELLS_IN_VIEW`] fit. Larger tiles are used only
/// if the whole area fits.
const MAX_SCROLLING_TILE_ROWS: u16 = 4;
const MIN_CELLS_IN_VIEW: Size = (13, 6);
/// This is enough to reach the edge of any terminal.
const RIM: Size = (400, 200);

impl DrawnPlay for WorldMapPlay {
    fn picture(&self, frame_state: FrameState, theme: &Theme, _: &Voice) -> Picture<'_> {
        let pane = |index: usize| Pane {
            board: Box::new(AreaBoard::new(self, index, frame_state, theme)),
            caption: captions::pane_caption(
                &self.salo,
                self.salo.panes()[index].number(),
                TaughtIdeas::ALL_BUT_POCKET,
            ),
        };
        Picture {
            details: captions::details(&self.salo, TaughtIdeas::ALL_BUT_POCKET),
            progress: describe_solved_counts(self),
            panes: (0..self.salo.panes().len()).map(pane).collect(),
            focus: self.salo.focus(),
            pocket: captions::pocket_row(&self.salo),
            ..Picture::default()
        }
    }

    fn animation_frames(&self) -> Vec<AnimationFrame> {
        self.salo.animation_frames()
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        // A room's other keys, such as save and load, work on the map too. The player is left to find that out.
        let mut keys =
            vec![(Action::Go(Dir::Up), "walk"), (Action::Use, "go in"), (Action::NextWorld, "world")];
        if self.salo.is_pocket_chosen() {
            keys.extend([(Action::Save, "save"), (Action::Load, "load"), (Action::Slot(0), "to slot")]);
        } else if TaughtIdeas::from_play(&self.salo).pocket {
            keys.push((Action::Pocket, "to pocket"));
        }
        if self.salo.pane().window.is_smuggling() {
            keys.push((Action::Restart, "restart"));
        }
        if self.salo.panes().len() > 1 {
            keys.push((Action::NextPane, "switch"));
        }
        keys
    }

    fn describe_peek(&self, voice: &Voice) -> Result<String, String> {
        self.salo.describe_peek(voice)
    }

    fn help(&self, theme: &Theme) -> GameHelp {
        let sight = self.world_map.sight(self.window());
        let narrator = Narrator::new(&self.salo, self.window(), &sight);
        let mut actions = keys::actions(&self.salo);
        actions.extend([Action::PreviousWorld, Action::NextWorld]);
        GameHelp {
            actions,
            legend: vec![doorways::legend(theme), legend::legend(&self.salo, &narrator, theme)],
            slots: Some(legend::slots_panel(&self.salo, &narrator)),
            rules: Panel::from_paragraphs(&area_name(self.area()), &RULES),
        }
    }
}

/// The map as one window sees it, as a board whose bounds are that window's area.
struct AreaBoard<'a> {
    play: &'a WorldMapPlay,
    view: RoomView<'a>,
    /// The same view in the painted style, or `None` if the map is drawn in brackets.
    painted: Option<PaintedRoom<'a>>,
}

impl<'a> AreaBoard<'a> {
    fn new(play: &'a WorldMapPlay, pane_index: usize, frame_state: FrameState, theme: &Theme) -> Self {
        let mut view = RoomView::from_play(&play.salo, pane_index, frame_state);
        let area = WorldMapArea::containing(view.window.at);
        let bounds = area_bounds(area);
        view.bounds = bounds;
        view.rock = RockStyle::Tall;

        // What is only remembered is drawn dimly.
        view.sight = Cow::Owned(view.sight.map(|at, sight| match sight {
            Sight::Visible(appearance) if !bounds.contains(at) => Sight::Remembered(appearance),
            _ => sight,
        }));
        let palette = theme.palette(Scenery { world: area.0, side: 0 });
        Self { play, painted: palette.map(|palette| PaintedRoom::new(view.clone(), palette)), view }
    }

    /// Returns whether a cell of rock is a face of wall between two doorways.
    fn has_torch(&self, at: Pos) -> bool {
        let has_doorway = |dir| self.play.doorway_at(at.toward(dir)).is_some();
        self.view.tile(at.toward(Dir::Down)) != Tile::Rock
            && has_doorway(Dir::Left)
            && has_doorway(Dir::Right)
    }
}

impl DrawableBoard for AreaBoard<'_> {
    fn size(&self) -> Size {
        self.view.size()
    }

    fn bounds(&self) -> Bounds {
        self.view.bounds
    }

    fn tile_sizes(&self) -> &'static [Size] {
        if self.painted.is_some() { &PAINTED_TILE_SIZES } else { &BRACKETS_TILE_SIZES }
    }

    fn focus(&self) -> Pos {
        self.view.focus()
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos) {
        // The areas around are only scenery, so their doorways are left out.
        let may_be_doorway = self.view.tile(at) == Tile::Rock && self.bounds().contains(at);
        let doorway = if may_be_doorway { self.play.world_map.doorway_at(at) } else { None };
        let doorway = doorway
            .filter(|doorway| self.play.is_shown(*doorway, &self.view.window))
            .map(|doorway| DoorwayView::new(self.play, doorway, &self.view.window));
        match (&self.painted, doorway) {
            (Some(room), None) if may_be_doorway && self.has_torch(at) => {
                let mut canvas = room.render_tile(at, place.size);
                ground::draw_torch(&mut canvas, room.palette());
                painter.draw_painted_tile(place, &canvas, room.palette());
            }
            (Some(room), None) => room.draw_tile(painter, place, at),
            (Some(room), Some(doorway)) => {
                let mut canvas = room.render_tile(at, place.size);
                // A doorway that has no face of wall behind it stands in an alcove.
                if self.view.tile(at.toward(Dir::Down)) == Tile::Rock {
                    canvas.map_pixels(|_, _, _| room.palette().floor_at(at));
                }
                doorway.paint(&mut canvas, room.palette());
                painter.draw_painted_tile(place, &canvas, room.palette());
            }
            (None, None) => brackets::draw_tile(&self.view, painter, place, at),
            (None, Some(doorway)) => {
                painter.draw_text_tile(place, doorway.to_brackets(place.size, painter.theme))
            }
        }
    }

    fn rim(&self, _: Size) -> Size {
        RIM
    }

    fn needed_size(&self, tile: Size) -> Size {
        let may_scroll = self.painted.is_some() && tile.1 <= MAX_SCROLLING_TILE_ROWS;
        if may_scroll {
            (MIN_CELLS_IN_VIEW.0 * tile.0, MIN_CELLS_IN_VIEW.1 * tile.1)
        } else {
            self.bounds().size_with(tile)
        }
    }
}

fn area_bounds(area: WorldMapArea) -> Bounds {
    let first = area.origin();
    Bounds { first, last: Pos::new(first.x + AREA_SIZE.0 - 1, first.y + AREA_SIZE.1 - 1) }
}

//! How the world map looks.
//!
//! The map is one large Salo room, made of an *area* for each world and one in the middle. A pane shows only
//! the area that its player is in. That is drawn as any room is, except for the cells of [`doorways`].

pub mod doorways;

use doorways::DoorwayView;

use super::salo::view::RoomView;
use super::salo::{self, captions};
use super::{DrawnPlay, FrameState, GameHelp, Picture};
use crate::games::grid::{Dir, Pos};
use crate::games::salo::world_map::{AREA_SIZE, WorldMapArea};
use crate::play::world_map::WorldMapPlay;
use crate::settings::action::Action;
use crate::ui::animation::AnimationFrame;
use crate::ui::art::{Palette, Size};
use crate::ui::board::{DrawableBoard, TilePlace};
use crate::ui::framed::{FramedBoard, Tab};
use crate::ui::paint::{KeyHint, Painter};
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;
use crate::words::salo::player_suffix;
use crate::words::world_map::{RULES, area_name, describe_solved_counts};

impl DrawnPlay for WorldMapPlay {
    fn picture(&self, frame_state: FrameState, theme: &Theme) -> Picture<'_> {
        Picture {
            brand: "SALO",
            progress: describe_solved_counts(self).join(" · "),
            panes: (0..self.salo.panes().len())
                .map(|index| framed_board(self, index, frame_state, theme))
                .collect(),
            focus: self.salo.focus(),
            panels: Vec::new(),
            recap: None,
        }
    }

    fn animation_frames(&self) -> Vec<AnimationFrame> {
        self.salo.animation_frames()
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        // A room's other keys, such as save and load, work on the map too. The player is left to find that out.
        let mut keys =
            vec![(Action::Go(Dir::Up), "walk"), (Action::Use, "go in"), (Action::NextWorld, "world")];
        if self.salo.panes().len() > 1 {
            keys.push((Action::NextPane, "switch"));
        }
        keys
    }

    fn help(&self, theme: &Theme) -> GameHelp {
        let rules = Panel::from_paragraphs(&area_name(self.area()), &RULES);
        GameHelp { before_keys: vec![rules, doorways::guide(theme)], after_keys: Vec::new() }
    }
}

/// Returns the board of one pane, with its title, tab and footer.
fn framed_board<'a>(
    play: &'a WorldMapPlay,
    pane_index: usize,
    frame_state: FrameState,
    theme: &Theme,
) -> FramedBoard<'a> {
    let pane = &play.salo.panes()[pane_index];
    let window = pane.window.state();
    let area = WorldMapArea::containing(window.at);

    // The mouse's cell counts from the area's corner, but a view's cells count from the map's.
    let pointer =
        frame_state.pointer.map(|(pointed_pane, at_in_area)| (pointed_pane, area.to_map_pos(at_in_area)));
    let view = RoomView::from_play(&play.salo, pane_index, FrameState { pointer, ..frame_state });
    let board = AreaBoard {
        whole_map: salo::board(view, area.0, theme),
        area,
        doorways: play.doorways_in(area).map(|doorway| DoorwayView::new(play, doorway, window)).collect(),
    };

    let number = pane.number();
    let title = if play.salo.other_windows().is_empty() {
        String::new()
    } else {
        format!("Window {number}{}", player_suffix(&play.salo, number))
    };
    FramedBoard {
        board: Box::new(board),
        title,
        tab: Some(Tab { name: format!("Window {number}"), short_name: number.to_string() }),
        footer: captions::footer(pane, &play.world_map.level),
    }
}

/// One area of the map, as a board whose cells count from the area's top left.
struct AreaBoard<'a> {
    whole_map: Box<dyn DrawableBoard + 'a>,
    area: WorldMapArea,
    doorways: Vec<DoorwayView>,
}

impl DrawableBoard for AreaBoard<'_> {
    fn size(&self) -> Size {
        (AREA_SIZE.0.into(), AREA_SIZE.1.into())
    }

    fn tile_sizes(&self) -> &'static [Size] {
        self.whole_map.tile_sizes()
    }

    fn focus(&self) -> Pos {
        WorldMapArea::local_pos(self.whole_map.focus())
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at_in_area: Pos) {
        let at = self.area.to_map_pos(at_in_area);
        let Some(doorway) = self.doorways.iter().find(|doorway| doorway.at == at) else {
            self.whole_map.draw_tile(painter, place, at);
            return;
        };
        match self.palette() {
            Some(palette) => {
                painter.draw_canvas(place.area, &doorway.render_painted(place.size, palette), palette)
            }
            None => painter.draw_lines(place.area, doorway.render_brackets(place.size, painter.theme)),
        }
    }

    fn palette(&self) -> Option<&Palette> {
        self.whole_map.palette()
    }
}

//! How the map looks: one area at a time, drawn as any room is, with its doorways on top.

pub mod doorways;

use doorways::ShownDoorway;

use super::salo::{self, panels};
use super::{Drawn, GameHelp, Moment, Picture};
use crate::games::grid::{Dir, Pos};
use crate::games::salo::map::{AREA_SIZE, Area};
use crate::play::map::MapPlay;
use crate::settings::action::Action;
use crate::ui::animation::AnimationFrame;
use crate::ui::art::{Palette, Size};
use crate::ui::board::{Board, TilePlace};
use crate::ui::framed::{FramedBoard, Tab};
use crate::ui::paint::{KeyHint, Painter};
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;
use crate::words::map::{RULES, area_name, shares};
use crate::words::salo::whose;

/// Its cells count from the area's own top left.
struct AreaBoard<'a> {
    whole: Box<dyn Board + 'a>,
    area: Area,
    doorways: Vec<ShownDoorway>,
}

impl Board for AreaBoard<'_> {
    fn size(&self) -> Size {
        (AREA_SIZE.0.into(), AREA_SIZE.1.into())
    }

    fn tile_sizes(&self) -> &'static [Size] {
        self.whole.tile_sizes()
    }

    fn focus(&self) -> Pos {
        Area::within(self.whole.focus())
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, within: Pos) {
        let at = self.area.cell(within);
        match (self.doorways.iter().find(|doorway| doorway.at == at), self.palette()) {
            (Some(doorway), Some(palette)) => {
                painter.canvas(place.area, &doorway.painted(place.size, palette), palette)
            }
            (Some(doorway), None) => {
                painter.lines(place.area, doorway.in_brackets(place.size, painter.theme))
            }
            (None, _) => self.whole.draw_tile(painter, place, at),
        }
    }

    fn palette(&self) -> Option<&Palette> {
        self.whole.palette()
    }
}

fn pane<'a>(play: &'a MapPlay, index: usize, moment: Moment, theme: &Theme) -> FramedBoard<'a> {
    let pane = &play.room.panes[index];
    let (window, number) = (pane.window.position(), pane.number());
    let area = Area::of(window.at);
    let pointer = moment.pointer.map(|(pane, within)| (pane, area.cell(within)));
    let whole = salo::board(salo::view(&play.room, index, Moment { pointer, ..moment }), area.0, theme);
    let doorways = play.doorways_in(area).map(|doorway| ShownDoorway::of(play, doorway, window)).collect();
    FramedBoard {
        board: Box::new(AreaBoard { whole, area, doorways }),
        title: if play.room.others.is_empty() {
            String::new()
        } else {
            format!("Window {number}{}", whose(&play.room, number))
        },
        tab: Some(Tab { name: format!("Window {number}"), short_name: number.to_string() }),
        footer: panels::stance(pane, &play.map.level),
    }
}

impl Drawn for MapPlay {
    fn picture(&self, moment: Moment, theme: &Theme) -> Picture<'_> {
        Picture {
            brand: "SALO",
            count: shares(self).join(" · "),
            panes: (0..self.room.panes.len()).map(|index| pane(self, index, moment, theme)).collect(),
            focus: self.room.focus,
            panels: Vec::new(),
            recap: None,
        }
    }

    fn frames(&self) -> Vec<AnimationFrame> {
        self.room.frames()
    }

    /// That a room's other keys work here is for the player to find out.
    fn keys(&self) -> Vec<KeyHint> {
        let mut keys =
            vec![(Action::Go(Dir::Up), "walk"), (Action::Use, "go in"), (Action::NextWorld, "world")];
        keys.extend((self.room.panes.len() > 1).then_some((Action::NextPane, "switch")));
        keys
    }

    fn help(&self, theme: &Theme) -> GameHelp {
        let about = Panel::of_paragraphs(&area_name(self.area()), &RULES);
        GameHelp { before_keys: vec![about, doorways::guide(theme)], after_keys: Vec::new() }
    }
}

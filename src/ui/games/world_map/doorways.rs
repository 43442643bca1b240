//! How a doorway on the map looks, in both styles.
//!
//! A doorway's frame shows which path its room is on, with the room's number at the top. The opening inside
//! the frame shows the doorway's [`DoorwayState`].

use ratatui::text::Line;

use crate::games::grid::Pos;
use crate::games::path_kind::PathKind;
use crate::games::salo::level::Color;
use crate::games::salo::rules::WindowState;
use crate::games::salo::world_map::{Doorway, DoorwayTarget, WorldMapArea};
use crate::play::journey::{LevelStatus, Place};
use crate::play::world_map::{WorldMapPlay, place_behind};
use crate::store::entry::{LevelEntry, LevelSource};
use crate::ui::art::{BLACK, Canvas, Hue, Palette, Rgb, Size, WHITE};
use crate::ui::board::pad_centered;
use crate::ui::games::salo::painted::{hue_for, lamp_glyph};
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;

/// Everything that one doorway shows, whichever style draws it.
pub struct DoorwayView {
    pub at: Pos,
    /// The room's number, or "?", "!" or "END". It is at most three ASCII characters.
    label: String,
    path: PathKind,
    state: DoorwayState,
    /// The switches that open a secret doorway. Other doorways have none.
    lamps: Vec<Lamp>,
}

/// Whether a doorway can be entered, and how far the player has got with its room.
#[derive(Clone, Copy, PartialEq)]
enum DoorwayState {
    Shut,
    /// The main path goes on here, with a room that the player has not begun.
    Next,
    Open(LevelStatus),
}

/// A switch, as a shut doorway shows it.
struct Lamp {
    color: Color,
    is_on: bool,
}

impl DoorwayView {
    /// Returns the view of a doorway from `window`, whose switches decide whether a secret doorway is shut.
    pub fn new(play: &WorldMapPlay, doorway: Doorway, window: &WindowState) -> Self {
        let (label, path) = label_and_path(doorway);
        let state = match play.doorway_status(doorway) {
            LevelStatus::New if play.shut_reason(doorway, window).is_some() => DoorwayState::Shut,
            LevelStatus::New if place_behind(doorway) == play.next => DoorwayState::Next,
            level_status => DoorwayState::Open(level_status),
        };

        let mut lamps = Vec::new();
        if path == PathKind::Secret {
            for index in play.world_map.switches_in(WorldMapArea::containing(doorway.at)) {
                let color = play.world_map.level.switches[index].color;
                lamps.push(Lamp { color, is_on: window.things.is_switch_on(index) });
            }
        }
        Self { at: doorway.at, label, path, state, lamps }
    }

    /// Returns the rows of the doorway's tile in the brackets style.
    pub fn render_brackets(&self, (width, rows): Size, theme: &Theme) -> Vec<Line<'static>> {
        let (post, mut style) = match self.path {
            PathKind::Main => ('|', theme.accent),
            PathKind::Side => (':', theme.base),
            PathKind::Secret => ('?', theme.hint),
        };
        if self.state == DoorwayState::Next {
            style = style.reversed();
        }
        let mark = self.state.ascii_mark();

        if rows == 1 {
            // Text that is too long is cut from the left, which drops the post and preserves the mark.
            let width = usize::from(width);
            let text = format!("{post}{}{mark}", self.label);
            let visible = &text[text.len().saturating_sub(width)..];
            return vec![Line::styled(format!("{visible:<width$}"), style)];
        }
        let mut lines = vec![Line::styled(pad_centered(&self.label, '_', width), style)];
        for _ in 1..rows {
            lines.push(Line::styled(format!("{post}{}{post}", pad_centered("", mark, width - 2)), style));
        }
        lines
    }

    /// Returns the doorway's tile in the painted style.
    pub fn render_painted(&self, (width, rows): Size, palette: &Palette) -> Canvas {
        let frame = match self.path {
            PathKind::Main => palette.gold,
            PathKind::Side => palette.iron,
            PathKind::Secret => palette.wizard,
        };
        let (stone, label_ink) = if self.state == DoorwayState::Next {
            (frame.main, palette.night)
        } else {
            (frame.dark, frame.light)
        };
        let (opening, mark_ink) = self.state.opening_colors(frame, palette);
        let mark = self.state.painted_mark();

        let mut canvas = Canvas::new((width, rows), stone);
        let label_width = self.label.len() as u16;
        if rows == 1 {
            // The opening is the last column, if the label leaves room for it.
            canvas.draw_text(width.saturating_sub(label_width + 1) / 2, 0, &self.label, label_ink);
            if label_width < width {
                canvas.draw_label(width - 1, 0, &mark.to_string(), mark_ink, opening);
            }
            return canvas;
        }

        canvas.draw_text(width.saturating_sub(label_width) / 2, 0, &self.label, label_ink);
        draw_arch(&mut canvas, opening, palette);
        let row = rows.div_ceil(2);
        if self.state == DoorwayState::Shut && !self.lamps.is_empty() {
            self.draw_lamps(&mut canvas, row, opening, palette);
        } else {
            let mark_count = if self.state == DoorwayState::Open(LevelStatus::Solved) { 1 } else { 2 };
            let marks = mark.to_string().repeat(mark_count.into());
            canvas.draw_text((width - mark_count) / 2, row, &marks, mark_ink);
        }
        canvas
    }

    fn draw_lamps(&self, canvas: &mut Canvas, row: u16, opening: Rgb, palette: &Palette) {
        let (width, _) = canvas.size();
        let first_column = width.saturating_sub(self.lamps.len() as u16) / 2;
        for (lamp, x) in self.lamps.iter().zip(first_column..) {
            let hue = hue_for(lamp.color, palette);
            let background = if lamp.is_on { hue.dark } else { opening };
            canvas.draw_label(x, row, &lamp_glyph(lamp.color, lamp.is_on).to_string(), hue.light, background);
        }
    }
}

impl DoorwayState {
    /// Returns the character in the opening. Each state has its own, so that none is shown by color alone.
    fn ascii_mark(self) -> char {
        match self {
            Self::Shut => '=',
            Self::Next => '>',
            Self::Open(LevelStatus::New) => ' ',
            Self::Open(LevelStatus::Begun) => '~',
            Self::Open(LevelStatus::Solved) => '+',
            Self::Open(LevelStatus::AtPar) => '*',
        }
    }

    fn painted_mark(self) -> char {
        match self {
            Self::Next => '▲',
            Self::Open(LevelStatus::Solved) => '√',
            _ => self.ascii_mark(),
        }
    }

    /// Returns the color of a painted opening, and the ink of the mark in it.
    fn opening_colors(self, frame: Hue, palette: &Palette) -> (Rgb, Rgb) {
        match self {
            Self::Shut => (frame.deep, frame.main),
            Self::Next => (BLACK, palette.gold.light),
            Self::Open(LevelStatus::New) => (BLACK, frame.main),
            Self::Open(LevelStatus::Begun) => (palette.hint.dark, palette.hint.light),
            Self::Open(LevelStatus::Solved) => (palette.ghost.main, palette.night),
            Self::Open(LevelStatus::AtPar) => (WHITE.mix(palette.gold.light, 70), palette.night),
        }
    }
}

/// Returns the text at the top of a doorway, and the path whose frame it has.
fn label_and_path(doorway: Doorway) -> (String, PathKind) {
    match (doorway.target, place_behind(doorway)) {
        (DoorwayTarget::Room(PathKind::Secret, _), _) => ("?".to_owned(), PathKind::Secret),
        (_, Some(Place::Level(LevelEntry { source: LevelSource::BuiltIn { number, path, .. }, .. }))) => {
            (number.to_string(), *path)
        }
        (DoorwayTarget::FinalRoom, _) => ("!".to_owned(), PathKind::Secret),
        _ => ("END".to_owned(), PathKind::Main),
    }
}

/// Cuts an arched opening into a tile of solid stone, below the row of the label, and rounds the tile's top.
fn draw_arch(canvas: &mut Canvas, opening: Rgb, palette: &Palette) {
    /// The first row of pixels below the label.
    const OPENING_TOP: u16 = 2;

    let (width, rows) = canvas.size();
    let post_width = (width / 6).max(1);
    canvas.map_pixels(|x, y, stone| {
        let from_edge = x.min(width - 1 - x);
        let is_tile_corner = y == 0 && from_edge == 0;
        let is_arch_corner = rows > 2 && y == OPENING_TOP && from_edge == post_width;
        if is_tile_corner {
            palette.rock
        } else if y >= OPENING_TOP && from_edge >= post_width && !is_arch_corner {
            opening
        } else {
            stone
        }
    });
}

/// Returns a sentence that explains how to tell which path a doorway is on.
pub fn path_legend(theme: &Theme) -> &'static str {
    match theme.paint_options {
        Some(_) => "Gold doorways are the main path, silver ones side rooms, and violet secret.",
        None => "Doorways between | | are the main path, : : side rooms, and ? ? secret.",
    }
}

/// Explains how to read the doorways in the theme's style, for the help screen.
pub fn guide(theme: &Theme) -> Panel {
    let marks = match theme.paint_options {
        Some(_) => {
            "▲ is where the main path goes on. ~ is begun, √ solved, * solved at par, and = or a lamp shut."
        }
        None => "> is where the main path goes on. ~ is begun, + solved, * solved at par, and = shut.",
    };
    Panel::from_paragraphs("Doorways", &[path_legend(theme), marks])
}

//! How a doorway on the map looks, in both styles.
//!
//! A painted doorway is the door of a room, with the room's number on it. Its color and its height show which path the
//! room is on. It glows where the main path goes on, and stands open once its room is solved.

use ratatui::text::Line;

use crate::games::path_kind::PathKind;
use crate::games::salo::rules::WindowState;
use crate::games::salo::world_map::{Doorway, DoorwayTarget, WorldMapArea};
use crate::play::journey::{LevelStatus, Place};
use crate::play::world_map::WorldMapPlay;
use crate::store::entry::{LevelEntry, LevelSource};
use crate::ui::art::{Canvas, Hue, Palette, Scenery, Size, Square, Stamp};
use crate::ui::board::pad_centered;
use crate::ui::games::salo::painted::door::{Lamp, draw_lamps, lamp_row};
use crate::ui::games::salo::painted::sprites::{DOOR, DoorVariant};
use crate::ui::panel::{Panel, PanelEntry};
use crate::ui::theme::Theme;

const GLOW_OPACITY: u8 = 35;

/// Everything that one doorway shows, whichever style draws it.
pub struct DoorwayView {
    /// The room's number, or "?" for a secret room, "!" for the final room, "0" for the ninth world and "*" for the ending.
    label: String,
    path: PathKind,
    state: DoorwayState,
    /// The switches that open a secret doorway. Other doorways have none.
    lamps: Vec<Option<Lamp>>,
}

/// Whether a doorway can be entered, and how far the player has got with its room.
#[derive(Clone, Copy, PartialEq)]
enum DoorwayState {
    Shut,
    /// The main path goes on here, with a room that the player has not begun.
    Next,
    Open(LevelStatus),
}

impl DoorwayView {
    /// Returns the view of a doorway from `window`, whose switches decide whether a secret doorway is shut.
    pub fn new(play: &WorldMapPlay, doorway: Doorway, window: &WindowState) -> Self {
        let (label, path) = label_and_path(play, doorway);
        let state = match play.doorway_status(doorway) {
            LevelStatus::New if play.shut_reason(doorway, window).is_some() => DoorwayState::Shut,
            LevelStatus::New if play.place_behind(doorway) == play.next => DoorwayState::Next,
            LevelStatus::New if doorway.target == DoorwayTarget::PocketWorld => DoorwayState::Next,
            level_status => DoorwayState::Open(level_status),
        };

        let mut lamps = Vec::new();
        if matches!(doorway.target, DoorwayTarget::Room(PathKind::Secret, _)) {
            for index in play.world_map.switches_in(WorldMapArea::containing(doorway.at)) {
                let switch = play.world_map.level.switches[index];
                lamps.push(Some(Lamp {
                    key: switch.key,
                    color: switch.color,
                    is_on: window.things.is_switch_on(index),
                }));
            }
        }
        Self { label, path, state, lamps }
    }

    /// Returns the rows of the doorway's tile in the brackets style.
    pub fn to_brackets(&self, (width, rows): Size, theme: &Theme) -> Vec<Line<'static>> {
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

    /// Paints the doorway on a tile of rock.
    pub fn paint(&self, canvas: &mut Canvas, palette: &Palette) {
        let (width, rows) = canvas.size();
        let hue = match self.path {
            PathKind::Main => palette.gold,
            // Bare wood.
            PathKind::Side => Hue {
                main: palette.gold.dark,
                dark: palette.gold.deep.mix(palette.gold.dark, 30),
                ..palette.gold
            },
            PathKind::Secret => palette.wizard,
        };
        let (variant, inside) = match self.state {
            DoorwayState::Next => (DoorVariant::Open, hue.light),
            DoorwayState::Open(LevelStatus::Solved | LevelStatus::AtPar) => {
                (DoorVariant::Open, palette.ghost.deep)
            }
            DoorwayState::Open(LevelStatus::New | LevelStatus::Begun) | DoorwayState::Shut => {
                (DoorVariant::Shut, hue.dark)
            }
        };
        if self.state == DoorwayState::Next {
            canvas.glow(hue.main, GLOW_OPACITY);
        }

        // A side room has a lower door, so that color is not the only sign.
        let top = if self.path == PathKind::Side { width / 6 } else { 0 };
        let square = Square { top, ..Square::filling(canvas) };
        // An open door is drawn with the night inside it.
        Stamp::new(hue, &Palette { night: inside, ..*palette }).draw_in(
            canvas,
            square,
            DOOR,
            variant as usize,
        );

        if self.state == DoorwayState::Shut && !self.lamps.is_empty() {
            draw_lamps(canvas, &self.lamps, palette);
            return;
        }
        let label_row = if rows == 2 { 0 } else { lamp_row(rows) + top / 2 };
        let ink = palette.text_ink_on(inside, palette.iron);
        canvas.draw_label(width / 2 - 1, label_row, &format!("{:>2}", self.label), ink, inside);
        if let Some((mark, hue)) = self.state.painted_mark(palette) {
            canvas.draw_label(width / 2 - 1, label_row + 1, mark, hue.main, inside);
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

    /// Returns the two characters below a painted doorway's number, and their color.
    fn painted_mark(self, palette: &Palette) -> Option<(&'static str, Hue)> {
        match self {
            Self::Shut => Some(("==", palette.iron)),
            Self::Next | Self::Open(LevelStatus::New) => None,
            Self::Open(LevelStatus::Begun) => Some(("••", palette.iron)),
            Self::Open(LevelStatus::Solved) => Some((" √", palette.ghost)),
            Self::Open(LevelStatus::AtPar) => Some(("√√", palette.gold)),
        }
    }
}

/// Returns the text at the top of a doorway, and the path whose frame it has.
fn label_and_path(play: &WorldMapPlay, doorway: Doorway) -> (String, PathKind) {
    match (doorway.target, play.place_behind(doorway)) {
        (DoorwayTarget::PocketWorld, _) => ("0".to_owned(), PathKind::Secret),
        (DoorwayTarget::Room(PathKind::Secret, _), _) => ("?".to_owned(), PathKind::Secret),
        (_, Some(Place::Level(LevelEntry { source: LevelSource::BuiltIn { number, path, .. }, .. }))) => {
            (number.to_string(), *path)
        }
        (DoorwayTarget::FinalRoom, _) => ("!".to_owned(), PathKind::Secret),
        _ => ("*".to_owned(), PathKind::Main),
    }
}

/// Returns a picture and a few words for each kind of doorway, in the theme's style.
pub fn legend(theme: &Theme) -> Panel {
    let kinds = [
        ("1", PathKind::Main, DoorwayState::Next, "The main path goes on here."),
        ("2", PathKind::Main, DoorwayState::Open(LevelStatus::New), "A room on the main path."),
        ("9", PathKind::Side, DoorwayState::Open(LevelStatus::New), "A side room."),
        ("3", PathKind::Main, DoorwayState::Open(LevelStatus::Begun), "Begun."),
        ("4", PathKind::Main, DoorwayState::Open(LevelStatus::Solved), "Solved."),
        ("5", PathKind::Main, DoorwayState::Open(LevelStatus::AtPar), "Solved at par."),
    ];
    let entry = |(label, path, state, text): (&str, _, _, &str)| {
        let doorway = DoorwayView { label: label.to_owned(), path, state, lamps: Vec::new() };
        let Some(palette) = theme.palette(Scenery::default()) else {
            return PanelEntry::with_picture(doorway.to_brackets((4, 2), theme), text);
        };
        let mut canvas = Canvas::new((8, 4), palette.rock);
        doorway.paint(&mut canvas, &palette);
        PanelEntry::with_picture(canvas.lines(palette.depth).collect(), text)
    };
    Panel::in_columns(kinds.map(entry).into())
}

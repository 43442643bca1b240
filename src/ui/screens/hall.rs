//! The picture above an ending or the end of a world: three players who walk down a hall toward a door.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;
use web_time::Instant;

use crate::games::about::About;
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::{Color, SaloLevel, Side, Tile};
use crate::games::window::WindowNumber;
use crate::ui::board::Placement;
use crate::ui::games::salo;
use crate::ui::games::salo::view::{OtherPlayer, RoomView};
use crate::ui::paint::{Painter, centered, rows};
use crate::ui::shell::Shell;
use crate::ui::{banner, board};

/// How wide the text under the hall should be, at most.
pub const MAX_PARAGRAPH_WIDTH: u16 = 68;

const LENGTH: u8 = 13;
const DOOR_COLUMN: u8 = LENGTH - 1;
/// The hall is one row of floor between two rows of rock.
const HEIGHT: u8 = 3;
const FLOOR_ROW: u8 = 1;

const STEP_TIME: Duration = Duration::from_millis(140);

const MAX_PICTURE_HEIGHT: u16 = 28;
const MIN_PICTURE_HEIGHT_FOR_LOGO: u16 = 14;

/// The hall, and how far the players have walked down it.
pub struct Hall {
    /// This room is only drawn, and never played.
    room: SaloLevel,
    /// The indexes of the worlds whose colors the hall takes in turn, as the players walk.
    worlds: Vec<usize>,
    /// The column that the leading player has walked to.
    column: u8,
    /// The column at which the leading player will stop.
    target_column: u8,
    /// When the players take their next step, or `None` if they are standing still.
    next_step_at: Option<Instant>,
}

impl Hall {
    /// Returns a hall that leads through `worlds`, with the players at its start.
    pub fn through(worlds: Vec<usize>) -> Self {
        Self { room: build_room(), worlds, column: 0, target_column: 0, next_step_at: None }
    }

    /// Sets the players walking, until they have come `parts` out of `total` of the way to the door.
    pub fn walk_part_way(&mut self, parts: usize, total: usize, shell: &Shell) {
        self.target_column = (usize::from(DOOR_COLUMN) * parts / total) as u8 - 1;
        if shell.settings.animation && self.column < self.target_column {
            self.next_step_at = Some(shell.now + STEP_TIME);
        } else {
            self.next_step_at = None;
            self.column = self.target_column;
        }
    }

    /// Takes a step, if one is due.
    pub fn advance(&mut self, now: Instant) {
        if self.next_step_at.is_some_and(|due| due <= now) {
            self.column += 1;
            self.next_step_at = (self.column < self.target_column).then(|| now + STEP_TIME);
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.next_step_at
    }

    /// Draws `text` in at least `min_text_rows` at the foot of `area`, and the hall in what is left.
    pub fn draw_above(
        &self,
        text: Vec<Line<'static>>,
        min_text_rows: u16,
        painter: &mut Painter,
        area: Rect,
    ) {
        let line_count = text.len() as u16;
        let text_height = line_count.max(min_text_rows) + 1;
        let picture_area = rows(area, 0, area.height.saturating_sub(text_height).min(MAX_PICTURE_HEIGHT));
        self.draw_with_logo(painter, picture_area);

        let text_area = rows(area, picture_area.height, u16::MAX);
        painter.draw_lines(
            centered(text_area, text_area.width, line_count),
            text.into_iter().map(Line::centered),
        );
    }

    /// Draws the hall, with the logo above it if there is room.
    fn draw_with_logo(&self, painter: &mut Painter, area: Rect) {
        if area.height < HEIGHT.into() {
            return;
        }
        let logo_rows = if area.height >= MIN_PICTURE_HEIGHT_FOR_LOGO { banner::LOGO_ROWS } else { 0 };
        banner::draw_logo(painter, rows(area, 0, logo_rows), 1);
        self.draw_room(painter, rows(area, logo_rows, u16::MAX));
    }

    fn draw_room(&self, painter: &mut Painter, area: Rect) {
        let mut view = RoomView { facing: Dir::Right, ..RoomView::at_start(&self.room, 0) };
        view.window.at.x = self.column;
        view.other_players = [(1, Color::Blue), (2, Color::Red)]
            .into_iter()
            .filter_map(|(steps_behind, color)| self.follower(steps_behind, color))
            .collect();
        let worlds_passed = usize::from(self.column) * self.worlds.len() / usize::from(DOOR_COLUMN);
        let world_index = self.worlds.get(worlds_passed).copied().unwrap_or_default();

        let hall = salo::board(view, world_index, painter.theme);
        board::draw(painter, &*hall, Placement::filling(area, &*hall), None);
    }

    /// Returns a player who walks behind the leader, or `None` if they have not entered the hall yet.
    fn follower(&self, steps_behind: u8, color: Color) -> Option<OtherPlayer> {
        let at = Pos::new(self.column.checked_sub(steps_behind)?, FLOOR_ROW);
        Some(OtherPlayer { number: WindowNumber(steps_behind + 1), at, color })
    }
}

/// Returns a straight hall, with a door at its right end.
fn build_room() -> SaloLevel {
    let tiles = Grid::from_fn(LENGTH, HEIGHT, |at| {
        if at.y != FLOOR_ROW {
            Tile::Rock
        } else if at.x == DOOR_COLUMN {
            Tile::Door
        } else {
            Tile::Floor
        }
    });
    SaloLevel::new(About::default(), vec![Side { tiles, start: Pos::new(0, FLOOR_ROW) }])
}

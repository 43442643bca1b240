//! The picture of the selected level that is shown beside a list of levels.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::games::Level;
use crate::games::progress::BestScore;
use crate::games::salo::level::Color;
use crate::play::salo::taught::keeps_sides_secret;
use crate::store::entry::LevelEntry;
use crate::ui::board::{self, Placement};
use crate::ui::games::board_at_start;
use crate::ui::paint::wrap_lines;
use crate::ui::paint::{Painter, columns, padded, rows};
use crate::words::levels::list_things;
use crate::words::wins;

const LIST_WIDTH: u16 = 40;
const MIN_WIDTH_FOR_PREVIEW: u16 = 76;
/// The list of a room's things gets at least this many rows, so that most pictures are in the same place.
const USUAL_ROWS_OF_THINGS: usize = 4;

/// Draws the starting position of a level, under a title that gives its par and the player's `best` score.
pub fn draw(painter: &mut Painter, area: Rect, entry: &LevelEntry, best: Option<&BestScore>) {
    if area.is_empty() {
        return;
    }
    let board = board_at_start(entry, painter.theme);
    let covered = board::draw(painter, &*board, Placement::filling(rows(area, 2, u16::MAX), &*board), None);
    let title_row = rows(area, covered.y.saturating_sub(area.y + 2), 1);
    painter.draw_line(title_row, Line::styled(title(entry, best), painter.theme.quiet).centered());
}

/// Like [`draw`], but gives a Salo room its coordinates and a list of its things, for a player who is looking for a save.
pub fn draw_with_things(painter: &mut Painter, area: Rect, entry: &LevelEntry, best: Option<&BestScore>) {
    let Level::Salo(room) = &entry.level else { return draw(painter, area, entry, best) };
    if area.is_empty() {
        return;
    }
    let (width, height) = room.size();
    let heading = [format!("{width}x{height}"), title(entry, best)].join(" · ");
    let mut lines = Vec::new();
    for color in Color::ALL {
        let things = list_things(&entry.level, color);
        lines.extend(
            things.iter().flat_map(|text| wrap_lines(text, area.width, painter.theme.color_style(color))),
        );
    }
    let picture_height = area.height.saturating_sub(lines.len().max(USUAL_ROWS_OF_THINGS) as u16);
    painter.draw_lines(rows(area, picture_height, u16::MAX), lines.into_iter().map(Line::centered));
    painter.draw_line(
        rows(area, 0, 1),
        Line::styled(heading.trim_end_matches(" · ").to_owned(), painter.theme.quiet).centered(),
    );

    let board = board_at_start(entry, painter.theme);
    let placement = Placement::filling(rows(area, 1, picture_height.saturating_sub(1)), &*board);
    board::draw(painter, &*board, placement, None);
    board::draw_coordinates(painter, &*board, placement);
}

/// Splits `area` into the list's area and the preview's. In a narrow terminal, the preview's area is empty.
pub fn split_area(area: Rect) -> (Rect, Rect) {
    let list_width = if area.width >= MIN_WIDTH_FOR_PREVIEW { LIST_WIDTH } else { area.width };
    let list = padded(columns(area, 0, list_width));
    // The list has a column of padding on each side.
    let preview = columns(area, list.width + 2, u16::MAX);
    (list, preview)
}

fn title(entry: &LevelEntry, best: Option<&BestScore>) -> String {
    let level = &entry.level;
    let mut parts = Vec::new();
    if let Some(par) = level.par() {
        parts.push(wins::describe_par(par, false));
    }
    if let Some(best) = best
        && !level.claims_more_windows_than(best.score)
        && level.as_pocket_room().is_none()
    {
        parts.push(format!("best {}", level.game().describe_score(best.score)));
    }
    if let Level::Salo(room) = level
        && room.has_several_sides()
        && !keeps_sides_secret(entry)
    {
        parts.push(format!("side 1 of {}", room.sides.len()));
    }
    parts.join(" · ")
}

//! The picture at the top of the title screen: the game's logo and, if boards are painted, a small room under it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::art::{Canvas, Palette, Scenery, pixels_of};
use super::board::{self, Placement};
use super::games::salo::painted::PaintedRoom;
use super::games::salo::view::RoomView;
use super::paint::{Painter, centered, rows};
use super::theme::Theme;
use crate::games::about::About;
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::{Color, SaloLevel, Side, Switch, SwitchKind, Tile, Wall};
use crate::games::salo::rules::Snapshot;

/// The logo for when boards are not painted. Each row has a red half and a blue half.
const TEXT_LOGO: [(&str, &str); 5] = [
    (r" ,---.   ,---.  ", r"|       ,---. "),
    (r"(       |     | ", r"|      |     |"),
    (r" `---.  |-----| ", r"|      |     |"),
    (r"      ) |     | ", r"|      |     |"),
    (r" `---'  '     ' ", r"`-----  `---' "),
];

/// The painted logo. `r` is red, `b` is blue, and a capital is a highlight.
/// The red letters are square and the blue ones round, like the things on a board.
const PAINTED_LOGO: &str = "
    RRRRRRR..RRRRRRR..BB........BBBBB.
    rr.......rr...rr..bb.......Bb...bB
    rr.......rr...rr..bb.......bb...bb
    rRRRRRR..rrRRRrr..bb.......bb...bb
    .....rr..rr...rr..bb.......bb...bb
    .....rr..rr...rr..bbB......bb...bb
    RRRRRrr..rr...rr...bbBBBB...bBBBb.";
const LOGO_WIDTH: u16 = 34;
/// The height of the logo at its normal scale.
pub const LOGO_ROWS: u16 = 5;

/// The height of the painted banner where there is plenty of room, and where there is not.
const LARGE_BANNER_HEIGHT: u16 = 24;
const SMALL_BANNER_HEIGHT: u16 = 11;

/// Returns how many rows the banner wants, given the area that is `available` for it.
pub fn height(available: Rect, theme: &Theme) -> u16 {
    if theme.paint_options.is_none() {
        TEXT_LOGO.len() as u16
    } else if available.width >= 80 && available.height >= LARGE_BANNER_HEIGHT {
        LARGE_BANNER_HEIGHT
    } else {
        available.height.min(SMALL_BANNER_HEIGHT)
    }
}

/// Draws the whole banner in `area`.
pub fn draw(painter: &mut Painter, area: Rect) {
    let Some(palette) = painter.theme.palette(Scenery::default()) else {
        draw_text_logo(painter, area);
        return;
    };
    let scale = if area.height >= 20 { 2 } else { 1 };
    let logo_height = scale * LOGO_ROWS;

    draw_logo(painter, rows(area, 0, logo_height), scale);
    draw_sample_room(painter, rows(area, logo_height, u16::MAX), palette);
}

/// Draws only the logo. The painted logo is enlarged `scale` times, and the text logo has just one size.
pub fn draw_logo(painter: &mut Painter, area: Rect, scale: u16) {
    match painter.theme.palette(Scenery::default()) {
        Some(palette) => {
            let logo = paint_logo(scale, &palette);
            let (width, height) = logo.size();
            painter.draw_canvas(centered(area, width, height), &logo, &palette);
        }
        None => draw_text_logo(painter, area),
    }
}

fn draw_text_logo(painter: &mut Painter, area: Rect) {
    let theme = painter.theme;
    let lines = TEXT_LOGO.map(|(red, blue)| {
        Line::from(vec![Span::styled(red, theme.red.bold()), Span::styled(blue, theme.blue.bold())])
            .centered()
    });
    painter.draw_lines(area, lines);
}

fn paint_logo(scale: u16, palette: &Palette) -> Canvas {
    let mut canvas = Canvas::new((scale * LOGO_WIDTH + 1, scale * LOGO_ROWS), palette.night);
    let hue_of = |mark: char| if mark.eq_ignore_ascii_case(&'r') { palette.red } else { palette.blue };

    // The shadow goes first, one pixel down and to the right, so that the letters cover it.
    for (x, y, mark) in pixels_of(PAINTED_LOGO, 0) {
        canvas.blend_square(scale * x + 1, scale * (y + 1) + 1, scale, hue_of(mark).deep, 100);
    }
    for (x, y, mark) in pixels_of(PAINTED_LOGO, 0) {
        let hue = hue_of(mark);
        let color = if mark.is_ascii_uppercase() { hue.main.mix(hue.light, 30) } else { hue.main };
        canvas.blend_square(scale * x, scale * (y + 1), scale, color, 100);
    }
    canvas
}

fn draw_sample_room(painter: &mut Painter, area: Rect, palette: Palette) {
    let level = sample_room();
    let mut view = RoomView { facing: Dir::Right, ..RoomView::at_start(&level, 0) };
    view.slots[0] = Some(Snapshot { at: Pos::new(2, 1), things: view.window.things });

    let room = PaintedRoom::new(view, palette);
    board::draw(painter, &room, Placement::filling(area, &room), None);
}

/// Returns a corridor with a lever, two walls and a door. It is only decoration, and gives no puzzle away.
fn sample_room() -> SaloLevel {
    use Tile::{Door, Floor};
    let corridor = [Tile::Switch(0), Tile::Wall(0), Floor, Floor, Floor, Floor, Tile::Wall(1), Floor, Door];
    let tiles = Grid::from_fn(9, 3, |at| match (at.x, at.y) {
        (x, 1) => corridor[usize::from(x)],
        _ => Tile::Rock,
    });
    let wall = |key, color, on| Wall { key, switch: 0, color, on };
    SaloLevel {
        switches: vec![Switch { key: 'A', kind: SwitchKind::Lever, color: Color::Red, on: true }],
        walls: vec![wall('a', Color::Red, true), wall('b', Color::Blue, false)],
        ..SaloLevel::new(About::default(), vec![Side { tiles, start: Pos::new(4, 1) }])
    }
}

//! The picture at the top of the title screen: the game's name, and under it a little room.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::art::{Canvas, Palette, Scenery, Sheet};
use super::board;
use super::games::salo::painted::PaintedRoom;
use super::games::salo::view::RoomView;
use super::paint::{Painter, centered, rows};
use super::theme::Theme;
use crate::games::about::About;
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::{Color, Kind, Level, Side, Switch, Tile, Wall};
use crate::games::salo::rules::Snapshot;

/// The red half and the blue half.
const LETTERS: [(&str, &str); 5] = [
    (r" ,---.   ,---.  ", r"|       ,---. "),
    (r"(       |     | ", r"|      |     |"),
    (r" `---.  |-----| ", r"|      |     |"),
    (r"      ) |     | ", r"|      |     |"),
    (r" `---'  '     ' ", r"`-----  `---' "),
];

/// Red is square and blue is round, as on the board. A capital is a highlight.
const LOGO: Sheet = Sheet(
    "
    RRRRRRR..RRRRRRR..BB........BBBBB.
    rr.......rr...rr..bb.......Bb...bB
    rr.......rr...rr..bb.......bb...bb
    rRRRRRR..rrRRRrr..bb.......bb...bb
    .....rr..rr...rr..bb.......bb...bb
    .....rr..rr...rr..bbB......bb...bb
    RRRRRrr..rr...rr...bbBBBB...bBBBb.",
);
const LOGO_WIDTH: u16 = 34;
pub const LOGO_ROWS: u16 = 5;

/// The rows that it takes, if it may have `room`.
pub fn height(room: Rect, theme: &Theme) -> u16 {
    match theme.painting {
        None => LETTERS.len() as u16,
        Some(_) if room.width >= 80 && room.height >= 24 => 24,
        Some(_) => room.height.min(11),
    }
}

/// The game's name. `scale` is for the painted one, which then has that many times [`LOGO_ROWS`].
pub fn draw_logo(painter: &mut Painter, area: Rect, scale: u16) {
    let theme = painter.theme;
    let Some(palette) = theme.palette(Scenery::default()) else {
        let halves = |(red, blue)| {
            Line::from(vec![Span::styled(red, theme.red.bold()), Span::styled(blue, theme.blue.bold())])
                .centered()
        };
        return painter.lines(area, LETTERS.into_iter().map(halves));
    };
    let logo = logo(scale, &palette);
    painter.canvas(centered(area, logo.size().0, logo.size().1), &logo, &palette);
}

pub fn draw(painter: &mut Painter, area: Rect) {
    let Some(palette) = painter.theme.palette(Scenery::default()) else { return draw_logo(painter, area, 1) };
    let scale = if area.height >= 20 { 2 } else { 1 };
    painter.fill(area, palette.style(palette.text, palette.night));
    draw_logo(painter, rows(area, 0, scale * LOGO_ROWS), scale);

    let level = room();
    let mut view = RoomView { facing: Dir::Right, ..RoomView::at_start(&level, 0) };
    view.slots[0] = Some(Snapshot { at: Pos::new(2, 1), things: view.window.things });
    let clickable = std::mem::take(&mut painter.hits);
    board::draw(painter, rows(area, scale * LOGO_ROWS, u16::MAX), &PaintedRoom::new(view, palette), 0);
    painter.hits = clickable;
}

fn logo(scale: u16, palette: &Palette) -> Canvas {
    let mut canvas = Canvas::new((scale * LOGO_WIDTH + 1, scale * LOGO_ROWS), palette.night);
    for is_shadow in [true, false] {
        for (x, y, mark) in LOGO.marks(0) {
            let hue = if mark.eq_ignore_ascii_case(&'r') { palette.red } else { palette.blue };
            let color = match mark {
                _ if is_shadow => hue.deep,
                'R' | 'B' => hue.main.mix(hue.light, 30),
                _ => hue.main,
            };
            let (left, top) = (scale * x + u16::from(is_shadow), scale * (y + 1) + u16::from(is_shadow));
            (0..scale * scale).for_each(|part| canvas.pixel(left + part % scale, top + part / scale, color));
        }
    }
    canvas
}

/// A corridor with one of most things in it. It is for looking at, and gives no puzzle away.
fn room() -> Level {
    use Tile::{Door, Floor};
    let corridor = [Tile::Switch(0), Tile::Wall(0), Floor, Floor, Floor, Floor, Tile::Wall(1), Floor, Door];
    let tiles = Grid::from_fn(9, 3, |at| match (at.x, at.y) {
        (x, 1) => corridor[usize::from(x)],
        _ => Tile::Rock,
    });
    let wall = |key, color, on| Wall { key, switch: 0, color, on };
    Level {
        switches: vec![Switch { key: 'A', kind: Kind::Lever, color: Color::Red, on: true }],
        walls: vec![wall('a', Color::Red, true), wall('b', Color::Blue, false)],
        ..Level::new(About::default(), vec![Side { tiles, start: Pos::new(4, 1) }])
    }
}

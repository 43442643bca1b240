//! A Salo room in brackets, for any terminal.
//!
//! A tile is a bracket for its color, a key and a state: `[A/]` is red lever A, on. None of it needs color.

use ratatui::style::Style;
use ratatui::text::Line;

use super::effect::Cause;
use super::view::RoomView;
use crate::games::grid::Pos;
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, Kind, Level, Tile};
use crate::games::salo::sight::{Look, Sight};
use crate::ui::art::{Palette, Size};
use crate::ui::board::{Board, TilePlace, filled};
use crate::ui::paint::Painter;
use crate::ui::theme::Theme;

pub struct Brackets<'a> {
    pub view: RoomView<'a>,
}

const CRATE: char = '▓';
const PAINT: char = '~';
const HINTED: &str = "!!";

/// The four characters that stand for the crates in a cell. A pile of both colors has a bracket of each.
pub fn crate_emblem(pile: Pile, theme: &Theme) -> (String, Style) {
    let color = if pile.red { Color::Red } else { Color::Blue };
    let [open, close] = color.brackets();
    let glyphs = if pile.red && pile.blue { [open, '&', CRATE, ')'] } else { [open, CRATE, CRATE, close] };
    (String::from_iter(glyphs), theme.ink(color))
}

/// The four characters that stand for a switch, a wall or paint.
pub fn emblem(level: &Level, tile: Tile, state: u8) -> String {
    let [open, close] = level.color_of(tile).unwrap_or_default().brackets();
    let (key, sign) = match tile {
        Tile::Wall(index) => (level.wall_label(index.into()).0, if state > 0 { '#' } else { '.' }),
        Tile::Switch(index) => {
            let switch = level.switches[usize::from(index)];
            let sign = match (switch.kind, state) {
                (Kind::Lever, 0) => '\\',
                (Kind::Lever, _) => '/',
                (Kind::Button, 0) => 'o',
                (Kind::Button, _) => '*',
                (Kind::Plate, 0) => '_',
                (Kind::Plate, _) => '=',
                (Kind::Timer(_), 0) => 't',
                (Kind::Timer(_), 10..) => return format!("{open}{}{state}", switch.key),
                (Kind::Timer(_), _) => char::from(b'0' + state),
            };
            (switch.key, sign)
        }
        Tile::Paint(_) => (PAINT, PAINT),
        _ => (' ', ' '),
    };
    String::from_iter([open, key, sign, close])
}

pub fn thing_style(level: &Level, tile: Tile, state: u8, theme: &Theme) -> Style {
    let style = theme.ink(level.color_of(tile).unwrap_or_default());
    match (tile, state) {
        (Tile::Wall(_), 0) | (Tile::Paint(_), _) => style,
        (Tile::Wall(_), _) => style.reversed(),
        (_, 0) => style.bold(),
        _ => style.bold().underlined(),
    }
}

/// A tile before it is given a size.
struct Face {
    /// At most four characters.
    core: String,
    /// The edges and the fill of a large tile, if it is not blank around its core.
    body: Option<[char; 3]>,
    style: Style,
    /// What the core hides, for the row below it.
    beneath: Option<(String, Style)>,
}

impl Brackets<'_> {
    fn ground(&self, at: Pos, state: u8, theme: &Theme) -> Face {
        let tile = self.view.level.tile(self.view.window.side, at);
        let face = |core: &str, body, style| Face { core: core.to_owned(), body, style, beneath: None };
        match tile {
            Tile::Rock => face("░░░░", Some(['░'; 3]), theme.ground),
            Tile::Door if self.view.window.things.all_on(self.view.level) => {
                face("|++|", Some(['|', ' ', '|']), theme.accent.reversed())
            }
            Tile::Door => face("|+=|", Some(['|', '=', '|']), theme.accent),
            Tile::Floor | Tile::Crate(_) => face(".", None, theme.ground),
            // These two lie flat, so they have no edges.
            Tile::Paint(_) => face(
                &emblem(self.view.level, tile, state),
                Some([PAINT; 3]),
                thing_style(self.view.level, tile, state, theme),
            ),
            Tile::Switch(_) if self.view.level.plate(tile).is_some() => face(
                &emblem(self.view.level, tile, state),
                None,
                thing_style(self.view.level, tile, state, theme),
            ),
            Tile::Switch(_) | Tile::Wall(_) => {
                let [open, close] = self.view.level.color_of(tile).unwrap_or_default().brackets();
                let fill =
                    if matches!(tile, Tile::Switch(_)) { Some('-') } else { (state > 0).then_some('#') };
                let style = thing_style(self.view.level, tile, state, theme);
                let ordinal =
                    if let Tile::Wall(index) = tile { self.view.level.wall_label(index.into()).1 } else { 1 };
                let second = String::from_iter([
                    open,
                    char::from_digit(ordinal as u32, 10).unwrap_or('+'),
                    fill.unwrap_or('.'),
                    close,
                ]);
                let beneath = (ordinal > 1).then_some((second, style));
                Face {
                    beneath,
                    ..face(&emblem(self.view.level, tile, state), fill.map(|fill| [open, fill, close]), style)
                }
            }
        }
    }

    /// A crate on its ground. With no second row to show that in, the crate's third character is the ground's.
    fn under_crate(&self, ground: Face, pile: Pile, is_tall: bool, theme: &Theme) -> Face {
        let (mut core, style) = crate_emblem(pile, theme);
        let glyphs: Vec<char> = core.chars().collect();
        if let Some(sign) = ground.core.chars().nth(2).filter(|_| !is_tall) {
            core = with_glyph(&core, 2, sign);
        }
        let beneath = (ground.core != ".").then_some((ground.core, ground.style));
        Face { core, body: Some([glyphs[0], CRATE, glyphs[3]]), style, beneath }
    }

    /// The ground and any crate, with the slot's mark on them, and the player on top of all.
    fn face(&self, at: Pos, look: Look, is_tall: bool, theme: &Theme) -> Face {
        let mut face = self.ground(at, look.state, theme);
        if !look.pile.is_empty() {
            face = self.under_crate(face, look.pile, is_tall && at != self.view.window.at, theme);
        }
        if let Some(figure) = self.view.figures_at(at).next().filter(|_| face.core == ".") {
            (face.core, face.style) = (format!("@{}", figure.number), theme.ink(figure.color));
        }
        let slots: String = self.view.slots_at(at).map(|slot| (slot + 1).to_string()).collect();
        if let Some(first) = slots.chars().next() {
            let mark = (format!("<{}>", &slots[..slots.len().min(2)]), theme.accent);
            let is_row_free =
                is_tall && at != self.view.window.at && (look.pile.is_empty() || face.beneath.is_none());
            match face.core.as_str() {
                "." => (face.core, face.style) = mark,
                _ if is_row_free => face.beneath = Some(mark),
                figure if figure.starts_with('@') => (face.core, face.style) = mark,
                // The brackets and the state matter more than the key.
                core => face.core = with_glyph(core, 1, first),
            }
        }
        if at != self.view.window.at {
            return face;
        }
        let [open, close] = self.view.window.color.brackets();
        let beneath = (face.core != ".").then_some((face.core, face.style));
        let style = theme.ink(self.view.window.color).bold();
        let style = if beneath.is_some() && !is_tall { style.underlined() } else { style };
        Face {
            core: String::from_iter([open, '@', self.view.facing.pointer(), close]),
            body: None,
            style,
            beneath,
        }
    }
}

fn with_glyph(text: &str, index: usize, glyph: char) -> String {
    text.chars().enumerate().map(|(place, old)| if place == index { glyph } else { old }).collect()
}

impl Board for Brackets<'_> {
    fn size(&self) -> Size {
        self.view.size()
    }

    fn tile_sizes(&self) -> &'static [Size] {
        &[(3, 1), (4, 1), (4, 2), (6, 3), (10, 5)]
    }

    fn focus(&self) -> Pos {
        self.view.focus()
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos) {
        painter.lines(place.area, self.tile(at, place.size, painter.theme));
    }

    fn palette(&self) -> Option<&Palette> {
        None
    }
}

impl Brackets<'_> {
    /// Whether the move that is being shown changed this cell without the player being at it.
    fn is_flashing(&self, at: Pos) -> bool {
        let tile = self.view.tile(at);
        let look = |window| Look::at(self.view.level, window, at);
        match self.view.effect.as_ref().map(|effect| &effect.cause) {
            Some(Cause::Load(moved)) => at == moved.now.at || look(&moved.was) != look(&moved.now),
            Some(Cause::Toggle(moved)) => {
                matches!(tile, Tile::Wall(_)) && look(&moved.was).state != look(&moved.now).state
            }
            Some(Cause::SaveElsewhere(cell)) => at == *cell,
            Some(Cause::Save | Cause::Win) | None => false,
        }
    }

    fn tile(&self, at: Pos, (width, height): Size, theme: &Theme) -> Vec<Line<'static>> {
        let sight = self.view.sight.get(at);
        let Some(look) = sight.look() else { return Vec::new() };
        let Face { mut core, body, mut style, beneath } = self.face(at, look, height > 1, theme);
        let is_target = self.view.hinted() == Some(at);
        if is_target || self.view.route.iter().any(|(_, cell)| *cell == at) {
            core = if core == "." { if is_target { HINTED } else { "*" }.to_owned() } else { core };
            style = style.not_dim().patch(theme.hint).bold();
        }
        if matches!(sight, Sight::Remembered(_)) {
            style = style.not_bold().not_reversed().dim();
        }
        if self.is_flashing(at) || is_target || self.view.cursor.is_some_and(|cursor| cursor.marks(at)) {
            let is_reversed = style.add_modifier.contains(ratatui::style::Modifier::REVERSED);
            style = if is_reversed { style.not_reversed() } else { style.not_dim().reversed() };
        }
        if width < 4 && core.chars().count() == 4 {
            // The closing bracket says nothing that the opening one does not.
            core.pop();
            if look.state >= 10 && look.pile.is_empty() {
                core = with_glyph(&core, 2, '+');
            }
        }
        let edged = |inside: &str, [left, fill, right]: [char; 3]| {
            format!("{left}{}{right}", filled(inside, fill, width - 2))
        };
        let caption = |core: &str| match body {
            Some([left, fill, right]) if width > 4 && core.starts_with(left) => {
                let inside: String =
                    core.chars().skip(1).take(if core.ends_with(right) { 2 } else { 3 }).collect();
                edged(&inside, [left, if fill == '-' { ' ' } else { fill }, right])
            }
            Some([PAINT, ..]) => filled(core, if core.contains(PAINT) { PAINT } else { ' ' }, width),
            _ => filled(core, ' ', width),
        };
        let middle = (height - 1) / 2;
        let spare = middle.checked_sub(1).unwrap_or(1);
        let line = |row: u16| match (&beneath, body) {
            _ if row == middle => Line::styled(caption(&core), style),
            (Some((text, style)), _) if row == middle + 1 => Line::styled(caption(text), *style),
            // Whatever stands in the cell has taken the mark's place.
            _ if is_target && core != HINTED && row == spare => {
                Line::styled(filled(HINTED, ' ', width), style)
            }
            (_, Some(body)) => Line::styled(edged("", body), style.not_underlined()),
            (_, None) => Line::styled(filled("", ' ', width), style.not_underlined()),
        };
        (0..height).map(line).collect()
    }
}

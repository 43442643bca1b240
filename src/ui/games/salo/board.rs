//! The tiles of a Salo room.
//!
//! A tile is a bracket for its color, a key and a state: `[A/]` is red lever A, on. None of it needs color.

use std::borrow::Cow;

use ratatui::style::Style;
use ratatui::text::Line;

use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, Kind, Level, Tile};
use crate::games::salo::rules::{Move, Slots, Window};
use crate::games::salo::sight::{self, Look, Sight};
use crate::ui::board::{Board, Size, filled};
use crate::ui::theme::Theme;

pub struct SaloBoard<'a> {
    pub level: &'a Level,
    pub window: Window,
    pub facing: Dir,
    pub sight: Cow<'a, Grid<Sight>>,
    pub slots: Slots,
    pub route: &'a [(Move, Pos)],
    pub flash: Vec<Pos>,
    pub cursor: Option<Pos>,
}

impl<'a> SaloBoard<'a> {
    pub fn at_start(level: &'a Level, side: u8) -> Self {
        let window = Window::new(level, side);
        Self {
            level,
            window,
            facing: Dir::Up,
            sight: Cow::Owned(sight::look(level, &window, None)),
            slots: Slots::default(),
            route: &[],
            flash: Vec::new(),
            cursor: None,
        }
    }

    /// The editor's view, which no fog hides.
    pub fn to_edit(level: &'a Level, side: u8, cursor: Pos) -> Self {
        let board = Self::at_start(level, side);
        Self { sight: Cow::Owned(sight::everything(level, &board.window)), cursor: Some(cursor), ..board }
    }

    /// The numbers of the slots whose cell this is.
    fn slot_mark(&self, at: Pos) -> String {
        let here = self.slots.iter().zip('1'..).filter(|(slot, _)| slot.is_some_and(|saved| saved.at == at));
        here.map(|(_, number)| number).collect()
    }
}

const CRATE: char = '▓';
const PAINT: char = '~';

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

impl SaloBoard<'_> {
    fn ground(&self, at: Pos, state: u8, theme: &Theme) -> Face {
        let tile = self.level.tile(self.window.side, at);
        let face = |core: &str, body, style| Face { core: core.to_owned(), body, style, beneath: None };
        match tile {
            Tile::Rock => face("░░░░", Some(['░'; 3]), theme.ground),
            Tile::Door if self.window.things.all_on(self.level) => {
                face("|++|", Some(['|', ' ', '|']), theme.good.bold().reversed())
            }
            Tile::Door => face("|+=|", Some(['|', '=', '|']), theme.good.bold()),
            Tile::Floor | Tile::Crate(_) => face(".", None, theme.ground),
            // These two lie flat, so they have no edges.
            Tile::Paint(_) => face(
                &emblem(self.level, tile, state),
                Some([PAINT; 3]),
                thing_style(self.level, tile, state, theme),
            ),
            Tile::Switch(_) if self.level.plate(tile).is_some() => {
                face(&emblem(self.level, tile, state), None, thing_style(self.level, tile, state, theme))
            }
            Tile::Switch(_) | Tile::Wall(_) => {
                let [open, close] = self.level.color_of(tile).unwrap_or_default().brackets();
                let fill =
                    if matches!(tile, Tile::Switch(_)) { Some('-') } else { (state > 0).then_some('#') };
                let style = thing_style(self.level, tile, state, theme);
                let ordinal =
                    if let Tile::Wall(index) = tile { self.level.wall_label(index.into()).1 } else { 1 };
                let second = String::from_iter([
                    open,
                    char::from_digit(ordinal as u32, 10).unwrap_or('+'),
                    fill.unwrap_or('.'),
                    close,
                ]);
                let beneath = (ordinal > 1).then_some((second, style));
                Face {
                    beneath,
                    ..face(&emblem(self.level, tile, state), fill.map(|fill| [open, fill, close]), style)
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
            face = self.under_crate(face, look.pile, is_tall && at != self.window.at, theme);
        }
        let slots = self.slot_mark(at);
        if let Some(first) = slots.chars().next() {
            let mark = (format!("<{}>", &slots[..slots.len().min(2)]), theme.accent.bold());
            let is_row_free =
                is_tall && at != self.window.at && (look.pile.is_empty() || face.beneath.is_none());
            match face.core.as_str() {
                "." => (face.core, face.style) = mark,
                _ if is_row_free => face.beneath = Some(mark),
                core => face.core = with_glyph(core, 3, first),
            }
        }
        if at != self.window.at {
            return face;
        }
        let [open, close] = self.window.color.brackets();
        let beneath = (face.core != ".").then_some((face.core, face.style));
        let style = theme.ink(self.window.color).bold();
        let style = if beneath.is_some() && !is_tall { style.underlined() } else { style };
        Face {
            core: String::from_iter([open, '@', self.facing.pointer(), close]),
            body: None,
            style,
            beneath,
        }
    }
}

fn with_glyph(text: &str, index: usize, glyph: char) -> String {
    text.chars().enumerate().map(|(place, old)| if place == index { glyph } else { old }).collect()
}

impl Board for SaloBoard<'_> {
    fn size(&self) -> Size {
        (self.sight.width().into(), self.sight.height().into())
    }

    fn tile_sizes(&self) -> &'static [Size] {
        &[(3, 1), (4, 1), (4, 2), (6, 3), (10, 5)]
    }

    fn focus(&self) -> Pos {
        self.cursor.unwrap_or(self.window.at)
    }

    fn tile(&self, at: Pos, (width, height): Size, theme: &Theme) -> Vec<Line<'static>> {
        let sight = self.sight.get(at);
        let Some(look) = sight.look() else { return Vec::new() };
        let Face { mut core, body, mut style, beneath } = self.face(at, look, height > 1, theme);
        let is_target = self.route.last().is_some_and(|(_, cell)| *cell == at);
        if is_target || self.route.iter().any(|(_, cell)| *cell == at) {
            core = if core == "." { if is_target { "!!" } else { "*" }.to_owned() } else { core };
            style = style.not_dim().patch(theme.hint).bold();
        }
        if matches!(sight, Sight::Remembered(_)) {
            style = style.not_bold().not_reversed().dim();
        }
        if self.flash.contains(&at) || is_target || self.cursor == Some(at) {
            let is_reversed = style.add_modifier.contains(ratatui::style::Modifier::REVERSED);
            style = if is_reversed { style.not_reversed() } else { style.not_dim().reversed() };
        }
        if width < 4 && core.chars().count() == 4 {
            // The closing bracket says nothing that the opening one does not.
            match core.pop() {
                Some(_) if look.state >= 10 && look.pile.is_empty() => core = with_glyph(&core, 2, '+'),
                Some(slot @ '1'..='3') => core = with_glyph(&core, 1, slot),
                _ => {}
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
        let line = |row: u16| match (&beneath, body) {
            _ if row == middle => Line::styled(caption(&core), style),
            (Some((text, style)), _) if row == middle + 1 => Line::styled(caption(text), *style),
            (_, Some(body)) => Line::styled(edged("", body), style.not_underlined()),
            (_, None) => Line::styled(filled("", ' ', width), style.not_underlined()),
        };
        (0..height).map(line).collect()
    }
}

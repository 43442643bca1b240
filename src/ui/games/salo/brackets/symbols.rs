//! The short text that stands for each thing, on a board in brackets and in its legend.
//!
//! A switch or a wall is its key and its state, between the brackets of its color. `[A/]` is red lever A when
//! it is on, and `(a.)` is blue wall a when it is off.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, SaloLevel, SwitchKind, Tile};
use crate::ui::games::salo::icon::Icon;
use crate::ui::theme::Theme;

pub const FLOOR: &str = ".";
pub const CRATE: char = '▓';
pub const PAINT: char = '~';
/// Marks the cell of a save that cannot be loaded on this side.
pub const BLOCKED_SLOT: &str = "<×>";

/// The index of the key among a symbol's four characters.
pub const KEY_INDEX: usize = 1;
/// The index of the state among a symbol's four characters.
pub const STATE_INDEX: usize = 2;

/// A thing's text, of at most four characters, and the style of that text.
pub struct Symbol {
    pub text: String,
    pub style: Style,
}

impl Symbol {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style }
    }

    pub fn is_floor(&self) -> bool {
        self.text == FLOOR
    }

    /// Replaces the character at `index`, if the text is that long.
    pub fn replace_char(&mut self, index: usize, new: char) {
        self.text =
            self.text.chars().enumerate().map(|(i, old)| if i == index { new } else { old }).collect();
    }
}

/// Returns the symbol of something in the legend, padded to one width.
pub fn icon_symbol(icon: Icon, level: &SaloLevel, theme: &Theme) -> Line<'static> {
    let pile = Pile::single;
    let mark = |text: String| Symbol::new(format!("→{text}"), theme.preview);
    let Symbol { text, style } = match icon {
        Icon::Player(color) => {
            let [open, close] = color.brackets();
            Symbol::new(format!("{open}@>{close}"), theme.color_style(color).bold())
        }
        Icon::OtherPlayer(color) => Symbol::new("@2", theme.color_style(color)),
        Icon::Fixture(tile, state) => tile_symbol(level, tile, state, theme),
        Icon::Crate(color) => crate_symbol(pile(color), theme),
        Icon::Ghost => Symbol::new("<1>", theme.preview),
        // This style has one sign for a place or a crate, whatever else is in the cell.
        Icon::PlayerOnGhost | Icon::ArrivingCrate(_) | Icon::LeavingCrate(_, Some(_)) => {
            Symbol::new("", theme.preview)
        }
        Icon::BlockedGhost => Symbol::new(BLOCKED_SLOT, theme.preview),
        Icon::Changing { tile, to, .. } => mark(state_text(level, tile, to, theme)),
        Icon::LeavingCrate(_, None) => mark(pile_text(Pile::default())),
        Icon::GhostCrate(color) => mark(pile_text(pile(color))),
    };
    Span::styled(format!("{text:<4}"), style).into()
}

/// Returns the part of a switch's or a wall's symbol that shows its state.
pub fn state_text(level: &SaloLevel, tile: Tile, state: u8, theme: &Theme) -> String {
    let symbol = tile_symbol(level, tile, state, theme).text;
    symbol.chars().skip(STATE_INDEX).filter(|glyph| !"])".contains(*glyph)).collect()
}

/// Returns two characters at most for the crates in a cell, or a cross if it has none.
pub fn pile_text(pile: Pile) -> String {
    if pile.is_empty() { "×".to_owned() } else { crate_brackets(pile).into_iter().collect() }
}

/// Returns the symbol of a tile that has nothing on it. The door's `state` is 1 if it is ready to open.
pub fn tile_symbol(level: &SaloLevel, tile: Tile, state: u8, theme: &Theme) -> Symbol {
    let color = level.color_of(tile).unwrap_or_default();
    let [open, close] = color.brackets();
    let ink = theme.color_style(color);
    let is_on = state > 0;

    match tile {
        Tile::Rock => Symbol::new("░░░░", theme.terrain),
        Tile::Floor | Tile::Crate(_) => Symbol::new(FLOOR, theme.terrain),
        Tile::Door => Symbol::new(if is_on { "|++|" } else { "|+=|" }, theme.accent),
        Tile::Paint(_) => Symbol::new(format!("{open}{PAINT}{PAINT}{close}"), ink),
        Tile::Wall(index) => {
            let key = level.wall_label(index.into()).letter;
            if is_on {
                Symbol::new(format!("{open}{key}#{close}"), ink.reversed())
            } else {
                Symbol::new(format!("{open}{key}.{close}"), ink)
            }
        }
        Tile::Switch(index) => {
            let switch = level.switches[usize::from(index)];
            let text = match switch_state_char(switch.kind, state) {
                Some(state) => format!("{open}{}{state}{close}", switch.key),
                // A count of two digits takes the place of the closing bracket.
                None => format!("{open}{}{state}", switch.key),
            };
            Symbol::new(text, if is_on { ink.bold().underlined() } else { ink.bold() })
        }
    }
}

/// Returns the character for a switch's state, or `None` if its count has two digits.
fn switch_state_char(kind: SwitchKind, state: u8) -> Option<char> {
    match (kind, state) {
        (SwitchKind::Lever, 0) => Some('\\'),
        (SwitchKind::Lever, _) => Some('/'),
        (SwitchKind::Button, 0) => Some('o'),
        (SwitchKind::Button, 1) => Some('*'),
        (SwitchKind::Plate, 0) => Some('_'),
        (SwitchKind::Plate, _) => Some('='),
        (SwitchKind::Timer(_), 0) => Some('t'),
        (SwitchKind::Button | SwitchKind::Timer(_), steps_left) => char::from_digit(steps_left.into(), 10),
    }
}

/// Returns the symbol of the crates in a cell: `[▓▓]`, `(▓▓)`, or `[&▓)` for one of each color.
pub fn crate_symbol(pile: Pile, theme: &Theme) -> Symbol {
    let [open, close] = crate_brackets(pile);
    let second = if pile.red && pile.blue { '&' } else { CRATE };
    let color = if pile.red { Color::Red } else { Color::Blue };
    Symbol::new(format!("{open}{second}{CRATE}{close}"), theme.color_style(color))
}

/// Returns the brackets around the crates in a cell. A pile of both colors has one bracket of each.
pub fn crate_brackets(pile: Pile) -> [char; 2] {
    let [open, _] = if pile.red { Color::Red } else { Color::Blue }.brackets();
    let [_, close] = if pile.blue { Color::Blue } else { Color::Red }.brackets();
    [open, close]
}

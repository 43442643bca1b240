//! The brackets style: a Salo room as text, which works in any terminal and needs no color.
//!
//! Each thing has a *symbol* of up to four characters, which [`symbols`] defines. A cell's things are stacked
//! into a [`Stack`], which is then laid out at the size of the tile:
//!
//! ```text
//!        4x1     4x2     6x3                       4x1     4x2     6x3
//! lever  [A/]    [A/]    [----]     the player,    [@>]    [@>]
//!                [--]    [ A/ ]     on a plate             [A=]     [@>]
//!                        [----]                                     [A=]
//! ```

pub mod symbols;

use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use symbols::{
    BLOCKED_SLOT, CRATE, FLOOR, KEY_INDEX, PAINT, STATE_INDEX, Symbol, crate_brackets, crate_symbol,
    tile_symbol,
};

use super::effect::EffectKind;
use super::view::{RoomView, Showing};
use crate::games::grid::Pos;
use crate::games::salo::crates::Pile;
use crate::games::salo::level::Tile;
use crate::games::salo::pocket::slot_number;
use crate::games::salo::sight::{Appearance, Sight};
use crate::ui::art::Size;
use crate::ui::board::{Bounds, DrawableBoard, pad_centered};
use crate::ui::paint::{Painter, TilePlace};
use crate::ui::theme::Theme;

/// The number of characters in a whole symbol.
const SYMBOL_WIDTH: u16 = 4;
/// Marks the cell that a hint points to.
const HINT_TARGET: &str = "!!";
/// Marks a cell on the way there.
const HINT_STEP: &str = "*";
/// The fill of a switch's box.
const SWITCH_FILL: char = '-';

/// A Salo room in the brackets style.
pub struct BracketsRoom<'a> {
    pub view: RoomView<'a>,
}

impl DrawableBoard for BracketsRoom<'_> {
    fn size(&self) -> Size {
        self.view.size()
    }

    fn tile_sizes(&self) -> &'static [Size] {
        &[(3, 1), (4, 1), (4, 2), (6, 3), (8, 4), (10, 5)]
    }

    fn miniature_sizes(&self) -> &'static [Size] {
        &self.tile_sizes()[..3]
    }

    fn focus(&self) -> Pos {
        self.view.focus()
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos) {
        draw_tile(&self.view, painter, place, at);
    }

    fn bounds(&self) -> Bounds {
        self.view.bounds
    }

    fn rim(&self, tile: Size) -> Size {
        // Rock is not quiet in this style, so there is as little of it as will do.
        if self.view.cursor.is_some() { self.view.rim(tile) } else { (2, 1) }
    }

    fn needed_size(&self, tile: Size) -> Size {
        self.view.needed_size(tile)
    }
}

/// Draws one cell of `view` as text.
pub fn draw_tile(view: &RoomView, painter: &mut Painter, place: TilePlace, at: Pos) {
    let lines = TextTile { view }.render_tile(at, place.size, painter.theme);
    painter.draw_text_tile(place, lines);
}

/// Makes the text of a view's tiles.
struct TextTile<'a> {
    view: &'a RoomView<'a>,
}

/// What a cell shows, before it is laid out as rows of text.
struct Stack {
    /// The symbol of the topmost thing, which goes in the tile's middle row.
    top: Symbol,
    /// A second symbol for the row below, if the tile has one. It is usually what `top` stands on.
    below: Option<Symbol>,
    /// What fills the rest of a large tile. With `None`, the rest is blank.
    border: Option<Border>,
}

/// The characters of a box around a symbol. Each of its rows is `left`, then `fill` repeated, then `right`.
#[derive(Clone, Copy)]
struct Border {
    left: char,
    fill: char,
    right: char,
}

impl TextTile<'_> {
    /// Returns the rows of one tile. A cell that fog hides has none.
    fn render_tile(&self, at: Pos, (width, rows): Size, theme: &Theme) -> Vec<Line<'static>> {
        let view = self.view;
        if view.showing == Showing::BareFloor {
            let is_floor = view.is_seen(at) && view.tile(at) != Tile::Rock;
            return vec![Line::styled(
                pad_centered(if is_floor { FLOOR } else { "" }, ' ', width),
                theme.terrain,
            )];
        }
        let is_marked = view.slots_at(at).next().is_some();
        let appearance = match view.sight.get(at).appearance() {
            Some(appearance) => appearance,
            None if view.bounds.contains(at) && is_marked => {
                return vec![Line::styled(pad_centered(&self.slot_mark(at), ' ', width), theme.preview)];
            }
            None if view.bounds.contains(at) || view.is_beyond_editing(at) => return Vec::new(),
            None => Appearance::default(),
        };
        let mut stack = self.stack(at, appearance, rows, theme);
        self.highlight(&mut stack.top, at, theme);

        if width < SYMBOL_WIDTH && stack.top.text.chars().count() == usize::from(SYMBOL_WIDTH) {
            // Drop the closing bracket, since the opening one already shows the color.
            stack.top.text.pop();
            // A timer with a two-digit count has no closing bracket, so it has lost a digit. Show "+" instead.
            if appearance.state >= 10 && appearance.pile.is_empty() {
                stack.top.replace_char(STATE_INDEX, '+');
            }
        }

        let mut lines = stack.to_lines((width, rows));
        if let Some(mark) = self.load_mark(at, appearance, theme)
            && let Some(row) = stack.free_row(rows)
        {
            lines[usize::from(row)] = Line::styled(pad_centered(&mark, ' ', width), theme.preview);
        }
        // If a thing stands in the hint's cell, the hint's mark goes in a free row next to it.
        if self.view.hint_target() == Some(at)
            && stack.top.text != HINT_TARGET
            && let Some(row) = stack.free_row(rows)
        {
            lines[usize::from(row)] = Line::styled(pad_centered(HINT_TARGET, ' ', width), stack.top.style);
        }
        lines
    }

    /// Returns the mark for what a load would change in a cell, if it would change anything.
    fn load_mark(&self, at: Pos, now: Appearance, theme: &Theme) -> Option<String> {
        let view = self.view;
        if !view.shows_changes {
            return None;
        }
        let loaded = Appearance::at(view.level, &view.after_load()?, at);
        let mut mark = String::new();
        if loaded.state != now.state {
            mark += &symbols::state_text(view.level, view.tile(at), loaded.state, theme);
        }
        if loaded.pile != now.pile {
            mark += &symbols::pile_text(loaded.pile);
        }
        (!mark.is_empty()).then(|| format!("→{mark}"))
    }

    /// Returns the mark of the slots that lead to a cell. It has room for the numbers of two.
    fn slot_mark(&self, at: Pos) -> String {
        let view = self.view;
        if view.is_load_blocked() && view.slots_at(at).any(|slot| slot == view.selected_slot) {
            return BLOCKED_SLOT.to_owned();
        }
        let numbers: String = view.slots_at(at).take(2).map(|slot| slot_number(slot).to_string()).collect();
        format!("<{numbers}>")
    }

    /// Stacks a cell's things from the bottom up: the ground, crates, another window's player, the marks of
    /// slots, and this window's player.
    fn stack(&self, at: Pos, appearance: Appearance, rows: u16, theme: &Theme) -> Stack {
        let view = self.view;
        let has_player = at == view.window.at;
        // The player takes the top row, which leaves one row for everything else.
        let has_second_row = rows > 1 && !has_player;

        let mut stack = self.ground(at, appearance.state, theme);
        if !appearance.pile.is_empty() {
            let ground_state = stack.top.text.chars().nth(STATE_INDEX);
            stack = stack
                .covered_by(crate_symbol(appearance.pile, theme), Some(Border::for_crates(appearance.pile)));
            // With no row to show the ground in, the crate shows the ground's state.
            if !has_second_row && let Some(state) = ground_state {
                stack.top.replace_char(STATE_INDEX, state);
            }
        }

        let is_bare_floor = stack.top.is_floor();
        if is_bare_floor && let Some(other_player) = view.other_players_at(at).next() {
            stack.top =
                Symbol::new(format!("@{}", other_player.number), theme.color_style(other_player.color));
        }

        if view.slots_at(at).next().is_some() {
            let mark = Symbol::new(self.slot_mark(at), theme.preview);
            let first_number = mark.text.chars().nth(1).unwrap_or(' ');
            let is_second_row_free = has_second_row && (appearance.pile.is_empty() || stack.below.is_none());
            if is_second_row_free && !stack.top.is_floor() {
                stack.below = Some(mark);
            } else if is_bare_floor {
                stack.top = mark;
            } else {
                // There is no room for the mark, so the slot's number replaces the key of the thing in the cell.
                stack.top.replace_char(KEY_INDEX, first_number);
            }
        }

        if has_player {
            let [open, close] = view.window.color.brackets();
            let mut style = theme.color_style(view.window.color).bold();
            // In a tile of one row, an underline says that the player hides something.
            if rows == 1 && !stack.top.is_floor() {
                style = style.underlined();
            }
            stack = stack
                .covered_by(Symbol::new(format!("{open}@{}{close}", view.facing.ascii_arrow()), style), None);
        }
        stack
    }

    /// Returns the stack of a cell with no crate or player in it.
    fn ground(&self, at: Pos, state: u8, theme: &Theme) -> Stack {
        let level = self.view.level;
        let tile = self.view.tile(at);
        let is_ready_door = tile == Tile::Door && self.view.window.things.are_all_switches_on(level);
        let [left, right] = level.color_of(tile).unwrap_or_default().brackets();

        let top = tile_symbol(level, tile, if is_ready_door { 1 } else { state }, theme);
        let mut stack = Stack { top, below: None, border: None };
        match tile {
            Tile::Floor | Tile::Crate(_) => {}
            Tile::Rock => stack.border = Some(Border::solid('░')),
            Tile::Paint(_) => stack.border = Some(Border::solid(PAINT)),
            Tile::Door if is_ready_door => {
                stack.top.style = stack.top.style.reversed();
                stack.border = Some(Border { left: '|', fill: ' ', right: '|' });
            }
            Tile::Door => stack.border = Some(Border { left: '|', fill: '=', right: '|' }),
            // A plate lies flat, so it has no box.
            Tile::Switch(_) if level.plate_index(tile).is_some() => {}
            Tile::Switch(_) => stack.border = Some(Border { left, fill: SWITCH_FILL, right }),
            Tile::Wall(index) => {
                let fill = if state > 0 { '#' } else { '.' };
                if state > 0 {
                    stack.border = Some(Border { left, fill, right });
                }
                // Wall a2 has no room for its number beside its letter, so the number goes below.
                let ordinal = level.wall_label(index.into()).ordinal;
                if ordinal > 1 {
                    let digit = char::from_digit(ordinal as u32, 10).unwrap_or('+');
                    stack.below = Some(Symbol::new(format!("{left}{digit}{fill}{right}"), stack.top.style));
                }
            }
        }
        stack
    }

    /// Restyles a cell's top symbol for a hint, for fog, for an effect and for the editor's cursor.
    fn highlight(&self, symbol: &mut Symbol, at: Pos, theme: &Theme) {
        let view = self.view;
        let is_hint_target = view.hint_target() == Some(at);
        if is_hint_target || view.hint_route.iter().any(|(_, cell)| *cell == at) {
            if symbol.is_floor() {
                symbol.text = if is_hint_target { HINT_TARGET } else { HINT_STEP }.to_owned();
            }
            symbol.style = symbol.style.not_dim().patch(theme.hint).bold();
        }
        if matches!(view.sight.get(at), Sight::Remembered(_)) {
            symbol.style = symbol.style.not_bold().not_reversed().dim();
        }
        if is_hint_target || self.is_flashing(at) || view.is_selected(at) {
            symbol.style = inverted(symbol.style);
        }
    }

    /// Returns whether the running effect flashes a cell. This style flashes only what is easy to miss: the walls
    /// that a switch has toggled, the cells that a load has changed, and the cell of another window's save.
    fn is_flashing(&self, at: Pos) -> bool {
        let Some(effect) = &self.view.effect else { return false };
        let appearance_in = |window| Appearance::at(self.view.level, window, at);
        match &effect.kind {
            EffectKind::Load(moved) => {
                at == moved.after.at || appearance_in(&moved.before) != appearance_in(&moved.after)
            }
            EffectKind::Toggle(moved) => {
                matches!(self.view.tile(at), Tile::Wall(_))
                    && appearance_in(&moved.before).state != appearance_in(&moved.after).state
            }
            EffectKind::SaveElsewhere(saved_cell) => at == *saved_cell,
            EffectKind::Save | EffectKind::Win => false,
        }
    }
}

impl Stack {
    /// Puts `symbol` on top. The old top moves to the row below, unless it is bare floor.
    fn covered_by(self, symbol: Symbol, border: Option<Border>) -> Self {
        let below = if self.top.is_floor() { None } else { Some(self.top) };
        Self { top: symbol, below, border }
    }

    fn to_lines(&self, (width, rows): Size) -> Vec<Line<'static>> {
        let middle = middle_row(rows);
        let line = |row| match &self.below {
            _ if row == middle => self.symbol_line(&self.top, width),
            Some(below) if row == middle + 1 => self.symbol_line(below, width),
            _ => self.filler_line(width),
        };
        (0..rows).map(line).collect()
    }

    /// Returns a row with `symbol` in its middle.
    fn symbol_line(&self, symbol: &Symbol, width: u16) -> Line<'static> {
        let text = &symbol.text;
        let row = match self.border {
            // In a wide tile, the symbol's brackets move out to the edges of the box.
            Some(border) if width > SYMBOL_WIDTH && text.starts_with(border.left) => {
                let inner_length = if text.ends_with(border.right) { 2 } else { 3 };
                let inner: String = text.chars().skip(1).take(inner_length).collect();
                let fill = if border.fill == SWITCH_FILL { ' ' } else { border.fill };
                Border { fill, ..border }.row(&inner, width)
            }
            Some(Border { fill: PAINT, .. }) if text.contains(PAINT) => pad_centered(text, PAINT, width),
            _ => pad_centered(text, ' ', width),
        };
        Line::styled(row, symbol.style)
    }

    /// Returns a row with no symbol in it.
    fn filler_line(&self, width: u16) -> Line<'static> {
        let row = match self.border {
            Some(border) => border.row("", width),
            None => pad_centered("", ' ', width),
        };
        Line::styled(row, self.top.style.not_underlined())
    }

    /// Returns a row next to the top symbol that has no symbol in it, if the tile has such a row.
    fn free_row(&self, rows: u16) -> Option<u16> {
        match rows {
            3.. => Some(middle_row(rows) - 1),
            2 if self.below.is_none() => Some(1),
            _ => None,
        }
    }
}

impl Border {
    fn solid(fill: char) -> Self {
        Self { left: fill, fill, right: fill }
    }

    fn for_crates(pile: Pile) -> Self {
        let [left, right] = crate_brackets(pile);
        Self { left, fill: CRATE, right }
    }

    /// Returns one row of the box, with `text` in its middle.
    fn row(self, text: &str, width: u16) -> String {
        format!("{}{}{}", self.left, pad_centered(text, self.fill, width - 2), self.right)
    }
}

fn middle_row(rows: u16) -> u16 {
    (rows - 1) / 2
}

/// Swaps a style's ink and background, whether or not they are swapped already.
fn inverted(style: Style) -> Style {
    if style.add_modifier.contains(Modifier::REVERSED) {
        style.not_reversed()
    } else {
        style.not_dim().reversed()
    }
}

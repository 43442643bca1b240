//! A Salo room, and the panels that go with it.
//!
//! A tile is a bracket for its color, a key and a state: `[A/]` is red lever A, on. None of it needs color.

use std::borrow::Cow;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Board, Size, filled};
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::{Kind, Level, Tile};
use crate::games::salo::rules::{Move, Slots, Window};
use crate::games::salo::sight::{self, Sight};
use crate::play::salo::Table;
use crate::play::salo::words::state_name;
use crate::ui::layout::{Entry, Panel};
use crate::ui::theme::Theme;

pub struct Room<'a> {
    pub level: &'a Level,
    pub window: Window,
    pub facing: Dir,
    pub sight: Cow<'a, Grid<Sight>>,
    pub slots: Slots,
    pub route: &'a [(Move, Pos)],
    pub flash: &'a [Pos],
    pub cursor: Option<Pos>,
}

impl<'a> Room<'a> {
    pub fn at_start(level: &'a Level, cursor: Option<Pos>) -> Self {
        let window = Window::new(level);
        let all = || level.tiles.map(|_, tile| Sight::Visible(window.things.state_of(tile)));
        let sight = Cow::Owned(if cursor.is_some() { all() } else { sight::look(level, &window, None) });
        Self {
            level,
            window,
            facing: Dir::Up,
            sight,
            slots: Slots::default(),
            route: &[],
            flash: &[],
            cursor,
        }
    }

    pub fn of_pane(table: &'a Table, index: usize, flash: &'a [Pos]) -> Self {
        let pane = &table.panes[index];
        let route = table.route.as_ref().filter(|route| route.window == pane.seat.number);
        Self {
            level: &table.level,
            window: pane.now.window,
            facing: pane.facing,
            sight: Cow::Borrowed(&pane.sight),
            slots: table.record.snapshots(),
            route: route.map_or(&[], |route| &route.moves),
            flash: if index == table.focus { flash } else { &[] },
            cursor: None,
        }
    }

    /// The numbers of the slots whose cell this is.
    fn slot_mark(&self, at: Pos) -> String {
        let here = self.slots.iter().zip('1'..).filter(|(slot, _)| slot.is_some_and(|saved| saved.at == at));
        here.map(|(_, number)| number).collect()
    }
}

/// The four characters that stand for a switch or wall.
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
                (Kind::Timer(_), 0) => 't',
                (Kind::Timer(_), 10..) => return format!("{open}{}{state}", switch.key),
                (Kind::Timer(_), _) => char::from(b'0' + state),
            };
            (switch.key, sign)
        }
        _ => (' ', ' '),
    };
    String::from_iter([open, key, sign, close])
}

fn thing_style(level: &Level, tile: Tile, state: u8, theme: &Theme) -> Style {
    let style = theme.side(level.color_of(tile).unwrap_or_default());
    match (tile, state) {
        (Tile::Wall(_), 0) => style,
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

impl Room<'_> {
    fn ground(&self, at: Pos, state: u8, theme: &Theme) -> Face {
        let tile = self.level.tiles.get(at);
        let face = |core: &str, body, style| Face { core: core.to_owned(), body, style, beneath: None };
        match tile {
            Tile::Rock => face("░░░░", Some(['░'; 3]), theme.rock),
            Tile::Door if self.window.things.all_on(self.level) => {
                face("|++|", Some(['|', ' ', '|']), theme.good.bold().reversed())
            }
            Tile::Door => face("|+=|", Some(['|', '=', '|']), theme.good.bold()),
            Tile::Floor => face(".", None, theme.dim),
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

    /// The ground, with the slot's mark on it, and the player on top of both.
    fn face(&self, at: Pos, state: u8, is_tall: bool, theme: &Theme) -> Face {
        let mut face = self.ground(at, state, theme);
        let is_floor = self.level.tiles.get(at) == Tile::Floor;
        let slots = self.slot_mark(at);
        let mark = slots.get(..slots.len().min(2)).filter(|slots| !slots.is_empty());
        match mark.map(|slots| (format!("<{slots}>"), theme.accent.bold())) {
            Some(mark) if is_floor => (face.core, face.style) = mark,
            Some(mark) if is_tall && at != self.window.at => face.beneath = Some(mark),
            Some(_) => face.core.replace_range(3.., &slots[..1]),
            None => {}
        }
        if at != self.window.at {
            return face;
        }
        let [open, close] = self.window.color.brackets();
        let beneath = (face.core != ".").then_some((face.core, face.style));
        let style = theme.side(self.window.color).bold();
        let style = if beneath.is_some() && !is_tall { style.underlined() } else { style };
        Face {
            core: String::from_iter([open, '@', self.facing.pointer(), close]),
            body: None,
            style,
            beneath,
        }
    }
}

impl Board for Room<'_> {
    fn size(&self) -> Size {
        (self.level.tiles.width().into(), self.level.tiles.height().into())
    }

    fn tile_sizes(&self) -> &'static [Size] {
        &[(3, 1), (4, 1), (4, 2), (6, 3), (10, 5)]
    }

    fn focus(&self) -> Pos {
        self.cursor.unwrap_or(self.window.at)
    }

    fn tile(&self, at: Pos, (width, height): Size, theme: &Theme) -> Vec<Line<'static>> {
        let sight = self.sight.get(at);
        let Some(state) = sight.state() else { return Vec::new() };
        let Face { mut core, body, mut style, beneath } = self.face(at, state, height > 1, theme);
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
                Some(_) if state >= 10 => core.replace_range(2.., "+"),
                Some(slot @ '1'..='3') => core.replace_range(1..2, &slot.to_string()),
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

/// What a pane's player is, stands in and faces.
pub fn stance(table: &Table, index: usize) -> Vec<String> {
    let (pane, level) = (&table.panes[index], &table.level);
    let Window { at, things, color } = pane.now.window;
    let mut parts = vec![format!("you: {}", color.name())];
    if let under @ Tile::Wall(_) = level.tiles.get(at) {
        parts.push(format!(
            "in {} ({})",
            level.name_of(under),
            state_name(level, under, things.state_of(under))
        ));
    }
    let ahead = level.tiles.get(at.toward(pane.facing));
    parts.extend(
        (!matches!(ahead, Tile::Floor | Tile::Rock)).then(|| format!("facing {}", level.name_of(ahead))),
    );
    parts
}

/// Every thing that has been seen: each switch, and then the walls wired to it.
pub fn room_panel(table: &Table, theme: &Theme) -> Panel {
    let (level, narrator) = (&*table.level, table.narrator());
    let switch_of = |tile: &Tile| match *tile {
        Tile::Wall(index) => (level.walls[usize::from(index)].switch, true),
        Tile::Switch(index) => (index.into(), false),
        _ => (0, false),
    };
    let mut things: Vec<Tile> = narrator.seen().collect();
    things.sort_by_key(switch_of);
    let entry = |tile: Tile| {
        let state = narrator.known_state(tile).unwrap_or(0);
        let (switch, is_wall) = switch_of(&tile);
        let is_switch_seen = narrator.known_state(Tile::Switch(switch as u8)).is_some();
        let switch = level.switches[switch];
        let color = level.color_of(tile).unwrap_or_default().name();
        let is_in_sight =
            level.cells_of(tile).any(|at| matches!(table.pane().sight.get(at), Sight::Visible(_)));
        let shown = format!("{}{}", if is_in_sight { "" } else { "was " }, state_name(level, tile, state));
        let text = match switch.kind {
            _ if is_wall && !is_switch_seen => format!("{color} {}, {shown}", level.name_of(tile)),
            _ if is_wall => format!("{color} {} of {}, {shown}", level.name_of(tile), switch.key),
            Kind::Timer(steps) if state == 0 || !is_in_sight => {
                format!("{color} timer, {steps} steps, {shown}")
            }
            Kind::Timer(steps) => format!("{color} timer, {state} of {steps} left"),
            kind => format!("{color} {}, {shown}", kind.name()),
        };
        Entry::marked(Span::styled(emblem(level, tile, state), thing_style(level, tile, state, theme)), text)
    };
    let mut entries: Vec<Entry> = things.into_iter().map(entry).collect();
    if narrator.known_state(Tile::Door).is_some() {
        let is_ready = table.pane().now.window.things.all_on(level);
        let (mark, text) =
            if is_ready { ("|++|", "door, ready to open") } else { ("|+=|", "door: needs every switch on") };
        entries.push(Entry::marked(Span::styled(mark, theme.good.bold()), text));
    }
    Panel { title: if level.fog { "Room · seen so far" } else { "Room" }.to_owned(), entries, least: 0 }
}

/// Who wrote each slot, and what loading the chosen one would change.
pub fn slot_panel(table: &Table, theme: &Theme) -> Panel {
    let (level, narrator, pane) = (&*table.level, table.narrator(), table.pane());
    let writer = |slot: usize| match &table.record.slots[slot] {
        None => "empty".to_owned(),
        Some(saved) if saved.writer == pane.seat.id => "saved by you".to_owned(),
        Some(saved) if saved.window == pane.seat.number => "saved earlier".to_owned(),
        Some(saved) => format!("saved by window {}", saved.window),
    };
    let mut entries = Vec::new();
    if let Some(saved) = &table.record.slots[table.slot] {
        let text = narrator.preview(&pane.now.window, &saved.snapshot);
        entries.push(Entry::marked(
            Span::styled(format!("<{}>", table.slot + 1), theme.accent.bold()),
            format!("On load: {text}"),
        ));
    }
    for slot in (0..level.slots).filter(|slot| *slot != table.slot) {
        let holds = table.record.slots[slot]
            .as_ref()
            .map(|saved| narrator.preview(&pane.now.window, &saved.snapshot));
        entries.push(Entry::marked(
            Span::styled(format!("<{}>", slot + 1), theme.dim),
            holds.unwrap_or_else(|| writer(slot)),
        ));
    }
    let number =
        if level.slots > 1 { format!(" {} of {}", table.slot + 1, level.slots) } else { String::new() };
    Panel { title: format!("Slot{number} · {}", writer(table.slot)), entries, least: 3 }
}

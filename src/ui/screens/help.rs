//! Help: the level's note and legend in full, the rules, and every key.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Input, Nav, Screen};
use crate::games::Game;
use crate::games::grid::Dir;
use crate::play::{Play, Table};
use crate::settings::action::{ACTIONS, Action, Spec};
use crate::ui::app::Shell;
use crate::ui::boards::{salo, windup};
use crate::ui::layout::{Entry, Panel};
use crate::ui::paint::{Painter, centered, rows};
use crate::ui::theme::Theme;

const SALO: [&str; 6] = [
    "Open the door. It opens when every switch is on.",
    "[Red] things are saved. (Blue) things are not: a load puts them back as they began. A blue player's \
     place is not saved either, so the slot keeps the cell it had, or the start if it was empty.",
    "A wall toggles whenever its switch does. A load toggles nothing, so the two can end up out of step. \
     One that comes on around you does no harm, and you can step out. Walls show their switch's letter; \
     a second set is a2.",
    "Levers [A\\] [A/] stay put. Buttons [Ao] [A*] last one step, and timers [At] [A3] several. Only \
     steps count. Walls are off [a.] or on [a#], and <1> is the slot's cell.",
    "Every window on a room shares its slots, in this terminal or another.",
    "Uses, saves and loads are acts. Par is the fewest acts, with the fewest windows.",
];

const WINDUP: [&str; 4] = [
    "You are the wind. Get rid of every bunny before your moves run out.",
    "You slide until a piece or the edge stops you. Leaving a cell that a knob points at winds its \
     piece: +1 if it is on your right, -1 if on your left, up to 4.",
    "Entering a piece fires it, once for each charge, forward for + and backward for -. If it moves, you \
     ride along, and any other piece that ends up in your cell fires in turn.",
    "A bunny is gone when it falls into a hole or shares a cell with a wizard. On small tiles, the \
     arrows under a piece are its knobs.",
];

const EDITOR: [&str; 3] = [
    "Paint with the brush, by key or by mouse; the right button erases. A new wall or piece takes after \
     the last thing you painted or changed.",
    "Switch to the fields to set up the thing under the cursor, or the level. Left and right change a field.",
    "Saving fills in the par and solution that the solver has proved. A new level goes into your levels \
     folder, and so into the picker.",
];

pub struct Help {
    panels: Vec<Panel>,
    /// How many of the panels come before the list of keys.
    before_keys: usize,
    top: usize,
    /// The furthest that the last frame could be scrolled.
    limit: Cell<usize>,
}

fn prose(title: &str, paragraphs: &[&str]) -> Panel {
    Panel {
        title: title.to_owned(),
        entries: paragraphs.iter().map(|text| Entry::marked(Span::raw("-"), *text)).collect(),
        least: 0,
    }
}

impl Help {
    fn of(panels: Vec<Panel>) -> Self {
        Self { panels, before_keys: 0, top: 0, limit: Cell::new(usize::MAX) }
    }

    pub fn general() -> Self {
        Self::of(vec![prose(Game::Salo.title(), &SALO), prose(Game::Windup.title(), &WINDUP)])
    }

    pub fn for_editor(solver: Panel) -> Self {
        Self::of(vec![prose("Editor", &EDITOR), solver])
    }

    pub fn for_play(play: &Play, shell: &Shell) -> Self {
        let theme = Theme::new(&shell.settings, shell.abilities);
        let (level, note) = (&play.stage.entry.level, &play.stage.entry.level.about().note);
        let author = Some(&level.about().author)
            .filter(|author| !author.is_empty())
            .map(|author| format!("By {author}."));
        let about: Vec<&str> =
            [note.as_str()].into_iter().chain(author.as_deref()).filter(|text| !text.is_empty()).collect();
        let mut panels = match &play.table {
            Table::Salo(table) => {
                vec![prose("Rules", &SALO), salo::room_panel(table, &theme), salo::slot_panel(table, &theme)]
            }
            Table::Windup(table) => {
                vec![prose("Rules", &WINDUP), windup::legend(&table.level, &table.now.state, &theme)]
            }
        };
        panels.push(prose(&play.stage.entry.name(), &about));
        let mut recent: Vec<&str> =
            play.stage.log.lines().rev().take(12).map(|line| line.text.as_str()).collect();
        recent.reverse();
        panels.push(prose("Log", &recent));
        panels.retain(|panel| !panel.entries.is_empty());
        // Windup has few keys and many rules.
        Self { before_keys: if level.game() == Game::Windup { 2 } else { 0 }, ..Self::of(panels) }
    }
}

impl Screen for Help {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let area = centered(area, 100, area.height);
        let inside = painter.popup(area, "Help");
        let body = painter.footer(inside, &[(Action::Go(Dir::Up), "scroll"), (Action::Back, "back")]);
        let theme = painter.theme;
        let heading = |title: &str| Line::styled(title.to_owned(), theme.accent.bold());
        let columns = usize::from(body.width / 38).clamp(1, 2);
        let width = usize::from(body.width) / columns;
        let key = |spec: &Spec| {
            let keys = format!("{:<13} ", painter.keys.labels(spec.action));
            let room = width.saturating_sub(keys.chars().count());
            [Span::styled(keys, theme.accent), Span::raw(format!("{:<room$}", spec.help))]
        };
        let depth = ACTIONS.len().div_ceil(columns);
        let key_rows =
            (0..depth).map(|row| Line::from_iter(ACTIONS.iter().skip(row).step_by(depth).flat_map(key)));
        let section = |panel: &Panel| {
            let lines = panel.entries.iter().flat_map(|entry| entry.lines(body.width));
            [heading(&panel.title)].into_iter().chain(lines).collect::<Vec<_>>()
        };
        let mut sections: Vec<Vec<Line>> = self.panels.iter().map(section).collect();
        sections.insert(self.before_keys, [heading("Keys")].into_iter().chain(key_rows).collect());
        let lines = sections.join(&Line::default());
        self.limit.set(lines.len().saturating_sub(body.height.into()));
        if self.top < self.limit.get() {
            painter.line(
                rows(inside, inside.height.saturating_sub(1), 1),
                Line::styled("more ↓", theme.hint).right_aligned(),
            );
        }
        painter.lines(body, lines.into_iter().skip(self.top.min(self.limit.get())));
    }

    fn input(&mut self, input: Input, _: &mut Shell) -> Nav {
        self.top = self.top.saturating_add_signed(3 * input.rows()).min(self.limit.get());
        if matches!(input.action(), Some(Action::Back | Action::Help | Action::Use)) {
            Nav::Back
        } else {
            Nav::Stay
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

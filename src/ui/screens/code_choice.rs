//! The levels whose codes were pasted together.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::preview::{self, list_and_side};
use super::{Input, Nav, Screen, destination_for, menu_input};
use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::store::entry::Entry;
use crate::text::pluralize;
use crate::ui::paint::{Painter, rows};
use crate::ui::shell::Shell;

pub struct CodeChoice {
    levels: Vec<Entry>,
    chosen: usize,
}

impl CodeChoice {
    pub fn new(levels: Vec<Entry>) -> Self {
        Self { levels, chosen: 0 }
    }
}

impl Screen for CodeChoice {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let area = painter.draw_footer(
            area,
            &[(Action::Go(Dir::Up), "move"), (Action::Use, "play"), (Action::Back, "back")],
        );
        painter.draw_header(rows(area, 0, 1), "SALO", &pluralize(self.levels.len(), "share code"), "");
        let (list, side) = list_and_side(rows(area, 1, u16::MAX));
        painter.draw_list(list, self.levels.len(), self.chosen, |row| Line::raw(self.levels[row].name()));
        if let Some(level) = self.levels.get(self.chosen) {
            preview::draw(painter, side, level, None);
        }
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        if !input.choose(&mut self.chosen, self.levels.len()) {
            return menu_input(&input, shell);
        }
        let level = self.levels.get(self.chosen).and_then(|level| destination_for(Ok(level.clone()), shell));
        level.map_or(Nav::Stay, |level| level.open_on_top(shell))
    }
}

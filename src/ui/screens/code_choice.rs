//! The screen that opens when a pasted text has several share codes in it, so that the player can pick one.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Nav, Screen, ScreenInput, handle_menu_input, level_destination, preview};
use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;
use crate::text::pluralize;
use crate::ui::paint::{Painter, rows};
use crate::ui::shell::Shell;

/// A list of the levels whose share codes were pasted together.
pub struct CodeChoice {
    levels: Vec<LevelEntry>,
    /// The index of the selected level.
    selected: usize,
}

impl CodeChoice {
    pub fn new(levels: Vec<LevelEntry>) -> Self {
        Self { levels, selected: 0 }
    }
}

impl Screen for CodeChoice {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let hints = [(Action::Go(Dir::Up), "move"), (Action::Use, "play"), (Action::Back, "back")];
        let body = painter.draw_footer(area, &hints);
        painter.draw_header(rows(body, 0, 1), "SALO", &pluralize(self.levels.len(), "share code"), "");

        let (list_area, preview_area) = preview::split_area(rows(body, 1, u16::MAX));
        painter
            .draw_list(list_area, self.levels.len(), self.selected, |row| Line::raw(self.levels[row].name()));
        if let Some(level) = self.levels.get(self.selected) {
            preview::draw(painter, preview_area, level, None);
        }
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        let is_picked = input.apply_to_list(&mut self.selected, self.levels.len());
        if !is_picked {
            return handle_menu_input(&input, shell);
        }
        let Some(level) = self.levels.get(self.selected) else { return Nav::Stay };
        level_destination(Ok(level.clone()), shell)
            .map_or(Nav::Stay, |destination| destination.open_on_top(shell))
    }
}

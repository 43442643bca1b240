//! The screen on which a guest waits for the host. It replaces itself with the level that the host opens.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{Nav, Screen, ScreenInput, level_destination};
use crate::play::guest::hosts_level;
use crate::settings::action::Action;
use crate::store::lookup;
use crate::ui::paint::{Painter, centered, wrap_lines};
use crate::ui::shell::Shell;

/// The screen that a guest sees until the host is in a level.
pub struct LobbyScreen;

impl Screen for LobbyScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let area = painter.draw_footer(area, &[(Action::Use, "play alone"), (Action::Quit, "quit")]);
        let text =
            format!("Hello, {}. Waiting for the host to choose a room...", shell.context.store.player());
        let lines = wrap_lines(&text, area.width, Style::new());
        let middle = centered(area, area.width, lines.len() as u16);
        painter.draw_lines(middle, lines.into_iter().map(Line::centered));
    }

    fn handle_input(&mut self, input: ScreenInput, _: &mut Shell) -> Nav {
        if matches!(input.action(), Some(Action::Use | Action::Back)) { Nav::Back } else { Nav::Stay }
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        let Some(bookmark) = hosts_level(&shell.neighbors) else { return Nav::Stay };
        level_destination(lookup::from_bookmark(bookmark), shell).map_or(Nav::Back, Nav::Replace)
    }
}

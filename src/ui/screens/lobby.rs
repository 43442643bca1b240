//! A guest, waiting for the host to choose a level.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{Input, Nav, Screen, enter};
use crate::play::guest::hosts_level;
use crate::settings::action::Action;
use crate::store::lookup;
use crate::ui::paint::{Painter, centered, wrapped};
use crate::ui::shell::Shell;

pub struct Lobby;

impl Screen for Lobby {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let area = painter.footer(area, &[(Action::Use, "play alone"), (Action::Quit, "quit")]);
        let text =
            format!("Hello, {}. Waiting for the host to choose a room...", shell.context.store.player());
        let lines = wrapped(&text, area.width, Style::new());
        painter.lines(centered(area, area.width, lines.len() as u16), lines.into_iter().map(Line::centered));
    }

    fn input(&mut self, input: Input, _: &mut Shell) -> Nav {
        if matches!(input.action(), Some(Action::Use | Action::Back)) { Nav::Back } else { Nav::Stay }
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        match hosts_level(&shell.neighbors).map(lookup::from_bookmark) {
            Some(entry) => enter(entry, shell).map_or(Nav::Back, Nav::Replace),
            None => Nav::Stay,
        }
    }
}

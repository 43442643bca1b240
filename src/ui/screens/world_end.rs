//! The page between two worlds. The players walk down a hall, which takes the colors of the next world.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use web_time::Instant;

use super::hall::{Hall, MAX_PARAGRAPH_WIDTH};
use super::{Destination, Nav, Screen, ScreenInput, go_to_world_map};
use crate::play::journey::{Journey, WorldEnd};
use crate::play::session::Playlist;
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;
use crate::ui::paint::{Painter, padded, wrap_lines};
use crate::ui::shell::Shell;
use crate::words::world_end;

/// The screen that follows the win which completes a world's main path.
pub struct WorldEndScreen {
    hall: Hall,
    title: String,
    paragraphs: Vec<String>,
    next_room: &'static LevelEntry,
    /// The playlist that the player was following, which the next room takes over.
    playlist: Playlist,
}

impl WorldEndScreen {
    pub fn new(end: WorldEnd, playlist: Playlist, shell: &Shell) -> Self {
        let next_world = end.next_room.world_index().unwrap_or(end.world_index);
        let mut hall = Hall::through(vec![end.world_index, next_world]);
        hall.walk_part_way(1, 1, shell);
        Self {
            hall,
            title: world_end::title(end),
            paragraphs: world_end::paragraphs(end, &Journey::read(&shell.context.store)),
            next_room: end.next_room,
            playlist,
        }
    }
}

impl Screen for WorldEndScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let area = painter.draw_footer(area, &[(Action::Use, "go on"), (Action::Back, "map")]);
        let width = padded(area).width.min(MAX_PARAGRAPH_WIDTH);
        let mut lines = vec![Line::styled(self.title.clone(), painter.theme.accent.bold())];
        for paragraph in &self.paragraphs {
            lines.push(Line::default());
            lines.extend(wrap_lines(paragraph, width, Style::new()));
        }
        self.hall.draw_above(lines, 0, painter, area);
    }

    fn handle_input(&mut self, input: ScreenInput, _: &mut Shell) -> Nav {
        match input.action() {
            Some(Action::Use) => {
                Nav::Replace(Destination::level(self.next_room.clone(), std::mem::take(&mut self.playlist)))
            }
            Some(Action::Back | Action::WorldMap) => go_to_world_map(),
            _ => Nav::Stay,
        }
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        self.hall.advance(shell.now);
        Nav::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.hall.deadline()
    }
}

//! The screen that is shown while an endless puzzle is being generated. It replaces itself with the puzzle.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Destination, KeyPress, Nav, Screen, ScreenInput};
use crate::play::endless::Endless;
use crate::play::session::Playlist;
use crate::settings::action::Action;
use crate::ui::paint::{Painter, centered};
use crate::ui::shell::Shell;

const MAX_EARLY_INPUTS: usize = 10_000;

/// The screen that waits for an endless puzzle, and queues the player's input meanwhile.
pub struct WaitingScreen {
    /// The run that is generating the puzzle. It is `None` once it has been handed to the play screen.
    endless: Option<Endless>,
    /// What the player has pressed while waiting, which is played in the puzzle once that is ready.
    early_inputs: Vec<ScreenInput>,
}

impl WaitingScreen {
    pub fn new(endless: Endless) -> Self {
        Self { endless: Some(endless), early_inputs: Vec::new() }
    }
}

impl Screen for WaitingScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let area = painter.draw_footer(area, &[(Action::Back, "back")]);
        painter.draw_line(centered(area, area.width, 1), Line::raw("Finding a puzzle...").centered());
    }

    fn handle_input(&mut self, input: ScreenInput, _: &mut Shell) -> Nav {
        if input.action() == Some(Action::Back) {
            return Nav::Back;
        }
        if self.early_inputs.len() < MAX_EARLY_INPUTS {
            self.early_inputs.push(input);
        }
        Nav::Stay
    }

    fn allows_in_burst(&self, _: KeyPress) -> bool {
        true
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        let Some(endless) = &mut self.endless else { return Nav::Stay };
        match endless.poll(&shell.context.jobs) {
            None => Nav::Stay,
            Some(Ok(entry)) => Nav::Replace(Destination::Level {
                entry: Box::new(entry),
                playlist: self.endless.take().map_or(Playlist::Campaign, Playlist::Endless),
                early_inputs: std::mem::take(&mut self.early_inputs),
            }),
            Some(Err(error)) => {
                shell.warn(format!("No puzzle was found: {error}"));
                Nav::Back
            }
        }
    }
}

//! The moment before an endless puzzle is ready.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Destination, Input, Nav, Press, Screen, Sequel};
use crate::play::endless::Endless;
use crate::settings::action::Action;
use crate::ui::paint::{Painter, centered};
use crate::ui::shell::Shell;

const MOST_EARLY_KEYS: usize = 10_000;

pub struct Waiting {
    /// `None` once it has been handed on.
    endless: Option<Endless>,
    /// Keys that came early, which belong to the puzzle.
    early: Vec<Input>,
}

impl Waiting {
    pub fn new(endless: Endless) -> Self {
        Self { endless: Some(endless), early: Vec::new() }
    }
}

impl Screen for Waiting {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let area = painter.draw_footer(area, &[(Action::Back, "back")]);
        painter.draw_line(centered(area, area.width, 1), Line::raw("Finding a puzzle...").centered());
    }

    fn handle_input(&mut self, input: Input, _: &mut Shell) -> Nav {
        if input.action() == Some(Action::Back) {
            return Nav::Back;
        }
        self.early.extend((self.early.len() < MOST_EARLY_KEYS).then_some(input));
        Nav::Stay
    }

    fn allows_in_burst(&self, _: Press) -> bool {
        true
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        match self.endless.as_mut().and_then(|endless| endless.take(&shell.context.jobs)) {
            None => Nav::Stay,
            Some(Ok(entry)) => {
                let sequel = self.endless.take().map_or(Sequel::Campaign, Sequel::Endless);
                Nav::Replace(Destination::Level {
                    entry: Box::new(entry),
                    sequel,
                    early: std::mem::take(&mut self.early),
                })
            }
            Some(Err(why)) => {
                shell.warn(format!("No puzzle was found: {why}"));
                Nav::Back
            }
        }
    }
}

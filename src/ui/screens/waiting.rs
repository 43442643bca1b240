//! The moment before a generated puzzle is ready.

use std::time::Instant;

use jiff::civil::Date;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Destination, Input, Nav, Screen, Sequel};
use crate::games::Game;
use crate::job::Job;
use crate::play::daily;
use crate::play::endless::Endless;
use crate::settings::action::Action;
use crate::store::entry::Entry;
use crate::ui::paint::{Painter, centered};
use crate::ui::shell::Shell;

pub struct Waiting {
    daily: Option<Job<Result<Entry, String>>>,
    endless: Option<Endless>,
    /// Keys that came early, which belong to the puzzle.
    early: Vec<Input>,
}

impl Waiting {
    pub fn daily(game: Game, date: Date, shell: &Shell) -> Self {
        let job = Job::start(&shell.context.wake, move |budget, send| {
            send(daily::puzzle(game, date, &budget.monitor))
        });
        Self { daily: Some(job), endless: None, early: Vec::new() }
    }

    pub fn endless(endless: Endless) -> Self {
        Self { daily: None, endless: Some(endless), early: Vec::new() }
    }
}

impl Screen for Waiting {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let area = painter.footer(area, &[(Action::Back, "back")]);
        painter.line(centered(area, area.width, 1), Line::raw("Finding a puzzle...").centered());
    }

    fn input(&mut self, input: Input, _: &mut Shell) -> Nav {
        if input.action() == Some(Action::Back) {
            return Nav::Back;
        }
        self.early.push(input);
        Nav::Stay
    }

    fn advance(&mut self, _: Instant, shell: &mut Shell) -> Nav {
        let daily = self.daily.as_ref().and_then(Job::poll);
        match daily.or_else(|| self.endless.as_mut()?.take(&shell.context.wake)) {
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
                shell.notices.push(format!("No puzzle was found: {why}"));
                Nav::Back
            }
        }
    }
}

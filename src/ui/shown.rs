//! A level in play with its log and its animation, for the play screen and for watching a solution.

use super::animation::Animation;
use super::games::{Drawn, Picture};
use super::layout::Scene;
use super::paint::KeyHint;
use super::shell::Shell;
use crate::play::request::Request;
use crate::play::visit::Context;
use crate::play::{self, News};
use crate::store::entry::Entry;
use crate::words::log::Log;

pub struct ShownGame<G: ?Sized = dyn Drawn> {
    pub game: Box<G>,
    pub log: Log,
    pub animation: Animation,
}

impl ShownGame {
    pub fn open(entry: Entry, context: &Context, shell: &Shell) -> Self {
        Self::of(play::open!(entry, context => dyn Drawn), shell)
    }
}

impl<G: Drawn + ?Sized> ShownGame<G> {
    pub fn of(game: Box<G>, shell: &Shell) -> Self {
        let mut shown = Self { game, log: Log::default(), animation: Animation::default() };
        shown.tell(shell);
        shown
    }

    /// Puts the game's events in the log.
    pub fn tell(&mut self, shell: &Shell) {
        self.game.tell(&shell.voice(), &mut self.log);
    }

    pub fn is_won(&self) -> bool {
        self.game.visit().victory.is_some()
    }

    pub fn act(&mut self, request: Request, shell: &Shell) {
        if self.is_won() {
            return;
        }
        self.log.age();
        self.game.act(request);
        self.tell(shell);
        self.animate(shell);
    }

    pub fn catch_up(&mut self, shell: &Shell) {
        if self.game.catch_up(&shell.neighbors) == News::Visible {
            self.animate(shell);
        }
        self.tell(shell);
    }

    fn animate(&mut self, shell: &Shell) {
        self.animation =
            Animation::of(if shell.settings.animation { self.game.frames() } else { Vec::new() });
    }

    pub fn scene<'a>(&'a self, picture: Picture<'a>, keys: Vec<KeyHint>) -> Scene<'a> {
        let Picture { brand, count, panes, focus, panels, .. } = picture;
        let (visit, level) = (self.game.visit(), &self.game.visit().entry.level);
        let par = level.par().map_or("-".to_owned(), |par| par.acts.to_string());
        let best = match (visit.best.as_ref().map(|best| best.score), level.par()) {
            (None, _) => String::new(),
            (Some(best), _) if level.needs_more_windows_than(best) => String::new(),
            (Some(best), Some(par)) if best.windows > par.windows => {
                format!(" · best {} in {} windows", best.acts, best.windows)
            }
            (Some(best), _) => format!(" · best {}", best.acts),
        };
        let status = if self.game.is_thinking() {
            "thinking...".to_owned()
        } else if !visit.has_score() {
            String::new()
        } else {
            format!("{count} · par {par}{best}")
        };
        Scene {
            brand,
            name: visit.entry.name(),
            status,
            panes,
            focus,
            panels,
            keys,
            note: &level.about().note,
            log: &self.log,
        }
    }
}

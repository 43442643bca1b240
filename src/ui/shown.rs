//! A level in play with its log and its animation, for the play screen and for watching a solution.

use super::animation::Animation;
use super::games::{Drawn, Picture};
use super::layout::Scene;
use super::paint::KeyHint;
use super::shell::Shell;
use crate::play::context::Context;
use crate::play::request::Request;
use crate::play::session::{Reply, Sequel, Session};
use crate::play::{self, News};
use crate::store::entry::Entry;
use crate::words::log::Log;

pub struct ShownGame<G: ?Sized = dyn Drawn> {
    pub session: Session<G>,
    pub log: Log,
    pub animation: Animation,
}

impl ShownGame {
    pub fn open(entry: Entry, sequel: Sequel, context: &Context, shell: &Shell) -> Self {
        Self::new(Session::new(play::open!(entry, context => dyn Drawn), sequel), shell)
    }
}

impl<G: Drawn + ?Sized> ShownGame<G> {
    pub fn new(session: Session<G>, shell: &Shell) -> Self {
        let mut shown = Self { session, log: Log::default(), animation: Animation::default() };
        shown.log_events(shell);
        shown
    }

    /// Puts the game's events in the log.
    pub fn log_events(&mut self, shell: &Shell) {
        self.session.game.log_events(&shell.voice(), &mut self.log);
    }

    pub fn request(&mut self, request: Request, shell: &Shell) -> Reply {
        self.show(|session| session.request(request), shell)
    }

    pub fn say_yes(&mut self, shell: &Shell) -> Reply {
        self.show(Session::say_yes, shell)
    }

    /// Tells and animates whatever `step` makes happen.
    fn show(&mut self, step: impl FnOnce(&mut Session<G>) -> Reply, shell: &Shell) -> Reply {
        let was_won = self.session.is_won();
        let reply = step(&mut self.session);
        if reply == Reply::Played && !was_won {
            self.log.age();
            self.log_events(shell);
            self.animate(shell);
        }
        reply
    }

    pub fn catch_up(&mut self, shell: &Shell) {
        if self.session.game.catch_up(&shell.neighbors) == News::Visible {
            self.animate(shell);
        }
        self.log_events(shell);
    }

    fn animate(&mut self, shell: &Shell) {
        let frames = if shell.settings.animation { self.session.game.animation_frames() } else { Vec::new() };
        self.animation = Animation::start(frames, shell.now);
    }

    pub fn scene<'a>(&'a self, picture: Picture<'a>, keys: Vec<KeyHint>) -> Scene<'a> {
        let Picture { brand, progress: count, panes, focus, panels, .. } = picture;
        let (visit, level) = (self.session.game.visit(), &self.session.game.visit().entry.level);
        let par = level.par().map_or("-".to_owned(), |par| par.acts.to_string());
        let best = match (visit.best.as_ref().map(|best| best.score), level.par()) {
            (None, _) => String::new(),
            (Some(best), _) if level.claims_more_windows_than(best) => String::new(),
            (Some(best), Some(par)) if best.windows > par.windows => {
                format!(" · best {} in {} windows", best.acts, best.windows)
            }
            (Some(best), _) => format!(" · best {}", best.acts),
        };
        let status = if self.session.game.is_thinking() {
            "thinking...".to_owned()
        } else if !visit.has_score() {
            String::new()
        } else {
            format!("{count} · par {par}{best}")
        };
        Scene {
            brand,
            title: visit.entry.name(),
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

//! A level in play, with the log and the animation that show what happens in it.
//!
//! The play, map and watch screens each hold one [`GameDisplay`], and send their requests through it.

use super::animation::Animation;
use super::games::{DrawnPlay, FrameState, Picture, Reveal};
use super::layout::Scene;
use super::paint::KeyHint;
use super::shell::Shell;
use super::theme::Theme;
use crate::games::{Level, Score};
use crate::play::context::Context;
use crate::play::request::Request;
use crate::play::session::{Playlist, Session, SessionReply};
use crate::play::visit::Visit;
use crate::play::{self, CatchUpOutcome};
use crate::store::entry::LevelEntry;
use crate::words::log::Log;

/// A session whose events are logged and animated.
///
/// `G` is normally a trait object. The map screen names the concrete type, in order to call the map's own methods.
pub struct GameDisplay<G: ?Sized = dyn DrawnPlay> {
    pub session: Session<G>,
    pub log: Log,
    pub animation: Animation,
}

impl GameDisplay {
    /// Starts playing `entry`, whichever game it is a level of.
    pub fn open(entry: LevelEntry, playlist: Playlist, context: &Context, shell: &Shell) -> Self {
        let game = play::open!(entry, context => dyn DrawnPlay);
        Self::new(Session::new(game, playlist), shell)
    }
}

impl<G: DrawnPlay + ?Sized> GameDisplay<G> {
    pub fn new(session: Session<G>, shell: &Shell) -> Self {
        let mut display = Self { session, log: Log::default(), animation: Animation::default() };
        display.log_events(shell);
        display
    }

    pub fn visit(&self) -> &Visit {
        self.session.game.visit()
    }

    pub fn is_won(&self) -> bool {
        self.session.is_won()
    }

    /// Sends `request` to the game, and shows what happens.
    pub fn handle(&mut self, request: Request, shell: &Shell) -> SessionReply {
        self.run_and_show(|session| session.handle(request), shell)
    }

    /// Confirms the request that is waiting for a yes or no, and shows what happens.
    pub fn confirm(&mut self, shell: &Shell) -> SessionReply {
        self.run_and_show(Session::confirm, shell)
    }

    /// Reads what other processes have done in this level, and shows it.
    pub fn catch_up(&mut self, shell: &Shell) {
        if self.session.game.catch_up(&shell.neighbors) == CatchUpOutcome::VisibleEvent {
            self.start_animation(shell);
        }
        self.log_events(shell);
    }

    /// Ends the animation at once, so that the boards show the current position.
    pub fn skip_animation(&mut self) {
        self.animation = Animation::default();
    }

    /// Returns the game's boards and panels, at the current frame of the animation.
    pub fn picture(&self, reveal: Reveal, theme: &Theme, shell: &Shell) -> Picture<'_> {
        let frame_state = FrameState { frame: self.animation.frame(), pointer: shell.pointer, reveal };
        self.session.game.picture(frame_state, theme)
    }

    /// Puts `picture` together with the header, the log and the key hints, ready to be drawn.
    pub fn scene<'a>(&'a self, picture: Picture<'a>, key_hints: Vec<KeyHint>) -> Scene<'a> {
        let entry = &self.visit().entry;
        Scene {
            brand: picture.brand,
            title: entry.name(),
            status: self.describe_status(&picture.progress),
            panes: picture.panes,
            focus: picture.focus,
            panels: picture.panels,
            key_hints,
            note: &entry.level.about().note,
            log: &self.log,
        }
    }

    /// Returns the text at the right of the header, such as "acts 3 · par 5 · best 6".
    fn describe_status(&self, progress: &str) -> String {
        if self.session.game.is_searching_for_hint() {
            return "thinking...".to_owned();
        }
        let visit = self.visit();
        if !visit.has_score() {
            return String::new();
        }
        let level = &visit.entry.level;
        let par = level.par().map_or("-".to_owned(), |par| par.acts.to_string());
        let best = visit.best.as_ref().map_or(String::new(), |best| describe_best(best.score, level));
        format!("{progress} · par {par}{best}")
    }

    /// Runs `step` on the session, and logs and animates whatever it makes happen.
    fn run_and_show(
        &mut self,
        step: impl FnOnce(&mut Session<G>) -> SessionReply,
        shell: &Shell,
    ) -> SessionReply {
        let was_won = self.is_won();
        let reply = step(&mut self.session);
        if reply == SessionReply::Handled && !was_won {
            self.log.mark_all_seen();
            self.log_events(shell);
            self.start_animation(shell);
        }
        reply
    }

    /// Moves the game's new events into the log, as sentences.
    fn log_events(&mut self, shell: &Shell) {
        self.session.game.log_events(&shell.voice(), &mut self.log);
    }

    fn start_animation(&mut self, shell: &Shell) {
        let frames = if shell.settings.animation { self.session.game.animation_frames() } else { Vec::new() };
        self.animation = Animation::start(frames, shell.now);
    }
}

/// Returns the end of the header's status, such as " · best 6". It is empty if `best` uses fewer windows than
/// the level claims to need, because the score and the claim then contradict each other.
fn describe_best(best: Score, level: &Level) -> String {
    if level.claims_more_windows_than(best) {
        String::new()
    } else if level.par().is_some_and(|par| best.windows > par.windows) {
        format!(" · best {} in {} windows", best.acts, best.windows)
    } else {
        format!(" · best {}", best.acts)
    }
}

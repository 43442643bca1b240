//! A level in play, with the log and the animation that show what happens in it.
//!
//! The play, map and watch screens each hold one [`GameDisplay`], and send their requests through it.

use super::animation::Animation;
use super::games::{DrawnPlay, FrameState, Picture, Reveal};
use super::layout::{Message, Scene, TitleRow};
use super::paint::KeyHint;
use super::shell::Shell;
use super::theme::Theme;
use crate::games::{Level, Score};
use crate::play::context::Context;
use crate::play::request::Request;
use crate::play::session::{Playlist, Session, SessionReply};
use crate::play::visit::Visit;
use crate::play::{self, CatchUpOutcome};
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;
use crate::words::log::{Log, Tone};
use crate::words::wins;

/// A session whose events are logged and animated.
///
/// `G` is normally a trait object. The map screen names the concrete type, in order to call the map's own methods.
pub struct GameDisplay<G: ?Sized = dyn DrawnPlay> {
    pub session: Session<G>,
    pub log: Log,
    pub animation: Animation,
    /// Whether the board shows the room as a load would leave it.
    is_peeking: bool,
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
        let mut display =
            Self { session, log: Log::default(), animation: Animation::default(), is_peeking: false };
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

    /// Starts or ends a peek at a load. Returns `true` if that is all that an input with this `action` does.
    ///
    /// During a peek, a load goes ahead, another slot can be chosen, and anything else only ends the peek.
    pub fn handle_peek(&mut self, action: Option<Action>, shell: &Shell) -> bool {
        let was_peeking = self.peek_message(shell).is_some();
        self.is_peeking = false;
        match action {
            Some(Action::Slot(_) | Action::Pocket) if was_peeking => {
                self.is_peeking = true;
                false
            }
            Some(Action::Load) => false,
            Some(Action::Peek) if !was_peeking && !self.is_won() => {
                self.log.mark_all_seen();
                match self.session.game.describe_peek(&shell.voice()) {
                    Ok(_) => self.is_peeking = true,
                    Err(reason) => self.log.push(Tone::Plain, reason),
                }
                true
            }
            _ => was_peeking,
        }
    }

    /// Returns the message of the peek, or `None` if there is no peek. Another window may have emptied the slot.
    fn peek_message(&self, shell: &Shell) -> Option<String> {
        if !self.is_peeking || self.is_won() {
            return None;
        }
        self.session.game.describe_peek(&shell.voice()).ok()
    }

    /// Returns the screen at the current frame of the animation, ready to be drawn.
    pub fn scene(&self, reveal: Reveal, key_hints: Vec<KeyHint>, theme: &Theme, shell: &Shell) -> Scene<'_> {
        let peek_message = self.peek_message(shell);
        let is_peeking = peek_message.is_some();
        let frame_state =
            FrameState { frame: self.animation.frame(), pointer: shell.pointer, reveal, is_peeking };
        let picture = self.session.game.picture(frame_state, theme, &shell.voice());

        let entry = &self.visit().entry;
        let status = self.describe_status(&picture);
        let mut scene = Scene {
            title: TitleRow { name: entry.name(), details: picture.details, status },
            panes: picture.panes,
            focus: picture.focus,
            load_preview: picture.load_preview,
            shows_load_preview: !is_peeking && !self.is_won(),
            pocket: picture.pocket,
            panel: None,
            message: Message::new(&self.log, picture.standing),
            key_hints,
        };
        if let Some(text) = peek_message {
            scene.title.details = vec!["Peeking".to_owned()];
            let style = scene.load_preview.as_ref().map(|preview| preview.style).unwrap_or_default();
            scene.message = Message::for_peek(text, style);
            scene.key_hints = vec![(Action::Load, "load"), (Action::Peek, "or any other key: back")];
        }
        scene
    }

    pub fn is_peeking(&self) -> bool {
        self.is_peeking
    }

    /// Returns the phrases at the right of the title row, such as "3 acts", "par 5" and "best 6".
    fn describe_status(&self, picture: &Picture) -> Vec<String> {
        if self.session.game.is_searching_for_hint() {
            return vec!["thinking...".to_owned()];
        }
        let visit = self.visit();
        if !visit.has_score() {
            return Vec::new();
        }
        if picture.has_lost_score {
            return vec!["no score".to_owned()];
        }
        let level = &visit.entry.level;
        let mut phrases = picture.progress.clone();
        phrases.extend(level.par().map(|par| wins::describe_par(par, picture.shows_par_windows)));
        phrases.extend(visit.best.as_ref().and_then(|best| describe_best(best.score, level)));
        phrases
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

/// Returns a phrase such as "best 6". There is none if `best` uses fewer windows than the level claims to need,
/// because the score and the claim then contradict each other.
fn describe_best(best: Score, level: &Level) -> Option<String> {
    if level.claims_more_windows_than(best) {
        None
    } else if level.par().is_some_and(|par| best.windows > par.windows) {
        Some(format!("best {} in {} windows", best.acts, best.windows))
    } else {
        Some(format!("best {}", best.acts))
    }
}

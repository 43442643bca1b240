//! The flow of play that both front ends share: when to ask for confirmation, and which level comes next.
//!
//! A front end sends every request through a [`Session`], and acts on the [`SessionReply`]. Going to another level makes a
//! new session, so a question that was asked in one level can never be answered in another.

use std::rc::Rc;

use super::Play;
use super::endless::Endless;
use super::journey::{Journey, Place};
use super::request::{Request, RequestKind};
use crate::games::salo::attempt::AttemptId;
use crate::settings::action::Action;
use crate::store::entry::{LevelEntry, Pack};

/// The level in play, with any question that is waiting for the player's answer.
///
/// `G` is the trait object through which the front end sees the game, such as `dyn NarratedPlay`.
pub struct Session<G: ?Sized> {
    pub game: Box<G>,
    pub playlist: Playlist,
    pending: Option<PendingQuestion>,
}

/// A yes-or-no question that is asked before something that the player may regret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Start over? That ends the attempt in every window, and cannot be undone.
    StartOver,
    /// Watch the solution? That counts as help.
    Watch,
    /// Edit a copy of this unsolved level? The editor shows the solution, which counts as help.
    EditCopy,
}

/// A question that has been asked and not answered.
#[derive(Clone, Copy)]
struct PendingQuestion {
    question: Question,
    /// The attempt during which the question was asked.
    attempt: Option<AttemptId>,
}

/// What the front end must do after a request or an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionReply {
    /// Show the game's events, if it has any. There is nothing else to do.
    Handled,
    /// Put this question to the player, and give their answer to the session.
    Ask(Question),
    /// Leave the level for this place.
    GoTo(Place),
    /// Show the solution. It has already been counted as help.
    ShowSolution,
    /// Open a copy of the level in the editor.
    EditCopy,
}

/// Where the levels after the current one come from. A front end hands it on from one session to the next.
#[derive(Default)]
pub enum Playlist {
    /// The built-in levels. This is also the default for a level whose pack is not known yet.
    #[default]
    Campaign,
    /// The built-in levels, for a player who came in from the map and returns to it on leaving.
    WorldMap,
    Pack(Rc<Pack>),
    Endless(Endless),
}

/// What follows the level in play.
pub enum NextLevel {
    /// The player is a guest who has won with the host, and goes wherever the host goes.
    WithTheHost,
    /// A built-in level, or the ending.
    Place(Place),
    /// The next level of the same pack.
    InPack(Box<LevelEntry>),
    /// The next puzzle of the session's endless run.
    Endless,
    Nothing,
}

/// Returns whether the editor would show the player a solution that they have not found. It shows none for a copy of a
/// pocket room.
pub fn would_editing_spoil(entry: &LevelEntry, is_solved: bool) -> bool {
    !is_solved && entry.level.as_pocket_room().is_none()
}

impl Question {
    /// Returns the action that raises this question.
    pub fn action(self) -> Action {
        match self {
            Self::StartOver => Action::StartOver,
            Self::Watch => Action::Watch,
            Self::EditCopy => Action::Edit,
        }
    }
}

impl<G: Play + ?Sized> Session<G> {
    pub fn new(game: Box<G>, playlist: Playlist) -> Self {
        Self { game, playlist, pending: None }
    }

    pub fn is_won(&self) -> bool {
        self.game.visit().victory.is_some()
    }

    /// Returns the question that is waiting for an answer, if any.
    ///
    /// A question lapses if another window wins or starts over before the player answers.
    pub fn question(&self) -> Option<Question> {
        let pending = self.pending?;
        let has_lapsed = self.is_won() || pending.attempt != self.game.attempt_id();
        if has_lapsed { None } else { Some(pending.question) }
    }

    /// Carries out `request`, or asks the player to confirm it. Any earlier question is dropped.
    pub fn handle(&mut self, request: Request) -> SessionReply {
        self.pending = None;
        if self.is_won() {
            return self.handle_after_win(request);
        }

        let visit = self.game.visit();
        match request {
            Request::Action(Action::Watch) => self.ask(Question::Watch),
            Request::Action(Action::Edit) if !would_editing_spoil(&visit.entry, visit.best.is_some()) => {
                SessionReply::EditCopy
            }
            Request::Action(Action::Edit) => self.ask(Question::EditCopy),
            _ => match self.game.classify(request) {
                RequestKind::Irreversible => self.ask(Question::StartOver),
                RequestKind::GoTo(place) => SessionReply::GoTo(place),
                RequestKind::Ordinary | RequestKind::Inapplicable => {
                    self.game.handle(request);
                    SessionReply::Handled
                }
            },
        }
    }

    /// Handles a request while a win is showing. Nothing needs confirmation then, and moves are ignored.
    fn handle_after_win(&mut self, request: Request) -> SessionReply {
        match request {
            Request::Action(Action::Watch) => self.carry_out(Question::Watch),
            Request::Action(Action::Edit) => SessionReply::EditCopy,
            Request::Action(Action::Restart) => {
                self.game.play_again();
                SessionReply::Handled
            }
            _ => SessionReply::Handled,
        }
    }

    fn ask(&mut self, question: Question) -> SessionReply {
        self.pending = Some(PendingQuestion { question, attempt: self.game.attempt_id() });
        SessionReply::Ask(question)
    }

    /// Answers yes to the open question. Does nothing if there is none, or if it has lapsed.
    pub fn confirm(&mut self) -> SessionReply {
        let question = self.question();
        self.pending = None;
        match question {
            Some(question) => self.carry_out(question),
            None => SessionReply::Handled,
        }
    }

    /// Answers no to the open question.
    pub fn cancel(&mut self) {
        self.pending = None;
    }

    /// Does what `question` asks about.
    fn carry_out(&mut self, question: Question) -> SessionReply {
        match question {
            Question::StartOver => {
                self.game.handle(Action::StartOver.into());
                SessionReply::Handled
            }
            Question::Watch => {
                self.game.mark_helped();
                SessionReply::ShowSolution
            }
            Question::EditCopy => SessionReply::EditCopy,
        }
    }

    /// Returns what follows the level in play, whether or not it has been won.
    pub fn next(&mut self) -> NextLevel {
        let visit = self.game.visit();
        if visit.follows_the_host() {
            return NextLevel::WithTheHost;
        }
        if let Some(place) = Journey::read(visit.store()).next_place(visit) {
            return NextLevel::Place(place);
        }

        self.look_up_pack();
        match &self.playlist {
            Playlist::Pack(pack) => match pack.entry_after(&self.game.visit().entry) {
                Some(entry) => NextLevel::InPack(Box::new(entry.clone())),
                None => NextLevel::Nothing,
            },
            Playlist::Endless(_) => NextLevel::Endless,
            Playlist::Campaign | Playlist::WorldMap => NextLevel::Nothing,
        }
    }

    /// Finds the level's pack in the library, if the session does not have it.
    ///
    /// A level that was continued, or named on the command line, comes without its pack. The session's copy of a
    /// pack can also be out of date.
    fn look_up_pack(&mut self) {
        let visit = self.game.visit();
        let needs_pack = match &self.playlist {
            Playlist::Campaign => true,
            Playlist::Pack(pack) => !pack.contains(&visit.entry),
            Playlist::WorldMap | Playlist::Endless(_) => false,
        };
        if needs_pack && let Some(pack) = visit.store().library.pack_with(&visit.entry) {
            self.playlist = Playlist::Pack(Rc::new(pack));
        }
    }
}

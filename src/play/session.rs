//! What both front ends hold: the level in play, the question that is open, and what comes next.
//!
//! Going to another level makes a new session, so a question can never be answered in another room.

use std::rc::Rc;

use super::Play;
use super::endless::Endless;
use super::journey::{Journey, Place};
use super::request::{Meaning, Request};
use crate::games::salo::attempt::AttemptId;
use crate::settings::action::Action;
use crate::store::entry::{Entry, Pack};

pub struct Session<G: ?Sized> {
    pub game: Box<G>,
    pub sequel: Sequel,
    /// With the attempt that it is about.
    question: Option<(Question, Option<AttemptId>)>,
}

/// What is asked before something that cannot be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    StartOver,
    Watch,
    EditCopy,
}

/// What a request or an answer leaves for the front end to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Only to tell the game's events.
    Played,
    Ask(Question),
    GoTo(Place),
    /// It has been counted as help.
    ShowSolution,
    EditCopy,
}

/// Where the levels after this one come from.
#[derive(Default)]
pub enum Sequel {
    /// The built-in levels, if this is one.
    #[default]
    Campaign,
    /// The same, for a room that was entered from the map, and goes back to it.
    Map,
    Pack(Rc<Pack>),
    Endless(Endless),
}

/// What follows the level in play.
pub enum Next {
    /// A guest who has won with the host goes wherever the host does.
    WithTheHost,
    Place(Place),
    InPack(Box<Entry>),
    /// The sequel has the puzzle.
    Endless,
    Nothing,
}

impl Question {
    /// The action that asks it.
    pub fn action(self) -> Action {
        match self {
            Self::StartOver => Action::StartOver,
            Self::Watch => Action::Watch,
            Self::EditCopy => Action::Edit,
        }
    }
}

impl<G: Play + ?Sized> Session<G> {
    pub fn new(game: Box<G>, sequel: Sequel) -> Self {
        Self { game, sequel, question: None }
    }

    pub fn is_won(&self) -> bool {
        self.game.visit().victory.is_some()
    }

    /// A question lapses if another window wins or starts over meanwhile.
    pub fn question(&self) -> Option<Question> {
        let (question, attempt) = self.question?;
        (!self.is_won() && attempt == self.game.attempt_id()).then_some(question)
    }

    pub fn request(&mut self, request: Request) -> Reply {
        self.question = None;
        let is_won = self.is_won();
        match request {
            Request::Action(Action::Watch) if is_won => self.carry_out(Question::Watch),
            Request::Action(Action::Watch) => self.ask(Question::Watch),
            Request::Action(Action::Edit) if is_won || self.game.visit().best.is_some() => Reply::EditCopy,
            Request::Action(Action::Edit) => self.ask(Question::EditCopy),
            Request::Action(Action::Restart) if is_won => {
                self.game.play_again();
                Reply::Played
            }
            _ if is_won => Reply::Played,
            _ => match self.game.meaning(request) {
                Meaning::Final => self.ask(Question::StartOver),
                Meaning::Leads(place) => Reply::GoTo(place),
                Meaning::Something | Meaning::Nothing => {
                    self.game.handle(request);
                    Reply::Played
                }
            },
        }
    }

    fn ask(&mut self, question: Question) -> Reply {
        self.question = Some((question, self.game.attempt_id()));
        Reply::Ask(question)
    }

    pub fn say_yes(&mut self) -> Reply {
        let question = self.question();
        self.question = None;
        question.map_or(Reply::Played, |question| self.carry_out(question))
    }

    pub fn say_no(&mut self) {
        self.question = None;
    }

    fn carry_out(&mut self, question: Question) -> Reply {
        match question {
            Question::StartOver => {
                self.game.handle(Action::StartOver.into());
                Reply::Played
            }
            Question::Watch => {
                self.game.add_help();
                Reply::ShowSolution
            }
            Question::EditCopy => Reply::EditCopy,
        }
    }

    /// Whether or not the level has been won.
    pub fn next(&mut self) -> Next {
        let visit = self.game.visit();
        if visit.follows_the_host() {
            return Next::WithTheHost;
        }
        if let Some(place) = Journey::read(visit.store()).after(visit) {
            return Next::Place(place);
        }
        // A level that was continued, or named on the command line, has come without its pack. And a pack may
        // have been updated.
        let is_without_its_pack = match &self.sequel {
            Sequel::Campaign => true,
            Sequel::Pack(pack) => !pack.holds(&visit.entry),
            Sequel::Map | Sequel::Endless(_) => false,
        };
        if is_without_its_pack && let Some(pack) = visit.store().library.pack_with(&visit.entry) {
            self.sequel = Sequel::Pack(Rc::new(pack));
        }
        match &self.sequel {
            Sequel::Pack(pack) => {
                pack.after(&visit.entry).map_or(Next::Nothing, |entry| Next::InPack(Box::new(entry.clone())))
            }
            Sequel::Endless(_) => Next::Endless,
            Sequel::Campaign | Sequel::Map => Next::Nothing,
        }
    }
}

//! Plays written moves one at a time, in memory, for the player to watch.

use std::collections::VecDeque;

use super::log::{Tone, Voice};
use super::{Context, Play};
use crate::games::grid::Dir;
use crate::games::salo::moves::Turn;
use crate::games::salo::rules::Move;
use crate::games::search::Meter;
use crate::games::{Level, salo, windup};
use crate::job::Job;
use crate::settings::action::Action;
use crate::store::Store;
use crate::store::entry::Entry;

const NO_SOLUTION: &str = "The solver found no solution to show.";

#[derive(Clone, Copy)]
enum Cue {
    Salo(Turn),
    Windup(Dir),
}

pub struct Demo {
    pub play: Play,
    cues: VecDeque<Cue>,
    /// The search for a solution, while there are no moves yet.
    search: Option<Job<Option<String>>>,
}

impl Demo {
    /// Shows `moves`, or else a best solution.
    pub fn new(entry: &Entry, moves: Option<&str>, context: &Context) -> Self {
        let play = Play::new(entry.clone(), &Context { store: Store::scratch(), ..context.clone() });
        let mut demo = Self { play, cues: VecDeque::new(), search: None };
        let level = entry.level.clone();
        let wins_in_par = |moves: &&str| level.par().is_some() && level.score_of(moves) == Ok(level.par());
        match moves.or(level.claims().solution.as_deref().filter(wins_in_par)) {
            Some(moves) => demo.cue(moves),
            None => {
                demo.search = Some(Job::start(&context.wake, move |budget, send| {
                    send(level.solve(&mut Meter::new(budget)).solved().map(|proof| proof.solution));
                }));
            }
        }
        demo
    }

    fn cue(&mut self, moves: &str) {
        self.cues = cues(&self.play.stage.entry.level, moves);
    }

    /// The moves that are still to come, in words.
    pub fn script(&self, voice: &Voice) -> String {
        if self.cues.is_empty() {
            NO_SOLUTION.to_owned()
        } else {
            in_words(&self.play.stage.entry.level, &self.cues, voice)
        }
    }

    /// Takes the search's answer, if it has come.
    pub fn poll(&mut self) {
        let Some(found) = self.search.as_ref().and_then(Job::poll) else { return };
        self.search = None;
        match found {
            Some(moves) => self.cue(&moves),
            None => self.play.stage.log.say(Tone::Warning, NO_SOLUTION),
        }
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn has_moves(&self) -> bool {
        !self.cues.is_empty() && self.play.stage.victory.is_none()
    }

    /// Plays the next move, and says whether it was only a step, which needs less time to take in.
    pub fn advance(&mut self) -> bool {
        let Some(cue) = self.cues.pop_front() else { return false };
        match cue {
            Cue::Salo(turn) => self.play.take_turn(turn),
            Cue::Windup(dir) => self.play.act(Action::Go(dir)),
        }
        matches!(cue, Cue::Salo(Turn::Move(Move::Step(_))))
    }
}

/// The moves have been checked by whoever gave them.
fn cues(level: &Level, moves: &str) -> VecDeque<Cue> {
    match level {
        Level::Salo(level) => {
            salo::moves::parse(moves, level.slots).into_iter().flatten().map(Cue::Salo).collect()
        }
        Level::Windup(_) => windup::moves::parse(moves).into_iter().flatten().map(Cue::Windup).collect(),
    }
}

/// Written moves as a player is shown them: arrows and words.
pub fn spoken(level: &Level, moves: &str, voice: &Voice) -> String {
    in_words(level, &cues(level, moves), voice)
}

fn in_words(level: &Level, cues: &VecDeque<Cue>, voice: &Voice) -> String {
    let has_slots = matches!(level, Level::Salo(level) if level.slots > 1);
    let numbered =
        |word: &str, slot: usize| if has_slots { format!("{word} {}", slot + 1) } else { word.to_owned() };
    let word = |cue: &Cue| match *cue {
        Cue::Windup(dir) | Cue::Salo(Turn::Move(Move::Step(dir))) => voice.dir(dir),
        Cue::Salo(Turn::Move(Move::Use(dir))) if matches!(voice, Voice::Words) => {
            format!("use {}", dir.name())
        }
        Cue::Salo(Turn::Move(Move::Use(_))) => "use".to_owned(),
        Cue::Salo(Turn::Move(Move::Color)) => "color".to_owned(),
        Cue::Salo(Turn::Move(Move::Save(slot))) => numbered("save", slot),
        Cue::Salo(Turn::Move(Move::Load(slot))) => numbered("load", slot),
        Cue::Salo(Turn::Move(Move::Restart)) => "restart".to_owned(),
        Cue::Salo(Turn::Window(window)) => format!("(window {})", window + 1),
    };
    cues.iter().map(word).collect::<Vec<_>>().join(if matches!(voice, Voice::Words) { ", " } else { " " })
}

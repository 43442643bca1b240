//! Written moves to be played one at a time, for the player to watch.

use std::collections::VecDeque;

use super::context::Context;
use super::request::{self, Request};
use crate::games::Level;
use crate::games::search::Meter;
use crate::job::Job;

pub enum Demo {
    Searching(Job<Option<Vec<Request>>>),
    NoSolution,
    /// The moves that are still to come.
    Moves(VecDeque<Request>),
}

impl Demo {
    /// Shows `moves`, or else a best solution.
    pub fn new(level: &Level, moves: Option<&str>, context: &Context) -> Self {
        let wins_in_par =
            |moves: &&str| level.par().is_some() && level.replay_score(moves) == Ok(level.par());
        if let Some(moves) = moves.or(level.claims().solution.as_deref().filter(wins_in_par)) {
            return Self::Moves(request::written(level, moves).into());
        }
        let level = level.clone();
        Self::Searching(context.jobs.start(move |budget, send| {
            let proof = level.solve(&mut Meter::new(budget)).solved();
            send(proof.map(|proof| request::written(&level, &proof.solution)));
        }))
    }

    /// Takes the search's answer, if it has come.
    pub fn poll(&mut self) {
        if let Self::Searching(search) = self
            && let Some(found) = search.poll()
        {
            *self = found.map_or(Self::NoSolution, |moves| Self::Moves(moves.into()));
        }
    }

    pub fn is_searching(&self) -> bool {
        matches!(self, Self::Searching(_))
    }

    pub fn has_moves(&self) -> bool {
        matches!(self, Self::Moves(moves) if !moves.is_empty())
    }

    pub fn next_move(&mut self) -> Option<Request> {
        if let Self::Moves(moves) = self { moves.pop_front() } else { None }
    }
}

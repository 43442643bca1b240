//! Describes what happened in one blow, which is a move in Windup Wizards. For example:
//!
//! ```text
//! You blow right into the bunny mover. The bunny mover fires with +2. The bunny mover carries you right twice
//! and falls into a hole.
//! ```
//!
//! The first sentence is about the wind's slide. Each later one is about an event, or a run of equal events.

use super::board::{definite_name, format_charge};
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Piece, PieceKind, State, WindupLevel};
use crate::games::windup::rules::{Arrival, RuleEvent, Stop};
use crate::play::windup::event::{BlowTrace, Delegation, TraceStep};
use crate::text::capitalize;

/// Describes a move in a few sentences.
pub fn describe_blow(blow: &BlowTrace, level: &WindupLevel) -> String {
    let mut text = describe_slide(blow, level).unwrap_or_default();
    for sentence in event_sentences(blow, level) {
        text.push(' ');
        text += &sentence.render();
    }
    text
}

/// Returns the word that follows "blow". It is "upward" for up, since "blow up" would mislead among bombs.
pub fn blow_direction(dir: Dir) -> &'static str {
    match dir {
        Dir::Up => "upward",
        Dir::Down => "downward",
        Dir::Left | Dir::Right => dir.name(),
    }
}

/// Says which way the wind slid and what stopped it, or returns `None` if it did not slide.
fn describe_slide(blow: &BlowTrace, level: &WindupLevel) -> Option<String> {
    let dir = blow.steps.iter().find_map(|step| match step.event {
        RuleEvent::Blew(dir) => Some(dir),
        _ => None,
    })?;
    Some(format!("You blow {}{}.", blow_direction(dir), describe_stop(blow, level)))
}

/// Returns the words that follow "You blow left", with a leading space.
fn describe_stop(blow: &BlowTrace, level: &WindupLevel) -> String {
    let name = |index: usize| blow.start.pieces[index].map(|piece| definite_name(level, index, &piece));
    match blow.stop {
        None => String::new(),
        Some(Stop::Piece(index)) => format!(" into {}", name(index).unwrap_or_default()),
        Some(Stop::Rest) => " until a rest stops you".to_owned(),
        Some(Stop::Before(at)) if !level.cells.contains(at) => " until the edge stops you".to_owned(),
        Some(Stop::Before(at)) => match last_ghost_at(blow, at).and_then(name) {
            Some(ghost) => format!(" until {ghost}, which is solid, stops you"),
            None => " until the void stops you".to_owned(),
        },
    }
}

/// Returns the index of the last ghost that was in a cell during the move. It may have been moved since.
fn last_ghost_at(blow: &BlowTrace, at: Pos) -> Option<usize> {
    let mut occupants = blow.steps.iter().rev().filter_map(|step| step.state.piece_at(at));
    occupants.find(|(_, piece)| piece.kind == PieceKind::Ghost).map(|(index, _)| index)
}

/// A sentence in parts, so that repeats can be merged: "The bunny mover goes left | twice | and falls into a hole."
struct Sentence {
    clause: String,
    times: usize,
    /// The outcome of the last repeat, with its leading space or comma. It is empty if there was none.
    ending: String,
}

impl Sentence {
    fn new(clause: String, ending: String) -> Self {
        Self { clause, times: 1, ending }
    }

    fn render(&self) -> String {
        let clause = capitalize(&self.clause);
        let ending = &self.ending;
        match self.times {
            1 => format!("{clause}{ending}."),
            2 => format!("{clause} twice{ending}."),
            times => format!("{clause} {times} times{ending}."),
        }
    }
}

/// Returns the sentences for a move's events, with consecutive repeats merged.
fn event_sentences(blow: &BlowTrace, level: &WindupLevel) -> Vec<Sentence> {
    let mut sentences: Vec<Sentence> = Vec::new();
    let states_before = std::iter::once(&blow.start).chain(blow.steps.iter().map(|step| &step.state));
    for (step, before) in blow.steps.iter().zip(states_before) {
        let Some(sentence) = EventContext { level, before, step }.sentence() else { continue };
        match sentences.last_mut() {
            Some(last) if last.clause == sentence.clause && last.ending.is_empty() => {
                last.times += 1;
                last.ending = sentence.ending;
            }
            _ => sentences.push(sentence),
        }
    }
    sentences
}

/// One event of a move, with what is needed to describe it.
struct EventContext<'a> {
    level: &'a WindupLevel,
    /// The state just before the event. The state just after it is in `step`.
    before: &'a State,
    step: &'a TraceStep,
}

impl EventContext<'_> {
    /// Returns `None` for an event that gets no sentence of its own.
    fn sentence(&self) -> Option<Sentence> {
        let after = &self.step.state;
        let clause = match self.step.event {
            RuleEvent::Blew(_)
            | RuleEvent::Stopped(_)
            | RuleEvent::Delegated { .. }
            | RuleEvent::TookPart { .. }
            | RuleEvent::SpentCharge { .. } => return None,
            RuleEvent::Shifted { piece, dir, cells, ridden, arrival } => {
                let clause = format!("{} {}", self.describe_shift(piece, cells, ridden)?, dir.name());
                return Some(Sentence::new(clause, self.shift_ending(piece, arrival)));
            }
            RuleEvent::Wound { piece, by } => {
                let way = if by > 0 { "up" } else { "down" };
                format!("{} is wound {way} to {}", self.name(piece), self.charge(piece))
            }
            RuleEvent::PickedUpKnob => "you pick up a loose knob".to_owned(),
            RuleEvent::AttachedKnob { piece } => format!("you fix a knob to {}", self.name(piece)),
            RuleEvent::Discharged { piece, .. } => {
                format!("your stored charge takes {} to {}", self.name(piece), self.charge(piece))
            }
            RuleEvent::Fired { piece } => {
                let role = if self.before.pieces[piece]?.is_support() { ", as a support" } else { "" };
                format!("{} fires with {}{role}", self.name(piece), self.charge(piece))
            }
            RuleEvent::Stuck { piece } => {
                let reason = why_stuck(&self.before.pieces[piece]?);
                format!("{} {reason}, and keeps {}", self.name(piece), self.charge(piece))
            }
            RuleEvent::Turned { piece } => {
                self.clause(piece, &format!("turn to face {}", after.pieces[piece]?.facing.name()))
            }
            RuleEvent::Converted { piece } => {
                self.clause(piece, &format!("become a {}", after.pieces[piece]?.team.name()))
            }
            RuleEvent::Exploded { piece } => self.clause(piece, "blow up"),
            RuleEvent::Charged { piece: Some(piece), by } => {
                self.clause(piece, &format!("gain {}", format_charge(by)))
            }
            RuleEvent::Charged { piece: None, by } => format!("you gain a charge of {}", format_charge(by)),
            RuleEvent::WindDestroyed => match self.step.delegation {
                Some(Delegation { actor, .. }) => self.clause(actor, "destroy the wind"),
                None => "the blast destroys the wind".to_owned(),
            },
        };
        Some(Sentence::new(clause, String::new()))
    }

    /// Says how a piece moved, up to the direction: "the bunny mover carries you".
    fn describe_shift(&self, piece: usize, cells: i32, ridden: bool) -> Option<String> {
        // A support can have its neighbor pull or push a third piece.
        if let Some(Delegation { support, actor }) = self.step.delegation
            && actor != piece
        {
            let verb = if self.piece(support)?.kind == PieceKind::Attractor { "pull" } else { "push" };
            let rider = if ridden { " and you" } else { "" };
            return Some(self.clause(actor, &format!("{verb} {}{rider}", self.name(piece))));
        }

        let verb_phrase = match cells {
            1 if ridden => "carry you".to_owned(),
            1 => "go".to_owned(),
            _ if ridden => format!("leap with you {cells} cells"),
            _ => format!("leap {cells} cells"),
        };
        Some(self.clause(piece, &verb_phrase))
    }

    /// Says what became of a piece that moved: " and falls into a hole". It is empty if the piece just landed.
    fn shift_ending(&self, piece: usize, arrival: Arrival) -> String {
        let survived = self.step.state.pieces[piece].is_some();
        let outcome = match arrival {
            Arrival::Landed => return String::new(),
            Arrival::Fell => "falls into a hole".to_owned(),
            Arrival::Capture { resident } if survived => format!("captures {}", self.name(resident)),
            Arrival::Capture { resident } => format!("is captured by {}", self.name(resident)),
            Arrival::Merge { resident } => {
                format!("merges into {}, making {}", self.name(resident), self.charge(resident))
            }
        };
        match self.step.delegation {
            // The support is the subject of the sentence, so the piece must be named again.
            Some(_) => format!(", and {} {outcome}", self.name(piece)),
            None => format!(" and {outcome}"),
        }
    }

    /// Joins a piece to a verb phrase such as "go". The result is "X goes", or "Y makes X go" for a support Y.
    fn clause(&self, actor: usize, verb_phrase: &str) -> String {
        match self.step.delegation {
            Some(Delegation { support, .. }) => {
                format!("{} makes {} {verb_phrase}", self.name(support), self.name(actor))
            }
            None => format!("{} {}", self.name(actor), third_person(verb_phrase)),
        }
    }

    /// Returns a piece as it was just before the event. If it was already gone, as a support can be before its
    /// last neighbor has acted, returns it as it was at the start of the level.
    fn piece(&self, index: usize) -> Option<Piece> {
        self.before.pieces[index].or(self.level.start.pieces[index])
    }

    fn name(&self, index: usize) -> String {
        self.piece(index).map(|piece| definite_name(self.level, index, &piece)).unwrap_or_default()
    }

    /// Returns a piece's charge just after the event.
    fn charge(&self, index: usize) -> String {
        format_charge(self.step.state.pieces[index].map_or(0, |piece| piece.charge))
    }
}

/// Says why a piece could not act, in words that follow its name.
fn why_stuck(piece: &Piece) -> &'static str {
    if piece.is_support() {
        return "has no neighbor that can act";
    }
    match piece.kind {
        PieceKind::Attractor => "has nothing that it can pull",
        PieceKind::Repeller => "has nothing that it can push",
        PieceKind::Jumper if piece.charge.unsigned_abs() == 1 => "needs 2 or more to leap",
        PieceKind::Jumper => "has nowhere to land",
        PieceKind::Bomb => "misses you",
        _ => "is blocked",
    }
}

/// Conjugates the verb that starts a phrase: "carry you" becomes "carries you".
fn third_person(verb_phrase: &str) -> String {
    let verb_end = verb_phrase.find(' ').unwrap_or(verb_phrase.len());
    let (verb, rest) = verb_phrase.split_at(verb_end);
    match verb {
        "go" => format!("goes{rest}"),
        "carry" => format!("carries{rest}"),
        _ => format!("{verb}s{rest}"),
    }
}

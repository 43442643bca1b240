//! Compares what the solver has found with what the author claims, and lets the author change those claims.
//!
//! A room can claim to *need* something, such as a push or a blue save. The claim is written as a [`Ban`], and is true
//! if the room cannot be won under that ban. It is *broken* if the solver finds a win anyway.

use super::analysis::Analysis;
use super::{Editor, EditorEvent};
use crate::games::Level;
use crate::games::salo::ban::Ban;
use crate::games::salo::explain::{possible_bans, use_and_push_targets};
use crate::games::salo::level::SaloLevel;
use crate::games::salo::moves;
use crate::games::search::{Proof, Verdict};

/// One entry in the list of what the solver has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// A claimed need that is false, with a solution that wins in spite of the ban.
    BrokenClaim(Ban, Proof),
    /// A need that the solver has proved.
    Need { ban: Ban, is_claimed: bool },
    /// A way to win at par.
    Way { moves: String, origin: WayOrigin },
    /// A win that is not proved to be the shortest.
    UnprovedWin(Proof),
}

/// Who found a way to win, and whether saving would write it to the level's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayOrigin {
    /// The author's own solution, which would be saved.
    Author,
    /// The solver's solution, which would be saved because the author has none at par.
    Solver,
    /// A further way, which would not be saved.
    Alternative,
}

impl Finding {
    /// Returns the moves that the author can watch being played, if the finding has any.
    pub fn moves(&self) -> Option<&str> {
        match self {
            Self::BrokenClaim(_, win) | Self::UnprovedWin(win) => Some(&win.solution),
            Self::Way { moves, .. } => Some(moves),
            Self::Need { .. } => None,
        }
    }
}

impl Editor {
    /// Returns the broken claims, then the proved needs, and then the ways to win, starting with the one that would
    /// be saved. Unless the solver has solved the draft, the list has at most an unproved win.
    pub fn findings(&self) -> Vec<Finding> {
        if let Some(win) = self.unproved_win() {
            return vec![Finding::UnprovedWin(win.clone())];
        }
        let Some(analysis) = self.analysis() else { return Vec::new() };
        let Some(proof) = analysis.proof() else { return Vec::new() };

        let (main_moves, origin) = match self.draft.winning_solution() {
            Some((moves, score)) if score == proof.score => (moves, WayOrigin::Author),
            _ => (proof.solution.as_str(), WayOrigin::Solver),
        };
        let main_way = Finding::Way { moves: main_moves.to_owned(), origin };
        let Level::Salo(room) = self.level() else { return vec![main_way] };

        let mut findings: Vec<Finding> =
            self.broken_claims().map(|(ban, win)| Finding::BrokenClaim(ban, win)).collect();
        findings.extend(proved_needs(room, analysis));
        findings.push(main_way);
        findings.extend(other_ways(room, analysis, main_moves));
        findings
    }

    /// Returns each claimed need that the solver has disproved, with a solution that wins in spite of the ban.
    pub fn broken_claims(&self) -> impl Iterator<Item = (Ban, Proof)> {
        claimed_needs(self.level()).iter().filter_map(|ban| match self.analysis()?.verdict_under(*ban)? {
            Verdict::Solved(win) => Some((*ban, win.clone())),
            Verdict::Unsolvable | Verdict::GaveUp => None,
        })
    }

    /// Claims every need that has been proved.
    pub fn claim_needs(&mut self) {
        let mut unclaimed = Vec::new();
        for finding in self.findings() {
            if let Finding::Need { ban, is_claimed: false } = finding {
                unclaimed.push(ban);
            }
        }
        self.edit_needs(|needs| needs.extend(&unclaimed));
        self.events.push(if unclaimed.is_empty() {
            EditorEvent::NothingToClaim
        } else {
            EditorEvent::Claimed(unclaimed)
        });
    }

    /// Acts on a finding that the author has chosen: claims an unclaimed need, withdraws a claimed or broken one,
    /// or makes a way the level's solution.
    pub fn apply_finding(&mut self, finding: &Finding) {
        match *finding {
            Finding::Need { ban, is_claimed: false } => {
                self.edit_needs(|needs| needs.push(ban));
                self.events.push(EditorEvent::Claimed(vec![ban]));
            }
            Finding::Need { ban, is_claimed: true } | Finding::BrokenClaim(ban, _) => {
                self.edit_needs(|needs| needs.retain(|claimed| *claimed != ban));
                self.events.push(EditorEvent::ClaimWithdrawn(ban));
            }
            Finding::Way { ref moves, .. } => self.set_solution(moves),
            Finding::UnprovedWin(ref win) => self.set_solution(&win.solution),
        }
    }

    /// Makes `moves` the author's own solution.
    pub fn set_solution(&mut self, moves: &str) {
        self.edit_draft(|draft| {
            draft.solution = Some(moves.to_owned());
            Ok(())
        });
        self.events.push(EditorEvent::SolutionRecorded);
    }

    fn edit_needs(&mut self, edit: impl FnOnce(&mut Vec<Ban>)) {
        self.edit_level(|level| {
            if let Level::Salo(room) = level {
                edit(&mut room.needs);
            }
            Ok(())
        });
    }
}

/// Returns the needs that `level` claims. Only Salo rooms can have any.
pub(super) fn claimed_needs(level: &Level) -> &[Ban] {
    match level {
        Level::Salo(room) => &room.needs,
        Level::Windup(_) => &[],
    }
}

/// Returns a finding for each need that the solver has proved, whether or not the room claims it.
fn proved_needs(room: &SaloLevel, analysis: &Analysis) -> Vec<Finding> {
    // A file can claim a need that the solver would not have tried by itself.
    let usual_bans = possible_bans(room);
    let other_claims = room.needs.iter().filter(|ban| !usual_bans.contains(ban));
    usual_bans
        .iter()
        .chain(other_claims)
        .filter(|&&ban| analysis.proves_need(ban))
        .map(|&ban| Finding::Need { ban, is_claimed: room.needs.contains(&ban) })
        .collect()
}

/// Returns the solver's ways to win, except for one that does the same things in the same order as `main_moves`.
fn other_ways(room: &SaloLevel, analysis: &Analysis, main_moves: &str) -> Vec<Finding> {
    let targets = |way: &str| moves::parse(way, room).map(|turns| use_and_push_targets(room, &turns));
    let duplicate = analysis.ways.iter().position(|way| targets(way) == targets(main_moves));

    let mut findings = Vec::new();
    for (index, way) in analysis.ways.iter().enumerate() {
        if Some(index) != duplicate {
            findings.push(Finding::Way { moves: way.clone(), origin: WayOrigin::Alternative });
        }
    }
    findings
}

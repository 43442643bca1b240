//! What the solver has found, set against what the author claims.

use super::{Editor, Event};
use crate::games::Level;
use crate::games::salo::ban::Ban;
use crate::games::salo::explain::{order_of_work, possible_bans};
use crate::games::salo::moves;
use crate::games::search::{Proof, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// A need that is claimed, and a win that does without it.
    Broken(Ban, Proof),
    Need {
        ban: Ban,
        is_claimed: bool,
    },
    Way {
        moves: String,
        role: Role,
    },
}

/// What a way to win is to the level's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Own,
    /// The author has none at par, so this one would be saved.
    Solvers,
    Other,
}

impl Finding {
    /// What there is to watch.
    pub fn moves(&self) -> Option<&str> {
        match self {
            Self::Broken(_, Proof { solution: moves, .. }) | Self::Way { moves, .. } => Some(moves),
            Self::Need { .. } => None,
        }
    }
}

pub(super) fn claimed_needs(level: &Level) -> &[Ban] {
    match level {
        Level::Salo(room) => &room.needs,
        Level::Windup(_) => &[],
    }
}

impl Editor {
    /// Broken claims, then needs, then ways. The first way is the one that would be saved.
    pub fn findings(&self) -> Vec<Finding> {
        let Some(analysis) = &self.analysis else { return Vec::new() };
        let Some(proof) = analysis.proof() else { return Vec::new() };
        let mut findings = Vec::from_iter(self.broken_claims().map(|(ban, win)| Finding::Broken(ban, win)));
        if let Level::Salo(room) = self.level() {
            let offered = possible_bans(room);
            let only_claimed = room.needs.iter().filter(|ban| !offered.contains(ban));
            let needs = offered.iter().chain(only_claimed).copied().filter(|ban| analysis.proves_need(*ban));
            findings.extend(needs.map(|ban| Finding::Need { ban, is_claimed: room.needs.contains(&ban) }));
        }
        let (first, role) = match self.draft.winning_solution() {
            Some((moves, score)) if score == proof.score => (moves, Role::Own),
            _ => (proof.solution.as_str(), Role::Solvers),
        };
        findings.push(Finding::Way { moves: first.to_owned(), role });
        if let Level::Salo(room) = self.level() {
            // The author's way is likely to be one of the solver's, with other steps.
            let order = |way| moves::parse(way, room).map(|turns| order_of_work(room, &turns));
            let same = analysis.ways.iter().position(|way| order(way) == order(first));
            let others = analysis.ways.iter().enumerate().filter(|(index, _)| Some(*index) != same);
            findings.extend(others.map(|(_, way)| Finding::Way { moves: way.clone(), role: Role::Other }));
        }
        findings
    }

    pub fn broken_claims(&self) -> impl Iterator<Item = (Ban, Proof)> {
        claimed_needs(self.level()).iter().filter_map(|ban| match self.analysis.as_ref()?.under(*ban)? {
            Verdict::Solved(win) => Some((*ban, win.clone())),
            Verdict::Unsolvable | Verdict::GaveUp => None,
        })
    }

    /// Claims every need that has been proved.
    pub fn claim_needs(&mut self) {
        let unclaimed = |finding| match finding {
            Finding::Need { ban, is_claimed: false } => Some(ban),
            _ => None,
        };
        let bans: Vec<Ban> = self.findings().into_iter().filter_map(unclaimed).collect();
        self.change_needs(|needs| needs.extend(&bans));
        self.events.push(if bans.is_empty() { Event::NothingToClaim } else { Event::Claimed(bans) });
    }

    /// Claims a need or withdraws its claim, or makes a way the level's solution.
    pub fn claim(&mut self, finding: &Finding) {
        match *finding {
            Finding::Need { ban, is_claimed: false } => {
                self.change_needs(|needs| needs.push(ban));
                self.events.push(Event::Claimed(vec![ban]));
            }
            Finding::Need { ban, is_claimed: true } | Finding::Broken(ban, _) => {
                self.change_needs(|needs| needs.retain(|other| *other != ban));
                self.events.push(Event::Withdrawn(ban));
            }
            Finding::Way { ref moves, .. } => self.record(moves),
        }
    }

    fn change_needs(&mut self, change: impl FnOnce(&mut Vec<Ban>)) {
        self.edit(|level| {
            if let Level::Salo(room) = level {
                change(&mut room.needs);
            }
            Ok(())
        });
    }

    /// Makes `moves` the author's own solution.
    pub fn record(&mut self, moves: &str) {
        self.edit_draft(|draft| {
            draft.solution = Some(moves.to_owned());
            Ok(())
        });
        self.events.push(Event::Recorded);
    }
}

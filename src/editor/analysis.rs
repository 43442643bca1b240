//! The solver behind a draft. It answers in stages, the cheapest and the most wanted first.

use crate::games::Level;
use crate::games::salo::ban::Ban;
use crate::games::salo::explain::{MAX_WAYS, possible_bans, win_without};
use crate::games::salo::level::Level as Room;
use crate::games::salo::{moves, solve};
use crate::games::search::{Budget, Meter, Proof, Verdict};
use crate::job::{Job, Waker};

#[derive(Clone)]
pub struct Analysis {
    pub verdict: Verdict<Proof>,
    /// How the room fares under each ban, in its windows. Those that it claims to need come with the verdict.
    pub without: Vec<(Ban, Verdict<Proof>)>,
    /// Par solutions that differ in their order of uses and pushes.
    pub ways: Vec<String>,
    /// What makes no difference.
    pub idle: Vec<String>,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Working,
    Done,
    /// Done, but a search gave up, so the lists may lack something.
    Incomplete,
}

impl Analysis {
    pub fn start(level: &Level, wake: &Waker) -> Job<Self> {
        let level = level.clone();
        Job::start(wake, move |budget, send| analyse(&level, budget, send))
    }

    pub fn proof(&self) -> Option<&Proof> {
        if let Verdict::Solved(proof) = &self.verdict { Some(proof) } else { None }
    }

    pub fn under(&self, ban: Ban) -> Option<&Verdict<Proof>> {
        self.without.iter().find(|(other, _)| *other == ban).map(|(_, verdict)| verdict)
    }

    pub fn proves_need(&self, ban: Ban) -> bool {
        self.under(ban) == Some(&Verdict::Unsolvable)
    }

    fn try_bans(&mut self, room: &Room, windows: u8, bans: &[Ban], budget: &Budget) {
        for ban in bans {
            if self.under(*ban).is_none() {
                let verdict = Verdict::from(win_without(room, windows, *ban, &mut Meter::new(budget)));
                self.without.push((*ban, verdict.map(Proof::from)));
            }
        }
    }
}

fn analyse(level: &Level, budget: &Budget, send: &dyn Fn(Analysis)) {
    let verdict = level.solve(&mut Meter::new(budget));
    let (without, ways, idle) = Default::default();
    let mut found = Analysis { verdict, without, ways, idle, stage: Stage::Working };
    let Some(score) = found.proof().map(|proof| proof.score) else {
        return send(Analysis { stage: Stage::Done, ..found });
    };
    let mut has_given_up = false;
    if let Level::Salo(room) = level {
        found.try_bans(room, score.windows, &room.needs, budget);
        send(found.clone());
        found.try_bans(room, score.windows, &possible_bans(room), budget);
        send(found.clone());
        let ways = solve::ways(room, score, MAX_WAYS, &mut Meter::new(budget));
        has_given_up = ways.is_err() || found.without.iter().any(|(_, verdict)| *verdict == Verdict::GaveUp);
        found.ways = ways.iter().flatten().map(|way| moves::write(&way.turns)).collect();
    }
    send(found.clone());
    let idle = level.idle_things(score, &mut Meter::new(budget));
    let stage = if has_given_up || idle.is_err() { Stage::Incomplete } else { Stage::Done };
    send(Analysis { idle: idle.unwrap_or_default(), stage, ..found });
}

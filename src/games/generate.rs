//! The generate-and-judge loop that both games share.
//!
//! An *attempt* deals a level and then mutates it, keeping each change that is no worse, until the judge is
//! content. Each attempt has a random stream of its own, and attempts are taken in order, so the result
//! does not depend on how many run at once.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::prelude::*;

use super::breeding::{Breeder, Judgement, Request};
use super::rng::Rng;
use super::search::{Budget, Meter, Monitor};
use super::{Game, Level, salo, windup};

const CHANGES_PER_ATTEMPT: usize = 600;
const EFFORT_PER_ATTEMPT: u64 = 3_000_000;
/// How much effort may pass without a new level before a request is given up.
const PATIENCE: u64 = 150_000_000;
/// Dealing or mutating a level counts as this much, so that even a request that nothing fits comes to an end.
const EFFORT_PER_CHANGE: u64 = 100;

/// A request that makes sense, ready to run.
pub struct Generator {
    seed: u64,
    recipe: Recipe,
}

enum Recipe {
    Salo(salo::generate::Recipe),
    Windup(windup::generate::Recipe),
}

struct Attempt {
    result: Result<Level, &'static str>,
    effort: u64,
}

impl Generator {
    pub fn new(request: &Request) -> Result<Self, String> {
        let recipe = match request.game {
            Game::Salo => Recipe::Salo(salo::generate::Recipe::new(request)?),
            Game::Windup => Recipe::Windup(windup::generate::Recipe::new(request)?),
        };
        Ok(Self { seed: request.seed, recipe })
    }

    /// Hands distinct levels to `keep` until it breaks. If they run out first, the error says what to loosen.
    /// With more than one job it uses the current rayon pool.
    pub fn run<T>(
        &self,
        jobs: usize,
        monitor: &Arc<Monitor>,
        mut keep: impl FnMut(Level) -> ControlFlow<T>,
    ) -> Result<T, String> {
        let mut shapes = HashSet::new();
        let mut reasons: BTreeMap<&str, u32> = BTreeMap::new();
        let (mut next, mut wasted) = (0, 0);
        while !monitor.is_stopped() {
            let attempts: Vec<Attempt> = match jobs {
                ..=1 => vec![self.attempt(next, monitor)],
                _ => (next..next + 8 * jobs as u64)
                    .into_par_iter()
                    .map(|index| self.attempt(index, monitor))
                    .collect(),
            };
            for Attempt { result, effort } in attempts {
                next += 1;
                let repeat = "were repeats of levels already kept; try a larger --size or a lower --count";
                match result
                    .and_then(|level| if shapes.insert(level.shape()) { Ok(level) } else { Err(repeat) })
                {
                    Ok(level) => {
                        wasted = 0;
                        if let ControlFlow::Break(done) = keep(level) {
                            return Ok(done);
                        }
                    }
                    Err(reason) => {
                        *reasons.entry(reason).or_default() += 1;
                        wasted += effort;
                    }
                }
                if let Some((reason, _)) =
                    reasons.iter().max_by_key(|(_, count)| **count).filter(|_| wasted > PATIENCE)
                {
                    return Err(format!("most of the best tries {reason}"));
                }
            }
        }
        Err("it was stopped".to_owned())
    }

    fn attempt(&self, index: u64, monitor: &Arc<Monitor>) -> Attempt {
        let mut rng = Rng::stream(self.seed, index);
        let mut attempt = match &self.recipe {
            Recipe::Salo(recipe) => climb(recipe, &mut rng, monitor),
            Recipe::Windup(recipe) => climb(recipe, &mut rng, monitor),
        };
        if let Ok(level) = &mut attempt.result {
            level.about_mut().title = title(&mut rng);
        }
        attempt
    }
}

fn climb<B: Breeder>(breeder: &B, rng: &mut Rng, monitor: &Arc<Monitor>) -> Attempt {
    let budget = Budget { states: breeder.states_per_judgement(), monitor: Arc::clone(monitor) };
    let mut parent: Option<B::Level> = None;
    let (mut best, mut reason, mut effort) = (0, "did not fit on the board; try a larger --size", 0);
    for _ in 0..CHANGES_PER_ATTEMPT {
        effort += EFFORT_PER_CHANGE;
        if effort > EFFORT_PER_ATTEMPT || monitor.is_stopped() {
            break;
        }
        let Some(mut level) = (match &parent {
            Some(parent) => breeder.mutate(parent, rng),
            None => breeder.deal(rng),
        }) else {
            continue;
        };
        let mut meter = Meter::new(&budget);
        let judgement = breeder.judge(&mut level, &mut meter);
        effort += meter.effort();
        match judgement.unwrap_or(Judgement::Miss(0, "were too big to prove; try a smaller --size")) {
            Judgement::Keep(level) => return Attempt { result: Ok(level.into()), effort },
            Judgement::Miss(fitness, why) if fitness >= best => {
                (best, reason) = (fitness, why);
                // A level that cannot be won gives no clue which way to go, so the next is dealt afresh.
                parent = (fitness > 0).then_some(level);
            }
            Judgement::Miss(..) => {}
        }
    }
    Attempt { result: Err(reason), effort }
}

fn title(rng: &mut Rng) -> String {
    const FIRST: &str = "Amber Brass Copper Crooked Dusty Early Faded Gentle Hollow Idle Late Little Lonely Narrow \
                         Odd Patient Quiet Restless Second Silver Sly Stubborn Tangled Velvet";
    const SECOND: &str = "Attic Bargain Bridge Cellar Corner Detour Echo Errand Garden Habit Hinge Knot Landing \
                          Lantern Loop Parlour Passage Riddle Shortcut Spindle Spring Thread Turret Well";
    let mut word = |words: &'static str| rng.pick(&words.split(' ').collect::<Vec<_>>()).unwrap_or_default();
    format!("{} {}", word(FIRST), word(SECOND))
}

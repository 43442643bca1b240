//! The generate-and-judge loop that both games share.
//!
//! An *attempt* deals a level and then mutates it, keeping each change that is no worse, until the judge is
//! content. Each attempt has a random stream of its own, and attempts are taken in order, so the result
//! does not depend on how many run at once.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;

use super::breeding::{Breeder, Judgement, Outlook, Request};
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
    pub fn run<T>(
        &self,
        monitor: &Arc<Monitor>,
        keep: impl FnMut(Level) -> ControlFlow<T>,
    ) -> Result<T, String> {
        let indexes = (0..).take_while(|_| !monitor.is_stopped());
        self.sift(indexes.map(|index| self.attempt(index, monitor)), keep, |_| {})
    }

    /// The same on so many threads. After each attempt that fails, `missed` hears what most of them do wrong.
    pub fn run_in_parallel<T>(
        &self,
        jobs: usize,
        keep: impl FnMut(Level) -> ControlFlow<T>,
        missed: impl FnMut(&str),
    ) -> Result<T, String> {
        let (monitor, next) = (&Arc::<Monitor>::default(), &AtomicU64::new(0));
        thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(jobs);
            for sender in std::iter::repeat_n(sender, jobs) {
                let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let mut attempts = indexes.map(|index| (index, self.attempt(index, monitor)));
                scope.spawn(move || attempts.try_for_each(|attempt| sender.send(attempt).ok()));
            }
            let mut early = BTreeMap::new();
            let in_order = (0..).map_while(move |index| {
                while !early.contains_key(&index) {
                    early.extend([finished.recv().ok()?]);
                }
                early.remove(&index)
            });
            let outcome = self.sift(in_order, keep, missed);
            monitor.stop();
            outcome
        })
    }

    fn sift<T>(
        &self,
        attempts: impl Iterator<Item = Attempt>,
        mut keep: impl FnMut(Level) -> ControlFlow<T>,
        mut missed: impl FnMut(&str),
    ) -> Result<T, String> {
        const REPEAT: &str = "were repeats of levels already kept; try a larger --size or a lower --count";
        let outlook = match &self.recipe {
            Recipe::Salo(recipe) => recipe.outlook(),
            Recipe::Windup(_) => Outlook::Fair,
        };
        let patience = match outlook {
            Outlook::Fair => PATIENCE,
            Outlook::Poor => PATIENCE / 10,
            Outlook::Hopeless(advice) => return Err(advice.to_owned()),
        };
        let mut shapes = HashSet::new();
        let mut reasons: BTreeMap<&str, u32> = BTreeMap::new();
        let mut wasted = 0;
        for Attempt { result, effort } in attempts {
            match result.and_then(|level| if shapes.insert(level.shape()) { Ok(level) } else { Err(REPEAT) })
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
                    let commonest = reasons.iter().max_by_key(|(_, count)| **count).map_or(reason, |it| it.0);
                    let advice = format!("most of the best tries {commonest}");
                    if wasted > patience {
                        return Err(advice);
                    }
                    missed(&advice);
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

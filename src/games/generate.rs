//! The level generator's search, which both games share. `salo generate` and endless play use it.
//!
//! The search is a series of *trials*. A trial is a hill climb: it makes a random level and mutates it again
//! and again, keeping each mutation that is judged no worse, until a level is accepted or the trial runs out of
//! effort. The making, mutating and judging are each game's own, in `salo/generate/` and `windup/generate/`.
//!
//! A seed gives the same levels on any computer and any number of threads, because:
//!
//! - each trial has a stream of random numbers of its own;
//! - results are used in the order of their trials, and not in the order in which they finish;
//! - limits are counted in *effort*, a measure of the solver's work (see [`BudgetMeter::effort`]), and never in time.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::recipe::{Criteria, Judgement, LevelRecipe, Outlook};
use super::rng::Rng;
use super::search::{Budget, BudgetMeter, GaveUp, SearchMonitor};
use super::{Game, Level, salo, windup};
use crate::threads::map_in_parallel;

const MAX_CANDIDATES_PER_TRIAL: usize = 600;
const MAX_EFFORT_PER_TRIAL: u64 = 3_000_000;
/// How much effort may be spent since the last new level before the generator gives up.
const MAX_WASTED_EFFORT: u64 = 150_000_000;
/// The effort of making or mutating a level. Counting it ends the search even if no level is ever fit to judge.
const EFFORT_PER_CANDIDATE: u64 = 100;

// Reasons for a failed trial that apply to both games. Each is worded to follow "most of the best tries".
const DID_NOT_FIT: &str = "did not fit on the board; try a larger --size";
const TOO_BIG: &str = "were too big to prove; try a smaller --size";
const DUPLICATE: &str = "were repeats of levels already kept; try a larger --size or a lower --count";

/// Generates levels that meet some criteria.
pub struct Generator {
    seed: u64,
    recipe: AnyRecipe,
}

enum AnyRecipe {
    Salo(salo::generate::Recipe),
    Windup(windup::generate::Recipe),
}

/// The result of one hill climb.
struct Trial {
    /// The accepted level, or the reason why the best candidate was rejected.
    result: Result<Level, &'static str>,
    effort: u64,
}

impl Generator {
    /// Checks the criteria. The error is a message that names the command-line option to correct.
    pub fn new(criteria: &Criteria) -> Result<Self, String> {
        let recipe = match criteria.game {
            Game::Salo => AnyRecipe::Salo(salo::generate::Recipe::new(criteria)?),
            Game::Windup => AnyRecipe::Windup(windup::generate::Recipe::new(criteria)?),
        };
        Ok(Self { seed: criteria.seed, recipe })
    }

    /// Passes one new level after another to `on_level`, until it breaks, and returns the value that it broke with.
    ///
    /// If the generator gives up first, the error says which option to loosen. Stopping `monitor` is an error too.
    pub fn run<T>(
        &self,
        monitor: &Arc<SearchMonitor>,
        on_level: impl FnMut(Level) -> ControlFlow<T>,
    ) -> Result<T, String> {
        let trials = (0..).take_while(|_| !monitor.is_stopped()).map(|index| self.run_trial(index, monitor));
        self.report_trials(trials, on_level, |_| {})
    }

    /// Does the same as [`Self::run`] on `jobs` threads, and finds the same levels.
    ///
    /// After each failed trial, `on_failure` is given the advice that would be the error if the search ended there.
    pub fn run_in_parallel<T>(
        &self,
        jobs: usize,
        on_level: impl FnMut(Level) -> ControlFlow<T>,
        on_failure: impl FnMut(&str),
    ) -> Result<T, String> {
        let monitor = Arc::<SearchMonitor>::default();
        map_in_parallel(
            jobs,
            |index| self.run_trial(index, &monitor),
            |trials| {
                let result = self.report_trials(trials, on_level, on_failure);
                // Cut short the trials that are still running, so that their threads can be joined.
                monitor.stop();
                result
            },
        )
    }

    /// Passes each trial's level to `on_level`, unless it repeats an earlier one, and decides when to give up.
    fn report_trials<T>(
        &self,
        trials: impl Iterator<Item = Trial>,
        mut on_level: impl FnMut(Level) -> ControlFlow<T>,
        mut on_failure: impl FnMut(&str),
    ) -> Result<T, String> {
        let max_wasted_effort = self.max_wasted_effort()?;
        let mut wasted_effort = 0;
        let mut seen_canonical_forms = HashSet::new();
        let mut failure_counts: BTreeMap<&str, u32> = BTreeMap::new();

        for trial in trials {
            let reason = match trial.result {
                Ok(level) => {
                    let is_new = seen_canonical_forms.insert(level.canonical_form());
                    if is_new {
                        wasted_effort = 0;
                        match on_level(level) {
                            ControlFlow::Break(value) => return Ok(value),
                            ControlFlow::Continue(()) => continue,
                        }
                    }
                    DUPLICATE
                }
                Err(reason) => reason,
            };

            *failure_counts.entry(reason).or_default() += 1;
            wasted_effort += trial.effort;
            let advice = describe_failures(&failure_counts);
            if wasted_effort > max_wasted_effort {
                return Err(advice);
            }
            on_failure(&advice);
        }
        Err("it was stopped".to_owned())
    }

    /// Returns how much effort may be spent without finding a level, or an error if no such level can exist.
    fn max_wasted_effort(&self) -> Result<u64, String> {
        let outlook = match &self.recipe {
            AnyRecipe::Salo(recipe) => recipe.outlook(),
            AnyRecipe::Windup(_) => Outlook::Fair,
        };
        match outlook {
            Outlook::Fair => Ok(MAX_WASTED_EFFORT),
            Outlook::Poor => Ok(MAX_WASTED_EFFORT / 10),
            Outlook::Hopeless(advice) => Err(advice.to_owned()),
        }
    }

    fn run_trial(&self, index: u64, monitor: &Arc<SearchMonitor>) -> Trial {
        let mut rng = Rng::stream(self.seed, index);
        let mut trial = match &self.recipe {
            AnyRecipe::Salo(recipe) => hill_climb(recipe, &mut rng, monitor),
            AnyRecipe::Windup(recipe) => hill_climb(recipe, &mut rng, monitor),
        };
        if let Ok(level) = &mut trial.result {
            level.about_mut().title = random_title(&mut rng);
        }
        trial
    }
}

/// Returns a message with the most common reason for failure, which says what option to change.
fn describe_failures(failure_counts: &BTreeMap<&str, u32>) -> String {
    let most_common = failure_counts.iter().max_by_key(|(_, count)| **count);
    format!("most of the best tries {}", most_common.map_or("", |(reason, _)| reason))
}

/// Makes a random level, and mutates it until the recipe accepts it or the trial's limits are reached.
fn hill_climb<R: LevelRecipe>(recipe: &R, rng: &mut Rng, monitor: &Arc<SearchMonitor>) -> Trial {
    let budget = Budget { max_states: recipe.states_per_judgement(), monitor: Arc::clone(monitor) };
    let mut parent: Option<R::Level> = None;
    let mut best_fitness = 0;
    let mut best_reason = DID_NOT_FIT;
    let mut effort = 0;

    for _ in 0..MAX_CANDIDATES_PER_TRIAL {
        effort += EFFORT_PER_CANDIDATE;
        if effort > MAX_EFFORT_PER_TRIAL || monitor.is_stopped() {
            break;
        }
        let candidate = match &parent {
            Some(parent) => recipe.mutate(parent, rng),
            None => recipe.random_level(rng),
        };
        let Some(mut candidate) = candidate else { continue };

        let mut meter = BudgetMeter::new(&budget);
        let judgement = recipe.judge(&mut candidate, &mut meter);
        effort += meter.effort();
        let (fitness, reason) = match judgement {
            Ok(Judgement::Accept(level)) => return Trial { result: Ok(level.into()), effort },
            Ok(Judgement::Reject { fitness, reason }) => (fitness, reason),
            Err(GaveUp) => (0, TOO_BIG),
        };

        if fitness >= best_fitness {
            best_fitness = fitness;
            best_reason = reason;
            // A level with no known win gives no clue how to improve it, so the next one is made from scratch.
            parent = if fitness > 0 { Some(candidate) } else { None };
        }
    }
    Trial { result: Err(best_reason), effort }
}

/// Returns an adjective and a noun, such as "Crooked Lantern".
fn random_title(rng: &mut Rng) -> String {
    const ADJECTIVES: &str = "Amber Brass Copper Crooked Dusty Early Faded Gentle Hollow Idle Late Little Lonely \
                              Narrow Odd Patient Quiet Restless Second Silver Sly Stubborn Tangled Velvet";
    const NOUNS: &str = "Attic Bargain Bridge Cellar Corner Detour Echo Errand Garden Habit Hinge Knot Landing \
                         Lantern Loop Parlour Passage Riddle Shortcut Spindle Spring Thread Turret Well";

    let adjective = random_word(ADJECTIVES, rng);
    let noun = random_word(NOUNS, rng);
    format!("{adjective} {noun}")
}

fn random_word<'a>(words: &'a str, rng: &mut Rng) -> &'a str {
    let words: Vec<&str> = words.split(' ').collect();
    rng.pick(&words).unwrap_or_default()
}

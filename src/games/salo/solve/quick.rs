//! The quick search, which looks for any win while the exact search is still far from one.
//!
//! It is A* with the estimate counted several times over, so it presses on toward the door instead of ruling out the
//! shorter ways first. Its win is played through the real rules like any other, but is not known to be the shortest.

use super::astar::{Outcome, Search};
use super::query::Query;
use super::route::{self, WinDag};
use super::space::{StateSet, StateSpace};
use super::{Bounds, Solution};
use crate::games::Score;
use crate::games::salo::moves::Turn;
use crate::games::search::GaveUp;

/// How many times the estimate counts. A lower weight finds shorter wins, but finds one less often.
const WEIGHT: u32 = 5;

/// There is no quick search until A*'s turns are this long. Most rooms are proved sooner, and so pay nothing for it.
const MIN_ALLOWANCE: u64 = 32_000;

/// There is none once A*'s turns are longer than the budget divided by this, so that most of the budget goes to A*.
const BUDGET_DIVISOR: u64 = 6;

/// Looks for a win to put in `bounds`, after A* has spent `allowance` states on a turn without finding one.
pub fn take_turn<const N: usize>(
    space: &mut StateSpace<N>,
    root: StateSet<N>,
    query: Query,
    allowance: u64,
    bounds: &mut Bounds,
) -> Result<(), GaveUp> {
    if allowance < MIN_ALLOWANCE || allowance > space.graph.meter.max_states() / BUDGET_DIVISOR {
        return Ok(());
    }

    // In a large room A* may never finish proving that it needs another window, so try one more as well.
    let fewest = usize::from(bounds.lower_bound.windows);
    let most = if space.pruning.is_blue_room { fewest } else { fewest + 1 };
    for windows in query.limits.window_counts(query.level).filter(|windows| (fewest..=most).contains(windows))
    {
        if bounds.best_win.as_ref().is_some_and(|win| usize::from(win.score.windows) <= windows) {
            break;
        }
        space.set_window_count(windows);
        let state_limit = space.graph.meter.states() + allowance;
        let mut search = Search::greedy(space, root, query.limits.max_acts, WEIGHT);
        if let Outcome::Won(wins) = search.run(space, state_limit)? {
            let dag = WinDag::new(space, root, &wins, 1);
            let turns = route::best_route(space, &dag, query.room_state).ok_or(GaveUp)?;
            let score = Score { windows: windows_used(&turns).max(fewest) as u8, acts: wins.acts };
            bounds.best_win = Some(Solution { score, turns });
        }
    }
    Ok(())
}

/// Returns how many windows `turns` need. A win that was allowed one more may not have used it.
fn windows_used(turns: &[Turn]) -> usize {
    let needed = |turn: &Turn| if let Turn::Window(index) = turn { index + 1 } else { 1 };
    turns.iter().map(needed).max().unwrap_or(1)
}

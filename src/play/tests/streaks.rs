//! Streaks of daily puzzles.

use crate::games::progress::Win;
use crate::games::{Fingerprint, Game, Score};
use crate::store::Store;

#[test]
fn a_streak_counts_days_in_a_row_and_waits_for_today() {
    let store = Store::scratch();
    let level = Fingerprint(1);
    let day = |day| jiff::civil::date(2027, 1, day);
    for won in [1, 3, 4] {
        let score = Score { windows: 1, acts: 1 };
        let daily = Some((Game::Salo, day(won)));
        store
            .progress
            .record_win(&Win { level, score, helped: false, title: String::new(), daily, disproved: None })
            .unwrap();
    }
    assert_eq!(
        [4, 5, 6].map(|today| store.progress.read_and_repair().streak(Game::Salo, day(today))),
        [2, 2, 0]
    );
    assert_eq!(store.progress.read_and_repair().streak(Game::Windup, day(4)), 0);
}

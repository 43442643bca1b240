//! What the unit tests share, mostly for property tests.
//!
//! This file has the runner, and strategies for random moves. `rooms.rs` makes random Salo rooms, `boards.rs`
//! makes random Windup levels, and `damage.rs` corrupts bytes for the tests that fuzz a parser.

mod boards;
mod damage;
mod rooms;

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub use boards::any_board;
pub use damage::{any_damage, any_single_byte_damage};
pub use rooms::{any_crate_room, any_room};

use crate::format;
use crate::games::grid::Dir;
use crate::games::salo::level::MAX_SLOTS;
use crate::games::salo::rules::{Move, POCKET};
use crate::games::{Level, salo};

/// Runs `test` on `cases` values from `strategy`, times [`test_scale`]. A value that fails is shrunk and reported.
///
/// The seed is fixed, so every run tests the same values.
pub fn check_property<S: Strategy>(cases: u32, strategy: S, test: impl FnMut(S::Value)) {
    let config = Config {
        cases: cases * test_scale(),
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 20_000,
        ..Config::default()
    };
    // The runner takes a `Fn`, but some tests count what their cases covered.
    let test = RefCell::new(test);
    let result = TestRunner::new(config).run(&strategy, |value| {
        test.borrow_mut()(value);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
}

/// Returns how many times longer than usual the property tests should run. `SALO_TEST_SCALE` sets it.
pub fn test_scale() -> u32 {
    std::env::var("SALO_TEST_SCALE").ok().and_then(|scale| scale.parse().ok()).unwrap_or(1)
}

/// Parses the text of a level file, and panics unless it is a valid Salo room.
pub fn parse_room(text: &str) -> salo::level::SaloLevel {
    let Level::Salo(level) = format::level::parse(text).unwrap() else { panic!("not a Salo room") };
    level
}

pub fn any_dir() -> impl Strategy<Value = Dir> {
    select(&Dir::ALL[..])
}

/// Generates Salo moves. A save or a load can name a slot that the room lacks; [`with_valid_slot`] corrects that.
pub fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![
        9 => any_dir().prop_map(Move::Step),
        4 => any_dir().prop_map(Move::Use),
        2 => Just(Move::ToggleColor),
        2 => (0..MAX_SLOTS).prop_map(Move::Save),
        2 => (0..MAX_SLOTS).prop_map(Move::Load),
        1 => Just(Move::Restart),
    ]
}

/// Returns `mv`, changed if necessary to name a slot that `level` has.
pub fn with_valid_slot(mv: Move, level: &salo::level::SaloLevel) -> Move {
    match mv {
        Move::Save(POCKET) | Move::Load(POCKET) => mv,
        Move::Save(_) if level.is_pocket_room() => Move::Save(POCKET),
        Move::Load(_) if level.is_pocket_room() => Move::Load(POCKET),
        Move::Save(slot) => Move::Save(slot % level.slots),
        Move::Load(slot) => Move::Load(slot % level.slots),
        Move::Step(_) | Move::Use(_) | Move::ToggleColor | Move::Restart => mv,
    }
}

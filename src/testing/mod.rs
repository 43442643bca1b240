//! The runner and the strategies of the property tests.

mod rooms;

use std::cell::RefCell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub use rooms::any_room;

use crate::format;
use crate::games::breeding::{Breeder, Request};
use crate::games::grid::Dir;
use crate::games::rng::Rng;
use crate::games::salo::rules::Move;
use crate::games::{Game, Level, salo, windup};

pub fn scale() -> u32 {
    std::env::var("SALO_TEST_SCALE").ok().and_then(|scale| scale.parse().ok()).unwrap_or(1)
}

/// Runs `test` on the same `cases` every time, and shrinks one that fails. `SALO_TEST_SCALE` multiplies them.
pub fn check<S: Strategy>(cases: u32, strategy: S, test: impl FnMut(S::Value)) {
    let config = Config {
        cases: cases * scale(),
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 20_000,
        ..Config::default()
    };
    let test = RefCell::new(test);
    let passed = TestRunner::new(config).run(&strategy, |value| {
        test.borrow_mut()(value);
        Ok(())
    });
    if let Err(failure) = passed {
        panic!("{failure}");
    }
}

/// A level as the generator deals and then changes it. It shrinks towards fewer changes.
fn bred<B: Breeder>(breeder: &B, seed: u64, changes: &[u64]) -> B::Level {
    let mut rng = Rng::new(seed);
    let first = std::iter::repeat_with(|| breeder.deal(&mut rng)).flatten().next().unwrap();
    changes
        .iter()
        .fold(first, |level, change| breeder.mutate(&level, &mut Rng::new(*change)).unwrap_or(level))
}

fn seeds() -> impl Strategy<Value = (u64, Vec<u64>)> {
    (any::<u64>().no_shrink(), vec(any::<u64>().no_shrink(), 0..40))
}

pub fn any_board() -> impl Strategy<Value = windup::level::Level> {
    let flips = [proptest::bool::weighted(0.2); 6];
    (4..=6_u8, seeds(), flips, vec(1..=5, 9)).prop_map(|(width, (seed, changes), flips, factors)| {
        let (size, allow) = (Some((width, 4)), vec!["all".to_owned()]);
        let request = Request { game: Game::Windup, size, pieces: Some(2..=9), allow, ..Request::default() };
        let mut level = bred(&windup::generate::Recipe::new(&request).unwrap(), seed, &changes).level;
        for (flag, flip) in level.flags.each_mut().into_iter().zip(flips) {
            *flag ^= flip;
        }
        for (piece, factor) in level.start.pieces.iter_mut().flatten().zip(factors) {
            piece.charge *= factor;
            // The generator puts no piece over a hole, but a file may.
            if factor == 5 && piece.facing == Dir::Up {
                level.cells.set(piece.at, windup::level::Cell::Hole);
            }
        }
        level
    })
}

pub fn any_dir() -> impl Strategy<Value = Dir> {
    select(&Dir::ALL[..])
}

/// Its slot is any of three, so [`fitted`] may be needed.
pub fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![
        9 => any_dir().prop_map(Move::Step),
        4 => any_dir().prop_map(Move::Use),
        2 => Just(Move::Color),
        2 => (0..3_usize).prop_map(Move::Save),
        2 => (0..3_usize).prop_map(Move::Load),
        1 => Just(Move::Restart),
    ]
}

/// The move, with a slot that the room has.
pub fn fitted(mv: Move, level: &salo::level::Level) -> Move {
    match mv {
        Move::Save(slot) => Move::Save(slot % level.slots),
        Move::Load(slot) => Move::Load(slot % level.slots),
        _ => mv,
    }
}

/// A few ways to damage some bytes, for fuzzing a parser.
#[derive(Clone, Debug)]
pub struct Damage(Vec<(Index, usize, Harm)>);

#[derive(Clone, Copy, Debug)]
enum Harm {
    Remove,
    Repeat,
    Insert(&'static str),
    SetByte(u8),
    SetDigits(u8),
}

pub fn any_damage() -> impl Strategy<Value = Damage> {
    const SPLINTERS: &str = "( ) [ ] { } , : ' \" \\ r#\" /* // - 0 255 256 99999999999999999999 é \u{1b} \\u{1b} \0 None Some( @ + true";
    let harm = prop_oneof![
        Just(Harm::Remove),
        Just(Harm::Repeat),
        select(Vec::from_iter(SPLINTERS.split(' '))).prop_map(Harm::Insert),
        any::<u8>().prop_map(Harm::SetByte),
        (b' '..=b'~').prop_map(Harm::SetByte),
        (b'0'..=b'9').prop_map(Harm::SetDigits),
    ];
    vec((any::<Index>(), 0..12_usize, harm), 1..=3).prop_map(Damage)
}

/// For binary formats, of which little survives the other kinds: one byte becomes a small number.
pub fn any_slip() -> impl Strategy<Value = Damage> {
    (any::<Index>(), 0..16_u8).prop_map(|(at, byte)| Damage(vec![(at, 1, Harm::SetByte(byte))]))
}

impl Damage {
    pub fn done_to(&self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for (start, length, harm) in &self.0 {
            let start = start.index(bytes.len() + 1);
            let span = start..bytes.len().min(start + length);
            match *harm {
                Harm::Remove => drop(bytes.drain(span)),
                Harm::Repeat => drop(bytes.splice(start..start, bytes[span].to_vec())),
                Harm::Insert(text) => drop(bytes.splice(start..start, text.bytes())),
                Harm::SetByte(new) => bytes.get_mut(start).into_iter().for_each(|byte| *byte = new),
                Harm::SetDigits(new) => {
                    bytes[span].iter_mut().filter(|byte| byte.is_ascii_digit()).for_each(|byte| *byte = new)
                }
            }
        }
        bytes
    }
}

pub fn room(text: &str) -> salo::level::Level {
    let Level::Salo(level) = format::level::parse(text).unwrap() else { panic!("not a Salo room") };
    level
}

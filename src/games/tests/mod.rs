//! Tests of the games, and the seeded random levels that other tests use too.

mod campaign;
mod generate;
mod salo_solver;
mod windup_rules;

use super::breeding::{Breeder, Request};
use super::grid::Dir;
use super::rng::Rng;
use super::salo::rules::Move;
use super::{Game, Level, salo, windup};
use crate::format;

/// One random stream for each round of a property test. `SALO_TEST_SCALE` multiplies the rounds.
pub fn rounds(count: u64) -> impl Iterator<Item = Rng> {
    let scale = std::env::var("SALO_TEST_SCALE").ok().and_then(|scale| scale.parse().ok()).unwrap_or(1_u64);
    (0..count * scale).map(|round| Rng::stream(2026, round))
}

fn dealt<B: Breeder>(breeder: &B, rng: &mut Rng) -> B::Level {
    let first = std::iter::repeat_with(|| breeder.deal(rng)).flatten().next().unwrap();
    (0..20).fold(first, |level, _| breeder.mutate(&level, rng).unwrap_or(level))
}

fn anything(game: Game, size: (u8, u8)) -> Request {
    Request { game, size: Some(size), allow: vec!["all".to_owned()], ..Request::default() }
}

/// It may well be unsolvable.
pub fn random_room(rng: &mut Rng, size: (u8, u8)) -> salo::level::Level {
    dealt(&salo::generate::Recipe::new(&anything(Game::Salo, size)).unwrap(), rng)
}

pub fn random_board(rng: &mut Rng) -> windup::level::Level {
    let request = Request { pieces: Some(2..=9), ..anything(Game::Windup, (rng.within(4..=6), 4)) };
    let mut level = dealt(&windup::generate::Recipe::new(&request).unwrap(), rng);
    level.flags.each_mut().into_iter().for_each(|flag| *flag ^= rng.percent(20));
    level.start.pieces.iter_mut().flatten().for_each(|piece| piece.charge *= i32::from(rng.within(1..=5)));
    level
}

pub fn random_move(rng: &mut Rng, slots: usize) -> Move {
    let dir = Dir::ALL[rng.below(4)];
    match rng.below(20) {
        0..=8 => Move::Step(dir),
        9..=12 => Move::Use(dir),
        13 | 14 => Move::Color,
        15 | 16 => Move::Save(rng.below(slots)),
        17 | 18 => Move::Load(rng.below(slots)),
        _ => Move::Restart,
    }
}

/// Damages `bytes` in a few random ways, for fuzzing a parser.
pub fn mangled(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    const SPLINTERS: &str = "( ) [ ] { } , : ' \" \\ r#\" /* // - 0 255 256 99999999999999999999 é \u{1b} \\u{1b} \0 None Some( @ + true";
    let splinters: Vec<&str> = SPLINTERS.split(' ').collect();
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.within(1..=3) {
        let start = rng.below(bytes.len() + 1);
        let span = start..bytes.len().min(start + rng.below(12));
        match rng.below(6) {
            0 => drop(bytes.drain(span)),
            1 => drop(bytes.splice(start..start, bytes[span].to_vec())),
            2 => drop(bytes.splice(start..start, rng.pick(&splinters).unwrap().bytes())),
            3 => bytes.get_mut(start).into_iter().for_each(|byte| *byte = rng.next() as u8),
            4 => bytes[span]
                .iter_mut()
                .filter(|byte| byte.is_ascii_digit())
                .for_each(|byte| *byte = rng.within(b'0'..=b'9')),
            _ => bytes.get_mut(start).into_iter().for_each(|byte| *byte = rng.within(b' '..=b'~')),
        }
    }
    bytes
}

pub fn room(text: &str) -> salo::level::Level {
    let Level::Salo(level) = format::level::parse(text).unwrap() else { panic!("not a Salo room") };
    level
}

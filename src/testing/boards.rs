//! Random Windup levels for the property tests.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::games::grid::Dir;
use crate::games::recipe::{Criteria, LevelRecipe};
use crate::games::rng::Rng;
use crate::games::{Game, windup};

/// Generates small Windup levels, which may be unsolvable.
///
/// Each starts as a candidate from the game's own generator. It then gets what only a level file could have:
/// unusual flags, larger charges, and pieces over holes.
pub fn any_board() -> impl Strategy<Value = windup::level::WindupLevel> {
    let width = 4..=6_u8;
    let flag_flips = [proptest::bool::weighted(0.2); 6];
    let charge_factors = vec(1..=5, 9);
    (width, any_seeds(), flag_flips, charge_factors).prop_map(|(width, seeds, flag_flips, charge_factors)| {
        let criteria = Criteria {
            game: Game::Windup,
            size: Some((width, 4)),
            pieces: Some(2..=9),
            allow: vec!["all".to_owned()],
            ..Criteria::default()
        };
        let mut level = random_candidate(&windup::generate::Recipe::new(&criteria).unwrap(), &seeds).level;

        for (flag, flip) in level.flags.each_mut().into_iter().zip(flag_flips) {
            *flag ^= flip;
        }
        for (piece, factor) in level.start.pieces.iter_mut().flatten().zip(charge_factors) {
            piece.charge *= factor;
            // The condition is an arbitrary way to choose about one piece in twenty.
            if factor == 5 && piece.facing == Dir::Up {
                level.cells.set(piece.at, windup::level::Cell::Hole);
            }
        }
        level
    })
}

/// The random seeds for a first level, and for each mutation of it.
#[derive(Clone, Debug)]
struct Seeds {
    first: u64,
    mutations: Vec<u64>,
}

/// Generates seeds that shrink only towards fewer mutations, since a smaller seed gives no simpler level.
fn any_seeds() -> impl Strategy<Value = Seeds> {
    let any_seed = || any::<u64>().no_shrink();
    (any_seed(), vec(any_seed(), 0..40)).prop_map(|(first, mutations)| Seeds { first, mutations })
}

/// Has the generator make a random level and then mutate it, without judging the result.
fn random_candidate<R: LevelRecipe>(recipe: &R, seeds: &Seeds) -> R::Level {
    let mut rng = Rng::new(seeds.first);
    let mut level = loop {
        if let Some(level) = recipe.random_level(&mut rng) {
            break level;
        }
    };
    for &seed in &seeds.mutations {
        if let Some(mutated) = recipe.mutate(&level, &mut Rng::new(seed)) {
            level = mutated;
        }
    }
    level
}

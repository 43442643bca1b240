//! Proves what is claimed of every built-in level.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::format;
use crate::games::path::PathKind;
use crate::games::salo::explain::{MAX_WAYS, best_without};
use crate::games::salo::feature::Feature;
use crate::games::salo::judge::needs_a_save;
use crate::games::salo::level::{Kind, Level as Room};
use crate::games::salo::plot::{self, Plot};
use crate::games::salo::solve::ways;
use crate::games::search::{Budget, Meter};
use crate::games::windup::mechanic::Mechanic;
use crate::games::{Game, Level};
use crate::store::built_in::{campaign, daily_codes, listings};
use crate::store::entry::Entry;
use crate::store::lookup;

/// The id and the hash of each level of the first release.
const RELEASED: &str = include_str!("../../../saves/v1/hashes.txt");

fn meter() -> Meter {
    Meter::new(&Budget::default())
}

fn assert_distinct(what: &str, keys: impl Iterator<Item = (String, String)>) {
    let mut seen = HashMap::new();
    for (key, name) in keys {
        assert_eq!(seen.insert(key, name.clone()), None, "{name} repeats another's {what}");
    }
}

fn room(entry: &Entry) -> &Room {
    let Level::Salo(room) = &entry.level else { panic!("{} is in the wrong campaign", entry.name()) };
    room
}

#[test]
fn every_level_parses_and_its_claims_are_true() {
    for (game, least) in [(Game::Salo, 100), (Game::Windup, 64)] {
        assert!(listings(game).len() >= least);
        for listing in listings(game) {
            let level = format::level::parse(listing.text)
                .unwrap_or_else(|fault| panic!("{}: {fault:?}", listing.id));
            let proof = level.solve(&mut meter()).solved().unwrap();
            assert_eq!((level.game(), level.par()), (game, Some(proof.score)), "{}", listing.id);
            assert_eq!(
                level.score_of(level.claims().solution.as_ref().unwrap()),
                Ok(level.par()),
                "{}",
                listing.id
            );
        }
    }
}

#[test]
fn no_two_levels_are_alike() {
    let all = || Game::ALL.into_iter().flat_map(|game| campaign(game).entries());
    assert_distinct("id", all().map(|entry| (entry.id().unwrap().to_owned(), entry.name())));
    assert_distinct("map", all().map(|entry| (entry.level.shape(), entry.name())));
    let insight =
        |text: &str| text.strip_prefix("// ").expect("no insight").lines().next().unwrap().to_owned();
    assert_distinct(
        "insight",
        listings(Game::Salo).iter().map(|listing| (insight(listing.text), listing.id.to_owned())),
    );
}

fn is_released(entry: &Entry) -> bool {
    RELEASED.split_whitespace().any(|word| Some(word) == entry.id())
}

/// The plots of all its par solutions.
fn plots(entry: &Entry) -> HashSet<Plot> {
    let ways = ways(room(entry), entry.level.par().unwrap(), MAX_WAYS, &mut meter()).unwrap();
    ways.iter().map(|way| plot::of(room(entry), &way.turns)).chain(entry.level.plot()).collect()
}

#[test]
fn every_room_needs_what_it_claims_and_has_no_decoration() {
    for entry in campaign(Game::Salo).entries() {
        let (room, par, name) = (room(entry), entry.level.par().unwrap(), entry.name());
        assert!(is_released(entry) || !room.needs.is_empty(), "{name} claims no needs");
        for ban in &room.needs {
            assert_eq!(best_without(room, par.windows, *ban, &mut meter()), Ok(None), "{name}: {ban}");
        }
        // The first release's first rooms teach the keys.
        if !is_released(entry) || entry.world() > Some(0) {
            assert_eq!(entry.level.idle_things(par, &mut meter()), Ok(Vec::new()), "{name}");
        }
    }
}

#[test]
fn no_two_rooms_of_the_main_path_have_the_same_things_and_the_same_acts() {
    let things = |room: &Room| {
        let name = |feature| match feature {
            Feature::Switch(kind) => kind.name().to_owned(),
            _ => format!("{feature:?}"),
        };
        BTreeSet::from_iter(room.features().map(name))
    };
    let keys = |entry| {
        plots(entry)
            .into_iter()
            .map(move |plot| (format!("{:?} {plot:?}", things(room(entry))), entry.name()))
    };
    assert_distinct("things and acts", campaign(Game::Salo).on(PathKind::Main).flat_map(keys));
}

#[test]
fn the_campaign_has_its_share_of_each_thing_in_small_rooms() {
    let rooms: Vec<&Room> = campaign(Game::Salo).entries().map(room).collect();
    let with = |has: fn(&Room) -> bool| rooms.iter().filter(|room| has(room)).count();
    assert!(with(|room| !room.crates.is_empty()) >= 15 && with(|room| !room.paints.is_empty()) >= 7);
    assert!(with(Room::has_sides) >= 15 && with(|room| room.claims.windows == Some(3)) >= 3);
    assert!(with(|room| !needs_a_save(room, &mut meter()).unwrap()) * 10 < rooms.len());
    assert!(with(|room| room.claims.par > Some(12)) * 10 < rooms.len());
    assert_eq!(with(|room| room.size().0 <= 12 && room.size().1 <= 8), rooms.len());
    assert_eq!(with(|room| !room.about.note.is_empty() && !room.about.hint.is_empty()), rooms.len());

    let secrets: Vec<&Room> = campaign(Game::Salo).on(PathKind::Secret).map(room).collect();
    assert!(secrets.len() >= 8 && secrets.iter().all(|room| room.sides[0].tiles.positions().count() <= 35));
}

#[test]
fn the_main_path_saves_early_keeps_its_surprises_in_order_and_ends_in_three_sides() {
    let main: Vec<&Entry> = campaign(Game::Salo).on(PathKind::Main).collect();
    let first = |is_it: fn(&Room) -> bool| main.iter().position(|entry| is_it(room(entry))).unwrap();
    assert!((50..=60).contains(&main.len()));
    assert!(first(|room| needs_a_save(room, &mut meter()).unwrap()) < 3);
    let second_window = first(|room| room.claims.windows > Some(1));
    assert!(main[second_window].id() == Some("two-buttons") && second_window < first(Room::has_sides));
    assert_eq!(room(main[main.len() - 1]).sides.len(), 3);
}

fn dailies(game: Game) -> Vec<Level> {
    let levels: Vec<Level> =
        daily_codes(game).into_iter().map(|code| lookup::from_code(code).unwrap().level).collect();
    assert!(levels.len() >= 52 * 7 && levels.len().is_multiple_of(7));
    levels
}

#[test]
fn no_daily_room_repeats_the_acts_of_another_or_of_the_main_path() {
    let mut taken: HashSet<Plot> = campaign(Game::Salo).on(PathKind::Main).flat_map(plots).collect();
    for (day, level) in dailies(Game::Salo).iter().enumerate() {
        assert!(taken.insert(level.plot().unwrap()), "day {day} is a repeat; run scripts/dailies.py");
    }
    for week in dailies(Game::Salo).chunks(7) {
        let has = |feature| {
            week.iter()
                .any(|level| matches!(level, Level::Salo(room) if room.features().any(|it| it == feature)))
        };
        assert!(
            [Feature::Crates, Feature::Switch(Kind::Plate), Feature::Paint, Feature::Sides]
                .into_iter()
                .all(has)
        );
    }
}

#[test]
fn every_daily_puzzle_has_the_par_that_it_claims() {
    for (day, level) in Game::ALL.into_iter().flat_map(|game| dailies(game).into_iter().enumerate()) {
        let solution = level.claims().solution.as_ref().unwrap();
        assert_eq!(level.score_of(solution), Ok(level.par()), "day {day}");
        assert_eq!(level.solve(&mut meter()).solved().map(|proof| proof.score), level.par(), "day {day}");
    }
}

#[test]
fn each_windup_level_needs_its_worlds_mechanic() {
    let taught = "auto rev_wind act_repeat p_drag wizard attract,repel knob jump support rotate team_stack convert \
                  destruct passthrough battery no_stop";
    let worlds = &campaign(Game::Windup).worlds;
    assert_eq!(worlds.len(), taught.split(' ').count());
    for (world, names) in worlds.iter().zip(taught.split(' ')) {
        assert!(!world.entries[0].level.about().note.is_empty(), "{}", world.title);
        let mechanics =
            Mechanic::named().into_iter().filter(|(name, _)| names.split(',').any(|wanted| wanted == *name));
        let mechanics: Vec<Mechanic> = mechanics.map(|(_, mechanic)| mechanic).collect();
        for entry in &world.entries {
            let Level::Windup(level) = &entry.level else {
                panic!("{} is in the wrong campaign", entry.name())
            };
            let par = level.claims.par.unwrap();
            assert_eq!(level.move_limit(), Some(par));
            assert!(
                mechanics.iter().any(|mechanic| mechanic.matters(level, par, &mut meter()) == Ok(true)),
                "{}",
                entry.name()
            );
        }
    }
}

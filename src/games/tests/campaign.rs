//! Checks the built-in levels and the daily puzzles: their claims are true, none repeats another, and the
//! campaign has the variety and the order that it is meant to have.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::format;
use crate::games::path_kind::PathKind;
use crate::games::salo::explain::{MAX_WAYS, best_score_without};
use crate::games::salo::feature::Feature;
use crate::games::salo::judge::needs_a_save;
use crate::games::salo::level::{SaloLevel, SwitchKind};
use crate::games::salo::plot::{self, Plot};
use crate::games::salo::solve::distinct_solutions;
use crate::games::search::{Budget, BudgetMeter};
use crate::games::windup::mechanic::Mechanic;
use crate::games::{Game, Level};
use crate::store::built_in::{campaign, daily_codes, unparsed_levels};
use crate::store::entry::LevelEntry;
use crate::store::lookup;

/// The id and the fingerprint of each level of the first release.
const FIRST_RELEASE: &str = include_str!("../../../saves/v1/hashes.txt");

/// The mechanics that each Windup world teaches, in order. Each of its levels must need at least one.
const WINDUP_WORLD_MECHANICS: [&[&str]; 16] = [
    &["auto"],
    &["rev_wind"],
    &["act_repeat"],
    &["p_drag"],
    &["wizard"],
    &["attract", "repel"],
    &["knob"],
    &["jump"],
    &["support"],
    &["rotate"],
    &["team_stack"],
    &["convert"],
    &["destruct"],
    &["passthrough"],
    &["battery"],
    &["no_stop"],
];

/// Parts that count as idle, since par is the same without them, but that block a win which avoids the room's idea.
const ALLOWED_IDLE_PARTS: [(&str, &str); 2] =
    [("ample-time", "wall a2 (floor would do)"), ("like-for-like", "red crate (floor would do)")];

const DAYS_PER_WEEK: usize = 7;
const WEEKS_PER_YEAR: usize = 52;

fn meter() -> BudgetMeter {
    BudgetMeter::new(&Budget::default())
}

pub(super) fn as_room(entry: &LevelEntry) -> &SaloLevel {
    let Level::Salo(room) = &entry.level else { panic!("{} is in the wrong campaign", entry.name()) };
    room
}

fn is_in_first_release(entry: &LevelEntry) -> bool {
    FIRST_RELEASE.split_whitespace().any(|word| Some(word) == entry.id())
}

/// Asserts that no two levels have the same value of `property`. Each item is a value and its level's name.
fn assert_distinct(property: &str, values: impl IntoIterator<Item = (String, String)>) {
    let mut seen = HashMap::new();
    for (value, name) in values {
        assert_eq!(seen.insert(value, name.clone()), None, "{name} repeats another's {property}");
    }
}

/// Returns the plot of each way to win a room at par, and of its claimed solution.
fn par_plots(entry: &LevelEntry) -> HashSet<Plot> {
    let room = as_room(entry);
    let solutions = distinct_solutions(room, entry.level.par().unwrap(), MAX_WAYS, &mut meter()).unwrap();
    solutions
        .iter()
        .map(|solution| plot::from_turns(room, &solution.turns))
        .chain(entry.level.plot())
        .collect()
}

/// Returns the names of a room's features. All timers have one name, whatever their length.
fn feature_names(room: &SaloLevel) -> BTreeSet<String> {
    let name = |feature| match feature {
        Feature::Switch(kind) => kind.name().to_owned(),
        _ => format!("{feature:?}"),
    };
    room.features().map(name).collect()
}

/// Returns a game's daily puzzles, and asserts that they fill at least a year of whole weeks.
fn daily_levels(game: Game) -> Vec<Level> {
    let levels: Vec<Level> =
        daily_codes(game).into_iter().map(|code| lookup::from_code(code).unwrap().level).collect();
    let days = levels.len();
    assert!(days >= WEEKS_PER_YEAR * DAYS_PER_WEEK, "{game:?} has only {days} daily puzzles");
    assert!(days.is_multiple_of(DAYS_PER_WEEK), "{game:?}'s {days} daily puzzles are not whole weeks");
    levels
}

#[test]
fn every_level_parses_and_its_claims_are_true() {
    for (game, min_levels) in [(Game::Salo, 100), (Game::Windup, 64)] {
        assert!(unparsed_levels(game).len() >= min_levels);
        for unparsed in unparsed_levels(game) {
            let id = unparsed.id;
            let level = format::level::parse(unparsed.text).unwrap_or_else(|error| panic!("{id}: {error:?}"));
            assert_eq!(level.game(), game, "{id}");

            let proof = level.solve(&mut meter()).solved().unwrap();
            assert_eq!(level.par(), Some(proof.score), "{id}");

            let solution = level.claims().solution.as_ref().unwrap();
            assert_eq!(level.replay_score(solution), Ok(level.par()), "{id}");
        }
    }
}

#[test]
fn no_two_levels_have_the_same_id_or_map() {
    let entries = || Game::ALL.into_iter().flat_map(|game| campaign(game).entries());
    assert_distinct("id", entries().map(|entry| (entry.id().unwrap().to_owned(), entry.name())));
    assert_distinct("map", entries().map(|entry| (entry.level.canonical_form(), entry.name())));
}

/// A room's *insight* is the idea that it exists to show. A comment on the first line of its file states it.
#[test]
fn every_room_states_an_insight_of_its_own() {
    let rooms = unparsed_levels(Game::Salo);
    let insights = rooms.iter().map(|unparsed| {
        let insight = unparsed.text.strip_prefix("// ").expect("no insight").lines().next().unwrap();
        (insight.to_owned(), unparsed.id.to_owned())
    });
    assert_distinct("insight", insights);
}

#[test]
fn every_room_needs_the_moves_that_it_claims_to_and_has_no_idle_parts() {
    for entry in campaign(Game::Salo).entries() {
        let room = as_room(entry);
        let par = entry.level.par().unwrap();
        let name = entry.name();

        assert!(is_in_first_release(entry) || !room.needs.is_empty(), "{name} claims no needs");
        for ban in &room.needs {
            assert_eq!(best_score_without(room, par.windows, *ban, &mut meter()), Ok(None), "{name}: {ban}");
        }

        // The first release's opening rooms are there to teach the keys, so they may have idle parts.
        let is_opening_room = is_in_first_release(entry) && entry.world_index() == Some(0);
        if !is_opening_room {
            let allowed = ALLOWED_IDLE_PARTS.iter().filter(|(id, _)| entry.id() == Some(id));
            let expected = allowed.map(|(_, part)| part.to_string()).collect();
            assert_eq!(entry.level.describe_idle_parts(par, &mut meter()), Ok(expected), "{name}");
        }
    }
}

#[test]
fn no_two_rooms_of_the_main_path_have_the_same_features_and_the_same_plot() {
    let mut values = Vec::new();
    for entry in campaign(Game::Salo).entries_on_path(PathKind::Main) {
        let features = feature_names(as_room(entry));
        for plot in par_plots(entry) {
            values.push((format!("{features:?} {plot:?}"), entry.name()));
        }
    }
    assert_distinct("features and plot", values);
}

#[test]
fn the_campaign_has_enough_of_each_mechanic_and_its_rooms_are_small() {
    let rooms: Vec<&SaloLevel> = campaign(Game::Salo).entries().map(as_room).collect();
    let rooms_where = |condition: fn(&SaloLevel) -> bool| rooms.iter().filter(|room| condition(room)).count();

    assert!(rooms_where(|room| !room.crates.is_empty()) >= 15);
    assert!(rooms_where(|room| !room.paints.is_empty()) >= 7);
    assert!(rooms_where(SaloLevel::has_several_sides) >= 15);
    assert!(rooms_where(|room| room.claims.windows == Some(3)) >= 3);

    // Fewer than one room in ten can be won without saving, and fewer than one in ten is long.
    assert!(rooms_where(|room| !needs_a_save(room, &mut meter()).unwrap()) * 10 < rooms.len());
    assert!(rooms_where(|room| room.claims.par > Some(12)) * 10 < rooms.len());

    for room in &rooms {
        let title = &room.about.title;
        let (width, height) = room.size();
        assert!(width <= 12, "{title} is {width} cells wide");
        assert!(height <= 8, "{title} is {height} cells high");
        assert!(!room.about.note.is_empty(), "{title} has no note");
        assert!(!room.about.hint.is_empty(), "{title} has no hint");
    }
}

#[test]
fn every_world_has_one_secret_room() {
    for world in &campaign(Game::Salo).worlds {
        assert_eq!(world.entries_on_path(PathKind::Secret).count(), 1, "{}", world.title);
    }
}

#[test]
fn the_main_path_introduces_saving_then_a_second_window_then_sides() {
    let main_path: Vec<&LevelEntry> = campaign(Game::Salo).entries_on_path(PathKind::Main).collect();
    assert!(main_path.len() <= 40, "the main path has {} rooms", main_path.len());
    let first_where = |condition: fn(&SaloLevel) -> bool| {
        main_path.iter().position(|entry| condition(as_room(entry))).unwrap()
    };

    let first_with_a_save = first_where(|room| needs_a_save(room, &mut meter()).unwrap());
    assert!(first_with_a_save < 3, "none of the first three rooms needs a save");

    let first_with_two_windows = first_where(|room| room.claims.windows > Some(1));
    assert_eq!(main_path[first_with_two_windows].id(), Some("two-buttons"));
    assert!(first_with_two_windows < first_where(SaloLevel::has_several_sides));
}

#[test]
fn no_daily_room_repeats_the_plot_of_another_or_of_the_main_path() {
    let mut seen: HashSet<Plot> =
        campaign(Game::Salo).entries_on_path(PathKind::Main).flat_map(par_plots).collect();
    for (day, level) in daily_levels(Game::Salo).iter().enumerate() {
        assert!(seen.insert(level.plot().unwrap()), "day {day} is a repeat; run scripts/dailies.py");
    }
}

#[test]
fn every_week_of_daily_rooms_has_crates_a_plate_paint_and_sides() {
    for (week, levels) in daily_levels(Game::Salo).chunks(DAYS_PER_WEEK).enumerate() {
        let mut features = Vec::new();
        for level in levels {
            if let Level::Salo(room) = level {
                features.extend(room.features());
            }
        }
        for wanted in [Feature::Crates, Feature::Switch(SwitchKind::Plate), Feature::Paint, Feature::Sides] {
            assert!(features.contains(&wanted), "week {week} lacks {wanted:?}");
        }
    }
}

#[test]
fn every_daily_puzzle_has_the_par_that_it_claims() {
    for game in Game::ALL {
        for (day, level) in daily_levels(game).iter().enumerate() {
            let solution = level.claims().solution.as_ref().unwrap();
            assert_eq!(level.replay_score(solution), Ok(level.par()), "day {day}");

            let best = level.solve(&mut meter()).solved().map(|proof| proof.score);
            assert_eq!(best, level.par(), "day {day}");
        }
    }
}

#[test]
fn each_windup_level_needs_its_worlds_mechanic() {
    let worlds = &campaign(Game::Windup).worlds;
    assert_eq!(worlds.len(), WINDUP_WORLD_MECHANICS.len());

    for (world, names) in worlds.iter().zip(WINDUP_WORLD_MECHANICS) {
        assert!(!world.entries[0].level.about().note.is_empty(), "{}", world.title);
        let mechanics: Vec<Mechanic> = Mechanic::names()
            .into_iter()
            .filter(|(name, _)| names.contains(name))
            .map(|(_, mechanic)| mechanic)
            .collect();

        for entry in &world.entries {
            let name = entry.name();
            let Level::Windup(level) = &entry.level else { panic!("{name} is in the wrong campaign") };
            let par = level.claims.par.unwrap();
            assert_eq!(level.move_limit(), Some(par));

            let is_needed = |mechanic: &Mechanic| mechanic.matters(level, par, &mut meter()) == Ok(true);
            assert!(mechanics.iter().any(is_needed), "{name}");
        }
    }
}

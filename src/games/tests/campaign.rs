//! Proves what is claimed of every built-in level.

use std::collections::HashMap;

use crate::format;
use crate::games::salo::judge::{label, needs_a_save};
use crate::games::salo::level::{Color, Level as Room, Tile};
use crate::games::salo::moves::{self, Replay, Turn};
use crate::games::salo::rules::Move;
use crate::games::search::{Budget, Meter};
use crate::games::windup::mechanic::Mechanic;
use crate::games::{Game, Level};
use crate::store::built_in::campaign;
use crate::store::built_in::listings;
use crate::store::entry::Entry;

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
    for (game, least) in [(Game::Salo, 60), (Game::Windup, 64)] {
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
    let acts = |room: &Room| plot(room, &moves::parse(room.claims.solution.as_ref().unwrap(), room).unwrap());
    assert_distinct("acts", campaign(Game::Salo).entries().map(|entry| (acts(room(entry)), entry.name())));
    let insight =
        |text: &str| text.strip_prefix("// ").expect("no insight").lines().next().unwrap().to_owned();
    assert_distinct(
        "insight",
        listings(Game::Salo).iter().map(|listing| (insight(listing.text), listing.id.to_owned())),
    );
}

#[test]
fn past_the_first_world_nothing_in_a_room_is_decoration() {
    for entry in campaign(Game::Salo).worlds[1..].iter().flat_map(|world| &world.entries) {
        assert_eq!(needs_a_save(room(entry), &mut meter()), Ok(true), "{}", entry.name());
        assert_eq!(
            entry.level.idle_things(entry.level.par().unwrap(), &mut meter()),
            Ok(Vec::new()),
            "{}",
            entry.name()
        );
    }
}

#[test]
fn the_rooms_are_small_and_come_in_a_teaching_order() {
    let rooms: Vec<&Room> = campaign(Game::Salo).entries().map(room).collect();
    assert!(rooms.iter().all(|room| room.sides[0].tiles.width() <= 12
        && room.sides[0].tiles.height() <= 8
        && !room.about.note.is_empty()));
    assert!(rooms[..3].iter().all(|room| room.slots == 1));
    assert_eq!(rooms.iter().position(|room| room.claims.windows > Some(1)), Some(9));
    assert!(rooms.iter().filter(|room| room.claims.windows > Some(1)).count() >= 15);
    assert!(rooms.iter().filter(|room| room.claims.par > Some(12)).count() * 10 < rooms.len());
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

/// A solution's acts without its walking, which is the same for a room that has only been stretched.
fn plot(level: &Room, turns: &[Turn]) -> String {
    let mut replay = Replay::of(level, &[]);
    let mut met = Vec::new();
    let mut acts = Vec::new();
    for turn in turns {
        let window = *replay.window();
        let act = match *turn {
            Turn::Move(Move::Use(dir)) => match level.sides[0].tiles.get(window.at.toward(dir)) {
                Tile::Switch(index) => {
                    let switch = level.switches[usize::from(index)];
                    Some(format!(
                        "{}-{}{}",
                        switch.color.name(),
                        switch.kind.name(),
                        label(&mut met, index.into())
                    ))
                }
                _ => None,
            },
            Turn::Move(Move::Save(slot)) if window.color == Color::Red => Some(format!("save{slot}")),
            Turn::Move(Move::Save(slot)) => Some(format!("blue-save{slot}")),
            Turn::Move(Move::Load(slot)) => Some(format!("load{slot}")),
            Turn::Move(Move::Restart) => Some("restart".to_owned()),
            _ => None,
        };
        acts.extend(act.map(|act| format!("{act}@{}", replay.current)));
        replay.play(level, *turn);
    }
    acts.join(" ")
}

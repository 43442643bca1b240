//! The properties that the author can change in a Salo room, and in each kind of thing in it.

use std::collections::BTreeSet;

use super::brushes::{DEFAULT_TIMER, new_crate, new_paint};
use crate::editor::editable::{Dial, Refusal, cycle_choice, yes_or_no};
use crate::games::grid::Spot;
use crate::games::salo::level::{MAX_SLOTS, MAX_TIMER_STEPS, SaloLevel, Switch, SwitchKind, Tile, Wall};

/// Returns the dials of the room as a whole.
pub fn for_room(level: &SaloLevel) -> [Dial<SaloLevel>; 2] {
    let slots = Dial::new("slots", level.slots, |level: &mut SaloLevel, step| {
        level.slots = level.slots.saturating_add_signed(step as isize).min(MAX_SLOTS);
        Ok(())
    });
    let slots = match level.slots {
        0 => {
            slots.with_help("With no slots, the room is won only with a save from another. Give it a route.")
        }
        _ => slots,
    };
    let fog = Dial::new("fog", yes_or_no(level.fog), |level: &mut SaloLevel, _| {
        level.fog = !level.fog;
        Ok(())
    });
    [slots, fog.with_help("With fog, the player sees only what is in line of sight.")]
}

/// Returns the dials of the thing in `spot`.
pub fn for_cell(level: &SaloLevel, spot: Spot) -> Vec<Dial<SaloLevel>> {
    match level.designed_tile(spot) {
        Tile::Switch(index) => {
            let mut dials = switch_dials(level, index.into());
            dials.push(letter_dial(level, spot, index));
            dials
        }
        Tile::Wall(index) => wall_dials(level, spot, level.walls[usize::from(index)]),
        Tile::Crate(_) | Tile::Paint(_) => vec![color_dial(level, spot)],
        Tile::Rock | Tile::Floor | Tile::Door => Vec::new(),
    }
}

fn switch_dials(level: &SaloLevel, index: usize) -> Vec<Dial<SaloLevel>> {
    let dial = |label, value: &str, edit: fn(&mut Switch, i32)| {
        Dial::new(label, value, move |level: &mut SaloLevel, step| {
            edit(&mut level.switches[index], step);
            Ok(())
        })
    };

    let switch = level.switches[index];
    let mut dials = vec![
        dial("color", switch.color.name(), |switch, _| switch.color = switch.color.opposite()),
        dial("starts on", yes_or_no(switch.on), |switch, _| switch.on = !switch.on),
        dial("kind", switch.kind.name(), cycle_switch_kind),
    ];
    if let SwitchKind::Timer(steps) = switch.kind {
        dials.push(dial("steps", &steps.to_string(), adjust_timer));
    }
    dials
}

fn cycle_switch_kind(switch: &mut Switch, step: i32) {
    // `cycle_choice` finds the current kind by equality, so the list must have a timer with this switch's steps.
    let timer = if matches!(switch.kind, SwitchKind::Timer(_)) { switch.kind } else { DEFAULT_TIMER };
    switch.kind =
        cycle_choice(&[SwitchKind::Lever, SwitchKind::Button, timer, SwitchKind::Plate], switch.kind, step);
}

fn adjust_timer(switch: &mut Switch, step: i32) {
    let count = switch.kind.full_count().saturating_add_signed(step as i8);
    switch.kind = SwitchKind::Timer(count.clamp(1, MAX_TIMER_STEPS));
}

/// Returns the dial that gives the switch in `spot` another letter. If a switch on another side has that letter, it takes
/// this one's place, so that the sides share it.
fn letter_dial(level: &SaloLevel, spot: Spot, index: u8) -> Dial<SaloLevel> {
    let current = level.glyph(Tile::Switch(index));
    let tile_with = |level: &SaloLevel, key| level.keyed_tiles().find(|tile| level.glyph(*tile) == key);
    let is_free = |key: &char| match tile_with(level, *key) {
        Some(tile @ Tile::Switch(_)) => *key == current || !level.side(spot.side).has(tile),
        other => other.is_none(),
    };
    let letters: BTreeSet<char> = level.switch_keys().chain('A'..='Z').filter(is_free).collect();
    let letters: Vec<char> = letters.into_iter().collect();

    let dial = Dial::new("letter", current, move |level: &mut SaloLevel, step| {
        let letter = cycle_choice(&letters, current, step);
        match tile_with(level, letter) {
            Some(other) => level.replace_tile(spot, other),
            None => level.rename_switch(index.into(), letter),
        }
        Ok(())
    });
    if level.has_several_sides() {
        dial.with_help("Give it the letter of a switch on another side, and the two are one switch.")
    } else {
        dial
    }
}

/// Returns the dials of the wall in `spot`.
///
/// Cells of identical wall share one entry in the room's table. These dials change only the one cell, by giving it
/// another entry. A cell that has an entry to itself keeps it, and so keeps its label.
fn wall_dials(level: &SaloLevel, spot: Spot, wall: Wall) -> Vec<Dial<SaloLevel>> {
    let replace_wall = move |level: &mut SaloLevel, new: Wall| {
        let old_tile = level.designed_tile(spot);
        let is_alone = level.tiles().filter(|(_, tile)| *tile == old_tile).count() == 1;
        let has_twin = level.walls.iter().any(|other| Wall { key: new.key, ..*other } == new);
        if let Tile::Wall(index) = old_tile
            && is_alone
            && !has_twin
            && new.switch == wall.switch
        {
            level.walls[usize::from(index)] = new;
            return Ok(());
        }

        level.replace_tile(spot, Tile::Floor);
        let tile = level.find_or_add_wall(new.switch, new.color, new.on).ok_or(Refusal::TooManyWalls)?;
        level.set_tile(spot, tile);
        Ok(())
    };
    vec![
        Dial::new("color", wall.color.name(), move |level: &mut SaloLevel, _| {
            replace_wall(level, Wall { color: wall.color.opposite(), ..wall })
        }),
        Dial::new("starts on", yes_or_no(wall.on), move |level: &mut SaloLevel, _| {
            replace_wall(level, Wall { on: !wall.on, ..wall })
        }),
        Dial::new("wired to", level.switches[wall.switch].name(), move |level: &mut SaloLevel, step| {
            let switch = (wall.switch as i32 + step).rem_euclid(level.switches.len() as i32) as usize;
            replace_wall(level, Wall { switch, ..wall })
        }),
    ]
}

/// Returns the dial for the color of the crate or the patch of paint in `spot`.
fn color_dial(level: &SaloLevel, spot: Spot) -> Dial<SaloLevel> {
    let tile = level.designed_tile(spot);
    let color = level.color_of(tile).unwrap_or_default();
    Dial::new("color", color.name(), move |level: &mut SaloLevel, _| {
        level.replace_tile(spot, Tile::Floor);
        let recolored = match tile {
            Tile::Crate(_) => new_crate(level, spot.side, color.opposite())?,
            _ => new_paint(level, color.opposite())?,
        };
        level.set_tile(spot, recolored);
        Ok(())
    })
}

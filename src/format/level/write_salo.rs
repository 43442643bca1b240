//! Turns a room into a `Salo(...)` level file.

use super::stored::{Color, StoredWall};
use super::v2::{SaloFile, StoredSwitch};
use super::writer::{LIST, TABLE, Writer};
use crate::format::document::string_literal;
use crate::format::pairs::Pairs;
use crate::games::salo::ban::Ban;
use crate::games::salo::level::{ColoredKey, SaloLevel};

pub fn write(level: &SaloLevel) -> String {
    let file = SaloFile::from_level(level);
    let mut writer = Writer::new("Salo", &level.about, &file.map);
    writer.block("other_sides", LIST, file.other_sides.iter().map(|rows| write_side(rows)));
    writer.block("switches", TABLE, file.switches.0.iter().map(write_switch));
    writer.block("walls", TABLE, file.walls.0.iter().map(write_wall));
    writer.block("crates", TABLE, file.crates.0.iter().map(write_color));
    writer.block("paint", TABLE, file.paint.0.iter().map(write_color));
    writer.optional_field("slots", file.slots);
    if file.fog {
        writer.field("fog", true);
    }
    writer.inline("needs", LIST, file.needs.iter().map(|ban| string_literal(ban)));
    writer.optional_field("windows", file.windows);
    writer.finish(&level.claims)
}

fn write_side(rows: &[String]) -> String {
    let lines: String = rows.iter().map(|row| format!("            {},\n", string_literal(row))).collect();
    format!("[\n{lines}        ]")
}

fn write_switch((key, StoredSwitch { kind, color, on }): &(char, StoredSwitch)) -> String {
    format!("{key:?}: (kind: {kind:?}, color: {color:?}{})", write_on_field(*on))
}

fn write_wall((key, StoredWall { switch, color, on }): &(char, StoredWall)) -> String {
    format!("{key:?}: (switch: {switch:?}, color: {color:?}{})", write_on_field(*on))
}

fn write_on_field(on: bool) -> &'static str {
    if on { ", on: true" } else { "" }
}

fn write_color((key, color): &(char, Color)) -> String {
    format!("{key:?}: {color:?}")
}

impl SaloFile {
    /// Converts a room to its file's fields. Share codes and pack hashes encode the result, so it must never change
    /// for a given room.
    pub fn from_level(level: &SaloLevel) -> Self {
        let switches = level.switches.iter().map(|switch| {
            (switch.key, StoredSwitch { kind: switch.kind.into(), color: switch.color.into(), on: switch.on })
        });
        let walls = level.walls.iter().map(|wall| {
            let switch = level.switches[wall.switch].key;
            (wall.key, StoredWall { switch, color: wall.color.into(), on: wall.on })
        });
        Self {
            format: None,
            title: level.about.title.clone(),
            note: level.about.note.clone(),
            author: level.about.author.clone(),
            hint: level.about.hint.clone(),
            map: level.glyphs(0).rows(),
            other_sides: level.side_indexes().skip(1).map(|side| level.glyphs(side).rows()).collect(),
            switches: switches.collect(),
            walls: walls.collect(),
            crates: color_table(&level.crates),
            paint: color_table(&level.paints),
            slots: (level.slots != 1).then_some(level.slots as u8),
            fog: level.fog,
            needs: level.needs.iter().map(Ban::to_string).collect(),
            windows: level.claims.windows,
            par: level.claims.par,
            solution: level.claims.solution.clone(),
        }
    }
}

fn color_table(things: &[ColoredKey]) -> Pairs<char, Color> {
    things.iter().map(|thing| (thing.key, thing.color.into())).collect()
}

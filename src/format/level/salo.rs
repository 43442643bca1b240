//! The `Salo(...)` level file.

use super::checks::{cell_place, check_keys, checked_about, find_once, read_map, tidy_solution};
use super::v1::{self, WallEntry};
use super::v2::{SaloFile, SwitchEntry};
use super::writer::Writer;
use crate::format::document::string;
use crate::format::fault::{Fault, Place};
use crate::format::pairs::Pairs;
use crate::games::about::Claims;
use crate::games::grid::{Grid, Pos};
use crate::games::salo::ban::Ban;
use crate::games::salo::crates::MAX_CRATES;
use crate::games::salo::level::{Color, Colored, Kind, Level, Side, Switch, Tile, Wall};
use crate::games::salo::level::{
    MAX_EXTENT, MAX_SIDES, MAX_SLOTS, MAX_SWITCHES, MAX_TIMER, MAX_WALLS, MAX_WINDOWS,
};
use crate::games::salo::moves;

const RESERVED: &str = "#.@+";

/// Makes a fault of the `map` field one of the side with this index.
fn on_side(side: usize, fault: Fault) -> Fault {
    let Some(index) = side.checked_sub(1) else { return fault };
    let place = match fault.place {
        Place::Cell { x, y } => Place::OtherSideCell { index, x, y },
        _ => Place::OtherSide(index),
    };
    place.fault(format!("side {}: {}", side + 1, fault.cause))
}

impl SaloFile {
    pub fn level(&self) -> Result<Level, Fault> {
        let about = checked_about(&self.title, &self.note, &self.author, &self.hint)?;
        let maps = self.maps()?;
        let starts =
            maps.iter().enumerate().map(|(side, map)| start(map).map_err(|fault| on_side(side, fault)));
        let starts: Vec<Pos> = starts.collect::<Result<_, _>>()?;
        if maps.iter().flat_map(Grid::iter).all(|(_, glyph)| glyph != '+') {
            let lacks = if maps.len() == 1 { "the map has no" } else { "no side has a" };
            return Err(Place::Field("map").fault(format!("{lacks} door `+`; add one")));
        }
        let mut level = self.tables(Level::new(about, Vec::new()), &maps)?;
        for (index, (map, start)) in maps.iter().zip(starts).enumerate() {
            let tiles = tiles(map, &level).map_err(|fault| on_side(index, fault))?;
            level.sides.push(Side { tiles, start });
        }
        (level.slots, level.fog) = (self.slots.unwrap_or(1).into(), self.fog);
        if !(1..=MAX_SLOTS).contains(&level.slots) {
            let cause = format!("a room cannot have {} slots; use 1, 2 or 3", level.slots);
            return Err(Place::Field("slots").fault(cause));
        }
        Ok(Level { claims: self.claims(&level)?, needs: self.needs(&level)?, ..level })
    }

    /// Every side's glyphs, filled out with rock to one size.
    fn maps(&self) -> Result<Vec<Grid<char>>, Fault> {
        if self.other_sides.len() >= MAX_SIDES {
            let cause = format!("a room has at most {MAX_SIDES} sides, `map` included; remove some");
            return Err(Place::OtherSide(MAX_SIDES - 1).fault(cause));
        }
        let rows = [&self.map].into_iter().chain(&self.other_sides).enumerate();
        let maps = rows.map(|(side, rows)| read_map(rows, MAX_EXTENT).map_err(|fault| on_side(side, fault)));
        let maps: Vec<Grid<char>> = maps.collect::<Result<_, _>>()?;
        let (width, height) = maps
            .iter()
            .fold((0, 0), |(width, height), map| (map.width().max(width), map.height().max(height)));
        let filled = |map: &Grid<char>| {
            Grid::from_fn(width, height, |at| if map.contains(at) { map.get(at) } else { '#' })
        };
        Ok(maps.iter().map(filled).collect())
    }

    fn tables(&self, level: Level, maps: &[Grid<char>]) -> Result<Level, Fault> {
        let mut taken = Vec::new();
        let tables = [
            ("switches", self.switches.keys(), MAX_SWITCHES),
            ("walls", self.walls.keys(), MAX_WALLS),
            // There are too few printable keys for these to need a limit.
            ("crates", self.crates.keys(), usize::MAX),
            ("paint", self.paint.keys(), usize::MAX),
        ];
        for (field, keys, limit) in tables {
            check_keys(field, keys.into_iter(), limit, maps, RESERVED, &mut taken)?;
        }
        let colored = |table: &Pairs<char, v1::Color>| {
            table.0.iter().map(|&(key, color)| Colored { key, color: color.into() }).collect()
        };
        let (switches, crates, paints) = (self.switches()?, colored(&self.crates), colored(&self.paint));
        Ok(Level { walls: self.walls(&switches)?, switches, crates, paints, ..level })
    }

    fn switches(&self) -> Result<Vec<Switch>, Fault> {
        let switch = |(index, (key, entry)): (usize, &(char, SwitchEntry))| {
            let kind = Kind::from(entry.kind);
            if !(1..=MAX_TIMER).contains(&kind.full_count()) {
                let cause = format!("timer '{key}' is out of range; give it 1 to {MAX_TIMER} steps");
                return Err(Place::Key("switches", index).fault(cause));
            }
            Ok(Switch { key: *key, kind, color: entry.color.into(), on: entry.on })
        };
        self.switches.0.iter().enumerate().map(switch).collect()
    }

    fn walls(&self, switches: &[Switch]) -> Result<Vec<Wall>, Fault> {
        let wall = |(index, (key, entry)): (usize, &(char, WallEntry))| {
            let switch = switches.iter().position(|switch| switch.key == entry.switch).ok_or_else(|| {
                let wired = entry.switch.escape_default();
                let cause = format!(
                    "wall '{key}' is wired to '{wired}', which is no switch; use a key of `switches`"
                );
                Place::Key("walls", index).fault(cause)
            })?;
            Ok(Wall { key: *key, switch, color: entry.color.into(), on: entry.on })
        };
        self.walls.0.iter().enumerate().map(wall).collect()
    }

    fn claims(&self, level: &Level) -> Result<Claims, Fault> {
        if self.windows.is_some_and(|windows| !(1..=MAX_WINDOWS).contains(&usize::from(windows))) {
            return Err(
                Place::Field("windows").fault(format!("`windows` is out of range; use 1 to {MAX_WINDOWS}"))
            );
        }
        if let Some(solution) = &self.solution {
            moves::parse(solution, level)
                .map_err(|error| Place::Field("solution").fault(format!("solution: {error}")))?;
        }
        Ok(Claims {
            windows: self.windows,
            par: self.par,
            solution: self.solution.as_deref().map(tidy_solution),
        })
    }

    fn needs(&self, level: &Level) -> Result<Vec<Ban>, Fault> {
        let mut needs = Vec::new();
        for (index, name) in self.needs.iter().enumerate() {
            let ban = Ban::parse(name, level.switch_keys())
                .map_err(|cause| Place::Key("needs", index).fault(cause))?;
            if !needs.contains(&ban) {
                needs.push(ban);
            }
        }
        Ok(needs)
    }

    pub fn of(level: &Level) -> Self {
        let colored =
            |table: &[Colored]| Pairs(table.iter().map(|entry| (entry.key, entry.color.into())).collect());
        let switch =
            |s: &Switch| (s.key, SwitchEntry { kind: s.kind.into(), color: s.color.into(), on: s.on });
        let wall = |w: &Wall| {
            (w.key, WallEntry { switch: level.switches[w.switch].key, color: w.color.into(), on: w.on })
        };
        Self {
            format: None,
            title: level.about.title.clone(),
            note: level.about.note.clone(),
            author: level.about.author.clone(),
            hint: level.about.hint.clone(),
            map: level.glyphs(0).rows(),
            other_sides: level.each_side().skip(1).map(|side| level.glyphs(side).rows()).collect(),
            crates: colored(&level.crates),
            paint: colored(&level.paints),
            needs: level.needs.iter().map(Ban::to_string).collect(),
            switches: Pairs(level.switches.iter().map(switch).collect()),
            walls: Pairs(level.walls.iter().map(wall).collect()),
            slots: (level.slots != 1).then_some(level.slots as u8),
            fog: level.fog,
            windows: level.claims.windows,
            par: level.claims.par,
            solution: level.claims.solution.clone(),
        }
    }
}

/// A side's start. It also checks that there is no second door.
fn start(map: &Grid<char>) -> Result<Pos, Fault> {
    let start = find_once(map, '@', "start")?;
    let start = start.ok_or_else(|| Place::Field("map").fault("the map has no start `@`; add one"))?;
    find_once(map, '+', "door")?;
    Ok(start)
}

/// What a side's glyphs stand for in the tables of `level`.
fn tiles(map: &Grid<char>, level: &Level) -> Result<Grid<Tile>, Fault> {
    let known: Vec<(char, Tile)> = [Tile::Floor, Tile::Rock, Tile::Door]
        .into_iter()
        .chain(level.keyed())
        .map(|tile| (level.glyph(tile), tile))
        .chain([('@', Tile::Floor)])
        .collect();
    let tile = |glyph| known.iter().find(|(key, _)| *key == glyph).map(|(_, tile)| *tile);
    if let Some((at, glyph)) = map.iter().find(|(_, glyph)| tile(*glyph).is_none()) {
        let cause = format!("'{glyph}' is not a key; add it to `switches`, `walls`, `crates` or `paint`");
        return Err(cell_place(at).fault(cause));
    }
    for key in level.switch_keys() {
        find_once(map, key, "switch")?;
    }
    let tiles = map.map(|_, glyph| tile(glyph).unwrap_or_default());
    for color in Color::ALL {
        let is_such_a_crate =
            |tile: Tile| matches!(tile, Tile::Crate(_)) && level.color_of(tile) == Some(color);
        if let Some((at, _)) = tiles.iter().filter(|(_, tile)| is_such_a_crate(*tile)).nth(MAX_CRATES) {
            let cause = format!("a map holds at most {MAX_CRATES} {} crates; remove some", color.name());
            return Err(cell_place(at).fault(cause));
        }
    }
    Ok(tiles)
}

pub fn write(level: &Level) -> String {
    let file = SaloFile::of(level);
    let on = |on: bool| if on { ", on: true" } else { "" };
    let switches = (file.switches.0.iter())
        .map(|(key, s)| format!("{key:?}: (kind: {:?}, color: {:?}{})", s.kind, s.color, on(s.on)));
    let walls = (file.walls.0.iter())
        .map(|(key, w)| format!("{key:?}: (switch: {:?}, color: {:?}{})", w.switch, w.color, on(w.on)));
    let side = |rows: &Vec<String>| {
        format!(
            "[\n{}        ]",
            String::from_iter(rows.iter().map(|row| format!("            {},\n", string(row))))
        )
    };
    let colored = |table: &Pairs<char, v1::Color>| {
        table.0.iter().map(|(key, color)| format!("{key:?}: {color:?}")).collect()
    };
    let needs: Vec<String> = file.needs.iter().map(|ban| string(ban)).collect();

    let format = SaloFile::of(level).into_v1().is_none().then_some(2);
    let mut writer = Writer::new("Salo", format, &level.about, &file.map);
    writer.block("other_sides", ['[', ']'], file.other_sides.iter().map(side).collect());
    writer.block("switches", ['{', '}'], switches.collect());
    writer.block("walls", ['{', '}'], walls.collect());
    writer.block("crates", ['{', '}'], colored(&file.crates));
    writer.block("paint", ['{', '}'], colored(&file.paint));
    writer.field("slots", file.slots);
    writer.field("fog", file.fog.then_some(true));
    writer.field("needs", (!needs.is_empty()).then(|| format!("[{}]", needs.join(", "))));
    writer.field("windows", file.windows);
    writer.finish(&level.claims)
}

//! The `Salo(...)` level file.

use std::collections::{BTreeMap, BTreeSet};

use super::checks::{
    cell_place, check_keys, checked_about, find_once, first_of_each, read_map, tidy_solution,
};
use super::entries::{self, WallEntry};
use super::v2::{SaloFile, SwitchEntry};
use super::writer::Writer;
use crate::format::document::string;
use crate::format::pairs::Pairs;
use crate::format::parse_error::{ParseError, ParseErrors, Place};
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

/// Runs a check of one map, and makes its faults those of the side with this index.
fn on_side<T>(side: usize, faults: &mut ParseErrors, check: impl FnOnce(&mut ParseErrors) -> T) -> T {
    let Some(index) = side.checked_sub(1) else { return check(faults) };
    let mut found = ParseErrors::default();
    let checked = check(&mut found);
    let moved = |fault: ParseError| {
        let place = match fault.place {
            Place::Cell { x, y } => Place::OtherSideCell { index, x, y },
            _ => Place::OtherSide(index),
        };
        place.fault(format!("side {}: {}", side + 1, fault.cause))
    };
    faults.note(found.check().map_err(|fault| fault.each_changed(moved)));
    checked
}

impl SaloFile {
    pub fn level(&self) -> Result<Level, ParseError> {
        let mut faults = ParseErrors::default();
        let about = checked_about(&self.title, &self.note, &self.author, &self.hint, &mut faults);
        let maps = self.maps(&mut faults).unwrap_or_default();
        let side = |(index, map): (usize, &Grid<char>)| Side {
            start: on_side(index, &mut faults, |faults| start(map, faults)),
            tiles: map.map(|_, _| Tile::Floor),
        };
        let sides = maps.iter().enumerate().map(side).collect();
        self.check_glyphs(&maps, &mut faults);
        let (switches, walls) = (self.switches(&mut faults), self.walls(&mut faults));
        let mut level = Level { slots: self.slots(&mut faults), fog: self.fog, ..Level::new(about, sides) };
        (level.claims, level.needs) = (self.claims(&level, &mut faults), self.needs(&mut faults));
        faults.check()?;

        let colored = |table: &Pairs<char, entries::Color>| {
            table.0.iter().map(|&(key, color)| Colored { key, color: color.into() }).collect()
        };
        let mut level =
            Level { switches, walls, crates: colored(&self.crates), paints: colored(&self.paint), ..level };
        for (side, map) in maps.iter().enumerate() {
            level.sides[side].tiles = tiles(map, &level);
        }
        Ok(level)
    }

    /// Every side's glyphs, filled out with rock to one size.
    fn maps(&self, faults: &mut ParseErrors) -> Option<Vec<Grid<char>>> {
        if self.other_sides.len() >= MAX_SIDES {
            let cause = format!("a room has at most {MAX_SIDES} sides, `map` included; remove some");
            faults.add(Place::OtherSide(MAX_SIDES - 1).fault(cause));
            return None;
        }
        let read = |(side, rows): (usize, &Vec<String>)| {
            on_side(side, faults, |faults| read_map(rows, MAX_EXTENT, faults))
        };
        let maps = Vec::from_iter([&self.map].into_iter().chain(&self.other_sides).enumerate().map(read));
        let maps: Vec<Grid<char>> = maps.into_iter().collect::<Option<_>>()?;
        let (width, height) = maps
            .iter()
            .fold((0, 0), |(width, height), map| (map.width().max(width), map.height().max(height)));
        let filled = |map: &Grid<char>| {
            Grid::from_fn(width, height, |at| if map.contains(at) { map.get(at) } else { '#' })
        };
        Some(maps.iter().map(filled).collect())
    }

    /// Checks that the maps and the tables agree.
    fn check_glyphs(&self, maps: &[Grid<char>], faults: &mut ParseErrors) {
        if !maps.is_empty() && maps.iter().flat_map(Grid::iter).all(|(_, glyph)| glyph != '+') {
            let lacks = if maps.len() == 1 { "the map has no" } else { "no side has a" };
            faults.add(Place::Field("map").fault(format!("{lacks} door `+`; add one")));
        }
        let tables = [
            ("switches", self.switches.keys(), MAX_SWITCHES),
            ("walls", self.walls.keys(), MAX_WALLS),
            // There are too few printable keys for these to need a limit.
            ("crates", self.crates.keys(), usize::MAX),
            ("paint", self.paint.keys(), usize::MAX),
        ];
        check_keys(&tables, maps, RESERVED, faults);
        let known =
            BTreeSet::from_iter(tables.into_iter().flat_map(|(_, keys, _)| keys).chain(RESERVED.chars()));
        for (side, map) in maps.iter().enumerate() {
            on_side(side, faults, |faults| self.check_side(map, &known, faults));
        }
    }

    fn check_side(&self, map: &Grid<char>, known: &BTreeSet<char>, faults: &mut ParseErrors) {
        for (at, glyph) in first_of_each(map, |glyph| !known.contains(&glyph)) {
            let cause = format!("'{glyph}' is not a key; add it to `switches`, `walls`, `crates` or `paint`");
            faults.add(cell_place(at).fault(cause));
        }
        for key in self.switches.keys().into_iter().take(MAX_SWITCHES).filter(|key| !RESERVED.contains(*key))
        {
            find_once(map, key, "switch", faults);
        }
        for color in Color::ALL {
            let of_color = self.crates.0.iter().filter(|(_, other)| Color::from(*other) == color);
            let keys =
                BTreeSet::from_iter(of_color.map(|(key, _)| *key).filter(|key| !RESERVED.contains(*key)));
            if let Some((at, _)) = map.iter().filter(|(_, glyph)| keys.contains(glyph)).nth(MAX_CRATES) {
                let cause = format!("a map holds at most {MAX_CRATES} {} crates; remove some", color.name());
                faults.add(cell_place(at).fault(cause));
            }
        }
    }

    fn switches(&self, faults: &mut ParseErrors) -> Vec<Switch> {
        let switch = |(index, (key, entry)): (usize, &(char, SwitchEntry))| {
            let kind = Kind::from(entry.kind);
            if !(1..=MAX_TIMER).contains(&kind.full_count()) {
                let key = key.escape_default();
                let cause = format!("timer '{key}' is out of range; give it 1 to {MAX_TIMER} steps");
                faults.add(Place::Key("switches", index).fault(cause));
            }
            Switch { key: *key, kind, color: entry.color.into(), on: entry.on }
        };
        self.switches.0.iter().enumerate().map(switch).collect()
    }

    fn walls(&self, faults: &mut ParseErrors) -> Vec<Wall> {
        let switches = BTreeMap::from_iter(self.switches.keys().into_iter().zip(0..));
        let wall = |(index, (key, entry)): (usize, &(char, WallEntry))| {
            let switch = switches.get(&entry.switch).ok_or_else(|| {
                let (key, wired) = (key.escape_default(), entry.switch.escape_default());
                let cause = format!(
                    "wall '{key}' is wired to '{wired}', which is no switch; use a key of `switches`"
                );
                Place::Key("walls", index).fault(cause)
            });
            Some(Wall { key: *key, switch: *faults.note(switch)?, color: entry.color.into(), on: entry.on })
        };
        self.walls.0.iter().enumerate().filter_map(wall).collect()
    }

    fn slots(&self, faults: &mut ParseErrors) -> usize {
        let slots = self.slots.unwrap_or(1).into();
        if !(1..=MAX_SLOTS).contains(&slots) {
            faults
                .add(Place::Field("slots").fault(format!("a room cannot have {slots} slots; use 1, 2 or 3")));
        }
        slots.clamp(1, MAX_SLOTS)
    }

    /// `level` needs only its sides and its slots.
    fn claims(&self, level: &Level, faults: &mut ParseErrors) -> Claims {
        if self.windows.is_some_and(|windows| !(1..=MAX_WINDOWS).contains(&usize::from(windows))) {
            faults.add(
                Place::Field("windows").fault(format!("`windows` is out of range; use 1 to {MAX_WINDOWS}")),
            );
        }
        if let Some(Err(error)) = self.solution.as_ref().map(|solution| moves::parse(solution, level)) {
            faults.add(Place::Field("solution").fault(format!("solution: {error}")));
        }
        Claims { windows: self.windows, par: self.par, solution: self.solution.as_deref().map(tidy_solution) }
    }

    fn needs(&self, faults: &mut ParseErrors) -> Vec<Ban> {
        let keys = Vec::from_iter(
            self.switches.keys().into_iter().filter(char::is_ascii_graphic).take(MAX_SWITCHES),
        );
        let mut needs = Vec::new();
        for (index, name) in self.needs.iter().enumerate() {
            let ban = Ban::parse(name, keys.iter().copied())
                .map_err(|cause| Place::Key("needs", index).fault(cause));
            needs.extend(faults.note(ban).filter(|ban| !needs.contains(ban)));
        }
        needs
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
fn start(map: &Grid<char>, faults: &mut ParseErrors) -> Pos {
    find_once(map, '+', "door", faults);
    let start = find_once(map, '@', "start", faults);
    let start = start.ok_or_else(|| Place::Field("map").fault("the map has no start `@`; add one"));
    faults.note(start).unwrap_or_default()
}

/// What a side's glyphs stand for in the tables of `level`.
fn tiles(map: &Grid<char>, level: &Level) -> Grid<Tile> {
    let known = [Tile::Floor, Tile::Rock, Tile::Door].into_iter().chain(level.keyed());
    let known = BTreeMap::from_iter(known.map(|tile| (level.glyph(tile), tile)));
    // Only the start is not among them.
    map.map(|_, glyph| known.get(&glyph).copied().unwrap_or(Tile::Floor))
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
    let colored = |table: &Pairs<char, entries::Color>| {
        table.0.iter().map(|(key, color)| format!("{key:?}: {color:?}")).collect()
    };
    let needs: Vec<String> = file.needs.iter().map(|ban| string(ban)).collect();

    let mut writer = Writer::new("Salo", &level.about, &file.map);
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

//! Checks the meaning of a `Salo(...)` level file, and builds the room from it.

use std::collections::{BTreeMap, BTreeSet};

use super::checks::{
    TableKeys, cell_location, check_keys, find_unique, first_occurrences, normalize_solution, read_about,
    read_map,
};
use super::stored;
use super::v2::SaloFile;
use crate::format::pairs::Pairs;
use crate::format::parse_error::{Location, ParseError, ParseErrors};
use crate::games::about::Claims;
use crate::games::grid::{Grid, Pos};
use crate::games::salo::ban::Ban;
use crate::games::salo::crates::MAX_CRATES;
use crate::games::salo::level::{Color, ColoredKey, SaloLevel, Side, Switch, SwitchKind, Tile, Wall};
use crate::games::salo::level::{
    MAX_EXTENT, MAX_SIDES, MAX_SLOTS, MAX_SWITCHES, MAX_TIMER_STEPS, MAX_WALLS, MAX_WINDOWS,
};
use crate::games::salo::tour;

/// The glyphs that cannot be keys: rock, floor, the start and the door.
const RESERVED: &str = "#.@+";

impl SaloFile {
    /// Builds the room, or returns all the errors in the file.
    pub fn to_level(&self) -> Result<SaloLevel, ParseError> {
        let mut errors = ParseErrors::default();
        let about = read_about(&self.title, &self.note, &self.author, &self.hint, &mut errors);
        let maps = self.read_maps(&mut errors).unwrap_or_default();
        let mut sides = Vec::new();
        for (side, map) in maps.iter().enumerate() {
            let start = check_on_side(side, &mut errors, |errors| find_start_and_check_door(map, errors));
            // The tiles refer to the tables, so they are filled in once those are known to be valid.
            sides.push(Side { start, tiles: map.map(|_, _| Tile::Floor) });
        }
        self.check_glyphs(&maps, &mut errors);
        let switches = self.read_switches(&mut errors);
        let walls = self.read_walls(&mut errors);

        let mut level = SaloLevel::new(about, sides);
        level.slots = self.read_slots(&mut errors);
        level.fog = self.fog;
        level.claims = self.read_claims(&level, &mut errors);
        level.needs = self.read_needs(&mut errors);
        errors.into_result()?;

        let SaloLevel { about, sides, slots, fog, claims, needs, .. } = level;
        let crates = read_colors(&self.crates);
        let paints = read_colors(&self.paint);
        // Every field is named, so that a new table cannot be left unread. Its tiles would turn into floor.
        let mut level =
            SaloLevel { about, sides, switches, walls, crates, paints, slots, fog, claims, needs };
        for (side, map) in maps.iter().enumerate() {
            level.sides[side].tiles = glyphs_to_tiles(map, &level);
        }
        Ok(level)
    }

    /// Returns the glyphs of every side, padded with rock to the same size, or `None` if any cannot be read.
    fn read_maps(&self, errors: &mut ParseErrors) -> Option<Vec<Grid<char>>> {
        if self.other_sides.len() >= MAX_SIDES {
            let cause = format!("a room has at most {MAX_SIDES} sides, `map` included; remove some");
            errors.push(Location::OtherSide(MAX_SIDES - 1).error(cause));
            return None;
        }

        // Read every side before giving up on any, so that all their errors are reported.
        let mut maps = Vec::new();
        for (side, rows) in std::iter::once(&self.map).chain(&self.other_sides).enumerate() {
            maps.push(check_on_side(side, errors, |errors| read_map(rows, MAX_EXTENT, errors)));
        }
        let maps: Vec<Grid<char>> = maps.into_iter().collect::<Option<_>>()?;

        let width = maps.iter().map(Grid::width).max()?;
        let height = maps.iter().map(Grid::height).max()?;
        let pad = |map: &Grid<char>| {
            Grid::from_fn(width, height, |at| if map.contains(at) { map.get(at) } else { '#' })
        };
        Some(maps.iter().map(pad).collect())
    }

    /// Checks that there is a door, and that the maps and the tables agree.
    fn check_glyphs(&self, maps: &[Grid<char>], errors: &mut ParseErrors) {
        let has_door = maps.iter().flat_map(Grid::iter).any(|(_, glyph)| glyph == '+');
        if !maps.is_empty() && !has_door {
            let lacks = if maps.len() == 1 { "the map has no" } else { "no side has a" };
            errors.push(Location::Field("map").error(format!("{lacks} door `+`; add one")));
        }

        let tables = [
            TableKeys { field: "switches", keys: self.switches.keys(), max_keys: MAX_SWITCHES },
            TableKeys { field: "walls", keys: self.walls.keys(), max_keys: MAX_WALLS },
            // There are too few printable keys for these to need a limit.
            TableKeys { field: "crates", keys: self.crates.keys(), max_keys: usize::MAX },
            TableKeys { field: "paint", keys: self.paint.keys(), max_keys: usize::MAX },
        ];
        check_keys(&tables, maps, RESERVED, errors);

        let known_glyphs = tables.into_iter().flat_map(|table| table.keys).chain(RESERVED.chars()).collect();
        for (side, map) in maps.iter().enumerate() {
            check_on_side(side, errors, |errors| self.check_side(map, &known_glyphs, errors));
        }
    }

    /// Checks one side for unknown glyphs, a switch that is placed twice, and too many crates.
    fn check_side(&self, map: &Grid<char>, known_glyphs: &BTreeSet<char>, errors: &mut ParseErrors) {
        for (at, glyph) in first_occurrences(map, |glyph| !known_glyphs.contains(&glyph)) {
            let cause = format!("'{glyph}' is not a key; add it to `switches`, `walls`, `crates` or `paint`");
            errors.push(cell_location(at).error(cause));
        }

        for key in self.switches.keys().into_iter().take(MAX_SWITCHES) {
            if !RESERVED.contains(key) {
                find_unique(map, key, "switch", errors);
            }
        }

        for color in Color::ALL {
            let crate_keys: BTreeSet<char> = (self.crates.0.iter())
                .filter(|(key, crate_color)| Color::from(*crate_color) == color && !RESERVED.contains(*key))
                .map(|(key, _)| *key)
                .collect();
            if let Some((at, _)) = map.iter().filter(|(_, glyph)| crate_keys.contains(glyph)).nth(MAX_CRATES)
            {
                let cause = format!("a map holds at most {MAX_CRATES} {} crates; remove some", color.name());
                errors.push(cell_location(at).error(cause));
            }
        }
    }

    fn read_switches(&self, errors: &mut ParseErrors) -> Vec<Switch> {
        let mut switches = Vec::with_capacity(self.switches.0.len());
        for (index, (key, entry)) in self.switches.0.iter().enumerate() {
            let kind = SwitchKind::from(entry.kind);
            if !(1..=MAX_TIMER_STEPS).contains(&kind.full_count()) {
                let key = key.escape_default();
                let cause = format!("timer '{key}' is out of range; give it 1 to {MAX_TIMER_STEPS} steps");
                errors.push(Location::Key("switches", index).error(cause));
            }
            switches.push(Switch { key: *key, kind, color: entry.color.into(), on: entry.on });
        }
        switches
    }

    fn read_walls(&self, errors: &mut ParseErrors) -> Vec<Wall> {
        let switch_indexes: BTreeMap<char, usize> = self.switches.keys().into_iter().zip(0..).collect();
        let mut walls = Vec::with_capacity(self.walls.0.len());
        for (index, (key, entry)) in self.walls.0.iter().enumerate() {
            let Some(&switch) = switch_indexes.get(&entry.switch) else {
                let cause = format!(
                    "wall '{}' is wired to '{}', which is no switch; use a key of `switches`",
                    key.escape_default(),
                    entry.switch.escape_default(),
                );
                errors.push(Location::Key("walls", index).error(cause));
                continue;
            };
            walls.push(Wall { key: *key, switch, color: entry.color.into(), on: entry.on });
        }
        walls
    }

    fn read_slots(&self, errors: &mut ParseErrors) -> usize {
        let slots = usize::from(self.slots.unwrap_or(1));
        if slots > MAX_SLOTS {
            let cause = format!("a room cannot have {slots} slots; use 1, 2 or 3");
            errors.push(Location::Field("slots").error(cause));
        }
        slots.min(MAX_SLOTS)
    }

    /// Checks that the claims are well formed, but not that they are true. Of `level`, only the sides and the slots
    /// need be filled in.
    fn read_claims(&self, level: &SaloLevel, errors: &mut ParseErrors) -> Claims {
        if self.windows.is_some_and(|windows| !(1..=MAX_WINDOWS).contains(&usize::from(windows))) {
            let cause = format!("`windows` is out of range; use 1 to {MAX_WINDOWS}");
            errors.push(Location::Field("windows").error(cause));
        }
        let score_claims = [
            ("par", self.par.is_some()),
            ("windows", self.windows.is_some()),
            ("needs", !self.needs.is_empty()),
        ];
        for (field, is_given) in score_claims {
            if is_given && level.is_pocket_room() {
                let cause = format!("a room with no slots has no score, and so no `{field}`; remove it");
                errors.push(Location::Field(field).error(cause));
            }
        }
        if let Some(solution) = &self.solution
            && let Err(cause) = tour::check_solution(solution, level)
        {
            errors.push(Location::Field("solution").error(format!("solution: {cause}")));
        }
        let solution = self.solution.as_deref().map(normalize_solution);
        Claims { windows: self.windows, par: self.par, solution }
    }

    /// Parses the `needs` field, and drops any repeats.
    fn read_needs(&self, errors: &mut ParseErrors) -> Vec<Ban> {
        let switch_keys: Vec<char> =
            self.switches.keys().into_iter().filter(char::is_ascii_graphic).take(MAX_SWITCHES).collect();
        let mut needs = Vec::new();
        for (index, name) in self.needs.iter().enumerate() {
            match Ban::parse(name, switch_keys.iter().copied()) {
                Ok(ban) if needs.contains(&ban) => {}
                Ok(ban) => needs.push(ban),
                Err(cause) => errors.push(Location::Key("needs", index).error(cause)),
            }
        }
        needs
    }
}

/// Runs a `check` that places its errors in the `map` field, which is side 0. For any other side, the errors are
/// moved to that side's map in `other_sides`.
fn check_on_side<T>(side: usize, errors: &mut ParseErrors, check: impl FnOnce(&mut ParseErrors) -> T) -> T {
    if side == 0 {
        return check(errors);
    }
    let mut side_errors = ParseErrors::default();
    let value = check(&mut side_errors);
    if let Err(error) = side_errors.into_result() {
        errors.push(error.map_all(|error| {
            let location = match error.location {
                Location::Cell { x, y } => Location::OtherSideCell { index: side - 1, x, y },
                _ => Location::OtherSide(side - 1),
            };
            location.error(format!("side {}: {}", side + 1, error.cause))
        }));
    }
    value
}

/// Returns a side's start, and checks that the side has exactly one start and at most one door.
fn find_start_and_check_door(map: &Grid<char>, errors: &mut ParseErrors) -> Pos {
    find_unique(map, '+', "door", errors);
    let start = find_unique(map, '@', "start", errors);
    if start.is_none() {
        errors.push(Location::Field("map").error("the map has no start `@`; add one"));
    }
    start.unwrap_or_default()
}

fn read_colors(table: &Pairs<char, stored::Color>) -> Vec<ColoredKey> {
    table.0.iter().map(|&(key, color)| ColoredKey { key, color: color.into() }).collect()
}

/// Looks up each glyph of a side in the tables of `level`.
fn glyphs_to_tiles(map: &Grid<char>, level: &SaloLevel) -> Grid<Tile> {
    let all_tiles = [Tile::Floor, Tile::Rock, Tile::Door].into_iter().chain(level.keyed_tiles());
    let by_glyph: BTreeMap<char, Tile> = all_tiles.map(|tile| (level.glyph(tile), tile)).collect();
    // The only glyph that has no tile is the start, which stands on floor.
    map.map(|_, glyph| by_glyph.get(&glyph).copied().unwrap_or(Tile::Floor))
}

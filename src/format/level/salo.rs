//! The `Salo(...)` level file.

use super::checks::{cell_place, check_keys, checked_about, find_once, read_map, tidy_solution};
use super::v1::{SaloFile, SwitchEntry, WallEntry};
use super::writer::Writer;
use crate::format::fault::{Fault, Place};
use crate::format::pairs::Pairs;
use crate::games::about::Claims;
use crate::games::salo::level::{Kind, Level, Side, Switch, Tile, Wall};
use crate::games::salo::level::{MAX_EXTENT, MAX_SLOTS, MAX_SWITCHES, MAX_TIMER, MAX_WALLS, MAX_WINDOWS};
use crate::games::salo::moves;

const RESERVED: &str = "#.@+";

impl SaloFile {
    pub fn level(&self) -> Result<Level, Fault> {
        let about = checked_about(&self.title, &self.note, &self.author)?;
        let map = read_map(&self.map, MAX_EXTENT)?;
        let missing = |what: &str| Place::Field("map").fault(format!("the map has no {what}; add one"));
        let start = find_once(&map, '@', "start")?.ok_or_else(|| missing("start `@`"))?;
        find_once(&map, '+', "door")?.ok_or_else(|| missing("door `+`"))?;

        let mut keys = Vec::new();
        check_keys("switches", self.switches.0.iter().map(|s| s.0), MAX_SWITCHES, &map, RESERVED, &mut keys)?;
        check_keys("walls", self.walls.0.iter().map(|w| w.0), MAX_WALLS, &map, RESERVED, &mut keys)?;
        if let Some((at, glyph)) = map.iter().find(|(_, c)| !RESERVED.contains(*c) && !keys.contains(c)) {
            let cause = format!("'{glyph}' is neither a switch nor a wall; add it to `switches` or `walls`");
            return Err(cell_place(at).fault(cause));
        }
        let switches = self.switches()?;
        for switch in &switches {
            find_once(&map, switch.key, "switch")?;
        }
        let walls = self.walls(&switches)?;
        let tiles = map.map(|_, glyph| match (glyph, keys.iter().position(|key| *key == glyph)) {
            (_, Some(index)) if index < switches.len() => Tile::Switch(index as u8),
            (_, Some(index)) => Tile::Wall((index - switches.len()) as u8),
            ('#', _) => Tile::Rock,
            ('+', _) => Tile::Door,
            _ => Tile::Floor,
        });
        let slots = usize::from(self.slots.unwrap_or(1));
        if !(1..=MAX_SLOTS).contains(&slots) {
            return Err(
                Place::Field("slots").fault(format!("a room cannot have {slots} slots; use 1, 2 or 3"))
            );
        }
        let sides = vec![Side { tiles, start }];
        let level = Level { switches, walls, slots, fog: self.fog, ..Level::new(about, sides) };
        Ok(Level { claims: self.claims(&level)?, ..level })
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

    pub fn of(level: &Level) -> Self {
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
            map: level.glyphs(0).rows(),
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

pub fn write(level: &Level) -> String {
    let file = SaloFile::of(level);
    let on = |on: bool| if on { ", on: true" } else { "" };
    let switches = (file.switches.0.iter())
        .map(|(key, s)| format!("{key:?}: (kind: {:?}, color: {:?}{})", s.kind, s.color, on(s.on)));
    let walls = (file.walls.0.iter())
        .map(|(key, w)| format!("{key:?}: (switch: {:?}, color: {:?}{})", w.switch, w.color, on(w.on)));
    let mut writer = Writer::new("Salo", &level.about, &file.map);
    writer.block("switches", ['{', '}'], switches.collect());
    writer.block("walls", ['{', '}'], walls.collect());
    writer.field("slots", file.slots);
    writer.field("fog", file.fog.then_some(true));
    writer.field("windows", file.windows);
    writer.finish(&level.claims)
}

//! The `Salo(...)` level file.

use serde::{Deserialize, Serialize};

use super::level::{Color, Kind, Level, Switch, Tile, Wall};
use super::level::{MAX_SIDE, MAX_SLOTS, MAX_SWITCHES, MAX_TIMER, MAX_WALLS, MAX_WINDOWS};
use super::moves;
use crate::format::{Flaw, Pairs, Spot};
use crate::games::about::{About, Claims, Writer, cell_spot, check_keys, find_once, read_map, tidy_solution};

const RESERVED: &str = "#.@+";

/// Version 1 share codes hold these fields in this order, so a change here needs a new code version.
#[derive(Serialize, Deserialize)]
#[serde(rename = "salo", deny_unknown_fields)]
pub struct File {
    format: Option<u32>,
    title: String,
    #[serde(default)]
    note: String,
    #[serde(default)]
    author: String,
    map: Vec<String>,
    #[serde(default)]
    switches: Pairs<char, SwitchEntry>,
    #[serde(default)]
    walls: Pairs<char, WallEntry>,
    slots: Option<u8>,
    #[serde(default)]
    fog: bool,
    windows: Option<u8>,
    par: Option<u32>,
    solution: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "switch", deny_unknown_fields)]
struct SwitchEntry {
    kind: Kind,
    #[serde(alias = "colour")]
    color: Color,
    #[serde(default)]
    on: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "wall", deny_unknown_fields)]
struct WallEntry {
    switch: char,
    #[serde(alias = "colour")]
    color: Color,
    #[serde(default)]
    on: bool,
}

impl File {
    pub fn level(&self) -> Result<Level, Flaw> {
        let about = About::checked(&self.title, &self.note, &self.author)?;
        let map = read_map(&self.map, MAX_SIDE)?;
        let missing = |what: &str| Spot::Field("map").flaw(format!("the map has no {what}; add one"));
        let start = find_once(&map, '@', "start")?.ok_or_else(|| missing("start `@`"))?;
        find_once(&map, '+', "door")?.ok_or_else(|| missing("door `+`"))?;

        let mut keys = Vec::new();
        check_keys("switches", self.switches.0.iter().map(|s| s.0), MAX_SWITCHES, &map, RESERVED, &mut keys)?;
        check_keys("walls", self.walls.0.iter().map(|w| w.0), MAX_WALLS, &map, RESERVED, &mut keys)?;
        if let Some((at, glyph)) = map.iter().find(|(_, c)| !RESERVED.contains(*c) && !keys.contains(c)) {
            let cause = format!("'{glyph}' is neither a switch nor a wall; add it to `switches` or `walls`");
            return Err(cell_spot(at).flaw(cause));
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
            return Err(Spot::Field("slots").flaw(format!("a room cannot have {slots} slots; use 1, 2 or 3")));
        }
        Ok(Level { about, tiles, start, switches, walls, slots, fog: self.fog, claims: self.claims(slots)? })
    }

    fn switches(&self) -> Result<Vec<Switch>, Flaw> {
        let switch = |(index, (key, entry)): (usize, &(char, SwitchEntry))| {
            if !(1..=MAX_TIMER).contains(&entry.kind.full_count()) {
                let cause = format!("timer '{key}' is out of range; give it 1 to {MAX_TIMER} steps");
                return Err(Spot::Key("switches", index).flaw(cause));
            }
            Ok(Switch { key: *key, kind: entry.kind, color: entry.color, on: entry.on })
        };
        self.switches.0.iter().enumerate().map(switch).collect()
    }

    fn walls(&self, switches: &[Switch]) -> Result<Vec<Wall>, Flaw> {
        let wall = |(index, (key, entry)): (usize, &(char, WallEntry))| {
            let switch = switches.iter().position(|switch| switch.key == entry.switch).ok_or_else(|| {
                let wired = entry.switch.escape_default();
                let cause = format!(
                    "wall '{key}' is wired to '{wired}', which is no switch; use a key of `switches`"
                );
                Spot::Key("walls", index).flaw(cause)
            })?;
            Ok(Wall { key: *key, switch, color: entry.color, on: entry.on })
        };
        self.walls.0.iter().enumerate().map(wall).collect()
    }

    fn claims(&self, slots: usize) -> Result<Claims, Flaw> {
        if self.windows.is_some_and(|windows| !(1..=MAX_WINDOWS).contains(&usize::from(windows))) {
            return Err(
                Spot::Field("windows").flaw(format!("`windows` is out of range; use 1 to {MAX_WINDOWS}"))
            );
        }
        if let Some(solution) = &self.solution {
            moves::parse(solution, slots)
                .map_err(|error| Spot::Field("solution").flaw(format!("solution: {error}")))?;
        }
        Ok(Claims {
            windows: self.windows,
            par: self.par,
            solution: self.solution.as_deref().map(tidy_solution),
        })
    }

    pub fn of(level: &Level) -> Self {
        let switch = |s: &Switch| (s.key, SwitchEntry { kind: s.kind, color: s.color, on: s.on });
        let wall =
            |w: &Wall| (w.key, WallEntry { switch: level.switches[w.switch].key, color: w.color, on: w.on });
        Self {
            format: None,
            title: level.about.title.clone(),
            note: level.about.note.clone(),
            author: level.about.author.clone(),
            map: level.glyphs().rows(),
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
    let file = File::of(level);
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

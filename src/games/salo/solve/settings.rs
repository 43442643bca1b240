//! Numbers the states of a window's things, and remembers what each becomes.
//!
//! A *setting* is a side, its switches and walls, and its crates. The last two are numbered apart, since a room has
//! few of each and many pairs.

use super::cells::{Cell, Cells, Stride};
use super::maps::Map;
use crate::games::grid::Dir;
use crate::games::salo::ban::Ban;
use crate::games::salo::crates::Crates;
use crate::games::salo::level::{Color, Level, MAX_SIDES};
use crate::games::salo::things::Things;
use crate::games::search::Interner;

pub type SettingId = u32;
/// What a save keeps.
pub type KeptId = u32;

/// An id that has not been worked out, or that there is none of.
pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Setting {
    side: u8,
    wiring: u32,
    crates: u32,
}

/// What is known of one state of the switches and walls.
struct Wiring {
    all_on: bool,
    is_quiet: bool,
    after_step: u32,
    kept: u32,
}

pub struct Facts<const N: usize> {
    pub side: u8,
    /// The open cells that have no crate.
    pub free: Cells<N>,
    /// Nothing is counting, so a step changes nothing but plates.
    pub is_quiet: bool,
    pub all_on: bool,
    kept: KeptId,
}

pub struct Settings<'a, const N: usize> {
    pub level: &'a Level,
    pub stride: Stride,
    pub maps: Vec<Map<N>>,
    settings: Interner<Setting>,
    facts: Vec<Facts<N>>,
    /// They hold no crates.
    wirings: Interner<Things>,
    wiring_facts: Vec<Wiring>,
    /// For each wiring and then each side, the open cells.
    open: Vec<Cells<N>>,
    /// For each wiring and then each switch, the wiring with that toggled.
    toggled: Vec<u32>,
    crates: Interner<Crates>,
    crate_cells: Vec<Cells<N>>,
    start_crates: Vec<Crates>,
    /// A wiring and crates.
    kept: Interner<(u32, u32)>,
    /// For each kept state, the setting that a load gives on each side.
    loaded: Vec<[SettingId; MAX_SIDES]>,
    /// The bytes that have been stored since a meter was last charged for them.
    pub unpaid: usize,
}

impl<'a, const N: usize> Settings<'a, N> {
    pub fn new(level: &'a Level, bans: &[Ban]) -> Self {
        let stride = Stride(u16::from(level.size().0) + 1);
        Self {
            level,
            stride,
            maps: level.each_side().map(|side| Map::new(level, side, stride, bans)).collect(),
            settings: Interner::default(),
            facts: Vec::new(),
            wirings: Interner::default(),
            wiring_facts: Vec::new(),
            open: Vec::new(),
            toggled: Vec::new(),
            crates: Interner::default(),
            crate_cells: Vec::new(),
            start_crates: level.each_side().map(|side| Crates::at_start(level, side)).collect(),
            kept: Interner::default(),
            loaded: Vec::new(),
            unpaid: 0,
        }
    }

    #[inline(always)]
    pub fn facts(&self, id: SettingId) -> &Facts<N> {
        &self.facts[id as usize]
    }

    #[inline(always)]
    pub fn map(&self, id: SettingId) -> &Map<N> {
        &self.maps[usize::from(self.facts(id).side)]
    }

    /// The switches and walls, without the crates.
    pub fn wiring(&self, id: SettingId) -> &Things {
        &self.wirings[self.settings[id].wiring]
    }

    pub fn crate_cells(&self, id: SettingId) -> Cells<N> {
        self.crate_cells[self.settings[id].crates as usize]
    }

    pub fn id_of(&mut self, side: u8, things: Things) -> SettingId {
        let (wiring, crates) = self.split(things);
        self.id(Setting { side, wiring, crates })
    }

    /// `things` are those of a slot.
    pub fn kept_id_of(&mut self, things: Things) -> KeptId {
        let (wiring, crates) = self.split(things);
        self.kept_id(wiring, crates)
    }

    pub fn after_use(&mut self, id: SettingId, switch: u8) -> SettingId {
        let setting = self.settings[id];
        let wiring = self.toggle(setting.wiring, switch.into());
        self.id(Setting { wiring, ..setting })
    }

    /// After a step that pushes nothing. Only a plate's cell need be given.
    pub fn after_step(&mut self, id: SettingId, left: Option<Cell>, entered: Option<Cell>) -> SettingId {
        let before = self.settings[id];
        let after = self.stepped(before, left, entered);
        if after == before { id } else { self.id(after) }
    }

    /// After the player in `from` pushes the pile beside them, with the cell that they are then in.
    pub fn after_push(&mut self, id: SettingId, from: Cell, dir: Dir) -> Option<(SettingId, Cell)> {
        let (level, stride, before) = (self.level, self.stride, self.settings[id]);
        let target = stride.pos(from).toward(dir);
        let beyond = target.toward(dir);
        let is_possible = level.side(before.side).tiles.contains(beyond)
            && self.facts(id).free.contains(stride.cell(beyond))
            && self.open_cells(before).contains(stride.cell(target));
        if !is_possible {
            return None;
        }
        let mut crates = self.crates[before.crates];
        crates.push(target, beyond, level.paint(level.tile(before.side, beyond)));
        let mut after = self.stepped(before, Some(from), Some(stride.cell(target)));
        after.wiring = self.with_plate(after, stride.cell(beyond), true);
        after.crates = self.crates_id(crates);
        Some((self.id(after), stride.cell(target)))
    }

    #[inline]
    pub fn kept(&mut self, id: SettingId) -> KeptId {
        if self.facts(id).kept == NONE {
            let Setting { wiring, crates, .. } = self.settings[id];
            if self.wiring_facts[wiring as usize].kept == NONE {
                self.wiring_facts[wiring as usize].kept =
                    self.wiring_id(self.wirings[wiring].kept(self.level));
            }
            let (all, red) = (self.crates[crates], self.crates[crates].red_only());
            let crates = if red == all { crates } else { self.crates_id(red) };
            self.facts[id as usize].kept = self.kept_id(self.wiring_facts[wiring as usize].kept, crates);
        }
        self.facts(id).kept
    }

    #[inline]
    pub fn after_load(&mut self, kept: KeptId, side: u8) -> SettingId {
        if self.loaded[kept as usize][usize::from(side)] == NONE {
            let (wiring, red) = self.kept[kept];
            let all = self.crates[red].with_blue_of(self.start_crates[usize::from(side)]);
            let crates = if all == self.crates[red] { red } else { self.crates_id(all) };
            self.loaded[kept as usize][usize::from(side)] = self.id(Setting { side, wiring, crates });
        }
        self.loaded[kept as usize][usize::from(side)]
    }

    fn stepped(&mut self, mut setting: Setting, left: Option<Cell>, entered: Option<Cell>) -> Setting {
        let index = setting.wiring as usize;
        if self.wiring_facts[index].after_step == NONE {
            let mut things = self.wirings[setting.wiring];
            things.count_step(self.level);
            self.wiring_facts[index].after_step = self.wiring_id(things);
        }
        setting.wiring = self.wiring_facts[index].after_step;
        if let Some(cell) = left.filter(|cell| !self.crate_cells[setting.crates as usize].contains(*cell)) {
            setting.wiring = self.with_plate(setting, cell, false);
        }
        if let Some(cell) = entered {
            setting.wiring = self.with_plate(setting, cell, true);
        }
        setting
    }

    #[inline]
    fn with_plate(&mut self, Setting { side, wiring, .. }: Setting, cell: Cell, on: bool) -> u32 {
        if !self.maps[usize::from(side)].plates.contains(cell) {
            return wiring;
        }
        match self.level.plate(self.level.tile(side, self.stride.pos(cell))) {
            Some(plate) if self.wirings[wiring].switch_on(plate) != on => self.toggle(wiring, plate),
            _ => wiring,
        }
    }

    #[inline]
    fn toggle(&mut self, wiring: u32, switch: usize) -> u32 {
        let index = wiring as usize * self.level.switches.len() + switch;
        if self.toggled[index] == NONE {
            let mut things = self.wirings[wiring];
            things.toggle(self.level, switch);
            self.toggled[index] = self.wiring_id(things);
        }
        self.toggled[index]
    }

    fn open_cells(&self, setting: Setting) -> Cells<N> {
        self.open[setting.wiring as usize * self.maps.len() + usize::from(setting.side)]
    }

    fn split(&mut self, mut things: Things) -> (u32, u32) {
        let crates = std::mem::take(&mut things.crates);
        (self.wiring_id(things), self.crates_id(crates))
    }

    fn id(&mut self, setting: Setting) -> SettingId {
        let (id, is_new) = self.settings.intern(setting);
        if is_new {
            let Wiring { all_on, is_quiet, .. } = self.wiring_facts[setting.wiring as usize];
            let free = self.open_cells(setting).without(self.crate_cells[setting.crates as usize]);
            self.facts.push(Facts { side: setting.side, free, is_quiet, all_on, kept: NONE });
            self.unpaid += 8 * N + 32;
        }
        id
    }

    fn wiring_id(&mut self, things: Things) -> u32 {
        let (id, is_new) = self.wirings.intern(things);
        if is_new {
            let switches = &self.level.switches;
            let is_quiet = switches
                .iter()
                .zip(things.counts)
                .all(|(switch, count)| count == 0 || !switch.kind.counts_steps());
            self.wiring_facts.push(Wiring {
                all_on: things.all_on(self.level),
                is_quiet,
                after_step: NONE,
                kept: NONE,
            });
            self.toggled.resize(self.toggled.len() + switches.len(), NONE);
            for map in &self.maps {
                let on = map.walls.iter().enumerate().filter(|(index, _)| things.wall_on(*index));
                self.open.push(on.fold(map.ground, |open, (_, wall)| open.without(*wall)));
            }
            self.unpaid += 72 + 4 * switches.len() + 8 * N * self.maps.len();
        }
        id
    }

    fn crates_id(&mut self, crates: Crates) -> u32 {
        let (id, is_new) = self.crates.intern(crates);
        if is_new {
            let mut cells = Cells::NONE;
            for color in Color::ALL {
                crates.cells(color).for_each(|at| cells.insert(self.stride.cell(at)));
            }
            self.crate_cells.push(cells);
            self.unpaid += 8 * N + 40;
        }
        id
    }

    fn kept_id(&mut self, wiring: u32, crates: u32) -> KeptId {
        let (id, is_new) = self.kept.intern((wiring, crates));
        if is_new {
            self.loaded.push([NONE; MAX_SIDES]);
            // The bound has an estimate and two sets of cells for each as well.
            self.unpaid += 24 * N + 40;
        }
        id
    }
}

//! What a player knows of a room, in words. In fog, only what has been seen is named.

use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::crates::Pile;
use crate::games::salo::level::{Color, Kind, Level, Side, Tile};
use crate::games::salo::rules::Window;
use crate::games::salo::sight::Sight;
use crate::play::salo::SaloPlay;
use crate::play::salo::taught::Taught;
use crate::text::{capitalize, count, list};

pub struct Narrator<'a> {
    pub level: &'a Level,
    pub window: &'a Window,
    pub sight: &'a Grid<Sight>,
    /// Not in fog, nor while it is a secret that there are any.
    pub knows_other_sides: bool,
}

impl<'a> Narrator<'a> {
    pub fn new(play: &'a SaloPlay, window: &'a Window, sight: &'a Grid<Sight>) -> Self {
        Self {
            level: &play.level,
            window,
            sight,
            knows_other_sides: !play.level.fog && Taught::in_play(play).sides,
        }
    }
}

pub const CRATE_RULE: &str = "walk into it to push it";

pub fn slot_name(level: &Level, slot: usize) -> String {
    if level.slots == 1 { "the slot".to_owned() } else { format!("slot {}", slot + 1) }
}

/// "on", "off", or for a timer "on for 3 steps".
pub fn state_name(level: &Level, tile: Tile, state: u8) -> String {
    match tile {
        _ if state == 0 => "off".to_owned(),
        Tile::Switch(index) if matches!(level.switches[usize::from(index)].kind, Kind::Timer(_)) => {
            format!("on for {}", count(state, "step"))
        }
        _ => "on".to_owned(),
    }
}

/// "a red crate". It is empty if the pile is.
pub fn pile_name(pile: Pile) -> &'static str {
    match (pile.red, pile.blue) {
        (true, true) => "a red and a blue crate",
        (true, false) => "a red crate",
        (false, true) => "a blue crate",
        (false, false) => "",
    }
}

/// "side 2", "sides 2 and 3".
pub fn sides_name(numbers: &[impl ToString]) -> String {
    format!(
        "{} {}",
        if numbers.len() == 1 { "side" } else { "sides" },
        list(numbers.iter().map(ToString::to_string), "and")
    )
}

impl Narrator<'_> {
    pub fn side(&self) -> &Side {
        self.level.side(self.window.side)
    }

    pub fn tile(&self, at: Pos) -> Tile {
        self.level.tile(self.window.side, at)
    }

    /// The state of a switch or wall as the player knows it.
    pub fn known_state(&self, tile: Tile) -> Option<u8> {
        let sights = self.side().cells_of(tile).map(|at| self.sight.get(at));
        match sights.min_by_key(|sight| (*sight == Sight::Unseen, !matches!(sight, Sight::Visible(_)))) {
            Some(sight) => Some(sight.look()?.state),
            None => self.knows_other_sides.then(|| self.window.things.state_of(tile)),
        }
    }

    /// The switches and walls that are known.
    pub fn seen(&self) -> impl Iterator<Item = Tile> {
        self.level.things().filter(|tile| self.known_state(*tile).is_some())
    }

    /// The cells in which a crate of this color is, or was last seen.
    pub fn known_crates(&self, color: Color) -> Vec<Pos> {
        let has_one = |sight: Sight| sight.look().is_some_and(|look| look.pile.has(color));
        self.sight.iter().filter(|(_, sight)| has_one(*sight)).map(|(at, _)| at).collect()
    }

    pub fn known_paint(&self, color: Color) -> Vec<Pos> {
        let is_it = |at: &Pos| {
            self.level.paint(self.tile(*at)) == Some(color) && self.sight.get(*at) != Sight::Unseen
        };
        self.sight.positions().filter(is_it).collect()
    }

    /// "side 2", for what does not stand on this one.
    pub fn elsewhere(&self, tile: Tile) -> Option<String> {
        let sides =
            self.level.each_side().filter(|side| self.level.side(*side).has(tile)).map(|side| side + 1);
        (!self.side().has(tile)).then(|| sides_name(&Vec::from_iter(sides)))
    }

    /// "red lever A, off".
    pub fn thing(&self, tile: Tile, state: u8) -> String {
        match (tile, self.level.color_of(tile)) {
            (Tile::Switch(_) | Tile::Wall(_), Some(color)) => {
                format!(
                    "{} {}, {}",
                    color.name(),
                    self.level.name_of(tile),
                    state_name(self.level, tile, state)
                )
            }
            _ => self.level.name_of(tile),
        }
    }

    /// What a thing does by itself, or which switch a wall is wired to.
    pub fn wiring(&self, tile: Tile) -> String {
        match tile {
            Tile::Wall(index) => {
                let switch = Tile::Switch(self.level.walls[usize::from(index)].switch as u8);
                let name = self
                    .known_state(switch)
                    .map_or("an unseen switch".to_owned(), |_| self.level.name_of(switch));
                format!("toggles with {name}")
            }
            Tile::Switch(index) => match self.level.switches[usize::from(index)].kind {
                Kind::Lever => "stays as it is left".to_owned(),
                Kind::Plate => "pressed by you or a crate".to_owned(),
                kind @ (Kind::Button | Kind::Timer(_)) => {
                    format!("lasts {}", count(kind.full_count(), "step"))
                }
            },
            Tile::Door => "opens when every switch is on".to_owned(),
            Tile::Paint(index) => paint_rule(self.level.paints[usize::from(index)].color),
            Tile::Crate(_) => CRATE_RULE.to_owned(),
            Tile::Rock | Tile::Floor => String::new(),
        }
    }

    /// "floor", "a red crate on blue plate A, on".
    fn cell(&self, at: Pos) -> String {
        let (tile, look) = (self.tile(at), self.sight.get(at).look().unwrap_or_default());
        let (pile, ground) = (pile_name(look.pile), self.thing(tile, look.state));
        match tile {
            _ if look.pile.is_empty() => ground,
            Tile::Floor => pile.to_owned(),
            _ if self.level.is_ground(tile) && !matches!(tile, Tile::Wall(_)) => {
                format!("{pile} on {ground}")
            }
            _ => format!("{pile} in {ground}"),
        }
    }

    /// The player's cell, and the four around it.
    pub fn whereabouts(&self) -> String {
        self.whereabouts_with(|_| None)
    }

    /// The same, where `name` has a better name for some cells.
    pub fn whereabouts_with(&self, name: impl Fn(Pos) -> Option<String>) -> String {
        let Window { at, color, things, .. } = *self.window;
        let cell = |at| name(at).unwrap_or_else(|| self.cell(at));
        let around = Dir::ALL.map(|dir| format!("{} {}", dir.name(), cell(at.toward(dir))));
        let inside = if things.crates.pile(at).is_empty() { "on" } else { "in" };
        let (color, here, around) = (color.name(), self.cell(at), around.join("; "));
        format!("you are {color} at ({}, {}), {inside} {here}. Around you: {around}.", at.x, at.y)
    }

    /// The whole room, for a player who cannot see the board.
    pub fn survey(&self) -> Vec<String> {
        let places = |cells: Vec<Pos>| {
            list(
                cells.iter().map(|at| format!("({}, {}) {}", at.x, at.y, at.seen_from(self.window.at))),
                "and",
            )
        };
        let mut lines = Vec::new();
        let door = self.level.sides.iter().any(|side| side.has(Tile::Door)).then_some(Tile::Door);
        for tile in door.into_iter().chain(self.level.things()) {
            let Some(state) = self.known_state(tile) else { continue };
            let cells = self.side().cells_of(tile).filter(|at| self.sight.get(*at) != Sight::Unseen);
            let place = self
                .elsewhere(tile)
                .map_or_else(|| format!("at {}", places(cells.collect())), |sides| format!("on {sides}"));
            lines.push(format!("{}, {}: {place}.", capitalize(&self.thing(tile, state)), self.wiring(tile)));
        }
        for color in Color::ALL {
            let (name, crates, paint) =
                (capitalize(color.name()), self.known_crates(color), self.known_paint(color));
            if !crates.is_empty() {
                lines.push(format!("{name} crate, {CRATE_RULE}: at {}.", places(crates)));
            }
            if !paint.is_empty() {
                lines.push(format!("{name} paint, {}: at {}.", paint_rule(color), places(paint)));
            }
        }
        lines.extend((0..self.sight.height()).filter_map(|y| self.ground_of_row(y)));
        lines
    }

    fn ground_of_row(&self, y: u8) -> Option<String> {
        let is_ground = |at: Pos| self.level.is_ground(self.tile(at)) && self.sight.get(at) != Sight::Unseen;
        let ground: Vec<u8> = (0..self.sight.width()).filter(|x| is_ground(Pos::new(*x, y))).collect();
        let run = |run: &[u8]| {
            if let [first, .., last] = run { format!("{first} to {last}") } else { run[0].to_string() }
        };
        let runs = list(ground.chunk_by(|left, right| left + 1 == *right).map(run), "and");
        ground.first().map(|_| format!("Row {y} has ground at {runs}."))
    }
}

fn paint_rule(color: Color) -> String {
    format!("turns you and crates {}", color.name())
}

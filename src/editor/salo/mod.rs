//! The editor's brushes and settings for a Salo room.

mod transfer;

use super::area::{Reshape, Transfer};
use super::canvas::{Canvas, Dial, Edited, Refusal, cycled, yes_or_no};
use crate::games::about::About;
use crate::games::grid::{Grid, Pos, Spot};
use crate::games::salo::crates::{Crates, MAX_CRATES};
use crate::games::salo::level::{
    Color, Kind, Level, MAX_EXTENT, MAX_SIDES, MAX_SLOTS, MAX_TIMER, Side, Switch, Tile, Wall,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brush {
    Floor,
    Rock,
    Lever,
    Button,
    Timer,
    Wall,
    Start,
    Door,
    Plate,
    Crate,
    Paint,
}

impl Brush {
    fn of(level: &Level, tile: Tile) -> Self {
        match tile {
            Tile::Rock => Self::Rock,
            Tile::Floor => Self::Floor,
            Tile::Door => Self::Door,
            Tile::Wall(_) => Self::Wall,
            Tile::Paint(_) => Self::Paint,
            Tile::Crate(_) => Self::Crate,
            Tile::Switch(index) => match level.switches[usize::from(index)].kind {
                Kind::Lever => Self::Lever,
                Kind::Button => Self::Button,
                Kind::Timer(_) => Self::Timer,
                Kind::Plate => Self::Plate,
            },
        }
    }
}

pub fn blank() -> Level {
    let tiles = Grid::from_fn(9, 7, |at| match (at.x, at.y) {
        (8, 3) => Tile::Door,
        (1..=7, 1..=5) => Tile::Floor,
        _ => Tile::Rock,
    });
    Level::new(About::titled("My Room"), vec![Side { tiles, start: Pos::new(2, 3) }])
}

fn is_edge(side: &Side, at: Pos) -> bool {
    at.neighbors().iter().any(|beside| !side.tiles.contains(*beside))
}

/// Adds a last side, which has the outline and the start of side `like`.
pub fn add_side(level: &mut Level, like: u8) -> Edited {
    if level.sides.len() == MAX_SIDES {
        return Err(Refusal::TooManySides);
    }
    let like = level.side(like);
    let is_rock = |at, tile| tile == Tile::Rock || level.is_usable(tile) && is_edge(like, at);
    let tiles = like.tiles.map(|at, tile| if is_rock(at, tile) { Tile::Rock } else { Tile::Floor });
    level.sides.push(Side { tiles, start: like.start });
    Ok(())
}

pub fn remove_side(level: &mut Level, side: u8) -> Edited {
    if !level.has_sides() {
        return Err(Refusal::NeedsASide);
    }
    level.sides.remove(side.into());
    level.forget_unused_keys();
    if level.stands(Tile::Door) { Ok(()) } else { Err(Refusal::NeedsStartAndDoor) }
}

impl Canvas for Level {
    type Brush = Brush;
    const BRUSHES: &[(Brush, &str)] = &[
        (Brush::Floor, "floor"),
        (Brush::Rock, "rock"),
        (Brush::Lever, "lever"),
        (Brush::Button, "button"),
        (Brush::Timer, "timer"),
        (Brush::Wall, "wall"),
        (Brush::Start, "start"),
        (Brush::Door, "door"),
        (Brush::Plate, "plate"),
        (Brush::Crate, "crate"),
        (Brush::Paint, "paint"),
    ];
    const ERASER: Brush = Brush::Floor;
    const MAX_EXTENT: u8 = MAX_EXTENT;

    fn size(&self) -> (u8, u8) {
        Level::size(self)
    }

    fn paint(&mut self, spot: Spot, brush: Brush, model: Option<Spot>) -> Edited {
        let is_start = spot.at == self.side(spot.side).start;
        let old = if is_start { Brush::Start } else { Brush::of(self, self.designed(spot)) };
        let takes_after_another =
            matches!(brush, Brush::Wall | Brush::Crate | Brush::Paint) && model != Some(spot);
        if old == brush && !takes_after_another {
            return Ok(());
        } else if is_start {
            return Err(Refusal::NeedsStartAndDoor);
        }
        // First, since clearing the cell can renumber the rest.
        self.put(spot, Tile::Floor);
        let model = model.map_or(Tile::Floor, |model| self.designed(model));
        let color = self.color_of(model).filter(|_| Brush::of(self, model) == brush).unwrap_or_default();
        let mut switch = |kind| self.add_switch(kind, Color::Red).ok_or(Refusal::TooManySwitches);
        let tile = match brush {
            Brush::Floor => Tile::Floor,
            Brush::Rock => Tile::Rock,
            Brush::Lever => switch(Kind::Lever)?,
            Brush::Button => switch(Kind::Button)?,
            Brush::Timer => switch(Kind::Timer(3))?,
            Brush::Plate => switch(Kind::Plate)?,
            Brush::Wall => new_wall(self, model)?,
            Brush::Crate => new_crate(self, spot.side, color)?,
            Brush::Paint => new_paint(self, color)?,
            Brush::Start => {
                self.side_mut(spot.side).start = spot.at;
                Tile::Floor
            }
            Brush::Door => {
                let side = self.side_mut(spot.side);
                let door = side.cells_of(Tile::Door).next().unwrap_or(spot.at);
                side.tiles.set(door, if is_edge(side, door) { Tile::Rock } else { Tile::Floor });
                Tile::Door
            }
        };
        self.set(spot, tile);
        if self.stands(Tile::Door) { Ok(()) } else { Err(Refusal::NeedsStartAndDoor) }
    }

    fn holds_a_thing(&self, spot: Spot) -> bool {
        self.color_of(self.designed(spot)).is_some()
    }

    fn are_alike(&self, one: Spot, other: Spot) -> bool {
        self.designed(one) == self.designed(other)
    }

    fn transfer(&mut self, transfer: Transfer) -> Edited {
        transfer::transfer(self, transfer)
    }

    fn rebuild(&mut self, reshape: Reshape) -> Edited {
        let size = Level::size(self);
        for side in &mut self.sides {
            let mut tiles = Grid::from_fn(reshape.size.0, reshape.size.1, |_| Tile::Rock);
            for (at, tile) in side.tiles.iter() {
                reshape.image(at, size).inspect(|at| tiles.set(*at, tile));
            }
            *side = Side { tiles, start: reshape.image(side.start, size).ok_or(Refusal::NeedsStartAndDoor)? };
        }
        self.forget_unused_keys();
        if self.stands(Tile::Door) { Ok(()) } else { Err(Refusal::NeedsStartAndDoor) }
    }

    fn dials(&self, spot: Spot) -> Vec<Dial<Self>> {
        let mut dials = match self.designed(spot) {
            Tile::Switch(index) => {
                let mut dials = switch_dials(self, index.into());
                dials.extend(self.has_sides().then(|| letter_dial(self, spot, index)));
                dials
            }
            Tile::Wall(index) => wall_dials(self, spot, self.walls[usize::from(index)]),
            Tile::Crate(_) | Tile::Paint(_) => vec![color_dial(self, spot)],
            Tile::Rock | Tile::Floor | Tile::Door => Vec::new(),
        };
        dials.push(Dial::new("slots", self.slots, |level: &mut Self, by| {
            level.slots = level.slots.saturating_add_signed(by as isize).clamp(1, MAX_SLOTS);
            Ok(())
        }));
        dials.push(
            Dial::new("fog", yes_or_no(self.fog), |level: &mut Self, _| {
                level.fog ^= true;
                Ok(())
            })
            .explained("With fog, the player sees only what is in line of sight."),
        );
        dials
    }
}

fn new_wall(level: &mut Level, model: Tile) -> Result<Tile, Refusal> {
    let switch = match model {
        _ if level.switches.is_empty() => return Err(Refusal::WallNeedsSwitch),
        Tile::Wall(_) => return Ok(model),
        Tile::Switch(index) => index.into(),
        _ => 0,
    };
    level.wall_tile(switch, Color::Red, true).ok_or(Refusal::TooManyWalls)
}

fn new_crate(level: &mut Level, side: u8, color: Color) -> Result<Tile, Refusal> {
    if Crates::at_start(level, side).cells(color).count() == MAX_CRATES {
        return Err(Refusal::TooManyCrates);
    }
    level.crate_tile(color).ok_or(Refusal::NoKeyLeft)
}

fn new_paint(level: &mut Level, color: Color) -> Result<Tile, Refusal> {
    level.paint_tile(color).ok_or(Refusal::NoKeyLeft)
}

/// For one crate, or one cell of paint.
fn color_dial(level: &Level, spot: Spot) -> Dial<Level> {
    let tile = level.designed(spot);
    let color = level.color_of(tile).unwrap_or_default();
    Dial::new("color", color.name(), move |level: &mut Level, _| {
        level.put(spot, Tile::Floor);
        let other = match tile {
            Tile::Crate(_) => new_crate(level, spot.side, color.other())?,
            _ => new_paint(level, color.other())?,
        };
        level.set(spot, other);
        Ok(())
    })
}

/// Makes the cell hold a switch that so far stands only on other sides.
fn letter_dial(level: &Level, spot: Spot, own: u8) -> Dial<Level> {
    let is_a_choice = |index: &u8| *index == own || !level.side(spot.side).has(Tile::Switch(*index));
    let choices: Vec<u8> = (0..level.switches.len() as u8).filter(is_a_choice).collect();
    Dial::new("letter", level.glyph(Tile::Switch(own)), move |level: &mut Level, by| {
        level.put(spot, Tile::Switch(cycled(&choices, own, by)));
        Ok(())
    })
    .explained("Give it the letter of a switch on another side, and the two are one switch.")
}

fn switch_dials(level: &Level, index: usize) -> Vec<Dial<Level>> {
    let switch = level.switches[index];
    let dial = |label, value: String, change: fn(&mut Switch, i32)| {
        Dial::new(label, value, move |level: &mut Level, by| {
            change(&mut level.switches[index], by);
            Ok(())
        })
    };
    let mut dials = vec![
        dial("color", switch.color.name().to_owned(), |switch, _| switch.color = switch.color.other()),
        dial("starts on", yes_or_no(switch.on).to_owned(), |switch, _| switch.on ^= true),
        dial("kind", switch.kind.name().to_owned(), |switch, by| {
            let timer = if let Kind::Timer(_) = switch.kind { switch.kind } else { Kind::Timer(3) };
            switch.kind = cycled(&[Kind::Lever, Kind::Button, timer, Kind::Plate], switch.kind, by);
        }),
    ];
    if let Kind::Timer(steps) = switch.kind {
        dials.push(dial("steps", steps.to_string(), |switch, by| {
            switch.kind =
                Kind::Timer(switch.kind.full_count().saturating_add_signed(by as i8).clamp(1, MAX_TIMER));
        }));
    }
    dials
}

/// These change one cell, which joins or gets the key that then fits it.
fn wall_dials(level: &Level, spot: Spot, wall: Wall) -> Vec<Dial<Level>> {
    let switches = level.switches.len() as i32;
    let dial = |label, value: String, change: fn(&mut Wall, i32)| {
        Dial::new(label, value, move |level: &mut Level, by| {
            let mut wall = wall;
            change(&mut wall, by.rem_euclid(switches));
            level.put(spot, Tile::Floor);
            let tile = level
                .wall_tile(wall.switch % switches as usize, wall.color, wall.on)
                .ok_or(Refusal::TooManyWalls)?;
            level.set(spot, tile);
            Ok(())
        })
    };
    vec![
        dial("color", wall.color.name().to_owned(), |wall, _| wall.color = wall.color.other()),
        dial("starts on", yes_or_no(wall.on).to_owned(), |wall, _| wall.on ^= true),
        dial("wired to", level.switches[wall.switch].name(), |wall, by| wall.switch += by as usize),
    ]
}

//! The editor's brushes and settings for a Salo room.

use super::canvas::{Canvas, Dial, Edited, Refusal, cycled};
use crate::games::about::About;
use crate::games::grid::{Grid, Pos};
use crate::games::salo::level::{
    Color, Kind, Level, MAX_EXTENT, MAX_SLOTS, MAX_TIMER, Side, Spot, Switch, Tile, Wall,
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
}

impl Brush {
    fn of(kind: Kind) -> Self {
        match kind {
            Kind::Lever | Kind::Plate => Self::Lever,
            Kind::Button => Self::Button,
            Kind::Timer(_) => Self::Timer,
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
    ];
    const ERASER: Brush = Brush::Floor;
    const MAX_EXTENT: u8 = MAX_EXTENT;

    fn size(&self) -> (u8, u8) {
        (self.sides[0].tiles.width(), self.sides[0].tiles.height())
    }

    fn paint(&mut self, at: Pos, brush: Brush, model: Option<Pos>) -> Edited {
        let old = self.sides[0].tiles.get(at);
        match brush {
            Brush::Start if at == self.sides[0].start => return Ok(()),
            Brush::Door if old == Tile::Door => return Ok(()),
            _ if at == self.sides[0].start || old == Tile::Door => {
                return Err(Refusal::NeedsStartAndDoor);
            }
            _ if matches!(old, Tile::Switch(index) if Brush::of(self.switches[usize::from(index)].kind) == brush) =>
            {
                return Ok(());
            }
            _ => {}
        }
        // First, since clearing the cell can renumber the rest.
        if !(brush == Brush::Wall && model == Some(at) && matches!(old, Tile::Wall(_))) {
            self.put(Spot { side: 0, at }, Tile::Floor);
        }
        let mut switch = |kind| self.add_switch(kind, Color::Red).ok_or(Refusal::TooManySwitches);
        let tile = match brush {
            Brush::Rock => Tile::Rock,
            Brush::Lever => switch(Kind::Lever)?,
            Brush::Button => switch(Kind::Button)?,
            Brush::Timer => switch(Kind::Timer(3))?,
            Brush::Wall if self.switches.is_empty() => {
                return Err(Refusal::WallNeedsSwitch);
            }
            Brush::Wall => match model.map(|at| self.sides[0].tiles.get(at)) {
                Some(wall @ Tile::Wall(_)) => wall,
                Some(Tile::Switch(index)) => {
                    self.wall_tile(index.into(), Color::Red, true).ok_or(Refusal::TooManyWalls)?
                }
                _ => self.wall_tile(0, Color::Red, true).ok_or(Refusal::TooManyWalls)?,
            },
            Brush::Start => {
                self.sides[0].start = at;
                Tile::Floor
            }
            Brush::Door => {
                let door = self.sides[0].cells_of(Tile::Door).next().unwrap_or(at);
                let is_edge = door.neighbors().iter().any(|beside| !self.sides[0].tiles.contains(*beside));
                self.sides[0].tiles.set(door, if is_edge { Tile::Rock } else { Tile::Floor });
                Tile::Door
            }
            Brush::Floor => Tile::Floor,
        };
        self.sides[0].tiles.set(at, tile);
        Ok(())
    }

    fn holds_a_thing(&self, at: Pos) -> bool {
        matches!(self.sides[0].tiles.get(at), Tile::Switch(_) | Tile::Wall(_))
    }

    fn resize(&mut self, width: u8, height: u8) -> Edited {
        for at in self.sides[0].tiles.positions().filter(|at| at.x >= width || at.y >= height) {
            self.paint(at, Brush::Rock, None)?;
        }
        self.sides[0].tiles = self.sides[0].tiles.cropped(Pos::default(), width, height);
        Ok(())
    }

    fn dials(&self, at: Pos) -> Vec<Dial<Self>> {
        let mut dials = match self.sides[0].tiles.get(at) {
            Tile::Switch(index) => switch_dials(self, index.into()),
            Tile::Wall(index) => wall_dials(self, at, self.walls[usize::from(index)]),
            _ => Vec::new(),
        };
        dials.push(Dial::new("slots", self.slots, |level: &mut Self, by| {
            level.slots = level.slots.saturating_add_signed(by as isize).clamp(1, MAX_SLOTS);
            Ok(())
        }));
        dials.push(Dial::new("fog", self.fog, |level: &mut Self, _| {
            level.fog ^= true;
            Ok(())
        }));
        dials
    }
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
        dial("starts on", switch.on.to_string(), |switch, _| switch.on ^= true),
        dial("kind", switch.kind.name().to_owned(), |switch, by| {
            let timer = if let Kind::Timer(_) = switch.kind { switch.kind } else { Kind::Timer(3) };
            switch.kind = cycled(&[Kind::Lever, Kind::Button, timer], switch.kind, by);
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
fn wall_dials(level: &Level, at: Pos, wall: Wall) -> Vec<Dial<Level>> {
    let switches = level.switches.len() as i32;
    let dial = |label, value: String, change: fn(&mut Wall, i32)| {
        Dial::new(label, value, move |level: &mut Level, by| {
            let mut wall = wall;
            change(&mut wall, by.rem_euclid(switches));
            level.put(Spot { side: 0, at }, Tile::Floor);
            let tile = level
                .wall_tile(wall.switch % switches as usize, wall.color, wall.on)
                .ok_or(Refusal::TooManyWalls)?;
            level.sides[0].tiles.set(at, tile);
            Ok(())
        })
    };
    vec![
        dial("color", wall.color.name().to_owned(), |wall, _| wall.color = wall.color.other()),
        dial("starts on", wall.on.to_string(), |wall, _| wall.on ^= true),
        dial("wired to", level.switches[wall.switch].name(), |wall, by| wall.switch += by as usize),
    ]
}

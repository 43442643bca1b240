//! A room and its moves in words. In fog, only what has been seen is named.

use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::{Color, Kind, Level, Tile};
use crate::games::salo::rules::{Move, Slots, Snapshot, Window};
use crate::games::salo::sight::Sight;
use crate::games::salo::things::Things;
use crate::settings::action::Action;
use crate::text::{capitalize, count, list};
use crate::words::voice::Voice;

pub struct Narrator<'a> {
    pub level: &'a Level,
    pub sight: &'a Grid<Sight>,
}

/// A save that lives only in memory must not be called saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keeping {
    OnDisk,
    InMemory,
}

pub fn slot_name(level: &Level, slot: usize) -> String {
    if level.slots == 1 { "the slot".to_owned() } else { format!("slot {}", slot + 1) }
}

pub fn move_name(mv: Move) -> &'static str {
    match mv {
        Move::Step(_) => "a step",
        Move::Use(_) => "a use",
        Move::Color => "a change of color",
        Move::Save(_) => "a save",
        Move::Load(_) => "a load",
        Move::Restart => "a restart",
    }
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

impl Narrator<'_> {
    /// The state of a switch or wall as the player knows it, if they have seen it at all.
    pub fn known_state(&self, tile: Tile) -> Option<u8> {
        let sights = self.level.sides[0].cells_of(tile).map(|at| self.sight.get(at));
        sights
            .min_by_key(|sight| (*sight == Sight::Unseen, !matches!(sight, Sight::Visible(_))))?
            .look()
            .map(|look| look.state)
    }

    pub fn seen(&self) -> impl Iterator<Item = Tile> {
        self.level.things().filter(|tile| self.known_state(*tile).is_some())
    }

    /// "red lever A, off".
    pub fn thing(&self, tile: Tile, state: u8) -> String {
        match self.level.color_of(tile) {
            Some(color) => format!(
                "{} {}, {}",
                color.name(),
                self.level.name_of(tile),
                state_name(self.level, tile, state)
            ),
            None => self.level.name_of(tile),
        }
    }

    /// What a switch does by itself, or which switch a wall is wired to.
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
                kind => format!("lasts {}", count(kind.full_count(), "step")),
            },
            _ => String::new(),
        }
    }

    /// Each seen thing that differs between two states, with what it becomes.
    fn changes(&self, from: &Things, to: &Things) -> Vec<(Tile, String)> {
        let changed = self.seen().filter(|tile| from.state_of(*tile) != to.state_of(*tile));
        changed.map(|tile| (tile, state_name(self.level, tile, to.state_of(tile)))).collect()
    }

    fn listed(&self, changes: impl Iterator<Item = (Tile, String)>) -> String {
        list(changes.map(|(tile, state)| format!("{} {state}", self.level.name_of(tile))), "and")
    }

    /// Why a move cannot happen.
    pub fn refusal(&self, window: &Window, mv: Move, voice: &Voice) -> String {
        let (Move::Step(dir) | Move::Use(dir)) = mv else {
            let slot = if let Move::Load(slot) = mv { slot } else { 0 };
            return format!(
                "{} is empty. To save, {}.",
                capitalize(&slot_name(self.level, slot)),
                voice.press(Action::Save)
            );
        };
        let tile = self.level.sides[0].tiles.get(window.at.toward(dir));
        let thing = capitalize(&self.thing(tile, window.things.state_of(tile)));
        match tile {
            Tile::Door if !window.things.all_on(self.level) => {
                let off = (0..self.level.switches.len() as u8)
                    .map(Tile::Switch)
                    .filter(|s| window.things.state_of(*s) == 0);
                let (seen, unseen): (Vec<Tile>, Vec<Tile>) =
                    off.partition(|tile| self.known_state(*tile).is_some());
                let mut names: Vec<String> = seen.into_iter().map(|tile| self.level.name_of(tile)).collect();
                names.extend(unseen.first().map(|_| "something unseen".to_owned()));
                let verb = if names.len() == 1 { "is" } else { "are" };
                format!("The door is shut: {} {verb} off.", list(names, "and"))
            }
            Tile::Door => format!("The door is ready. To open it, {}.", voice.press(Action::Use)),
            Tile::Switch(_) => format!("{thing}. To use it, {}.", voice.press(Action::Use)),
            Tile::Wall(_) if mv == Move::Step(dir) => format!("{thing}. It {}.", self.wiring(tile)),
            _ if mv == Move::Step(dir) => "Rock is in the way.".to_owned(),
            _ => "There is nothing to use there.".to_owned(),
        }
    }

    /// What a move did, if it did more than the eye expects.
    pub fn story(
        &self,
        was: &Window,
        now: &Window,
        mv: Move,
        slots: &Slots,
        keeping: Keeping,
    ) -> Option<String> {
        let changes = self.changes(&was.things, &now.things).into_iter();
        let is_blue = |(tile, _): &(Tile, String)| self.level.color_of(*tile) == Some(Color::Blue);
        let sentence =
            |lead: &str, list: String| if list.is_empty() { list } else { format!(" {lead} {list}.") };
        match mv {
            Move::Step(_) | Move::Use(_) => {
                let is_switch = |(tile, _): &(Tile, String)| matches!(tile, Tile::Switch(_));
                let (mut switches, mut walls): (Vec<_>, Vec<_>) = changes.partition(is_switch);
                let mut story = String::new();
                if matches!(mv, Move::Step(_)) {
                    switches.retain(|(tile, _)| now.things.state_of(*tile) == 0);
                    for (tile, _) in switches {
                        let Tile::Switch(index) = tile else { continue };
                        let is_button = self.level.switches[usize::from(index)].kind == Kind::Button;
                        let verb = if is_button { "lets go" } else { "runs out" };
                        story += &format!(" {} {verb}.", capitalize(&self.level.name_of(tile)));
                    }
                } else if let Some((tile, state)) = switches.first() {
                    story = format!("{} is {state}.", capitalize(&self.level.name_of(*tile)));
                }
                // In fog, a wall that toggles out of sight does so unnoticed.
                walls.retain(|(tile, _)| self.known_state(*tile) == Some(now.things.state_of(*tile)));
                story += &sentence("That turns", self.listed(walls.into_iter()));
                Some(story.trim().to_owned()).filter(|story| !story.is_empty())
            }
            Move::Color if now.color == Color::Blue => {
                Some("You are blue: a save will not keep your place.".to_owned())
            }
            Move::Color => Some("You are red: a save will keep your place.".to_owned()),
            Move::Save(slot) => {
                let state = |tile| (tile, state_name(self.level, tile, now.things.state_of(tile)));
                let (blue, red): (Vec<_>, Vec<_>) = self.seen().map(state).partition(is_blue);
                // A long list says less than the things that are not as they began.
                let (fresh, all) = (Things::new(self.level, 0), red.len());
                let red = red
                    .into_iter()
                    .filter(|(tile, _)| all <= 2 || now.things.state_of(*tile) != fresh.state_of(*tile));
                let mut kept: Vec<String> = red.map(|one| self.listed([one].into_iter())).collect();
                if kept.len() < all {
                    kept.push(
                        if kept.is_empty() { "every red thing" } else { "the rest of the red things" }
                            .to_owned(),
                    );
                }
                let mut lost: Vec<String> = blue.iter().map(|(tile, _)| self.level.name_of(*tile)).collect();
                if now.color == Color::Red { &mut kept } else { &mut lost }
                    .insert(0, "your place".to_owned());
                let target = if self.level.slots > 1 {
                    format!(" to {}", slot_name(self.level, slot))
                } else {
                    String::new()
                };
                let stays = slots[slot]
                    .filter(|_| now.color == Color::Blue)
                    .map(|saved| self.cell_stays(saved, now.at));
                let (kept, lost) =
                    (sentence("Kept:", list(kept, "and")), sentence("Blue, so not kept:", list(lost, "and")));
                let verb = if keeping == Keeping::OnDisk { "Saved" } else { "Held in memory" };
                Some(format!("{verb}{target}.{kept}{lost}{}", stays.unwrap_or_default()))
            }
            Move::Load(slot) => {
                let (blue, red): (Vec<_>, Vec<_>) = changes.partition(is_blue);
                let source = if self.level.slots > 1 {
                    format!(" {}", slot_name(self.level, slot))
                } else {
                    String::new()
                };
                let red = sentence("From the save:", self.listed(red.into_iter()));
                let blue = sentence("Blue, so reset:", self.listed(blue.into_iter()));
                let moved = sentence(
                    "You go",
                    Some(now.at)
                        .filter(|at| *at != was.at)
                        .map(|at| at.seen_from(was.at))
                        .unwrap_or_default(),
                );
                Some(format!("Loaded{source}.{moved}{red}{blue}"))
            }
            Move::Restart => Some("Restarted this window.".to_owned()),
        }
    }

    fn cell_stays(&self, saved: Snapshot, player: Pos) -> String {
        match saved.at {
            at if at == player => String::new(),
            at if at == self.level.sides[0].start => " A load will put you at the start.".to_owned(),
            at => format!(" A load will put you {} from here.", at.seen_from(player)),
        }
    }

    /// What loading `saved` would change.
    pub fn preview(&self, window: &Window, saved: &Snapshot) -> String {
        let change = |(tile, state): (Tile, String)| {
            let reset = if self.level.color_of(tile) == Some(Color::Blue) { "back " } else { "" };
            format!("{} {reset}{state}", self.level.name_of(tile))
        };
        let goes = (saved.at != window.at).then(|| format!("you go {}", saved.at.seen_from(window.at)));
        let changes: Vec<String> = goes
            .into_iter()
            .chain(self.changes(&window.things, &saved.things).into_iter().map(change))
            .collect();
        if changes.is_empty() { "nothing changes".to_owned() } else { changes.join("; ") }
    }

    /// The player's cell, and the four around it.
    pub fn whereabouts(&self, window: &Window) -> String {
        let described = |at: Pos| {
            self.thing(
                self.level.sides[0].tiles.get(at),
                self.sight.get(at).look().map(|look| look.state).unwrap_or(0),
            )
        };
        let sides = Dir::ALL.map(|dir| format!("{} {}", dir.name(), described(window.at.toward(dir))));
        let Window { at, color, .. } = *window;
        format!(
            "you are {} at ({}, {}), on {}. Around you: {}.",
            color.name(),
            at.x,
            at.y,
            described(at),
            sides.join("; ")
        )
    }

    /// The whole room, for a player who cannot see the board.
    pub fn survey(&self, window: &Window) -> Vec<String> {
        let place = |at: Pos| format!("({}, {})", at.x, at.y);
        let mut lines = vec![capitalize(&self.whereabouts(window))];
        for tile in [Tile::Door].into_iter().chain(self.level.things()) {
            let Some(state) = self.known_state(tile) else { continue };
            let cells = self.level.sides[0].cells_of(tile).filter(|at| self.sight.get(*at) != Sight::Unseen);
            let cells = list(cells.map(|at| format!("{} {}", place(at), at.seen_from(window.at))), "and");
            let wiring = if tile == Tile::Door {
                "opens when every switch is on".to_owned()
            } else {
                self.wiring(tile)
            };
            lines.push(format!("{}, {wiring}: at {cells}.", capitalize(&self.thing(tile, state))));
        }
        for y in 0..self.level.sides[0].tiles.height() {
            let is_ground = |x: &u8| {
                self.level.is_ground(self.level.tile(window.side, Pos::new(*x, y)))
                    && self.sight.get(Pos::new(*x, y)) != Sight::Unseen
            };
            let ground: Vec<u8> = (0..self.level.sides[0].tiles.width()).filter(is_ground).collect();
            let run = |run: &[u8]| {
                if let [first, .., last] = run { format!("{first} to {last}") } else { run[0].to_string() }
            };
            let runs = list(ground.chunk_by(|left, right| left + 1 == *right).map(run), "and");
            lines.extend(ground.first().map(|_| format!("Row {y} has ground at {runs}.")));
        }
        lines
    }
}

//! Watching moves play out.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::{Input, Nav, Screen, Sequel};
use crate::games::grid::Dir;
use crate::play::demo::Demo;
use crate::play::request::Request;
use crate::settings::action::Action;
use crate::store::entry::Entry;
use crate::ui::games::{Moment, Reveal};
use crate::ui::paint::Painter;
use crate::ui::shell::Shell;
use crate::ui::shown::ShownGame;
use crate::words::log::Tone;
use crate::words::moves::NO_SOLUTION;

const AFTER_STEP: Duration = Duration::from_millis(150);
const AFTER_ACT: Duration = Duration::from_millis(700);

pub struct Watch {
    shown: ShownGame,
    demo: Demo,
    moves: Option<String>,
    /// When the next move is due, or `None` while paused.
    next: Option<Instant>,
}

impl Watch {
    /// Shows `moves`, or else a best solution.
    pub fn new(entry: &Entry, moves: Option<&str>, shell: &Shell) -> Self {
        let mut shown = ShownGame::open(entry.clone(), Sequel::Campaign, &shell.context.sandbox(), shell);
        // How a room is found is for whoever plays it.
        shown.log = Default::default();
        Self {
            shown,
            demo: Demo::new(&entry.level, moves, &shell.context),
            moves: moves.map(str::to_owned),
            next: Some(shell.now + AFTER_ACT),
        }
    }

    fn has_moves(&self) -> bool {
        self.demo.has_moves() && !self.shown.session.is_won()
    }

    /// Plays a move, and says how long it takes to take in.
    fn step(&mut self, shell: &Shell) -> Duration {
        if self.shown.session.is_won() {
            return AFTER_ACT;
        }
        let Some(request) = self.demo.next_move() else { return AFTER_ACT };
        self.shown.request(request, shell);
        let has_a_story = self.shown.session.game.animation_frames().iter().any(|frame| frame.is_midway);
        if matches!(request, Request::Action(Action::Go(_))) && !has_a_story { AFTER_STEP } else { AFTER_ACT }
    }
}

impl Screen for Watch {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let mut keys = Vec::new();
        if self.has_moves() {
            keys.push((Action::Use, if self.next.is_some() { "pause" } else { "play" }));
            keys.push((Action::Go(Dir::Right), "one move"));
        }
        keys.extend([(Action::Restart, "again"), (Action::Back, "back")]);
        let (frame, pointer) = (self.shown.animation.frame(), shell.pointer);
        let picture = self
            .shown
            .session
            .game
            .picture(Moment { frame, pointer, reveal: Reveal::Everything }, painter.theme);
        let mut scene = self.shown.scene(picture, keys);
        scene.brand = "WATCHING";
        if self.demo.is_searching() {
            scene.status = "solving...".to_owned();
        }
        scene.draw(painter, area);
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        match input.action() {
            Some(Action::Back) => return Nav::Back,
            Some(Action::Use) => self.next = self.next.xor(Some(shell.now)),
            Some(Action::Restart) => {
                *self = Self::new(&self.shown.session.game.visit().entry, self.moves.as_deref(), shell)
            }
            Some(Action::Go(_)) => {
                self.step(shell);
                self.next = None;
            }
            _ => {}
        }
        Nav::Stay
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        let now = shell.now;
        self.demo.poll();
        if matches!(self.demo, Demo::NoSolution) {
            self.shown.log.push(Tone::Warning, NO_SOLUTION);
        }
        let was_midway = self.shown.animation.is_midway();
        self.shown.animation.advance(now);
        if was_midway {
            self.next = self.next.map(|_| now + AFTER_ACT);
        } else if self.has_moves() && self.next.is_some_and(|next| next <= now) {
            self.next = Some(now + self.step(shell));
        }
        Nav::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.shown.animation.until.or(self.next.filter(|_| self.has_moves()))
    }
}

//! Watching moves play out.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::scene::{self, Animation, Shown};
use super::{Input, Nav, Screen};
use crate::games::grid::Dir;
use crate::play::demo::Demo;
use crate::settings::action::Action;
use crate::store::entry::Entry;
use crate::ui::app::Shell;
use crate::ui::paint::Painter;

const AFTER_STEP: Duration = Duration::from_millis(150);
const AFTER_ACT: Duration = Duration::from_millis(700);

pub struct Watch {
    demo: Demo,
    moves: Option<String>,
    animation: Animation,
    /// When the next move is due, or `None` while paused.
    next: Option<Instant>,
}

impl Watch {
    /// Shows `moves`, or else a best solution.
    pub fn new(entry: &Entry, moves: Option<&str>, shell: &Shell) -> Self {
        let demo = Demo::new(entry, moves, &shell.context);
        Self {
            demo,
            moves: moves.map(str::to_owned),
            animation: Animation::default(),
            next: Some(Instant::now() + AFTER_ACT),
        }
    }

    fn step(&mut self, shell: &Shell) -> Duration {
        let was_a_step = self.demo.advance();
        self.animation = Animation::of(&mut self.demo.play, shell.settings.animation);
        if was_a_step { AFTER_STEP } else { AFTER_ACT }
    }
}

impl Screen for Watch {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let mut keys = vec![(Action::Restart, "again"), (Action::Back, "back")];
        if self.demo.has_moves() {
            keys.splice(
                0..0,
                [
                    (Action::Use, if self.next.is_some() { "pause" } else { "play" }),
                    (Action::Go(Dir::Right), "one move"),
                ],
            );
        }
        let mut scene = scene::of(
            &self.demo.play,
            &self.animation,
            Shown { slots: true, windows: true },
            keys,
            painter.theme,
        );
        scene.brand = "WATCHING";
        if self.demo.is_searching() {
            scene.status = "solving...".to_owned();
        }
        scene.draw(painter, area);
    }

    fn input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        match input.action() {
            Some(Action::Back) => return Nav::Back,
            Some(Action::Use) => self.next = self.next.xor(Some(Instant::now())),
            Some(Action::Restart) => {
                *self = Self::new(&self.demo.play.stage.entry, self.moves.as_deref(), shell)
            }
            Some(Action::Go(_)) => {
                self.step(shell);
                self.next = None;
            }
            _ => {}
        }
        Nav::Stay
    }

    fn advance(&mut self, now: Instant, shell: &mut Shell) -> Nav {
        self.demo.poll();
        let was_telling = self.animation.is_telling();
        self.animation.advance(now);
        if was_telling {
            self.next = self.next.map(|_| now + AFTER_ACT);
        } else if self.demo.has_moves() && self.next.is_some_and(|next| next <= now) {
            self.next = Some(now + self.step(shell));
        }
        Nav::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.animation.until.or(self.next.filter(|_| self.demo.has_moves()))
    }
}

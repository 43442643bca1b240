//! The screen that plays a solution, or any written moves, for the player to watch.
//!
//! The moves are played in a sandbox, so they touch none of the player's slots, windows or scores.

use std::time::Duration;

use ratatui::layout::Rect;
use web_time::Instant;

use super::{Nav, Screen, ScreenInput};
use crate::games::grid::Dir;
use crate::play::context::Context;
use crate::play::demo::{DemoStep, SolutionDemo};
use crate::play::request::Request;
use crate::play::session::Playlist;
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;
use crate::ui::game_display::GameDisplay;
use crate::ui::games::Reveal;
use crate::ui::paint::Painter;
use crate::ui::shell::Shell;
use crate::words::log::{Log, Tone};
use crate::words::moves::NO_SOLUTION;

/// The pause after a move that only walks.
const SHORT_PAUSE: Duration = Duration::from_millis(150);
/// The pause before the first move, and after any move that does more than walk.
const LONG_PAUSE: Duration = Duration::from_millis(700);

/// The screen that plays moves one at a time. The player can pause it, step it and restart it.
pub struct WatchScreen {
    /// The level whose solution this is. A solution may visit other rooms, and `display` then shows one of those.
    entry: LevelEntry,
    sandbox: Context,
    display: GameDisplay,
    demo: SolutionDemo,
    /// The moves to show, which a restart needs. `None` stands for a best solution.
    moves: Option<String>,
    /// When the next move is due, or `None` while the player has paused.
    next_move_at: Option<Instant>,
}

impl WatchScreen {
    /// Starts showing the written `moves`, or a best solution if there are none.
    pub fn new(entry: &LevelEntry, moves: Option<&str>, shell: &Shell) -> Self {
        let sandbox = shell.context.sandbox();
        Self {
            entry: entry.clone(),
            display: open_display(entry.clone(), &sandbox, shell),
            sandbox,
            demo: SolutionDemo::new(entry, moves, &shell.context),
            moves: moves.map(str::to_owned),
            next_move_at: Some(shell.now + LONG_PAUSE),
        }
    }

    fn is_paused(&self) -> bool {
        self.next_move_at.is_none()
    }

    fn has_moves_left(&self) -> bool {
        self.demo.has_steps() && !self.display.is_won()
    }

    /// Plays the next move, if there is one, and returns how long to pause after it.
    fn play_next_move(&mut self, shell: &Shell) -> Duration {
        if self.display.is_won() {
            return LONG_PAUSE;
        }
        let request = match self.demo.next_step() {
            Some(DemoStep::Play(request)) => request,
            Some(DemoStep::GoTo(room)) => {
                self.display = open_display(*room, &self.sandbox, shell);
                return LONG_PAUSE;
            }
            None => return LONG_PAUSE,
        };
        self.display.handle(request, shell);

        let is_direction = matches!(request, Request::Action(Action::Go(_)));
        let is_multi_step = self.display.session.game.animation_frames().iter().any(|frame| frame.is_midway);
        if is_direction && !is_multi_step { SHORT_PAUSE } else { LONG_PAUSE }
    }
}

fn open_display(entry: LevelEntry, sandbox: &Context, shell: &Shell) -> GameDisplay {
    let mut display = GameDisplay::open(entry, Playlist::Campaign, sandbox, shell);
    // Clear the level's opening messages, which are instructions for a player and not for a viewer.
    display.log = Log::default();
    display
}

impl Screen for WatchScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let mut hints = Vec::new();
        if self.has_moves_left() {
            hints.push((Action::Use, if self.is_paused() { "play" } else { "pause" }));
            hints.push((Action::Go(Dir::Right), "one move"));
        }
        hints.extend([(Action::Restart, "again"), (Action::Back, "back")]);

        let mut scene = self.display.scene(Reveal::Everything, hints, painter.theme, shell);
        scene.title.name = format!("Watching {}", scene.title.name);
        if self.demo.is_searching() {
            scene.title.status = vec!["solving...".to_owned()];
        }
        scene.draw(painter, area);
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        match input.action() {
            Some(Action::Back) => return Nav::Back,
            Some(Action::Use) if self.is_paused() => self.next_move_at = Some(shell.now),
            Some(Action::Use) => self.next_move_at = None,
            Some(Action::Restart) => *self = Self::new(&self.entry, self.moves.as_deref(), shell),
            Some(Action::Go(_)) => {
                self.play_next_move(shell);
                self.next_move_at = None;
            }
            _ => {}
        }
        Nav::Stay
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        self.demo.poll();
        if matches!(self.demo, SolutionDemo::NoSolution) {
            self.display.log.push(Tone::Warning, NO_SOLUTION);
        }

        let now = shell.now;
        let was_midway = self.display.animation.is_midway();
        self.display.animation.advance(now);

        let Some(due) = self.next_move_at else { return Nav::Stay };
        if was_midway {
            // The pause starts only once the whole of the last move has been shown.
            self.next_move_at = Some(now + LONG_PAUSE);
        } else if self.has_moves_left() && due <= now {
            let pause = self.play_next_move(shell);
            self.next_move_at = Some(now + pause);
        }
        Nav::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        let next_move_at = if self.has_moves_left() { self.next_move_at } else { None };
        self.display.animation.deadline().or(next_move_at)
    }
}

//! Draws a Windup level in play.
//!
//! `view.rs` gathers what the board shows, and one of two styles draws it: `painted/` in colored pixel art, or
//! `brackets.rs` in plain characters. `panels.rs` makes the text beside the board.
//!
//! A move is animated by showing the board after each of its events in turn.

mod brackets;
mod painted;
mod panels;
pub mod view;

use std::time::Duration;

use brackets::BracketsBoard;
use painted::PaintedBoard;
use view::BoardView;

use super::{DrawnPlay, FrameState, GameHelp, Picture, world_index};
use crate::games::grid::Dir;
use crate::games::windup::preview::preview_all;
use crate::games::windup::rules::{Arrival, RuleEvent};
use crate::play::Play;
use crate::play::windup::WindupPlay;
use crate::play::windup::event::TraceStep;
use crate::settings::action::Action;
use crate::ui::animation::AnimationFrame;
use crate::ui::art::Scenery;
use crate::ui::board::DrawableBoard;
use crate::ui::framed::FramedBoard;
use crate::ui::paint::KeyHint;
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;
use crate::words::windup::lesson::RULES;
use crate::words::windup::{describe_blow, describe_loss, describe_move_count};

/// Returns a board that draws `view` in the theme's style. A painted board gets the colors of `world`.
pub fn board<'a>(view: BoardView<'a>, world: usize, theme: &Theme) -> Box<dyn DrawableBoard + 'a> {
    match theme.palette(Scenery { world, side: 0 }) {
        Some(palette) => Box::new(PaintedBoard { view, palette }),
        None => Box::new(BracketsBoard { view }),
    }
}

impl DrawnPlay for WindupPlay {
    fn picture(&self, frame_state: FrameState, theme: &Theme) -> Picture<'_> {
        let animated_step = frame_state.frame.and_then(|frame| self.last_blow.as_ref()?.steps.get(frame));
        let view = match animated_step {
            Some(step) => view_during_move(self, step),
            None => view_between_moves(self),
        };
        let state = view.state;

        // A loss is not announced until the move has played out.
        let title = match describe_loss(self.current()) {
            Some(loss) if animated_step.is_none() => loss,
            _ => describe_move_count(self),
        };
        // The winning move often sets off a chain of events, which the player may want to read.
        let recap = match &self.last_blow {
            Some(blow) if self.current().is_won() => Some(describe_blow(blow, &self.level)),
            _ => None,
        };
        Picture {
            brand: "WINDUP",
            progress: format!("moves {}", self.current().move_count),
            panes: vec![FramedBoard {
                board: board(view, world_index(&self.visit().entry), theme),
                title,
                tab: None,
                footer: panels::wind_status(&self.level, state),
            }],
            focus: 0,
            panels: vec![panels::legend(&self.level, state, theme)],
            recap,
        }
    }

    fn animation_frames(&self) -> Vec<AnimationFrame> {
        let steps = self.last_blow.iter().flat_map(|blow| &blow.steps);
        steps.map(|step| AnimationFrame { duration: frame_duration(step.event), is_midway: true }).collect()
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        vec![(Action::Go(Dir::Up), "blow"), (Action::Undo, "undo"), (Action::Restart, "restart")]
    }

    fn help(&self, theme: &Theme) -> GameHelp {
        // Windup has few keys and many rules, so all of its help comes before the keys.
        let panels = vec![
            Panel::from_paragraphs("Rules", &RULES),
            panels::legend(&self.level, &self.current().state, theme),
            panels::board_guide(theme),
        ];
        GameHelp { before_keys: panels, after_keys: Vec::new() }
    }
}

/// Returns the view just after one event of a move, with the place of the event highlighted.
fn view_during_move<'a>(play: &'a WindupPlay, step: &'a TraceStep) -> BoardView<'a> {
    let highlight = match step.event {
        RuleEvent::Blew(_) => None,
        _ => Some(step.at),
    };
    BoardView { highlight, hinted_dir: play.hinted_dir, ..BoardView::new(&play.level, &step.state) }
}

/// Returns the view of the current state, with a preview of each blow unless the game has ended.
fn view_between_moves(play: &WindupPlay) -> BoardView<'_> {
    let game = play.current();
    let previews = if game.ending.is_none() { preview_all(&play.level, &game.state) } else { Vec::new() };
    BoardView { previews, hinted_dir: play.hinted_dir, ..BoardView::new(&play.level, &game.state) }
}

/// Returns how long the animation stays on an event. Routine ones pass quickly, and a removal lingers.
fn frame_duration(event: RuleEvent) -> Duration {
    Duration::from_millis(match event {
        RuleEvent::Blew(_) | RuleEvent::SpentCharge { .. } => 60,
        RuleEvent::Shifted { arrival: Arrival::Landed, .. } => 130,
        RuleEvent::Shifted { .. } | RuleEvent::Exploded { .. } | RuleEvent::WindDestroyed => 250,
        _ => 200,
    })
}

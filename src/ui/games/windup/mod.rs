//! Draws a Windup level in play.
//!
//! `view.rs` gathers what the board shows, and one of two styles draws it: `painted/` in colored pixel art, or
//! `brackets.rs` in plain characters. `legend.rs` has the words that explain it.
//!
//! A move is animated by showing the board after each of its events in turn.

mod brackets;
mod legend;
mod painted;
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
use crate::text::pluralize;
use crate::ui::animation::AnimationFrame;
use crate::ui::art::Scenery;
use crate::ui::board::DrawableBoard;
use crate::ui::layout::Pane;
use crate::ui::paint::KeyHint;
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;
use crate::words::voice::Voice;
use crate::words::windup::lesson::RULES;
use crate::words::windup::{describe_loss, describe_move_count};

/// Returns a board that draws `view` in the theme's style. A painted board gets the colors of `world`.
pub fn board<'a>(view: BoardView<'a>, world: usize, theme: &Theme) -> Box<dyn DrawableBoard + 'a> {
    match theme.palette(Scenery { world, side: 0 }) {
        Some(palette) => Box::new(PaintedBoard { view, palette }),
        None => Box::new(BracketsBoard { view }),
    }
}

impl DrawnPlay for WindupPlay {
    fn picture(&self, frame_state: FrameState, theme: &Theme, _: &Voice) -> Picture<'_> {
        let animated_step = frame_state.frame.and_then(|frame| self.last_blow.as_ref()?.steps.get(frame));
        let view = match animated_step {
            Some(step) => view_during_move(self, step),
            None => view_between_moves(self),
        };
        let state = view.state;

        // A loss is not announced until the move has played out.
        let mut details = match describe_loss(self.current()) {
            Some(_) if animated_step.is_none() => vec!["Lost".to_owned()],
            _ if self.moves_left().is_some() => vec![describe_move_count(self)],
            _ => Vec::new(),
        };
        details.extend(legend::wind_status(state));
        Picture {
            details,
            progress: vec![pluralize(self.current().move_count, "move")],
            panes: vec![Pane {
                board: board(view, world_index(&self.visit().entry), theme),
                caption: String::new(),
            }],
            // The note goes last, so that it is kept if both do not fit. The legend also explains the pieces.
            standing: vec![legend::key_to_pieces(&self.level), self.level.about.note.clone()],
            ..Picture::default()
        }
    }

    fn animation_frames(&self) -> Vec<AnimationFrame> {
        let steps = self.last_blow.iter().flat_map(|blow| &blow.steps);
        steps.map(|step| AnimationFrame { duration: frame_duration(step.event), is_midway: true }).collect()
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        vec![(Action::Go(Dir::Up), "blow"), (Action::Undo, "undo")]
    }

    fn help(&self, theme: &Theme) -> GameHelp {
        let mut actions = Dir::ALL.map(Action::Go).to_vec();
        actions.extend([Action::Undo, Action::Redo, Action::Restart]);
        GameHelp {
            actions,
            legend: vec![
                legend::legend(&self.level, &self.current().state, theme),
                legend::board_guide(theme),
            ],
            slots: None,
            rules: Panel::from_paragraphs("Rules", &RULES),
        }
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

//! How a Windup level in play looks.

mod brackets;
mod painted;
mod panels;
pub mod view;

use std::time::Duration;

use brackets::Brackets;
use painted::PaintedBoard;
use view::BoardView;

use super::{Drawn, GameHelp, Moment, Picture, world_of};
use crate::games::grid::Dir;
use crate::games::windup::preview::previews;
use crate::games::windup::rules::{Arrival, Event};
use crate::play::Play;
use crate::play::windup::WindupPlay;
use crate::play::windup::event::Beat;
use crate::settings::action::Action;
use crate::ui::animation::AnimationFrame;
use crate::ui::art::Scenery;
use crate::ui::board::Board;
use crate::ui::framed::FramedBoard;
use crate::ui::paint::KeyHint;
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;
use crate::words::windup::lesson::RULES;
use crate::words::windup::{clock, loss, story};

/// The board in the theme's style, and if it is painted in the colors of `world`.
pub fn board<'a>(view: BoardView<'a>, world: usize, theme: &Theme) -> Box<dyn Board + 'a> {
    match theme.palette(Scenery { world, side: 0 }) {
        Some(palette) => Box::new(PaintedBoard { view, palette }),
        None => Box::new(Brackets { view }),
    }
}

impl Drawn for WindupPlay {
    fn picture(&self, moment: Moment, theme: &Theme) -> Picture<'_> {
        let beat = moment.frame.and_then(|frame| self.last_blow.as_ref()?.beats.get(frame));
        let state = beat.map_or(&self.now().state, |beat| &beat.state);
        let spotlight = beat.filter(|beat| !matches!(beat.event, Event::Blew(_))).map(|beat| beat.at);
        let can_blow = beat.is_none() && self.now().ending.is_none();
        let previews = if can_blow { previews(&self.level, state) } else { Vec::new() };
        let view =
            BoardView { previews, spotlight, advice: self.advice, ..BoardView::of(&self.level, state) };
        let title = loss(self.now()).filter(|_| beat.is_none()).unwrap_or_else(|| clock(self));
        Picture {
            brand: "WINDUP",
            count: format!("moves {}", self.now().moves),
            panes: vec![FramedBoard {
                board: board(view, world_of(&self.visit().entry), theme),
                title,
                tab: None,
                footer: panels::stance(&self.level, state),
            }],
            focus: 0,
            panels: vec![panels::legend(&self.level, state, theme)],
            // A win is often a chain worth reading.
            recap: self
                .last_blow
                .as_deref()
                .filter(|_| self.now().won())
                .map(|blow| story(blow, &self.level)),
        }
    }

    fn frames(&self) -> Vec<AnimationFrame> {
        let beats = self.last_blow.iter().flat_map(|blow| &blow.beats);
        beats.map(|beat| AnimationFrame { length: length(beat), is_midway: true }).collect()
    }

    fn keys(&self) -> Vec<KeyHint> {
        vec![(Action::Go(Dir::Up), "blow"), (Action::Undo, "undo"), (Action::Restart, "restart")]
    }

    /// It has few keys and many rules.
    fn help(&self, theme: &Theme) -> GameHelp {
        let panels = vec![
            Panel::of_paragraphs("Rules", &RULES),
            panels::legend(&self.level, &self.now().state, theme),
            panels::board_guide(theme),
        ];
        GameHelp { before_keys: panels, after_keys: Vec::new() }
    }
}

fn length(beat: &Beat) -> Duration {
    Duration::from_millis(match beat.event {
        Event::Blew(_) | Event::Paid { .. } => 60,
        Event::Shifted { arrival: Arrival::Landed, .. } => 130,
        Event::Shifted { .. } | Event::Exploded { .. } | Event::WindDestroyed => 250,
        _ => 200,
    })
}

//! How a Windup level in play looks.

pub mod board;
mod panels;

use std::time::Duration;

use board::WindupBoard;

use super::{Drawn, GameHelp, Picture, Reveal};
use crate::games::grid::Dir;
use crate::games::windup::rules::{Arrival, Event};
use crate::play::windup::WindupPlay;
use crate::play::windup::event::Beat;
use crate::settings::action::Action;
use crate::ui::animation::AnimationFrame;
use crate::ui::layout::FramedBoard;
use crate::ui::paint::KeyHint;
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;
use crate::words::windup::{clock, loss, story};

pub const RULES: [&str; 4] = [
    "You are the wind. Get rid of every bunny before your moves run out.",
    "You slide until a piece or the edge stops you. Leaving a cell that a knob points at winds its \
     piece: +1 if it is on your right, -1 if on your left, up to 4.",
    "Entering a piece fires it, once for each charge, forward for + and backward for -. If it moves, you \
     ride along, and any other piece that ends up in your cell fires in turn.",
    "A bunny is gone when it falls into a hole or shares a cell with a wizard. On small tiles, the \
     arrows under a piece are its knobs.",
];

impl Drawn for WindupPlay {
    fn picture(&self, frame: Option<usize>, _: Reveal, theme: &Theme) -> Picture<'_> {
        let beat = frame.and_then(|frame| self.last_blow.as_ref()?.beats.get(frame));
        let state = beat.map_or(&self.now().state, |beat| &beat.state);
        let spotlight = beat.filter(|beat| !matches!(beat.event, Event::Blew(_))).map(|beat| beat.at);
        let board = WindupBoard { spotlight, advice: self.advice, ..WindupBoard::of(&self.level, state) };
        let title = loss(self.now()).filter(|_| beat.is_none()).unwrap_or_else(|| clock(self));
        Picture {
            brand: "WINDUP",
            count: format!("moves {}", self.now().moves),
            panes: vec![FramedBoard {
                board: Box::new(board),
                title,
                tab: None,
                footer: panels::stance(state),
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
        ];
        GameHelp { before_keys: panels, after_keys: Vec::new() }
    }
}

fn length(beat: &Beat) -> Duration {
    Duration::from_millis(match beat.event {
        Event::Blew(_) | Event::Paid { .. } => 60,
        Event::Shifted { arrival: Arrival::Landed, .. } => 130,
        Event::Shifted { .. } | Event::Exploded { .. } | Event::WindDestroyed => 300,
        _ => 200,
    })
}

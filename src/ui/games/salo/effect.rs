//! Effects: the short animations that follow a move.
//!
//! This file chooses an effect and times it, and each style draws it in its own way. The move is already
//! over when its effect starts, so an effect only decorates the move's result.

use std::rc::Rc;
use std::time::Duration;

use crate::games::grid::Pos;
use crate::games::salo::level::SaloLevel;
use crate::games::salo::rules::Move;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::salo::event::{LatestEvent, Moved};
use crate::ui::animation::AnimationFrame;

const FRAME: AnimationFrame = AnimationFrame { duration: Duration::from_millis(40), is_midway: false };
const FRAMES_PER_MOVE: usize = 6;
const FRAMES_PER_WIN: usize = 20;

/// One frame of an effect.
#[derive(Clone)]
pub struct Effect {
    pub kind: EffectKind,
    /// How far the effect has run. It is above 0 in the first frame, and below 100 in the last.
    pub percent: u8,
}

/// What an effect shows.
#[derive(Clone)]
pub enum EffectKind {
    /// A use or a step has turned a switch on or off.
    Toggle(Rc<Moved>),
    /// This pane's window has saved.
    Save,
    /// Another window has saved. The cell is where loading that save would put the player.
    SaveElsewhere(Pos),
    /// This pane's window has loaded.
    Load(Rc<Moved>),
    /// This pane's player has opened the door.
    Win,
}

impl EffectKind {
    /// Returns the effect with which a pane shows the latest move, or `None` if it shows none.
    pub fn for_pane(play: &SaloPlay, pane_index: usize) -> Option<Self> {
        let moved = match play.latest_event()? {
            LatestEvent::SaveElsewhere { slot } => return Self::save_elsewhere(play, *slot),
            LatestEvent::Move(moved) => moved,
        };

        // Of another pane's moves, only a save affects this window.
        if moved.number != play.panes()[pane_index].number() {
            let Move::Save(slot) = moved.mv else { return None };
            return Self::save_elsewhere(play, slot);
        }
        if play.visit().victory.is_some() {
            return Some(Self::Win);
        }
        match moved.mv {
            Move::Save(_) => Some(Self::Save),
            Move::Load(_) => Some(Self::Load(Rc::clone(moved))),
            Move::Step(_) | Move::Use(_) => {
                let has_toggled = toggled_switches(moved, play.level()).next().is_some();
                has_toggled.then(|| Self::Toggle(Rc::clone(moved)))
            }
            Move::ToggleColor | Move::Restart => None,
        }
    }

    fn save_elsewhere(play: &SaloPlay, slot: usize) -> Option<Self> {
        Some(Self::SaveElsewhere(play.slots()[slot]?.at))
    }

    pub fn frames(&self) -> Vec<AnimationFrame> {
        vec![FRAME; self.frame_count()]
    }

    /// Returns the effect as it is in the frame with this index.
    pub fn at_frame(self, frame: usize) -> Effect {
        let percent = 100 * (frame + 1) / (self.frame_count() + 1);
        Effect { kind: self, percent: percent.min(100) as u8 }
    }

    fn frame_count(&self) -> usize {
        if matches!(self, Self::Win) { FRAMES_PER_WIN } else { FRAMES_PER_MOVE }
    }
}

/// Returns the index of each switch that a move has turned on or off.
pub fn toggled_switches(moved: &Moved, level: &SaloLevel) -> impl Iterator<Item = usize> {
    (0..level.switches.len())
        .filter(|index| moved.before.things.is_switch_on(*index) != moved.after.things.is_switch_on(*index))
}

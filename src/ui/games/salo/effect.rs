//! What is being shown happening in a room, and how far it has got.

use std::rc::Rc;
use std::time::Duration;

use crate::games::grid::Pos;
use crate::games::salo::level::Level;
use crate::games::salo::rules::Move;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::salo::event::{Latest, Moved};
use crate::ui::animation::AnimationFrame;

const FRAME: AnimationFrame = AnimationFrame { length: Duration::from_millis(40), is_midway: false };
const FRAMES: usize = 6;
const FRAMES_OF_A_WIN: usize = 20;

#[derive(Clone)]
pub struct Effect {
    pub cause: Cause,
    /// Above 0 in the first frame, and below 100 in the last.
    pub percent: u8,
}

#[derive(Clone)]
pub enum Cause {
    /// A use or a step has turned a switch.
    Toggle(Rc<Moved>),
    Save,
    /// Another window has saved, and the slot has this cell.
    SaveElsewhere(Pos),
    Load(Rc<Moved>),
    Win,
}

impl Cause {
    /// What the pane with this index has to show.
    pub fn in_pane(play: &SaloPlay, pane: usize) -> Option<Self> {
        let elsewhere =
            |slot: usize| Some(Self::SaveElsewhere(play.attempt.slots[slot].as_ref()?.snapshot.at));
        let moved = match play.latest.as_ref()? {
            Latest::SaveElsewhere { slot } => return elsewhere(*slot),
            Latest::Move(moved) => moved,
        };
        match (moved.mv, moved.number == play.panes[pane].number()) {
            (Move::Save(slot), false) => elsewhere(slot),
            (_, false) => None,
            _ if play.visit().victory.is_some() => Some(Self::Win),
            (Move::Save(_), _) => Some(Self::Save),
            (Move::Load(_), _) => Some(Self::Load(Rc::clone(moved))),
            (Move::Step(_) | Move::Use(_), _) => {
                toggled(moved, &play.level).next().map(|_| Self::Toggle(Rc::clone(moved)))
            }
            (Move::Color | Move::Restart, _) => None,
        }
    }

    pub fn frames(&self) -> Vec<AnimationFrame> {
        vec![FRAME; self.frame_count()]
    }

    fn frame_count(&self) -> usize {
        if matches!(self, Self::Win) { FRAMES_OF_A_WIN } else { FRAMES }
    }

    pub fn at_frame(self, frame: usize) -> Effect {
        Effect { percent: (100 * (frame + 1) / (self.frame_count() + 1)).min(100) as u8, cause: self }
    }
}

/// The switches that a move has turned on or off.
pub fn toggled(moved: &Moved, level: &Level) -> impl Iterator<Item = usize> {
    (0..level.switches.len())
        .filter(|index| moved.was.things.switch_on(*index) != moved.now.things.switch_on(*index))
}

//! How a Salo room looks. The parent module explains how a frame is made.
//!
//! - [`view`] gathers what one pane shows of a room, whichever style draws it.
//! - [`effect`] chooses the animation that follows a move.
//! - [`brackets`] and [`painted`] are the two styles of board.
//! - [`captions`] names the windows, [`keys`] lists the keys, and [`legend`] explains the board with [`icon`]s.

pub mod brackets;
pub mod captions;
mod effect;
mod icon;
pub mod keys;
pub mod legend;
pub mod painted;
pub mod view;

use brackets::BracketsRoom;
use effect::EffectKind;
pub use legend::theme_sample;
use painted::PaintedRoom;
use view::{RoomView, Showing};

use super::{DrawnPlay, FrameState, GameHelp, Picture, Reveal, world_index};
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::salo::taught::TaughtIdeas;
use crate::text::pluralize;
use crate::ui::animation::AnimationFrame;
use crate::ui::art::Scenery;
use crate::ui::board::DrawableBoard;
use crate::ui::layout::{LoadPreview, Pane};
use crate::ui::paint::KeyHint;
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;
use crate::words::salo::events::describe_standing_state;
use crate::words::salo::lesson::rules_for;
use crate::words::salo::narrator;
use crate::words::voice::Voice;

impl DrawnPlay for SaloPlay {
    fn picture(&self, frame_state: FrameState, theme: &Theme, voice: &Voice) -> Picture<'_> {
        let taught = match frame_state.reveal {
            Reveal::WhatIsTaught => TaughtIdeas::from_play(self),
            Reveal::Everything => TaughtIdeas::ALL_BUT_POCKET,
        };
        let world = world_index(&self.visit().entry);

        let mut panes = Vec::new();
        for (index, pane) in self.panes().iter().enumerate() {
            let view = RoomView::from_play(self, index, frame_state);
            let caption = captions::pane_caption(self, pane.number(), taught);
            panes.push(Pane { board: board(view, world, theme), caption });
        }
        let shows_par_windows = taught.windows && !self.level().has_several_sides();
        // The score leaves out acts that did not lead to the win, and the title row must agree with it.
        let acts = self.visit().victory.as_ref().map_or_else(|| self.acts(), |victory| victory.score.acts);
        Picture {
            details: captions::details(self, taught),
            progress: vec![pluralize(acts, "act")],
            shows_par_windows,
            panes,
            focus: self.focus(),
            load_preview: (taught.saving && !self.is_spare()).then(|| load_preview(self, frame_state, theme)),
            pocket: captions::pocket_row(self),
            has_lost_score: self.has_lost_score(),
            standing: vec![
                self.level().about.note.clone(),
                describe_standing_state(self, voice).unwrap_or_default(),
            ],
        }
    }

    fn animation_frames(&self) -> Vec<AnimationFrame> {
        EffectKind::for_pane(self, self.focus()).map(|kind| kind.frames()).unwrap_or_default()
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        keys::key_hints(self)
    }

    fn describe_peek(&self, voice: &Voice) -> Result<String, String> {
        narrator(self).describe_peek(self.selected_slot(), &self.slots(), voice)
    }

    fn help(&self, theme: &Theme) -> GameHelp {
        let narrator = narrator(self);
        let main_rule = TaughtIdeas::from_play(self).saving.then(legend::main_rule);
        GameHelp {
            actions: keys::actions(self),
            legend: main_rule.into_iter().chain([legend::legend(self, &narrator, theme)]).collect(),
            slots: Some(legend::slots_panel(self, &narrator)),
            rules: Panel::from_paragraphs("Rules", &rules_for(self.level())),
        }
    }
}

/// Returns the board that draws `view` in the theme's style. A painted board has the colors of `world`.
pub fn board<'a>(view: RoomView<'a>, world: usize, theme: &Theme) -> Box<dyn DrawableBoard + 'a> {
    match theme.palette(Scenery { world, side: view.window.side }) {
        Some(palette) => Box::new(PaintedRoom::new(view, palette)),
        None => Box::new(BracketsRoom { view }),
    }
}

/// Returns the miniature of the focused window as a load would leave it.
fn load_preview<'a>(play: &'a SaloPlay, frame_state: FrameState, theme: &Theme) -> LoadPreview<'a> {
    let number = play.selected_slot() + 1;
    let has_several_slots = play.level().slots > 1 && !play.is_pocket_chosen();
    let mut view = RoomView::from_play(play, play.focus(), FrameState { is_peeking: true, ..frame_state });
    let is_empty = play.slots()[play.selected_slot()].is_none();
    if is_empty {
        view.showing = Showing::BareFloor;
    }

    let caption = match (is_empty, has_several_slots) {
        (true, _) if play.is_pocket_chosen() => "Pocket empty".to_owned(),
        (true, true) => format!("Slot {number} empty"),
        (true, false) => "Slot empty".to_owned(),
        _ if view.is_load_blocked() => "A load fails".to_owned(),
        (false, true) => format!("After load {number}"),
        (false, false) => "After a load".to_owned(),
    };
    let style = match view.showing {
        Showing::BareFloor => theme.quiet,
        _ if view.is_load_blocked() => theme.warning,
        Showing::Room | Showing::AfterLoad => theme.preview,
    };
    LoadPreview { caption, style, board: board(view, world_index(&play.visit().entry), theme) }
}

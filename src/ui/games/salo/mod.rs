//! How a Salo room looks. The parent module explains how a frame is made.
//!
//! - [`view`] gathers what one pane shows of a room, whichever style draws it.
//! - [`effect`] chooses the animation that follows a move.
//! - [`brackets`] and [`painted`] are the two styles of board.
//! - [`captions`] writes the title above a board and the footer below it.
//! - [`panels`] writes the text beside the boards.

mod brackets;
pub mod captions;
mod effect;
pub mod painted;
mod panels;
pub mod view;

use brackets::BracketsRoom;
use effect::EffectKind;
use painted::PaintedRoom;
pub use panels::theme_sample;
use view::RoomView;

use super::{DrawnPlay, FrameState, GameHelp, Picture, Reveal, world_index};
use crate::games::grid::Dir;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::salo::taught::TaughtIdeas;
use crate::settings::action::Action;
use crate::ui::animation::AnimationFrame;
use crate::ui::art::Scenery;
use crate::ui::board::DrawableBoard;
use crate::ui::framed::FramedBoard;
use crate::ui::paint::KeyHint;
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;
use crate::words::salo::lesson::rules_for;

impl DrawnPlay for SaloPlay {
    fn picture(&self, frame_state: FrameState, theme: &Theme) -> Picture<'_> {
        let taught = match frame_state.reveal {
            Reveal::WhatIsTaught => TaughtIdeas::from_play(self),
            Reveal::Everything => TaughtIdeas::ALL,
        };

        let mut panels = Vec::new();
        if !self.is_spare() {
            panels.push(panels::room_panel(self, theme));
            if taught.saving {
                panels.push(panels::slots_panel(self, theme));
            }
        }

        let panes =
            (0..self.panes().len()).map(|index| framed_board(self, index, frame_state, taught, theme));
        Picture {
            brand: "SALO",
            progress: format!("acts {}", self.acts()),
            panes: panes.collect(),
            focus: self.focus(),
            panels,
            recap: None,
        }
    }

    fn animation_frames(&self) -> Vec<AnimationFrame> {
        EffectKind::for_pane(self, self.focus()).map(|kind| kind.frames()).unwrap_or_default()
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        // A window that is waiting for a free side cannot move.
        if self.is_spare() {
            return Vec::new();
        }
        let taught = TaughtIdeas::from_play(self);

        let mut keys = vec![(Action::Go(Dir::Up), "walk"), (Action::Use, "use")];
        if taught.color {
            keys.push((Action::ToggleColor, "color"));
        }
        if taught.saving {
            keys.extend([(Action::Save, "save"), (Action::Load, "load")]);
        }
        if self.level().slots > 1 {
            keys.push((Action::Slot(self.level().slots - 1), "slot"));
        }
        keys.extend([(Action::Undo, "undo"), (Action::Restart, "restart")]);
        if taught.saving {
            keys.push((Action::StartOver, "start over"));
        }
        if self.level().has_several_sides() && taught.sides {
            if !self.unopened_sides().is_empty() {
                keys.push((Action::NewPane, "open side"));
            }
        } else if taught.windows {
            keys.push((Action::NewPane, "window"));
        }
        if self.panes().len() > 1 {
            keys.extend([(Action::NextPane, "switch"), (Action::ClosePane, "close")]);
        }
        keys
    }

    fn help(&self, theme: &Theme) -> GameHelp {
        let after_keys = vec![
            Panel::from_paragraphs("Rules", &rules_for(self.level())),
            panels::board_guide(theme),
            panels::room_panel(self, theme),
            panels::slots_panel(self, theme),
        ];
        GameHelp { before_keys: Vec::new(), after_keys }
    }
}

/// Returns the board that draws `view` in the theme's style. A painted board has the colors of `world`.
pub fn board<'a>(view: RoomView<'a>, world: usize, theme: &Theme) -> Box<dyn DrawableBoard + 'a> {
    match theme.palette(Scenery { world, side: view.window.side }) {
        Some(palette) => Box::new(PaintedRoom::new(view, palette)),
        None => Box::new(BracketsRoom { view }),
    }
}

/// Returns the board of one pane, with its title, tab and footer.
fn framed_board<'a>(
    play: &'a SaloPlay,
    pane_index: usize,
    frame_state: FrameState,
    taught: TaughtIdeas,
    theme: &Theme,
) -> FramedBoard<'a> {
    let pane = &play.panes()[pane_index];
    let view = RoomView::from_play(play, pane_index, frame_state);
    FramedBoard {
        board: board(view, world_index(&play.visit().entry), theme),
        title: captions::title(play, pane_index, taught),
        tab: Some(captions::tab(play, pane, taught)),
        footer: if play.is_spare() { Vec::new() } else { captions::footer(pane, play.level()) },
    }
}

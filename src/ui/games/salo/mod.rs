//! How a Salo room in play looks.

mod brackets;
mod effect;
pub mod painted;
pub mod panels;
pub mod view;

use std::borrow::Cow;

use brackets::Brackets;
use effect::Cause;
use painted::PaintedRoom;
pub use panels::sample;
use view::{Figure, RoomView};

use super::{Drawn, GameHelp, Moment, Picture, Reveal, world_of};
use crate::games::grid::Dir;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::salo::taught::Taught;
use crate::play::visit::Credit;
use crate::settings::action::Action;
use crate::text::{list, tame};
use crate::ui::animation::AnimationFrame;
use crate::ui::art::Scenery;
use crate::ui::board::Board;
use crate::ui::framed::{FramedBoard, Tab};
use crate::ui::paint::KeyHint;
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;
use crate::words::salo::lesson::rules_of;

/// The room in the theme's style, and if it is painted in the colors of `world`.
pub fn board<'a>(view: RoomView<'a>, world: usize, theme: &Theme) -> Box<dyn Board + 'a> {
    match theme.palette(Scenery { world, side: view.window.side }) {
        Some(palette) => Box::new(PaintedRoom::new(view, palette)),
        None => Box::new(Brackets { view }),
    }
}

impl Drawn for SaloPlay {
    fn picture(&self, moment: Moment, theme: &Theme) -> Picture<'_> {
        let taught = if moment.reveal == Reveal::Everything { Taught::ALL } else { Taught::in_play(self) };
        let mut panels = vec![panels::room(self, theme)];
        if taught.saving {
            panels.push(panels::slots(self, theme));
        }
        if self.is_spare() {
            panels.clear();
        }
        Picture {
            brand: "SALO",
            count: format!("acts {}", self.acts()),
            panes: (0..self.panes.len()).map(|index| pane(self, index, moment, taught, theme)).collect(),
            focus: self.focus,
            panels,
            recap: None,
        }
    }

    fn frames(&self) -> Vec<AnimationFrame> {
        Cause::in_pane(self, self.focus).map_or(Vec::new(), |cause| cause.frames())
    }

    fn keys(&self) -> Vec<KeyHint> {
        if self.is_spare() {
            return Vec::new();
        }
        let (taught, has_panes) = (Taught::in_play(self), self.panes.len() > 1);
        let shows_sides = self.level.has_sides() && taught.sides;
        let keys = [
            (true, Action::Go(Dir::Up), "walk"),
            (true, Action::Use, "use"),
            (taught.color, Action::Color, "color"),
            (taught.saving, Action::Save, "save"),
            (taught.saving, Action::Load, "load"),
            (self.level.slots > 1, Action::Slot(self.level.slots - 1), "slot"),
            (true, Action::Undo, "undo"),
            (true, Action::Restart, "restart"),
            (taught.saving, Action::StartOver, "start over"),
            (taught.windows && !shows_sides, Action::NewPane, "window"),
            (shows_sides && !self.unopened_sides().is_empty(), Action::NewPane, "open side"),
            (has_panes, Action::NextPane, "switch"),
            (has_panes, Action::ClosePane, "close"),
        ];
        keys.into_iter().filter(|(is_shown, ..)| *is_shown).map(|(_, action, word)| (action, word)).collect()
    }

    fn help(&self, theme: &Theme) -> GameHelp {
        let panels = vec![
            Panel::of_paragraphs("Rules", &rules_of(&self.level)),
            panels::board_guide(theme),
            panels::room(self, theme),
            panels::slots(self, theme),
        ];
        GameHelp { before_keys: Vec::new(), after_keys: panels }
    }
}

fn pane<'a>(
    play: &'a SaloPlay,
    index: usize,
    moment: Moment,
    taught: Taught,
    theme: &Theme,
) -> FramedBoard<'a> {
    let (pane, has_focus) = (&play.panes[index], index == play.focus);
    let shows_sides = play.level.has_sides() && taught.sides;
    let noun = if shows_sides { "Side" } else { "Window" };
    let tab = Tab { name: format!("{noun} {}", pane.number()), short_name: pane.number().to_string() };
    let named = |number| Some(format!("{number} ({})", tame(&play.player_of(number)?.to_string(), 12)));
    let company = list(play.others.iter().filter_map(|other| named(other.number)), "and");
    let title = match play.level.claims.windows {
        _ if play.is_spare() => "Every side is taken".to_owned(),
        _ if let Some(own) = named(pane.number()).filter(|_| !company.is_empty()) => {
            let unopened = list(play.unopened_sides(), "and");
            let unopened = if unopened.is_empty() { unopened } else { format!(" · {unopened} not open") };
            format!("{noun} {own} · with {company}{unopened}")
        }
        _ if shows_sides => {
            let (side, unopened) =
                (format!("{} of {}", tab.name, play.level.sides.len()), play.unopened_sides());
            if has_focus && !unopened.is_empty() {
                format!("{side} · {} not open", list(unopened, "and"))
            } else {
                side
            }
        }
        _ if has_focus && !play.others.is_empty() => {
            format!("{} · {} also open", tab.name, list(play.others.iter().map(|other| other.number), "and"))
        }
        Some(needed @ 2..) if taught.windows && play.panes.len() == 1 => {
            format!("{} · this room needs {needed}", tab.name)
        }
        _ => tab.name.clone(),
    };
    let footer = if play.is_spare() { Vec::new() } else { panels::stance(pane, &play.level) };
    let board = board(view(play, index, moment), world_of(&play.visit().entry), theme);
    FramedBoard { board, title, tab: Some(tab), footer }
}

pub fn view(play: &SaloPlay, index: usize, moment: Moment) -> RoomView<'_> {
    let pane = &play.panes[index];
    let (window, cause) = (*pane.window.position(), Cause::in_pane(play, index));
    let route = play.route.as_ref().filter(|route| route.window == pane.number());
    let others = play.live_windows().filter(|(number, _)| *number != pane.number());
    let has_won_here = index == play.focus
        && play.visit().victory.as_ref().is_some_and(|victory| matches!(victory.credit, Credit::Own(_)));
    RoomView {
        level: &play.level,
        window,
        facing: pane.facing,
        sight: Cow::Borrowed(&pane.sight),
        slots: play.attempt.snapshots(),
        slot: play.slot,
        figures: others.map(|(number, other)| Figure { number, at: other.at, color: other.color }).collect(),
        route: route.map_or(&[], |route| &route.moves),
        mark: play.mark,
        pointer: moment.pointer.filter(|(pane, _)| *pane == index).map(|(_, at)| at),
        cursor: None,
        exit: has_won_here.then(|| window.at.toward(pane.facing)),
        effect: cause.zip(moment.frame).map(|(cause, frame)| cause.at_frame(frame)),
    }
}

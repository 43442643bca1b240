//! How a Salo room in play looks.

pub mod board;
mod panels;
mod taught;

use std::borrow::Cow;
use std::time::Duration;

use board::SaloBoard;
use taught::Taught;

use super::{Drawn, GameHelp, Picture, Reveal};
use crate::games::grid::{Dir, Pos};
use crate::games::salo::level::{Level, Tile};
use crate::games::salo::rules::Move;
use crate::play::salo::SaloPlay;
use crate::play::salo::event::Moved;
use crate::settings::action::Action;
use crate::text::list;
use crate::ui::animation::AnimationFrame;
use crate::ui::layout::{FramedBoard, Tab};
use crate::ui::paint::KeyHint;
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;

const FLASH: AnimationFrame = AnimationFrame { length: Duration::from_millis(140), is_midway: false };

pub const RULES: [&str; 9] = [
    "Open the door. It opens when every switch is on.",
    "[Red] things are saved. (Blue) things are not: a load puts them back as they began. A blue player's \
     place is not saved either, so the slot keeps the cell it had, or the start if it was empty.",
    "A wall toggles whenever its switch does. A load toggles nothing, so the two can end up out of step. \
     One that comes on around you does no harm, and you can step out. Walls show their switch's letter; \
     a second set is a2.",
    "Levers [A\\] [A/] stay put. Buttons [Ao] [A*] last one step, and timers [At] [A3] several. Only \
     steps count. Walls are off [a.] or on [a#], and <1> is the slot's cell.",
    "Walk into a crate [▓▓] to push it. A plate [A_] [A=] goes on when you or a crate move onto it, and off \
     when you leave it empty. A load presses and releases nothing.",
    "Paint [~~] (~~) turns you and crates its color. A load brings back the slot's red crates and the blue \
     ones that you began with, so it can double a crate or erase one. [&▓) is one of each color.",
    "Every window on a room shares its slots, in this terminal or another.",
    "In a room with sides, each window has its own map. A save carries a cell and the red things across, \
     but no load puts you in rock, a door or a switch.",
    "Uses, pushes, saves and loads are acts. Par is the fewest acts, with the fewest windows.",
];

impl Drawn for SaloPlay {
    fn picture(&self, frame: Option<usize>, reveal: Reveal, theme: &Theme) -> Picture<'_> {
        let taught = if reveal == Reveal::Everything { Taught::ALL } else { Taught::in_play(self) };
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
            panes: (0..self.panes.len()).map(|index| pane(self, index, frame.is_some(), taught)).collect(),
            focus: self.focus,
            panels,
            recap: None,
        }
    }

    fn frames(&self) -> Vec<AnimationFrame> {
        let has_flash =
            self.last_move.as_ref().is_some_and(|moved| !changed_from_afar(moved, &self.level).is_empty());
        if has_flash { vec![FLASH] } else { Vec::new() }
    }

    fn keys(&self) -> Vec<KeyHint> {
        if self.is_spare() {
            return Vec::new();
        }
        let (taught, has_panes) = (Taught::in_play(self), self.panes.len() > 1);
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
            (taught.windows && !self.level.has_sides(), Action::NewPane, "window"),
            (!self.unopened_sides().is_empty(), Action::NewPane, "open side"),
            (has_panes, Action::NextPane, "switch"),
            (has_panes, Action::ClosePane, "close"),
        ];
        keys.into_iter().filter(|(is_shown, ..)| *is_shown).map(|(_, action, word)| (action, word)).collect()
    }

    fn help(&self, theme: &Theme) -> GameHelp {
        let panels = vec![
            Panel::of_paragraphs("Rules", &RULES),
            panels::room(self, theme),
            panels::slots(self, theme),
        ];
        GameHelp { before_keys: Vec::new(), after_keys: panels }
    }
}

fn pane(play: &SaloPlay, index: usize, is_flashing: bool, taught: Taught) -> FramedBoard<'_> {
    let (pane, has_focus) = (&play.panes[index], index == play.focus);
    let noun = if play.level.has_sides() { "Side" } else { "Window" };
    let tab = Tab { name: format!("{noun} {}", pane.number()), short_name: pane.number().to_string() };
    let title = match play.level.claims.windows {
        _ if play.is_spare() => "Every side is taken".to_owned(),
        _ if play.level.has_sides() => {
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
    let route = play.route.as_ref().filter(|route| route.window == pane.number());
    let flashing = play.last_move.as_ref().filter(|_| is_flashing && has_focus);
    let board = SaloBoard {
        level: &play.level,
        window: *pane.window.position(),
        facing: pane.facing,
        sight: Cow::Borrowed(&pane.sight),
        slots: play.attempt.snapshots(),
        route: route.map_or(&[], |route| &route.moves),
        flash: flashing.map(|moved| changed_from_afar(moved, &play.level)).unwrap_or_default(),
        cursor: None,
    };
    let footer = if play.is_spare() { Vec::new() } else { panels::stance(pane, &play.level) };
    FramedBoard { board: Box::new(board), title, tab: Some(tab), footer }
}

/// The cells that a move changed without the player being at them.
fn changed_from_afar(moved: &Moved, level: &Level) -> Vec<Pos> {
    let is_changed = |(at, tile): &(Pos, Tile)| match (moved.mv, tile) {
        (Move::Load(_), _) if *at == moved.now.at => true,
        (Move::Load(_), _) if moved.was.things.crates.pile(*at) != moved.now.things.crates.pile(*at) => true,
        (Move::Load(_), _) | (Move::Step(_) | Move::Use(_), Tile::Wall(_)) => {
            moved.was.things.state_of(*tile) != moved.now.things.state_of(*tile)
        }
        _ => false,
    };
    level.side(moved.now.side).tiles.iter().filter(is_changed).map(|(at, _)| at).collect()
}

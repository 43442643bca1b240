//! The map screen.

use std::time::Instant;

use ratatui::layout::Rect;

use super::help::Help;
use super::questions::{answer, ask};
use super::{
    Destination, Input, Nav, Press, Screen, Sequel, back_to_the_left_room, join_other_instance, menu_input,
};
use crate::play::Play;
use crate::play::map::MapPlay;
use crate::play::request::Request;
use crate::play::resume::room_to_follow;
use crate::play::session::{Reply, Session};
use crate::settings::action::Action;
use crate::store::entry::Entry;
use crate::ui::animation::Animation;
use crate::ui::games::map::doorways;
use crate::ui::games::{Drawn, Moment, Reveal};
use crate::ui::input::Button;
use crate::ui::paint::{ClickTarget, Painter};
use crate::ui::shell::Shell;
use crate::ui::shown::ShownGame;
use crate::words::log::{Log, Tone};
use crate::words::map::{about, area_name, way_in};

pub struct MapScreen {
    shown: ShownGame<MapPlay>,
    /// The level that the player has come out of, until they walk on.
    came_from: Option<Entry>,
}

impl MapScreen {
    /// The player comes out by the doorway of the level that was opened last.
    pub fn new(shell: &mut Shell) -> Option<Self> {
        let map = MapPlay::open(&shell.context, shell.last_entry.as_ref())?;
        let came_from = shell.last_entry.replace(map.visit().entry.clone()).filter(Entry::is_on_the_map);
        Some(Self { shown: ShownGame::new(Session::new(Box::new(map), Sequel::Map), shell), came_from })
    }

    fn request(&mut self, request: Request, shell: &Shell) -> Nav {
        self.came_from = None;
        // There is little room for a log, and old news would read as if it were about the next doorway.
        self.shown.log = Log::default();
        match self.shown.request(request, shell) {
            Reply::GoTo(place) => Nav::Replace(Destination::from_place(place, Sequel::Map)),
            _ => Nav::Stay,
        }
    }
}

impl Screen for MapScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let map = &*self.shown.session.game;
        let mut keys = map.key_hints();
        keys.extend(room_to_follow(&shell.neighbors, Some(map.visit())).map(|_| (Action::Follow, "follow")));
        keys.extend([(Action::Map, "list"), (Action::Help, "help"), (Action::Back, "back")]);
        let moment = Moment {
            frame: self.shown.animation.frame(),
            pointer: shell.pointer,
            reveal: Reveal::Everything,
        };
        let picture = map.picture(moment, painter.theme);
        let pointed_at = shell.pointer.and_then(|(_, within)| map.doorway_at(map.area().to_map_pos(within)));
        let note = match (pointed_at, map.doorway_at_hand()) {
            (Some(doorway), _) => about(map, doorway),
            (_, Some(doorway)) if self.shown.log.lines().next().is_some() => about(map, doorway),
            (_, Some(doorway)) => format!("{} {}", about(map, doorway), way_in(map, doorway, &shell.voice())),
            (None, None) => doorways::path_legend(painter.theme).to_owned(),
        };
        let status = if area.width < 70 { String::new() } else { picture.progress.clone() };
        let mut scene = self.shown.scene(picture, keys);
        (scene.title, scene.status, scene.note) = (area_name(map.area()), status, &note);
        scene.draw_wide(painter, area);
        if let Some(question) = self.shown.session.question() {
            ask(painter, area, question);
        }
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        self.shown.animation = Animation::default();
        if answer(&mut self.shown, &input, shell).is_some() {
            return Nav::Stay;
        }
        match (&input, input.action()) {
            (Input::Click(ClickTarget::Cell { pane, at }, Button::Left), _) => {
                let at = self.shown.session.game.area().to_map_pos(*at);
                self.request(Request::Point { pane: *pane, at }, shell)
            }
            (Input::Click(ClickTarget::Tab(pane), Button::Left), _) => {
                self.request(Request::Pane(*pane), shell)
            }
            (_, Some(Action::Map)) => Nav::Jump(Destination::List(self.came_from.take().map(Box::new))),
            (_, Some(Action::Back)) => back_to_the_left_room(shell),
            (_, Some(Action::Help)) => Nav::open(Help::for_play(&self.shown, shell)),
            (_, Some(Action::Follow)) => join_other_instance(Some(self.shown.session.game.visit()), shell)
                .map_or(Nav::Stay, Nav::Replace),
            (_, Some(Action::Share | Action::Library)) => menu_input(&input, shell),
            // The map has no solution, and cannot be edited.
            (_, Some(Action::Watch | Action::Edit) | None) => Nav::Stay,
            (_, Some(action)) => self.request(action.into(), shell),
        }
    }

    /// The map is played like a room, but pasted words must not walk into a level. Nearly any words have one of
    /// these keys, which the map has little use for.
    fn allows_in_burst(&self, press: Press) -> bool {
        use Action::{Edit, Follow, Hint, Library, Share, Watch};
        !matches!(press.action, None | Some(Hint | Watch | Edit | Share | Follow | Library))
    }

    fn refresh(&mut self, shell: &mut Shell) {
        self.shown.catch_up(shell);
    }

    fn repair(&mut self) {
        self.shown.session.game.repair();
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        self.shown.animation.advance(shell.now);
        Nav::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.shown.animation.until
    }

    fn after_frame(&mut self) {
        self.shown.session.game.write_files();
    }

    fn take_notices(&mut self, notices: &mut Vec<(Tone, String)>) {
        notices.drain(..).for_each(|(tone, notice)| self.shown.log.push(tone, notice));
    }
}

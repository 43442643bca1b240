//! The screen for the campaign's map, which is played like a Salo room whose doorways lead to the levels.

use ratatui::layout::Rect;
use web_time::Instant;

use super::help::HelpScreen;
use super::questions::{answer_question, draw_question};
use super::{
    Destination, KeyPress, Nav, Screen, ScreenInput, follow_destination, handle_menu_input, hop,
    return_to_previous_room, travel_with_neighbor,
};
use crate::play::Play;
use crate::play::request::Request;
use crate::play::resume::level_to_follow;
use crate::play::session::{Playlist, Session, SessionReply};
use crate::play::travel;
use crate::play::world_map::WorldMapPlay;
use crate::settings::action::Action;
use crate::store::entry::LevelEntry;
use crate::ui::game_display::GameDisplay;
use crate::ui::games::{DrawnPlay, Reveal};
use crate::ui::input::Button;
use crate::ui::layout::Message;
use crate::ui::paint::{ClickTarget, KeyHint, Painter};
use crate::ui::shell::Shell;
use crate::words::log::Tone;
use crate::words::world_map::{area_name, describe_doorway, describe_how_to_enter, describe_where_to_go};

/// The actions that this screen adds to the map's own.
const ACTIONS: [Action; 4] = [Action::WorldMap, Action::Hint, Action::Follow, Action::Hop];

/// The screen on which the player walks the map.
pub struct WorldMapScreen {
    display: GameDisplay<WorldMapPlay>,
    /// The level that the player has just come out of, which the list of rooms selects. A move clears it.
    came_from: Option<LevelEntry>,
}

impl WorldMapScreen {
    /// Opens the map, with the player by the doorway of the level that was opened last.
    /// Returns `None` if there is no map.
    pub fn new(shell: &mut Shell) -> Option<Self> {
        let map = WorldMapPlay::open(&shell.context, shell.last_opened.as_ref())?;
        let previous_entry = shell.last_opened.replace(map.visit().entry.clone());
        let session = Session::new(Box::new(map), Playlist::WorldMap);
        Some(Self {
            display: GameDisplay::new(session, shell),
            came_from: previous_entry.filter(LevelEntry::is_on_world_map),
        })
    }

    fn map(&self) -> &WorldMapPlay {
        &self.display.session.game
    }

    fn handle_action(&mut self, action: Action, shell: &mut Shell) -> Nav {
        match action {
            Action::WorldMap => Nav::Jump(Destination::RoomList(self.came_from.take().map(Box::new))),
            Action::Back => return_to_previous_room(shell),
            Action::Help | Action::Legend | Action::Log => {
                Nav::open(HelpScreen::for_play(&self.display, &ACTIONS, action, shell))
            }
            Action::Follow => {
                follow_destination(Some(self.display.visit()), shell).map_or(Nav::Stay, Nav::Replace)
            }
            Action::Hop => hop(&self.display.visit().entry, shell),
            // The map has no solution, and cannot be edited.
            Action::Watch | Action::Edit => Nav::Stay,
            _ => self.request(action.into(), shell),
        }
    }

    fn request(&mut self, request: Request, shell: &Shell) -> Nav {
        self.came_from = None;
        match self.display.handle(request, shell) {
            SessionReply::GoTo(place) => Nav::Replace(Destination::from_place(place, Playlist::WorldMap)),
            _ => Nav::Stay,
        }
    }

    fn key_hints(&self, shell: &Shell) -> Vec<KeyHint> {
        let mut hints = self.map().key_hints();
        if level_to_follow(&shell.neighbors, Some(self.display.visit())).is_some() {
            hints.push((Action::Follow, "follow"));
        }
        if self.map().doorway_to_find().is_some() {
            hints.push((Action::Hint, "hint"));
        }
        hints.extend([
            (Action::WorldMap, "list"),
            (Action::Legend, "legend"),
            (Action::Back, "back"),
            (Action::Help, "help"),
        ]);
        hints
    }

    /// Describes the doorway under the mouse, or else the one by the player.
    fn describe_near_doorway(&self, shell: &Shell) -> Option<String> {
        let map = self.map();
        if let Some((_, cell)) = shell.pointer
            && let Some(doorway) = map.doorway_at(cell)
        {
            return Some(describe_doorway(map, doorway));
        }
        let doorway = map.adjacent_doorway()?;
        Some(format!(
            "{} {}",
            describe_doorway(map, doorway),
            describe_how_to_enter(map, doorway, &shell.voice())
        ))
    }
}

impl Screen for WorldMapScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let mut scene = self.display.scene(Reveal::Everything, self.key_hints(shell), painter.theme, shell);
        scene.title.name = area_name(self.map().area());
        if !self.display.is_peeking() {
            let standing =
                describe_where_to_go(self.map()).into_iter().chain(self.describe_near_doorway(shell));
            scene.message = Message::new(&self.display.log, standing);
        }
        scene.draw(painter, area);

        if let Some(question) = self.display.session.question() {
            draw_question(painter, area, question, self.display.visit().has_score());
        }
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        self.display.skip_animation();
        if answer_question(&mut self.display, &input, shell).is_some()
            || self.display.handle_peek(input.action(), shell)
        {
            return Nav::Stay;
        }

        match input {
            ScreenInput::Press(KeyPress { action: Some(Action::Share | Action::Library), .. }) => {
                handle_menu_input(&input, shell)
            }
            ScreenInput::Press(KeyPress { action: Some(action), .. }) => self.handle_action(action, shell),
            ScreenInput::Click(ClickTarget::Cell { pane, at }, Button::Left) => {
                self.request(Request::Click { pane, at }, shell)
            }
            ScreenInput::Click(ClickTarget::Tab(pane), Button::Left) => {
                self.request(Request::Pane(pane), shell)
            }
            _ => Nav::Stay,
        }
    }

    /// Accepts a burst of moves, but treats any other burst as a paste, so that pasted text does not enter a level.
    fn allows_in_burst(&self, press: KeyPress) -> bool {
        press.is_level_key()
    }

    fn is_level(&self) -> bool {
        true
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        self.display.animation.advance(shell.now);
        travel_with_neighbor(self.display.visit(), shell)
    }

    fn deadline(&self) -> Option<Instant> {
        self.display.animation.deadline()
    }

    fn show_notices(&mut self, notices: &mut Vec<(Tone, String)>) {
        for (tone, text) in notices.drain(..) {
            self.display.log.push(tone, text);
        }
    }

    fn refresh(&mut self, shell: &mut Shell) {
        self.display.catch_up(shell);
    }

    fn restore_files(&mut self) {
        self.display.session.game.restore_files();
    }

    fn after_frame(&mut self) {
        self.display.session.game.write_files();
    }

    fn close(self: Box<Self>, shell: &mut Shell) {
        shell.context.went_on_from = travel::departure(self.display.visit());
    }
}

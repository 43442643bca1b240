//! The screen on which a level of either game is played.
//!
//! The screen handles the actions that lead elsewhere, such as help and the map. Every other action becomes a
//! [`Request`] to the game. A question or the victory card is drawn on top of the boards.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::layout::Rect;
use web_time::Instant;

use super::help::HelpScreen;
use super::questions::{answer_question, draw_question};
use super::share::ShareScreen;
use super::victory::VictoryCard;
use super::watch::WatchScreen;
use super::{
    Destination, KeyPress, Nav, Screen, ScreenInput, follow_destination, go_to_world_map, hop,
    travel_with_neighbor,
};
use crate::games::Game;
use crate::play::journey::Place;
use crate::play::request::Request;
use crate::play::resume::level_to_follow;
use crate::play::session::{NextLevel, Playlist, SessionReply};
use crate::play::travel;
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::entry::{LevelEntry, LevelSource};
use crate::store::rooms::final_room_file_name;
use crate::ui::game_display::GameDisplay;
use crate::ui::games::Reveal;
use crate::ui::input::Button;
use crate::ui::input::bursts::MAX_KEYS_TO_UNDO;
use crate::ui::layout::Message;
use crate::ui::page_request::PageRequest;
use crate::ui::paint::{ClickTarget, KeyHint, Painter, rows};
use crate::ui::shell::Shell;
use crate::words::levels;
use crate::words::log::Tone;
use crate::words::wins;

/// The longest that a keyboard is expected to wait before it first repeats a held key.
const KEY_REPEAT_DELAY: Duration = Duration::from_millis(700);
/// The longest that a keyboard is expected to wait between later repeats.
const KEY_REPEAT_INTERVAL: Duration = Duration::from_millis(160);

/// The screen that shows a level in play, and passes the player's input to it.
pub struct PlayScreen {
    display: GameDisplay,
    last_press: Option<LastPress>,
    /// The game's undo depth before each of the last few keys, the latest first. [`Screen::undo_keys`] uses it to
    /// work out how many moves those keys made.
    undo_depths: VecDeque<usize>,
    victory_card: VictoryCard,
}

/// The latest key press. Terminals do not say when a key is held, so that is guessed from how soon it comes again.
struct LastPress {
    key: Key,
    /// Until this time, another press of the key counts as a repeat.
    repeats_until: Instant,
}

impl PlayScreen {
    pub fn new(entry: LevelEntry, playlist: Playlist, shell: &mut Shell) -> Self {
        shell.last_opened = Some(entry.clone());
        shell.left_room = None;
        shell.recent_rooms.record(&entry, shell.context.is_pocket_chosen.get());
        let mut screen = Self {
            display: GameDisplay::open(entry, playlist, &shell.context, shell),
            last_press: None,
            undo_depths: VecDeque::new(),
            victory_card: VictoryCard::default(),
        };
        if !shell.neighbors.is_empty() {
            screen.refresh(shell);
        }
        screen
    }

    /// Opens windows until there are `count` panes side by side, and gives the first one the focus.
    pub fn open_panes(&mut self, count: usize, shell: &Shell) {
        if count > 1 {
            self.display.handle(Request::Pane(count - 1), shell);
            self.display.session.game.handle(Request::Pane(0));
        }
    }

    fn entry(&self) -> &LevelEntry {
        &self.display.visit().entry
    }

    fn handle_action(&mut self, action: Action, shell: &mut Shell) -> Nav {
        let visit = self.display.visit();
        let is_draft = visit.entry.source == LevelSource::Draft;
        match action {
            Action::Back if matches!(self.display.session.playlist, Playlist::WorldMap) => go_to_world_map(),
            Action::Back => Nav::Back,
            Action::WorldMap if visit.entry.is_on_world_map() => self.leave_for_map(shell),
            Action::Help | Action::Legend | Action::Log => {
                Nav::open(HelpScreen::for_play(&self.display, &self.actions(), action, shell))
            }
            Action::Hop => hop(&visit.entry, shell),
            Action::Follow => follow_destination(Some(visit), shell).map_or(Nav::Stay, Nav::Replace),
            Action::Share => match wins::daily_result(visit) {
                Some(result) => Nav::open(ShareScreen::new("Your result", result, shell)),
                None => Nav::open(ShareScreen::for_level(&visit.entry.level, shell)),
            },
            // Once a draft has been won at par, the save key records that win as the draft's solution.
            Action::Save if let Some(route) = visit.route_to_record() => {
                Nav::BackWithSolution(route.to_owned())
            }
            Action::AddToLibrary if visit.entry.id().is_none() && !is_draft => {
                self.add_to_library(shell);
                Nav::Stay
            }
            // A draft's editor is the screen behind this one.
            Action::Edit if is_draft => Nav::Back,
            Action::Edit if let Some(text) = self.slot_file_to_offer() => {
                shell.page_request = Some(PageRequest::EditSlotFile { name: final_room_file_name(), text });
                Nav::Stay
            }
            Action::Use if self.display.is_won() => self.go_to_next_level(),
            _ => self.request(action.into(), shell),
        }
    }

    /// Returns the text of the final room's slot file, if this is that room on the page, where no text editor can
    /// reach it. There is no file until the player has saved.
    fn slot_file_to_offer(&self) -> Option<String> {
        let store = self.display.visit().store();
        let is_offered = store.policy.is_on_page() && self.entry().source == LevelSource::FinalRoom;
        if is_offered { store.rooms.final_room_text() } else { None }
    }

    fn request(&mut self, request: Request, shell: &Shell) -> Nav {
        let was_won = self.display.is_won();
        let reply = self.display.handle(request, shell);
        if self.display.is_won() && !was_won {
            self.prepare_victory_card();
        }
        self.handle_reply(reply, shell)
    }

    fn handle_reply(&self, reply: SessionReply, shell: &Shell) -> Nav {
        match reply {
            SessionReply::Handled | SessionReply::Ask(_) => Nav::Stay,
            SessionReply::GoTo(place) => Nav::Replace(Destination::from_place(place, Playlist::Campaign)),
            SessionReply::ShowSolution => Nav::open(WatchScreen::new(self.entry(), None, shell)),
            SessionReply::EditCopy => Nav::Replace(Destination::edit_copy(&self.entry().level, shell)),
        }
    }

    fn prepare_victory_card(&mut self) {
        let next = self.display.session.next();
        self.victory_card = VictoryCard::new(self.display.visit(), &next);
    }

    /// Goes to whatever follows a win.
    fn go_to_next_level(&mut self) -> Nav {
        let next = self.display.session.next();
        let playlist = std::mem::take(&mut self.display.session.playlist);
        match next {
            NextLevel::WithTheHost => Nav::Replace(Destination::Lobby),
            NextLevel::Place(place) if Some(place) == Place::world_map() => go_to_world_map(),
            NextLevel::Place(_) if let Some(end) = self.victory_card.world_end => {
                Nav::Replace(Destination::WorldEnd(end, playlist))
            }
            NextLevel::Place(place) => Nav::Replace(Destination::from_place(place, playlist)),
            NextLevel::InPack(entry) => Nav::Replace(Destination::level(*entry, playlist)),
            NextLevel::Endless => match playlist {
                Playlist::Endless(endless) => Nav::Replace(Destination::Endless(endless)),
                _ => Nav::Back,
            },
            NextLevel::Nothing => Nav::Back,
        }
    }

    /// Goes to the map. Unless the room has been won, going back from the map returns to it.
    ///
    /// The ninth world is played from the list of rooms, so its rooms and their donors lead there instead.
    fn leave_for_map(&mut self, shell: &mut Shell) -> Nav {
        if !self.display.is_won() {
            let playlist = std::mem::take(&mut self.display.session.playlist);
            shell.left_room = Some((self.entry().clone(), playlist));
        }
        if self.leads_to_list(shell) {
            Nav::Jump(Destination::RoomList(Some(Box::new(self.entry().clone()))))
        } else {
            go_to_world_map()
        }
    }

    /// Returns whether this room is in the ninth world, or the player has carried the pocket here from there.
    fn leads_to_list(&self, shell: &Shell) -> bool {
        let hop_target = shell.recent_rooms.hop_from(self.entry());
        let is_donor =
            shell.context.is_pocket_chosen.get() && hop_target.is_some_and(LevelEntry::is_in_pocket_world);
        self.entry().is_in_pocket_world() || is_donor
    }

    /// Saves the level among the player's own, and reports how that went.
    fn add_to_library(&mut self, shell: &Shell) {
        let level = &self.entry().level;
        let outcome = shell.context.store.library.lock().and_then(|library| library.add_level(level));
        let tone = if outcome.is_ok() { Tone::Good } else { Tone::Warning };
        let message = levels::describe_added_level(&outcome);

        self.display.log.mark_all_seen();
        self.display.log.push(tone, message.clone());
        // The victory card covers the log, so it shows the message too.
        self.victory_card.remark = Some(message);
    }

    /// Remembers a key press, and returns `true` if it seems to be the repeat of a held key.
    fn record_press(&mut self, key: Key, now: Instant) -> bool {
        self.undo_depths.push_front(self.display.session.game.undo_depth());
        self.undo_depths.truncate(MAX_KEYS_TO_UNDO);

        let is_repeat =
            self.last_press.as_ref().is_some_and(|last| last.key == key && now < last.repeats_until);
        // Repeats matter only after a win. The winning press is recorded before it wins, so it gets the long delay
        // before a first repeat. Each press after the win gets the short interval.
        let repeat_time = if self.display.is_won() { KEY_REPEAT_INTERVAL } else { KEY_REPEAT_DELAY };
        self.last_press = Some(LastPress { key, repeats_until: now + repeat_time });
        is_repeat
    }

    fn key_hints(&self, can_follow: bool, shell: &Shell) -> Vec<KeyHint> {
        let mut hints = self.display.session.game.key_hints();
        if shell.context.is_pocket_chosen.get() {
            // Going between rooms is now part of the puzzle, and matters more than peeking.
            let mut travel = Vec::new();
            if shell.recent_rooms.hop_from(self.entry()).is_some() {
                travel.push((Action::Hop, "hop"));
            }
            if self.entry().is_on_world_map() && self.leads_to_list(shell) {
                travel.push((Action::WorldMap, "rooms"));
            }
            if self.entry().level.as_pocket_room().is_some() {
                travel.push((Action::Hint, "hint"));
            }
            let place = hints.iter().position(|(action, _)| *action == Action::Peek).unwrap_or(hints.len());
            hints.splice(place..place, travel);
        }
        if can_follow {
            hints.push((Action::Follow, "follow"));
        }
        if self.slot_file_to_offer().is_some() {
            hints.push((Action::Edit, "file"));
        }
        if self.display.visit().can_add_to_library() {
            hints.push((Action::AddToLibrary, "keep"));
        }
        // The author's written hint does not count as help, and showing it warns that the next hint does.
        // If the level has no written hint, the first hint already counts, so the label gives that warning.
        let has_written_hint = !self.entry().level.about().hint.is_empty();
        let hint_label =
            if has_written_hint || !self.display.visit().has_score() { "hint" } else { "hint (counts)" };
        hints.extend([(Action::Hint, hint_label), (Action::Legend, "legend"), (Action::Restart, "restart")]);
        if self.entry().is_on_world_map() {
            hints.push((Action::WorldMap, "map"));
        }
        hints.extend([(Action::Back, "back"), (Action::Help, "help")]);
        let is_first_of_its_key =
            |index: &usize| hints[..*index].iter().all(|(action, _)| *action != hints[*index].0);
        (0..hints.len()).filter(is_first_of_its_key).map(|index| hints[index]).collect()
    }

    /// Returns the actions that this screen handles for any game.
    fn actions(&self) -> Vec<Action> {
        let mut actions = vec![Action::Follow, Action::Hint, Action::Watch, Action::Share, Action::Edit];
        if self.entry().level.game() == Game::Salo {
            actions.push(Action::Hop);
        }
        if self.entry().is_on_world_map() {
            actions.push(Action::WorldMap);
        }
        if self.display.visit().can_add_to_library() {
            actions.push(Action::AddToLibrary);
        }
        actions
    }
}

impl Screen for PlayScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let display = &self.display;
        let can_follow = level_to_follow(&shell.neighbors, Some(display.visit())).is_some();
        let shows_victory = display.is_won() && !display.animation.is_midway();
        let key_hints = if shows_victory {
            self.victory_card.key_hints(display.visit(), can_follow)
        } else {
            self.key_hints(can_follow, shell)
        };

        let mut scene = display.scene(Reveal::WhatIsTaught, key_hints, painter.theme, shell);
        if display.is_won() {
            scene.message = Message::default();
        }
        scene.draw(painter, area);

        if shows_victory {
            let player = painter.cell_area(scene.focus, scene.panes[scene.focus].board.focus());
            self.victory_card.draw(
                painter,
                rows(area, 1, area.height.saturating_sub(2)),
                display.visit(),
                player,
            );
        } else if let Some(question) = display.session.question() {
            draw_question(painter, area, question, self.display.visit().has_score());
        }
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        self.display.skip_animation();
        if let ScreenInput::Press(press) = input {
            let is_repeat = self.record_press(press.key, shell.now);
            // Use both opens the door and dismisses the victory card. Ignore its repeats, so that holding the key
            // does not skip the card.
            if is_repeat && self.display.is_won() && press.action == Some(Action::Use) {
                return Nav::Stay;
            }
        }
        if let Some(reply) = answer_question(&mut self.display, &input, shell) {
            return self.handle_reply(reply, shell);
        }
        if self.display.handle_peek(input.action(), shell) {
            return Nav::Stay;
        }

        match input {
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

    fn is_level(&self) -> bool {
        self.entry().source != LevelSource::Draft
    }

    /// Accepts any burst during play. After a win, pasted text must not dismiss the victory card.
    fn allows_in_burst(&self, press: KeyPress) -> bool {
        !self.display.is_won() || press.is_level_key()
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        self.display.animation.advance(shell.now);
        travel_with_neighbor(self.display.visit(), shell)
    }

    fn deadline(&self) -> Option<Instant> {
        self.display.animation.deadline()
    }

    fn show_notices(&mut self, notices: &mut Vec<(Tone, String)>) {
        // The victory card covers the log, so it shows the notices too.
        if self.display.is_won() && !notices.is_empty() {
            let texts: Vec<&str> = notices.iter().map(|(_, text)| text.as_str()).collect();
            self.victory_card.remark = Some(texts.join(" "));
        }
        for (tone, text) in notices.drain(..) {
            self.display.log.push(tone, text);
        }
    }

    fn undo_keys(&mut self, key_count: usize, shell: &Shell) {
        let Some(&depth_before) = self.undo_depths.iter().take(key_count).next_back() else { return };
        let moves_made = self.display.session.game.undo_depth().saturating_sub(depth_before);
        for _ in 0..moves_made.min(key_count) {
            self.display.handle(Action::Undo.into(), shell);
        }
    }

    fn refresh(&mut self, shell: &mut Shell) {
        let was_won = self.display.is_won();
        self.display.catch_up(shell);
        if self.display.is_won() && !was_won {
            self.prepare_victory_card();
        }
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

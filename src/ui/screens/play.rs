//! The play screen, with its questions.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::help::Help;
use super::questions::{answer, ask};
use super::share::Share;
use super::victory::VictoryBox;
use super::watch::Watch;
use super::{Destination, Input, Nav, Press, Screen, Sequel, join_other_instance, to_the_map};
use crate::play::journey::Place;
use crate::play::request::Request;
use crate::play::resume::room_to_follow;
use crate::play::session::{Next, Reply};
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::entry::{Entry, Source};
use crate::ui::animation::Animation;
use crate::ui::games::{Moment, Reveal};
use crate::ui::input::Button;
use crate::ui::input::bursts::MAX_TAKEN_BACK;
use crate::ui::paint::{ClickTarget, Painter};
use crate::ui::shell::Shell;
use crate::ui::shown::ShownGame;
use crate::words::levels;
use crate::words::log::Tone;
use crate::words::wins;

/// How soon a held key may repeat for the first time, and then each time after that.
const FIRST_REPEAT: Duration = Duration::from_millis(700);
const NEXT_REPEAT: Duration = Duration::from_millis(160);

pub struct PlayScreen {
    shown: ShownGame,
    /// The last key, and until when another press of it is only a sign that it is being held.
    last_key: Option<(Key, Instant)>,
    /// The window's depth before each of the last few keys.
    depths: VecDeque<usize>,
    victory: VictoryBox,
}

impl PlayScreen {
    pub fn new(entry: Entry, sequel: Sequel, shell: &mut Shell) -> Self {
        shell.last_entry = Some(entry.clone());
        shell.left_room = None;
        let mut screen = Self {
            shown: ShownGame::open(entry, sequel, &shell.context, shell),
            last_key: None,
            depths: VecDeque::new(),
            victory: VictoryBox::default(),
        };
        if !shell.neighbors.is_empty() {
            screen.refresh(shell);
        }
        screen
    }

    /// Opens this many side by side, and goes to the first.
    pub fn open_panes(&mut self, panes: usize, shell: &Shell) {
        if panes > 1 {
            self.shown.request(Request::Pane(panes - 1), shell);
            self.shown.session.game.handle(Request::Pane(0));
        }
    }

    fn entry(&self) -> &Entry {
        &self.shown.session.game.visit().entry
    }

    fn request(&mut self, request: Request, shell: &Shell) -> Nav {
        let was_won = self.shown.session.is_won();
        let reply = self.shown.request(request, shell);
        if self.shown.session.is_won() && !was_won {
            self.celebrate();
        }
        self.carry_out(reply, shell)
    }

    fn carry_out(&self, reply: Reply, shell: &Shell) -> Nav {
        match reply {
            Reply::Played | Reply::Ask(_) => Nav::Stay,
            Reply::GoTo(place) => Nav::Replace(Destination::from_place(place, Sequel::Campaign)),
            Reply::ShowSolution => Nav::open(Watch::new(self.entry(), None, shell)),
            Reply::EditCopy => Nav::Replace(Destination::copy_of(&self.entry().level, shell)),
        }
    }

    fn celebrate(&mut self) {
        let next = self.shown.session.next();
        self.victory = VictoryBox::new(self.shown.session.game.visit(), &next);
    }

    fn keep_level(&mut self, shell: &mut Shell) {
        let kept =
            shell.context.store.library.lock().and_then(|library| library.add_level(&self.entry().level));
        let tone = if kept.is_ok() { Tone::Good } else { Tone::Warning };
        self.shown.log.age();
        self.shown.log.push(tone, levels::kept(&kept));
        // A win's box covers the log.
        self.victory.remark = Some(levels::kept(&kept));
    }

    fn go_on(&mut self) -> Nav {
        let next = self.shown.session.next();
        match (next, std::mem::take(&mut self.shown.session.sequel)) {
            (Next::WithTheHost, _) => Nav::Replace(Destination::Lobby),
            (Next::Place(place), _) if Some(place) == Place::map() => to_the_map(),
            (Next::Place(place), sequel) => Nav::Replace(Destination::from_place(place, sequel)),
            (Next::InPack(entry), sequel) => Nav::Replace(Destination::level(*entry, sequel)),
            (Next::Endless, Sequel::Endless(endless)) => Nav::Replace(Destination::Endless(endless)),
            (Next::Endless | Next::Nothing, _) => Nav::Back,
        }
    }

    fn act(&mut self, action: Action, shell: &mut Shell) -> Nav {
        let (is_won, visit) = (self.shown.session.is_won(), self.shown.session.game.visit());
        match action {
            Action::Back if matches!(self.shown.session.sequel, Sequel::Map) => return to_the_map(),
            Action::Back => return Nav::Back,
            Action::Map if visit.entry.is_on_the_map() => {
                if !is_won {
                    shell.left_room =
                        Some((visit.entry.clone(), std::mem::take(&mut self.shown.session.sequel)));
                }
                return to_the_map();
            }
            Action::Help => return Nav::open(Help::for_play(&self.shown, shell)),
            Action::Follow => return join_other_instance(Some(visit), shell).map_or(Nav::Stay, Nav::Replace),
            Action::Share => match wins::daily_result(visit) {
                Some(result) => return Nav::open(Share::new("Your result", result, shell)),
                None => return Nav::open(Share::code(&visit.entry.level, shell)),
            },
            Action::Save if let Some(route) = visit.route_to_record() => {
                shell.route_to_record = Some(route.to_owned());
                return Nav::Back;
            }
            Action::Keep if visit.entry.id().is_none() && visit.entry.source != Source::Draft => {
                self.keep_level(shell)
            }
            Action::Edit if visit.entry.source == Source::Draft => return Nav::Back,
            Action::Use if is_won => return self.go_on(),
            _ => return self.request(action.into(), shell),
        }
        Nav::Stay
    }
}

impl Screen for PlayScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let ShownGame { session, animation, .. } = &self.shown;
        let game = &session.game;
        let can_follow = room_to_follow(&shell.neighbors, Some(game.visit())).is_some();
        let mut keys = game.key_hints();
        keys.extend(can_follow.then_some((Action::Follow, "follow")));
        // Only a level's own hint is free, and that one warns of the next.
        let hint = if self.entry().level.about().hint.is_empty() { "hint (counts)" } else { "hint" };
        keys.extend(self.entry().is_on_the_map().then_some((Action::Map, "map")));
        keys.extend(game.visit().offers_keeping().then_some((Action::Keep, "keep")));
        keys.extend([(Action::Hint, hint), (Action::Help, "help"), (Action::Back, "back")]);
        let moment =
            Moment { frame: animation.frame(), pointer: shell.pointer, reveal: Reveal::WhatIsTaught };
        let mut picture = game.picture(moment, painter.theme);
        let recap = picture.recap.take();
        self.shown.scene(picture, keys).draw(painter, area);
        if self.shown.session.is_won() && !animation.is_midway() {
            self.victory.draw(painter, area, game.visit(), recap, can_follow);
        } else if let Some(question) = session.question() {
            ask(painter, area, question);
        }
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        self.shown.animation = Animation::default();
        if let Input::Press(press) = input {
            self.depths.push_front(self.shown.session.game.undo_depth());
            self.depths.truncate(MAX_TAKEN_BACK);
            let (now, is_won) = (shell.now, self.shown.session.is_won());
            let is_held = self.last_key.is_some_and(|(key, until)| key == press.key && now < until);
            self.last_key = Some((press.key, now + if is_won { NEXT_REPEAT } else { FIRST_REPEAT }));
            if is_held && is_won && press.action == Some(Action::Use) {
                return Nav::Stay;
            }
        }
        if let Some(reply) = answer(&mut self.shown, &input, shell) {
            return self.carry_out(reply, shell);
        }
        match input {
            Input::Click(ClickTarget::Cell { pane, at }, Button::Left) => {
                self.request(Request::Point { pane, at }, shell)
            }
            Input::Click(ClickTarget::Tab(pane), Button::Left) => self.request(Request::Pane(pane), shell),
            _ => input.action().map_or(Nav::Stay, |action| self.act(action, shell)),
        }
    }

    fn take_back(&mut self, keys: usize, shell: &Shell) {
        let Some(depth) = self.depths.iter().take(keys).next_back().copied() else { return };
        for _ in depth..self.shown.session.game.undo_depth().min(depth + keys) {
            self.shown.request(Action::Undo.into(), shell);
        }
    }

    fn allows_in_burst(&self, press: Press) -> bool {
        !self.shown.session.is_won() || press.only_navigates()
    }

    fn refresh(&mut self, shell: &mut Shell) {
        let was_won = self.shown.session.is_won();
        self.shown.catch_up(shell);
        if self.shown.session.is_won() && !was_won {
            self.celebrate();
        }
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
        // A win's box covers the log.
        if self.shown.session.is_won() && !notices.is_empty() {
            self.victory.remark =
                Some(Vec::from_iter(notices.iter().map(|(_, text)| text.as_str())).join(" "));
        }
        notices.drain(..).for_each(|(tone, notice)| self.shown.log.push(tone, notice));
    }
}

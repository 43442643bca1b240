//! The play screen, with its questions.

use std::rc::Rc;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::help::Help;
use super::questions::ask;
use super::share::Share;
use super::victory::VictoryBox;
use super::watch::Watch;
use super::{Destination, Input, Nav, Screen, Sequel, follow, to_the_map};
use crate::play::journey::{Journey, Place};
use crate::play::request::{Meaning, Request};
use crate::play::resume::room_to_follow;
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::entry::{Entry, Source};
use crate::ui::animation::Animation;
use crate::ui::games::{Moment, Reveal};
use crate::ui::input::Button;
use crate::ui::input::bursts::Letters;
use crate::ui::paint::{Hit, Painter};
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
    sequel: Sequel,
    /// The level that follows in its pack. It is looked for at a win.
    next_in_pack: Option<Entry>,
    /// The action that is waiting for a yes.
    asking: Option<Action>,
    /// The last key, and until when another press of it is only a sign that it is being held.
    last_key: Option<(Key, Instant)>,
    victory: VictoryBox,
}

impl PlayScreen {
    pub fn new(entry: Entry, sequel: Sequel, shell: &mut Shell) -> Self {
        shell.last_entry = Some(entry.clone());
        let mut screen = Self {
            shown: ShownGame::open(entry, &shell.context, shell),
            sequel,
            next_in_pack: None,
            asking: None,
            last_key: None,
            victory: VictoryBox::default(),
        };
        if !shell.neighbors.is_empty() {
            screen.reread(shell);
        }
        screen
    }

    /// Opens this many side by side, and goes to the first.
    pub fn open_panes(&mut self, panes: usize, shell: &Shell) {
        if panes > 1 {
            self.shown.act(Request::Pane(panes - 1), shell);
            self.shown.game.act(Request::Pane(0));
        }
    }

    fn entry(&self) -> &Entry {
        &self.shown.game.visit().entry
    }

    fn request(&mut self, request: Request, shell: &Shell) {
        let was_won = self.shown.is_won();
        self.shown.act(request, shell);
        if self.shown.is_won() && !was_won {
            self.celebrate(shell);
        }
    }

    fn celebrate(&mut self, shell: &Shell) {
        self.next_in_pack = match &self.sequel {
            Sequel::Pack(pack) => pack.after(self.entry()).cloned(),
            // A level that was continued, or named on the command line, has come without its pack.
            _ => shell.context.store.pack_with(self.entry()).and_then(|(pack, entry)| {
                let next = pack.after(&entry).cloned();
                self.sequel = Sequel::Pack(Rc::new(pack));
                next
            }),
        };
        let has_next = matches!(self.sequel, Sequel::Endless(_)) || self.next_in_pack.is_some();
        self.victory = VictoryBox::new(self.shown.game.visit(), has_next);
    }

    fn keep_level(&mut self, shell: &mut Shell) {
        let kept = shell.context.store.library().and_then(|library| library.keep(&self.entry().level));
        let tone = if kept.is_ok() { Tone::Good } else { Tone::Warning };
        self.shown.log.age();
        self.shown.log.say(tone, levels::kept(&kept));
        // A win's box covers the log.
        self.victory.remark = Some(levels::kept(&kept));
    }

    fn watch(&mut self, shell: &Shell) -> Nav {
        self.shown.game.add_help();
        Nav::open(Watch::new(self.entry(), None, shell))
    }

    fn go_on(&mut self) -> Nav {
        let visit = self.shown.game.visit();
        if visit.follows_the_host() {
            return Nav::Replace(Destination::Lobby);
        }
        let (place, in_pack) = (Journey::read(visit.store()).after(visit), self.next_in_pack.take());
        match (std::mem::replace(&mut self.sequel, Sequel::Campaign), place, in_pack) {
            (Sequel::Endless(endless), ..) => Nav::Replace(Destination::Endless(endless)),
            (_, Some(place), _) if Some(place) == Place::map() => to_the_map(),
            (sequel, Some(place), _) => Nav::Replace(Destination::of(place, sequel)),
            (sequel, None, Some(entry)) => Nav::Replace(Destination::level(entry, sequel)),
            (_, None, None) => Nav::Back,
        }
    }

    fn act(&mut self, action: Action, shell: &mut Shell) -> Nav {
        let (is_won, visit) = (self.shown.is_won(), self.shown.game.visit());
        match action {
            Action::Back if matches!(self.sequel, Sequel::Map) => return to_the_map(),
            Action::Back => return Nav::Back,
            Action::Map if visit.entry.is_on_the_map() => return to_the_map(),
            Action::Help => return Nav::open(Help::for_play(&self.shown, shell)),
            Action::Follow => return follow(Some(visit.fingerprint), shell).map_or(Nav::Stay, Nav::Replace),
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
            Action::Edit if visit.best.is_some() => {
                return Nav::Replace(Destination::copy_of(&visit.entry.level, shell));
            }
            Action::Watch if is_won => return self.watch(shell),
            Action::Use if is_won => return self.go_on(),
            Action::Restart if is_won => self.shown.game.play_again(),
            Action::Watch | Action::Edit => self.asking = Some(action),
            _ if !is_won && self.shown.game.meaning(action.into()) == Meaning::Final => {
                self.asking = Some(action)
            }
            _ => self.request(action.into(), shell),
        }
        Nav::Stay
    }
}

impl Screen for PlayScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let ShownGame { game, animation, .. } = &self.shown;
        let can_follow = room_to_follow(&shell.neighbors, Some(game.visit().fingerprint)).is_some();
        let mut keys = game.keys();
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
        if self.shown.is_won() && !animation.is_midway() {
            self.victory.draw(painter, area, game.visit(), recap, can_follow);
        } else if let Some(action) = self.asking {
            ask(painter, area, action);
        }
    }

    fn input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        self.shown.animation = Animation::default();
        if let Input::Press(press) = input {
            let (now, is_won) = (Instant::now(), self.shown.is_won());
            let is_held = self.last_key.is_some_and(|(key, until)| key == press.key && now < until);
            self.last_key = Some((press.key, now + if is_won { NEXT_REPEAT } else { FIRST_REPEAT }));
            if is_held && is_won && press.action == Some(Action::Use) {
                return Nav::Stay;
            }
        }
        match (self.asking.take(), &input) {
            (Some(Action::Watch), _) if input.confirms(shell) => return self.watch(shell),
            (Some(Action::Edit), _) if input.confirms(shell) => {
                return Nav::Replace(Destination::copy_of(&self.entry().level, shell));
            }
            (Some(action), _) if input.confirms(shell) => self.request(action.into(), shell),
            // The key that asked may still be down.
            (Some(action), _) => self.asking = input.action().filter(|again| *again == action),
            (None, Input::Click(Hit::Cell { pane, at }, Button::Left)) => {
                self.request(Request::Point { pane: *pane, at: *at }, shell)
            }
            (None, Input::Click(Hit::Tab(pane), Button::Left)) => self.shown.act(Request::Pane(*pane), shell),
            (None, _) => return input.action().map_or(Nav::Stay, |action| self.act(action, shell)),
        }
        Nav::Stay
    }

    fn letters(&self) -> Letters {
        if self.shown.is_won() { Letters::MovesAndChoices } else { Letters::Moves }
    }

    fn reread(&mut self, shell: &mut Shell) {
        let was_won = self.shown.is_won();
        self.shown.catch_up(shell);
        if self.shown.is_won() && !was_won {
            self.asking = None;
            self.celebrate(shell);
        }
    }

    fn repair(&mut self) {
        self.shown.game.repair();
    }

    fn advance(&mut self, now: Instant, _: &mut Shell) -> Nav {
        self.shown.animation.advance(now);
        Nav::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.shown.animation.until
    }

    fn settle(&mut self) {
        self.shown.game.keep();
    }

    fn take_notices(&mut self, notices: &mut Vec<String>) {
        // A win's box covers the log.
        if self.shown.is_won() && !notices.is_empty() {
            self.victory.remark = Some(notices.join(" "));
        }
        notices.drain(..).for_each(|notice| self.shown.log.say(Tone::Warning, notice));
    }
}

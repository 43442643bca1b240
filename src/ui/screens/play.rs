//! The play screen, with its questions and its win.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::help::Help;
use super::share::Share;
use super::watch::Watch;
use super::{Destination, Input, Nav, Screen, Sequel, follow};
use crate::play::request::{Meaning, Request};
use crate::play::resume::room_to_follow;
use crate::play::visit::Victory;
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::text::tame;
use crate::ui::animation::Animation;
use crate::ui::games::{Moment, Reveal};
use crate::ui::input::Button;
use crate::ui::medals::Medals;
use crate::ui::paint::{Hit, Painter};
use crate::ui::shell::Shell;
use crate::ui::shown::ShownGame;
use crate::words::log::Tone;
use crate::words::wins;

/// How soon a held key may repeat for the first time, and then each time after that.
const FIRST_REPEAT: Duration = Duration::from_millis(700);
const NEXT_REPEAT: Duration = Duration::from_millis(160);

pub struct PlayScreen {
    shown: ShownGame,
    sequel: Sequel,
    /// The action that is waiting for a yes.
    asking: Option<Action>,
    /// The last key, and until when another press of it is only a sign that it is being held.
    last_key: Option<(Key, Instant)>,
}

impl PlayScreen {
    pub fn new(entry: Entry, sequel: Sequel, shell: &mut Shell) -> Self {
        shell.last_entry = Some(entry.clone());
        let mut screen = Self {
            shown: ShownGame::open(entry, &shell.context, shell),
            sequel,
            asking: None,
            last_key: None,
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

    fn next_entry(&self) -> Option<&Entry> {
        let entry = self.entry();
        match &self.sequel {
            Sequel::Campaign => entry.id().and_then(|_| built_in::campaign(entry.level.game()).after(entry)),
            Sequel::Pack(pack) => pack.after(entry),
            Sequel::Endless(_) => None,
        }
    }

    fn watch(&mut self, shell: &Shell) -> Nav {
        self.shown.game.add_help();
        Nav::open(Watch::new(self.entry(), None, shell))
    }

    fn go_on(&mut self) -> Nav {
        let next = self.next_entry().cloned();
        match (std::mem::replace(&mut self.sequel, Sequel::Campaign), next) {
            (Sequel::Endless(endless), _) => Nav::Replace(Destination::Endless(endless)),
            (sequel, Some(entry)) => Nav::Replace(Destination::level(entry, sequel)),
            (_, None) => Nav::Back,
        }
    }

    fn act(&mut self, action: Action, shell: &mut Shell) -> Nav {
        let (is_won, visit) = (self.shown.is_won(), self.shown.game.visit());
        match action {
            Action::Back => return Nav::Back,
            Action::Help => return Nav::open(Help::for_play(&self.shown, shell)),
            Action::Follow => return follow(Some(visit.fingerprint), shell).map_or(Nav::Stay, Nav::Replace),
            Action::Share => match wins::daily_result(visit) {
                Some(result) => return Nav::open(Share::new("Your result", result, shell)),
                None => return Nav::open(Share::code(&visit.entry.level, shell)),
            },
            Action::Watch if is_won => return self.watch(shell),
            Action::Use if is_won => return self.go_on(),
            Action::Restart if is_won => self.shown.game.play_again(),
            Action::Watch => self.asking = Some(action),
            _ if !is_won && self.shown.game.meaning(action.into()) == Meaning::Final => {
                self.asking = Some(action)
            }
            _ => self.shown.act(action.into(), shell),
        }
        Nav::Stay
    }

    fn draw_victory(
        &self,
        painter: &mut Painter,
        area: Rect,
        victory: &Victory,
        recap: Option<String>,
        can_follow: bool,
    ) {
        let (visit, level) = (self.shown.game.visit(), &self.entry().level);
        if !visit.has_score() {
            let text = [(wins::verdict(victory, visit), painter.theme.accent)];
            return painter.dialog(area, "The door opens", &text, &[(Action::Use, "done")]);
        }
        let help = if victory.helped { ", with help" } else { "" };
        let record =
            if victory.previous.is_some_and(|best| victory.score < best) { " A new best." } else { "" };
        let mut text = vec![
            (
                format!("Solved in {}{help}.{record}", level.game().describe(victory.score)),
                painter.theme.accent,
            ),
            (wins::verdict(victory, visit), Style::new()),
        ];
        if visit.store().has_unwritten_wins() {
            text.push((
                "This win is not written yet, and will be tried again.".to_owned(),
                painter.theme.warning,
            ));
        }
        let daily_result = wins::daily_result(visit);
        let share = if daily_result.is_some() { "copy result" } else { "share" };
        text.extend(daily_result.map(|result| (result, painter.theme.accent)));
        let goes_on = matches!(self.sequel, Sequel::Endless(_)) || self.next_entry().is_some();
        if !goes_on && self.entry().id().is_some() {
            let ending = "That was the last one. Thank you for playing. There is a new daily puzzle each \
                          day, and endless ones too.";
            text.push((ending.to_owned(), painter.theme.accent));
        }
        text.extend(recap.map(|recap| (tame(&recap, 230), Style::new())));
        let mut keys = vec![
            (Action::Use, if goes_on { "next" } else { "done" }),
            (Action::Restart, "again"),
            (Action::Watch, "watch par"),
            (Action::Share, share),
        ];
        keys.extend(can_follow.then_some((Action::Follow, "follow")));
        keys.push((Action::Back, "back"));
        // It keeps to the lowest quarter, or nearly, so that the door can be seen to open.
        let room = (area.height / 4).saturating_sub(5);
        let medals = Medals::of(victory.score, victory.helped, level).banner(room, painter.theme);
        painter.dialog_under(medals, area, "Solved", &text, &keys);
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
        keys.extend([(Action::Hint, hint), (Action::Help, "help"), (Action::Back, "back")]);
        let moment =
            Moment { frame: animation.frame(), pointer: shell.pointer, reveal: Reveal::WhatIsTaught };
        let mut picture = game.picture(moment, painter.theme);
        let recap = picture.recap.take();
        self.shown.scene(picture, keys).draw(painter, area);
        if let Some(victory) = game.visit().victory.as_ref().filter(|_| !animation.is_midway()) {
            self.draw_victory(painter, area, victory, recap, can_follow);
        } else if let Some(action) = self.asking {
            let (title, question) = match action {
                Action::StartOver => (
                    "Start over?",
                    "This empties the room's slots and restarts all its windows. It cannot be undone.",
                ),
                _ => ("Watch a solution?", "This gives the puzzle away, and your win will count as helped."),
            };
            painter.dialog(
                area,
                title,
                &[(question.to_owned(), Style::new())],
                &[(Action::Confirm, "yes"), (Action::Back, "no")],
            );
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
            (Some(action), _) if input.confirms(shell) => self.shown.act(action.into(), shell),
            // The key that asked may still be down.
            (Some(action), _) => self.asking = input.action().filter(|again| *again == action),
            (None, Input::Click(Hit::Cell { pane, at }, Button::Left)) => {
                self.shown.act(Request::Point { pane: *pane, at: *at }, shell)
            }
            (None, Input::Click(Hit::Tab(pane), Button::Left)) => self.shown.act(Request::Pane(*pane), shell),
            (None, _) => return input.action().map_or(Nav::Stay, |action| self.act(action, shell)),
        }
        Nav::Stay
    }

    fn reread(&mut self, shell: &mut Shell) {
        self.shown.catch_up(shell);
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
        notices.drain(..).for_each(|notice| self.shown.log.say(Tone::Warning, notice));
    }
}

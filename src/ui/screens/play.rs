//! The play screen, with its questions and its win.

use std::rc::Rc;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::help::Help;
use super::keys_taught::Taught;
use super::scene::{self, Animation, Shown};
use super::share::Share;
use super::waiting::Waiting;
use super::watch::Watch;
use super::{Input, Nav, Screen, follow};
use crate::games::Game;
use crate::play::endless::Endless;
use crate::play::log::Tone;
use crate::play::{Play, Table, Victory, daily, room_to_follow};
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::built_in;
use crate::store::entry::Entry;
use crate::store::entry::Pack;
use crate::text::tame;
use crate::ui::app::Shell;
use crate::ui::input::Button;
use crate::ui::paint::{Hit, Painter};

/// How soon a held key may repeat for the first time, and then each time after that.
const FIRST_REPEAT: Duration = Duration::from_millis(700);
const NEXT_REPEAT: Duration = Duration::from_millis(160);

/// What comes after a win.
pub enum Sequel {
    /// The next built-in level, if this is one.
    Campaign,
    Pack(Rc<Pack>),
    Endless(Endless),
}

pub struct PlayScreen {
    play: Play,
    sequel: Sequel,
    taught: Taught,
    animation: Animation,
    /// The action that is waiting for a yes.
    asking: Option<Action>,
    /// The last key, and until when another press of it is only a sign that it is being held.
    last_key: Option<(Key, Instant)>,
    /// The daily result, once there is one.
    boast: Option<String>,
}

impl PlayScreen {
    pub fn new(entry: Entry, sequel: Sequel, shell: &mut Shell) -> Self {
        let taught = Taught::by(&entry);
        let mut play = shell.shelf.enter(entry, &shell.context);
        play.meet(&shell.neighbors);
        Self {
            play,
            sequel,
            taught,
            animation: Animation::default(),
            asking: None,
            last_key: None,
            boast: None,
        }
    }

    fn next_entry(&self) -> Option<&Entry> {
        let entry = &self.play.stage.entry;
        match &self.sequel {
            Sequel::Campaign => entry.id().and_then(|_| built_in::campaign(entry.level.game()).after(entry)),
            Sequel::Pack(pack) => pack.after(entry),
            Sequel::Endless(_) => None,
        }
    }

    fn watch(&mut self, shell: &Shell) -> Nav {
        self.play.stage.helped = true;
        Nav::open(Watch::new(&self.play.stage.entry, None, shell))
    }

    fn go_on(&mut self, shell: &mut Shell) -> Nav {
        let next = self.next_entry().cloned();
        match (std::mem::replace(&mut self.sequel, Sequel::Campaign), next) {
            (Sequel::Endless(endless), _) => Nav::replace(Waiting::endless(endless)),
            (sequel, Some(entry)) => Nav::replace(Self::new(entry, sequel, shell)),
            (_, None) => Nav::Back,
        }
    }

    fn act(&mut self, action: Action, shell: &mut Shell) -> Nav {
        let is_won = self.play.stage.victory.is_some();
        let stage = &self.play.stage;
        match action {
            Action::Back => return Nav::Back,
            Action::Help => return Nav::open(Help::for_play(&self.play, shell)),
            Action::Follow => return follow(Some(&self.play), shell).map_or(Nav::Stay, Nav::replace),
            Action::Share => match self.boast.clone().filter(|_| is_won) {
                Some(boast) => return Nav::open(Share::new("Your result", boast, shell)),
                None => return Nav::open(Share::code(&stage.entry.level, shell)),
            },
            Action::Watch if is_won => return self.watch(shell),
            Action::Use if is_won => return self.go_on(shell),
            Action::Restart if is_won => self.play.resume(),
            Action::Watch => self.asking = Some(action),
            Action::StartOver if !is_won && stage.entry.level.game() == Game::Salo => {
                self.asking = Some(action)
            }
            _ => self.play.act(action),
        }
        Nav::Stay
    }

    fn draw_victory(&self, painter: &mut Painter, area: Rect, victory: &Victory, can_follow: bool) {
        let level = &self.play.stage.entry.level;
        let help = if victory.helped { ", with help" } else { "" };
        let record =
            if victory.previous.is_some_and(|best| victory.score < best) { " A new best." } else { "" };
        let mut text = vec![
            (
                format!("Solved in {}{help}.{record}", level.game().describe(victory.score)),
                painter.theme.good.bold(),
            ),
            (victory.verdict(level), Style::new()),
        ];
        if self.play.stage.context.store.has_unwritten_wins() {
            text.push((
                "This win is not written yet, and will be tried again.".to_owned(),
                painter.theme.warning,
            ));
        }
        text.extend(self.boast.clone().map(|boast| (boast, painter.theme.accent)));
        let goes_on = matches!(self.sequel, Sequel::Endless(_)) || self.next_entry().is_some();
        if !goes_on && self.play.stage.entry.id().is_some() {
            let ending = "That was the last one. Thank you for playing. There is a new daily puzzle each \
                          day, and endless ones too.";
            text.push((ending.to_owned(), painter.theme.accent));
        }
        // The box covers the log, and a Windup win is often a chain worth reading.
        let story = self
            .play
            .stage
            .log
            .lines()
            .rfind(|line| line.tone == Tone::Plain)
            .filter(|_| level.game() == Game::Windup);
        text.extend(story.map(|line| (tame(&line.text, 230), painter.theme.dim)));
        let mut keys = vec![
            (Action::Use, if goes_on { "next" } else { "done" }),
            (Action::Restart, "again"),
            (Action::Watch, "watch par"),
        ];
        keys.push((Action::Share, if self.boast.is_some() { "copy result" } else { "share" }));
        keys.extend(can_follow.then_some((Action::Follow, "follow")));
        keys.push((Action::Back, "back"));
        painter.dialog(area, "Solved", &text, &keys);
    }
}

impl Screen for PlayScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let play = &self.play;
        let can_follow = room_to_follow(&shell.neighbors, Some(play.stage.fingerprint)).is_some();
        let shown = Shown { slots: self.taught.saving(play), windows: self.taught.windows(play) };
        scene::of(play, &self.animation, shown, self.taught.keys(play, can_follow), painter.theme)
            .draw(painter, area);
        if let Some(victory) = play.stage.victory.as_ref().filter(|_| !self.animation.is_telling()) {
            self.draw_victory(painter, area, victory, can_follow);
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
        self.animation = Animation::default();
        if let Input::Press(press) = input {
            let (now, is_won) = (Instant::now(), self.play.stage.victory.is_some());
            let is_held = self.last_key.is_some_and(|(key, until)| key == press.key && now < until);
            self.last_key = Some((press.key, now + if is_won { NEXT_REPEAT } else { FIRST_REPEAT }));
            if is_held && is_won && press.action == Some(Action::Use) {
                return Nav::Stay;
            }
        }
        let nav = match (self.asking.take(), &input) {
            (Some(Action::Watch), _) if input.confirms(shell) => self.watch(shell),
            (Some(action), _) if input.confirms(shell) => {
                self.play.act(action);
                Nav::Stay
            }
            // The key that asked may still be down.
            (Some(action), _) => {
                self.asking = input.action().filter(|again| *again == action);
                Nav::Stay
            }
            (None, Input::Click(hit, Button::Left)) => {
                match (*hit, &mut self.play.table) {
                    (Hit::Cell { pane, at }, _) => self.play.point(pane, at),
                    (Hit::Tab(pane), Table::Salo(table)) if pane < table.panes.len() => table.focus = pane,
                    _ => {}
                }
                Nav::Stay
            }
            (None, _) => input.action().map_or(Nav::Stay, |action| self.act(action, shell)),
        };
        self.animation = Animation::of(&mut self.play, shell.settings.animation);
        self.boast = daily::result(&self.play.stage);
        nav
    }

    fn reread(&mut self, _: &mut Shell) {
        self.play.read_room();
    }

    fn advance(&mut self, now: Instant, _: &mut Shell) -> Nav {
        self.animation.advance(now);
        Nav::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.animation.until
    }

    fn settle(&mut self) {
        self.play.publish();
    }

    fn play(&mut self) -> Option<&mut Play> {
        Some(&mut self.play)
    }

    fn close(self: Box<Self>, shell: &mut Shell) {
        shell.shelf.put(self.play);
    }
}

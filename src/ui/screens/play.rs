//! The play screen, with its questions and its win.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::help::Help;
use super::share::Share;
use super::watch::Watch;
use super::{Destination, Input, Nav, Screen, Sequel, follow, to_the_map};
use crate::games::path::PathKind;
use crate::play::journey::{Journey, Place};
use crate::play::request::{Meaning, Request};
use crate::play::resume::room_to_follow;
use crate::play::visit::Victory;
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::entry::Entry;
use crate::text::tame;
use crate::ui::animation::Animation;
use crate::ui::games::{Moment, Reveal};
use crate::ui::input::Button;
use crate::ui::medals::Medals;
use crate::ui::paint::{Hit, KeyHint, Painter};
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
    /// It takes files to work out, so that is done once, at the win.
    outlook: Outlook,
}

/// What a win's box says of what comes next.
#[derive(Clone, Default)]
struct Outlook {
    /// The word beside the key that goes on.
    onward: &'static str,
    remark: Option<String>,
}

pub(super) fn ask_to_start_over(painter: &mut Painter, area: Rect) {
    ask(
        painter,
        area,
        "Start over?",
        "This empties the room's slots and restarts all its windows. It cannot be undone.",
    );
}

fn ask(painter: &mut Painter, area: Rect, title: &str, question: &str) {
    let keys = [(Action::Confirm, "yes"), (Action::Back, "no")];
    painter.dialog(area, title, &[(question.to_owned(), Style::new())], &keys);
}

impl PlayScreen {
    pub fn new(entry: Entry, sequel: Sequel, shell: &mut Shell) -> Self {
        shell.last_entry = Some(entry.clone());
        let mut screen = Self {
            shown: ShownGame::open(entry, &shell.context, shell),
            sequel,
            asking: None,
            last_key: None,
            outlook: Outlook::default(),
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

    /// Where a built-in level leads.
    fn next_place(&self) -> Option<(Place, Journey)> {
        let visit = self.shown.game.visit();
        let journey = Journey::read(visit.store());
        Some((journey.after(visit)?, journey))
    }

    fn next_in_pack(&self) -> Option<&Entry> {
        if let Sequel::Pack(pack) = &self.sequel { pack.after(self.entry()) } else { None }
    }

    fn outlook(&self) -> Outlook {
        let visit = self.shown.game.visit();
        let (onward, remark) = match self.next_place() {
            Some((next, journey)) => {
                let onward = match next {
                    Place::Ending => "the ending",
                    _ if Some(next) == Place::map() => "map",
                    Place::Level(_) => "next",
                };
                (onward, wins::milestone(visit, next, &journey))
            }
            None if visit.entry.id().is_some() => ("done", Some(wins::LAST_OF_ITS_GAME.to_owned())),
            None if matches!(self.sequel, Sequel::Endless(_)) || self.next_in_pack().is_some() => {
                ("next", None)
            }
            None => ("done", None),
        };
        Outlook { onward, remark }
    }

    fn request(&mut self, request: Request, shell: &Shell) {
        self.shown.act(request, shell);
        if self.shown.is_won() {
            self.outlook = self.outlook();
        }
    }

    fn map_key(&self) -> Option<KeyHint> {
        self.entry().is_on_the_map().then_some((Action::Map, "map"))
    }

    fn watch(&mut self, shell: &Shell) -> Nav {
        self.shown.game.add_help();
        Nav::open(Watch::new(self.entry(), None, shell))
    }

    fn go_on(&mut self) -> Nav {
        let (place, in_pack) = (self.next_place(), self.next_in_pack().cloned());
        match (std::mem::replace(&mut self.sequel, Sequel::Campaign), place, in_pack) {
            (Sequel::Endless(endless), ..) => Nav::Replace(Destination::Endless(endless)),
            (_, Some((place, _)), _) if Some(place) == Place::map() => to_the_map(),
            (sequel, Some((place, _)), _) => Nav::Replace(Destination::of(place, sequel)),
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
            Action::Watch if is_won => return self.watch(shell),
            Action::Use if is_won => return self.go_on(),
            Action::Restart if is_won => self.shown.game.play_again(),
            Action::Watch => self.asking = Some(action),
            _ if !is_won && self.shown.game.meaning(action.into()) == Meaning::Final => {
                self.asking = Some(action)
            }
            _ => self.request(action.into(), shell),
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
            return painter.dialog(area, "The door opens", &text, &[(Action::Use, "map")]);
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
        let Outlook { onward, remark } = self.outlook.clone();
        text.extend(remark.map(|remark| (remark, painter.theme.accent)));
        text.extend(recap.map(|recap| (tame(&recap, 230), Style::new())));
        let mut keys = vec![
            (Action::Use, onward),
            (Action::Restart, "again"),
            (Action::Watch, "watch par"),
            (Action::Share, share),
        ];
        keys.extend(can_follow.then_some((Action::Follow, "follow")));
        keys.extend(self.map_key().filter(|_| visit.entry.path() == Some(PathKind::Main)));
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
        keys.extend(self.map_key());
        keys.extend([(Action::Hint, hint), (Action::Help, "help"), (Action::Back, "back")]);
        let moment =
            Moment { frame: animation.frame(), pointer: shell.pointer, reveal: Reveal::WhatIsTaught };
        let mut picture = game.picture(moment, painter.theme);
        let recap = picture.recap.take();
        self.shown.scene(picture, keys).draw(painter, area);
        if let Some(victory) = game.visit().victory.as_ref().filter(|_| !animation.is_midway()) {
            self.draw_victory(painter, area, victory, recap, can_follow);
        } else if self.asking == Some(Action::StartOver) {
            ask_to_start_over(painter, area);
        } else if self.asking.is_some() {
            ask(
                painter,
                area,
                "Watch a solution?",
                "This gives the puzzle away, and your win will count as helped.",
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

//! The stack of screens.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::capabilities::Capabilities;
use super::input::bursts::FrontScreen;
use super::input::clicks::Clicks;
use super::input::{Button, Event};
use super::paint::{ClickTarget, Painter, centered, rows, wrap_lines};
use super::screens::{self, Input, Nav, Press, Screen};
use super::shell::Shell;
use super::theme::{self, Theme};
use super::{Start, layout};
use crate::error::Result;

use crate::play::context::Context;
use crate::settings::Glyphs;
use crate::settings::action::{Action, Scope};
use crate::settings::keys::Key;
use crate::settings::layouts::KeyboardLayout;

use crate::words::log::Tone;
use crate::words::notices;

pub struct App {
    pub shell: Shell,
    /// The last one gets the keys.
    screens: Vec<Box<dyn Screen>>,
    hits: Vec<(Rect, ClickTarget)>,
    clicks: Clicks<ClickTarget>,
    layout: KeyboardLayout,
    /// Files may have changed since they were last read.
    stale: bool,
}

pub enum Flow {
    Go,
    Redraw,
    Suspend,
    Quit,
}

impl App {
    pub fn new(context: Context, capabilities: Capabilities, start: Start, now: Instant) -> Result<Self> {
        let store = context.store.clone();
        let settings = store.settings.read()?;
        let neighbors = store.claims.neighbors();
        let mut shell = Shell {
            context,
            now,
            settings,
            capabilities,
            neighbors,
            last_entry: None,
            left_room: None,
            route_to_record: None,
            pointer: None,
            clipboard: None,
            notices: Vec::new(),
            parting_words: Vec::new(),
        };
        if let Some(why) = store.why_in_memory() {
            shell.warn(format!("The data directory cannot be used: {why}"));
        }
        let screens = screens::opening(start, &mut shell)?;
        let mut app = Self {
            shell,
            screens,
            hits: Vec::new(),
            clicks: Clicks::default(),
            layout: capabilities.keyboard_layout,
            stale: false,
        };
        app.deliver_notices();
        Ok(app)
    }

    /// Files may have changed, or a search finished.
    pub fn wake(&mut self) {
        self.stale = true;
    }

    fn scope(&self) -> Scope {
        self.screens.last().map_or(Scope::Play, |top| top.scope())
    }

    pub fn wants_the_mouse(&self) -> bool {
        self.shell.settings.mouse && !self.screens.last().is_some_and(|top| top.has_text_to_select())
    }

    fn action_of(&self, key: Key) -> Option<Action> {
        self.press(key, None).action
    }

    fn press(&self, key: Key, typed: Option<char>) -> Press {
        let (keys, scope) = (&self.shell.settings.keys, self.scope());
        let key = self.layout.translate(key, keys);
        let by_habit = match (key, scope) {
            (Key::Ctrl('s'), Scope::Editor) => Some(Action::Save),
            (Key::Ctrl('y'), _) => Some(Action::Redo),
            _ => None,
        };
        let action = key.to_bindable().and_then(|key| keys.action(key, scope)).or(by_habit);
        Press { key, action: action.filter(|action| self.shell.policy().allows(*action)), typed }
    }

    pub fn handle(&mut self, event: Event, now: Instant) -> Flow {
        self.shell.now = now;
        let is_typing = self.is_typing();
        let input = match self.clipboard_for(&event).map_or(event, Event::Paste) {
            Event::Cursor(at) => {
                self.shell.capabilities.apply_test_glyph_width(at.x);
                return Flow::Go;
            }
            Event::TakeBack(keys) => {
                if let Some(top) = self.screens.last_mut() {
                    top.take_back(keys, &self.shell);
                }
                return Flow::Go;
            }
            Event::MouseUp => {
                self.screens.iter_mut().for_each(|screen| screen.on_mouse_up());
                return Flow::Go;
            }
            Event::Hover(at) => {
                self.shell.pointer = match self.hit_at(at) {
                    Some(ClickTarget::Cell { pane, at }) => Some((pane, at)),
                    _ => None,
                };
                return Flow::Go;
            }
            Event::Key(Key::Alt(_), _) if !is_typing => return Flow::Go,
            Event::Key(key, typed) => {
                self.shell.pointer = None;
                self.clicks.key_pressed();
                self.layout.observe(key);
                Input::Press(self.press(key, typed))
            }
            Event::Scroll(dir) => Input::Scroll(dir),
            Event::Paste(text) if is_typing => Input::Paste(text),
            Event::Paste(text) => {
                self.shell.notices.clear();
                let nav = screens::pasted(&text, &mut self.shell);
                self.navigate(nav);
                return Flow::Go;
            }
            Event::Mouse(button, at) if !self.click_counts(button, at) => return Flow::Go,
            Event::Mouse(button, at) => match self.hit_at(at) {
                Some(ClickTarget::Action(action)) if button == Button::Left => {
                    let Some(key) = self.shell.settings.keys.keys(action).first() else { return Flow::Go };
                    Input::Press(self.press(*key, None))
                }
                Some(hit @ ClickTarget::Cell { .. }) => Input::Click(hit, button),
                _ if matches!(button, Button::Drag | Button::RightDrag) => {
                    self.screens.iter_mut().for_each(|screen| screen.on_drag_off_board());
                    return Flow::Go;
                }
                Some(hit) => Input::Click(hit, button),
                None => return Flow::Go,
            },
        };
        let Some(top) = self.screens.last_mut() else { return Flow::Quit };
        self.shell.notices.clear();
        match input {
            Input::Press(Press { typed: Some(_), .. }) if is_typing => {}
            Input::Press(Press { action: Some(Action::Quit), .. }) => return Flow::Quit,
            Input::Press(Press { action: Some(Action::Suspend), .. }) => return Flow::Suspend,
            Input::Press(Press { key: Key::Ctrl('l'), action: None, .. }) if !is_typing => {
                return Flow::Redraw;
            }
            Input::Press(Press { key: Key::Char(c), action: None, .. })
                if c.is_alphabetic() && !c.is_ascii() =>
            {
                self.shell.warn(format!(
                    "No action has the key {c}. Try a Latin layout, or give it one in Settings."
                ));
            }
            _ => {}
        }
        let nav = top.handle_input(input, &mut self.shell);
        self.navigate(nav);
        if self.screens.is_empty() { Flow::Quit } else { Flow::Go }
    }

    /// What `event` pastes, where the terminal leaves that to the game.
    fn clipboard_for(&self, event: &Event) -> Option<String> {
        let asks_to_paste = match event {
            Event::Key(key @ Key::Ctrl('v'), _) => self.action_of(*key).is_none(),
            // The editor erases with the right button.
            Event::Mouse(Button::Right, _) => self.scope() != Scope::Editor || self.is_typing(),
            _ => false,
        };
        self.shell.capabilities.read_clipboard.filter(|_| asks_to_paste).and_then(|read| read())
    }

    fn click_counts(&mut self, button: Button, at: Position) -> bool {
        // A second click on a cell uses what the first has walked to.
        let is_repeatable = |hit: &ClickTarget| {
            matches!(hit, ClickTarget::Cell { .. } | ClickTarget::Action(Action::Undo | Action::Redo))
        };
        self.clicks.counts(button, at, self.hit_at(at).filter(is_repeatable), self.shell.now)
    }

    fn hit_at(&self, at: Position) -> Option<ClickTarget> {
        self.hits.iter().rfind(|(area, _)| area.contains(at)).map(|(_, hit)| *hit)
    }

    fn navigate(&mut self, nav: Nav) {
        let kept = match nav {
            Nav::Stay | Nav::Open(_) => self.screens.len(),
            Nav::Back | Nav::Replace(_) => self.screens.len().saturating_sub(1),
            Nav::Jump(_) => self.screens.len().min(1),
        };
        for screen in self.screens.split_off(kept).into_iter().rev() {
            screen.close(&mut self.shell);
            self.hits.clear();
        }
        let opened = match nav {
            Nav::Stay => return,
            Nav::Open(screen) => Some(screen),
            Nav::Replace(destination) | Nav::Jump(destination) => destination.open(&mut self.shell),
            Nav::Back => None,
        };
        self.clicks.screen_changed();
        match (opened, self.screens.last_mut()) {
            (Some(screen), _) => self.screens.push(screen),
            (None, Some(screen)) => screen.on_uncovered(&mut self.shell),
            (None, None) => {}
        }
    }

    /// Takes in changed files, finished searches and the passing of time.
    pub fn advance(&mut self, now: Instant) {
        self.shell.now = now;
        if std::mem::take(&mut self.stale) {
            self.find_neighbors();
            self.screens.iter_mut().for_each(|screen| screen.refresh(&mut self.shell));
        }
        if let Some(top) = self.screens.last_mut() {
            let nav = top.advance(&mut self.shell);
            self.navigate(nav);
        }
        self.deliver_notices();
    }

    /// Says whether they have changed.
    fn find_neighbors(&mut self) -> bool {
        let neighbors = self.shell.context.store.claims.updated_neighbors(&self.shell.neighbors);
        std::mem::replace(&mut self.shell.neighbors, neighbors) != self.shell.neighbors
    }

    /// Says whether there were any.
    fn deliver_notices(&mut self) -> bool {
        let news = self.shell.context.store.notices.take();
        let has_news = !news.is_empty();
        self.shell
            .notices
            .extend(news.into_iter().map(|notice| (notices::tone(&notice), notices::sentence(notice))));
        if let Some(top) = self.screens.last_mut() {
            top.take_notices(&mut self.shell.notices);
        }
        has_news
    }

    /// Writes what can wait until after a frame, and says whether the frame is now out of date.
    pub fn after_frame(&mut self) -> bool {
        self.screens.iter_mut().for_each(|screen| screen.after_frame());
        // A killed window changes no file, so it is looked for after every event.
        self.stale |= !self.shell.neighbors.is_empty() && self.find_neighbors();
        self.deliver_notices() || self.stale
    }

    /// Closes every screen, and gives what is left to tell the player.
    pub fn close(mut self) -> Vec<String> {
        self.after_frame();
        while let Some(screen) = self.screens.pop() {
            screen.close(&mut self.shell);
        }
        self.shell.parting_words
    }

    pub fn repair(&mut self) {
        // What happened to the directory comes before what that means for the level.
        self.deliver_notices();
        self.screens.iter_mut().for_each(|screen| screen.repair());
        self.wake();
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.screens.last()?.deadline()
    }

    #[cfg(test)]
    pub fn cells_shown(&self) -> usize {
        self.hits.iter().filter(|(_, hit)| matches!(hit, ClickTarget::Cell { .. })).count()
    }

    #[cfg(test)]
    pub fn is_on_a_board(&self, at: Position) -> bool {
        matches!(self.hit_at(at), Some(ClickTarget::Cell { .. }))
    }

    /// Where the last frame had this cell.
    #[cfg(test)]
    pub fn area_of(&self, pane: usize, at: crate::games::grid::Pos) -> Option<Rect> {
        self.hits.iter().find(|(_, hit)| *hit == ClickTarget::Cell { pane, at }).map(|(area, _)| *area)
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (theme, mut area) = (Theme::new(&self.shell.settings, self.shell.capabilities), buffer.area);
        if theme.base != Style::new() {
            buffer.set_style(area, theme.base);
        }
        let mut painter =
            Painter { buffer, theme: &theme, keymap: &self.shell.settings.keys, click_targets: Vec::new() };
        if layout::is_large_enough(area) {
            if self.shell.context.store.why_in_memory().is_some() {
                let warning = " WARNING: slots are in memory only ";
                painter
                    .draw_line(rows(area, 0, 1), Line::styled(warning, theme.warning.reversed()).centered());
                area = rows(area, 1, u16::MAX);
            }
            let lowest = self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0);
            self.screens[lowest..].iter().for_each(|screen| screen.draw(&mut painter, area, &self.shell));
            if !self.shell.notices.is_empty() {
                let style = |tone| if tone == Tone::Warning { theme.warning } else { theme.accent };
                let notices = Vec::from_iter(
                    self.shell.notices.iter().map(|(tone, text)| (text.clone(), style(*tone))),
                );
                let hits = std::mem::take(&mut painter.click_targets);
                painter.draw_dialog(area, "Notice", &notices, &[]);
                painter.click_targets = hits;
            }
        } else {
            let text =
                format!("Terminal too small: {}x{}. Salo needs 40x24 or 80x12.", area.width, area.height);
            let lines = wrap_lines(&text, area.width, theme.warning);
            painter.draw_lines(
                centered(area, area.width, lines.len() as u16),
                lines.into_iter().map(Line::centered),
            );
        }
        self.hits = painter.click_targets;
        if theme.ascii {
            let keeps_words =
                self.shell.settings.glyphs == Glyphs::Auto && self.shell.capabilities.has_unicode();
            theme::to_ascii(buffer, keeps_words);
        }
    }
}

impl FrontScreen for App {
    fn is_typing(&self) -> bool {
        self.screens.last().is_some_and(|top| top.is_typing())
    }

    fn allows_in_burst(&self, key: Key) -> bool {
        match self.screens.last() {
            // Enter closes a text field, so whatever followed it would be played as keys.
            Some(top) if top.is_typing() => key != Key::Enter,
            Some(top) => top.allows_in_burst(self.press(key, None)),
            None => false,
        }
    }
}

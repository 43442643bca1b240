//! The screen on which the player looks after their own levels, worlds and packs.

mod rows;
mod tasks;

use std::path::Path;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use rows::{Kind, Row, Task};
use tasks::Question;

use super::preview::{self, list_and_side};
use super::{Input, Nav, Screen, menu_input};
use crate::error::display_path;
use crate::games::audit::AuditSummary;
use crate::games::grid::Dir;
use crate::games::pack::PackContents;
use crate::job::Job;
use crate::settings::action::Action;
use crate::settings::keys::Key;
use crate::store::library::packs::OwnPack;
use crate::store::typed_path;
use crate::text::{pluralize, sanitize};
use crate::ui::paint::{KeyHint, Painter, centered, padded, rows, wrap_lines};
use crate::ui::shell::Shell;
use crate::ui::text_field::TextField;
use crate::words::log::Tone;

const MOST_TYPED_AHEAD: usize = 10_000;

enum Mode {
    Browsing,
    /// These two have the chosen line of their menu.
    Choosing(usize),
    Moving(usize),
    Reordering,
    Asking(Question, TextField),
    /// Before an export, with what has been typed ahead.
    Checking(PackContents, Job<AuditSummary>, Vec<Input>),
}

pub struct LibraryScreen {
    packs: Vec<OwnPack>,
    /// Never empty.
    rows: Vec<Row>,
    chosen: usize,
    mode: Mode,
    message: Option<(Tone, String)>,
}

impl LibraryScreen {
    /// It opens on `path`, if that is in the list.
    pub fn new(path: Option<&Path>, shell: &Shell) -> Self {
        let mut screen =
            Self { packs: Vec::new(), rows: Vec::new(), chosen: 0, mode: Mode::Browsing, message: None };
        screen.read(shell);
        path.inspect(|path| screen.choose(path));
        screen
    }

    fn read(&mut self, shell: &Shell) {
        self.packs = shell.context.store.library.all_packs();
        self.rows = rows::of(&self.packs);
        self.chosen = self.chosen.min(self.rows.len() - 1);
    }

    fn choose(&mut self, path: &Path) {
        let is_it = |row: &Row| row.path == path && !matches!(row.kind, Kind::NewPack);
        self.chosen = self.rows.iter().position(is_it).unwrap_or(self.chosen);
    }

    fn row(&self) -> &Row {
        &self.rows[self.chosen]
    }

    fn keys(&self) -> Vec<KeyHint> {
        let arrows = Action::Go(Dir::Up);
        match self.mode {
            Mode::Reordering => vec![(arrows, "earlier or later"), (Action::Use, "done")],
            Mode::Browsing => {
                let mut keys = vec![(arrows, "move"), (Action::Use, "choose")];
                let shortcuts =
                    [(Task::Edit, (Action::Edit, "edit")), (Task::Delete, (Action::Erase, "delete"))];
                keys.extend(
                    shortcuts
                        .iter()
                        .filter(|(task, _)| self.row().tasks().contains(task))
                        .map(|(_, key)| *key),
                );
                keys.extend([(Action::Undo, "undo a delete"), (Action::Back, "back")]);
                keys
            }
            _ => vec![(arrows, "move"), (Action::Use, "choose"), (Action::Back, "back")],
        }
    }

    /// For the side of the list, when the chosen row is not a level.
    fn about(&self) -> Vec<String> {
        let row = self.row();
        let Some(pack) = self.packs.get(row.pack).filter(|_| !matches!(row.kind, Kind::NewPack)) else {
            return vec![
                "A pack is a set of levels, in worlds if you like, that can go to a friend as one file."
                    .into(),
            ];
        };
        let levels = pack.levels().filter(|level| level.path.starts_with(&row.path)).count();
        let mut lines = vec![match pack.author.as_str() {
            "" if pack.is_loose => format!("{}. The editor saves new ones here.", pluralize(levels, "level")),
            "" => format!("{}.", pluralize(levels, "level")),
            author => format!("{}, by {author}.", pluralize(levels, "level")),
        }];
        lines.push(display_path(&row.path));
        lines.extend(pack.skipped.iter().map(|fault| format!("Skipped {fault}")));
        lines
    }

    fn destination_name(&self, row: &Row) -> String {
        match row.kind {
            Kind::World => format!("{}: {}", sanitize(&self.packs[row.pack].name, 20), row.title),
            _ => row.title.clone(),
        }
    }
}

fn draw_menu(painter: &mut Painter, area: Rect, title: &str, items: &[String], chosen: usize) {
    let inside =
        painter.draw_popup(centered(area, 38, items.len().min(100) as u16 + 2), &sanitize(title, 30));
    painter.draw_list(inside, items.len(), chosen, |index| Line::raw(items[index].clone()));
}

impl Screen for LibraryScreen {
    fn draw(&self, painter: &mut Painter, whole: Rect, _: &Shell) {
        let (theme, area) = (painter.theme, painter.draw_footer(whole, &self.keys()));
        painter.draw_header(rows(area, 0, 1), "SALO", "My levels and packs", "");
        let message = self.message.as_ref().map_or(Vec::new(), |(tone, text)| {
            wrap_lines(
                text,
                padded(area).width,
                if *tone == Tone::Warning { theme.warning } else { theme.accent },
            )
        });
        // Two rows are kept for it, so that a short one moves nothing.
        let body = rows(area, 1, area.height.saturating_sub(1 + message.len().clamp(2, 4) as u16));
        painter.draw_lines(padded(rows(area, 1 + body.height, u16::MAX)), message);

        let (list, side) = list_and_side(body);
        painter.draw_list(list, self.rows.len(), self.chosen, |index| {
            let row = &self.rows[index];
            let style =
                if matches!(row.kind, Kind::Level(_) | Kind::NewPack) { Style::new() } else { theme.accent };
            let is_held = index == self.chosen && matches!(self.mode, Mode::Reordering);
            Line::styled(
                format!("{}{}{}", "  ".repeat(row.depth), if is_held { "↑↓ " } else { "" }, row.title),
                style,
            )
        });
        match &self.row().kind {
            Kind::Level(entry) => preview::draw(painter, side, entry, None),
            _ => painter.draw_lines(
                side,
                self.about().iter().flat_map(|line| wrap_lines(line, side.width, Style::new())),
            ),
        }
        match &self.mode {
            Mode::Choosing(chosen) => {
                let tasks = Vec::from_iter(self.row().tasks().iter().map(|task| task.label().to_owned()));
                draw_menu(painter, area, &self.row().title, &tasks, *chosen);
            }
            Mode::Moving(chosen) => {
                let places =
                    Vec::from_iter(self.destinations().into_iter().map(|row| self.destination_name(row)));
                draw_menu(painter, area, "Move to", &places, *chosen);
            }
            Mode::Asking(question, text) => {
                let advice =
                    self.message.as_ref().map_or("Enter goes on, and Esc goes back.", |(_, trouble)| trouble);
                text.draw(painter, whole, question.title(), advice);
            }
            Mode::Checking(..) => {
                let text = [("The solver is checking each level.".to_owned(), Style::new())];
                painter.draw_dialog(whole, "Export", &text, &[(Action::Back, "stop")]);
            }
            Mode::Browsing | Mode::Reordering => {}
        }
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        self.message = None;
        match (std::mem::replace(&mut self.mode, Mode::Browsing), input.action()) {
            (Mode::Asking(question @ Question::ExportFile(_), mut text), _)
                if input.key() == Some(Key::Tab) =>
            {
                text.insert(&typed_path::completion(text.text_before_caret()));
                self.mode = Mode::Asking(question, text);
            }
            (Mode::Asking(question, mut text), _) => match input.type_into(&mut text) {
                Some(true) => self.answer(question, text.text(), shell),
                Some(false) => {}
                None => self.mode = Mode::Asking(question, text),
            },
            (Mode::Checking(..), _) if input.key() == Some(Key::Esc) => {}
            (Mode::Checking(pack, job, mut ahead), _) => {
                ahead.extend((ahead.len() < MOST_TYPED_AHEAD).then_some(input));
                self.mode = Mode::Checking(pack, job, ahead);
            }
            (Mode::Choosing(_) | Mode::Moving(_), _) if input.goes_back() => {}
            (Mode::Choosing(mut chosen), _) => match input.choose(&mut chosen, self.row().tasks().len()) {
                true => return self.begin(self.row().tasks()[chosen], shell),
                false => self.mode = Mode::Choosing(chosen),
            },
            (Mode::Moving(mut chosen), _) => match input.choose(&mut chosen, self.destinations().len()) {
                true => self.move_to(chosen, shell),
                false => self.mode = Mode::Moving(chosen),
            },
            (Mode::Reordering, _) if input.rows() != 0 => {
                self.shift(input.rows().signum(), shell);
                self.mode = Mode::Reordering;
            }
            (Mode::Reordering, _) | (Mode::Browsing, Some(Action::Library)) => {}
            (Mode::Browsing, Some(Action::Edit)) => return self.begin(Task::Edit, shell),
            (Mode::Browsing, Some(Action::Erase)) => return self.begin(Task::Delete, shell),
            (Mode::Browsing, Some(Action::Undo)) => self.undelete(shell),
            (Mode::Browsing, _) => {
                match (input.choose(&mut self.chosen, self.rows.len()), self.row().tasks()) {
                    (true, [only]) => return self.begin(*only, shell),
                    (true, _) => self.mode = Mode::Choosing(0),
                    (false, _) => return menu_input(&input, shell),
                }
            }
        }
        Nav::Stay
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        if let Mode::Checking(_, job, _) = &self.mode
            && let Some(findings) = job.poll()
            && let Mode::Checking(pack, _, ahead) = std::mem::replace(&mut self.mode, Mode::Browsing)
        {
            self.checked(pack, &findings);
            for input in ahead {
                if matches!(self.mode, Mode::Asking(..)) {
                    self.handle_input(input, shell);
                }
            }
        }
        Nav::Stay
    }

    fn is_typing(&self) -> bool {
        matches!(self.mode, Mode::Asking(..) | Mode::Checking(..))
    }

    fn on_uncovered(&mut self, shell: &mut Shell) {
        let path = self.row().path.clone();
        self.read(shell);
        self.choose(&path);
    }
}

//! Draws the library: the list, the details of the selected row, the last message, and any open menu or prompt.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::rows::{Row, RowKind, Task};
use super::{LibraryScreen, Mode};
use crate::error::display_path;
use crate::games::grid::Dir;
use crate::settings::action::Action;
use crate::text::{pluralize, sanitize};
use crate::ui::paint::{KeyHint, Painter, centered, padded, rows, wrap_lines};
use crate::ui::screens::preview;
use crate::ui::theme::Theme;
use crate::words::log::Tone;

/// The rows that are always left free for a message, so that a short one does not move the list.
const MIN_MESSAGE_HEIGHT: usize = 2;
const MAX_MESSAGE_HEIGHT: usize = 4;

const MENU_WIDTH: u16 = 38;
const MAX_MENU_ROWS: usize = 100;
const MAX_MENU_TITLE_CHARS: usize = 30;
const MAX_PACK_NAME_CHARS: usize = 20;

const ABOUT_PACKS: &str =
    "A pack is a set of levels, in worlds if you like, that can go to a friend as one file.";

impl LibraryScreen {
    pub(super) fn draw_screen(&self, painter: &mut Painter, screen: Rect) {
        let theme = painter.theme;
        let area = painter.draw_footer(screen, &self.key_hints());
        painter.draw_header(rows(area, 0, 1), "SALO", "My levels and packs", "");

        let message = self.message_lines(padded(area).width, theme);
        let message_height = message.len().clamp(MIN_MESSAGE_HEIGHT, MAX_MESSAGE_HEIGHT) as u16;
        let body = rows(area, 1, area.height.saturating_sub(1 + message_height));
        painter.draw_lines(padded(rows(area, 1 + body.height, u16::MAX)), message);

        let (list_area, details_area) = preview::split_area(body);
        painter.draw_list(list_area, self.rows.len(), self.selected, |index| self.row_line(index, theme));
        self.draw_details(painter, details_area);
        self.draw_popup(painter, screen, area);
    }

    pub(super) fn key_hints(&self) -> Vec<KeyHint> {
        let arrows = Action::Go(Dir::Up);
        if matches!(self.mode, Mode::Reordering) {
            return vec![(arrows, "earlier or later"), (Action::Use, "done")];
        }

        let mut hints = vec![(arrows, "move"), (Action::Use, "choose")];
        if matches!(self.mode, Mode::Browsing) {
            let tasks = self.selected_row().tasks();
            if tasks.contains(&Task::Edit) {
                hints.push((Action::Edit, "edit"));
            }
            if tasks.contains(&Task::Delete) {
                hints.push((Action::Erase, "delete"));
            }
            hints.push((Action::Undo, "undo a delete"));
        }
        hints.push((Action::Back, "back"));
        hints
    }

    fn message_lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let Some((tone, text)) = &self.message else { return Vec::new() };
        let style = if *tone == Tone::Warning { theme.warning } else { theme.accent };
        wrap_lines(text, width, style)
    }

    fn row_line(&self, index: usize, theme: &Theme) -> Line<'static> {
        let row = &self.rows[index];
        let indent = "  ".repeat(row.depth);
        let is_being_reordered = index == self.selected && matches!(self.mode, Mode::Reordering);
        let arrows = if is_being_reordered { "↑↓ " } else { "" };
        let style = match row.kind {
            RowKind::LooseLevels | RowKind::Pack | RowKind::World => theme.accent,
            RowKind::Level(_) | RowKind::NewPack => Style::new(),
        };
        Line::styled(format!("{indent}{arrows}{}", row.title), style)
    }

    /// Draws a picture of the selected level, or a description of any other row.
    fn draw_details(&self, painter: &mut Painter, area: Rect) {
        let paragraphs = match &self.selected_row().kind {
            RowKind::Level(entry) => {
                preview::draw(painter, area, entry, None);
                return;
            }
            RowKind::NewPack => vec![ABOUT_PACKS.to_owned()],
            RowKind::LooseLevels | RowKind::Pack | RowKind::World => self.describe_selected_folder(),
        };
        painter
            .draw_lines(area, paragraphs.iter().flat_map(|text| wrap_lines(text, area.width, Style::new())));
    }

    /// Returns paragraphs that say how many levels the folder has, where it is, and which files its pack skipped.
    fn describe_selected_folder(&self) -> Vec<String> {
        let folder = &self.selected_row().path;
        let pack = self.selected_pack();
        let levels = pluralize(pack.levels().filter(|level| level.path.starts_with(folder)).count(), "level");
        let summary = match pack.author.as_str() {
            "" if pack.is_loose => format!("{levels}. The editor saves new ones here."),
            "" => format!("{levels}."),
            author => format!("{levels}, by {author}."),
        };

        let mut paragraphs = vec![summary, display_path(folder)];
        paragraphs.extend(pack.skipped.iter().map(|error| format!("Skipped {error}")));
        paragraphs
    }

    /// Draws the menu or the dialog of the current mode. A menu leaves the key row showing.
    fn draw_popup(&self, painter: &mut Painter, screen: Rect, above_footer: Rect) {
        match &self.mode {
            Mode::TaskMenu { selected } => {
                let row = self.selected_row();
                let labels: Vec<String> = row.tasks().iter().map(|task| task.label().to_owned()).collect();
                draw_menu(painter, above_footer, &row.title, &labels, *selected);
            }
            Mode::MoveMenu { selected } => {
                let labels: Vec<String> =
                    self.move_targets().into_iter().map(|target| self.move_target_label(target)).collect();
                draw_menu(painter, above_footer, "Move to", &labels, *selected);
            }
            Mode::Typing(prompt, text) => {
                let advice = match &self.message {
                    Some((_, message)) => message,
                    None => "Enter goes on, and Esc goes back.",
                };
                text.draw(painter, screen, prompt.title(), advice);
            }
            Mode::CheckingExport(_) => {
                let text = [("The solver is checking each level.".to_owned(), Style::new())];
                painter.draw_dialog(screen, "Export", &text, &[(Action::Back, "stop")]);
            }
            Mode::Browsing | Mode::Reordering => {}
        }
    }

    /// Returns the name of a place in the move menu. A world's name is preceded by that of its pack.
    fn move_target_label(&self, target: &Row) -> String {
        match target.kind {
            RowKind::World => {
                let pack_name = sanitize(&self.packs[target.pack_index].name, MAX_PACK_NAME_CHARS);
                format!("{pack_name}: {}", target.title)
            }
            _ => target.title.clone(),
        }
    }
}

fn draw_menu(painter: &mut Painter, area: Rect, title: &str, labels: &[String], selected: usize) {
    const BORDER_ROWS: u16 = 2;
    let height = labels.len().min(MAX_MENU_ROWS) as u16 + BORDER_ROWS;
    let inside =
        painter.draw_popup(centered(area, MENU_WIDTH, height), &sanitize(title, MAX_MENU_TITLE_CHARS));
    painter.draw_list(inside, labels.len(), selected, |index| Line::raw(labels[index].clone()));
}

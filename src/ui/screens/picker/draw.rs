//! Draws the picker: the tabs, the list, and beside it the details of the selected row.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{Mode, PickerScreen};
use crate::format;
use crate::games::grid::Dir;
use crate::play::resume::level_to_follow;
use crate::play::session::Question;
use crate::settings::action::Action;
use crate::text::sanitize;
use crate::ui::paint::{ClickTarget, KeyHint, Painter, columns, padded, rows, wrap_lines};
use crate::ui::screens::preview;
use crate::ui::screens::questions::draw_question;
use crate::ui::shell::Shell;
use crate::words::packs::SOLVED_EARLIER;

const MAX_TAB_TITLE_CHARS: usize = 24;

impl PickerScreen {
    pub(super) fn draw_screen(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let above_footer = if self.mode == Mode::Typing {
            let last_row = area.height.saturating_sub(1);
            let keys = Line::styled("↑↓ move  Enter play  Esc show all", painter.theme.quiet);
            painter.draw_line(padded(rows(area, last_row, 1)), keys);
            rows(area, 0, last_row)
        } else {
            painter.draw_footer(area, &self.key_hints(shell))
        };
        self.draw_header(painter, rows(above_footer, 0, 1));

        if self.shows_filter() {
            self.draw_filter(painter, rows(above_footer, 1, 1));
        }
        let header_rows = 1 + u16::from(self.shows_filter());
        let (list_area, details_area) = preview::split_area(rows(above_footer, header_rows, u16::MAX));
        let suggested = self.suggested_row();
        let theme = painter.theme;
        painter.draw_list(list_area, self.list.rows.len(), self.list.selected, |index| {
            self.row_text(index, suggested, theme).into_line(list_area.width, theme)
        });
        self.draw_details(painter, details_area);

        if self.mode == Mode::AskingToEdit {
            draw_question(painter, area, Question::EditCopy, true);
        }
    }

    pub(super) fn key_hints(&self, shell: &Shell) -> Vec<KeyHint> {
        let mut hints = vec![
            (Action::Go(Dir::Up), "move"),
            (Action::Use, "play"),
            (Action::FIND, "find"),
            (Action::NextPane, "game or pack"),
        ];
        if level_to_follow(&shell.neighbors, None).is_some() {
            hints.push((Action::Follow, "follow"));
        }
        hints.extend([
            if self.own_pack_folder().is_some() {
                (Action::Library, "arrange")
            } else {
                (Action::WorldMap, "map")
            },
            (Action::Edit, "edit a copy"),
            (Action::Share, "code"),
            (Action::Help, "help"),
            (Action::Back, "back"),
        ]);
        hints.retain(|(action, _)| match action {
            Action::WorldMap | Action::Share => shell.policy().may_open_any_level,
            _ => shell.policy().allows(*action),
        });
        hints
    }

    /// Draws the tabs at the left, and the number of solved levels at the right.
    fn draw_header(&self, painter: &mut Painter, area: Rect) {
        let world_count = self.list.pack.worlds.len();
        let solved: usize =
            (0..world_count).map(|world| self.list.solved_in_world(world, &self.journey)).sum();
        let total: usize = self.list.fingerprints.iter().map(Vec::len).sum();
        let status = format!("{solved}/{total} solved");
        painter.draw_header(area, "", "", &status);

        // Leave a margin at each end, and a space before the status.
        let tabs_width = area.width.saturating_sub(status.len() as u16 + 3);
        self.draw_tabs(painter, columns(padded(area), 0, tabs_width));
    }

    fn draw_tabs(&self, painter: &mut Painter, area: Rect) {
        let mut remaining = area;
        for index in self.first_visible_tab(area.width)..self.packs.len() {
            let label = self.tab_label(index);
            let tab_area = columns(remaining, 0, label.width() as u16);
            let style = if index == self.tab { painter.theme.accent } else { Style::new() };
            painter.draw_line(tab_area, Line::styled(label, style));
            painter.add_click_target(tab_area, ClickTarget::Tab(index));
            remaining = columns(remaining, tab_area.width, u16::MAX);
        }
    }

    /// Returns the earliest tab that the row can start with and still show all of the open tab.
    fn first_visible_tab(&self, width: u16) -> usize {
        let width_from =
            |first: usize| (first..=self.tab).map(|index| self.tab_label(index).width()).sum::<usize>();
        (0..=self.tab).find(|first| width_from(*first) <= usize::from(width)).unwrap_or(self.tab)
    }

    fn tab_label(&self, index: usize) -> String {
        let title = sanitize(&self.packs[index].title, MAX_TAB_TITLE_CHARS);
        if index == self.tab { format!("[{title}] ") } else { format!(" {title}  ") }
    }

    /// Draws a picture of the selected level, or the reason why there is none.
    fn draw_details(&self, painter: &mut Painter, area: Rect) {
        if let Some(error) = self.list.selected_error() {
            painter.draw_lines(area, wrap_lines(&error.to_string(), area.width, painter.theme.warning));
        }
        let Some(entry) = self.list.selected_entry() else { return };
        let mut picture_area = area;
        let fingerprint = format::fingerprint(&entry.level);
        if self.list.pack.earlier_versions.is_only_solved_earlier(fingerprint, &self.journey.progress) {
            let last_row = area.height.saturating_sub(1);
            painter
                .draw_line(rows(area, last_row, 1), Line::raw(format!("You {SOLVED_EARLIER}.")).centered());
            picture_area = rows(area, 0, last_row);
        }
        let best = self.journey.best(entry);
        if self.knows_pocket || self.shows_filter() {
            preview::draw_with_things(painter, picture_area, entry, best);
        } else {
            preview::draw(painter, picture_area, entry, best);
        }
    }
}

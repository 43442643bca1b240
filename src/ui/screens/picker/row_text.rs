//! Writes one row of the picker's list: a name at the left, and the player's progress at the right.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::PickerScreen;
use super::list::Row;
use crate::games::path_kind::PathKind;
use crate::games::{Level, Score};
use crate::text::{pluralize, wrap};
use crate::ui::art::Scenery;
use crate::ui::medals::Medals;
use crate::ui::theme::Theme;

/// A badge that shows nothing, and is as wide as a level's medals.
const BLANK_BADGE: &str = "   ";

/// The parts of a row, before they are fitted to the width of the list.
pub(super) struct RowText {
    /// What the row begins with in the painted style: the color of a world's rock, or the medals of a level.
    badge: Span<'static>,
    name: String,
    status: String,
    style: Style,
}

impl PickerScreen {
    /// Returns the text of the row at `index`. `suggested` is the row of the level that the player should try next.
    pub(super) fn row_text(&self, index: usize, suggested: Option<usize>, theme: &Theme) -> RowText {
        match self.list.rows[index] {
            Row::World(world) => self.world_text(world, theme),
            Row::Level { world, level } => {
                // On the selected row the medals use the row's color, since their own is unreadable on the highlight.
                let medal_style = if index == self.list.selected { Style::new() } else { theme.focus };
                let status = self.level_status(world, level, suggested == Some(index));
                self.level_text(world, level, status, medal_style, theme)
            }
            Row::Skipped(file) => RowText {
                badge: Span::raw(BLANK_BADGE),
                name: format!("! {}", self.list.pack.skipped[file].short_location()),
                status: "skipped".to_owned(),
                style: theme.warning,
            },
        }
    }

    fn world_text(&self, world: usize, theme: &Theme) -> RowText {
        let mut badge = Span::raw(BLANK_BADGE);
        if let Some(palette) = theme.palette(Scenery { world, side: 0 }) {
            badge = badge.style(palette.text_style(palette.text, palette.stone));
        }
        let solved = self.list.solved_in_world(world, &self.journey);
        RowText {
            badge,
            name: format!("{}. {}", world + 1, self.list.pack.worlds[world].title),
            status: format!("{solved}/{}", self.list.fingerprints[world].len()),
            style: theme.accent,
        }
    }

    fn level_text(
        &self,
        world: usize,
        level: usize,
        status: String,
        medal_style: Style,
        theme: &Theme,
    ) -> RowText {
        let entry = &self.list.pack.worlds[world].entries[level];
        let best = self.journey.progress.best(self.list.fingerprints[world][level]);
        let badge = match best {
            Some(_) if entry.level.as_pocket_room().is_some() => Span::styled(" √ ", medal_style),
            Some(best) => Medals::new(best.score, !best.ever_unaided, &entry.level).to_dots(medal_style),
            None => Span::raw(BLANK_BADGE),
        };

        let mut name = entry.name();
        // The bracket style does not show the badge, so it gets a text mark before the name instead.
        if theme.paint_options.is_none() {
            let mark = best.map_or(' ', |best| solved_mark(best.score, &entry.level));
            name = format!("{mark} {name}");
        }
        RowText { badge, name, status, style: Style::new() }
    }

    /// Returns what is shown at the right of a level's row, such as "par +2, help" or "next".
    fn level_status(&self, world: usize, level: usize, is_suggested: bool) -> String {
        let entry = &self.list.pack.worlds[world].entries[level];
        let fingerprint = self.list.fingerprints[world][level];

        let mut parts = Vec::new();
        if let Some(best) = self.journey.progress.best(fingerprint) {
            parts.push(describe_against_par(best.score, &entry.level));
            if !best.ever_unaided {
                parts.push("help".to_owned());
            }
        }
        if self.list.pack.earlier_versions.is_only_solved_earlier(fingerprint, &self.journey.progress) {
            parts.push("solved earlier".to_owned());
        }
        if self.journey.begun.contains(&fingerprint) {
            parts.push("begun".to_owned());
        }
        if !parts.is_empty() {
            return parts.join(", ");
        }

        match entry.path_kind() {
            _ if is_suggested => "next".to_owned(),
            Some(kind) if kind != PathKind::Main => kind.name().to_owned(),
            _ => String::new(),
        }
    }
}

impl RowText {
    /// Fits the row to a list that is `width` columns wide. The name is cut short if the status needs its room.
    pub(super) fn into_line(self, width: u16, theme: &Theme) -> Line<'static> {
        // The list's own mark for the selected row takes two columns, and a space follows the name.
        const RESERVED_COLUMNS: usize = 3;

        let mut line = if theme.paint_options.is_some() {
            Line::from(vec![self.badge, Span::raw(" ")])
        } else {
            Line::default()
        };
        let name_width =
            usize::from(width).saturating_sub(line.width() + self.status.len() + RESERVED_COLUMNS);
        let name = truncate(&self.name, name_width.max(1));
        let gap = " ".repeat(name_width.saturating_sub(name.width()) + 1);
        line.push_span(Span::styled(name + &gap + &self.status, self.style));
        line
    }
}

/// Returns as much of `text` as fits in `width` columns, even if that ends in the middle of a word.
fn truncate(text: &str, width: usize) -> String {
    // `wrap` breaks lines at spaces. With none left, it breaks at exactly `width` columns.
    const NO_BREAK_SPACE: &str = "\u{a0}";
    let one_word = text.replace(' ', NO_BREAK_SPACE);
    wrap(&one_word, width).swap_remove(0).replace(NO_BREAK_SPACE, " ")
}

/// Returns the mark before the name of a solved level: `*` if it was solved at par, and otherwise `+`.
fn solved_mark(best: Score, level: &Level) -> char {
    let is_at_par = !level.claims_more_windows_than(best) && level.par().is_some_and(|par| best <= par);
    if is_at_par { '*' } else { '+' }
}

/// Says how the player's best score compares with the level's par.
fn describe_against_par(best: Score, level: &Level) -> String {
    if level.claims_more_windows_than(best) || level.as_pocket_room().is_some() {
        return "solved".to_owned();
    }
    match level.par() {
        Some(par) if best <= par => "par".to_owned(),
        Some(par) if best.windows > par.windows => pluralize(best.windows, "window"),
        Some(par) => format!("par +{}", best.acts - par.acts),
        None => format!("best {}", best.acts),
    }
}

//! An ending: a few pages of text under a picture of a hall.
//!
//! With each page, three players walk a little further down the hall. The main ending's last page leads to the final
//! room, and the true ending's to the editor.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use web_time::Instant;

use super::hall::{Hall, MAX_PARAGRAPH_WIDTH};
use super::{Destination, Nav, Screen, ScreenInput, go_to_world_map};
use crate::editor::EditSubject;
use crate::games::Game;
use crate::games::grid::Dir;
use crate::play::journey::{Ending, Journey, LevelStatus};
use crate::play::session::Playlist;
use crate::settings::action::Action;
use crate::store::built_in;
use crate::store::entry::{LevelEntry, World};
use crate::ui::art::Scenery;
use crate::ui::paint::{Painter, padded, wrap_lines};
use crate::ui::shell::Shell;
use crate::ui::theme::Theme;
use crate::words::ending::Page;
use crate::words::voice::Voice;

const MIN_WIDTH_FOR_TWO_COLUMNS: u16 = 76;
const WORLD_TITLE_WIDTH: usize = 15;

/// The rows to reserve for the text, on screens that are at least [`WIDE_SCREEN`] columns wide and on narrower ones.
const WIDE_TEXT_HEIGHT: u16 = 10;
const NARROW_TEXT_HEIGHT: u16 = 19;
const WIDE_SCREEN: u16 = 80;

/// The screen that shows the ending, one page at a time.
pub struct EndingScreen {
    /// The player's progress, which the pages report.
    journey: Journey,
    hall: Hall,
    /// The worlds that the player knows of.
    worlds: Vec<World>,
    pages: &'static [Page],
    /// The index of the page that is showing.
    page: usize,
}

impl EndingScreen {
    pub fn new(ending: Ending, shell: &mut Shell) -> Self {
        shell.context.note_ending_shown();
        // The map opens beside the doorway of the last opened level, which after the ending should be the final room.
        shell.last_opened = built_in::final_room().cloned();
        let journey = Journey::read(&shell.context.store);
        let worlds = journey.known_campaign().worlds;
        let mut screen = Self {
            hall: Hall::through((0..worlds.len()).collect()),
            worlds,
            journey,
            pages: Page::all_of(ending),
            page: 0,
        };
        screen.turn_to_page(0, shell);
        screen
    }

    fn is_last_page(&self) -> bool {
        self.page + 1 == self.pages.len()
    }

    fn turn_to_page(&mut self, page: usize, shell: &Shell) {
        self.page = page;
        self.hall.walk_part_way(page + 1, self.pages.len(), shell);
    }

    /// Returns the text of the page that is showing.
    fn page_lines(&self, width: u16, theme: &Theme, voice: &Voice) -> Vec<Line<'static>> {
        let page = self.pages[self.page];
        let is_list = matches!(page, Page::Record | Page::Credits);

        let mut lines = vec![Line::styled(page.title(), theme.accent.bold())];
        for (index, paragraph) in page.paragraphs(&self.journey, voice).iter().enumerate() {
            if index == 0 || !is_list {
                lines.push(Line::default());
            }
            lines.extend(wrap_lines(paragraph, width.min(MAX_PARAGRAPH_WIDTH), Style::new()));
        }
        if page == Page::Record {
            lines.extend(self.record_table(width, theme));
        }
        lines
    }

    /// Returns a table of the player's results in every world, in one or two columns, with its legend.
    fn record_table(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let worlds = &self.worlds;
        let column_count = if width >= MIN_WIDTH_FOR_TWO_COLUMNS { 2 } else { 1 };
        let row_count = worlds.len().div_ceil(column_count);

        let mut lines = vec![Line::default(); row_count];
        for (index, world) in worlds.iter().enumerate() {
            let line = &mut lines[index % row_count];
            line.extend(self.world_record(index, world, theme));
            line.push_span("  ");
        }
        // Lines are centered, so a row with only one world must be as wide as the others.
        let table_width = lines.iter().map(Line::width).max().unwrap_or(0);
        for line in &mut lines {
            line.push_span(" ".repeat(table_width - line.width()));
        }

        let legend = if theme.paint_options.is_some() {
            "* at par  √ solved  · to do"
        } else {
            "* at par  + solved  . to do"
        };
        lines.push(Line::raw(legend));
        lines
    }

    /// Returns a world's number and name, and a mark for each of its rooms, padded to the longest world's width.
    fn world_record(&self, index: usize, world: &World, theme: &Theme) -> Vec<Span<'static>> {
        let max_rooms = self.worlds.iter().map(|world| world.entries.len()).max().unwrap_or(0);
        let mut spans = vec![Span::raw(format!("{} {:<WORLD_TITLE_WIDTH$}", index + 1, world.title))];
        spans.extend(world.entries.iter().map(|room| self.room_mark(room, index, theme)));
        spans.push(Span::raw(" ".repeat(max_rooms - world.entries.len())));
        spans
    }

    /// Returns the mark that says how well the player has done in `room`.
    fn room_mark(&self, room: &LevelEntry, world_index: usize, theme: &Theme) -> Span<'static> {
        let status = self.journey.level_status(room);
        let Some(palette) = theme.palette(Scenery { world: world_index, side: 0 }) else {
            return Span::raw(match status {
                LevelStatus::AtPar => "*",
                LevelStatus::Solved => "+",
                LevelStatus::New | LevelStatus::Begun => ".",
            });
        };
        match status {
            LevelStatus::AtPar => Span::styled("*", palette.text_style(palette.night, palette.gold.main)),
            LevelStatus::Solved => Span::styled("√", palette.text_style(palette.night, palette.ghost.main)),
            LevelStatus::New | LevelStatus::Begun => {
                Span::styled("·", palette.text_style(palette.text, palette.stone))
            }
        }
    }
}

impl Screen for EndingScreen {
    fn draw(&self, painter: &mut Painter, area: Rect, shell: &Shell) {
        let next_label = match self.pages[self.page] {
            Page::OneMoreDoor => "try it anyway",
            Page::YourTurn if shell.policy().may_manage_levels => "make a room",
            _ => "go on",
        };
        let area = painter.draw_footer(area, &[(Action::Use, next_label), (Action::Back, "map")]);
        let lines = self.page_lines(padded(area).width, painter.theme, &shell.voice());
        // Leave room for the longest page, so that the picture keeps its size from page to page.
        let longest_page = if area.width < WIDE_SCREEN { NARROW_TEXT_HEIGHT } else { WIDE_TEXT_HEIGHT };
        self.hall.draw_above(lines, longest_page, painter, area);
    }

    fn handle_input(&mut self, input: ScreenInput, shell: &mut Shell) -> Nav {
        match input.action() {
            Some(Action::Use | Action::Go(Dir::Right)) if !self.is_last_page() => {
                self.turn_to_page(self.page + 1, shell);
                Nav::Stay
            }
            Some(Action::Go(Dir::Left)) => {
                self.turn_to_page(self.page.saturating_sub(1), shell);
                Nav::Stay
            }
            Some(Action::Use)
                if self.pages[self.page] == Page::YourTurn && shell.policy().may_manage_levels =>
            {
                Nav::Jump(Destination::Editor(EditSubject::Blank(Game::Salo)))
            }
            Some(Action::Use) if self.pages[self.page] == Page::YourTurn => go_to_world_map(),
            Some(Action::Use) => match built_in::final_room() {
                Some(room) => Nav::Jump(Destination::level(room.clone(), Playlist::WorldMap)),
                None => Nav::Stay,
            },
            Some(Action::Back | Action::WorldMap) => go_to_world_map(),
            _ => Nav::Stay,
        }
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        self.hall.advance(shell.now);
        Nav::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.hall.deadline()
    }
}

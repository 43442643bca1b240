//! The ending. With each page, the players walk a little further down one last hall.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Destination, Input, Nav, Screen, Sequel};
use crate::games::about::About;
use crate::games::grid::{Dir, Grid, Pos};
use crate::games::salo::level::{Color, Level, Side, Tile};
use crate::games::window::WindowNumber;
use crate::play::journey::{self, Journey, Place, Standing};
use crate::settings::action::Action;
use crate::store::built_in;
use crate::store::entry::{Entry, World};
use crate::ui::art::Scenery;
use crate::ui::games::salo;
use crate::ui::games::salo::view::{Figure, RoomView};
use crate::ui::paint::{Painter, centered, padded, rows, wrap_lines};
use crate::ui::shell::Shell;
use crate::ui::theme::Theme;
use crate::ui::{banner, board};
use crate::words::ending::Page;

const HALL_LENGTH: u8 = 13;
const STEPS_PER_PAGE: u8 = 3;
const STEP: Duration = Duration::from_millis(140);

pub struct Ending {
    journey: Journey,
    hall: Level,
    page: usize,
    /// The column that the first player has walked to, and when they take the next step.
    column: u8,
    next_step: Option<Instant>,
}

impl Ending {
    pub fn new(shell: &mut Shell) -> Self {
        // So that the map opens beside the door that follows.
        shell.last_entry = built_in::final_room().cloned();
        let tiles = Grid::from_fn(HALL_LENGTH, 3, |at| match (at.x + 1, at.y) {
            (HALL_LENGTH, 1) => Tile::Door,
            (_, 1) => Tile::Floor,
            _ => Tile::Rock,
        });
        let hall = Level::new(About::default(), vec![Side { tiles, start: Pos::new(0, 1) }]);
        let journey = Journey::read(&shell.context.store);
        let mut ending = Self { journey, hall, page: 0, column: 0, next_step: None };
        ending.turn_to(0, shell);
        ending
    }

    fn goal(&self) -> u8 {
        STEPS_PER_PAGE * (self.page as u8 + 1) - 1
    }

    fn turn_to(&mut self, page: usize, shell: &Shell) {
        self.page = page;
        let walks = shell.settings.animation && self.column < self.goal();
        self.next_step = walks.then(|| shell.now + STEP);
        self.column = if walks { self.column } else { self.goal() };
    }

    fn draw_hall(&self, painter: &mut Painter, area: Rect) {
        let mut view = RoomView { facing: Dir::Right, ..RoomView::at_start(&self.hall, 0) };
        view.window.at.x = self.column;
        let follower = |(behind, color): (u8, Color)| {
            let at = Pos::new(self.column.checked_sub(behind)?, 1);
            Some(Figure { number: WindowNumber(behind + 1), at, color })
        };
        view.figures = [(1, Color::Blue), (2, Color::Red)].into_iter().filter_map(follower).collect();
        // The hall goes through the stone of every world.
        let world = usize::from(self.column) * journey::rooms().worlds.len() / usize::from(HALL_LENGTH - 1);
        let clickable = std::mem::take(&mut painter.click_targets);
        board::draw(painter, area, &*salo::board(view, world, painter.theme), 0);
        painter.click_targets = clickable;
    }

    /// A world's name, and the map's mark for each of its rooms.
    fn world_line(&self, index: usize, world: &World, theme: &Theme) -> Line<'static> {
        let palette = theme.palette(Scenery { world: index, side: 0 });
        let mark = |room: &Entry| {
            let standing = self.journey.standing(room);
            let Some(palette) = palette else {
                return Span::raw([".", ".", "+", "*"][standing as usize]);
            };
            match standing {
                Standing::AtPar => Span::styled("*", palette.text_style(palette.night, palette.gold.main)),
                Standing::Solved => Span::styled("√", palette.text_style(palette.night, palette.ghost.main)),
                Standing::New | Standing::Begun => {
                    Span::styled("·", palette.text_style(palette.text, palette.rock))
                }
            }
        };
        let most = journey::rooms().worlds.iter().map(|world| world.entries.len()).max().unwrap_or(0);
        let mut line = Line::raw(format!("{} {:<15}", index + 1, world.title));
        line.extend(world.entries.iter().map(mark));
        line.push_span(" ".repeat(most - world.entries.len()));
        line
    }

    fn lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let page = Page::ALL[self.page];
        let mut lines = vec![Line::styled(page.title(), theme.accent.bold())];
        let is_a_list = matches!(page, Page::Record | Page::Credits);
        for (index, paragraph) in page.paragraphs(&self.journey).iter().enumerate() {
            lines.extend((index == 0 || !is_a_list).then(Line::default));
            lines.extend(wrap_lines(paragraph, width.min(68), Style::new()));
        }
        if page == Page::Record {
            let worlds = journey::rooms().worlds.iter().enumerate();
            let worlds: Vec<Line> =
                worlds.map(|(index, world)| self.world_line(index, world, theme)).collect();
            let across = if width >= 76 { 2 } else { 1 };
            let down = worlds.len().div_ceil(across);
            let row = |row| {
                worlds
                    .iter()
                    .skip(row)
                    .step_by(down)
                    .flat_map(|line| [&line.spans[..], &["  ".into()]].concat())
            };
            lines.extend((0..down).map(|index| Line::from_iter(row(index))));
            let key = if theme.painting.is_some() {
                "* at par  √ solved  · to do"
            } else {
                "* at par  + solved  . to do"
            };
            lines.push(Line::raw(key));
        }
        lines
    }
}

impl Screen for Ending {
    fn draw(&self, painter: &mut Painter, area: Rect, _: &Shell) {
        let onward = if self.page + 1 == Page::ALL.len() { "try it anyway" } else { "go on" };
        let area = painter.draw_footer(area, &[(Action::Use, onward), (Action::Back, "map")]);
        let lines = self.lines(padded(area).width.min(78), painter.theme);
        // The picture has what the longest page leaves, so that it keeps its size from page to page.
        let words = (lines.len() as u16).max(if area.width < 80 { 19 } else { 10 }) + 1;
        let picture = rows(area, 0, area.height.saturating_sub(words).min(28));
        let logo = if picture.height >= 14 { banner::LOGO_ROWS } else { 0 };
        if let Some(palette) = painter.theme.palette(Scenery::default()) {
            painter.fill(picture, palette.text_style(palette.text, palette.night));
        }
        if picture.height >= 3 {
            banner::draw_logo(painter, rows(picture, 0, logo), 1);
            self.draw_hall(painter, rows(picture, logo, u16::MAX));
        }
        let below = rows(area, picture.height, u16::MAX);
        painter.draw_lines(
            centered(below, below.width, lines.len() as u16),
            lines.into_iter().map(Line::centered),
        );
    }

    fn handle_input(&mut self, input: Input, shell: &mut Shell) -> Nav {
        let place = match input.action() {
            Some(Action::Use | Action::Go(Dir::Right)) if self.page + 1 < Page::ALL.len() => {
                self.turn_to(self.page + 1, shell);
                None
            }
            Some(Action::Go(Dir::Left)) => {
                self.turn_to(self.page.saturating_sub(1), shell);
                None
            }
            Some(Action::Use) => built_in::final_room().map(Place::Level),
            Some(Action::Back | Action::Map) => Place::map(),
            _ => None,
        };
        place.map_or(Nav::Stay, |place| Nav::Jump(Destination::from_place(place, Sequel::Map)))
    }

    fn advance(&mut self, shell: &mut Shell) -> Nav {
        let now = shell.now;
        if self.next_step.is_some_and(|due| due <= now) {
            self.column += 1;
            self.next_step = (self.column < self.goal()).then(|| now + STEP);
        }
        Nav::Stay
    }

    fn deadline(&self) -> Option<Instant> {
        self.next_step
    }
}

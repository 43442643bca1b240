//! A doorway on the map, in both styles. Its frame says which path it is on, and its opening how far the player has got.

use ratatui::text::Line;

use crate::games::grid::Pos;
use crate::games::path::PathKind;
use crate::games::salo::level::Color;
use crate::games::salo::map::{Area, Doorway, Leads};
use crate::games::salo::rules::Window;
use crate::play::journey::{Place, Standing};
use crate::play::map::{MapPlay, place_behind};
use crate::store::entry::{Entry, Source};
use crate::ui::art::{BLACK, Canvas, Palette, Size, WHITE};
use crate::ui::board::filled;
use crate::ui::games::salo::painted::lamp;
use crate::ui::panel::Panel;
use crate::ui::theme::Theme;

pub struct ShownDoorway {
    pub at: Pos,
    /// At most three characters.
    name: String,
    path: PathKind,
    opening: Opening,
    /// The color of each switch that it needs, and whether that is on.
    lamps: Vec<(Color, bool)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Opening {
    Shut,
    /// The main path goes on here, with a room that is new.
    Next,
    Open(Standing),
}

impl ShownDoorway {
    pub fn of(play: &MapPlay, doorway: Doorway, window: &Window) -> Self {
        let (name, path) = match (doorway.leads, place_behind(doorway)) {
            (Leads::Room(PathKind::Secret, _), _) => ("?".to_owned(), PathKind::Secret),
            (_, Some(Place::Level(Entry { source: Source::BuiltIn { number, path, .. }, .. }))) => {
                (number.to_string(), *path)
            }
            (Leads::LastRoom, _) => ("!".to_owned(), PathKind::Secret),
            _ => ("END".to_owned(), PathKind::Main),
        };
        let opening = match play.standing(doorway) {
            Standing::New if play.lock_of(doorway, window).is_some() => Opening::Shut,
            Standing::New if place_behind(doorway) == play.next => Opening::Next,
            standing => Opening::Open(standing),
        };
        let switches = (path == PathKind::Secret).then(|| play.map.switches_in(Area::of(doorway.at)));
        let lamps = switches
            .into_iter()
            .flatten()
            .map(|index| (play.map.level.switches[index].color, window.things.switch_on(index)));
        Self { at: doorway.at, name, path, opening, lamps: lamps.collect() }
    }

    /// Each opening has a mark of its own, so that none is told by color alone.
    fn mark(&self) -> char {
        match self.opening {
            Opening::Shut => '=',
            Opening::Next => '>',
            Opening::Open(Standing::New) => ' ',
            Opening::Open(Standing::Begun) => '~',
            Opening::Open(Standing::Solved) => '+',
            Opening::Open(Standing::AtPar) => '*',
        }
    }

    pub fn painted(&self, (width, rows): Size, palette: &Palette) -> Canvas {
        let frame = match self.path {
            PathKind::Main => palette.gold,
            PathKind::Side => palette.iron,
            PathKind::Secret => palette.wizard,
        };
        let (inside, ink) = match self.opening {
            Opening::Shut => (frame.deep, frame.main),
            Opening::Next => (BLACK, palette.gold.light),
            Opening::Open(Standing::New) => (BLACK, frame.main),
            Opening::Open(Standing::Begun) => (palette.hint.dark, palette.hint.light),
            Opening::Open(Standing::Solved) => (palette.ghost.main, palette.night),
            Opening::Open(Standing::AtPar) => (WHITE.mix(palette.gold.light, 70), palette.night),
        };
        let mark = match self.mark() {
            '>' => '▲',
            '+' => '√',
            mark => mark,
        };
        let stone = if self.opening == Opening::Next { frame.main } else { frame.dark };
        let lettering = if self.opening == Opening::Next { palette.night } else { frame.light };
        let mut canvas = Canvas::new((width, rows), stone);
        let name_width = self.name.len() as u16;
        canvas.text(width.saturating_sub(name_width + u16::from(rows == 1)) / 2, 0, &self.name, lettering);
        if rows == 1 {
            if name_width < width {
                canvas.label(width - 1, 0, &mark.to_string(), ink, inside);
            }
            return canvas;
        }

        let post = (width / 6).max(1);
        canvas.shade(|x, y, stone| {
            let from_edge = x.min(width - 1 - x);
            let is_arch = rows > 2 && from_edge == post && y == 2;
            match y {
                0 if from_edge == 0 => palette.rock,
                2.. if from_edge >= post && !is_arch => inside,
                _ => stone,
            }
        });
        let row = rows.div_ceil(2).max(1);
        if self.lamps.is_empty() || self.opening != Opening::Shut {
            let marks = mark.to_string().repeat(if mark == '√' { 1 } else { 2 });
            canvas.text((width - marks.chars().count() as u16) / 2, row, &marks, ink);
            return canvas;
        }
        for ((color, is_on), x) in self.lamps.iter().zip(width.saturating_sub(self.lamps.len() as u16) / 2..)
        {
            let hue = if *color == Color::Red { palette.red } else { palette.blue };
            canvas.label(
                x,
                row,
                &lamp(*color, *is_on).to_string(),
                hue.light,
                if *is_on { hue.dark } else { inside },
            );
        }
        canvas
    }

    pub fn in_brackets(&self, (width, rows): Size, theme: &Theme) -> Vec<Line<'static>> {
        let (post, style) = match self.path {
            PathKind::Main => ('|', theme.accent),
            PathKind::Side => (':', theme.base),
            PathKind::Secret => ('?', theme.hint),
        };
        let style = if self.opening == Opening::Next { style.reversed() } else { style };
        let between_posts = |text: &str, fill| format!("{post}{}{post}", filled(text, fill, width - 2));
        let line = |row| match row {
            _ if rows == 1 => {
                let text = format!("{post}{}{}", self.name, self.mark());
                format!("{:<1$}", &text[text.len().saturating_sub(width.into())..], width.into())
            }
            0 => filled(&self.name, '_', width),
            _ => between_posts("", self.mark()),
        };
        (0..rows).map(|row| Line::styled(line(row), style)).collect()
    }
}

/// How to tell which path a doorway is on.
pub fn paths(theme: &Theme) -> &'static str {
    match theme.painting {
        Some(_) => "Gold doorways are the main path, silver ones side rooms, and violet secret.",
        None => "Doorways between | | are the main path, : : side rooms, and ? ? secret.",
    }
}

/// How to read the doorways, for help.
pub fn guide(theme: &Theme) -> Panel {
    let marks = match theme.painting {
        Some(_) => {
            "▲ is where the main path goes on. ~ is begun, √ solved, * solved at par, and = or a lamp shut."
        }
        None => "> is where the main path goes on. ~ is begun, + solved, * solved at par, and = shut.",
    };
    Panel::of_paragraphs("Doorways", &[paths(theme), marks])
}

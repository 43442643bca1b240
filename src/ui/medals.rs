//! The medals that a win can earn (solved, at par and unaided), and three ways to show them.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::art::{Canvas, Palette, Scenery, SpriteSheet};
use super::theme::Theme;
use crate::games::{Level, Score};

/// The marks are the light, main and dark shades of gold.
const STAR: SpriteSheet = SpriteSheet(
    "
    ....l....
    ...lmm...
    lllmmmmmm
    .lmmmmmd.
    ..mmmmm..
    ..mmdmm..
    .mmd.dmm.
    .md...dm.",
);

/// The size of a star together with its name, which is on the last row.
const STAR_WIDTH: u16 = 12;
const STAR_HEIGHT: u16 = 5;

/// The medals that a level offers, and which of them a win earned.
pub struct Medals(Vec<Medal>);

struct Medal {
    name: &'static str,
    is_earned: bool,
}

impl Medals {
    /// Returns the medals for winning `level` with `score`. A level that states no par offers no medal for it.
    pub fn new(score: Score, helped: bool, level: &Level) -> Self {
        let mut medals = vec![Medal { name: "solved", is_earned: true }];
        if let Some(is_at_par) = level.is_at_par(score) {
            medals.push(Medal { name: "at par", is_earned: is_at_par });
        }
        medals.push(Medal { name: "unaided", is_earned: !helped });
        Self(medals)
    }

    /// Returns the medals as a picture of stars if boards are painted and the stars fit, or else as one line of text.
    pub fn to_banner(&self, max_height: u16, theme: &Theme) -> Vec<Line<'static>> {
        let palette = theme.palette(Scenery::default());
        if let Some(palette) = &palette
            && max_height >= STAR_HEIGHT
        {
            return self.paint_stars(palette).lines(palette.depth).collect();
        }

        let mut line = Line::default();
        for medal in &self.0 {
            if !line.spans.is_empty() {
                line.push_span(" ");
            }
            line.push_span(match &palette {
                Some(palette) => medal.to_badge(palette),
                None => medal.to_checkbox(theme),
            });
        }
        vec![line]
    }

    /// Returns a dot for each medal, filled if it was earned, such as `●○●`. The span is always three cells wide.
    pub fn to_dots(&self, style: Style) -> Span<'static> {
        let dots: String = self.0.iter().map(|medal| if medal.is_earned { '●' } else { '○' }).collect();
        Span::styled(format!("{dots:<3}"), style)
    }

    fn paint_stars(&self, palette: &Palette) -> Canvas {
        let mut canvas = Canvas::new((STAR_WIDTH * self.0.len() as u16, STAR_HEIGHT), palette.night);
        for (medal, index) in self.0.iter().zip(0..) {
            medal.paint_star(&mut canvas, index * STAR_WIDTH, palette);
        }
        canvas
    }
}

impl Medal {
    fn to_badge(&self, palette: &Palette) -> Span<'static> {
        let name = self.name;
        if self.is_earned {
            Span::styled(format!(" √ {name} "), palette.text_style(palette.night, palette.gold.main).bold())
        } else {
            Span::styled(format!(" × {name} "), palette.text_style(palette.iron.dark, palette.floor))
        }
    }

    fn to_checkbox(&self, theme: &Theme) -> Span<'static> {
        let name = self.name;
        if self.is_earned {
            Span::styled(format!("[x] {name}"), theme.accent)
        } else {
            Span::raw(format!("[ ] {name}"))
        }
    }

    /// Paints a gold or a gray star from column `left`, with the medal's name under it.
    fn paint_star(&self, canvas: &mut Canvas, left: u16, palette: &Palette) {
        for (x, y, mark) in STAR.marks(0) {
            let gold = match mark {
                'l' => palette.gold.light,
                'm' => palette.gold.main,
                _ => palette.gold.dark,
            };
            canvas.set_pixel(left + 1 + x, y, if self.is_earned { gold } else { palette.iron.deep });
        }

        let label = if self.is_earned { self.name.to_owned() } else { format!("× {}", self.name) };
        let ink = if self.is_earned { palette.gold.light } else { palette.iron.dark };
        let width = usize::from(STAR_WIDTH - 1);
        canvas.draw_text(left, STAR_HEIGHT - 1, &format!("{label:^width$}"), ink);
    }
}

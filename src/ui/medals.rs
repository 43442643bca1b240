//! The medals that a win can earn (solved, at par and unaided), and three ways to show them.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::art::{Canvas, Palette, Scenery, pixels_of};
use super::theme::Theme;
use crate::games::{Level, Score};

/// The marks are the light, main and dark shades of gold.
const STAR: &str = "
    ....l....
    ...lmm...
    lllmmmmmm
    .lmmmmmd.
    ..mmmmm..
    ..mmdmm..
    .mmd.dmm.
    .md...dm.";

/// The size of a star together with its name, which is on the last row.
const STAR_WIDTH: u16 = 11;
pub const STAR_HEIGHT: u16 = 5;

/// The medals that a level offers, and which of them a win earned.
pub struct Medals(Vec<Medal>);

struct Medal {
    name: &'static str,
    is_earned: bool,
    /// Whether the win was in the running for it. One with more windows than par has is not compared with par.
    is_contested: bool,
}

impl Medals {
    /// Returns the medals for winning `level` with `score`. A level that states no par offers no medal for it.
    pub fn new(score: Score, helped: bool, level: &Level) -> Self {
        let mut medals = vec![Medal { name: "solved", is_earned: true, is_contested: true }];
        if let Some(par) = level.par() {
            let is_earned = level.is_at_par(score) == Some(true);
            medals.push(Medal { name: "at par", is_earned, is_contested: score.windows <= par.windows });
        }
        medals.push(Medal { name: "unaided", is_earned: !helped, is_contested: true });
        Self(medals)
    }

    /// Returns the medals as a picture of stars, or `None` if boards are not painted.
    pub fn to_stars(&self, theme: &Theme) -> Option<(Canvas, Palette)> {
        let palette = theme.palette(Scenery::default())?;
        let mut canvas =
            Canvas::new((STAR_WIDTH * self.contested().count() as u16, STAR_HEIGHT), palette.night);
        for (medal, index) in self.contested().zip(0..) {
            medal.paint_star(&mut canvas, index * STAR_WIDTH, &palette);
        }
        Some((canvas, palette))
    }

    /// Returns the medals as one line of text.
    pub fn to_line(&self, theme: &Theme) -> Line<'static> {
        let palette = theme.palette(Scenery::default());
        let mut line = Line::default();
        for medal in self.contested() {
            if !line.spans.is_empty() {
                line.push_span(" ");
            }
            line.push_span(match &palette {
                Some(palette) => medal.to_badge(palette),
                None => medal.to_checkbox(theme),
            });
        }
        line
    }

    /// Returns a dot for each medal, filled if it was earned, such as `●○●`. The span is always three cells wide.
    pub fn to_dots(&self, style: Style) -> Span<'static> {
        let dots: String = self.0.iter().map(|medal| if medal.is_earned { '●' } else { '○' }).collect();
        Span::styled(format!("{dots:<3}"), style)
    }

    fn contested(&self) -> impl Iterator<Item = &Medal> {
        self.0.iter().filter(|medal| medal.is_contested)
    }
}

impl Medal {
    fn to_badge(&self, palette: &Palette) -> Span<'static> {
        let name = self.name;
        if self.is_earned {
            Span::styled(format!(" √ {name} "), palette.text_style(palette.night, palette.gold.main).bold())
        } else {
            Span::styled(format!(" × {name} "), palette.text_style(palette.iron.dark, palette.rock))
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
        for (x, y, mark) in pixels_of(STAR, 0) {
            let gold = match mark {
                'l' => palette.gold.light,
                'm' => palette.gold.main,
                _ => palette.gold.dark,
            };
            canvas.set_pixel(left + x, y, if self.is_earned { gold } else { palette.iron.deep });
        }

        let label = if self.is_earned { self.name.to_owned() } else { format!("× {}", self.name) };
        let ink = if self.is_earned { palette.gold.light } else { palette.iron.dark };
        let width = usize::from(STAR_WIDTH - 2);
        canvas.draw_text(left, STAR_HEIGHT - 1, &format!("{label:^width$}"), ink);
    }
}

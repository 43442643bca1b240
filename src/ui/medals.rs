//! What a win has earned: solved, at par and unaided.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::art::{Canvas, Palette, Scenery, Sheet};
use super::theme::Theme;
use crate::games::{Level, Score};

const STAR: Sheet = Sheet(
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

/// The columns that each star and its name take.
const STAR_WIDTH: u16 = 12;

/// Each one's name, and whether it was earned.
pub struct Medals(Vec<(&'static str, bool)>);

impl Medals {
    /// A level that states no par has no medal for it.
    pub fn of(score: Score, helped: bool, level: &Level) -> Self {
        let at_par = level.is_at_par(score).map(|is_at_par| ("at par", is_at_par));
        Self([("solved", true)].into_iter().chain(at_par).chain([("unaided", !helped)]).collect())
    }

    /// Stars if they are painted and there is `room` for five rows, or else one row.
    pub fn banner(&self, room: u16, theme: &Theme) -> Vec<Line<'static>> {
        let palette = theme.palette(Scenery::default());
        if let Some(palette) = palette.filter(|_| room >= 5) {
            return self.stars(&palette).lines(palette.depth).collect();
        }
        let medal = |(name, is_earned): &(&str, bool)| match (palette, is_earned) {
            (Some(palette), true) => {
                Span::styled(format!(" √ {name} "), palette.style(palette.night, palette.gold.main).bold())
            }
            (Some(palette), false) => {
                Span::styled(format!(" × {name} "), palette.style(palette.iron.dark, palette.floor))
            }
            (None, true) => Span::styled(format!("[x] {name}"), theme.accent),
            (None, false) => Span::raw(format!("[ ] {name}")),
        };
        vec![self.0.iter().flat_map(|earned| [Span::raw(" "), medal(earned)]).skip(1).collect()]
    }

    fn stars(&self, palette: &Palette) -> Canvas {
        let mut canvas = Canvas::new((STAR_WIDTH * self.0.len() as u16, 5), palette.night);
        for ((name, is_earned), left) in self.0.iter().zip((0..).step_by(STAR_WIDTH.into())) {
            let gold = palette.gold;
            for (x, y, shade) in STAR.marks(0) {
                let color = match shade {
                    _ if !is_earned => palette.iron.deep,
                    'l' => gold.light,
                    'm' => gold.main,
                    _ => gold.dark,
                };
                canvas.pixel(left + 1 + x, y, color);
            }
            let name = if *is_earned { (*name).to_owned() } else { format!("× {name}") };
            canvas.text(
                left,
                4,
                &format!("{name:^11}"),
                if *is_earned { gold.light } else { palette.iron.dark },
            );
        }
        canvas
    }

    /// Three cells: a lamp for each, lit if it was earned.
    pub fn lamps(&self, style: Style) -> Span<'static> {
        let lamps: String = self.0.iter().map(|(_, is_earned)| if *is_earned { '●' } else { '○' }).collect();
        Span::styled(format!("{lamps:<3}"), style)
    }
}

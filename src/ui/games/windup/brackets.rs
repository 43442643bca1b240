//! A Windup board in letters and boxes, for any terminal.
//!
//! ```text
//!  Bs-*-a.    the team, the support mark, a knob, the auto mark     B>Mo+2@
//!  *>Mo+2|    a knob, the facing, the kind and the charge           *<^sak
//!  ~@~--k'    the wind, and a loose knob underneath                 (compact)
//! ```

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::view::BoardView;
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Cell, Kind, Piece, Team};
use crate::ui::art::{Palette, Size};
use crate::ui::board::{Board, TilePlace, filled};
use crate::ui::paint::Painter;
use crate::ui::theme::Theme;
use crate::words::windup::board::{number, signed};

pub struct Brackets<'a> {
    pub view: BoardView<'a>,
}

pub fn initials(kind: Kind) -> &'static str {
    ["Mo", "At", "Re", "Ju", "Ro", "Co", "Bo", "Ba", "Gh"][kind as usize]
}

/// Five characters: facing, kind and charge.
pub fn label(piece: &Piece) -> String {
    let charge = match piece.charge {
        10.. => "++".to_owned(),
        ..=-10 => "--".to_owned(),
        charge => signed(charge),
    };
    format!("{}{}{charge:>2}", piece.facing.pointer(), initials(piece.kind))
}

fn team_mark(team: Team, theme: &Theme) -> Span<'static> {
    if team == Team::Wizard {
        Span::styled("W", theme.blue.bold())
    } else {
        Span::styled("B", theme.red.bold())
    }
}

impl Brackets<'_> {
    fn piece_rows(
        &self,
        index: usize,
        piece: &Piece,
        (width, height): Size,
        theme: &Theme,
    ) -> Vec<Vec<Span<'static>>> {
        let ink = team_mark(piece.team, theme).style.not_bold();
        let either = |has: bool, mark: &'static str, style: Style, edge: &'static str| {
            if has { Span::styled(mark, style) } else { Span::styled(edge, ink) }
        };
        let bold = Style::new().bold();
        let wind = |mark, edge| either(self.view.state.wind == piece.at, mark, theme.accent.reversed(), edge);
        let under = |edge| match (
            self.view.state.loose.has(piece.at),
            self.view.level.cells.get(piece.at) == Cell::Rest,
        ) {
            (true, true) => Span::styled("K", bold),
            (_, true) => Span::styled("_", bold),
            (loose, _) => either(loose, "k", bold, edge),
        };
        let support = |edge| either(piece.is_support(), "s", bold, edge);
        let auto = |edge| either(piece.auto, "a", bold, edge);
        let (team, text) = (team_mark(piece.team, theme), Span::styled(label(piece), ink.bold()));
        let number =
            number(self.view.level, index).filter(|number| *number < 10).map(|number| number.to_string());
        if height < 3 {
            let mut marks: String = piece.knobs.sides().map(Dir::pointer).collect();
            marks.extend(piece.is_support().then_some('s').into_iter().chain(piece.auto.then_some('a')));
            marks += under("").content.as_ref();
            marks.extend(number.filter(|_| marks.len() < 7));
            // The star says what the arrows are, unless every one of the seven columns is needed.
            let star = if piece.knobs.sides().next().is_some() && marks.len() < 7 { "*" } else { "" };
            let marks = Span::styled(format!("{:<7}", star.to_owned() + &marks), bold);
            return vec![vec![team, text, wind("@", " ")], vec![marks]];
        }
        let knob = |side, edge| either(piece.knobs.has(side), "*", bold, edge);
        // A wizard's box is heavier, so that the teams differ at a glance even with no color.
        let [flat, wall, top_right, bottom_left, bottom_right] = if piece.team == Team::Wizard {
            ["━", "┃", "┓", "┗━━", "┛"]
        } else {
            ["─", "│", "╮", "╰──", "╯"]
        };
        // A large tile has the same marks on a wider box.
        let stretch = if width >= 11 { 2 } else { 0 };
        let (edge, gap) =
            (|more: usize| Span::styled(flat.repeat(stretch + more), ink), || Span::raw(" ".repeat(stretch)));
        let side = || vec![Span::styled(format!("{wall}{}{wall}", " ".repeat(5 + 2 * stretch)), ink)];
        let mut rows = vec![
            vec![
                team,
                support(flat),
                edge(1),
                knob(Dir::Up, flat),
                edge(1),
                auto(flat),
                Span::styled(number.unwrap_or(top_right.to_owned()), ink),
            ],
            vec![knob(Dir::Left, wall), gap(), text, gap(), knob(Dir::Right, wall)],
            vec![
                wind("~@~", bottom_left),
                edge(0),
                knob(Dir::Down, flat),
                edge(1),
                under(flat),
                Span::styled(bottom_right, ink),
            ],
        ];
        if height >= 5 {
            rows.insert(2, side());
            rows.insert(1, side());
        }
        rows
    }

    fn ground_rows(&self, at: Pos, (width, height): Size, theme: &Theme) -> Vec<Vec<Span<'static>>> {
        let cell = self.view.level.cells.get(at);
        if cell == Cell::Void {
            return vec![vec![Span::styled(filled("", '░', width), theme.ground)]; height.into()];
        }
        let (loose, stops) = (self.view.state.loose.has(at), self.view.stops_at(at));
        let middle = match self.view.advice.filter(|dir| self.view.state.wind.toward(*dir) == at) {
            _ if self.view.state.wind == at => {
                Span::styled(if loose { "~@k" } else { "~@~" }, theme.accent.reversed())
            }
            _ if loose => Span::styled(" k ", Style::new().bold()),
            Some(dir) => Span::styled(dir.pointer().to_string().repeat(3), theme.hint.bold()),
            None if !stops.is_empty() => Span::styled(format!("{stops:^3}"), theme.accent),
            None => Span::styled(if cell == Cell::Floor { " . " } else { "   " }, theme.ground),
        };
        let (open, close) = match cell {
            Cell::Hole => ("((", "))"),
            Cell::Rest => ("__", "__"),
            _ => ("  ", "  "),
        };
        let mut rows = vec![Vec::new(); height.into()];
        rows[usize::from(height - 1) / 2] =
            vec![Span::styled(open, theme.hint), middle, Span::styled(close, theme.hint)];
        rows
    }
}

impl Board for Brackets<'_> {
    fn size(&self) -> Size {
        self.view.size()
    }

    fn tile_sizes(&self) -> &'static [Size] {
        &[(7, 2), (8, 2), (7, 3), (8, 3), (9, 3), (13, 5)]
    }

    fn focus(&self) -> Pos {
        self.view.focus()
    }

    fn palette(&self) -> Option<&Palette> {
        None
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos) {
        let (size, theme) = (place.size, painter.theme);
        let rows = match self.view.state.piece_at(at) {
            Some((index, piece)) => self.piece_rows(index, &piece, size, theme),
            None => self.ground_rows(at, size, theme),
        };
        let is_lit = [
            self.view.cursor.filter(|cursor| cursor.marks(at)).map(|_| at),
            self.view.spotlight,
            self.view.advice.map(|dir| self.view.state.wind.toward(dir)),
        ]
        .contains(&Some(at));
        let line = |spans| {
            Line::from(spans).centered().style(if is_lit { Style::new().reversed() } else { Style::new() })
        };
        painter.lines(place.area, rows.into_iter().map(line));
    }
}

//! The brackets style: a Windup board in letters and boxes, which any terminal can show.
//!
//! A piece is a box with its marks set into the edges:
//!
//! ```text
//! Bs─*─a2    the team, the support mark, a knob, the auto mark, and the piece's number
//! *>Mo+2│    a knob, then the facing, the kind and the charge
//! ~@~──k╯    the wind, and a loose knob underneath
//! ```
//!
//! On a tile of two rows, the same piece is compact:
//!
//! ```text
//! B>Mo+2@    the team, the facing, the kind, the charge, and the wind
//! *<^sak2    the sides that have knobs, then the same marks as above
//! ```

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::view::BoardView;
use crate::games::grid::{Dir, Pos};
use crate::games::windup::level::{Cell, Piece, PieceKind, Team};
use crate::ui::art::Size;
use crate::ui::board::{DrawableBoard, pad_centered};
use crate::ui::paint::{Painter, TilePlace};
use crate::ui::theme::Theme;
use crate::words::windup::board::{format_charge, piece_number};

/// The width of a [`piece_label`].
const LABEL_WIDTH: usize = 5;
/// The width of a piece in its compact form.
const COMPACT_WIDTH: usize = 7;

const BOLD: Style = Style::new().bold();

/// One row of text in a tile.
type Row = Vec<Span<'static>>;

/// A Windup board in the brackets style.
pub struct BracketsBoard<'a> {
    pub view: BoardView<'a>,
}

impl DrawableBoard for BracketsBoard<'_> {
    fn size(&self) -> Size {
        self.view.size()
    }

    fn tile_sizes(&self) -> &'static [Size] {
        &[(7, 2), (8, 2), (7, 3), (8, 3), (9, 3), (13, 5)]
    }

    fn focus(&self) -> Pos {
        self.view.focus()
    }

    fn draw_tile(&self, painter: &mut Painter, place: TilePlace, at: Pos) {
        draw_tile(&self.view, painter, place, at);
    }
}

/// Draws one cell of `view` as text.
pub fn draw_tile(view: &BoardView, painter: &mut Painter, place: TilePlace, at: Pos) {
    let theme = painter.theme;
    let rows = match view.state.piece_at(at) {
        Some((index, piece)) => PieceTile { view, index, piece, theme }.rows(place.size),
        None => GroundTile { view }.ground_rows(at, place.size, theme),
    };

    let stands_out = view.is_selected(at) || view.highlight == Some(at) || view.is_hinted(at);
    let style = if stands_out { Style::new().reversed() } else { Style::new() };
    let to_line = |row: Row| {
        let mut line = Line::from(row).style(style);
        let indent = usize::from(place.size.0).saturating_sub(line.width()) / 2;
        line.spans.insert(0, Span::raw(" ".repeat(indent)));
        line
    };
    painter.draw_text_tile(place, rows.into_iter().map(to_line).collect());
}

/// A cell with no piece, which is being drawn.
struct GroundTile<'a> {
    view: &'a BoardView<'a>,
}

impl GroundTile<'_> {
    /// Returns the rows of a cell that has no piece.
    fn ground_rows(&self, at: Pos, (width, height): Size, theme: &Theme) -> Vec<Row> {
        let (open, close) = match self.view.level.cells.get(at) {
            Cell::Void => {
                return vec![
                    vec![Span::styled(pad_centered("", '░', width), theme.terrain)];
                    height.into()
                ];
            }
            Cell::Hole => ("((", "))"),
            Cell::Rest => ("__", "__"),
            Cell::Floor => ("  ", "  "),
        };
        let mut rows = vec![Row::new(); height.into()];
        let middle = usize::from(height - 1) / 2;
        rows[middle] = vec![
            Span::styled(open, theme.hint),
            self.ground_center(at, theme),
            Span::styled(close, theme.hint),
        ];
        rows
    }

    /// Returns the three characters in the middle of a cell that has no piece. They show the most important of
    /// the wind, a loose knob, the hinted blow, and the blows that would stop here.
    fn ground_center(&self, at: Pos, theme: &Theme) -> Span<'static> {
        let view = self.view;
        let has_loose_knob = view.state.loose_knobs.has(at);
        if view.state.wind == at {
            return Span::styled(if has_loose_knob { "~@k" } else { "~@~" }, theme.accent.reversed());
        }
        if has_loose_knob {
            return Span::styled(" k ", BOLD);
        }
        if let Some(dir) = view.hinted_dir
            && view.is_hinted(at)
        {
            return Span::styled(dir.ascii_arrow().to_string().repeat(3), theme.hint.bold());
        }
        let arrows = view.stop_arrows(at);
        if !arrows.is_empty() {
            return Span::styled(format!("{arrows:^3}"), theme.accent);
        }
        Span::styled(if view.level.cells.get(at) == Cell::Floor { " . " } else { "   " }, theme.terrain)
    }
}

/// The characters of a piece's box. The top left corner is always the team's letter.
struct Border {
    horizontal: &'static str,
    vertical: &'static str,
    top_right: &'static str,
    /// This is as wide as the wind's symbol, which replaces it.
    bottom_left: &'static str,
    bottom_right: &'static str,
}

// A wizard's box is heavier, so that the teams differ at a glance even without color.
const WIZARD_BORDER: Border =
    Border {
        horizontal: "━", vertical: "┃", top_right: "┓", bottom_left: "┗━━", bottom_right: "┛"
    };
const BUNNY_BORDER: Border =
    Border {
        horizontal: "─", vertical: "│", top_right: "╮", bottom_left: "╰──", bottom_right: "╯"
    };

/// A piece that is being drawn.
struct PieceTile<'a> {
    view: &'a BoardView<'a>,
    index: usize,
    piece: Piece,
    theme: &'a Theme,
}

impl PieceTile<'_> {
    fn rows(&self, (width, height): Size) -> Vec<Row> {
        if height < 3 { self.compact_rows() } else { self.boxed_rows((width, height)) }
    }

    fn compact_rows(&self) -> Vec<Row> {
        let mut marks: String = self.piece.knobs.sides().map(Dir::ascii_arrow).collect();
        let has_knobs = !marks.is_empty();
        if self.piece.is_support() {
            marks.push('s');
        }
        if self.piece.auto {
            marks.push('a');
        }
        marks += self.underneath().unwrap_or_default();
        if let Some(digit) = self.number_digit()
            && marks.len() < COMPACT_WIDTH
        {
            marks += &digit;
        }
        // The star says that the arrows are knobs. It is the first thing to go if the row is full.
        if has_knobs && marks.len() < COMPACT_WIDTH {
            marks.insert(0, '*');
        }

        vec![
            vec![self.team_letter(), self.label(), self.wind_or("@", " ")],
            vec![Span::styled(format!("{marks:<COMPACT_WIDTH$}"), BOLD)],
        ]
    }

    fn boxed_rows(&self, (width, height): Size) -> Vec<Row> {
        let piece = &self.piece;
        let Border { horizontal, vertical, top_right, bottom_left, bottom_right } = match piece.team {
            Team::Wizard => WIZARD_BORDER,
            Team::Bunny => BUNNY_BORDER,
        };
        // A large tile has the same marks on a box that is this much wider on each side.
        let padding = if width >= 11 { 2 } else { 0 };
        let border_style = self.border_style();
        let edge = |length: usize| Span::styled(horizontal.repeat(length), border_style);
        let gap = || Span::raw(" ".repeat(padding));
        let knob = |side, border| self.mark_or(piece.knobs.has(side).then_some("*"), border);

        let top = vec![
            self.team_letter(),
            self.mark_or(piece.is_support().then_some("s"), horizontal),
            edge(padding + 1),
            knob(Dir::Up, horizontal),
            edge(padding + 1),
            self.mark_or(piece.auto.then_some("a"), horizontal),
            Span::styled(self.number_digit().unwrap_or_else(|| top_right.to_owned()), border_style),
        ];
        let middle = vec![knob(Dir::Left, vertical), gap(), self.label(), gap(), knob(Dir::Right, vertical)];
        let bottom = vec![
            self.wind_or("~@~", bottom_left),
            edge(padding),
            knob(Dir::Down, horizontal),
            edge(padding + 1),
            self.mark_or(self.underneath(), horizontal),
            Span::styled(bottom_right, border_style),
        ];
        if height < 5 {
            return vec![top, middle, bottom];
        }

        let inside = " ".repeat(LABEL_WIDTH + 2 * padding);
        let spacer = vec![Span::styled(format!("{vertical}{inside}{vertical}"), border_style)];
        vec![top, spacer.clone(), middle, spacer, bottom]
    }

    /// Returns `mark` in bold if there is one, and otherwise the piece of `border` that it would replace.
    fn mark_or(&self, mark: Option<&'static str>, border: &'static str) -> Span<'static> {
        match mark {
            Some(mark) => Span::styled(mark, BOLD),
            None => Span::styled(border, self.border_style()),
        }
    }

    /// Returns the wind's `symbol` if the wind is on the piece, and otherwise `border`.
    fn wind_or(&self, symbol: &'static str, border: &'static str) -> Span<'static> {
        if self.view.state.wind == self.piece.at {
            Span::styled(symbol, self.theme.accent.reversed())
        } else {
            Span::styled(border, self.border_style())
        }
    }

    /// Returns the mark for what the piece hides: `k` for a loose knob, `_` for a rest, or `K` for both.
    fn underneath(&self) -> Option<&'static str> {
        let has_loose_knob = self.view.state.loose_knobs.has(self.piece.at);
        match self.view.level.cells.get(self.piece.at) {
            Cell::Rest if has_loose_knob => Some("K"),
            Cell::Rest => Some("_"),
            _ if has_loose_knob => Some("k"),
            _ => None,
        }
    }

    /// Returns the piece's number, if it has one and that fits in one column.
    fn number_digit(&self) -> Option<String> {
        let number = piece_number(self.view.level, self.index)?;
        (number < 10).then(|| number.to_string())
    }

    fn team_letter(&self) -> Span<'static> {
        let letter = if self.piece.team == Team::Wizard { "W" } else { "B" };
        Span::styled(letter, self.team_style().bold())
    }

    fn label(&self) -> Span<'static> {
        Span::styled(piece_label(&self.piece), self.team_style().bold())
    }

    fn border_style(&self) -> Style {
        self.team_style().not_bold()
    }

    fn team_style(&self) -> Style {
        match self.piece.team {
            Team::Wizard => self.theme.blue,
            Team::Bunny => self.theme.red,
        }
    }
}

/// Returns a piece's facing, kind and charge in five characters, such as `>Mo+2`.
pub fn piece_label(piece: &Piece) -> String {
    format!("{}{}{:>2}", piece.facing.ascii_arrow(), abbreviation(piece.kind), short_charge(piece.charge))
}

/// Returns a charge in at most two characters.
pub fn short_charge(charge: i32) -> String {
    match charge {
        10.. => "++".to_owned(),
        ..=-10 => "--".to_owned(),
        _ => format_charge(charge),
    }
}

pub fn abbreviation(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::Mover => "Mo",
        PieceKind::Attractor => "At",
        PieceKind::Repeller => "Re",
        PieceKind::Jumper => "Ju",
        PieceKind::Rotator => "Ro",
        PieceKind::Converter => "Co",
        PieceKind::Bomb => "Bo",
        PieceKind::Battery => "Ba",
        PieceKind::Ghost => "Gh",
    }
}

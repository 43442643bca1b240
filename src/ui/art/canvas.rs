//! A small picture made of terminal cells.
//!
//! A cell is about twice as tall as it is wide, so it can show two square pixels, one above the other: the upper as
//! its background color, and the lower as the ink of a `▄`. A cell may show a glyph instead, and then its two pixels
//! are blended to make the glyph's background.
//!
//! In this file `x` counts columns, `row` counts cells from the top, and `y` counts pixels, two to a row.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::color::{ColorDepth, Rgb};
use super::palette::{Hue, Palette};

/// A width in terminal columns and a height in terminal rows.
pub type Size = (u16, u16);

/// The glyph that gives a background some texture. It is not there to be read, so it needs no contrast.
const STIPPLE: char = '░';

/// Pixels use the lower half block and not the upper, because a terminal with extra line spacing leaves a gap above
/// each glyph. That gap shows the background, which is the upper pixel's color anyway.
const LOWER_HALF_BLOCK: char = '▄';

/// A picture of pixels and glyphs. Anything that is drawn past its edges is clipped.
#[derive(Clone)]
pub struct Canvas {
    size: Size,
    /// The cells, row by row.
    cells: Vec<Cell>,
}

impl Canvas {
    pub fn new(size: Size, background: Rgb) -> Self {
        let (width, height) = size;
        Self { size, cells: vec![Cell::blank(background); usize::from(width) * usize::from(height)] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the color that a glyph in this cell would have behind it.
    pub fn background_at(&self, x: u16, row: u16) -> Rgb {
        self.cells.get(self.index_of(x, row)).map_or(Rgb::default(), Cell::background)
    }

    /// Sets a pixel, and removes any glyph from its cell.
    pub fn set_pixel(&mut self, x: u16, y: u16, color: Rgb) {
        self.blend_pixel(x, y, color, 100);
    }

    /// Blends `color` into a pixel with an opacity of `percent`, and removes any glyph from its cell.
    pub fn blend_pixel(&mut self, x: u16, y: u16, color: Rgb, percent: u8) {
        if let Some(cell) = self.cell_mut(x, y / 2) {
            let pixel = &mut cell.pixels[usize::from(y % 2)];
            *pixel = pixel.mix(color, percent);
            cell.glyph = None;
        }
    }

    /// Blends `color` into a square of pixels, as [`Self::blend_pixel`] does. Its corner may have wrapped below zero.
    pub fn blend_square(&mut self, left: u16, top: u16, side: u16, color: Rgb, percent: u8) {
        for down in 0..side {
            for across in 0..side {
                self.blend_pixel(left.wrapping_add(across), top.wrapping_add(down), color, percent);
            }
        }
    }

    /// Lights the tile with `color`, except for its corners.
    pub fn glow(&mut self, color: Rgb, percent: u8) {
        let (width, rows) = self.size;
        let corner = (width / 6).max(1);
        self.map_pixels(|x, y, old| {
            let from_corner = x.min(width - 1 - x) + y.min(2 * rows - 1 - y);
            if from_corner < corner { old } else { old.mix(color, percent) }
        });
    }

    /// Replaces every pixel with `new_color(x, y, old_color)`. Glyphs are left alone.
    pub fn map_pixels(&mut self, new_color: impl Fn(u16, u16, Rgb) -> Rgb) {
        for (x, row, cell) in self.cells_mut() {
            let [upper, lower] = cell.pixels;
            cell.pixels = [new_color(x, 2 * row, upper), new_color(x, 2 * row + 1, lower)];
        }
    }

    /// Moves every pixel and every glyph's ink `percent` of the way to `color`.
    pub fn tint(&mut self, color: Rgb, percent: u8) {
        for cell in &mut self.cells {
            cell.pixels = cell.pixels.map(|pixel| pixel.mix(color, percent));
            if let Some(glyph) = &mut cell.glyph {
                glyph.ink = glyph.ink.mix(color, percent);
            }
        }
    }

    /// Puts a glyph in a cell. A space removes the cell's glyph, so that its pixels show.
    pub fn set_glyph(&mut self, x: u16, row: u16, symbol: char, ink: Rgb) {
        if let Some(cell) = self.cell_mut(x, row) {
            cell.glyph = if symbol == ' ' { None } else { Some(Glyph { symbol, ink }) };
        }
    }

    /// Adds a texture of `color` to each cell of plain `background` for which `includes_cell(x, row)` holds.
    pub fn stipple(&mut self, background: Rgb, color: Rgb, includes_cell: impl Fn(u16, u16) -> bool) {
        for (x, row, cell) in self.cells_mut() {
            if *cell == Cell::blank(background) && includes_cell(x, row) {
                cell.glyph = Some(Glyph { symbol: STIPPLE, ink: color });
            }
        }
    }

    /// Writes `text` over the pixels that are already there.
    pub fn draw_text(&mut self, left: u16, row: u16, text: &str, ink: Rgb) {
        for (symbol, x) in text.chars().zip(left..) {
            self.set_glyph(x, row, symbol, ink);
        }
    }

    /// Writes `text` on a background of its own.
    pub fn draw_label(&mut self, left: u16, row: u16, text: &str, ink: Rgb, background: Rgb) {
        for (symbol, x) in text.chars().zip(left..) {
            self.set_pixel(x, 2 * row, background);
            self.set_pixel(x, 2 * row + 1, background);
            self.set_glyph(x, row, symbol, ink);
        }
    }

    /// Writes `text` on the main shade of `hue`, in dark or light ink, whichever is easier to read there.
    pub fn draw_badge(&mut self, (left, row): (u16, u16), text: &str, hue: Hue, palette: &Palette) {
        self.draw_label(left, row, text, palette.text_ink_on(hue.main, hue), hue.main);
    }

    pub fn remove_glyphs(&mut self) {
        for cell in &mut self.cells {
            cell.glyph = None;
        }
    }

    /// Highlights the picture with a border of `color`, and a faint wash of it inside. Glyphs are left alone.
    /// A picture of one or two rows has no room for a top and a bottom border, and gets only the sides.
    pub fn highlight(&mut self, color: Rgb) {
        const BORDER_OPACITY: u8 = 70;
        const INSIDE_OPACITY: u8 = 12;

        let (width, rows) = self.size;
        self.map_pixels(|x, y, old| {
            let is_side = x == 0 || x + 1 == width;
            let is_top_or_bottom = y == 0 || y + 1 == 2 * rows;
            let is_border = is_side || (is_top_or_bottom && rows > 2);
            old.mix(color, if is_border { BORDER_OPACITY } else { INSIDE_OPACITY })
        });
    }

    /// Copies the cells for which `includes_cell(x, row)` holds from `source`, which must be of the same size.
    pub fn copy_cells_from(&mut self, source: &Self, includes_cell: impl Fn(u16, u16) -> bool) {
        for ((x, row, cell), source_cell) in self.cells_mut().zip(&source.cells) {
            if includes_cell(x, row) {
                *cell = *source_cell;
            }
        }
    }

    /// Copies the picture to the top left of `area`, without its first `cropped` columns and rows, and clips what does
    /// not fit.
    pub fn render(&self, buffer: &mut Buffer, area: Rect, cropped: Size, depth: ColorDepth) {
        let area = area.intersection(buffer.area);
        if area.is_empty() {
            return;
        }
        for (cells, screen_row) in self.rows().skip(cropped.1.into()).zip(area.top()..area.bottom()) {
            let start = buffer.index_of(area.x, screen_row);
            let targets = &mut buffer.content[start..start + usize::from(area.width)];
            for (cell, target) in cells.iter().skip(cropped.0.into()).zip(targets) {
                let (symbol, style) = cell.appearance(depth);
                target.reset();
                target.set_style(style);
                if symbol != ' ' {
                    target.set_char(symbol);
                }
            }
        }
    }

    /// Returns the picture as lines of styled text, so that it can go among other lines, as in a dialog.
    pub fn lines(&self, depth: ColorDepth) -> impl Iterator<Item = Line<'static>> {
        let to_span = move |cell: &Cell| {
            let (symbol, style) = cell.appearance(depth);
            Span::styled(symbol.to_string(), style)
        };
        self.rows().map(move |row| row.iter().map(to_span).collect())
    }

    fn index_of(&self, x: u16, row: u16) -> usize {
        usize::from(row) * usize::from(self.size.0) + usize::from(x)
    }

    fn cell_mut(&mut self, x: u16, row: u16) -> Option<&mut Cell> {
        if x >= self.size.0 {
            return None;
        }
        let index = self.index_of(x, row);
        self.cells.get_mut(index)
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.size.0.max(1).into())
    }

    /// Returns `(x, row, cell)` for every cell.
    fn cells_mut(&mut self) -> impl Iterator<Item = (u16, u16, &mut Cell)> {
        let rows = self.cells.chunks_mut(self.size.0.max(1).into()).zip(0..);
        rows.flat_map(|(cells, row)| cells.iter_mut().zip(0..).map(move |(cell, x)| (x, row, cell)))
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    /// The upper pixel and the lower pixel.
    pixels: [Rgb; 2],
    glyph: Option<Glyph>,
}

impl Cell {
    fn blank(color: Rgb) -> Self {
        Self { pixels: [color; 2], glyph: None }
    }

    fn background(&self) -> Rgb {
        let [upper, lower] = self.pixels;
        upper.mix(lower, 50)
    }

    /// Returns the character and the style that show this cell in a terminal.
    fn appearance(self, depth: ColorDepth) -> (char, Style) {
        if let Some(glyph) = self.glyph {
            return (glyph.symbol, glyph.style_on(self.background(), depth));
        }

        let [upper, lower] = self.pixels;
        let upper_color = depth.terminal_color(upper);
        // Most cells are of one color, which need not be reduced twice.
        let lower_color = if lower == upper { upper_color } else { depth.terminal_color(lower) };
        if lower_color == upper_color {
            (' ', Style::new().bg(upper_color))
        } else {
            (LOWER_HALF_BLOCK, Style::new().fg(lower_color).bg(upper_color))
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Glyph {
    symbol: char,
    ink: Rgb,
}

impl Glyph {
    /// Returns a style in which the glyph can be read on `background`.
    fn style_on(self, background: Rgb, depth: ColorDepth) -> Style {
        let Self { symbol, ink } = self;
        let ink = if symbol == STIPPLE { ink } else { depth.legible_ink(symbol, ink, background) };
        let style = Style::new().fg(depth.terminal_color(ink)).bg(depth.terminal_color(background));

        // In some fonts, a bold line does not meet the line in the next cell.
        let is_line = matches!(symbol, '·' | '─'..='╿' | STIPPLE);
        if is_line { style } else { style.add_modifier(Modifier::BOLD) }
    }
}

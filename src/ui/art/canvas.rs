//! A small picture. A cell of the terminal is two square pixels, one above the other, or else a glyph.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::color::{Depth, Rgb};
use super::palette::{Hue, Palette};

/// Columns and rows of the terminal.
pub type Size = (u16, u16);

/// A texture, which is part of the ground and is not there to be read.
const STIPPLE: char = '░';

/// The lower half, since terminals that space their lines out leave the gap above a glyph.
const HALF: char = '▄';

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    /// The upper and the lower.
    pixels: [Rgb; 2],
    glyph: Option<(char, Rgb)>,
}

/// Whatever is drawn past its edges is left out.
#[derive(Clone)]
pub struct Canvas {
    size: Size,
    cells: Vec<Cell>,
}

impl Canvas {
    pub fn new(size: Size, ground: Rgb) -> Self {
        let cell = Cell { pixels: [ground; 2], glyph: None };
        Self { size, cells: vec![cell; usize::from(size.0) * usize::from(size.1)] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    fn cell(&mut self, x: u16, row: u16) -> Option<&mut Cell> {
        let index = usize::from(row) * usize::from(self.size.0) + usize::from(x);
        self.cells.get_mut(index).filter(|_| x < self.size.0)
    }

    /// What a glyph in this cell would have behind it.
    pub fn ground(&self, x: u16, row: u16) -> Rgb {
        let cell = self.cells.get(usize::from(row) * usize::from(self.size.0) + usize::from(x));
        cell.map_or(Rgb::default(), |cell| cell.pixels[0].mix(cell.pixels[1], 50))
    }

    fn each_cell(&mut self) -> impl Iterator<Item = (u16, u16, &mut Cell)> {
        let rows = self.cells.chunks_mut(self.size.0.max(1).into()).zip(0..);
        rows.flat_map(|(cells, row)| cells.iter_mut().zip(0..).map(move |(cell, x)| (x, row, cell)))
    }

    /// `y` counts pixels, two to a row. It covers any glyph in its cell.
    pub fn pixel(&mut self, x: u16, y: u16, color: Rgb) {
        self.glaze(x, y, color, 100);
    }

    /// A pixel through which what was there still shows.
    pub fn glaze(&mut self, x: u16, y: u16, color: Rgb, percent: u8) {
        if let Some(cell) = self.cell(x, y / 2) {
            let pixel = &mut cell.pixels[usize::from(y % 2)];
            (*pixel, cell.glyph) = (pixel.mix(color, percent), None);
        }
    }

    /// Gives each pixel a new color, from its place and its old one. Glyphs stay.
    pub fn shade(&mut self, color: impl Fn(u16, u16, Rgb) -> Rgb) {
        for (x, row, cell) in self.each_cell() {
            cell.pixels = [color(x, 2 * row, cell.pixels[0]), color(x, 2 * row + 1, cell.pixels[1])];
        }
    }

    /// Takes all of it, glyphs too, `percent` of the way to `color`.
    pub fn tint(&mut self, color: Rgb, percent: u8) {
        for cell in &mut self.cells {
            cell.pixels = cell.pixels.map(|pixel| pixel.mix(color, percent));
            cell.glyph = cell.glyph.map(|(glyph, ink)| (glyph, ink.mix(color, percent)));
        }
    }

    pub fn glyph(&mut self, x: u16, row: u16, glyph: char, ink: Rgb) {
        if let Some(cell) = self.cell(x, row) {
            cell.glyph = Some((glyph, ink)).filter(|_| glyph != ' ');
        }
    }

    /// Textures the cells that are `chosen` by column and row, where they are still bare `ground`.
    pub fn stipple(&mut self, ground: Rgb, color: Rgb, chosen: impl Fn(u16, u16) -> bool) {
        for (x, row, cell) in self.each_cell() {
            if *cell == (Cell { pixels: [ground; 2], glyph: None }) && chosen(x, row) {
                cell.glyph = Some((STIPPLE, color));
            }
        }
    }

    pub fn text(&mut self, x: u16, row: u16, text: &str, ink: Rgb) {
        text.chars().zip(x..).for_each(|(glyph, x)| self.glyph(x, row, glyph, ink));
    }

    /// Text on a ground of its own.
    pub fn label(&mut self, x: u16, row: u16, text: &str, ink: Rgb, ground: Rgb) {
        for (_, x) in text.chars().zip(x..) {
            self.pixel(x, 2 * row, ground);
            self.pixel(x, 2 * row + 1, ground);
        }
        self.text(x, row, text, ink);
    }

    /// Text on the main shade of `hue`, in whichever ink is read better there.
    pub fn chip(&mut self, (x, row): (u16, u16), text: &str, hue: Hue, palette: &Palette) {
        self.label(x, row, text, palette.ink_on(hue.main, hue), hue.main);
    }

    pub fn drop_glyphs(&mut self, is_dropped: impl Fn(char) -> bool) {
        self.cells.iter_mut().for_each(|cell| _ = cell.glyph.take_if(|(glyph, _)| is_dropped(*glyph)));
    }

    /// Picks it out with a band of `color`: all round if it is large, and at the sides if not. Glyphs stay.
    pub fn outline(&mut self, color: Rgb) {
        let (width, rows) = self.size;
        let is_edge = |x, y| x == 0 || x + 1 == width || rows > 2 && (y == 0 || y + 1 == 2 * rows);
        self.shade(|x, y, old| old.mix(color, if is_edge(x, y) { 70 } else { 12 }));
    }

    /// Takes the cells of `other` whose column and row are `chosen`.
    pub fn take_from(&mut self, other: &Self, chosen: impl Fn(u16, u16) -> bool) {
        for ((x, row, cell), new) in self.each_cell().zip(&other.cells) {
            if chosen(x, row) {
                *cell = *new;
            }
        }
    }

    /// Without this many columns on the left and rows at the top.
    pub fn cut(self, (left, top): Size) -> Self {
        if (left, top) == (0, 0) {
            return self;
        }
        let rows = self.cells.chunks(self.size.0.max(1).into()).skip(top.into());
        let cells = rows.flat_map(|row| row.iter().skip(left.into()).copied()).collect();
        Self { size: (self.size.0.saturating_sub(left), self.size.1.saturating_sub(top)), cells }
    }

    /// Copies it to the top left of `area`, as far as it fits.
    pub fn show(&self, buffer: &mut Buffer, area: Rect, depth: Depth) {
        let area = area.intersection(buffer.area);
        for (cells, y) in self.cells.chunks(self.size.0.max(1).into()).zip(area.top()..area.bottom()) {
            let start = if area.is_empty() { return } else { buffer.index_of(area.x, y) };
            for (cell, place) in cells.iter().zip(&mut buffer.content[start..start + usize::from(area.width)])
            {
                let (glyph, style) = cell.shown(depth);
                place.reset();
                place.set_char(glyph).set_style(style);
            }
        }
    }

    /// To go among lines of text.
    pub fn lines(&self, depth: Depth) -> impl Iterator<Item = Line<'static>> {
        let span = move |cell: &Cell| {
            let (glyph, style) = cell.shown(depth);
            Span::styled(glyph.to_string(), style)
        };
        self.cells.chunks(self.size.0.max(1).into()).map(move |row| row.iter().map(span).collect())
    }
}

impl Cell {
    fn shown(self, depth: Depth) -> (char, Style) {
        let [upper, lower] = self.pixels;
        if let Some((glyph, ink)) = self.glyph {
            let ground = upper.mix(lower, 50);
            let ink = if glyph == STIPPLE { ink } else { depth.legible(glyph, ink, ground) };
            let style = Style::new().fg(depth.color(ink)).bg(depth.color(ground));
            // Bold lines do not meet their neighbors in every font.
            let is_line = matches!(glyph, '·' | '─'..='╿' | STIPPLE);
            return (glyph, if is_line { style } else { style.add_modifier(Modifier::BOLD) });
        }
        let ground = depth.color(upper);
        match (upper != lower).then(|| depth.color(lower)) {
            Some(lower) if lower != ground => (HALF, Style::new().fg(lower).bg(ground)),
            _ => (' ', Style::new().bg(ground)),
        }
    }
}

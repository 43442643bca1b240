//! Sprites as they are written in the source: side by side, with a dot wherever there is nothing.

/// Rows of characters, in which a space parts each sprite from the next.
#[derive(Clone, Copy)]
pub struct Sheet(pub &'static str);

impl Sheet {
    /// The column, row and character of each mark of a sprite. Past the last sprite, it is the last.
    pub fn marks(self, sprite: usize) -> impl Iterator<Item = (u16, u16, char)> {
        let rows =
            self.0.lines().filter_map(move |line| line.split_ascii_whitespace().take(sprite + 1).last());
        let marks =
            rows.zip(0..).flat_map(|(row, y)| row.chars().zip(0..).map(move |(mark, x)| (x, y, mark)));
        marks.filter(|(.., mark)| *mark != '.')
    }

    /// Where the first sprite has this mark first.
    pub fn find(self, wanted: char) -> Option<(u16, u16)> {
        self.marks(0).find(|(.., mark)| *mark == wanted).map(|(x, y, _)| (x, y))
    }
}

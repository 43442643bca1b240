//! Sprites that are written as text in the source.

/// One or more sprites, side by side with spaces between them. This sheet has a cross and a ring:
///
/// ```text
/// .m. lmm
/// mmm m.m
/// .m. mmd
/// ```
///
/// A dot is transparent. Any other character is a *mark*, whose meaning is up to the code that draws the sprite.
#[derive(Clone, Copy)]
pub struct SpriteSheet(pub &'static str);

impl SpriteSheet {
    /// Returns `(x, y, mark)` for each mark of sprite number `sprite`, or of the last sprite if there are fewer.
    pub fn marks(self, sprite: usize) -> impl Iterator<Item = (u16, u16, char)> {
        let rows =
            self.0.lines().filter_map(move |line| line.split_ascii_whitespace().take(sprite + 1).last());
        rows.zip(0..)
            .flat_map(|(row, y)| row.chars().zip(0..).map(move |(mark, x)| (x, y, mark)))
            .filter(|&(_, _, mark)| mark != '.')
    }

    /// Returns the `(x, y)` at which the mark `wanted` first appears in the first sprite.
    pub fn find(self, wanted: char) -> Option<(u16, u16)> {
        self.marks(0).find(|&(_, _, mark)| mark == wanted).map(|(x, y, _)| (x, y))
    }
}

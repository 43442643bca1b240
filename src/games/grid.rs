//! The geometry that both games share: positions, directions, rectangular boards, and their rotations and mirrors.

/// The position of a cell. `(0, 0)` is the top left, `x` grows to the right, and `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos {
    // `y` comes first so that the derived ordering is reading order.
    pub y: u8,
    pub x: u8,
}

impl Pos {
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// Returns the next cell in direction `dir`.
    ///
    /// Past the top or left edge, the coordinate wraps around to 255. That is outside every board, so callers
    /// need no special case for those edges.
    #[inline(always)]
    pub fn toward(self, dir: Dir) -> Self {
        match dir {
            Dir::Right => Self::new(self.x.wrapping_add(1), self.y),
            Dir::Down => Self::new(self.x, self.y.wrapping_add(1)),
            Dir::Left => Self::new(self.x.wrapping_sub(1), self.y),
            Dir::Up => Self::new(self.x, self.y.wrapping_sub(1)),
        }
    }

    pub fn neighbors(self) -> [Self; 4] {
        Dir::ALL.map(|dir| self.toward(dir))
    }

    /// Returns the direction of `neighbor`, or `None` if it is not next to this cell.
    pub fn dir_to(self, neighbor: Self) -> Option<Dir> {
        Dir::ALL.into_iter().find(|dir| self.toward(*dir) == neighbor)
    }

    /// Returns the Manhattan distance, which is the number of steps between two cells on an empty board.
    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }

    /// Describes the way from `origin` to this cell, such as "2 left, 1 up", or "here" if they are the same.
    pub fn describe_offset_from(self, origin: Self) -> String {
        let mut parts = Vec::new();
        if self.x != origin.x {
            let dir = if self.x < origin.x { Dir::Left } else { Dir::Right };
            parts.push(format!("{} {}", self.x.abs_diff(origin.x), dir.name()));
        }
        if self.y != origin.y {
            let dir = if self.y < origin.y { Dir::Up } else { Dir::Down };
            parts.push(format!("{} {}", self.y.abs_diff(origin.y), dir.name()));
        }
        if parts.is_empty() { "here".to_owned() } else { parts.join(", ") }
    }
}

impl From<(u8, u8)> for Pos {
    fn from((x, y): (u8, u8)) -> Self {
        Self::new(x, y)
    }
}

impl From<Pos> for (u8, u8) {
    fn from(pos: Pos) -> Self {
        (pos.x, pos.y)
    }
}

/// A cell on a particular side of a level. A Salo room can have several sides; any other level has only side 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub side: u8,
    pub at: Pos,
}

/// A direction on the board. The variants are in clockwise order, which [`Dir::turned`] relies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Dir {
    #[default]
    Right,
    Down,
    Left,
    Up,
}

impl Dir {
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// Returns the direction after this many quarter turns clockwise. A negative number turns the other way.
    #[inline(always)]
    pub fn turned(self, quarters: i32) -> Self {
        Self::ALL[((self as i32 + quarters) & 3) as usize]
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Down => "down",
            Self::Left => "left",
            Self::Up => "up",
        }
    }

    /// Returns the letter that stands for this direction in written moves.
    pub fn letter(self) -> char {
        match self {
            Self::Right => 'r',
            Self::Down => 'd',
            Self::Left => 'l',
            Self::Up => 'u',
        }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|dir| dir.letter() == letter)
    }

    pub fn arrow(self) -> char {
        match self {
            Self::Right => '→',
            Self::Down => '↓',
            Self::Left => '←',
            Self::Up => '↑',
        }
    }

    pub fn ascii_arrow(self) -> char {
        match self {
            Self::Right => '>',
            Self::Down => 'v',
            Self::Left => '<',
            Self::Up => '^',
        }
    }
}

/// A rectangular board with a `T` in each cell.
///
/// Any position is safe to use: reading outside the board gives `T::default()`, and writing there does nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Grid<T> {
    width: u8,
    height: u8,
    /// The cells in reading order: left to right, and then top to bottom.
    cells: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    pub fn from_fn(width: u8, height: u8, mut cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(usize::from(width) * usize::from(height));
        for y in 0..height {
            cells.extend((0..width).map(|x| cell(Pos::new(x, y))));
        }
        Self { width, height, cells }
    }

    pub fn width(&self) -> u8 {
        self.width
    }

    pub fn height(&self) -> u8 {
        self.height
    }

    #[inline(always)]
    pub fn contains(&self, at: Pos) -> bool {
        at.x < self.width && at.y < self.height
    }

    #[inline(always)]
    fn index(&self, at: Pos) -> Option<usize> {
        self.contains(at).then(|| usize::from(at.y) * usize::from(self.width) + usize::from(at.x))
    }

    #[inline(always)]
    pub fn get(&self, at: Pos) -> T {
        self.index(at).map_or_else(T::default, |index| self.cells[index])
    }

    pub fn set(&mut self, at: Pos, value: T) {
        if let Some(index) = self.index(at) {
            self.cells[index] = value;
        }
    }

    /// Iterates over every position, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        positions(self.width, self.height)
    }

    /// Iterates over every position and its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, T)> {
        self.positions().zip(self.cells.iter().copied())
    }

    pub fn map<U: Copy + Default>(&self, mut cell: impl FnMut(Pos, T) -> U) -> Grid<U> {
        Grid::from_fn(self.width, self.height, |at| cell(at, self.get(at)))
    }

    /// Copies the rectangle whose top left corner is `origin`. Any part of it outside this board gets the default.
    pub fn cropped(&self, origin: Pos, width: u8, height: u8) -> Self {
        Self::from_fn(width, height, |at| self.get(Pos::new(at.x + origin.x, at.y + origin.y)))
    }

    /// Marks `start`, and every cell that can be reached from it through cells that `is_open` accepts.
    pub fn flood_fill(&self, start: Pos, is_open: impl Fn(T) -> bool) -> Grid<bool> {
        let mut reached = self.map(|at, _| at == start);
        let mut to_visit = vec![start];
        while let Some(at) = to_visit.pop() {
            for next in at.neighbors() {
                if self.contains(next) && !reached.get(next) && is_open(self.get(next)) {
                    reached.set(next, true);
                    to_visit.push(next);
                }
            }
        }
        reached
    }
}

impl Grid<char> {
    /// Returns each row as a string, from the top.
    pub fn rows(&self) -> Vec<String> {
        // `chunks` panics on a size of 0.
        let width = usize::from(self.width.max(1));
        self.cells.chunks(width).map(|row| row.iter().collect()).collect()
    }
}

/// Iterates over the positions of a board of this size, in reading order.
fn positions(width: u8, height: u8) -> impl Iterator<Item = Pos> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

/// One of the eight ways to rotate and mirror a board. The default changes nothing.
///
/// The flips are applied first, and then the transposition.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symmetry {
    flip_x: bool,
    flip_y: bool,
    /// Whether `x` and `y` swap, so that rows become columns.
    transpose: bool,
}

impl Symmetry {
    /// A quarter turn clockwise.
    pub const QUARTER_TURN: Self = Self { flip_x: false, flip_y: true, transpose: true };
    /// Swaps left and right.
    pub const MIRROR: Self = Self { flip_x: true, flip_y: false, transpose: false };
    /// Swaps top and bottom.
    pub const FLIP: Self = Self { flip_x: false, flip_y: true, transpose: false };

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { flip_x: bits & 1 != 0, flip_y: bits & 2 != 0, transpose: bits & 4 != 0 })
    }

    /// Returns the symmetry that has the effect of applying `self` and then `next`.
    pub fn then(self, next: Self) -> Self {
        // If `self` transposes, each flip of `next` acts on what was the other axis.
        let (flip_x, flip_y) = self.transposed(next.flip_x, next.flip_y);
        Self {
            flip_x: self.flip_x ^ flip_x,
            flip_y: self.flip_y ^ flip_y,
            transpose: self.transpose ^ next.transpose,
        }
    }

    /// Returns the width and height that a board has after the transformation.
    pub fn transform_size(self, (width, height): (u8, u8)) -> (u8, u8) {
        self.transposed(width, height)
    }

    /// Returns where the cell `at` ends up. `size` is the board's width and height before the transformation.
    pub fn transform_pos(self, at: Pos, size: (u8, u8)) -> Pos {
        let Pos { x, y } = self.flipped(at, size);
        self.transposed(x, y).into()
    }

    /// Returns where something that pointed in direction `dir` points after the transformation.
    pub fn transform_dir(self, dir: Dir) -> Dir {
        let flipped = match dir {
            Dir::Left | Dir::Right if self.flip_x => dir.opposite(),
            Dir::Up | Dir::Down if self.flip_y => dir.opposite(),
            _ => dir,
        };
        if !self.transpose {
            return flipped;
        }
        match flipped {
            Dir::Right => Dir::Down,
            Dir::Down => Dir::Right,
            Dir::Left => Dir::Up,
            Dir::Up => Dir::Left,
        }
    }

    /// Iterates over the positions of `grid` in the order in which one would read the transformed board.
    /// A `None` marks the end of each row.
    pub fn reading_order<T>(self, grid: &Grid<T>) -> impl Iterator<Item = Option<Pos>> + use<T> {
        let size = (grid.width, grid.height);
        let (columns, rows) = self.transform_size(size);
        positions(columns + 1, rows).map(move |at| {
            if at.x == columns {
                return None;
            }
            // Undo the transformation: first the transposition, and then the flips.
            Some(self.flipped(self.transposed(at.x, at.y).into(), size))
        })
    }

    /// Applies only the flips to a cell of a board of this size.
    fn flipped(self, at: Pos, (width, height): (u8, u8)) -> Pos {
        let x = if self.flip_x { width - 1 - at.x } else { at.x };
        let y = if self.flip_y { height - 1 - at.y } else { at.y };
        Pos::new(x, y)
    }

    /// Applies only the transposition to a pair of values, one for each axis.
    fn transposed<T>(self, x: T, y: T) -> (T, T) {
        if self.transpose { (y, x) } else { (x, y) }
    }
}

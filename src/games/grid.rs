//! Cells, directions and rectangular boards.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pos {
    // `y` first, so that positions sort in reading order.
    pub y: u8,
    pub x: u8,
}

impl Pos {
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The neighboring cell. Past the top or left it wraps to 255, which is on no board.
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

    pub fn dir_to(self, neighbor: Self) -> Option<Dir> {
        Dir::ALL.into_iter().find(|dir| self.toward(*dir) == neighbor)
    }

    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }

    /// Where this is as seen from `origin`: "2 left, 1 up".
    pub fn seen_from(self, origin: Self) -> String {
        let across = (self.x.abs_diff(origin.x), if self.x < origin.x { Dir::Left } else { Dir::Right });
        let along = (self.y.abs_diff(origin.y), if self.y < origin.y { Dir::Up } else { Dir::Down });
        let legs = [across, along].into_iter().filter(|(cells, _)| *cells > 0);
        let legs: Vec<String> = legs.map(|(cells, dir)| format!("{cells} {}", dir.name())).collect();
        if legs.is_empty() { "here".to_owned() } else { legs.join(", ") }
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

/// A cell of one of a level's maps. Only a Salo room with sides has more than one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub side: u8,
    pub at: Pos,
}

/// In clockwise order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dir {
    #[default]
    Right,
    Down,
    Left,
    Up,
}

impl Dir {
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// After this many quarter turns clockwise.
    #[inline(always)]
    pub fn turned(self, quarters: i32) -> Self {
        Self::ALL[((self as i32 + quarters) & 3) as usize]
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    pub fn name(self) -> &'static str {
        ["right", "down", "left", "up"][self as usize]
    }

    pub fn letter(self) -> char {
        ['r', 'd', 'l', 'u'][self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|dir| dir.letter() == letter)
    }

    pub fn arrow(self) -> char {
        ['→', '↓', '←', '↑'][self as usize]
    }

    /// The plain ASCII arrowhead that shows a facing.
    pub fn pointer(self) -> char {
        ['>', 'v', '<', '^'][self as usize]
    }
}

/// A board whose outside reads as `T::default()`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: u8,
    height: u8,
    cells: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    pub fn from_fn(width: u8, height: u8, cell: impl FnMut(Pos) -> T) -> Self {
        Self { width, height, cells: positions(width, height).map(cell).collect() }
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

    /// Every position, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        positions(self.width, self.height)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pos, T)> {
        self.positions().zip(self.cells.iter().copied())
    }

    pub fn map<U: Copy + Default>(&self, mut cell: impl FnMut(Pos, T) -> U) -> Grid<U> {
        Grid::from_fn(self.width, self.height, |at| cell(at, self.get(at)))
    }

    /// The part whose top left corner is `origin`. It may reach past the edges.
    pub fn cropped(&self, origin: Pos, width: u8, height: u8) -> Self {
        Self::from_fn(width, height, |at| self.get(Pos::new(at.x + origin.x, at.y + origin.y)))
    }

    /// The cells that can be walked to from `start` through those that are `open`.
    pub fn region(&self, start: Pos, open: impl Fn(T) -> bool) -> Grid<bool> {
        let mut reached = self.map(|at, _| at == start);
        let mut edge = vec![start];
        while let Some(at) = edge.pop() {
            for next in at.neighbors() {
                if self.contains(next) && !reached.get(next) && open(self.get(next)) {
                    reached.set(next, true);
                    edge.push(next);
                }
            }
        }
        reached
    }
}

impl Grid<char> {
    pub fn rows(&self) -> Vec<String> {
        self.cells.chunks(usize::from(self.width.max(1))).map(String::from_iter).collect()
    }
}

fn positions(width: u8, height: u8) -> impl Iterator<Item = Pos> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

/// One of the eight ways to turn and mirror a board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symmetry {
    flip_x: bool,
    flip_y: bool,
    transpose: bool,
}

impl Symmetry {
    /// A quarter turn clockwise.
    pub const TURN: Self = Self { flip_x: false, flip_y: true, transpose: true };
    /// Left for right, and top for bottom.
    pub const MIRROR: Self = Self { flip_x: true, flip_y: false, transpose: false };
    pub const FLIP: Self = Self { flip_x: false, flip_y: true, transpose: false };

    pub fn then(self, next: Self) -> Self {
        let (x, y) = if self.transpose { (next.flip_y, next.flip_x) } else { (next.flip_x, next.flip_y) };
        Self { flip_x: self.flip_x ^ x, flip_y: self.flip_y ^ y, transpose: self.transpose ^ next.transpose }
    }

    pub fn size(self, (width, height): (u8, u8)) -> (u8, u8) {
        if self.transpose { (height, width) } else { (width, height) }
    }

    /// Where a cell of a board of this size goes.
    pub fn pos(self, at: Pos, (width, height): (u8, u8)) -> Pos {
        let x = if self.flip_x { width - 1 - at.x } else { at.x };
        let y = if self.flip_y { height - 1 - at.y } else { at.y };
        self.size((x, y)).into()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self { flip_x: bits & 1 != 0, flip_y: bits & 2 != 0, transpose: bits & 4 != 0 })
    }

    pub fn dir(self, dir: Dir) -> Dir {
        let across = matches!(dir, Dir::Left | Dir::Right);
        let dir = if if across { self.flip_x } else { self.flip_y } { dir.opposite() } else { dir };
        if self.transpose { dir.turned(if across { 1 } else { -1 }) } else { dir }
    }

    /// The board's positions in the reading order of its image, with `None` at the end of each row.
    pub fn reading_order<T>(self, grid: &Grid<T>) -> impl Iterator<Item = Option<Pos>> + use<T> {
        let (width, height) = (grid.width, grid.height);
        let (columns, rows) = if self.transpose { (height, width) } else { (width, height) };
        positions(columns + 1, rows).map(move |at| {
            let (x, y) = if self.transpose { (at.y, at.x) } else { (at.x, at.y) };
            (at.x < columns).then(|| {
                Pos::new(
                    if self.flip_x { width - 1 - x } else { x },
                    if self.flip_y { height - 1 - y } else { y },
                )
            })
        })
    }
}

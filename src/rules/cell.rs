use std::fmt;
use std::num::NonZeroU16;
use std::ops::BitOr;

/// A row and a column, both counted from 1, on a board of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub row: u8,
    pub column: u8,
}

/// As `triqui play` asks for a move: `row,column`.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// One of the nine cells of the 3×3 board. It displays as a move: `row.column`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    bit: NonZeroU16,
}

impl Cell {
    /// Every cell, row by row from the top left.
    pub const ALL: [Cell; 9] = {
        let mut all = [Cell { bit: NonZeroU16::MIN }; 9];
        let mut index = 0;
        while index < 9 {
            all[index].bit = NonZeroU16::new(1 << index).unwrap();
            index += 1;
        }
        all
    };

    /// The cell at `row` and `column`, both from 1 to 3, or `None` off the board.
    #[inline]
    pub const fn new(row: u8, column: u8) -> Option<Cell> {
        match (row, column) {
            (1..=3, 1..=3) => Some(Cell::ALL[((row - 1) * 3 + column - 1) as usize]),
            _ => None,
        }
    }

    /// The row, from 1 at the top to 3.
    pub const fn row(self) -> u8 {
        self.index() as u8 / 3 + 1
    }

    /// The column, from 1 at the left to 3.
    pub const fn column(self) -> u8 {
        self.index() as u8 % 3 + 1
    }

    pub(crate) const fn index(self) -> usize {
        self.bit.trailing_zeros() as usize
    }

    pub(crate) const fn at(square: Square) -> Option<Cell> {
        Cell::new(square.row, square.column)
    }
}

impl From<Cell> for Square {
    fn from(cell: Cell) -> Square {
        Square { row: cell.row(), column: cell.column() }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.row(), self.column())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of cells, one bit each. In octal, each digit is a row and the top row comes last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cells(u16);

impl Cells {
    pub const FULL: Cells = Cells(0o777);
    pub const TOP_ROW: Cells = Cells(0o007);
    pub const MIDDLE_ROW: Cells = Cells(0o070);
    pub const BOTTOM_ROW: Cells = Cells(0o700);
    pub const LEFT_COLUMN: Cells = Cells(0o111);
    pub const MIDDLE_COLUMN: Cells = Cells(0o222);
    pub const RIGHT_COLUMN: Cells = Cells(0o444);
    /// From the top left.
    pub const MAIN_DIAGONAL: Cells = Cells(0o421);
    pub const ANTI_DIAGONAL: Cells = Cells(0o124);
    pub const ROWS: [Cells; 3] = [Cells::TOP_ROW, Cells::MIDDLE_ROW, Cells::BOTTOM_ROW];
    pub const COLUMNS: [Cells; 3] = [Cells::LEFT_COLUMN, Cells::MIDDLE_COLUMN, Cells::RIGHT_COLUMN];
    pub const DIAGONALS: [Cells; 2] = [Cells::MAIN_DIAGONAL, Cells::ANTI_DIAGONAL];
    pub const LINES: [Cells; 8] = {
        let ([a, b, c], [d, e, f], [g, h]) = (Cells::ROWS, Cells::COLUMNS, Cells::DIAGONALS);
        [a, b, c, d, e, f, g, h]
    };

    /// The cells whose index, from 0 at the top left, passes `test`.
    #[inline(always)]
    pub fn matching(test: impl Fn(usize) -> bool) -> Cells {
        Cells((0..9).fold(0, |bits, index| bits | u16::from(test(index)) << index))
    }

    #[inline]
    pub fn has_line(self) -> bool {
        static HAS_LINE: [bool; 512] = {
            let mut table = [false; 512];
            let mut entry = 0;
            while entry < 512 * 8 {
                let (set, line) = (entry / 8, Cells::LINES[entry % 8]);
                table[set] |= Cells(set as u16).covers(line);
                entry += 1;
            }
            table
        };
        HAS_LINE[usize::from(self.0) % 512]
    }

    /// The lines that lie wholly in this set.
    pub fn lines(self) -> impl Iterator<Item = Cells> {
        Cells::LINES.into_iter().filter(move |&line| self.covers(line))
    }

    pub const fn covers(self, other: Cells) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn is_disjoint(self, other: Cells) -> bool {
        self.0 & other.0 == 0
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.0 & cell.bit.get() != 0
    }

    #[inline]
    pub fn with(self, cell: Cell) -> Cells {
        Cells(self.0 | cell.bit.get())
    }

    pub fn without(self, other: Cells) -> Cells {
        Cells(self.0 & !other.0)
    }

    #[inline]
    pub fn count(self) -> usize {
        // Not every x86-64 can count bits, so `count_ones` takes a dozen instructions.
        static COUNTS: [u8; 512] = {
            let (mut table, mut set) = ([0; 512], 0_usize);
            while set < 512 {
                table[set] = set.count_ones() as u8;
                set += 1;
            }
            table
        };
        COUNTS[usize::from(self.0) % 512].into()
    }

    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        Cell::ALL.into_iter().filter(move |&cell| self.contains(cell))
    }
}

impl BitOr for Cells {
    type Output = Cells;

    #[inline]
    fn bitor(self, other: Cells) -> Cells {
        Cells(self.0 | other.0)
    }
}

impl From<Option<Cell>> for Cells {
    #[inline]
    fn from(cell: Option<Cell>) -> Cells {
        Cells(cell.map_or(0, |cell| cell.bit.get()))
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Cells {
        cells.into_iter().fold(Cells::default(), Cells::with)
    }
}

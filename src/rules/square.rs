/// A row and a column, both counted from 1, on a board of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub row: u8,
    pub column: u8,
}

impl Square {
    /// Every square of a board, row by row.
    pub fn all(size: u8) -> impl Iterator<Item = Square> {
        (1..=size).flat_map(move |row| (1..=size).map(move |column| Square { row, column }))
    }

    /// This square's place in [`Square::all`], or `None` off the board.
    pub fn index(self, size: u8) -> Option<usize> {
        let from_zero = |n: u8| (1..=size).contains(&n).then(|| usize::from(n - 1));
        Some(from_zero(self.row)? * usize::from(size) + from_zero(self.column)?)
    }
}

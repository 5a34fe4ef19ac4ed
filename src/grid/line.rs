//! What one line can be: a whole board, a row of a drawing, or something around those.

use super::{Fault, GridError, Symbols, cells::LineCells, fields};
use crate::{
    parser::without_comment,
    rules::{Board, Cell, Player},
};

/// A bad line this short is more like a spoilt row than a spoilt grid.
const LONGEST_ROW: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Blank,
    /// A comment, or brackets around the lines that follow or precede.
    Aside,
    /// The numbers of the columns, above a drawing.
    Ruler,
    Divider,
    /// `---` may be a divider or a row of empty cells.
    Dashes,
    /// It may be a row. It may be a board too, and then its neighbours decide.
    Row,
    /// It was meant as a row, but cannot be one.
    BadRow,
    /// It is a board, or was meant as one.
    Whole,
}

#[derive(Clone)]
pub struct Line {
    pub number: u64,
    pub role: Role,
    pub cells: LineCells,
    /// What it is on its own.
    pub board: Result<Board, GridError>,
    pub has_bars: bool,
    pub has_brackets: bool,
    pub has_dashes: bool,
    pub allows_spaces_as_cells: bool,
}

impl Line {
    pub fn read(number: u64, whole: &[u8], symbols: &Symbols) -> Line {
        let text = without_comment(whole);
        let cells = LineCells::read(text, symbols);
        let mut line = Line {
            number,
            role: Role::Whole,
            board: Err(Fault::Length(cells.count).into()),
            has_brackets: fields::has_brackets(text),
            has_dashes: text.contains(&b'-'),
            has_bars: fields::has_bars(text),
            allows_spaces_as_cells: symbols.allow_spaces_as_cells() && !cells.spells_empty_cells(),
            cells,
        };
        line.board = line.as_board(text);
        line.role = line.role_of(text, text.len() < whole.len());
        if line.role == Role::Whole && line.is_underlined_row(text) {
            let padded: Vec<u8> =
                text.iter().map(|&byte| if byte == b'_' { b' ' } else { byte }).collect();
            return Line { board: line.board, ..Line::read(number, &padded, symbols) };
        }
        line
    }

    /// `_X_|_O_|___` may be a board, or one row of a drawing.
    fn is_underlined_row(&self, text: &[u8]) -> bool {
        let is_underlined = |field: &[u8]| matches!(field, [b'_', _, b'_']);
        self.cells.count == 9 && text.trim_ascii().split(|&byte| byte == b'|').all(is_underlined)
    }

    fn as_board(&self, text: &[u8]) -> Result<Board, GridError> {
        let LineCells { written, count, fields, widths, error, has_digits, .. } = &self.cells;
        if let Some(error) = error {
            return Err(error.clone());
        }
        let marks = written.iter().map(|cell| cell.mark);
        if *count == 9 {
            // An empty column may stand between two rows, but not inside one.
            let skips_a_field =
                |pair: &[usize; 2]| written[pair[1]].field > written[pair[0]].field + 1;
            let pairs = [[0, 1], [1, 2], [3, 4], [4, 5], [6, 7], [7, 8]];
            return match () {
                () if pairs.iter().any(skips_a_field) => Err(Fault::EmptyAmongNine.into()),
                () if *has_digits && is_three_decimals(text) => Err(Fault::Decimals.into()),
                () => Ok(board_of((0..9).zip(marks))),
            };
        }
        // Bars at both ends are a border.
        let first = usize::from(self.has_bars && *fields == 11);
        let is_in_fields = self.cells.has_a_cell_a_field()
            && if self.has_bars { *fields == 9 + 2 * first } else { *fields >= 9 }
            && written.iter().all(|cell| (first..first + 9).contains(&cell.field));
        if is_in_fields {
            return Ok(board_of(written.iter().map(|cell| cell.field - first).zip(marks)));
        }
        // ` X | O | X ` is three padded cells, but `XO / X /O  ` is three rows.
        let is_in_characters = match (fields, widths) {
            (1, [9, ..]) => true,
            (3, [3, 3, 3]) => {
                self.has_brackets
                    || text.contains(&b'/')
                    || written.iter().any(|cell| cell.offset != 1)
            }
            _ => false,
        };
        if is_in_characters && self.allows_spaces_as_cells {
            return Ok(board_of(
                written.iter().map(|cell| 3 * cell.field + cell.offset).zip(marks),
            ));
        }
        let has_blank_fields = *fields > 9 && self.cells.has_a_cell_a_field();
        Err(Fault::Length(if has_blank_fields { *fields.max(count) } else { *count }).into())
    }

    fn role_of(&self, text: &[u8], has_comment: bool) -> Role {
        let LineCells { written, count, fields, widths, error, label, .. } = &self.cells;
        let has_mark = written.iter().any(|cell| cell.mark.is_some());
        let is_bare = *count == 0 && *fields <= 1 && !self.has_bars;
        if is_bare && (has_comment || *fields == 0) {
            return Role::Aside;
        } else if is_bare && widths[0] < 3 && !self.has_brackets {
            return Role::Blank;
        } else if !has_mark && is_drawn_line(text) {
            return if *count == 3 && error.is_none() { Role::Dashes } else { Role::Divider };
        } else if error.is_some() && is_ruler(text) {
            return Role::Ruler;
        }
        // Nine fields may be a spreadsheet's padding only around three adjacent cells, or none.
        let is_padded = match written[..] {
            [] => !self.has_brackets && !self.has_bars,
            [first, _, last] => last.field - first.field == 2,
            _ => false,
        };
        match count {
            _ if self.board.is_ok() && (label.is_some() || *fields >= 9 && !is_padded) => {
                Role::Whole
            }
            3 if error.is_none() => Role::Row,
            0..=2 if error.is_none() && (*fields >= 3 || self.allows_spaces_as_cells) => Role::Row,
            0..=LONGEST_ROW if self.board.is_err() => Role::BadRow,
            _ => Role::Whole,
        }
    }

    /// Whether it may be only padding or a blank line, though it may be a row of blanks too.
    pub fn is_hollow(&self) -> bool {
        self.cells.count == 0 && !self.has_brackets
    }

    /// Whether it is a board in which some empty cell is a blank.
    pub fn leaves_blanks(&self) -> bool {
        self.board.is_ok() && self.cells.count < 9
    }
}

/// The board with these marks, each at its index from 0.
pub fn board_of(marks: impl Iterator<Item = (usize, Option<Player>)> + Clone) -> Board {
    let [x, o] = Player::BOTH.map(|player| {
        let own = marks.clone().filter(|&(_, mark)| mark == Some(player));
        own.filter_map(|(index, _)| Cell::ALL.get(index).copied()).collect()
    });
    Board::new(Player::X, x, o)
}

/// A divider or a border.
fn is_drawn_line(text: &[u8]) -> bool {
    let is_stroke = |c: &char| "-_=+─━═".contains(*c);
    let may_join = |c: char| c.is_whitespace() || "|:".contains(c) || ('─'..='╿').contains(&c);
    str::from_utf8(text).is_ok_and(|text| {
        text.chars().filter(is_stroke).count() >= 3
            && text.chars().all(|c| is_stroke(&c) || may_join(c))
    })
}

fn is_ruler(text: &[u8]) -> bool {
    let words = text.split(|byte| b" \t|".contains(byte)).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(4).map(<[u8]>::to_ascii_lowercase).collect();
    words == [b"1", b"2", b"3"] || words == [b"a", b"b", b"c"]
}

/// `1.0, 2.0, 0.0` would otherwise pass for nine cells.
fn is_three_decimals(text: &[u8]) -> bool {
    let numbers = text.split(|&byte| !(byte.is_ascii_digit() || byte == b'.'));
    numbers.filter(|number| matches!(number, [b'0'..=b'9', b'.', b'0'])).count() == 3
}

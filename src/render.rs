//! Boards and tables for people. Styles are always written; the output stream strips them.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::rules::{Board, Cell, Player, Square};

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
const FAINT: Style = Style::new().dimmed();

pub fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// How one square looks.
pub struct Look {
    pub mark: Option<Player>,
    pub last_move: bool,
    pub in_line: Option<Highlight>,
}

/// How the marks of a completed line stand out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Highlight {
    Colour,
    /// For output without colour, such as a pipe.
    Brackets,
}

impl Look {
    fn draw(&self) -> String {
        let Some(mark) = self.mark else { return format!(" {} ", styled(FAINT, '.')) };
        let colour = match mark {
            Player::X => AnsiColor::Cyan,
            Player::O => AnsiColor::Yellow,
        };
        let style = match self.in_line {
            Some(Highlight::Colour) => GOOD.underline(),
            _ => colour.on_default().bold(),
        };
        let mark = styled(if self.last_move { style.invert() } else { style }, mark);
        match self.in_line == Some(Highlight::Brackets) {
            true => format!("{}{mark}{}", styled(GOOD, '['), styled(GOOD, ']')),
            false => format!(" {mark} "),
        }
    }
}

/// The lines of a board, with its rows and columns numbered.
pub fn board(size: u8, look: impl Fn(Square) -> Look) -> Vec<String> {
    let numbers: String = (1..=size).map(|column| format!("{column:>3}")).collect();
    let rows = (1..=size).map(|row| {
        let squares: String =
            (1..=size).map(|column| look(Square { row, column }).draw()).collect();
        format!("{row:>2} {}", squares.trim_end())
    });
    std::iter::once(format!("  {numbers}")).chain(rows).collect()
}

/// A 3×3 board with its winning line.
pub fn final_board(marks: Board) -> Vec<String> {
    let winning = marks.winning_cells();
    board(3, |square| Look {
        mark: Cell::at(square).and_then(|cell| marks.mark(cell)),
        last_move: false,
        in_line: Cell::at(square)
            .is_some_and(|cell| winning.contains(cell))
            .then_some(Highlight::Brackets),
    })
}

/// Rows of unstyled text as lines, with the columns aligned by their width on a terminal.
pub fn table(rows: &[Vec<String>]) -> Vec<String> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.width()).max()
    };
    let widths: Vec<usize> = (0..columns).map(|column| widest(column).unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        let Some((last, padded)) = row.split_last() else { return String::new() };
        let pad =
            |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width + 2 - cell.width());
        let line = padded.iter().zip(&widths).map(pad).collect::<String>() + last;
        line.trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

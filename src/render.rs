//! Boards and tables for people. Styles are always written; the output stream strips them.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::rules::{Board, Cell, Player, Square};

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
const FAINT: Style = Style::new().dimmed();

pub fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub struct Look {
    pub mark: Option<Player>,
    pub is_last_move: bool,
    pub is_in_line: bool,
}

impl Look {
    /// Without `has_colour`, the marks of a completed line stand out in brackets.
    fn draw(&self, has_colour: bool) -> String {
        let Some(mark) = self.mark else { return format!(" {} ", styled(FAINT, '.')) };
        let style = match mark {
            _ if self.is_in_line && has_colour => GOOD.underline(),
            Player::X => AnsiColor::Cyan.on_default().bold(),
            Player::O => AnsiColor::Yellow.on_default().bold(),
        };
        let mark = styled(if self.is_last_move { style.invert() } else { style }, mark);
        if self.is_in_line && !has_colour {
            format!("{}{mark}{}", styled(GOOD, '['), styled(GOOD, ']'))
        } else {
            format!(" {mark} ")
        }
    }
}

/// The lines of a board, with its rows and columns numbered.
pub fn board(size: u8, has_colour: bool, look: impl Fn(Square) -> Look) -> Vec<String> {
    let numbers = (1..=size).map(|column| format!("{column:>3}")).join("");
    let mut lines = vec![format!("  {numbers}")];
    for row in 1..=size {
        let squares =
            (1..=size).map(|column| look(Square { row, column }).draw(has_colour)).join("");
        lines.push(format!("{row:>2} {}", squares.trim_end()));
    }
    lines
}

/// A 3×3 board with its winning line in brackets.
pub fn final_board(marks: Board) -> Vec<String> {
    board(3, false, |square| Look {
        mark: Cell::at(square).and_then(|cell| marks.mark(cell)),
        is_last_move: false,
        is_in_line: Cell::at(square).is_some_and(|cell| marks.winning_cells().contains(cell)),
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

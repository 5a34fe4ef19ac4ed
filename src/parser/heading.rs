//! The words that may stand around games: a header, a label, or others that need a reason.

use super::token::without_comment;

const ROW_NAMES: [&str; 8] = ["row", "rows", "r", "fila", "filas", "fil", "f", "x"];
const COLUMN_NAMES: [&str; 8] =
    ["column", "columns", "col", "cols", "c", "columna", "columnas", "y"];
const ONE_COLUMN_NAMES: [&str; 3] = ["move", "moves", "playlist"];
const LABEL_STARTS: [&str; 12] = [
    "example", "input", "game", "case", "test", "sample", "ejemplo", "entrada", "juego", "partida",
    "caso", "prueba",
];

/// A line of words, with no move and no `*` in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// `row,col`, or `moves`.
    Header,
    /// `col,row`.
    ColumnFirst,
    /// `Input Example 1`.
    Label,
    /// These may say something of the game below, so they are skipped only above a header or
    /// after the last game.
    OtherWords,
}

impl Heading {
    pub fn of(line: &[u8]) -> Option<Heading> {
        let text = String::from_utf8_lossy(without_comment(line)).to_lowercase();
        // A spreadsheet writes its errors like `#REF!`.
        if text.starts_with('#')
            || text.contains(|c: char| c == '*' || c.is_control() && c != '\t')
            || has_a_move(&text)
        {
            return None;
        }
        let is_between_words = |c: char| c.is_whitespace() || ",;.:#\"'“”‘’()[]".contains(c);
        let words: Vec<&str> = text.split(is_between_words).filter(|w| !w.is_empty()).collect();
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let names_row_first =
            |first, second| ROW_NAMES.contains(first) && COLUMN_NAMES.contains(second);
        match &words[..] {
            [name] if ONE_COLUMN_NAMES.contains(name) => Some(Heading::Header),
            [first, second] if names_row_first(first, second) => Some(Heading::Header),
            [first, second] if names_row_first(second, first) => Some(Heading::ColumnFirst),
            [first, .., last] if LABEL_STARTS.contains(first) && is_number(last) => {
                Some(Heading::Label)
            }
            _ => crate::text::has_a_word(&text).then_some(Heading::OtherWords),
        }
    }
}

/// Whether two lone digits stand together, as in `Move 2.2` or `row 1, col 1`.
fn has_a_move(text: &str) -> bool {
    let runs = text.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty());
    let runs = runs.filter(|run| !COLUMN_NAMES.contains(run));
    let are_digits: Vec<bool> = runs.map(|run| matches!(run.as_bytes(), [b'0'..=b'9'])).collect();
    are_digits.windows(2).any(|pair| pair == [true, true])
}

#[cfg(test)]
mod tests {
    use super::Heading;

    #[track_caller]
    fn assert_all(lines: &[&str], expected: Option<Heading>) {
        for line in lines {
            assert_eq!(Heading::of(line.as_bytes()), expected, "{line}");
        }
    }

    #[test]
    fn a_header_names_the_row_and_then_the_column() {
        let english =
            ["row,col", "r.c", "x\ty", "\"Row\", \"Column\",,", "MOVES", "playlist # 2.2"];
        assert_all(&english, Some(Heading::Header));
        assert_all(&["Fila;Columna", "f c"], Some(Heading::Header));
        assert_all(&["col,row", "y;x", "Columna, Fila"], Some(Heading::ColumnFirst));
    }

    #[test]
    fn a_label_starts_with_a_known_word_and_ends_in_a_number() {
        let labels = ["Input Example 1", "\"Partida número 12\";", "Game #2", "Juego 3 de 4:"];
        assert_all(&labels, Some(Heading::Label));
        let others = ["O starts", "top left", "Starting player 2", "Game two", "nan,nan", "sep=;"];
        assert_all(&others, Some(Heading::OtherWords));
    }

    #[test]
    fn what_may_be_part_of_a_game_is_no_heading() {
        let lines = [
            "l.l",
            "a,b",
            "X 1",
            "Move 2.2",
            "Game 1 1",
            "row 2, col 2",
            "#REF!",
            "The end *",
            "abc \0def",
        ];
        assert_all(&lines, None);
    }
}

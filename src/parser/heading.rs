//! The words that may stand before a game: a header, a label or a title.

use super::token::{Token, token, tokens, without_comment};
use crate::text::has_a_word;

const ROW_NAMES: [&str; 8] = ["row", "rows", "r", "fila", "filas", "fil", "f", "x"];
const COLUMN_NAMES: [&str; 8] =
    ["column", "columns", "col", "cols", "c", "columna", "columnas", "y"];
const ONE_COLUMN_NAMES: [&str; 3] = ["move", "moves", "playlist"];
const LABEL_WORDS: [&str; 12] = [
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
    /// Other words. They may say something of the game, so only a header below them excuses them.
    Title,
}

impl Heading {
    pub fn of(line: &[u8]) -> Option<Heading> {
        let line = without_comment(line);
        let known = without_punctuation(line).and_then(|it| as_label(it).or_else(|| as_header(it)));
        known.or_else(|| is_a_title(line).then_some(Heading::Title))
    }
}

/// Whether a letter comes before any digit or comment. Such a line is no moves.
#[inline(always)]
pub fn starts_with_a_word(line: &[u8]) -> bool {
    let first = line.iter().find(|byte| byte.is_ascii_alphanumeric() || b"*#\r\n".contains(byte));
    first.is_some_and(u8::is_ascii_alphabetic)
}

/// `line` without the quotes, brackets, colons and empty cells around it.
fn without_punctuation(line: &[u8]) -> Option<&[u8]> {
    let start = line.iter().position(u8::is_ascii_alphanumeric)?;
    let end = 1 + line.iter().rposition(u8::is_ascii_alphanumeric)?;
    let after = line[end..].strip_prefix(b":").unwrap_or(&line[end..]);
    let mut around = tokens(&line[..start]).chain(tokens(after));
    around.all(|(token, _)| is_punctuation(token)).then_some(&line[start..end])
}

fn is_punctuation(token: Token) -> bool {
    !matches!(token, Token::Other | Token::Digit | Token::Star | Token::Arrow | Token::End)
}

/// One or two known words, and a number.
fn as_label(text: &[u8]) -> Option<Heading> {
    // A no-break space is one of these bytes, or both.
    let mut words = text.split(|byte| b" \xc2\xa0".contains(byte)).filter(|it| !it.is_empty());
    let first = words.next()?;
    let mut last = words.next()?;
    if is_one_of(last, &LABEL_WORDS) || says_number(last) {
        last = words.next()?;
    }
    let is_a_number = last.strip_prefix(b"#").unwrap_or(last).iter().all(u8::is_ascii_digit);
    let is_a_label = is_one_of(first, &LABEL_WORDS) && is_a_number && words.next().is_none();
    is_a_label.then_some(Heading::Label)
}

fn as_header(text: &[u8]) -> Option<Heading> {
    let mut words = words(text);
    let names = |row, column| is_one_of(row, &ROW_NAMES) && is_one_of(column, &COLUMN_NAMES);
    match (words.next()?, words.next(), words.next()) {
        (name, None, _) if is_one_of(name, &ONE_COLUMN_NAMES) => Some(Heading::Header),
        (first, Some(second), None) if names(first, second) => Some(Heading::Header),
        (first, Some(second), None) if names(second, first) => Some(Heading::ColumnFirst),
        _ => None,
    }
}

fn words(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = std::iter::from_fn(move || {
        let length =
            tokens(text).take_while(|&(it, _)| !is_punctuation(it)).map(|(_, len)| len).sum();
        let (word, rest) = text.split_at(length);
        let (_, divider_length) = token(rest);
        text = &rest[divider_length..];
        (length + divider_length > 0).then_some(word)
    });
    pieces.filter(|word| !word.is_empty())
}

fn is_one_of(word: &[u8], known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

/// `number` or `número`. The accented letter is left out, since its bytes depend on the encoding.
fn says_number(word: &[u8]) -> bool {
    let letters = word.iter().filter(|byte| byte.is_ascii()).map(u8::to_ascii_lowercase);
    ["number", "numero", "nmero"].iter().any(|known| letters.clone().eq(known.bytes()))
}

/// Whether `line` has a word, and nothing that may be part of a game.
fn is_a_title(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line).to_lowercase();
    // A spreadsheet writes its errors like `#REF!`.
    !text.starts_with('#')
        && !text.contains(|c: char| c == '*' || c.is_control() && c != '\t')
        && !has_a_move(&text)
        && has_a_word(&text)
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
    fn a_label_is_one_or_two_known_words_and_a_number() {
        let labels = ["Input Example 1", "\"PARTIDA NÚMERO 12\";", "Game #2", "Test\u{a0}case 3:"];
        assert_all(&labels, Some(Heading::Label));
        let others = ["O starts", "Starting player 2", "Game two", "nan,nan", "sep=;", "Input: 5"];
        assert_all(&others, Some(Heading::Title));
        let near = ["Game lost by player 2", "Juego 3 de 4", "Number 5", "Game,1", "Game 1?"];
        assert_all(&near, Some(Heading::Title));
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

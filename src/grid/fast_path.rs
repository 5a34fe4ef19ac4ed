//! Lines like `112221211` and `7,x,o,,x,o,,x,,,won`, read without a block or an allocation.

use super::{
    answers::Answers,
    symbols::{
        BLANK, LETTER, MARK, Traits, board_of, is_spoilt, is_symbol, starts_with_nothing, traits_of,
    },
};
use crate::rules::Board;

type Cells<'a> = ([u8; 9], &'a [u8]);

/// The board on the first line of `text`, and that line's length, if the readers would give that
/// board at once and without a warning.
#[inline]
pub fn read(text: &[u8], answers: &mut Answers) -> Option<(Board, usize)> {
    match evenly_spaced(text).filter(|(cells, _)| traits_of(cells) & BLANK == 0) {
        Some(line) => answer(line, text, answers),
        None => row_of_fields(text, answers),
    }
}

#[inline(always)]
fn answer((cells, rest): Cells, text: &[u8], answers: &mut Answers) -> Option<(Board, usize)> {
    let (board, traits) = (board_of(&cells), traits_of(&cells));
    let rest = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
    (traits & MARK != 0 && !is_spoilt(traits)).then(|| {
        answers.note(traits);
        (board, text.len() - rest.len())
    })
}

/// A whole line of nine symbols, bare or with one separator between each two.
#[inline]
fn evenly_spaced(text: &[u8]) -> Option<Cells<'_>> {
    let (cells, rest) = match *text {
        [_, separator @ (b',' | b';' | b' ' | b'\t'), ..] => {
            let (line, rest) = text.split_first_chunk::<17>()?;
            line[1..].iter().step_by(2).all(|&byte| byte == separator).then_some(())?;
            (std::array::from_fn(|index| line[2 * index]), rest)
        }
        _ => text.split_first_chunk().map(|(&nine, rest)| (nine, rest))?,
    };
    matches!(rest, [b'\n' | b'\r', ..]).then_some((cells, rest))
}

/// Nine fields that may be blank. An id and a label may be around them, once they are warned of.
#[inline(never)]
fn row_of_fields(text: &[u8], answers: &mut Answers) -> Option<(Board, usize)> {
    let id = plain_field(text);
    let separator = *text.get(id.len()).filter(|byte| b",;\t".contains(byte))?;
    let has_id = answers.first_column == Some(1);
    let (mut at, mut cells) = (if has_id { id.len() + 1 } else { 0 }, [b' '; 9]);
    for (index, cell) in cells.iter_mut().enumerate() {
        let byte = *text.get(at)?;
        *cell = if is_symbol(byte) { byte } else { b' ' };
        at += usize::from(is_symbol(byte));
        if index < 8 {
            text.get(at).filter(|&&byte| byte == separator)?;
            at += 1;
        }
    }
    let label = text[at..].strip_prefix(&[separator]).map(plain_field);
    let is_known =
        has_id || label.map_or(answers.is_in_a_list, |_| answers.first_column == Some(0));
    let mut others = label.into_iter().chain(has_id.then_some(id));
    let rest = &text[at + label.map_or(0, |label| 1 + label.len())..];
    (is_known && others.all(|field| is_no_cell(field, traits_of(&cells))))
        .then(|| answer((cells, rest), text, answers))?
}

fn plain_field(text: &[u8]) -> &[u8] {
    let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || b" -_.".contains(byte);
    &text[..text.iter().take_while(is_plain).count()]
}

/// Whether `field` can be neither a cell beside these `cells`, nor a grid of its own.
fn is_no_cell(field: &[u8], cells: Traits) -> bool {
    is_spoilt(traits_of(field) | if field.len() < 9 { cells & LETTER } else { 0 })
        && !starts_with_nothing(field.trim_ascii_start())
}

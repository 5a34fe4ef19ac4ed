//! Divides a line into fields.

use std::ops::Range;

use crate::text::{character_length, space_length};

/// Separators divide a line if it has any, and else spaces do. Brackets count as spaces.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub fields: &'a [Field],
    pub has_separators: bool,
}

/// From the start of a field's first word to the end of its last. Text in quotes is one word.
#[derive(Clone, Copy, Default)]
pub struct Field {
    pub start: usize,
    pub end: usize,
    pub words: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Word,
    Space,
    Separator,
}

const ASCII_CLASSES: [Class; 128] = {
    let (mut classes, mut byte) = ([Class::Word; 128], 0);
    while byte < 128 {
        classes[byte as usize] = match byte {
            b',' | b';' | b'/' | b'|' | b'\t' => Class::Separator,
            b' ' | b'[' | b']' | b'(' | b')' => Class::Space,
            _ => Class::Word,
        };
        byte += 1;
    }
    classes
};

impl<'a> Line<'a> {
    /// `fields` is reused from line to line, to save allocations.
    #[inline(always)]
    pub fn split(text: &'a [u8], fields: &'a mut Vec<Field>) -> Line<'a> {
        // The comma after an item of a list divides nothing.
        let items = match text.trim_ascii_end() {
            [items @ .., b','] if matches!(items, [.., b']' | b')' | b'"' | b'\'']) => items,
            _ => text,
        };
        fields.clear();
        let (mut field, mut at) = (Field::default(), 0);
        while let Some((class, Range { start, end })) = next_piece(items, &mut at) {
            if class == Class::Separator {
                fields.push(std::mem::take(&mut field));
            } else {
                let start = if field.words == 0 { start } else { field.start };
                field = Field { start, end, words: field.words + 1 };
            }
        }
        let has_separators = !fields.is_empty();
        if has_separators || field.words == 1 {
            fields.push(field);
        } else {
            at = 0;
            while let Some((_, Range { start, end })) = next_piece(items, &mut at) {
                fields.push(Field { start, end, words: 1 });
            }
        }
        Line { text, fields, has_separators }
    }

    /// The text of `field`, without its quotes.
    pub fn content(&self, field: &Field) -> &'a [u8] {
        match &self.text[field.start..field.end] {
            [open @ (b'"' | b'\''), text @ .., close] if open == close && field.words == 1 => text,
            text => text,
        }
    }

    /// The fields between the bars that start and end the line, if it has those.
    pub fn between_bars(&self) -> Option<&'a [Field]> {
        let [_, inside @ .., _] = self.fields else { return None };
        let (text, bars) = (self.text.trim_ascii(), ["|", "│", "┃", "║"].map(str::as_bytes));
        let starts_with_one = bars.iter().any(|bar| text.starts_with(bar));
        (starts_with_one && bars.iter().any(|bar| text.ends_with(bar))).then_some(inside)
    }

    /// Whether it has only Xs, Os and spaces.
    pub fn has_only_letters(&self) -> bool {
        self.text.iter().all(|byte| b"XxOo ".contains(byte))
    }

    /// Whether it has nothing but the separators of a spreadsheet's empty row.
    pub fn is_blank_row(&self) -> bool {
        self.text.iter().all(|byte| matches!(byte, b',' | b';' | b'\t' | b' '))
    }
}

/// Moves `at` past the next word or separator of `text`.
#[inline(always)]
pub fn next_piece(text: &[u8], at: &mut usize) -> Option<(Class, Range<usize>)> {
    while let (Class::Space, length) = character(&text[*at..])? {
        *at += length;
    }
    let (start, first) = (*at, text[*at]);
    let (class, length) = character(&text[start..])?;
    *at += length;
    if matches!(first, b'"' | b'\'')
        && let Some(inside) = text[*at..].iter().position(|&byte| byte == first)
    {
        *at += inside + 1;
    } else if class == Class::Word {
        while let Some((Class::Word, length)) = character(&text[*at..]) {
            *at += length;
        }
    }
    Some((class, start..*at))
}

/// The class of the first character of `text`, and its length in bytes.
#[inline(always)]
fn character(text: &[u8]) -> Option<(Class, usize)> {
    Some(match text {
        [] => return None,
        [byte @ ..0x80, ..] => (ASCII_CLASSES[usize::from(*byte)], 1),
        // `│`, `┃` and `║`, and then Unicode's other characters for drawing boxes.
        [0xe2, 0x94, 0x82 | 0x83, ..] | [0xe2, 0x95, 0x91, ..] => (Class::Separator, 3),
        [0xe2, 0x94 | 0x95, _, ..] => (Class::Word, 3),
        _ => {
            space_length(text).map_or((Class::Word, character_length(text)), |n| (Class::Space, n))
        }
    })
}

/// A comment starts a line or follows a space. It is one or more `#` and a space, or a lone `#`.
pub fn without_comment(text: &[u8]) -> &[u8] {
    let starts_a_comment = |&at: &usize| {
        let (before, rest) = text.split_at(at);
        before.last().is_none_or(|byte| b" \t".contains(byte))
            && (rest == b"#" || rest.iter().find(|&&byte| byte != b'#') == Some(&b' '))
    };
    let start = memchr::memchr_iter(b'#', text).find(starts_a_comment);
    start.map_or(text, |at| &text[..at.saturating_sub(1)])
}

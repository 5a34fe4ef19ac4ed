//! A CSV file whose cells can be replaced while every other byte stays as it was.

use std::{fs::File, io::Read, ops::Range, path::Path};

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::grade::GradeError;

const SIZE_LIMIT_MIB: u64 = 64;
/// A title, or Excel's `sep=` line, may come before the header.
const HEADER_SEARCH_ROWS: usize = 10;
pub const BOM: &str = "\u{feff}";

pub struct Sheet {
    /// The whole file, with any byte-order mark.
    pub text: String,
    encoding: &'static Encoding,
    pub separator: char,
    /// The header comes first. Blank lines make no row.
    pub rows: Vec<Vec<Field>>,
}

pub struct Field {
    /// Its value, without quotes and padding.
    pub text: String,
    /// Where it is written, with its quotes.
    pub span: Range<usize>,
}

/// A part of the file, and what to write in its place.
pub type Edit = (Range<usize>, String);

pub fn read(path: &Path) -> Result<Vec<u8>, GradeError> {
    let (mut file, limit) = (Vec::new(), SIZE_LIMIT_MIB << 20);
    match File::open(path).and_then(|opened| opened.take(limit + 1).read_to_end(&mut file)) {
        Ok(length) if length as u64 <= limit => Ok(file),
        Ok(_) => Err(GradeError::file(
            path,
            format_args!("it is larger than the limit of {SIZE_LIMIT_MIB} MiB"),
        )),
        Err(error) => Err(GradeError::file(path, error)),
    }
}

impl Sheet {
    /// The separator is the one with which `columns` recognises some row as the header.
    pub fn with_header<T>(
        file: &[u8],
        columns: impl Fn(&[Field]) -> Option<T>,
    ) -> Option<(Sheet, T)> {
        [b',', b';', b'\t'].into_iter().find_map(|separator| {
            let mut sheet = Sheet::parse(file, separator);
            let mut rows = sheet.rows.iter().take(HEADER_SEARCH_ROWS).enumerate();
            let (header, found) = rows.find_map(|(index, row)| Some((index, columns(row)?)))?;
            sheet.rows.drain(..header);
            Some((sheet, found))
        })
    }

    fn parse(file: &[u8], separator: u8) -> Sheet {
        let unmarked = if str::from_utf8(file).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let encoding = Encoding::for_bom(file).map_or(unmarked, |(encoding, _)| encoding);
        let text = encoding.decode_without_bom_handling(file).0.into_owned();
        let (bytes, mut reader) =
            (text.as_bytes(), ReaderBuilder::new().delimiter(separator).build());
        let (mut rows, mut row, mut value) = (Vec::new(), Vec::new(), vec![0; bytes.len() + 1]);
        let after_mark = if text.starts_with(BOM) { BOM.len() } else { 0 };
        let (mut start, mut at, mut length) = (after_mark, 0, 0);
        loop {
            let (result, read, written) = reader.read_field(&bytes[at..], &mut value[length..]);
            (at, length) = (at + read, length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::End | ReadFieldResult::OutputFull => break,
                ReadFieldResult::Field { record_end } => {
                    // The last byte read is the separator or the line end, unless the file has ended.
                    let span = start..at - usize::from(read > 0);
                    let line_ends =
                        bytes[span.clone()].iter().take_while(|byte| b"\r\n".contains(byte));
                    let span = span.start + line_ends.count()..span.end;
                    let text = String::from_utf8_lossy(&value[..length]).trim().to_owned();
                    row.push(Field { text, span });
                    (start, length) = (at, 0);
                    if record_end {
                        rows.push(std::mem::take(&mut row));
                    }
                }
            }
        }
        Sheet { text, encoding, separator: separator.into(), rows }
    }

    pub fn line_of(&self, field: &Field) -> usize {
        let before = &self.text[..field.span.start];
        1 + before.matches('\n').count().max(before.matches('\r').count())
    }

    /// `value` as a cell, in quotes if it needs them.
    pub fn cell(&self, value: &str) -> String {
        match value.contains([self.separator, '"', '\r', '\n']) {
            true => format!("\"{}\"", value.replace('"', "\"\"")),
            false => value.to_owned(),
        }
    }

    /// Puts `number` in `field`, with quotes if the field had them.
    pub fn replacing(&self, field: &Field, number: &str) -> Edit {
        let was_quoted = self.text[field.span.clone()].starts_with('"');
        (field.span.clone(), if was_quoted { format!("\"{number}\"") } else { self.cell(number) })
    }

    /// The file with these edits, in its own encoding if that can hold them.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|(span, _)| span.start);
        let (mut text, mut copied) = (String::new(), 0);
        for (span, new) in edits {
            text.extend([&self.text[copied..span.start], &new]);
            copied = span.end;
        }
        text += &self.text[copied..];
        match self.encoding.encode(&text) {
            _ if self.encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            _ if self.encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            (bytes, _, false) if text.is_ascii() || !self.text.is_ascii() => bytes.into_owned(),
            // Without the byte-order mark, Excel would garble every accent.
            _ => (BOM.to_owned() + &text).into_bytes(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{damaged, seeded};

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn replacing_a_field_changes_no_other(
            file in damaged("a,\"b,\"\"c\"\"\",\r\n\r\n,\"d\ne\",é\n1,2,"),
            chosen in any::<prop::sample::Index>(),
        ) {
            let texts = |sheet: &Sheet| -> Vec<String> {
                sheet.rows.iter().flatten().map(|field| field.text.clone()).collect()
            };
            let sheet = Sheet::parse(&file, b',');
            let mut wanted = texts(&sheet);
            prop_assume!(!wanted.is_empty());
            let chosen = chosen.index(wanted.len());
            wanted[chosen] = "4,5".to_owned();
            let field = sheet.rows.iter().flatten().nth(chosen).unwrap();
            let changed = sheet.edited(vec![sheet.replacing(field, "4,5")]);
            prop_assert_eq!(texts(&Sheet::parse(&changed, b',')), wanted);
        }
    }
}

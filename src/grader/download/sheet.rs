//! A CSV file whose cells can be replaced while every other byte stays as it was.

use std::fs::File;
use std::io::Read;
use std::mem;
use std::ops::Range;
use std::path::Path;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::encoding::text_and_encoding;
use crate::grader::GradeError;

/// Enough for thousands of students. A larger file could take all the memory, cell by cell.
const SIZE_LIMIT: u64 = 4 << 20;
/// A title, or Excel's `sep=` line, may come before the header.
const HEADER_SEARCH_ROWS: usize = 10;
/// Without a byte-order mark, Excel garbles every accent in UTF-8.
pub const BOM: &str = "\u{feff}";

pub struct Sheet {
    /// The file's bytes. UTF-16 is converted to UTF-8, for the CSV reader.
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    pub separator: char,
    /// The header comes first. Blank lines make no row.
    pub rows: Vec<Vec<Field>>,
}

#[derive(Clone)]
pub struct Field {
    /// Its value, without quotes and padding.
    pub text: String,
    /// Where it is written, with its quotes.
    pub span: Range<usize>,
}

pub struct Edit {
    pub span: Range<usize>,
    pub replacement: String,
}

pub fn read(path: &Path) -> Result<Vec<u8>, GradeError> {
    let mut file = Vec::new();
    let problem =
        match File::open(path).and_then(|it| it.take(SIZE_LIMIT + 1).read_to_end(&mut file)) {
            Ok(length) if length as u64 <= SIZE_LIMIT => return Ok(file),
            Ok(_) => format!("it is larger than the limit of {} MiB", SIZE_LIMIT >> 20),
            Err(error) => error.to_string(),
        };
    Err(GradeError::file(path, problem))
}

impl Sheet {
    /// Parses `file` with each separator in turn, until `columns` recognises a row as the header.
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
        let (text, encoding) = text_and_encoding(file);
        let bytes =
            if encoding.is_ascii_compatible() { file.into() } else { [BOM, &text].concat().into() };
        let mut sheet = Sheet { bytes, encoding, separator: separator.into(), rows: Vec::new() };
        let mut reader = ReaderBuilder::new().delimiter(separator).build();
        let (mut row, mut value) = (Vec::new(), vec![0; sheet.bytes.len() + 1]);
        let mut start = if sheet.bytes.starts_with(BOM.as_bytes()) { BOM.len() } else { 0 };
        let (mut at, mut length) = (0, 0);
        loop {
            let (result, read, written) =
                reader.read_field(&sheet.bytes[at..], &mut value[length..]);
            (at, length) = (at + read, length + written);
            let ends_row = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty => continue,
                ReadFieldResult::End | ReadFieldResult::OutputFull => return sheet,
            };
            // The last byte read is the separator or the line end, unless the file has ended.
            let end = at - usize::from(read > 0);
            start += sheet.bytes[start..end].iter().take_while(|it| b"\r\n".contains(it)).count();
            let text = sheet.decoded(&value[..length]).trim().to_owned();
            row.push(Field { text, span: start..end });
            (start, length) = (at, 0);
            if ends_row {
                sheet.rows.push(mem::take(&mut row));
            }
        }
    }

    fn decoded(&self, bytes: &[u8]) -> String {
        self.encoding.output_encoding().decode_without_bom_handling(bytes).0.into_owned()
    }

    pub fn line_of(&self, field: &Field) -> usize {
        let line_end = self.line_end().bytes().last();
        self.bytes[..field.span.start].split(|&byte| Some(byte) == line_end).count()
    }

    /// The line end that follows the header.
    pub fn line_end(&self) -> &'static str {
        let end = self.rows.first().and_then(|row| row.last()).map_or(0, |field| field.span.end);
        match self.bytes[end..] {
            [b'\r', b'\n', ..] => "\r\n",
            [b'\r', ..] => "\r",
            _ => "\n",
        }
    }

    /// Whether a stray quote has made one field of all that follows it.
    pub fn is_left_open(&self, field: &Field) -> bool {
        let written = self.bytes[field.span.clone()].trim_ascii_end();
        written.strip_prefix(b"\"").is_some_and(|rest| !rest.ends_with(b"\""))
    }

    /// `value` as a cell, in quotes if it needs them.
    pub fn cell(&self, value: &str) -> String {
        if value.contains([self.separator, '"', '\r', '\n']) {
            format!("\"{}\"", value.replace('"', "\"\""))
        } else {
            value.to_owned()
        }
    }

    /// Puts `number` in `field`, with quotes if the field had them.
    pub fn replacing(&self, field: &Field, number: &str) -> Edit {
        let was_quoted = self.bytes[field.span.clone()].starts_with(b"\"");
        let replacement = if was_quoted { format!("\"{number}\"") } else { self.cell(number) };
        Edit { span: field.span.clone(), replacement }
    }

    /// The file with these edits: in its own encoding if that can hold them, or else in UTF-8.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|edit| edit.span.start);
        // An ASCII file shows no encoding, so new text that is not ASCII makes it UTF-8.
        let can_hold = |new: &str| {
            let (_, _, has_unmappable) = self.encoding.encode(new);
            new.is_ascii() || !self.bytes.is_ascii() && !has_unmappable
        };
        let converts = !edits.iter().all(|edit| can_hold(&edit.replacement));
        let old = |span: Range<usize>| {
            if converts {
                self.decoded(&self.bytes[span]).into_bytes()
            } else {
                self.bytes[span].to_vec()
            }
        };
        let (encoding, start) = if converts { (UTF_8, BOM) } else { (self.encoding, "") };
        let (mut bytes, mut copied) = (Vec::from(start), 0);
        for Edit { span, replacement } in &edits {
            bytes.extend(old(copied..span.start));
            bytes.extend(&*encoding.encode(replacement).0);
            copied = span.end;
        }
        bytes.extend(old(copied..self.bytes.len()));
        // encoding_rs does not write UTF-16.
        let to_bytes = match encoding {
            _ if encoding == UTF_16LE => u16::to_le_bytes,
            _ if encoding == UTF_16BE => u16::to_be_bytes,
            _ => return bytes,
        };
        String::from_utf8_lossy(&bytes).encode_utf16().flat_map(to_bytes).collect()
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
            let cells = |sheet: &Sheet| -> Vec<Vec<u8>> {
                let written = |field: &Field| sheet.bytes[field.span.clone()].to_vec();
                sheet.rows.iter().flatten().map(written).collect()
            };
            let sheet = Sheet::parse(&file, b',');
            let mut wanted = cells(&sheet);
            prop_assume!(!wanted.is_empty());
            let chosen = chosen.index(wanted.len());
            wanted[chosen] = br#""4,5""#.to_vec();
            let field = sheet.rows.iter().flatten().nth(chosen).unwrap();
            let changed = sheet.edited(vec![sheet.replacing(field, "4,5")]);
            prop_assert_eq!(cells(&Sheet::parse(&changed, b',')), wanted);
        }
    }
}

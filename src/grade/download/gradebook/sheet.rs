//! A CSV file whose cells can be replaced while every other byte stays as it was.

use std::{fs::File, io::Read, ops::Range, path::Path};

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16LE, WINDOWS_1252};

use crate::grade::{GradeError, download::encoding::utf8_or_windows_1252};

const SIZE_LIMIT_MIB: u64 = 64;
/// A title, or Excel's `sep=` line, may come before the header.
const HEADER_SEARCH_ROWS: usize = 10;
/// Without a byte-order mark, Excel garbles every accent in UTF-8.
pub const BOM: &str = "\u{feff}";

pub struct Sheet {
    /// The file, converted to UTF-8 if it was UTF-16.
    bytes: Vec<u8>,
    utf16: Option<&'static Encoding>,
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
        let utf16 =
            Encoding::for_bom(file).map(|(encoding, _)| encoding).filter(|&found| found != UTF_8);
        let bytes = utf16.map_or(file.to_vec(), |encoding| {
            encoding.decode_without_bom_handling(file).0.into_owned().into_bytes()
        });
        let mut reader = ReaderBuilder::new().delimiter(separator).build();
        let (mut rows, mut row, mut value) = (Vec::new(), Vec::new(), vec![0; bytes.len() + 1]);
        let after_mark = Encoding::for_bom(&bytes).map_or(0, |(_, length)| length);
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
                    let text = utf8_or_windows_1252(&value[..length]).trim().to_owned();
                    row.push(Field { text, span });
                    (start, length) = (at, 0);
                    if record_end {
                        rows.push(std::mem::take(&mut row));
                    }
                }
            }
        }
        Sheet { bytes, utf16, separator: separator.into(), rows }
    }

    pub fn line_of(&self, field: &Field) -> usize {
        let line_end = self.line_end().bytes().last();
        self.bytes[..field.span.start].split(|&byte| Some(byte) == line_end).count()
    }

    /// What follows the header.
    pub fn line_end(&self) -> &'static str {
        let end = self.rows.first().and_then(|row| row.last()).map_or(0, |field| field.span.end);
        ["\r\n", "\r"]
            .into_iter()
            .find(|it| self.bytes[end..].starts_with(it.as_bytes()))
            .unwrap_or("\n")
    }

    /// Whether a stray quote has made one field of all that follows it.
    pub fn is_left_open(&self, field: &Field) -> bool {
        let written = self.bytes[field.span.clone()].trim_ascii_end();
        written.strip_prefix(b"\"").is_some_and(|rest| !rest.ends_with(b"\""))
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
        let was_quoted = self.bytes[field.span.clone()].starts_with(b"\"");
        (field.span.clone(), if was_quoted { format!("\"{number}\"") } else { self.cell(number) })
    }

    /// The file with these edits: in its own encoding if that can hold them, or else in UTF-8.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|(span, _)| span.start);
        let is_legacy = str::from_utf8(&self.bytes).is_err();
        // An ASCII file does not tell what else its reader would understand.
        let fits = |new: &str| match is_legacy {
            true => !WINDOWS_1252.encode(new).2,
            false => new.is_ascii() || !self.bytes.is_ascii(),
        };
        let converts = !edits.iter().all(|(_, new)| fits(new));
        let old = |span: Range<usize>| match converts {
            true => utf8_or_windows_1252(&self.bytes[span]).into_bytes(),
            false => self.bytes[span].to_vec(),
        };
        let encoding = if is_legacy && !converts { WINDOWS_1252 } else { UTF_8 };
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for (span, new) in &edits {
            bytes.extend(old(copied..span.start));
            bytes.extend(&*encoding.encode(new).0);
            copied = span.end;
        }
        bytes.extend(old(copied..self.bytes.len()));
        if converts && !bytes.starts_with(BOM.as_bytes()) {
            bytes.splice(..0, BOM.bytes());
        }
        let Some(encoding) = self.utf16 else { return bytes };
        let to_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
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

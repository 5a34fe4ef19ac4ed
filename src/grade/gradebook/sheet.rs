//! A CSV file whose cells can be replaced while every other byte stays as it was.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use crate::grade::encoding::utf8_or_windows_1252;

pub struct Sheet {
    /// The file, converted to UTF-8 if it was UTF-16.
    bytes: Vec<u8>,
    utf16: Option<&'static Encoding>,
    pub separator: u8,
    pub rows: Vec<Vec<Field>>,
}

pub struct Field {
    /// Its value, without quotes and padding.
    pub text: String,
    /// Where it is written, with its quotes.
    pub span: Range<usize>,
}

impl Sheet {
    pub fn parse(file: &[u8], separator: u8) -> Sheet {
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
                    row.push(Field {
                        text: utf8_or_windows_1252(&value[..length]).trim().to_owned(),
                        span,
                    });
                    (start, length) = (at, 0);
                    if record_end {
                        rows.push(std::mem::take(&mut row));
                    }
                }
            }
        }
        Sheet { bytes, utf16, separator, rows }
    }

    pub fn line_of(&self, field: &Field) -> usize {
        self.bytes[..field.span.start].split(|&byte| byte == b'\n').count()
    }

    /// The file with these numbers in these fields, which must be in order.
    pub fn with<'a>(&self, numbers: impl Iterator<Item = (&'a Field, String)>) -> Vec<u8> {
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for (Field { span, .. }, number) in numbers {
            let was_quoted = self.bytes[span.clone()].starts_with(b"\"");
            let quote =
                if was_quoted || number.contains(char::from(self.separator)) { "\"" } else { "" };
            bytes.extend(&self.bytes[copied..span.start]);
            bytes.extend(format!("{quote}{number}{quote}").bytes());
            copied = span.end;
        }
        bytes.extend(&self.bytes[copied..]);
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
            let changed = sheet.with([(field, "4,5".to_owned())].into_iter());
            prop_assert_eq!(texts(&Sheet::parse(&changed, b',')), wanted);
        }
    }
}

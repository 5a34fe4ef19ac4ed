//! Python as notebooks and editors save it, turned into what the interpreter takes.

use serde::Deserialize;

/// A cell that starts with one of these is in another language.
const OTHER_CELLS: [&str; 6] =
    ["%%bash", "%%sh", "%%shell", "%%html", "%%javascript", "%%markdown"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Text,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

/// The cells that hold Python, if `text` is a Jupyter notebook.
pub fn code_cells(text: &str) -> Option<Vec<String>> {
    let cells = serde_json::from_str::<Notebook>(text).ok()?.cells.into_iter();
    let code = cells.filter(|cell| cell.cell_type == "code").map(|cell| match cell.source {
        Text::Whole(text) => text,
        Text::Lines(lines) => lines.concat(),
    });
    let is_python = |code: &String| {
        code.split_whitespace().next().is_some_and(|word| !OTHER_CELLS.contains(&word))
    };
    Some(code.filter(is_python).collect())
}

/// `code` with `pass` for each of IPython's `!` and `%` lines. No Python statement starts so.
pub fn without_magics(code: &str) -> String {
    let mut scanner = Scanner::default();
    let lines = code.split_inclusive('\n').map(|line| {
        let statement = line.trim_start();
        if scanner.is_between_statements() && statement.starts_with(['!', '%']) {
            return format!("{}pass\n", &line[..line.len() - statement.len()]);
        }
        scanner.read(line);
        line.to_owned()
    });
    lines.collect()
}

/// A comment in the first two lines may state an encoding, which a converted file no longer has.
pub fn without_stated_encoding(code: &str) -> String {
    let lines = code.split_inclusive('\n').enumerate().map(|(index, line)| {
        let may_state_it = index < 2 && line.trim_start().starts_with('#');
        if may_state_it { line.replace("coding", "Coding") } else { line.to_owned() }
    });
    lines.collect()
}

/// Follows brackets and quotes, inside which a line may start with anything.
#[derive(Default)]
struct Scanner {
    depth: usize,
    open_quote: Option<&'static str>,
    is_continued: bool,
}

impl Scanner {
    fn is_between_statements(&self) -> bool {
        self.depth == 0 && self.open_quote.is_none() && !self.is_continued
    }

    fn read(&mut self, line: &str) {
        let mut rest = line.trim_end().as_bytes();
        self.is_continued = false;
        while let [first, after @ ..] = rest {
            let mut quotes = ["\"\"\"", "'''", "\"", "'"].into_iter();
            let quote = quotes.find(|&quote| {
                rest.starts_with(quote.as_bytes()) && self.open_quote.is_none_or(|q| q == quote)
            });
            rest = quote.map_or(after, |quote| &rest[quote.len()..]);
            match (first, self.open_quote) {
                _ if quote.is_some() => self.open_quote = self.open_quote.xor(quote),
                (b'\\', _) if rest.is_empty() => self.is_continued = true,
                (b'\\', _) => rest = &rest[1..],
                (b'#', None) => break,
                (b'(' | b'[' | b'{', None) => self.depth += 1,
                (b')' | b']' | b'}', None) => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{damaged, seeded};

    const PLAIN: &str =
        "a = (1 # )\n  % 2)\nb = 1 \\\n  != 2\nprint('''it's\n!!! \\''' \n%''', \"(\")\n";

    #[test]
    fn only_what_starts_a_statement_is_magic() {
        assert_eq!(
            without_magics(&format!("!echo it's\n{PLAIN}if a:\n  %time f(\n")),
            format!("pass\n{PLAIN}if a:\n  pass\n")
        );
    }

    #[test]
    fn a_cell_is_a_text_or_its_lines() {
        let notebook = r##"{"cells": [{"cell_type": "markdown", "source": "# a"},
            {"cell_type": "code", "source": ["a\n", "b"]}, {"cell_type": "code", "source": []},
            {"cell_type": "code", "source": "%%bash\nls"}, {"cell_type": "code", "source": "c"}]}"##;
        assert_eq!(code_cells(notebook).unwrap(), ["a\nb", "c"]);
        assert_eq!(code_cells("{'cells': []}"), None);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn every_line_keeps_its_number(bytes in damaged(PLAIN)) {
            let code = String::from_utf8_lossy(&bytes);
            prop_assert_eq!(without_magics(&code).lines().count(), code.lines().count());
        }
    }
}

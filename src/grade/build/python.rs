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
pub fn without_magics(mut code: &str) -> String {
    let mut python = String::new();
    while !code.is_empty() {
        if let Some(magic) = regex!(r"^([^\S\n]*)[!%].*\n?").captures(code) {
            python += &format!("{}pass\n", &magic[1]);
            code = &code[magic[0].len()..];
        } else {
            let (statement, rest) = code.split_at(statement_length(code));
            python += statement;
            code = rest;
        }
    }
    python
}

/// A statement ends at the first line end that is outside brackets and quotes.
fn statement_length(code: &str) -> usize {
    let token = regex!(
        r#"(?sx)
          """(\\.|[^\\])*?("""|\z) | "(\\.|[^\\])*?("|\z)     # a text
        | '''(\\.|[^\\])*?('''|\z) | '(\\.|[^\\])*?('|\z)
        | \#[^\n]*                                            # a comment
        | \\\s*?\n                                            # a line that goes on
        | [()\[\]{}\n]"#
    );
    let mut depth = 0_usize;
    for token in token.find_iter(code) {
        match token.as_str() {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            "\n" if depth == 0 => return token.end(),
            _ => {}
        }
    }
    code.len()
}

/// Disables a `# coding:` comment in the first two lines, since the file is now in UTF-8.
pub fn without_stated_encoding(code: &str) -> String {
    let lines = code.split_inclusive('\n').enumerate().map(|(index, line)| {
        let may_state_it = index < 2 && line.trim_start().starts_with('#');
        if may_state_it { line.replace("coding", "Coding") } else { line.to_owned() }
    });
    lines.collect()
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

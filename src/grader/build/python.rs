//! Python as notebooks and editors save it, turned into what the interpreter takes.

use serde::Deserialize;

/// A cell that starts with one of these is in another language.
const OTHER_CELLS: [&str; 6] =
    ["%%bash", "%%sh", "%%shell", "%%html", "%%javascript", "%%markdown"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<NotebookCell>,
}

#[derive(Deserialize)]
struct NotebookCell {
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

/// `code` with `pass` for each of IPython's `!` and `%` lines, which no Python statement starts
/// like. With it come those of the lines that may have been part of the program.
pub fn without_magics(mut code: &str) -> (String, Vec<String>) {
    let sets_up = regex!(r"^[!%]\s*(pip3?|conda|matplotlib|load_ext|autoreload)\b");
    let (mut python, mut left_out) = (String::new(), Vec::new());
    while !code.is_empty() {
        if let Some(magic) = regex!(r"^([^\S\n]*)([!%].*)\n?").captures(code) {
            python += &format!("{}pass\n", &magic[1]);
            left_out.extend((!sets_up.is_match(&magic[2])).then(|| magic[2].to_owned()));
            code = &code[magic[0].len()..];
        } else {
            let (statement, rest) = code.split_at(statement_length(code));
            python += statement;
            code = rest;
        }
    }
    (python, left_out)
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

/// Whether a comment in the first two lines names an encoding other than UTF-8.
pub fn declares_another_encoding(code: &str) -> bool {
    let declaration = regex!(r"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)");
    declaration.captures(code).is_some_and(|found| !regex!(r"(?i)^utf.?8").is_match(&found[1]))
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
        let code = format!("!pip install it's\n{PLAIN}if a:\n  %time f(\n");
        let (python, left_out) = without_magics(&code);
        assert_eq!(python, format!("pass\n{PLAIN}if a:\n  pass\n"));
        assert_eq!(left_out, ["%time f("]);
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
            prop_assert_eq!(without_magics(&code).0.lines().count(), code.lines().count());
        }
    }
}

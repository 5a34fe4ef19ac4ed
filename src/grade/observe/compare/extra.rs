//! What a program prints besides its messages.

use std::collections::HashSet;

use super::{Comparer, plain_text, scan::scan_output};

impl Comparer {
    /// Each different piece of text in `output` that is none of the `count` messages at its end.
    /// An earlier one is part of a banner.
    pub fn extra_text(&self, output: &[u8], count: usize) -> Vec<String> {
        let text = plain_text(output);
        let seen: Vec<_> = scan_output(&text, &self.vocabulary, &[]).collect();
        let (mut rest, mut copied) = (String::new(), 0);
        for message in &seen[seen.len().saturating_sub(count)..] {
            rest.extend([&text[copied..message.span.start], "\n"]);
            copied = message.span.end;
        }
        rest += &text[copied..];
        let mut known = HashSet::new();
        let pieces = rest.lines().map(|line| without_repeats(line).trim());
        pieces.filter(|piece| !piece.is_empty() && known.insert(*piece)).map(String::from).collect()
    }
}

/// `Move: ` for `Move: Move: `, which is how a prompt comes out when nobody types.
fn without_repeats(line: &str) -> &str {
    let twice = line.repeat(2);
    let first = line.chars().next().map_or(0, char::len_utf8);
    let period = twice[first..].find(line).map_or(line.len(), |at| first + at);
    Some(&line[..period]).filter(|prompt| prompt.contains(char::is_alphabetic)).unwrap_or(line)
}

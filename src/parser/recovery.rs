//! Where games end on a line that could not be parsed, so that judging can go on after it.

use super::token::without_comment;

/// The `*`s on a line. A run such as `***` counts once.
#[derive(Debug, PartialEq, Eq)]
pub struct Stars {
    /// How many games end on the line.
    pub count: usize,
    /// Whether a digit follows the last `*`. It may be a move, so the next game is invalid.
    pub is_followed: bool,
}

pub fn stars_in(line: &[u8]) -> Stars {
    let line = without_comment(line);
    let mut stars = Stars { count: 0, is_followed: false };
    for word in line.split(u8::is_ascii_whitespace) {
        // `2*2` is a mistyped move.
        let is_a_move = matches!(word, [b'0'..=b'9', b'*', b'0'..=b'9']);
        for run in word.chunk_by(|a, b| a == b) {
            match run[0] {
                b'*' if !is_a_move => stars = Stars { count: stars.count + 1, is_followed: false },
                // `* #1` has a comment that lacks only its space.
                b'#' if stars.count > 0 => return stars,
                b'0'..=b'9' => stars.is_followed = stars.count > 0,
                _ => {}
            }
        }
    }
    stars
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_star_of_a_bad_line_ends_a_game() {
        let lines: [(&[&str], _, _); 5] = [
            (&["", "1.1 # *", "2*2", "x"], 0, false),
            (&["4.4 *", "***", "['x', '*'],, # 1.1", "1.1 * #win 2*", "1.1* done"], 1, false),
            (&["* 1.1", "1.1*2.2", "*,1"], 1, true),
            (&["1.1 * 2.2 *", "* *"], 2, false),
            (&["* * 1.1"], 2, true),
        ];
        for (lines, count, is_followed) in lines {
            for line in lines {
                assert_eq!(stars_in(line.as_bytes()), Stars { count, is_followed }, "{line}");
            }
        }
    }
}

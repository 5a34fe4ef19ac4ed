//! Generated boards in every form of the manual: whole, they come back; damaged, they are refused.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::testing::{damaged, seeded};

/// A way to write a board: its flag, a template with a `?` for each cell, and the texts of X, O
/// and an empty cell.
type Style = (&'static str, &'static str, [&'static str; 3]);

const DIGITS: [&str; 3] = ["1", "2", "0"];
const DOTS: [&str; 3] = ["X", "O", "."];
const SPACES: [&str; 3] = ["X", "O", " "];
const NOTHING: [&str; 3] = ["x", "o", ""];

const COUNTED: &[Style] = &[
    ("", "?????????", DIGITS),
    ("", "?????????", DOTS),
    ("", "?????????", ["X", "O", "_"]),
    ("", "??? ??? ???", DIGITS),
    ("", "? ? ? ? ? ? ? ? ?", ["x", "o", "-"]),
    ("", "???/???/??? # note", DOTS),
    ("", "[???][???][???]", DIGITS),
    ("", "[[?, ?, ?], [?, ?, ?], [?, ?, ?]],", DIGITS),
    ("", "[[?,?,?],[?,?,?],[?,?,?]]", ["\"X\"", "\"O\"", "null"]),
    ("", "[?,?,?,?,?,?,?,?,?]", ["\"X\"", "\"O\"", "\"\""]),
    ("", "[? ? ? ? ? ? ? ? ?]", ["'X'", "'O'", "' '"]),
    ("", "(\"???\", \"???\", \"???\")", SPACES),
    ("", "?;?;?;?;?;?;?;?;?", ["x", "o", "b"]),
    ("", "?,?,?,?,?,?,?,?,?", NOTHING),
    ("", "?\t?\t?\t?\t?\t?\t?\t?\t?", NOTHING),
    ("", "| ? | ? | ? | ? | ? | ? | ? | ? | ? |", SPACES),
    ("", "?,?,?,?,?,?,?,?,?,true", NOTHING),
    ("", "17,?,?,?,?,?,?,?,?,?,\"won, at last\"", NOTHING),
    ("", "Ana;?????????;4,5", DIGITS),
    ("", "? ? ? ? ? ? ? ? ? 81", DIGITS),
    ("--columns=2-10", "1,?,?,?,?,?,?,?,?,?", DIGITS),
    ("--symbols=1,-1,0", "?,?,?,?,?,?,?,?,?", ["1", "-1", "0"]),
    ("--symbols=🔴,🟠,⬜", "???\n???\n???\n", ["🔴", "🟠", "⬜"]),
    ("", "???\n???\n???\n", DIGITS),
    ("", "???\n???\n???\n", ["X", "O", "-"]),
    ("", "```\n? ? ?\n? ? ?\n? ? ?\n```", ["X", "O", "_"]),
    ("", "?,?,?\n?,?,?\n?,?,?\n", NOTHING),
    ("", "?|?|?\n-+-+-\n?|?|?\n-+-+-\n?|?|?\n", SPACES),
    ("", "? | ? | ?\n---------\n? | ? | ?\n---------\n? | ? | ?\n", SPACES),
    ("", " ? | ? | ?\n---|---|---\n ? | ? | ?\n---|---|---\n ? | ? | ?\n", SPACES),
    ("", "---------\n| ? ? ? |\n| ? ? ? |\n| ? ? ? |\n---------\n", DOTS),
    ("", "+-+-+-+\n|?|?|?|\n+-+-+-+\n|?|?|?|\n+-+-+-+\n|?|?|?|\n+-+-+-+\n", SPACES),
    ("", "┌───┬───┬───┐\n│ ? │ ? │ ? │\n│ ? │ ? │ ? │\n│ ? │ ? │ ? │\n└───┴───┴───┘\n", SPACES),
    ("", "[ ? ][ ? ][ ? ]\n[ ? ][ ? ][ ? ]\n[ ? ][ ? ][ ? ]\n", DOTS),
    ("", "  a b c\n3 ? ? ?\n2 ? ? ?\n1 ? ? ?\n", DOTS),
    ("", "    1  2  3\n 1  ?  ?  ?\n 2 [?][?][?]\n 3  ?  ?  ?\n", DOTS),
    ("", "[[? ? ?]\n [? ? ?]\n [? ? ?]]\n", DIGITS),
    ("", "[\n  [?, ?, ?],\n  [?, ?, ?],\n  [?, ?, ?]\n]", ["\"X\"", "\"O\"", "\"\""]),
    ("", "[\n  \"???\",\n  \"???\",\n  \"???\"\n],", SPACES),
];

/// These are padded, so that a dropped cell cannot show.
const BY_CHARACTER: &[Style] =
    &[("--lines", "?????????", SPACES), ("--drawn", "???\n???\n???\n", SPACES)];

const JUNK: &[&str] = &[
    "ERROR",
    "019jgaj",
    "XEEEOEEEX",
    "ana,",
    "-",
    "########",
    "~~~OOOXX~",
    "[[],[],[]]",
    "11222121",
    "Traceback (most recent call last):",
];

fn cells_of((_, _, [x, o, empty]): Style, board: &str) -> Vec<&'static str> {
    board.bytes().map(|digit| [empty, x, o][usize::from(digit - b'0')]).collect()
}

fn filled(between: &[&str], cells: &[&str]) -> String {
    between.iter().zip(cells.iter().chain(&[""])).flat_map(|(&text, &cell)| [text, cell]).collect()
}

fn written(style: Style, board: &str) -> String {
    filled(&style.1.split('?').collect::<Vec<_>>(), &cells_of(style, board))
}

/// Boards with a mark. The empty one can be in doubt, and has examples of its own.
fn boards() -> impl Strategy<Value = Vec<String>> {
    let sparse = "(0|0|0|1|2){9}".prop_filter("a mark", |board| board != "000000000");
    prop::collection::vec(prop_oneof![sparse, "[12][012]{8}"], 1..5)
}

/// Checks that the boards before `place` come back, and that the next answer is an error.
fn assert_refused_at(place: usize, damaged: String, style: Style, boards: &[String]) {
    let mut texts: Vec<String> = boards.iter().map(|board| written(style, board)).collect();
    texts[place] = damaged;
    let input = texts.join("\n") + "\n";
    let answers = read(style.0, &input);
    let (before, _) = answers.split_once('!').unwrap_or_else(|| panic!("{answers}\n{input}"));
    assert_eq!(before.trim(), boards[..place].join(" "), "\n{input}");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_form_gives_back_its_boards(
        boards in boards(),
        title in select(&["", "\u{feff}", "# 112221211\n"][..]),
        line_end in select(&["\n", "\r\n", "\r"][..]),
    ) {
        for &style in COUNTED.iter().chain(BY_CHARACTER) {
            let texts: Vec<String> = boards.iter().map(|board| written(style, board)).collect();
            let input = format!("{title}{}\n", texts.join("\n")).replace('\n', line_end);
            prop_assert_eq!(read(style.0, &input), boards.join(" "), "\n{}", input);
            let alone = read_one(texts[0].as_bytes(), &options(style.0));
            prop_assert_eq!(alone.map(|board| board.to_string()), Ok(boards[0].clone()));
        }
    }

    #[test]
    fn a_spoilt_cell_is_an_error(
        boards in boards(),
        place in any::<Index>(),
        cell in 0..9usize,
        stray in select(&["q", "7", "é", "?"][..]),
    ) {
        let place = place.index(boards.len());
        for &style in COUNTED.iter().chain(BY_CHARACTER) {
            let mut cells = cells_of(style, &boards[place]);
            cells[cell] = stray;
            let between: Vec<&str> = style.1.split('?').collect();
            assert_refused_at(place, filled(&between, &cells), style, &boards);
        }
    }

    #[test]
    fn a_dropped_cell_is_an_error(
        boards in boards(),
        place in any::<Index>(),
        cell in select(&[1, 2, 4, 5, 7, 8][..]),
    ) {
        let place = place.index(boards.len());
        for &style in COUNTED {
            let mut cells = cells_of(style, &boards[place]);
            let mut between: Vec<&str> = style.1.split('?').collect();
            cells.remove(cell);
            between.remove(cell);
            assert_refused_at(place, filled(&between, &cells), style, &boards);
        }
    }

    #[test]
    fn any_one_spoilt_line_is_an_error(boards in boards(), junk in select(JUNK)) {
        for &style in COUNTED.iter().chain(BY_CHARACTER) {
            let texts: Vec<String> = boards.iter().map(|board| written(style, board)).collect();
            let good = texts.join("\n");
            let good: Vec<&str> = good.lines().collect();
            // In a drawing, a dash is a divider.
            let junk = if junk == "-" && style.1.contains('\n') { "?" } else { junk };
            for place in 0..good.len() {
                let mut lines = good.clone();
                lines[place] = junk;
                let input = lines.join("\n");
                prop_assert!(read(style.0, &input).contains('!'), "{}", input);
            }
        }
    }

    /// Reading a byte at a time turns the fast path off, since no whole line is ever buffered.
    #[test]
    fn the_fast_path_agrees_with_the_reader(
        input in prop_oneof![
            "((7,|1,|g,)(([xo]?,){8}[xob]?|([12]?,){8}[012]?),(1|x|-1|won|None|x o|)\n){1,12}",
            "((([xo]?,){8}[xob]?|([12]?[, ]){8}[012]?|[xo._ ]{9}|[012]{8,10}|,,,,,,,,|)\n){1,12}",
        ],
        flag in select(&["", "--lines", "--columns=2-10"][..]),
    ) {
        prop_assert_eq!(read_in_chunks(input.as_bytes(), &options(flag), &[1]), read(flag, &input));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_bytes_get_an_answer_however_they_are_cut(
        bytes in damaged(
            "Boards\n112221211\nx;o;b;_;-;x;o;o;.\n1 1 2 0 0 0 2 1 1\nxo.b_-xox\r\n,,,,,,,,\n\
             [\"X O\",'é',null]\n 1 2 3\n1 X|O|\n-+-\n| x\u{a0}o |\n___\n\n[\n1,\n"
        ),
        flag in select(&["", "--lines", "--drawn", "--columns=2-4"][..]),
    ) {
        let whole = read_in_chunks(&bytes, &options(flag), &[usize::MAX]);
        prop_assert!(!whole.is_empty());
        prop_assert_eq!(read_in_chunks(&bytes, &options(flag), &[1]), whole);
    }
}

//! Generated lists of boards in every form, which must come back as they were or be objected to.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::{damaged, seeded};

/// A way to write a board: a template with a `?` for each cell, and the texts of X, O and empty.
type Style = (&'static str, [&'static str; 3]);

const DIGITS: [&str; 3] = ["1", "2", "0"];
const DOTS: [&str; 3] = ["X", "O", "."];
const SPACES: [&str; 3] = ["X", "O", " "];
const NOTHING: [&str; 3] = ["x", "o", ""];

const ON_ONE_LINE: &[Style] = &[
    ("?????????", DIGITS),
    ("?????????", DOTS),
    ("???/???/??? # note", DOTS),
    ("[???][???][???]", DIGITS),
    ("?,?,?,,?,?,?,,?,?,?,,", DIGITS),
    ("[[?, ?, ?], [?, ?, ?], [?, ?, ?]],", DIGITS),
    ("[[?, ?, ?], [?, ?, ?], [?, ?, ?]]", SPACES),
    ("\"[?,?,?,?,?,?,?,?,?]\"", DIGITS),
    ("(?, ?, ?, ?, ?, ?, ?, ?, ?,)", ["'X'", "'O'", "None"]),
    ("[[?,?,?],[?,?,?],[?,?,?]]", ["\"X\"", "\"O\"", "null"]),
    ("[\"?\",\"?\",\"?\",\"?\",\"?\",\"?\",\"?\",\"?\",\"?\"]", NOTHING),
    ("['?' '?' '?' '?' '?' '?' '?' '?' '?']", SPACES),
    ("[\"???\", \"???\", \"???\"]", SPACES),
    ("\"['?', '?', '?', '?', '?', '?', '?', '?', '?']\"", SPACES),
    ("“?????????”", SPACES),
    ("?;?;?;?;?;?;?;?;?", ["x", "o", "b"]),
    ("| ? | ? | ? | ? | ? | ? | ? | ? | ? |", SPACES),
];

/// In these a line could be a row too, or a blank line.
const WITH_BLANKS: &[Style] = &[
    ("?????????", SPACES),
    ("?,?,?,?,?,?,?,?,?", NOTHING),
    ("?\t?\t?\t?\t?\t?\t?\t?\t?", NOTHING),
    ("\"?\";\"?\";\"?\";\"?\";\"?\";\"?\";\"?\";\"?\";\"?\"", NOTHING),
];

const DRAWN: &[Style] = &[
    ("???\n???\n???", DIGITS),
    ("???\n???\n???", ["X", "O", "-"]),
    ("???\n---\n???\n---\n???", ["X", "O", "-"]),
    ("? ? ?\n? ? ?\n? ? ?", ["X", "O", "_"]),
    ("?,?,?\n?,?,?\n?,?,?", NOTHING),
    ("???\n???\n???", SPACES),
    ("? ? ?\n? ? ?\n? ? ?", SPACES),
    ("?|?|?\n-+-+-\n?|?|?\n-+-+-\n?|?|?", SPACES),
    ("? | ? | ?\n---------\n? | ? | ?\n---------\n? | ? | ?", SPACES),
    (" ? | ? | ?\n---|---|---\n ? | ? | ?\n---|---|---\n ? | ? | ?", SPACES),
    ("---------\n| ? ? ? |\n| ? ? ? |\n| ? ? ? |\n---------", SPACES),
    ("+-+-+-+\n|?|?|?|\n+-+-+-+\n|?|?|?|\n+-+-+-+\n|?|?|?|\n+-+-+-+", SPACES),
    ("┌───┬───┬───┐\n│ ? │ ? │ ? │\n│ ? │ ? │ ? │\n│ ? │ ? │ ? │\n└───┴───┴───┘", SPACES),
    (
        "   |   |   \n ? | ? | ? \n___|___|___\n   |   |   \n ? | ? | ? \n___|___|___\n   |   |   \n \
         ? | ? | ? \n   |   |   ",
        SPACES,
    ),
    ("[ ? ][ ? ][ ? ]\n[ ? ][ ? ][ ? ]\n[ ? ][ ? ][ ? ]", SPACES),
    ("  1 2 3\n1 ? ? ?\n2 ? ? ?\n3 ? ? ?", SPACES),
    ("  a b c\n3 ? ? ?\n2 ? ? ?\n1 ? ? ?", DOTS),
    ("[?][?][?]\n[?][?][?]\n[?][?][?]", SPACES),
    ("    1  2  3\n 1  ?  ?  ?\n 2 [?][?][?]\n 3  ?  ?  ?", DOTS),
    ("[[? ? ?]\n [? ? ?]\n [? ? ?]]", DIGITS),
    ("[\n  [\"?\", \"?\", \"?\"],\n  [\"?\", \"?\", \"?\"],\n  [\"?\", \"?\", \"?\"]\n]", NOTHING),
    ("[\n  \"???\",\n  \"???\",\n  \"???\"\n],", SPACES),
    ("[\n?,\n?,\n?,\n?,\n?,\n?,\n?,\n?,\n?\n]", ["\"X\"", "\"O\"", "\"\""]),
    ("[\n[\n?,\n?,\n?\n],\n[\n?,\n?,\n?\n],\n[\n?,\n?,\n?\n]\n]", DIGITS),
];

/// These are read with a warning, or may be taken for something else.
const DOUBTFUL_ON_ONE_LINE: &[Style] = &[
    ("?,?,?,?,?,?,?,?,?,true", NOTHING),
    ("17,?,?,?,?,?,?,?,?,?,1", NOTHING),
    ("? ? ? ? ? ? ? ? ? 8", DIGITS),
    ("???/???/???", SPACES),
];
const DOUBTFUL_DRAWN: &[Style] = &[
    ("?   ?   ?\n?   ?   ?\n?   ?   ?", SPACES),
    ("?,?,?,,,,,,\n?,?,?,,,,,,\n?,?,?,,,,,,", NOTHING),
];

fn written((template, [x, o, empty]): Style, board: &str) -> String {
    let cells = board.bytes().map(|digit| [empty, x, o][usize::from(digit - b'0')]);
    template.split('?').zip(cells.chain([""])).flat_map(|(text, cell)| [text, cell]).collect()
}

fn boards() -> impl Strategy<Value = Vec<String>> {
    let sparse = "(0|0|0|1|2){9}".prop_filter("a mark", |board| board != "000000000");
    prop::collection::vec(prop_oneof![sparse, "[12][012]{8}"], 1..6)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_form_gives_back_its_boards(boards in boards()) {
        let forms = ON_ONE_LINE.iter().map(|form| (form, "\n"));
        for (&form, gap) in forms.chain(DRAWN.iter().map(|form| (form, "\n\n"))) {
            let texts: Vec<String> = boards.iter().map(|board| written(form, board)).collect();
            let input = texts.join(gap) + "\n";
            prop_assert_eq!(read(&input), boards.join(" "), "\n{}", input);
            prop_assert_eq!(texts[0].parse::<Board>().map(|b| b.to_string()), Ok(boards[0].clone()));
        }
    }

    #[test]
    fn a_list_with_blanks_loses_no_board(mut boards in boards(), empty_at in 0..12usize) {
        boards.insert(empty_at.min(boards.len()), "000000000".to_owned());
        // Just three lines may be one drawing, which has a test of its own.
        prop_assume!(boards.len() != 3 && boards.iter().any(|board| board.contains('0') && board != "000000000"));
        boards.sort_by_key(|board| !board.contains('0'));
        for &form in WITH_BLANKS {
            let input: String = boards.iter().map(|board| written(form, board) + "\n").collect();
            let read = read(&input);
            let grids: Vec<_> = read.split(' ').filter(|item| !item.starts_with('?')).collect();
            prop_assert_eq!(grids, boards.clone(), "\n{}", input);
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_list_comes_back_as_it_was_or_is_objected_to(
        boards in boards(),
        indent in select(&["", "  ", "    "][..]),
        trims in any::<bool>(),
        blank_lines in 0..3usize,
        line_end in select(&["\n", "\r\n", "\r"][..]),
        separator in select(&[",", ";", "|"][..]),
        in_lower_case in any::<bool>(),
    ) {
        let lines = [ON_ONE_LINE, WITH_BLANKS, DOUBTFUL_ON_ONE_LINE].concat().into_iter();
        let drawn = [DRAWN, DOUBTFUL_DRAWN].concat().into_iter();
        for (style, gap) in lines.map(|style| (style, 1)).chain(drawn.map(|style| (style, 2))) {
            let texts: Vec<String> = boards.iter().map(|board| written(style, board)).collect();
            let text = texts.join(&"\n".repeat(gap + blank_lines)).replace(',', separator);
            let text = if in_lower_case { text.to_lowercase() } else { text };
            let lines = text.split('\n').map(|line| indent.to_owned() + line);
            let lines = lines.map(|line| if trims { line.trim_end().to_owned() } else { line });
            let input: String = lines.map(|line| line + line_end).collect();
            // Trimmed to lines of nine characters, a text can be just what another list is.
            let is_nine_wide = input.split(line_end).all(|line| matches!(line.len(), 0 | 9));
            if trims && is_nine_wide && input.split(line_end).ne(text.split('\n').chain([""])) {
                continue;
            }
            let read = read_with(&input, Options { shows_cells: true, ..Options::default() });
            prop_assert!(read == boards.join(" ") || read.contains(['!', '?']), "{read}\n{input}");
        }
    }

    #[test]
    fn naming_the_form_settles_it(mut boards in boards(), empty_at in 1..12usize) {
        let read_as = |form, input: String| {
            read_with(&input, Options { form: Some(form), ..Options::default() })
        };
        for &style in DOUBTFUL_DRAWN {
            let input = boards.iter().map(|board| written(style, board) + "\n\n").collect();
            prop_assert_eq!(read_as(Form::Drawn, input), boards.join(" "));
        }
        boards.insert(empty_at.min(boards.len()), "000000000".to_owned());
        boards.insert(0, "100000000".to_owned());
        for &style in WITH_BLANKS {
            let trimmed = |board: &String| written(style, board).trim_end().to_owned() + "\n";
            let read = read_as(Form::Lines, boards.iter().map(trimmed).collect());
            let grids: Vec<_> = read.split(' ').filter(|item| !item.starts_with('?')).collect();
            prop_assert_eq!(grids, boards.clone());
        }
    }

    /// Reading a byte at a time turns the fast path off, since no whole line is ever buffered.
    #[test]
    fn the_fast_path_agrees_with_the_readers(
        input in "((|7,|1,|g,)(([xo]?,){8}[xob]?|([12]?,){8}[012]?)(|,|,1|,x|,-1|,won|,None|,x o)\n){1,12}",
    ) {
        prop_assert_eq!(read_in_chunks(input.as_bytes(), Options::default(), &[1]), read(&input));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_bytes_get_an_answer_however_they_are_cut(bytes in damaged(
        "Boards\n112221211\nx;o;b;_;-;x;o;o;.\n1 1 2 0 0 0 2 1 1\nxo.b_-xox\r\n,,,,,,,,\n[\"X O\",'é',null]\n 1 2 3\nX|O|\n-+-\n| x\u{a0}o |\n___\n\n[\n1,\n"
    )) {
        let whole = read_in_chunks(&bytes, Options::default(), &[usize::MAX]);
        prop_assert!(whole.split(' ').any(|item| item.starts_with('!') || item.len() == 9));
        prop_assert_eq!(read_in_chunks(&bytes, Options::default(), &[1]), whole);
    }
}

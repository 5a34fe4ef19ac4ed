use predicates::{prelude::*, str::contains};
use serde_json::json;

use crate::support::{Folder, json_lines, stderr, triqui};

const X_WINS: &str = "1.1\n2.1\n1.2\n2.2\n1.3\n*\n";

#[test]
fn files_are_read_in_order_and_a_game_never_spans_two() {
    let folder = Folder::new().with("half", "1.1\n").with("grid", X_WINS);
    folder
        .run(&["-H", "--keep-going", "half", "-", "./grid"], "1.1\n*\n")
        .code(1)
        .stdout("half:Invalid playlist\n-:Waiting for play ...\n./grid:The winner is: X\n")
        .stderr(contains("half:1:1: ").and(contains("`*`")).and(contains("--lines")));
}

#[test]
fn first_applies_to_each_input() {
    let folder = Folder::new().with("a", format!("{X_WINS}*\n")).with("b", "x\n*\n*\n");
    let ran = folder.run(&["--first", "--keep-going", "a", "b", "a"], "");
    ran.code(1).stdout("The winner is: X\nInvalid playlist\nThe winner is: X\n");
}

#[test]
fn an_error_names_the_place_and_keeps_what_was_printed() {
    triqui(&[], "1.1\n1.1\n2.2 → 0.1\n*\n").code(1).stdout("Failed movement of O\n").stderr(
        "triqui: -:3:7: `0.1` is off the board: counting starts at 1, \
         so rows and columns go from 1 to 3\n",
    );
}

#[test]
fn stray_text_is_quoted_short_and_printable() {
    let said = stderr(&triqui(&[], format!("1.1\n\x1b[2J{}\n", "z".repeat(9000))).code(1));
    assert!(said.contains(r"`\x1b[2Jzzz") && said.contains("`# `") && said.len() < 200, "{said}");
}

#[test]
fn the_first_fault_stops_everything() {
    let folder = Folder::new().with("bad", "9.9\n*\n").with("good", X_WINS);
    folder.run(&["bad", "good"], "").code(1).stdout("");
    folder.run(&["missing", "good"], "").code(2).stdout("");
}

#[test]
fn keep_going_passes_over_files_and_the_highest_code_wins() {
    let folder = Folder::new().with("good", X_WINS).with("empty", "").with("folder/file", "");
    folder
        .run(&["--keep-going", "missing", "folder", "empty", "good"], "")
        .code(2)
        .stdout("Invalid playlist\nThe winner is: X\n")
        .stderr(contains("missing: ").and(contains("folder: ")).and(contains("empty:1:1: ")));
}

#[test]
fn keep_going_resumes_after_the_next_line_that_ends_in_a_star() {
    let input = "4.4 *\n*\nbad\n# no *\n1.1\n1.1\n'*', # yes\n*\n1.1\n";
    let [invalid, waiting] = ["Invalid playlist\n", "Waiting for play ...\n"];
    triqui(&["--keep-going"], input)
        .code(1)
        .stdout([invalid, waiting, invalid, waiting, invalid].concat());
}

#[test]
fn json_counts_games_across_files_and_describes_invalid_ones() {
    let name = if cfg!(windows) { "a 'b'" } else { "a \"b\"" };
    let folder = Folder::new().with(name, format!("# note\n\n{X_WINS}"));
    let args = ["--format", "json", "--keep-going", "-H", name, "-"];
    let rows = json_lines(&folder.run(&args, "\n2.2\n2.2\n 1.4\n*\n").code(1));
    let message = "`1.4` is off the board: rows and columns go from 1 to 3";
    let expected = [
        json!({"game": 1, "file": name, "line": 3, "result": "x-wins", "board": "111220000",
               "x_failed": 0, "o_failed": 0, "extra_moves": 0}),
        json!({"game": 2, "file": "-", "line": 2, "result": "invalid", "board": "000010000",
               "x_failed": 0, "o_failed": 1, "extra_moves": 0,
               "error": {"line": 4, "column": 2, "message": message}}),
    ];
    assert_eq!(rows, expected);
}

#[test]
fn headers_labels_and_the_titles_above_a_first_header_are_skipped() {
    let titled = format!("Spring term\nExported today\n\nFila;Columna\n{X_WINS}");
    let input = format!("{titled}Input Example 2\n{X_WINS}Game #3:\nmoves\n{X_WINS}");
    triqui(&[], input).success().stdout("The winner is: X\n".repeat(3)).stderr("");
}

#[test]
fn all_other_words_are_an_error() {
    let faults = [
        ("O starts\n1.1\n*\n", "-:1:1: unexpected `O starts`"),
        ("top left\nGame 1\n1.1\n*\n", "-:1:1: unexpected `top left`"),
        ("row,col\nnan,nan\n1.1\n*\n", "-:2:1: unexpected `nan,nan`"),
        ("1.1\nExample 1\n*\n", "-:2:1: the game that starts on line 1 has no end"),
        ("Title\ncol,row\n1,2\n*\n", "-:2:1: `col,row` puts the column first"),
        ("row,col\n", "no playlist"),
        ("Example 1\nrow,col\n", "-:1:1: no game follows this label"),
        ("Game 1\nGame 2\n*\n", "-:1:1: no game follows this label"),
        ("moves\ntop left\nmoves\n*\n", "-:2:1: unexpected `top left`"),
        ("[(1,1),(2,1)]\n[(2,2)]\n*\n", "-:2:1: a list in brackets is a whole game"),
        ("[(1,1),(2,1)]\n2.2\n*\n", "use --lines, and no lone `*`, if each"),
        ("2.2\n[(1,1),(2,1)] *\n", "`jq -c '.[]'`"),
        ("5\n1\n*\n", "-:1:1: `5` is not a row and a column: if the cells are numbered"),
        ("first,second,third,result\n5,1,9,win\n", "-:2:1: `5,1,9,win` is not a row and a"),
    ];
    for (input, error) in faults {
        triqui(&[], input).code(1).stdout("").stderr(contains(error));
    }
    for end in ["Move 2.2", "The end", "Game 2", "Title\nrow,col\n*"] {
        triqui(&[], format!("*\n{end}\n")).code(1).stderr(contains("-:2:1: "));
    }
}

#[test]
fn a_grid_is_sent_to_the_right_command() {
    let header = "TL,TM,TR,ML,MM,MR,BL,BM,BR\nx,x,x,o,o,b,b,b,b";
    for grid in ["112221211", "XXXOO....", "X|O|X\n", "+-+-+-+\n", "[1,2,0,0,1,0,0,0,2]", header] {
        triqui(&[], grid).code(1).stderr(contains("`triqui grid`"));
    }
    triqui(&[], "1.0\n*\n").code(1).stderr(contains("grid").not());
}

#[test]
fn under_keep_going_each_label_gets_one_answer() {
    let [invalid, waiting] = ["Invalid playlist\n", "Waiting for play ...\n"];
    let input = "Game 1\nGame 2\nERROR\nGame 3\n1.1 *\nGame 4\n";
    for args in [&["--keep-going"][..], &["--keep-going", "--lines"]] {
        triqui(args, input).code(1).stdout([invalid, invalid, waiting, invalid].concat());
    }
    triqui(&["--keep-going"], "Game 1\n1.1\nGame 2\n*\n").stdout([invalid, waiting].concat());
}

#[test]
fn words_spoil_the_game_below_them_or_under_lines_only_their_own() {
    let [invalid, waiting] = ["Invalid playlist\n", "Waiting for play ...\n"];
    let input = "O starts\nand wins\n1.1 *\n2.2 *\n";
    triqui(&["--keep-going"], input).code(1).stdout([invalid, waiting].concat());
    triqui(&["--keep-going", "--lines"], input)
        .code(1)
        .stdout([invalid, invalid, waiting, waiting].concat());
}

#[test]
fn joined_files_and_legacy_no_break_spaces() {
    let twice = "The winner is: X\n".repeat(2);
    triqui(&[], format!("\u{feff}{X_WINS}").repeat(2)).success().stdout(twice).stderr("");
    triqui(&[], b"1.1\xa0\n1\xa01 # a\xf1o\n*\n").success().stdout(contains("Failed"));
}

#[test]
fn strict_takes_nothing_but_the_exercises_form() {
    for good in ["1.1\r\n*\r\n", "1.1\n*"] {
        triqui(&["--strict"], good).success().stdout("Waiting for play ...\n");
    }
    for bad in [
        "1.1\r*\r",
        "\u{feff}*\n",
        "\n*\n",
        "1.1 \n*\n",
        "# a\n*\n",
        "Game 1\n*\n",
        "1.1 *\n",
        "*\r",
    ] {
        triqui(&["--strict"], bad).code(1).stdout("").stderr(contains("-:1:"));
    }
    triqui(&["--strict"], crate::support::utf16("*\n")).code(1).stdout("");
}

#[test]
fn a_long_line_ends_its_input_even_under_keep_going() {
    let folder = Folder::new().with("long", " ".repeat((1 << 20) + 1) + "\n*\n*\n");
    folder
        .run(&["--keep-going", "long", "-"], X_WINS)
        .code(1)
        .stdout("Invalid playlist\nThe winner is: X\n")
        .stderr(contains("long:1:1: ").and(contains("1 MiB")));
}

#[test]
fn an_argument_in_the_wrong_place_gets_a_hint() {
    let folder = Folder::new().with("boards.csv", "").with("solution.py", "import sys\n");
    let said = |typed: &str| {
        stderr(&folder.run(&typed.split(' ').collect::<Vec<_>>(), "").failure().stdout(""))
    };
    let hints = [
        ("gird 112221211", "did you mean `triqui grid`"),
        ("--format json grid 112221211", "`triqui grid`, with any options after it"),
        ("112221211", "`triqui grid 112221211`"),
        ("1.1 2.2 *", "`echo '1.1 2.2 *' | triqui`"),
        ("grid --status boards.csv", "put --file before"),
        ("solution.py", "`triqui check FILE`"),
        ("check python3 x.py", "-- <COMMAND>"),
    ];
    for (typed, hint) in hints {
        assert!(said(typed).contains(hint), "{}", said(typed));
    }
    for typed in ["grid.in", "playlist", "grid 12"] {
        assert!(!said(typed).contains("; "), "{}", said(typed));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn file_names_need_not_be_utf8_or_printable() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    use crate::support::{BINARY, finish};

    let name = OsStr::from_bytes(b"a\xf1o\n");
    let folder = Folder::new().with(name, "*\n");
    let mut command = folder.command(BINARY, &["-H"]);
    command.arg(name).arg(OsStr::from_bytes(b"\xff"));
    let ran = finish(command, "").code(2).stderr(contains(r"\xff: "));
    ran.stdout(&b"a\xf1o\\n:Waiting for play ...\n"[..]);
}

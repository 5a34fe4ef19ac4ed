use predicates::str::contains;

use crate::support::{Folder, json_lines, triqui, utf16};

#[test]
fn a_grid_that_starts_with_a_dash_goes_after_two() {
    triqui(&["grid", "--", "---XXXOO-", "---------"], "").success().stdout("1\n0\n");
}

#[test]
fn stdin_takes_the_judges_encodings() {
    triqui(&["grid"], utf16("1,1,2,2,2,1,2,1,1\r\n\r\nx\u{a0}x x|_ _ _|o o .\r")).stdout("2\n1\n");
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let faults = [
        ("11222121", "-:1:1: expected 9 cells, found 8"),
        ("\n112 2é1 211", "-:2:6: unexpected `é`"),
        ("XXX\nO0.\n...", "-:1:1: a digit here may be a player or not"),
        ("XO  XO", "a space is no cell: write each empty cell as `.`, or use --lines if"),
        ("1,1,1,2,2,2,1,2,1,1", "in columns 1-9 or in 2-10: say which with --columns"),
        (
            "1,-1,0,1,-1,0,1,0,0",
            "-:1:3: unexpected `-1`: a cell is 1 2 0, or X O . _ - b, or one of --symbols",
        ),
        ("1 -1 0", "-:1:3: unexpected `-1`"),
        ("XXX", "-:1:1: too few rows: write three lines, or one like XXX/OO./..."),
        ("Final boards", "a title needs `# ` before it"),
        ("[\"112221211\", \"122111122\"]", "split the list with `jq -c '.[]'`"),
        ("{\"board\": [1,1,2,2,2,1,2,1,1]}", "pick the grid out, as in `jq -c .board`"),
        ("\n111\n222\n000", "-:2:1: both players have a line"),
        (&"1".repeat(2 << 20), "-:1:1: the line is longer than the limit of 1 MiB"),
    ];
    for (input, error) in faults {
        triqui(&["grid"], input).code(1).stdout("").stderr(contains(error));
        triqui(&["grid", "--keep-going"], input).code(1).stdout("invalid\n");
    }
}

#[test]
fn status_accepts_an_illegal_position_but_not_a_bad_grid() {
    triqui(&["grid", "--status", "111222000"], "").success().stdout("illegal: two winners\n");
    triqui(&["grid", "--status", "1\x1b"], "").code(1).stderr(contains(r"grid `1\x1b`: "));
}

#[test]
fn json_tells_each_grids_place_in_each_file() {
    let folder =
        Folder::new().with("a", "# two\nXXX\nOO.\n...\n\n112221211\n").with("b", "12\n111222000");
    let args = "grid --format json --keep-going --file a --file none --file b --file -";
    let ran = folder.run(&args.split(' ').collect::<Vec<_>>(), "000000000").code(2);
    let keys = ["file", "line", "board", "winner", "status"];
    let rows: Vec<_> =
        json_lines(&ran).iter().map(|row| keys.map(|key| row[key].to_string()).join(" ")).collect();
    assert_eq!(
        rows,
        [
            r#""a" 2 "111220000" 1 "x-wins""#,
            r#""a" 6 "112221211" 2 "illegal: play after a win""#,
            r#""b" 1 null null "invalid""#,
            r#""b" 2 null null "invalid""#,
            r#""-" 1 "000000000" 0 "x-to-move""#,
        ]
    );
    assert_eq!(json_lines(&ran)[2]["error"]["message"], "expected 9 cells, found 2");
}

#[test]
fn a_bad_line_is_answered_before_the_next_is_read() {
    let lines = [("112221211\n", "2"), ("ERROR\n", "invalid"), ("x,,,,x,,,,x\n", "1")];
    // Without `--lines`, a first line of words may yet be a title.
    for (flags, first) in [(&[][..], 0), (&["--lines"], 1)] {
        let mut grid = Folder::new().talk(&[&["grid", "--keep-going"], flags].concat());
        for (line, answer) in &lines[first..] {
            grid.say(line);
            assert_eq!(&grid.hear().unwrap(), answer);
        }
    }
}

#[test]
fn a_whole_grid_is_answered_before_the_next_line_is_read() {
    let mut grid = Folder::new().talk(&["grid"]);
    for text in [
        "[\n[[1,1,1],\n[2,2,0],\n[0,0,0]]\n]\n",
        "XXX\nOO.\n...\n\n",
        "\"XXXOO    \"\n",
        "x,x,x,o,o,,,,\n",
    ] {
        grid.say(text);
        assert_eq!(grid.hear().unwrap(), "1");
    }
}

#[test]
fn a_game_in_csv_is_answered_move_by_move() {
    let mut grid = Folder::new().talk(&["grid"]);
    for position in ["7,x,,,,,,,,\n", "8,x,o,,,,,,,\n", "9,x,o,x,,,,,,\n", "10,x,o,x,o,,,,,\n"] {
        grid.say(position);
        assert_eq!(grid.hear().unwrap(), "0");
    }
}

#[test]
fn bad_symbols_and_columns_are_usage_errors() {
    for symbols in ["X,O", "X,X,.", ",O,.", "X,O,.,_", "a b,O,.", "|,O,.", "X,O,`"] {
        triqui(&["grid", "--symbols", symbols], "").code(2).stderr(contains("--symbols"));
    }
    for columns in ["0-8", "2-9", "10-2", "2-", "a", "1,2,3"] {
        triqui(&["grid", "--columns", columns], "").code(2).stderr(contains("expected nine"));
    }
}

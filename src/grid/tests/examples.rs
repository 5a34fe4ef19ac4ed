//! Particular inputs, each with its answers, errors and warnings.

use super::*;

#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter(|(input, wanted)| read(input) != *wanted);
    let wrong: Vec<_> = wrong.map(|(input, wanted)| (input, wanted, read(input))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn three_lines_are_one_board_only_if_their_marks_line_up() {
    assert_reads(&[
        ("XO X     \nX O X    \nO   X   X\n", "120100000 102010000 200010001"),
        ("X,,,,X,,,,O\nX,,,,X,,,,O\nX,,,,X,,,,O\n", "100010002 100010002 100010002"),
        ("X  / O /  X\nXO /X  /   \nXOX/   /   \n", "100020001 120100000 121000000"),
        ("X   O   X\nO   X   O\nO   X   X\n", "121212211"),
        ("X,O,X,,,,,,\nO,X,O,,,,,,\nO,X,X,,,,,,\n,,,,,,,,\n", "?1 121212211"),
        ("X,,O,,X\nO,,X,,O\nO,,X,,X\n", "121212211"),
        ("X O X\nO  X O\nOXX\n", "?1 121212211"),
        ("[X  ][ O ][  X]\n[X  ][O  ][X  ]\n[ O ][ X ][ O ]\n", "100020001 100200100 020010020"),
        ("[   ][   ][X  ]\n[   ][   ][   ]\n[OOX][XXO][XOX]\n", "000000100 000000000 221112121"),
        ("_X_|_X_|_X_\n_O_|_O_|___\n   |   |   \n\n_X_|_O_|___\n", "111220000 010020000"),
        ("XO X\nX O X\nO   X   X\n", "!1"),
        ("XO X      \nX O X     \nO   X   X \n", "!1"),
        ("XXXOO    \nXOX      \nOXX      \nXXO      \n", "111220000 121000000 211000000 112000000"),
        ("X   O   X\nO       O\n    X   X\n", "!1"),
        ("X O X    \n O X O   \nO X X    \n", "!1"),
        ("X,,O,X\nX,O,,X\nO,X,O\n", "!1"),
    ]);
    let error = "X   O   X\nO       O\n    X   X\n".parse::<Board>().unwrap_err().to_string();
    assert!(
        error.contains("grid 121202011, or the three grids 100020001, 200000002 and"),
        "{error}"
    );
}

#[test]
fn a_row_of_nine_empty_fields_follows_the_files_habit() {
    assert_reads(&[
        (",,,,,,,,", "000000000"),
        ("x,,,,,,,,\n,,,,,,,,\n", "100000000 ?2 000000000"),
        (",,,,,,,,\n1,1,2,2,2,1,2,1,1\n,,,,,,,,\n", "112221211"),
        ("x,o,x,o,x,o,o,x,x\n,,,,,,,,\n", "121212211 ?2"),
    ]);
}

#[test]
fn drawings_may_follow_each_other_without_a_blank_line_if_something_ends_them() {
    let framed = |middle| format!("---------\n|       |\n| {middle} |\n|       |\n---------\n");
    assert_reads(&[
        (&(framed("     ") + &framed("  X  ") + &framed("O X  ")), "000000000 000010000 000210000"),
        ("[[1 1 2]\n [2 2 1]\n [2 1 1]]\n[[1 0 0]\n [0 0 0]\n [0 0 0]]\n", "112221211 100000000"),
        (
            "XXX\nOO.\n...\n# next\nO..\n...\n...\n=====\nX..\n...\n...",
            "111220000 200000000 100000000",
        ),
        ("X|X|X\nO O -\n---\n,,\n120\n000\n000", "111220000 120000000"),
        (&"| | | |\n|---|---|---|\n|X| | |\n| |O| |\n| | | |\n".repeat(2), "100020000 100020000"),
        ("XXX\nOO.\n...\n100000000\n", "111220000 100000000"),
        ("XXX\nOO.\n...\nXXX\nOO.\n...\n\n100000000", "!1 !4 100000000"),
        (&("XO.\n".repeat(5) + "\n100000000"), "!1 100000000"),
    ]);
}

#[test]
fn rows_of_blanks_keep_their_place() {
    let (empty, full) = ("['', '', '']\n", "['X', 'O', 'X']\n");
    assert_reads(&[
        (&[empty, empty, empty, "\n", empty, empty, full].concat(), "000000000 000000121"),
        (&[empty, empty, full, full, full, empty].concat(), "!1 !4"),
        (" |O|\n-+-+-\n |X|\n-+-+-\n | |\n", "020010000"),
        ("  1 2 3\n1 X O\n2 X O\n3 X\n", "120120100"),
        (" | |\n-+-\nO|X|\n-+-\n | |\nX| |X\n-+-\n |O|\n-+-\n | |\n", "000210000 101020000"),
    ]);
}

#[test]
fn a_spoilt_drawing_gets_one_answer() {
    let drawings = [
        ("XX\nOO.\n...", 1),
        ("XéX\nOO.\n...", 1),
        ("X0X\n.0.\nX0.", 1),
        ("XXX\nOO.", 1),
        (" X | O | X \n O | X | O ", 1),
        ("XXX\nOO\n.", 3),
        ("111\n22\n0", 2),
        ("XXX\n220\n...", 2),
        ("XXO\n---\nOXO\n---", 1),
    ];
    for (drawing, line) in drawings {
        assert_reads(&[(&format!("{drawing}\n\nX..\n...\n..."), &format!("!{line} 100000000"))]);
    }
}

#[test]
fn each_spoilt_line_gets_its_own_answer() {
    assert_reads(&[
        ("12\n1122\n\n---------\n11222121x\n112\n100000000", "!1 !2 !4 !5 !6 100000000"),
        ("```\nXXX\nOO.\n...\n```\n\n[]", "!1 111220000 !5 !7"),
        ("2\nXXX\nOO.\n...\n1\n\n3\n4\nO..\n...\n...", "!1 111220000 !5 !7 !8 200000000"),
        (
            "11222121 \n1.0,2.0,0.0\nX,,O,X,O,X,O,X,O,X\n--------\n_________",
            "!1 !2 !3 !4 000000000",
        ),
        ("[1,1,2,2,2,1,2,1,]\n[1,1,2,2,2,1,2,1],\n", "!1 !2"),
    ]);
}

#[test]
fn headings_and_labels_are_skipped_but_never_a_grid() {
    assert_reads(&[
        (
            "Final boards\na,b,c,d,e,f,g,h,i,won\nx,x,x,o,o,,,,,true\no,,,,,,,,,-1",
            "?1 ?2 ?3 111220000 200000000",
        ),
        ("Boards,,,,,,,,\n,,,,,,,,\na,b,c,d,e,f,g,h,i\nx,,,,,,,,", "?1 ?3 100000000"),
        ("x,x,x,o,o,b,b,b,b,1", "?1 111220000"),
        ("0,1,2,3,4,5,6,7,8\n1,1,2,2,2,1,2,1,1", "?1 112221211"),
        ("board,result\n112221211,\"O wins, at last\"", "?1 ?2 112221211"),
        ("Game 1\n======\n112221211\nGame two\n100000000", "?1 112221211 !4 100000000"),
        ("Game 1: 11222121\n100000000", "!1 100000000"),
        ("x,x,x,o,o,q,b,b,b\n100000000", "!1 100000000"),
        ("nan,nan,nan\n100000000", "!1 100000000"),
    ]);
}

#[test]
fn a_second_reading_is_never_passed_over() {
    assert_reads(&[
        ("X   X  O\n X O   X\nXX   O\n", "?1 112121112"),
        ("X,O,,,,,,,\nX,O,,,,,,,\nX,,,,,,,,\n", "120000000 120000000 100000000 ?1"),
        ("        X\n      O X\n      O X\n", "?1 000000001 000000201 000000201"),
        ("    X   O\n\n        X\n", "000010002 000000001 ?2"),
        ("    XO\n    XO\n    X\n", "!1"),
        ("XOXOXOOXX\nXOX\nOXO\nXOO\n", "121212211 ?2 121212122"),
        ("XO\nXO\nX\n\n    X O X\n    O X O\n    X O O\n", "120120100 121212122"),
    ]);
}

#[test]
fn an_empty_column_that_could_be_another_matters_only_where_cells_are_shown() {
    let shown = |input| read_with(input, Options { shows_cells: true, ..Options::default() });
    assert_eq!(read("X O\nX O\nX\n"), "102102100");
    assert_eq!(shown("X O\nX O\nX\n"), "?1 102102100");
    assert_eq!(shown("X O\nX O\nX  \n"), "102102100");
}

#[test]
fn an_empty_drawing_is_not_dropped() {
    let empty = " | | \n-+-+-\n | | \n-+-+-\n | | \n";
    assert_reads(&[
        ("  1 2 3\n1\n2\n3\n  a b c\n1 X\n2\n3\n", "000000000 100000000"),
        (&(empty.replacen(' ', "X", 1) + empty), "100000000 000000000"),
        ("X| | \n | | \n | | \n | | \n | | \n | | \n", "!1 !4"),
        (",,\n,,\n,,\n\nx,,\n,,\n,,\n", "?1 ?2 ?3 100000000"),
        ("   \n   \n   \n\nX  \n   \n   \n", "?1 ?2 100000000"),
        ("XO\nXO\nX\n\n\n\n\n", "120120100 ?7"),
    ]);
}

#[test]
fn a_piece_of_a_list_or_a_record_is_no_grid() {
    let then_a_grid = [
        (
            "{\n\"ids\": [\n111,\n220,\n120\n],\n\"note\": \"]}\",\n\"board\": [\n\"XXX\",\n\"OO \",\n\"   \"\n]\n}",
            2,
        ),
        ("[{'board':\n[[1, 1, 2],\n[2, 2, 1],\n[2, 1, 1]]}]", 1),
        ("{\"id\": 7, \"board\": [1,1,2,2,2,1,2,1,1]}", 1),
        ("[[1,1,2],\n[2,2,1],\n[2,1,1],\n\n[0,0,0]]", 1),
        ("[[1,1],\n[2,2,2,1],\n[2,1,1]]", 1),
        ("[1,1,2,2,2,1,2,1,1,\n0]", 1),
        ("x = [1,1,1,2,2,0,0,0,0,5]", 1),
        ("[[7,1,1],[2,2,2],[1,2,1],[1,9,9]]", 1),
        ("\"X\",\n\"O\",\n\"X\",\n", 1),
        (&format!("[\n{}111]", "111,\n".repeat(99)), 12),
    ];
    for (piece, line) in then_a_grid {
        assert_reads(&[(&format!("{piece}\n100000000"), &format!("!{line} 100000000"))]);
    }
    assert_reads(&[
        ("[[1,1,2],\n[2,2,1],\n[2,1,1],\n", "!1"),
        ("[\n[1,1,2,2,2,1,2,1,1],\n", "112221211 ?2"),
        ("[\n\"spoilt row\",\n\"XXX\",\n\"OO.\",\n\"...\"\n]", "!2"),
    ]);
}

#[test]
fn a_list_of_grids_gets_an_answer_for_each() {
    assert_reads(&[
        (
            "[[[1 1 2]\n  [2 2 1]\n  [2 1 1]]\n\n [[1 0 0]\n  [0 0 0]\n  [0 0 0]]]",
            "112221211 100000000",
        ),
        ("[[1,1,2,2,2,1,2,1,1],\n [1,2],\n [1,0,0,0,0,0,0,0,0]]", "112221211 !2 100000000"),
        (&format!("[\n{}\t\"X\"\n]", "\t\"\",\n".repeat(8)), "000000001"),
        ("boards = [\n\"112221211\",\n\"X        \"\n]", "?1 112221211 100000000"),
    ]);
}

#[test]
fn a_row_of_fields_has_one_run_of_nine_cells() {
    assert_reads(&[
        ("17,x,x,x,o,o,,,,\n1,o,,,,,,,,,won,3", "?1 111220000 200000000"),
        ("x,b,b,b,b,b,b,b,b,1\nx,x,x,o,o,b,b,b,b won", "?1 100000000 111220000"),
        ("7 1 1 2 2 2 1 2 1 1 8\n- id: 112221211", "?1 112221211 !2"),
        ("x,,,,,,,,,won\nTotal,,,,,,,,,", "?1 100000000 ?2 ?2 000000000"),
        ("x,o,,,,,,,,\n,x,,,,,,,,", "120000000 ?2 010000000"),
        ("x,,,,,,,,,\"O, at last\"", "?1 100000000"),
        ("112221211,122111122\n1,1,2,2,2,1,2,1,1,2\n,x,,,,,,,,o", "!1 !2 !3"),
    ]);
}

#[test]
fn with_a_flag_no_other_form_is_tried() {
    let read = |form, input| read_with(input, Options { form: Some(form), ..Options::default() });
    assert_eq!(read(Form::Lines, "1 2 3\n---------\nXO"), "!1 000000000 120000000");
    assert_eq!(read(Form::Lines, "[\n[1,1,1],\n[2,2,0],\n[0,0,0]\n]\n[]"), "111220000 !6");
    assert_eq!(read(Form::Drawn, "XXX\nOO.\n...\nO..\n...\n..."), "111220000 200000000");
}

#[test]
fn own_symbols() {
    let read = |symbols: &str, input: &str| {
        read_with(input, Options { symbols: symbols.parse().unwrap(), ..Options::default() })
    };
    assert_eq!(
        read("1,-1,0", "[[ 1 -1  0]\n [ 0  1 -1]\n [ 0  0  1]]\n112221211\n"),
        "120012001 !4"
    );
    assert_eq!(read("2,1,0", "000000000\n112221211\n"), "000000000 221112122");
    assert_eq!(read("+,-,", "+- \n---\n  +\n"), "120222001");
    assert_eq!(read("❌,⭕,⬜", "❌⭕⬜\n⬜❌⬜\n⬜⭕❌"), "120010021");
    for bad in ["X,O", "X,X,.", ",O,.", "X,O,.,_", "a b,O,.", "|,O,."] {
        assert!(bad.parse::<Symbols>().is_err(), "{bad}");
    }
}

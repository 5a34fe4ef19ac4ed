//! Particular inputs, each with its answers and errors.

use super::*;

#[track_caller]
fn assert_reads(flag: &str, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter(|(input, wanted)| read(flag, input) != *wanted);
    let wrong: Vec<_> = wrong.map(|(input, wanted)| (input, wanted, read(flag, input))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_bare_space_is_no_cell() {
    assert_reads(
        "",
        &[
            ("XO  X   O", "!1"),
            ("X   O   X\nO   X   O\nO   X   X\n", "121212211"),
            ("X   X  O\n X O   X\nX  O X\n", "!1"),
            ("X  / O /  X\nX  / O /  X\nX  / O /  X\n", "!1 !2 !3"),
            ("| X     |\n| X     |\n| X     |\n", "!1 !2 !3"),
        ],
    );
}

#[test]
fn nine_cells_come_in_even_groups() {
    assert_reads(
        "",
        &[
            ("11102200,0\n11 2221211\n[[1,1],[2,2,2,1],[2,1,1]]\n1 1/2 2 2 1/2 1 1", "!1 !2 !3 !4"),
            ("1.0,2.0,0.0", "!1"),
            ("_X_|_X_|___\n___|_O_|___\n___|___|_O_", "!1 !2 !3"),
        ],
    );
}

#[test]
fn a_blank_row_is_a_grid_only_on_the_first_line_or_under_lines() {
    assert_reads(
        "",
        &[
            (",,,,,,,,", "000000000"),
            (",,,,,,,,\nx,,,,,,,,\n,,,,,,,,\n", "000000000 100000000 !3"),
            (",,,,,,,,\n1,1,2,2,2,1,2,1,1\n,,,,,,,,\n", "112221211"),
            ("x,o,x,o,x,o,o,x,x\n,,,,,,,,\n", "121212211 !2"),
            ("7,x,,,,,,,,\n8,,,,,,,,,\n", "100000000 000000000"),
            ("7,x,b,b,b,b,b,b,b,b\nTotal,,,,,,,,,\n", "100000000 !2"),
            ("1,1,2\n2,2,1\n2,1,1\n,,\n1,0,0\n0,0,0\n0,0,0\n", "112221211 100000000"),
        ],
    );
    assert_reads(
        "--lines",
        &[
            ("x,,,,,,,,\n,,,,,,,,\n", "100000000 000000000"),
            ("\n112221211\n\n100000000\n", "112221211 100000000"),
        ],
    );
}

#[test]
fn nine_strokes_are_a_divider_beside_a_drawing() {
    assert_reads(
        "",
        &[
            ("_________\nXO.\n...\n...\n_________\n\n---------\n", "120000000"),
            ("_________\nX________\n_________\n", "000000000 100000000 000000000"),
            ("X--------\n---------\n", "100000000 !2"),
        ],
    );
    assert_reads("--lines", &[("---------\nX--------", "000000000 100000000")]);
}

#[test]
fn a_drawing_is_answered_when_it_has_ended() {
    assert_reads(
        "",
        &[
            ("XXX\nOO.\n...\n# next\nO..\n...\n...\n100000000", "111220000 200000000 100000000"),
            ("X|X|X\n-+-\nO|O| \n-+-\n | | \n | | \n-+-\n | | \n-+-\n | | ", "111220000 000000000"),
            ("XXX\nOO.\n...\nXXX\nOO.\n...\n\n100000000", "!4 100000000"),
            ("XXO\n---\nOXO\n---\nOXX\n", "!4"),
            ("X O X\nO X O\nO X X\na b c\n", "121212211"),
        ],
    );
}

#[test]
fn a_spoilt_drawing_gets_one_answer() {
    let drawings = [
        ("XX\nOO.\n...", 1),
        ("XéX\nOO.\n...", 1),
        ("X0X\n.0.\nX0.", 1),
        ("XXX\nOO.", 1),
        ("XXX\nOO\n.", 2),
        ("XXX\n220\n...", 2),
        ("1 XXX\n2 OO.\n2 ...", 1),
    ];
    for (drawing, line) in drawings {
        let (input, answers) =
            (format!("{drawing}\n\nX..\n...\n..."), format!("!{line} 100000000"));
        assert_reads("", &[(&input, &answers)]);
    }
}

#[test]
fn headings_come_first_and_are_never_a_spoilt_grid() {
    assert_reads(
        "",
        &[
            ("Final boards\na,b,c,d,e,f,g,h,i,won\nx,x,x,o,o,,,,,true", "111220000"),
            ("Boards,,,,,,,,,\n,,,,,,,,,\nid,a,b,c,d,e,f,g,h,i\n7,x,,,,,,,,", "100000000"),
            ("Boards,,\n,,\nid,board,won\n7,112221211,no", "112221211"),
            ("x0,x1,x2,x3,x4,x5,x6,x7,x8\n1,1,2,2,2,1,2,1,1", "112221211"),
            ("Game 1\n======\n112221211\nGame two\n100000000", "112221211 !4 100000000"),
            ("Game 1: 11222121\n100000000", "!1 100000000"),
            ("x,,,,q,,,,,won\nx,,,,,,,,,won", "!1 100000000"),
            ("Ana,,,,,,,,,\nLuis,x,,,,,,,,", "!1 100000000"),
            ("nan,nan,nan\n100000000", "!1 100000000"),
            ("123\n100000000", "!1 100000000"),
        ],
    );
}

#[test]
fn the_first_row_fixes_the_columns() {
    assert_reads(
        "",
        &[
            (
                "17,x,x,x,o,o,,,,\n1,o,,,,,,,,\no,,,,,,,,\nx,o,,,,,,,,won",
                "111220000 200000000 !3 !4",
            ),
            ("1,112221211\n2,22011100\n", "112221211 !2"),
            ("112221211\n112221211,won", "112221211 !2"),
            ("112221211,122111122\n1,1,2,2,2,1,2,1,1,2", "!1 !2"),
        ],
    );
    assert_reads("--columns=2", &[("a,second\n112221211,122111122\n", "122111122")]);
    for bad in ["0-8", "2-9", "10-2", "2-", "a", "1,2,3"] {
        assert!(bad.parse::<Columns>().is_err(), "{bad}");
    }
}

#[test]
fn a_list_may_hold_many_grids_but_a_piece_of_one_is_no_grid() {
    assert_reads(
        "",
        &[
            (
                "[[[1 1 2]\n  [2 2 1]\n  [2 1 1]]\n\n [[1 0 0]\n  [0 0 0]\n  [0 0 0]]]",
                "112221211 100000000",
            ),
            ("[[1,1,2,2,2,1,2,1,1],\n [1,2],\n [1,0,0,0,0,0,0,0,0]]", "112221211 !2 100000000"),
            ("boards = [\n\"112221211\",\n\"X        \"\n]", "112221211 100000000"),
            ("{\n\"ids\": [\n111,\n220,\n120\n],\n\"note\": \"]}\"\n}\n100000000", "!2 100000000"),
            ("{\"id\": 7, \"board\": [1,1,2,2,2,1,2,1,1]}\n100000000", "!1 100000000"),
            (&format!("[\n{}1\n]\n100000000", "1,\n".repeat(8)), "!2 100000000"),
            ("[[1,1,2],\n[2,2,1],\n[2,1,1],\n", "!3"),
        ],
    );
}

#[test]
fn a_flag_names_the_form() {
    assert_reads("--lines", &[("XO\n X O X\n11222121\nXO.\nx,o", "120000000 010201000 !3 !4 !5")]);
    assert_reads(
        "--drawn",
        &[
            ("XXX\nOO.\n...\nO..\n...\n...", "111220000 200000000"),
            ("X\n\n  O\n\nXXX\nOO\n\n", "100000002 111220000"),
            ("\nXXX\nOO\n\n", "!2"),
            ("X O X\nO X\nX\n", "!1"),
        ],
    );
}

#[test]
fn own_symbols() {
    let numpy = "[[ 1 -1  0]\n [ 0  1 -1]\n [ 0  0  1]]\n112221211\n";
    assert_reads("--symbols=1,-1,0", &[(numpy, "120012001 !4")]);
    assert_reads("--symbols=2,1,0", &[("000000000\n112221211\n", "000000000 221112122")]);
    assert_reads("--symbols=+,-,", &[("+,-,\n-,-,-\n,,+\n", "120222001")]);
    for bad in ["X,O", "X,X,.", ",O,.", "X,O,.,_", "a b,O,.", "|,O,."] {
        assert!(bad.parse::<Symbols>().is_err(), "{bad}");
    }
}

#[test]
fn no_part_of_a_drawing_passes_for_a_cell_or_a_grid() {
    let tall_row = " | | \nX|O| \n | | \n-----\n";
    assert_reads(
        "",
        &[
            (&tall_row.repeat(3), "!4 !8 !12"),
            ("1,X,O\n2,O,X\n3,X,O\n", "!1"),
            ("1    | X | O\n2    | O | X\n3    | X | O\n", "012021012"),
            ("| X | O | X |\n| O | X\n| X | O | O |\n", "!2"),
            ("\tXOX\n\tOXO\n\tXOO\n", "121212122"),
            ("array([[1, 2, 0],\n [0, 1, 0],\n [2, 0, 1]])\n", "!1"),
        ],
    );
}

#[test]
fn a_bad_first_row_is_no_second_header() {
    for bad in ["alice,120", "alice,", "alice,N/A", "alice,X,O", "#VALUE!"] {
        assert_reads("", &[(&format!("name,board\n{bad}\nbob,222110100"), "!2 222110100")]);
    }
    assert_reads(
        "",
        &[
            ("id,a,b,c,d,e,f,g,h,i\n1,1,1,0,2,2,0,0,0\n", "!2"),
            ("| id | board | won |\n|---|---|---|\n| 1 | XXXOO.... | X |\n", "111220000"),
            ("7,x,o,,x,o,,x,,,won; good", "120120100"),
        ],
    );
}

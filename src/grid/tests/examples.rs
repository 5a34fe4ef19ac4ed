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
            ("X   X  O\n X O   X\nX  O X\n", "!2"),
            ("| X     |\n| X   O |\n|   X   |\n", "100102010"),
        ],
    );
}

#[test]
fn nine_cells_come_in_even_groups() {
    assert_reads("", &[("11102200,0\n11 2221211\n1 1/2 2 2 1/2 1 1\n1.0,2.0,0.0", "!1 !2 !3 !4")]);
}

#[test]
fn a_zero_beside_other_symbols_may_be_a_player() {
    assert_reads(
        "",
        &[("X0X.0.X0.\n[0,0,0,1,1,None,None,None,None]\n11122....", "!1 !2 111220000")],
    );
}

#[test]
fn a_blank_line_or_row_is_a_grid_only_if_a_flag_says_so() {
    assert_reads(
        "",
        &[
            (",,,,,,,,\nx,,,,,,,,\n\n,,,\n,,,,,,,,\n", "!1 100000000 !5"),
            ("7,x,,,,,,,,\n8,,,,,,,,,\n", "100000000 000000000"),
        ],
    );
    assert_reads(
        "--lines",
        &[("x,,,,,,,,\n,,,,,,,,\n\n   \n", "100000000 000000000 !3 000000000")],
    );
}

#[test]
fn nine_dashes_are_a_border_on_a_drawing_and_a_grid_among_grids() {
    assert_reads(
        "",
        &[
            ("---------\nXO.\n...\n...\n---------\n", "120000000"),
            ("---------\nX--------\n---------\n", "000000000 100000000 000000000"),
            ("---------", "000000000"),
        ],
    );
}

#[test]
fn a_drawing_ends_at_a_gap() {
    assert_reads(
        "",
        &[
            ("XXX\nOO.\n...\n# next\nO..\n...\n...\n100000000", "111220000 200000000 100000000"),
            ("XXX\nOO.\n...\nXXX\nOO.\n...\n\n100000000", "!4 100000000"),
            ("XXO\n---\nOXO\n---\nOXX\n", "!4"),
            ("X O X\nO X O\nO X X\na b c\n", "121212211"),
            ("100000000\nXXX\nOO.\n...\n", "100000000 !2 !3 !4"),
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
        ("XXX\n220\n...", 1),
        ("1 XXX\n2 OO.\n...", 1),
    ];
    for (drawing, line) in drawings {
        let (input, answers) =
            (format!("{drawing}\n\nX..\n...\n..."), format!("!{line} 100000000"));
        assert_reads("", &[(&input, &answers)]);
    }
}

#[test]
fn words_are_skipped_only_as_a_header_or_above_one() {
    assert_reads(
        "",
        &[
            ("Final boards\na,b,c,d,e,f,g,h,i,won\nx,x,x,o,o,,,,,true", "111220000"),
            ("Boards of 2026,,,,,,,,,\n,,,,,,,,,\nid,a,b,c,d,e,f,g,h,i\n7,x,,,,,,,,", "100000000"),
            ("Spring,,\n,,,\nid,board,won\n7,112221211,no", "112221211"),
            ("x0,x1,x2,x3,x4,x5,x6,x7,x8\n17,1,1,2,2,2,1,2,1,1", "112221211"),
            ("Final boards\n112221211\nboard\n100000000", "!1 112221211 !3 100000000"),
            ("name,cells\nana,112221211", "!1 112221211"),
            ("ana,\nluis,112221211", "!1 112221211"),
            ("Ana,,,,,,,,,\nLuis,x,,,,,,,,", "000000000 100000000"),
            ("sh: line 1: the script cannot open that file so it ends\n100000000", "!2"),
            ("Title\nid,board\n", "!2"),
        ],
    );
    assert_reads("typed", &[("Title\nid,board\n7,112221211", "!1 112221211")]);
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
            ("-1,0,0,1,1,1,0,0,0,1", "!1"),
            ("id,a,b,c,d,e,f,g,h,i\n1,1,1,0,2,2,0,0,0\n", "!2"),
        ],
    );
    assert_reads("--columns=2-2", &[("a,board\n112221211,122111122\n", "122111122")]);
}

#[test]
fn a_flag_names_the_form() {
    assert_reads("--lines", &[("XO\n X O X\n11222121\nXO.\nx,o", "120000000 010201000 !3 !4 !5")]);
    assert_reads(
        "--drawn",
        &[
            ("XXX\nOO.\n...\nO..\n...\n...", "111220000 200000000"),
            ("X\n   \n  O\n\nXXX\nOO\n\n", "100000002 !5"),
            ("112221211", "!1"),
        ],
    );
}

#[test]
fn own_symbols() {
    let numpy = "[[ 1 -1  0]\n [ 0  1 -1]\n [ 0  0  1]]\n\n112221211\n";
    assert_reads("--symbols=1,-1,0", &[(numpy, "120012001 !5")]);
    assert_reads("--symbols=2,1,0", &[("000000000\n112221211\n", "000000000 221112122")]);
    assert_reads("--symbols=+,-,", &[("+,-,\n-,-,-\n,,+\n", "120222001")]);
}

/// Each of these has the right number of cells in the right groups, and another likely meaning.
#[test]
fn what_could_be_another_board_is_refused() {
    assert_reads(
        "",
        &[
            ("[[1,1],[2,2,2,1],[2,1,1]]", "!1"),
            ("a,b,c\n1,2,0\n0,1,0\n2,0,1", "!2"),
            ("|X  |\n|X  |\n| X |", "!1"),
            ("| 7 | X | X | X | O | O |   |   |   |", "!1"),
            ("id,c1,c2,c3,c4,c5,c6,c7,c8,c9\n1,2,2,2,1,1,0,1,0,O", "!2"),
            ("id,board\n202110021,11122000\n17,111220000", "!2 111220000"),
            ("date,a,b,c,d,e,f,g,h,i\n15/7,x,x,x,o,o,,,,", "!2"),
            ("| id | board |\n| -- | --------- |\n| 1 | XXXOO.... |", "!2 111220000"),
            ("| X | O | O |\n| X | O\n| X |   |   |", "!2"),
            ("['X','O','X','O','X','O','X','O',]", "!1"),
            ("X|O|X\n---\nO|X|O", "!2"),
            ("_X_|_X_|___\n___|_O_|___\n___|___|_O_", "!1 !2 !3"),
            ("XO.\n...\n...\n\n---------\n\nX..\n...\n...", "120000000 !5 100000000"),
            ("grid,112221211\ngrid,100000000", "!1 100000000"),
            ("7,ana,gil,b2,2026,may,cali,112221211,won\n8,j,k,l,m,n,p,100000000,q", "!1 100000000"),
        ],
    );
    assert_reads("--drawn", &[("X O X\nO X\nX\n", "!2")]);
    assert_reads("", &[("_X_|___|_O_\nX__|___|___", "010000020 100000000")]);
}

#[test]
fn only_so_much_is_held() {
    let empty_boards = read("", &"---------\n".repeat(20_000));
    assert_eq!(empty_boards, vec!["000000000"; 20_000].join(" "));
    assert!(read("", &("title\n".repeat(20_000) + "board\n100000000")).starts_with("!1 !2 "));
}

use super::*;

/// The line in the exercise's own form, or the column and kind of its error.
fn read(line: &str) -> String {
    let mut moves = Moves::default();
    match parse_line(line.as_bytes(), 3, &mut moves) {
        Ok(()) => {
            let squares = moves.squares.iter().map(|s| format!("{}.{}", s.row, s.column));
            squares.chain(moves.ends_game.then(|| "*".into())).collect::<Vec<_>>().join(" ")
        }
        Err(error) => {
            let problem = format!("{:?}", error.problem);
            format!("{}:{}", error.column(), problem.split('(').next().unwrap())
        }
    }
}

fn assert_all_read(lines: &[&str], expected: &str) {
    for line in lines {
        assert_eq!(read(line), expected, "{line}");
    }
}

#[test]
fn one_move() {
    assert_all_read(
        &["1.2", "1,2", "1 ; 2", "1  2", "1\t2", "1\u{a0}2", "\u{202f}1.2\u{3000}"],
        "1.2",
    );
    assert_all_read(&["(1, 2)", "[ 1 2 ]", "{1;2}", "'1.2'", "“1,2”", "\"(1,2)\""], "1.2");
    assert_all_read(&["\"1\",\"2\"", "['1', '2']", "1,2,,", "1.2;\"\";", "1\t2\t\t"], "1.2");
    assert_all_read(&["1.2#", "1.2 # 3.3 *", "1.2 ## 3.3", "1,2,#\tnote"], "1.2");
}

#[test]
fn several_moves() {
    assert_all_read(
        &["1.1 2.2", "1.1,2.2", "1.1;2.2;", "1.1->2.2", "1.1 → 2.2", "1.1\t2.2"],
        "1.1 2.2",
    );
    assert_all_read(&["1 1 -> 2 2", "1 1, 2 2", "1,1 2,2", "1,1;2,2", "1, 1 2, 2"], "1.1 2.2");
    assert_all_read(
        &["[(1,1),(2,2)]", "(1 1) ( 2 2 )", "\"1,1\",\"2,2\"", "(1.1, 2.2)"],
        "1.1 2.2",
    );
}

#[test]
fn stars_and_nothing() {
    assert_all_read(&["*", " * ", "*,,", "\"*\",\"\"", "['*']", "[] *", "*# end"], "*");
    assert_all_read(&["1.1 *", "1,1,*", "1 1 *", "[(1,1)] -> *", "['1.1', '*']"], "1.1 *");
    assert_all_read(&["", " \t", ",", ";;", "\"\",\"\"", "# 1.1", "#", "### 1.1"], "");
}

#[test]
fn what_could_mean_two_things_is_refused() {
    assert_all_read(&["1,1,2,2", "1 1 2 2", "1,1, 2,2", "1;1;2;2", "1 1\t2 2"], "1:Ambiguous");
    assert_all_read(&["1,1,(2,2)", "\"1\",\"1\",\"2\",\"2\""], "1:Ambiguous");
    assert_all_read(&["(1,1),2,2", "(1,1,2,2)", "(1,1),(2,2 3,3)"], "2:Ambiguous");
    assert_all_read(&["1.1 2,2", "1,1 2;2"], "5:MixedJoiners");
    assert_all_read(&["1.1,,2.2", "1.1;,2.2", "1.1,,*"], "5:EmptyCell");
    assert_all_read(&["1.1\t\t2.2", "1.1 \"\" 2.2", "1.1 () 2.2"], "6:EmptyCell");
    assert_all_read(&[",1.1", ",1,1", ",*"], "1:EmptyCell");
}

#[test]
fn a_list_is_all_the_moves_of_its_line() {
    assert_all_read(&["[[[1,1],[2,2]]]", "[['1', '1'], ['2', '2']]", "[1.1] [2.2]"], "1.1 2.2");
    assert_all_read(&["[[[1,1],[2,1]],[[2,2]]]", "[[[1,1],[2,1]],[]]"], "16:ListAndMore");
    assert_all_read(&["['1.1 2.1', '2.2 3.3']"], "13:ListAndMore");
    assert_all_read(&["[1.1, 2.2] 3.3", "[(1,1)] (2,2)"], "1:ListAndMore");
}

#[test]
fn broken_lines_are_refused_where_they_break() {
    assert_all_read(
        &["1", "1,", "1.", "1,,2", "1. 2", "1 .2", "1->2", "1 *", "12", "1,(2)"],
        "1:HalfMove",
    );
    assert_all_read(&["4.1", "1.10", "1,257", "99999999999999999999999.1"], "1:OffBoard");
    assert_all_read(&["0.1", "1.0", "00,1"], "1:Zero");
    assert_all_read(&["01.1", "1.02"], "1:LeadingZero");
    assert_all_read(
        &["-1.2", "#1.1", "#REF!", "####", "##1.1", "x", ".1", "１.１", "\u{feff}"],
        "1:Stray",
    );
    assert_all_read(&["1.1.2", "1,1.2", "1 1.2", "1.1x"], "4:Stray");
    assert_all_read(&["* 1.1", "* *", "*,x"], "3:AfterStar");
    assert_all_read(&["(1.1", "\"1.1", ")", "["], "1:Unpaired");
    assert_all_read(&["(1.1]", "1.1 )"], "5:Unpaired");
    assert_all_read(&["1.1 ->", "    -> 1.1", "*   ->"], "5:LooseArrow");
    assert_all_read(&["  1.1*", "(1.1)*"], "6:Touching");
    assert_all_read(&["1\0.\0"], "2:Binary");
    assert_all_read(&[&"(".repeat(500)], "101:TooDeep");
}

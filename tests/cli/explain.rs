use predicates::str::contains;

use crate::support::{stdout, triqui};

#[test]
fn moves_mistakes_board_and_messages() {
    let expected = "\
Game 1 (standard input, line 2)
  1  X 1.1  placed
  2  O 1.1  failed: the cell is taken, so O moves again
  3  O 1.1  failed: the cell is taken, so O moves again
  4  O 2.1  placed, but threw away a draw: 2.2 would have kept it
  5  X 2.1  failed: the cell is taken, so X moves again
  6  X 1.2  placed
  7  O 2.2  placed
  8  X 3.1  placed, but threw away a win: 1.3 would have kept it
  9  O 2.3  wins
 10    3.3  after the end

    1  2  3
 1  X  X  .
 2 [O][O][O]
 3  X  .  .

Failed movement of O
Failed movement of O
Failed movement of X
The winner is: O
Restart the game
";
    triqui(&["--explain"], "\n1.1 1.1 1.1 2.1 2.1 1.2 2.2 3.1 2.3 3.3 *")
        .success()
        .stdout(expected);
}

#[test]
fn each_game_starts_afresh() {
    let ran =
        triqui(&["--explain", "--keep-going", "-H"], "1.1 1.1\n0.0 *\n2.2 1.1 *\n*\n").code(1);
    let output = stdout(&ran);
    assert!(output.lines().all(|line| line.starts_with("-:")));
    assert!(
        output.contains("-:Invalid playlist\n-:\n-:Game 2 (standard input, line 3)\n-:  1  X 2.2")
    );
    assert_eq!(
        [output.matches("Failed movement").count(), output.matches("threw").count()],
        [1, 0]
    );
}

#[test]
fn there_is_no_json_explanation() {
    triqui(&["--explain", "--format", "json"], "*\n").code(2).stderr(contains("--explain"));
}

use predicates::{prelude::*, str::contains};

use crate::support::{Conversation, Folder, stdout, triqui};

pub const QUICK: &[&str] = &["play", "--history", "h", "--letter", "x", "--size", "3"];
const AGAIN: &str = "Would you like to go for another round or just end this game? (yes/no)";

/// Every cell in turn, then `no`. Moves left over when the round ends are asked past.
pub fn whole_round(size: usize) -> String {
    let moves = (0..size * size).map(|cell| format!("{},{}\n", cell / size + 1, cell % size + 1));
    moves.collect::<String>() + "no\n"
}

/// Plays the first free cell at each prompt. Returns the last lines heard, and the final board.
pub fn play_round(game: &mut Conversation, size: usize) -> (Vec<String>, Vec<char>) {
    let (mut heard, mut board) = (Vec::new(), Vec::new());
    while let Some(line) = game.hear().filter(|line| line != AGAIN) {
        if line.starts_with("Your Score") {
            heard.clear();
            board.clear();
        } else if line.starts_with(' ') {
            board.extend(line.chars().filter(|c| "XO.".contains(*c)));
        } else if line.starts_with("Please enter the coordinates") {
            let free = board.iter().position(|&mark| mark == '.').unwrap();
            game.say(format!("({} {})\n", free / size + 1, free % size + 1));
        }
        heard.push(line);
    }
    (heard, board)
}

#[test]
fn rounds_over_pipes_end_with_the_right_result_and_are_saved() {
    let mut results = std::collections::BTreeSet::new();
    for (seed, size) in (0..24).zip([3, 3, 4, 6].into_iter().cycle()) {
        let folder = Folder::new();
        let seed_text = seed.to_string();
        let mut args = vec!["play", "--history", "h", "--seed", &seed_text];
        args.extend((seed % 3 == 0).then_some("--computer-first"));
        let mut game = folder.talk(&args);
        assert_eq!(game.hear().unwrap(), "Welcome to Tic-Tac-Toe game!");
        assert_eq!(game.hear().unwrap(), "Please enter the player name:");
        game.say("Guest\n");
        assert_eq!(
            game.hear().unwrap(),
            "Please choose your letter (x,o) followed by game size (i.e. 3x3):"
        );
        game.say(format!("O {size}x{size}\n"));
        let (heard, board) = play_round(&mut game, size);

        let numbers = heard[0].split(' ').filter_map(|word| word.parse().ok());
        let [mine, theirs] = numbers.collect::<Vec<u32>>()[..] else { panic!("{heard:?}") };
        let moves = |letter| board.iter().filter(|&&mark| mark == letter).count();
        let result = match mine.cmp(&theirs) {
            std::cmp::Ordering::Equal => "It's a draw.".to_owned(),
            _ if size > 3 && mine > theirs => {
                format!("Congratulations! You won the game {mine} to {theirs}.")
            }
            _ if size > 3 => {
                format!("Unfortunately, you lost the game! The computer won {theirs} to {mine}.")
            }
            _ if mine > theirs => {
                format!("Congratulations! You won the game in just {} moves.", moves('O'))
            }
            _ => format!(
                "Unfortunately, you lost the game! The computer won in {} moves.",
                moves('X')
            ),
        };
        assert_eq!(heard.last().unwrap(), &format!("{result} This round is now over!"));
        assert!(if size == 3 { mine + theirs <= 1 } else { moves('.') == 0 });
        let saved = format!(
            "{{'Guest': {{'games_played': 1, 'games_won': {}, 'previous_Scores': [({mine}, {theirs})]}}}}\n",
            u8::from(mine > theirs)
        );
        assert_eq!(folder.read("h"), saved);
        assert_eq!(game.end(), (Some(0), String::new()));
        results.insert(mine.cmp(&theirs));
    }
    assert_eq!(results.len(), 3);
}

#[test]
fn enter_keeps_the_name_and_no_prints_the_table() {
    let folder = Folder::new();
    let mut game = folder.talk(&[QUICK, &["--level", "best"]].concat());
    for answers in ["B\n", "YES\n\n", "y\n名前\n"] {
        game.say(answers);
        play_round(&mut game, 3);
    }
    game.say("N\n");
    let table: Vec<String> = std::iter::from_fn(|| game.hear()).collect();
    let expected = [
        "  Player  Games played  Games won  Previous scores",
        "  B       2             0          (0, 1), (0, 1)",
        "> 名前    1             0          (0, 1)",
    ];
    assert_eq!(table, expected);
    folder
        .run(&["scores", "--history", "h", "--name", "名前"], "")
        .stdout(expected.join("\n") + "\n");
}

#[test]
fn a_bad_answer_says_what_is_wrong_and_asks_again() {
    let answers =
        b"\n\x1b[2J\n\xff\nGuest\nz 3\nx 3x4\nx 4\n0,1\n5,1\nhello\n1.1 2.2\n2\n*\n1,2\n1.2\n\n";
    let output = stdout(&triqui(&["play", "--history", "h"], answers).success().stderr(""));
    let complaints: Vec<&str> =
        output.lines().filter_map(|line| line.strip_prefix("Sorry, ")).collect();
    let causes = ["empty", "control", "UTF-8", "x or o", "square", "starts at 1", "1 to 4"];
    assert_eq!(complaints.len(), causes.len() + 5);
    for (complaint, cause) in complaints.iter().zip(causes.into_iter().chain(["like 2,3"; 5])) {
        assert!(complaint.contains(cause), "{complaint}");
    }
    assert_eq!(output.matches("Please enter the player name:\n").count(), 4);
    assert!(output.ends_with(
        "Unfortunately, the (1,2) move you have entered is already used, please enter a new move:\n\
         Sorry, expected one move, like 2,3.\n\
         Please enter the coordinates of your next move (row,column):\n"
    ));
}

#[test]
fn leaving_records_nothing() {
    for answers in [
        "",
        "Guest\n",
        "quit\n1,1\n1,2\n1,3\n2,1\n2,2\n2,3\n3,1\n3,2\n3,3\n",
        "Guest\n1,1\n",
        "Guest\n1,1\n QUIT \n1,2\n1,3\n2,1\n2,2\n2,3\n3,1\n3,2\n3,3\n",
    ] {
        let folder = Folder::new();
        folder.run(QUICK, answers).success().stderr("").stdout(contains("now over").not());
        assert!(!folder.path("h").exists());
    }
}

#[test]
fn a_seed_repeats_the_computer() {
    for level in ["random", "greedy", "best"] {
        let args =
            |seed| ["play", "--history", "h", "--level", level, "--seed", seed, "--computer-first"];
        let game = |seed| stdout(&triqui(&args(seed), "A\nx 20\n1,1\n20.10\n").success());
        let [first, again, other] = ["1", "1", "2"].map(game);
        assert_eq!(first, again);
        assert_ne!(first, other);
    }
}

#[test]
fn bad_options_and_endless_answers_exit_2() {
    for option in [["--name", " "], ["--letter", "0"], ["--size", "21"]] {
        triqui(&[&["play"], &option[..]].concat(), "")
            .code(2)
            .stdout("")
            .stderr(contains(option[0]));
    }
    triqui(QUICK, "x".repeat(2 << 20)).code(2).stderr(contains("limit of 1 MiB"));
}

#[cfg(unix)]
#[test]
fn a_round_on_a_terminal_is_in_colour() {
    let folder = Folder::new();
    let mut terminal = folder.on_terminal(&[QUICK, &["--level", "best", "--seed", "1"]].concat());
    let mut screen = terminal.exp_string("name:").unwrap();
    terminal.send_line("Guest").unwrap();
    for answer in whole_round(3).lines() {
        screen += &terminal.exp_regex(r"column\):|new move:|\(yes/no\)").unwrap().0;
        terminal.send_line(answer).unwrap();
    }
    screen += &terminal.exp_eof().unwrap();
    let (cyan_x, last_o, line, row) =
        ("\x1b[36mX", "\x1b[7m\x1b[33mO", "\x1b[4m\x1b[32mO", "\n> \x1b[1m\x1b[32mGuest");
    for styled in [cyan_x, last_o, line, row] {
        assert!(screen.contains(styled), "{styled:?} in {screen:?}");
    }
    assert!(!screen.contains(']'), "{screen:?}");
}

#[cfg(unix)]
#[test]
fn the_largest_board_and_its_prompt_fit_a_small_terminal() {
    let folder = Folder::new();
    let mut terminal =
        folder.on_terminal(&["play", "--history", "h", "--name", "A", "--seed", "1"]);
    terminal.exp_string("3x3): ").unwrap();
    for (answer, first_line) in [
        ("x 20", "Move with"),
        ("1,1", "Computer's move"),
        ("help", "    1  2"),
        ("0,1", "    1  2"),
    ] {
        terminal.send_line(answer).unwrap();
        let screen = terminal.exp_string("(row,column): ").unwrap();
        let screen = anstream::adapter::strip_str(&screen).to_string();
        assert!(screen.starts_with(first_line) && screen.lines().count() == 24, "{screen}");
        assert!(screen.lines().all(|line| line.len() < 80), "{screen}");
    }
}

#[test]
fn the_rules_come_first_and_help_repeats_them() {
    for (size, goal) in [("3", "The first to get three"), ("6", "Play fills the board")] {
        let output = stdout(&triqui(&["play", "--history", "h"], format!("A\nx\n{size}\nHELP\n")));
        assert!(
            output.contains("3x3):\nPlease choose the game size (i.e. 3x3):\nMove with row,column")
        );
        assert_eq!(output.matches(&format!("hint, help or quit.\n{goal}")).count(), 2);
    }
}

#[test]
fn a_round_with_a_hint_is_not_recorded_and_says_so() {
    let folder = Folder::new();
    let args = [QUICK, &["--name", "A", "--seed", "1"]].concat();
    // After 1,1 and 1,2 against this seed, only 1,3 wins at once.
    let answers = "1,1\n1,2\nhint\n1,3\nend\n";
    let output = stdout(&folder.run(&args, answers).success());
    assert!(
        output.contains("Hint: try 1,3.") && output.contains("not recorded.\nWould"),
        "{output}"
    );
    assert!(output.ends_with("Previous scores\n") && !folder.path("h").exists());
    folder
        .run(&args, answers.replace("hint\n", "").replace("end", "quit"))
        .stdout(contains("> A "));
}

#[test]
fn enter_keeps_the_letter_and_the_size() {
    let folder = Folder::new();
    let mut game = folder.talk(&["play", "--history", "h"]);
    for (answers, size) in
        [("A\no 4\n", 4), ("yes\n\n\n", 4), ("yes\n\nx\n\n", 4), ("yes\n\no\nx 5\n", 5)]
    {
        game.say(answers);
        let (_, board) = play_round(&mut game, size);
        let letter = if answers.contains('x') { 'X' } else { 'O' };
        assert_eq!((board.len(), board[0]), (size * size, letter));
    }
}

#[test]
fn an_answer_cannot_change_what_the_command_line_set() {
    for (option, answer) in [(["--letter", "o"], "x 3"), (["--size", "4"], "x 3")] {
        let args = [&["play", "--history", "h", "--name", "A"], &option[..]].concat();
        triqui(&args, answer).stdout(contains("Sorry, the command line has already set"));
    }
}

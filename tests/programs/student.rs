//! A student's solution to the exercise, with the mistake that its argument names.

use std::{env, io};

type Grid = [char; 9];

fn has(bug: &str) -> bool {
    env::args().nth(1).is_some_and(|name| name == bug)
}

fn lines_seen(player: char, last: usize, marks: usize) -> Vec<[usize; 3]> {
    let rows = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    let columns = [[0, 3, 6], [1, 4, 7], [2, 5, 8]];
    let mut lines = [&rows[..], &columns, &[[0, 4, 8], [2, 4, 6]]].concat();
    let mut blind = |bug, hidden: std::ops::Range<usize>, when: bool| {
        if has(bug) && when {
            lines.drain(hidden);
        }
    };
    blind("no-rows", 0..3, true);
    blind("no-last-row", 2..3, true);
    blind("no-columns", 3..6, true);
    blind("no-middle-column-for-o", 4..5, player == 'O');
    blind("no-diagonals", 6..8, true);
    blind("no-up-diagonal", 7..8, true);
    blind("no-down-diagonal-for-o", 6..7, player == 'O');
    blind("centre-checks-one-diagonal", 7..8, last == 4);
    blind("tie-before-diagonals", 6..8, marks == 9);
    blind("tie-before-lines", 0..8, marks == 9);
    blind("checks-from-move-six", 0..8, marks < 6);
    blind("o-cannot-win", 0..8, player == 'O');
    let imagined: [(&str, &[[usize; 3]]); 4] = [
        ("rows-wrap", &[[1, 2, 3], [5, 6, 7]]),
        ("diagonal-steps-by-two", &[[4, 6, 8]]),
        ("diagonals-wrap", &[[1, 5, 6]]),
        ("mistyped-line", &[[2, 5, 7]]),
    ];
    lines.extend(imagined.into_iter().filter(|(bug, _)| has(bug)).flat_map(|(_, lines)| lines));
    lines
}

fn wins(grid: &Grid, player: char, last: usize, marks: usize) -> bool {
    let mut lines = lines_seen(player, last, marks);
    if has("empty-line-ends-the-search") {
        let empty = lines.iter().position(|line| line.iter().all(|&cell| grid[cell] == ' '));
        lines.truncate(empty.unwrap_or(8));
    }
    let complete = lines.iter().filter(|line| line.iter().all(|&cell| grid[cell] == player));
    if has("exactly-one-line") { complete.count() == 1 } else { complete.count() > 0 }
}

fn is_dead(grid: &Grid) -> bool {
    let blocked = |line: &[usize; 3]| {
        ['X', 'O'].iter().all(|mark| line.iter().any(|&cell| grid[cell] == *mark))
    };
    lines_seen('X', 0, 0).iter().all(blocked)
}

fn read_moves() -> Vec<usize> {
    let mut moves = Vec::new();
    for line in io::stdin().lines().map(Result::unwrap).take_while(|line| line != "*") {
        let (row, column) = line.split_once('.').unwrap();
        moves.push(row.parse::<usize>().unwrap() * 3 + column.parse::<usize>().unwrap() - 4);
    }
    assert!(!(has("crashes-with-no-moves") && moves.is_empty()), "index out of range");
    assert!(!(has("array-of-a-hundred") && moves.len() > 100), "index out of range");
    if has("reads-nine-moves") {
        moves.truncate(9);
    }
    if has("drops-the-last-move") {
        moves.pop();
    }
    if has("drops-repeated-lines") {
        moves.dedup();
    }
    moves
}

#[derive(Default)]
struct Game {
    winner: Option<char>,
    tie: bool,
    marks: usize,
    failures: Vec<char>,
    extra: usize,
    by_diagonal: bool,
}

fn other(player: char) -> char {
    if player == 'X' { 'O' } else { 'X' }
}

fn play(moves: &[usize]) -> Game {
    let (mut game, mut grid, mut turn) = (Game::default(), [' '; 9], 'X');
    let mut just_failed = false;
    for &cell in moves {
        let taken = grid[cell] != ' ';
        if game.winner.is_some() || game.tie {
            game.extra += usize::from(!(has("restart-only-on-free-cells") && taken));
            game.extra -= usize::from(has("restart-only-on-taken-cells") && !taken);
            if !(has("plays-on-after-a-win") && !taken || has("fails-after-the-end") && taken) {
                continue;
            }
        }
        let unseen = has("own-mark-is-free") && grid[cell] == turn
            || has("corner-is-never-taken") && cell == 8;
        if taken && !unseen && !(has("retries-once") && just_failed) {
            let named = if has("names-the-cells-owner") { grid[cell] } else { turn };
            if !(has("reports-a-run-once") && just_failed) {
                game.failures.push(if has("names-the-opponent") { other(turn) } else { named });
            }
            just_failed = true;
            grid[cell] = if has("failed-move-overwrites") { turn } else { grid[cell] };
            turn = if has("failed-move-loses-the-turn") { other(turn) } else { turn };
            game.marks -= usize::from(has("failed-move-is-uncounted-twice") && game.marks > 0);
            game.marks += usize::from(has("failed-moves-fill-the-board"));
            game.tie |= game.marks == 9;
            continue;
        }
        just_failed = false;
        grid[cell] = turn;
        game.marks += 1;
        if wins(&grid, turn, cell, game.marks) {
            game.by_diagonal =
                [[0, 4, 8], [2, 4, 6]].iter().any(|line| line.map(|cell| grid[cell]) == [turn; 3]);
            game.winner = Some(if has("names-the-next-player") { other(turn) } else { turn });
        }
        game.tie |= game.marks == if has("tie-at-eight") { 8 } else { 9 };
        game.tie |= has("tie-when-nobody-can-win") && is_dead(&grid);
        turn = other(turn);
    }
    game
}

fn messages(game: &Game, moves: &[usize]) -> Vec<String> {
    let mut failures = game.failures.clone();
    if has("groups-failures-by-player") {
        failures.sort();
    }
    failures.retain(|_| !has("fails-silently"));
    let mut messages: Vec<String> =
        failures.iter().map(|player| format!("Failed movement of {player}")).collect();
    let verdict = match game.winner {
        Some(_) if has("nine-moves-are-a-tie") && moves.len() == 9 && game.extra > 0 => {
            "Tie".to_owned()
        }
        Some(player) => format!("The winner is: {player}"),
        None if game.tie && !has("no-tie") || has("no-waiting") => "Tie".to_owned(),
        None => "Waiting for play ...".to_owned(),
    };
    messages.insert(if has("verdict-before-failures") { 0 } else { messages.len() }, verdict);
    let restarts = match game.winner {
        _ if has("no-restart") => 0,
        None if has("no-restart-after-a-tie") => 0,
        Some('O') if has("no-restart-after-o-wins") => 0,
        Some('O') if has("no-restart-after-o-wins-a-diagonal") && game.by_diagonal => 0,
        Some(_) if has("no-restart-after-a-ninth-move-win") && game.marks == 9 => 0,
        Some(_) if has("restart-after-every-win") => 1,
        _ if has("restart-for-each-move") => game.extra,
        _ if has("restart-needs-two-moves") => usize::from(game.extra > 1),
        _ if has("restart-counts-failed-moves") => usize::from(moves.len() > game.marks),
        _ if has("no-restart-once-a-move-failed") && !failures.is_empty() => 0,
        _ => game.extra.min(1),
    };
    messages.extend(vec!["Restart the game".to_owned(); restarts]);
    if has("restart-before-the-verdict") && restarts > 0 {
        messages.rotate_right(1);
    }
    messages
}

fn main() {
    let moves = read_moves();
    let mut output = messages(&play(&moves), &moves).join("\n") + "\n";
    if has("example-wording") {
        output = output.replace("Failed movement of X", "X's failed move");
    }
    if has("zero-for-o") {
        output = output.replace(": O", ": 0");
    }
    if has("prompts") || has("prompts-and-no-tie") {
        let prompts = "Enter a move".repeat(moves.len() + 1);
        output = format!("If the board fills: Tie\n{prompts}{output}");
    }
    if has("prompts-and-no-tie") {
        output = output.replace("moveTie", "move").replace("\nTie", "\n");
    }
    print!("{}", if has("constant") { "The winner is: X\n" } else { &output });
}

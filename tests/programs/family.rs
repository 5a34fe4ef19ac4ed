//! A student's solution to the exercise, with any one of many mistakes.

#[path = "mistake.rs"]
mod mistake;

use std::cell::Cell;

pub use mistake::Mistake;
use mistake::Mistake::*;

type Grid = [char; 9];

thread_local!(static MISTAKE: Cell<Mistake> = const { Cell::new(Right) });

fn has(mistake: Mistake) -> bool {
    MISTAKE.get() == mistake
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
    blind(NoRows, 0..3, true);
    blind(NoLastRow, 2..3, true);
    blind(NoColumns, 3..6, true);
    blind(NoMiddleColumnForO, 4..5, player == 'O');
    blind(NoDiagonals, 6..8, true);
    blind(NoUpDiagonal, 7..8, true);
    blind(NoDownDiagonalForO, 6..7, player == 'O');
    blind(CentreChecksOneDiagonal, 7..8, last == 4);
    blind(TieBeforeDiagonals, 6..8, marks == 9);
    blind(TieBeforeLines, 0..8, marks == 9);
    blind(ChecksFromMoveSix, 0..8, marks < 6);
    blind(OCannotWin, 0..8, player == 'O');
    let imagined: [(Mistake, &[[usize; 3]]); 4] = [
        (RowsWrap, &[[1, 2, 3], [5, 6, 7]]),
        (DiagonalStepsByTwo, &[[4, 6, 8]]),
        (DiagonalsWrap, &[[1, 5, 6]]),
        (MistypedLine, &[[2, 5, 7]]),
    ];
    lines.extend(imagined.into_iter().filter(|&(bug, _)| has(bug)).flat_map(|(_, lines)| lines));
    lines
}

fn wins(grid: &Grid, player: char, last: usize, marks: usize) -> bool {
    let mut lines = lines_seen(player, last, marks);
    if has(EmptyLineEndsTheSearch) {
        let empty = lines.iter().position(|line| line.iter().all(|&cell| grid[cell] == ' '));
        lines.truncate(empty.unwrap_or(8));
    }
    let complete = lines.iter().filter(|line| line.iter().all(|&cell| grid[cell] == player));
    if has(ExactlyOneLine) { complete.count() == 1 } else { complete.count() > 0 }
}

fn is_dead(grid: &Grid) -> bool {
    let blocked = |line: &[usize; 3]| {
        ['X', 'O'].iter().all(|mark| line.iter().any(|&cell| grid[cell] == *mark))
    };
    lines_seen('X', 0, 0).iter().all(blocked)
}

/// `None` if it crashes.
fn read_moves(input: &str) -> Option<Vec<usize>> {
    let mut moves = Vec::new();
    for line in input.lines().take_while(|&line| line != "*") {
        let (row, column) = line.split_once('.').unwrap();
        moves.push(row.parse::<usize>().unwrap() * 3 + column.parse::<usize>().unwrap() - 4);
    }
    if has(CrashesWithNoMoves) && moves.is_empty() || has(ArrayOfAHundred) && moves.len() > 100 {
        return None;
    }
    if has(ReadsNineMoves) {
        moves.truncate(9);
    }
    if has(DropsTheLastMove) {
        moves.pop();
    }
    if has(DropsRepeatedLines) {
        moves.dedup();
    }
    Some(moves)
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
            game.extra += usize::from(!(has(RestartOnlyOnFreeCells) && taken));
            game.extra -= usize::from(has(RestartOnlyOnTakenCells) && !taken);
            if !(has(PlaysOnAfterAWin) && !taken || has(FailsAfterTheEnd) && taken) {
                continue;
            }
        }
        let unseen =
            has(OwnMarkIsFree) && grid[cell] == turn || has(CornerIsNeverTaken) && cell == 8;
        if taken && !unseen && !(has(RetriesOnce) && just_failed) {
            let named = if has(NamesTheCellsOwner) { grid[cell] } else { turn };
            if !(has(ReportsARunOnce) && just_failed) {
                game.failures.push(if has(NamesTheOpponent) { other(turn) } else { named });
            }
            just_failed = true;
            grid[cell] = if has(FailedMoveOverwrites) { turn } else { grid[cell] };
            turn = if has(FailedMoveLosesTheTurn) { other(turn) } else { turn };
            game.marks -= usize::from(has(FailedMoveIsUncountedTwice) && game.marks > 0);
            game.marks += usize::from(has(FailedMovesFillTheBoard));
            game.tie |= game.marks == 9;
            continue;
        }
        just_failed = false;
        grid[cell] = turn;
        game.marks += 1;
        if wins(&grid, turn, cell, game.marks) {
            game.by_diagonal =
                [[0, 4, 8], [2, 4, 6]].iter().any(|line| line.map(|cell| grid[cell]) == [turn; 3]);
            game.winner = Some(if has(NamesTheNextPlayer) { other(turn) } else { turn });
        }
        game.tie |= game.marks == if has(TieAtEight) { 8 } else { 9 };
        game.tie |= has(TieWhenNobodyCanWin) && is_dead(&grid);
        turn = other(turn);
    }
    game
}

fn messages(game: &Game, moves: &[usize]) -> Vec<String> {
    let mut failures = game.failures.clone();
    if has(GroupsFailuresByPlayer) {
        failures.sort();
    }
    failures.retain(|_| !has(FailsSilently));
    let mut messages: Vec<String> =
        failures.iter().map(|player| format!("Failed movement of {player}")).collect();
    let verdict = match game.winner {
        Some(_) if has(NineMovesAreATie) && moves.len() == 9 && game.extra > 0 => "Tie".to_owned(),
        Some(player) => format!("The winner is: {player}"),
        None if game.tie && !has(NoTie) || has(NoWaiting) => "Tie".to_owned(),
        None => "Waiting for play ...".to_owned(),
    };
    messages.insert(if has(VerdictBeforeFailures) { 0 } else { messages.len() }, verdict);
    let restarts = match game.winner {
        _ if has(NoRestart) => 0,
        None if has(NoRestartAfterATie) => 0,
        Some('O') if has(NoRestartAfterOWins) => 0,
        Some('O') if has(NoRestartAfterOWinsADiagonal) && game.by_diagonal => 0,
        Some(_) if has(NoRestartAfterANinthMoveWin) && game.marks == 9 => 0,
        Some(_) if has(RestartAfterEveryWin) => 1,
        _ if has(RestartForEachMove) => game.extra,
        _ if has(RestartNeedsTwoMoves) => usize::from(game.extra > 1),
        _ if has(RestartCountsFailedMoves) => usize::from(moves.len() > game.marks),
        _ if has(NoRestartOnceAMoveFailed) && !failures.is_empty() => 0,
        _ => game.extra.min(1),
    };
    messages.extend(vec!["Restart the game".to_owned(); restarts]);
    if has(RestartBeforeTheVerdict) && restarts > 0 {
        messages.rotate_right(1);
    }
    messages
}

/// What the program prints for `input`, or `None` if it crashes.
pub fn output(mistake: Mistake, input: &str) -> Option<String> {
    MISTAKE.set(mistake);
    let moves = read_moves(input)?;
    let mut output = messages(&play(&moves), &moves).join("\n") + "\n";
    if has(ExampleWording) {
        output = output.replace("Failed movement of X", "X's failed move");
    }
    if has(ZeroForO) {
        output = output.replace(": O", ": 0");
    }
    if has(Prompts) || has(PromptsAndNoTie) {
        let prompts = "Enter a move".repeat(moves.len() + 1);
        output = format!("If the board fills: Tie\n{prompts}{output}");
    }
    if has(PromptsAndNoTie) {
        output = output.replace("moveTie", "move").replace("\nTie", "\n");
    }
    Some(output)
}

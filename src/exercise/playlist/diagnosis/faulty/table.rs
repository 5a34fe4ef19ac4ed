//! The mistakes that have a general name. Each sentence describes what the program does and not its
//! code, since different bugs can behave alike.
//!
//! A variant's `when` is asked for each of its effects, at the step of the game that the effect is
//! about. So one that has an effect on moves and another at `*` may test `is_at_star`.

use std::cmp::Ordering;

use super::conditions::*;
use super::fault::Effect::*;
use super::fault::Replacement::*;
use super::fault::{KnownMistake, NOTHING, does, known};
use super::state::GameState;
use crate::formatter::Message::*;
use crate::rules::{Cell, Cells, Player};

pub static TABLE: [&[KnownMistake]; 5] = [FAILED_MOVES, RESTARTS, TIES, UNFINISHED_GAMES, WINS];

#[rustfmt::skip]
const FAILED_MOVES: &[KnownMistake] = &[
    known("failure-loses-turn", "After a failed move, the program gives the turn to the other player",
        &[does(&[PassesTurn])]).also_only_when(OF_A_MOVER),
    known("failure-counts-as-turn", "The program counts a failed move as a turn",
        &[does(&[PassesTurn, CountsFailure])]),
    known("failure-is-silent", "The program does not print the message for a failed move",
        &[does(&[ReplacesFailedMove]).printing(NOTHING), does(&[ReplacesFailedMove]).printing(&[Garbled])]).also_only_when(OF_A_FAILED_MOVE),
    known("failure-silently-loses-turn", "On a taken cell, the program prints nothing and gives the turn to the other player",
        &[does(&[PassesTurn, ReplacesFailedMove]).printing(NOTHING), does(&[PassesTurn, ReplacesFailedMove, CountsFailure]).printing(NOTHING)]),
    known("failure-names-opponent", "The program blames a failed move on the other player",
        &[does(&[ReplacesFailedMove]).printing(&[OpponentFailed])]),
    known("failure-names-opponent-and-loses-turn", "After a failed move, the program gives the turn to the other player, and blames that player",
        &[does(&[PassesTurn, ReplacesFailedMove]).printing(&[OpponentFailed])]),
    known("failure-names-owner", "The program blames a failed move on the player whose mark is on the cell",
        &[does(&[ReplacesFailedMove]).printing(&[OwnerFailed])]),
    known("failure-names-x", "The program blames every failed move on X",
        &[does(&[ReplacesFailedMove]).printing(&[Fixed(XFailed)])]),
    known("failure-names-o", "The program blames every failed move on O",
        &[does(&[ReplacesFailedMove]).printing(&[Fixed(OFailed)])]),
    known("failure-says-waiting", "After a failed move, the program also prints the waiting message",
        &[does(&[ReplacesFailedMove]).printing(&[Usual, Fixed(Waiting)])]),
    known("failure-causes-restart", "Once a move has failed, the program prints the restart message though no move follows the end", &[
        does(&[SpeaksAtStar]).printing(&[Fixed(Restart)]).when(|state| state.extras == 0 && state.has_failed()),
        does(&[SpeaksAtStar]).printing(&[Fixed(Restart)]).when(|state| state.extras == 0 && state.has_failed() && state.is_over()),
    ]),
    known("failures-come-last", "The program prints the failed moves after the verdict, and not before it",
        &[does(&[FailuresComeLast])]),
    known("failures-are-grouped", "The program prints the failed moves grouped by player, and not in the order they happened",
        &[does(&[GroupsFailuresXFirst]), does(&[GroupsFailuresOFirst])]),
    known("only-last-failure", "The program reports only the last failed move of a game",
        &[does(&[KeepsLastFailure])]),
    known("one-failure-for-each-player", "The program reports at most one failed move for each player", &[
        does(&[ReplacesFailedMove]).printing(NOTHING).when(|state| state.failures[state.turn as usize] > 0),
        does(&[ReplacesFailedMove, GroupsFailuresXFirst]).printing(NOTHING).when(|state| state.is_at_star() || state.failures[state.turn as usize] > 0),
    ]),
    known("taken-cell-is-played", "The program lets a player mark a taken cell with no message",
        &[does(&[MissesTakenCell])]).also_only_when(OF_A_FAILED_MOVE),
    known("failure-is-played-anyway", "The program reports a failed move, and then plays it anyway",
        &[does(&[Overwrites, PassesTurn, CountsFailure]), does(&[Overwrites, PassesTurn])]),
    known("failure-overwrites", "A failed move replaces the mark on its cell in the program",
        &[does(&[Overwrites]), does(&[Overwrites, CountsFailure])]),
    known("failure-fills-board", "The program counts a failed move toward a full board",
        &[does(&[CountsFailure])]).also_only_when(OF_A_MOVER),
    known("failure-delays-tie", "Once a move has failed, the program does not see that the board is full",
        &[does(&[MissesTie]).when(GameState::has_failed)]),
    known("failure-skips-next-move", "The program ignores the move that follows a failed one",
        &[does(&[SkipsMove]).when(|state| state.has_just_failed)]),
    known("failure-ends-reading", "The program ignores every move after a failed one",
        &[does(&[SkipsMove]).when(GameState::has_failed)]),
    known("failure-stops-program", "The program stops at a failed move, with no verdict", &[
        does(&[Stops]).when(GameState::has_failed),
        does(&[Stops]).when(|state| state.is_unfinished() && state.is_on(state.taken())),
    ]),
    known("repeated-move-is-ignored", "The program ignores a move that is the same as the one before it",
        &[does(&[SkipsMove]).when(|state| state.cell == state.previous)]),
    known("reads-nine-moves", "The program ignores the moves after the ninth of a playlist", &[
        does(&[SkipsMove]).when(|state| state.index >= 9),
        does(&[SkipsMove]).when(|state| state.index >= 9 && state.is_unfinished()),
    ]),
    known("long-playlist-stops-program", "The program stops before its last messages when the playlist is long", &[
        does(&[Stops]).when(|state| state.length > 9),
        does(&[Stops]).when(|state| state.length > 20),
        does(&[Stops]).when(|state| state.length > 50),
        does(&[Stops]).when(|state| state.length > 100),
    ]),
];

#[rustfmt::skip]
const RESTARTS: &[KnownMistake] = &[
    known("no-restart", "The program does not print the restart message for moves after the end",
        &[does(&[OmitsRestart])]).also_only_when(OF_AN_EXTRA_MOVE),
    known("restart-for-each-move", "The program prints the restart message for each move after the end, and not just once",
        &[does(&[RestartsEachTime])]),
    known("needless-restart", "The program prints the restart message though no move follows the end", &[
        does(&[SpeaksAtStar]).printing(&[Fixed(Restart)]).when(|state| state.is_over() && state.extras == 0),
        does(&[SpeaksAtStar, RestartsEachTime]).printing(&[Fixed(Restart)]).when(GameState::is_over),
    ]).also_only_when(OF_AN_END),
    known("restart-always", "The program prints the restart message after every playlist",
        &[does(&[SpeaksAtStar, OmitsRestart]).printing(&[Fixed(Restart)])]),
    known("restart-after-nine-moves", "The program prints the restart message when the playlist has more than nine moves, and not when moves follow the end",
        &[does(&[OmitsRestart, SpeaksAtStar]).printing(&[Fixed(Restart)]).when(|state| !state.is_at_star() || state.length > 9)]),
    known("restart-before-verdict", "The program prints the restart message before the verdict",
        &[does(&[RestartBeforeResult]), does(&[RestartComesFirst])]),
    known("restart-for-each-move-before-verdict", "The program prints the restart message for each move after the end, and before the verdict",
        &[does(&[RestartsEachTime, RestartBeforeResult])]),
    known("restart-replaces-verdict", "When moves follow the end, the program prints the restart message but no verdict",
        &[does(&[ReplacesResult]).printing(NOTHING).when(|state| state.extras > 0)]),
    known("extra-moves-make-a-tie", "The program calls a win a tie when the moves after it bring the playlist to nine", &[
        does(&[ReplacesResult]).printing(&[Fixed(Tie)]).when(|state| state.extras > 0 && state.length == 9),
        does(&[ReplacesResult]).printing(&[Fixed(Tie)]).when(|state| state.extras > 0 && state.length >= 9),
    ]),
    known("extra-moves-change-winner", "The program names the other player as the winner after an odd number of moves past the end",
        &[does(&[ExtraPassesTurn, ReplacesResult]).printing(&[LastMoverWins]).when(GameState::is_won)]),
    known("new-game-after-the-end", "The program starts a new game with the moves after the end",
        &[does(&[StartsNewGame]), does(&[StartsNewGame, PlaysAfterEnd])]),
    known("fails-after-the-end", "The program reports a failed move for a taken cell after the game has ended", &[
        does(&[FailsAfterEnd]),
        does(&[FailsAfterEnd, FailureIsNoExtra]),
        does(&[FailsAfterEnd, FailureIsNoExtra, RestartsEachTime]),
    ]),
    known("plays-on-after-the-end", "The program goes on playing the moves that follow the end", &[
        does(&[PlaysAfterEnd]),
        does(&[PlaysAfterEnd, OmitsRestart]),
        does(&[PlaysAfterEnd, FailsAfterEnd]),
        does(&[PlaysAfterEnd, FailsAfterEnd, FailureIsNoExtra]),
        does(&[PlaysAfterEnd, FailsAfterEnd, OmitsRestart]),
    ]),
];

#[rustfmt::skip]
const TIES: &[KnownMistake] = &[
    known("no-tie", "The program does not see a tie: with the board full, it still waits for a move",
        &[does(&[MissesTie])]),
    known("tie-hides-last-win", "The program calls a tie when the last free cell wins the game",
        &[does(&[MissesLine]).when(|state| state.count == 9)]),
    known("tie-hides-last-diagonal", "The program calls a tie when the last free cell completes a diagonal",
        &[does(&[MissesLine]).when(|state| state.count == 9 && state.is_diagonal())]),
    known("tie-at-eight", "The program calls a tie after eight marks, with a cell still free", &[
        does(&[TiesEarly]).when(|state| state.count == 8),
        does(&[TiesEarly, MissesLine]).when(|state| state.count == 8),
        does(&[ReplacesResult]).printing(&[Fixed(Tie)]).when(|state| state.is_unfinished() && state.count == 8),
    ]),
    known("tie-when-first-row-is-full", "The program calls a tie as soon as row 1 is full",
        &[does(&[TiesEarly]).when(|state| state.taken().covers(Cells::TOP_ROW))]),
    known("tie-when-last-row-is-full", "The program calls a tie as soon as row 3 is full",
        &[does(&[TiesEarly]).when(|state| state.taken().covers(Cells::BOTTOM_ROW))]),
    known("tie-when-a-row-is-full", "The program calls a tie as soon as any row is full",
        &[does(&[TiesEarly]).when(|state| Cells::ROWS.iter().any(|&row| state.taken().covers(row)))]),
    known("tie-ignores-last-cell", "The program calls a tie while 3.3 is still free",
        &[does(&[TiesEarly]).when(|state| state.taken().with(Cell::ALL[8]) == Cells::FULL)]),
    known("tie-beside-last-win", "The program prints a tie as well as the winner when the last free cell wins", &[
        does(&[ReplacesResult]).printing(&[Usual, Fixed(Tie)]).when(|state| state.is_won() && state.count == 9),
        does(&[ReplacesResult]).printing(&[Fixed(Tie), Usual]).when(|state| state.is_won() && state.count == 9),
    ]),
    known("last-win-is-not-seen", "The program still waits for a move after the last free cell is played", &[
        does(&[MissesTie, MissesLine]).when(|state| state.count == 9),
        does(&[SkipsMove]).when(|state| state.count == 8 && state.is_unfinished()),
    ]),
    known("tie-is-not-announced", "The program does not print the tie message for a tie", &[
        does(&[ReplacesResult]).printing(NOTHING).when(GameState::is_tied),
        does(&[ReplacesResult]).printing(&[Garbled]).when(GameState::is_tied),
    ]),
    known("tie-is-called-waiting", "The program prints the waiting message for a tie", &[
        does(&[ReplacesResult]).printing(&[Fixed(Waiting)]).when(GameState::is_tied),
        does(&[ReplacesResult, OmitsRestart]).printing(&[Fixed(Waiting)]).when(GameState::is_tied),
    ]),
    known("tie-goes-to-o", "The program names O as the winner of a tie",
        &[does(&[ReplacesResult]).printing(&[Fixed(OWins)]).when(GameState::is_tied)]),
    known("tie-goes-to-x", "The program names X as the winner of a tie",
        &[does(&[ReplacesResult]).printing(&[Fixed(XWins)]).when(GameState::is_tied)]),
    known("tie-stops-program", "The program stops at a tie, with no verdict",
        &[does(&[ReplacesResult, OmitsRestart]).printing(NOTHING).when(GameState::is_tied)]),
    known("tie-does-not-end-game", "The program prints the tie, and then goes on as if the game had not ended",
        &[does(&[ForgetsEnd]).when(GameState::is_tied)]),
];

#[rustfmt::skip]
const UNFINISHED_GAMES: &[KnownMistake] = &[
    known("no-waiting", "The program does not print the waiting message for an unfinished game", &[
        does(&[ReplacesResult]).printing(NOTHING).when(GameState::is_unfinished),
        does(&[ReplacesResult]).printing(&[Garbled]).when(GameState::is_unfinished),
    ]).also_only_when(OF_AN_UNFINISHED_GAME),
    known("unfinished-is-a-tie", "The program calls an unfinished game a tie",
        &[does(&[ReplacesResult]).printing(&[Fixed(Tie)]).when(GameState::is_unfinished)]).also_only_when(OF_AN_UNFINISHED_GAME),
    known("unfinished-has-a-winner", "The program names a winner for an unfinished game", &[
        does(&[ReplacesResult]).printing(&[Fixed(OWins)]).when(GameState::is_unfinished),
        does(&[ReplacesResult]).printing(&[LastMoverWins]).when(GameState::is_unfinished),
    ]),
    known("tie-when-nobody-can-win", "The program calls a tie as soon as nobody can win, with cells still free",
        &[does(&[TiesEarly]).when(|state| state.marks.iter().all(|&marks| !Cells::FULL.without(marks).has_line()))]),
    known("waiting-after-each-move", "The program prints the waiting message after each move, and not just at `*`", &[
        does(&[SpeaksAfterMove]).printing(&[Fixed(Waiting)]).when(GameState::is_unfinished),
        does(&[SpeaksAfterMove]).printing(&[Fixed(Waiting)]),
    ]),
    known("waiting-after-the-end", "The program also prints the waiting message after the game has ended", &[
        does(&[SpeaksAtStar]).printing(&[Fixed(Waiting)]).when(GameState::is_over),
        does(&[ReplacesResult]).printing(&[Usual, Fixed(Waiting)]).when(GameState::is_over),
    ]).also_only_when(OF_AN_END),
];

/// Mistakes in reading moves are here too, since a lost move first shows as a missed win.
#[rustfmt::skip]
const WINS: &[KnownMistake] = &[
    known("nobody-wins", "The program never sees a win",
        &[does(&[MissesLine])]),
    known("o-never-wins", "The program never sees a win for O",
        &[does(&[MissesLine]).when(|state| state.line_owner == Player::O)]),
    known("x-never-wins", "The program never sees a win for X",
        &[does(&[MissesLine]).when(|state| state.line_owner == Player::X)]),
    known("early-win-is-missed", "The program does not see a win on the fifth mark",
        &[does(&[MissesLine]).when(|state| state.count < 6)]),
    known("win-needs-full-board", "The program does not see a win until the board is full",
        &[does(&[MissesLine]).when(|state| state.count < 9)]),
    known("win-needs-exactly-three-marks", "The program does not see a win when the winner has more than three marks",
        &[does(&[MissesLine]).when(|state| state.marks_of(state.line_owner).count() > 3)]),
    known("win-on-middle-cell-is-missed", "The program does not see a line that is completed on its middle cell",
        &[does(&[MissesLine]).when(|state| state.line.iter().nth(1) == state.cell)]).also_only_when(OF_A_LINE),
    known("diagonal-needs-equal-row-and-column", "The program does not see the diagonal 1.3, 2.2, 3.1 when it is completed on a corner",
        &[does(&[MissesLine]).when(|state| state.line == Cells::ANTI_DIAGONAL && !state.is_on(Cells::MAIN_DIAGONAL))]),
    known("two-lines-are-missed", "The program does not see a win that makes two lines at once",
        &[does(&[MissesLine]).when(|state| state.marks_of(state.line_owner).lines().count() > 1)]),
    known("win-is-seen-late", "The program sees a win only after the other player's next move",
        &[does(&[TestsNextPlayer])]),
    known("end-is-seen-late", "The program sees the end of the game only when another move comes",
        &[does(&[ChecksBeforeMove])]),
    known("empty-line-hides-win", "The program misses some wins while another line is still empty", &[
        does(&[MissesLine]).when(|state| state.has_empty_line(Ordering::Less)),
        does(&[MissesLine]).when(|state| state.has_empty_line(Ordering::Greater)),
    ]).also_only_when(OF_A_STRAIGHT_LINE),
    known("shared-rows", "The program takes the first move for a win, as happens if the board's rows are all one list, as in Python's `[[\" \"]*3]*3`, or if three empty cells count as a line",
        &[does(&[MarksWholeColumn]), does(&[MarksWholeColumn, OmitsRestart]), does(&[MarksWholeColumn, RestartsEachTime])]),
    known("shared-rows/no-win", "A move takes its whole column in the program, as happens if the board's rows are all one list, as in Python's `[[\" \"]*3]*3`",
        &[does(&[MarksWholeColumn, MissesLine])]),
    known("empty-line-wins", "The program calls a win as if three empty cells made a line", &[
        does(&[ImaginesLine]).when(|state| state.is_empty(state.line)),
        does(&[ImaginesLine, ReplacesResult]).printing(&[Garbled]).when(|state| state.count > 0 && state.is_empty(state.line)),
    ]).also_only_when(OF_A_LINE),
    known("any-full-line-wins", "The program takes any three marks in a line for a win, whoever's they are",
        &[does(&[ImaginesLine]).when(|state| state.taken().covers(state.line))]),
    known("winner-is-always-x", "The program names X as the winner even when O wins",
        &[does(&[ReplacesResult]).printing(&[Fixed(XWins)]).when(GameState::is_won)]).also_only_when(OF_A_LINE),
    known("winner-is-always-o", "The program names O as the winner even when X wins",
        &[does(&[ReplacesResult]).printing(&[Fixed(OWins)]).when(GameState::is_won)]),
    known("loser-is-named", "The program names the loser as the winner",
        &[does(&[ReplacesResult]).printing(&[NextPlayerWins]).when(GameState::is_won)]).also_only_when(OF_A_LINE),
    known("winner-is-not-announced", "The program does not print the winner's message for a win", &[
        does(&[ReplacesResult]).printing(NOTHING).when(GameState::is_won),
        does(&[ReplacesResult]).printing(&[Garbled]).when(GameState::is_won),
    ]).also_only_when(OF_A_LINE),
    known("winner-for-each-line", "The program prints the winner once for each line, when a move makes two",
        &[does(&[ReplacesResult]).printing(&[Usual, Usual]).when(|state| state.marks_of(state.line_owner).lines().count() > 1)]),
    known("win-does-not-end-game", "The program prints the winner, and then goes on as if nobody had won",
        &[does(&[ForgetsEnd]).when(GameState::is_won)]).also_only_when(OF_A_LINE),
    known("o-starts", "The program gives the first move to O",
        &[does(&[StartsWithO])]),
    known("turn-never-changes", "The program gives every move to X",
        &[does(&[KeepsTurn])]),
    known("last-move-is-ignored", "The program ignores the last move before `*`",
        &[does(&[SkipsMove]).when(|state| state.index + 1 == state.length)]),
    known("first-move-is-ignored", "The program ignores the first move",
        &[does(&[SkipsMove]).when(|state| state.index == 0)]),
    known("third-row-and-column-stop-program", "The program stops with no verdict at a move in row 3 or column 3",
        &[does(&[Stops]).when(|state| state.is_unfinished() && state.is_on(Cells::BOTTOM_ROW | Cells::RIGHT_COLUMN))]),
];

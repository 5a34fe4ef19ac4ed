//! The mistakes that have a general name. Each sentence describes what the program does and not its
//! code, since different bugs can behave alike.

use std::cmp::Ordering;

use super::conditions::*;
use super::fault::Effect::*;
use super::fault::Say::*;
use super::fault::{Row, does, row};
use crate::formatter::Message::*;
use crate::rules::{Cell, Cells, Player};

pub static TABLE: [&[Row]; 5] = [FAILED_MOVES, RESTARTS, TIES, UNFINISHED_GAMES, WINS];

#[rustfmt::skip]
const FAILED_MOVES: &[Row] = &[
    row("failure-loses-turn", "After a failed move, your program gives the turn to the other player",
        &[does(&[PassesTurn])]).or_only(OF_A_MOVER),
    row("failure-counts-as-turn", "Your program counts a failed move as a turn",
        &[does(&[PassesTurn, CountsFailure])]),
    row("failure-is-silent", "Your program does not print the message for a failed move",
        &[does(&[RewordsFailure]), does(&[RewordsFailure]).saying(&[Garbled])]).or_only(OF_A_FAILED_MOVE),
    row("failure-silently-loses-turn", "On a taken cell, your program prints nothing and gives the turn to the other player",
        &[does(&[PassesTurn, RewordsFailure]), does(&[PassesTurn, RewordsFailure, CountsFailure])]),
    row("failure-names-opponent", "Your program blames a failed move on the other player",
        &[does(&[RewordsFailure]).saying(&[OpponentFailed])]),
    row("failure-names-opponent-and-loses-turn", "After a failed move, your program gives the turn to the other player, and blames that player",
        &[does(&[PassesTurn, RewordsFailure]).saying(&[OpponentFailed])]),
    row("failure-names-owner", "Your program blames a failed move on the player whose mark is on the cell",
        &[does(&[RewordsFailure]).saying(&[OwnerFailed])]),
    row("failure-names-x", "Your program blames every failed move on X",
        &[does(&[RewordsFailure]).saying(&[Fixed(XFailed)])]),
    row("failure-names-o", "Your program blames every failed move on O",
        &[does(&[RewordsFailure]).saying(&[Fixed(OFailed)])]),
    row("failure-says-waiting", "After a failed move, your program also prints the waiting message",
        &[does(&[RewordsFailure]).saying(&[Usual, Fixed(Waiting)])]),
    row("failure-causes-restart", "Once a move has failed, your program prints the restart message though no move follows the end", &[
        does(&[SpeaksAtStar]).saying(&[Fixed(Restart)]).when(|now| now.extras == 0 && now.has_failed()),
        does(&[SpeaksAtStar]).saying(&[Fixed(Restart)]).when(|now| now.extras == 0 && now.has_failed() && now.is_over()),
    ]),
    row("failures-come-last", "Your program prints the failed moves after the verdict, and not before it",
        &[does(&[FailuresComeLast])]),
    row("failures-are-grouped", "Your program prints the failed moves grouped by player, and not in the order they happened",
        &[does(&[GroupsFailuresXFirst]), does(&[GroupsFailuresOFirst])]),
    row("only-last-failure", "Your program reports only the last failed move of a game",
        &[does(&[KeepsLastFailure])]),
    row("one-failure-for-each-player", "Your program reports at most one failed move for each player", &[
        does(&[RewordsFailure]).when(|now| now.failures[now.turn as usize] > 0),
        does(&[RewordsFailure, GroupsFailuresXFirst]).when(|now| now.cell.is_none() || now.failures[now.turn as usize] > 0),
    ]),
    row("taken-cell-is-played", "Your program lets a player mark a taken cell with no message",
        &[does(&[MissesTakenCell])]).or_only(OF_A_FAILED_MOVE),
    row("failure-is-played-anyway", "Your program reports a failed move, and then plays it anyway",
        &[does(&[Overwrites, PassesTurn, CountsFailure]), does(&[Overwrites, PassesTurn])]),
    row("failure-overwrites", "A failed move replaces the mark on its cell in your program",
        &[does(&[Overwrites]), does(&[Overwrites, CountsFailure])]),
    row("failure-fills-board", "Your program counts a failed move toward a full board",
        &[does(&[CountsFailure])]).or_only(OF_A_MOVER),
    row("failure-delays-tie", "Once a move has failed, your program does not see that the board is full",
        &[does(&[MissesTie]).when(Moment::has_failed)]),
    row("failure-skips-next-move", "Your program ignores the move that follows a failed one",
        &[does(&[SkipsMove]).when(|now| now.has_just_failed)]),
    row("failure-ends-reading", "Your program ignores every move after a failed one",
        &[does(&[SkipsMove]).when(Moment::has_failed)]),
    row("failure-stops-program", "Your program stops at a failed move, with no verdict", &[
        does(&[Stops]).when(Moment::has_failed),
        does(&[Stops]).when(|now| now.is_unfinished() && now.is_on(now.taken())),
    ]),
    row("repeated-move-is-ignored", "Your program ignores a move that is the same as the one before it",
        &[does(&[SkipsMove]).when(|now| now.cell == now.previous)]),
    row("reads-nine-moves", "Your program ignores the moves after the ninth of a playlist", &[
        does(&[SkipsMove]).when(|now| now.index >= 9),
        does(&[SkipsMove]).when(|now| now.index >= 9 && now.is_unfinished()),
    ]),
    row("long-playlist-stops-program", "Your program stops before its last messages when the playlist is long", &[
        does(&[Stops]).when(|now| now.length > 9),
        does(&[Stops]).when(|now| now.length > 20),
        does(&[Stops]).when(|now| now.length > 50),
        does(&[Stops]).when(|now| now.length > 100),
    ]),
];

#[rustfmt::skip]
const RESTARTS: &[Row] = &[
    row("no-restart", "Your program does not print the restart message for moves after the end",
        &[does(&[OmitsRestart])]).or_only(OF_AN_EXTRA_MOVE),
    row("restart-for-each-move", "Your program prints the restart message for each move after the end, and not just once",
        &[does(&[RestartsEachTime])]),
    row("needless-restart", "Your program prints the restart message though no move follows the end", &[
        does(&[SpeaksAtStar]).saying(&[Fixed(Restart)]).when(|now| now.is_over() && now.extras == 0),
        does(&[SpeaksAtStar, RestartsEachTime]).saying(&[Fixed(Restart)]).when(Moment::is_over),
    ]).or_only(OF_AN_END),
    row("restart-always", "Your program prints the restart message after every playlist",
        &[does(&[SpeaksAtStar, OmitsRestart]).saying(&[Fixed(Restart)])]),
    row("restart-after-nine-moves", "Your program prints the restart message when the playlist has more than nine moves, and not when moves follow the end",
        &[does(&[OmitsRestart, SpeaksAtStar]).saying(&[Fixed(Restart)]).when(|now| now.cell.is_some() || now.length > 9)]),
    row("restart-before-verdict", "Your program prints the restart message before the verdict",
        &[does(&[RestartBeforeVerdict]), does(&[RestartComesFirst])]),
    row("restart-for-each-move-before-verdict", "Your program prints the restart message for each move after the end, and before the verdict",
        &[does(&[RestartsEachTime, RestartBeforeVerdict])]),
    row("restart-replaces-verdict", "When moves follow the end, your program prints the restart message but no verdict",
        &[does(&[RewordsVerdict]).when(|now| now.extras > 0)]),
    row("extra-moves-make-a-tie", "Your program calls a win a tie when the moves after it bring the playlist to nine", &[
        does(&[RewordsVerdict]).saying(&[Fixed(Tie)]).when(|now| now.extras > 0 && now.length == 9),
        does(&[RewordsVerdict]).saying(&[Fixed(Tie)]).when(|now| now.extras > 0 && now.length >= 9),
    ]),
    row("extra-moves-change-winner", "Your program names the other player as the winner after an odd number of moves past the end",
        &[does(&[ExtraPassesTurn, RewordsVerdict]).saying(&[LastMoverWins]).when(Moment::is_won)]),
    row("new-game-after-the-end", "Your program starts a new game with the moves after the end",
        &[does(&[StartsNewGame]), does(&[StartsNewGame, PlaysAfterEnd])]),
    row("fails-after-the-end", "Your program reports a failed move for a taken cell after the game has ended", &[
        does(&[FailsAfterEnd]),
        does(&[FailsAfterEnd, FailureIsNoExtra]),
        does(&[FailsAfterEnd, FailureIsNoExtra, RestartsEachTime]),
    ]),
    row("plays-on-after-the-end", "Your program goes on playing the moves that follow the end", &[
        does(&[PlaysAfterEnd]),
        does(&[PlaysAfterEnd, OmitsRestart]),
        does(&[PlaysAfterEnd, FailsAfterEnd]),
        does(&[PlaysAfterEnd, FailsAfterEnd, FailureIsNoExtra]),
        does(&[PlaysAfterEnd, FailsAfterEnd, OmitsRestart]),
    ]),
];

#[rustfmt::skip]
const TIES: &[Row] = &[
    row("no-tie", "Your program does not see a tie: with the board full, it still waits for a move",
        &[does(&[MissesTie])]),
    row("tie-hides-last-win", "Your program calls a tie when the last free cell wins the game",
        &[does(&[MissesLine]).when(|now| now.count == 9)]),
    row("tie-hides-last-diagonal", "Your program calls a tie when the last free cell completes a diagonal",
        &[does(&[MissesLine]).when(|now| now.count == 9 && now.is_diagonal())]),
    row("tie-at-eight", "Your program calls a tie after eight marks, with a cell still free", &[
        does(&[TiesEarly]).when(|now| now.count == 8),
        does(&[TiesEarly, MissesLine]).when(|now| now.count == 8),
        does(&[RewordsVerdict]).saying(&[Fixed(Tie)]).when(|now| now.is_unfinished() && now.count == 8),
    ]),
    row("tie-when-first-row-is-full", "Your program calls a tie as soon as row 1 is full",
        &[does(&[TiesEarly]).when(|now| now.taken().covers(Cells::TOP_ROW))]),
    row("tie-when-last-row-is-full", "Your program calls a tie as soon as row 3 is full",
        &[does(&[TiesEarly]).when(|now| now.taken().covers(Cells::BOTTOM_ROW))]),
    row("tie-when-a-row-is-full", "Your program calls a tie as soon as any row is full",
        &[does(&[TiesEarly]).when(|now| Cells::ROWS.iter().any(|&row| now.taken().covers(row)))]),
    row("tie-ignores-last-cell", "Your program calls a tie while 3.3 is still free",
        &[does(&[TiesEarly]).when(|now| now.taken().with(Cell::ALL[8]) == Cells::FULL)]),
    row("tie-beside-last-win", "Your program prints a tie as well as the winner when the last free cell wins", &[
        does(&[RewordsVerdict]).saying(&[Usual, Fixed(Tie)]).when(|now| now.is_won() && now.count == 9),
        does(&[RewordsVerdict]).saying(&[Fixed(Tie), Usual]).when(|now| now.is_won() && now.count == 9),
    ]),
    row("last-win-is-not-seen", "Your program still waits for a move after the last free cell is played", &[
        does(&[MissesTie, MissesLine]).when(|now| now.count == 9),
        does(&[SkipsMove]).when(|now| now.count == 8 && now.is_unfinished()),
    ]),
    row("tie-is-not-announced", "Your program does not print the tie message for a tie", &[
        does(&[RewordsVerdict]).when(Moment::is_tied),
        does(&[RewordsVerdict]).saying(&[Garbled]).when(Moment::is_tied),
    ]),
    row("tie-is-called-waiting", "Your program prints the waiting message for a tie", &[
        does(&[RewordsVerdict]).saying(&[Fixed(Waiting)]).when(Moment::is_tied),
        does(&[RewordsVerdict, OmitsRestart]).saying(&[Fixed(Waiting)]).when(Moment::is_tied),
    ]),
    row("tie-goes-to-o", "Your program names O as the winner of a tie",
        &[does(&[RewordsVerdict]).saying(&[Fixed(OWins)]).when(Moment::is_tied)]),
    row("tie-goes-to-x", "Your program names X as the winner of a tie",
        &[does(&[RewordsVerdict]).saying(&[Fixed(XWins)]).when(Moment::is_tied)]),
    row("tie-stops-program", "Your program stops at a tie, with no verdict",
        &[does(&[RewordsVerdict, OmitsRestart]).when(Moment::is_tied)]),
    row("tie-does-not-end-game", "Your program prints the tie, and then goes on as if the game had not ended",
        &[does(&[ForgetsEnd]).when(Moment::is_tied)]),
];

#[rustfmt::skip]
const UNFINISHED_GAMES: &[Row] = &[
    row("no-waiting", "Your program does not print the waiting message for an unfinished game", &[
        does(&[RewordsVerdict]).when(Moment::is_unfinished),
        does(&[RewordsVerdict]).saying(&[Garbled]).when(Moment::is_unfinished),
    ]).or_only(OF_AN_UNFINISHED_GAME),
    row("unfinished-is-a-tie", "Your program calls an unfinished game a tie",
        &[does(&[RewordsVerdict]).saying(&[Fixed(Tie)]).when(Moment::is_unfinished)]).or_only(OF_AN_UNFINISHED_GAME),
    row("unfinished-has-a-winner", "Your program names a winner for an unfinished game", &[
        does(&[RewordsVerdict]).saying(&[Fixed(OWins)]).when(Moment::is_unfinished),
        does(&[RewordsVerdict]).saying(&[LastMoverWins]).when(Moment::is_unfinished),
    ]),
    row("tie-when-nobody-can-win", "Your program calls a tie as soon as nobody can win, with cells still free",
        &[does(&[TiesEarly]).when(|now| now.marks.iter().all(|&marks| !Cells::FULL.without(marks).has_line()))]),
    row("waiting-after-each-move", "Your program prints the waiting message after each move, and not just at `*`", &[
        does(&[SpeaksAfterMove]).saying(&[Fixed(Waiting)]).when(Moment::is_unfinished),
        does(&[SpeaksAfterMove]).saying(&[Fixed(Waiting)]),
    ]),
    row("waiting-after-the-end", "Your program also prints the waiting message after the game has ended", &[
        does(&[SpeaksAtStar]).saying(&[Fixed(Waiting)]).when(Moment::is_over),
        does(&[RewordsVerdict]).saying(&[Usual, Fixed(Waiting)]).when(Moment::is_over),
    ]).or_only(OF_AN_END),
];

/// Mistakes in reading moves are here too, since a lost move first shows as a missed win.
#[rustfmt::skip]
const WINS: &[Row] = &[
    row("nobody-wins", "Your program never sees a win",
        &[does(&[MissesLine])]),
    row("o-never-wins", "Your program never sees a win for O",
        &[does(&[MissesLine]).when(|now| now.holder == Player::O)]),
    row("x-never-wins", "Your program never sees a win for X",
        &[does(&[MissesLine]).when(|now| now.holder == Player::X)]),
    row("early-win-is-missed", "Your program does not see a win on the fifth mark",
        &[does(&[MissesLine]).when(|now| now.count < 6)]),
    row("win-needs-full-board", "Your program does not see a win until the board is full",
        &[does(&[MissesLine]).when(|now| now.count < 9)]),
    row("win-needs-exactly-three-marks", "Your program does not see a win when the winner has more than three marks",
        &[does(&[MissesLine]).when(|now| now.marks_of(now.holder).count() > 3)]),
    row("win-on-middle-cell-is-missed", "Your program does not see a line that is completed on its middle cell",
        &[does(&[MissesLine]).when(|now| now.line.iter().nth(1) == now.cell)]).or_only(OF_A_LINE),
    row("diagonal-needs-equal-row-and-column", "Your program does not see the diagonal 1.3, 2.2, 3.1 when it is completed on a corner",
        &[does(&[MissesLine]).when(|now| now.line == Cells::ANTI_DIAGONAL && !now.is_on(Cells::MAIN_DIAGONAL))]),
    row("two-lines-are-missed", "Your program does not see a win that makes two lines at once",
        &[does(&[MissesLine]).when(|now| now.marks_of(now.holder).lines().count() > 1)]),
    row("win-is-seen-late", "Your program sees a win only after the other player's next move",
        &[does(&[TestsNextPlayer])]),
    row("end-is-seen-late", "Your program sees the end of the game only when another move comes",
        &[does(&[ChecksBeforeMove])]),
    row("empty-line-hides-win", "Your program misses some wins while another line is still empty", &[
        does(&[MissesLine]).when(|now| now.has_empty_line(Ordering::Less)),
        does(&[MissesLine]).when(|now| now.has_empty_line(Ordering::Greater)),
    ]).or_only(OF_A_LINE.split_at(2).0),
    row("empty-line-wins", "Your program calls a win as if three empty cells made a line", &[
        does(&[ImaginesLine]).when(|now| now.is_empty(now.line)),
        does(&[ImaginesLine, RewordsVerdict]).saying(&[Garbled]).when(|now| now.count > 0 && now.is_empty(now.line)),
    ]).or_only(OF_A_LINE),
    row("any-full-line-wins", "Your program takes any three marks in a line for a win, whoever's they are",
        &[does(&[ImaginesLine]).when(|now| now.taken().covers(now.line))]),
    row("winner-is-always-x", "Your program names X as the winner even when O wins",
        &[does(&[RewordsVerdict]).saying(&[Fixed(XWins)]).when(Moment::is_won)]).or_only(OF_A_LINE),
    row("winner-is-always-o", "Your program names O as the winner even when X wins",
        &[does(&[RewordsVerdict]).saying(&[Fixed(OWins)]).when(Moment::is_won)]),
    row("loser-is-named", "Your program names the loser as the winner",
        &[does(&[RewordsVerdict]).saying(&[NextPlayerWins]).when(Moment::is_won)]).or_only(OF_A_LINE),
    row("winner-is-not-announced", "Your program does not print the winner's message for a win", &[
        does(&[RewordsVerdict]).when(Moment::is_won),
        does(&[RewordsVerdict]).saying(&[Garbled]).when(Moment::is_won),
    ]).or_only(OF_A_LINE),
    row("winner-for-each-line", "Your program prints the winner once for each line, when a move makes two",
        &[does(&[RewordsVerdict]).saying(&[Usual, Usual]).when(|now| now.marks_of(now.holder).lines().count() > 1)]),
    row("win-does-not-end-game", "Your program prints the winner, and then goes on as if nobody had won",
        &[does(&[ForgetsEnd]).when(Moment::is_won)]).or_only(OF_A_LINE),
    row("o-starts", "Your program gives the first move to O",
        &[does(&[StartsWithO])]),
    row("turn-never-changes", "Your program gives every move to X",
        &[does(&[KeepsTurn])]),
    row("last-move-is-ignored", "Your program ignores the last move before `*`",
        &[does(&[SkipsMove]).when(|now| now.index + 1 == now.length)]),
    row("first-move-is-ignored", "Your program ignores the first move",
        &[does(&[SkipsMove]).when(|now| now.index == 0)]),
    row("third-row-and-column-stop-program", "Your program stops with no verdict at a move in row 3 or column 3",
        &[does(&[Stops]).when(|now| now.is_unfinished() && now.is_on(Cells::BOTTOM_ROW | Cells::RIGHT_COLUMN))]),
];

//! Mistakes in ties, in unfinished games, and in the moves that follow the end.

use super::Catalogue;
use crate::{
    formatter::Message,
    grade::{
        Rule,
        diagnosis::faulty::{
            conditions::{OF_A_WINNING_LINE, OF_AN_END, OF_AN_EXTRA_MOVE, OF_AN_UNFINISHED_GAME},
            fault::{Effect, Effect::*, Moment, Say::*},
        },
    },
    rules::{Cell, Cells},
};

#[rustfmt::skip]
pub fn restarts(list: &mut Catalogue) {
    list.section(&[Rule::Restart], |now| now.end.is_some());
    list.add("no-restart", &[OmitsRestart], "Your program does not print the restart message for moves after the end")
        .or_only(OF_AN_END).or_only(OF_A_WINNING_LINE).or_only(OF_AN_EXTRA_MOVE);
    list.add("restart-for-each-move", &[RestartsEachTime],
        "Your program prints the restart message for each move after the end, and not just once").or_only(OF_AN_END);
    list.add("needless-restart", &[RestartsNeedlessly],
        "Your program prints the restart message when the game ends, even if no move follows")
        .or_only(OF_AN_END).or_only(OF_A_WINNING_LINE).or().doing(&[StarIsAMove, RestartsEachTime])
        .or().doing(&[RestartsNeedlessly, RestartsEachTime]);
    list.add("restart-always", &[RestartsNeedlessly], "Your program prints the restart message after every playlist")
        .when(|_| true);
    list.add("restart-when-unfinished", &[RestartsNeedlessly], "Your program prints the restart message when the game is unfinished")
        .when(|now| now.end.is_none());
    list.add("restart-after-nine-moves", &[OmitsRestart, RestartsNeedlessly],
        "Your program prints the restart message when the playlist has more than nine moves, and not when moves follow the end")
        .when(|now| !now.is_at_star || now.length > 9);
    list.add("restart-twice", &[RewordsRestart], "Your program prints the restart message twice")
        .saying(&[Usual, Usual]);
    list.add("restart-before-verdict", &[RestartsAtOnce], "Your program prints the restart message before the verdict")
        .or_only(&OF_AN_END[..4]).or().doing(&[RestartComesFirst]);
    list.add("restart-for-each-move-before-verdict", &[RestartsAtOnce, RestartsEachTime],
        "Your program prints the restart message for each move after the end, and before the verdict");
    list.add("restart-replaces-verdict", &[RewordsVerdict],
        "When moves follow the end, your program prints the restart message but no verdict")
        .when(|now| now.extras > 0).or_only(&OF_AN_END[..4]);
    list.add("verdict-again", &[RewordsVerdict], "When moves follow the end, your program prints the verdict twice")
        .when(|now| now.extras > 0).saying(&[Usual, Usual]);
    list.add("extra-moves-make-a-tie", &[RewordsVerdict],
        "Your program calls a win a tie when the moves after it bring the playlist to nine")
        .saying(&[Fixed(Message::Tie)]).when(|now| now.extras > 0 && now.length == 9)
        .or().when(|now| now.extras > 0 && now.length >= 9);
    list.add("extra-moves-change-winner", &[ExtraPassesTurn, RewordsVerdict],
        "Your program names the other player as the winner after an odd number of moves past the end")
        .when(Moment::is_won).saying(&[LastMoverWins]);
    list.add("extra-move-stops-program", &[CrashesOnMove], "Your program stops at a move after the end, before its last messages")
        .or_only(&OF_AN_END[..4]);
    list.add("extra-move-says-waiting", &[SpeaksAtStar], "When moves follow the end, your program also prints the waiting message")
        .when(|now| now.extras > 0).saying(&[Fixed(Message::Waiting)]).or().doing(&[SpeaksAtStar, RewordsRestart]);
    list.add("new-game-after-the-end", &[StartsNewGame], "Your program starts a new game with the moves after the end")
        .or().doing(&[StartsNewGame, ReplaysExtra]);

    // What is done with the moves after the end combines freely with what is printed for them.
    let restarts: [&[Effect]; 4] = [&[], &[FailureIsNoExtra], &[OmitsRestart], &[RestartsEachTime, FailureIsNoExtra]];
    let turns: [&[Effect]; 3] = [&[], &[MarksAfterEnd], &[ExtraPassesTurn]];
    for effects in restarts.into_iter().flat_map(|restart| turns.map(|turn| [restart, turn, &[FailsAfterEnd]].concat())) {
        list.add("fails-after-the-end", &effects, "Your program reports a failed move for a taken cell after the game has ended");
    }
    for restart in &restarts[1..3] {
        list.add("fails-after-the-end", &[restart, &[FailsAfterEnd][..]].concat(),
            "Your program reports a failed move for a taken cell after the game has ended").or_only(&OF_AN_END[..2]);
    }
    let plays_on = [MarksAfterEnd, RechecksAfterEnd];
    let endings: [&[Effect]; 4] = [&[], &[FailsAfterEnd], &[LateTieReplacesWin], &[FailsAfterEnd, LateTieReplacesWin]];
    for effects in restarts[..3].iter().flat_map(|restart| endings.map(|ending| [restart, ending, &plays_on].concat())) {
        list.add("plays-on-after-the-end", &effects, "Your program goes on playing the moves that follow the end");
    }
    list.add("plays-on-after-the-end", &[MarksAfterEnd], "Your program goes on playing the moves that follow the end");
}

#[rustfmt::skip]
pub fn ties(list: &mut Catalogue) {
    list.section(&[Rule::Tie], |_| true);
    list.add("no-tie", &[MissesTie], "Your program does not see a tie: with the board full, it still waits for a move");
    list.add("tie-hides-last-win", &[TieBeatsWin], "Your program calls a tie when the last free cell wins the game");
    list.add("tie-hides-last-diagonal", &[MissesLine], "Your program calls a tie when the last free cell completes a diagonal")
        .when(|now| now.count == 9 && Cells::DIAGONALS.contains(&now.line));
    list.add("tie-at-eight", &[TiesEarly], "Your program calls a tie after eight marks, with a cell still free")
        .when(|now| now.count == 8).or().doing(&[TiesEarly, TieBeatsWin])
        .or().doing(&[RewordsVerdict]).saying(&[Fixed(Message::Tie)]).when(|now| now.end.is_none() && now.count == 8);
    list.add("tie-at-seven", &[TiesEarly], "Your program calls a tie after seven marks, with cells still free")
        .when(|now| now.count == 7);
    list.add("tie-when-first-row-is-full", &[TiesEarly], "Your program calls a tie as soon as row 1 is full")
        .when(|now| now.taken().covers(Cells::LINES[0]));
    list.add("tie-when-last-row-is-full", &[TiesEarly], "Your program calls a tie as soon as row 3 is full")
        .when(|now| now.taken().covers(Cells::LINES[2]));
    list.add("tie-when-a-row-is-full", &[TiesEarly], "Your program calls a tie as soon as any row is full")
        .when(|now| Cells::LINES[..3].iter().any(|&row| now.taken().covers(row)));
    list.add("tie-ignores-last-row", &[TiesEarly], "Your program calls a tie as soon as rows 1 and 2 are full")
        .when(|now| (now.taken() | Cells::LINES[2]) == Cells::FULL);
    list.add("tie-ignores-last-column", &[TiesEarly], "Your program calls a tie as soon as columns 1 and 2 are full")
        .when(|now| (now.taken() | Cells::LINES[5]) == Cells::FULL);
    list.add("tie-ignores-last-row-and-column", &[TiesEarly], "Your program calls a tie as soon as 1.1, 1.2, 2.1 and 2.2 are taken")
        .when(|now| (now.taken() | Cells::LINES[2] | Cells::LINES[5]) == Cells::FULL);
    list.add("tie-ignores-first-cell", &[TiesEarly], "Your program calls a tie while 1.1 is still free")
        .when(|now| now.taken().with(Cell::ALL[0]) == Cells::FULL);
    list.add("tie-ignores-last-cell", &[TiesEarly], "Your program calls a tie while 3.3 is still free")
        .when(|now| now.taken().with(Cell::ALL[8]) == Cells::FULL);
    list.add("tie-when-first-cell-is-taken", &[TiesEarly], "Your program calls a tie as soon as 1.1 is taken")
        .when(|now| now.taken().contains(Cell::ALL[0]));
    list.add("tie-when-last-cell-is-taken", &[TiesEarly], "Your program calls a tie as soon as 3.3 is taken")
        .when(|now| now.taken().contains(Cell::ALL[8]));
    list.add("tie-beside-last-win", &[RewordsVerdict], "Your program prints a tie as well as the winner when the last free cell wins")
        .when(|now| now.is_won() && now.taken() == Cells::FULL).saying(&[Usual, Fixed(Message::Tie)])
        .or().saying(&[Fixed(Message::Tie), Usual]).or().doing(&[SpeaksAtStar]).saying(&[Fixed(Message::Tie)]);
    list.add("tie-beside-win", &[RewordsVerdict], "Your program prints a tie as well as the winner")
        .when(Moment::is_won).saying(&[Usual, Fixed(Message::Tie)]).or_only(&OF_AN_END[2..4]);
    list.add("last-win-is-not-seen", &[MissesLine, MissesTie], "Your program still waits for a move after the last free cell is played")
        .when(|now| now.count == 9).or().doing(&[SkipsMove]).when(|now| now.count == 8 && now.end.is_none());

    list.section(&[Rule::Tie], Moment::is_tied);
    list.add("tie-is-not-announced", &[RewordsVerdict], "Your program ends the game at a tie, but does not print the tie message")
        .or().saying(&[Garbled]);
    list.add("tie-is-called-waiting", &[RewordsVerdict], "Your program prints the waiting message for a tie")
        .saying(&[Fixed(Message::Waiting)]).or().doing(&[RewordsVerdict, OmitsRestart]);
    list.add("tie-goes-to-o", &[RewordsVerdict], "Your program names O as the winner of a tie").saying(&[Fixed(Message::OWins)]);
    list.add("tie-goes-to-x", &[RewordsVerdict], "Your program names X as the winner of a tie").saying(&[Fixed(Message::XWins)]);
    list.add("tie-twice", &[RewordsVerdict], "Your program prints the tie message twice").saying(&[Usual, Usual]);
    list.add("tie-has-a-winner", &[RewordsVerdict], "Your program prints a winner as well as the tie")
        .saying(&[Usual, LastMoverWins]).or().saying(&[Usual, NextPlayerWins]).or().saying(&[Usual, Garbled]);
    list.add("tie-stops-program", &[RewordsVerdict, ExitsAtVerdict], "Your program stops at a tie, with no verdict");
    list.add("tie-does-not-end-game", &[ForgetsEnd], "Your program prints the tie, and then goes on as if the game had not ended");
    list.add("tie-never-ends", &[HangsAtVerdict], "Your program never ends when the game is a tie");
}

#[rustfmt::skip]
pub fn unfinished_games(list: &mut Catalogue) {
    list.section(&[Rule::Waiting], |now| now.end.is_none());
    list.add("no-waiting", &[RewordsVerdict], "Your program does not print the waiting message for an unfinished game")
        .or_only(OF_AN_UNFINISHED_GAME).or().saying(&[Garbled]);
    list.add("unfinished-is-a-tie", &[RewordsVerdict], "Your program calls an unfinished game a tie")
        .saying(&[Fixed(Message::Tie)]).or_only(OF_AN_UNFINISHED_GAME)
        .or().saying(&[Usual, Fixed(Message::Tie)]).or().saying(&[Fixed(Message::Tie), Usual]);
    list.add("unfinished-has-a-winner", &[RewordsVerdict], "Your program names a winner for an unfinished game")
        .saying(&[Fixed(Message::OWins)]).or().saying(&[Fixed(Message::XWins)])
        .or().saying(&[LastMoverWins]).or().saying(&[NextPlayerWins]);
    list.add("unfinished-says-restart", &[RewordsVerdict], "Your program prints the restart message in place of the waiting message")
        .saying(&[Fixed(Message::Restart)]);
    list.add("tie-when-nobody-can-win", &[TiesEarly], "Your program calls a tie as soon as nobody can win, with cells still free")
        .when(|now| Cells::LINES.iter().all(|line| now.marks.iter().all(|&marks| line.without(marks) != *line)));
    list.add("waiting-after-each-move", &[SpeaksAfterMove], "Your program prints the waiting message after each move, and not just at `*`")
        .saying(&[Fixed(Message::Waiting)]).or().when(|_| true);
    list.add("waiting-after-each-move", &[SpeaksAfterMove, RewordsVerdict], "Your program prints the waiting message after each move, and not just at `*`")
        .saying(&[WhileReading(Message::Waiting)]);
    list.add("waiting-twice", &[RewordsVerdict], "Your program prints the waiting message twice").saying(&[Usual, Usual]);
    list.add("unfinished-never-ends", &[HangsAtVerdict], "Your program never ends when the game is unfinished at `*`")
        .or_only(&OF_AN_UNFINISHED_GAME[..1]);

    list.section(&[Rule::Waiting], |now| now.end.is_some());
    list.add("waiting-after-the-end", &[SpeaksAtStar], "Your program also prints the waiting message when the game has ended")
        .saying(&[Fixed(Message::Waiting)]).or_only(OF_AN_END)
        .or().doing(&[RewordsVerdict]).saying(&[Usual, Fixed(Message::Waiting)]).or_only(OF_AN_END)
        .or().saying(&[Fixed(Message::Waiting), Usual])
        .or().saying(&[Usual, Fixed(Message::Waiting)]).when(|now| now.end.is_some() && now.extras == 0 && now.index + 1 == now.length);
}

//! Mistakes in reading a move, and in a move on a taken cell.

use super::Catalogue;
use crate::{
    formatter::Message,
    grade::{
        Rule,
        diagnosis::faulty::{
            conditions::OF_A_FAILED_MOVE,
            fault::{Effect::*, Say::*, When},
        },
    },
    rules::{Cell, Cells},
};

#[rustfmt::skip]
pub fn failed_moves(list: &mut Catalogue) {
    list.section(&[Rule::FailedMove], |_| true);
    list.add("failure-loses-turn", &[PassesTurn],
        "After a failed move, your program gives the turn to the other player").or_only(OF_A_FAILED_MOVE);
    list.add("failure-counts-as-turn", &[PassesTurn, CountsFailure],
        "Your program counts a failed move as a turn: the other player moves next, and a tie can come early");
    list.add("failure-gives-turn-to-x", &[GivesTurnToX],
        "After any failed move, your program gives the turn to X");
    list.add("failure-is-silent", &[RewordsFailure],
        "Your program does not print the message for a failed move").or_only(OF_A_FAILED_MOVE)
        .or().saying(&[Garbled]).or_only(&OF_A_FAILED_MOVE[..2]);
    list.add("failure-silently-loses-turn", &[RewordsFailure, PassesTurn],
        "On a taken cell, your program prints nothing and gives the turn to the other player")
        .or().doing(&[RewordsFailure, PassesTurn, CountsFailure]);
    list.add("failure-names-opponent", &[RewordsFailure],
        "Your program blames a failed move on the other player").saying(&[OpponentFailed]);
    list.add("failure-names-opponent-and-loses-turn", &[RewordsFailure, PassesTurn],
        "After a failed move, your program gives the turn to the other player, and blames that player")
        .saying(&[OpponentFailed]);
    list.add("failure-names-owner", &[RewordsFailure],
        "Your program blames a failed move on the player whose mark is on the cell").saying(&[OwnerFailed]);
    list.add("failure-names-x", &[RewordsFailure],
        "Your program blames every failed move on X").saying(&[Fixed(Message::XFailed)]);
    list.add("failure-names-o", &[RewordsFailure],
        "Your program blames every failed move on O").saying(&[Fixed(Message::OFailed)]);
    list.add("failure-names-both", &[RewordsFailure],
        "Your program blames a failed move on both players").saying(&[Usual, OpponentFailed])
        .or_only(&OF_A_FAILED_MOVE[..2]).or().saying(&[Fixed(Message::XFailed), Fixed(Message::OFailed)]);
    list.add("failure-twice", &[RewordsFailure],
        "Your program prints the message for a failed move twice").saying(&[Usual, Usual]);
    list.add("failure-says-waiting", &[RewordsFailure],
        "After a failed move, your program also prints the waiting message").saying(&[Usual, Fixed(Message::Waiting)]);
    list.add("failure-says-restart", &[RewordsFailure],
        "After a failed move, your program also prints the restart message").saying(&[Usual, Fixed(Message::Restart)]);
    list.add("failure-causes-restart", &[RestartsNeedlessly],
        "Once a move has failed, your program prints the restart message though no move follows the end")
        .when(|now| now.failures > 0).or().when(|now| now.failures > 0 && now.end.is_some())
        .or().when(|now| now.length > 9);
    list.add("failures-come-last", &[FailuresComeLast],
        "Your program prints the failed moves after the verdict, and not before it");
    list.add("failures-are-grouped", &[GroupsFailuresXFirst],
        "Your program prints the failed moves grouped by player, and not in the order they happened")
        .or().doing(&[GroupsFailuresOFirst]);
    list.add("only-last-failure", &[KeepsLastFailure], "Your program reports only the last failed move of a game");
    list.add("one-failure-for-each-player", &[KeepsOneFailureEach], "Your program reports at most one failed move for each player")
        .or().doing(&[KeepsOneFailureEach, GroupsFailuresXFirst]);
    list.add("taken-cell-is-played", &[MissesTakenCell],
        "Your program lets a player mark a cell that is taken, with no message").or_only(OF_A_FAILED_MOVE);
    list.add("failure-is-played-anyway", &[Overwrites, PassesTurn, CountsFailure],
        "Your program reports a failed move, and then plays it anyway").or_only(&OF_A_FAILED_MOVE[..2])
        .or().doing(&[Overwrites, PassesTurn]);
    list.add("failure-overwrites", &[Overwrites],
        "A failed move replaces the mark on its cell in your program").or_only(&OF_A_FAILED_MOVE[..2])
        .or().doing(&[Overwrites, CountsFailure]);
    list.add("failure-erases", &[Erases],
        "A failed move empties its cell in your program").or().doing(&[Erases, UncountsFailure]);
    list.add("failure-clears-board", &[ClearsBoard],
        "A failed move empties the board in your program").or().doing(&[ClearsBoard, GivesTurnToX]);
    list.add("failure-fills-board", &[CountsFailure],
        "Your program counts a failed move toward a full board, so it calls a tie at the wrong time")
        .or_only(&OF_A_FAILED_MOVE[..2]);
    list.add("failure-delays-tie", &[UncountsFailure],
        "Once a move has failed, your program does not see that the board is full")
        .or().doing(&[MissesTie]).when(|now| now.failures > 0);
    list.add("failure-skips-next-move", &[SkipsNextMove],
        "Your program ignores the move that follows a failed one").or().doing(&[SkipsNextMove, PassesTurn]);
    list.add("failure-ends-reading", &[StopsReadingAtFailure],
        "Your program ignores every move after a failed one").or_only(&OF_A_FAILED_MOVE[..9]);
    list.add("failure-stops-program", &[ExitsAtFailure],
        "Your program stops at a failed move, with no verdict").or_only(&OF_A_FAILED_MOVE[..9])
        .or().doing(&[ExitsAtFailure, RewordsFailure]).or_only(&OF_A_FAILED_MOVE[..9]);
    list.add("failure-never-ends", &[HangsAtFailure],
        "Your program never ends once a move has failed");
    list.add("repeated-move-is-ignored", &[SkipsMove],
        "Your program ignores a move that is the same as the one before it").when(|now| now.cell == now.previous);
    list.add("reads-nine-moves", &[SkipsMove],
        "Your program ignores every move after the ninth, even when some of the nine failed")
        .when(|now| now.index >= 9).or().when(|now| now.index >= 9 && now.end.is_none());
    list.add("reads-ten-moves", &[SkipsMove],
        "Your program ignores every move after the tenth, even when some of the ten failed")
        .when(|now| now.index >= 10);
    let overflows: [When; 12] = [
        |now| now.index >= 9, |now| now.index >= 10, |now| now.index >= 20, |now| now.index >= 30,
        |now| now.index >= 50, |now| now.index >= 100, |now| now.length > 9, |now| now.length > 10,
        |now| now.length > 20, |now| now.length > 30, |now| now.length > 50, |now| now.length > 100,
    ];
    for is_too_long in overflows {
        list.add("long-playlist-stops-program", &[CrashesOnMove],
            "Your program stops with no verdict when failed moves make the playlist long").when(is_too_long);
    }
    for cell in Cell::ALL {
        let text = format!("Your program lets a player mark {cell} when it is taken, with no message");
        list.add("taken-cell-is-played/one-cell", &[MissesTakenCell], &text).on_cells(vec![(cell, cell)]);
    }
}

/// A move that is lost or misread first shows as a win that is missed.
#[rustfmt::skip]
pub fn reading(list: &mut Catalogue) {
    list.section(&[Rule::StraightLines, Rule::Diagonals], |_| true);
    list.add("o-starts", &[StartsWithO], "Your program gives the first move to O");
    list.add("turn-never-changes", &[KeepsTurn], "Your program gives every move to X");
    list.add("turn-stays-with-o", &[KeepsTurn], "Your program gives every move after the first to O")
        .when(|now| now.count > 1);
    list.add("last-move-is-ignored", &[SkipsMove], "Your program ignores the last move before `*`")
        .when(|now| now.index + 1 == now.length);
    list.add("first-move-is-ignored", &[SkipsMove], "Your program ignores the first move")
        .when(|now| now.index == 0);
    list.add("every-other-move-is-ignored", &[SkipsMove], "Your program ignores every other move")
        .when(|now| now.index % 2 == 0).or().when(|now| now.index % 2 == 1);
    list.add("reads-one-line", &[CrashesOnMove], "Your program stops with no verdict as soon as there is a move");
    let on_far_edge: When = |now| (Cells::LINES[2] | Cells::LINES[5]).covers(now.cell);
    list.add("third-row-and-column-stop-program", &[CrashesOnMove],
        "Your program stops with no verdict at a move in row 3 or column 3").when(on_far_edge);
    list.add("third-row-and-column-are-ignored", &[SkipsMove],
        "Your program ignores moves in row 3 or column 3").when(on_far_edge);

    // What truncating a move's decimals gives, in double and in single precision.
    let double = [(1, 0), (5, 4), (8, 7)];
    let single = [(2, 1), (3, 2), (5, 4), (6, 5), (8, 7)];
    let slips = (0..9).flat_map(|from| (0..9).filter(move |&to| to != from).map(move |to| vec![(from, to)]));
    for pairs in [double.to_vec(), single.to_vec()].into_iter().chain(slips) {
        let pairs: Vec<_> = pairs.into_iter().map(|(from, to)| (Cell::ALL[from], Cell::ALL[to])).collect();
        let words: Vec<_> = pairs.iter().map(|(from, to)| format!("{from} as {to}")).collect();
        let text = format!("Your program plays {}", words.join(", "));
        let is_on_diagonal = pairs.iter().any(|pair| Cells::DIAGONALS.iter().any(|line| line.contains(pair.0)));
        list.add("move-is-misread", &[MisreadsCell], &text).on_cells(pairs);
        if !is_on_diagonal {
            list.breaking(&[Rule::StraightLines]);
        }
    }
}

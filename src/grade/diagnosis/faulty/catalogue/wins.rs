//! Mistakes in finding a win and in announcing it, other than in which cells win.

use super::Catalogue;
use crate::{
    formatter::Message,
    grade::{
        Rule,
        diagnosis::faulty::{
            conditions::{OF_A_LINE, OF_A_WIN},
            fault::{Effect::*, Moment, Say::*, When},
            lines::in_words,
        },
    },
    rules::{Cell, Cells, Player},
};

const BOTH: &[Rule] = &[Rule::StraightLines, Rule::Diagonals];

#[rustfmt::skip]
pub fn searches(list: &mut Catalogue) {
    list.section(BOTH, |_| true);
    list.add("nobody-wins", &[MissesLine], "Your program never sees a win");
    list.add("o-never-wins", &[MissesLine], "Your program never sees a win for O")
        .when(|now| now.holder == Player::O);
    list.add("x-never-wins", &[MissesLine], "Your program never sees a win for X")
        .when(|now| now.holder == Player::X);
    list.add("early-win-is-missed", &[MissesLine], "Your program does not see a win on the fifth mark")
        .when(|now| now.count < 6).or_only(OF_A_LINE);
    list.add("early-wins-are-missed", &[MissesLine], "Your program does not see a win before the seventh mark")
        .when(|now| now.count < 7);
    list.add("win-needs-full-board", &[MissesLine], "Your program does not see a win until the board is full")
        .when(|now| now.count < 9).or_only(OF_A_LINE);
    list.add("win-needs-exactly-three-marks", &[MissesLine],
        "Your program does not see a win when the winner has more than three marks")
        .when(|now| now.marks_of(now.holder).count() > 3).or_only(OF_A_LINE);
    list.add("win-needs-last-cell", &[MissesLine],
        "Your program sees a line only when its last cell is the one played last")
        .when(|now| !is_closed_at(now, 2)).or_only(OF_A_LINE);
    list.add("win-needs-first-cell", &[MissesLine],
        "Your program sees a line only when its first cell is the one played last")
        .when(|now| !is_closed_at(now, 0)).or_only(OF_A_LINE);
    list.add("win-needs-middle-cell", &[MissesLine],
        "Your program sees a line only when its middle cell is the one played last")
        .when(|now| !is_closed_at(now, 1)).or_only(OF_A_LINE);
    list.add("win-on-middle-cell-is-missed", &[MissesLine],
        "Your program does not see a line that is completed on its middle cell")
        .when(|now| is_closed_at(now, 1)).or_only(OF_A_LINE);
    list.add("diagonal-needs-equal-row-and-column", &[MissesLine],
        "Your program does not see the diagonal 1.3, 2.2, 3.1 when it is completed on a corner")
        .when(|now| now.line == Cells::LINES[7] && !now.cell.contains(Cell::ALL[4])).breaking(&[Rule::Diagonals]);
    list.add("two-lines-are-missed", &[MissesLine], "Your program does not see a win that makes two lines at once")
        .when(|now| now.marks_of(now.holder).lines().count() > 1).breaking(&[Rule::StraightLines]);
    list.add("win-is-missed-after-a-failure", &[MissesLine], "Your program does not see a win once a move has failed")
        .when(|now| now.failures > 0).breaking(&[Rule::FailedMove]);
    list.add("win-is-seen-late", &[TestsNextPlayer],
        "Your program sees a win only after the other player's next move");
    list.add("end-is-seen-late", &[ChecksBeforeMove],
        "Your program sees the end of the game only when another move comes");
    list.add("empty-line-hides-win", &[EmptyLineEndsSearch],
        "Your program misses some wins when another line is still empty")
        .breaking(&[Rule::StraightLines]).or_only(&OF_A_LINE[..3])
        .or().doing(&[MissesLine]).when(follows_an_empty_line).or_only(&OF_A_LINE[..2]);
    let unguarded: [When; 3] = [|now| now.line == Cells::LINES[0], |now| now.line == Cells::LINES[1], |now| now.line == Cells::LINES[3]];
    for is_the_line in unguarded {
        list.add("empty-line-hides-win", &[EmptyLineEndsSearch], "Your program misses some wins when another line is still empty")
            .when(is_the_line).breaking(&[Rule::StraightLines]).edit(|fault| fault.is_partial = true);
    }
    list.add("first-cell-hides-win", &[MissesLine], "Your program misses a win away from 1.1 when the winner holds 1.1 too")
        .when(|now| is_hidden_by(now, Cell::ALL[0])).or_only(&OF_A_LINE[2..4]);
    list.add("centre-hides-win", &[MissesLine], "Your program misses a win away from 2.2 when the winner holds 2.2 too")
        .when(|now| is_hidden_by(now, Cell::ALL[4])).breaking(&[Rule::StraightLines]);
    list.add("count-runs-on", &[CountRunsOn],
        "Your program adds up a player's marks across rows or columns, so it misses some wins and gives others")
        .when(|now| !Cells::DIAGONALS.contains(&now.line)).breaking(&[Rule::StraightLines]).or_only(&OF_A_LINE[..2]);
    list.add("diagonal-needs-the-other", &[MissesLine], "Your program sees a diagonal only when the player has both")
        .when(|now| Cells::DIAGONALS.contains(&now.line) && !now.marks_of(now.holder).covers(Cells::DIAGONALS[0] | Cells::DIAGONALS[1]))
        .breaking(&[Rule::Diagonals]);
    list.add("empty-line-wins", &[EmptyLineWins], "Your program takes three empty cells for a winning line")
        .or_only(OF_A_LINE).or().doing(&[EmptyLineWins, RewordsVerdict]).saying(&[Garbled])
        .when(|now| now.taken().without(now.line) == now.taken() && (now.end.is_none() || now.is_won()) && now.count > 0)
        .or_only(OF_A_LINE);
    list.add("any-full-line-wins", &[FullLineWins], "Your program takes any three marks in a line for a win, whoever's they are")
        .or_only(OF_A_LINE);
    list.add("last-cell-decides", &[LastCellDecides],
        "Your program gives a win for any full line to the player on its last cell").or_only(OF_A_LINE);
    list.add("last-cell-wins", &[LastCellWins], "Your program gives a win for one mark on the last cell of a line")
        .or_only(&OF_A_LINE[..4]);
    list.add("two-marks-win", &[FirstTwoWin], "Your program gives a win for the first two cells of a line")
        .or_only(&OF_A_LINE[..4]);
    list.add("last-two-marks-win", &[LastTwoWin], "Your program gives a win for the last two cells of a line")
        .or_only(&OF_A_LINE[..4]);
    list.add("mixed-pair-wins", &[MixedPairWinsForX],
        "Your program gives X a win for a line with one X, one O and an empty cell").or_only(OF_A_LINE);

    let (rows, columns) = (&Cells::LINES[..3], &Cells::LINES[3..6]);
    let with_cells = |lines: &[Cells], cells: [usize; 3]| lines.iter().copied().zip(cells.map(|at| Cell::ALL[at])).collect();
    let mut slips: Vec<(String, Vec<(Cells, Cell)>)> = vec![
        ("a row".into(), with_cells(rows, [0, 1, 2])), ("a row".into(), with_cells(rows, [0; 3])),
        ("a column".into(), with_cells(columns, [0, 3, 6])), ("a column".into(), with_cells(columns, [0; 3])),
    ];
    for line in Cells::LINES {
        slips.extend(Cells::FULL.without(line).iter().map(|cell| (in_words(line), vec![(line, cell)])));
    }
    for (lines, namers) in slips {
        let text = format!("For a win on {lines}, your program takes the winner from a cell outside that line");
        let rules: &[Rule] = if Cells::DIAGONALS.contains(&namers[0].0) { &[Rule::Diagonals] } else { &[Rule::StraightLines] };
        list.add("winner-from-another-cell", &[NamesOtherCell], &text).breaking(rules)
            .edit(|fault| (fault.namers, fault.is_partial) = (namers, true));
    }
}

#[rustfmt::skip]
pub fn announcements(list: &mut Catalogue) {
    list.section(BOTH, Moment::is_won);
    list.add("winner-is-always-x", &[RewordsVerdict], "Your program names X as the winner even when O wins")
        .saying(&[Fixed(Message::XWins)]).or_only(OF_A_LINE);
    list.add("winner-is-always-o", &[RewordsVerdict], "Your program names O as the winner even when X wins")
        .saying(&[Fixed(Message::OWins)]).or_only(OF_A_LINE);
    list.add("loser-is-named", &[RewordsVerdict], "Your program names the loser as the winner")
        .saying(&[LoserWins]).or_only(OF_A_LINE).or_only(&OF_A_WIN[2..]).or().saying(&[NextPlayerWins]);
    list.add("winner-is-not-announced", &[RewordsVerdict], "Your program ends the game at a win, but does not print the winner's message")
        .or_only(OF_A_LINE).or_only(OF_A_WIN).or().saying(&[Garbled]).or_only(OF_A_LINE).or_only(OF_A_WIN);
    list.add("win-is-called-a-tie", &[RewordsVerdict], "Your program ends the game at a win, but prints the tie message")
        .saying(&[Fixed(Message::Tie)]).or_only(OF_A_LINE).or_only(OF_A_WIN);
    list.add("win-is-called-waiting", &[RewordsVerdict], "Your program ends the game at a win, but prints the waiting message")
        .saying(&[Fixed(Message::Waiting)]).or_only(OF_A_LINE).or_only(OF_A_WIN);
    list.add("winner-for-each-line", &[VerdictForEachLine], "Your program prints the winner once for each line, when a move makes two")
        .breaking(&[Rule::StraightLines]);
    list.add("winner-twice", &[RewordsVerdict], "Your program prints the winner more than once")
        .saying(&[Usual, Usual]).or_only(OF_A_LINE).or().saying(&[Usual, Usual, Usual]).or_only(OF_A_LINE);
    list.add("win-stops-program", &[RewordsVerdict, ExitsAtVerdict], "Your program stops at a win, with no verdict")
        .or_only(OF_A_LINE).or_only(OF_A_WIN);
    list.add("win-does-not-end-game", &[ForgetsEnd], "Your program prints the winner, and then goes on as if nobody had won")
        .or_only(OF_A_LINE).or_only(&OF_A_WIN[..2]);
}

/// Whether the move in hand is at this place of the line, from 0.
fn is_closed_at(now: &Moment, place: usize) -> bool {
    now.line.iter().nth(place).is_some_and(|cell| now.cell.contains(cell))
}

/// Whether an earlier row is empty, for a row, or an earlier column, for a column.
fn follows_an_empty_line(now: &Moment) -> bool {
    let kind = Cells::LINES[..6].chunks(3).find(|kind| kind.contains(&now.line));
    let mut earlier = kind.unwrap_or_default().iter().take_while(|&&line| line != now.line);
    earlier.any(|&line| now.taken().without(line) == now.taken())
}

fn is_hidden_by(now: &Moment, cell: Cell) -> bool {
    !now.line.contains(cell) && now.marks_of(now.holder).contains(cell)
}

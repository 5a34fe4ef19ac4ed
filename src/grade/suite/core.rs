//! The core suite, derived from the coverage criteria in docs/other-graders.md.

use super::{Plan, picker::Picker, written};
use crate::rules::{Cell, Cells, Outcome, Player, Referee, Status, Tally};

const LINE_NAMES: [&str; 8] =
    ["row-1", "row-2", "row-3", "column-1", "column-2", "column-3", "down", "up"];

const X_WINS: &str = "1.1 2.1 1.2 2.2 1.3";
const O_WINS: &str = "2.1 1.1 2.2 1.2 3.3 1.3";
const TIE: &str = "1.1 1.2 1.3 2.2 2.1 2.3 3.2 3.1 3.3";

pub fn plans() -> Vec<Plan> {
    let mut suite = Core { picker: Picker::new(), plans: Vec::new() };
    suite.every_line();
    suite.ninth_move_wins();
    suite.ties();
    suite.single_failures();
    suite.failures_on_every_cell();
    suite.repeated_failures();
    suite.moves_after_the_end();
    // These come last because many positions suit them, so they can fill the gaps in coverage.
    suite.unfinished_games();
    suite.moves_after_each_line();
    suite.plans
}

struct Core {
    picker: Picker,
    plans: Vec<Plan>,
}

impl Core {
    fn add(&mut self, what: impl AsRef<str>, moves: Vec<Cell>) {
        self.plans.push((what.as_ref().to_lowercase(), moves));
    }

    fn add_written(&mut self, what: impl AsRef<str>, parts: &[&str]) {
        self.add(what, written(&parts.join(" ")));
    }

    fn unfinished_after(&mut self, length: usize) -> Vec<Cell> {
        self.picker.unfinished(|position| (marks(position) == length).then_some(()))
    }

    /// Each line, won by each player, closed on each of its cells, both early and late.
    fn every_line(&mut self) {
        for (index, (line, name)) in Cells::LINES.into_iter().zip(LINE_NAMES).enumerate() {
            let parallels: Vec<Cells> =
                Cells::LINES.into_iter().filter(|other| other.is_disjoint(line)).collect();
            for player in Player::BOTH {
                for (place, last) in line.iter().enumerate() {
                    let variant = (index + place) % 3;
                    // Only X's earliest win can leave a whole line empty.
                    let empty = parallels.get(variant).copied().filter(|_| player == Player::X);
                    let earliest = variant == 0 || empty.is_some();
                    let length = if earliest { 5 } else { 7 } + player as usize;
                    let moves = self.picker.ending_on(last, |end| {
                        marks(end) == length
                            && end.board().marks(player).covers(line)
                            && end.board().free().covers(empty.unwrap_or_default())
                    });
                    self.add(
                        format!("{player}-{name}-closed-at-{}-{}", last.row(), last.column()),
                        moves,
                    );
                }
            }
        }
    }

    fn ninth_move_wins(&mut self) {
        let lines_and_last_cells: [(&[usize], &str); 7] = [
            (&[2], "3.2"),
            (&[3], "3.1"),
            (&[6], "3.3"),
            (&[7], "1.3"),
            (&[1, 5], "2.3"),
            (&[0, 6], "1.1"),
            (&[6, 7], "2.2"),
        ];
        for (lines, last) in lines_and_last_cells {
            let names: Vec<&str> = lines.iter().map(|&line| LINE_NAMES[line]).collect();
            let wanted = || lines.iter().map(|&line| Cells::LINES[line]);
            for last in written(last) {
                let moves = self.picker.ending_on(last, |end| {
                    marks(end) == 9 && end.board().marks(Player::X).lines().eq(wanted())
                });
                self.add(format!("x-{}-on-the-ninth-move", names.join("-and-")), moves);
            }
        }
    }

    fn ties(&mut self) {
        for last in written("1.1 1.2 2.2 2.3 3.1") {
            let moves =
                self.picker.ending_on(last, |end| end.status() == Status::Over(Outcome::Tie));
            self.add(format!("closed-at-{}-{}", last.row(), last.column()), moves);
        }
    }

    fn single_failures(&mut self) {
        self.add_written("o-on-the-others-mark", &["3.3 3.3"]);
        for (what, length, marks_back) in [
            ("o-on-its-own-mark", 7, 1),
            ("x-on-its-own-mark", 8, 1),
            ("x-on-the-others-mark", 8, 0),
        ] {
            let mut moves = self.unfinished_after(length);
            moves.extend(moves.iter().copied().nth_back(marks_back));
            self.add(what, moves);
        }
        self.add_written("x-would-complete-a-line", &["1.1 1.3 1.2 3.1 1.3 3.3"]);
        self.add_written("o-would-complete-a-line", &["1.2 1.1 3.2 1.3 2.1 1.2 3.3"]);
        // The first two are played on the winner's line, which must survive.
        self.add_written("just-before-x-wins", &["1.1 2.1 1.2 1.1 2.2 2.2 1.3"]);
        self.add_written("just-before-o-wins", &["2.1 1.1 2.2 1.2 1.2 3.3 3.3 1.3"]);
        self.add_written("just-before-a-tie", &["1.1 1.2 1.3 2.2 2.1 2.3 3.2 3.1 2.2 3.3"]);
    }

    /// Each player fails on each cell, both on their own mark and on the other's.
    fn failures_on_every_cell(&mut self) {
        for player in Player::BOTH {
            let mut untried = [Cells::FULL; 2];
            for number in 1.. {
                let left = |position: Referee| {
                    Player::BOTH
                        .map(|owner| untried[owner as usize].without(position.board().marks(owner)))
                };
                let mut moves = self.picker.unfinished(|position| {
                    let covered = 18 - left(position).map(Cells::count).iter().sum::<usize>();
                    (position.status() == Status::ToMove(player)).then_some(covered)
                });
                let position = Tally::of(&moves).referee;
                untried = left(position);
                moves.extend(position.board().taken().iter());
                self.add(format!("{player}-on-every-taken-cell-{number}"), moves);
                if untried == [Cells::default(); 2] {
                    break;
                }
            }
        }
    }

    fn repeated_failures(&mut self) {
        let moves = self.unfinished_after(8);
        self.add("after-every-move", moves.into_iter().flat_map(|cell| [cell, cell]).collect());
        self.add_written(
            "nine-tries-do-not-fill-the-board",
            &["2.2 2.2 1.1 1.1 1.1 3.2 2.2 1.2 3.2"],
        );
        // The longer run is more than an array of a hundred moves holds.
        for (player, after_move, times) in [(Player::O, 3, 30), (Player::X, 2, 110)] {
            let moves = self.unfinished_after(8);
            let (before, after) = moves.split_at(after_move.min(moves.len()));
            let run = before.iter().cycle().take(times);
            self.add(
                format!("{player}-{times}-times"),
                before.iter().chain(run).chain(after).copied().collect(),
            );
        }
    }

    fn moves_after_the_end(&mut self) {
        // 2.3 would give the loser a line.
        for (winner, game, taken, free) in
            [("x", X_WINS, "1.3", "3.3 3.1 3.2 2.3"), ("o", O_WINS, "2.1", "3.1 2.3 3.2")]
        {
            self.add_written(format!("{winner}-wins-then-one-on-a-free-cell"), &[game, "2.3"]);
            self.add_written(format!("{winner}-wins-then-one-on-a-taken-cell"), &[game, taken]);
            self.add_written(format!("{winner}-wins-then-the-board-fills"), &[game, free]);
            self.add_written(format!("{winner}-wins-then-many-on-taken-cells"), &[game; 5]);
        }
        self.add_written("tie-then-one", &[TIE, "2.2"]);
        self.add_written("tie-then-many", &[TIE, TIE]);
        self.add_written(
            "ninth-move-win-then-one",
            &["1.1 2.1 1.2 2.2 2.3 3.1 3.2 3.3 1.3", "3.3"],
        );
        self.add_written(
            "failed-move-then-win-then-many",
            &["1.1 2.1 1.2 2.1 3.1 1.3", "3.2 2.2 3.3 3.3"],
        );
        self.add_written("column-win-then-many", &["1.2 2.1 2.2 2.3 3.2", "3.1 1.1 3.3 1.3 1.3"]);
        self.add_written(
            "down-diagonal-win-then-many",
            &["1.1 2.1 2.2 2.3 3.3", "3.1 1.2 3.2 1.3 1.3"],
        );
        self.add_written(
            "up-diagonal-win-then-many",
            &["1.3 2.1 2.2 2.3 3.1", "3.2 1.1 3.3 1.2 1.2"],
        );
    }

    /// Adds moves after a win on each line that has no such case yet.
    fn moves_after_each_line(&mut self) {
        let lines: [(Player, &[usize]); 2] =
            [(Player::X, &[1, 2, 3, 5]), (Player::O, &[1, 2, 3, 4, 5, 6, 7])];
        for (player, index) in lines
            .into_iter()
            .flat_map(|(player, lines)| lines.iter().map(move |&index| (player, index)))
        {
            let line = Cells::LINES[index];
            for last in line.iter().skip(index % 3).take(1) {
                let mut moves = self.picker.ending_on(last, |end| {
                    marks(end) == 5 + player as usize + 2 * (index % (3 - player as usize))
                        && end.board().marks(player).covers(line)
                });
                // Half of them have a failed move too, on the way.
                if index % 2 == 0 {
                    moves.insert(4, moves[index % 3]);
                }
                moves.extend(Cell::ALL.into_iter().skip(index).take(1 + index % 3));
                self.add(format!("{player}-wins-on-{}-then-more", LINE_NAMES[index]), moves);
            }
        }
    }

    fn unfinished_games(&mut self) {
        for length in [7, 8] {
            let moves = self.picker.unfinished(|position| {
                (marks(position) == length && !can_be_won(position))
                    .then(|| blocked_lines(position))
            });
            self.add(format!("nobody-can-win-after-move-{length}"), moves);
        }
        self.add("no-moves", Vec::new());
        for length in 1..=8 {
            let moves = self.picker.unfinished(|position| {
                (marks(position) == length && can_be_won(position)).then_some(())
            });
            self.add(format!("after-move-{length}"), moves);
        }
        for number in 1.. {
            if self.picker.is_done() {
                break;
            }
            let moves = self.picker.unfinished(|_| Some(()));
            self.add(format!("three-that-are-no-line-{number}"), moves);
        }
    }
}

fn marks(position: Referee) -> usize {
    position.board().taken().count()
}

/// How many lines hold both players' marks.
fn blocked_lines(position: Referee) -> usize {
    let has_mark = |line: Cells, player| !line.is_disjoint(position.board().marks(player));
    Cells::LINES
        .into_iter()
        .filter(|&line| Player::BOTH.iter().all(|&player| has_mark(line, player)))
        .count()
}

/// Whether some way of playing on gives a player a line.
pub fn can_be_won(position: Referee) -> bool {
    match position.status() {
        Status::Over(outcome) => outcome != Outcome::Tie,
        Status::ToMove(_) => {
            position.board().free().iter().any(|cell| can_be_won(position.after(cell)))
        }
    }
}

//! The grid exercise: nine digits, each 1 or 2, come in on one line, and the winner or 0 goes out.

use itertools::Itertools;

use crate::grader::interface::Case;
use crate::rules::{Board, Cells};

/// How many grids show each way for each player to win.
const GRIDS_PER_WIN: usize = 4;
/// In the order of [`Cells::LINES`].
const LINE_NAMES: [&str; 8] =
    ["row-1", "row-2", "row-3", "column-1", "column-2", "column-3", "diagonal", "anti-diagonal"];

/// Every draw, and some grids for each line of each player. A grid with two winners has no answer.
pub fn cases() -> Vec<Case> {
    let grids = (0..9).map(|_| ['1', '2']).multi_cartesian_product().map(String::from_iter);
    // In the most even grids, a program cannot tell the winner by counting marks.
    let grids = grids.sorted_by_key(|grid| (2 * grid.matches('1').count()).abs_diff(9));
    let by_kind = grids.filter_map(|grid| kind_and_case(&grid)).into_group_map();
    let chosen = by_kind.into_iter().flat_map(|(kind, cases)| {
        let wanted = if kind == "draw" { cases.len() } else { GRIDS_PER_WIN };
        cases.into_iter().take(wanted)
    });
    chosen.sorted_by(|a, b| a.name.cmp(&b.name)).collect()
}

fn kind_and_case(grid: &str) -> Option<(String, Case)> {
    let board: Board = grid.parse().ok()?;
    let answer = board.winner_digit().ok()?;
    let marks = board.winner().ok()?.map(|player| board.marks(player));
    let lines = Cells::LINES.iter().positions(|&line| marks.is_some_and(|it| it.covers(line)));
    let kind = match lines.collect_vec()[..] {
        [] => "draw".to_owned(),
        [line] => format!("{answer}-wins-{}", LINE_NAMES[line]),
        _ => format!("{answer}-wins-twice"),
    };
    let case = Case {
        name: format!("{kind}-{grid}"),
        input: format!("{grid}\n").into_bytes(),
        expected: format!("{answer}\n").into_bytes(),
        ..Case::default()
    };
    Some((kind, case))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_of_each_player_decides_some_case_alone() {
        let lines = ["012", "345", "678", "036", "147", "258", "048", "246"];
        let mut seen = Vec::new();
        for case in cases() {
            let cells = |line: &str| {
                line.bytes().map(|at| case.input[usize::from(at - b'0')]).collect_vec()
            };
            let full =
                lines.iter().zip(LINE_NAMES).filter(|(line, _)| cells(line).iter().all_equal());
            let full = full.map(|(line, name)| (cells(line)[0], name)).collect_vec();
            assert!(full.iter().map(|(player, _)| player).all_equal(), "{}", case.name);
            assert_eq!(case.expected, [full.first().map_or(b'0', |it| it.0), b'\n']);
            if let [(player, name)] = full[..] {
                assert!(case.name.starts_with(&format!("{}-wins-{name}-", char::from(player))));
                seen.push((player, name));
            }
        }
        assert_eq!(seen.iter().unique().count(), 16);
        assert_eq!(cases().iter().filter(|case| case.expected == b"0\n").count(), 32);
    }
}

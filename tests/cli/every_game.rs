//! The rules, against the known counts and the naive model.

use std::collections::{BTreeMap, HashMap};

use proptest::{collection::vec, prelude::*};
use serde_json::json;
use triqui::{Cell, Event, Referee, Wording};

use crate::{
    model::{self, Game, Grid},
    support::{json_lines, seeded, stdout, triqui},
};

fn tally(text: &str) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    text.lines().for_each(|line| *counts.entry(line).or_default() += 1);
    counts
}

#[test]
fn all_255168_games() {
    let (mut input, mut expected) = (String::new(), String::new());
    model::walk(&mut vec![], &mut |game| {
        if game.is_over() {
            input += &model::playlist(&game.placed);
            expected += &game.output();
        }
    });
    let output = stdout(&triqui(&[], input).success());
    assert!(output == expected);
    let known = [("The winner is: X", 131_184), ("The winner is: O", 77_904), ("Tie", 46_080)];
    assert_eq!(tally(&output), known.into());
}

#[test]
fn the_game_tree_has_its_known_size() {
    fn count(referee: Referee, counts: &mut [u32]) {
        for cell in Cell::ALL {
            let mut next = referee;
            if let Event::Placed(_) = next.play(cell) {
                counts[0] += 1;
                count(next, &mut counts[1..]);
            }
        }
    }
    let mut counts = [0; 9];
    count(Referee::new(), &mut counts);
    assert_eq!(counts, [9, 72, 504, 3_024, 15_120, 54_720, 148_176, 200_448, 127_872]);
}

#[test]
fn all_19683_grids() {
    let grids: Vec<Grid> = (0..19_683)
        .map(|n| std::array::from_fn(|i| ['.', 'X', 'O'][n / 3usize.pow(i as u32) % 3]))
        .collect();
    let input: String = grids.iter().map(|grid| model::digits(grid) + "\n").collect();
    let mut reachable = HashMap::new();
    model::walk(&mut vec![], &mut |game| drop(reachable.insert(game.grid, game.status())));

    let winners = stdout(&triqui(&["grid", "--keep-going"], &input).code(1));
    let statuses = stdout(&triqui(&["grid", "--status"], &input).success());
    assert_eq!([winners.lines().count(), statuses.lines().count()], [19_683; 2]);
    for ((grid, winner), status) in grids.iter().zip(winners.lines()).zip(statuses.lines()) {
        let [x, o] = ['X', 'O'].map(|player| model::has_line(grid, player));
        assert_eq!(winner, ["0", "1", "2", "invalid"][usize::from(x) + 2 * usize::from(o)]);
        let [xs, os] = ['X', 'O'].map(|player| grid.iter().filter(|&&c| c == player).count());
        let expected = match reachable.get(grid) {
            Some(status) => status,
            None if xs != os && xs != os + 1 => "illegal: wrong counts",
            None if x && o => "illegal: two winners",
            None => "illegal: play after a win",
        };
        assert_eq!(status, expected, "{grid:?}");
    }
    let counts = tally(&statuses);
    assert_eq!([counts["x-wins"], counts["o-wins"], counts["tie"]], [626, 316, 16]);
    assert_eq!(counts["x-to-move"] + counts["o-to-move"], 5_478 - 958);
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn failed_and_extra_moves_follow_the_model(batch in vec(vec(0..9usize, 0..30), 1..300)) {
        let input: String = batch.iter().map(|moves| model::playlist(moves)).collect();
        let games: Vec<Game> = batch.iter().map(|moves| Game::of(moves)).collect();

        let mut output = Vec::new();
        triqui::judge(input.as_bytes(), &mut output, Wording::Statement).unwrap();
        let expected: String = games.iter().map(Game::output).collect();
        prop_assert_eq!(String::from_utf8(output).unwrap(), expected);

        let mut line = 1;
        let rows = games.iter().zip(&batch).zip(1..).map(|((game, moves), number)| {
            let failed = |player| game.failed.iter().filter(|failure| failure.0 == player).count();
            let row = json!({
                "game": number, "file": "-", "line": line, "result": game.status(),
                "board": model::digits(&game.grid), "x_failed": failed('X'),
                "o_failed": failed('O'), "extra_moves": game.extra.len(),
            });
            line += moves.len() + 1;
            row
        });
        prop_assert_eq!(json_lines(&triqui(&["--format", "json"], input)), rows.collect::<Vec<_>>());
    }
}

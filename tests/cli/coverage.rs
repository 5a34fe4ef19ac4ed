//! The core suite meets each criterion that its file, `core.txt`, states.

use std::{collections::BTreeSet, sync::LazyLock};

use crate::{
    cases::{moves_of, written},
    model::{Game, LINES, has_line},
};

const PLAYERS: [char; 2] = ['X', 'O'];

static CORE: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let files = written(&[]).into_iter().filter(|(name, _)| name.ends_with(".in"));
    files.map(|(_, playlist)| Game::of(&moves_of(&playlist))).collect()
});

#[track_caller]
fn assert_some(criterion: impl Fn(&Game) -> bool) {
    assert!(CORE.iter().any(criterion));
}

fn holds(game: &Game, mark: char, cells: [usize; 3]) -> bool {
    cells.iter().all(|&cell| game.grid[cell] == mark)
}

fn lines_of(game: &Game, player: char) -> Vec<[usize; 3]> {
    LINES.into_iter().filter(|&line| holds(game, player, line)).collect()
}

fn is_clean(game: &Game) -> bool {
    game.failed.is_empty() && game.extra.is_empty()
}

#[test]
fn each_line_is_won_by_each_player_on_each_cell_and_at_the_earliest() {
    for (player, earliest) in [('X', 5), ('O', 6)] {
        for line in LINES {
            let won = |game: &Game| is_clean(game) && lines_of(game, player) == [line];
            assert_some(|game| won(game) && game.placed.len() == earliest);
            assert_some(|game| won(game) && game.placed.len() > earliest);
            for cell in line {
                assert_some(|game| won(game) && game.placed.last() == Some(&cell));
            }
        }
    }
}

#[test]
fn each_line_is_won_beside_the_cells_that_an_else_if_tests_first() {
    for line in LINES {
        let cells: &[usize] =
            if line[1] == 4 && line[0] % 2 == 0 { &[0, 2, 6, 8] } else { &[0, 4] };
        for &cell in cells {
            assert_some(|game| {
                PLAYERS.iter().any(|&p| lines_of(game, p) == [line] && game.grid[cell] == p)
            });
        }
    }
}

#[test]
fn each_player_holds_every_three_cells_that_are_no_line_without_winning() {
    let triples = (0..9).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| [a, b, c])));
    let triples: Vec<_> = triples.filter(|triple| !LINES.contains(triple)).collect();
    assert_eq!(triples.len(), 76);
    for triple in triples {
        for player in PLAYERS {
            assert_some(|game| holds(game, player, triple) && !has_line(&game.grid, player));
        }
    }
}

#[test]
fn each_line_wins_beside_each_line_that_can_be_empty() {
    for line in LINES {
        for empty in LINES.into_iter().filter(|other| other.iter().all(|cell| !line.contains(cell)))
        {
            assert_some(|game| holds(game, 'X', line) && holds(game, '.', empty));
        }
    }
}

#[test]
fn the_ninth_move_wins_with_each_kind_of_line_and_of_pair() {
    let kind =
        |line| ["row", "column", "diagonal"][LINES.iter().position(|&l| l == line).unwrap() / 3];
    let ninth = CORE.iter().filter(|game| is_clean(game) && game.placed.len() == 9);
    let kinds: BTreeSet<String> = ninth
        .map(|game| lines_of(game, 'X').into_iter().map(kind).collect::<Vec<_>>().join("+"))
        .collect();
    let tie = "";
    let wanted =
        [tie, "row", "column", "diagonal", "row+column", "row+diagonal", "diagonal+diagonal"];
    assert_eq!(kinds, wanted.map(String::from).into());
}

#[test]
fn games_stop_unfinished_at_every_length_and_when_nobody_can_win() {
    for length in 0..=8 {
        assert_some(|game| is_clean(game) && !game.is_over() && game.placed.len() == length);
    }
    let blocked = |game: &Game, line: &[usize; 3]| {
        PLAYERS.iter().all(|p| line.iter().any(|&c| game.grid[c] == *p))
    };
    assert_some(|game| {
        is_clean(game) && !game.is_over() && LINES.iter().all(|line| blocked(game, line))
    });
}

#[test]
fn each_player_fails_on_each_cell_on_each_mark_and_in_long_runs() {
    for player in PLAYERS {
        for (cell, owner) in (0..9).flat_map(|cell| PLAYERS.map(|owner| (cell, owner))) {
            assert_some(|game| {
                game.grid[cell] == owner && game.failed.iter().any(|f| (f.0, f.1) == (player, cell))
            });
        }
        assert_some(|game| game.failed.len() == 1 && game.failed[0].0 == player);
        assert_some(|game| {
            game.failed.len() >= 30
                && game.failed.iter().all(|f| (f.0, f.2) == (player, game.failed[0].2))
        });
    }
}

#[test]
fn a_failed_move_comes_just_before_each_kind_of_end() {
    for status in ["x-wins", "o-wins", "tie"] {
        assert_some(|game| {
            game.status() == status && game.failed.iter().any(|f| f.2 + 1 == game.placed.len())
        });
    }
}

#[test]
fn one_and_many_moves_follow_each_kind_of_end() {
    let kinds =
        [("x-wins", true), ("x-wins", false), ("o-wins", true), ("o-wins", false), ("tie", false)];
    for (status, free) in kinds {
        let fits = |game: &Game| {
            game.status() == status
                && game.extra.iter().all(|&cell| (game.grid[cell] == '.') == free)
        };
        assert_some(|game| fits(game) && game.extra.len() == 1);
        assert_some(|game| fits(game) && game.extra.len() > 2);
    }
    assert_some(|game| !game.failed.is_empty() && !game.extra.is_empty());
    for (line, player) in LINES.into_iter().flat_map(|line| PLAYERS.map(|player| (line, player))) {
        assert_some(|game| holds(game, player, line) && !game.extra.is_empty());
    }
}

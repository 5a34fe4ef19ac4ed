//! Each way to write a game or a grid, against the plain one.

use std::{fs, path::Path};

use triqui::{Cell, Player};

use crate::{
    TRIQUI,
    measure::{Job, command, median_times, output},
    workload::{Game, all_games},
};

const REPEATS: usize = 4;

/// A name, then what starts a game, how a move is written, and what ends a game. `R` and `C` are
/// the row and the column, and `N` is the game's number.
const GAME_FORMS: [(&str, [&str; 3]); 10] = [
    ("plain moves", ["", "R.C\n", "*\n"]),
    ("lone CRs", ["", "R.C\r", "*\r"]),
    ("labels", ["Input Example N\n", "R.C\n", "*\n"]),
    ("labels, CRs", ["Partida número N\r", "R.C\r", "*\r"]),
    ("headers", ["row,col\n", "R,C\n", "*\n"]),
    ("comments", ["# game N\n", "R.C\n", "*\n"]),
    ("each commented", ["", "R.C # in game N\n", "*\n"]),
    ("joined files", ["\u{feff}", "R.C\r\n", "*\r\n"]),
    ("list, then *", ["[", "(R, C), ", "]\n*\n"]),
    ("quoted, CRs", ["", "\"R\",\"C\"\r", "\"*\"\r"]),
];

const DIGITS: [&str; 3] = ["1", "2", "0"];
const DOTS: [&str; 3] = ["X", "O", "."];
const SPACES: [&str; 3] = ["X", "O", " "];

/// A name, the options, a template with a `?` for each cell, and X, O and an empty cell.
const GRID_FORMS: [(&str, &[&str], &str, [&str; 3]); 14] = [
    ("nine digits", &[], "?????????\n", DIGITS),
    ("commented", &[], "????????? # game N\n", DIGITS),
    ("--lines", &["--lines"], "?????????\n", SPACES),
    ("JSON list", &[], "[?, ?, ?, ?, ?, ?, ?, ?, ?]\n", ["\"X\"", "\"O\"", "null"]),
    ("nested list", &[], "[[?, ?, ?], [?, ?, ?], [?, ?, ?]]\n", DIGITS),
    ("quoted CSV", &[], "\"gN\",\"?\",\"?\",\"?\",\"?\",\"?\",\"?\",\"?\",\"?\",\"?\"\n", DOTS),
    ("--symbols", &["--symbols", "1,-1,0"], "? ? ? ? ? ? ? ? ?\n", ["1", "-1", "0"]),
    ("three rows", &[], "???\n???\n???\n\n", DOTS),
    ("--drawn", &["--drawn"], "???\n???\n???\n", SPACES),
    ("numpy", &[], "[[? ? ?]\n [? ? ?]\n [? ? ?]]\n\n", DIGITS),
    ("rulers", &[], "   1 2 3\n 1 ? ? ?\n 2 ? ? ?\n 3 ? ? ?\n\n", DOTS),
    (
        "dividers",
        &[],
        " ? | ? | ? \n---+---+---\n ? | ? | ? \n---+---+---\n ? | ? | ? \n\n",
        SPACES,
    ),
    (
        "boxed",
        &[],
        "+---+---+---+\n| ? | ? | ? |\n+---+---+---+\n| ? | ? | ? |\n\
         +---+---+---+\n| ? | ? | ? |\n+---+---+---+\n\n",
        SPACES,
    ),
    (
        "Unicode boxes",
        &[],
        "┌───┬───┬───┐\n│ ? │ ? │ ? │\n├───┼───┼───┤\n│ ? │ ? │ ? │\n\
         ├───┼───┼───┤\n│ ? │ ? │ ? │\n└───┴───┴───┘\n\n",
        SPACES,
    ),
];

pub fn run(scratch: &Path, _: &str) {
    let games = all_games();
    let numbered = |write: &dyn Fn(&Game) -> String| -> String {
        games.iter().enumerate().map(|(n, game)| write(game).replace('N', &n.to_string())).collect()
    };
    let playlists =
        GAME_FORMS.map(|(name, form)| (name, vec![TRIQUI], numbered(&|game| playlist(game, form))));
    compare(scratch, &playlists);
    let grids = GRID_FORMS.map(|(name, options, template, symbols)| {
        let words = [&[TRIQUI, "grid"], options].concat();
        (name, words, numbered(&|game| grid(game, template, symbols)))
    });
    compare(scratch, &grids);
}

fn playlist(game: &Game, [start, form, end]: [&str; 3]) -> String {
    let written = |cell: &Cell| {
        form.replace('R', &cell.row().to_string()).replace('C', &cell.column().to_string())
    };
    [start, &game.moves.iter().map(written).collect::<String>(), end].concat()
}

fn grid(game: &Game, template: &str, [x, o, empty]: [&str; 3]) -> String {
    let cells = Cell::ALL.map(|cell| match game.board.mark(cell) {
        Some(Player::X) => x,
        Some(Player::O) => o,
        None => empty,
    });
    template.split('?').zip(cells.into_iter().chain([""])).flat_map(<[&str; 2]>::from).collect()
}

/// Each form has a name, a command and a text. All must get the answers of the first.
fn compare(scratch: &Path, forms: &[(&str, Vec<&str>, String)]) {
    let files = Vec::from_iter(forms.iter().enumerate().map(|(index, (.., text))| {
        let file = scratch.join(format!("form-{index}"));
        fs::write(&file, text.repeat(REPEATS)).unwrap();
        file
    }));
    let jobs: Vec<Job> = forms.iter().zip(&files).map(|(form, it)| (&form.1[..], &**it)).collect();
    let expected = output(&mut command(jobs[0]));
    for ((name, ..), &job) in forms.iter().zip(&jobs) {
        assert!(output(&mut command(job)) == expected, "{name} gets other answers");
    }
    let times = median_times(&jobs, 7);
    println!("{:14} {:>8} {:>14}", "", "seconds", "time / plain");
    for ((name, ..), time) in forms.iter().zip(&times) {
        println!("{name:14} {time:8.3} {:14.1}", time / times[0]);
    }
}

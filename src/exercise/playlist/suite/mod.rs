//! The core suite, and the seeded cases that can be added to it.

mod rule;
mod seeded;

pub use rule::Rule;
pub use seeded::VARIED_PLAYLISTS;

use crate::formatter::{Messages, TextFormatter};
use crate::grader::interface::Case;
use crate::judge::{JudgeError, Options, judge_input};
use crate::rules::Cell;

/// A case whose input is a playlist, and whose output is the judge's.
#[derive(Clone, Debug)]
pub struct Playlist {
    pub case: Case,
    /// `None` for a teacher's case that is not one plain game.
    pub moves: Option<Vec<Cell>>,
}

pub struct Suite {
    pub(super) playlists: Vec<Playlist>,
    /// How many of the first are the core suite.
    pub(super) core: usize,
}

impl Playlist {
    /// `moves` in the exercise's exact form.
    pub fn input_of(moves: &[Cell]) -> Vec<u8> {
        let lines: String = moves.iter().map(|cell| format!("{cell}\n")).collect();
        (lines + "*\n").into_bytes()
    }

    /// A playlist with no name.
    pub fn judged(moves: &[Cell], messages: &Messages) -> Playlist {
        let input = Playlist::input_of(moves);
        let expected = judges_output(&input, messages).expect("the judge reads the exact form");
        Playlist { case: Case { input, expected, ..Case::default() }, moves: Some(moves.to_vec()) }
    }
}

impl Suite {
    /// The core suite, and after it any cases that are asked for.
    pub fn new(every_position: bool, random: usize, seed: u64, messages: &Messages) -> Suite {
        let core = core_playlists();
        let core_length = core.len();
        let core = core.into_iter().map(|(name, moves)| (name.to_owned(), moves));
        let positions = every_position.then(seeded::every_position).into_iter().flatten();
        let random = (1..).zip(seeded::playlists(random, seed));
        let random = random.map(|(number, moves)| (format!("random-{number}"), moves));
        let added = positions.chain(random);
        let added =
            added.map(|(label, moves)| (format!("{}-{label}", Rule::of(&moves).name()), moves));
        let playlists = core.chain(added).map(|(name, moves)| {
            let mut playlist = Playlist::judged(&moves, messages);
            playlist.case.name = name;
            playlist
        });
        Suite { playlists: playlists.collect(), core: core_length }
    }

    pub fn into_cases(self) -> Vec<Case> {
        self.playlists.into_iter().map(|playlist| playlist.case).collect()
    }
}

/// The name and the moves of each case of the core suite.
pub fn core_playlists() -> Vec<(&'static str, Vec<Cell>)> {
    let lines = include_str!("core.txt").lines().filter(|line| !line.starts_with('#'));
    let mut words = lines.flat_map(str::split_whitespace);
    let mut playlists = Vec::new();
    while let Some(name) = words.next() {
        // The `*` is no cell, so it ends the moves.
        playlists.push((name, words.by_ref().map_while(|word| word.parse().ok()).collect()));
    }
    playlists
}

pub fn judges_output(input: &[u8], messages: &Messages) -> Result<Vec<u8>, JudgeError> {
    let mut output = Vec::new();
    let mut formatter = TextFormatter::new(&mut output, messages.clone(), false);
    judge_input(input, Options::default(), &mut formatter, &mut drop)?;
    Ok(output)
}

//! Cases: the core suite, the seeded ones that can be added to it, and a teacher's own.

mod custom;
mod layout;
mod rule;
mod seeded;

use std::path::PathBuf;

pub use custom::from_folder;
pub use layout::{Layout, ensure_unused};
pub use rule::Rule;
pub use seeded::VARIED_PLAYLISTS;

use crate::formatter::{Messages, TextFormatter};
use crate::judge::{JudgeError, Options, judge_input};
use crate::rules::Cell;

/// One playlist and the output it must give, both in UTF-8 with LF line ends.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub rule: Rule,
    /// Whether it is in the core suite, whose cases run first.
    pub is_core: bool,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    /// The moves, if it is one game and the judge agrees with `expected`. Shrinking needs them.
    pub moves: Option<Vec<Cell>>,
    /// Where a teacher's own case came from.
    pub file: Option<PathBuf>,
}

impl Case {
    /// A case with no name: `moves` in the exercise's exact form, and the judge's output.
    pub fn judged(moves: &[Cell], messages: &Messages) -> Case {
        let lines: String = moves.iter().map(|cell| format!("{cell}\n")).collect();
        let input = (lines + "*\n").into_bytes();
        Case {
            name: String::new(),
            rule: Rule::of(moves),
            is_core: false,
            expected: judges_output(&input, messages).expect("the judge reads the exact form"),
            input,
            moves: Some(moves.to_vec()),
            file: None,
        }
    }

    pub fn has_no_moves(&self) -> bool {
        self.moves.as_ref().is_some_and(Vec::is_empty)
    }
}

/// The core suite, and after it any cases that are asked for.
pub fn generate(every_position: bool, random: usize, seed: u64, messages: &Messages) -> Vec<Case> {
    let core = core_playlists().into_iter().map(|(name, moves)| Case {
        name: name.to_owned(),
        is_core: true,
        ..Case::judged(&moves, messages)
    });
    let positions = every_position.then(seeded::every_position).into_iter().flatten();
    let random = (1..).zip(seeded::playlists(random, seed));
    let random = random.map(|(number, moves)| (format!("random-{number}"), moves));
    let added = positions.chain(random).map(|(label, moves)| Case {
        name: format!("{}-{label}", Rule::of(&moves).name()),
        ..Case::judged(&moves, messages)
    });
    core.chain(added).collect()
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

fn judges_output(input: &[u8], messages: &Messages) -> Result<Vec<u8>, JudgeError> {
    let mut output = Vec::new();
    let mut formatter = TextFormatter::new(&mut output, messages.clone(), false);
    judge_input(input, Options::default(), &mut formatter, &mut drop)?;
    Ok(output)
}

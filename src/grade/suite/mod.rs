//! Where cases come from.

pub mod case;
mod core;
mod custom;
mod layout;
mod pairing;
mod picker;
mod random;
pub mod rule;

pub use core::can_be_won;

pub use custom::from_folder;
use random::random_playlists;
pub use random::varied_playlists;

use crate::{
    formatter::Messages,
    grade::GradeError,
    parser::{Moves, parse_line},
    random::Random,
    rules::{Cell, perfect},
};
pub use case::Case;
pub use layout::Layout;
pub use rule::Rule;

/// The exercise's examples, which open every suite.
const EXAMPLES: [&str; 3] =
    ["1.1 2.1 1.2 3.1 1.3 3.3 3.2", "1.1 2.2 2.2 1.3 1.3", "1.2 3.3 1.3 1.1 2.1 2.2"];

/// What to add to the core suite.
#[derive(Clone, Copy)]
pub struct Extras {
    pub every_position: bool,
    pub random_cases: usize,
    pub seed: u64,
}

/// What a playlist tests, and its moves.
type Plan = (String, Vec<Cell>);

pub fn generate(extras: Extras, messages: &Messages) -> Result<Vec<Case>, GradeError> {
    let mut plans = core::plans();
    let core_plans = plans.len();
    if extras.every_position {
        let mut random = Random::new(0);
        plans.extend(perfect::positions().iter().map(|position| {
            (format!("position-{}", position.board()), picker::moves_to(*position, &mut random))
        }));
    }
    let random = (1..).zip(random_playlists(extras.random_cases, extras.seed));
    plans.extend(random.map(|(number, moves)| (format!("random-{number}"), moves)));

    let examples = (1..).zip(EXAMPLES).map(|(number, moves)| {
        let case = Case::judged(format!("example-{number}"), written(moves), messages)?;
        Ok(Case { is_example: true, is_core: true, ..case })
    });
    let planned = plans.into_iter().enumerate().map(|(index, (what, moves))| {
        let case = Case::judged(format!("{}-{what}", Rule::of(&moves).name()), moves, messages)?;
        Ok(Case { is_core: index < core_plans, ..case })
    });
    examples.chain(planned).collect()
}

/// The moves of `playlist`, if it is one game with no heading.
fn one_game(playlist: &[u8]) -> Option<Vec<Cell>> {
    let (mut cells, mut moves, mut ended) = (Vec::new(), Moves::default(), false);
    for line in playlist.split(|&byte| byte == b'\n') {
        parse_line(line, 3, &mut moves).ok()?;
        if ended && (moves.ends_game || !moves.squares.is_empty()) {
            return None;
        }
        ended |= moves.ends_game;
        cells.extend(moves.squares.iter().copied().filter_map(Cell::at));
    }
    Some(cells)
}

/// Moves written out in the source.
fn written(moves: &str) -> Vec<Cell> {
    one_game(moves.as_bytes()).expect("the source has only valid playlists")
}

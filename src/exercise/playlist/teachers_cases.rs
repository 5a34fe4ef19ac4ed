//! The playlist exercise with a teacher's own cases. Each case is worth a share of the mark, and a
//! failure is described without being traced to a rule.

use itertools::Itertools;

use super::compare::{MessageComparer, MessageComparison};
use super::constant::constant_mistake;
use super::diagnosis::{describe, shortest_like};
use super::playlist_result::PlaylistResult;
use super::presentation;
use super::runner::PlaylistRunner;
use super::suite::{Playlist, judges_output};
use super::unexpected_text::unexpected_text;
use crate::exercise::each_case::{self, RULE};
use crate::grader::interface::{Assessment, Case, Exercise, Mistake, Rubric, RunError, Runs};
use crate::parser::{Moves, parse_line};
use crate::rules::Cell;
use crate::text::excerpt;

/// The most moves in a playlist that is shrunk. Trying every pair of moves takes quadratic time.
const LONGEST_SHRINKABLE: usize = 300;

const BOARD_SIDE: u8 = 3;

pub struct OwnPlaylists {
    playlists: Vec<Playlist>,
    comparer: MessageComparer,
    must_be_exact: bool,
    rubric: Rubric,
}

/// If the case's expected output is not the judge's, a phrase that completes "the judge …".
pub fn disagreement(case: &Case, comparer: &MessageComparer) -> Option<String> {
    match judges_output(&case.input, comparer.messages()) {
        Ok(output) if comparer.is_exact(&case.expected, &output) => None,
        Ok(output) => Some(format!("prints `{}`", excerpt(output.trim_ascii()))),
        Err(error) => Some(format!("refuses the playlist at {error}")),
    }
}

/// Whether its input is in the exercise's exact form, which is all that a right program must read.
pub fn is_one_plain_game(case: &Case) -> bool {
    let plain = one_game(&case.input).map(|moves| Playlist::input_of(&moves));
    plain.is_some_and(|plain| plain.trim_ascii_end() == case.input.trim_ascii_end())
}

impl OwnPlaylists {
    /// The judge must have no [`disagreement`] to any of `cases`.
    pub fn new(cases: Vec<Case>, comparer: MessageComparer, must_be_exact: bool) -> OwnPlaylists {
        let rubric = each_case::rubric(cases.iter());
        let playlist = |case: Case| Playlist { moves: one_game(&case.input), case };
        let playlists = cases.into_iter().map(playlist).collect();
        OwnPlaylists { playlists, comparer, must_be_exact, rubric }
    }

    fn run_cases(&self, runner: &mut PlaylistRunner) -> Result<Vec<PlaylistResult>, RunError> {
        let cases = self.playlists.iter().map(|playlist| &playlist.case);
        let PlaylistRunner { runs, comparer, boilerplate, .. } = runner;
        each_case::run_each(*runs, cases, |index, run| {
            PlaylistResult::new(&self.playlists[index], &run, comparer, boilerplate)
        })
    }

    fn mistakes(
        &self,
        ran: &[&PlaylistResult],
        runner: &mut PlaylistRunner,
    ) -> Result<Vec<Mistake>, RunError> {
        if ran.iter().all(|result| result.example.has_crashed() && !result.has_messages()) {
            return Ok(Vec::from_iter(constant_mistake(ran, vec![RULE], &self.comparer)));
        }
        let failures = (ran.iter().filter(|result| !result.has_right_messages()))
            .sorted_by_key(|result| {
                (result.lenient_verdict(), result.moves.is_none(), result.input().len())
            })
            .unique_by(|result| {
                let messages = match &result.comparison {
                    Some(MessageComparison::Wrong { expected, got, .. }) => Some((expected, got)),
                    _ => None,
                };
                (result.lenient_verdict(), messages, result.example.case.is_hidden)
            });
        let failures =
            each_case::failures_to_show(failures, |result| result.example.case.is_hidden);
        let mistakes = failures.into_iter().map(|&failure| {
            let result = shrunk(failure, runner)?.unwrap_or_else(|| failure.clone());
            let text = match result.game(&self.comparer) {
                Some(game) => describe(&game, game.rule()),
                None => format!("The program fails the case `{}`.", result.example.case.name),
            };
            let mut example = result.explained(&self.comparer);
            // A game that was shrunk from a hidden one would give that away.
            example.case.is_hidden = failure.example.case.is_hidden;
            Ok(Mistake {
                id: None,
                text,
                topic: None,
                is_constant: false,
                rules: vec![RULE],
                example,
            })
        });
        mistakes.collect()
    }
}

impl Exercise for OwnPlaylists {
    fn rubric(&self) -> &Rubric {
        &self.rubric
    }

    fn gives_answers(&self, runs: &mut dyn Runs) -> Result<bool, RunError> {
        Ok(self
            .run_cases(&mut PlaylistRunner::new(runs, &self.comparer)?)?
            .iter()
            .any(PlaylistResult::has_messages))
    }

    fn assess(&self, runs: &mut dyn Runs) -> Result<Assessment, RunError> {
        let mut runner = PlaylistRunner::new(runs, &self.comparer)?;
        let results = self.run_cases(&mut runner)?;
        let ran = results.iter().collect_vec();
        runner.check_deterministic(&ran)?;
        let results = ran.iter().map(|result| result.case_result(self.must_be_exact));
        let cases = each_case::with_skipped(results, self.playlists.len());
        Ok(Assessment {
            earned: each_case::earned(&cases, self.must_be_exact),
            cases,
            mistakes: self.mistakes(&ran, &mut runner)?,
            notes: presentation::notes(&ran),
            presentation_example: presentation::example(&ran, &self.comparer),
            unexpected_text: unexpected_text(&ran, &mut runner)?,
            ..Assessment::default()
        })
    }
}

/// A shorter game that fails in the same way. `None` unless the case is one game, and still fails
/// when it is written with one move on each line.
fn shrunk(
    failure: &PlaylistResult,
    runner: &mut PlaylistRunner,
) -> Result<Option<PlaylistResult>, RunError> {
    let game = failure.game(runner.comparer);
    let game = game.filter(|game| game.moves.len() <= LONGEST_SHRINKABLE && !game.is_endless());
    let game = game.filter(|game| runner.play_game(&game.moves).as_ref() == Some(game));
    let shortest = game.map(|game| shortest_like(game, &mut |moves| runner.play_game(moves)));
    runner.check_no_error()?;
    shortest.map_or(Ok(None), |game| runner.run_moves(&game.moves))
}

/// The moves of `playlist`, if it has only the moves of one game.
fn one_game(playlist: &[u8]) -> Option<Vec<Cell>> {
    let (mut cells, mut moves, mut ended) = (Vec::new(), Moves::default(), false);
    for line in playlist.split(|&byte| byte == b'\n') {
        parse_line(line, BOARD_SIDE, &mut moves).ok()?;
        if ended && (moves.ends_game || !moves.squares.is_empty()) {
            return None;
        }
        ended |= moves.ends_game;
        cells.extend(moves.squares.iter().copied().filter_map(Cell::at));
    }
    Some(cells)
}

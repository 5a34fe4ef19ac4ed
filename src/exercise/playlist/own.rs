//! A teacher's own playlists. Each counts alone, and no mistake is named.

use itertools::Itertools;

use super::compare::{Comparer, Comparison};
use super::diagnosis::{failing_alike, tell};
use super::findings::{constant_mistake, has_messages, on_presentation};
use super::observation::Observation;
use super::observer::Observer;
use super::suite::{Playlist, judges_output};
use crate::exercise::each_case::{self, RULE};
use crate::grader::interface::{Assessment, Case, Exercise, Mistake, Obstacle, Rubric, Runs};
use crate::parser::{Moves, parse_line};
use crate::rules::Cell;
use crate::text::excerpt;

/// The most moves in a playlist that is shrunk. Trying every pair of moves takes quadratic time.
const LONGEST_SHRINKABLE: usize = 300;

pub struct OwnPlaylists {
    playlists: Vec<Playlist>,
    comparer: Comparer,
    must_be_exact: bool,
    rubric: Rubric,
}

/// What the judge has against `case`, in words that follow "the judge".
pub fn objection(case: &Case, comparer: &Comparer) -> Option<String> {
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
    /// The judge must have no [`objection`] to any of `cases`.
    pub fn new(cases: Vec<Case>, comparer: Comparer, must_be_exact: bool) -> OwnPlaylists {
        let rubric = each_case::rubric(cases.iter());
        let playlist = |case: Case| Playlist { moves: one_game(&case.input), case };
        let playlists = cases.into_iter().map(playlist).collect();
        OwnPlaylists { playlists, comparer, must_be_exact, rubric }
    }

    fn observe(&self, observer: &mut Observer) -> Result<Vec<Observation>, Obstacle> {
        let cases = self.playlists.iter().map(|playlist| &playlist.case);
        let Observer { runs, comparer, chatter, .. } = observer;
        each_case::run_each(*runs, cases, |index, run| {
            Observation::new(&self.playlists[index], &run, comparer, chatter)
        })
    }

    fn mistakes(
        &self,
        ran: &[&Observation],
        observer: &mut Observer,
    ) -> Result<Vec<Mistake>, Obstacle> {
        if ran.iter().all(|seen| seen.example.has_crashed() && !has_messages(seen)) {
            return Ok(Vec::from_iter(constant_mistake(ran, vec![RULE], &self.comparer)));
        }
        let failures = (ran.iter().filter(|seen| !seen.has_right_messages()))
            .sorted_by_key(|seen| (seen.verdict(false), seen.moves.is_none(), seen.input().len()))
            .unique_by(|seen| {
                let messages = match &seen.comparison {
                    Some(Comparison::Wrong { expected, got, .. }) => Some((expected, got)),
                    _ => None,
                };
                (seen.verdict(false), messages, seen.example.case.is_hidden)
            });
        let failures = each_case::failures_to_show(failures, |seen| seen.example.case.is_hidden);
        let mistakes = failures.into_iter().map(|&failure| {
            let seen = shrunk(failure, observer)?.unwrap_or_else(|| failure.clone());
            let text = match seen.game(&self.comparer) {
                Some(game) => tell(&game, game.rule()),
                None => format!("The program fails the case `{}`.", seen.example.case.name),
            };
            let mut example = seen.explained(&self.comparer);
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

    fn plays(&self, runs: &mut dyn Runs) -> Result<bool, Obstacle> {
        Ok(self.observe(&mut Observer::new(runs, &self.comparer)?)?.iter().any(has_messages))
    }

    fn assess(&self, runs: &mut dyn Runs) -> Result<Assessment, Obstacle> {
        let mut observer = Observer::new(runs, &self.comparer)?;
        let observed = self.observe(&mut observer)?;
        let ran = observed.iter().collect_vec();
        observer.check_steady(&ran)?;
        let results =
            ran.iter().map(|it| (it.verdict(self.must_be_exact), it.example.ending.clone()));
        let cases = each_case::with_skipped(results, self.playlists.len());
        Ok(Assessment {
            earned: each_case::earned(&cases, self.must_be_exact),
            cases,
            mistakes: self.mistakes(&ran, &mut observer)?,
            ..on_presentation(&ran, &mut observer)?
        })
    }
}

/// A shorter game that fails alike. `None` unless the case is one game that still fails when it is
/// written in the exercise's own form.
fn shrunk(failure: &Observation, observer: &mut Observer) -> Result<Option<Observation>, Obstacle> {
    let game = failure.game(observer.comparer);
    let game = game.filter(|game| game.moves.len() <= LONGEST_SHRINKABLE && !game.is_endless());
    let game = game.filter(|game| observer.ask(&game.moves).as_ref() == Some(game));
    let shortest = game.map(|game| failing_alike(game, &mut |moves| observer.ask(moves)));
    observer.check_asked()?;
    shortest.map_or(Ok(None), |game| observer.play(&game.moves))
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

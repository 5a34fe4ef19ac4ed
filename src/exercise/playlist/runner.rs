//! Runs playlists on one program. Once a playlist has timed out, the others that need its rule are
//! skipped, since each would take the whole time limit.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::compare::MessageComparer;
use super::diagnosis::Game;
use super::playlist_result::PlaylistResult;
use super::suite::{Playlist, Rule};
use crate::grader::interface::{Ending, Run, RunError, Runs, Verdict};
use crate::rules::Cell;

/// X wins on the top row.
const A_WIN: [Cell; 5] = [Cell::ALL[0], Cell::ALL[3], Cell::ALL[1], Cell::ALL[4], Cell::ALL[2]];

pub struct PlaylistRunner<'a> {
    pub runs: &'a mut dyn Runs,
    pub comparer: &'a MessageComparer,
    /// The banners and prompts that the program prints in every game.
    pub boilerplate: Vec<String>,
    /// The rules of the playlists that have timed out.
    timed_out_rules: BTreeSet<Rule>,
    /// The games that were run outside the suite, and those that timed out. They are never skipped,
    /// since their result is known.
    played: HashMap<Vec<Cell>, PlaylistResult>,
    /// The first error that [`PlaylistRunner::play_game`] met.
    error: Option<RunError>,
}

impl<'a> PlaylistRunner<'a> {
    /// Learns what the program prints besides its messages.
    pub fn new(
        runs: &'a mut dyn Runs,
        comparer: &'a MessageComparer,
    ) -> Result<PlaylistRunner<'a>, RunError> {
        let on_empty = runs.run(&Playlist::input_of(&[]))?;
        let boilerplate = comparer.learn_boilerplate(on_empty.redacted_stdout(), || {
            let run = runs.run(&Playlist::input_of(&A_WIN))?;
            let has_ended = !matches!(run.ending, Ending::Timeout | Ending::Flood);
            Ok::<_, RunError>(has_ended.then(|| run.redacted_stdout().to_vec()))
        })?;
        let (timed_out_rules, played) = (BTreeSet::new(), HashMap::new());
        Ok(PlaylistRunner { runs, comparer, boilerplate, timed_out_rules, played, error: None })
    }

    /// What the program does on each playlist, or `None` where it is skipped.
    pub fn run_all(
        &mut self,
        playlists: &[&Playlist],
    ) -> Result<Vec<Option<PlaylistResult>>, RunError> {
        // A program that times out on two such different games will do so on any.
        if self.times_out_on(&[])? && self.times_out_on(&A_WIN)? {
            self.timed_out_rules.extend(Rule::ALL);
        }
        self.prefetch(playlists)?;
        let mut results = Vec::new();
        for (index, playlist) in playlists.iter().enumerate() {
            let rules_before = self.timed_out_rules.len();
            results.push(self.run_playlist(playlist)?);
            let has_a_new_timeout = self.timed_out_rules.len() > rules_before;
            if has_a_new_timeout {
                self.prefetch(&playlists[index + 1..])?;
            }
        }
        Ok(results)
    }

    fn interpret(&self, playlist: &Playlist, run: &Run) -> PlaylistResult {
        PlaylistResult::new(playlist, run, self.comparer, &self.boilerplate)
    }

    /// Runs a game that need not be in the suite. `None` if it is skipped.
    pub fn run_moves(&mut self, moves: &[Cell]) -> Result<Option<PlaylistResult>, RunError> {
        let playlist_result =
            self.run_playlist(&Playlist::judged(moves, self.comparer.messages()))?;
        self.played.extend(playlist_result.clone().map(|result| (moves.to_vec(), result)));
        Ok(playlist_result)
    }

    /// Like [`PlaylistRunner::run_moves`], for the diagnosis, which does not handle errors. After an
    /// error no new game is run, and [`PlaylistRunner::check_no_error`] returns that error.
    pub fn play_game(&mut self, moves: &[Cell]) -> Option<Game> {
        if self.error.is_none() && !self.played.contains_key(moves) {
            self.error = self.run_moves(moves).err();
        }
        self.played.get(moves)?.game(self.comparer)
    }

    pub fn check_no_error(&mut self) -> Result<(), RunError> {
        self.error.take().map_or(Ok(()), Err)
    }

    /// Fails if the program gives other messages when some of its faulty runs are repeated.
    pub fn check_deterministic(&mut self, results: &[&PlaylistResult]) -> Result<(), RunError> {
        let faulty = results.iter().filter(|result| result.lenient_verdict() != Verdict::Ok);
        let faulty = faulty.sorted_by_key(|result| result.lenient_verdict());
        // One run of each kind of failure is repeated before a second of any.
        let unlike =
            faulty.clone().unique_by(|result| (result.lenient_verdict(), &result.wrong_messages));
        let inputs = unlike.chain(faulty).map(|result| result.input()).unique().collect_vec();
        let messages =
            |run: &Run| self.comparer.messages_in(run.redacted_stdout(), &self.boilerplate);
        self.runs.check_deterministic(&inputs, &|first, again| messages(first) == messages(again))
    }

    fn times_out_on(&mut self, moves: &[Cell]) -> Result<bool, RunError> {
        let result = self.run_moves(moves)?;
        Ok(result.is_some_and(|result| result.example.ending == Ending::Timeout))
    }

    /// Prefetching stops at a timeout, so it has to be started again after one.
    fn prefetch(&mut self, playlists: &[&Playlist]) -> Result<(), RunError> {
        let to_run = playlists.iter().filter(|it| !self.is_skipped(it) && self.known(it).is_none());
        let inputs = to_run.map(|playlist| &playlist.case.input[..]).collect_vec();
        self.runs.prefetch(&inputs)
    }

    fn run_playlist(&mut self, playlist: &Playlist) -> Result<Option<PlaylistResult>, RunError> {
        if self.is_skipped(playlist) {
            return Ok(None);
        }
        let run = self.runs.run(&playlist.case.input)?;
        let result = self.interpret(playlist, &run);
        if let (Ending::Timeout, Some(moves)) = (&run.ending, &playlist.moves) {
            self.timed_out_rules.insert(Rule::of(moves));
            self.played.insert(moves.clone(), result.clone());
        }
        Ok(Some(result))
    }

    fn known(&self, playlist: &Playlist) -> Option<&PlaylistResult> {
        self.played.get(playlist.moves.as_ref()?)
    }

    /// Whether it needs a rule on which the program has timed out.
    fn is_skipped(&self, playlist: &Playlist) -> bool {
        let mut needed = playlist.moves.iter().flat_map(|moves| Rule::needed_by(moves));
        needed.any(|rule| self.timed_out_rules.contains(&rule)) && self.known(playlist).is_none()
    }
}

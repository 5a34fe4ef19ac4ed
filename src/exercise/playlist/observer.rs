//! Plays playlists on a program, and spares it those that are like one that has timed out.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::compare::Comparer;
use super::diagnosis::Game;
use super::observation::Observation;
use super::suite::{Playlist, Rule};
use crate::grader::interface::{Ending, Obstacle, Run, Runs, Verdict};
use crate::rules::Cell;

/// X wins on the top row.
const A_WIN: [Cell; 5] = [Cell::ALL[0], Cell::ALL[3], Cell::ALL[1], Cell::ALL[4], Cell::ALL[2]];

pub struct Observer<'a> {
    pub runs: &'a mut dyn Runs,
    pub comparer: &'a Comparer,
    /// The banners and prompts that the program prints in every game.
    pub chatter: Vec<String>,
    /// The rules of the playlists that have timed out.
    hung: BTreeSet<Rule>,
    played: HashMap<Vec<Cell>, Observation>,
    /// What stopped a game that [`Observer::ask`] was asked for.
    obstacle: Option<Obstacle>,
}

impl<'a> Observer<'a> {
    /// Learns what the program prints besides its messages.
    pub fn new(runs: &'a mut dyn Runs, comparer: &'a Comparer) -> Result<Observer<'a>, Obstacle> {
        let on_empty = runs.run(&Playlist::input_of(&[]))?;
        let chatter = comparer.learn_chatter(on_empty.shown_stdout(), || {
            let run = runs.run(&Playlist::input_of(&A_WIN))?;
            let has_ended = !matches!(run.ending, Ending::Timeout | Ending::Flood);
            Ok::<_, Obstacle>(has_ended.then(|| run.shown_stdout().to_vec()))
        })?;
        let (hung, played) = (BTreeSet::new(), HashMap::new());
        Ok(Observer { runs, comparer, chatter, hung, played, obstacle: None })
    }

    /// What the program does on each playlist, or `None` where it is skipped. The first has no moves.
    pub fn observe_all(
        &mut self,
        playlists: &[&Playlist],
    ) -> Result<Vec<Option<Observation>>, Obstacle> {
        // An unlike game tells a program that always hangs from one that hangs on one rule.
        if self.play(&[])?.is_some_and(|empty| empty.example.ending == Ending::Timeout)
            && self.play(&A_WIN)?.is_some_and(|win| win.example.ending == Ending::Timeout)
        {
            self.hung.extend(Rule::ALL);
        }
        let mut observations = Vec::new();
        let mut ahead_since = None;
        for (index, playlist) in playlists.iter().enumerate() {
            if ahead_since.replace(self.hung.len()) != Some(self.hung.len()) {
                let to_run = playlists[index..].iter().filter(|it| !self.is_spared(it));
                let inputs =
                    to_run.filter(|it| self.known(it).is_none()).map(|it| &it.case.input[..]);
                self.runs.run_ahead(&inputs.collect_vec())?;
            }
            observations.push(self.observe(playlist)?);
        }
        Ok(observations)
    }

    pub fn read(&self, playlist: &Playlist, run: &Run) -> Observation {
        Observation::new(playlist, run, self.comparer, &self.chatter)
    }

    /// One more game. `None` if it is skipped.
    pub fn play(&mut self, moves: &[Cell]) -> Result<Option<Observation>, Obstacle> {
        let observation = self.observe(&Playlist::judged(moves, self.comparer.messages()))?;
        self.played.extend(observation.clone().map(|seen| (moves.to_vec(), seen)));
        Ok(observation)
    }

    /// [`Observer::play`] for the diagnosis, which knows of no obstacle. The first one waits for
    /// [`Observer::check_asked`].
    pub fn ask(&mut self, moves: &[Cell]) -> Option<Game> {
        if self.obstacle.is_none() && !self.played.contains_key(moves) {
            self.obstacle = self.play(moves).err();
        }
        self.played.get(moves)?.game(self.comparer)
    }

    pub fn check_asked(&mut self) -> Result<(), Obstacle> {
        self.obstacle.take().map_or(Ok(()), Err)
    }

    /// Fails if the program gives other messages when some of its faulty runs are repeated.
    pub fn check_steady(&mut self, observations: &[&Observation]) -> Result<(), Obstacle> {
        let faulty = observations.iter().filter(|seen| seen.verdict(false) != Verdict::Ok);
        let faulty = faulty.sorted_by_key(|seen| seen.verdict(false));
        let unlike = faulty.clone().unique_by(|seen| (seen.verdict(false), &seen.wrong_messages));
        let inputs = unlike.chain(faulty).map(|seen| seen.input()).unique().collect_vec();
        let messages = |run: &Run| self.comparer.messages_in(run.shown_stdout(), &self.chatter);
        self.runs.check_steady(&inputs, &|first, again| messages(first) == messages(again))
    }

    fn observe(&mut self, playlist: &Playlist) -> Result<Option<Observation>, Obstacle> {
        if self.is_spared(playlist) {
            return Ok(None);
        }
        let run = self.runs.run(&playlist.case.input)?;
        let seen = self.read(playlist, &run);
        if let (Ending::Timeout, Some(moves)) = (&run.ending, &playlist.moves) {
            self.hung.insert(Rule::of(moves));
            self.played.insert(moves.clone(), seen.clone());
        }
        Ok(Some(seen))
    }

    fn known(&self, playlist: &Playlist) -> Option<&Observation> {
        self.played.get(playlist.moves.as_ref()?)
    }

    /// Whether it needs a rule on which the program has timed out.
    fn is_spared(&self, playlist: &Playlist) -> bool {
        let needed = playlist.moves.iter().flat_map(|moves| Rule::needed_by(moves));
        { needed }.any(|rule| self.hung.contains(&rule)) && self.known(playlist).is_none()
    }
}

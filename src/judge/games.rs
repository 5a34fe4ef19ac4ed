//! The judge as an iterator, for programs that want results and not text.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};
use std::iter::FusedIterator;
use std::mem::take;

use super::main_loop::Judge;
use super::{JudgeError, Options};
use crate::formatter::{FailedMoves, Formatter, Message, Messages, Update};
use crate::input::Lines;
use crate::rules::{Board, Event, Player, Status, Tally};

/// Judges the games in `input` one by one, as the `triqui` command does.
///
/// It ends after an error, unless the playlist is at fault and `options` say to keep going.
///
/// ```
/// use triqui::{Options, Status, Player, games};
///
/// let list = "1.1 2.2\n4.4\n1.1\n";
/// let results: Vec<_> = games(list.as_bytes(), Options::default().lines(true).keep_going(true))
///     .map(|game| game.map(|game| game.status()).ok())
///     .collect();
/// assert_eq!(results, [Some(Status::ToMove(Player::X)), None, Some(Status::ToMove(Player::O))]);
/// ```
pub fn games<R: Read>(input: R, options: Options) -> Games<R> {
    let lines = Lines::exact_if(input, options.strict);
    Games { lines, judge: Judge::new(options, Collector::default()), has_ended: false }
}

/// The iterator that [`games`] returns.
///
/// ```
/// let mut games = triqui::games("* \n*".as_bytes(), Default::default());
/// assert_eq!(games.by_ref().count(), 2);
/// assert!(games.next().is_none());
/// ```
pub struct Games<R> {
    lines: Lines<R>,
    judge: Judge<Collector>,
    has_ended: bool,
}

impl<R: Read> Iterator for Games<R> {
    type Item = Result<JudgedGame, JudgeError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.judge.formatter.results.is_empty() && !self.has_ended {
            let stepped = self.judge.step(&mut self.lines);
            self.has_ended = !matches!(stepped, Ok(true));
            if self.has_ended {
                self.judge.formatter.abandon_game(stepped.err());
            }
        }
        self.judge.formatter.results.pop_front()
    }
}

impl<R: Read> FusedIterator for Games<R> {}

/// The result of one valid game.
///
/// ```
/// use triqui::{Outcome, Player, Status, games};
///
/// let playlist = "row,col\n1.1 1.1 2.1 1.2 2.2 1.3 3.3 *";
/// let game = games(playlist.as_bytes(), Default::default()).next().unwrap()?;
/// assert_eq!(game.status(), Status::Over(Outcome::Win(Player::X)));
/// assert_eq!(game.board().to_string(), "111220000");
/// assert_eq!(game.failed_moves().collect::<Vec<_>>(), [Player::O]);
/// assert_eq!((game.line(), game.extra_moves()), (2, 1));
/// # Ok::<(), triqui::JudgeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct JudgedGame {
    tally: Tally,
    failed_moves: FailedMoves,
}

impl JudgedGame {
    /// How the game stood at its `*`.
    pub fn status(&self) -> Status {
        self.tally.referee.status()
    }

    /// The marks that were placed.
    pub fn board(&self) -> Board {
        self.tally.referee.board()
    }

    /// The line where the game starts, from 1.
    pub fn line(&self) -> u64 {
        self.tally.line
    }

    /// Who made each failed move, in order.
    pub fn failed_moves(&self) -> impl Iterator<Item = Player> {
        self.failed_moves.iter()
    }

    /// How many moves followed the end of the game.
    pub fn extra_moves(&self) -> u64 {
        self.tally.extra_moves
    }

    /// The lines that the command prints for this game, in these words.
    ///
    /// ```
    /// use triqui::{Wording, games};
    ///
    /// let game = games("1.1 1.1 *".as_bytes(), Default::default()).next().unwrap()?;
    /// let text = game.display(&Wording::Example.into()).to_string();
    /// assert_eq!(text, "Failed O move\nWaiting for play ...\n");
    /// # Ok::<(), triqui::JudgeError>(())
    /// ```
    pub fn display<'a>(&'a self, messages: &'a Messages) -> impl fmt::Display + 'a {
        let all = self.failed_moves().map(Message::failed).chain(self.tally.closing_messages());
        all.flat_map(|message| [messages.text(message), "\n"]).collect::<String>()
    }
}

/// A formatter that keeps values in place of writing text.
#[derive(Default)]
struct Collector {
    results: VecDeque<Result<JudgedGame, JudgeError>>,
    /// Of the game in progress.
    failed_moves: FailedMoves,
}

impl Collector {
    fn abandon_game(&mut self, error: Option<JudgeError>) {
        self.failed_moves = FailedMoves::default();
        self.results.extend(error.map(Err));
    }
}

impl Formatter for Collector {
    fn show(&mut self, update: Update) -> io::Result<()> {
        match update {
            Update::Played(_, _, Event::Failed(player)) => self.failed_moves.push(player),
            Update::Ended(&tally) => self
                .results
                .push_back(Ok(JudgedGame { tally, failed_moves: take(&mut self.failed_moves) })),
            Update::Error(error) => self.abandon_game(Some(JudgeError::Invalid(error))),
            _ => {}
        }
        Ok(())
    }
}

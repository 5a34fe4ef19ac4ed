//! The types that the diagnosis works on. The main one is a [`Game`]: some moves, and the messages
//! that a program printed for them.

use std::fmt;

use crate::exercise::playlist::compare::Meaning;
use crate::exercise::playlist::suite::Rule;
use crate::formatter::Message;
use crate::rules::{Board, Cell, Event, Player, Tally};

pub const RESULT_MESSAGES: [Message; 4] =
    [Message::XWins, Message::OWins, Message::Tie, Message::Waiting];
pub const FAILED_MOVE_MESSAGES: [Message; 2] = [Message::XFailed, Message::OFailed];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub moves: Vec<Cell>,
    /// The program's messages, with their presentation left out.
    pub printed: Vec<Meaning>,
    /// Why the program stopped, if its messages are wrong and it did not end normally.
    pub bad_end: Option<BadEnd>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadEnd {
    /// It crashed, or ended with a failing status and text on standard error.
    Error,
    Timeout,
    Flood,
}

/// Runs the program on some moves. `None` if that game was skipped.
pub type PlayGame<'a> = dyn FnMut(&[Cell]) -> Option<Game> + 'a;

/// The program's games on a suite.
#[derive(Clone, Copy)]
pub struct SuiteGames<'a> {
    pub core: &'a [Game],
    /// The cases that a teacher added to the core suite.
    pub added: &'a [Game],
}

impl<'a> SuiteGames<'a> {
    pub fn all(self) -> impl Iterator<Item = &'a Game> + Clone {
        self.core.iter().chain(self.added)
    }
}

/// A mistake, the rules that it costs, and a short game that shows it.
#[derive(Debug)]
pub struct Diagnosis {
    pub id: Option<String>,
    pub text: String,
    pub rules: Vec<Rule>,
    pub example: Game,
}

impl Game {
    /// These moves with the right messages.
    pub fn judged(moves: &[Cell]) -> Game {
        let tally = Tally::of(moves);
        let failures = failed_moves(moves).map(|(player, _)| Message::failed(player));
        let printed = failures.chain(tally.closing_messages()).map(Meaning::Message);
        Game { moves: moves.to_vec(), printed: printed.collect(), bad_end: None }
    }

    /// The same moves, with the judge's messages.
    pub fn expected(&self) -> Game {
        Game::judged(&self.moves)
    }

    pub fn is_right(&self) -> bool {
        self.printed == self.expected().printed
    }

    /// Whether triqui had to end the program. Then none of its messages are known.
    pub fn is_endless(&self) -> bool {
        matches!(self.bad_end, Some(BadEnd::Timeout | BadEnd::Flood))
    }

    pub fn rule(&self) -> Rule {
        Rule::of(&self.moves)
    }

    /// Orders games so that each rule is first seen with no other rule in the way.
    pub fn complexity(&self) -> (u8, usize) {
        (self.rule().layer(), self.moves.len())
    }

    pub fn tally(&self) -> Tally {
        Tally::of(&self.moves)
    }

    pub fn board(&self) -> Board {
        self.tally().referee.board()
    }

    /// The right one of [`RESULT_MESSAGES`] for these moves.
    pub fn result_message(&self) -> Message {
        self.tally().verdict()
    }

    pub fn did_print(&self, message: Message) -> bool {
        self.printed.contains(&Meaning::Message(message))
    }

    /// The program's messages that are among `kinds`, in order.
    pub fn printed_among(&self, kinds: &[Message]) -> Vec<Message> {
        let kind = |printed| kinds.iter().copied().find(|&kind| Meaning::Message(kind) == printed);
        self.printed.iter().copied().filter_map(kind).collect()
    }
}

pub fn failed_moves(moves: &[Cell]) -> impl Iterator<Item = (Player, Cell)> {
    let mut tally = Tally::default();
    moves.iter().filter_map(move |&cell| match tally.play(cell) {
        Event::Failed(player) => Some((player, cell)),
        _ => None,
    })
}

/// Words that follow "The program".
impl fmt::Display for BadEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BadEnd::Error => f.write_str("stops with an error"),
            BadEnd::Timeout => f.write_str("runs out of time"),
            BadEnd::Flood => f.write_str("prints over 1 MiB"),
        }
    }
}

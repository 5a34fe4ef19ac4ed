//! A playlist, and what a program said to it.

use std::fmt;
use std::time::Duration;

use crate::formatter::{Message, Messages};
use crate::grade::compare::Meaning;
use crate::grade::observe::{Example, Observation};
use crate::grade::run::Ending;
use crate::grade::suite::Rule;
use crate::rules::{Board, Cell, Event, Player, Tally};

pub const VERDICTS: [Message; 4] = [Message::XWins, Message::OWins, Message::Tie, Message::Waiting];
pub const FAILURES: [Message; 2] = [Message::XFailed, Message::OFailed];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub moves: Vec<Cell>,
    /// The program's messages, with their presentation left out.
    pub said: Vec<Meaning>,
    /// Why the program stopped, if its messages are wrong and it did not end normally.
    pub stop: Option<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It crashed, or ended with a failing status and text on standard error.
    Error,
    Timeout(Duration),
    Flood,
}

/// Plays some moves on the program. `None` means that nothing is known about that game.
pub type Ask<'a> = dyn FnMut(&[Cell]) -> Option<Game> + 'a;

impl Game {
    /// The game as the judge plays it.
    pub fn judged(moves: &[Cell]) -> Game {
        let tally = Tally::of(moves);
        let failures = failed_moves(moves).map(|(player, _)| Message::failed(player));
        let said = failures.chain(tally.closing_messages()).map(Meaning::Message);
        Game { moves: moves.to_vec(), said: said.collect(), stop: None }
    }

    /// The game as a program played it. `None` if the case is not one game.
    pub fn observed(example: &Example, messages: &Messages, timeout: Duration) -> Option<Game> {
        let right = Game::judged(example.case.moves.as_ref()?);
        if example.seen.has_right_messages() {
            return Some(right);
        }
        let mut said = example.seen.wrong_messages.clone();
        // Of two messages that have the same text, a program is taken to mean the right one.
        for pair in said.iter_mut().zip(right.said) {
            if let (Meaning::Message(got), Meaning::Message(wanted)) = pair
                && messages.text(*got) == messages.text(wanted)
            {
                *got = wanted;
            }
        }
        Some(Game { moves: right.moves, said, stop: Stop::of(&example.seen, timeout) })
    }

    /// The same moves, with the judge's messages.
    pub fn right(&self) -> Game {
        Game::judged(&self.moves)
    }

    pub fn is_right(&self) -> bool {
        self.said == self.right().said
    }

    /// Whether triqui had to end the program. Then none of its messages are known.
    pub fn is_endless(&self) -> bool {
        matches!(self.stop, Some(Stop::Timeout(_) | Stop::Flood))
    }

    pub fn rule(&self) -> Rule {
        Rule::of(&self.moves)
    }

    /// Orders games so that each rule is first seen with no other rule in the way.
    pub fn complexity(&self) -> (Rule, usize) {
        (self.rule().max(Rule::Waiting), self.moves.len())
    }

    pub fn tally(&self) -> Tally {
        Tally::of(&self.moves)
    }

    pub fn board(&self) -> Board {
        self.tally().referee.board()
    }

    /// The judge's verdict.
    pub fn verdict(&self) -> Message {
        self.tally().verdict()
    }

    pub fn has(&self, message: Message) -> bool {
        self.said.contains(&Meaning::Message(message))
    }

    /// The program's messages that are among `kinds`, in order.
    pub fn among(&self, kinds: &[Message]) -> Vec<Message> {
        let kind = |said| kinds.iter().copied().find(|&kind| Meaning::Message(kind) == said);
        self.said.iter().copied().filter_map(kind).collect()
    }
}

pub fn failed_moves(moves: &[Cell]) -> impl Iterator<Item = (Player, Cell)> {
    let mut tally = Tally::default();
    moves.iter().filter_map(move |&cell| match tally.play(cell) {
        Event::Failed(player) => Some((player, cell)),
        _ => None,
    })
}

impl Stop {
    pub fn of(seen: &Observation, timeout: Duration) -> Option<Stop> {
        match seen.ending {
            Ending::Timeout => Some(Stop::Timeout(timeout)),
            Ending::Flood => Some(Stop::Flood),
            _ => seen.has_crashed().then_some(Stop::Error),
        }
    }
}

/// Words that follow "Your program".
impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Stop::Error => f.write_str("stops with an error"),
            Stop::Timeout(limit) => write!(f, "takes over {} s", limit.as_secs_f64()),
            Stop::Flood => f.write_str("prints over 1 MiB"),
        }
    }
}

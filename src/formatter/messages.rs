//! The texts that the judge prints: the exercise's two wordings, or a teacher's own.

use crate::rules::{Outcome, Player, Status, Tally};

/// The exercise words a failed move in two ways; its other messages are the same in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wording {
    /// `Failed movement of X` and `Failed movement of O`, as in the exercise's statement.
    #[default]
    Statement,
    /// `X's failed move` and `Failed O move`, as in its second example.
    Example,
}

/// One of the things that the judge can say.
///
/// ```
/// use triqui::{Message, Messages};
///
/// assert_eq!(Messages::default().text(Message::Waiting), "Waiting for play ...");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Message {
    /// X has a line.
    XWins,
    /// O has a line.
    OWins,
    /// The board is full, with no line.
    Tie,
    /// The game is unfinished.
    Waiting,
    /// Moves followed the end of the game.
    Restart,
    /// X moved on a taken cell.
    XFailed,
    /// O moved on a taken cell.
    OFailed,
    /// The game cannot be read.
    Invalid,
}

impl Message {
    pub(crate) const ALL: [Message; 8] = {
        use Message::*;
        [XWins, OWins, Tie, Waiting, Restart, XFailed, OFailed, Invalid]
    };

    pub(crate) fn failed(player: Player) -> Message {
        match player {
            Player::X => Message::XFailed,
            Player::O => Message::OFailed,
        }
    }

    pub(crate) fn verdict(status: Status) -> Message {
        match status {
            Status::Over(Outcome::Win(Player::X)) => Message::XWins,
            Status::Over(Outcome::Win(Player::O)) => Message::OWins,
            Status::Over(Outcome::Tie) => Message::Tie,
            Status::ToMove(_) => Message::Waiting,
        }
    }

    fn in_wording(self, wording: Wording) -> &'static str {
        match (self, wording) {
            (Message::XWins, _) => "The winner is: X",
            (Message::OWins, _) => "The winner is: O",
            (Message::Tie, _) => "Tie",
            (Message::Waiting, _) => "Waiting for play ...",
            (Message::Restart, _) => "Restart the game",
            (Message::XFailed, Wording::Statement) => "Failed movement of X",
            (Message::OFailed, Wording::Statement) => "Failed movement of O",
            (Message::XFailed, Wording::Example) => "X's failed move",
            (Message::OFailed, Wording::Example) => "Failed O move",
            (Message::Invalid, _) => "Invalid playlist",
        }
    }
}

/// A text for each [`Message`]: a [`Wording`]'s, or your own.
///
/// ```
/// use triqui::{Message, Messages, Wording};
///
/// let messages = Messages::from(Wording::Example).with(Message::Tie, "Empate");
/// assert_eq!([Message::Tie, Message::OFailed].map(|m| messages.text(m)), ["Empate", "Failed O move"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Messages([String; Message::ALL.len()]);

impl Messages {
    /// The text of `message`, without a line end.
    pub fn text(&self, message: Message) -> &str {
        &self.0[message as usize]
    }

    /// These messages, with `text` for one of them. It should be one line.
    #[must_use]
    pub fn with(mut self, message: Message, text: impl Into<String>) -> Messages {
        self.0[message as usize] = text.into();
        self
    }
}

impl Default for Messages {
    fn default() -> Messages {
        Wording::default().into()
    }
}

impl From<Wording> for Messages {
    fn from(wording: Wording) -> Messages {
        Messages(Message::ALL.map(|message| message.in_wording(wording).to_owned()))
    }
}

impl Tally {
    pub fn verdict(&self) -> Message {
        Message::verdict(self.referee.status())
    }

    /// What is said after the verdict.
    #[inline]
    pub fn afterword(&self) -> Option<Message> {
        (self.extra_moves > 0).then_some(Message::Restart)
    }

    /// What is said at the game's `*`.
    pub fn closing_messages(&self) -> impl Iterator<Item = Message> {
        [self.verdict()].into_iter().chain(self.afterword())
    }
}

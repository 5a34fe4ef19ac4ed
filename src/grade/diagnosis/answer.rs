use crate::{
    formatter::Message,
    grade::compare::Meaning,
    rules::{Cell, Event, Tally},
};

/// What a program says to some moves, with its presentation left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Says(Vec<Meaning>),
    /// It ran out of time, or flooded its output.
    Endless,
}

/// Moves, and the program's answer to them.
pub type Evidence = (Vec<Cell>, Answer);

/// Asks the program about some moves. `None` means that it is no longer being run.
pub type Ask<'a> = dyn FnMut(&[Cell]) -> Option<Answer> + 'a;

impl Answer {
    /// The judge's answer.
    pub fn right(moves: &[Cell]) -> Answer {
        let (mut game, mut messages) = (Tally::default(), Vec::new());
        for &cell in moves {
            if let Event::Failed(player) = game.play(cell) {
                messages.push(Message::failed(player));
            }
        }
        messages.push(game.verdict());
        messages.extend((game.extra_moves > 0).then_some(Message::Restart));
        Answer::Says(messages.into_iter().map(Meaning::Message).collect())
    }

    pub fn messages(&self) -> &[Meaning] {
        match self {
            Answer::Says(messages) => messages,
            Answer::Endless => &[],
        }
    }

    /// Its messages that are among `kinds`, in order.
    pub fn among(&self, kinds: &[Message]) -> Vec<Message> {
        let known = self.messages().iter().filter_map(|meaning| match meaning {
            Meaning::Message(message) => Some(*message),
            Meaning::Other(_) | Meaning::Mistaken => None,
        });
        known.filter(|message| kinds.contains(message)).collect()
    }

    pub fn has(&self, message: Message) -> bool {
        self.messages().contains(&Meaning::Message(message))
    }
}

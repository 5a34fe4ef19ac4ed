//! Judges games that have no failed or late move, each in one step.

use std::io;

use crate::formatter::{Formatter, Update};
use crate::parser::{GameShapes, Syntax};
use crate::rules::{Referee, Tally};

/// A try that takes fewer games than this costs more than it saves.
const WORTHWHILE: u64 = 4;
const LONGEST_PAUSE: u32 = 1024;

/// The fast path for the games of one input. It pauses while they are careless or irregular.
pub struct WholeGames {
    shapes: GameShapes,
    /// How many games pass between two tries, and how many are still to pass.
    pause: u32,
    left_of_pause: u32,
}

impl WholeGames {
    pub fn new(syntax: Syntax) -> WholeGames {
        WholeGames { shapes: GameShapes::new(syntax), pause: 0, left_of_pause: 0 }
    }

    /// Counts a game that went line by line. Returns whether to try whole games after it.
    #[inline(always)]
    pub fn is_due(&mut self) -> bool {
        self.left_of_pause = self.left_of_pause.saturating_sub(1);
        self.left_of_pause == 0
    }

    /// Takes games from `text`, which follows line `number`, for as long as it can. Returns the
    /// rest, and the number of the last line taken.
    #[inline(never)]
    pub fn take<'a>(
        &mut self,
        mut text: &'a [u8],
        mut number: u64,
        formatter: &mut impl Formatter,
    ) -> io::Result<(&'a [u8], u64)> {
        let mut taken = 0;
        while let Some((shape, moves)) = self.shapes.read(text)
            && let Some(referee) = Referee::after_placing(moves)
        {
            let line = number + u64::from(shape.lines_before_first_move) + 1;
            formatter.show(Update::Ended(&Tally { referee, line, ..Tally::default() }))?;
            text = &text[shape.length.into()..];
            number += u64::from(shape.lines);
            taken += 1;
        }
        // Learning is slow, and a lone odd game is not worth it.
        if taken == 0 {
            self.shapes.learn(text);
        }
        self.pause = if taken < WORTHWHILE { LONGEST_PAUSE.min(2 * self.pause + 1) } else { 0 };
        self.left_of_pause = self.pause;
        Ok((text, number))
    }
}

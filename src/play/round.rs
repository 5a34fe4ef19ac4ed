//! One round, as the person sees it: the rules, the moves, the board and the result.

use std::{
    cmp::Ordering,
    io::{self, Read, Write},
};

use super::{
    Level, PlayError, Score, Settings, Size,
    answer::{self, BadAnswer},
    console::{Console, is_word},
    position::Position,
};
use crate::{
    random::Random,
    render::{self, Highlight, Look, STRONG, styled},
    rules::{Player, Square},
};

/// A larger board leaves no room for blank lines on a terminal of 24 rows.
const LARGEST_ROOMY_SIZE: u8 = 17;

pub struct Round<'a, R, W> {
    console: &'a mut Console<R, W>,
    settings: &'a Settings,
    position: Position,
    last_move: Option<Square>,
    /// The person's side in the game, where X moves first. Their letter is only for show.
    seat: Player,
    letter: Player,
    pub used_a_hint: bool,
}

impl<'a, R: Read, W: Write> Round<'a, R, W> {
    pub fn new(
        console: &'a mut Console<R, W>,
        settings: &'a Settings,
        letter: Player,
        Size(size): Size,
    ) -> Self {
        let seat = if settings.computer_first { Player::O } else { Player::X };
        let position = Position::new(size);
        Round { console, settings, position, last_move: None, seat, letter, used_a_hint: false }
    }

    /// Takes turns until the game is over. Returns false if the person left before that.
    pub fn play_out(&mut self, random: &mut Random) -> Result<bool, PlayError> {
        self.console.help = self.rules();
        if !self.console.screen.is_terminal {
            self.console.say(self.rules())?;
        }
        while let Some(turn) = self.position.turn() {
            // The computer answers at once, so a terminal is spared the board in between.
            if turn == self.seat || !self.console.screen.is_terminal {
                self.draw()?;
            }
            self.last_move =
                if turn == self.seat { self.ask_move()? } else { self.computer_move(random)? };
            let Some(square) = self.last_move else { return Ok(false) };
            self.position.play(square);
        }
        Ok(true)
    }

    fn rules(&self) -> String {
        let goal = match self.position {
            Position::FirstLineWins(_) => {
                "The first to get three in a row, across, down or diagonally, wins."
            }
            Position::MostLinesWin(_) => {
                "Play fills the board. Each three in a row scores 1, and the most wins."
            }
        };
        format!(
            "Move with row,column, from 1,1 at the top left. Or type hint, help or quit.\n{goal}"
        )
    }

    fn ask_move(&mut self) -> Result<Option<Square>, PlayError> {
        let question = "Please enter the coordinates of your next move (row,column):";
        loop {
            let answer = self.console.ask_or_quit(question, |line| {
                if is_word(line, "hint") {
                    return Ok(None);
                }
                match answer::square(line, self.position.size())? {
                    square if self.position.mark(square).is_some() => Err(BadAnswer::Taken(square)),
                    square => Ok(Some(square)),
                }
            })?;
            match answer {
                Some(None) => self.hint()?,
                answer => return Ok(answer.flatten()),
            }
        }
    }

    /// A hint has random numbers of its own, so it leaves a seeded computer's moves as they were.
    fn hint(&mut self) -> io::Result<()> {
        self.used_a_hint = true;
        let best = Level::Best.choose(&self.position, &mut Random::new(self.settings.seed));
        best.map_or(Ok(()), |Square { row, column }| {
            self.console
                .reply(&format!("Hint: try {row},{column}. This round will not be recorded."))
        })
    }

    fn computer_move(&mut self, random: &mut Random) -> io::Result<Option<Square>> {
        let square = self.settings.level.choose(&self.position, random);
        if let Some(Square { row, column }) = square {
            self.console.say(format_args!("Computer's move: {row},{column}"))?;
        }
        Ok(square)
    }

    pub fn score(&self) -> Score {
        Score { player: self.position.score(self.seat), computer: self.position.score(!self.seat) }
    }

    fn draw(&mut self) -> io::Result<()> {
        let (position, screen) = (&self.position, self.console.screen);
        let highlight = if screen.has_colour { Highlight::Colour } else { Highlight::Brackets };
        let board = render::board(position.size(), |square| {
            let side = position.mark(square);
            Look {
                mark: side.map(|side| if side == self.seat { self.letter } else { !self.letter }),
                last_move: self.last_move == Some(square),
                in_line: side
                    .is_some_and(|side| position.points(square, side) > 0)
                    .then_some(highlight),
            }
        });
        let (board, Score { player, computer }) = (board.join("\n"), self.score());
        let score =
            styled(STRONG, format_args!("Your Score: {player} | Computer Score: {computer}"));
        let is_cramped = screen.is_terminal && position.size() > LARGEST_ROOMY_SIZE;
        let is_first = position.squares_with(Some(self.seat)).next().is_none();
        self.console.backdrop = (is_cramped && position.turn().is_some()).then(|| board.clone());
        if screen.is_terminal && is_first {
            self.console.say(self.rules())?;
        }
        match (is_cramped, is_first) {
            (false, _) => self.console.say(format_args!("\n{score}\n{board}\n")),
            // The first score is left out, so that the rules fit in 24 rows too.
            (true, true) => self.console.say(board),
            (true, false) => self.console.say(format_args!("{score}\n{board}")),
        }
    }

    pub fn show_result(&mut self) -> io::Result<()> {
        self.draw()?;
        let moves = |side| self.position.squares_with(Some(side)).count();
        let Score { player, computer } = self.score();
        let result = match player.cmp(&computer) {
            Ordering::Greater => {
                format!("Congratulations! You won the game in just {} moves.", moves(self.seat))
            }
            Ordering::Less => {
                format!(
                    "Unfortunately, you lost the game! The computer won in {} moves.",
                    moves(!self.seat)
                )
            }
            Ordering::Equal => "It's a draw.".to_owned(),
        };
        let gap = if self.console.screen.is_terminal && player < computer { '\n' } else { ' ' };
        self.console.say(format_args!("{result}{gap}This round is now over!"))?;
        if self.used_a_hint {
            self.console.say("You used a hint, so this round is not recorded.")?;
        }
        self.console.flush()
    }
}

//! One round, as the person sees it: the rules, the moves, the board and the result.

use std::cmp::Ordering;
use std::io;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::history::Score;
use super::{Console, Level, Settings, Stop, answer};
use crate::render::{self, Look, STRONG, styled};
use crate::rules::scored::ScoredBoard;
use crate::rules::{Player, Square};

const YOUR_MOVE: &str = "Please enter the coordinates of your next move (row,column):";
const HOW_TO_MOVE: &str =
    "Move with row,column, from 1,1 at the top left. Or type hint, help or quit.";
/// A larger board leaves no room for blank lines on a terminal of 24 rows.
const LARGEST_ROOMY_SIZE: u8 = 17;

pub struct Round<'a> {
    console: &'a mut Console,
    settings: &'a Settings,
    board: ScoredBoard,
    last_move: Option<Square>,
    /// The person's side on the board, where X moves first. Their letter is only for show.
    seat: Player,
    letter: Player,
    pub used_a_hint: bool,
}

impl<'a> Round<'a> {
    pub fn new(console: &'a mut Console, settings: &'a Settings, letter: Player, size: u8) -> Self {
        let seat = if settings.computer_first { Player::O } else { Player::X };
        let board = ScoredBoard::new(size);
        Round { console, settings, board, last_move: None, seat, letter, used_a_hint: false }
    }

    pub fn play_out(&mut self, random: &mut Pcg32) -> Result<(), Stop> {
        if !self.console.screen.is_terminal {
            self.console.say(self.rules())?;
        }
        while let Some(turn) = self.board.turn() {
            // The computer answers at once, so a terminal is spared the board in between.
            if turn == self.seat || !self.console.screen.is_terminal {
                self.draw()?;
            }
            if turn == self.seat {
                let square = self.ask_move()?;
                self.play(square);
            } else if let Some(square) = self.settings.level.choose(&self.board, random) {
                self.console.say(format_args!("Computer's move: {square}"))?;
                self.play(square);
            }
        }
        Ok(())
    }

    fn play(&mut self, square: Square) {
        self.board.play(square);
        self.last_move = Some(square);
    }

    fn rules(&self) -> String {
        let goal = if self.board.first_line_wins() {
            "The first to get three in a row, across, down or diagonally, wins."
        } else {
            "Play fills the board. Each three in a row scores 1, and the most wins."
        };
        format!("{HOW_TO_MOVE}\n{goal}")
    }

    fn ask_move(&mut self) -> Result<Square, Stop> {
        let mut taken = None;
        loop {
            let question = taken.take().map_or(YOUR_MOVE.to_owned(), |square| {
                format!(
                    "Unfortunately, the ({square}) move you have entered is already used, \
                     please enter a new move:"
                )
            });
            let Some(text) = self.console.ask_once(&question, &self.rules())? else { continue };
            match answer::square(&text, self.board.size()) {
                Ok(square) if self.board.mark(square).is_none() => return Ok(square),
                Ok(square) => {
                    self.console.redraw()?;
                    taken = Some(square);
                }
                Err(_) if text.eq_ignore_ascii_case("hint") => self.hint()?,
                Err(why) => self.console.refuse(&why)?,
            }
        }
    }

    /// A hint has random numbers of its own, so it leaves a seeded computer's moves as they were.
    fn hint(&mut self) -> io::Result<()> {
        self.used_a_hint = true;
        let best = Level::Best.choose(&self.board, &mut Pcg32::seed_from_u64(self.settings.seed));
        let Some(square) = best else { return Ok(()) };
        self.console.reply(&format!("Hint: try {square}. This round will not be recorded."))
    }

    pub fn score(&self) -> Score {
        (self.board.score(self.seat), self.board.score(!self.seat))
    }

    fn moves_of(&self, side: Player) -> usize {
        self.board.squares_with(Some(side)).count()
    }

    fn look(&self, square: Square) -> Look {
        let side = self.board.mark(square);
        Look {
            mark: side.map(|side| if side == self.seat { self.letter } else { !self.letter }),
            is_last_move: self.last_move == Some(square),
            is_in_line: side.is_some_and(|side| self.board.points(square, side) > 0),
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        let (size, screen) = (self.board.size(), self.console.screen);
        let board = render::board(size, screen.has_colour, |square| self.look(square)).join("\n");
        let (player, computer) = self.score();
        let score = styled(STRONG, format!("Your Score: {player} | Computer Score: {computer}"));
        let is_cramped = screen.is_terminal && size > LARGEST_ROOMY_SIZE;
        let is_first = self.moves_of(self.seat) == 0;
        self.console.backdrop = (is_cramped && self.board.turn().is_some()).then(|| board.clone());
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
        let (player, computer) = self.score();
        let (yours, its) = (self.moves_of(self.seat), self.moves_of(!self.seat));
        // The sentence for a loss leaves no room on a terminal's line.
        let gap = if self.console.screen.is_terminal { '\n' } else { ' ' };
        // A larger board always fills, so the number of moves says nothing there.
        let (how_you_won, how_it_won) = if self.board.first_line_wins() {
            (format!("in just {yours} moves"), format!("in {its} moves"))
        } else {
            (format!("{player} to {computer}"), format!("{computer} to {player}"))
        };
        let result = match player.cmp(&computer) {
            Ordering::Greater => format!("Congratulations! You won the game {how_you_won}. "),
            Ordering::Less => {
                format!("Unfortunately, you lost the game! The computer won {how_it_won}.{gap}")
            }
            Ordering::Equal => "It's a draw. ".to_owned(),
        };
        self.console.say(format_args!("{result}This round is now over!"))?;
        if self.used_a_hint {
            self.console.say("You used a hint, so this round is not recorded.")?;
        }
        self.console.flush()
    }
}

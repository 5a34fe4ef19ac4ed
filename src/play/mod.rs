//! A person against the computer, round after round, with a saved history.

pub mod answer;
mod computer;
mod console;
pub mod history;
mod round;
mod search;
mod settings;

pub use computer::Level;
pub use console::{Console, Screen, Stop};
use history::History;
use round::Round;
pub use settings::Settings;

use rand::SeedableRng;
use rand_pcg::Pcg32;

use crate::rules::Player;
use crate::text::printable;

const HELP: &str = "\
Give a name, then a letter and a size such as x 3x3. Sizes go from 3 to 20.
The rules follow once the board is chosen. Type quit to leave.";
const AGAIN: &str = "Would you like to go for another round or just end this game? (yes/no)";
const AGAIN_HELP: &str = "Answer yes to play again, or no to see the table and leave.";

/// Plays rounds until the person has had enough. Calls `on_wait` if another game delays a save.
pub fn play(
    console: &mut Console,
    settings: &Settings,
    history: &History,
    on_wait: impl Fn(),
) -> Result<(), Stop> {
    history.check_can_record().map_err(Stop::Trouble)?;
    console.say("Welcome to Tic-Tac-Toe game!")?;
    let mut random = Pcg32::seed_from_u64(settings.seed);
    let (mut last_name, mut last_setup) = (None, None);
    loop {
        let name = settings.name.clone().map_or_else(|| ask_name(console, last_name), Ok)?;
        let (letter, size) = ask_setup(console, settings, last_setup)?;
        let mut round = Round::new(console, settings, letter, size);
        round.play_out(&mut random)?;
        // The result is saved even if the output has closed.
        let shown = round.show_result();
        if !round.used_a_hint {
            history.record(&name, round.score(), &on_wait).map_err(Stop::Trouble)?;
        }
        shown?;

        match console.ask(AGAIN, AGAIN_HELP, answer::another_round) {
            Ok(true) => history.check_can_record().map_err(Stop::Trouble)?,
            Ok(false) | Err(Stop::Quit) => {
                let ranking = history.ranking().map_err(Stop::Trouble)?;
                console.say(history::table(&ranking, Some(&name), console.screen.width))?;
                return Ok(console.flush()?);
            }
            Err(stop) => return Err(stop),
        }
        (last_name, last_setup) = (Some(name), Some((letter, size)));
    }
}

/// An empty answer keeps the `last` round's name.
fn ask_name(console: &mut Console, last: Option<String>) -> Result<String, Stop> {
    if let Some(last) = &last {
        console.say(format_args!("Press Enter to play as {} again.", printable(last)))?;
    }
    console.ask("Please enter the player name:", HELP, |text| match (text, &last) {
        ("", Some(last)) => Ok(last.clone()),
        _ => answer::name(text),
    })
}

/// Asks for what the command line has not set. An empty answer keeps the `last` round's.
fn ask_setup(
    console: &mut Console,
    settings: &Settings,
    last: Option<(Player, u8)>,
) -> Result<(Player, u8), Stop> {
    let (mut letter, mut size) = (settings.letter, settings.size);
    loop {
        let question = match (letter, size) {
            (Some(letter), Some(size)) => return Ok((letter, size)),
            (Some(_), None) => "Please choose the game size (i.e. 3x3):",
            (None, Some(_)) => "Please choose your letter (x,o):",
            (None, None) => "Please choose your letter (x,o) followed by game size (i.e. 3x3):",
        };
        let kept = last.map(|(last_letter, size)| (letter.unwrap_or(last_letter), size));
        if let Some((letter, size)) = kept {
            console.say(format_args!("Press Enter to play {letter} on {size}x{size}."))?;
        }
        let chosen = console.ask(question, HELP, |text| match (text, kept) {
            ("", Some((letter, size))) => Ok((letter, Some(size))),
            _ => settings.allow(answer::setup(text, letter)?),
        })?;
        (letter, size) = (Some(chosen.0), chosen.1.or(size));
    }
}

impl Settings {
    /// An answer may repeat what the command line has set, but not change it.
    fn allow(&self, (letter, size): (Player, Option<u8>)) -> Result<(Player, Option<u8>), String> {
        if self.letter.is_some_and(|set| set != letter) {
            Err("the command line has already set the letter".into())
        } else if self.size.zip(size).is_some_and(|(set, size)| set != size) {
            Err("the command line has already set the size".into())
        } else {
            Ok((letter, size))
        }
    }
}

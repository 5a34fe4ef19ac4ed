//! The options that say which exercise is marked, and with what cases.

use std::path::PathBuf;

use clap::{ValueEnum, ValueHint};

use super::settings::Settings;
use super::suite::{self, ONLY_FOR_PLAYLISTS};
use super::{CommandError, wording};
use crate::exercise::cases::{self, Cases};
use crate::exercise::grid;
use crate::exercise::playlist::{
    MessageComparer, OwnPlaylists, Playlists, disagreement, is_one_plain_game,
};
use crate::formatter::{Message, Messages, Wording};
use crate::grader::GradeError;
use crate::grader::interface::{Case, Exercise};
use crate::text::excerpt;

const PLAYLISTS_TAKE_NO_COMPARE: &str = "playlists have a comparison of their own: leave out \
    --compare, or add --cases and --exercise other";
const LENIENT_NEEDS_COMPARE: &str = "a command's marks are final, so say what --lenient or \
    --presentation lets pass: add --compare words or --compare values";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// What the programs were to do [default: `playlist`, or `other` if your --cases are not games]
    #[arg(long, value_enum, value_name = "NAME", requires_if("other", "cases"))]
    exercise: Option<ExerciseName>,
    #[command(flatten)]
    suite: suite::Args,
    #[command(flatten)]
    wording: wording::Args,
    /// Let the messages in this TOML file pass as well; it may be given again
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    accept: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ExerciseName {
    /// Read moves, and print the judge's messages
    Playlist,
    /// Read nine digits, and print the winner or 0
    Grid,
    /// Whatever --cases show, with their answers as they are
    Other,
}

impl Args {
    /// A COMMAND's marks are final, and by default its output must be exact.
    pub fn exercise(
        &self,
        own_cases: Option<Vec<Case>>,
        settings: &Settings,
        is_for_a_command: bool,
    ) -> Result<Box<dyn Exercise>, CommandError> {
        let has_wording = self.wording.is_chosen() || !self.accept.is_empty();
        let name = self.exercise.or(has_wording.then_some(ExerciseName::Playlist));
        if name.is_some_and(|name| name != ExerciseName::Playlist)
            && (has_wording || self.suite.is_chosen())
        {
            return Err(CommandError::trouble(ONLY_FOR_PLAYLISTS));
        }
        let messages = self.wording.messages()?;
        let comparer = MessageComparer::new(&messages, &self.wordings(&messages)?);
        let must_be_exact = is_for_a_command && settings.presentation.is_none();
        let of_playlists = |exercise: Box<dyn Exercise>| match settings.compare {
            Some(_) => Err(CommandError::trouble(PLAYLISTS_TAKE_NO_COMPARE)),
            None => Ok(exercise),
        };
        let cases = match (name, own_cases) {
            (Some(ExerciseName::Grid), None) => grid::cases(),
            (Some(ExerciseName::Grid), Some(_)) => {
                return Err(CommandError::trouble(
                    "--exercise grid has its own cases: to use yours, leave it out",
                ));
            }
            (_, None) => {
                let suite = self.suite.suite(&messages);
                return of_playlists(Box::new(Playlists::new(suite, comparer, must_be_exact)));
            }
            (_, Some(cases)) if are_playlists(&cases, name, &comparer)? => {
                return of_playlists(Box::new(OwnPlaylists::new(cases, comparer, must_be_exact)));
            }
            (_, Some(cases)) => cases,
        };
        if is_for_a_command && settings.presentation.is_some() && settings.compare.is_none() {
            return Err(CommandError::trouble(LENIENT_NEEDS_COMPARE));
        }
        let options = cases::Options {
            is_unreviewed: is_for_a_command,
            needs_success: must_be_exact,
            ..settings.comparing()
        };
        Ok(Box::new(Cases::new(cases, options)))
    }

    /// Every wording that passes. Both of the exercise's do, unless a wording is chosen.
    fn wordings(&self, messages: &Messages) -> Result<Vec<Messages>, CommandError> {
        let mut wordings = vec![messages.clone()];
        wordings.extend((!self.wording.is_chosen()).then(|| Wording::Example.into()));
        for path in &self.accept {
            let accepted = wording::overridden(messages.clone(), path)?;
            wordings.push(accepted.clone());
            let is_new = |&message: &Message| accepted.text(message) != messages.text(message);
            for message in Message::ALL.into_iter().filter(is_new) {
                let text = accepted.text(message);
                let mut others = Message::ALL.into_iter().filter(|&other| other != message);
                if others.any(|other| wordings.iter().any(|used| used.text(other) == text)) {
                    let problem = format!("`{}` would mean two different messages", excerpt(text));
                    return Err(GradeError::file(path, problem).into());
                }
            }
        }
        Ok(wordings)
    }
}

/// Whether a teacher's cases get the playlist's comparison. Where only some are fit for it, one is
/// probably mistyped, and right programs would lose marks.
fn are_playlists(
    cases: &[Case],
    name: Option<ExerciseName>,
    comparer: &MessageComparer,
) -> Result<bool, GradeError> {
    // The judge also agrees with an empty case, which any exercise may have.
    let is_a_playlist = |case: &Case| {
        !case.expected.trim_ascii().is_empty() && disagreement(case, comparer).is_none()
    };
    if name.map_or(!cases.iter().any(is_a_playlist), |name| name == ExerciseName::Other) {
        return Ok(false);
    }
    let refuse = |case: &Case, problem: String| {
        Err(GradeError::file(case.file.as_deref().unwrap_or(case.name.as_ref()), problem))
    };
    let (plain, others): (Vec<_>, Vec<_>) = cases.iter().partition(|it| is_one_plain_game(it));
    match (cases.iter().find_map(|it| Some((it, disagreement(it, comparer)?))), others.first()) {
        (Some((case, disagreement)), _) => refuse(
            case,
            format!(
                "its answer is not the judge's, which {disagreement}. Correct it, or take the answers \
                 as they are with --exercise other"
            ),
        ),
        (None, Some(case)) if !plain.is_empty() && name.is_none() => refuse(
            case,
            "it is not one `r.c` a line and then `*`, as other cases are, so a right program may \
             fail it. Correct it, or keep it with --exercise playlist"
                .to_owned(),
        ),
        _ => Ok(true),
    }
}

//! The options that say which exercise is marked, and with what cases.

use std::path::{Path, PathBuf};

use clap::{ValueEnum, ValueHint};
use itertools::Itertools;

use super::cases::{ONLY_FOR_PLAYLISTS, SuiteArgs};
use super::marking::number;
use super::{CommandError, Exit, wording};
use crate::exercise::cases::{Cases, disagreement};
use crate::exercise::grid;
use crate::exercise::playlist::{Comparer, OwnPlaylists, Playlists, is_one_plain_game, objection};
use crate::formatter::{Message, Messages, Wording};
use crate::grader::GradeError;
use crate::grader::case_files::{self, CaseFiles};
use crate::grader::interface::{Case, Exercise};
use crate::text::{self, excerpt};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// What the programs were to do [default: playlist, or other if --cases are no playlists]
    #[arg(long, value_enum, value_name = "NAME", requires_if("other", "cases"))]
    exercise: Option<ExerciseName>,
    /// Use the cases in or under DIR, such as NAME.in with NAME.out
    #[arg(long, value_name = "DIR", conflicts_with = "generated", value_hint = ValueHint::DirPath)]
    cases: Option<PathBuf>,
    /// Your own solution, whose output is the answer to each input that has none
    #[arg(long, value_name = "FILE", requires = "cases", value_hint = ValueHint::FilePath)]
    pub reference: Option<PathBuf>,
    /// Let numbers differ by this much, absolutely or relatively, as in 0.001
    #[arg(long, value_name = "NUMBER", requires = "cases", value_parser = |text: &str| number(text, 0.0, 1.0))]
    tolerance: Option<f64>,
    #[command(flatten)]
    suite: SuiteArgs,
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

/// Builds the solution at a path, and gives its output for each case.
pub type Solve<'a> = dyn Fn(&Path, &[&Case]) -> Result<Vec<Vec<u8>>, CommandError> + 'a;

impl Args {
    pub fn exercise(
        &self,
        must_be_exact: bool,
        solve: &Solve,
        exit: &mut Exit,
    ) -> Result<Box<dyn Exercise>, CommandError> {
        let has_wording = self.wording.is_chosen() || !self.accept.is_empty();
        let name = self.exercise.or(has_wording.then_some(ExerciseName::Playlist));
        if name.is_some_and(|name| name != ExerciseName::Playlist)
            && (has_wording || self.suite.is_chosen())
        {
            return Err(CommandError::trouble(ONLY_FOR_PLAYLISTS));
        }
        let messages = self.wording.messages()?;
        let comparer = Comparer::new(&messages, &self.wordings(&messages)?);
        Ok(match (name, &self.cases) {
            (Some(ExerciseName::Grid), None) => {
                Box::new(Cases::new(grid::cases(), None, must_be_exact))
            }
            (Some(ExerciseName::Grid), Some(_)) => {
                return Err(CommandError::trouble(
                    "--exercise grid has its own cases: to use yours, leave it out",
                ));
            }
            (_, None) => {
                Box::new(Playlists::new(self.suite.suite(&messages), comparer, must_be_exact))
            }
            (_, Some(folder)) => {
                let cases = self.own_cases(folder, solve, exit)?;
                match are_playlists(&cases, name, &comparer)? {
                    true => Box::new(OwnPlaylists::new(cases, comparer, must_be_exact)),
                    false => Box::new(Cases::new(cases, self.tolerance, must_be_exact)),
                }
            }
        })
    }

    /// The cases in `folder`, with the reference's answers where they have none.
    fn own_cases(
        &self,
        folder: &Path,
        solve: &Solve,
        exit: &mut Exit,
    ) -> Result<Vec<Case>, CommandError> {
        let warn = &mut |file: &_, warning| exit.warn(text::name(file), warning);
        let found = case_files::read(folder, self.reference.is_none(), warn)?;
        let Some(reference) = &self.reference else {
            return Ok(found.into_iter().map(|found| found.case).collect());
        };
        let outputs = solve(reference, &found.iter().map(|found| &found.case).collect_vec())?;
        let answered = |(CaseFiles { case, answer }, output): (CaseFiles, Vec<u8>)| match answer {
            None => Ok(Case { expected: output, ..case }),
            Some(answer) => match disagreement(&case.expected, &output, self.tolerance) {
                None => Ok(case),
                Some(how) => {
                    let problem = format!("{} prints something else. {how}", text::name(reference));
                    Err(GradeError::file(&answer, problem).into())
                }
            },
        };
        found.into_iter().zip(outputs).map(answered).collect()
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
    comparer: &Comparer,
) -> Result<bool, GradeError> {
    // The judge also agrees with an empty case, which any exercise may have.
    let is_a_playlist =
        |case: &Case| !case.expected.trim_ascii().is_empty() && objection(case, comparer).is_none();
    if name.map_or(!cases.iter().any(is_a_playlist), |name| name == ExerciseName::Other) {
        return Ok(false);
    }
    let refuse = |case: &Case, problem: String| {
        Err(GradeError::file(case.file.as_deref().unwrap_or(case.name.as_ref()), problem))
    };
    let (plain, others): (Vec<_>, Vec<_>) = cases.iter().partition(|it| is_one_plain_game(it));
    match (cases.iter().find_map(|it| Some((it, objection(it, comparer)?))), others.first()) {
        (Some((case, objection)), _) => refuse(
            case,
            format!(
                "its answer is not the judge's, which {objection}. Correct it, or take the answers \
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

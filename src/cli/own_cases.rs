//! A teacher's own cases, with the reference's answers where they have none.

use std::path::Path;

use itertools::Itertools;

use super::settings::{self, Settings};
use super::{CommandError, Exit, running};
use crate::exercise::cases::disagreement;
use crate::grader::GradeError;
use crate::grader::case_files::{self, CaseFiles};
use crate::grader::interface::{Case, Ending};
use crate::grader::mark::Reference;
use crate::grader::run::Runner;
use crate::input::decode_lines;
use crate::text;

pub fn read(
    folder: &Path,
    settings: &Settings,
    running: &running::Args,
    runner: &Runner,
    exit: &mut Exit,
) -> Result<Vec<Case>, CommandError> {
    let warn = &mut |file: &_, warning| exit.warn(text::name(file), warning);
    let others =
        Vec::from_iter(settings.reference.iter().cloned().chain([folder.join(settings::FILE)]));
    let found = case_files::read(folder, &others, settings.reference.is_none(), warn)?;
    let (mut cases, answer_files): (Vec<Case>, Vec<_>) =
        found.into_iter().map(|CaseFiles { case, answer }| (case, answer)).unzip();
    for (name, &status) in &settings.exit_status {
        let problem = format!("`{}` under [exit_status] is no case", text::excerpt(name));
        let case = cases.iter_mut().find(|case| case.name == *name);
        case.ok_or(GradeError::file(&folder.join(settings::FILE), problem))?.exit_status = status;
    }
    let Some(path) = &settings.reference else { return Ok(cases) };

    let (limits, timeout) = (&running.limits(&[])?, settings.timeout());
    let runs = Reference { path, runner, limits, timeout }.outputs(&cases.iter().collect_vec())?;
    for ((case, answer_file), run) in cases.iter_mut().zip(&answer_files).zip(&runs) {
        if answer_file.is_none() {
            case.expected = decode_lines(&run.stdout);
        }
        if let Ending::Status(status) = run.ending {
            case.exit_status = status;
        }
    }
    let outputs = runs.iter().map(|run| &run.stdout[..]).collect_vec();
    match disagreement(&cases, &outputs, settings.comparing()) {
        None => Ok(cases),
        Some((index, how)) => {
            let problem = format!("{} prints something else. {how}", text::name(path));
            Err(GradeError::file(answer_files[index].as_deref().unwrap_or(folder), problem).into())
        }
    }
}

use std::{
    io::Write,
    path::{self, Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use clap::ValueHint;

use super::{CommandError, Exit, exit::tell, marking, progress::Progress};
use crate::{
    grade::{Download, GradeError, Gradebook, Grader, Results, locked},
    text::{self, counted, printable},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui grade download.zip --gradebook worksheet.csv --out marks
  triqui grade submissions --max 5 --weights tie=2 --out marks

Exit codes:
  0  Everyone has a mark
  1  Someone needs review
  2  It could not run, or was interrupted")]
pub struct Args {
    /// A zip or a folder: Moodle's or Canvas's, or one file, folder or zip for each student
    download: PathBuf,
    /// A new or empty folder for the marks and the feedback
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// Moodle's grading worksheet or Canvas's gradebook export, to copy with the marks filled in
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks, where that is not plain
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    #[command(flatten)]
    marking: marking::Args,
}

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let download = Download::of_class(&args.download)?;
    if is_inside(&args.out, &args.download) {
        return Err(GradeError::file(
            &args.out,
            "it is inside the download: name a folder outside it",
        )
        .into());
    }
    let gradebook = args
        .gradebook
        .as_deref()
        .map(|path| checked_gradebook(path, args, &download))
        .transpose()?;
    let (terms, runner) = (args.marking.terms(true, exit)?, args.marking.runner()?);
    let grader = Grader::new(&terms, &runner, args.marking.limits()?);
    let results =
        Mutex::new(Results::create(&args.out, &terms, &download.students, gradebook.as_ref())?);

    let progress = Progress::new(download.students.len(), "students");
    progress.set(0);
    let marked = grader.class(&download, |index, grade| {
        progress.step();
        locked(&results).add(index, &grade)
    });
    drop(progress);
    let summary = results.into_inner().unwrap_or_else(PoisonError::into_inner).finish();
    let (summary, out) = (summary?, text::name(&args.out));
    if let Err(error) = marked {
        let (done, all) = (summary.students(), counted(download.students.len(), "student"));
        return Err(CommandError::Trouble(format!(
            "{error}; {out} has the results of {done} of {all}"
        )));
    }
    if summary.needs_review() {
        exit.at_fault();
    }
    let sections = [vec![summary.histogram(terms.policy.max)], summary.lessons()].concat();
    writeln!(
        anstream::stdout(),
        "{}\n\nThe marks and the feedback are in {out}",
        sections.join("\n\n")
    )
    .map_err(CommandError::Output)
}

/// Reads the gradebook, and reports each student who is not in it.
fn checked_gradebook(
    path: &Path,
    args: &Args,
    download: &Download,
) -> Result<Gradebook, GradeError> {
    let gradebook = Gradebook::read(path, args.column.as_deref())?;
    let students = download.students.iter();
    let missing: Vec<_> = students
        .filter(|student| student.id.as_ref().and_then(|id| gradebook.maximum_for(id)).is_none())
        .collect();
    if missing.iter().all(|student| student.id.is_none())
        && missing.len() == download.students.len()
    {
        return Err(GradeError::file(
            path,
            "the download has no ids to match: it is neither Moodle's nor Canvas's",
        ));
    } else if missing.len() == download.students.len() {
        return Err(GradeError::file(
            path,
            "it has none of the download's students: is it for another assignment?",
        ));
    }
    for student in missing {
        let (name, id) =
            (printable(&student.name), student.id.as_ref().map_or("no id".to_owned(), printable));
        tell(format_args!("{}: warning: {name} ({id}) is not in the gradebook", text::name(path)));
    }
    let is_excused = |id: &String| gradebook.is_excused(id);
    for student in download.students.iter().filter(|student| student.id.iter().any(is_excused)) {
        let name = printable(&student.name);
        tell(format_args!("{}: warning: {name} is excused, and stays so", text::name(path)));
    }
    Ok(gradebook)
}

/// `path` need not exist yet.
fn is_inside(path: &Path, folder: &Path) -> bool {
    let absolute = path::absolute(path).unwrap_or_default();
    let existing = absolute.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
    existing
        .zip(folder.canonicalize().ok())
        .is_some_and(|(existing, folder)| existing.starts_with(folder))
}

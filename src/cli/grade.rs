use std::{
    io::Write,
    path::{self, Path, PathBuf},
};

use clap::{ValueHint, builder::PossibleValuesParser};

use super::{CommandError, Exit, exit::tell, marking, progress::Progress};
use crate::{
    grade::{
        GradeError,
        build::Limits,
        download::{Download, Gradebook, PLATFORMS, Roster},
        mark::{Grader, Terms},
        results::{Class, Results},
        suite::Rule,
    },
    shell,
    text::{self, counted, printable},
};

/// The options that change no mark.
const INCIDENTAL_OPTIONS: [&str; 2] = ["--out", "--jobs"];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui grade download.zip --gradebook worksheet.csv --out marks
  triqui grade submissions --max 5 --weights tie=2 --out marks

Read marks/report.html, fill in marks/decisions.csv, and run the same command again.

Exit codes:
  0  Everyone has a mark
  1  Someone needs review
  2  It could not run, or was interrupted")]
pub struct Args {
    /// A zip or a folder: Moodle's, Canvas's or Blackboard's, or one file, folder or zip for each student
    download: PathBuf,
    /// The folder for the results: new, empty, or written by an earlier run
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// Moodle's grading worksheet or Canvas's gradebook export, to copy with the marks filled in
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks, where that is not plain
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Whose download it is, where its names do not tell
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(PLATFORMS.iter().map(|it| it.name)))]
    platform: Option<String>,
    #[command(flatten)]
    marking: marking::Args,
}

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let gradebook =
        args.gradebook.as_deref().map(|path| Gradebook::read(path, args.column.as_deref()));
    let gradebook = gradebook.transpose()?;
    let platform =
        PLATFORMS.iter().find(|platform| Some(platform.name) == args.platform.as_deref());
    let (download, roster) = Download::of_class(&args.download, platform, gradebook.as_ref())?;
    if is_inside(&args.out, &args.download) {
        let problem = "it is inside the download: name a folder outside it";
        return Err(GradeError::file(&args.out, problem).into());
    }
    args.gradebook.iter().for_each(|path| warn_of_marks_not_written(path, &roster));
    let (terms, runner) = (args.marking.terms(true, exit)?, args.marking.runner()?);
    let limits = args.marking.limits()?;
    let class = Class {
        download: &download,
        roster: &roster,
        gradebook: gradebook.as_ref(),
        terms: &terms,
        title: text::name(args.download.file_name().unwrap_or(args.download.as_os_str())),
        options: options(&roster, &terms, &limits),
    };
    let results = Results::open(&args.out, &class)?;
    let cache = results.cache();
    let grader = Grader::new(&terms, &runner, limits, Some(&cache));
    let progress = Progress::new(results.expected(), "students");
    progress.set(0);
    let summary = results.mark(&grader, &runner, || progress.step())?;
    drop(progress);
    cache.forget_unused();

    if summary.for_review() > 0 {
        exit.at_fault();
    }
    let [page, decisions] =
        ["report.html", "decisions.csv"].map(|name| text::name(args.out.join(name)));
    let sections = [
        vec![format!("Read {} as {}", text::name(&args.download), roster.platform.title)],
        vec![summary.histogram(terms.policy.max)],
        summary.sections(),
        vec![format!("Read {page}. To change a mark, fill in {decisions} and run this again.")],
    ];
    writeln!(anstream::stdout(), "{}", sections.concat().join("\n\n")).map_err(CommandError::Output)
}

/// These are told at once, so that the teacher need not wait to learn of a wrong file.
fn warn_of_marks_not_written(gradebook: &Path, roster: &Roster) {
    for student in &roster.students {
        let problem = match &student.row {
            None => format!("{} is not in the gradebook", student.title()),
            Some(row) if row.is_excused() => {
                format!("{} is excused, and stays so", printable(&student.name))
            }
            Some(_) => continue,
        };
        tell(format_args!("{}: warning: {problem}", text::name(gradebook)));
    }
}

/// What made the marks, for the page.
fn options(roster: &Roster, terms: &Terms, limits: &Limits) -> Vec<(&'static str, String)> {
    let (mut words, mut given) = (vec!["triqui".into()], wild::args_os().skip(1));
    while let Some(word) = given.next() {
        let text = word.to_string_lossy();
        match text.split_once('=') {
            Some((option, _)) if INCIDENTAL_OPTIONS.contains(&option) => {}
            None if INCIDENTAL_OPTIONS.contains(&&*text) => drop(given.next()),
            _ => words.push(word),
        }
    }
    let weight = |rule: &Rule| format!("{}={}", rule.name(), terms.policy.weight(*rule));
    let confinement = if limits.confined { "confined" } else { "not confined" };
    vec![
        ("Command", shell::command(&words)),
        ("Read as", roster.platform.title.to_owned()),
        ("Suite", counted(terms.cases.len(), "case")),
        ("Weights", terms.rules().iter().map(weight).collect::<Vec<_>>().join(", ")),
        ("Presentation", format!("costs {} of 100", terms.policy.presentation.unwrap_or_default())),
        (
            "Each run",
            format!(
                "{} s, {} MiB, {confinement}",
                terms.timeout.as_secs_f64(),
                limits.memory_bytes >> 20
            ),
        ),
        ("Version", format!("triqui {}", env!("CARGO_PKG_VERSION"))),
    ]
}

/// `path` need not exist yet.
fn is_inside(path: &Path, folder: &Path) -> bool {
    let absolute = path::absolute(path).unwrap_or_default();
    let existing = absolute.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
    existing
        .zip(folder.canonicalize().ok())
        .is_some_and(|(existing, folder)| existing.starts_with(folder))
}

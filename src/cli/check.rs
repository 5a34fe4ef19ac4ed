use std::{
    ffi::OsString,
    io::Write,
    path::{Path, PathBuf},
};

use clap::ValueEnum;

use super::{CommandError, Exit, marking, progress::Progress};
use crate::{
    grade::{
        build::Limits,
        download::{Download, HandIn},
        mark::{Grade, Grader, Obstacle, Terms, check_file},
        observe::Pace,
        report::{self, Standing, Summary},
        run::{PLACEHOLDER, Program},
    },
    text::{self, printable},
};

#[derive(clap::Args)]
#[command(
    override_usage = "triqui check [OPTIONS] <PATH>\n       triqui check [OPTIONS] -- <COMMAND>...",
    after_help = "\
Examples:
  triqui check solution.py
  triqui check --presentation 0 project.zip
  triqui check project --entry src/final.py
  triqui check -- python3 solution.py
  triqui check --format csv --each build/* -- {} > marks.csv"
)]
pub struct Args {
    /// A source file, a folder or a zip, to build and run in confinement
    #[arg(required_unless_present = "command", conflicts_with_all = ["command", "each"])]
    path: Option<PathBuf>,
    /// The file in PATH that starts the program, where several could
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    entry: Option<PathBuf>,
    /// Or a program and its arguments, to run as it is; no shell is involved
    #[arg(last = true, value_name = "COMMAND", conflicts_with = "confinement")]
    command: Vec<OsString>,
    /// Grade each of these in turn, with its path in place of {} in the command
    #[arg(long, num_args = 1.., value_name = "PATH")]
    each: Vec<PathBuf>,
    #[command(flatten)]
    marking: marking::Args,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// For a student, or with --each for a class
    Text,
    /// One object a line for each program
    Json,
    /// One row for each program
    Csv,
    /// Gradescope's results.json, for one program
    Gradescope,
}

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    match &args.path {
        Some(path) => check_submission(path, args, exit),
        None => check_commands(args, exit),
    }
}

fn check_submission(path: &Path, args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let (download, hand_in) = (Download::default(), HandIn::at(path)?);
    // A shell completes the file's path from here, and not from the folder.
    let file =
        args.entry.as_ref().map(|file| file.strip_prefix(path).unwrap_or(file).to_string_lossy());
    let checked = file.as_ref().map_or(Ok(()), |file| check_file(&download, &hand_in, file));
    checked.map_err(|problem| CommandError::Trouble(format!("{}: {problem}", text::name(path))))?;
    let (terms, runner) = (args.marking.terms(true, exit)?, args.marking.runner()?);
    let grader = Grader::new(&terms, &runner, args.marking.limits()?, None);
    let progress = Progress::new(terms.cases.len(), "cases");
    let pace = Pace { threads: runner.jobs(), progress: &|| progress.step() };
    let grade = grader.submission(&download, &hand_in, file.as_deref(), pace)?;
    drop(progress);
    Printer::new(args, &terms).add(grade, exit)
}

fn check_commands(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let programs = programs(args, exit)?;
    let (terms, runner) = (args.marking.terms(false, exit)?, args.marking.runner()?);
    let grader = Grader::new(&terms, &runner, Limits::default(), None);
    let mut printer = Printer::new(args, &terms);
    let (cases, count) = (terms.cases.len(), programs.len());
    let graded = programs.into_iter().enumerate().try_for_each(|(done, (label, program))| {
        let progress = Progress::new(cases * count, "cases");
        progress.set(done * cases);
        let pace = Pace { threads: runner.jobs(), progress: &|| progress.step() };
        let grade = grader.command(label, program, pace)?;
        drop(progress);
        printer.add(grade, exit)
    });
    // The marks that were finished are printed even after an interruption.
    graded.and(printer.finish())
}

/// Each program, with what reports call it.
fn programs(args: &Args, exit: &mut Exit) -> Result<Vec<(String, Program)>, CommandError> {
    let (executable, arguments) =
        args.command.split_first().ok_or(CommandError::trouble("no command"))?;
    let command = Program::new(executable, arguments);
    if args.each.is_empty() {
        return Ok(vec![(command.typed(), command)]);
    }
    if !command.has_placeholder() {
        return Err(CommandError::Trouble(format!(
            "--each needs {PLACEHOLDER} in the command, to stand for each path"
        )));
    }
    if args.format == Format::Gradescope && args.each.len() > 1 {
        return Err(CommandError::trouble(
            "--format gradescope reports on one program, but --each names several",
        ));
    }
    for missing in args.each.iter().filter(|path| path.symlink_metadata().is_err()) {
        exit.warn(text::name(missing), "no such file");
    }
    let labelled =
        |path: &PathBuf| (path.to_string_lossy().into_owned(), command.for_submission(path));
    Ok(args.each.iter().map(labelled).collect())
}

/// Prints each grade as it comes, but for a class's table, which must be aligned.
struct Printer<'a> {
    args: &'a Args,
    terms: &'a Terms,
    has_started: bool,
    class: Vec<Grade>,
}

impl<'a> Printer<'a> {
    fn new(args: &'a Args, terms: &'a Terms) -> Printer<'a> {
        Printer { args, terms, has_started: false, class: Vec::new() }
    }

    fn add(&mut self, grade: Grade, exit: &mut Exit) -> Result<(), CommandError> {
        let needs_review = matches!(grade.result, Err(Obstacle::NeedsReview(_)));
        match &grade.result {
            Err(reason) if needs_review => {
                exit.report(CommandError::Trouble(printable(format!("{}: {reason}", grade.label))));
            }
            _ if !grade.is_full() => exit.at_fault(),
            _ => {}
        }
        let (terms, is_first) = (self.terms, !std::mem::replace(&mut self.has_started, true));
        let standing = Standing::alone(&grade, terms);
        print(&match self.args.format {
            Format::Text if !self.args.each.is_empty() => {
                self.class.push(grade);
                return Ok(());
            }
            Format::Text | Format::Gradescope if needs_review => return Ok(()),
            Format::Text => report::feedback(standing).into_bytes(),
            Format::Json => report::json(standing),
            Format::Csv => {
                let header = if is_first { report::csv_header(terms, false) } else { Vec::new() };
                [header, report::csv_row(standing)].concat()
            }
            Format::Gradescope => report::gradescope(standing),
        })
    }

    fn finish(self) -> Result<(), CommandError> {
        if self.class.is_empty() {
            return Ok(());
        }
        let mut summary = Summary::default();
        self.class.iter().for_each(|grade| summary.add(Standing::alone(grade, self.terms)));
        let sections = [vec![report::table(&self.class, self.terms)], summary.sections()].concat();
        print((sections.join("\n\n") + "\n").as_bytes())
    }
}

fn print(report: &[u8]) -> Result<(), CommandError> {
    let mut out = anstream::stdout().lock();
    out.write_all(report).and_then(|()| out.flush()).map_err(CommandError::Output)
}

use std::{
    ffi::OsString,
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
    path::PathBuf,
    process, thread,
    time::Duration,
};

use clap::{ValueEnum, ValueHint};

use super::{Exit, Failure, exit::tell, progress::Progress, suite, wording};
use crate::{
    grade::{self, Comparer, Grade, Grader, PLACEHOLDER, Program, report},
    text,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui check -- python3 solution.py
  triqui check --each submissions/*.py -- python3 {}
  triqui check --format csv --each build/* -- {} > marks.csv
  triqui check --cases tests --lenient -- java Main")]
pub struct Args {
    /// The program and its arguments; no shell is involved
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Grade each of these in turn, with its path in place of {} in the command
    #[arg(long, num_args = 1.., value_name = "PATH")]
    each: Vec<PathBuf>,
    /// Use the NAME.in files in or under DIR, each with its NAME.out or NAME.ans
    #[arg(long, value_name = "DIR", conflicts_with = "generated", value_hint = ValueHint::DirPath)]
    cases: Option<PathBuf>,
    #[command(flatten)]
    suite: suite::Args,
    #[command(flatten)]
    wording: wording::Args,
    /// Let the right messages pass despite prompts, letter case or spacing
    #[arg(long)]
    lenient: bool,
    /// The time limit for one case
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    timeout: Duration,
    /// How many cases run at once [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), Failure> {
    let programs = programs(args, exit)?;
    let grader = grader(args, exit)?;
    // The programs run in process groups of their own, where Ctrl-C does not reach them.
    ctrlc::set_handler(|| {
        grade::end_all_programs();
        tell("interrupted");
        process::exit(2);
    })
    .map_err(Failure::trouble)?;

    let grades = grade_all(&grader, programs)?;
    if !grades.iter().all(Grade::passes) {
        exit.at_fault();
    }
    print(args, &grades).map_err(Failure::Output)
}

fn programs(args: &Args, exit: &mut Exit) -> Result<Vec<Program>, Failure> {
    let (executable, arguments) =
        args.command.split_first().ok_or(Failure::trouble("no command"))?;
    let command = Program::new(executable, arguments);
    if args.each.is_empty() {
        return Ok(vec![command]);
    }
    if !command.has_placeholder() {
        return Err(Failure::Trouble(format!(
            "--each needs {PLACEHOLDER} in the command, to stand for each path"
        )));
    }
    if args.format == Format::Gradescope && args.each.len() > 1 {
        return Err(Failure::trouble(
            "--format gradescope reports on one program, but --each names several",
        ));
    }
    for missing in args.each.iter().filter(|path| !path.exists()) {
        exit.warn(text::name(missing), "no such file");
    }
    Ok(args.each.iter().map(|path| command.for_submission(path)).collect())
}

fn grader(args: &Args, exit: &mut Exit) -> Result<Grader, Failure> {
    let messages = args.wording.messages()?;
    let comparer = Comparer::new(&messages, !args.wording.is_chosen());
    let cases = match &args.cases {
        None => args.suite.cases(&messages)?,
        Some(folder) => {
            let warn = &mut |file: &_, warning| exit.warn(text::name(file), warning);
            grade::suite::from_folder(folder, &messages, &comparer, warn)
                .map_err(Failure::trouble)?
        }
    };
    Ok(Grader {
        cases,
        messages,
        comparer,
        timeout: args.timeout,
        jobs: args
            .jobs
            .or_else(|| thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get),
        lenient: args.lenient,
        shrinks: args.format != Format::Csv,
    })
}

fn grade_all(grader: &Grader, programs: Vec<Program>) -> Result<Vec<Grade<'_>>, Failure> {
    let cases = grader.cases.len();
    let progress = Progress::new(cases * programs.len());
    let graded = programs.into_iter().enumerate().map(|(done, program)| {
        progress.set(done * cases);
        grader.grade(program, &|| progress.step()).map_err(Failure::trouble)
    });
    graded.collect()
}

fn print(args: &Args, grades: &[Grade]) -> io::Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    match args.format {
        Format::Text if !args.each.is_empty() => out.write_all(report::class(grades).as_bytes()),
        Format::Text => {
            grades.iter().try_for_each(|grade| out.write_all(report::student(grade).as_bytes()))
        }
        Format::Json => grades.iter().try_for_each(|grade| report::json(&mut out, grade)),
        Format::Csv => report::csv(&mut out, grades),
        Format::Gradescope => {
            grades.iter().try_for_each(|grade| report::gradescope(&mut out, grade))
        }
    }?;
    out.flush()
}

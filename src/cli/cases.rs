use std::path::PathBuf;

use clap::ValueEnum;

use super::{CommandError, Exit, exit::tell, suite, wording};
use crate::{grade::suite::Layout, text};

/// VPL splits its time limit across the cases, and by default has enough for about this many.
const VPL_CASE_LIMIT: usize = 120;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  triqui cases tests
  triqui cases --layout icpc --random 50 --seed 2718 triqui
  triqui cases --layout vpl --wording example moodle")]
pub struct Args {
    /// A new or empty folder
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// Which grader the files are for
    #[arg(long, value_enum, default_value = "flat")]
    layout: LayoutName,
    #[command(flatten)]
    suite: suite::Args,
    #[command(flatten)]
    wording: wording::Args,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum LayoutName {
    /// NAME.in and NAME.out
    Flat,
    /// An ICPC package: problem.yaml, data/sample and data/secret
    Icpc,
    /// Moodle's vpl_evaluate.cases
    Vpl,
}

pub fn run(args: &Args, exit: &mut Exit) -> Result<(), CommandError> {
    let cases = args.suite.cases(&args.wording.messages()?)?;
    let layout = match args.layout {
        LayoutName::Flat => Layout::Flat,
        LayoutName::Icpc => Layout::Icpc,
        LayoutName::Vpl => Layout::Vpl,
    };
    layout.write(&cases, &args.folder).map_err(CommandError::trouble)?;
    let (count, folder, wording) = (cases.len(), text::name(&args.folder), args.wording.describe());
    tell(format_args!(
        "wrote {count} cases to {folder} in {wording}; other graders accept only that"
    ));
    if args.layout == LayoutName::Vpl && count > VPL_CASE_LIMIT {
        exit.warn(
            folder,
            format_args!("raise VPL's time limit to {} seconds, two a case", 2 * count),
        );
    }
    Ok(())
}

//! One program on one case.

use super::{
    Case, Comparer,
    compare::{Chatter, Comparison},
    run::{Ending, Run},
};
use crate::input::decode_lines;

/// How much more output than was expected is kept for a report.
const SPARE_OUTPUT_BYTES: usize = 4 << 10;

/// From the failure most worth showing to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Wrong,
    Crash,
    Timeout,
    Flood,
    Format,
    Skipped,
    Ok,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Wrong => "wrong",
            Verdict::Crash => "crash",
            Verdict::Timeout => "timeout",
            Verdict::Flood => "flood",
            Verdict::Format => "format",
            Verdict::Skipped => "skipped",
            Verdict::Ok => "ok",
        }
    }

    pub fn passes(self, lenient: bool) -> bool {
        self == Verdict::Ok || (lenient && self == Verdict::Format)
    }
}

pub enum Finding {
    Compared(Comparison),
    /// The run ended badly, so its output was not compared.
    Failed(Ending),
}

pub struct Attempt {
    pub finding: Finding,
    /// The start of standard output, in UTF-8 with LF line ends.
    pub output: Vec<u8>,
    pub stderr_end: Vec<u8>,
}

impl Attempt {
    pub fn new(run: Run, case: &Case, comparer: &Comparer, chatter: &Chatter) -> Attempt {
        let finding = match run.ending {
            Ending::Exited(status) if status.success() => {
                Finding::Compared(comparer.compare(&case.expected, &run.stdout, chatter))
            }
            ending => Finding::Failed(ending),
        };
        let kept = run.stdout.len().min(2 * case.expected.len() + SPARE_OUTPUT_BYTES);
        Attempt { finding, output: decode_lines(&run.stdout[..kept]), stderr_end: run.stderr_end }
    }

    pub fn verdict(&self) -> Verdict {
        match self.finding {
            Finding::Compared(Comparison::Exact) => Verdict::Ok,
            Finding::Compared(Comparison::Format(_)) => Verdict::Format,
            Finding::Compared(Comparison::Wrong { .. }) => Verdict::Wrong,
            Finding::Failed(Ending::Exited(_) | Ending::NotStarted(_)) => Verdict::Crash,
            Finding::Failed(Ending::Timeout) => Verdict::Timeout,
            Finding::Failed(Ending::Flood) => Verdict::Flood,
        }
    }
}

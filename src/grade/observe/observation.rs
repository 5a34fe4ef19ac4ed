//! What one program did on one case.

use std::sync::Arc;

use crate::grade::compare::{Comparer, Comparison, Flaw, Flaws, Meaning};
use crate::grade::run::{Ending, Run};
use crate::grade::suite::Case;
use crate::input::decode_lines;

/// How much more output than was expected is kept for a report.
const SPARE_OUTPUT_BYTES: usize = 4 << 10;
const STDERR_END_BYTES: usize = 2 << 10;

/// The result of one case. The variants are in order, the most useful to show first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Wrong,
    Crash,
    Timeout,
    Flood,
    Format,
    Skipped,
    Ok,
}

/// A sign that a program works, though its run failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Excuse {
    /// It timed out, but ended when it was given twice the limit.
    Slow,
    /// It printed the right messages, and then did not end.
    Lingers,
    /// It printed the right messages, and then flooded its output.
    Floods,
    /// It printed the right messages, but all on standard error.
    OtherStream,
}

/// A case, and what the program did on it.
#[derive(Clone)]
pub struct Example {
    pub case: Case,
    pub seen: Arc<Observation>,
}

pub struct Observation {
    pub ending: Ending,
    pub excuse: Option<Excuse>,
    /// `None` unless the program started, and ended by itself.
    pub comparison: Option<Comparison>,
    /// The messages that it printed, if they were not the right ones.
    pub wrong_messages: Vec<Meaning>,
    /// The start of standard output, in UTF-8 with LF line ends.
    pub output: Vec<u8>,
    /// The last lines of standard error, if the run ended badly.
    pub stderr_end: Vec<u8>,
}

impl Observation {
    pub fn new(run: Run, case: &Case, comparer: &Comparer, chatter: &[String]) -> Observation {
        let has_ended =
            matches!(run.ending, Ending::Success | Ending::Status(_) | Ending::Killed(_));
        let (comparison, wrong_messages) =
            has_ended.then(|| comparer.compare(&case.expected, &run.stdout, chatter)).unzip();
        let kept = run.stdout.len().min(2 * case.expected.len() + SPARE_OUTPUT_BYTES);
        let stderr = if run.ending == Ending::Success { b"" } else { run.stderr.trim_ascii_end() };
        let dropped = stderr.len().saturating_sub(STDERR_END_BYTES);
        let is_right = |output| {
            matches!(comparer.compare(&case.expected, output, chatter).0, Comparison::Right { .. })
        };
        let says_nothing = matches!(comparison, Some(Comparison::Wrong { .. }))
            && wrong_messages.iter().all(Vec::is_empty);
        let excuse = match run.ending {
            Ending::Timeout if run.ended_late => Some(Excuse::Slow),
            Ending::Timeout if is_right(&run.stdout) => Some(Excuse::Lingers),
            Ending::Flood if is_right(&run.stdout) => Some(Excuse::Floods),
            Ending::Success if says_nothing && is_right(&run.stderr) => Some(Excuse::OtherStream),
            _ => None,
        };
        Observation {
            excuse,
            ending: run.ending,
            comparison,
            wrong_messages: wrong_messages.unwrap_or_default(),
            output: decode_lines(&run.stdout[..floor_boundary(&run.stdout, kept)]),
            stderr_end: stderr[floor_boundary(stderr, dropped)..].to_vec(),
        }
    }

    pub fn has_right_messages(&self) -> bool {
        matches!(self.comparison, Some(Comparison::Right { .. }))
    }

    pub fn has_the_messages_of(&self, other: &Observation) -> bool {
        self.has_right_messages() == other.has_right_messages()
            && self.wrong_messages == other.wrong_messages
    }

    /// Whether it stopped with an error, rather than with a stray exit status alone.
    pub fn has_crashed(&self) -> bool {
        match self.ending {
            Ending::Killed(_) | Ending::NotStarted(_) => true,
            Ending::Status(_) => !self.stderr_end.is_empty(),
            Ending::Success | Ending::Timeout | Ending::Flood => false,
        }
    }

    /// Its faults of presentation. Only a run with the right messages has any.
    pub fn flaws(&self) -> Flaws {
        let Some(Comparison::Right { flaws, .. }) = &self.comparison else { return Flaws::new() };
        let of_ending = if self.has_crashed() { Flaw::LateError } else { Flaw::ExitStatus };
        flaws.iter().copied().chain((self.ending != Ending::Success).then_some(of_ending)).collect()
    }

    /// With `as_diff`, which is when output must be exact, any exit status but 0 is a crash.
    pub fn verdict(&self, as_diff: bool) -> Verdict {
        match self.ending {
            Ending::Timeout => Verdict::Timeout,
            Ending::Flood => Verdict::Flood,
            _ if as_diff && self.ending != Ending::Success => Verdict::Crash,
            _ if !self.flaws().is_empty() => Verdict::Format,
            _ if self.has_right_messages() => Verdict::Ok,
            _ if self.has_crashed() => Verdict::Crash,
            _ => Verdict::Wrong,
        }
    }

    /// What must be the same in two runs for them to count as the same result.
    pub fn gist(&self) -> (Verdict, Flaws, &[Meaning]) {
        (self.verdict(false), self.flaws(), &self.wrong_messages)
    }
}

/// The character boundary at or before `at`. Half a character would spoil the encoding's guess.
fn floor_boundary(bytes: &[u8], at: usize) -> usize {
    str::from_utf8(bytes)
        .map_or(at, |text| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0))
}

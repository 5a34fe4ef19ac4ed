//! How a run's ending and its answer add up to a verdict, in every exercise.

use crate::grader::interface::{Ending, PresentationNote, Verdict};

/// What an output is worth, leaving aside how the run ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Correctness {
    Exact,
    /// Right but for its presentation.
    Flawed,
    Wrong,
}

/// Whether the program started, and was not stopped by triqui for its time or its output. Only then
/// is its output an answer. A crash counts as an end.
pub fn has_ended(ending: &Ending) -> bool {
    matches!(ending, Ending::Success | Ending::Status(_) | Ending::Killed(_))
}

/// With `needs_success`, any exit status but 0 is a crash. Without it, a right answer that is followed
/// by a bad ending is only a fault of presentation.
pub fn verdict(
    ending: &Ending,
    has_crashed: bool,
    answer: Correctness,
    needs_success: bool,
) -> Verdict {
    let has_ended_well = *ending == Ending::Success;
    match (ending, answer) {
        (Ending::Timeout, _) => Verdict::Timeout,
        (Ending::Flood, _) => Verdict::Flood,
        _ if needs_success && !has_ended_well => Verdict::Crash,
        (_, Correctness::Exact) if has_ended_well => Verdict::Ok,
        (_, Correctness::Exact | Correctness::Flawed) => Verdict::Format,
        _ if has_crashed => Verdict::Crash,
        _ => Verdict::Wrong,
    }
}

/// After a right answer, a bad ending is a fault of presentation.
pub fn note_on_ending(ending: &Ending, has_crashed: bool) -> Option<PresentationNote> {
    (*ending != Ending::Success).then(|| {
        if has_crashed {
            "The program stops with an error after its last message.".into()
        } else {
            "The program ends with an exit status other than 0.".into()
        }
    })
}

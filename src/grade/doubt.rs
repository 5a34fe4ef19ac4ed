//! Failures that may come from how triqui runs a submission, and so must not become a zero.

use super::{download::Submission, encoding::utf8_or_windows_1252, findings::Findings};

/// What a program that fails on every playlist may say, and why that needs a person.
struct Doubt {
    errors: &'static [&'static str],
    applies: fn(&Submission, bool) -> bool,
    reason: &'static str,
}

const DOUBTS: [Doubt; 3] = [
    Doubt {
        errors: &["Permission denied", "permission denied", "AccessDeniedException"],
        applies: |_, is_confined| is_confined,
        reason: "confinement keeps it from a file that it needs (see --allow-read and --no-confine)",
    },
    Doubt {
        errors: &["Cannot find module", "Cannot find package", "No module named"],
        applies: |submission, _| submission.has_libraries,
        reason: "it needs a library that was handed in with it, and those are not unpacked",
    },
    Doubt {
        errors: &["attempted relative import"],
        applies: |_, _| true,
        reason: "it is a Python package: mark it with `triqui check -- python3 -m PACKAGE`",
    },
];

/// The reason to have `submission` reviewed in spite of its `findings`, if there is one.
pub fn doubt(
    findings: &Findings,
    submission: &Submission,
    is_confined: bool,
) -> Option<&'static str> {
    let constant = findings.mistakes.iter().find(|mistake| mistake.is_constant)?;
    let error = utf8_or_windows_1252(&constant.example.seen.stderr_end);
    let fits = |doubt: &&Doubt| {
        doubt.errors.iter().any(|text| error.contains(text))
            && (doubt.applies)(submission, is_confined)
    };
    DOUBTS.iter().find(fits).map(|doubt| doubt.reason)
}

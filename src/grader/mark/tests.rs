//! The choice of a program, the rule for a final mark and the repeats, with no process.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::cache::CachedRuns;
use super::choice::{Candidate, choose};
use super::program_runs::{ProgramRuns, SharedState};
use super::*;
use crate::exercise::playlist::{MessageComparer, Playlists, Suite};
use crate::formatter::Messages;
use crate::grader::GradeError;
use crate::grader::interface::{Ending, Run, RunError};
use crate::grader::run::{Request, RunMode, Runner};
use crate::testing::{crash, judged, printing};

fn scheme(weights: &[(&'static str, f64)]) -> Scheme {
    let messages = Messages::default();
    let suite = Suite::new(false, 0, 0, &messages);
    Scheme {
        exercise: Box::new(Playlists::new(suite, MessageComparer::new(&messages, &[]), false)),
        timeout: Duration::from_secs(2),
        scoring: Scoring {
            weights: weights.iter().map(|&(name, weight)| (name.to_owned(), weight)).collect(),
            max: 100.0,
            presentation: Some(10.0),
        },
    }
}

/// A program whose name says what it does.
fn behaviour(name: &str, input: &str) -> Result<Run, RunError> {
    let right = judged(input);
    let is_a_tie = right.contains("Tie");
    Ok(match name {
        "broken" => return Err(RunError::BuildFailed("error".to_owned())),
        "no-compiler" => return Err(GradeError::new("it needs gcc").into()),
        "module" => printing(""),
        "crasher" => crash(),
        "constant" => printing("Tie\n"),
        "prompts" => printing(format!("Move: {right}")),
        "no-tie" => printing(right.replace("Tie", "Waiting for play ...")),
        "three-rules" => printing(right.replace("Tie\n", "").replace("is: O", "is: X")),
        "spanish-tie" => printing(right.replace("Tie", "Empate")),
        "stray-status" => Run { ending: Ending::Status(7), ..printing(right.replace("Tie\n", "")) },
        "aborts-on-a-tie" if is_a_tie => Run::silent(Ending::Killed("SIGABRT".into())),
        "hangs-on-a-tie" if is_a_tie => Run::silent(Ending::Timeout),
        _ => printing(right),
    })
}

fn described(status: &MarkStatus) -> String {
    match status {
        MarkStatus::Final(mark) => format!("{}", mark.out_of(100.0)),
        MarkStatus::Proposed(it) => format!("proposed {}: {}", it.shown_out_of(100.0), it.reason),
        MarkStatus::NeedsDecision(reason) => format!("undecided: {reason}"),
    }
}

/// The status of a submission with these files. A name that ends in `.cs` is not run.
fn status_on(scheme: &Scheme, names: &str) -> String {
    let (not_run, names): (Vec<_>, Vec<_>) = names.split(' ').partition(|it| it.ends_with(".cs"));
    let candidate = |&name| {
        let launch = move |input: &[u8], _| behaviour(name, str::from_utf8(input).unwrap());
        let runs = ProgramRuns::new(
            Box::new(launch),
            CachedRuns::default(),
            SharedState::default(),
            &|| (),
        );
        Candidate::new(String::from(name), runs, Vec::new())
    };
    let mut candidates: Vec<Candidate> = names.iter().map(candidate).collect();
    let not_run = not_run.into_iter().map(String::from).collect();
    described(&choose(&mut candidates, not_run, scheme).status)
}

#[track_caller]
fn assert_statuses(cases: &[(&str, &str)]) {
    let scheme = scheme(&[]);
    for (names, wanted) in cases {
        let status = status_on(&scheme, names);
        assert!(status.starts_with(wanted), "{names}: {status}");
    }
}

#[test]
fn a_mark_is_final_where_the_program_was_seen_to_work() {
    assert_statuses(&[
        ("right", "100"),
        ("prompts", "90"),
        ("no-tie", "83.3"),
        ("stray-status", "73.3"),
    ]);
}

#[test]
fn any_other_mark_is_proposed() {
    assert_statuses(&[
        ("broken", "proposed 0: it does not build"),
        ("crasher", "proposed 0: "),
        ("constant", "proposed 16.7: it passes only 1 of 6 rules"),
        ("three-rules", "proposed 50: it passes only 3 of 6 rules"),
        ("aborts-on-a-tie", "proposed 83.3: it crashes (SIGABRT) on "),
        ("hangs-on-a-tie", "proposed 83.3: it took over 2 s"),
        ("spanish-tie", "proposed 83.3: on a failed case it prints `Empate`"),
    ]);
}

#[test]
fn weights_set_a_mark_but_never_whether_it_is_final() {
    assert_eq!(status_on(&scheme(&[("tie", 45.0)]), "no-tie"), "10");
    assert_eq!(status_on(&scheme(&[("tie", 0.0)]), "no-tie"), "99.9");
    assert!(status_on(&scheme(&[("tie", 45.0)]), "constant").starts_with("proposed 90"));
}

#[test]
fn the_file_that_answers_is_marked_unless_another_may_be_better() {
    let not_run = "proposed 83.3: the real program may be one that was not run";
    assert_statuses(&[
        ("module no-tie", "83.3"),
        ("no-tie no-tie", "83.3"),
        ("broken crasher no-compiler right a.cs", "100"),
        ("no-tie a.cs", not_run),
        ("broken no-tie", not_run),
        ("crasher no-tie", not_run),
        ("no-compiler no-tie", not_run),
        ("module crasher broken", "proposed 0: it does not build"),
    ]);
}

#[test]
fn nothing_is_proposed_for_what_could_not_be_tried() {
    assert_statuses(&[
        ("right no-tie", "undecided: there are several programs, and they differ: right gets 100"),
        ("no-compiler", "undecided: it needs gcc"),
        ("module a.cs", "undecided: module gets 0 of 100, and this could not be run: a.cs"),
    ]);
}

/// The mark of a program that is also told how many runs came before, and how many runs it made.
fn with_runs(
    shared: SharedState,
    program: impl Fn(&str, usize, RunMode) -> Run + Sync,
) -> (Result<f64, RunError>, usize) {
    let (scheme, count) = (scheme(&[]), AtomicUsize::new(0));
    let launch = |input: &[u8], Request { mode, .. }| {
        Ok(program(str::from_utf8(input).unwrap(), count.fetch_add(1, Ordering::Relaxed), mode))
    };
    let mut runs = ProgramRuns::new(Box::new(launch), CachedRuns::default(), shared, &|| ());
    let runner = Runner::new(2, Default::default()).unwrap();
    let assessed = runner.in_pool(|| runs.assessed_by(&*scheme.exercise));
    (assessed.map(|it| scheme.mark(&it).out_of(100.0)), count.load(Ordering::Relaxed))
}

#[test]
fn a_right_program_is_run_once_on_each_case() {
    assert_eq!(
        with_runs(SharedState::default(), |input, _, _| printing(judged(input))),
        (Ok(100.0), 120)
    );
}

#[test]
fn chance_in_the_messages_gets_no_mark_but_chance_in_a_banner_does() {
    let tosses = |input: &str, run: usize, _| match run % 3 {
        0 => printing(judged(input).replace('X', "O")),
        _ => printing(judged(input)),
    };
    assert!(matches!(
        with_runs(SharedState::default(), tosses).0,
        Err(RunError::Nondeterministic(_))
    ));
    let counts = |input: &str, run, _| printing(format!("Run {run}\n{}", judged(input)));
    assert_eq!(with_runs(SharedState::default(), counts).0, Ok(90.0));
}

#[test]
fn a_timeout_counts_only_if_it_happens_alone() {
    let crowded = |input: &str, run: usize, mode| match (run % 40, mode) {
        (0, RunMode::NewProcess) => Run::silent(Ending::Timeout),
        _ => printing(judged(input)),
    };
    assert_eq!(with_runs(SharedState::default(), crowded).0, Ok(100.0));
    assert_eq!(
        with_runs(SharedState::default(), |_, _, _| Run::silent(Ending::Timeout)),
        (Ok(0.0), 3)
    );
}

#[test]
fn runs_that_disturb_each_other_are_made_one_at_a_time() {
    let collides = |input: &str, run: usize, mode| match (run % 7, mode) {
        (3, RunMode::NewProcess) => printing(""),
        _ => printing(judged(input)),
    };
    assert_eq!(with_runs(SharedState::in_language(false, false), collides).0, Ok(100.0));
}

#[test]
fn forks_count_only_while_runs_with_a_start_of_their_own_agree() {
    let right = |input: &str, _, _| printing(judged(input));
    assert_eq!(with_runs(SharedState::in_language(true, true), right), (Ok(100.0), 120 + 8));
    for forks_are_right in [true, false] {
        let by_address = |input: &str, _, mode| match mode == RunMode::Forked {
            is_forked if is_forked == forks_are_right => printing(judged(input)),
            _ => printing(judged(input).replace("is: X", "is: O")),
        };
        let never_forked = with_runs(SharedState::default(), by_address).0;
        assert_eq!(never_forked == Ok(100.0), !forks_are_right);
        assert_eq!(with_runs(SharedState::in_language(true, true), by_address).0, never_forked);
    }
}

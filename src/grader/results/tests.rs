//! A model of a teacher's week with one student, in which a run may be killed at any step.

use proptest::prelude::*;

use super::decision_row::DecisionRow;
use super::publish::{Store, publish};
use super::record::{Records, Work};
use super::ruling::{Confirm, Found, settle_mark};
use crate::grader::download::RowMatch;
use crate::grader::mark::{Mark, MarkStatus};
use crate::grader::report::Decision;
use crate::testing::seeded;

const SCALE: f64 = 100.0;
const KEY: &str = "ana";

#[derive(Clone, Debug)]
enum Action {
    /// 0 is no submission, as when a download is left out.
    Submission(u8),
    /// Other cases give the program this mark, which is final or only proposed.
    ChangeCases(u8, bool),
    Decide,
    RemoveDecision,
    MarkInGradebook,
    Upload,
    Run(Run),
}

#[derive(Clone, Copy, Debug)]
struct Run {
    confirms: bool,
    /// The steps of publishing before which the run is killed, and the teacher saves a decision.
    killed_at: Option<usize>,
    decides_at: Option<usize>,
}

/// A decision as the teacher means it.
#[derive(Clone, Copy)]
struct Intent {
    mark: f64,
    /// The submission that the report showed.
    about: u8,
    /// A run has seen a mark that they gave later in the gradebook.
    is_superseded: bool,
}

#[derive(Clone, Copy, Default)]
struct Report {
    submission: u8,
    proposed: Option<f64>,
}

#[derive(Default)]
struct Week {
    submission: u8,
    earned: u8,
    is_final: bool,
    gradebook: Option<f64>,
    /// Whether the teacher typed that mark there, and did not upload it.
    is_teachers_own: bool,
    /// Each mark that the teacher types is a new number, so that it can be told where it came from.
    marks_typed: u32,
    intent: Option<Intent>,
    /// The submissions and marks that the teacher has asked to confirm.
    confirmed: Vec<(u8, f64)>,
    // The folder of results.
    has_been_used: bool,
    records: Records,
    report: Report,
    filled_in: Option<f64>,
}

impl Week {
    fn new_mark(&mut self) -> f64 {
        self.marks_typed += 1;
        f64::from(self.marks_typed) + 0.25
    }

    fn decide(&mut self) {
        self.intent = Some(Intent {
            mark: self.new_mark(),
            about: self.report.submission,
            is_superseded: false,
        });
    }

    fn has_a_later_mark_in_the_gradebook(&self) -> bool {
        // Until a report has been made with a gradebook, the order of the two cannot be known.
        let decision = self.intent.filter(|intent| intent.about > 0);
        self.is_teachers_own && decision.is_some_and(|it| self.gradebook > Some(it.mark))
    }

    fn row(&self) -> Option<DecisionRow> {
        let decision =
            Decision { file: None, mark: Some(self.intent?.mark), max: SCALE, comment: None };
        Some(DecisionRow { decision, has_max: true })
    }

    fn act(&mut self, action: &Action) {
        match *action {
            Action::Submission(submission) => self.submission = submission,
            Action::ChangeCases(earned, is_final) => {
                (self.earned, self.is_final) = (earned, is_final)
            }
            Action::Decide if self.has_been_used => self.decide(),
            Action::Decide => {}
            Action::RemoveDecision => self.intent = None,
            Action::MarkInGradebook => {
                (self.gradebook, self.is_teachers_own) = (Some(self.new_mark()), true);
            }
            Action::Upload if self.filled_in.is_some() => {
                (self.gradebook, self.is_teachers_own) = (self.filled_in, false);
            }
            Action::Upload => {}
            Action::Run(run) => drop(self.run(run)),
        }
    }

    /// Returns the mark that the run means to write.
    fn run(&mut self, run: Run) -> Option<f64> {
        let mark = Mark::of_share(f64::from(self.earned) / 10.0);
        let earned = mark.out_of(SCALE);
        let (work, status) = match (self.submission, self.is_final) {
            (0, _) => (Work::Nothing, MarkStatus::NeedsDecision("nothing".into())),
            (submission, true) => {
                (Work::Fingerprint(submission.to_string()), MarkStatus::Final(mark))
            }
            (submission, false) => {
                (Work::Fingerprint(submission.to_string()), MarkStatus::Final(mark).doubted("?"))
            }
        };
        let confirm = match (run.confirms, self.has_been_used) {
            (false, _) => Confirm::None,
            (true, true) => Confirm::Shown,
            (true, false) => Confirm::All,
        };
        match confirm {
            Confirm::None => {}
            Confirm::Shown => {
                self.confirmed.extend(self.report.proposed.map(|it| (self.report.submission, it)))
            }
            Confirm::All => self.confirmed.push((self.submission, earned)),
        }
        self.has_been_used = true;

        let cell = self.gradebook.map(|mark| mark.to_string()).unwrap_or_default();
        let mut before = self.records.clone();
        let record = before.entry(KEY.to_owned()).or_default();
        record.note_decision_row(self.row());
        record.note_gradebook_mark(&cell);
        let found = Found {
            work: &work,
            status: &status,
            row_match: &RowMatch::Certain,
            cell: Some(&cell),
            scale: SCALE,
        };
        let ruling = settle_mark(record, &found, confirm);
        if let Some(written) = ruling.to_write {
            self.assert_is_meant(written, earned);
        }
        let report = Report {
            submission: self.submission,
            proposed: ruling.record.shown.proposed.map(|it| it.mark),
        };
        let after = Records::from([(KEY.to_owned(), ruling.record)]);
        let mut store = Publishing { week: self, run, step: 0, report, filled_in: ruling.to_write };
        let _ = publish(&mut store, &before, after);
        ruling.to_write
    }

    fn assert_is_meant(&self, written: f64, earned: f64) {
        if let Some(intent) = self.intent {
            assert_eq!(written, intent.mark, "a decision was passed over");
            assert_eq!(
                intent.about, self.submission,
                "a decision is on work that it was not about"
            );
            assert!(!self.has_a_later_mark_in_the_gradebook(), "a decision replaces a later mark");
            assert!(!intent.is_superseded, "a decision that was superseded is back");
        } else {
            assert_eq!(written, earned);
            assert!(
                self.is_final || self.confirmed.contains(&(self.submission, earned)),
                "it was not shown"
            );
            assert!(!self.is_teachers_own, "a program's mark replaces the teacher's");
        }
    }
}

struct Publishing<'a> {
    week: &'a mut Week,
    run: Run,
    step: usize,
    report: Report,
    filled_in: Option<f64>,
}

impl Publishing<'_> {
    fn next_step(&mut self) -> Result<(), ()> {
        if self.run.decides_at == Some(self.step) {
            self.week.decide();
        }
        self.step += 1;
        if self.run.killed_at == Some(self.step - 1) { Err(()) } else { Ok(()) }
    }
}

impl Store for Publishing<'_> {
    type Error = ();

    fn save(&mut self, records: &Records) -> Result<(), ()> {
        self.next_step()?;
        let is_superseded = self.week.has_a_later_mark_in_the_gradebook();
        self.week.intent.iter_mut().for_each(|intent| intent.is_superseded |= is_superseded);
        // The state goes through its file, as it does on disk.
        self.week.records = serde_json::from_slice(&crate::json::line(records)).unwrap();
        Ok(())
    }

    fn replace_results(&mut self) -> Result<(), ()> {
        self.next_step()?;
        self.week.report = self.report;
        self.next_step()?;
        self.week.filled_in = self.filled_in;
        Ok(())
    }

    fn rows(&self) -> Vec<(String, DecisionRow)> {
        Vec::from_iter(self.week.row().map(|row| (KEY.to_owned(), row)))
    }
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let step = |chance| prop::option::weighted(chance, 0..4usize);
    let run = (any::<bool>(), step(0.4), step(0.2));
    let action = prop_oneof![
        3 => (0..3u8).prop_map(Action::Submission),
        2 => (1..4u8, prop::bool::weighted(0.3)).prop_map(|(earned, is_final)| Action::ChangeCases(earned, is_final)),
        2 => Just(Action::Decide),
        1 => Just(Action::RemoveDecision),
        2 => Just(Action::MarkInGradebook),
        3 => Just(Action::Upload),
        7 => run.prop_map(|(confirms, killed_at, decides_at)| Action::Run(Run { confirms, killed_at, decides_at })),
    ];
    prop::collection::vec(action, 1..25)
}

const WHOLE_RUN: Run = Run { confirms: false, killed_at: None, decides_at: None };

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn only_a_mark_that_the_teacher_means_is_written_and_they_can_always_give_one(actions in actions()) {
        let mut week = Week { submission: 1, ..Week::default() };
        actions.iter().for_each(|action| week.act(action));

        week.run(WHOLE_RUN);
        if let Some(proposed) = week.report.proposed {
            prop_assert_eq!(week.run(Run { confirms: true, ..WHOLE_RUN }), Some(proposed));
            prop_assert_eq!(week.run(WHOLE_RUN), Some(proposed));
        }
        week.decide();
        prop_assert_eq!(week.run(WHOLE_RUN), week.intent.map(|intent| intent.mark));
    }
}

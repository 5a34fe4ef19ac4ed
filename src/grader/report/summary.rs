//! The summary of a class: the spread of marks, the common mistakes, and lists of the students whom
//! the teacher should look at. It is printed at the end of `grade`, and is the top of the page.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use Priority::{Info, Waiting, Warning};
use itertools::Itertools;

use super::comparison::ComparisonQuestion;
use super::student_result::StudentResult;
use super::typeset::{number_cell, points, titled_table};
use crate::grader::download::Roster;
use crate::grader::interface::{Mistake, Verdict};
use crate::grader::mark::{AutomaticResult, Scheme};
use crate::render;
use crate::text::{counted, printable};

/// The histogram's bands, not counting the one for full marks.
const BANDS: usize = 5;
const BAR_WIDTH: usize = 40;
const ROWS_LISTED: usize = 10;

/// A class at a glance. It keeps only counts, an example of each mistake, and the lists' rows.
#[derive(Default)]
pub struct Summary {
    /// How many students should get a result.
    pub expected: usize,
    /// How many have no mark yet.
    pub waiting: usize,
    /// How many of those have a proposed one.
    pub proposed: usize,
    pub(super) comparison: Option<ComparisonQuestion>,
    /// The top of the histogram.
    scale: f64,
    /// How many marks fall in each band of the histogram.
    bands: [usize; BANDS + 1],
    /// What a criterion is called: `rule` or `case`.
    noun: &'static str,
    /// How many students lost each criterion.
    losses: BTreeMap<CriterionKey, usize>,
    common_mistakes: BTreeMap<MistakeKey, CommonMistake>,
    /// The rows of each list, by its priority and title.
    pub lists: BTreeMap<(Priority, &'static str), BTreeSet<Vec<String>>>,
}

/// Sorts in the order of the rubric.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CriterionKey {
    index: usize,
    name: String,
}

/// Sorts the faults of presentation last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MistakeKey {
    is_presentation: bool,
    title: String,
}

/// The most urgent lists are printed last, where they stay on the screen.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Info,
    Warning,
    /// What is not as it was in the last run.
    Change,
    /// Those who have no mark. The page has a card for each, in place of a list.
    Waiting,
    /// The results are out of date already.
    Stale,
}

/// A mistake, or a fault of presentation, that students share.
#[derive(Default)]
pub struct CommonMistake {
    pub students: usize,
    /// The student's mistake that has the shortest example.
    pub shortest: Option<Mistake>,
}

/// A row for each program, with its mark and each rule, and then what they have in common.
pub fn of_programs(programs: &[AutomaticResult], scheme: &Scheme) -> String {
    let titles = ["Program", "Mark"].into_iter().chain(scheme.rules());
    let mut rows = vec![titles.map(String::from).collect()];
    let mut summary = Summary::default();
    for result in programs.iter().map(|automatic| StudentResult::alone(automatic, scheme)) {
        let mark = number_cell(result.mark(result.max()));
        rows.push([vec![result.name(), mark], result.rule_results()].concat());
        summary.add(&result);
    }
    format!("{}\n{}", render::table(&rows).join("\n"), summary.sections())
}

impl Summary {
    /// Starts a summary with the roster's notes and warnings.
    pub fn new(roster: &Roster, expected: usize, max: f64) -> Summary {
        let in_gradebook = roster.students.iter().find(|student| student.row.is_some());
        let scale = in_gradebook.map_or(max, |student| student.scale(max));
        let mut summary = Summary { expected, scale, ..Summary::default() };
        for name in &roster.ignored {
            summary.list(Info, "Ignored in the download", &[name]);
        }
        for student in roster.students.iter().filter(|student| student.submission.is_none()) {
            summary.list(Info, "In the gradebook, but handed in nothing", &[&student.title()]);
        }
        for student in roster.students.iter().filter(|student| student.submission.is_some()) {
            let doubt =
                student.submission.and_then(|at| roster.submissions[at].owner.doubt.as_ref());
            if let Some(doubt) = doubt.filter(|_| in_gradebook.is_none()) {
                summary.list(
                    Warning,
                    "Not in feedback.zip, as the owner is unclear: --gradebook would settle it",
                    &[doubt],
                );
            } else if student.row.as_ref().is_some_and(|row| row.is_excused()) {
                summary.list(
                    Info,
                    "Excused in the gradebook, and left so unless you type a mark",
                    &[&student.title()],
                );
            }
        }
        summary
    }

    /// Adds a row to the list with this title.
    pub fn list(&mut self, priority: Priority, title: &'static str, cells: &[&str]) {
        let rows = self.lists.entry((priority, title)).or_default();
        rows.insert(cells.iter().map(printable).collect());
    }

    pub fn add(&mut self, result: &StudentResult) {
        let (name, scale) = (result.name(), result.scale());
        let (details, reason) = (&result.automatic.details, result.short_reason());
        if let Some(file) = details.chosen.as_ref().filter(|_| !details.others.is_empty()) {
            self.list(Info, "The file that was marked, of several", &[&name, file]);
        }
        self.count_mistakes(result);
        let questions = self.comparison.take().into_iter().chain(ComparisonQuestion::of(result));
        self.comparison = questions.reduce(ComparisonQuestion::joined);
        self.waiting += usize::from(result.is_waiting());
        let shown = |mark| format!("{mark} of {scale}");
        match (result.mark(scale), result.proposed_mark(scale), reason.unwrap_or_default()) {
            (Some(mark), _, reason) => {
                self.bands[result.mark(100.0).unwrap_or(0.0) as usize * BANDS / 100] += 1;
                if result.has_teachers_mark() {
                    self.list(Info, "Marked by you", &[&name, &shown(mark)]);
                } else if !reason.is_empty() {
                    self.list(
                        Info,
                        "Did not build, or did the same on every input",
                        &[&name, &reason],
                    );
                }
            }
            (None, Some(mark), reason) => {
                self.proposed += 1;
                if !result.waits_only_for_compare_option() {
                    self.list(Waiting, "Proposed marks", &[&name, &shown(mark), &reason]);
                }
            }
            (None, None, reason) => {
                self.list(Waiting, "Waiting for your decision", &[&name, &reason])
            }
        }
    }

    fn count_mistakes(&mut self, result: &StudentResult) {
        let Some(assessment) = result.assessment() else { return };
        // A program that ignores its input shows nothing of what the class finds hard.
        if assessment.mistakes.iter().any(|mistake| mistake.is_constant) {
            return;
        }
        let rubric = result.scheme.exercise.rubric();
        let cases = rubric.cases.iter().zip(assessment.verdicts());
        let skipped = cases.filter(|&(_, verdict)| verdict == Verdict::Skipped);
        let skipped: BTreeSet<&String> = skipped.map(|(case, _)| &case.name).collect();
        self.noun = rubric.noun;
        for (index, score) in result.scheme.scores(assessment).enumerate() {
            let name = &score.criterion.name;
            if !score.is_earned && !skipped.contains(name) {
                *self.losses.entry(CriterionKey { index, name: name.clone() }).or_default() += 1;
            }
        }
        // Each student counts once: for a known mistake, or else any other, or else presentation.
        let with_topic = assessment.mistakes.iter().filter(|mistake| mistake.topic.is_some());
        if let Some(mistake) = with_topic.min_by_key(|mistake| mistake.id.is_none()) {
            let title = mistake.topic.clone().unwrap_or_default();
            let key = MistakeKey { is_presentation: false, title };
            self.common_mistakes.entry(key).or_default().add_student(Some(mistake.clone()));
        } else if let Some(note) = assessment.notes.first()
            && result.scheme.scoring.presentation != Some(0.0)
        {
            let key = MistakeKey { is_presentation: true, title: note.topic.to_owned() };
            self.common_mistakes.entry(key).or_default().add_student(None);
        }
    }

    pub fn marked(&self) -> usize {
        self.bands.iter().sum()
    }

    /// Each band of marks, from the lowest, with how many are in it.
    pub fn bands(&self) -> impl DoubleEndedIterator<Item = (String, usize)> {
        let from = |band: usize| points(self.scale * band as f64 / BANDS as f64);
        self.bands.into_iter().enumerate().map(move |(band, count)| match band {
            BANDS => (from(band), count),
            _ => (format!("{} to <{}", from(band), from(band + 1)), count),
        })
    }

    /// The count of the fullest band, and at least 1.
    pub fn tallest(&self) -> usize {
        self.bands.into_iter().fold(1, usize::max)
    }

    /// The commonest first, with their titles.
    pub fn common_mistakes(&self) -> impl Iterator<Item = (&String, &CommonMistake)> {
        let common_mistakes =
            self.common_mistakes.iter().map(|(key, common_mistake)| (&key.title, common_mistake));
        common_mistakes
            .sorted_by_key(|(_, common_mistake)| Reverse(common_mistake.students))
            .take(ROWS_LISTED)
    }

    /// A title, and the criteria that most students lose, each with their number.
    pub fn losses(&self) -> (String, Vec<(usize, &String)>) {
        let losses = self.losses.iter().map(|(key, &count)| (count, &key.name));
        let losses = losses.sorted_by_key(|&(count, _)| Reverse(count)).take(ROWS_LISTED);
        (format!("The {}s that most students fail", self.noun), losses.collect())
    }

    /// How many have a mark, and the spread of marks.
    pub fn histogram(&self) -> String {
        let tallest = self.tallest().max(BAR_WIDTH);
        let bar = |count: usize| "#".repeat((count * BAR_WIDTH).div_ceil(tallest));
        let rows = self.bands().map(|(range, count)| vec![range, count.to_string(), bar(count)]);
        let title = format!("Marked {} of {}", self.marked(), counted(self.expected, "student"));
        titled_table(&title, rows.rev())
    }

    /// The criteria most often lost, the commonest mistakes and the lists, each after a blank line.
    pub fn sections(&self) -> String {
        let row = |count: usize, what: &str| vec![count.to_string(), printable(what)];
        let (title, losses) = self.losses();
        let losses = losses.into_iter().map(|(count, name)| row(count, name)).collect_vec();
        let common_mistakes = self
            .common_mistakes()
            .map(|(title, common_mistake)| row(common_mistake.students, title))
            .collect();
        let mut sections = vec![(&*title, losses), ("Commonest mistakes", common_mistakes)];
        for ((_, title), rows) in &self.lists {
            sections.push((title, rows.iter().cloned().collect()));
        }
        let question = self.comparison.as_ref().map(|it| (it.title(), it.lines()));
        if let Some((title, lines)) = &question {
            sections.push((title, lines.iter().map(|line| vec![line.clone()]).collect()));
        }
        let sections = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
        sections.map(|(title, rows)| format!("\n{}\n", titled_table(title, rows))).collect()
    }
}

impl CommonMistake {
    fn add_student(&mut self, mistake: Option<Mistake>) {
        self.students += 1;
        let both = self.shortest.take().into_iter().chain(mistake);
        // Ties are broken, so that the same example wins whichever student finishes first.
        self.shortest = both.min_by_key(|Mistake { example, text, .. }| {
            let input = &example.case.input;
            (input.len(), input.clone(), example.output.clone(), text.clone())
        });
    }
}

//! What a class has in common, and whom the teacher should know about.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use Urgency::{NotPlayed, Note, Warning};
use itertools::Itertools;

use super::{Standing, for_the_teacher, points, titled_table};
use crate::grade::download::Roster;
use crate::grade::mark::{Grade, Terms};
use crate::grade::observe::Example;
use crate::grade::suite::Rule;
use crate::render;
use crate::text::{counted, listed, printable};

/// The histogram's bands, not counting the one for full marks.
const BANDS: usize = 5;
const BAR_WIDTH: usize = 40;
const LESSONS_LISTED: usize = 10;

/// A class at a glance. It keeps only counts, an example of each mistake, and the lists' rows.
#[derive(Default)]
pub struct Summary {
    /// How many students should get a result.
    pub expected: usize,
    pub for_review: usize,
    /// The top of the histogram.
    scale: f64,
    bands: [usize; BANDS + 1],
    losses: BTreeMap<Rule, usize>,
    /// By whether it is about presentation, and then by title.
    lessons: BTreeMap<(bool, String), Lesson>,
    /// The rows of each list, by its urgency and title.
    pub lists: BTreeMap<(Urgency, &'static str), BTreeSet<Vec<String>>>,
}

/// The most urgent lists are printed last, where they stay on the screen.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Note,
    Warning,
    /// Those who were not marked on their play. The page has a card for each, in place of a list.
    NotPlayed,
    /// The results are out of date already.
    Stale,
}

/// A mistake, or a fault of presentation, that students share.
#[derive(Default)]
pub struct Lesson {
    pub students: usize,
    /// The shortest game that shows it, and what was said of that game.
    pub example: Option<(Example, String)>,
}

/// A row for each program, with its mark and each rule, and then what they have in common.
pub fn of_programs(grades: &[Grade], terms: &Terms) -> String {
    let rules = terms.rules().iter().map(|rule| rule.name());
    let mut rows = vec![["Program", "Mark"].into_iter().chain(rules).map(String::from).collect()];
    let mut summary = Summary::default();
    for standing in grades.iter().map(|grade| Standing::alone(grade, terms)) {
        rows.push([vec![standing.name()], standing.cells()].concat());
        summary.add(standing);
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
            summary.list(Note, "Ignored in the download", &[name]);
        }
        for student in &roster.absent {
            summary.list(Note, "In the gradebook, but handed in nothing", &[&student.title()]);
        }
        for doubt in &roster.doubts {
            summary.list(Warning, "Ids that only a gradebook can confirm", &[doubt]);
        }
        for student in &roster.students {
            let title = student.title();
            if let Some(name) = student.other_name() {
                summary.list(Warning, "The gradebook has another name for the id", &[&title, name]);
            } else if in_gradebook.is_some() && student.row.is_none() {
                summary.list(Warning, "Not in the gradebook", &[&title]);
            }
        }
        summary
    }

    /// Adds a row to the list with this title.
    pub fn list(&mut self, urgency: Urgency, title: &'static str, cells: &[&str]) {
        let rows = self.lists.entry((urgency, title)).or_default();
        rows.insert(cells.iter().map(printable).collect());
    }

    pub fn add(&mut self, standing: Standing) {
        let Standing { grade, student, .. } = standing;
        let (name, scale, reason) = (standing.name(), standing.scale(), standing.short_reason());
        if let Some(file) = grade.chosen_of_several() {
            if grade.record.alike.is_empty() {
                self.list(Note, "The file that was marked, of several", &[&name, file]);
            } else {
                let title = "Several programs that play alike, marked as one student's";
                let others = format!("like {}", listed(&grade.record.alike, ", "));
                self.list(Warning, title, &[&name, file, &others]);
            }
        }
        let Some((mark, percent)) = standing.out_of(scale).zip(standing.out_of(100.0)) else {
            self.for_review += 1;
            return self.list(NotPlayed, "Needs review", &[&name, &reason.unwrap_or_default()]);
        };
        self.bands[percent as usize * BANDS / 100] += 1;
        let row = student.and_then(|student| student.row.as_ref());
        if let Some(row) = row.filter(|row| row.would_lose_its_mark(mark)) {
            let change = format!("{} becomes {mark}", row.mark);
            self.list(Warning, "Marks in the gradebook that are replaced", &[&name, &change]);
        }
        if standing.is_decided() {
            self.list(Note, "Marked by you", &[&name, &format!("{mark} of {scale}")]);
        } else if let Some(reason) = &reason {
            let title = "Did not build, or did the same on every playlist";
            self.list(NotPlayed, title, &[&name, reason]);
        }
        if reason.is_none() {
            self.learn_from(standing);
        }
    }

    fn learn_from(&mut self, standing: Standing) {
        let Some(findings) = standing.findings() else { return };
        for rule in standing.lost_rules() {
            *self.losses.entry(rule).or_default() += 1;
        }
        let titled = findings.mistakes.iter().map(|mistake| match mistake.id {
            Some(_) => (for_the_teacher(mistake), mistake),
            None => (format!("Some other mistake in `{}`.", mistake.rules[0].name()), mistake),
        });
        for (title, mistake) in BTreeMap::from_iter(titled) {
            let lesson = self.lessons.entry((false, title)).or_default();
            lesson.add_student(Some(&mistake.example), for_the_teacher(mistake));
        }
        for flaw in &findings.flaws {
            let example = findings.flawed.as_ref().filter(|it| it.seen.flaws().contains(flaw));
            let lesson = self.lessons.entry((true, flaw.note().to_owned())).or_default();
            lesson.add_student(example, flaw.note().to_owned());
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
    pub fn lessons(&self) -> impl Iterator<Item = (&String, &Lesson)> {
        let lessons = self.lessons.iter().map(|((_, title), lesson)| (title, lesson));
        lessons.sorted_by_key(|(_, lesson)| Reverse(lesson.students)).take(LESSONS_LISTED)
    }

    /// How many have a mark, and the spread of marks.
    pub fn histogram(&self) -> String {
        let tallest = self.tallest().max(BAR_WIDTH);
        let bar = |count: usize| "#".repeat((count * BAR_WIDTH).div_ceil(tallest));
        let rows = self.bands().map(|(range, count)| vec![range, count.to_string(), bar(count)]);
        let title = format!("Marked {} of {}", self.marked(), counted(self.expected, "student"));
        titled_table(&title, rows.rev())
    }

    /// The rules most often lost, the commonest mistakes and the lists, each after a blank line.
    pub fn sections(&self) -> String {
        let row = |count: usize, what: &str| vec![count.to_string(), printable(what)];
        let losses = self.losses.iter().sorted_by_key(|&(_, count)| Reverse(count));
        let losses = losses.map(|(rule, &count)| row(count, rule.name())).collect_vec();
        let lessons = self.lessons().map(|(title, lesson)| row(lesson.students, title)).collect();
        let mut sections = vec![("Rules most often lost", losses), ("Commonest mistakes", lessons)];
        for ((_, title), rows) in &self.lists {
            sections.push((title, rows.iter().cloned().collect()));
        }
        let sections = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
        sections.map(|(title, rows)| format!("\n{}\n", titled_table(title, rows))).collect()
    }
}

impl Lesson {
    fn add_student(&mut self, example: Option<&Example>, sentence: String) {
        self.students += 1;
        let examples = self.example.take().into_iter().chain(example.cloned().zip(Some(sentence)));
        // Ties are broken, so that the same example wins whichever student finishes first.
        self.example = examples.min_by_key(|(Example { case, seen }, sentence)| {
            (case.input.len(), case.input.clone(), seen.output.clone(), sentence.clone())
        });
    }
}

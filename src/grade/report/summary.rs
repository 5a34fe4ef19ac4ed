//! What a class has in common, and whom the teacher should know about.

use std::{
    cmp::{Reverse, min_by},
    collections::BTreeMap,
};

use super::{Standing, for_the_teacher, indented, points};
use crate::{
    grade::{
        download::Roster,
        mark::{Grade, Terms, findings::Example},
        suite::Rule,
    },
    render::{self, STRONG, styled},
    text::{counted, listed, printable},
};

/// The histogram has this many bands under full marks.
const BANDS: usize = 5;
const BAR_WIDTH: usize = 40;
const LESSONS_LISTED: usize = 10;

/// A row for each program, with its mark and each rule.
pub fn table(grades: &[Grade], terms: &Terms) -> String {
    let titles =
        ["Program", "Mark"].into_iter().chain(terms.rules().iter().map(|rule| rule.name()));
    let mut rows = vec![titles.map(String::from).collect()];
    rows.extend(grades.iter().map(|grade| {
        let standing = Standing::alone(grade, terms);
        let results =
            terms.rules().iter().map(|&rule| standing.rule_result(rule).map(String::from));
        let start = [Some(standing.name()), standing.mark().map(|mark| mark.to_string())];
        start.into_iter().chain(results).map(Option::unwrap_or_default).collect()
    }));
    render::table(&rows).join("\n")
}

/// The lists of the summary, in the order in which they are printed: the most urgent last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum List {
    Ignored,
    Absent,
    Chosen,
    Decided,
    Alike,
    Gone,
    Unsure,
    NotInGradebook,
    OtherName,
    Replaced,
    HandedInAgain,
    NotRun,
    ForReview,
    Unapplied,
}

impl List {
    pub fn title(self) -> &'static str {
        match self {
            List::Ignored => "Ignored in the download",
            List::Absent => "In the gradebook, but handed in nothing",
            List::Chosen => "The file that was marked, of several",
            List::Decided => "Marked by you",
            List::Alike => "Several programs that play alike, marked as one student's",
            List::Gone => "Marked before, but no longer in the download",
            List::Unapplied => "Saved during this run, so run it again",
            List::Unsure => "Ids that only a gradebook can confirm",
            List::NotInGradebook => "Not in the gradebook",
            List::OtherName => "The gradebook has another name for the id",
            List::Replaced => "Marks in the gradebook that are replaced",
            List::HandedInAgain => "Handed in something else since your decision, which stands",
            List::NotRun => "Did not build, or did the same on every playlist",
            List::ForReview => "Needs review",
        }
    }
}

/// A mistake, or a fault of presentation, that students share.
pub struct Lesson {
    pub students: usize,
    pub kind: Kind,
    /// The shortest game that shows it, and what was said of that game.
    pub example: Example,
    pub sentence: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Mistake,
    Flaw,
    /// A fault of presentation that the example does not show.
    FlawElsewhere,
}

/// It keeps only counts, an example of each mistake, and a line for each student on a list.
#[derive(Default)]
pub struct Summary {
    pub students: usize,
    bands: [usize; BANDS + 1],
    losses: BTreeMap<Rule, usize>,
    lessons: BTreeMap<String, Lesson>,
    lists: BTreeMap<List, Vec<Vec<String>>>,
}

impl Summary {
    pub fn of_roster(roster: &Roster) -> Summary {
        let mut summary = Summary::default();
        roster.ignored.iter().for_each(|name| summary.list(List::Ignored, [name]));
        roster.doubts.iter().for_each(|doubt| summary.list(List::Unsure, [doubt]));
        roster.absent.iter().for_each(|student| summary.list(List::Absent, [student.title()]));
        let has_gradebook = roster.students.iter().any(|student| student.row.is_some());
        for student in &roster.students {
            if let Some(name) = student.other_name() {
                summary.list(List::OtherName, [&student.title(), name]);
            } else if has_gradebook && student.row.is_none() {
                summary.list(List::NotInGradebook, [student.title()]);
            }
        }
        summary
    }

    pub fn list(&mut self, list: List, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        let (rows, row) =
            (self.lists.entry(list).or_default(), cells.into_iter().map(printable).collect());
        rows.insert(rows.partition_point(|other| *other < row), row);
    }

    pub fn add(&mut self, standing: Standing) {
        self.students += 1;
        let (name, scale) = (standing.name(), standing.scale());
        if let Some(mark) = standing.out_of(100.0) {
            self.bands[mark as usize * BANDS / 100] += 1;
        }
        if let Some(file) = standing.grade.chosen_of_several() {
            match &standing.grade.record.alike[..] {
                [] => self.list(List::Chosen, [&name, file]),
                alike => {
                    self.list(List::Alike, [&name, file, &format!("like {}", listed(alike, ", "))])
                }
            }
        }
        let row = standing.student.and_then(|student| student.row.as_ref());
        match (standing.out_of(scale), standing.short_reason()) {
            (None, reason) => self.list(List::ForReview, [&name, &reason.unwrap_or_default()]),
            (Some(mark), reason) => {
                if let Some(row) = row.filter(|row| row.would_lose_its_mark(mark)) {
                    self.list(List::Replaced, [&name, &format!("{} becomes {mark}", row.mark)]);
                }
                match reason {
                    _ if standing.is_decided() => {
                        self.list(List::Decided, [&name, &format!("{mark} of {scale}")])
                    }
                    Some(reason) => self.list(List::NotRun, [&name, &reason]),
                    None => {}
                }
            }
        }
        if standing.reason().is_none() {
            self.learn_from(standing);
        }
    }

    fn learn_from(&mut self, standing: Standing) {
        let Some(findings) = standing.findings() else { return };
        for &rule in standing.terms.rules() {
            if standing.rule_result(rule) == Some("fail") {
                *self.losses.entry(rule).or_default() += 1;
            }
        }
        let lesson = |Example { case, seen }: &Example, sentence: &str, kind| Lesson {
            students: 1,
            kind,
            example: Example { case: case.clone(), seen: seen.clone() },
            sentence: sentence.to_owned(),
        };
        let mistakes = findings.mistakes.iter().map(|mistake| {
            let sentence = for_the_teacher(mistake);
            let title = match mistake.id {
                Some(_) => sentence.clone(),
                None => format!("Some other mistake in `{}`.", mistake.rules[0].name()),
            };
            (title, lesson(&mistake.example, &sentence, Kind::Mistake))
        });
        let flaws = findings.flawed.iter().flat_map(|example| {
            findings.flaws.iter().map(|flaw| {
                let kind = if example.seen.flaws().contains(flaw) {
                    Kind::Flaw
                } else {
                    Kind::FlawElsewhere
                };
                (flaw.note().to_owned(), lesson(example, flaw.note(), kind))
            })
        });
        for (title, mut lesson) in BTreeMap::from_iter(mistakes.chain(flaws)) {
            if let Some(known) = self.lessons.remove(&title) {
                let students = known.students + 1;
                lesson =
                    Lesson { students, ..min_by(known, lesson, |a, b| a.rank().cmp(&b.rank())) };
            }
            self.lessons.insert(title, lesson);
        }
    }

    pub fn for_review(&self) -> usize {
        self.lists.get(&List::ForReview).map_or(0, Vec::len)
    }

    /// Each band of marks out of `max`, from the lowest, with how many are in it.
    pub fn bands(&self, max: f64) -> impl DoubleEndedIterator<Item = (String, usize)> {
        let from = move |band: usize| points(max * band as f64 / BANDS as f64);
        self.bands.into_iter().enumerate().map(move |(band, count)| match band {
            BANDS => (from(band), count),
            _ => (format!("{} to <{}", from(band), from(band + 1)), count),
        })
    }

    /// The commonest first.
    pub fn lessons(&self) -> Vec<(&String, &Lesson)> {
        let mut lessons = Vec::from_iter(&self.lessons);
        lessons.sort_by_key(|(_, lesson)| (Reverse(lesson.students), lesson.kind));
        lessons.truncate(LESSONS_LISTED);
        lessons
    }

    pub fn lists(&self) -> impl DoubleEndedIterator<Item = (List, &Vec<Vec<String>>)> {
        self.lists.iter().map(|(&list, rows)| (list, rows))
    }

    /// How many have a mark, and the spread of marks.
    pub fn histogram(&self, max: f64) -> String {
        let tallest = self.bands.iter().copied().max().unwrap_or(0).max(BAR_WIDTH);
        let rows = self.bands(max).rev().map(|(range, count)| {
            vec![range, count.to_string(), "#".repeat((count * BAR_WIDTH).div_ceil(tallest))]
        });
        let (marked, all) = (self.students - self.for_review(), counted(self.students, "student"));
        section(&format!("Marked {marked} of {all}"), &rows.collect::<Vec<_>>())
    }

    /// The rules most often lost, the commonest mistakes, and the lists.
    pub fn sections(&self) -> Vec<String> {
        let mut losses = Vec::from_iter(&self.losses);
        losses.sort_by_key(|&(_, count)| Reverse(count));
        let losses: Vec<_> = losses
            .iter()
            .map(|(rule, count)| vec![count.to_string(), rule.name().to_owned()])
            .collect();
        let lessons = self.lessons().into_iter();
        let lessons: Vec<_> = lessons
            .map(|(title, lesson)| vec![lesson.students.to_string(), printable(title)])
            .collect();
        let counts = [("Rules most often lost", &losses), ("Commonest mistakes", &lessons)];
        let all = counts.into_iter().chain(self.lists().map(|(list, rows)| (list.title(), rows)));
        all.filter(|(_, rows)| !rows.is_empty()).map(|(title, rows)| section(title, rows)).collect()
    }
}

impl Lesson {
    /// The same example wins whichever student finishes first.
    fn rank(&self) -> impl Ord {
        let Example { case, seen } = &self.example;
        (self.kind, case.input.len(), &case.input, &seen.output, &self.sentence)
    }
}

fn section(title: &str, rows: &[Vec<String>]) -> String {
    format!("{}\n{}", styled(STRONG, title), indented(render::table(rows)))
}

//! The teacher's page. It has no script and fetches nothing, and maud escapes every value.

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::summary::{Lesson, Summary, Urgency};
use super::{Standing, for_the_teacher, readable};
use crate::grade::download::Student;
use crate::grade::mark::{SOURCE_CHARS, SOURCES_SHOWN};
use crate::grade::observe::Example;
use crate::grade::suite::Rule;
use crate::rules::{Cell, Tally};
use crate::text::{counted, listed, printable, shorten};

/// A placeholder for the students' cards or rows, which are copied in later from disk.
pub const SLOT: &str = "<!-- students -->";
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const OUTPUT_CHARS: usize = 240;

/// The page, with one [`SLOT`] for the [`card`]s and another for the [`row`]s.
pub fn page(title: &str, summary: &Summary, options: &[(&str, String)]) -> Markup {
    let unfinished = summary.expected - summary.marked() - summary.for_review;
    let lists = summary.lists.iter().filter(|((urgency, _), _)| *urgency != Urgency::NotPlayed);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                title { "Marks: " (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "Marks: " (title) }
                p.lead {
                    (summary.marked()) " of " (counted(summary.expected, "student")) " marked"
                    @if summary.for_review > 0 { ", " strong { (summary.for_review) " under review" } }
                    @if unfinished > 0 { ". " strong { "Interrupted, with " (unfinished) " still to mark" } }
                }
                nav {
                    a href="#look" { "Who needs a look" } a href="#spread" { "The spread" }
                    a href="#mistakes" { "Commonest mistakes" } a href="#everyone" { "Everyone" }
                    a href="#options" { "Options" }
                }
                h2 #look { "Who needs a look" }
                p.hint {
                    "Those under review, and those who earned a third or less. Settle them in "
                    code { "decisions.csv" } " and run the same command again. Up to "
                    (SOURCES_SHOWN) " sources are shown, each cut at " (SOURCE_CHARS) " characters."
                }
                div.cards { (PreEscaped(SLOT)) }
                @for ((_, title), rows) in lists.rev() {
                    details.list open[rows.len() <= 3] {
                        summary { (title) " " span.count { (rows.len()) } }
                        table { @for row in rows { tr { @for cell in row { td { (cell) } } } } }
                    }
                }
                h2 #spread { "The spread of marks" }
                div.chart {
                    @for (range, count) in summary.bands() {
                        @let height = format!("height: {}px", count * 200 / summary.tallest());
                        div.band { b { (count) } div.bar style=(height) {} span { (range) } }
                    }
                }
                h2 #mistakes { "Commonest mistakes" }
                div.lessons { @for (title, shown) in summary.lessons() { (lesson(title, shown)) } }
                h2 #everyone { "Everyone" }
                table.everyone {
                    thead { tr { th { "Student" } th { "Mark" } th { "Status" } th { "Feedback" } } }
                    tbody { (PreEscaped(SLOT)) }
                }
                h2 #options { "The options that made these marks" }
                article { dl { @for (name, value) in options { dt { (name) } dd { (value) } } } }
            }
        }
    }
}

/// The reasons and sources of a student under review or with a third or less. Otherwise empty.
pub fn card(standing: Standing) -> Markup {
    if standing.is_decided() || standing.out_of(100.0).is_some_and(|mark| mark > 100.0 / 3.0) {
        return Markup::default();
    }
    let record = &standing.grade.record;
    let reasons = match standing.short_reason() {
        Some(reason) => vec![reason],
        None => standing.mistakes().iter().map(for_the_teacher).collect(),
    };
    html! {
        article.review[standing.mark().is_none()] {
            h3 { (standing.name()) " " (mark(standing)) }
            @for reason in reasons { p { (sentence(&reason)) } }
            dl {
                dt { "Handed in" } dd { (standing.grade.label) }
                @if !record.files.is_empty() { dt { "Files" } dd { (listed(&record.files, ", ")) } }
                dt { "Tried" }
                dd {
                    @if record.tried.is_empty() { "Nothing" }
                    @for (file, outcome) in &record.tried { div { (printable(file)) " " (printable(outcome)) } }
                }
            }
            @for (name, text) in &record.sources {
                details { summary { "Source of " (printable(name)) } pre { (readable(text)) } }
            }
        }
    }
}

/// A student's row in the table of everyone.
pub fn row(student: &Student, standing: Option<Standing>) -> Markup {
    let mut status = Vec::from_iter(student.row.as_ref().map(|row| &*row.status));
    status.extend(student.is_late.then_some("Late"));
    status.extend(student.row.as_ref().is_some_and(|row| row.is_excused()).then_some("Excused"));
    status.retain(|status| !status.is_empty());
    html! {
        tr.absent[standing.is_none()] {
            th { (student.title()) @if let Some(group) = &student.group { small { (printable(group)) } } }
            td { (standing.map(mark).unwrap_or_default()) }
            td.status { (listed(status, ", ")) }
            td {
                @match standing {
                    Some(it) => details { summary { (gist(it)) } pre { (it.plain_feedback()) } },
                    None if student.hand_in.is_none() => "Handed in nothing",
                    None => "Still to mark",
                }
            }
        }
    }
}

fn mark(standing: Standing) -> Markup {
    match standing.out_of(standing.scale()) {
        Some(mark) => html! { b { (mark) " of " (standing.scale()) } },
        None => html! { strong { "Under review" } },
    }
}

/// A few words on where the marks went.
fn gist(standing: Standing) -> String {
    let has_flaws = standing.findings().is_some_and(|findings| !findings.flaws.is_empty());
    let lost = standing.lost_rules().map(Rule::name).chain(has_flaws.then_some("presentation"));
    match (standing.status(), &*lost.collect_vec()) {
        _ if standing.is_decided() => "Marked by you".to_owned(),
        ("needs-review", _) => "No mark yet".to_owned(),
        ("build-failed", _) => "Does not build".to_owned(),
        (_, []) => "Right".to_owned(),
        (_, lost) => format!("Loses {}", lost.join(", ")),
    }
}

fn lesson(title: &str, lesson: &Lesson) -> Markup {
    html! {
        article {
            p.count { (counted(lesson.students, "student")) }
            h3 { (sentence(title)) }
            @if let Some((example, said)) = &lesson.example {
                @if said != title { p { "For example: " (sentence(said)) } }
                (game(example))
            }
        }
    }
}

fn game(Example { case, seen }: &Example) -> Markup {
    let shown = |text: &[u8]| match readable(text) {
        text if text.trim().is_empty() => "(nothing)".to_owned(),
        text => shorten(text, OUTPUT_CHARS),
    };
    html! {
        div.game {
            @if let Some(moves) = &case.moves { (board(moves)) }
            dl {
                dt { "Playlist" } dd { code { (shown(&case.input)) } }
                @if shown(&case.expected) != shown(&seen.output) {
                    dt { "Expected" } dd { pre.right { (shown(&case.expected)) } }
                    dt { "Printed" } dd { pre.wrong { (shown(&seen.output)) } }
                }
            }
        }
    }
}

/// The final board, with the number of its move under each mark.
fn board(moves: &[Cell]) -> Markup {
    let board = Tally::of(moves).referee.board();
    html! {
        div.board {
            @for cell in Cell::ALL {
                @match board.mark(cell).zip(moves.iter().position(|&played| played == cell)) {
                    Some((player, index)) => {
                        div.(player).won[board.winning_cells().contains(cell)] { (player) sub { (index + 1) } }
                    },
                    None => div {},
                }
            }
        }
    }
}

/// What stands between backticks is set as code.
fn sentence(text: &str) -> Markup {
    html! {
        @for (index, part) in printable(text).split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

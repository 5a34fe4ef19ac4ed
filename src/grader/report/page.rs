//! `report.html`, the teacher's page. It has no script and fetches nothing, and maud escapes every
//! value.

use std::ops::Range;

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::comparison::ComparisonQuestion;
use super::feedback::{self, Reader};
use super::student_result::StudentResult;
use super::summary::{CommonMistake, Priority, Summary};
use super::typeset::readable;
use crate::encoding::text_of;
use crate::grader::download::Student;
use crate::grader::interface::{Diagram, Example};
use crate::grader::mark::{SOURCE_CHARS, SOURCES_SHOWN};
use crate::text::{counted, listed, printable, shorten};

/// A placeholder for the students' cards or rows, which are copied in later from disk.
pub const SLOT: &str = "<!-- students -->";
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const OUTPUT_CHARS: usize = 240;
const ERROR_LINES: usize = 6;

/// The page, with one [`SLOT`] for the [`card`]s and another for the [`row`]s.
pub fn page(title: &str, summary: &Summary, settings: &[(&str, String)]) -> Markup {
    let unfinished = summary.expected - summary.marked() - summary.waiting;
    let lists = summary.lists.iter().filter(|((priority, _), _)| *priority != Priority::Waiting);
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
                    @if summary.waiting > 0 { ", " strong { (summary.waiting) " waiting for you" } }
                    @if unfinished > 0 { ". " strong { "Interrupted, with " (unfinished) " still to mark" } }
                }
                nav {
                    a href="#look" { "Who is waiting" } a href="#spread" { "The spread" }
                    a href="#mistakes" { "Commonest mistakes" } a href="#everyone" { "Everyone" }
                    a href="#options" { "Options" }
                }
                h2 #look { "Who is waiting" }
                p.hint {
                    "Type a mark in " code { "decisions.csv" } " for some, and run the same command "
                    "with " code { "--confirm" } " to give the others their proposed marks."
                }
                div.cards {
                    @if let Some(question) = &summary.comparison { (comparison(question)) }
                    (PreEscaped(SLOT))
                }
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
                div.mistakes { @for (title, shown) in summary.common_mistakes() { (common_mistake(title, shown)) } }
                @let (heading, losses) = summary.losses();
                @if !losses.is_empty() {
                    article.losses {
                        h3 { (heading) }
                        table { @for (count, name) in losses { tr { td.count { (count) } td { (printable(name)) } } } }
                    }
                }
                h2 #everyone { "Everyone" }
                p.hint { "Up to " (SOURCES_SHOWN) " sources each, cut at " (SOURCE_CHARS) " characters." }
                table.everyone {
                    thead { tr { th { "Student" } th { "Mark" } th { "Status" } th { "Feedback" } } }
                    tbody { (PreEscaped(SLOT)) }
                }
                h2 #options { "The options that made these marks" }
                article { dl { @for (name, value) in settings { dt { (name) } dd { (value) } } } }
            }
        }
    }
}

/// One card for all who wait because no `--compare` was given.
fn comparison(question: &ComparisonQuestion) -> Markup {
    html! {
        article.proposed {
            h3 { (question.title()) }
            @for advice in question.advice() { p { (sentence(&advice)) } }
            p { "For example, " (question.student) ":" }
            (example(&question.example))
        }
    }
}

/// Those who wait only for `--compare` share one card.
fn has_a_card(result: &StudentResult) -> bool {
    result.is_waiting() && !result.waits_only_for_compare_option()
}

/// All that a teacher needs to settle a student who is waiting. Otherwise empty.
pub fn card(result: &StudentResult) -> Markup {
    if !has_a_card(result) {
        return Markup::default();
    }
    let details = &result.automatic.details;
    let is_proposed = result.proposed_mark(result.scale()).is_some();
    let message = result.compiler_message().filter(|_| is_proposed);
    html! {
        article.proposed[is_proposed] {
            h3 { (result.name()) " " (mark(result)) }
            @match message {
                Some(message) => { p { "It does not build here:" } pre.output { (readable(message)) } },
                None => p.reason { (sentence(&result.short_reason().unwrap_or_default())) },
            }
            @if let Some(mistake) = result.mistakes().first() {
                @if !mistake.is_constant { p { (sentence(&mistake.text)) } }
                (example(&mistake.example))
            }
            dl {
                dt { "Handed in" } dd { (printable(&result.automatic.label)) }
                @if details.files.len() > 1 { dt { "Files" } dd { (listed(&details.files, ", ")) } }
                @if let Some(file) = details.chosen.as_ref().filter(|_| details.files.len() > 1) {
                    dt { "Marked" } dd { (printable(file)) }
                }
            }
            (sources(result))
        }
    }
}

/// A student's row in the table of everyone.
pub fn row(student: &Student, result: Option<&StudentResult>) -> Markup {
    let mut status = Vec::from_iter(student.row.as_ref().map(|row| &*row.status));
    status.retain(|status| !status.is_empty());
    // Moodle's status says how late it is.
    status.extend((student.is_late && status.is_empty()).then_some("Late"));
    status.extend(student.row.as_ref().is_some_and(|row| row.is_excused()).then_some("Excused"));
    html! {
        tr.absent[result.is_none()] {
            th { (student.title()) @if let Some(group) = &student.group { small { (printable(group)) } } }
            td { (result.map(mark).unwrap_or_default()) }
            td.status { (listed(status, ", ")) }
            td {
                @match result {
                    Some(result) => {
                        details { summary { (gist(result)) } pre { (feedback::plain_text(result, Reader::Teacher)) } }
                        // A card has the sources already.
                        @if !has_a_card(result) { (sources(result)) }
                    },
                    None if student.submission.is_none() => "Handed in nothing",
                    None => "Still to mark",
                }
            }
        }
    }
}

fn sources(result: &StudentResult) -> Markup {
    html! {
        @for source in &result.automatic.details.sources {
            details.source { summary { "Source of " (printable(&source.name)) } pre { (readable(&source.text)) } }
        }
    }
}

fn mark(result: &StudentResult) -> Markup {
    let scale = result.scale();
    match (result.mark(scale), result.proposed_mark(scale)) {
        (Some(mark), _) => html! { b { (mark) " of " (scale) } },
        (None, Some(mark)) => html! { strong { (mark) " of " (scale) " proposed" } },
        (None, None) => html! { strong { "Needs a decision" } },
    }
}

/// A few words on where the marks went.
fn gist(result: &StudentResult) -> String {
    let Some(assessment) = result.assessment().filter(|_| !result.has_teachers_mark()) else {
        let unmarked =
            if result.compiler_message().is_some() { "Does not build" } else { "Not tried" };
        return if result.has_teachers_mark() { "Marked by you" } else { unmarked }.to_owned();
    };
    let lost = result.scheme.scores(assessment).filter(|score| !score.is_earned);
    let presentation = (result.scheme.deduction(assessment) > 0.0).then_some("presentation");
    match lost.map(|score| &*score.criterion.name).chain(presentation).collect_vec() {
        lost if lost.is_empty() => "Right".to_owned(),
        lost => format!("Loses {}", listed(lost, ", ")),
    }
}

fn common_mistake(title: &str, common_mistake: &CommonMistake) -> Markup {
    html! {
        article {
            p.count { (counted(common_mistake.students, "student")) }
            h3 { (sentence(title)) }
            @if let Some(shortest) = &common_mistake.shortest {
                @if shortest.text != title { p { "For example: " (sentence(&shortest.text)) } }
                (example(&shortest.example))
            }
        }
    }
}

fn example(example: &Example) -> Markup {
    let (input, expected) = (text_of(&example.case.input), text_of(&example.case.expected));
    let input = example.diagram.as_ref().map_or(&input, |diagram| &diagram.caption);
    let errors = example.errors.lines().tail(ERROR_LINES).join("\n");
    html! {
        div.example {
            @if let Some(diagram) = &example.diagram { (tiles(diagram)) }
            dl {
                dt { "Input" } dd { pre { (start_of(input)) } }
                @if let Some(difference) = &example.difference {
                    dt { "Expected" } dd { pre { (around(&expected, &difference.expected, "right")) } }
                    dt { "Printed" } dd { pre { (around(&example.output, &difference.printed, "wrong")) } }
                } @else if !example.is_output_exact {
                    dt { "Expected" } dd { pre.right { (start_of(&expected)) } }
                    dt { "Printed" } dd { pre.wrong { (start_of(&example.output)) } }
                }
                @if !errors.is_empty() { dt { "Error output" } dd { pre.wrong { (readable(&errors)) } } }
            }
        }
    }
}

fn start_of(text: &str) -> String {
    match readable(text) {
        text if text.trim().is_empty() => "(nothing)".to_owned(),
        text => shorten(text, OUTPUT_CHARS),
    }
}

/// `text` near `place`, which is marked. An empty place is where something is missing.
fn around(text: &str, place: &Range<usize>, class: &str) -> Markup {
    let Some(marked) = text.get(place.clone()) else { return html! { (start_of(text)) } };
    let (before, after) = (&text[..place.start], text[place.end..].trim_end());
    let cut = before.char_indices().nth_back(OUTPUT_CHARS / 2).map(|(offset, _)| offset);
    let shown =
        |part: &str, chars| shorten(part.to_owned(), chars).split('\n').map(readable).join("\n");
    html! {
        @if cut.is_some() { "…" }
        (shown(&before[cut.unwrap_or(0)..], OUTPUT_CHARS))
        mark class=(class) { (shown(marked, OUTPUT_CHARS)) }
        (shown(after, OUTPUT_CHARS / 2))
    }
}

fn tiles(diagram: &Diagram) -> Markup {
    html! {
        table.diagram {
            @for row in &diagram.tiles {
                tr {
                    @for tile in row {
                        td.highlighted[tile.is_highlighted] {
                            (tile.label) @if let Some(index) = tile.index { sub { (index) } }
                        }
                    }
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

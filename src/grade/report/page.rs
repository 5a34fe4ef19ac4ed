//! The teacher's page. It has no script and fetches nothing, and maud escapes every value.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    List, Standing, Summary, example, feedback, for_the_teacher, plain,
    summary::{Kind, Lesson},
};
use crate::{
    grade::{
        download::{Student, encoding::utf8_or_windows_1252},
        mark::{
            findings::Example,
            grader::{SOURCE_CHARS, SOURCES_SHOWN},
        },
        suite::Rule,
    },
    rules::{Cell, Event, Tally},
    text::{counted, listed, printable, shorten},
};

/// Stands in the page where the students' own parts go, so that they need not all be in memory.
pub const GAP: &str = "<!-- students -->";
const STYLE: &str = include_str!("page.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const OUTPUT_CHARS: usize = 240;

/// What the page says besides the summary.
pub struct Setting<'a> {
    pub title: &'a str,
    /// The top of the scale on which the marks are shown.
    pub scale: f64,
    /// How many students have a [`look`].
    pub looks: usize,
    /// How many have not been marked, because the run was interrupted.
    pub unfinished: usize,
    pub options: &'a [(&'a str, String)],
}

/// The page, with a [`GAP`] for the [`look`]s and another for the [`row`]s.
pub fn page(summary: &Summary, setting: &Setting) -> String {
    let (for_review, lessons) = (summary.for_review(), summary.lessons());
    let lists =
        summary.lists().rev().filter(|(list, _)| !matches!(list, List::NotRun | List::ForReview));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "Marks: " (setting.title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    h1 { "Marks: " (setting.title) }
                    p.lead {
                        (summary.students - for_review) " of " (counted(summary.students, "student")) " marked"
                        @if for_review > 0 { ", " strong.review { (for_review) " under review" } }
                        @if setting.unfinished > 0 {
                            ". " strong.review { "Interrupted, with " (setting.unfinished) " still to mark" }
                        }
                    }
                    nav {
                        a href="#look" { "Who needs a look" } a href="#spread" { "The spread" }
                        a href="#mistakes" { "Commonest mistakes" } a href="#everyone" { "Everyone" }
                        a href="#options" { "Options" }
                    }
                }
                section #look {
                    h2 { "Who needs a look" }
                    @if setting.looks == 0 {
                        p.hint { "Nobody is under review, and nobody earned a third or less." }
                    } @else {
                        p.hint {
                            "Those under review, and those who earned a third or less. Settle them in "
                            code { "decisions.csv" } " and run the same command again. Up to "
                            (SOURCES_SHOWN) " sources are shown, each cut at " (SOURCE_CHARS) " characters."
                        }
                    }
                    (PreEscaped(GAP))
                    @for (list, rows) in lists {
                        details.list open[rows.len() <= 3] {
                            summary { (list.title()) " " span.count { (rows.len()) } }
                            table { @for row in rows { tr { @for cell in row { td { (cell) } } } } }
                        }
                    }
                }
                section #spread {
                    h2 { "The spread of marks" }
                    (chart(summary.bands(setting.scale).collect()))
                }
                section #mistakes {
                    h2 { "Commonest mistakes" }
                    @if lessons.is_empty() { p.hint { "No program that played made a mistake." } }
                    div.lessons { @for (title, shown) in &lessons { (lesson(title, shown)) } }
                }
                section #everyone {
                    h2 { "Everyone" }
                    table.everyone {
                        thead { tr { th { "Student" } th { "Mark" } th { "Status" } th { "Feedback" } } }
                        tbody { (PreEscaped(GAP)) }
                    }
                }
                section #options {
                    h2 { "The options that made these marks" }
                    dl { @for (name, value) in setting.options { dt { (name) } dd { (value) } } }
                }
            }
        }
    };
    page.into_string()
}

/// Why a student needs a look, with all that was handed in. `None` if they need none.
pub fn look(standing: Standing) -> Option<String> {
    if standing.is_decided() || standing.out_of(100.0).is_some_and(|mark| mark > 100.0 / 3.0) {
        return None;
    }
    let record = &standing.grade.record;
    let mistakes = standing.findings().into_iter().flat_map(|findings| &findings.mistakes);
    let reasons: Vec<String> = match standing.short_reason() {
        Some(reason) => vec![reason],
        None => mistakes.map(for_the_teacher).collect(),
    };
    let look = html! {
        article.look.review[standing.mark().is_none()] {
            h3 { (standing.name()) " " span.mark { (mark(standing)) } }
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
                details {
                    summary { "Source of " (printable(name)) }
                    pre { (example::with_tabs(text).join("\n")) }
                }
            }
        }
    };
    Some(look.into_string())
}

/// A student's row in the table of everyone. With no `standing`, they handed in nothing.
pub fn row(student: &Student, standing: Option<Standing>) -> String {
    let status = student.row.as_ref().map(|row| &*row.status).filter(|status| !status.is_empty());
    let is_excused = student.row.as_ref().is_some_and(|row| row.is_excused());
    let status = [status, student.is_late.then_some("Late"), is_excused.then_some("Excused")];
    let row = html! {
        tr.absent[standing.is_none()] {
            th { (student.title()) @if let Some(group) = &student.group { small { (printable(group)) } } }
            td.mark.review[standing.is_some_and(|it| it.mark().is_none())] { (standing.map(mark).unwrap_or_default()) }
            td.status { (listed(status.into_iter().flatten(), ", ")) }
            td {
                @if let Some(standing) = standing {
                    details { summary { (gist(standing)) } pre { (plain(&feedback(standing))) } }
                } @else {
                    "Handed in nothing"
                }
            }
        }
    };
    row.into_string()
}

fn mark(standing: Standing) -> String {
    let scale = standing.scale();
    standing.out_of(scale).map_or("Under review".to_owned(), |mark| format!("{mark} of {scale}"))
}

/// A few words on where the marks went.
fn gist(standing: Standing) -> String {
    let rules =
        standing.terms.rules().iter().filter(|&&rule| standing.rule_result(rule) == Some("fail"));
    let has_flaws = standing.findings().is_some_and(|findings| !findings.flaws.is_empty());
    let lost: Vec<&str> =
        rules.copied().map(Rule::name).chain(has_flaws.then_some("presentation")).collect();
    match standing.status() {
        _ if standing.is_decided() => "Marked by you".to_owned(),
        "needs-review" => "No mark yet".to_owned(),
        "build-failed" => "Does not build".to_owned(),
        _ if lost.is_empty() => "Right".to_owned(),
        _ => format!("Loses {}", lost.join(", ")),
    }
}

fn chart(bands: Vec<(String, usize)>) -> Markup {
    let tallest = bands.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    html! {
        div.chart {
            @for (range, count) in bands {
                div.band {
                    b { (count) }
                    div.bar style={ "height:" (count * 200 / tallest) "px" } {}
                    span { (range) }
                }
            }
        }
    }
}

fn lesson(title: &str, lesson: &Lesson) -> Markup {
    html! {
        article.lesson {
            p.count { (counted(lesson.students, "student")) }
            h3 { (sentence(title)) }
            @if lesson.sentence != title { p { "For example: " (sentence(&lesson.sentence)) } }
            @if lesson.kind != Kind::FlawElsewhere { (game(&lesson.example)) }
        }
    }
}

fn game(Example { case, seen }: &Example) -> Markup {
    let shown = |text: &[u8]| match example::with_tabs(&utf8_or_windows_1252(text)).join("\n") {
        text if text.trim().is_empty() => "(nothing)".to_owned(),
        text => shorten(text, OUTPUT_CHARS),
    };
    html! {
        div.game {
            @if let Some(moves) = &case.moves { (board(moves)) }
            dl {
                dt { "Playlist" } dd { code { (shown(&case.input).replace('\n', " ")) } }
                @if shown(&case.expected) != shown(&seen.output) {
                    dt { "Expected" } dd { pre.right { (shown(&case.expected)) } }
                    dt { "Printed" } dd { pre.wrong { (shown(&seen.output)) } }
                }
            }
        }
    }
}

/// Each mark has the number of the move that made it.
fn board(moves: &[Cell]) -> Markup {
    let (mut game, mut numbers) = (Tally::default(), [0; 9]);
    for (number, &cell) in (1..).zip(moves) {
        if let Event::Placed(_) = game.play(cell) {
            numbers[cell.index()] = number;
        }
    }
    let board = game.referee.board();
    html! {
        div.board {
            @for cell in Cell::ALL {
                div.(board.mark(cell).map_or("free".to_owned(), |player| player.to_string()))
                    .won[board.winning_cells().contains(cell)] {
                    @if let Some(player) = board.mark(cell) { (player) sub { (numbers[cell.index()]) } }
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

//! Tells from a tool's messages whether the program is wrong, or this machine lacks something.

use std::time::Duration;

use itertools::Itertools;

use super::source::file_name;
use super::{BUILD_TIME, Files, outline};
use crate::grade::Obstacle;
use crate::grade::encoding::text_of;
use crate::grade::run::{Ending, Run};
use crate::text::shorten;

/// Only the start of a compiler's message is shown, since its first error is the one that matters.
const MESSAGE_LINES: usize = 40;
const MESSAGE_LINE_CHARS: usize = 300;

/// Error texts that show a missing module, header or file, or another dialect of the language.
const SIGNS_OF_LACK: [&str; 24] = [
    // Any language.
    "No such file or directory",
    "no such file or directory",
    // Python.
    "No module named",
    "cannot import name",
    "attempted relative import",
    "AttributeError: module '",
    "name 'get_ipython' is not",
    "name 'display' is not",
    "Missing parentheses in call to 'print'",
    "no display name",
    // JavaScript.
    "Cannot find module",
    "Cannot find package",
    "prompt is not defined",
    "alert is not defined",
    "document is not defined",
    "window is not defined",
    // Java.
    "NoClassDefFoundError",
    "NoSuchFileException",
    "HeadlessException",
    "preview feature",
    // C and C++.
    "' file not found",
    "'::main' must return 'int'",
    "'main' must return 'int'",
    "did you forget to '#include",
];

/// A failed build is the student's fault only if the tool blames the code and nothing is missing.
pub fn blame(build: &Run, files: &Files) -> Obstacle {
    let message = printed(build);
    let blames_the_code = cites_a_line(build, files)
        || regex!("undefined reference|Undefined symbols").is_match(&message);
    match missing_dependency_line(&message, files) {
        Some(line) => Obstacle::missing_dependency(line),
        None if blames_the_code && build.ending != Ending::Timeout => {
            let lines = message.trim_end().lines().take(MESSAGE_LINES);
            Obstacle::BuildFailed(lines.map(shortened).join("\n"))
        }
        None => Obstacle::review(format_args!("the build {}", how_it_ended(build, BUILD_TIME))),
    }
}

/// Whether a tool's message points at a line of the student's code.
pub fn cites_a_line(build: &Run, files: &Files) -> bool {
    let (message, line_number) = (printed(build), regex!(r#"^[",: ]*(line )?[0-9]"#));
    let mut after_names = files.code().flat_map(|(path, _)| message.split(file_name(path)).skip(1));
    after_names.any(|after| line_number.is_match(after))
}

/// The line of `errors` that names something missing, if there is one.
pub fn missing_dependency_line<'e>(errors: &'e str, files: &Files) -> Option<&'e str> {
    let found = errors.lines().chain([""]).tuple_windows().find(|&(line, next)| {
        let line = line.replace(['‘', '’', '`'], "'");
        SIGNS_OF_LACK.iter().any(|sign| line.contains(sign))
            // `system.out` is also a package that does not exist, but no import names it.
            || (line.ends_with("does not exist") && next.trim_start().starts_with("import "))
            || unknown_name(&line).is_some_and(|name| is_from_a_library(name, files))
    });
    found.map(|(line, _)| line.trim())
}

/// The name that a compiler or a linker says it does not know.
fn unknown_name(line: &str) -> Option<&str> {
    let patterns = [
        regex!(r"(?:undefined reference to|implicit declaration of function) '([^'(]+)"),
        regex!(r"undeclared (?:function|identifier) '([^'(]+)"),
        regex!(r"([^':]+)' (?:was not declared in this scope|is not a member of 'std')"),
        regex!(r"symbol:   method ([^(]+)"),
    ];
    patterns.into_iter().find_map(|pattern| Some(pattern.captures(line)?.get(1)?.as_str()))
}

/// Whether `name` is called but not declared, and is no typo for another function's name.
fn is_from_a_library(name: &str, files: &Files) -> bool {
    let functions = files.code().flat_map(|(_, code)| outline::functions(code)).collect_vec();
    let is_misspelt = functions.iter().any(|&(other, _)| strsim::osa_distance(name, other) == 1);
    functions.contains(&(name, false)) && !functions.contains(&(name, true)) && !is_misspelt
}

/// Such as "ended with status 1", and then the first line that was printed.
pub fn how_it_ended(run: &Run, timeout: Duration) -> String {
    let ending = match &run.ending {
        Ending::Timeout => format!("took over {} s", timeout.as_secs_f64()),
        Ending::Killed(why) | Ending::NotStarted(why) => format!("was stopped ({why})"),
        Ending::Status(code) => format!("ended with status {code}"),
        Ending::Success | Ending::Flood => "printed something else".to_owned(),
    };
    let first_line = printed(run).trim().lines().next().map(shortened);
    [ending].into_iter().chain(first_line).join(": ")
}

fn printed(run: &Run) -> String {
    text_of(&[&run.stdout[..], &run.stderr].concat())
}

fn shortened(line: &str) -> String {
    shorten(line.to_owned(), MESSAGE_LINE_CHARS)
}

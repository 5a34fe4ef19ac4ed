//! Errors that show what this machine lacks, and not what the program gets wrong.

use super::{outline, source::Files};

/// What tools say of a module, a header, a file or a dialect that the student's computer had.
const SIGNS: [&str; 24] = [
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
/// What tools say before or after the name of a function that they do not know.
const BEFORE_A_NAME: [&str; 5] = [
    "undefined reference to '",
    "implicit declaration of function '",
    "undeclared function '",
    "undeclared identifier '",
    "symbol:   method ",
];
const AFTER_A_NAME: [&str; 2] = ["' was not declared in this scope", "' is not a member of 'std'"];

/// The line of `errors` that names something missing, if there is one.
pub fn missing<'e>(errors: &'e str, files: &Files) -> Option<&'e str> {
    let next_lines = errors.lines().skip(1).chain([""]);
    let found = errors.lines().zip(next_lines).find(|&(line, next)| {
        let line = line.replace(['‘', '’', '`'], "'");
        SIGNS.iter().any(|sign| line.contains(sign))
            // `system.out` is also a package that does not exist, but no import names it.
            || line.ends_with("does not exist") && next.trim_start().starts_with("import ")
            || unknown_name(&line).is_some_and(|name| is_a_librarys(name, files))
    });
    found.map(|(line, _)| line.trim())
}

fn unknown_name(line: &str) -> Option<&str> {
    let is_gap = |c| !outline::is_in_word(c);
    let after = BEFORE_A_NAME.iter().find_map(|sign| line.split_once(sign)?.1.split(is_gap).next());
    after.or_else(|| {
        AFTER_A_NAME.iter().find_map(|sign| line.split_once(sign)?.0.rsplit(is_gap).next())
    })
}

/// Whether the program calls `name`, and neither declares it nor has a function that it misspells.
fn is_a_librarys(name: &str, files: &Files) -> bool {
    let functions: Vec<_> = files.code().flat_map(|(_, code)| outline::functions(code)).collect();
    let explains = |&(other, is_declared): &(&str, bool)| match strsim::osa_distance(name, other) {
        0 => is_declared,
        distance => distance == 1,
    };
    functions.iter().any(|&(other, _)| other == name) && !functions.iter().any(explains)
}

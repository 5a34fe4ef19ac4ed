//! Imports run one way, between folders and between files.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use regex_lite::Regex;
use walkdir::WalkDir;

/// Each module, as a path such as `grader::run`, with its code outside tests and comments.
fn modules() -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let sources = files.filter(|path| path.extension().is_some_and(|it| it == "rs"));
    let modules = sources.map(|path| {
        let parts = path.strip_prefix(&root).unwrap().with_extension("");
        let parts = parts.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod");
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        let code = lines.filter(|line| !line.trim_start().starts_with("//"));
        (Vec::from_iter(parts).join("::"), Vec::from_iter(code).join("\n"))
    });
    modules.filter(|(name, _)| !name.contains("test") && name != "lib").collect()
}

/// Each path that `code` names from `crate` or `super`, with a group such as `a::{B, C}` opened.
fn paths(module: &str, code: &str) -> Vec<String> {
    let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
    let path = Regex::new(r"\b(crate|super)::((?:\w+::)*)(\w+|\{[^}]*\})").unwrap();
    let mut paths = Vec::new();
    for (_, [start, folders, names]) in path.captures_iter(code).map(|found| found.extract()) {
        let base = if start == "super" { format!("{parent}::") } else { String::new() };
        let names = names.trim_matches(['{', '}']).split(',').map(str::trim);
        paths
            .extend(names.filter(|it| !it.is_empty()).map(|name| format!("{base}{folders}{name}")));
    }
    paths
}

/// The file that defines `path`, following the names that a folder's `mod.rs` passes on.
fn home(path: &str, modules: &BTreeMap<String, String>) -> Option<String> {
    if modules.contains_key(path) {
        return Some(path.to_owned());
    }
    let (module, name) = path.rsplit_once("::")?;
    let uses = Regex::new(&format!(r"(?m)^(?:pub )?use (\w+)::[^;]*\b{name}\b")).unwrap();
    let child = modules.get(module).and_then(|code| uses.captures(code));
    let child = child.map(|found| format!("{module}::{}", &found[1]));
    match child.filter(|child| modules.contains_key(child)) {
        Some(child) => home(&format!("{child}::{name}"), modules),
        None => home(module, modules),
    }
}

#[test]
fn the_grader_knows_no_game_and_an_exercise_only_the_interface() {
    let of_the_game = ["exercise", "rules", "judge", "parser", "formatter", "grid", "play", "cli"];
    for (module, code) in modules() {
        for path in paths(&module, &code) {
            let top = path.split("::").next().unwrap();
            let is_wrong = match module.split("::").next().unwrap() {
                "grader" => of_the_game.contains(&top),
                "exercise" => top == "grader" && !path.starts_with("grader::interface"),
                "cli" | "main" => false,
                _ => ["grader", "exercise", "cli"].contains(&top),
            };
            assert!(!is_wrong, "{module} imports {path}");
        }
        let touches_the_machine = ["std::process", "std::fs"].iter().any(|it| code.contains(it));
        assert!(!(module.starts_with("exercise") && touches_the_machine), "{module}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let modules = modules();
    let first_names = Regex::new(r"(?:^|[^:\w])(\w+)::").unwrap();
    let imports = modules.iter().map(|(module, code)| {
        let children =
            first_names.captures_iter(code).map(|found| format!("{module}::{}", &found[1]));
        let children = Vec::from_iter(children.filter(|child| modules.contains_key(child)));
        let others = paths(module, code).into_iter().filter_map(|path| home(&path, &modules));
        (module, BTreeSet::from_iter(others.chain(children).filter(|other| other != module)))
    });
    let mut left = BTreeMap::from_iter(imports);
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > 200);
    // A file that imports none of those that are left is in no circle, and nor is one that none imports.
    while let Some(outside) = left.iter().find_map(|(&module, imports)| {
        let is_imported = left.values().any(|others| others.contains(module));
        (!is_imported || !imports.iter().any(|it| left.contains_key(it))).then_some(module)
    }) {
        left.remove(outside);
    }
    let mutual = left.iter().flat_map(|(&module, imports)| {
        let imports_it = |other: &&String| left.get(other).is_some_and(|it| it.contains(module));
        Vec::from_iter(
            imports.iter().filter(imports_it).map(|other| format!("{module} and {other}")),
        )
    });
    assert!(left.is_empty(), "{:#?}, among {:?}", Vec::from_iter(mutual), left.keys());
}

//! Finds the one file that starts a submission. It never guesses.

use std::collections::BTreeSet;

use super::{
    languages::{LANGUAGES, Start},
    outline,
    source::Source,
};

/// The names that say a script starts a program.
const LAUNCHERS: [&str; 4] = ["main", "__main__", "index", "app"];
/// Finding who imports whom takes quadratic time.
const SCRIPT_LIMIT: usize = 200;

pub struct Entry<'a> {
    pub source: &'a Source,
    /// The class to run, in Java.
    pub main: String,
    /// The other sources to build with it.
    pub helpers: Vec<&'a Source>,
}

/// Every way to start the submission. It can be marked only if there is exactly one.
pub fn candidates(sources: &[Source]) -> Vec<Entry<'_>> {
    let mut sources = without_copies(sources);
    if !sources.iter().all(|source| is_scaffolding(source)) {
        sources.retain(|source| !is_scaffolding(source));
    }
    let scripts = Scripts::among(&sources);
    let mut starts: Vec<(&Source, String)> = Vec::new();
    for &source in &sources {
        let mains = match LANGUAGES[source.language].start {
            Start::Script { .. } => {
                scripts.may_start(source).then(String::new).into_iter().collect()
            }
            Start::MainFunction => {
                outline::has_main_function(&source.text).then(String::new).into_iter().collect()
            }
            Start::MainClass => outline::java(&source.text, source.stem()).main_classes,
        };
        starts.extend(mains.into_iter().map(|main| (source, main)));
    }
    // A script that never reads its input cannot be the solution, if something else can.
    if starts.iter().any(|(source, _)| scripts.may_read_input(source)) {
        starts.retain(|(source, _)| scripts.may_read_input(source));
    }
    let is_included = |source: &Source| {
        let name = format!("{}\"", source.path.file_name().unwrap_or_default().to_string_lossy());
        let includes = |line: &str| line.contains("include") && line.contains(&name);
        sources.iter().any(|other| other.text.lines().any(includes))
    };
    let helpers_of = |entry: &Source| {
        let helps = |other: &&Source| {
            other.language == entry.language && other.path != entry.path && !is_included(other)
        };
        sources.iter().copied().filter(helps).collect()
    };
    let is_clear = starts.len() == 1;
    let entries = starts.into_iter().map(|(source, main)| Entry {
        source,
        main,
        helpers: if is_clear { helpers_of(source) } else { Vec::new() },
    });
    entries.collect()
}

/// Students often hand in a zip and its files too. If any two copies differ, all are kept.
fn without_copies(sources: &[Source]) -> Vec<&Source> {
    let mut kept: Vec<&Source> = Vec::new();
    for source in sources {
        match kept.iter().find(|earlier| earlier.path.file_name() == source.path.file_name()) {
            Some(earlier) if earlier.text != source.text => return sources.iter().collect(),
            Some(_) => {}
            None => kept.push(source),
        }
    }
    kept
}

/// Tests and project files, which are no part of the solution.
fn is_scaffolding(source: &Source) -> bool {
    let stem = source.stem().to_lowercase();
    ["setup", "conftest", "__init__", "module-info"].contains(&&*stem)
        || [".test", ".spec", ".config"].iter().any(|ending| stem.ends_with(ending))
        || ["import unittest", "from unittest", "import pytest", "org.junit"]
            .iter()
            .any(|framework| source.text.contains(framework) && stem.contains("test"))
        || stem.starts_with("test_") && source.text.contains("def test")
}

/// Each script, with the words on its lines that import something.
struct Scripts<'a>(Vec<(&'a Source, BTreeSet<&'a str>)>);

impl<'a> Scripts<'a> {
    fn among(sources: &[&'a Source]) -> Scripts<'a> {
        let scripts = sources.iter().filter(|source| input_words(source).is_some());
        let with_imports = scripts.take(SCRIPT_LIMIT).map(|&source| {
            let lines = source.text.lines().map(str::trim_start).filter(|line| {
                ["import ", "from ", "} from "].iter().any(|start| line.starts_with(start))
                    || (line.contains("require(") && !line.starts_with("//"))
            });
            let is_gap = |c: char| !(c.is_alphanumeric() || c == '_' || c == '-');
            (source, lines.flat_map(|line| line.split(is_gap)).collect())
        });
        Scripts(with_imports.collect())
    }

    fn importers(&self, of: &Source) -> impl Iterator<Item = &'a Source> {
        let importing = self.0.iter().filter(move |(script, words)| {
            script.language == of.language && script.path != of.path && words.contains(of.stem())
        });
        importing.map(|&(script, _)| script)
    }

    /// An imported script may still be the program, if it has a part for when it is run itself.
    fn may_start(&self, script: &Source) -> bool {
        let can_run_itself =
            ["__main__", "require.main"].iter().any(|guard| script.text.contains(guard));
        self.importers(script).all(|importer| {
            can_run_itself && !LAUNCHERS.contains(&&*importer.stem().to_lowercase())
        })
    }

    /// Whether it, or anything it imports, reads input. Compiled languages are taken to.
    fn may_read_input(&self, source: &Source) -> bool {
        let mut reached = vec![source];
        for index in 0.. {
            let Some(&script) = reached.get(index) else { break };
            if input_words(script)
                .is_none_or(|words| words.iter().any(|word| script.text.contains(word)))
            {
                return true;
            }
            let words =
                self.0.iter().find(|(other, _)| other.path == script.path).map(|(_, words)| words);
            let imported = self.0.iter().map(|&(other, _)| other).filter(|other| {
                words.is_some_and(|words| words.contains(other.stem()))
                    && reached.iter().all(|known| known.path != other.path)
            });
            reached.extend(imported.collect::<Vec<_>>());
        }
        false
    }
}

fn input_words(source: &Source) -> Option<&'static [&'static str]> {
    match LANGUAGES[source.language].start {
        Start::Script { reads_input } => Some(reads_input),
        Start::MainFunction | Start::MainClass => None,
    }
}

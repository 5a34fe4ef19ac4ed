//! The files that could start a program, and what to build with each.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::languages::Family;
use super::outline;
use super::source::{Files, Source, distance, file_name};

pub struct EntryPoint<'a> {
    pub source: &'a Source,
    /// The class to run, in Java.
    pub main: String,
}

/// Every way to start the submission, the least nested first. Running them shows which is the solution.
pub fn entry_points<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Vec<EntryPoint<'a>> {
    sources
        .into_iter()
        // A copy in the same folder would do just the same.
        .unique_by(|source| (source.name.rsplit_once('/').map(|(folder, _)| folder), &source.text))
        .flat_map(|source| mains(source).into_iter().map(move |main| EntryPoint { source, main }))
        .sorted_by_key(|entry| (entry.source.name.matches('/').count(), entry.source.name.len()))
        .collect()
}

/// An item for each way to start `source`: in Java a class, and elsewhere an empty string.
fn mains(source: &Source) -> Vec<String> {
    match source.language.family {
        Family::Script if !source.text.trim().is_empty() => vec![String::new()],
        Family::C if outline::has_main_function(&source.text) => vec![String::new()],
        Family::Java => outline::java(&source.text, source.stem()).main_classes,
        _ => Vec::new(),
    }
}

impl<'a> EntryPoint<'a> {
    /// The sets of sources to try building, so that a broken file which the program does not need
    /// costs no mark. Each starts with the entry, and then has:
    ///
    /// 1. the files whose names it mentions;
    /// 2. the files that declare a name which it uses;
    /// 3. all the files;
    /// 4. no other file.
    pub fn source_sets(&self, files: &'a Files) -> Vec<Vec<&'a Source>> {
        let helpers = self.helpers(files);
        // Only the first word of a file's name counts, so that `board (1).c` is still `board`.
        let named =
            self.mentioned(&helpers, files, |it| words(it.stem()).take(1).map_into().collect());
        let used = self.mentioned(&helpers, files, declared_names);
        let sets = [named, used, helpers, Vec::new()].into_iter();
        sets.unique_by(|set| BTreeSet::from_iter(set.iter().map(|helper| &helper.path)))
            .map(|set| [vec![self.source], set].concat())
            .collect()
    }

    /// The sources that could be built with this one. Of several versions, the nearest is taken.
    fn helpers(&self, files: &'a Files) -> Vec<&'a Source> {
        let lines = files.code().flat_map(|(_, code)| code.lines());
        let includes = lines.filter(|line| line.trim_start().starts_with('#'));
        let included: HashSet<&str> = includes
            .filter_map(|line| line.split('"').nth(1)?.rsplit(['/', '\\']).next())
            .collect();
        // In C, a second `main` cannot be linked, and nor can a source that another includes.
        let clashes = |other: &Source| {
            other.language.family == Family::C
                && (!mains(other).is_empty() || included.contains(file_name(&other.path)))
        };
        let mut helpers = files.sources.iter().collect_vec();
        helpers.retain(|other| other.language.name == self.source.language.name && !clashes(other));
        helpers.sort_by_key(|other| distance(&self.source.path, &other.path));
        let mut names = HashSet::from([file_name(&self.source.path)]);
        let mut texts = HashSet::from([&self.source.text]);
        let mut nearest = Vec::new();
        for helper in helpers {
            let has_a_new_name = names.insert(file_name(&helper.path));
            let has_a_new_text = texts.insert(&helper.text);
            if has_a_new_name && has_a_new_text {
                nearest.push(helper);
            }
        }
        nearest
    }

    /// The helpers that the entry or a header refers to, directly or through other helpers. `names`
    /// gives the names by which a helper can be referred to.
    fn mentioned(
        &self,
        helpers: &[&'a Source],
        files: &'a Files,
        names: fn(&Source) -> Vec<String>,
    ) -> Vec<&'a Source> {
        let mut left = helpers.iter().map(|&helper| (helper, names(helper))).collect_vec();
        let mut unread = files.headers.iter().map(|header| &header.text).collect_vec();
        unread.push(&self.source.text);
        let mut mentioned = Vec::new();
        while let Some(text) = unread.pop() {
            let words: HashSet<&str> = words(text).collect();
            let is_used = |name: &String| words.contains(&**name);
            for (helper, _) in left.extract_if(.., |(_, names)| names.iter().any(is_used)) {
                unread.push(&helper.text);
                mentioned.push(helper);
            }
        }
        mentioned
    }
}

fn declared_names(source: &Source) -> Vec<String> {
    match source.language.family {
        Family::Script => Vec::new(),
        Family::Java => outline::java(&source.text, source.stem()).classes,
        Family::C => outline::declared_functions(&source.text).into_iter().map_into().collect(),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !outline::is_in_word(c))
}

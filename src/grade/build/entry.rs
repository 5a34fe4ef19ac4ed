//! The files that could start a program, and what to build with each.

use std::collections::{BTreeSet, HashSet};

use super::{
    languages::Start,
    outline,
    source::{Files, Source, distance, file_name},
};

pub struct Entry<'a> {
    pub source: &'a Source,
    /// The class to run, in Java.
    pub main: String,
}

/// Every way to start the submission, the least nested first. Running them tells which one plays.
pub fn entries<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Vec<Entry<'a>> {
    let (mut entries, mut known) = (Vec::new(), HashSet::new());
    for source in sources {
        // A copy in the same folder would do just the same.
        if known.insert((source.name.rsplit_once('/').map(|(folder, _)| folder), &source.text)) {
            entries.extend(mains(source).into_iter().map(|main| Entry { source, main }));
        }
    }
    entries.sort_by_key(|entry| (entry.source.name.matches('/').count(), entry.source.name.len()));
    entries
}

fn mains(source: &Source) -> Vec<String> {
    let can_start = match source.language.start {
        Start::Script => !source.text.trim().is_empty(),
        Start::MainFunction => outline::has_main_function(&source.text),
        Start::MainClass => return outline::java(&source.text, source.stem()).main_classes,
    };
    can_start.then(String::new).into_iter().collect()
}

impl<'a> Entry<'a> {
    /// The sets of sources to try building, each with the entry first: those that it names, those
    /// that declare what it uses, all, and then it alone. So a broken file that the program does
    /// not need costs no mark.
    pub fn source_sets(&self, files: &'a Files) -> Vec<Vec<&'a Source>> {
        let helpers = self.helpers(files);
        let named = self.mentioned(&helpers, files, |helper| {
            words(helper.stem()).take(1).map(String::from).collect()
        });
        let used = self.mentioned(&helpers, files, declared_names);
        let (mut sets, mut known) = (Vec::new(), HashSet::new());
        for helpers in [named, used, helpers, Vec::new()] {
            if known.insert(BTreeSet::from_iter(helpers.iter().map(|helper| &helper.path))) {
                sets.push([self.source].into_iter().chain(helpers).collect());
            }
        }
        sets
    }

    /// The sources that could be built with this one. Of several versions, the nearest is taken.
    fn helpers(&self, files: &'a Files) -> Vec<&'a Source> {
        let lines = files.code().flat_map(|(_, code)| code.lines());
        let includes = lines.filter(|line| line.trim_start().starts_with('#'));
        let included: HashSet<&str> = includes
            .filter_map(|line| line.split('"').nth(1)?.rsplit(['/', '\\']).next())
            .collect();
        let mut helpers: Vec<&Source> = files.sources.iter().collect();
        helpers.retain(|other| {
            other.language.name == self.source.language.name
                && (other.language.start != Start::MainFunction
                    || mains(other).is_empty() && !included.contains(file_name(&other.path)))
        });
        helpers.sort_by_key(|other| distance(&self.source.path, &other.path));
        let mut names = HashSet::from([file_name(&self.source.path)]);
        let mut texts = HashSet::from([&self.source.text]);
        helpers.retain(|other| names.insert(file_name(&other.path)) & texts.insert(&other.text));
        helpers
    }

    /// The helpers that have a name which is used in the entry, in a header, or in another such
    /// helper.
    fn mentioned(
        &self,
        helpers: &[&'a Source],
        files: &'a Files,
        names: fn(&Source) -> Vec<String>,
    ) -> Vec<&'a Source> {
        let mut left: Vec<_> = helpers.iter().map(|&helper| (helper, names(helper))).collect();
        let mut unread: Vec<&str> = files.headers.iter().map(|header| &*header.text).collect();
        unread.push(&self.source.text);
        let mut mentioned = Vec::new();
        while let Some(text) = unread.pop() {
            let words: HashSet<&str> = words(text).collect();
            let is_mentioned = |(_, names): &mut (_, Vec<String>)| {
                names.iter().any(|name| words.contains(&**name))
            };
            for (helper, _) in left.extract_if(.., is_mentioned) {
                unread.push(&helper.text);
                mentioned.push(helper);
            }
        }
        mentioned
    }
}

fn declared_names(source: &Source) -> Vec<String> {
    match source.language.start {
        Start::Script => Vec::new(),
        Start::MainClass => outline::java(&source.text, source.stem()).classes,
        Start::MainFunction => {
            let functions = outline::functions(&source.text).into_iter();
            functions
                .filter(|&(_, is_declared)| is_declared)
                .map(|(name, _)| name.to_owned())
                .collect()
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !outline::is_in_word(c))
}

//! Divides a download's entries among its students.

use std::collections::BTreeMap;

use super::{
    Item, Student, clutter,
    names::stem_and_extension,
    platform::{self, Owner},
};

/// The students, in order of name.
pub fn students(items: Vec<Item>) -> Vec<Student> {
    let mut by_top: BTreeMap<String, Vec<Item>> = BTreeMap::new();
    for mut item in items.into_iter().filter(|item| !item.path.is_empty()) {
        let top = item.path.remove(0);
        by_top.entry(top).or_default().push(item);
    }
    let tops: Vec<String> = by_top.keys().cloned().collect();
    let is_canvas = is_canvas(&tops);
    let mut students: BTreeMap<(Option<String>, String), Student> = BTreeMap::new();
    for (top, mut items) in by_top {
        let is_file = items.iter().all(|item| item.path.is_empty() && !item.is_folder);
        let owner = platform::moodle(&top).or_else(|| platform::canvas(&top).filter(|_| is_canvas));
        let (key, file, new) = match owner {
            Some(Owner { name, id, feedback_name, file }) => {
                ((Some(id.clone()), String::new()), file, (name, Some(id), Some(feedback_name)))
            }
            None if is_file && belongs_to_nobody(&top, &tops) => continue,
            None if is_file => {
                ((None, top.clone()), top.clone(), (plain_name(&top, &tops), None, None))
            }
            None => ((None, top.clone()), String::new(), (top.clone(), None, None)),
        };
        if !file.is_empty() {
            items.iter_mut().for_each(|item| item.path.insert(0, file.clone()));
        }
        let (name, id, feedback_name) = new;
        let new = Student { name, id, feedback_name, handed_in: top, items: Vec::new() };
        students.entry(key).or_insert(new).items.extend(items);
    }
    let mut students: Vec<Student> = students.into_values().collect();
    if is_canvas {
        students.iter_mut().for_each(|student| undo_renaming(&mut student.items));
    }
    students.sort_by_cached_key(|student| (student.name.to_lowercase(), student.id.clone()));
    students
}

/// Whether these names, all in one folder, are a platform's or a class's and not one student's.
pub fn is_platform(names: &[String]) -> bool {
    is_canvas(names) || names.iter().any(|name| platform::moodle(name).is_some())
}

/// An ordinary name can look like Canvas's by chance, but most names in a folder cannot.
fn is_canvas(names: &[String]) -> bool {
    2 * names.iter().filter(|name| platform::canvas(name).is_some()).count() > names.len()
}

/// A README, a spreadsheet, or the report that goes with a file of the same name.
fn belongs_to_nobody(file: &str, tops: &[String]) -> bool {
    let (stem, extension) = stem_and_extension(file);
    let goes_with = |other: &String| {
        !clutter::is_report_or_product(other) && stem_and_extension(other).0 == stem
    };
    stem.eq_ignore_ascii_case("readme")
        || extension == "csv"
        || (clutter::is_report_or_product(file) && tops.iter().any(goes_with))
}

/// A file's name without its extension, unless that would be another student's too.
fn plain_name(file: &str, tops: &[String]) -> String {
    let (stem, _) = stem_and_extension(file);
    let is_namesake = |other: &String| {
        other != file
            && !clutter::is_report_or_product(other)
            && stem_and_extension(other).0 == stem
    };
    if tops.iter().any(is_namesake) { file } else { stem }.to_owned()
}

/// A name is restored only if no other file of the student has it or would get it.
fn undo_renaming(items: &mut [Item]) {
    let first_name = |item: &Item| {
        let file = item.path.first()?;
        Some(platform::first_name_on_canvas(file).unwrap_or_else(|| file.clone()))
    };
    let names: Vec<Option<String>> = items.iter().map(first_name).collect();
    for (item, name) in items.iter_mut().zip(&names) {
        if let Some(unique) =
            name.clone().filter(|_| names.iter().filter(|other| *other == name).count() == 1)
        {
            item.path[0] = unique;
        }
    }
}

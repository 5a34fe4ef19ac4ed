//! From a platform's download, or one submission, to students with files. It only reads.

pub mod gradebook;
mod item;
mod layout;
mod names;
mod platform;
mod roster;
pub mod sheet;
mod unpack;

use std::fs::File;
use std::io;
use std::path::Path;

pub use gradebook::Gradebook;
use item::Item;
use itertools::Itertools;
pub use names::{safe_file_name, stem_and_extension};
use platform::Owner;
pub use platform::{PLATFORMS, Platform};
pub use roster::{Roster, Student};
pub use unpack::Submission;

use crate::grader::GradeError;

impl Roster {
    /// The class in a download, which is a zip or a folder.
    pub fn read(
        path: &Path,
        platform: Option<&Platform>,
        gradebook: Option<&Gradebook>,
    ) -> Result<Roster, GradeError> {
        let items = items_of_class(path).map_err(|error| GradeError::file(path, error))?;
        Roster::new(items, platform, gradebook).map_err(|problem| GradeError::file(path, problem))
    }
}

/// The work of one student or one group.
pub struct HandIn {
    /// The file or folder in the download; the first one, if there are several.
    pub label: String,
    pub owner: Owner,
    /// Each is named as the student named it. An empty name means the folder of all their work.
    items: Vec<Item>,
}

impl HandIn {
    /// One student's source file, folder or zip.
    pub fn at(path: &Path) -> Result<HandIn, GradeError> {
        let kind = path.metadata().map_err(|error| GradeError::file(path, error))?.file_type();
        let mut item = Item::on_disk(path.to_owned(), kind);
        if item.is_folder() {
            item.name.clear();
        }
        Ok(HandIn { label: path.display().to_string(), owner: Owner::default(), items: vec![item] })
    }

    /// Joins one owner's items in a download. `None` if there are none.
    fn of(owned: &[(Item, Owner)]) -> Option<HandIn> {
        let mut items = Vec::new();
        for (item, Owner { file, alias, .. }) in owned {
            // The rest of the program may know a renamed file by either name, so it gets both.
            let is_free = |alias: &&String| {
                let takes_it = |it: &Owner| it.file == **alias || it.alias.as_ref() == Some(alias);
                owned.iter().filter(|(_, other)| takes_it(other)).count() == 1
            };
            for name in [file].into_iter().chain(alias.as_ref().filter(is_free)) {
                items.push(Item { name: name.clone(), content: item.content.clone() });
            }
        }
        let (first, owner) = owned.first()?;
        let doubt = owned.iter().find_map(|(_, owner)| owner.doubt.clone());
        Some(HandIn { label: first.name.clone(), owner: Owner { doubt, ..owner.clone() }, items })
    }
}

/// What is at the top of a download, or inside a folder there that only wraps the class.
fn items_of_class(path: &Path) -> io::Result<Vec<Item>> {
    let kind = path.metadata()?.file_type();
    let mut items = match kind.is_dir() {
        true => Item::on_disk(path.to_owned(), kind).children()?,
        false => Item::all_in_zip(File::open(path)?)
            .map_err(|error| io::Error::other(format!("expected a zip or a folder: {error}")))?,
    };
    if let Ok(only) = items.iter().positions(|item| !item.is_paperwork()).exactly_one()
        && layout::students_named_by_a_platform(&items) == 0
    {
        let inside = items[only].children()?;
        let zip_stem = path.file_stem().and_then(|stem| stem.to_str()).filter(|_| !kind.is_dir());
        if is_wrapper(&items[only].name, &inside, zip_stem) {
            items.splice(only..=only, inside);
        }
    }
    Ok(items)
}

/// Whether a download's only folder holds the class, rather than being its only student. Zipping a
/// folder adds such a level, and often names the zip after it.
fn is_wrapper(name: &str, inside: &[Item], zip_stem: Option<&str>) -> bool {
    let work = inside.iter().filter(|item| !item.is_paperwork()).collect_vec();
    let is_part_of_a_program =
        |it: &&Item| regex!(r"(?i)^src$|^main\.|\.h(pp)?$").is_match(&it.name);
    let could_be_a_class = work.len() > 1 && !work.iter().any(is_part_of_a_program);
    !inside.is_empty()
        && (layout::students_named_by_a_platform(inside) > 0
            || name.ends_with("submissions")
            || zip_stem.is_some_and(|stem| stem == name || could_be_a_class))
}

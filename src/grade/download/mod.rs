//! From a platform's download, or one submission, to students with files. It only reads.

mod clutter;
pub mod encoding;
pub mod gradebook;
mod layout;
mod names;
mod platform;
mod roster;
mod unpack;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufReader, Read, Seek},
    path::{Path, PathBuf},
    sync::Mutex,
};

pub use names::{portable, stem_and_extension};
use platform::Owner;
pub use platform::{PLATFORMS, Platform};
pub use roster::{Roster, Student};
pub use unpack::Submission;
use unpack::{UnpackError, Unpacker};
use zip::ZipArchive;

use crate::grade::{GradeError, run::locked};
pub use gradebook::Gradebook;

/// Where the hand-ins' files are.
#[derive(Default)]
pub struct Download {
    archive: Option<Mutex<ZipArchive<BufReader<File>>>>,
}

/// The work of one student or one group.
#[derive(Default)]
pub struct HandIn {
    /// The file or folder in the download; the first one, if there are several.
    pub label: String,
    pub owner: Owner,
    items: Vec<Item>,
    /// Files that the platform may have renamed, each with its first name.
    aliases: Vec<(String, String)>,
}

/// An entry at the top of a download.
pub struct Top {
    name: String,
    is_file: bool,
    /// Their paths start below it.
    items: Vec<Item>,
}

/// An entry of a zip, or a file or whole folder on disk.
#[derive(Clone)]
struct Item {
    place: Place,
    path: Vec<String>,
    is_folder: bool,
}

#[derive(Clone)]
enum Place {
    OnDisk(PathBuf),
    InZip(usize),
}

impl Download {
    /// A class, as a zip or a folder.
    pub fn of_class(
        path: &Path,
        platform: Option<&Platform>,
        gradebook: Option<&Gradebook>,
    ) -> Result<(Download, Roster), GradeError> {
        let (download, tops) =
            Download::open(path).map_err(|error| GradeError::file(path, error))?;
        let roster = Roster::new(tops, platform, gradebook);
        Ok((download, roster.map_err(|problem| GradeError::file(path, problem))?))
    }

    pub fn unpack(
        &self,
        hand_in: &HandIn,
        is_code: fn(&str) -> bool,
    ) -> Result<Submission, UnpackError> {
        let mut unpacker = Unpacker::new(is_code)?;
        if let Some(archive) = &self.archive {
            unpacker.add_from_zip(&mut locked(archive), &hand_in.items, &[])?;
        }
        for item in &hand_in.items {
            if let Place::OnDisk(origin) = &item.place {
                unpacker.add_from_disk(origin, &item.path)?;
            }
        }
        // The rest of the program may know a file by either name, so it gets both.
        for (name, alias) in &hand_in.aliases {
            if hand_in.aliases.iter().filter(|(_, other)| other == alias).count() == 1 {
                unpacker.add_alias(name, alias)?;
            }
        }
        unpacker.finish()
    }

    fn open(path: &Path) -> io::Result<(Download, Vec<Top>)> {
        let (mut download, zip_stem) =
            (Download::default(), path.file_stem().filter(|_| !path.is_dir()));
        let mut tops = Top::all_of(if path.is_dir() {
            Item::all_under(path)?
        } else {
            let archive = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(|error| {
                io::Error::other(format!("expected a zip or a folder: {error}"))
            })?;
            let items = Item::all_in(&archive);
            download.archive = Some(Mutex::new(archive));
            items
        });
        let work: Vec<usize> = (0..tops.len()).filter(|&at| !tops[at].is_paperwork()).collect();
        if let [only] = work[..]
            && !tops[only].is_file
            && layout::platforms_students(&tops) == 0
        {
            let inside = tops[only].inside()?;
            if is_wrapper(&tops[only].name, &inside, zip_stem.and_then(|stem| stem.to_str())) {
                tops.splice(only..=only, inside);
            }
        }
        Ok((download, tops))
    }
}

/// Whether a download's only folder holds the class, rather than being its only student. Zipping a
/// folder adds such a level, and often names the zip after it.
fn is_wrapper(name: &str, inside: &[Top], zip_stem: Option<&str>) -> bool {
    let work: Vec<&Top> = inside.iter().filter(|top| !top.is_paperwork()).collect();
    let could_be_a_class = work.len() > 1 && work.iter().all(|top| top.name != "src");
    !inside.is_empty()
        && (layout::platforms_students(inside) > 0
            || name.ends_with("submissions")
            || zip_stem.is_some_and(|stem| stem == name || could_be_a_class))
}

impl HandIn {
    /// One student's source file, folder or zip.
    pub fn at(path: &Path) -> Result<HandIn, GradeError> {
        let real = path.canonicalize().map_err(|error| GradeError::file(path, error))?;
        let (label, is_folder) = (path.to_string_lossy().into_owned(), real.is_dir());
        let name = path
            .file_name()
            .filter(|_| !is_folder)
            .map(|name| names::decoded(name.as_encoded_bytes()));
        let item = Item { place: Place::OnDisk(real), path: name.into_iter().collect(), is_folder };
        Ok(HandIn { label, items: vec![item], ..HandIn::default() })
    }

    /// `None` if there are no entries.
    fn of(entries: Vec<(Top, Owner)>) -> Option<HandIn> {
        let (first, owner) = entries.first()?;
        let mut hand_in =
            HandIn { label: first.name.clone(), owner: owner.clone(), ..HandIn::default() };
        for (Top { mut items, .. }, Owner { file, alias, doubt, .. }) in entries {
            if !file.is_empty() {
                items.iter_mut().for_each(|item| item.path.insert(0, file.clone()));
            }
            hand_in.items.extend(items);
            hand_in.aliases.extend(alias.map(|alias| (file, alias)));
            hand_in.owner.doubt = hand_in.owner.doubt.or(doubt);
        }
        Some(hand_in)
    }
}

impl Top {
    fn all_of(items: Vec<Item>) -> Vec<Top> {
        let mut by_name: BTreeMap<String, Vec<Item>> = BTreeMap::new();
        for mut item in items.into_iter().filter(|item| !item.path.is_empty()) {
            by_name.entry(item.path.remove(0)).or_default().push(item);
        }
        let tops = by_name.into_iter().map(|(name, items)| {
            let is_file = items.iter().all(|item| item.path.is_empty() && !item.is_folder);
            Top { name, is_file, items }
        });
        tops.collect()
    }

    fn inside(&self) -> io::Result<Vec<Top>> {
        Ok(Top::all_of(match &self.items[..] {
            [Item { place: Place::OnDisk(folder), .. }] => Item::all_under(folder)?,
            in_zip => in_zip.to_vec(),
        }))
    }

    /// A folder has no extension, and the `.txt` of `a.py.txt` is no part of one.
    fn stem_and_extension(&self) -> (&str, String) {
        match stem_and_extension(&self.name) {
            _ if !self.is_file => (&self.name, String::new()),
            (stem, extension) if extension == "txt" && stem.contains('.') => {
                stem_and_extension(stem)
            }
            parts => parts,
        }
    }

    /// Whether it is by itself no program: a document, a table, or what tools leave in any folder.
    fn is_paperwork(&self) -> bool {
        let is_no_code = clutter::is_document(&self.name) || clutter::is_compiled(&self.name);
        clutter::is_hidden(&self.name)
            || self.is_file
                && (is_no_code || ["txt", "csv", "ods"].contains(&&*self.stem_and_extension().1))
    }
}

impl Item {
    fn all_in(archive: &ZipArchive<impl Read + Seek>) -> Vec<Item> {
        let items = archive.file_names_raw().enumerate().map(|(index, name)| Item {
            place: Place::InZip(index),
            path: names::parts(name),
            is_folder: name.ends_with(b"/") || name.ends_with(b"\\"),
        });
        items.collect()
    }

    fn all_under(folder: &Path) -> io::Result<Vec<Item>> {
        let items = fs::read_dir(folder)?.map(|entry| {
            let entry = entry?;
            let path = vec![names::decoded(entry.file_name().as_encoded_bytes())];
            Ok(Item {
                place: Place::OnDisk(entry.path()),
                path,
                is_folder: entry.file_type()?.is_dir(),
            })
        });
        items.collect()
    }
}

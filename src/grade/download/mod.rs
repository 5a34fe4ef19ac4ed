//! From a platform's download, or one submission, to students with files. It only reads.

mod clutter;
mod names;
mod platform;
mod roster;
mod unpack;

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, BufReader, Read, Seek},
    path::{Path, PathBuf},
    sync::Mutex,
};

pub use names::portable;
pub use unpack::Submission;
use unpack::{UnpackError, Unpacker};
use zip::ZipArchive;

use super::{GradeError, run::locked};

pub struct Download {
    pub students: Vec<Student>,
    archive: Option<Mutex<ZipArchive<BufReader<File>>>>,
}

pub struct Student {
    pub name: String,
    /// The platform's id for the student.
    pub id: Option<String>,
    /// What the platform's upload wants the student's feedback to be called.
    pub feedback_name: Option<String>,
    /// The file or folder in the download; the first one, if there are several.
    pub handed_in: String,
    items: Vec<Item>,
}

/// An entry of a zip, or a file or whole folder on disk.
struct Item {
    place: Place,
    path: Vec<String>,
    is_folder: bool,
}

enum Place {
    OnDisk(PathBuf),
    InZip(usize),
}

impl Download {
    /// A class, as a zip or a folder.
    pub fn of_class(path: &Path) -> Result<Download, GradeError> {
        let download =
            if path.is_dir() { Download::from_folder(path) } else { Download::from_zip(path) };
        match download.map_err(|error| GradeError::file(path, error))? {
            download if download.students.is_empty() => {
                Err(GradeError::file(path, "it holds no submissions"))
            }
            download => Ok(download),
        }
    }

    /// One student's source file, folder or zip.
    pub fn of_one(path: &Path) -> Result<Download, GradeError> {
        let real = path.canonicalize().map_err(|error| GradeError::file(path, error))?;
        let (label, is_folder) = (path.to_string_lossy().into_owned(), real.is_dir());
        let name = path
            .file_name()
            .filter(|_| !is_folder)
            .map(|name| names::decoded(name.as_encoded_bytes()));
        let item = Item { place: Place::OnDisk(real), path: name.into_iter().collect(), is_folder };
        let student = Student {
            name: label.clone(),
            id: None,
            feedback_name: None,
            handed_in: label,
            items: vec![item],
        };
        Ok(Download { students: vec![student], archive: None })
    }

    pub fn unpack(&self, student: &Student) -> Result<Submission, UnpackError> {
        let mut unpacker = Unpacker::new()?;
        if let Some(archive) = &self.archive {
            unpacker.add_from_zip(&mut locked(archive), &student.items, &[])?;
        }
        for item in &student.items {
            if let Place::OnDisk(origin) = &item.place {
                unpacker.add_from_disk(origin, &item.path)?;
            }
        }
        Ok(unpacker.finish())
    }

    fn from_folder(folder: &Path) -> io::Result<Download> {
        let mut items = Item::all_under(folder)?;
        if let [Item { place: Place::OnDisk(inner), path, is_folder: true }] = &items[..] {
            let inside = Item::all_under(inner)?;
            if is_wrapper(&path[0], &inside, None) {
                items = inside;
            }
        }
        Ok(Download { students: roster::students(items), archive: None })
    }

    fn from_zip(path: &Path) -> io::Result<Download> {
        let archive = ZipArchive::new(BufReader::new(File::open(path)?))
            .map_err(|error| io::Error::other(format!("expected a zip or a folder: {error}")))?;
        let visible = |below: usize| -> Vec<Item> {
            let mut items = Item::all_in(&archive);
            items.retain(|item| {
                item.path.len() > below
                    && !item.path[..=below].iter().any(|part| clutter::is_hidden(part))
            });
            items.iter_mut().for_each(|item| drop(item.path.drain(..below)));
            items
        };
        let mut items = visible(0);
        if let [only] = &top_names(&items)[..] {
            let (inside, stem) = (visible(1), path.file_stem().and_then(|stem| stem.to_str()));
            if is_wrapper(only, &inside, Some(stem.unwrap_or_default())) {
                items = inside;
            }
        }
        Ok(Download { students: roster::students(items), archive: Some(Mutex::new(archive)) })
    }
}

/// Whether a download's only folder holds the class, rather than being its only student.
/// Zipping a folder usually adds such a level, and names the zip after it.
fn is_wrapper(name: &str, inside: &[Item], zip_stem: Option<&str>) -> bool {
    let names = top_names(inside);
    let is_a_students =
        |item: &Item| item.is_folder || item.path.len() > 1 || item.path[0].ends_with(".zip");
    let holds_only_folders =
        names.len() > 1 && inside.iter().all(is_a_students) && !names.contains(&"src".to_owned());
    platform::moodle(name).is_none()
        && !names.is_empty()
        && (roster::is_platform(&names)
            || name.ends_with("submissions")
            || zip_stem.is_some_and(|stem| stem == name || holds_only_folders))
}

fn top_names(items: &[Item]) -> Vec<String> {
    let names: BTreeSet<&String> = items.iter().filter_map(|item| item.path.first()).collect();
    names.into_iter().cloned().collect()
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
        let mut items = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = names::decoded(entry.file_name().as_encoded_bytes());
            if !clutter::is_hidden(&name) {
                let is_folder = entry.file_type()?.is_dir();
                items.push(Item {
                    place: Place::OnDisk(entry.path()),
                    path: vec![name],
                    is_folder,
                });
            }
        }
        Ok(items)
    }
}

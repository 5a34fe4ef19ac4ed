//! Files and folders, on disk or in a zip, and which of them are no part of a program.

use std::collections::BTreeMap;
use std::fs::{self, File, FileType};
use std::io::{self, BufReader, Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use oem_cp::code_table::DECODING_TABLE_CP850;
use oem_cp::decode_string_complete_table;
use zip::ZipArchive;

use super::names::stem_and_extension;
use crate::encoding::text_of;
use crate::grader::run::locked;

/// Tools fill these with sources that are not the student's.
const TOOL_FOLDERS: [&str; 6] =
    ["venv", "site-packages", "node_modules", "__pycache__", "nbproject", "cmakefiles"];
/// A folder that holds one of these is a virtual environment, whatever it is called.
pub const ENVIRONMENT_MARKERS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
/// Builds fill these, but a student may keep code there too.
pub const OUTPUT_FOLDERS: [&str; 7] = ["build", "dist", "target", "out", "obj", "debug", "release"];
pub const DOCUMENTS: [&str; 20] = [
    "pdf", "doc", "docx", "odt", "rtf", "ppt", "pptx", "xls", "xlsx", "md", "html", "png", "jpg",
    "jpeg", "gif", "svg", "mp4", "mov", "mkv", "webm",
];
pub const COMPILED: [&str; 11] =
    ["class", "jar", "o", "obj", "exe", "out", "dll", "so", "pyc", "pdb", "iml"];

type Archive = Arc<Mutex<ZipArchive<BufReader<File>>>>;

/// An entry of a zip, as seen from one of its folders.
#[derive(Clone)]
pub struct ZipEntry {
    path_in_folder: String,
    index: usize,
}

#[derive(Clone)]
pub struct Item {
    pub name: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    File(PathBuf),
    Folder(PathBuf),
    ZippedFile(Archive, usize),
    ZippedFolder(Archive, Vec<ZipEntry>),
    /// A link or a device, which is never opened.
    Link,
}

impl Item {
    pub fn on_disk(path: PathBuf, kind: FileType) -> Item {
        let name = text_of(path.file_name().unwrap_or_default().as_encoded_bytes());
        let content = match kind {
            _ if kind.is_dir() => Content::Folder(path),
            _ if kind.is_file() => Content::File(path),
            _ => Content::Link,
        };
        Item { name, content }
    }

    /// The items at the top of a zip.
    pub fn all_in_zip(file: File) -> io::Result<Vec<Item>> {
        let archive = ZipArchive::new(BufReader::new(file))?;
        let paths = archive.file_names_raw().map(|path| match str::from_utf8(path) {
            Ok(path) => path.replace('\\', "/"),
            // Windows writes code page 850. The zip crate would read 437, which has no `Á Í Ó Ú`.
            Err(_) => decode_string_complete_table(path, &DECODING_TABLE_CP850).replace('\\', "/"),
        });
        // Dropbox writes an entry for the top folder itself.
        let entries =
            paths.enumerate().map(|(index, path_in_folder)| ZipEntry { path_in_folder, index });
        let entries = entries.filter(|entry| entry.path_in_folder != "/").collect_vec();
        Ok(grouped(&Arc::new(Mutex::new(archive)), &entries))
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder(_) | Content::ZippedFolder(..))
    }

    /// What a folder holds, in order of name. A file holds nothing.
    pub fn children(&self) -> io::Result<Vec<Item>> {
        match &self.content {
            Content::Folder(path) => {
                let entries: Vec<_> = fs::read_dir(path)?.try_collect()?;
                let entries = entries.iter().sorted_by_key(|entry| entry.file_name());
                entries.map(|entry| Ok(Item::on_disk(entry.path(), entry.file_type()?))).collect()
            }
            Content::ZippedFolder(archive, entries) => Ok(grouped(archive, entries)),
            _ => Ok(Vec::new()),
        }
    }

    /// A file's size in bytes. A zip can lie about it.
    pub fn stated_size(&self) -> u64 {
        match &self.content {
            Content::File(path) => fs::metadata(path).map_or(0, |file| file.len()),
            Content::ZippedFile(archive, index) => {
                locked(archive).by_index_data(*index).map_or(0, |file| file.size())
            }
            _ => 0,
        }
    }

    /// Copies up to `limit` bytes of a file, and tells how many there were.
    pub fn copy_to(&self, target: &mut impl Write, limit: u64) -> io::Result<u64> {
        match &self.content {
            Content::File(path) => io::copy(&mut File::open(path)?.take(limit), target),
            Content::ZippedFile(archive, index) => {
                io::copy(&mut locked(archive).by_index(*index)?.take(limit), target)
            }
            _ => Ok(0),
        }
    }

    /// Whether it is what operating systems, editors and git leave in any folder.
    pub fn is_hidden(&self) -> bool {
        (self.name.starts_with('.') && self.name != "..")
            || self.name.starts_with("~$")
            || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*self.name.to_lowercase())
    }

    pub fn is_tool_folder(&self) -> bool {
        let name = self.name.to_lowercase();
        self.is_folder() && (TOOL_FOLDERS.contains(&&*name) || name.starts_with("cmake-build-"))
    }

    /// Whether it cannot be a program by itself, as a document, a table or a hidden file cannot.
    pub fn is_not_a_program(&self) -> bool {
        let extension = self.stem_and_extension().1;
        let mut other_kinds = DOCUMENTS.iter().chain(&COMPILED).chain(&["txt", "csv", "ods"]);
        self.is_hidden() || other_kinds.any(|known| *known == extension)
    }

    /// A folder has no extension, and that of `a.py.txt` is `py`.
    pub fn stem_and_extension(&self) -> (&str, String) {
        match stem_and_extension(&self.name) {
            _ if self.is_folder() => (&self.name, String::new()),
            (stem, txt) if txt == "txt" && stem.contains('.') => stem_and_extension(stem),
            parts => parts,
        }
    }
}

/// Groups `entries` by the first part of their paths, which is empty in an absolute path.
fn grouped(archive: &Archive, entries: &[ZipEntry]) -> Vec<Item> {
    let mut folders: BTreeMap<&str, Vec<ZipEntry>> = BTreeMap::new();
    let mut items = Vec::new();
    for entry in entries {
        let index = entry.index;
        let path = entry.path_in_folder.trim_start_matches("./");
        if let Some((folder, below)) = path.split_once('/') {
            let path_in_folder = below.trim_start_matches('/').to_owned();
            folders.entry(folder).or_default().push(ZipEntry { path_in_folder, index });
        } else if !path.is_empty() {
            let is_link = locked(archive).by_index_data(index).is_ok_and(|file| file.is_symlink());
            let content =
                if is_link { Content::Link } else { Content::ZippedFile(archive.clone(), index) };
            items.push(Item { name: path.to_owned(), content });
        }
    }
    items.extend(folders.into_iter().map(|(name, entries)| Item {
        name: name.to_owned(),
        content: Content::ZippedFolder(archive.clone(), entries),
    }));
    items.sort_by(|a, b| a.name.cmp(&b.name));
    items
}

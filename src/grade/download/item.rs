//! Files and folders, which are read in the same way on disk and in a zip.

use std::collections::BTreeMap;
use std::fs::{self, File, FileType};
use std::io::{self, BufReader, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use oem_cp::code_table::DECODING_TABLE_CP850;
use oem_cp::decode_string_complete_table;
use zip::ZipArchive;

use crate::grade::encoding::text_of;
use crate::grade::run::locked;

type Archive = Arc<Mutex<ZipArchive<BufReader<File>>>>;
/// The path and the index of each entry under a folder of a zip.
type Members = Vec<(String, usize)>;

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
    ZippedFolder(Archive, Members),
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
        let members = paths.zip(0..).collect();
        Ok(grouped(&Arc::new(Mutex::new(archive)), &members))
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
            Content::ZippedFolder(archive, members) => Ok(grouped(archive, members)),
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
    pub fn copy_to(&self, target: &mut File, limit: u64) -> io::Result<u64> {
        match &self.content {
            Content::File(path) => io::copy(&mut File::open(path)?.take(limit), target),
            Content::ZippedFile(archive, index) => {
                io::copy(&mut locked(archive).by_index(*index)?.take(limit), target)
            }
            _ => Ok(0),
        }
    }
}

/// Groups `members` by the first part of their paths, which is empty in an absolute path.
fn grouped(archive: &Archive, members: &Members) -> Vec<Item> {
    let mut folders: BTreeMap<&str, Members> = BTreeMap::new();
    let mut items = Vec::new();
    for &(ref path, index) in members {
        let path = path.trim_start_matches("./");
        if let Some((folder, below)) = path.split_once('/') {
            folders.entry(folder).or_default().push((below.trim_start_matches('/').into(), index));
        } else if !path.is_empty() {
            let is_link = locked(archive).by_index_data(index).is_ok_and(|file| file.is_symlink());
            let content =
                if is_link { Content::Link } else { Content::ZippedFile(archive.clone(), index) };
            items.push(Item { name: path.to_owned(), content });
        }
    }
    items.extend(folders.into_iter().map(|(name, members)| Item {
        name: name.to_owned(),
        content: Content::ZippedFolder(archive.clone(), members),
    }));
    items.sort_by(|a, b| a.name.cmp(&b.name));
    items
}

//! Copies one student's files into a folder of their own, within limits.
//!
//! No error names a path of this machine, since the student will read it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use itertools::Itertools;
use tempfile::TempDir;

use super::item::{COMPILED, Content, DOCUMENTS, ENVIRONMENT_MARKERS, Item, OUTPUT_FOLDERS};
use super::layout;
use super::names::{safe_file_name, stem_and_extension};
use super::submission::Submission;
use crate::grader::GradeError;
use crate::grader::run::private_folder;
use crate::text::printable;

const SIZE_LIMIT: u64 = 100 << 20;
const FILE_LIMIT: usize = 1000;
const EMPTY_FOLDER_LIMIT: usize = 100;
/// Zips inside one another, not counting the download.
const NESTING_LIMIT: usize = 3;
const DEPTH_LIMIT: usize = 30;
/// A smaller document is kept, since a program may read it.
const DOCUMENT_BYTES: u64 = 256 << 10;
const OTHER_ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];

/// One student's files, in a temporary folder.
pub struct Unpacked {
    pub folder: TempDir,
    /// The paths from its top, with `/` on every system.
    pub files: Vec<String>,
    /// A program may save its files in one, such as `logs`.
    pub empty_folders: Vec<PathBuf>,
    /// Archives that are not zips.
    pub unopened: Vec<String>,
    /// The names of compiled files, links and the like.
    ignored: Vec<String>,
    /// The name of each file and folder that is not in the copy, hidden ones too.
    pub omitted_names: BTreeSet<String>,
    /// Where the source lies, if it was given by itself.
    pub folder_of_lone_file: Option<PathBuf>,
    /// In a folder like `build`, only the files that this accepts are unpacked.
    is_code: fn(&str) -> bool,
    /// How many bytes and files have been copied, zips too.
    bytes: u64,
    copies: usize,
    open_zips: usize,
}

impl Unpacked {
    pub fn unpack(submission: &Submission, is_code: fn(&str) -> bool) -> Result<Unpacked, String> {
        let folder = private_folder().map_err(scratch_error)?;
        let mut all = Unpacked {
            folder,
            files: Vec::new(),
            empty_folders: Vec::new(),
            unopened: Vec::new(),
            ignored: Vec::new(),
            omitted_names: BTreeSet::new(),
            folder_of_lone_file: submission.folder_of_lone_file.clone(),
            is_code,
            bytes: 0,
            copies: 0,
            open_zips: 0,
        };
        for item in &submission.items {
            if item.name.is_empty() {
                all.add_all(item.children().map_err(unreadable("the folder"))?, &[])?
            } else {
                all.add(item, &[])?
            }
        }
        all.files.sort_by_cached_key(|name| PathBuf::from(name));
        Ok(all)
    }

    /// The names of all that was handed in, whether or not it was unpacked.
    pub fn names(&self) -> Vec<String> {
        [&self.files[..], &self.unopened, &self.ignored].concat()
    }

    /// Adds an empty file, under names that are safe on this system.
    fn create(&mut self, folders: &[&str], name: &str) -> io::Result<File> {
        let name = folders.iter().copied().chain([name]).map(safe_file_name).join("/");
        let path = self.folder.path().join(&name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create_new(path).inspect(|_| self.files.push(name))
    }

    fn add_all(&mut self, items: Vec<Item>, folders: &[&str]) -> Result<(), String> {
        for item in items {
            let kept_before = self.kept();
            if !item.is_hidden() {
                self.add(&item, folders)?;
            }
            if self.kept() == kept_before {
                self.omit(item.name);
            }
        }
        Ok(())
    }

    fn kept(&self) -> usize {
        self.files.len() + self.empty_folders.len()
    }

    fn omit(&mut self, name: String) {
        if self.omitted_names.len() < FILE_LIMIT {
            self.omitted_names.insert(name);
        }
    }

    /// `folders` lead from the top of the submission to `item`.
    fn add(&mut self, item: &Item, folders: &[&str]) -> Result<(), String> {
        let (name, extension) = (&*item.name, &*stem_and_extension(&item.name).1);
        if name.is_empty() || name == ".." {
            return Err("an entry of the archive points outside its folder".to_owned());
        } else if folders.len() >= DEPTH_LIMIT {
            return Err(format!("folders are nested past the limit of {DEPTH_LIMIT}"));
        } else if item.is_tool_folder() {
            self.ignore_folder(name);
            // An editor may start the program there, beside its data.
            let files = item.children().into_iter().flatten().filter(|it| !it.is_folder());
            files.for_each(|file| self.omit(file.name));
        } else if item.is_folder() {
            let children = item.children().map_err(unreadable(name))?;
            if children.iter().any(|child| ENVIRONMENT_MARKERS.contains(&&*child.name)) {
                self.ignore_folder(name)
            } else {
                let path = [folders, &[name]].concat();
                let is_empty = children.iter().all(Item::is_hidden);
                if is_empty && self.empty_folders.len() < EMPTY_FOLDER_LIMIT {
                    self.empty_folders.push(path.iter().map(|it| safe_file_name(it)).collect());
                }
                self.add_all(children, &path)?
            }
        } else if let Content::Link = item.content {
            self.ignore(format!("{name} (a link or a device)"));
        } else if let Some(folder) = output_folder(folders).filter(|_| !(self.is_code)(name)) {
            self.ignore_folder(folder);
        } else if COMPILED.contains(&extension)
            || (DOCUMENTS.contains(&extension) && !self.has_room_for_document(item))
        {
            self.ignore(name.to_owned());
        } else if OTHER_ARCHIVES.contains(&extension) {
            self.unopened.push(format!("{name} (only zip archives are opened)"));
        } else if extension == "zip" {
            self.add_zip(item, folders)?;
        } else {
            let mut file = self.create(folders, name).map_err(unreadable(name))?;
            self.copy(item, &mut file)?;
        }
        Ok(())
    }

    fn add_zip(&mut self, zip: &Item, folders: &[&str]) -> Result<(), String> {
        if self.open_zips == NESTING_LIMIT {
            return Err(format!("zips are nested past the limit of {NESTING_LIMIT}"));
        }
        let name = &*zip.name;
        let mut copy = tempfile::tempfile().map_err(scratch_error)?;
        self.copy(zip, &mut copy)?;
        let items = Item::all_in_zip(copy).map_err(unreadable(name))?;
        if layout::students_named_by_a_platform(&items) > 1 {
            let advice = "give that file itself to `triqui grade`";
            return Err(format!("{} is a whole class's download: {advice}", printable(name)));
        }
        let folder = format!("{}_zip", stem_and_extension(name).0);
        // Only its contents are kept.
        self.omit(name.to_owned());
        self.open_zips += 1;
        let added = self.add_all(items, &[folders, &[&folder]].concat());
        self.open_zips -= 1;
        added.map_err(|problem| format!("{problem}, in {}", printable(name)))
    }

    /// An archive can lie about its sizes, so the bytes themselves are counted.
    fn copy(&mut self, file: &Item, target: &mut File) -> Result<(), String> {
        let room = SIZE_LIMIT - self.bytes;
        self.bytes += file.copy_to(target, room + 1).map_err(unreadable(&file.name))?;
        self.copies += 1;
        if self.bytes > SIZE_LIMIT {
            Err(format!("the files are larger than the limit of {} MiB", SIZE_LIMIT >> 20))
        } else if self.copies > FILE_LIMIT {
            Err(format!("there are more files than the limit of {FILE_LIMIT}"))
        } else {
            Ok(())
        }
    }

    /// Documents leave half of each limit for the program's own files.
    fn has_room_for_document(&self, document: &Item) -> bool {
        document.stated_size() <= DOCUMENT_BYTES
            && self.copies < FILE_LIMIT / 2
            && self.bytes < SIZE_LIMIT / 2
    }

    fn ignore_folder(&mut self, name: &str) {
        self.ignore(format!("{name}/ (a folder that tools make)"));
    }

    fn ignore(&mut self, name: String) {
        if self.ignored.len() < FILE_LIMIT && self.ignored.last() != Some(&name) {
            self.ignored.push(name);
        }
    }
}

fn output_folder<'a>(folders: &[&'a str]) -> Option<&'a str> {
    folders.iter().copied().find(|folder| OUTPUT_FOLDERS.contains(&&*folder.to_lowercase()))
}

fn unreadable(name: &str) -> impl Fn(io::Error) -> String {
    move |error| format!("cannot unpack {}: {error}", printable(name))
}

fn scratch_error(error: io::Error) -> String {
    GradeError::scratch(error).to_string()
}

//! Copies one student's files into a folder of their own, within limits.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, BufReader, Read, Seek},
    path::{Path, PathBuf},
};

use tempfile::TempDir;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::{
    Item, Place, Top, clutter, layout,
    names::{self, stem_and_extension},
};
use crate::{
    grade::{results::fingerprint, run::private_folder},
    text::printable,
};

const SIZE_LIMIT_MIB: u64 = 100;
const FILE_LIMIT: usize = 1000;
/// Zips inside one another, not counting the download.
const NESTING_LIMIT: usize = 3;
const DEPTH_LIMIT: usize = 30;
/// A smaller document is kept, since a program may read it.
const DOCUMENT_BYTES: u64 = 256 << 10;
const OTHER_ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];

/// One student's files, in a temporary folder.
pub struct Submission {
    pub folder: TempDir,
    /// Their full paths, in order.
    pub files: Vec<PathBuf>,
    /// Archives that are not zips.
    pub unopened: Vec<String>,
    /// It differs between any two submissions whose files differ.
    pub fingerprint: String,
    /// The names of compiled files, links and the like.
    ignored: Vec<String>,
}

impl Submission {
    fn new() -> io::Result<Submission> {
        let (files, unopened, fingerprint, ignored) = Default::default();
        Ok(Submission { folder: private_folder()?, files, unopened, fingerprint, ignored })
    }

    pub fn of_text(name: &str, text: &str) -> io::Result<Submission> {
        let mut submission = Submission::new()?;
        submission.files.push(submission.folder.path().join(name));
        fs::write(&submission.files[0], text).map(|()| submission)
    }

    /// The path of one of its files from its top, with `/` on every system.
    pub fn name_of(&self, file: &Path) -> String {
        let parts = file.strip_prefix(&self.folder).unwrap_or(file).iter();
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    /// All that was handed in.
    pub fn names(&self) -> Vec<String> {
        let files = self.files.iter().map(|file| self.name_of(file));
        files.chain(self.unopened.iter().chain(&self.ignored).cloned()).collect()
    }
}

/// No text names a path of this machine, since the student will read it.
#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error("cannot unpack {0}: {1}")]
    Unreadable(String, String),
    #[error("{0} is a whole class's download: give that file itself to `triqui grade`")]
    WholeClass(String),
    #[error("the archive's entry {0} points outside its folder")]
    Escapes(String),
    #[error("the files are larger than the limit of {SIZE_LIMIT_MIB} MiB")]
    TooLarge,
    #[error("there are more files than the limit of {FILE_LIMIT}")]
    TooMany,
    #[error(
        "zips or folders are nested past the limit of {NESTING_LIMIT} zips or {DEPTH_LIMIT} folders"
    )]
    TooDeep,
    #[error("cannot make a temporary folder: {0}")]
    NoFolder(io::ErrorKind),
}

pub struct Unpacker {
    submission: Submission,
    is_code: fn(&str) -> bool,
    bytes_left: u64,
    files_left: usize,
    nesting: usize,
}

impl Unpacker {
    /// `is_code` tells which names are worth taking from a folder that a build fills.
    pub fn new(is_code: fn(&str) -> bool) -> Result<Unpacker, UnpackError> {
        Ok(Unpacker {
            submission: Submission::new().map_err(|error| UnpackError::NoFolder(error.kind()))?,
            is_code,
            bytes_left: SIZE_LIMIT_MIB << 20,
            files_left: FILE_LIMIT,
            nesting: 0,
        })
    }

    pub fn finish(self) -> Result<Submission, UnpackError> {
        let mut submission = self.submission;
        submission.files.sort();
        let contents = submission.files.iter().map(|file| fingerprint::of_file(file));
        let contents: io::Result<Vec<String>> = contents.collect();
        let contents = contents.map_err(|error| unreadable(&[], error))?;
        submission.fingerprint = fingerprint::of(format!("{:?}", (submission.names(), contents)));
        Ok(submission)
    }

    /// Copies the file called `name` to `alias`, unless there is a file of that name.
    pub fn add_alias(&mut self, name: &str, alias: &str) -> Result<(), UnpackError> {
        let [file, copy] =
            [name, alias].map(|name| self.submission.folder.path().join(names::portable(name)));
        if file.is_file() && !copy.exists() {
            fs::copy(file, &copy).map_err(|error| unreadable(&[name.to_owned()], error))?;
            self.submission.files.push(copy);
        }
        Ok(())
    }

    /// Adds the file or folder at `origin`. No link under it is followed.
    pub fn add_from_disk(&mut self, origin: &Path, path: &[String]) -> Result<(), UnpackError> {
        let is_environment =
            |folder: &Path| clutter::ENVIRONMENT_MARKERS.iter().any(|m| folder.join(m).exists());
        let mut walk =
            WalkDir::new(origin).follow_root_links(false).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let entry = entry.map_err(|error| {
                unreadable(path, error.io_error().map_or(io::ErrorKind::Other, io::Error::kind))
            })?;
            let (name, is_folder) =
                (entry.file_name().to_string_lossy(), entry.file_type().is_dir());
            let is_tool_folder =
                is_folder && (clutter::is_tool_folder(&name) || is_environment(entry.path()));
            if entry.depth() > 0 && (is_tool_folder || clutter::is_hidden(&name)) {
                if is_tool_folder {
                    self.ignore_folder(&name);
                }
                if is_folder {
                    walk.skip_current_dir();
                }
                continue;
            }
            let below = entry.path().strip_prefix(origin).into_iter().flat_map(Path::iter);
            let below = below.map(|part| names::decoded(part.as_encoded_bytes()));
            let path: Vec<String> = path.iter().cloned().chain(below).collect();
            if entry.file_type().is_file() {
                let size = entry.metadata().map_or(0, |file| file.len());
                self.add_file(&path, size, || File::open(entry.path()))?;
            } else if !entry.file_type().is_dir() {
                self.ignore(format!("{} (a link or a device)", entry.file_name().display()));
            }
        }
        Ok(())
    }

    /// Adds these entries of `archive`, under the folder `under`.
    pub fn add_from_zip(
        &mut self,
        archive: &mut ZipArchive<impl Read + Seek>,
        items: &[Item],
        under: &[String],
    ) -> Result<(), UnpackError> {
        let environments = items.iter().filter_map(|item| {
            let marker = item
                .path
                .iter()
                .position(|part| clutter::ENVIRONMENT_MARKERS.contains(&&**part))?;
            item.path.get(..marker).filter(|folder| !folder.is_empty())
        });
        let environments: HashSet<&[String]> = environments.collect();
        for Item { place, path, is_folder } in items {
            if path.iter().any(|part| part.is_empty() || part == "..") {
                return Err(UnpackError::Escapes(printable(path.join("/"))));
            }
            let (&Place::InZip(index), Some((name, folders)), false) =
                (place, path.split_last(), is_folder)
            else {
                continue;
            };
            let depths = 1..path.len().min(DEPTH_LIMIT);
            let environment =
                depths.map(|depth| &path[..depth]).find(|folder| environments.contains(folder));
            let tool_folder = environment
                .and_then(<[_]>::last)
                .or(folders.iter().find(|folder| clutter::is_tool_folder(folder)));
            if let Some(folder) = tool_folder {
                self.ignore_folder(folder);
            } else if path.iter().any(|part| clutter::is_hidden(part)) {
                continue;
            } else if archive.by_index_data(index).is_ok_and(|entry| entry.is_symlink()) {
                self.ignore(format!("{name} (a link)"));
            } else {
                let size = archive.by_index_data(index).map_or(0, |entry| entry.size());
                self.add_file(&[under, path].concat(), size, || archive.by_index(index))?;
            }
        }
        Ok(())
    }

    fn add_file<R: Read, E: ToString>(
        &mut self,
        path: &[String],
        size: u64,
        open: impl FnOnce() -> Result<R, E>,
    ) -> Result<(), UnpackError> {
        let Some((name, folders)) = path.split_last() else { return Ok(()) };
        let (stem, extension) = stem_and_extension(name);
        let output_folder = folders.iter().find(|folder| clutter::is_output_folder(folder));
        // Documents leave half of each limit for the program's own files.
        let has_room = size <= DOCUMENT_BYTES
            && self.files_left > FILE_LIMIT / 2
            && self.bytes_left > SIZE_LIMIT_MIB << 19;
        if let Some(folder) = output_folder.filter(|_| !(self.is_code)(name)) {
            self.ignore_folder(folder);
            return Ok(());
        } else if clutter::is_compiled(name) || clutter::is_document(name) && !has_room {
            self.ignore(name.clone());
            return Ok(());
        } else if OTHER_ARCHIVES.contains(&&*extension) {
            self.submission.unopened.push(format!("{name} (only zip archives are opened)"));
            return Ok(());
        } else if path.len() > DEPTH_LIMIT || (extension == "zip" && self.nesting == NESTING_LIMIT)
        {
            return Err(UnpackError::TooDeep);
        }
        self.files_left = self.files_left.checked_sub(1).ok_or(UnpackError::TooMany)?;
        let content = open().map_err(|error| unreadable(path, error))?;
        if extension != "zip" {
            let target = self.create(path).map_err(|error| unreadable(path, error))?;
            return self.copy(content, &target, path);
        }
        let copy = tempfile::tempfile().map_err(|error| UnpackError::NoFolder(error.kind()))?;
        self.copy(content, &copy, path)?;
        let mut archive =
            ZipArchive::new(BufReader::new(copy)).map_err(|error| unreadable(path, error))?;
        let (items, under) = (Item::all_in(&archive), [folders, &[format!("{stem}_zip")]].concat());
        if layout::platforms_students(&Top::all_of(items.clone())) > 1 {
            return Err(UnpackError::WholeClass(printable(name)));
        }
        self.nesting += 1;
        self.add_from_zip(&mut archive, &items, &under)?;
        self.nesting -= 1;
        Ok(())
    }

    fn create(&mut self, path: &[String]) -> io::Result<File> {
        let mut target = self.submission.folder.path().to_owned();
        target.extend(path.iter().map(|part| names::portable(part)));
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = File::create_new(&target)?;
        self.submission.files.push(target);
        Ok(file)
    }

    /// An archive can lie about its sizes, so the bytes themselves are counted.
    fn copy(
        &mut self,
        content: impl Read,
        mut target: &File,
        path: &[String],
    ) -> Result<(), UnpackError> {
        let copied = io::copy(&mut content.take(self.bytes_left + 1), &mut target);
        let copied = copied.map_err(|error| unreadable(path, error))?;
        self.bytes_left = self.bytes_left.checked_sub(copied).ok_or(UnpackError::TooLarge)?;
        Ok(())
    }

    fn ignore_folder(&mut self, name: &str) {
        self.ignore(format!("{name}/ (a folder that tools make)"));
    }

    fn ignore(&mut self, name: String) {
        let ignored = &self.submission.ignored;
        if ignored.len() < FILE_LIMIT && ignored.last() != Some(&name) {
            self.submission.ignored.push(name);
        }
    }
}

fn unreadable(path: &[String], error: impl ToString) -> UnpackError {
    let name = path.last().map_or("the folder".to_owned(), printable);
    UnpackError::Unreadable(name, error.to_string())
}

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
    Item, Place, clutter,
    names::{self, stem_and_extension},
};
use crate::{grade::run::private_folder, text::printable};

const SIZE_LIMIT_MIB: u64 = 100;
const FILE_LIMIT: usize = 1000;
/// Zips inside one another, not counting the download.
const NESTING_LIMIT: usize = 3;
const DEPTH_LIMIT: usize = 30;
const OTHER_ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];

/// One student's files, in a temporary folder.
pub struct Submission {
    pub folder: TempDir,
    /// Their full paths, in order.
    pub files: Vec<PathBuf>,
    /// The names of reports, links and the like, to tell what there was instead of a program.
    pub ignored: Vec<String>,
    /// Whether a folder of installed libraries was among what is ignored.
    pub has_libraries: bool,
}

impl Submission {
    pub fn of_text(name: &str, text: &str) -> io::Result<Submission> {
        let folder = private_folder()?;
        let file = folder.path().join(name);
        fs::write(&file, text)?;
        Ok(Submission { folder, files: vec![file], ignored: Vec::new(), has_libraries: false })
    }
}

/// No text names a path of this machine, since the student will read it.
#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error("cannot read {0}: {1}")]
    Unreadable(String, String),
    #[error("cannot open {0}: only zip archives are read")]
    NotZip(String),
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
    bytes_left: u64,
    files_left: usize,
    nesting: usize,
}

impl Unpacker {
    pub fn new() -> Result<Unpacker, UnpackError> {
        let folder = private_folder().map_err(|error| UnpackError::NoFolder(error.kind()))?;
        let submission =
            Submission { folder, files: Vec::new(), ignored: Vec::new(), has_libraries: false };
        Ok(Unpacker {
            submission,
            bytes_left: SIZE_LIMIT_MIB << 20,
            files_left: FILE_LIMIT,
            nesting: 0,
        })
    }

    pub fn finish(mut self) -> Submission {
        self.submission.files.sort();
        self.submission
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
            let is_environment = is_folder && is_environment(entry.path());
            let is_tool_folder = is_folder && clutter::is_tool_folder(&name) || is_environment;
            if entry.depth() > 0 && (is_tool_folder || clutter::is_hidden(&name)) {
                if is_tool_folder {
                    self.ignore_folder(&name, is_environment);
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
                self.add_file(&path, || File::open(entry.path()))?;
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
                self.ignore_folder(folder, environment.is_some());
            } else if path.iter().any(|part| clutter::is_hidden(part)) {
                continue;
            } else if archive.by_index_data(index).is_ok_and(|entry| entry.is_symlink()) {
                self.ignore(format!("{name} (a link)"));
            } else {
                self.add_file(&[under, path].concat(), || archive.by_index(index))?;
            }
        }
        Ok(())
    }

    fn add_file<R: Read, E: ToString>(
        &mut self,
        path: &[String],
        open: impl FnOnce() -> Result<R, E>,
    ) -> Result<(), UnpackError> {
        let Some((name, folders)) = path.split_last() else { return Ok(()) };
        let (stem, extension) = stem_and_extension(name);
        if clutter::is_report_or_product(name) {
            self.ignore(name.clone());
            return Ok(());
        } else if OTHER_ARCHIVES.contains(&&*extension) {
            return Err(UnpackError::NotZip(printable(name)));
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

    fn ignore_folder(&mut self, name: &str, is_environment: bool) {
        self.submission.has_libraries |= is_environment || name == "node_modules";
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

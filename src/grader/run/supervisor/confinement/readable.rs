//! What may be read, once the closed paths are taken out.
//!
//! Landlock only allows: it cannot close a file in a folder that it has opened. So a folder that
//! holds something closed stays closed itself, and its other entries are opened.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::grader::run::sandbox::Sandbox;
use crate::grader::run::scratch::is_a_temporary_folder_of_triqui;

#[derive(Default)]
pub struct Readable {
    /// With all that is under them.
    pub whole: Vec<PathBuf>,
    /// Only the names in these can be read.
    pub listable: Vec<PathBuf>,
}

struct Closed {
    paths: Vec<PathBuf>,
    /// A hard link has another path, and a rule on it would open the same file.
    identities: Vec<FileId>,
    /// It holds the other students' work while that is being marked.
    temporary_folder: Option<PathBuf>,
}

#[derive(PartialEq)]
struct FileId {
    device: u64,
    inode: u64,
}

impl Readable {
    pub fn in_sandbox(sandbox: &Sandbox) -> Readable {
        let real = |paths: &[PathBuf]| Vec::from_iter(paths.iter().flat_map(fs::canonicalize));
        let (own, shared) = (real(&sandbox.submission_paths), real(&sandbox.system_paths));
        // A program could run triqui to get the answers, so any installed copy of it is closed too.
        let copies = shared.iter().flat_map(|it| [it.join("triqui"), it.join("bin/triqui")]);
        let copies = Vec::from_iter(copies.filter(|copy| copy.is_file()));
        let paths = [real(&sandbox.closed), real(&copies)].concat();
        let closed = Closed {
            identities: paths.iter().filter_map(|path| identity(path)).collect(),
            paths,
            // The supervisor's own `TMPDIR` is the scratch folder, which lies in the real one.
            temporary_folder: env::current_dir().ok().and_then(|it| Some(it.parent()?.to_owned())),
        };
        let mut readable = Readable::default();
        for path in own
            .into_iter()
            .chain(shared.into_iter().filter(|it| !closed.is_inside_a_closed_path(it)))
        {
            readable.open(path, &closed);
        }
        readable
    }

    fn open(&mut self, path: PathBuf, closed: &Closed) {
        let is_inside = |inner: &&PathBuf| inner.starts_with(&path) && **inner != path;
        let holds_temporary =
            closed.temporary_folder.as_ref().is_some_and(|it| it.starts_with(&path));
        let inside = Vec::from_iter(closed.paths.iter().filter(is_inside));
        if inside.is_empty() && !holds_temporary {
            return self.whole.push(path);
        }
        let entries = fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path());
        // A rule on a link would open its target, wherever that is.
        let open = Vec::from_iter(entries.filter(|it| !it.is_symlink() && !closed.is_closed(it)));
        // Listing a folder would also show the names in a closed folder below it. That is allowed
        // only where Python needs the listing to import a module.
        let is_a_module = |it: &PathBuf| {
            it.extension() == Some("py".as_ref()) || it.join("__init__.py").is_file()
        };
        let listing_would_leak = holds_temporary || inside.iter().any(|it| it.is_dir());
        let python_needs_the_listing = !holds_temporary && open.iter().any(is_a_module);
        if !listing_would_leak || python_needs_the_listing {
            self.listable.push(path);
        }
        open.into_iter().for_each(|entry| self.open(entry, closed));
    }
}

impl Closed {
    fn is_closed(&self, path: &Path) -> bool {
        is_a_temporary_folder_of_triqui(path)
            || identity(path).is_some_and(|it| self.identities.contains(&it))
    }

    /// A dot folder, such as `.venv`, is no part of the cases or the download that it lies in.
    /// `.triqui` is a part of the results.
    fn is_inside_a_closed_path(&self, path: &Path) -> bool {
        let is_a_dot_name = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        let mut below = self.paths.iter().filter_map(|closed| path.strip_prefix(closed).ok());
        self.is_closed(path)
            || below.any(|rest| !rest.iter().any(is_a_dot_name) || rest.starts_with(".triqui"))
    }
}

fn identity(path: &Path) -> Option<FileId> {
    fs::metadata(path).ok().map(|file| FileId { device: file.dev(), inode: file.ino() })
}

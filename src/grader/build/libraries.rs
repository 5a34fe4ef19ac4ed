//! Tells whether anything that a program could import has changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use itertools::Itertools;
use walkdir::WalkDir;

/// A digest of the name, size and date of every file in or under `paths`.
pub fn state(paths: &[PathBuf]) -> u64 {
    let paths = paths.iter().filter_map(|path| path.canonicalize().ok()).sorted();
    let outermost =
        paths.coalesce(
            |outer, next| if next.starts_with(&outer) { Ok(outer) } else { Err((outer, next)) },
        );
    let mut digest = DefaultHasher::new();
    for path in outermost {
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        // Python writes there when anyone imports a module, and it only mirrors the sources.
        let entries = entries.filter_entry(|entry| entry.file_name() != "__pycache__");
        for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
            let file = entry.metadata().ok();
            (entry.path(), file.map(|file| (file.len(), file.modified().ok()))).hash(&mut digest);
        }
    }
    digest.finish()
}

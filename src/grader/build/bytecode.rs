//! Compiles Python's installed libraries, where the installer has not.
//!
//! pip compiles them, and uv leaves it to the first import. A confined program cannot write there,
//! so a large library would be compiled again in each case, and run out of time.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use walkdir::WalkDir;

use super::source::Source;
use super::toolchain::Toolchain;

/// Whether `sources` import an installed library that has a file with no bytecode.
pub fn is_missing(sources: &[Source], toolchain: &Toolchain) -> bool {
    let import = regex!(r"(?m)^\s*(?:import|from)\s+([^#\n]*)");
    let statements = sources.iter().flat_map(|source| import.find_iter(&source.text));
    let names = statements.flat_map(|statement| regex!(r"\w+").find_iter(statement.as_str()));
    let names = std::collections::BTreeSet::from_iter(names.map(|name| name.as_str()));
    let mut libraries = site_folders(toolchain).flat_map(|folder| {
        names.iter().flat_map(|name| [folder.join(name), folder.join(format!("{name}.py"))])
    });
    libraries.any(|library| {
        let mut files = WalkDir::new(library).into_iter().flatten();
        files.any(|file| lacks_bytecode(file.path()))
    })
}

/// This runs no library's code. If it fails, as in a folder that is not ours, runs are only slower.
pub fn compile(toolchain: &Toolchain) {
    let mut command = Command::new(&toolchain.tool);
    command.args(["-I", "-m", "compileall", "-qq", "-j0"]).args(site_folders(toolchain));
    let _ = command.stdin(Stdio::null()).output();
}

fn site_folders(toolchain: &Toolchain) -> impl Iterator<Item = &PathBuf> {
    let is_for_packages =
        |it: &&PathBuf| it.ends_with("site-packages") || it.ends_with("dist-packages");
    toolchain.libraries.iter().filter(is_for_packages)
}

fn lacks_bytecode(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let Some(stem) = name.strip_suffix(".py") else { return false };
    let prefix = format!("{stem}.");
    let mut compiled =
        fs::read_dir(file.with_file_name("__pycache__")).into_iter().flatten().flatten();
    !compiled.any(|entry| entry.file_name().to_string_lossy().starts_with(&prefix))
}

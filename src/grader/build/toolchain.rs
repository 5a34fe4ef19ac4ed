//! Where a language's tools are, and which folders they need to read.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::SystemTime;

use super::languages::{Family, Language};
use crate::encoding::text_of;

/// The parts of an installation that hold code. The rest of it may be someone's home folder.
const CODE_FOLDERS: [&str; 11] = [
    "bin",
    "sbin",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "include",
    "conf",
    "jre",
    "release",
    "pyvenv.cfg",
];
const SYSTEM_HOMES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_PATHS: [&str; 6] = [
    "/usr/share",
    "/nix/store",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/sys/devices/system/cpu",
];
/// The prefixes of the entries in `/etc` that a confined tool may read.
const SETTINGS: [&str; 7] =
    ["ld.", "ld-", "alternatives", "localtime", "java", "python", "crypto-policies"];

/// Starts C variables at zero, so that one left unset gives the same mark every time.
const ZEROING_FLAG: &str = "-ftrivial-auto-var-init=zero";

#[derive(Debug)]
pub struct Toolchain {
    pub tool: PathBuf,
    /// The folder that the tool really is in, past any link.
    pub bin: PathBuf,
    pub readable: Vec<PathBuf>,
    /// [`ZEROING_FLAG`] if the compiler knows it, or else empty.
    pub extra_flag: &'static str,
    /// When the tool and its libraries last changed. It is part of the cache's key.
    _dates: Vec<Option<SystemTime>>,
}

impl Toolchain {
    pub fn find(language: &Language) -> Option<Toolchain> {
        let found = language.tools.iter().flat_map(which::which_all_global).flatten();
        // A relative folder on PATH could hold a student's file of that name.
        found.filter(|tool| tool.is_absolute()).find_map(|tool| Toolchain::behind(tool, language))
    }

    /// The real toolchain behind `found`, which may be a link or a wrapper. `None` if it fails.
    fn behind(found: PathBuf, language: &Language) -> Option<Toolchain> {
        let (mut homes, tools): (Vec<_>, Vec<_>) =
            reported_paths(&found, language)?.into_iter().partition(|path| path.is_dir());
        let name = found.file_name()?.to_owned();
        let in_homes = homes.iter().map(|home| home.join("bin").join(&name));
        let tool = tools.into_iter().chain(in_homes).find(|tool| tool.is_file()).unwrap_or(found);
        let real = if cfg!(unix) { tool.canonicalize().ok()? } else { tool.clone() };
        let date = |path: &PathBuf| fs::metadata(path).and_then(|file| file.modified()).ok();
        let _dates = homes.iter().chain([&real]).map(date).collect();
        homes.extend([&tool, &real].iter().filter_map(|it| Some(it.parent()?.parent()?.into())));
        homes.extend(SYSTEM_HOMES.map(PathBuf::from));

        // Conda keeps a compiler's system files in a folder like `x86_64-conda-linux-gnu`.
        let is_code = |name: &str| CODE_FOLDERS.contains(&name) || name.ends_with("-linux-gnu");
        let is_setting = |name: &str| SETTINGS.iter().any(|prefix| name.starts_with(prefix));
        let mut readable = entries(Path::new("/etc"), is_setting);
        readable.extend(homes.iter().flat_map(|home| entries(home, is_code)));
        readable.extend(SYSTEM_PATHS.map(PathBuf::from));
        readable.push(real.clone());
        readable.sort();
        readable.dedup();

        // A compiler that knows the flag can preprocess an empty program with it.
        let knows_flag = language.family == Family::C
            && output(&tool, &[ZEROING_FLAG, "-E", "-x", "c", "-"])?.status.success();
        let extra_flag = if knows_flag { ZEROING_FLAG } else { "" };
        Some(Toolchain { bin: real.parent()?.to_owned(), tool, readable, extra_flag, _dates })
    }

    /// The folders for `PATH`, where compilers look for the assembler and the linker.
    pub fn search_path(&self) -> impl Iterator<Item = &Path> {
        self.tool.parent().into_iter().chain(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new))
    }
}

fn output(tool: &Path, arguments: &[&str]) -> Option<Output> {
    Command::new(tool).args(arguments).stdin(Stdio::null()).output().ok()
}

/// Where the tool says that it really is. `None` if it does not work.
fn reported_paths(tool: &Path, language: &Language) -> Option<Vec<PathBuf>> {
    let Some((arguments, marker)) = language.locate else { return Some(Vec::new()) };
    let told = output(tool, arguments)?;
    let text = text_of(&[told.stdout, told.stderr].concat());
    let paths = text.lines().filter_map(|line| line.trim().strip_prefix(marker));
    told.status.success().then(|| paths.map(PathBuf::from).collect())
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted));
    wanted.map(|entry| entry.path()).collect()
}

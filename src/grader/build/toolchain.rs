//! Where a language's tools are, and which folders they need to read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use regex_lite::Regex;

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
/// It is rewritten whenever a shared library is installed.
const SHARED_LIBRARY_INDEX: &str = "/etc/ld.so.cache";

/// Starts C variables at zero, so that one left unset gives the same mark every time.
const ZEROING_FLAG: &str = "-ftrivial-auto-var-init=zero";

#[derive(Debug)]
pub struct Toolchain {
    pub tool: PathBuf,
    /// The folder that the tool really is in, past any link.
    pub bin: PathBuf,
    pub readable: Vec<PathBuf>,
    /// The tool, and the files and folders that a program can import.
    pub libraries: Vec<PathBuf>,
    /// [`ZEROING_FLAG`] if the compiler knows it, or else empty.
    pub extra_flag: &'static str,
}

impl Toolchain {
    pub fn find(language: &Language) -> Option<Toolchain> {
        let found = language.tools.iter().flat_map(which::which_all_global).flatten();
        // A relative folder on PATH could hold a student's file of that name.
        found.filter(|tool| tool.is_absolute()).find_map(|tool| Toolchain::behind(tool, language))
    }

    /// The real toolchain behind `found`, which may be a link or a wrapper. `None` if it fails.
    ///
    /// Only what the tool says of itself is opened. The folders around `found` may be anyone's.
    pub fn behind(found: PathBuf, language: &Language) -> Option<Toolchain> {
        let told = output(&found, language.locate.arguments).filter(|it| it.status.success())?;
        let told = text_of(&[told.stdout, told.stderr].concat());
        let pattern = Regex::new(language.locate.pattern).ok()?;
        let lines = Vec::from_iter(told.lines().filter_map(|line| pattern.captures(line)));
        let reported = |kind: &str| {
            let paths = lines.iter().filter_map(|line| line.name(kind));
            let paths = paths.map(|path| PathBuf::from(path.as_str()));
            Vec::from_iter(paths.filter(|path| path.is_absolute() && path.exists()))
        };
        let (homes, name) = (reported("home"), found.file_name()?.to_owned());
        let tools = match language.family {
            Family::Java => homes.iter().map(|home| home.join("bin").join(&name)).collect(),
            Family::Script | Family::C => reported("tool"),
        };
        let tool = tools.into_iter().find(|tool| tool.is_file()).unwrap_or(found);
        let real = if cfg!(unix) { tool.canonicalize().ok()? } else { tool.clone() };
        let files = [reported("file"), vec![real.clone()]].concat();
        let readable = [readable_with(&homes), files.clone()].concat();
        let libraries = [reported("library"), files, vec![SHARED_LIBRARY_INDEX.into()]].concat();

        // A compiler that knows the flag can preprocess an empty program with it.
        let knows_flag = language.family == Family::C
            && output(&tool, &[ZEROING_FLAG, "-E", "-x", "c", "-"])?.status.success();
        let extra_flag = if knows_flag { ZEROING_FLAG } else { "" };
        Some(Toolchain { bin: real.parent()?.to_owned(), tool, readable, libraries, extra_flag })
    }
}

/// The system's programs and libraries, and those that are installed in `homes`.
pub fn readable_with(homes: &[PathBuf]) -> Vec<PathBuf> {
    // Conda keeps a compiler's system files in a folder like `x86_64-conda-linux-gnu`.
    let is_code = |name: &str| CODE_FOLDERS.contains(&name) || name.ends_with("-linux-gnu");
    let is_setting = |name: &str| SETTINGS.iter().any(|prefix| name.starts_with(prefix));
    let homes = homes.iter().filter_map(|home| home.canonicalize().ok());
    let homes = homes.chain(SYSTEM_HOMES.map(PathBuf::from));
    let mut readable = entries(Path::new("/etc"), is_setting);
    readable.extend(homes.flat_map(|home| entries(&home, is_code)));
    readable.extend(SYSTEM_PATHS.map(PathBuf::from));
    readable.sort();
    readable.dedup();
    readable
}

/// The value of `PATH` beside `tool`. Compilers look there for the assembler and the linker.
pub fn search_path(tool: Option<&Path>) -> OsString {
    let system = match env::var_os("SystemRoot").filter(|_| cfg!(windows)) {
        Some(windows) => vec![Path::new(&windows).join("System32")],
        None => ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from).into(),
    };
    let beside = tool.and_then(Path::parent).map(Path::to_owned);
    env::join_paths(beside.into_iter().chain(system)).unwrap_or_default()
}

fn output(tool: &Path, arguments: &[&str]) -> Option<Output> {
    Command::new(tool).args(arguments).stdin(Stdio::null()).output().ok()
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted));
    wanted.map(|entry| entry.path()).collect()
}

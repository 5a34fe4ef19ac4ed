//! Where a language's tools are, and which folders they need to read.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    time::SystemTime,
};

use super::languages::Language;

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

#[derive(Debug)]
pub struct Toolchain {
    pub tool: PathBuf,
    /// The folder that the tool really is in, past any link.
    pub bin: PathBuf,
    pub readable: Vec<PathBuf>,
    pub extra_flags: &'static [&'static str],
    /// When the tool and its libraries last changed.
    _dates: Vec<Option<SystemTime>>,
}

impl Toolchain {
    pub fn find(language: &Language) -> Option<Toolchain> {
        let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
        let candidates = language.tools.iter().flat_map(|name| {
            let file = format!("{name}{}", env::consts::EXE_SUFFIX);
            folders.iter().map(move |folder| folder.join(&file))
        });
        // A relative folder on PATH could hold a student's file of that name.
        let mut present = candidates.filter(|tool| tool.is_absolute() && tool.is_file());
        present.find_map(|tool| Toolchain::behind(tool, language))
    }

    fn behind(found: PathBuf, language: &Language) -> Option<Toolchain> {
        let told = match language.locate {
            Some((arguments, marker)) => paths_told(&found, arguments, marker)?,
            None => Vec::new(),
        };
        let (mut homes, tools): (Vec<_>, Vec<_>) = told.into_iter().partition(|path| path.is_dir());
        let in_homes =
            homes.iter().filter_map(|home| Some(home.join("bin").join(found.file_name()?)));
        let tool = tools.into_iter().chain(in_homes).find(|tool| tool.is_file()).unwrap_or(found);
        let real = if cfg!(unix) { tool.canonicalize().ok()? } else { tool.clone() };
        let date = |path: &PathBuf| fs::metadata(path).and_then(|file| file.modified()).ok();
        let _dates = homes.iter().chain([&real]).map(date).collect();
        homes.extend(
            [&tool, &real].into_iter().filter_map(|tool| Some(tool.parent()?.parent()?.into())),
        );
        homes.extend(SYSTEM_HOMES.map(PathBuf::from));

        let mut readable: Vec<PathBuf> = homes.iter().flat_map(|home| code_in(home)).collect();
        readable.extend(SYSTEM_PATHS.map(PathBuf::from));
        readable.extend(entries(Path::new("/etc"), |name| {
            SETTINGS.iter().any(|s| name.starts_with(s))
        }));
        readable.push(real.clone());
        readable.sort();
        readable.dedup();
        // A C compiler that knows the flags can preprocess an empty program with them.
        let probe = [language.extra_flags, &["-E", "-x", "c", "-"]].concat();
        let takes_them = language.extra_flags.is_empty() || output(&tool, &probe)?.status.success();
        let extra_flags = if takes_them { language.extra_flags } else { &[] };
        Some(Toolchain { bin: real.parent()?.to_owned(), tool, readable, extra_flags, _dates })
    }

    /// Compilers look for the assembler and the linker there.
    pub fn search_path(&self) -> impl Iterator<Item = &Path> {
        self.tool.parent().into_iter().chain(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new))
    }
}

fn output(tool: &Path, arguments: &[&str]) -> Option<Output> {
    Command::new(tool).args(arguments).stdin(Stdio::null()).output().ok()
}

/// `None` if the tool does not work.
fn paths_told(tool: &Path, arguments: &[&str], marker: &str) -> Option<Vec<PathBuf>> {
    let told = output(tool, arguments)?;
    let text = String::from_utf8_lossy(&[told.stdout, told.stderr].concat()).into_owned();
    let paths = text.lines().filter_map(|line| line.trim().strip_prefix(marker));
    told.status.success().then(|| paths.map(PathBuf::from).collect())
}

/// Conda keeps a compiler's system files in a folder like `x86_64-conda-linux-gnu`.
fn code_in(home: &Path) -> Vec<PathBuf> {
    entries(home, |name| CODE_FOLDERS.contains(&name) || name.ends_with("-linux-gnu"))
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted));
    wanted.map(|entry| entry.path()).collect()
}

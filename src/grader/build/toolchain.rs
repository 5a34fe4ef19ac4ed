//! Where a language's tools are, and which folders they need to read.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use regex_lite::Regex;

use super::languages::{Family, Language};
use super::system_paths::readable_with;
use crate::encoding::text_of;
use crate::grader::run::User;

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
    /// Environment variables by which the tool finds those.
    pub settings: Vec<(String, String)>,
    /// [`ZEROING_FLAG`] if the compiler knows it, or else empty.
    pub extra_flag: &'static str,
}

impl Toolchain {
    /// The first on `PATH` that works, for `user` if there is one.
    pub fn find(language: &Language, user: Option<User>) -> Option<Toolchain> {
        let found = language.tools.iter().flat_map(which::which_all_global).flatten();
        // A relative folder on PATH could hold a student's file of that name.
        found
            .filter(|tool| tool.is_absolute())
            .find_map(|tool| Toolchain::behind(tool, language, user))
    }

    /// The real toolchain behind `found`, which may be a link or a wrapper. `None` if it fails.
    ///
    /// Only what the tool says of itself is opened. The folders around `found` may be anyone's.
    pub fn behind(found: PathBuf, language: &Language, user: Option<User>) -> Option<Toolchain> {
        let answer =
            output(&found, language.locate.arguments, user).filter(|it| it.status.success())?;
        let answer = text_of(&[answer.stdout, answer.stderr].concat());
        let pattern = Regex::new(language.locate.pattern).ok()?;
        let lines = Vec::from_iter(answer.lines().filter_map(|line| pattern.captures(line)));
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
            && output(&tool, &[ZEROING_FLAG, "-E", "-x", "c", "-"], user)?.status.success();
        let extra_flag = if knows_flag { ZEROING_FLAG } else { "" };
        let settings =
            lines.iter().filter_map(|line| line.name("setting")?.as_str().split_once('='));
        let settings = settings.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        let bin = real.parent()?.to_owned();
        Some(Toolchain { bin, tool, readable, libraries, settings, extra_flag })
    }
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

fn output(tool: &Path, arguments: &[&str], user: Option<User>) -> Option<Output> {
    let mut command = Command::new(tool);
    // A relative folder there could hold a student's file, which Python would import as it starts.
    command.args(arguments).stdin(Stdio::null()).env_remove("PYTHONPATH");
    if let Some(user) = user {
        user.apply_to(&mut command).current_dir("/");
    }
    command.output().ok()
}

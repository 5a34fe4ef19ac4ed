//! What the tests share.

use std::{
    env,
    ffi::OsString,
    fs,
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{self, Child, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use assert_cmd::assert::Assert;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_triqui");
/// Turns a hang into a failure. No test comes near it.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}

/// Runs triqui in an empty folder.
pub fn triqui(args: &[&str], stdin: impl AsRef<[u8]>) -> Assert {
    Folder::new().run(args, stdin)
}

pub fn stdout(ran: &Assert) -> String {
    String::from_utf8(ran.get_output().stdout.clone()).unwrap()
}

pub fn stderr(ran: &Assert) -> String {
    String::from_utf8(ran.get_output().stderr.clone()).unwrap()
}

pub fn json_lines(ran: &Assert) -> Vec<serde_json::Value> {
    stdout(ran).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// CI sets this: every language must then be installed, and every sample program is marked.
pub fn is_thorough() -> bool {
    env::var_os("TRIQUI_TEST_ALL").is_some()
}

pub fn say_skipped(what: &str) {
    // The harness hides what `eprintln!` prints in a test that passes.
    io::stderr().write_all(format!("skipped: what needs {what}\n").as_bytes()).unwrap();
}

/// Whether `tool` is installed. If not, it says so.
pub fn has_tool(tool: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let file = format!("{tool}{}", env::consts::EXE_SUFFIX);
    let is_there = env::split_paths(&path).any(|folder| folder.join(&file).is_file());
    if !is_there {
        assert!(!is_thorough(), "{tool} is not installed");
        say_skipped(tool);
    }
    is_there
}

/// `PATH` with the system's tools first. A version manager's Python starts several times as slowly,
/// and the tests start it thousands of times.
pub fn search_path() -> OsString {
    let usual = env::var_os("PATH").unwrap_or_default();
    let system = cfg!(target_os = "linux").then(|| PathBuf::from("/usr/bin"));
    env::join_paths(system.into_iter().chain(env::split_paths(&usual))).unwrap()
}

/// A zip of these names and contents.
#[cfg(unix)]
pub fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A scratch folder, which is also the home of whatever runs in it.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Folder {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str, args: &[&str]) -> process::Command {
        let mut command = process::Command::new(program);
        command
            .args(with_leave_to_run(program, args))
            .current_dir(self.0.path())
            .env("HOME", self.0.path());
        for name in ["TRIQUI_HISTORY", "XDG_DATA_HOME", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        // Cargo sets this to its own folders, which every program would then search as it starts.
        command.env_remove("LD_LIBRARY_PATH");
        command.env("TERM", "xterm").env("PATH", search_path());
        command
    }

    pub fn run(&self, args: &[&str], stdin: impl AsRef<[u8]>) -> Assert {
        finish(self.command(BINARY, args), stdin)
    }

    /// Starts triqui on a pseudo-terminal.
    #[cfg(unix)]
    pub fn on_terminal(&self, args: &[&str]) -> rexpect::session::PtySession {
        let patience = u64::try_from(PATIENCE.as_millis()).ok();
        rexpect::session::spawn_command(self.command(BINARY, args), patience).unwrap()
    }

    /// Starts triqui on pipes that stay open.
    pub fn talk(&self, args: &[&str]) -> Conversation {
        let mut command = self.command(BINARY, args);
        let pipe = Stdio::piped;
        let mut child = command.stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Conversation { child, lines }
    }
}

/// `args`, with `--no-confine` if this system would refuse them without it.
fn with_leave_to_run<'a>(program: &str, args: &[&'a str]) -> Vec<&'a str> {
    let mut args = args.to_vec();
    let has = |word| args.contains(&word);
    let confines = matches!(args[..], ["grade" | "check", ..]) && (!has("--") || has("--each"));
    let confines = confines || matches!(args[..], ["cases", "--cases", ..]);
    if !cfg!(target_os = "linux") && program == BINARY && confines && !has("--no-confine") {
        args.insert(1, "--no-confine");
    }
    args
}

pub fn finish(command: process::Command, stdin: impl AsRef<[u8]>) -> Assert {
    assert_cmd::Command::from_std(command).write_stdin(stdin.as_ref()).timeout(PATIENCE).assert()
}

pub struct Conversation {
    pub child: Child,
    lines: Receiver<String>,
}

impl Conversation {
    pub fn say(&mut self, text: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_ref()).unwrap();
    }

    /// The next line, or `None` once the output has closed.
    pub fn hear(&self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Err(mpsc::RecvTimeoutError::Timeout) => panic!("no answer"),
            heard => heard.ok(),
        }
    }

    /// Closes the input, and returns the exit code and standard error.
    pub fn end(self) -> (Option<i32>, String) {
        let output = self.child.wait_with_output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    }
}

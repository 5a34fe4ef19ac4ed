//! One program's files, and the commands that a language's templates give for them.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
};

use super::{Limits, languages::Language, toolchain::Toolchain};
use crate::{
    grade::{
        Program,
        run::{Replay, Sandbox},
    },
    shell,
};

/// A build gets at least this much memory, whatever a run gets.
const BUILD_MEMORY_BYTES: u64 = 1 << 30;

pub struct Project<'a> {
    pub language: &'a Language,
    pub toolchain: &'a Toolchain,
    pub limits: &'a Limits,
    /// The submission's folder, and the deepest folder in it that holds every source.
    pub root: &'a Path,
    pub top: &'a Path,
    /// The entry point comes first.
    pub sources: Vec<&'a Path>,
    pub main: &'a str,
    pub folders: Vec<&'a Path>,
    pub data_files: Vec<(PathBuf, PathBuf)>,
    pub out: &'a Path,
}

impl Project<'_> {
    pub fn build_command(&self) -> Program {
        let extra = if self.toolchain.takes_extra_flags { self.language.extra_flags } else { &[] };
        let template = [&[self.language.build], extra].concat().join(" ");
        let sandbox = self.sandbox(self.limits.memory_bytes.max(BUILD_MEMORY_BYTES));
        self.command(&template, Sandbox { build_folder: Some(self.out.to_owned()), ..sandbox })
    }

    pub fn run_command(&self) -> Program {
        let sandbox = self.sandbox(self.limits.memory_bytes);
        let sandbox = Sandbox { data_files: self.data_files.clone(), ..sandbox };
        let mut program = self.command(self.language.run, sandbox);
        let (build, run) = self.language.by_hand;
        program.replay =
            Replay { build: build.map(|build| self.by_hand(build)), run: self.by_hand(run) };
        program
    }

    fn command(&self, template: &str, sandbox: Sandbox) -> Program {
        let words = self.expanded(template, sandbox.memory_bytes);
        let (executable, arguments) = words.split_first().unzip();
        Program::new(&executable.cloned().unwrap_or_default(), arguments.unwrap_or_default())
            .within(sandbox)
    }

    fn by_hand(&self, template: &str) -> String {
        let words = self.expanded(template, 0).into_iter().map(|word| {
            Path::new(&word).strip_prefix(self.top).map_or(&*word, Path::as_os_str).to_owned()
        });
        shell::command(&words.collect::<Vec<_>>())
    }

    fn sandbox(&self, memory_bytes: u64) -> Sandbox {
        let settings = self.language.environment.iter().map(|&(name, template)| {
            (name, self.expanded(template, memory_bytes).pop().unwrap_or_default())
        });
        let search_path = env::join_paths(self.toolchain.search_path()).unwrap_or_default();
        Sandbox {
            own: [self.top, self.root, self.out].map(Path::to_owned).into(),
            shared: [&self.toolchain.readable[..], &self.limits.also_readable].concat(),
            build_folder: None,
            data_files: Vec::new(),
            environment: settings.chain([("PATH", search_path)]).collect(),
            memory_bytes,
            confined: self.limits.confined,
        }
    }

    /// The words of `template`, with the table's placeholders filled in.
    fn expanded(&self, template: &str, memory_bytes: u64) -> Vec<OsString> {
        let each = |paths: &[&Path]| paths.iter().map(OsString::from).collect();
        let values = |name: &str| -> Vec<OsString> {
            match name {
                "tool" => each(&[&self.toolchain.tool]),
                "bin" => each(&[&self.toolchain.bin]),
                "entry" => each(&self.sources[..1]),
                "main" => vec![self.main.into()],
                "sources" => each(&self.sources),
                "folder" => each(&self.folders),
                "folders" => env::join_paths(&self.folders).into_iter().collect(),
                "other_folders" => {
                    let others =
                        self.folders.iter().filter(|&&f| Some(f) != self.sources[0].parent());
                    env::join_paths(others).into_iter().collect()
                }
                "out" => each(&[self.out]),
                "heap" => vec![(memory_bytes >> 21).to_string().into()],
                unknown => vec![format!("{{{unknown}}}").into()],
            }
        };
        let words = template.split_whitespace().flat_map(|word| {
            let parts =
                word.split_once('{').and_then(|(start, rest)| Some((start, rest.split_once('}')?)));
            let Some((start, (name, end))) = parts else { return vec![word.into()] };
            let filled = values(name).into_iter().map(|value| [start.into(), value, end.into()]);
            filled.map(OsString::from_iter).collect()
        });
        words.collect()
    }
}

//! One program's files, and the commands that a language's templates give for them.

use std::{collections::BTreeSet, env, ffi::OsString, path::Path};

use super::{
    Entry, Files, Limits,
    source::{Source, distance},
    toolchain::Toolchain,
};
use crate::grade::run::{Program, Sandbox};

/// A build gets at least this much memory, whatever a run gets.
const BUILD_MEMORY_BYTES: u64 = 1 << 30;

pub struct Project<'a> {
    files: &'a Files,
    entry: &'a Entry<'a>,
    /// The entry point comes first.
    sources: Vec<&'a Path>,
    /// The folders on the way to each source and header, the nearest to the entry point first.
    folders: Vec<&'a Path>,
    /// The deepest folder that holds every source and header.
    top: &'a Path,
    toolchain: &'a Toolchain,
    limits: &'a Limits,
    out: &'a Path,
}

impl<'a> Project<'a> {
    pub fn new(
        files: &'a Files,
        entry: &'a Entry,
        sources: &[&'a Source],
        toolchain: &'a Toolchain,
        limits: &'a Limits,
        out: &'a Path,
    ) -> Project<'a> {
        let sources: Vec<&Path> = sources.iter().map(|source| &*source.path).collect();
        let code = || sources.iter().copied().chain(files.headers.iter().map(|file| &*file.path));
        let folders = code().flat_map(|path| path.ancestors().skip(1));
        let folders: BTreeSet<&Path> =
            folders.filter(|folder| folder.starts_with(&files.root)).collect();
        let top = folders.iter().rfind(|folder| code().all(|path| path.starts_with(folder)));
        let top = top.copied().unwrap_or(&files.root);
        let mut folders = Vec::from_iter(folders);
        folders.sort_by_key(|folder| distance(&entry.source.path, folder));
        Project { files, entry, sources, folders, top, toolchain, limits, out }
    }

    pub fn build_command(&self, dialect: &str) -> Program {
        let build = self.entry.source.language.build.replace("{dialect}", dialect);
        let template = [&[&*build], self.toolchain.extra_flags].concat().join(" ");
        let sandbox = self.sandbox(self.limits.memory_bytes.max(BUILD_MEMORY_BYTES));
        self.command(&template, Sandbox { build_folder: Some(self.out.to_owned()), ..sandbox })
    }

    pub fn run_command(&self) -> Program {
        let data_files = self.files.data_for(self.entry.source);
        let sandbox = Sandbox { data_files, ..self.sandbox(self.limits.memory_bytes) };
        self.command(self.entry.source.language.run, sandbox)
    }

    fn command(&self, template: &str, sandbox: Sandbox) -> Program {
        let words = self.expanded(template, sandbox.memory_bytes);
        let (executable, arguments) = words.split_first().unzip();
        Program::new(&executable.cloned().unwrap_or_default(), arguments.unwrap_or_default())
            .within(sandbox)
    }

    fn sandbox(&self, memory_bytes: u64) -> Sandbox {
        let settings = self.entry.source.language.environment.iter().map(|&(name, template)| {
            (name, self.expanded(template, memory_bytes).pop().unwrap_or_default())
        });
        let search_path = env::join_paths(self.toolchain.search_path()).unwrap_or_default();
        Sandbox {
            own: [self.top, &self.files.root, self.out].map(Path::to_owned).into(),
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
                "main" => vec![(&self.entry.main).into()],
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

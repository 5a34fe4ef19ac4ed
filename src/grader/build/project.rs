//! Fills in the commands of `languages.rs` for one program, and sets up their sandboxes.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::copies::copies;
use super::entry::EntryPoint;
use super::languages::Family;
use super::source::{Files, Source, distance, file_name};
use super::toolchain::{Toolchain, search_path};
use crate::grader::run::{COPY_FOLDER, Program, Sandbox, User};

/// A build gets at least this much memory, whatever a run gets.
const BUILD_MEMORY_BYTES: u64 = 1 << 30;

/// What a submission may use when it is built and run.
#[derive(Debug, Default)]
pub struct Limits {
    pub memory_bytes: u64,
    pub confined: bool,
    pub also_readable: Vec<PathBuf>,
    /// The paths that would give the answers away, such as the cases. They are never readable.
    pub closed: Vec<PathBuf>,
    pub user: Option<User>,
}

pub struct Project<'a> {
    pub files: &'a Files,
    pub entry: &'a EntryPoint<'a>,
    /// The entry comes first.
    pub sources: Vec<&'a Source>,
    pub toolchain: &'a Toolchain,
    pub limits: &'a Limits,
    pub out: &'a Path,
}

impl Project<'_> {
    pub fn build_command(&self, template: &str) -> Program {
        let sandbox = self.sandbox(self.limits.memory_bytes.max(BUILD_MEMORY_BYTES));
        let template = format!("{template} {}", self.toolchain.extra_flag);
        self.command(&template, Sandbox { build_folder: Some(self.out.to_owned()), ..sandbox })
    }

    /// `working_folder` is a path from the top of the submission.
    pub fn run_command(&self, working_folder: &Path, can_fork: bool) -> Program {
        let source = self.entry.source;
        let from_there = self.files.relative(&source.path).strip_prefix(working_folder);
        let script = from_there.unwrap_or(file_name(&source.path).as_ref());
        let mut program = self.command(
            source.language.run,
            Sandbox {
                copies: copies(self.files, source),
                empty_folders: self.files.empty_folders.clone(),
                working_folder: working_folder.into(),
                can_fork,
                ..self.sandbox(self.limits.memory_bytes)
            },
        );
        let as_typed = Path::new(".").join(script);
        match source.language.family {
            // With `./`, a name that starts with a dash is no option.
            Family::Script if script.to_string_lossy().starts_with('-') => {
                program.arguments.push(as_typed.into());
            }
            Family::Script => program.arguments.push(script.into()),
            // It may look for its files beside `argv[0]`.
            Family::C => program.own_name = Some(as_typed.with_file_name("program").into()),
            Family::Java => {}
        }
        program
    }

    fn command(&self, template: &str, sandbox: Sandbox) -> Program {
        let memory_bytes = sandbox.memory_bytes;
        let mut words = template.split_whitespace().flat_map(|it| self.expanded(it, memory_bytes));
        Program::new(&words.next().unwrap_or_default(), &words.collect_vec()).within(sandbox)
    }

    fn sandbox(&self, memory_bytes: u64) -> Sandbox {
        let settings = self.entry.source.language.environment.iter().map(|&(name, word)| {
            (name.into(), self.expanded(word, memory_bytes).pop().unwrap_or_default())
        });
        let from_toolchain =
            self.toolchain.settings.iter().map(|(name, value)| (name.clone(), value.into()));
        let search_path = search_path(Some(&self.toolchain.tool));
        // Messages give paths from the deepest folder that holds all the code.
        let holds_all = |folder: &&Path| self.code_paths().all(|path| path.starts_with(folder));
        let root = &*self.files.root;
        let top = self.entry.source.path.ancestors().skip(1).find(holds_all).unwrap_or(root);
        Sandbox {
            submission_paths: vec![top.into(), root.into(), self.out.into()],
            system_paths: [&self.toolchain.readable[..], &self.limits.also_readable].concat(),
            environment: settings
                .chain(from_toolchain)
                .chain([("PATH".into(), search_path)])
                .collect(),
            memory_bytes,
            confined: self.limits.confined,
            closed: self.limits.closed.clone(),
            user: self.limits.user,
            ..Sandbox::default()
        }
    }

    fn code_paths(&self) -> impl Iterator<Item = &Path> {
        let sources = self.sources.iter().map(|source| &*source.path);
        sources.chain(self.files.headers.iter().map(|header| &*header.path))
    }

    /// The folders on the way to each source and header, the nearest to the entry first.
    fn folders(&self) -> impl Iterator<Item = &Path> {
        let folders = self.code_paths().flat_map(|path| path.ancestors().skip(1)).unique();
        let own = folders.filter(|folder| folder.starts_with(&self.files.root));
        own.sorted_by_key(|&folder| (distance(&self.entry.source.path, folder), folder))
    }

    /// Where Java finds classes and resources: what was built, the folder that holds the packages,
    /// and any folder such as Maven's `resources`.
    fn class_path(&self) -> impl Iterator<Item = &Path> {
        let package_depth = self.entry.main.matches('.').count();
        let source_root = self.entry.source.folder().ancestors().nth(package_depth);
        let above_data = self.files.others.iter().flat_map(|file| file.path.ancestors().skip(1));
        let resources = above_data.filter(|it| ["res", "resources"].contains(&file_name(it)));
        let own = source_root.into_iter().chain(resources);
        [self.out].into_iter().chain(own.filter(|it| it.starts_with(&self.files.root))).unique()
    }

    /// `word` once for each value of its placeholder, if it has one.
    fn expanded(&self, word: &str, memory_bytes: u64) -> Vec<OsString> {
        let Some(parts) = regex!(r"^(.*)\{(.*)\}(.*)$").captures(word) else {
            return vec![word.into()];
        };
        let (_, [start, placeholder, end]) = parts.extract();
        let values: Vec<OsString> = match placeholder {
            "tool" => vec![(&self.toolchain.tool).into()],
            "bin" => vec![(&self.toolchain.bin).into()],
            "entry" => vec![(&self.entry.source.path).into()],
            "main" => vec![(&self.entry.main).into()],
            "sources" => self.sources.iter().map(|source| &source.path).map_into().collect(),
            "folder" => self.folders().map_into().collect(),
            "folders" => env::join_paths(self.folders()).into_iter().collect(),
            "other_folders" => {
                let from_home = |folder| Path::new(COPY_FOLDER).join(self.files.relative(folder));
                env::join_paths(self.folders().skip(1).map(from_home)).into_iter().collect()
            }
            "class_path" => env::join_paths(self.class_path()).into_iter().collect(),
            "out" => vec![self.out.into()],
            "heap" => vec![((memory_bytes / 2) >> 20).to_string().into()],
            _ => return vec![word.into()],
        };
        let word_with = |value| OsString::from_iter([start.into(), value, end.into()]);
        values.into_iter().map(word_with).collect()
    }
}

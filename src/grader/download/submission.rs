//! The work of one student or one group, as it is in the download.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::item::{COMPILED, Item};
use super::platform::{FeedbackName, Owner};
use crate::grader::GradeError;
use crate::grader::fingerprint::{self, Hasher};

/// These bound the time that a fingerprint takes.
const ITEMS_HASHED: usize = 5000;
const BYTES_HASHED: u64 = 200 << 20;

pub struct Submission {
    /// The file or folder in the download. If there are several, it is the first that may be code.
    pub label: String,
    pub owner: Owner,
    /// One for each item, with documents last.
    pub feedback_names: Vec<FeedbackName>,
    /// No platform says that it is one student's, so it may be a whole section's folder.
    pub may_be_a_section: bool,
    /// Where a source lies that was given by itself. What is beside it is no part of the submission.
    pub(super) folder_of_lone_file: Option<PathBuf>,
    /// Each is named as the student named it. An empty name means the folder of all their work.
    pub(super) items: Vec<Item>,
}

#[derive(PartialEq)]
pub struct Fingerprint {
    pub hash: String,
    /// It covers every file, since the submission is within the limits and could be read.
    pub is_whole: bool,
}

impl Submission {
    /// One student's source file, folder or zip.
    pub fn at(path: &Path) -> Result<Submission, GradeError> {
        let kind = path.metadata().map_err(|error| GradeError::file(path, error))?.file_type();
        let mut item = Item::on_disk(path.to_owned(), kind);
        if item.is_folder() {
            item.name.clear();
        }
        let is_lone_file = kind.is_file() && item.stem_and_extension().1 != "zip";
        let label = path.display().to_string();
        Ok(Submission {
            label,
            owner: Owner::default(),
            feedback_names: Vec::new(),
            may_be_a_section: false,
            folder_of_lone_file: path.parent().filter(|_| is_lone_file).map(Path::to_owned),
            items: vec![item],
        })
    }

    /// A submission for each owner's latest attempt, and the names of the other items.
    pub(super) fn latest(
        items: Vec<Item>,
        owners: Vec<Option<Owner>>,
    ) -> (Vec<Submission>, Vec<String>) {
        let mut by_owner: BTreeMap<_, Vec<(Item, Owner)>> = BTreeMap::new();
        let mut ignored = Vec::new();
        for (item, owner) in items.into_iter().zip(owners) {
            match owner {
                Some(owner) => by_owner.entry(owner.person()).or_default().push((item, owner)),
                None => ignored.push(item.name),
            }
        }
        let submissions = by_owner.into_values().filter_map(|mut owned| {
            let latest = owned.iter().map(|(_, owner)| owner.attempt.clone()).max()?;
            let earlier = owned.extract_if(.., |(_, owner)| owner.attempt != latest);
            ignored.extend(earlier.map(|(item, _)| format!("{} (an earlier attempt)", item.name)));
            Submission::of(&owned)
        });
        (submissions.collect(), ignored)
    }

    /// Joins one owner's items. `None` if there are none.
    fn of(owned: &[(Item, Owner)]) -> Option<Submission> {
        let mut items = Vec::new();
        for (item, Owner { file, alias, .. }) in owned {
            // The rest of the program may know a renamed file by either name, so it gets both.
            let is_free = |alias: &&String| {
                let takes_it = |it: &Owner| it.file == **alias || it.alias.as_ref() == Some(alias);
                owned.iter().filter(|(_, other)| takes_it(other)).count() == 1
            };
            for name in [file].into_iter().chain(alias.as_ref().filter(is_free)) {
                items.push(Item { name: name.clone(), content: item.content.clone() });
            }
        }
        let code_first = owned.iter().sorted_by_key(|(item, _)| item.is_not_a_program());
        let feedback_names =
            code_first.filter_map(|(_, owner)| owner.feedback_name.clone()).collect();
        let (first, owner) = owned.iter().find_or_first(|(item, _)| !item.is_not_a_program())?;
        let doubt = owned.iter().find_map(|(_, owner)| owner.doubt.clone());
        let owner = Owner { doubt, ..owner.clone() };
        Some(Submission {
            label: first.name.clone(),
            owner,
            feedback_names,
            may_be_a_section: false,
            folder_of_lone_file: None,
            items,
        })
    }

    /// A hash of all that the student made, whether or not it can be unpacked. It leaves out what
    /// tools make, which a teacher may add by trying the program. But where there is no source, a
    /// compiled file is the student's work.
    pub fn fingerprint(&self) -> Fingerprint {
        let files = self.files();
        if files.found.iter().all(|(_, file)| file.is_not_a_program()) {
            files.fingerprint()
        } else {
            files.without_compiled().fingerprint()
        }
    }

    /// The fingerprint that a folder of marks in format 2 has.
    pub fn fingerprint_without_compiled_files(&self) -> Fingerprint {
        self.files().without_compiled().fingerprint()
    }

    fn files(&self) -> FilesToHash {
        let mut unread =
            self.items.iter().map(|item| (item.name.clone(), item.clone())).collect_vec();
        let mut found = Vec::new();
        for _ in 0..ITEMS_HASHED {
            let Some((path, item)) = unread.pop() else { break };
            if item.is_folder() {
                let children = item.children().unwrap_or_default().into_iter();
                let own = children.filter(|child| !child.is_hidden() && !child.is_tool_folder());
                let below =
                    |name: &str| [&*path, name].iter().filter(|it| !it.is_empty()).join("/");
                unread.extend(own.map(|child| (below(&child.name), child)));
            } else {
                found.push((path, item));
            }
        }
        FilesToHash { found, are_all: unread.is_empty() }
    }
}

struct FilesToHash {
    /// By their paths in the submission.
    found: Vec<(String, Item)>,
    are_all: bool,
}

impl FilesToHash {
    fn without_compiled(mut self) -> FilesToHash {
        self.found.retain(|(_, file)| !COMPILED.contains(&&*file.stem_and_extension().1));
        self
    }

    fn fingerprint(self) -> Fingerprint {
        let (mut bytes_left, mut is_whole) = (BYTES_HASHED, self.are_all);
        let mut hashes = Vec::new();
        for (path, file) in self.found {
            let mut hasher = Hasher::default();
            let copied: io::Result<u64> = file.copy_to(&mut hasher, bytes_left);
            is_whole &= copied.is_ok();
            bytes_left -= copied.unwrap_or(0);
            hashes.push((path, hasher.finish()));
        }
        hashes.sort();
        let hash = fingerprint::of(crate::json::line(&hashes));
        Fingerprint { hash, is_whole: is_whole && bytes_left > 0 }
    }
}

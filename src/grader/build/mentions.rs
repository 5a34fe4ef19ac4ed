//! What a submission's code mentions: paths, other sources, and chance.

use std::collections::HashSet;

use super::outline;
use super::source::{Files, Source};

impl Files {
    /// What stands between quotes in the code.
    pub fn quoted_texts(&self) -> impl Iterator<Item = &str> {
        let quoted = regex!(r#""[^"\n]*"|'[^'\n]*'"#);
        let texts = self.code().flat_map(|(_, code)| quoted.find_iter(code));
        texts.flat_map(|text| text.as_str().split(['"', '\''])).filter(|text| !text.is_empty())
    }

    /// The same texts, divided as if they were paths.
    pub fn quoted_names(&self) -> impl Iterator<Item = &str> {
        self.quoted_texts().flat_map(|text| text.split(['/', '\\'])).filter(|name| !name.is_empty())
    }

    /// `source` and the sources that it imports, directly or through others.
    pub fn imported_by<'a>(&'a self, source: &'a Source) -> Vec<&'a Source> {
        let mut others = Vec::from_iter(self.sources.iter().filter(|it| it.path != source.path));
        let (mut unread, mut imported) = (vec![source], Vec::new());
        while let Some(next) = unread.pop() {
            let names: HashSet<&str> = next.imported_names().collect();
            // A file with its own name is another version of it.
            let is_imported =
                |it: &mut &Source| it.stem() != source.stem() && names.contains(it.stem());
            unread.extend(others.extract_if(.., is_imported));
            imported.push(next);
        }
        imported
    }

    /// Whether the code calls for random numbers.
    pub fn use_chance(&self) -> bool {
        let chance = regex!(r"(?i)\brand\s*\(|random|\bsecrets\b");
        self.code().any(|(_, code)| chance.is_match(code))
    }
}

impl Source {
    /// Whether it imports `other` or calls into it by name, so that they are one program.
    pub fn uses(&self, other: &Source) -> bool {
        let calls = regex!(r"\bnew\s+(\w+)|\b(\w+)\.\w+\(").captures_iter(&self.text);
        let mut names = calls.flat_map(|found| found.extract::<1>().1).chain(self.imported_names());
        self.stem() != other.stem() && names.any(|name| name == other.stem())
    }

    /// The words of its imports, among which is the stem of each file that it imports.
    fn imported_names(&self) -> impl Iterator<Item = &str> {
        let imports = regex!(r"(?m)^[\s}]*(import|from)\s.*|\brequire\(.*").find_iter(&self.text);
        imports.flat_map(|found| found.as_str().split(|c| !outline::is_in_word(c)))
    }
}

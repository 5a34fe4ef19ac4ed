//! What code mentions: paths, other sources, and chance. A file is searched for them only once.

use std::collections::HashSet;

use super::outline;

#[derive(Default)]
pub struct Mentions {
    /// What stands between quotes, in order.
    pub quoted_texts: Vec<String>,
    /// The words of its imports, among which is the stem of each file that it imports.
    pub imported_names: HashSet<String>,
    /// It calls for random numbers.
    pub uses_chance: bool,
    /// It asks where its source lies.
    pub uses_its_own_path: bool,
}

impl Mentions {
    pub fn in_code(code: &str) -> Mentions {
        let quoted = regex!(r#""[^"\n]*"|'[^'\n]*'"#).find_iter(code);
        let quoted = quoted.flat_map(|text| text.as_str().split(['"', '\'']));
        let imports = regex!(r"(?m)^[\s}]*(import|from)\s.*|\brequire\(.*").find_iter(code);
        let imported = imports.flat_map(|found| found.as_str().split(|c| !outline::is_in_word(c)));
        Mentions {
            quoted_texts: quoted.filter(|text| !text.is_empty()).map(String::from).collect(),
            imported_names: imported.map(String::from).collect(),
            uses_chance: regex!(r"(?i)\brand\s*\(|random|\bsecrets\b").is_match(code),
            uses_its_own_path: regex!(r"__file__|__dirname|import\.meta").is_match(code),
        }
    }
}

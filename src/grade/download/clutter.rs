//! Recognises files and folders that are no part of a program.

use super::item::Item;
use super::names::stem_and_extension;

/// Tools fill these with sources that are not the student's.
const TOOL_FOLDERS: [&str; 6] =
    ["venv", "site-packages", "node_modules", "__pycache__", "nbproject", "cmakefiles"];
/// A folder that holds one of these is a virtual environment, whatever it is called.
pub const ENVIRONMENT_MARKERS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
/// Builds fill these, but a student may keep code there too.
pub const OUTPUT_FOLDERS: [&str; 7] = ["build", "dist", "target", "out", "obj", "debug", "release"];
pub const DOCUMENTS: [&str; 20] = [
    "pdf", "doc", "docx", "odt", "rtf", "ppt", "pptx", "xls", "xlsx", "md", "html", "png", "jpg",
    "jpeg", "gif", "svg", "mp4", "mov", "mkv", "webm",
];
pub const COMPILED: [&str; 11] =
    ["class", "jar", "o", "obj", "exe", "out", "dll", "so", "pyc", "pdb", "iml"];

impl Item {
    /// Whether it is what operating systems, editors and git leave in any folder.
    pub fn is_hidden(&self) -> bool {
        (self.name.starts_with('.') && self.name != "..")
            || self.name.starts_with("~$")
            || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*self.name.to_lowercase())
    }

    pub fn is_tool_folder(&self) -> bool {
        let name = self.name.to_lowercase();
        self.is_folder() && (TOOL_FOLDERS.contains(&&*name) || name.starts_with("cmake-build-"))
    }

    /// Whether it cannot be a program by itself, as a document, a table or a hidden file cannot.
    pub fn is_paperwork(&self) -> bool {
        let extension = self.stem_and_extension().1;
        let mut paperwork = DOCUMENTS.iter().chain(&COMPILED).chain(&["txt", "csv", "ods"]);
        self.is_hidden() || paperwork.any(|known| *known == extension)
    }

    /// A folder has no extension, and that of `a.py.txt` is `py`.
    pub fn stem_and_extension(&self) -> (&str, String) {
        match stem_and_extension(&self.name) {
            _ if self.is_folder() => (&self.name, String::new()),
            (stem, txt) if txt == "txt" && stem.contains('.') => stem_and_extension(stem),
            parts => parts,
        }
    }
}

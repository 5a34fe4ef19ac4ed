//! What is no part of a program.

use super::names::stem_and_extension;

/// Tools fill these with sources that are not the student's.
const TOOL_FOLDERS: [&str; 6] =
    ["venv", "site-packages", "node_modules", "__pycache__", "nbproject", "cmakefiles"];
/// Builds fill these, but a student may keep code there too.
const OUTPUT_FOLDERS: [&str; 7] = ["build", "dist", "target", "out", "obj", "debug", "release"];
const DOCUMENTS: [&str; 20] = [
    "pdf", "doc", "docx", "odt", "rtf", "ppt", "pptx", "xls", "xlsx", "md", "html", "png", "jpg",
    "jpeg", "gif", "svg", "mp4", "mov", "mkv", "webm",
];
const COMPILED: [&str; 11] =
    ["class", "jar", "o", "obj", "exe", "out", "dll", "so", "pyc", "pdb", "iml"];

/// A folder that holds one of these is a virtual environment, whatever it is called.
pub const ENVIRONMENT_MARKERS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];

/// What operating systems, editors and git leave in any folder.
pub fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && name != "..")
        || name.starts_with("~$")
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name.to_lowercase())
}

pub fn is_tool_folder(name: &str) -> bool {
    TOOL_FOLDERS.contains(&&*name.to_lowercase()) || name.starts_with("cmake-build-")
}

pub fn is_output_folder(name: &str) -> bool {
    OUTPUT_FOLDERS.contains(&&*name.to_lowercase())
}

pub fn is_document(name: &str) -> bool {
    DOCUMENTS.contains(&&*stem_and_extension(name).1)
}

pub fn is_compiled(name: &str) -> bool {
    COMPILED.contains(&&*stem_and_extension(name).1)
}

//! What is no part of a program.

use super::names::stem_and_extension;

const FOLDERS: [&str; 13] = [
    "venv",
    "site-packages",
    "node_modules",
    "__pycache__",
    "nbproject",
    "cmakefiles",
    "build",
    "dist",
    "target",
    "out",
    "obj",
    "debug",
    "release",
];
const REPORTS: [&str; 20] = [
    "pdf", "doc", "docx", "odt", "rtf", "ppt", "pptx", "xls", "xlsx", "md", "html", "png", "jpg",
    "jpeg", "gif", "svg", "mp4", "mov", "mkv", "webm",
];
const PRODUCTS: [&str; 11] =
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
    FOLDERS.contains(&&*name.to_lowercase()) || name.starts_with("cmake-build-")
}

pub fn is_report_or_product(name: &str) -> bool {
    let (_, extension) = stem_and_extension(name);
    REPORTS.contains(&&*extension) || PRODUCTS.contains(&&*extension)
}

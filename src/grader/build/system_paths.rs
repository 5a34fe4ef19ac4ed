//! The paths outside a submission that a confined program may read.

use std::fs;
use std::path::{Path, PathBuf};

/// The parts of an installation that hold code and tables. The rest of it may be someone's home folder.
const CODE_FOLDERS: [&str; 13] = [
    "bin",
    "sbin",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "include",
    "conf",
    "jre",
    "release",
    "pyvenv.cfg",
    "share/zoneinfo",
    "share/terminfo",
];
const SYSTEM_HOMES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_PATHS: [&str; 6] = [
    "/usr/share",
    "/nix/store",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/sys/devices/system/cpu",
];
/// The prefixes of the entries in `/etc` that a confined tool may read: its own settings, and the
/// tables that are the same on any machine.
const SETTINGS: &str = "ld. ld- alternatives localtime timezone java python crypto-policies \
    mime.types magic services protocols os-release locale.alias terminfo fonts matplotlibrc";
/// Python reads each of these that exists, and stops if it cannot.
const OTHER_MIME_TABLES: &str = "/etc/httpd /etc/httpd/conf /etc/apache /etc/apache2 \
    /usr/local/etc /usr/local/etc/httpd/conf";

/// The system's programs and libraries, and those that are installed in `homes`.
pub fn readable_with(homes: &[PathBuf]) -> Vec<PathBuf> {
    // Conda keeps a compiler's system files in a folder like `x86_64-conda-linux-gnu`.
    let is_a_sysroot = |name: &str| name.ends_with("-linux-gnu");
    let is_setting = |name: &str| SETTINGS.split(' ').any(|prefix| name.starts_with(prefix));
    let homes = homes.iter().filter_map(|home| home.canonicalize().ok());
    let mut readable = children(Path::new("/etc"), is_setting);
    for home in homes.chain(SYSTEM_HOMES.map(PathBuf::from)) {
        readable.extend(CODE_FOLDERS.map(|name| home.join(name)));
        readable.extend(children(&home, is_a_sysroot));
    }
    readable
        .extend(OTHER_MIME_TABLES.split(' ').map(|folder| Path::new(folder).join("mime.types")));
    readable.extend(SYSTEM_PATHS.map(PathBuf::from));
    readable.retain(|path| path.exists());
    readable.sort();
    readable.dedup();
    readable
}

fn children(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let children = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = children.filter(|entry| entry.file_name().to_str().is_some_and(&is_wanted));
    wanted.map(|entry| entry.path()).collect()
}

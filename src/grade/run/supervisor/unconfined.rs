//! Systems other than Linux have no confinement here.

use std::io;

use crate::grade::run::Sandbox;

pub fn confinement_gaps() -> Option<Vec<&'static str>> {
    None
}

pub fn enter(_: &Sandbox) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn one_level_deeper<T>(spawn: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    spawn()
}

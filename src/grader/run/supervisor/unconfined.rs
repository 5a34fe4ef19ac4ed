//! Stands in for `confinement.rs` on systems other than Linux, where nothing is confined.

use std::io;

use crate::grader::run::Sandbox;

pub fn confinement_gaps() -> Option<Vec<&'static str>> {
    None
}

pub fn enter(_: &Sandbox) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn in_nested_domain<T>(spawn: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    spawn()
}

//! Stands in for `sampling/` on systems without Linux's `/proc`.

use super::usage::Usage;

#[cfg(unix)]
pub fn own_children() -> Option<Vec<i32>> {
    None
}

pub fn take(_roots: Option<Vec<i32>>, _with_memory: bool) -> Option<Usage> {
    None
}

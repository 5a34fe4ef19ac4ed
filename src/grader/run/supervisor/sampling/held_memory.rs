//! The memory and the deleted files that some processes hold between them.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;

use nix::sys::resource::{UsageWho, getrusage};
use procfs::FromRead;
use procfs::process::{MMPermissions, MMapPath, MemoryMaps, SmapsRollup, Status};

const KIB: u64 = 1 << 10;
/// What the kernel may keep in one pipe or socket.
const BUFFER_BYTES: u64 = 256 * KIB;

/// What several processes can share is kept by its inode, so that it counts once.
#[derive(Default)]
pub struct HeldMemory {
    private_bytes: u64,
    shared: HashMap<u64, u64>,
    deleted: HashMap<u64, u64>,
}

impl HeldMemory {
    /// `threads` has a living thread of each process.
    pub fn of(threads: &[i32]) -> HeldMemory {
        let mut held_memory = HeldMemory::default();
        for &thread in threads {
            held_memory.private_bytes += private_bytes(thread, threads.len() > 1).unwrap_or(0);
            held_memory.add_shared_mappings(thread);
            held_memory.add_open_files(thread);
        }
        held_memory
    }

    pub fn memory_bytes(&self) -> u64 {
        self.shared.values().copied().fold(self.private_bytes, u64::saturating_add)
    }

    pub fn deleted_bytes(&self) -> u64 {
        self.deleted.values().copied().fold(0, u64::saturating_add)
    }

    /// A mapping counts whole, since its pages can be in memory and yet in no process.
    fn add_shared_mappings(&mut self, thread: i32) {
        for map in read::<MemoryMaps>(thread, "maps").into_iter().flatten() {
            let is_nameless = matches!(&map.pathname, MMapPath::Path(path)
                if path.to_string_lossy().ends_with(" (deleted)"));
            if is_nameless && map.perms.contains(MMPermissions::SHARED) {
                let end = map.offset.saturating_add(map.address.1 - map.address.0);
                let size = self.shared.entry(map.inode).or_default();
                *size = end.max(*size);
            }
        }
    }

    fn add_open_files(&mut self, thread: i32) {
        let links = fs::read_dir(format!("/proc/{thread}/fd")).into_iter().flatten().flatten();
        for file in links.filter_map(|link| fs::metadata(link.path()).ok()) {
            if !file.is_file() {
                self.shared.insert(file.ino(), BUFFER_BYTES);
            } else if file.nlink() == 0 {
                self.deleted.insert(file.ino(), file.len());
            }
        }
    }
}

/// The most that any one process of this supervisor's runs had, if it has ended. It shows a peak
/// that came between two samples.
pub fn peak_of_ended_bytes() -> u64 {
    getrusage(UsageWho::RUSAGE_CHILDREN).map_or(0, |usage| usage.max_rss() as u64 * KIB)
}

/// Forks share pages, so each counts only its proportional share. That is slow to read, and is only
/// needed where there are several processes.
fn private_bytes(thread: i32, may_be_forked: bool) -> Option<u64> {
    let status: Status = read(thread, "status")?;
    let resident = if may_be_forked {
        let rollup: SmapsRollup = read(thread, "smaps_rollup")?;
        *rollup.memory_map_rollup.iter().next()?.extension.map.get("Pss_Anon")?
    } else {
        status.rssanon? * KIB
    };
    Some(resident + (status.vmswap.unwrap_or(0) + status.vmpte.unwrap_or(0)) * KIB)
}

/// procfs refuses text that is not UTF-8, and a program chooses its own name and its files'.
fn read<T: FromRead>(thread: i32, name: &str) -> Option<T> {
    let bytes = fs::read(format!("/proc/{thread}/{name}")).ok()?;
    T::from_read(String::from_utf8_lossy(&bytes).as_bytes()).ok()
}

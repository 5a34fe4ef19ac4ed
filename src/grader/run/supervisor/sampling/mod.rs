//! Finds a run's processes in Linux's `/proc`, and measures them.

mod held_memory;

use std::time::Duration;

use held_memory::HeldMemory;
use procfs::process::Process;

use super::usage::Usage;

/// This bounds the cost of one sample of a program that keeps forking.
const THREADS_SEEN: usize = 500;

/// A process that has yet to be measured.
struct Pending {
    id: i32,
    /// Set if its parent is blocked, as a parent is during `vfork`.
    blocked_parents_size: Option<ProcessSize>,
}

#[derive(Clone, Copy, PartialEq)]
struct ProcessSize {
    virtual_bytes: u64,
    resident_pages: u64,
}

/// `None` if this kernel does not list a process's children.
pub fn own_children() -> Option<Vec<i32>> {
    let threads = Process::myself().ok()?.tasks().ok()?.flatten();
    // A thread may end before it is asked.
    let lists = threads.filter_map(|thread| thread.children().ok());
    let children = lists.reduce(|all, more| [all, more].concat())?;
    Some(children.into_iter().map(u32::cast_signed).collect())
}

/// Measures `roots` and their descendants. Memory and files cost more, so they are optional.
pub fn take(roots: Option<Vec<i32>>, with_memory: bool) -> Option<Usage> {
    let mut unseen =
        Vec::from_iter(roots?.into_iter().map(|id| Pending { id, blocked_parents_size: None }));
    let (mut usage, mut states, mut one_thread_of_each) =
        (Usage::default(), Vec::new(), Vec::new());
    while usage.threads < THREADS_SEEN
        && let Some(Pending { id, blocked_parents_size }) = unseen.pop()
    {
        let Ok(process) = Process::new(id) else { continue };
        let Ok(stat) = process.stat() else { continue };
        let children_ticks = (stat.cutime + stat.cstime).unsigned_abs();
        let ticks = stat.utime + stat.stime + children_ticks;
        usage.computing += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        usage.processes += 1;
        let size = ProcessSize { virtual_bytes: stat.vsize, resident_pages: stat.rss };
        let mut living_thread = None;
        for thread in process.tasks().into_iter().flatten().flatten().take(THREADS_SEEN) {
            let Ok(state) = thread.stat().map(|stat| stat.state) else { continue };
            let children = thread.children().unwrap_or_default();
            let size_if_blocked = (state == 'D').then_some(size);
            unseen.extend(children.into_iter().map(|child| Pending {
                id: child.cast_signed(),
                blocked_parents_size: size_if_blocked,
            }));
            living_thread = living_thread.or((state != 'Z').then_some(thread.tid));
            states.push(state);
            usage.threads += 1;
        }
        // Between `vfork` and `exec`, a child uses its parent's memory, which must not count twice.
        // Such a child has exactly the size of its parent, which is blocked in state D meanwhile.
        let is_a_vfork_child = blocked_parents_size == Some(size);
        one_thread_of_each.extend(living_thread.filter(|_| !is_a_vfork_child));
    }
    // R is running or ready to run, and D is waiting for a disk. With only Z, the program has just
    // ended, which is no sign that it slept.
    usage.is_asleep = !states.iter().any(|state| matches!(state, 'R' | 'D'))
        && states.iter().any(|&state| state != 'Z');
    if with_memory {
        let held_memory = HeldMemory::of(&one_thread_of_each);
        usage.memory_bytes = held_memory.memory_bytes().max(held_memory::peak_of_ended_bytes());
        usage.deleted_bytes = held_memory.deleted_bytes();
    }
    Some(usage)
}

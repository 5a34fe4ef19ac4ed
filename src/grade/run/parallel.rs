use std::sync::Mutex;
use std::thread;

use super::locked;

/// The results of `work` on each item, in the order they finish. An error stops further items.
pub fn map<I, T: Send, E: Send>(
    items: impl Iterator<Item = I> + Send,
    threads: usize,
    work: impl Fn(I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let threads = items.size_hint().1.map_or(threads, |count| threads.min(count));
    let (queue, results) = (Mutex::new(items.fuse()), Mutex::new(Ok(Vec::new())));
    let next = || locked(&results).is_ok().then_some(()).and_then(|()| locked(&queue).next());
    let work_through = || {
        while let Some(item) = next() {
            let result = work(item);
            match (&mut *locked(&results), result) {
                (Ok(done), Ok(value)) => done.push(value),
                (all @ Ok(_), Err(error)) => *all = Err(error),
                (Err(_), _) => {}
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // A failure to start a thread is ignored, since the other threads take its items.
            let _ = thread::Builder::new().spawn_scoped(scope, work_through);
        }
        work_through();
    });
    std::mem::replace(&mut *locked(&results), Ok(Vec::new()))
}

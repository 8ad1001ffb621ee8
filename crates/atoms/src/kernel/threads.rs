//! Shares a pass between the threads of Bevy's compute pool.

use std::sync::LazyLock;

use bevy_tasks::{ComputeTaskPool, TaskPool};

/// Beyond this many threads, memory and not arithmetic sets the pace.
const MOST_THAT_PAY: usize = 8;

static CORES: LazyLock<usize> = LazyLock::new(bevy_tasks::available_parallelism);

/// The threads for a pass that could keep `busy` of them busy, unless the player `asked` for some.
pub fn count(asked: u32, busy: usize) -> usize {
    match asked {
        _ if cfg!(target_arch = "wasm32") => 1,
        0 => busy.clamp(1, MOST_THAT_PAY.min(*CORES)),
        _ => asked as usize,
    }
}

/// Does the jobs at the same time, the first on this thread.
pub fn run<J: Send>(jobs: impl Iterator<Item = J>, work: impl Fn(J) + Sync) {
    let mut jobs = jobs.peekable();
    let Some(first) = jobs.next() else { return };
    if jobs.peek().is_none() {
        return work(first);
    }
    let work = &work;
    ComputeTaskPool::get_or_init(TaskPool::default).scope(|scope| {
        jobs.for_each(|job| scope.spawn(async move { work(job) }));
        work(first);
    });
}

//! Shares a pass between the threads of Bevy's compute pool.

use std::sync::{LazyLock, Mutex, RwLock};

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

/// Each worker has a thread, the first this one, and takes the next job as soon as it is free. So
/// nobody waits for a thread that is slow to wake.
pub fn share<W: Send, J>(
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut W, J) + Sync,
) {
    let Some((first, others)) = workers.split_first_mut() else { return };
    if others.is_empty() {
        return jobs.for_each(|job| work(first, job));
    }
    let jobs = Mutex::new(jobs);
    let at_work = RwLock::new(());
    let keep_working = &|worker: &mut W| {
        let _at_work = at_work.read();
        while let Some(job) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) {
            work(worker, job);
        }
    };
    ComputeTaskPool::get_or_init(TaskPool::default).scope(|scope| {
        for worker in others {
            scope.spawn(async move { keep_working(worker) });
        }
        keep_working(first);
        // The last job ends sooner than this thread could go to sleep and be woken.
        while at_work.try_write().is_err() {
            std::thread::yield_now();
        }
    });
}

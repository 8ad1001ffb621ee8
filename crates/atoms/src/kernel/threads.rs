//! Shares a pass between the threads of Bevy's compute pool.

use std::{
    iter::from_fn,
    slice::IterMut,
    sync::{LazyLock, Mutex, RwLock},
};

use bevy_tasks::{ComputeTaskPool, TaskPool, TaskPoolBuilder};

/// Beyond this many threads, memory and not arithmetic sets the pace.
const MOST_THAT_PAY: usize = 8;
/// Waking a thread pays if it gets as much to do as moving this many blues.
const EFFORT_A_THREAD: usize = 160_000;

static CORES: LazyLock<usize> = LazyLock::new(bevy_tasks::available_parallelism);

/// The threads for work that takes as long as moving `effort` blues, unless the player `asked` for some.
pub fn count(asked: u32, effort: usize) -> usize {
    match asked {
        _ if cfg!(target_arch = "wasm32") => 1,
        0 => (effort / EFFORT_A_THREAD).clamp(1, MOST_THAT_PAY.min(*CORES)),
        _ => asked as usize,
    }
}

/// Does each job once. Each worker has a thread, the first this one, and its own share of the jobs,
/// whose memory so stays in one core's cache from tick to tick. When those are done it takes the
/// others' last, so nobody waits for a thread that is slow to wake.
pub fn share<W: Send, J: Send>(
    workers: &mut [W],
    jobs: &mut [J],
    sweep: Sweep,
    work: impl Fn(&mut W, &mut J) + Sync,
) {
    let count = workers.len();
    let Some((first, others)) = workers.split_first_mut() else { return };
    if others.is_empty() || jobs.is_empty() {
        let mut jobs = jobs.iter_mut();
        return from_fn(|| sweep.next(&mut jobs)).for_each(|job| work(first, job));
    }
    let shares = jobs.chunks_mut(jobs.len().div_ceil(count));
    let shares: Vec<_> = shares.map(|share| Mutex::new(share.iter_mut())).collect();
    let at_work = RwLock::new(());
    let keep_working = &|own: usize, worker: &mut W| {
        let _at_work = at_work.read();
        for turn in own..own + shares.len() {
            let share = &shares[turn % shares.len()];
            let sweep = if turn == own { sweep } else { sweep.reversed() };
            while let Some(job) = share.lock().ok().and_then(|mut jobs| sweep.next(&mut jobs)) {
                work(worker, job);
            }
        }
    };
    ComputeTaskPool::get_or_init(new_pool).scope(|scope| {
        for (own, worker) in (1..).zip(others) {
            scope.spawn(async move { keep_working(own, worker) });
        }
        keep_working(0, first);
        // The last job ends sooner than this thread could go to sleep and be woken.
        while at_work.try_write().is_err() {
            std::thread::yield_now();
        }
    });
}

/// For a run with no app, and so no pool. The calling thread works too, and must keep its core.
fn new_pool() -> TaskPool {
    TaskPoolBuilder::new().num_threads((*CORES - 1).max(1)).build()
}

/// Which end of its share a worker starts at.
#[derive(Clone, Copy, Default)]
pub enum Sweep {
    #[default]
    Forwards,
    Backwards,
}

impl Sweep {
    pub fn reversed(self) -> Self {
        match self {
            Self::Forwards => Self::Backwards,
            Self::Backwards => Self::Forwards,
        }
    }

    fn next<'a, J>(self, jobs: &mut IterMut<'a, J>) -> Option<&'a mut J> {
        match self {
            Self::Forwards => jobs.next(),
            Self::Backwards => jobs.next_back(),
        }
    }
}

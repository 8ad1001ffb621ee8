//! Writes that wait their turn, are made away from the frame, and are tried until they succeed.

use std::time::Duration;

use super::kept::{Store, Unsaved};
use crate::model::notices::Notices;

const RETRY_AFTER: Duration = Duration::from_secs(2);

/// Something to write. Doing it twice must do no harm.
pub trait Chore: Clone + Send + Sync + 'static {
    /// What an attempt learns of the store, whether or not it succeeds.
    type News: Send + Sync + 'static;

    /// Whether this makes an earlier chore needless.
    fn replaces(&self, earlier: &Self) -> bool;

    fn carry_out(chores: &[Self], store: &Store) -> Attempt<Self>;
}

pub type Attempt<C> = (<C as Chore>::News, Result<(), Unsaved>);

pub struct Backlog<C: Chore> {
    chores: Vec<C>,
    /// The attempt under way, and how many of the chores it has.
    attempt: Option<(Job<Attempt<C>>, usize)>,
    /// While attempts are failing, the time left until the next.
    retry_in: Option<Duration>,
}

impl<C: Chore> Default for Backlog<C> {
    fn default() -> Self {
        Self { chores: Vec::new(), attempt: None, retry_in: None }
    }
}

impl<C: Chore> Backlog<C> {
    /// All that is not safely written yet, oldest first.
    pub fn chores(&self) -> &[C] {
        &self.chores
    }

    pub fn add(&mut self, chore: C) {
        let begun = self.attempt.as_ref().map_or(0, |(_, count)| *count);
        match self.chores[begun..].iter_mut().rfind(|earlier| chore.replaces(earlier)) {
            Some(earlier) => *earlier = chore,
            None => self.chores.push(chore),
        }
    }

    /// Call it in each frame. It never waits for the disk.
    pub fn work(
        &mut self,
        elapsed: Duration,
        store: &Store,
        notices: &mut Notices,
    ) -> Option<C::News> {
        if let Some(left) = &mut self.retry_in {
            *left = left.saturating_sub(elapsed);
        }
        if self.retry_in.is_none_or(|left| left.is_zero()) {
            self.begin(store);
        }
        let is_done = self.attempt.as_ref().is_some_and(|(job, _)| job.is_finished());
        if is_done { self.collect(notices) } else { None }
    }

    /// Tries everything once more, and waits for that.
    pub fn finish(&mut self, store: &Store, notices: &mut Notices) -> Option<C::News> {
        let earlier = self.collect(notices);
        self.begin(store);
        self.collect(notices).or(earlier)
    }

    #[cfg(test)]
    pub fn is_writing(&self) -> bool {
        self.attempt.as_ref().is_some_and(|(job, _)| !job.is_finished())
    }

    fn begin(&mut self, store: &Store) {
        if self.attempt.is_none() && !self.chores.is_empty() {
            let chores = self.chores.clone();
            let store = store.clone();
            let job = spawn(move || C::carry_out(&chores, &store));
            self.attempt = Some((job, self.chores.len()));
        }
    }

    fn collect(&mut self, notices: &mut Notices) -> Option<C::News> {
        let (job, count) = self.attempt.take()?;
        let (news, written) = job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        match written {
            Ok(()) => {
                self.chores.drain(..count);
                if self.retry_in.take().is_some() {
                    notices.tell("Saving works again.");
                }
            }
            Err(unsaved) => {
                if self.retry_in.replace(RETRY_AFTER).is_none() {
                    notices.warn(format!("{unsaved}. The arcade will keep trying."));
                }
            }
        }
        Some(news)
    }
}

#[cfg(not(target_arch = "wasm32"))]
use std::thread::{JoinHandle as Job, spawn};

#[cfg(target_arch = "wasm32")]
use in_a_page::{Job, spawn};

/// A page has one thread, so there a job is done as it starts.
#[cfg(target_arch = "wasm32")]
mod in_a_page {
    pub struct Job<T>(T);

    pub fn spawn<T>(work: impl FnOnce() -> T) -> Job<T> {
        Job(work())
    }

    impl<T> Job<T> {
        pub fn is_finished(&self) -> bool {
            true
        }

        pub fn join(self) -> std::thread::Result<T> {
            Ok(self.0)
        }
    }
}

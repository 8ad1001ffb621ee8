//! Moves every atom and finds every contact, fast. It decides nothing: the rules are in
//! `physics.rs` and `reaction.rs`, and give the same result on every path through here.
//!
//! Every atom moves in every tick; that is [`motion`]. But no tick searches the field for contacts.
//! Atoms fly straight, so a red can be told as it is thrown which few blues it may meet, and when:
//!
//! 1. The [`atlas`] has the blues' courses, sorted by place. It holds for some seconds.
//! 2. A [`search`] holds the red's [`flight`] against those near it, as far as the [`outlook`] goes.
//! 3. Each blue that comes close is a meeting in the [`calendar`].
//! 4. When its time has come, the two are tested exactly, where they really are.
//!
//! So the [`forecast`] may be rough, as long as it misses nothing. Each [`band`] of the field has
//! its own part of it.

mod atlas;
mod band;
mod bits;
mod calendar;
mod course;
mod flight;
mod forecast;
mod list;
mod motion;
mod outlook;
mod path;
mod search;
mod threads;

use bevy_ecs::prelude::*;
use fearless_simd::dispatch;
use glass_kit::prelude::*;

use crate::physics::Physics;
pub use band::Contact;
use band::Desk;
pub use bits::{nearest_whole, rows_within};
pub use forecast::Forecast;
pub use motion::Bodies;
use motion::{RedEvents, Run};
use path::Path;
pub use path::fetch;
use threads::Sweep;

pub const SIMD: Tunable<bool> = Tunable::switch("simd", true)
    .about("Use AVX2 where the processor has it; the result is the same")
    .fair();
pub const THREADS: Tunable<u32> = Tunable::whole("threads", 0, 0, 16)
    .about("Threads that share a tick, or 0 for as many as pay; the result is the same")
    .fair();

/// How the work is done, and room to do it in. No result depends on what a tick leaves here.
#[derive(Resource, Default)]
pub struct Kernel {
    path: Path,
    /// The option [`THREADS`].
    threads: u32,
    sweep: Sweep,
    red_events: Vec<RedEvents>,
    /// One for each thread.
    desks: Vec<Desk>,
    contacts: Vec<Contact>,
}

impl Kernel {
    pub fn tune(&mut self, options: &Options) {
        self.path = if options.get(SIMD) { Path::fastest() } else { Path::default() };
        self.threads = options.get(THREADS);
    }

    /// Each blue drifts by its velocity, and may [`bounce`](crate::physics::bounce). Each red does
    /// [`Physics::glide`] and [`Physics::bounce_or_stop`]. Returns the rows of those that stopped.
    pub fn move_atoms(
        &mut self,
        physics: &Physics,
        blues: Bodies,
        reds: Bodies,
        forecast: &mut Forecast,
    ) -> impl Iterator<Item = u32> + use<'_> {
        let path = self.path;
        let threads = threads::count(self.threads, blues.places.len() + 2 * reds.places.len());
        let mut runs = Run::all(blues, reds, &mut self.red_events);
        // What came last in the tick before is the most likely to be in the cache still.
        self.sweep = self.sweep.reversed();
        threads::share(&mut vec![(); threads], &mut runs, self.sweep, |(), run| {
            dispatch!(path.0, simd => run.move_atoms(simd, *physics));
        });
        for &red in self.red_events.iter().flat_map(|events| &events.bounced) {
            forecast.note_bounce(red);
        }
        self.red_events.iter().flat_map(|events| &events.stopped).copied()
    }

    /// Every pair that [`Physics::touches`], in no particular order, and some perhaps twice. Ask
    /// once in each tick, when all have moved.
    pub fn contacts(
        &mut self,
        physics: &Physics,
        blues: &Bodies,
        reds: &Bodies,
        forecast: &mut Forecast,
    ) -> &mut [Contact] {
        let path = self.path;
        self.contacts.clear();
        if let Some((today, bands)) = forecast.next_tick(physics, blues, reds) {
            let effort = bands.iter().map(|band| band.effort(&today)).sum();
            let threads = threads::count(self.threads, effort).min(bands.len());
            if self.desks.len() < threads {
                self.desks.resize_with(threads, Desk::default);
            }
            threads::share(&mut self.desks[..threads], bands, self.sweep, |desk, band| {
                dispatch!(path.0, simd => band.find_contacts(simd, &today, desk));
            });
            self.desks.iter_mut().for_each(|desk| self.contacts.append(&mut desk.contacts));
        }
        &mut self.contacts
    }
}

//! Keeps the two machines level. The one that is further on does all the guessing and all the
//! rolling back, so it rests for a tick now and then.
//!
//! `ggrs` would advise only once the gap is three ticks, which on a slow link is enough to stall.

/// A gap of one tick adds one to this machine's lead and takes one from the other's.
const MOST_DIFFERENCE: f32 = 2.5;
/// Long enough for a rest to show in the other machine's lead, and for a lost packet not to count.
const MEMORY_TICKS: u32 = 30;

/// A machine's *lead* is how far its tick is beyond the last that it has the other's input for.
#[derive(Default)]
pub struct Pacing {
    pub own_lead: i8,
    pub their_lead: i8,
    mean_difference: f32,
    ticks_since_rest: u32,
}

impl Pacing {
    /// Call it once a tick.
    pub fn should_rest(&mut self) -> bool {
        let difference = f32::from(self.own_lead) - f32::from(self.their_lead);
        self.mean_difference += (difference - self.mean_difference) / MEMORY_TICKS as f32;
        self.ticks_since_rest += 1;
        let rests = self.mean_difference > MOST_DIFFERENCE && self.ticks_since_rest > MEMORY_TICKS;
        if rests {
            self.mean_difference -= 2.0;
            self.ticks_since_rest = 0;
        }
        rests
    }
}

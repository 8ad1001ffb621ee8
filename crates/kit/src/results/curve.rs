//! A round's progress over time, in the same few numbers however long it lasts.

const SAMPLES: usize = 48;
const FIRST_STRIDE_TICKS: u32 = 8;

/// How a figure grew through a round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Curve {
    /// From the round's first press to its end.
    pub ticks: u32,
    /// At even times from the one to the other.
    pub values: Vec<u64>,
}

impl Curve {
    /// How many values a round gives.
    pub(crate) const VALUES: usize = 25;
}

/// A curve as it is being taken. When it is full, every second sample goes and the pace halves.
#[derive(Clone, Copy)]
pub(crate) struct Trace {
    samples: [u32; SAMPLES],
    stride: u32,
    ticks: u32,
}

impl Default for Trace {
    fn default() -> Self {
        Self { samples: [0; SAMPLES], stride: FIRST_STRIDE_TICKS, ticks: 0 }
    }
}

impl Trace {
    /// Lets a tick pass. It asks for the figure only if a sample is due.
    pub fn tick(&mut self, figure: impl FnOnce() -> u64) {
        self.ticks += 1;
        if self.ticks == self.stride * SAMPLES as u32 {
            for index in 0..SAMPLES / 2 {
                self.samples[index] = self.samples[2 * index];
            }
            self.stride *= 2;
        }
        if self.ticks.is_multiple_of(self.stride) {
            let sample = u32::try_from(figure()).unwrap_or(u32::MAX);
            self.samples[(self.ticks / self.stride) as usize] = sample;
        }
    }

    /// The curve so far, which ends at the figure as it is `now`.
    pub fn curve(&self, now: u64) -> Curve {
        let last = Curve::VALUES as u32 - 1;
        let earlier = (0..last).map(|step| self.at(self.ticks * step / last));
        Curve { ticks: self.ticks, values: earlier.chain([now]).collect() }
    }

    /// The nearest sample.
    fn at(&self, tick: u32) -> u64 {
        let index = ((tick + self.stride / 2) / self.stride).min(self.ticks / self.stride);
        self.samples[index as usize].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_of_any_length_keeps_its_shape() {
        for length in [0, 1, 383, 384, 385, 5000, 216_000] {
            let mut trace = Trace::default();
            for tick in 1..=length {
                trace.tick(|| tick);
            }
            let Curve { ticks, values } = trace.curve(length);
            assert_eq!((u64::from(ticks), values.len()), (length, Curve::VALUES));
            for (step, value) in (0..).zip(values) {
                assert!(value.abs_diff(length * step / 24) <= 8 + length / 40, "{length} {step}");
            }
        }
    }
}

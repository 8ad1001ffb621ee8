//! The numbers of blues and reds over time, and their plot.

use bevy_ecs::prelude::*;
use glass_kit::{TICKS_A_SECOND, canvas::grouped, prelude::*};

use crate::reaction::Tally;

/// When there are this many samples, every second one is dropped and the pace halves.
const MOST_SAMPLES: usize = 80;

#[derive(Clone, Copy, Debug)]
struct Sample {
    blues: u32,
    reds: u32,
}

/// The whole round in a bounded number of samples. Its clock runs only while reds fly.
#[derive(Resource, Clone, Debug)]
pub struct History {
    samples: Vec<Sample>,
    pub ticks: u32,
    ticks_a_sample: u32,
    pub longest_chain: u32,
    pub most_reds: u32,
}

impl Default for History {
    fn default() -> Self {
        Self {
            samples: Vec::with_capacity(MOST_SAMPLES),
            ticks: 0,
            ticks_a_sample: 8,
            longest_chain: 0,
            most_reds: 0,
        }
    }
}

pub fn declare(rules: &mut Rules) {
    rules.resource(History::default()).show::<History>();
}

pub fn record_history(tally: Res<Tally>, mut history: ResMut<History>) {
    if tally.reds == 0 {
        return;
    }
    if history.ticks.is_multiple_of(history.ticks_a_sample) {
        if history.samples.len() == MOST_SAMPLES {
            history.samples = history.samples.iter().copied().step_by(2).collect();
            history.ticks_a_sample *= 2;
        }
        history.samples.push(Sample { blues: tally.blues, reds: tally.reds });
    }
    history.ticks += 1;
    history.longest_chain = history.longest_chain.max(tally.chain);
    history.most_reds = history.most_reds.max(tally.reds);
}

impl History {
    /// Draws both curves in `area`, each up to its own peak and named at its head.
    pub fn plot(&self, canvas: &mut Canvas, area: Rect, now: &Tally) {
        let graph = Rect { min: area.min + Vec2::Y * 6.0, max: area.max - Vec2::Y * 26.0 };
        for line in 0..=2 {
            let y = graph.min.y + graph.height() * line as f32 / 2.0;
            canvas.line(vec2(graph.min.x, y), vec2(graph.max.x, y), FAINT);
        }
        let span = self.ticks_a_sample * MOST_SAMPLES as u32;
        let times = (0..).step_by(self.ticks_a_sample as usize);
        let last = (self.ticks, Sample { blues: now.blues, reds: now.reds });
        let samples = || times.clone().zip(self.samples.iter().copied()).chain([last]);
        let curves: [(_, _, fn(Sample) -> u32, f32); 2] =
            [("blue", BLUE, |sample| sample.blues, 1.0), ("red", RED, |sample| sample.reds, 0.8)];
        let mut taken = f32::MIN;
        for (name, pen, count, height) in curves {
            let peak = samples().map(|(_, sample)| count(sample)).fold(20, u32::max);
            let point = |(tick, sample): (u32, Sample)| {
                let up = height * count(sample) as f32 / peak as f32;
                graph.min + graph.size() * vec2(tick as f32 / span as f32, 1.0 - up)
            };
            canvas.path(samples().map(point), pen.glow(3.0));
            let head = point(last);
            canvas.disc(head, 3.5, pen);
            let mut label = vec2((head.x + 9.0).min(graph.max.x - 38.0), head.y - 11.0);
            if (label.y - taken).abs() < 17.0 {
                label.y = taken + if label.y < taken { -17.0 } else { 17.0 };
            }
            taken = label.y;
            canvas.text(label, 15.0, pen.glow(0.0), name);
        }
        let foot = area.max.y - 9.0;
        let peak = samples().map(|(_, sample)| sample.reds).max().unwrap_or(0);
        canvas.text(
            vec2(area.min.x, foot),
            15.0,
            DIM,
            format!("peak {} red", grouped(peak.into())),
        );
        let seconds = self.ticks / TICKS_A_SECOND;
        canvas.text(vec2(area.max.x, foot), 15.0, DIM, format_args!("{seconds} s")).right();
    }
}

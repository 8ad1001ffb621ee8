//! Decides how loud each new sound may be. The output has no limiter and clips hard, so the peaks
//! that all voices can still reach must never add up to full scale.

use std::{sync::Arc, time::Duration};

use glass_kit::cue::{Note, Sound};

/// The shares of full scale for sounds that play once, for a game's loops, and for the ambience.
const HEADROOM: f32 = 0.78;
pub const HUM_ROOM: f32 = 0.14;
pub const AMBIENCE_ROOM: f32 = 0.05;
/// The gain of a note at full level with nothing else playing.
const GAIN: f32 = 0.8;
/// A sound that repeats sooner than this is a buzz.
const SHORTEST_GAP: Duration = Duration::from_millis(40);
/// A voice may start this much later than it was asked for.
const LATENCY: Duration = Duration::from_millis(50);
const BLOCKS_A_SECOND: u32 = 50;

/// For each moment of a sound, the highest peak that is still to come.
#[derive(Clone)]
pub struct Envelope(Arc<[f32]>);

impl Envelope {
    pub fn of(samples: impl Iterator<Item = f32>, samples_a_second: u32) -> Self {
        let samples: Vec<_> = samples.map(f32::abs).collect();
        let blocks = samples.chunks((samples_a_second / BLOCKS_A_SECOND).max(1) as usize);
        let mut peaks: Vec<_> =
            blocks.map(|block| block.iter().copied().fold(0.0, f32::max)).collect();
        for index in (1..peaks.len()).rev() {
            peaks[index - 1] = peaks[index - 1].max(peaks[index]);
        }
        Self(peaks.into())
    }

    /// The gain at which the sound can loop within a share of full scale.
    pub fn gain_within(&self, room: f32) -> f32 {
        self.peak_after(0.0).map_or(0.0, |peak| (room / peak).min(1.0))
    }

    fn peak_after(&self, seconds: f32) -> Option<f32> {
        self.0.get((seconds * BLOCKS_A_SECOND as f32) as usize).copied()
    }
}

struct Voice {
    sound: Sound,
    envelope: Envelope,
    start: Duration,
    gain: f32,
    rate: f32,
}

impl Voice {
    fn peak(&self, now: Duration) -> Option<f32> {
        let played = now.saturating_sub(self.start + LATENCY).as_secs_f32() * self.rate;
        self.envelope.peak_after(played).map(|peak| peak * self.gain)
    }
}

#[derive(Default)]
pub struct Mixer(Vec<Voice>);

pub fn rate(note: Note) -> f32 {
    if note.pitch.is_finite() { note.pitch.clamp(0.25, 4.0) } else { 1.0 }
}

impl Mixer {
    /// The gain and rate to play the note at, or nothing if there is no room for it.
    pub fn admit(&mut self, note: Note, envelope: &Envelope, now: Duration) -> Option<(f32, f32)> {
        self.0.retain(|voice| voice.peak(now).is_some());
        if self.0.iter().any(|voice| voice.sound == note.sound && now < voice.start + SHORTEST_GAP)
        {
            return None;
        }
        let room = HEADROOM - self.0.iter().filter_map(|voice| voice.peak(now)).sum::<f32>();
        // Taking only part of the room leaves some for whatever comes next.
        let gain = (GAIN * note.level.min(1.0)).min(0.6 * room / envelope.peak_after(0.0)?);
        (gain > 0.02).then(|| {
            let rate = rate(note);
            self.0.push(Voice {
                sound: note.sound,
                envelope: envelope.clone(),
                start: now,
                gain,
                rate,
            });
            (gain, rate)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A second of sound that falls from `0.7` to nothing.
    fn fading() -> Envelope {
        Envelope::of((0..1000).map(|sample| 0.7 - sample as f32 * 0.0007), 1000)
    }

    #[test]
    fn every_sound_in_every_tick_never_adds_up_to_full_scale() {
        let mut mixer = Mixer::default();
        let mut sum = vec![0.0; 4000];
        for tick in 0..120 {
            for sound in Sound::ALL {
                let start = tick * 17;
                let now = Duration::from_millis(start as u64);
                if let Some((gain, _)) = mixer.admit((*sound).into(), &fading(), now) {
                    for at in 0..1000 {
                        sum[start + at] += gain * (0.7 - at as f32 * 0.0007);
                    }
                }
            }
        }
        let peak = sum.into_iter().fold(0.0, f32::max);
        assert!((0.5..=HEADROOM).contains(&peak), "{peak}");
    }

    #[test]
    fn even_a_loud_sound_loops_within_its_room() {
        assert!((fading().gain_within(HUM_ROOM) * 0.7 - HUM_ROOM).abs() < 1e-6);
    }

    #[test]
    fn a_lone_note_keeps_its_level_and_pitch() {
        let note = Sound::Explosion.level(0.7).pitch(1.5);
        assert_eq!(
            Mixer::default().admit(note, &fading(), Duration::ZERO),
            Some((GAIN * 0.7, 1.5))
        );
    }
}

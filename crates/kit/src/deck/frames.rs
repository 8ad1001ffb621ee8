//! The pictures of the last seconds, within a fixed number of bytes.

use std::{collections::BTreeMap, sync::Arc};

use bevy_math::Vec2;

use crate::{TICKS_A_SECOND, canvas::Canvas, machine::MachineView, palette::Pen};

pub(super) const REMEMBERED_TICKS: u32 = 11 * TICKS_A_SECOND;
const MOST_BYTES: usize = 24 << 20;

/// All that is shown of one tick.
#[derive(Debug)]
#[non_exhaustive]
pub struct Frame {
    /// The game's picture, with sparks and floating scores.
    pub canvas: Canvas,
    /// Its machines.
    pub machines: Vec<MachineView>,
    /// How far the screen is shaken, in screen pixels.
    pub shake: Vec2,
    /// A tint over the whole screen.
    pub flash: Option<Pen>,
}

#[derive(Default)]
pub(super) struct Frames {
    kept: BTreeMap<u32, (Arc<Frame>, usize)>,
    bytes: usize,
    /// Ticks between kept frames. Busy pictures are kept less often, so that they reach as far.
    stride: u32,
}

impl Frames {
    pub fn wants(&self, tick: u32) -> bool {
        let since = tick.saturating_sub(self.stride.saturating_sub(1));
        self.kept.range(since..=tick).next().is_none()
    }

    /// Remembers the frame if it is wanted, and hands it back either way.
    pub fn keep(&mut self, tick: u32, mut frame: Frame) -> Arc<Frame> {
        if !self.wants(tick) {
            return Arc::new(frame);
        }
        let bytes = frame.canvas.pack() + size_of::<Frame>() + size_of_val(&*frame.machines);
        let frame = Arc::new(frame);
        self.stride = (bytes * REMEMBERED_TICKS as usize).div_ceil(MOST_BYTES * 3 / 4) as u32;
        self.kept.insert(tick, (frame.clone(), bytes));
        self.bytes += bytes;
        while let Some((&first, &last)) = self.kept.keys().next().zip(self.kept.keys().last()) {
            let farthest = if tick.abs_diff(first) > tick.abs_diff(last) { first } else { last };
            if self.bytes <= MOST_BYTES && tick.abs_diff(farthest) <= REMEMBERED_TICKS {
                break;
            }
            self.bytes -= self.kept.remove(&farthest).map_or(0, |(_, bytes)| bytes);
        }
        frame
    }

    /// The last frame kept at or shortly before `tick`.
    pub fn near(&self, tick: u32) -> Option<Arc<Frame>> {
        let since = tick.saturating_sub(self.stride + TICKS_A_SECOND / 2);
        self.kept.range(since..=tick).next_back().map(|(_, (frame, _))| frame.clone())
    }

    pub fn forget_after(&mut self, tick: u32) {
        let forgotten = self.kept.split_off(&(tick + 1));
        self.bytes -= forgotten.values().map(|(_, bytes)| bytes).sum::<usize>();
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

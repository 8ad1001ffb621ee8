//! A stretch of a replay as a GIF, made a little at a time.

use std::{borrow::Cow, ops::RangeInclusive};

use bevy::prelude::*;
use glass_kit::{
    TICKS_A_SECOND,
    canvas::{Canvas, Placement},
    deck::Projector,
    replay::{Mismatch, Replay},
};

use super::{
    gif_colours::{Colours, UNCHANGED},
    picture::fitted,
};
use crate::paint::{Palette, Software};

const LARGEST: Vec2 = vec2(800.0, 600.0);
/// A GIF counts in hundredths of a second, and three ticks are just five of those.
const TICKS_A_FRAME: u32 = 3;
const HUNDREDTHS_A_FRAME: u16 = 5;
/// A picture so busy that it would need more than this gets fewer frames.
const BYTES_A_FRAME: usize = 22 << 10;

/// Why there can be no clip.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClipError {
    /// It would have so many ticks.
    #[error("a clip of {0} ticks is too long: the limit is {most}, which is 60 seconds", most = Clip::MOST_TICKS)]
    TooLong(u32),
    /// The run is not the one that was recorded.
    #[error(transparent)]
    Differs(Mismatch),
}

/// A GIF in the making. Call [`Self::work`] until it is done, and then [`Self::finish`].
pub struct Clip {
    projector: Projector,
    ticks: RangeInclusive<u32>,
    /// The tick of the next frame.
    next: u32,
    blank: Canvas,
    size: UVec2,
    software: Software,
    colours: Colours,
    encoder: gif::Encoder<Vec<u8>>,
    /// What the frames so far add up to.
    shown: Vec<u8>,
    /// The last frame, which waits to learn how long it lasts.
    last: Option<gif::Frame<'static>>,
}

impl Clip {
    /// The longest that one can be.
    pub(crate) const MOST_TICKS: u32 = 60 * TICKS_A_SECOND;
    /// As long as one is unless more is asked for.
    pub const USUAL_TICKS: u32 = 10 * TICKS_A_SECOND;

    /// A clip of these ticks of a replay. `field` is the view of a field that can be roamed.
    pub fn new(
        replay: Replay,
        ticks: RangeInclusive<u32>,
        field: Option<Placement>,
        palette: Palette,
    ) -> Result<Self, ClipError> {
        let length = ticks.end().saturating_sub(*ticks.start());
        if length > Self::MOST_TICKS {
            return Err(ClipError::TooLong(length));
        }
        let projector = Projector::new(replay);
        let usual = projector.run().simulation().blank();
        let mut blank = Canvas::new(usual.size(), field.unwrap_or(usual.field()));
        blank.name_no_controls();
        let size = fitted(blank.size(), LARGEST);
        let colours = Colours::new(palette);
        let mut encoder = in_memory(gif::Encoder::new(
            Vec::new(),
            size.x as u16,
            size.y as u16,
            &colours.table(),
        ));
        in_memory(encoder.set_repeat(gif::Repeat::Infinite));
        Ok(Self {
            projector,
            next: *ticks.start(),
            ticks,
            blank,
            size,
            software: Software::new(size, palette),
            colours,
            encoder,
            shown: vec![UNCHANGED; size.element_product() as usize],
            last: None,
        })
    }

    /// How many ticks have been played, and how many there will be.
    pub fn progress(&self) -> (u32, u32) {
        (self.projector.run().now(), *self.ticks.end())
    }

    /// Plays one tick, draws it if a frame is due, and says whether that was the last.
    pub fn work(&mut self) -> Result<bool, ClipError> {
        let is_due = self.projector.approach(self.next);
        if let Some(mismatch) = self.projector.run().mismatch() {
            return Err(ClipError::Differs(mismatch));
        }
        if !is_due {
            return Ok(false);
        }
        let frames_so_far = (self.next - self.ticks.start()) / TICKS_A_FRAME;
        let is_last = self.next >= *self.ticks.end();
        if is_last || self.bytes() <= frames_so_far as usize * BYTES_A_FRAME || self.last.is_none()
        {
            self.add_frame();
        }
        if let Some(last) = &mut self.last {
            last.delay += HUNDREDTHS_A_FRAME;
        }
        self.next = (self.next + TICKS_A_FRAME).min(*self.ticks.end());
        Ok(is_last)
    }

    fn bytes(&self) -> usize {
        self.encoder.get_ref().len() + self.last.as_ref().map_or(0, |last| last.buffer.len())
    }

    fn add_frame(&mut self) {
        let pixels = self.software.paint(&self.projector.frame(self.blank.clone()).canvas);
        let changed = |(pixel, shown): ([u8; 3], &mut u8)| {
            let index = self.colours.index_of(pixel);
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        };
        let mut frame = gif::Frame {
            width: self.size.x as u16,
            height: self.size.y as u16,
            transparent: Some(UNCHANGED),
            dispose: gif::DisposalMethod::Keep,
            buffer: Cow::Owned(pixels.into_iter().zip(&mut self.shown).map(changed).collect()),
            ..default()
        };
        frame.make_lzw_pre_encoded();
        self.write_last();
        self.last = Some(frame);
    }

    fn write_last(&mut self) {
        if let Some(last) = self.last.take() {
            in_memory(self.encoder.write_lzw_pre_encoded_frame(&last));
        }
    }

    /// The file, of as much as has been drawn.
    pub fn finish(mut self) -> Vec<u8> {
        self.write_last();
        in_memory(self.encoder.into_inner())
    }
}

fn in_memory<T>(written: Result<T, gif::EncodingError>) -> T {
    written.expect("a sound frame can be written to memory")
}

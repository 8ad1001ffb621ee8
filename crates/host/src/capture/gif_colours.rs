//! The 256 colours of a clip. Nearly every pixel is some ink fading into the night, so most of them
//! are steps along those fades. The rest are for a game's own art.

use bevy::prelude::*;
use glass_kit::palette::Ink;

use crate::paint::Palette;

/// The index that shows the frame before.
pub const UNCHANGED: u8 = 255;

const INKS: [Ink; 11] = [
    Ink::Faint,
    Ink::Dim,
    Ink::Text,
    Ink::Cyan,
    Ink::Blue,
    Ink::Violet,
    Ink::Pink,
    Ink::Red,
    Ink::Orange,
    Ink::Yellow,
    Ink::Green,
];
const STEPS_A_FADE: u32 = 17;
const CUBE: [u8; 4] = [30, 100, 170, 240];

pub struct Colours {
    all: Vec<[u8; 3]>,
    /// By the six highest bits of red, green and blue. It is filled as colours are met.
    nearest: Vec<Option<u8>>,
}

impl Colours {
    pub fn new(palette: Palette) -> Self {
        let srgb = |ink| Srgba::from(palette.colour(ink));
        let fade = |ink, share| srgb(Ink::Night).mix(&srgb(ink), share).to_u8_array_no_alpha();
        let mut all = Vec::from([0.0, 0.33, 0.67, 1.0].map(|share| fade(Ink::Glass, share)));
        for ink in INKS {
            all.extend((1..=STEPS_A_FADE).map(|step| fade(ink, step as f32 / STEPS_A_FADE as f32)));
        }
        for red in CUBE {
            for green in CUBE {
                all.extend(CUBE.map(|blue| [red, green, blue]));
            }
        }
        Self { all, nearest: vec![None; 1 << 18] }
    }

    /// As a GIF's header has them, with a place for [`UNCHANGED`].
    pub fn table(&self) -> Vec<u8> {
        [self.all.as_flattened(), &[0; 3]].concat()
    }

    pub fn index_of(&mut self, pixel: [u8; 3]) -> u8 {
        let place =
            pixel.into_iter().fold(0, |place, channel| place << 6 | usize::from(channel >> 2));
        *self.nearest[place].get_or_insert_with(|| {
            let distance = |index: &u8| -> u32 {
                let channels = self.all[usize::from(*index)].into_iter().zip(pixel);
                channels.map(|(own, wanted)| u32::from(own.abs_diff(wanted & !3 | 2)).pow(2)).sum()
            };
            (0..UNCHANGED).min_by_key(distance).unwrap_or(0)
        })
    }
}

//! What each ink looks like, in each palette.

use bevy::prelude::*;
use glass_kit::palette::{Ink, Pen};

/// What each ink looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    /// Luminous lines on blue-black.
    #[default]
    Glass,
    /// Brighter, on black.
    HighContrast,
    /// Hues that stay apart without red or without green cones.
    ColourBlind,
}

impl Palette {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::Glass, Self::HighContrast, Self::ColourBlind];

    /// Its name in the settings file.
    pub fn name(self) -> &'static str {
        ["glass", "high_contrast", "colour_blind"][self as usize]
    }

    /// Its name on screen.
    pub fn label(self) -> &'static str {
        ["Glass", "High contrast", "Colour-blind"][self as usize]
    }

    /// The colour of an ink.
    pub fn colour(self, ink: Ink) -> LinearRgba {
        let choices: [u32; 3] = match ink {
            Ink::Night => [0x060a16, 0x000000, 0x060a16],
            Ink::Glass => [0x0e172c, 0x0c0c10, 0x0e172c],
            Ink::Faint => [0x283a5e, 0x70788a, 0x2e4168],
            Ink::Dim => [0x8b9dc3, 0xd4dae6, 0x9cabcb],
            Ink::Cyan => [0x46e6f5, 0x4dffff, 0x8fe3ff],
            Ink::Blue => [0x4d8dff, 0x78aaff, 0x3d86f5],
            Ink::Violet => [0xa27bff, 0xc9a8ff, 0xb3a3f5],
            Ink::Pink => [0xff72cf, 0xff9ce3, 0xc381bf],
            Ink::Red => [0xff4d5e, 0xff7373, 0xe8600f],
            Ink::Orange => [0xff9f45, 0xffb347, 0xffae2b],
            Ink::Yellow => [0xffe566, 0xffff4d, 0xfff78a],
            Ink::Green => [0x5cf09b, 0x66ff8c, 0x3cc7a1],
            _ => [0xe9f1ff, 0xffffff, 0xf2f6ff],
        };
        let [_, red, green, blue] = choices[self as usize].to_be_bytes();
        Srgba::rgb_u8(red, green, blue).into()
    }

    /// The pen's colour, premultiplied. The window blends in linear light, where a tenth of a
    /// bright ink would look like a third; the weight makes opacity mean what the eye expects.
    pub(super) fn premultiplied(colour: LinearRgba, pen: Pen) -> Vec4 {
        let share = pen.opacity;
        let dark = matches!(pen.ink, Ink::Night | Ink::Glass);
        let weight = if dark { share * (2.0 - share) } else { share * (0.92 * share + 0.08) };
        colour.to_vec4() * weight
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HUES: [Ink; 8] = [
        Ink::Cyan,
        Ink::Blue,
        Ink::Violet,
        Ink::Pink,
        Ink::Red,
        Ink::Orange,
        Ink::Yellow,
        Ink::Green,
    ];

    fn contrast(palette: Palette, ink: Ink) -> f32 {
        (palette.colour(ink).luminance() + 0.05) / (palette.colour(Ink::Glass).luminance() + 0.05)
    }

    #[test]
    fn every_ink_for_text_stands_out_in_greyscale_as_wcag_asks() {
        for (palette, least) in Palette::ALL.into_iter().zip([4.5, 7.0, 4.5]) {
            for ink in HUES.into_iter().chain([Ink::Text, Ink::Dim]) {
                assert!(contrast(palette, ink) >= least, "{ink:?} in {palette:?}");
            }
        }
    }

    /// The closest two hues in Oklab, without red or without green cones (Viénot's projections).
    fn closest_for_dichromats(palette: Palette) -> f32 {
        let seen = |ink, red_share: f32, into_blue: f32| {
            let LinearRgba { red, green, blue, .. } = palette.colour(ink);
            let warm = red_share * red + (1.0 - red_share) * green;
            Oklaba::from(LinearRgba::rgb(warm, warm, blue + into_blue * (red - green))).to_vec3()
        };
        let pairs = (0..8).flat_map(|a| (0..a).map(move |b| (HUES[a], HUES[b])));
        pairs
            .flat_map(|(a, b)| {
                [(0.112, 0.004), (0.293, -0.022)]
                    .map(|(r, s)| seen(a, r, s).distance(seen(b, r, s)))
            })
            .fold(f32::MAX, f32::min)
    }

    #[test]
    fn the_colour_blind_palette_keeps_every_hue_apart() {
        assert!(closest_for_dichromats(Palette::ColourBlind) > 0.06);
        assert!(closest_for_dichromats(Palette::Glass) < 0.06, "or the option would be needless");
    }
}

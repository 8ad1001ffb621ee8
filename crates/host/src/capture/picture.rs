//! One tick as a PNG file.

use bevy::prelude::*;
use glass_kit::canvas::Canvas;

use crate::paint::{Palette, Software};

/// A screen that is larger than this is drawn smaller.
const LARGEST_PICTURE: Vec2 = vec2(3840.0, 2160.0);

/// A canvas as a PNG file, at its own size.
pub fn png(canvas: &Canvas, palette: Palette) -> Vec<u8> {
    let size = fitted(canvas.size(), LARGEST_PICTURE);
    let pixels = Software::new(size, palette).paint(canvas);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    let written =
        encoder.write_header().and_then(|mut it| it.write_image_data(pixels.as_flattened()));
    written.expect("a picture of some size can be written to memory");
    file
}

/// Whole pixels of the same shape as `size`, and no more than `most`.
pub(super) fn fitted(size: Vec2, most: Vec2) -> UVec2 {
    (size * (most / size).min_element().min(1.0)).round().as_uvec2().max(UVec2::ONE)
}

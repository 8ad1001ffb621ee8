//! The games' PNG files, each decoded when it is first drawn.

use std::io::Cursor;

use bevy::{platform::collections::HashMap, prelude::*};
use glass_kit::{Mistake, Png};
use png::{ColorType, Decoder, Transformations};

/// The largest texture that every WebGL2 has.
const LONGEST_SIDE: u32 = 2048;

/// Rows of red, green, blue and opacity, with the opacity multiplied in.
pub struct Pixels {
    pub size: UVec2,
    pub bytes: Vec<u8>,
}

/// A file that the GPU has, or is about to have.
#[derive(Clone, Copy)]
pub struct Texture {
    /// How many were sent before it.
    pub index: usize,
    pub size: Vec2,
}

#[derive(Resource, Default)]
pub struct Sprites {
    known: HashMap<Png, Option<Texture>>,
    sent: usize,
    pub mistakes: Vec<Mistake>,
}

impl Sprites {
    /// Nothing if the file cannot be used. A new one's pixels are added to `unsent`.
    pub fn get(&mut self, png: Png, unsent: &mut Vec<Pixels>) -> Option<Texture> {
        *self.known.entry(png).or_insert_with(|| match decode(png.0.bytes()) {
            Ok(pixels) => {
                let texture = Texture { index: self.sent, size: pixels.size.as_vec2() };
                self.sent += 1;
                unsent.push(pixels);
                Some(texture)
            }
            Err(cause) => {
                self.mistakes
                    .push(Mistake::DamagedAsset { file: png.0.path(), cause: cause.to_string() });
                None
            }
        })
    }
}

fn decode(file: &[u8]) -> Result<Pixels, Box<dyn std::error::Error>> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let size = UVec2::from(reader.info().size());
    if size.max_element() > LONGEST_SIDE {
        return Err(format!(
            "it is {} x {}, and the limit is {LONGEST_SIDE} each way",
            size.x, size.y
        )
        .into());
    }
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    if reader.next_frame(&mut bytes)?.color_type == ColorType::GrayscaleAlpha {
        bytes =
            bytes.chunks(2).flat_map(|pixel| [pixel[0], pixel[0], pixel[0], pixel[1]]).collect();
    }
    // Otherwise the colour of a clear pixel would bleed into its neighbours.
    for pixel in bytes.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let colour = LinearRgba::from(Srgba::from_u8_array(*pixel));
        *pixel = Srgba::from((colour * colour.alpha).with_alpha(colour.alpha)).to_u8_array();
    }
    Ok(Pixels { size, bytes })
}

#[cfg(test)]
mod tests {
    use png::{BitDepth, Encoder};

    use super::*;

    fn file(width: u32, colour: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, width, 1);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        if colour == ColorType::Indexed {
            encoder.set_palette(vec![255; 6]);
        }
        encoder.write_header().unwrap().write_image_data(row).unwrap();
        file
    }

    #[test]
    fn every_kind_of_png_that_a_paint_program_saves_gives_the_same_pixel() {
        for (colour, depth, row) in [
            (ColorType::Rgba, BitDepth::Eight, &[255; 4][..]),
            (ColorType::Rgba, BitDepth::Sixteen, &[255; 8]),
            (ColorType::Rgb, BitDepth::Eight, &[255; 3]),
            (ColorType::Grayscale, BitDepth::One, &[128]),
            (ColorType::Grayscale, BitDepth::Sixteen, &[255; 2]),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, &[255; 2]),
            (ColorType::Indexed, BitDepth::Four, &[16]),
        ] {
            assert_eq!(
                decode(&file(1, colour, depth, row)).unwrap().bytes,
                [255; 4],
                "{colour:?} {depth:?}"
            );
        }
    }

    #[test]
    fn a_clear_pixel_has_no_colour() {
        assert_eq!(
            decode(&file(1, ColorType::Rgba, BitDepth::Eight, &[255, 0, 255, 0])).unwrap().bytes,
            [0; 4]
        );
    }

    #[test]
    fn a_picture_that_is_too_large_is_refused_with_the_limit() {
        let wide = file(2049, ColorType::Grayscale, BitDepth::Eight, &[0; 2049]);
        assert!(decode(&wide).err().unwrap().to_string().contains("the limit is 2048"));
    }
}

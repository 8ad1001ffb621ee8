//! Letters, drawn at their exact size in pixels when first needed and packed into one texture.

use ab_glyph::{Font, FontRef, point};
use bevy::{platform::collections::HashMap, prelude::*};

pub const ATLAS_SIZE: u32 = 2048;
/// A letter can start at this many places within a pixel, which keeps small text evenly spaced.
pub const PHASES: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Letter {
    pub character: char,
    pub pixels: u16,
    pub phase: u8,
    pub bold: bool,
    pub glowing: bool,
}

/// Where a letter is in the atlas, and where its top left corner stands from its baseline.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub source: URect,
    pub offset: Vec2,
}

/// A part of the atlas that the GPU has not seen yet.
pub struct Patch {
    pub area: URect,
    pub cover: Vec<u8>,
}

#[derive(Resource)]
pub struct Glyphs {
    faces: [FontRef<'static>; 2],
    known: HashMap<Letter, Option<Glyph>>,
    /// Where the next letter goes, and the bottom of the row that it goes in.
    cursor: UVec2,
    row_end: u32,
    full: bool,
}

impl Default for Glyphs {
    fn default() -> Self {
        let faces = [dejavu::sans_mono::regular(), dejavu::sans_mono::bold()]
            .map(|bytes| FontRef::try_from_slice(bytes).expect("the typeface is built in"));
        Self { faces, known: HashMap::new(), cursor: UVec2::ZERO, row_end: 0, full: false }
    }
}

impl Glyphs {
    /// Empties a full atlas. It waits for a new frame, since quads already made point into it.
    pub fn start_frame(&mut self) {
        if self.full {
            *self = Self::default();
        }
    }

    pub fn get(&mut self, letter: Letter, patches: &mut Vec<Patch>) -> Option<Glyph> {
        if let Some(known) = self.known.get(&letter) {
            return *known;
        }
        let glyph = self.draw(letter, patches);
        self.known.insert(letter, glyph);
        glyph
    }

    fn draw(&mut self, letter: Letter, patches: &mut Vec<Patch>) -> Option<Glyph> {
        let face = &self.faces[usize::from(letter.bold)];
        let scale = f32::from(letter.pixels) * face.height_unscaled() / face.units_per_em()?;
        let start = point(f32::from(letter.phase) / PHASES, 0.0);
        let glyph = face.glyph_id(letter.character).with_scale_and_position(scale, start);
        let outline = face.outline_glyph(glyph)?;
        let bounds = outline.px_bounds();

        let margin = if letter.glowing { u32::from(letter.pixels) / 4 } else { 0 };
        let size = vec2(bounds.width(), bounds.height()).as_uvec2() + 2 * margin;
        let mut cover = vec![0.0; size.element_product() as usize];
        outline.draw(|x, y, share| cover[((y + margin) * size.x + x + margin) as usize] = share);
        let mut halo = cover.clone();
        for stride in [1, size.x, 1, size.x] {
            halo = blurred(&halo, stride as usize, margin as usize / 2);
        }
        let strength = if letter.glowing { 0.16 } else { 0.0 };
        let light = |(core, halo): (&f32, f32)| {
            (core * (0.6 + 0.4 * core)).max(strength * halo * (0.25 + halo))
        };
        let cover = cover.iter().zip(halo).map(|pair| (255.0 * light(pair)) as u8).collect();

        let area = self.reserve(size)?;
        patches.push(Patch { area, cover });
        Some(Glyph { source: area, offset: vec2(bounds.min.x, bounds.min.y) - margin as f32 })
    }

    fn reserve(&mut self, size: UVec2) -> Option<URect> {
        if self.cursor.x + size.x > ATLAS_SIZE {
            self.cursor = uvec2(0, self.row_end);
        }
        let area = URect::from_corners(self.cursor, self.cursor + size);
        self.full |= area.max.max_element() > ATLAS_SIZE;
        self.cursor.x = area.max.x;
        self.row_end = self.row_end.max(area.max.y);
        (!self.full && !area.is_empty()).then_some(area)
    }
}

/// The mean of each value and its `reach` neighbours either way, `stride` apart. The margin
/// round a letter keeps one row from leaking into the next.
fn blurred(values: &[f32], stride: usize, reach: usize) -> Vec<f32> {
    let at = |index: usize| values.get(index).copied().unwrap_or(0.0);
    let around = |index: usize| {
        (0..=2 * reach)
            .map(|step| at((index + step * stride).wrapping_sub(reach * stride)))
            .sum::<f32>()
    };
    (0..values.len()).map(|index| around(index) / (2 * reach + 1) as f32).collect()
}

//! A game's own pictures on the canvas.

use bevy_math::Rect;

use super::{Canvas, Shape};
use crate::{Png, palette::TEXT};

/// How a PNG file is shown. Its methods change the sprite that was just drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The file.
    pub png: Png,
    /// The part of it that is shown, in shares of its width and height.
    pub part: Rect,
    /// Whether it is mirrored from left to right.
    pub is_flipped: bool,
    /// How far it is turned about its middle, in radians clockwise.
    pub angle: f32,
    /// From 0 to 1.
    pub opacity: f32,
}

impl Sprite {
    /// Mirrors it from left to right, if `is_flipped`.
    pub fn flipped(&mut self, is_flipped: bool) -> &mut Self {
        self.is_flipped = is_flipped;
        self
    }

    /// Turns it about its middle, by radians clockwise.
    pub fn turned(&mut self, angle: f32) -> &mut Self {
        self.angle = angle;
        self
    }

    /// Makes it see-through: 0 is gone, and 1 is solid.
    pub fn faded(&mut self, opacity: f32) -> &mut Self {
        self.opacity = opacity.clamp(0.0, 1.0);
        self
    }

    /// The file is a row of `count` pictures: shows one, from 0. After the last comes the first.
    pub fn frame(&mut self, index: u32, count: u32) -> &mut Self {
        let count = count.max(1);
        let width = 1.0 / count as f32;
        let left = (index % count) as f32 * width;
        self.part = Rect::new(left, 0.0, left + width, 1.0);
        self
    }
}

impl Canvas {
    /// A picture, stretched over `area`. Enlarged, its pixels stay sharp.
    pub fn sprite(&mut self, area: Rect, png: Png) -> &mut Sprite {
        let index = self.sprites.len();
        self.mark(
            Shape::Sprite { area: self.placement.apply_rect(area), index: index as u32 },
            TEXT,
        );
        let part = Rect::new(0.0, 0.0, 1.0, 1.0);
        self.sprites.push(Sprite { png, part, is_flipped: false, angle: 0.0, opacity: 1.0 });
        &mut self.sprites[index]
    }

    /// The sprites that [`Shape::Sprite`] refers to.
    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }
}

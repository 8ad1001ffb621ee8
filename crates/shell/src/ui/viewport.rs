//! Interface units, in which the window is about 1280 x 720 and never under 900 x 560.

use bevy::prelude::*;
use glass_kit::canvas::{Canvas, Placement};

const USUAL: Vec2 = vec2(1280.0, 720.0);
/// Every screen must fit in this.
const SMALLEST: Vec2 = vec2(900.0, 560.0);
/// In a small window, text shrinks no further than this while the screens still fit.
const SMALLEST_POINTS_A_UNIT: f32 = 0.86;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pixels: Vec2,
    pixels_a_point: f32,
    points_a_unit: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { pixels: USUAL, pixels_a_point: 1.0, points_a_unit: 1.0 }
    }
}

impl Viewport {
    pub fn of(window: &Window, text_percent: u32) -> Self {
        let pixels = window.physical_size().as_vec2().max(Vec2::ONE);
        let points = pixels / window.scale_factor();
        let wanted = (points / USUAL).min_element().max(SMALLEST_POINTS_A_UNIT);
        let points_a_unit =
            (wanted * text_percent as f32 / 100.0).min((points / SMALLEST).min_element());
        Self { pixels, pixels_a_point: window.scale_factor(), points_a_unit }
    }

    pub fn pixels(self) -> Vec2 {
        self.pixels
    }

    /// Points are the window system's logical pixels, in which the cursor is reported.
    pub fn points_a_unit(self) -> f32 {
        self.points_a_unit
    }

    pub fn pixels_a_point(self) -> f32 {
        self.pixels_a_point
    }

    pub fn pixels_a_unit(self) -> f32 {
        self.pixels_a_point * self.points_a_unit
    }

    pub fn area(self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.pixels / self.pixels_a_unit())
    }

    pub fn blank(self) -> Canvas {
        Canvas::new(self.area().size(), Placement::IDENTITY)
    }
}

//! Interface units. In them a window is about 1280 x 720 and never under 900 x 560. A phone has
//! layouts of its own, in which a unit is a point.

use bevy::prelude::*;
use glass_kit::canvas::{Canvas, Placement};

const USUAL: Vec2 = vec2(1280.0, 720.0);
/// Every screen must fit in this.
const SMALLEST: Vec2 = vec2(900.0, 560.0);
/// In a small window, text shrinks no further than this while the screens still fit.
const SMALLEST_POINTS_A_UNIT: f32 = 0.86;
/// A window in which the usual screens would be smaller than this is laid out as a phone.
const PHONE_BELOW: f32 = 0.8;
/// Every screen must also fit in this, upright and sideways.
const SMALLEST_PHONE: Vec2 = vec2(360.0, 640.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The window, in the window system's logical pixels.
    points: Vec2,
    points_a_unit: f32,
    is_phone: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { points: USUAL, points_a_unit: 1.0, is_phone: false }
    }
}

impl Viewport {
    pub fn of(window: &Window, text_percent: u32) -> Self {
        let points = window.size().max(Vec2::ONE);
        let largest = (points / SMALLEST).min_element();
        if largest < PHONE_BELOW {
            let upright = vec2(points.min_element(), points.max_element());
            let points_a_unit = (upright / SMALLEST_PHONE).min_element().min(1.0);
            return Self { points, points_a_unit, is_phone: true };
        }
        let wanted = (points / USUAL).min_element().max(SMALLEST_POINTS_A_UNIT);
        let points_a_unit = (wanted * text_percent as f32 / 100.0).min(largest);
        Self { points, points_a_unit, is_phone: false }
    }

    pub fn points_a_unit(self) -> f32 {
        self.points_a_unit
    }

    pub fn is_phone(self) -> bool {
        self.is_phone
    }

    pub fn area(self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.points / self.points_a_unit)
    }

    pub fn blank(self) -> Canvas {
        Canvas::new(self.area().size(), Placement::IDENTITY)
    }
}

//! The field's measurements, in field pixels from its top left corner.

use glass_kit::prelude::*;

/// The size of the field.
pub const FIELD: Vec2 = vec2(224.0, 240.0);
/// The fleet turns, and the cannon stops, on touching this line or [`RIGHT_EDGE`].
pub const LEFT_EDGE: f32 = 4.0;
pub const RIGHT_EDGE: f32 = FIELD.x - LEFT_EDGE;
/// The line that the cannon stands on.
pub const GROUND: f32 = 232.0;

/// Whether two areas share more than a border.
pub fn overlap(a: Rect, b: Rect) -> bool {
    !a.intersect(b).is_empty()
}

//! The field's measurements, in field pixels from its top left corner.

use bevy_ecs::prelude::*;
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

/// Objects of one `size` with the areas that they cover, the highest first, so that the order in
/// which they are stored decides nothing.
pub fn from_the_top<'a>(
    objects: impl IntoIterator<Item = (Entity, &'a Position)>,
    size: Vec2,
) -> Vec<(Entity, Rect)> {
    let area = |(object, at): (Entity, &Position)| (object, Rect::from_center_size(at.0, size));
    let mut areas: Vec<_> = objects.into_iter().map(area).collect();
    areas.sort_by(|(_, a), (_, b)| a.min.y.total_cmp(&b.min.y).then(a.min.x.total_cmp(&b.min.x)));
    areas
}

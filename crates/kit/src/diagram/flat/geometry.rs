//! Segments, rectangles and where they meet.

use bevy_math::{Rect, Vec2};

pub type Segment = [Vec2; 2];

pub fn overlap(a: Rect, b: Rect) -> bool {
    a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y
}

pub fn within(inner: Rect, outer: Rect) -> bool {
    outer.contains(inner.min) && outer.contains(inner.max)
}

/// The shares of its length at which a segment enters and leaves `area`.
pub fn passage([from, to]: Segment, area: Rect) -> Option<[f32; 2]> {
    if !overlap(Rect { min: from.min(to), max: from.max(to) }, area) {
        return None;
    }
    // Dividing by zero gives infinities, which is right for a segment that runs along an axis.
    let a = (area.min - from) / (to - from);
    let b = (area.max - from) / (to - from);
    let enter = a.min(b).max_element().max(0.0);
    let leave = a.max(b).min_element().min(1.0);
    (enter < leave).then_some([enter, leave])
}

/// Whether two segments cross. Sharing an end is not crossing.
pub fn cross([a, b]: Segment, [c, d]: Segment) -> bool {
    let apart = |from: Vec2, to: Vec2, p: Vec2, q: Vec2| {
        let side = |at: Vec2| (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
        side(p) * side(q) < 0.0
    };
    apart(a, b, c, d) && apart(c, d, a, b)
}

/// How far `at` is outside a rectangle with round corners; negative inside it.
pub fn clearance(at: Vec2, area: Rect, corner: f32) -> f32 {
    let beyond = (at - area.center()).abs() - area.half_size() + corner;
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - corner
}

/// The point at `t`, from 0 to 1, on a cubic Bézier curve.
pub fn bezier([a, b, c, d]: [Vec2; 4], t: f32) -> Vec2 {
    let s = 1.0 - t;
    a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
}

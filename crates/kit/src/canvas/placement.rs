//! From one set of pixels to another.

use bevy_math::{Rect, Vec2};

/// A shift and a scale, from one set of pixels to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Where the inner origin lands.
    pub origin: Vec2,
    /// Outer pixels to an inner one.
    pub scale: f32,
    /// The way that the inner x axis points.
    along: Vec2,
}

impl Placement {
    /// No shift and no scale.
    pub const IDENTITY: Self = Self::new(Vec2::ZERO, 1.0);

    /// Puts the inner origin at `origin`, and magnifies by `scale`.
    pub const fn new(origin: Vec2, scale: f32) -> Self {
        Self { origin, scale, along: Vec2::X }
    }

    /// The same with a quarter turn anticlockwise, so that a wide field fills a tall screen. Its
    /// origin is then at the bottom left. Text stays level; sprites and hazes do not turn.
    pub const fn on_its_side(self) -> Self {
        Self { along: Vec2::NEG_Y, ..self }
    }

    /// The largest placement that shows all of something of `size` in the middle of `area`.
    pub fn fit(size: Vec2, area: Rect) -> Self {
        let scale = (area.size() / size).min_element().max(1e-6);
        Self::new(area.center() - size * scale / 2.0, scale)
    }

    /// Where an inner point lands.
    pub fn apply(self, inner: Vec2) -> Vec2 {
        self.origin + self.apply_step(inner)
    }

    /// What an inner step becomes.
    pub(crate) fn apply_step(self, inner: Vec2) -> Vec2 {
        self.along.rotate(inner) * self.scale
    }

    /// Where an inner rectangle lands.
    pub fn apply_rect(self, inner: Rect) -> Rect {
        Rect::from_corners(self.apply(inner.min), self.apply(inner.max))
    }

    /// The inner point that lands on `outer`.
    pub fn invert(self, outer: Vec2) -> Vec2 {
        let back = self.along.with_y(-self.along.y);
        back.rotate(outer - self.origin) / self.scale
    }

    /// `inner` first, then this.
    pub fn around(self, inner: Self) -> Self {
        Self {
            origin: self.apply(inner.origin),
            scale: self.scale * inner.scale,
            along: self.along.rotate(inner.along),
        }
    }
}

/// The size of a game's picture, and where its field lies on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// In screen pixels.
    pub size: Vec2,
    /// From the field to the screen.
    pub field: Placement,
}

#[cfg(test)]
mod tests {
    use bevy_math::vec2;

    use super::*;

    #[test]
    fn a_field_on_its_side_runs_up_the_screen_and_a_click_finds_its_way_back() {
        let field = Placement::new(vec2(10.0, 200.0), 2.0).on_its_side();
        assert_eq!(field.apply(vec2(30.0, 5.0)), vec2(20.0, 140.0));
        assert_eq!(field.invert(vec2(20.0, 140.0)), vec2(30.0, 5.0));
        let object = field.around(Placement::new(vec2(30.0, 5.0), 3.0));
        assert_eq!(object.apply(Vec2::X), vec2(20.0, 134.0));
    }
}

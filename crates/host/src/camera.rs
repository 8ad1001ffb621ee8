//! The view of a field that is larger than the screen.

use bevy::prelude::*;
use glass_kit::canvas::Placement;

const CLOSEST: f32 = 4.0;

pub struct Camera {
    field: Vec2,
    screen: Vec2,
    /// The place in the field that is at the middle of the screen.
    centre: Vec2,
    scale: f32,
}

impl Camera {
    /// It starts with all of the field in view.
    pub fn new(field: Vec2, screen: Vec2) -> Self {
        let mut camera = Self { field, screen, centre: field / 2.0, scale: 0.0 };
        camera.scale = camera.farthest();
        camera
    }

    fn farthest(&self) -> f32 {
        (self.screen / self.field).min_element().min(CLOSEST)
    }

    pub fn placement(&self) -> Placement {
        Placement::new(self.screen / 2.0 - self.centre * self.scale, self.scale)
    }

    /// Moves the view by a step in screen pixels. Close up it may go a little past the field's
    /// edge, so that nothing stays hidden behind a game's panels.
    pub fn pan(&mut self, step: Vec2) {
        let past = 0.25 * (1.0 - self.farthest() / self.scale);
        let margin = (self.screen * (0.5 - past) / self.scale).min(self.field / 2.0);
        self.centre = (self.centre + step / self.scale).min(self.field - margin).max(margin);
    }

    /// Magnifies, keeping what is at `anchor` on the screen in its place.
    pub fn zoom(&mut self, factor: f32, anchor: Vec2) {
        let fixed = self.placement().invert(anchor);
        self.scale = (self.scale * factor).clamp(self.farthest(), CLOSEST);
        self.pan(self.placement().apply(fixed) - anchor);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_anchor_and_panning_stops_near_the_edge() {
        let mut camera = Camera::new(vec2(6400.0, 3600.0), vec2(1280.0, 720.0));
        camera.zoom(5.0, vec2(320.0, 180.0));
        assert_eq!(camera.placement().invert(vec2(320.0, 180.0)), vec2(1600.0, 900.0));
        camera.pan(Vec2::splat(1e9));
        assert_eq!(camera.placement().apply(vec2(6400.0, 3600.0)).round(), vec2(1024.0, 576.0));
        camera.zoom(1e-9, Vec2::ZERO);
        assert_eq!(camera.placement(), Placement::new(Vec2::ZERO, 0.2));
    }
}

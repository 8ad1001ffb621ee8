//! The star background: one tile, repeated.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::pulse;
use crate::field::CENTRE;

const TILE: Vec2 = CENTRE;
const STARS_A_TILE: usize = 52;

struct Star {
    at: Vec2,
    /// From 0 to 1; most are faint.
    brightness: f32,
    twinkle_ticks: u32,
}

#[derive(Resource)]
pub struct Stars(Vec<Star>);

impl Stars {
    pub fn scatter() -> Self {
        let mut random = Random::new(11);
        let star = |_| Star {
            at: random.place(Rect::from_corners(Vec2::ZERO, TILE)),
            brightness: random.unit() * random.unit(),
            twinkle_ticks: 150 + random.below(240),
        };
        Self((0..STARS_A_TILE).map(star).collect())
    }
}

pub fn draw_stars(InMut(canvas): InMut<Canvas>, stars: Res<Stars>, tick: Res<Tick>) {
    // Each copy is shifted round within its place, which hides the repetition.
    for (copy, corner) in (0..).zip([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]) {
        for star in &stars.0 {
            let at = corner * TILE + (star.at + vec2(233.0, 149.0) * copy as f32) % TILE;
            let twinkle = 0.65 + 0.35 * pulse(tick.0 + 97 * copy, star.twinkle_ticks);
            let pen = if star.brightness > 0.3 { TEXT } else { BLUE };
            let pen = pen.glow(3.0 * star.brightness).fade((0.4 + 0.4 * star.brightness) * twinkle);
            canvas.disc(at, 0.8 + 0.8 * star.brightness, pen);
        }
    }
}

//! Explosions: a flash, a widening ring, and splinters that tumble away.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{FieldPainter, craft::HULL};
use crate::explosion::{Debris, Explosion};

/// How far an explosion of scale 1 spreads.
const REACH: f32 = 120.0;
const FLASH_TICKS: u32 = 6;

pub fn draw_explosions(
    InMut(canvas): InMut<Canvas>,
    painter: FieldPainter,
    explosions: Query<&Explosion>,
) {
    for explosion in &explosions {
        let left = 1.0 - explosion.progress();
        let spread = 1.0 - left * left * left;
        let size = REACH * explosion.of.scale();
        let pen = explosion.of.pen().fade(left);
        let at = explosion.at + explosion.velocity * 18.0 * spread;

        painter.show(canvas, at, Vec2::ZERO, 1.3 * size, |canvas| {
            if explosion.age < FLASH_TICKS {
                let flash = 1.0 - explosion.age as f32 / FLASH_TICKS as f32;
                canvas.disc(Vec2::ZERO, 0.3 * size * flash, TEXT.glow(18.0).fade(0.7 * flash));
            }
            canvas.ring(
                Vec2::ZERO,
                size * (0.3 + 0.7 * spread),
                pen.width(1.5).fade(0.7 * left * left),
            );

            // The same numbers in every frame, so each splinter keeps its own way.
            let mut random = Random::new(explosion.at.x.to_bits().into());
            let mut splinter = |middle: Vec2, half: Vec2, random: &mut Random| {
                let way = middle.normalize_or_zero() * size * random.between(0.35, 0.9);
                let half = Vec2::from_angle(random.between(-5.0, 5.0) * spread).rotate(half);
                let middle = middle + way * spread;
                canvas.line(middle - half, middle + half, pen);
            };
            if let Debris::Ship { heading, .. } = explosion.of {
                let hull = HULL.map(|corner| Vec2::from_angle(heading).rotate(corner));
                for (&from, &to) in hull.iter().zip(hull.iter().cycle().skip(1)) {
                    splinter(from.midpoint(to), (to - from) / 2.0, &mut random);
                }
            } else {
                for _ in 0..3 + (size / 16.0) as u32 {
                    let outward = random.direction();
                    let half = outward.perp() * (2.0 + 0.06 * size) * left;
                    splinter(outward * 0.35 * size, half, &mut random);
                }
            }
        });
    }
}

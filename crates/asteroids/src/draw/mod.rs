//! The picture, from back to front. It changes nothing.

mod craft;
mod debris;
mod meteors;
mod overlays;
mod sky;
mod status;

use bevy_ecs::{prelude::*, system::SystemParam};
use glass_kit::prelude::*;

use crate::{field::Field, flow::Flow};

pub fn declare(rules: &mut Rules) {
    rules
        .scratch(sky::Stars::scatter())
        .draw(sky::draw_stars)
        .draw(status::draw_safe_square)
        .draw(debris::draw_explosions)
        .draw(meteors::draw_meteors)
        .draw(craft::draw_shots)
        .draw(craft::draw_saucers)
        .draw(craft::draw_ship)
        .draw(status::draw_pointers)
        .draw(status::draw_tally)
        .draw(status::draw_banner)
        .overlay("wrap field", overlays::draw_wrap_field)
        .overlay("safe square", overlays::draw_safe_square);
}

/// Puts things on screen.
#[derive(SystemParam)]
struct FieldPainter<'w, 's> {
    field: Res<'w, Field>,
    flow: Single<'w, 's, &'static Machine<Flow>>,
}

impl FieldPainter<'_, '_> {
    /// Draws a thing around the origin, once for each place where some of it shows.
    fn show(
        &self,
        canvas: &mut Canvas,
        at: Vec2,
        velocity: Vec2,
        reach: f32,
        draw: impl Fn(&mut Canvas),
    ) {
        let step = if self.flow.state().moves() { velocity } else { Vec2::ZERO };
        for image in self.field.images(at, reach) {
            canvas.moving(step, |canvas| canvas.placed(Placement::new(image, 1.0), &draw));
        }
    }
}

/// Swings between 0 and 1, once in `period` ticks.
fn pulse(tick: u32, period: u32) -> f32 {
    0.5 + 0.5 * ops::sin((tick % period) as f32 / period as f32 * std::f32::consts::TAU)
}

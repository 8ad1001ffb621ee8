//! The picture, from back to front. It changes nothing.

mod craft;
mod debris;
mod duel;
mod gear;
mod ghost;
mod hazards;
mod meteors;
mod overlays;
mod sky;
mod status;

use bevy_ecs::{prelude::*, system::SystemParam};
use glass_kit::prelude::*;

use crate::{field::Field, flow::Flow};
pub use ghost::draw_ghost;

/// Upright, the field lies on its side. A ship is steered by its own heading, so nothing is lost.
pub const UPRIGHT: Vec2 = vec2(540.0, 960.0);
pub const FIELD_UPRIGHT: Placement = Placement::new(vec2(0.0, UPRIGHT.y), 0.75).on_its_side();

pub fn declare(rules: &mut Rules) {
    rules
        .scratch(sky::Stars::scatter())
        .draw_field(sky::draw_stars)
        .draw_field(status::draw_safe_square)
        .draw_field(hazards::draw_lanes)
        .draw_field(debris::draw_explosions)
        .draw_field(meteors::draw_meteors)
        .draw_field(gear::draw_pickups)
        .draw_field(hazards::draw_mines)
        .draw_field(hazards::draw_comets)
        .draw_field(craft::draw_shots)
        .draw_field(craft::draw_saucers)
        .draw_field(craft::draw_ships)
        .draw_field(status::draw_pointers)
        .draw(status::draw_tally)
        .draw(status::draw_banner)
        .overlay("wrap field", overlays::draw_wrap_field)
        .overlay("safe square", overlays::draw_safe_square);
}

pub fn declare_duel(rules: &mut Rules) {
    rules
        .scratch(sky::Stars::scatter())
        .draw_field(sky::draw_stars)
        .draw_field(debris::draw_explosions)
        .draw_field(meteors::draw_meteors)
        .draw_field(craft::draw_shots)
        .draw_field(craft::draw_ships)
        .draw_field(duel::draw_numbers)
        .draw(duel::draw_standing)
        .draw(duel::draw_countdown_and_result)
        .overlay("wrap field", overlays::draw_wrap_field);
}

pub fn declare_gear(rules: &mut Rules) {
    rules.draw_field(gear::draw_shield).draw(gear::draw_gauges).draw(status::draw_bonus);
}

/// Puts things on screen.
#[derive(SystemParam)]
pub struct FieldPainter<'w, 's> {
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

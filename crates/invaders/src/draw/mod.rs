//! The picture. Nothing here changes the game.

mod art;
mod crew;
pub mod field;
mod panels;

use glass_kit::prelude::*;

/// The field in the middle of the screen, clear of the control hints.
pub const FIELD_ON_SCREEN: Placement = Placement::new(vec2(332.0, 18.0), 2.75);
pub const UPRIGHT: Vec2 = vec2(540.0, 710.0);
pub const FIELD_UPRIGHT: Placement = Placement::new(vec2(2.3, 92.0), 2.39);

pub fn arcade(rules: &mut Rules) {
    rules
        .draw(field::ground)
        .draw(field::shields)
        .draw(field::invaders)
        .draw(field::bombs_and_craft)
        .draw(field::cannon_and_shots)
        .draw(panels::figures)
        .draw(panels::bestiary)
        .draw(panels::wave_cleared)
        .draw(panels::banners)
        .overlay("turning lines", field::turning_lines);
}

pub fn together(rules: &mut Rules) {
    rules
        .draw(field::ground)
        .draw(field::shields)
        .draw(field::invaders)
        .draw(field::bombs_and_craft)
        .draw(field::cannon_and_shots)
        .draw_field(crew::numbers)
        .draw(crew::cards)
        .draw(panels::wave_cleared)
        .draw(crew::banners)
        .overlay("turning lines", field::turning_lines);
}

//! The picture. Nothing here changes the game.

mod art;
pub mod field;
mod panels;

use glass_kit::prelude::*;

/// The field in the middle of the screen, clear of the control hints.
pub const FIELD_ON_SCREEN: Placement = Placement::new(vec2(332.0, 18.0), 2.75);

pub fn arcade(rules: &mut Rules) {
    rules
        .draw(field::ground)
        .draw(field::shields)
        .draw(field::invaders)
        .draw(field::bombs_and_craft)
        .draw(field::cannon_and_shots)
        .draw(panels::figures)
        .draw(panels::bestiary)
        .draw(panels::banners)
        .overlay("turning lines", field::turning_lines);
}

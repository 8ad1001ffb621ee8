//! The picture, derived from the grid. Nothing here changes the game.

mod banners;
mod figures;
mod ghost;
mod glass;
mod panels;
mod rain;
mod versus;
mod well;

use glass_kit::prelude::*;

pub use ghost::ghost;

/// The well in the middle of the screen, with room above it for a new piece.
pub const FIELD_ON_SCREEN: Placement = Placement::new(vec2(478.75, 62.75), 1.5);
pub const UPRIGHT: Vec2 = vec2(540.0, 740.0);
pub const FIELD_UPRIGHT: Placement = Placement::new(vec2(100.7, 58.0), 1.575);
pub const VERSUS_ON_SCREEN: Placement = Placement::new(vec2(276.25, 62.75), 1.5);
pub const VERSUS_UPRIGHT: Placement = Placement::new(vec2(2.8, 180.0), 1.1);
pub const RAIN_UPRIGHT: Placement = Placement::new(vec2(2.0, 166.0), 1.3);

pub fn stacking(rules: &mut Rules) {
    rules
        .draw(panels::backdrop)
        .draw(well::walls)
        .draw(well::stack)
        .draw(well::piece_and_ghost)
        .draw(well::afterglow)
        .draw(panels::hold_and_previews)
        .draw(figures::figures)
        .draw(figures::splits)
        .draw(banners::last_score)
        .draw(banners::countdown_and_ending)
        .overlay("turning box", well::turning_box);
}

pub fn versus(rules: &mut Rules) {
    rules
        .draw(well::walls)
        .draw(well::stack)
        .draw(well::piece_and_ghost)
        .draw(well::afterglow)
        .draw(versus::waiting_rows)
        .draw(versus::cards)
        .draw(versus::last_clears)
        .draw(versus::countdown_and_result)
        .overlay("turning box", well::turning_box);
}

pub fn rain(rules: &mut Rules) {
    rules.draw(well::walls).draw(rain::blocks).draw(rain::model).draw(rain::ending);
}

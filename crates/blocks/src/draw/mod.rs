//! The picture, derived from the grid. Nothing here changes the game.

mod glass;
mod panels;
mod rain;
mod well;

use glass_kit::prelude::*;

/// The well in the middle of the screen, with room above it for a new piece.
pub const FIELD_ON_SCREEN: Placement = Placement::new(vec2(478.75, 62.75), 1.5);

pub fn stacking(rules: &mut Rules) {
    rules
        .draw(panels::backdrop)
        .draw(well::walls)
        .draw(well::stack)
        .draw(well::piece_and_ghost)
        .draw(well::afterglow)
        .draw(panels::hold_and_previews)
        .draw(panels::figures)
        .draw(panels::last_score)
        .draw(panels::countdown_and_ending)
        .overlay("turning box", well::turning_box);
}

pub fn rain(rules: &mut Rules) {
    rules.draw(well::walls).draw(rain::blocks).draw(rain::model).draw(rain::ending);
}

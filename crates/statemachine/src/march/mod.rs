//! The fleet of Invaders, with its machine beside it as a diagram and as the table that it is.
//! The rules are in `glass_invaders::march`.

mod draw;

use glass_invaders::march::{self, DROP, FIELD, LOOPING, STEP_TICKS};
use glass_kit::prelude::*;

use crate::page::{self, BOTTOM, LEFT, TOP};

pub const ACTIONS: [Action; 3] = [march::LEFT, march::RIGHT, march::FIRE];

const LESSON: &str = "One machine steers the whole fleet: across, down, back and down again. The \
    two Down states move alike, but remember which way to go next. Shoot an edge column away, and \
    watch the turn come later.";

pub fn mode() -> Mode {
    Mode::new("march", declare)
        .about("A fleet steered by four states, looping or finite")
        .field(Placement::new(vec2(LEFT, TOP), (BOTTOM - TOP) / FIELD.y))
        .upright(page::UPRIGHT_WIDTH, 940.0, Placement::new(vec2(56.0, page::UPRIGHT_TOP), 2.0))
        .uses(&ACTIONS)
        .option(LOOPING)
        .option(STEP_TICKS)
        .option(DROP)
        .option(march::CANNON_SPEED)
        .option(march::SHOTS)
        .ranking(Ranking::Unranked)
}

fn declare(rules: &mut Rules) {
    rules
        .add(march::demo)
        .draw(page::heading("March: a loop, or an end", LESSON))
        .add(draw::declare);
}

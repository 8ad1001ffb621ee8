//! The fleet's machine, as a diagram and as a table.

use bevy_ecs::prelude::*;
use glass_invaders::march::{LOOPING, March};
use glass_kit::prelude::*;

use crate::page::{self, BOTTOM, PADDING, PLAIN, RIGHT, SMALL, Spot, TOP, across, area};

const DIAGRAM: Spot = Spot(area(556.0, TOP, RIGHT, 420.0), across(680.0, 932.0));
const TABLE: Rect = area(556.0, 436.0, RIGHT, BOTTOM);

pub fn declare(rules: &mut Rules) {
    rules.draw(page::diagram::<March>(DIAGRAM)).draw(draw_table);
}

fn draw_table(InMut(canvas): InMut<Canvas>, options: Res<Options>, fleet: Single<&Machine<March>>) {
    const PITCH: f32 = 26.0;
    if canvas.is_upright() {
        return;
    }
    let view = fleet.view();
    let mut at = page::titled_card(canvas, TABLE, "the same machine as a table");
    let mut row = |canvas: &mut Canvas, pen: Pen, cells: [&str; 3]| {
        for (cell, indent) in cells.into_iter().zip([20.0, 240.0, 460.0]) {
            canvas.text(at + Vec2::X * indent, 16.0, pen, cell);
        }
        at.y += PITCH;
        at - Vec2::Y * PITCH
    };
    row(canvas, DIM, ["from", "signal", "to"]);
    for arrow in &view.chart.arrows {
        let from = view.chart.states[arrow.from].as_str();
        let to = view.chart.states[arrow.to].as_str();
        let awaited = view.state == Some(arrow.from);
        let pen = if awaited { YELLOW.glow(0.0) } else { PLAIN };
        let at = row(canvas, pen, [from, &arrow.condition, to]);
        if awaited {
            let band = area(at.x - 8.0, at.y - 12.0, TABLE.max.x - 8.0, at.y + 12.0);
            canvas.panel(band, 6.0, pen.fade(0.12));
            canvas.disc(at + Vec2::X * 4.0, 3.5, YELLOW);
        }
    }
    let note = if options.get(LOOPING) {
        "With the option looping = false the last row is left out, and the march has an end."
    } else {
        "No row leads out of MoveLeftDown, so it is final: the fleet sinks off the field."
    };
    let corner = vec2(TABLE.min.x + PADDING, TABLE.max.y - 56.0);
    canvas.paragraph(corner, TABLE.width() - 2.0 * PADDING, SMALL, DIM, note);
}

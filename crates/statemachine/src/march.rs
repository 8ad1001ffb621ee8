//! The fleet of Invaders, with its machine beside it as a diagram and as the table that it is.
//! The rules are in `glass_invaders::march`.

use bevy_ecs::prelude::*;
use glass_invaders::march::{self, DROP, FIELD, LOOPING, March, STEP_TICKS};
use glass_kit::prelude::*;

use crate::page::{self, BOTTOM, LEFT, PADDING, PLAIN, RIGHT, SMALL, TOP, area};

pub const ACTIONS: [Action; 3] = [march::LEFT, march::RIGHT, march::FIRE];

const DIAGRAM: Rect = area(556.0, TOP, RIGHT, 420.0);
const TABLE: Rect = area(556.0, 436.0, RIGHT, BOTTOM);

const LESSON: &str = "One machine steers the whole fleet: across, down, back and down again. The \
    two Down states move alike, but remember which way to go next. Shoot an edge column away, and \
    watch the turn come later.";

pub fn mode() -> Mode {
    Mode::new("march", rules)
        .about("A fleet steered by four states, looping or finite")
        .field(Placement::new(vec2(LEFT, TOP), (BOTTOM - TOP) / FIELD.y))
        .uses(&ACTIONS)
        .option(LOOPING)
        .option(STEP_TICKS)
        .option(DROP)
        .ranking(Ranking::Unranked)
}

fn rules(rules: &mut Rules) {
    rules
        .add(march::demo)
        .draw(page::heading("March: a loop, or an end", LESSON))
        .draw(page::diagram::<March>(DIAGRAM))
        .draw(draw_table);
}

fn draw_table(InMut(canvas): InMut<Canvas>, options: Res<Options>, fleet: Single<&Machine<March>>) {
    const PITCH: f32 = 26.0;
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
        let [from, to] = [arrow.from, arrow.to].map(|state| view.chart.states[state].as_str());
        let awaited = view.state == Some(arrow.from);
        let pen = if awaited { YELLOW.glow(0.0) } else { PLAIN };
        let at = row(canvas, pen, [from, &arrow.condition, to]);
        if awaited {
            let band = area(at.x - 8.0, at.y - 12.0, TABLE.max.x - 8.0, at.y + 12.0);
            canvas.panel(band, 6.0, pen.fade(0.12));
            canvas.disc(at + Vec2::X * 4.0, 3.5, YELLOW);
        }
    }
    let note = match options.get(LOOPING) {
        true => {
            "With the option looping = false the last row is left out, and the march has an end."
        }
        false => "No row leads out of MoveLeftDown, so it is final: the fleet sinks off the field.",
    };
    let corner = vec2(TABLE.min.x + PADDING, TABLE.max.y - 56.0);
    canvas.paragraph(corner, TABLE.width() - 2.0 * PADDING, SMALL, DIM, note);
}

//! The ship of an earlier run, drawn faintly over the player's field. Its meteors are left out,
//! since they would be taken for real ones.

use bevy_ecs::prelude::*;
use glass_kit::{canvas::Gap, prelude::*};

use super::{FieldPainter, craft::draw_hull};
use crate::{flow::Flow, hit::Side, ship::Ship, shot::Shot};

pub fn draw_ghost(
    (InMut(canvas), In(gap)): (InMut<Canvas>, In<Gap>),
    painter: FieldPainter,
    ship: Single<(&Ship, &Position)>,
    shots: Query<(&Side, &Position, &Velocity), With<Shot>>,
) {
    let (ship, at) = *ship;
    let pen = TEXT.width(1.4).glow(0.0).fade(0.4);
    let is_flying = painter.flow.state() != Flow::Dead && gap.ghost_ended_after.is_none();
    canvas.on_field(|canvas| {
        if is_flying && ship.is_present() {
            painter.show(canvas, at.0, Vec2::ZERO, 30.0, |it| draw_hull(it, ship.facing(), pen));
        }
        for (_, at, velocity) in shots.iter().filter(|(by, ..)| is_flying && **by == Side::Player) {
            canvas.line(at.0, at.0 - velocity.0, pen);
        }
    });

    let top = vec2(canvas.size().x / 2.0, canvas.either(40.0, 150.0));
    canvas.text(top, 28.0, gap.pen(), gap.words()).centred().bold();
    let note = gap.ending().map_or("against the ghost".to_owned(), |it| format!("the ghost {it}"));
    canvas.text(top + Vec2::Y * 28.0, 15.0, DIM, note).centred();
}

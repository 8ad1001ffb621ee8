//! What the players of a duel are told: which ship is whose, how they stand, and who has won.

use bevy_ecs::prelude::*;
use glass_kit::{Contest, Player, canvas::text_width, prelude::*};

use super::{FieldPainter, craft::draw_hull, status::INSET};
use crate::{
    FIRE,
    duel::{TICKS_A_COUNT, ships_left},
    flow::Flow,
    ship::Ship,
};

/// The explosion is left in view for this long, before a banner covers it.
const PAUSE_TICKS: u32 = 45;

/// Before a round each ship bears its player's name, and in it their number.
pub fn draw_numbers(
    InMut(canvas): InMut<Canvas>,
    painter: FieldPainter,
    ships: Query<(&Player, &Position, &Velocity), With<Ship>>,
) {
    for (&player, at, velocity) in &ships {
        let name = canvas.name_of(player);
        painter.show(canvas, at.0, velocity.0, 50.0, |canvas| {
            if painter.flow.state().moves() {
                let pen = player.pen().glow(0.0).fade(0.8);
                canvas.text(Vec2::Y * -34.0, 16.0, pen, player.number()).centred().bold();
            } else {
                canvas.ring(Vec2::ZERO, 42.0, player.pen().width(1.2).fade(0.6));
                canvas.text(Vec2::Y * 70.0, 22.0, player.pen(), &name).centred().bold();
            }
        });
    }
}

pub fn draw_standing(InMut(canvas): InMut<Canvas>, contest: Res<Contest>) {
    let width = canvas.size().x;
    for (player, edge, inwards) in [(Player::One, INSET, 1.0), (Player::Two, width - INSET, -1.0)] {
        let name = canvas.numbered_name_of(player);
        let size = ((width / 2.0 - 1.5 * INSET) / text_width(&name, 1.0)).min(22.0);
        let middle = edge + inwards * text_width(&name, size) / 2.0;
        canvas.text(vec2(middle, 40.0), size, player.pen(), name).centred().bold();
        for life in 0..contest.wins_needed() {
            let is_left = life < ships_left(player, &contest);
            let pen = if is_left { player.pen().width(1.4).glow(4.0) } else { FAINT };
            let at = vec2(edge + inwards * (10.0 + 25.0 * life as f32), 80.0);
            canvas.placed(Placement::new(at, 1.0), |it| draw_hull(it, Vec2::NEG_Y * 0.6, pen));
        }
    }
}

pub fn draw_countdown_and_result(
    InMut(canvas): InMut<Canvas>,
    flow: Single<&Machine<Flow>>,
    contest: Res<Contest>,
) {
    if flow.state() == Flow::GetReady {
        let middle = canvas.size() / 2.0;
        let through = (flow.age() % TICKS_A_COUNT) as f32 / TICKS_A_COUNT as f32;
        canvas.ring(middle, 58.0 + 26.0 * through, TEXT.fade(1.0 - through));
        canvas.text(middle, 80.0, TEXT, 3 - flow.age() / TICKS_A_COUNT).centred().bold();
        let round = format!("Round {}", contest.round());
        canvas.text(middle + Vec2::Y * 112.0, 22.0, TEXT, round).centred();
    } else if flow.age() >= PAUSE_TICKS {
        contest.draw_result(canvas, FIRE);
    }
}

//! What the two players of `together` are told: which cannon is whose, and how each is doing.

use bevy_ecs::prelude::*;
use glass_kit::{Contest, Player, canvas::text_width, prelude::*};

use super::panels::{LEFT_X, MARGIN, RIGHT_X, WIDTH, bar, cannons, caption, card};
use crate::{
    cannon::{Cannon, FIRE},
    crew::Crew,
    field::GROUND,
    fleet::{InRanks, Invader},
    flow::Flow,
    formation::Formations,
    wave::{self, Wave},
};

/// Its player's number under each cannon, and a ring round one that cannot yet be hit.
pub fn numbers(
    InMut(canvas): InMut<Canvas>,
    cannons: Query<(&Player, &Position, &Velocity), With<Cannon>>,
    crew: Res<Crew>,
) {
    for (&player, at, velocity) in &cannons {
        canvas.moving(velocity.0, |canvas| {
            let pen = player.pen().glow(0.0);
            canvas.text(at.with_y(GROUND + 4.2), 6.5, pen, player.number()).centred().bold();
            let grace = crew.0[player].grace;
            if grace > 0 {
                canvas.ring(at.0, 10.0, pen.width(1.4).fade(grace as f32 / 30.0));
            }
        });
    }
}

pub fn cards(
    InMut(canvas): InMut<Canvas>,
    score: Res<Score>,
    crew: Res<Crew>,
    contest: Res<Contest>,
    wave: Res<Wave>,
    formations: Res<Formations>,
    invaders: Query<&Invader>,
) {
    if canvas.is_upright() {
        canvas.text(vec2(270.0, 20.0), 17.0, DIM, format_args!("WAVE {}", wave.number)).centred();
        canvas.text(vec2(270.0, 56.0), 34.0, TEXT, score.points).centred().bold();
    } else {
        let at = card(canvas, LEFT_X, 18.0, 130.0, "SCORE TOGETHER");
        canvas.text(at, 42.0, TEXT, score.points).bold();
        let at = card(canvas, RIGHT_X, 18.0, 130.0, "WAVE");
        canvas.text(at, 42.0, TEXT, wave.number).bold();
        let full = formations.of_wave(wave.number).invaders();
        bar(canvas, at + Vec2::Y * 32.0, invaders.count() as f32 / full as f32, GREEN);
    }
    for (player, wide, upright) in [(Player::One, LEFT_X, 10.0), (Player::Two, RIGHT_X, 366.0)] {
        let width = canvas.either(WIDTH - 2.0 * MARGIN, 164.0);
        let pitch = canvas.either(52.0, 29.0);
        let mut at = vec2(upright, 16.0);
        if !canvas.is_upright() {
            at = card(canvas, wide, 500.0, 678.0, "") - Vec2::Y * 38.0;
        }
        let name = canvas.numbered_name_of(player);
        let size = (width / text_width(&name, 1.0)).min(20.0);
        canvas.text(at, size, player.pen(), name).bold();
        canvas.text(at + Vec2::Y * pitch, canvas.either(36.0, 22.0), TEXT, contest.points(player));
        let row = at + Vec2::Y * 2.0 * pitch;
        let lives = crew.0[player].lives;
        if lives == 0 && score.outcome.is_none() {
            canvas.text(row, 15.0, DIM, "Back next wave");
        }
        let roomiest = canvas.either(50.0, 32.0);
        cannons(canvas, row, width, roomiest, lives, player.pen());
    }
}

pub fn banners(
    InMut(canvas): InMut<Canvas>,
    flow: Single<&Machine<Flow>>,
    contest: Res<Contest>,
    wave: Res<Wave>,
    score: Res<Score>,
    invaders: Query<&Position, InRanks>,
) {
    match flow.state() {
        Flow::WaitForNewGame => caption(canvas, CYAN, "HOLD THE LINE", "Side by side"),
        Flow::GameOver => {
            let title = if wave::has_landed(invaders) { "THEY HAVE LANDED" } else { "GAME OVER" };
            let result = format!("Score {} together · Wave {}", score.points, wave.number);
            let [first, second] = Player::BOTH.map(|it| contest.readiness(canvas, it, FIRE));
            canvas.banner(RED, title, &[&result, &first, &second]);
        }
        Flow::InGame | Flow::LostALife => {}
    }
}

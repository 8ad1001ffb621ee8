//! What stands on the field.

use bevy_ecs::prelude::*;
use glass_kit::{Player, prelude::*};

use super::art;
use crate::{
    bomb::Bomb,
    cannon::{Cannon, RELOAD_TICKS},
    craft::{CRAFT_SIZE, Craft},
    field::{FIELD, GROUND, LEFT_EDGE, RIGHT_EDGE},
    fleet::{self, BERTH, InRanks, Invader, March},
    shield::Shield,
    shot::{SHOT_SIZE, Shell, Shot},
};

const STARS: u32 = 46;

pub fn ground(InMut(canvas): InMut<Canvas>, tick: Res<Tick>) {
    canvas.on_field(|canvas| {
        canvas.frame(Rect::from_corners(Vec2::ZERO, FIELD), 4.0, FAINT.width(1.5));
        let mut random = Random::new(1);
        for _ in 0..STARS {
            let at = random.place(Rect::new(4.0, 4.0, FIELD.x - 4.0, GROUND - 30.0));
            let twinkle = ops::sin(tick.0 as f32 * random.between(0.01, 0.04) + at.x);
            canvas.disc(at, random.between(0.25, 0.45), DIM.fade(0.5 + 0.25 * twinkle));
        }
        canvas.line(vec2(LEFT_EDGE, GROUND), vec2(RIGHT_EDGE, GROUND), BLUE.glow(10.0));
    });
}

/// What the march looks at: the box around the living, and the edge that it is heading for.
pub fn turning_lines(
    InMut(canvas): InMut<Canvas>,
    machine: Single<&Machine<March>>,
    invaders: Query<&Position, InRanks>,
) {
    let Some(extent) = fleet::extent(invaders) else { return };
    canvas.on_field(|canvas| {
        for (x, state) in [(LEFT_EDGE, March::MoveLeft), (RIGHT_EDGE, March::MoveRight)] {
            let pen = if machine.state() == state { YELLOW.width(1.5).fade(0.8) } else { FAINT };
            for y in (6..GROUND as u32 - 4).step_by(8) {
                canvas.line(vec2(x, y as f32), vec2(x, y as f32 + 3.0), pen);
            }
        }
        let outline = Rect::from_center_size(extent.center(), extent.size() + vec2(0.0, 4.0));
        if outline.max.y < GROUND {
            canvas.frame(outline, 1.0, DIM.fade(0.5));
            let way = match machine.state() {
                March::MoveRight => Vec2::X,
                March::MoveLeft => Vec2::NEG_X,
                March::MoveRightDown | March::MoveLeftDown => Vec2::Y,
            };
            let middle = vec2(outline.center().x, outline.min.y - 7.0);
            canvas.arrow(middle - way * 4.5, middle + way * 4.5, 3.0, YELLOW);
        }
    });
}

pub fn invaders(
    InMut(canvas): InMut<Canvas>,
    tick: Res<Tick>,
    invaders: Query<(&Invader, &Position, Option<&Velocity>, Has<Shell>)>,
) {
    let mut invaders: Vec<_> = invaders.iter().collect();
    invaders.sort_by_key(|(invader, ..)| (invader.row, invader.column));
    canvas.on_field(|canvas| {
        for (invader, at, velocity, has_shell) in invaders {
            // A wave runs through the ranks, so that they live even between steps.
            let lag = f32::from(invader.column) * 0.55 + f32::from(invader.row) * 0.9;
            let pose = ops::sin(tick.0 as f32 * 0.09 - lag);
            let opacity = (FIELD.y - BERTH.y / 2.0 - at.y).min(at.y) / BERTH.y;
            if opacity <= 0.0 {
                continue;
            }
            let step = velocity.map_or(Vec2::ZERO, |velocity| velocity.0);
            canvas.moving(step, |canvas| {
                if step != Vec2::ZERO {
                    let trail = invader.creature.pen().fade(0.35 * opacity.min(1.0));
                    canvas.line(at.0 - step * 3.0, (at.0 - step * 11.0).max(Vec2::ZERO), trail);
                }
                art::creature(canvas, invader.creature, at.0, pose, opacity);
                if has_shell {
                    art::shell(canvas, at.0, opacity.min(1.0));
                }
            });
        }
    });
}

pub fn cannon_and_shots(
    InMut(canvas): InMut<Canvas>,
    cannons: Query<(&Player, &Cannon, &Position, &Velocity)>,
    shots: Query<(&Player, &Position, &Velocity), With<Shot>>,
) {
    canvas.on_field(|canvas| {
        for (player, cannon, at, velocity) in cannons {
            let recoil = cannon.reload as f32 / RELOAD_TICKS as f32;
            canvas.moving(velocity.0, |canvas| art::cannon(canvas, at.0, recoil, player.pen()));
        }
        for (player, at, velocity) in shots {
            let half = Vec2::Y * SHOT_SIZE.y / 2.0;
            canvas.moving(velocity.0, |canvas| {
                canvas.line(at.0, at.0 + half * 3.0, player.pen().fade(0.35));
                canvas.line(at.0 - half, at.0 + half, player.pen().width(3.0).glow(9.0));
                canvas.line(at.0 - half, at.0, TEXT.glow(0.0));
            });
        }
    });
}

pub fn shields(InMut(canvas): InMut<Canvas>, shields: Query<(&Shield, &Position)>) {
    canvas.on_field(|canvas| {
        for (shield, corner) in &shields {
            art::shield(canvas, *shield, corner.0);
        }
    });
}

pub fn bombs_and_craft(
    InMut(canvas): InMut<Canvas>,
    bombs: Query<(&Bomb, &Position, &Velocity)>,
    craft: Query<(&Position, &Velocity), With<Craft>>,
) {
    canvas.on_field(|canvas| {
        for (bomb, at, velocity) in bombs {
            let heading = velocity.normalize_or(Vec2::Y);
            canvas.moving(velocity.0, |canvas| art::bomb(canvas, *bomb, at.0, heading));
        }
        for (at, velocity) in craft {
            // It fades in and out at the sides, so that it never sticks out of the field.
            let opacity = (at.x.min(FIELD.x - at.x) - 3.0) / (CRAFT_SIZE.x / 2.0);
            canvas.moving(velocity.0, |canvas| art::craft(canvas, at.0, at.x * 0.12, opacity));
        }
    });
}

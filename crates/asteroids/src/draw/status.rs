//! What the player is told: score, ships, progress, things out of sight, and the banners.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{craft::draw_hull, pulse};
use crate::{
    FIRE, comet,
    field::{CENTRE, SAFE_SIDE, SCREEN},
    flow::{Flow, WRECK_TICKS, ending},
    gear::Gear,
    meteor::{METEORS, Meteor, SWEEP_TICKS},
    mine,
    ship::{self, Ship},
    tally::{EXTRA_SHIP_POINTS, Tally},
    wave::{BREATHER_TICKS, Wave, cleared},
};

pub const INSET: f32 = 32.0;
const BAR_WIDTH: f32 = 168.0;
/// More ships than this are shown as a number.
const MOST_ICONS: u32 = 6;
const BEAT_GLOW_TICKS: f32 = 14.0;

pub fn draw_tally(
    InMut(canvas): InMut<Canvas>,
    score: Res<Score>,
    tally: Res<Tally>,
    options: Res<Options>,
    wave: Option<Res<Wave>>,
    meteors: Query<&Meteor>,
) {
    canvas.text(vec2(INSET, 42.0), 36.0, TEXT, score.points).bold();
    let icons = if tally.lives > MOST_ICONS { 1 } else { tally.lives };
    for icon in 0..icons {
        let place = Placement::new(vec2(INSET + 10.0 + 27.0 * icon as f32, 86.0), 1.0);
        canvas.placed(place, |canvas| {
            draw_hull(canvas, Vec2::NEG_Y * 0.6, CYAN.width(1.4).glow(4.0))
        });
    }
    if icons < tally.lives {
        canvas.text(vec2(INSET + 30.0, 84.0), 20.0, CYAN, format_args!("× {}", tally.lives));
    }

    let right = canvas.size().x - INSET;
    let (label, figure, size, beat) = match &wave {
        Some(wave) => {
            let next = (score.points / EXTRA_SHIP_POINTS + 1) * EXTRA_SHIP_POINTS;
            canvas.text(vec2(right, 92.0), 15.0, DIM, format_args!("extra ship at {next}")).right();
            let beat = (1.0 - wave.ticks_since_beat as f32 / BEAT_GLOW_TICKS).max(0.0);
            ("WAVE", wave.number, wave.size(), beat)
        }
        None => ("METEORS", meteors.count() as u32, options.get(METEORS), 0.0),
    };
    let start = vec2(right - BAR_WIDTH, 70.0);
    let end = vec2(right, 70.0);
    canvas.text(vec2(start.x, 46.0), 17.0, DIM, label);
    canvas.text(vec2(right, 42.0), 30.0, TEXT, figure).right().bold();
    canvas.line(start, end, FAINT.width(3.0));
    let done = start.lerp(end, cleared(size, meteors));
    canvas.line(start, done, VIOLET.width(3.0 + 2.0 * beat).glow(5.0 + 6.0 * beat));
}

/// What clearing the wave now would earn, and between waves what it did.
pub fn draw_bonus(InMut(canvas): InMut<Canvas>, flow: Single<&Machine<Flow>>, wave: Res<Wave>) {
    let bonus = wave.bonus();
    if bonus == 0 {
        return;
    }
    let corner = vec2(canvas.size().x - INSET, 116.0);
    canvas
        .text(corner, 15.0, YELLOW.glow(0.0).fade(0.85), format_args!("quick bonus {bonus}"))
        .right();
    if flow.state() == Flow::Won {
        let shown = flow.age().min(BREATHER_TICKS.saturating_sub(flow.age())) as f32 / 15.0;
        let at = vec2(canvas.size().x / 2.0, 290.0);
        canvas
            .text(at, 26.0, YELLOW.fade(shown), format_args!("QUICK BONUS +{bonus}"))
            .centred()
            .bold();
    }
}

/// The corners of the safe square, which open as it is swept and fade as play begins.
pub fn draw_safe_square(
    InMut(canvas): InMut<Canvas>,
    flow: Single<&Machine<Flow>>,
    tally: Res<Tally>,
) {
    let swept = (flow.age() + SWEEP_TICKS).saturating_sub(WRECK_TICKS) as f32 / SWEEP_TICKS as f32;
    let open = match flow.state() {
        Flow::Dead if tally.lives > 0 && swept > 0.0 => 1.0 - (1.0 - swept) * (1.0 - swept),
        Flow::GetReady => 1.0,
        _ => return,
    };
    let pen = CYAN.width(1.5).fade(0.45 * open);
    for corner in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
        let at = CENTRE + corner * SAFE_SIDE / 2.0 * open;
        let arm = corner * 26.0 * open;
        canvas.path([at - arm * Vec2::X, at, at - arm * Vec2::Y], pen);
    }
}

/// Arrowheads at the screen's edge for whatever is in the margin, where a slow meteor can lurk.
pub fn draw_pointers(
    InMut(canvas): InMut<Canvas>,
    flow: Single<&Machine<Flow>>,
    objects: Query<(&Position, Option<&Meteor>), Or<(With<Meteor>, With<Ship>)>>,
    tick: Res<Tick>,
) {
    let rim = SCREEN.inflate(-10.0);
    for (at, meteor) in &objects {
        let (radius, size, pen) = match meteor {
            Some(&meteor) => (meteor.radius(), 6.0, meteor.pen().fade(0.75)),
            None if flow.state() == Flow::Dead => continue,
            None => (ship::RADIUS, 12.0, CYAN.fade(0.7 + 0.3 * pulse(tick.0, 30))),
        };
        if !SCREEN.inflate(0.6 * radius).contains(at.0) {
            let tip = at.clamp(rim.min, rim.max);
            let back = (tip - at.0).normalize_or_zero() * size;
            canvas.path([tip + back + back.perp(), tip, tip + back - back.perp()], pen);
        }
    }
}

pub fn draw_banner(
    InMut(canvas): InMut<Canvas>,
    flow: Single<&Machine<Flow>>,
    score: Res<Score>,
    tally: Res<Tally>,
    wave: Option<Res<Wave>>,
    gear: Option<Res<Gear>>,
) {
    let fire = canvas.control(FIRE);
    let ships = match tally.lives {
        1 => "Last ship".to_owned(),
        lives => format!("{lives} ships"),
    };
    let points = score.points;
    let again = format!("Press {fire} to play again");
    match (ending(&flow, &score), flow.state(), wave) {
        (Some(Outcome::Won), ..) => {
            let result = format!("{points} points · {} of your ships left", tally.lives);
            canvas.banner(GREEN, "VICTORY", &[&result, &again]);
        }
        (Some(Outcome::Lost), _, wave) => {
            let reached = wave.map_or(String::new(), |wave| format!(" · wave {}", wave.number));
            canvas.banner(RED, "GAME OVER", &[&format!("{points} points{reached}"), &again]);
        }
        (None, Flow::GetReady, _) => {
            canvas.banner(CYAN, "GET READY", &[&format!("{ships} · press {fire} to launch")]);
        }
        // No panel between waves: the ship is still flying.
        (None, Flow::Won, Some(wave)) => {
            let shown = flow.age().min(BREATHER_TICKS.saturating_sub(flow.age())) as f32 / 15.0;
            let title = format!("WAVE {} CLEAR", wave.number);
            canvas
                .text(vec2(canvas.size().x / 2.0, 200.0), 46.0, GREEN.fade(shown), title)
                .centred()
                .bold();
            let line = match (wave.number + 1, gear) {
                (mine::FIRST_WAVE, Some(_)) => "Mines ahead: they hunt you".to_owned(),
                (comet::FIRST_WAVE, Some(_)) => "Comets ahead: keep out of their lanes".to_owned(),
                (next, _) => format!("Wave {next} is coming"),
            };
            canvas.text(vec2(canvas.size().x / 2.0, 250.0), 20.0, TEXT.fade(shown), line).centred();
        }
        _ => {}
    }
}

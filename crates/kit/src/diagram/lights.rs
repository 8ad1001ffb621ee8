//! How every diagram shows what its machine is doing.

use bevy_math::{Rect, ops};

use crate::{
    TICKS_A_SECOND,
    canvas::Canvas,
    palette::{BLUE, DIM, GLASS, Pen, TEXT, YELLOW},
};

/// A spark runs the length of the last arrow once in this many ticks.
const PULSE_TICKS: u32 = 70;
/// A state flares for this long when it is entered.
const FLARE_TICKS: f32 = 24.0;

pub const ARROW: Pen = BLUE.width(1.5).glow(0.0).fade(0.8);
pub const WORDS: Pen = TEXT.glow(0.0);

/// A state's box, which is lit if it has an `age`.
pub fn light_state(canvas: &mut Canvas, area: Rect, corner: f32, age: Option<u32>, is_final: bool) {
    let flare = age.map(|age| (1.0 - age as f32 / FLARE_TICKS).max(0.0));
    let rim = flare.map_or(DIM.width(1.3).fade(0.8), |flare| YELLOW.glow(7.0 + 9.0 * flare));
    let tint = flare.map_or(BLUE.fade(0.07), |flare| YELLOW.fade(0.1 + 0.2 * flare));
    canvas.panel(area, corner, GLASS);
    canvas.panel(area, corner, tint.glow(0.0));
    canvas.frame(area, corner, rim);
    if is_final {
        canvas.frame(area.inflate(-3.5), corner - 3.5, rim.width(1.0).glow(0.0));
    }
}

/// For the arrow that was taken so many ticks ago: its pen, how far along it the spark is, and how
/// bright, each from 0 to 1.
pub fn last_arrow(age: u32) -> (Pen, f32, f32) {
    let phase = (age % PULSE_TICKS) as f32 / PULSE_TICKS as f32;
    let swell = ops::sin(phase * std::f32::consts::PI);
    (YELLOW.glow(2.0 + 4.0 * swell).fade(0.75 + 0.25 * swell), phase, swell)
}

/// An age in at most seven letters, which is what the narrowest state holds.
pub fn spell_age(ticks: u32) -> String {
    match ticks / TICKS_A_SECOND {
        seconds @ ..100 => format!("{seconds}.{} s", ticks % TICKS_A_SECOND * 10 / TICKS_A_SECOND),
        seconds @ ..1000 => format!("{seconds} s"),
        seconds @ ..60_000 => format!("{} min", seconds / 60),
        seconds => format!("{} h", seconds / 3600),
    }
}

/// The same for how many objects are in a state.
pub fn spell_count(count: u32) -> String {
    match count {
        ..100_000 => format!("× {count}"),
        _ => format!("× {}k", count / 1000),
    }
}

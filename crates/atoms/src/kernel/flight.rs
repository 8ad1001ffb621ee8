//! One red's way as far as the horizon, and which blues come near it.

use fearless_simd::{f32x8, i32x8, prelude::*};
use glass_kit::prelude::*;

use super::{
    course::{Course, Page, Short, ShortCourse, short_place},
    outlook::Outlook,
    path::LANES,
};

/// The box round all that a red on this course can touch.
#[inline(always)]
pub fn bounds(red: Course, outlook: &Outlook) -> Rect {
    let end = red.at + red.velocity * outlook.travel;
    Rect { min: red.at.min(end) - outlook.reach, max: red.at.max(end) + outlook.reach }
}

#[derive(Clone, Copy)]
pub struct Flight {
    start: Short,
    velocity: Vec2,
    direction: Vec2,
    half_length: f32,
}

impl Flight {
    #[inline(always)]
    pub fn new(red: Course, outlook: &Outlook) -> Self {
        let speed = red.velocity.length_squared().sqrt();
        Self {
            start: short_place(red.at),
            velocity: red.velocity,
            direction: if speed > 0.0 { red.velocity / speed } else { Vec2::X },
            half_length: speed * outlook.travel / 2.0,
        }
    }

    /// The quick test, which does not ask when the red is where. It has one bit for each blue that
    /// may cross the red's way. The page shows them as they were `age` ticks ago.
    #[inline(always)]
    pub fn crossers<S: Simd>(&self, simd: S, page: &Page, age: f32, outlook: &Outlook) -> u64 {
        let half_time = outlook.horizon as f32 / 2.0;
        let [filed_x, filed_y] = page.places(i32x8::splat(simd, self.start));
        let [blue_x, blue_y] = page.velocities(simd);
        let middle_x = filed_x + blue_x * (age + half_time);
        let middle_y = filed_y + blue_y * (age + half_time);

        let Vec2 { x, y } = self.direction;
        let along = (middle_x * x + middle_y * y - self.half_length).abs() - self.half_length;
        let across = (middle_y * x - middle_x * y).abs();
        let drift_along = (blue_x * x + blue_y * y).abs() * half_time;
        let drift_across = (blue_y * x - blue_x * y).abs() * half_time;
        let is_near = (along - drift_along).simd_lt(outlook.reach)
            & (across - drift_across).simd_lt(outlook.reach);
        is_near.to_bitmask()
    }
}

/// Eight pairs of a red and a blue, a field at a time.
#[derive(Clone, Copy, Default)]
pub struct Pairs {
    blues: Page,
    red_starts: [Short; LANES],
    red_velocities: [[f32; LANES]; 2],
}

/// For each of those, in how many ticks they may first and last touch. If they cannot, the first is
/// after the last.
#[derive(Clone, Copy, Default)]
pub struct Windows {
    pub from: [f32; LANES],
    pub until: [f32; LANES],
}

impl Pairs {
    #[inline(always)]
    pub fn put(&mut self, lane: usize, red: &Flight, blue: ShortCourse) {
        self.blues.put(lane, blue);
        self.red_starts[lane] = red.start;
        self.red_velocities[0][lane] = red.velocity.x;
        self.red_velocities[1][lane] = red.velocity.y;
    }

    /// The finer test. In each stage the red passes the blue on a straight line, and is within
    /// reach for the length of a chord.
    #[inline(always)]
    pub fn windows<S: Simd>(&self, simd: S, age: f32, outlook: &Outlook) -> Windows {
        /// Spares two atoms that keep pace a division by zero.
        const TINY: f32 = 1e-12;
        let [filed_x, filed_y] = self.blues.places(i32x8::load_array(simd, self.red_starts));
        let [blue_x, blue_y] = self.blues.velocities(simd);
        let red_x = f32x8::load_array(simd, self.red_velocities[0]);
        let red_y = f32x8::load_array(simd, self.red_velocities[1]);
        let apart_x = filed_x + blue_x * age;
        let apart_y = filed_y + blue_y * age;
        let speed = (red_x * red_x + red_y * red_y).sqrt();

        let mut from = f32x8::splat(simd, f32::MAX);
        let mut until = f32x8::splat(simd, 0.0);
        for stage in &outlook.stages {
            let x = apart_x - red_x * stage.lead;
            let y = apart_y - red_y * stage.lead;
            let closing_x = red_x * stage.pace - blue_x;
            let closing_y = red_y * stage.pace - blue_y;
            let inverse = 1.0 / (closing_x * closing_x + closing_y * closing_y + TINY);
            let nearest_tick = (x * closing_x + y * closing_y) * inverse;
            let nearest_x = x - closing_x * nearest_tick;
            let nearest_y = y - closing_y * nearest_tick;
            let reach = speed * stage.error + outlook.reach;
            let depth = reach * reach - (nearest_x * nearest_x + nearest_y * nearest_y);
            let half_chord = (depth.abs() * inverse).sqrt();
            let enters = (nearest_tick - half_chord).max(stage.first_tick);
            let leaves = (nearest_tick + half_chord).min(stage.last_tick);
            let meets = depth.simd_ge(0.0) & enters.simd_le(leaves);
            from = meets.select(from.min(enters), from);
            until = meets.select(leaves, until);
        }
        Windows { from: from.into(), until: until.into() }
    }
}

//! One red's way as far as the horizon, and which blues come near it.

use glass_kit::prelude::*;

use super::{
    course::{Course, Page, Short, ShortCourse},
    lanes::{LANES, Lanes},
    outlook::Outlook,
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
    half_length: f32,
    /// An axis at a time.
    direction: [Lanes; 2],
}

/// Eight pairs of a red and a blue, an axis at a time.
#[derive(Clone, Copy, Default)]
pub struct Pairs {
    blues: Page,
    red_starts: [Short; LANES],
    red_velocity: [Lanes; 2],
}

/// For each of those, in how many ticks they may first and last touch. If they cannot, the first is
/// after the last.
#[derive(Clone, Copy, Default)]
pub struct Windows {
    pub from: Lanes,
    pub until: Lanes,
}

impl Flight {
    #[inline(always)]
    pub fn new(red: Course, outlook: &Outlook) -> Self {
        let speed = red.velocity.length_squared().sqrt();
        let direction = if speed > 0.0 { red.velocity / speed } else { Vec2::X };
        Self {
            start: Short::place(red.at),
            velocity: red.velocity,
            half_length: speed * outlook.travel / 2.0,
            direction: [Lanes::all(direction.x), Lanes::all(direction.y)],
        }
    }

    /// The quick test, which does not ask when the red is where. It is below zero for each blue that
    /// may cross the red's way. The page shows them as they were `age` ticks ago.
    #[inline(always)]
    pub fn gaps(&self, page: &Page, age: f32, outlook: &Outlook) -> Lanes {
        let half_time = outlook.horizon as f32 / 2.0;
        let half_length = self.half_length;
        let speed_x = page.speeds(0);
        let speed_y = page.speeds(1);
        let middle_x = page.places(0, [self.start; LANES]) + speed_x * (age + half_time);
        let middle_y = page.places(1, [self.start; LANES]) + speed_y * (age + half_time);
        let [x, y] = self.direction;
        let along = (middle_x * x + middle_y * y - half_length).abs() - half_length;
        let across = (middle_y * x - middle_x * y).abs();
        let drift_along = (speed_x * x + speed_y * y).abs() * half_time;
        let drift_across = (speed_y * x - speed_x * y).abs() * half_time;
        (along - drift_along).max(across - drift_across) - outlook.reach
    }
}

impl Pairs {
    #[inline(always)]
    pub fn put(&mut self, lane: usize, red: &Flight, blue: ShortCourse) {
        self.blues.put(lane, blue);
        self.red_starts[lane] = red.start;
        self.red_velocity[0].0[lane] = red.velocity.x;
        self.red_velocity[1].0[lane] = red.velocity.y;
    }

    /// The finer test. In each stage the red passes the blue on a straight line, and is within
    /// reach for the length of a chord.
    #[inline(always)]
    pub fn windows(&self, age: f32, outlook: &Outlook) -> Windows {
        /// Spares two atoms that keep pace a division by zero.
        const TINY: f32 = 1e-12;
        let blue_x = self.blues.speeds(0);
        let blue_y = self.blues.speeds(1);
        let [red_x, red_y] = self.red_velocity;
        let apart_x = self.blues.places(0, self.red_starts) + blue_x * age;
        let apart_y = self.blues.places(1, self.red_starts) + blue_y * age;
        let speed = (red_x * red_x + red_y * red_y).sqrt();
        let mut from = Lanes::all(f32::MAX);
        let mut until = Lanes::all(0.0);
        for stage in &outlook.stages {
            let x = apart_x - red_x * stage.lead;
            let y = apart_y - red_y * stage.lead;
            let closing_x = red_x * stage.pace - blue_x;
            let closing_y = red_y * stage.pace - blue_y;
            let inverse = Lanes::all(1.0) / (closing_x * closing_x + closing_y * closing_y + TINY);
            let nearest_tick = (x * closing_x + y * closing_y) * inverse;
            let nearest_x = x - closing_x * nearest_tick;
            let nearest_y = y - closing_y * nearest_tick;
            let reach = speed * stage.error + outlook.reach;
            let miss = nearest_x * nearest_x + nearest_y * nearest_y - reach * reach;
            let half_chord = (miss.abs() * inverse).sqrt();
            let enters = (nearest_tick - half_chord).max(Lanes::all(stage.first_tick));
            let leaves = (nearest_tick + half_chord).min(Lanes::all(stage.last_tick));
            let is_apart = miss.max(enters - leaves);
            from = from.min(is_apart.choose_if_positive(Lanes::all(f32::MAX), enters));
            until = until.max(is_apart.choose_if_positive(Lanes::all(0.0), leaves));
        }
        Windows { from, until }
    }
}

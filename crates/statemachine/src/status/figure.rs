//! The character: a small wizard in a hat that is too large, drawn from a pose.

use std::f32::consts::{PI, TAU};

use glass_kit::prelude::*;

use super::{
    Group, Status,
    pose::{Pose, beat},
};

const HEAD: Vec2 = vec2(2.0, -78.0);
const HEAD_RADIUS: f32 = 30.0;
const LEG: f32 = 25.0;
const ARM: f32 = 22.0;

/// The wizard at one moment. Its drawing is in pixels from the ground under it.
pub struct Figure {
    pub pose: Pose,
    pub flags: Flags<Status>,
    pub tick: Tick,
    /// Ticks since a refusal, at which it shakes its head.
    pub refused: Option<u32>,
}

impl Figure {
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_arm(canvas, 0);
        for side in 0..2 {
            self.draw_leg(canvas, side);
        }
        self.draw_cloak(canvas);
        self.draw_head(canvas);
        self.draw_hat(canvas);
        self.draw_arm(canvas, 1);
        if self.flags.has(Status::Fighting) {
            self.draw_sword(canvas);
        }
    }

    /// A point of the upper body, which turns about the hip.
    pub fn body(&self, at: Vec2) -> Vec2 {
        self.pose.hip + Vec2::from_angle(self.pose.lean).rotate(at)
    }

    pub fn head(&self, at: Vec2) -> Vec2 {
        self.body(HEAD + at)
    }

    /// The light goes out of one who is not there.
    fn ink(&self, pen: Pen) -> Pen {
        match self.flags.of(Group::Life) {
            Some(Status::Offline) => DIM.width(pen.width).fade(0.7 * pen.opacity),
            Some(Status::Dead) => pen.glow(0.0).fade(0.7),
            _ => pen,
        }
    }

    /// An opaque shape, so that it hides the limbs behind it.
    fn solid(&self, canvas: &mut Canvas, centre: Vec2, points: &[Vec2], pen: Pen) {
        canvas.fill(centre, points.iter().copied(), GLASS);
        canvas.fill(centre, points.iter().copied(), self.ink(pen.glow(0.0).fade(0.25)));
        canvas.outline(points.iter().copied(), self.ink(pen.width(2.5).glow(4.0)));
    }

    fn ball(&self, canvas: &mut Canvas, centre: Vec2, radius: f32, pen: Pen) {
        canvas.disc(centre, radius, GLASS);
        canvas.disc(centre, radius, self.ink(pen.glow(0.0).fade(0.14)));
        canvas.ring(centre, radius, self.ink(pen.width(2.5).glow(4.0)));
    }

    /// Two bones of `length`, with the joint bent to the side that the sign of `bend` gives.
    fn limb(&self, canvas: &mut Canvas, [from, to]: [Vec2; 2], length: f32, bend: f32, pen: Pen) {
        let slack = (length * length - from.distance_squared(to) / 4.0).max(0.0).sqrt();
        let joint = from.midpoint(to) + (to - from).normalize_or_zero().perp() * slack * bend;
        canvas.path([from, joint, to], self.ink(pen.width(5.0).glow(2.0)));
    }

    fn draw_leg(&self, canvas: &mut Canvas, side: usize) {
        let ankle = self.pose.feet[side] - Vec2::Y * 4.0;
        let outward = 1.0 - 2.0 * side as f32;
        let cross_legged = self.flags.has(Status::Meditating);
        let length = if cross_legged { 1.4 * LEG } else { 0.9 * LEG };
        let bend = if cross_legged { -outward } else { -1.0 };
        self.limb(canvas, [self.body(Vec2::X * 7.0 * outward), ankle], length, bend, BLUE);
        let toe = ankle + Vec2::from_angle(self.pose.lean.min(0.0)) * 11.0;
        canvas.line(ankle, toe, self.ink(ORANGE.width(8.0).glow(2.0)));
    }

    fn draw_arm(&self, canvas: &mut Canvas, side: usize) {
        let outward = 1.0 - 2.0 * side as f32;
        let shoulder = vec2(11.0 * outward, -42.0);
        let hand = self.pose.hands[side];
        let bend = if self.pose.speed > 0.5 { 1.0 } else { 0.5 * outward };
        self.limb(canvas, [shoulder, hand].map(|at| self.body(at)), ARM, bend, VIOLET);
        self.ball(canvas, self.body(hand), 5.5, CYAN);
    }

    fn flutter(&self) -> f32 {
        ops::sin(beat(self.tick, 14)) * self.pose.speed
    }

    fn draw_cloak(&self, canvas: &mut Canvas) {
        let wind = self.pose.speed;
        let hem = vec2(-29.0 - 3.0 * wind, 6.0 - 1.5 * wind + 0.5 * self.flutter());
        let cloak = [vec2(-13.0, -52.0), vec2(15.0, -52.0), vec2(27.0, 6.0), vec2(0.0, 11.0), hem];
        self.solid(canvas, self.body(Vec2::Y * -20.0), &cloak.map(|at| self.body(at)), VIOLET);
        for y in [-28.0, -12.0] {
            canvas.disc(self.body(vec2(7.0, y)), 2.2, self.ink(YELLOW.glow(2.0)));
        }
        // The scarf hangs at rest, and streams out behind at speed.
        let stream = Vec2::from_angle(PI * (0.68 + 0.05 * wind));
        let tail = (0..5).map(|knot| {
            let wave = ops::sin(beat(self.tick, 20) - knot as f32 * 1.3) * 0.2 * wind;
            vec2(-14.0, -47.0) + (stream * (7.0 + wind) + stream.perp() * wave) * knot as f32
        });
        let scarf = [vec2(17.0, -47.0), vec2(2.0, -44.0)].into_iter().chain(tail);
        canvas.path(scarf.map(|at| self.body(at)), self.ink(ORANGE.width(7.0).glow(2.0)));
    }

    fn draw_head(&self, canvas: &mut Canvas) {
        self.ball(canvas, self.head(Vec2::ZERO), HEAD_RADIUS, CYAN);
        let life = self.flags.of(Group::Life);
        let shake =
            self.refused.filter(|age| *age < 36).map_or(0.0, |age| ops::sin(age as f32 / 2.0));
        let facing = if life == Some(Status::Meditating) { 0.0 } else { 6.0 } + 5.0 * shake;
        let face = |x: f32, y: f32| self.head(vec2(facing + x, y));
        // An arc that sags by `sag`, or arches if that is negative.
        let arc = |x: f32, y: f32, half: f32, sag: f32| {
            [-1.0, -0.5, 0.0, 0.5, 1.0].map(|t: f32| face(x + half * t, y + sag * (0.5 - t * t)))
        };
        let line = self.ink(TEXT.width(2.2).glow(0.0));
        let fierce = self.flags.has(Status::Fighting);
        for side in [-1.0, 1.0] {
            let x = 10.0 * side;
            match life {
                Some(Status::Dead) => [-4.0, 4.0].into_iter().for_each(|slant| {
                    canvas.line(face(x - 4.0, 1.0 - slant), face(x + 4.0, 1.0 + slant), line);
                }),
                Some(Status::Meditating | Status::Offline) => {
                    canvas.path(arc(x, 2.0, 5.0, 3.5), line)
                }
                Some(Status::Revived) if !fierce => canvas.path(arc(x, 1.0, 5.0, -5.0), line),
                _ if self.tick.0 % 190 > 182 => canvas.path(arc(x, 2.0, 4.0, 0.0), line),
                _ => canvas.line(face(x, -2.0), face(x, 3.0), line.width(6.5)),
            }
            if fierce {
                canvas.line(face(x - 5.0 * side, -7.0), face(x + 5.0 * side, -11.0), line);
            }
            canvas.disc(face(1.6 * x, 11.0), 3.6, self.ink(PINK.glow(2.0).fade(0.55)));
        }
        match life {
            Some(Status::Dead | Status::Offline) => canvas.path(arc(0.0, 15.0, 4.0, -1.5), line),
            _ if fierce || self.flags.has(Status::Casting) => {
                canvas.ring(face(0.0, 15.0), 3.5, line)
            }
            _ => canvas.path(arc(0.0, 14.0, 6.0, 4.5), line),
        }
    }

    fn draw_hat(&self, canvas: &mut Canvas) {
        let sway = 2.0 * ops::sin(beat(self.tick, 130)) + 0.4 * self.flutter();
        let fold = vec2(-4.0 - 1.5 * self.pose.speed, -72.0);
        let tip = fold + vec2(-32.0 - self.pose.speed, 12.0 + sway);
        let crown =
            [vec2(-25.0, -20.0), vec2(-15.0, -54.0), fold, vec2(13.0, -52.0), vec2(25.0, -23.0)];
        let point = [crown[1], tip, fold].map(|at| self.head(at));
        self.solid(canvas, point[0], &point, VIOLET);
        self.solid(canvas, self.head(Vec2::Y * -36.0), &crown.map(|at| self.head(at)), VIOLET);
        let band = [vec2(-21.0, -29.0), vec2(21.0, -31.0)];
        canvas.path(band.map(|at| self.head(at)), self.ink(ORANGE.width(4.0).glow(0.0)));
        let brim = [vec2(-45.0, -14.0), vec2(-24.0, -20.0), vec2(24.0, -23.0), vec2(46.0, -20.0)];
        canvas.path(brim.map(|at| self.head(at)), self.ink(VIOLET.width(6.5).glow(4.0)));
        star(canvas, self.head(tip) + Vec2::Y * 6.0, 8.0, sway / 9.0, self.ink(YELLOW));
    }

    fn draw_sword(&self, canvas: &mut Canvas) {
        let hand = self.body(self.pose.hands[0]);
        let along = Vec2::from_angle(self.pose.blade + self.pose.lean);
        let at = |length: f32, width: f32| hand + along * length + along.perp() * width;
        let blade = [at(9.0, -4.0), at(54.0, -4.0), at(66.0, 0.0), at(54.0, 4.0), at(9.0, 4.0)];
        self.solid(canvas, at(30.0, 0.0), &blade, TEXT);
        canvas.line(at(8.0, -10.0), at(8.0, 10.0), YELLOW.width(4.0).glow(3.0));
    }
}

/// A filled star of five points.
pub fn star(canvas: &mut Canvas, centre: Vec2, radius: f32, turn: f32, pen: Pen) {
    let points = (0..10).map(|point| {
        let reach = if point % 2 == 0 { radius } else { 0.45 * radius };
        centre + Vec2::from_angle(turn + TAU * (point as f32 / 10.0 - 0.25)) * reach
    });
    canvas.fill(centre, points.clone(), pen);
    canvas.outline(points, pen.width(1.2).glow(3.0));
}

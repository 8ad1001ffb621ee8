//! The rules once more, on plain vectors and with no tricks. The tests hold the game to this, and
//! the benchmark runs its rivals' broad phases on it.

use std::f32::consts::TAU;

use glass_kit::{options::Value, prelude::*};

#[derive(Clone, Copy, Debug)]
pub struct Atom {
    pub at: Vec2,
    pub velocity: Vec2,
    /// Atoms are numbered in order of creation.
    pub serial: u32,
    pub clockwise: bool,
    pub dead: bool,
}

/// Finds the blues and reds that are closer than a reach, by their places in the lists, which it
/// may first put in any order.
pub type BroadPhase = fn(&mut [Atom], &mut [Atom], f32) -> Vec<(usize, usize)>;

pub struct Model {
    pub blues: Vec<Atom>,
    pub reds: Vec<Atom>,
    size: Vec2,
    angle: f32,
    reds_made: u32,
    sparks: Vec<(Vec2, Vec2)>,
    red_speed: f32,
    friction: f32,
    stop_speed: f32,
    spin: f32,
    triple_radius: f32,
    red_radius: f32,
}

impl Model {
    /// The start of a run of `classic` or `sandbox`.
    pub fn new(setup: &Setup) -> Self {
        let option = |name| match setup.options().value(name) {
            Some(Value::Decimal(number)) => *number,
            Some(Value::Whole(number)) => *number as f32,
            _ => 0.0,
        };
        let grows = setup.mode().name() == "sandbox";
        let scale = if grows { (option("atoms") / 180.0).max(1.0).sqrt() } else { 1.0 };
        let size = vec2(720.0, 480.0) * scale;
        let triple_radius = option("triple_radius");
        let room = Rect::from_corners(Vec2::splat(triple_radius), size - triple_radius);
        let mut random = Random::new(setup.seed().get());
        let speed = option("blue_speed");
        let blue = |serial| Atom {
            at: random.place(room),
            velocity: random.direction() * speed,
            clockwise: random.chance(0.5),
            serial,
            dead: false,
        };
        let blues = (0..option("atoms") as u32).map(blue).collect();
        let spark = |_| (random.place(room), random.direction());
        Self {
            blues,
            reds: Vec::new(),
            size,
            angle: 0.0,
            reds_made: 0,
            sparks: (0..option("sparks") as u32).map(spark).collect(),
            red_speed: option("red_speed"),
            friction: option("friction"),
            stop_speed: option("stop_speed"),
            spin: option("spin"),
            triple_radius,
            red_radius: option("red_radius"),
        }
    }

    pub fn tick(&mut self, broad_phase: BroadPhase, click: Option<Vec2>) {
        self.angle = (self.angle + self.spin) % TAU;
        self.blues.retain_mut(|blue| {
            step(blue, self.triple_radius, self.size);
            !blue.dead
        });
        self.reds.retain_mut(|red| {
            step(red, self.red_radius, self.size);
            red.velocity *= self.friction;
            !red.dead && red.velocity.length_squared() >= self.stop_speed * self.stop_speed
        });

        let reach = self.triple_radius + self.red_radius;
        let mut contacts = broad_phase(&mut self.blues, &mut self.reds, reach);
        contacts.sort_unstable_by_key(|&(b, r)| (self.blues[b].serial, self.reds[r].serial));
        let clockwise = Vec2::from_angle(self.angle);
        let mut splits = Vec::new();
        for (b, r) in contacts {
            let blue = &mut self.blues[b];
            let red = &mut self.reds[r];
            if !blue.dead && !red.dead {
                blue.dead = true;
                red.dead = true;
                let down = if blue.clockwise { clockwise.y } else { -clockwise.y };
                splits.push((blue.at, clockwise.with_y(down)));
            }
        }

        let margin = Vec2::splat(self.triple_radius);
        splits.extend(click.map(|at| (at.clamp(margin, self.size - margin), clockwise)));
        splits.append(&mut self.sparks);
        let sine = 0.75f32.sqrt();
        for (centre, heading) in splits {
            for third in [Vec2::X, vec2(-0.5, sine), vec2(-0.5, -sine)] {
                let outward = heading.rotate(third);
                self.reds.push(Atom {
                    at: centre + outward * (self.triple_radius / 2.0),
                    velocity: outward * self.red_speed,
                    serial: self.reds_made,
                    clockwise: false,
                    dead: false,
                });
                self.reds_made += 1;
            }
        }
    }

    /// The place and velocity of each living atom, as bits and sorted.
    pub fn bodies(&self) -> Vec<[u32; 4]> {
        let living = self.blues.iter().chain(&self.reds).filter(|atom| !atom.dead);
        sorted(living.map(|atom| (atom.at, atom.velocity)))
    }
}

/// The same as [`Model::bodies`], for the game. It keeps dead atoms far outside the field.
pub fn bodies(game: &Simulation) -> Vec<[u32; 4]> {
    // Through `world_mut`, the game would forget its forecast, and any fault in it.
    let mut atoms = game.world().try_query::<(&Position, &Velocity)>().unwrap();
    let living = atoms.iter(game.world()).filter(|(at, _)| at.x > -1000.0);
    sorted(living.map(|(at, velocity)| (at.0, velocity.0)))
}

fn sorted(bodies: impl Iterator<Item = (Vec2, Vec2)>) -> Vec<[u32; 4]> {
    let mut bits: Vec<_> = bodies.map(|(at, v)| [at.x, at.y, v.x, v.y].map(f32::to_bits)).collect();
    bits.sort_unstable();
    bits
}

#[inline]
fn step(atom: &mut Atom, radius: f32, size: Vec2) {
    let axis = |at: &mut f32, velocity: &mut f32, size: f32| {
        *at += *velocity;
        if *at < radius {
            *at = radius;
            *velocity = velocity.abs();
        } else if *at > size - radius {
            *at = size - radius;
            *velocity = -velocity.abs();
        }
    };
    axis(&mut atom.at.x, &mut atom.velocity.x, size.x);
    axis(&mut atom.at.y, &mut atom.velocity.y, size.y);
}

//! Sparks, ripples, floating scores, shake and flash. Each is a function of its cue and its age,
//! with random numbers of its own, so it rewinds with the game and cannot touch the rules.

use std::collections::VecDeque;

use bevy_math::Vec2;

use super::Frame;
use crate::{Random, Simulation, canvas::Canvas, cue::Cue, palette::Pen};

const MOST_EFFECTS: usize = 64;
const MOST_SPARKS_EACH: u32 = 48;
const LONGEST_TICKS: u32 = 54;
/// How far the strongest shake moves the screen, in screen pixels.
const SHAKE_REACH: f32 = 11.0;

/// Whether a cue is for the eye.
pub(super) fn shows(cue: &Cue) -> bool {
    !matches!(cue, Cue::Play(_) | Cue::Hum(_) | Cue::GoToLevel { .. })
}

#[derive(Clone)]
struct Effect {
    cue: Cue,
    born: u32,
    seed: u64,
}

#[derive(Clone, Default)]
pub(super) struct Effects(VecDeque<Effect>);

impl Effects {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn note(&mut self, simulation: &Simulation) {
        self.note_cues(simulation.now(), simulation.cues());
    }

    pub fn note_cues(&mut self, born: u32, cues: &[Cue]) {
        for (cue, place) in cues.iter().filter(|cue| shows(cue)).zip(0..) {
            let seed = u64::from(born) << 32 | place;
            self.0.push_back(Effect { cue: cue.clone(), born, seed });
        }
        let spent = self.0.partition_point(|effect| effect.born + LONGEST_TICKS < born);
        self.0.drain(..spent.max(self.0.len().saturating_sub(MOST_EFFECTS)));
    }

    /// Draws the game, and the effects over it.
    pub fn frame(&self, simulation: &Simulation, mut canvas: Canvas) -> Frame {
        simulation.draw(&mut canvas);
        let now = simulation.now();
        let field = canvas.field();
        let mut shake = 0f32;
        let mut flash = None;
        for effect in self.0.iter().filter(|effect| effect.born <= now) {
            let share = |ticks: u32| ((now - effect.born) as f32 / ticks as f32).min(1.0);
            match &effect.cue {
                &Cue::Burst { at, reach, sparks, pen } => {
                    let mut random = Random::new(effect.seed);
                    let age = share(42);
                    for _ in 0..sparks.min(MOST_SPARKS_EACH) {
                        spark(
                            &mut canvas,
                            field.apply(at),
                            reach * field.scale,
                            age,
                            pen,
                            &mut random,
                        );
                    }
                }
                &Cue::Ripple { at, reach, pen } if share(26) < 1.0 => {
                    let radius = reach * field.scale * ease_out(share(26));
                    canvas.ring(field.apply(at), radius, pen.fade(1.0 - share(26)));
                }
                Cue::Float { at, text, pen } => {
                    let age = share(LONGEST_TICKS);
                    let at = field.apply(*at) - Vec2::Y * 38.0 * ease_out(age);
                    canvas.text(at, 19.0, pen.fade(2.5 * (1.0 - age)), text).centred().bold();
                }
                Cue::Shake(strength) => shake = shake.max(strength.min(1.0) * (1.0 - share(16))),
                Cue::Flash(pen) if share(12) < 1.0 => {
                    flash = Some(pen.glow(0.0).fade(0.2 * (1.0 - share(12))));
                }
                _ => {}
            }
        }
        let shake = Random::new(now.into()).direction() * shake * SHAKE_REACH;
        Frame { canvas, machines: simulation.machines(), shake, flash }
    }
}

/// A streak that flies out, slows and fades.
fn spark(canvas: &mut Canvas, from: Vec2, reach: f32, age: f32, pen: Pen, random: &mut Random) {
    let flight = random.direction() * reach * random.between(0.3, 1.0);
    let age = age / random.between(0.5, 1.0);
    if age < 1.0 {
        let [tail, tip] = [(age - 0.09).max(0.0), age].map(|age| from + flight * ease_out(age));
        canvas.line(tail, tip, pen.width(1.8).glow(3.0).fade(1.6 * (1.0 - age)));
    }
}

fn ease_out(share: f32) -> f32 {
    let left = 1.0 - share;
    1.0 - left * left * left
}

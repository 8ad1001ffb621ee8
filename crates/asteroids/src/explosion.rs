//! Explosions: their sound, their sparks, and debris that fades. None of it touches the rules.

use bevy_ecs::prelude::*;
use glass_kit::{Player, prelude::*};

use crate::{flow::WRECK_TICKS, meteor::Meteor, saucer::Model};

const SOUND_LEVEL: f32 = 0.7;
const FADE_TICKS: u32 = 45;

/// What blew up.
#[derive(Clone, Copy, Debug)]
pub enum Debris {
    Meteor(Meteor),
    Saucer(Model),
    Mine,
    Comet,
    Ship { heading: f32, player: Player },
}

impl Debris {
    pub fn scale(self) -> f32 {
        match self {
            Self::Meteor(Meteor::Big) | Self::Ship { .. } => 1.0,
            Self::Meteor(Meteor::Medium) => 0.5,
            Self::Meteor(Meteor::Small) => 0.2,
            Self::Saucer(_) | Self::Comet => 0.8,
            Self::Mine => 0.6,
        }
    }

    pub fn pen(self) -> Pen {
        match self {
            Self::Meteor(meteor) => meteor.pen(),
            Self::Saucer(model) => model.pen(),
            Self::Mine => RED,
            Self::Comet => YELLOW,
            Self::Ship { player, .. } => player.pen(),
        }
    }
}

#[derive(Message, Clone, Copy, Debug)]
pub struct AddExplosion {
    pub of: Debris,
    pub at: Vec2,
    pub velocity: Vec2,
}

/// It keeps its own place, because a `Position` would put it in the checksum.
#[derive(Component, Clone, Debug)]
pub struct Explosion {
    pub of: Debris,
    pub at: Vec2,
    pub velocity: Vec2,
    pub age: u32,
}

impl Explosion {
    /// From 0, when it begins, to 1, when it has faded.
    pub fn progress(&self) -> f32 {
        let ticks = if matches!(self.of, Debris::Ship { .. }) { WRECK_TICKS } else { FADE_TICKS };
        self.age as f32 / ticks as f32
    }
}

pub fn declare(rules: &mut Rules) {
    rules.show::<Explosion>().message::<AddExplosion>();
}

pub fn add_explosions(
    mut commands: Commands,
    mut requests: MessageReader<AddExplosion>,
    mut cues: ResMut<Cues>,
) {
    for &AddExplosion { of, at, velocity } in requests.read() {
        commands.spawn((Name::new("Explosion"), Explosion { of, at, velocity, age: 0 }));
        let scale = of.scale();
        cues.burst(at, 30.0 + 110.0 * scale, 6 + (22.0 * scale) as u32, of.pen());
        let boom = Sound::Explosion.level(SOUND_LEVEL);
        match of {
            Debris::Meteor(Meteor::Big) => {
                cues.play(boom.pitch(0.85));
                cues.shake(0.25);
            }
            Debris::Meteor(Meteor::Medium) => cues.play(boom.pitch(1.25)),
            Debris::Meteor(Meteor::Small) => cues.play(boom.pitch(1.9)),
            Debris::Saucer(_) | Debris::Mine | Debris::Comet => {
                cues.play(boom);
                cues.play(Sound::Bonus);
                cues.shake(0.35);
            }
            Debris::Ship { .. } => {
                cues.play(Sound::Crash);
                cues.burst(at, 240.0, 40, ORANGE);
                cues.shake(0.8);
                cues.flash(RED);
            }
        }
    }
}

pub fn fade_explosions(mut commands: Commands, mut explosions: Query<(Entity, &mut Explosion)>) {
    for (entity, mut explosion) in &mut explosions {
        explosion.age += 1;
        if explosion.progress() >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}

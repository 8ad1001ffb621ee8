//! The player's red triple. It follows the pointer, touches nothing, and splits on a release.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    SPLIT,
    atom::{Kind, Spin, Turn},
    physics::Physics,
    reaction::Split,
};

#[derive(Component, Clone, Copy, Debug, Default, Serialize)]
pub struct TripleRed {
    /// How often it has split in this round.
    pub clicks: u32,
}

/// How often, and where, a mode lets the player split.
#[derive(Resource, Clone, Debug, Default)]
pub struct ClickLimits {
    /// Clicks in a round, if they are limited.
    pub clicks: Option<u32>,
    /// If there are any, a click must be in one.
    pub pads: Vec<Rect>,
    /// A click must be in none.
    pub barred: Vec<Rect>,
}

impl ClickLimits {
    pub fn has_clicks(&self, triple: &TripleRed) -> bool {
        self.clicks.is_none_or(|clicks| triple.clicks < clicks)
    }

    pub fn admits(&self, at: Vec2) -> bool {
        let inside = |areas: &[Rect]| areas.iter().any(|area| area.contains(at));
        (self.pads.is_empty() || inside(&self.pads)) && !inside(&self.barred)
    }
}

pub fn declare(rules: &mut Rules) {
    rules.track::<TripleRed>().show::<ClickLimits>().setup(spawn).checksum(digest);
}

fn spawn(mut commands: Commands, physics: Res<Physics>) {
    commands.spawn((Name::new("TripleRed"), TripleRed::default(), Position(physics.size / 2.0)));
}

/// Gestures are taken in order, so a split is where the pointer was at the release.
pub fn follow_pointer_and_split(
    input: Res<Input>,
    physics: Res<Physics>,
    turn: Res<Turn>,
    limits: Res<ClickLimits>,
    score: Res<Score>,
    player: Single<(&mut Position, &mut TripleRed)>,
    mut splits: MessageWriter<Split>,
    mut cues: ResMut<Cues>,
) {
    let (mut at, mut triple) = player.into_inner();
    let room = physics.room(physics.triple_radius);
    for gesture in input.gestures() {
        match *gesture {
            Gesture::Point(pointer) => at.0 = pointer.clamp(room.min, room.max),
            Gesture::Release(action) if action == SPLIT => {
                if score.outcome.is_some() || !limits.has_clicks(&triple) {
                    continue;
                }
                if limits.admits(at.0) {
                    triple.clicks = triple.clicks.saturating_add(1);
                    let heading = turn.heading(Spin::Clockwise);
                    splits.write(Split { at: at.0, heading, kind: Kind::Plain });
                    cues.ripple(at.0, 60.0, RED);
                } else {
                    cues.play(Sound::Refuse);
                }
            }
            _ => {}
        }
    }
}

/// `Position` cannot be tracked as a component, since a million atoms have it too.
fn digest(at: Single<&Position, With<TripleRed>>) -> Checksum {
    Checksum::of(&at.0)
}

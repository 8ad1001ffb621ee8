//! The fleet's fire: up to three bombs in the air, of which one is aimed.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    cannon::{self, Cannon},
    field::{GROUND, from_the_top, overlap},
    fleet::{self, BERTH, InRanks, Invader},
    flow::{Flow, FlowSignal},
    formation::Formations,
    shot::{self, Shots},
    wave::Wave,
};

pub const BOMBS: Tunable<u32> =
    Tunable::whole("bombs", 3, 0, 12).about("How many of the fleet's bombs can be in the air");
pub const BOMB_SPEED: Tunable<f32> = Tunable::decimal("bomb_speed", 1.3, 0.5, 3.0)
    .about("How far a bomb falls in a tick of the first wave");

/// Longer than a tick's fall, so that a bomb cannot pass through anything.
pub const BOMB_SIZE: Vec2 = vec2(3.0, 6.0);
const SPEED_GAIN_A_WAVE: f32 = 0.07;
const FIRST_RELOAD_TICKS: u32 = 48;
const RELOAD_GAIN_A_WAVE: u32 = 3;
/// Between the bombs of a volley, and the extra wait after its last.
const VOLLEY_TICKS: u32 = 5;
const VOLLEY_REST_TICKS: u32 = 80;
/// A new cannon has this long to get its bearings.
const TRUCE_TICKS: u32 = 60;
/// How far an aimed bomb can lean: sideways pixels for each one down.
const MOST_LEAN: f32 = 0.3;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Bomb {
    /// Thrown at the cannon by the invader that is most nearly above it.
    Aimed,
    /// Let fall from any column.
    Stray,
}

#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct BombBay {
    /// Ticks until the next bomb is ready.
    reload: u32,
}

pub type Bombs<'w, 's> = Query<'w, 's, (Entity, &'static Position), With<Bomb>>;

pub fn in_order(bombs: &Bombs) -> Vec<(Entity, Rect)> {
    from_the_top(bombs, BOMB_SIZE)
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Bomb>().track::<Velocity>().state(BombBay::default());
}

pub fn new_bomb(bomb: Bomb, at: Vec2, velocity: Vec2) -> impl Bundle {
    (Name::new("Bomb"), bomb, Position(at), Velocity(velocity), HitShape::Box(BOMB_SIZE))
}

pub fn hold_fire(mut bay: ResMut<BombBay>) {
    bay.reload = TRUCE_TICKS;
}

pub fn drop_bombs(
    options: Res<Options>,
    wave: Res<Wave>,
    formations: Res<Formations>,
    invaders: Query<(&Invader, &Position), InRanks>,
    cannons: Query<&Position, With<Cannon>>,
    bombs: Query<&Bomb>,
    mut bay: ResMut<BombBay>,
    mut random: ResMut<Random>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    bay.reload = if invaders.is_empty() { TRUCE_TICKS } else { bay.reload.saturating_sub(1) };
    let room = options.get(BOMBS).saturating_sub(bombs.count() as u32);
    if bay.reload > 0 || room == 0 {
        return;
    }
    bay.reload = FIRST_RELOAD_TICKS - RELOAD_GAIN_A_WAVE * wave.hardness();
    if formations.of_wave(wave.number).fires_volleys {
        bay.reload = if room > 1 { VOLLEY_TICKS } else { bay.reload + VOLLEY_REST_TICKS };
    }

    let front = fleet::front_rank(invaders);
    let speed = options.get(BOMB_SPEED) + SPEED_GAIN_A_WAVE * wave.hardness() as f32;
    let cannons = cannon::places(cannons);
    let may_aim = !cannons.is_empty() && bombs.iter().all(|bomb| *bomb != Bomb::Aimed);
    let (bomb, from, lean) = if may_aim && (room == 1 || random.chance(0.5)) {
        let cannon = match cannons[..] {
            [only] => only,
            _ => cannons[random.below(cannons.len() as u32) as usize],
        };
        let off = |at: &Vec2| (at.x - cannon.x).abs();
        let from = front.into_iter().min_by(|a, b| off(a).total_cmp(&off(b)));
        let from = from.expect("an empty fleet holds its fire");
        let lean = (cannon.x - from.x) / (cannon::HOME.y - from.y - BERTH.y / 2.0).max(1.0);
        (Bomb::Aimed, from, lean.clamp(-MOST_LEAN, MOST_LEAN))
    } else {
        (Bomb::Stray, front[random.below(front.len() as u32) as usize], 0.0)
    };
    commands.spawn(new_bomb(bomb, from + Vec2::Y * BERTH.y / 2.0, vec2(lean, 1.0) * speed));
    cues.play(Sound::Zap.pitch(if bomb == Bomb::Aimed { 1.25 } else { 0.85 }).level(0.4));
}

pub fn fly_bombs(
    mut bombs: Query<(Entity, &mut Position, &Velocity), With<Bomb>>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    for (bomb, mut at, velocity) in &mut bombs {
        at.0 += velocity.0;
        if at.y + BOMB_SIZE.y / 2.0 > GROUND {
            commands.entity(bomb).despawn();
            cues.burst(vec2(at.x, GROUND), 8.0, 6, ORANGE);
        }
    }
}

pub fn shoot_down_bombs(
    shots: Shots,
    bombs: Bombs,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    let mut bombs = in_order(&bombs);
    for (shot, area) in shot::in_order(&shots) {
        if let Some(index) = bombs.iter().rposition(|(_, bomb)| overlap(area, *bomb)) {
            commands.entity(bombs.remove(index).0).despawn();
            commands.entity(shot).despawn();
            cues.play(Sound::Pop);
            cues.burst(area.center(), 12.0, 10, YELLOW);
        }
    }
}

pub fn one_that_strikes(cannon: Rect, bombs: &Bombs) -> Option<Entity> {
    in_order(bombs).into_iter().find(|(_, area)| overlap(*area, cannon)).map(|(bomb, _)| bomb)
}

pub fn strike_cannon(
    bombs: Bombs,
    cannon: Single<(&Position, &HitShape), With<Cannon>>,
    mut flow: MessageWriter<Signal<Flow>>,
) {
    let (at, shape) = *cannon;
    if one_that_strikes(shape.bounds(at.0), &bombs).is_some() {
        flow.write(Signal(FlowSignal::CannonHit));
    }
}

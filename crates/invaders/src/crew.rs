//! The two players of `together`. Each has cannons and points of their own, and one who has lost
//! them all is back with the next wave, if the other holds out.

use bevy_ecs::prelude::*;
use glass_kit::{Contest, Player, prelude::*};
use serde::Serialize;

use crate::{
    bomb::{self, Bombs},
    cannon::{self, Cannon, FIRE, HOME},
    craft::CraftHit,
    diver,
    fleet::Flying,
    flow::{EXTRA_LIFE_POINTS, Flow, FlowSignal, LIVES, WRECK_TICKS},
    shot::InvaderHit,
};

/// A new cannon cannot be hit for this long, since the bombs have not stopped for it.
const GRACE_TICKS: u32 = 90;

#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Crew(pub [Gunner; 2]);

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Gunner {
    /// The cannon in play counts as one.
    pub lives: u32,
    has_had_extra_life: bool,
    /// Ticks until the next cannon comes.
    wait: u32,
    pub grace: u32,
}

/// Each starts under an outer shield.
fn home(player: Player) -> Vec2 {
    HOME + Vec2::X * if player == Player::One { -75.0 } else { 75.0 }
}

pub fn declare(rules: &mut Rules) {
    rules.state(Crew::default()).state(Contest::first_to(1)).track::<Player>().report(report_lives);
}

fn report_lives(InMut(report): InMut<Report>, crew: Res<Crew>) {
    for player in Player::BOTH {
        report.field_of(player, "lives", crew.0[player].lives);
    }
}

pub fn muster(
    options: Res<Options>,
    mut crew: ResMut<Crew>,
    mut contest: ResMut<Contest>,
    mut score: ResMut<Score>,
    mut commands: Commands,
) {
    contest.go_on(&mut score);
    for player in Player::BOTH {
        crew.0[player] = Gunner { lives: options.get(LIVES), ..Gunner::default() };
        commands.spawn(cannon::new_cannon(player, home(player)));
    }
}

pub fn ask_to_move_on(
    input: Res<Input>,
    flow: Single<&Machine<Flow>>,
    mut contest: ResMut<Contest>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut cues: ResMut<Cues>,
) {
    if flow.state() == Flow::WaitForNewGame && input.pressed_by_either(FIRE) {
        cues.play(Sound::Start);
        signals.write(Signal(FlowSignal::Start));
    } else if contest.both_are_ready(&input, FIRE, &mut cues) {
        signals.write(Signal(FlowSignal::BothReady));
    }
}

pub fn strike_cannons(
    cannons: Query<(Entity, &Player, &Position, &HitShape), With<Cannon>>,
    bombs: Bombs,
    divers: Query<&Position, With<Flying>>,
    mut crew: ResMut<Crew>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    for (cannon, &player, at, shape) in &cannons {
        let gunner = &mut crew.0[player];
        let body = shape.bounds(at.0);
        let bomb = bomb::one_that_strikes(body, &bombs);
        if gunner.grace > 0 || (bomb.is_none() && !diver::any_rams(body, divers)) {
            continue;
        }
        // One bomb may strike both.
        if let Some(bomb) = bomb {
            commands.entity(bomb).try_despawn();
        }
        commands.entity(cannon).despawn();
        cannon::explode(player, at.0, &mut cues);
        gunner.lives -= 1;
        gunner.wait = WRECK_TICKS;
    }
}

pub fn replace_cannons(
    cannons: Query<&Player, With<Cannon>>,
    mut crew: ResMut<Crew>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    for player in Player::BOTH {
        let gunner = &mut crew.0[player];
        gunner.wait = gunner.wait.saturating_sub(1);
        gunner.grace = gunner.grace.saturating_sub(1);
        if gunner.lives > 0 && gunner.wait == 0 && cannons.iter().all(|owner| *owner != player) {
            gunner.grace = GRACE_TICKS;
            commands.spawn(cannon::new_cannon(player, home(player)));
            cues.play(Sound::Warp.level(0.6));
            cues.ripple(home(player), 24.0, player.pen());
        }
    }
    if crew.0.iter().all(|gunner| gunner.lives == 0 && gunner.wait == 0) {
        signals.write(Signal(FlowSignal::NoLifeLeft));
    }
}

pub fn bring_back_the_fallen(mut crew: ResMut<Crew>) {
    for gunner in &mut crew.0 {
        gunner.lives = gunner.lives.max(1);
    }
}

pub fn share_out_points(
    mut invaders: MessageReader<InvaderHit>,
    mut crafts: MessageReader<CraftHit>,
    mut contest: ResMut<Contest>,
    mut crew: ResMut<Crew>,
    mut cues: ResMut<Cues>,
) {
    for hit in invaders.read() {
        contest.add_points(hit.by, hit.points().into());
    }
    for hit in crafts.read() {
        contest.add_points(hit.by, hit.prize.into());
    }
    for player in Player::BOTH {
        let gunner = &mut crew.0[player];
        if contest.points(player) >= EXTRA_LIFE_POINTS && !gunner.has_had_extra_life {
            gunner.has_had_extra_life = true;
            gunner.lives += 1;
            cues.play(Sound::ExtraLife);
            cues.float(home(player) - Vec2::Y * 50.0, player.pen(), "EXTRA CANNON");
        }
    }
}

pub fn end_game(
    mut crew: ResMut<Crew>,
    mut contest: ResMut<Contest>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    *crew = Crew::default();
    contest.end_together();
    score.outcome = Some(Outcome::Lost);
    cues.play(Sound::GameOver);
}

//! Tests of the rules, with the few ways of looking and arranging that they share.

mod arcade;
mod autopilot;
mod fire;
mod formations;
mod march;
mod together;

use bevy_ecs::prelude::*;
use glass_kit::{Player, prelude::*};

use crate::{
    cannon::FIRE,
    fleet::{self, Fleet, Invader, March},
    flow::Flow,
    game,
};

/// A game that has just begun.
fn started(options: &[(&str, u32)]) -> Simulation {
    let with = |setup: Setup, (name, value): &(&str, u32)| setup.with(name, value).unwrap();
    let mut run = Simulation::new(&options.iter().fold(Setup::new(&game()), with));
    run.tap(FIRE);
    run.tick();
    assert_eq!(state::<Flow>(&mut run), Flow::InGame);
    run
}

/// The same, with a fleet that holds its fire.
fn peaceful() -> Simulation {
    started(&[("bombs", 0)])
}

/// Makes a shot that will be `at` this place after the next tick's flight.
fn shoot_at(run: &mut Simulation, at: Vec2) {
    let at = at + Vec2::Y * crate::shot::SHOT_SPEED;
    run.world_mut().spawn(crate::shot::new_shot(at, Player::One));
}

fn bomb_at(run: &mut Simulation, at: Vec2) {
    run.world_mut().spawn(crate::bomb::new_bomb(crate::bomb::Bomb::Stray, at, Vec2::Y * 1.3));
}

fn all<C: Component>(run: &mut Simulation) -> Vec<(Entity, Vec2)> {
    let world = run.world_mut();
    let mut query = world.query_filtered::<(Entity, &Position), With<C>>();
    query.iter(world).map(|(entity, at)| (entity, at.0)).collect()
}

fn state<S: MachineState>(run: &mut Simulation) -> S {
    let world = run.world_mut();
    world.query::<&Machine<S>>().single(world).unwrap().state()
}

fn corner(run: &mut Simulation) -> Vec2 {
    all::<Fleet>(run)[0].1
}

fn extent(run: &mut Simulation) -> Rect {
    let places: Vec<_> = all::<Invader>(run).into_iter().map(|(_, at)| Position(at)).collect();
    fleet::extent(&places).unwrap()
}

/// Ticks until `done`, and says how many it took.
fn until(run: &mut Simulation, mut done: impl FnMut(&mut Simulation) -> bool) -> u32 {
    let ticks = (1..=20_000).find(|_| {
        run.tick();
        done(run)
    });
    ticks.expect("it never happened")
}

fn next_turn(run: &mut Simulation) -> March {
    let before: March = state(run);
    until(run, |run| state::<March>(run) != before);
    state(run)
}

fn remove_invaders(run: &mut Simulation, doomed: impl Fn(&Invader) -> bool) {
    for (entity, _) in all::<Invader>(run) {
        if doomed(run.world().get(entity).unwrap()) {
            run.world_mut().despawn(entity);
        }
    }
}

//! Tests of the rules, with the few ways of looking and arranging that they share.

mod autopilot;
mod dealing;
mod early;
mod falling;
mod finesse;
mod flow;
mod goals;
mod handling;
mod hands;
mod rain;
mod scoring;
mod steering;
mod versus;

use bevy_ecs::prelude::*;
use bevy_math::ivec2;
use glass_kit::{Player, prelude::*};

use crate::{
    flow::Flow,
    game,
    grid::{Block, Grid, ROWS},
    piece::{Kind, Piece},
    scoring::Tally,
    steer::*,
};

fn setup(mode: &str, options: &[(&str, &str)]) -> Setup {
    let setup = Setup::of_mode(&game(), mode).unwrap();
    options.iter().fold(setup, |setup, (name, value)| setup.with(name, value).unwrap())
}

/// A run whose first piece has just appeared.
fn started(setup: &Setup) -> Simulation {
    let mut run = Simulation::new(setup);
    until(&mut run, |run| flow(run) == Flow::Playing);
    run
}

fn marathon(options: &[(&str, &str)]) -> Simulation {
    started(&setup("marathon", options))
}

/// These pieces, with no gravity.
fn practice(queue: &str) -> Simulation {
    marathon(&[("gravity", "false"), ("soft_drop_rate", "0"), ("queue", queue)])
}

/// Replaces the grid with these rows, which stand on the floor.
fn lay_out(run: &mut Simulation, rows: &[&str]) {
    lay_out_for(Player::One, run, rows);
}

fn lay_out_for(player: Player, run: &mut Simulation, rows: &[&str]) {
    let mut grid = Grid::default();
    for (y, row) in (ROWS - rows.len() as i32..).zip(rows) {
        for (x, _) in (0..).zip(row.chars()).filter(|(_, letter)| *letter != '.') {
            grid.fill(ivec2(x, y), Block::PartOf(Kind::O));
        }
    }
    let world = run.world_mut();
    let mut wells = world.query::<(&Player, &mut Grid)>();
    *wells.iter_mut(world).find(|(owner, _)| **owner == player).unwrap().1 = grid;
}

/// Taps each action in a tick of its own.
fn play(run: &mut Simulation, actions: &[Action]) {
    for action in actions {
        run.tap(*action);
        run.tick();
    }
}

/// Ticks until `done`, and says how many it took.
fn until(run: &mut Simulation, mut done: impl FnMut(&mut Simulation) -> bool) -> u32 {
    let ticks = (1..=50_000).find(|_| {
        run.tick();
        done(run)
    });
    ticks.expect("it never happened")
}

fn the<C: Component + Clone>(run: &mut Simulation) -> C {
    let world = run.world_mut();
    world.query::<&C>().single(world).unwrap().clone()
}

fn flow(run: &mut Simulation) -> Flow {
    the::<Machine<Flow>>(run).state()
}

fn piece(run: &mut Simulation) -> Piece {
    the(run)
}

/// A part of the only well.
fn part<C: Component>(run: &Simulation) -> &C {
    run.world().try_query::<&C>().unwrap().single(run.world()).unwrap()
}

fn grid(run: &Simulation) -> &Grid {
    part(run)
}

fn tally(run: &Simulation) -> &Tally {
    part(run)
}

fn lowest_rows(run: &Simulation, count: usize) -> Vec<String> {
    grid(run).text().split_off(ROWS as usize - count)
}

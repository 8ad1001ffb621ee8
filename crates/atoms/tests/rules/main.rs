//! The rules of Atoms, tested through the game's public face.

mod classic;
mod forecast;
mod kernel;
mod model;
mod puzzle;
mod sandbox;

use std::fmt::Display;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

const SPLIT: Action = Action::new("split", "", &[]);
const RESTART: Action = Action::new("restart", "", &[]);

fn setup(mode: &str, options: &[(&str, &dyn Display)]) -> Setup {
    let setup = Setup::of_mode(&glass_atoms::game(&[]), mode).unwrap();
    options.iter().fold(setup, |setup, (name, value)| setup.with(name, value).unwrap())
}

/// Runs one tick, with a click in it.
fn click(game: &mut Simulation, at: Vec2) {
    game.point(at);
    game.tap(SPLIT);
    game.tick();
}

fn count(game: &mut Simulation, field: &str) -> u64 {
    game.report()[field].as_u64().unwrap()
}

/// The place and velocity of each atom that the inspector calls `name`, by its entity.
fn named(game: &mut Simulation, name: &str) -> Vec<(Entity, Vec2, Vec2)> {
    let mut atoms = game.world_mut().query::<(Entity, &Name, &Position, Option<&Velocity>)>();
    (atoms.iter(game.world()).filter(|atom| atom.1.as_str() == name))
        .map(|(entity, _, at, velocity)| (entity, at.0, velocity.map_or(Vec2::ZERO, |v| v.0)))
        .collect()
}

fn shows(game: &mut Simulation, text: &str) -> bool {
    game.picture().texts().any(|(line, ..)| line.contains(text))
}

//! The rules, each under its own name. `Bench` sets a scene; from there on, only input acts.

mod arcade;
mod autopilot;
mod duel;
mod flow;
mod gear;
mod hazards;
mod meteors;
mod picture;
mod ship;

use std::ops::{Deref, DerefMut};

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use glass_kit::{
    Player,
    cue::{Cue, Note},
    prelude::*,
};

use crate::{
    FIRE,
    flow::Flow,
    gear::Gear,
    hit::{Serial, Side},
    meteor::{Meteor, MeteorSpawner},
    ship::Ship,
    shot::AddShot,
    tally::Tally,
};

const MODES: [&str; 2] = ["classic", "arcade"];
/// A place far from every scene.
const ASIDE: Vec2 = vec2(200.0, 600.0);

struct Bench(Simulation);

impl Deref for Bench {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        &self.0
    }
}

impl DerefMut for Bench {
    fn deref_mut(&mut self) -> &mut Simulation {
        &mut self.0
    }
}

impl Bench {
    /// A run in `GetReady`.
    fn ready(mode: &str, seed: u64, options: &[(&str, &str)]) -> Self {
        let setup = Setup::of_mode(&crate::game(), mode).unwrap().seeded(seed);
        let setup =
            options.iter().fold(setup, |setup, (name, value)| setup.with(name, value).unwrap());
        let mut bench = Self(Simulation::new(&setup));
        bench.tick();
        bench
    }

    /// A run about to have its first `Playing` tick, with no shield up.
    fn playing(mode: &str, seed: u64, options: &[(&str, &str)]) -> Self {
        let mut bench = Self::ready(mode, seed, options);
        bench.tap_fire();
        assert_eq!(bench.state(), Flow::Playing);
        bench.end_grace();
        bench
    }

    fn end_grace(&mut self) {
        if let Some(mut gear) = self.world_mut().get_resource_mut::<Gear>() {
            gear.grace = 0;
        }
    }

    fn gear(&mut self) -> Mut<'_, Gear> {
        self.world_mut().resource_mut()
    }

    /// The same with only one meteor, at rest and out of the way, which keeps the round going.
    fn quiet(mode: &str, options: &[(&str, &str)]) -> Self {
        let mut bench = Self::playing(mode, 1, options);
        bench.remove::<Meteor>();
        bench.meteor(Meteor::Small, ASIDE, Vec2::ZERO);
        bench
    }

    fn tap_fire(&mut self) {
        self.tap(FIRE);
        self.tick();
    }

    fn remove<C: Component>(&mut self) {
        let world = self.world_mut();
        for entity in world.query_filtered::<Entity, With<C>>().iter(world).collect::<Vec<_>>() {
            world.despawn(entity);
        }
    }

    fn meteor(&mut self, meteor: Meteor, at: Vec2, velocity: Vec2) {
        let add = move |mut spawner: MeteorSpawner| spawner.add(meteor, at, velocity);
        self.world_mut().run_system_once(add).unwrap();
    }

    /// A shot that is made, and first moves, in the next tick.
    fn shot(&mut self, by: Side, at: Vec2, velocity: Vec2) {
        self.world_mut().write_message(AddShot { by, at, velocity });
    }

    fn put_ship(&mut self, at: Vec2, velocity: Vec2) {
        let world = self.world_mut();
        let ship = world.query_filtered::<Entity, With<Ship>>().single(world).unwrap();
        world.entity_mut(ship).insert((Position(at), Velocity(velocity)));
    }

    fn set_points(&mut self, points: u64) {
        self.world_mut().resource_mut::<Score>().points = points;
    }

    /// The place and velocity of everything that has a `C`, oldest first.
    fn all<C: Component>(&mut self) -> Vec<(Vec2, Vec2)> {
        let world = self.world_mut();
        let mut bodies = world.query_filtered::<(&Serial, &Position, &Velocity), With<C>>();
        bodies.iter(world).sort::<&Serial>().map(|(_, at, velocity)| (at.0, velocity.0)).collect()
    }

    fn meteors(&mut self) -> Vec<Meteor> {
        let world = self.world_mut();
        let mut meteors = world.query::<(&Serial, &Meteor)>();
        meteors.iter(world).sort::<&Serial>().map(|(_, meteor)| *meteor).collect()
    }

    fn state(&mut self) -> Flow {
        let world = self.world_mut();
        world.query::<&Machine<Flow>>().single(world).unwrap().state()
    }

    fn lives(&self) -> u32 {
        self.world().resource::<Tally>().lives
    }

    /// Ticks until the flow is in `state`.
    #[track_caller]
    fn wait_for(&mut self, state: Flow, most_ticks: u32) {
        let deadline = self.now() + most_ticks;
        while self.state() != state {
            assert!(self.now() < deadline, "still {:?}, not {state:?}", self.state());
            self.tick();
        }
    }

    /// The last tick's note of this sound.
    fn heard(&self, sound: Sound) -> Option<Note> {
        self.cues().iter().find_map(|cue| match cue {
            Cue::Play(note) | Cue::Hum(note) if note.sound == sound => Some(*note),
            _ => None,
        })
    }

    fn shows(&mut self, words: &str) -> bool {
        self.picture().texts().any(|(text, ..)| text.contains(words))
    }
}

//! The sync test: does a run go on from a snapshot just as it would have without one?

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;

use super::fuzzer::Fuzzer;
use crate::{
    Simulation,
    cue::Cues,
    names::with_entities_named,
    objects::{CROWD, object_archetypes},
    replay::{Replay, Run},
};

/// How many ticks of other input are played and then undone.
const DETOUR_TICKS: u32 = 8;

/// Plays a replay twice over. Before each tick, one of the two takes a snapshot, plays eight ticks of
/// random input, and goes back.
pub struct SyncTest {
    straight: Run,
    rolled_back: Run,
    fuzzer: Fuzzer,
}

/// The first difference that a [`SyncTest`] found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the sync test fails at tick {tick}: {what} {how}")]
#[non_exhaustive]
pub struct Desync {
    /// The tick after which it showed.
    pub tick: u32,
    /// The type's name, or else `the checksum` or `the picture`.
    pub what: String,
    how: String,
}

impl SyncTest {
    /// A test that has yet to run its first tick.
    pub fn new(replay: &Replay) -> Self {
        Self {
            straight: Run::of(replay.clone()),
            rolled_back: Run::of(replay.clone()),
            fuzzer: Fuzzer::new(replay.setup().seed().get()),
        }
    }

    /// Tests the replay's next tick.
    pub fn tick(&mut self) -> Result<(), Desync> {
        let simulation = self.rolled_back.simulation_mut();
        let snapshot = simulation.snapshot().map_err(|undeclared| Desync {
            tick: simulation.now(),
            what: undeclared.0,
            how: "was never declared, so a snapshot cannot copy it".to_owned(),
        })?;
        for _ in 0..DETOUR_TICKS {
            self.fuzzer.play(simulation, 0.5);
            simulation.tick();
        }
        simulation.restore(&snapshot);

        self.straight.tick();
        self.rolled_back.tick();
        match difference(self.straight.simulation(), self.rolled_back.simulation()) {
            None => Ok(()),
            Some((what, [straight, rolled_back])) => Err(Desync {
                tick: self.straight.now(),
                what,
                how: format!(
                    "differs after a rollback: {rolled_back}, and not {straight}. Look for a `Local`, an \
                     `Entity` that is kept without `#[entities]`, or a rule that depends on the order of a query"
                ),
            }),
        }
    }

    /// Tests all of a replay.
    pub fn run(replay: &Replay) -> Result<(), Desync> {
        let mut test = Self::new(replay);
        (0..replay.ticks()).try_for_each(|_| test.tick())
    }
}

/// What differs, and how each has it.
fn difference(straight: &Simulation, rolled_back: &Simulation) -> Option<(String, [String; 2])> {
    let both = [straight, rolled_back];
    let checksums = both.map(Simulation::checksum);
    // A crowd is gone through only to name what the checksum has found.
    let most_alike = if checksums[0] == checksums[1] { CROWD } else { u32::MAX };
    let [mut first, mut second] = both.map(|simulation| values_by_type(simulation, most_alike));
    // A game's own types come after the kit's, and tell more.
    for (place, known) in straight.services.known.iter().enumerate().rev() {
        let values =
            [&mut first, &mut second].map(|values| values.remove(&place).unwrap_or_default());
        if let Some(values) = first_unlike(values) {
            return Some((known.name.clone(), values));
        }
    }
    if checksums[0] != checksums[1] {
        return Some(("the checksum".to_owned(), checksums.map(|sum| sum.to_string())));
    }
    let cues =
        both.map(|simulation| simulation.cues().iter().map(|cue| format!("{cue:?}")).collect());
    if let Some(cues) = first_unlike(cues) {
        return Some(("Cues".to_owned(), cues));
    }
    let pictures = both.map(Simulation::picture);
    if pictures[0] == pictures[1] {
        return None;
    }
    let marks = pictures.map(|picture| picture.in_words());
    first_unlike(marks).map(|marks| ("the picture".to_owned(), marks))
}

/// The values of each declared type, by its place among those.
fn values_by_type(simulation: &Simulation, most_alike: u32) -> BTreeMap<usize, Vec<String>> {
    let world = &simulation.world;
    // An `Entity` may differ, as long as it stands for the same kind of object.
    let name = |entity: Entity| {
        let is_there = world.entities().contains_spawned(entity);
        if is_there { simulation.name(entity) } else { "something gone".to_owned() }
    };
    let objects = object_archetypes(world).filter(|archetype| archetype.len() <= most_alike);
    let objects = objects.flat_map(|archetype| archetype.entities()).map(|row| row.id());
    let resources = world.resource_entities().iter().map(|(_, entity)| entity);
    // These are compared one by one, in any order.
    let cues = world.component_id::<Cues>();
    let mut values: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for holder in objects.chain(resources).map(|entity| world.entity(entity)) {
        for (place, known) in simulation.services.known.iter().enumerate() {
            if holder.contains_id(known.id) && Some(known.id) != cues {
                values
                    .entry(place)
                    .or_default()
                    .extend((known.debug)(holder).map(|it| with_entities_named(&it, name)));
            }
        }
    }
    values
}

/// The order of objects is no difference.
fn first_unlike(mut lists: [Vec<String>; 2]) -> Option<[String; 2]> {
    if lists[0] == lists[1] {
        return None;
    }
    lists.iter_mut().for_each(|list| list.sort());
    let place = (0..lists[0].len().max(lists[1].len()))
        .find(|it| lists[0].get(*it) != lists[1].get(*it))?;
    Some(lists.map(|list| {
        list.get(place).map_or("nothing".to_owned(), |it| it.chars().take(300).collect())
    }))
}

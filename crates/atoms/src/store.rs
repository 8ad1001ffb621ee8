//! How atoms lie in the ECS: one table of blues and one of reds, handled a column at a time.
//!
//! No atom is ever despawned or changes its components, so it keeps its row, and the blues' rows
//! are in order of creation. A dead red's entity serves for the next red that is thrown.

use bevy_ecs::{change_detection::ContiguousMut, prelude::*, system::SystemParam};
use glass_kit::prelude::*;

use crate::{
    atom::{NOWHERE, NewBlue, Red, TripleBlue, is_alive},
    kernel::{Bodies, fetch},
    physics::Physics,
    reaction::{Split, Tally},
};

/// When the reds' table is full it grows by this many rows more than are needed.
const RED_ROWS_AHEAD: usize = 512;

pub fn declare(rules: &mut Rules) {
    rules.resource(RedRows::default()).show::<TripleBlue>().show::<Red>().checksum(digest);
}

/// Which rows of the reds' table are taken.
#[derive(Resource, Clone, Debug, Default)]
pub struct RedRows {
    /// No red is alive in this row or beyond.
    used: usize,
    /// Rows before `used` whose red is dead.
    free: Vec<u32>,
}

/// Whether the atoms carry a `Name` and a `HitShape` for the inspector; a crowd cannot afford them.
#[derive(Resource, Clone)]
pub struct Labelled;

fn spawn<B>(world: &mut World, radius: f32, atoms: impl Iterator<Item = B>)
where
    B: Bundle<Effect = ()>,
{
    if world.contains_resource::<Labelled>() {
        world.spawn_batch(atoms.map(|atom| (atom, Name::default(), HitShape::Circle(radius))));
    } else {
        world.spawn_batch(atoms);
    }
}

/// A bundle of the three columns.
#[derive(Bundle)]
struct Atom<C: Component>(Position, Velocity, C);

/// Adds blues to the field.
pub fn spawn_blues(world: &mut World, blues: impl ExactSizeIterator<Item = NewBlue>) {
    world.resource_mut::<Tally>().blues += blues.len() as u32;
    let radius = world.resource::<Physics>().triple_radius;
    let atom = |blue: NewBlue| Atom(Position(blue.at), Velocity(blue.velocity), blue.triple);
    spawn(world, radius, blues.map(atom));
}

/// Adds dead reds, ready to be thrown.
pub fn spawn_spare_reds(world: &mut World, count: u32) {
    let radius = world.resource::<Physics>().red_radius;
    let spare = |_| Atom(Position(NOWHERE), Velocity(Vec2::ZERO), Red::default());
    spawn(world, radius, (0..count).map(spare));
}

/// Makes sure that there is a dead red for each that this tick's splits will throw.
pub fn stock_reds(mut commands: Commands, mut splits: MessageReader<Split>, mut reds: Reds) {
    let needed: usize = splits.read().map(|split| split.kind.throws().len()).sum();
    let reds = reds.rows();
    let spare = reds.reds.len() - reds.rows.used + reds.rows.free.len();
    // These are the next to be used.
    reds.rows.free.iter().rev().take(needed).for_each(|row| reds.fetch(*row));
    if needed > spare {
        let count = (needed - spare + RED_ROWS_AHEAD) as u32;
        commands.queue(move |world: &mut World| spawn_spare_reds(world, count));
    }
}

type Columns<C> = (&'static mut Position, &'static mut Velocity, &'static mut C);

/// A table's columns as plain slices. Nothing asks which atoms changed, so that is not recorded.
fn columns<'a, C, F>(query: &'a mut Query<Columns<C>, F>) -> (Bodies<'a>, &'a mut [C])
where
    C: Component<Mutability = bevy_ecs::component::Mutable>,
    F: bevy_ecs::query::ArchetypeFilter,
{
    fn slice<T>(column: ContiguousMut<'_, T>) -> &mut [T] {
        ContiguousMut::bypass_change_detection_split(column).0
    }
    let table = query.contiguous_iter_mut().expect("atoms are stored in tables").next();
    table.map_or_else(Default::default, |(places, velocities, atoms)| {
        (Bodies { places: slice(places), velocities: slice(velocities) }, slice(atoms))
    })
}

/// The blues, for a system that changes them.
#[derive(SystemParam)]
pub struct Blues<'w, 's>(Query<'w, 's, Columns<TripleBlue>, Without<Red>>);

impl Blues<'_, '_> {
    pub fn rows(&mut self) -> BlueTable<'_> {
        let (bodies, triples) = columns(&mut self.0);
        BlueTable { bodies, triples }
    }
}

pub struct BlueTable<'a> {
    pub bodies: Bodies<'a>,
    triples: &'a mut [TripleBlue],
}

impl BlueTable<'_> {
    pub fn get(&mut self, row: u32) -> (Vec2, &mut TripleBlue) {
        (self.bodies.places[row as usize].0, &mut self.triples[row as usize])
    }

    /// As [`Bodies::fetch`].
    pub fn fetch(&self, row: u32) {
        self.bodies.fetch(row as usize);
        fetch(&self.triples[row as usize]);
    }

    pub fn kill(&mut self, row: u32) {
        self.bodies.put(row as usize, NOWHERE, Vec2::ZERO);
    }

    /// Brings every blue back to life as the next of `blues`, and returns how many there are.
    pub fn respawn(&mut self, blues: impl Iterator<Item = NewBlue>) -> u32 {
        for (row, blue) in (0..self.triples.len()).zip(blues) {
            self.bodies.put(row, blue.at, blue.velocity);
            self.triples[row] = blue.triple;
        }
        self.triples.len() as u32
    }
}

/// The reds, for a system that changes them.
#[derive(SystemParam)]
pub struct Reds<'w, 's> {
    query: Query<'w, 's, Columns<Red>, Without<TripleBlue>>,
    rows: ResMut<'w, RedRows>,
}

impl Reds<'_, '_> {
    pub fn rows(&mut self) -> RedTable<'_> {
        if self.rows.free.len() == self.rows.used {
            self.rows.free.clear();
            self.rows.used = 0;
        }
        let (bodies, reds) = columns(&mut self.query);
        RedTable { bodies, reds, rows: &mut self.rows }
    }
}

pub struct RedTable<'a> {
    bodies: Bodies<'a>,
    reds: &'a mut [Red],
    rows: &'a mut RedRows,
}

impl RedTable<'_> {
    /// The rows in which a red may be alive.
    pub fn in_use(&mut self) -> Bodies<'_> {
        let Bodies { places, velocities } = &mut self.bodies;
        let used = self.rows.used;
        Bodies { places: &mut places[..used], velocities: &mut velocities[..used] }
    }

    /// As [`Bodies::fetch`].
    pub fn fetch(&self, row: u32) {
        self.bodies.fetch(row as usize);
        fetch(&self.reds[row as usize]);
    }

    pub fn is_alive(&self, row: u32) -> bool {
        is_alive(self.bodies.places[row as usize].0)
    }

    pub fn serial(&self, row: u32) -> u32 {
        self.reds[row as usize].serial
    }

    /// Returns its row.
    pub fn add(&mut self, red: Red, at: Vec2, velocity: Vec2) -> u32 {
        let row = self.rows.free.pop().map_or(self.rows.used, |row| row as usize);
        self.rows.used = self.rows.used.max(row + 1);
        self.reds[row] = red;
        self.bodies.put(row, at, velocity);
        row as u32
    }

    pub fn kill(&mut self, row: u32) {
        self.bodies.put(row as usize, NOWHERE, Vec2::ZERO);
        self.free(row);
    }

    /// Lets the next red have the row of one that is dead.
    pub fn free(&mut self, row: u32) {
        self.rows.free.push(row);
    }

    pub fn kill_all(&mut self) {
        (0..self.rows.used).for_each(|row| self.bodies.put(row, NOWHERE, Vec2::ZERO));
        *self.rows = RedRows::default();
    }
}

/// One table's columns, to read. They include the dead.
pub struct Crowd<'a, C> {
    pub entities: &'a [Entity],
    pub places: &'a [Position],
    pub velocities: &'a [Velocity],
    pub atoms: &'a [C],
}

impl<'a, C> Crowd<'a, C> {
    /// The place, velocity and component of each atom in `area`.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = (Vec2, Vec2, &'a C)> {
        let Self { places, velocities, atoms, .. } = *self;
        (crate::kernel::rows_within(places, area))
            .map(move |row| (places[row].0, velocities[row].0, &atoms[row]))
    }
}

type Seen<C> = (Entity, &'static Position, &'static Velocity, &'static C);

/// All atoms, for a system that only looks.
#[derive(SystemParam)]
pub struct Atoms<'w, 's> {
    blues: Query<'w, 's, Seen<TripleBlue>>,
    reds: Query<'w, 's, Seen<Red>>,
    rows: Res<'w, RedRows>,
}

impl Atoms<'_, '_> {
    pub fn blues(&self) -> Crowd<'_, TripleBlue> {
        crowd(&self.blues, usize::MAX)
    }

    pub fn reds(&self) -> Crowd<'_, Red> {
        crowd(&self.reds, self.rows.used)
    }
}

fn crowd<'a, C: Component>(query: &'a Query<Seen<C>>, most: usize) -> Crowd<'a, C> {
    let table = query.contiguous_iter().expect("atoms are stored in tables").next();
    let (entities, places, velocities, atoms) = table.unwrap_or_default();
    Crowd { entities, places: &places[..places.len().min(most)], velocities, atoms }
}

/// Covers every living atom. A red counts by its serial, so its row does not matter.
fn digest(atoms: Atoms) -> Checksum {
    fn sum<C>(crowd: Crowd<C>, identity: impl Fn(usize, &C) -> u64) -> u64 {
        let bits = |pair: Vec2| u64::from(pair.x.to_bits()) << 32 | u64::from(pair.y.to_bits());
        let stir = |sum: u64, word: u64| {
            let product = (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            product ^ (product >> 32)
        };
        let living = crowd.places.iter().enumerate().filter(|(_, at)| is_alive(at.0));
        let digests = living.map(|(row, at)| {
            let words =
                [identity(row, &crowd.atoms[row]), bits(at.0), bits(*crowd.velocities[row])];
            words.into_iter().fold(1, stir)
        });
        digests.fold(0, u64::wrapping_add)
    }
    let blues = sum(atoms.blues(), |row, triple| (row as u64) << 32 | u64::from(triple.code()));
    Checksum::of(&(blues, sum(atoms.reds(), |_, red| red.serial.into())))
}

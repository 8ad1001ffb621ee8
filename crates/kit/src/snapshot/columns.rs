//! Copies of one component of all the objects in an archetype.
//!
//! This file reads and writes Bevy's storage directly. Through the safe `get` and `insert`, one
//! object at a time, a copy is far slower and cannot keep the marks that `Added` and `Changed` read.

#![expect(unsafe_code, reason = "each use has its safety argument")]

use std::{
    alloc::Layout,
    cell::UnsafeCell,
    iter::repeat_n,
    marker::PhantomData,
    ops::{Deref, Range},
    ptr::{NonNull, slice_from_raw_parts_mut},
};

use bevy_ecs::{
    archetype::{Archetype, ArchetypeId},
    bundle::{BundleScratch, BundleWriter},
    change_detection::Tick,
    component::{ComponentId, ComponentInfo},
    prelude::*,
    ptr::OwningPtr,
};
use bevy_math::Vec2;

use super::packed::Packed;
use crate::{messages::Renaming, objects::CROWD};

/// Copies one type of component. Make one with [`Copier::of`].
#[derive(Clone, Copy)]
pub(crate) struct Copier(fn(&World, &Archetype) -> Box<dyn Values>);

impl Copier {
    pub fn of<C: Component + Clone>() -> Self {
        Self(copy_values::<C>)
    }

    /// For a component that is one vector, which in a crowd can be packed.
    pub fn of_vector<C: Vector>() -> Self {
        Self(copy_vectors::<C>)
    }
}

/// One component of each object in an archetype, in the order of its rows.
pub(super) struct Column {
    pub id: ComponentId,
    values: Box<dyn Values>,
    /// When they were added, and when changed. Neighbours are mostly alike, so each is for a run of rows.
    ticks: [Vec<(usize, Tick)>; 2],
}

trait Values: Send + Sync {
    fn bytes(&self) -> usize;
    fn write_back(&self, world: &mut World, archetype: ArchetypeId, renaming: &mut Renaming);
    /// # Safety
    /// `id` is this type's in the world that `writer` will write to.
    unsafe fn push_row(&self, row: usize, id: ComponentId, writer: &mut BundleWriter);
}

impl Column {
    /// Nothing if it has no copier, and is not a mere marker.
    pub fn copy(
        world: &mut World,
        archetype: ArchetypeId,
        id: ComponentId,
        copier: Option<Copier>,
    ) -> Option<Self> {
        let archetype = &world.archetypes()[archetype];
        let values = match copier {
            Some(copier) => copier.0(world, archetype),
            None => Box::new(Marker::of(world.components().get_info(id)?)?),
        };
        let mut ticks = [Vec::new(), Vec::new()];
        visit_ticks(world, archetype, id, |cells| {
            for (runs, cells) in ticks.iter_mut().zip(cells) {
                // SAFETY: the world is borrowed exclusively.
                add_runs(runs, unsafe { &*as_plain(cells) });
            }
        });
        Some(Self { id, values, ticks })
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.values.bytes()
            + self.ticks.iter().map(|runs| size_of_val(runs.as_slice())).sum::<usize>()
    }

    /// Overwrites the archetype's rows, which are those that were copied.
    pub fn write_back(&self, world: &mut World, archetype: ArchetypeId, renaming: &mut Renaming) {
        self.values.write_back(world, archetype, renaming);
        let mut ticks = self
            .ticks
            .each_ref()
            .map(|runs| runs.iter().flat_map(|(rows, tick)| repeat_n(*tick, *rows)));
        visit_ticks(world, &world.archetypes()[archetype], self.id, |cells| {
            for (ticks, cells) in ticks.iter_mut().zip(cells) {
                // SAFETY: the world is borrowed exclusively.
                for (place, tick) in unsafe { &mut *as_plain(cells) }.iter_mut().zip(ticks) {
                    *place = tick;
                }
            }
        });
    }
}

fn add_runs(runs: &mut Vec<(usize, Tick)>, ticks: &[Tick]) {
    let mut add = |rows, tick| match runs.last_mut() {
        Some((count, last)) if *last == tick => *count += rows,
        _ => runs.push((rows, tick)),
    };
    for chunk in ticks.chunks(256) {
        // With no early way out, this compares many at once.
        if chunk.iter().fold(true, |alike, tick| alike & (tick.get() == chunk[0].get())) {
            add(chunk.len(), chunk[0]);
        } else {
            chunk.iter().for_each(|tick| add(1, *tick));
        }
    }
}

/// Gives an entity one row of all these columns at once, so that it passes through no other
/// archetype on its way. They must have been copied from its world.
pub(super) fn insert_row(
    mut entity: EntityWorldMut,
    columns: &[Column],
    row: usize,
    scratch: &mut BundleScratch,
) {
    let mut writer = scratch.writer();
    for column in columns {
        // SAFETY: `Simulation::restore` has checked that the snapshot is of this world.
        unsafe { column.values.push_row(row, column.id, &mut writer) };
    }
    if !writer.is_empty() {
        // SAFETY: the same.
        unsafe { writer.write(&mut entity) };
    }
}

fn as_plain<T>(cells: &[UnsafeCell<T>]) -> *mut [T] {
    slice_from_raw_parts_mut(UnsafeCell::raw_get(cells.as_ptr()), cells.len())
}

/// Whether an archetype's objects are the first rows of its table, in their order. Archetypes that
/// differ only in sparse components share a table.
fn is_in_table_order(world: &World, archetype: &Archetype) -> bool {
    if archetype.len() > CROWD {
        return world
            .archetypes()
            .iter()
            .filter(|it| it.table_id() == archetype.table_id())
            .count()
            == 1;
    }
    archetype.entities().iter().enumerate().all(|(row, object)| object.table_row().index() == row)
}

/// Visits the rows of its table that an archetype has, in its own order: all at once if it can.
fn visit_rows(world: &World, archetype: &Archetype, mut visit: impl FnMut(Range<usize>)) {
    if is_in_table_order(world, archetype) {
        return visit(0..archetype.len() as usize);
    }
    for row in archetype.entities().iter().map(|object| object.table_row().index()) {
        visit(row..row + 1);
    }
}

fn visit_ticks(
    world: &World,
    archetype: &Archetype,
    id: ComponentId,
    mut visit: impl FnMut([&[UnsafeCell<Tick>]; 2]),
) {
    let table = &world.storages().tables[archetype.table_id()];
    let in_table = table.get_added_ticks_slice_for(id).zip(table.get_changed_ticks_slice_for(id));
    if let Some((added, changed)) = in_table {
        visit_rows(world, archetype, |rows| visit([&added[rows.clone()], &changed[rows]]));
    } else if let Some(set) = world.storages().sparse_sets.get(id) {
        for object in archetype.entities() {
            let cells = set.get_added_tick(object.id()).zip(set.get_changed_tick(object.id()));
            let (added, changed) = cells.expect("its archetype has the component");
            visit([added, changed].map(std::slice::from_ref));
        }
    }
}

/// Visits the places of the objects' `C`.
fn visit_values<C: Component>(
    world: &World,
    archetype: &Archetype,
    mut visit: impl FnMut(*mut [C]),
) {
    let Some(id) = world.component_id::<C>() else { return };
    let table = &world.storages().tables[archetype.table_id()];
    // SAFETY: `id` is that of `C`.
    if let Some(cells) = unsafe { table.get_data_slice_for::<C>(id) } {
        visit_rows(world, archetype, |rows| visit(as_plain(&cells[rows])));
    } else if let Some(set) = world.storages().sparse_sets.get(id) {
        for object in archetype.entities() {
            let place = set.get(object.id()).expect("its archetype has the component");
            visit(slice_from_raw_parts_mut(place.as_ptr().cast(), 1));
        }
    }
}

fn copy_values<C: Component + Clone>(world: &World, archetype: &Archetype) -> Box<dyn Values> {
    let mut values = Vec::with_capacity(archetype.len() as usize);
    // SAFETY: each place holds a `C`, and nothing can change it while the world is borrowed.
    visit_values(world, archetype, |places: *mut [C]| {
        values.extend_from_slice(unsafe { &*places })
    });
    Box::new(values)
}

impl<C: Component + Clone> Values for Vec<C> {
    fn bytes(&self) -> usize {
        size_of_val(self.as_slice())
    }

    fn write_back(&self, world: &mut World, archetype: ArchetypeId, renaming: &mut Renaming) {
        let mut values = self.iter();
        visit_values(world, &world.archetypes()[archetype], |places: *mut [C]| {
            // SAFETY: each place holds a `C`, and the world is borrowed exclusively.
            for (place, value) in unsafe { &mut *places }.iter_mut().zip(&mut values) {
                place.clone_from(value);
                C::map_entities(place, renaming);
            }
        });
    }

    unsafe fn push_row(&self, row: usize, id: ComponentId, writer: &mut BundleWriter) {
        // SAFETY: the caller has seen to `id`.
        unsafe { push_value(self[row].clone(), id, writer) }
    }
}

/// [`Position`](crate::Position) or [`Velocity`](crate::Velocity).
pub(crate) trait Vector: Component + Copy + Deref<Target = Vec2> + From<Vec2> {}

impl<C: Component + Copy + Deref<Target = Vec2> + From<Vec2>> Vector for C {}

struct Vectors<C>(Packed, PhantomData<C>);

fn copy_vectors<C: Vector>(world: &World, archetype: &Archetype) -> Box<dyn Values> {
    if archetype.len() <= CROWD {
        return copy_values::<C>(world, archetype);
    }
    let mut rows = Vec::new();
    visit_values(world, archetype, |places: *mut [C]| rows.push(places));
    match rows[..] {
        // SAFETY: each place holds a `C`, and nothing can change it while the world is borrowed.
        [all] => Box::new(Vectors::<C>(Packed::new(unsafe { &*all }, |it| **it), PhantomData)),
        _ => copy_values::<C>(world, archetype),
    }
}

impl<C: Vector> Values for Vectors<C> {
    fn bytes(&self) -> usize {
        self.0.bytes()
    }

    fn write_back(&self, world: &mut World, archetype: ArchetypeId, renaming: &mut Renaming) {
        if !is_in_table_order(world, &world.archetypes()[archetype]) {
            let mut values =
                vec![C::from(Vec2::ZERO); world.archetypes()[archetype].len() as usize];
            self.0.unpack(&mut values, C::from);
            return values.write_back(world, archetype, renaming);
        }
        visit_values(world, &world.archetypes()[archetype], |places: *mut [C]| {
            // SAFETY: each place holds a `C`, and the world is borrowed exclusively.
            self.0.unpack(unsafe { &mut *places }, C::from);
        });
    }

    /// Any value will do until it is written back.
    unsafe fn push_row(&self, _: usize, id: ComponentId, writer: &mut BundleWriter) {
        // SAFETY: the caller has seen to `id`.
        unsafe { push_value(C::from(Vec2::ZERO), id, writer) }
    }
}

/// # Safety
/// As for [`Values::push_row`].
unsafe fn push_value<C: Component>(value: C, id: ComponentId, writer: &mut BundleWriter) {
    // SAFETY: it is a `C`, and the caller has seen to `id`.
    OwningPtr::make(value, |value| unsafe {
        writer.push_component_by_id(id, value, Layout::new::<C>())
    });
}

/// A component that holds nothing, such as `struct Ball;`. It needs no declaration to be copied.
pub(crate) struct Marker(Layout);

impl Marker {
    pub fn of(info: &ComponentInfo) -> Option<Self> {
        (info.layout().size() == 0 && info.drop().is_none()).then_some(Self(info.layout()))
    }
}

impl Values for Marker {
    fn bytes(&self) -> usize {
        0
    }

    fn write_back(&self, _: &mut World, _: ArchetypeId, _: &mut Renaming) {}

    unsafe fn push_row(&self, _: usize, id: ComponentId, writer: &mut BundleWriter) {
        let aligned = NonNull::new(std::ptr::without_provenance_mut(self.0.align()));
        // SAFETY: any aligned pointer is a value of a type that has no size and nothing to drop.
        unsafe {
            let value = OwningPtr::new(aligned.expect("no alignment is zero"));
            writer.push_component_by_id(id, value, self.0);
        }
    }
}

//! Finds the squares that overlap, and tells whoever has asked to hear of that pair.

use std::fmt;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use super::{Hidden, Square};

/// Written in every tick that two squares overlap. Touching edges do not count.
#[derive(Message, Clone, Copy)]
pub struct Collision {
    pub pair: [Square; 2],
    pub overlap: Rect,
}

impl fmt::Debug for Collision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [one, other] = self.pair;
        let size = self.overlap.size();
        write!(f, "Collision({one:?}, {other:?}, {} × {})", size.x, size.y)
    }
}

/// Whether a listener wants to hear more.
#[derive(Clone, Copy, PartialEq)]
pub enum Afterwards {
    Stay,
    Leave,
}

/// A function to call when a pair collides. It may change anything, [`Listeners`] included.
#[derive(Clone, Copy, Serialize)]
pub struct Listener {
    /// No two have the same.
    pub name: &'static str,
    pair: [Square; 2],
    pub calls: u32,
    #[serde(skip)]
    hear: fn(&mut World, Collision) -> Afterwards,
}

impl Listener {
    pub fn new(
        name: &'static str,
        pair: [Square; 2],
        hear: fn(&mut World, Collision) -> Afterwards,
    ) -> Self {
        Self { name, pair, calls: 0, hear }
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({} calls)", self.name, self.calls)
    }
}

/// They are called in this order.
#[derive(Resource, Clone, Debug, Serialize)]
pub struct Listeners(pub Vec<Listener>);

impl Listeners {
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|listener| listener.name != name);
    }
}

pub fn check_collisions(
    squares: Query<(&Square, &Position, &HitShape), Without<Hidden>>,
    mut collisions: MessageWriter<Collision>,
) {
    for [one, other] in squares.iter_combinations() {
        let (square, at, shape) = one;
        let (other_square, other_at, other_shape) = other;
        let overlap = shape.bounds(at.0).intersect(other_shape.bounds(other_at.0));
        if !overlap.is_empty() {
            let mut pair = [*square, *other_square];
            // The query's order changes when a square is hidden and shown again.
            pair.sort_by_key(|square| *square as u8);
            collisions.write(Collision { pair, overlap });
        }
    }
}

/// Walks a copy of the list. Walking the list itself by index would skip the listener that
/// follows one that is removed on the way.
pub fn tell_listeners(world: &mut World) {
    let messages = world.resource::<Messages<Collision>>();
    let collisions: Vec<_> = messages.iter_current_update_messages().copied().collect();
    for collision in collisions {
        let [one, other] = collision.pair;
        for Listener { name, pair, hear, .. } in world.resource::<Listeners>().0.clone() {
            let mut listeners = world.resource_mut::<Listeners>();
            let still_there = listeners.0.iter_mut().find(|listener| listener.name == name);
            let is_interested = pair == [one, other] || pair == [other, one];
            let Some(listener) = still_there.filter(|_| is_interested) else { continue };
            listener.calls = listener.calls.saturating_add(1);
            if hear(world, collision) == Afterwards::Leave {
                world.resource_mut::<Listeners>().remove(name);
            }
        }
    }
}

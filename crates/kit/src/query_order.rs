//! Keeps the order in which queries meet archetypes as it is in stored replays.
//!
//! That order follows from the archetypes' numbers, and each resource takes one. So the kit must add
//! no resource to a world, and must make the archetypes that Bevy's schedules and messages would.

use bevy_ecs::{message::MessageRegistry, prelude::*};

pub(crate) fn as_a_message_is_declared(world: &mut World) {
    world.init_resource::<MessageRegistry>();
}

pub(crate) fn before_the_set_up(world: &mut World) {
    world.init_resource::<MessageRegistry>();
    world.init_resource::<Schedules>();
}

/// This makes the archetype of a resource that has been taken out.
pub(crate) fn before_the_first_tick(world: &mut World) {
    world.resource_scope(|_, _: Mut<MessageRegistry>| {});
}

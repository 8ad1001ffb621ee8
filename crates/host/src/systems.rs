//! The order of the host's work in a frame.

use bevy::prelude::*;

/// The parts of the host's work in `Update`, in their order. An app's systems can go between them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum HostSystems {
    /// The devices' messages become this frame's [`InputEvent`](crate::devices::InputEvent)s.
    Listen,
    /// Cabinets obey their commands, take their input, tick, and trigger their events.
    Play,
    /// Pictures and sounds go out.
    Present,
}

//! What all of a scene's actors share.

use std::fmt;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use super::{
    meaning::{KindId, MessageId},
    script::Script,
};

/// The state of the scene as a whole.
#[derive(Resource, Clone, Debug, Serialize)]
pub struct Show {
    /// The value of each of the scene's counters.
    pub counters: Vec<i32>,
    /// Why the scene has stopped, if it has. An edit starts it again.
    pub stopped: Option<String>,
    /// The messages that were sent in the last tick, and are heard in this one.
    pub(super) arriving: Vec<Letter>,
    /// Those that are sent in this tick, each only once.
    pub(super) posted: Vec<Letter>,
    /// The top left corner of the view.
    pub(super) corner: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Letter {
    pub from: KindId,
    pub to: Option<KindId>,
    pub message: MessageId,
}

/// A message between actors, for the inspector's log.
#[derive(Message, Clone)]
pub(super) struct ActorMessage(String);

impl fmt::Debug for ActorMessage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Show {
    pub(super) fn starting(script: &Script) -> Self {
        Self {
            counters: script.scene.counters.iter().map(|counter| counter.start).collect(),
            stopped: None,
            arriving: Vec::new(),
            posted: Vec::new(),
            corner: Vec2::ZERO,
        }
    }
}

/// The mediator: no actor knows who hears it.
pub(super) fn pass_on_messages(
    mut show: ResMut<Show>,
    mut log: MessageWriter<ActorMessage>,
    script: Res<Script>,
) {
    show.arriving = std::mem::take(&mut show.posted);
    for letter in &show.arriving {
        let name = |kind: KindId| script.scene.kinds[kind].name();
        let message = &script.messages[letter.message];
        log.write(ActorMessage(format!(
            "{} tells {}: {message}",
            name(letter.from),
            letter.to.map_or("all", name)
        )));
    }
}

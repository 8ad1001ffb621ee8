//! What a system touches, and why it could not run.

use std::sync::Arc;

use bevy_ecs::{
    component::ComponentId,
    prelude::*,
    query::Access,
    system::{RunSystemError, SystemParamValidationError},
};

use crate::{
    mistake::{Mistake, Mistakes},
    names::short_name,
};

/// What a system's parameters say that it touches.
#[derive(Clone)]
pub(crate) struct Reach {
    pub name: Arc<str>,
    /// With its modules.
    pub path: Arc<str>,
    pub access: Access,
    /// It takes the whole `World`, so `access` says nothing.
    pub is_exclusive: bool,
    pub has_commands: bool,
}

impl Reach {
    pub(super) fn of<S: System + ?Sized>(system: &mut S, world: &mut World) -> Self {
        let access = system.initialize(world).combined_access().clone();
        let path = system.name().as_string();
        Self {
            name: short_name(&path).into(),
            path: path.into(),
            access,
            is_exclusive: system.is_exclusive(),
            has_commands: system.has_deferred(),
        }
    }

    /// Whether it can change a component or a resource, directly or by a command.
    pub fn may_change(&self, id: ComponentId) -> bool {
        self.is_exclusive || self.has_commands || self.access.has_write(id)
    }

    /// The mistake that kept it from running, if the game can go on without it.
    fn excuse(&self, error: &RunSystemError, world: &World) -> Option<Vec<Mistake>> {
        match error {
            RunSystemError::Skipped(skipped) => {
                Some(self.single_mistake(skipped).into_iter().collect())
            }
            RunSystemError::Failed(failure) => {
                failure.downcast_ref::<SystemParamValidationError>()?;
                Some(self.undeclared_messages(world)).filter(|mistakes| !mistakes.is_empty())
            }
        }
    }

    /// `If` and `Populated` skip a system on purpose.
    fn single_mistake(&self, skipped: &SystemParamValidationError) -> Option<Mistake> {
        let system = self.name.to_string();
        // Without its lifetimes and an empty filter, it reads as the author wrote it.
        let single = short_name(&skipped.param.as_string()).replace(' ', "").replace("'_,", "");
        let single = single.replace(",()>", ">").replace(',', ", ");
        if !single.starts_with("Single<") {
            None
        } else if skipped.message.starts_with("Multiple") {
            Some(Mistake::SingleMatchesSeveral { system, single })
        } else {
            Some(Mistake::SingleMatchesNone { system, single })
        }
    }

    fn undeclared_messages(&self, world: &World) -> Vec<Mistake> {
        let used = self.access.try_reads_and_writes().into_iter().flat_map(|ids| ids.iter());
        let absent = used.filter(|id| !world.contains_resource_by_id(*id));
        let message = |id| {
            let name = short_name(&world.components().get_name(id)?.as_string());
            Some(name.strip_prefix("Messages<")?.strip_suffix('>')?.to_owned())
        };
        absent
            .filter_map(message)
            .map(|name| Mistake::UndeclaredMessage(name).or_stray_signal())
            .collect()
    }

    /// Takes note of why it did not run, and panics if that is more than a mistake.
    pub(super) fn explain(&self, error: &RunSystemError, world: &World, mistakes: &Mistakes) {
        let Some(found) = self.excuse(error, world) else {
            panic!("{} failed: {error}\nA resource is declared with `rules.state(..)`.", self.name);
        };
        for mistake in found {
            mistakes.note(mistake);
        }
    }
}

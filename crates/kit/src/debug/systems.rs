//! What is known of each system without running it.

use bevy_ecs::component::ComponentId;

use super::source::{self, Excerpt};
use crate::{Simulation, names::component_name};

/// What one system of a tick can touch, by its parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SystemInfo {
    /// Its name.
    pub name: String,
    /// The run conditions that it is under.
    pub conditions: Vec<String>,
    /// The components, resources and messages that it only reads.
    pub reads: Vec<String>,
    /// Those that it can change or send. `Commands` and the whole `World` count as such.
    pub writes: Vec<String>,
    /// Its text, if the game offers its source.
    pub source: Option<Excerpt>,
}

impl Simulation {
    /// The names of the systems of a tick, in the order that they run.
    pub fn systems(&self) -> Vec<String> {
        self.roster.iter().map(|(reach, _)| reach.name.to_string()).collect()
    }

    /// More about the one at this place among those.
    pub fn system(&self, place: usize) -> Option<SystemInfo> {
        let (reach, conditions) = self.roster.get(place)?;
        let name = |id: ComponentId| {
            let message = self.post.types.iter().find(|message| message.id == id);
            message.map_or_else(
                || component_name(id, &self.world),
                |it| format!("{} messages", it.name),
            )
        };
        let used = reach.access.try_reads_and_writes().into_iter().flat_map(|ids| ids.iter());
        let (written, read): (Vec<_>, Vec<_>) = used.partition(|id| reach.access.has_write(*id));
        let mut reads: Vec<_> = read.into_iter().map(name).collect();
        let mut writes: Vec<_> = written.into_iter().map(name).collect();
        if reach.access.has_read_all() {
            reads.push("the whole World".to_owned());
        }
        if reach.is_exclusive {
            writes.push("the whole World".to_owned());
        } else if reach.has_commands {
            writes.push("Commands".to_owned());
        }
        Some(SystemInfo {
            name: reach.name.to_string(),
            conditions: conditions
                .iter()
                .map(|condition| condition_name(&condition.name))
                .collect(),
            reads,
            writes,
            source: source::find(self.setup().game().source_files(), &reach.path),
        })
    }
}

/// The condition of [`Rules::on_enter`](crate::Rules::on_enter) has a long type, and says little.
fn condition_name(name: &str) -> String {
    if name.starts_with("on_enter") { "on_enter".to_owned() } else { name.to_owned() }
}

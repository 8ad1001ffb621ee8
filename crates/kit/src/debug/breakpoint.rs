//! Things to stop at.

use std::{fmt, sync::Arc};

use super::{
    line::{Line, LineKind},
    subject::{Field, Subject},
};
use crate::{
    ObjectId, Simulation,
    machine::{Chart, ChartMachine},
};

/// Something to stop at, after the tick in which it happens. `Display` says what.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Breakpoint {
    /// A machine with this chart enters the state at this place in it.
    Enters(Arc<Chart>, usize),
    /// It takes this arrow.
    Takes(Arc<Chart>, usize),
    /// A message of the type with this name is written.
    Sent(Arc<str>),
    /// An object of this name is spawned.
    Spawned(Arc<str>),
    /// One is removed.
    Despawned(Arc<str>),
    /// This object, which has this label, comes or goes.
    ComesOrGoes(ObjectId, String),
    /// This field, of the thing with this label, gets another value.
    Changes(Field, String),
    /// It reaches or crosses this value, from either side.
    Passes(Field, String, f64),
}

/// What a breakpoint compares before and after a tick.
#[derive(PartialEq)]
pub(crate) enum Reading {
    None,
    Text(String),
    Number(f64),
    IsThere,
    /// How many are in each state, where objects carry no machine.
    Counts(Vec<u32>),
}

impl Breakpoint {
    /// The one that stops at each line like this one, if there is such a one.
    pub fn like(line: &Line) -> Option<Self> {
        match line.kind {
            LineKind::Message => Some(Self::Sent(line.topic.clone())),
            LineKind::Spawn => Some(Self::Spawned(line.topic.clone())),
            LineKind::Despawn => Some(Self::Despawned(line.topic.clone())),
            LineKind::Score => {
                let field = Field {
                    subject: Subject::Resource("Score".into()),
                    path: "Score.points".into(),
                };
                Some(Self::Changes(field, String::new()))
            }
            LineKind::Input | LineKind::Change => None,
        }
    }

    /// The object that it is about, whose number means nothing in another run.
    pub fn object(&self) -> Option<ObjectId> {
        match self {
            Self::ComesOrGoes(object, _)
            | Self::Changes(Field { subject: Subject::Object(object), .. }, _)
            | Self::Passes(Field { subject: Subject::Object(object), .. }, ..) => Some(*object),
            _ => None,
        }
    }

    pub(crate) fn needs_lines(&self) -> bool {
        matches!(self, Self::Sent(_) | Self::Spawned(_) | Self::Despawned(_))
    }

    pub(crate) fn read(&self, simulation: &Simulation) -> Reading {
        let reading = match self {
            Self::Enters(chart, _) | Self::Takes(chart, _) => {
                let mut derived = simulation.services.derived_machines.iter();
                let machine = derived.find(|machine| machine.chart == *chart);
                machine
                    .map(|machine| Reading::Counts(machine.survey(None, &simulation.world).counts))
            }
            Self::ComesOrGoes(object, _) => simulation.entity(*object).map(|_| Reading::IsThere),
            Self::Changes(field, _) => simulation.field(field).map(|it| Reading::Text(it.text)),
            Self::Passes(field, ..) => {
                simulation.field(field).and_then(|it| it.number()).map(Reading::Number)
            }
            Self::Sent(_) | Self::Spawned(_) | Self::Despawned(_) => None,
        };
        reading.unwrap_or(Reading::None)
    }

    /// Whether it happened in the tick just run, which had these `lines`.
    pub(crate) fn is_hit(&self, before: &Reading, simulation: &Simulation, lines: &[Line]) -> bool {
        let has_line = |kind, topic: &Arc<str>| {
            lines.iter().any(|line| line.kind == kind && line.topic == *topic)
        };
        match (self, before, &self.read(simulation)) {
            (Self::Enters(_, state), Reading::Counts(before), Reading::Counts(after)) => {
                after[*state] > before[*state]
            }
            (Self::Takes(chart, arrow), Reading::Counts(before), Reading::Counts(after)) => {
                let arrow = &chart.arrows[*arrow];
                after[arrow.from] < before[arrow.from] && after[arrow.to] > before[arrow.to]
            }
            (Self::Enters(chart, state), ..) => {
                was_taken(chart, simulation, |arrow| chart.arrows[arrow].to == *state)
                    || any_nested(chart, simulation, |machine| machine.has_just_entered(*state))
            }
            (Self::Takes(chart, wanted), ..) => {
                was_taken(chart, simulation, |arrow| arrow == *wanted)
                    || any_nested(chart, simulation, |machine| machine.has_just_taken(*wanted))
            }
            (Self::Sent(topic), ..) => has_line(LineKind::Message, topic),
            (Self::Spawned(topic), ..) => has_line(LineKind::Spawn, topic),
            (Self::Despawned(topic), ..) => has_line(LineKind::Despawn, topic),
            (Self::Passes(.., value), Reading::Number(before), Reading::Number(after)) => {
                (before < value && after >= value) || (before > value && after <= value)
            }
            (Self::Passes(..), ..) => false,
            (Self::ComesOrGoes(..) | Self::Changes(..), before, after) => before != after,
        }
    }
}

fn was_taken(chart: &Arc<Chart>, simulation: &Simulation, is_it: impl Fn(usize) -> bool) -> bool {
    simulation.changes().iter().any(|change| change.chart == *chart && is_it(change.arrow))
}

/// The log has only some of a crowd's changes, and none for states that are entered on the way.
fn any_nested(
    chart: &Arc<Chart>,
    simulation: &Simulation,
    test: impl Fn(&ChartMachine) -> bool,
) -> bool {
    let world = &simulation.world;
    let machines = world.try_query::<&ChartMachine>().filter(|_| chart.statechart.is_some());
    machines.is_some_and(|mut machines| {
        machines.iter(world).any(|it| test(it) && it.chart().diagram() == *chart)
    })
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let named = |field: &Field, owner: &str| match field.subject {
            Subject::Object(_) => format!("{owner}: {}", field.path),
            Subject::Resource(_) => field.path.clone(),
        };
        match self {
            Self::Enters(chart, state) => {
                write!(f, "{} enters {}", chart.name, chart.states[*state])
            }
            Self::Takes(chart, arrow) => {
                let arrow = &chart.arrows[*arrow];
                write!(
                    f,
                    "{} goes {} → {}",
                    chart.name, chart.states[arrow.from], chart.states[arrow.to]
                )
            }
            Self::Sent(message) => write!(f, "{message} is sent"),
            Self::Spawned(name) => write!(f, "any {name} is spawned"),
            Self::Despawned(name) => write!(f, "any {name} is removed"),
            Self::ComesOrGoes(_, label) => write!(f, "{label} comes or goes"),
            Self::Changes(field, owner) => write!(f, "{} changes", named(field, owner)),
            Self::Passes(field, owner, value) => {
                write!(f, "{} passes {value}", named(field, owner))
            }
        }
    }
}

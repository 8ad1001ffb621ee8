//! What the simulation does for every object that has a statechart.

use bevy_ecs::prelude::*;

use super::{
    chart::{Change, MachineView},
    nested::{ChartAction, ChartMachine, SharedChart},
};
use crate::mistake::{Mistake, Mistakes};

/// A crowd's changes of state would bury all else in the log, and cost more than its tick.
const MOST_CHANGES: usize = 24;

pub(crate) struct ChartHooks {
    machines: QueryState<&'static mut ChartMachine>,
    /// In a crowd, most have nothing to tell, and are not even looked at.
    changed: QueryState<(Entity, &'static mut ChartMachine), Changed<ChartMachine>>,
    mistakes: Mistakes,
}

impl ChartHooks {
    pub fn new(world: &mut World, mistakes: &Mistakes) -> Self {
        Self {
            machines: world.query(),
            changed: world.query_filtered(),
            mistakes: mistakes.clone(),
        }
    }

    /// A tick begins: states grow older, and delayed signals that are due are heard.
    pub fn age(&mut self, world: &mut World) {
        for mut machine in self.machines.iter_mut(world) {
            let quietly = machine.bypass_change_detection();
            quietly.run_for_messages(|instance, chart, host| instance.wait(chart, 1, host));
            if machine.news.is_some() {
                machine.set_changed();
            }
        }
    }

    /// A tick ends: actions are sent. Returns the changes of state, each with its object.
    pub fn collect(&mut self, world: &mut World) -> Vec<(Entity, Change)> {
        let mut changes = Vec::new();
        let mut actions = Vec::new();
        for (entity, mut machine) in self.changed.iter_mut(world) {
            let machine = machine.bypass_change_detection();
            let room = MOST_CHANGES - changes.len();
            changes.extend(news_of(machine).take(room).map(|change| (entity, change)));
            let Some(news) = machine.news.take() else { continue };
            let chart = &machine.chart;
            for words in news.actions {
                actions.push(ChartAction { entity, words: chart.words(words).to_owned() });
            }
            if let Some(unsettled) = news.unsettled {
                let chart = chart.name().to_owned();
                self.mistakes
                    .note(Mistake::UnsettledChart { chart, round: unsettled.states.join(" → ") });
            }
        }
        world.write_message_batch(actions);
        changes
    }
}

/// The changes of state that [`ChartHooks::collect`] has yet to tell of.
pub(crate) fn news_of(machine: &ChartMachine) -> impl Iterator<Item = Change> {
    let chart = &machine.chart;
    let arrows = machine.news.iter().flat_map(|news| &news.arrows);
    let leading_somewhere = arrows.filter(|arrow| !chart.targets(**arrow).is_empty());
    leading_somewhere.map(|arrow| Change {
        chart: chart.diagram(),
        arrow: arrow.index(),
        object: None,
    })
}

/// A view for each chart that some object has, in the order of their names. Where several objects
/// share one, they are counted, and only the states of the `selected` one are lit.
pub(crate) fn survey_charts(world: &World, selected: Option<Entity>) -> Vec<MachineView> {
    let Some(mut machines) = world.try_query::<&ChartMachine>() else { return Vec::new() };
    let mut crowds: Vec<Crowd> = Vec::new();
    for machine in machines.iter(world) {
        let place = crowds.iter().position(|crowd| crowd.chart.is(machine.chart()));
        let place = place.unwrap_or_else(|| {
            let counts = vec![0; machine.chart().states().len()];
            crowds.push(Crowd { chart: machine.chart(), size: 0, counts, first: machine });
            crowds.len() - 1
        });
        crowds[place].add(machine);
    }
    crowds.sort_by_key(|crowd| crowd.chart.name());
    crowds.into_iter().map(|crowd| crowd.view(selected.and_then(|it| world.get(it)))).collect()
}

struct Crowd<'a> {
    chart: &'a SharedChart,
    size: usize,
    counts: Vec<u32>,
    first: &'a ChartMachine,
}

impl Crowd<'_> {
    fn add(&mut self, machine: &ChartMachine) {
        self.size += 1;
        for state in machine.instance().active() {
            self.counts[state.index()] += 1;
        }
    }

    fn view(self, selected: Option<&ChartMachine>) -> MachineView {
        if self.size == 1 {
            return self.first.view();
        }
        let selected = selected.filter(|machine| machine.chart().is(self.chart));
        let view = selected.map_or_else(|| self.chart.idle(), ChartMachine::view);
        MachineView { counts: self.counts, ..view }
    }
}

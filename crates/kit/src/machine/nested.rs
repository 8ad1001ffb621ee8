//! A statechart on an object.

use std::{fmt, ops::Deref, sync::Arc};

use bevy_ecs::{entity::MapEntities, prelude::*};
use glass_chart::{ArrowId, Host, Instance, Statechart, Step, Unsettled, WordsId};
use serde::{Serialize, Serializer};

use super::chart::{Arrow, Chart, MachineView};

/// The log tells of no more of one object's arrows in a tick.
const MOST_NOTED: usize = 8;

/// A [`Statechart`] for any number of objects. A copy costs little.
#[derive(Clone, Debug)]
pub struct SharedChart(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    statechart: Arc<Statechart>,
    diagram: Arc<Chart>,
}

impl SharedChart {
    /// Shares `statechart`.
    pub fn new(statechart: Statechart) -> Self {
        let statechart = Arc::new(statechart);
        let arrow = |id: ArrowId| {
            let from = statechart.source(id).index();
            let to = statechart.targets(id).first().map_or(from, |target| target.index());
            Arrow { from, to, condition: statechart.arrow(id).label().join(" ") }
        };
        let diagram = Chart {
            name: statechart.name().to_owned(),
            states: statechart.states().map(|id| statechart.state(id).name.clone()).collect(),
            arrows: statechart.arrows().map(arrow).collect(),
            statechart: Some(statechart.clone()),
        };
        Self(Arc::new(Shared { statechart, diagram: Arc::new(diagram) }))
    }

    /// Whether the two are copies of one.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Its diagram, with nothing lit.
    pub fn idle(&self) -> MachineView {
        MachineView::idle(self.diagram())
    }

    pub(crate) fn diagram(&self) -> Arc<Chart> {
        self.0.diagram.clone()
    }
}

impl Deref for SharedChart {
    type Target = Statechart;

    fn deref(&self) -> &Statechart {
        &self.0.statechart
    }
}

/// An object's chart has come to an [`Action::Do`](glass_chart::Action::Do).
#[derive(Message, Clone, Debug, PartialEq, Eq, MapEntities)]
pub struct ChartAction {
    /// The object.
    #[entities]
    pub entity: Entity,
    /// The action's words.
    pub words: String,
}

/// A running statechart, as a component. Declare it with [`Rules::charts`](crate::Rules::charts).
#[derive(Component, Clone)]
pub struct ChartMachine {
    pub(super) chart: SharedChart,
    pub(super) instance: Instance,
    /// With the instance's tick in which it was taken.
    last_arrow: Option<(ArrowId, u32)>,
    /// It is there only while there is something to tell.
    pub(super) news: Option<Box<News>>,
}

/// What has happened since the simulation last looked.
#[derive(Clone, Default)]
pub(super) struct News {
    pub arrows: Vec<ArrowId>,
    pub actions: Vec<WordsId>,
    pub unsettled: Option<Unsettled>,
}

/// Passes a chart's steps on to a host, and takes note of its arrows for the inspector.
pub struct Noting<'a, H> {
    host: &'a mut H,
    news: &'a mut Option<Box<News>>,
    last_arrow: Option<ArrowId>,
}

impl<H: Host> Host for Noting<'_, H> {
    fn step(&mut self, step: Step) {
        if let Step::Took(arrow) = step {
            self.last_arrow = Some(arrow);
            let arrows = &mut self.news.get_or_insert_default().arrows;
            if arrows.len() < MOST_NOTED {
                arrows.push(arrow);
            }
        }
        self.host.step(step);
    }

    fn holds(&mut self, question: WordsId) -> bool {
        self.host.holds(question)
    }
}

/// Keeps a chart's actions, to be sent as messages.
#[derive(Default)]
pub(super) struct Actions(Vec<WordsId>);

impl Host for Actions {
    fn step(&mut self, step: Step) {
        if let Step::Do(words) = step {
            self.0.push(words);
        }
    }
}

impl ChartMachine {
    /// A machine that has entered its chart's initial states.
    pub fn new(chart: &SharedChart) -> Self {
        let mut machine = Self::unstarted(chart);
        machine.run_for_messages(|instance, chart, host| instance.start(chart, host));
        machine
    }

    /// A machine that is in no state yet, to be started through [`Self::run`].
    pub fn unstarted(chart: &SharedChart) -> Self {
        Self { chart: chart.clone(), instance: Instance::default(), last_arrow: None, news: None }
    }

    /// Hears a signal at once. Its actions are sent as [`ChartAction`]s at the end of the tick.
    pub fn signal(&mut self, name: &str) {
        self.run_for_messages(|instance, chart, host| {
            instance.signal(chart, chart.signal(name), host)
        });
    }

    /// Whether the state of this name is active.
    pub fn is_in(&self, state: &str) -> bool {
        self.age(state).is_some()
    }

    /// The ticks since the state of this name was entered, if it is active.
    pub fn age(&self, state: &str) -> Option<u32> {
        self.instance.age(self.chart.find(state)?)
    }

    pub(crate) fn has_just_entered(&self, state: usize) -> bool {
        self.instance.ages().any(|(active, age)| active.index() == state && age == 0)
    }

    pub(crate) fn has_just_taken(&self, arrow: usize) -> bool {
        self.last_arrow
            .is_some_and(|(last, tick)| last.index() == arrow && tick == self.instance.now())
    }

    /// What the active states ask to be kept doing, outermost first.
    pub fn activities(&self) -> impl Iterator<Item = &str> {
        let states = self.instance.active().map(|state| self.chart.state(state));
        states.flat_map(|state| &state.activities).map(String::as_str)
    }

    /// Its chart.
    pub fn chart(&self) -> &SharedChart {
        &self.chart
    }

    /// Where it is in that.
    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    /// Does anything that an [`Instance`] can, with a `host` of your own to carry out actions at
    /// once and to answer guards.
    #[inline]
    pub fn run<H: Host>(
        &mut self,
        host: &mut H,
        work: impl FnOnce(&mut Instance, &Statechart, &mut Noting<H>) -> Result<(), Unsettled>,
    ) -> Result<(), Unsettled> {
        let mut noting = Noting { host, news: &mut self.news, last_arrow: None };
        let outcome = work(&mut self.instance, &self.chart, &mut noting);
        if let Some(arrow) = noting.last_arrow {
            self.last_arrow = Some((arrow, self.instance.now()));
        }
        outcome
    }

    /// Gives it another chart. Follow this with [`Instance::carry_over`] or [`Instance::start`].
    pub fn replace_chart(&mut self, chart: &SharedChart) {
        self.chart = chart.clone();
        self.last_arrow = None;
        self.news = None;
    }

    #[inline]
    pub(super) fn run_for_messages(
        &mut self,
        work: impl FnOnce(&mut Instance, &Statechart, &mut Noting<Actions>) -> Result<(), Unsettled>,
    ) {
        let mut actions = Actions::default();
        if let Err(unsettled) = self.run(&mut actions, work) {
            self.news.get_or_insert_default().unsettled = Some(unsettled);
        } else if !actions.0.is_empty() {
            self.news.get_or_insert_default().actions.append(&mut actions.0);
        }
    }

    /// The machine as it is now, for drawing.
    pub fn view(&self) -> MachineView {
        let now = self.instance.now();
        MachineView {
            state: self.instance.active().next_back().map(|state| state.index()),
            active: self.instance.ages().map(|(state, age)| (state.index(), age)).collect(),
            age: self.last_arrow.map_or(now, |(_, tick)| now.saturating_sub(tick)),
            last_arrow: self.last_arrow.map(|(arrow, _)| arrow.index()),
            ..self.chart.idle()
        }
    }
}

impl fmt::Debug for ChartMachine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let states = self.instance.leaves(&self.chart).join(" + ");
        f.debug_struct("ChartMachine").field("state", &format_args!("{states}")).finish()
    }
}

impl Serialize for ChartMachine {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        self.instance.serialize(writer)
    }
}

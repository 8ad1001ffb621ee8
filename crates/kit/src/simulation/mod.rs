//! A running game: a private world with no clock, in which one update is one tick.

mod gestures;
mod output;
mod ticking;

use bevy_ecs::{change_detection, prelude::*};
use bevy_math::Vec2;

use crate::{
    Input, Rules, Score, Setup,
    audit::Audit,
    cue::{Cue, Cues},
    debug::{Sight, Witness},
    input::Event,
    machine::{Change, ObjectAction},
    messages::Post,
    objects::Numbers,
    options::Options,
    query_order,
    sequence::Sequence,
    services::Services,
    snapshot::RowCache,
    watched::{Reach, Roster, Running},
};

/// How many ticks make a second.
pub const TICKS_A_SECOND: u32 = 60;

/// The number of the tick that is running, or ran last. The first is 1.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(pub u32);

/// A running game. Give it gestures, then [`tick`](Self::tick) it.
pub struct Simulation {
    setup: Setup,
    pub(crate) world: World,
    systems: Systems,
    /// What each system of a tick touches, in their order, with its run conditions.
    pub(crate) roster: Vec<(Reach, Vec<Reach>)>,
    pub(crate) audit: Audit,
    pub(crate) services: Services,
    pub(crate) post: Post,
    pub(crate) numbers: Numbers,
    pub(crate) row_cache: RowCache,
    pub(crate) changes: Vec<Change>,
    /// The next tick's input.
    pub(crate) pending: Vec<Event>,
}

/// A tick's systems, in their order.
struct Systems {
    ticking: Sequence,
    entering: Sequence,
    object_actions: Vec<ObjectAction>,
    last: Sequence,
}

impl Simulation {
    /// Starts a run, and stops just before its first tick.
    pub fn new(setup: &Setup) -> Self {
        let Rules {
            mut world,
            setup: first,
            mut tick,
            flows,
            entering,
            object_actions,
            last,
            services,
            mut post,
            ..
        } = Rules::of(setup);
        tick.append(flows);
        query_order::before_the_set_up(&mut world);

        let mut roster = Roster {
            world: &mut world,
            post: &mut post,
            mistakes: &services.mistakes,
            systems: Vec::new(),
            conditions: Vec::new(),
        };
        let systems = Systems {
            ticking: tick.into_sequence(&mut roster),
            entering: entering.into_sequence(&mut roster),
            object_actions: object_actions.into_iter().map(|it| it.watched(&mut roster)).collect(),
            last: last.into_sequence(&mut roster),
        };
        let of_a_tick = roster.systems.clone();
        let mut first = first.into_sequence(&mut roster);
        let all = roster.systems;
        for (_, system) in &services.draw {
            post.note_reader(&system.reach);
        }
        let reaches: Vec<_> = all.iter().map(|(reach, _)| reach).collect();

        let mut simulation = Self {
            setup: setup.clone(),
            audit: Audit::new(&reaches, &services, &post, &world),
            world,
            systems,
            roster: of_a_tick,
            services,
            post,
            numbers: Numbers::default(),
            row_cache: RowCache::default(),
            changes: Vec::new(),
            pending: Vec::new(),
        };
        first.run(&mut simulation.running(None).1);
        simulation.end_tick(None);
        simulation
    }

    /// The systems, and what they run in.
    fn running<'a, 'w>(
        &'a mut self,
        witness: Option<&'a mut Witness<'w>>,
    ) -> (&'a mut Systems, Running<'a, 'w>) {
        let Self { systems, world, post, services, numbers, .. } = self;
        (systems, Running { world, post, services, numbers, witness })
    }

    pub(crate) fn sight(&self) -> Sight<'_> {
        let Self { world, post, services, numbers, .. } = self;
        Sight { world, post, services, numbers }
    }

    pub(crate) fn visit_last_runs(&mut self, visit: &mut impl FnMut(&mut change_detection::Tick)) {
        let Systems { ticking, entering, object_actions, last } = &mut self.systems;
        for sequence in [ticking, entering, last] {
            sequence.visit_last_runs(visit);
        }
        for action in object_actions {
            action.system.visit_last_run(visit);
        }
    }

    /// Does one slice of a long set-up and returns the share that is done, or nothing when all is.
    /// The first tick finishes whatever is left.
    ///
    /// # Panics
    /// If the loader fails or cannot run, as for any other system of the rules.
    pub fn load(&mut self) -> Option<f32> {
        let loader = self.services.load.as_mut()?;
        let done = match loader.run((), &mut self.world) {
            Ok(done) => done,
            Err(error) => panic!("{} could not load the game: {error}", loader.name()),
        };
        if done >= 1.0 {
            self.services.load = None;
            self.numbers.catch_up(&self.world);
        }
        (done < 1.0).then_some(done)
    }

    /// How many ticks have run.
    pub fn now(&self) -> u32 {
        self.world.resource::<Tick>().0
    }

    /// How the run started.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The options' present values.
    pub fn options(&self) -> &Options {
        self.world.resource()
    }

    /// The last tick's input.
    pub fn input(&self) -> &Input {
        self.world.resource()
    }

    /// The present round's result.
    pub fn score(&self) -> Score {
        *self.world.resource()
    }

    /// What the last tick asked to be heard or seen.
    pub fn cues(&self) -> &[Cue] {
        &self.world.resource::<Cues>().0
    }

    /// The size of a field that the player can pan and zoom over.
    pub fn roaming(&self) -> Option<Vec2> {
        self.services.roaming
    }

    /// The world, for tests to read.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, for tests to arrange. A run changed this way cannot be replayed.
    pub fn world_mut(&mut self) -> &mut World {
        self.services.empty_caches(&mut self.world);
        &mut self.world
    }
}

//! A running game: a private world with no clock, in which one update is one tick.

use std::fmt::Display;

use bevy_ecs::{change_detection, prelude::*};
use bevy_math::Vec2;

use crate::{
    Action, Checksum, FollowCamera, Gesture, Hands, Input, Mistake, Random, Report, Rules, Score,
    Setup,
    audit::Audit,
    canvas::Canvas,
    cue::{Cue, Cues},
    debug::{Sight, Witness},
    input::Event,
    machine::{Change, Moment, ObjectAction, Step},
    messages::Post,
    objects::Numbers,
    options::{OptionError, Options},
    query_order,
    sequence::Sequence,
    services::{Services, Space},
    snapshot::RowCache,
    watched::{Reach, Roster, Running},
};

/// Entry and exit actions may change states again, but only this often in one tick.
const MOST_ROUNDS_OF_ACTIONS: u32 = 32;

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

    /// Adds a gesture to the next tick's input. The pointer is rounded to a whole field pixel.
    ///
    /// # Panics
    /// If the game does not declare the action.
    pub fn make(&mut self, gesture: Gesture) {
        let index = |action: Action| {
            let index = self.setup.game().all_actions().iter().position(|known| *known == action);
            index.unwrap_or_else(|| panic!("the game does not declare {}", action.name())) as u16
        };
        let event = match gesture {
            Gesture::Press(action) => Event::Press(index(action)),
            Gesture::Release(action) => Event::Release(index(action)),
            Gesture::Point(at) if at.is_finite() => {
                // Only the last of an unbroken run of moves can matter.
                self.pending.pop_if(|last| matches!(last, Event::Point(_)));
                Event::point(at)
            }
            Gesture::Point(_) => return,
        };
        self.pending.push(event);
    }

    /// Presses an action in the next tick.
    pub fn press(&mut self, action: Action) {
        self.make(Gesture::Press(action));
    }

    /// Releases an action in the next tick.
    pub fn release(&mut self, action: Action) {
        self.make(Gesture::Release(action));
    }

    /// Presses and releases an action within the next tick.
    pub fn tap(&mut self, action: Action) {
        self.press(action);
        self.release(action);
    }

    /// Moves the pointer in the next tick.
    pub fn point(&mut self, at: Vec2) {
        self.make(Gesture::Point(at));
    }

    /// Changes an option from the next tick on. The value is written as on the command line.
    pub fn retune(&mut self, name: &str, value: impl Display) -> Result<(), OptionError> {
        let (index, value) = self.options().live_change(name, &value.to_string())?;
        self.pending.retain(|event| !matches!(event, Event::Set(set, _) if *set == index as u16));
        self.pending.push(Event::Set(index as u16, Box::new(value)));
        Ok(())
    }

    /// What will be held, and where the pointer will be, once the next tick's input is taken.
    pub(crate) fn upcoming_input(&self) -> (Vec<Action>, Option<Vec2>) {
        let mut input = Hands::holding(self.input()).input;
        let actions = self.setup.game().all_actions();
        for it in self.pending.iter().filter_map(|it| it.gesture(actions)) {
            input.make(it);
        }
        (input.all_held().to_vec(), input.pointer)
    }

    /// Lets the autopilot, if the mode has one, add its gestures to the next tick's input.
    pub fn autopilot(&mut self) {
        while self.load().is_some() {}
        if let Some(autopilot) = &self.services.autopilot {
            let mut hands = Hands::holding(self.world.resource());
            autopilot.run(&mut hands, &self.world);
            for gesture in hands.input.gestures() {
                self.make(*gesture);
            }
        }
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        self.tick_before(None);
    }

    /// The same, with a witness who looks after each system.
    pub(crate) fn tick_before(&mut self, mut witness: Option<&mut Witness>) {
        while self.load().is_some() {}
        if self.now() == 0 {
            query_order::before_the_first_tick(&mut self.world);
        }
        self.world.resource_mut::<Tick>().0 += 1;
        self.world.resource_mut::<Cues>().0.clear();
        self.post.start_tick(&mut self.world);
        self.world.increment_change_tick();
        if let Some(witness) = &mut witness {
            witness.begin(self);
        }
        self.take_input();
        if let Some(witness) = &mut witness {
            witness.listen_to(&mut self.world.resource_mut());
        }

        for hooks in &mut self.services.machines {
            (hooks.age)(&mut self.world);
        }
        if let Some(charts) = &mut self.services.charts {
            charts.age(&mut self.world);
        }
        self.show_to(&mut witness);
        let (systems, mut running) = self.running(witness.as_deref_mut());
        systems.ticking.run(&mut running);
        for hooks in &mut self.services.machines {
            (hooks.time_out)(&mut self.world);
        }
        self.show_to(&mut witness);
        self.end_tick(witness.as_deref_mut());
        if let Some(witness) = witness {
            self.world.resource_mut::<Input>().bypass_change_detection().seen = None;
            witness.after_the_kit(self.sight());
        }
        self.world.clear_trackers();
        self.world.check_change_ticks();
    }

    fn show_to(&self, witness: &mut Option<&mut Witness>) {
        if let Some(witness) = witness {
            witness.after_the_kit(self.sight());
        }
    }

    /// What follows the set-up, and each tick's own systems.
    fn end_tick(&mut self, mut witness: Option<&mut Witness>) {
        if let Some(witness) = &mut witness {
            witness.flows_are_entered();
        }
        let (systems, mut running) = self.running(witness.as_deref_mut());
        systems.entering.run(&mut running);
        self.changes.clear();
        self.follow_machines(witness.as_deref_mut());
        self.follow_charts(witness.as_deref_mut());
        let (systems, mut running) = self.running(witness);
        systems.last.run(&mut running);
        self.numbers.catch_up(&self.world);
        self.audit.check(&mut self.services, &self.post, &self.world);
    }

    /// Takes note of each change of state, and runs the objects' exit and entry actions for it.
    fn follow_machines(&mut self, mut witness: Option<&mut Witness>) {
        for round in 0.. {
            let mut steps = Vec::new();
            for hooks in &mut self.services.machines {
                (hooks.collect)(&mut self.world, &mut steps);
            }
            let Some(first) = steps.first() else { return };
            self.numbers.catch_up(&self.world);
            for step in &steps {
                if let Some(arrow) = step.arrow {
                    let object = (!step.is_flow).then(|| self.label(step.entity));
                    let change = Change { chart: step.chart.clone(), arrow, object };
                    if let Some(witness) = &mut witness {
                        witness.note_collected(step.entity, &change);
                    }
                    self.changes.push(change);
                }
            }
            if round == MOST_ROUNDS_OF_ACTIONS {
                return self
                    .services
                    .mistakes
                    .note(Mistake::EndlessActions(first.chart.name.clone()));
            }
            for step in &steps {
                self.run_actions_for(step, witness.as_deref_mut());
            }
        }
    }

    fn run_actions_for(&mut self, step: &Step, mut witness: Option<&mut Witness>) {
        if let Some(witness) = &mut witness {
            witness.object_has_changed(Some(step.entity));
        }
        let (systems, mut running) = self.running(witness);
        for moment in [Moment::Exit, Moment::Entry] {
            for action in systems.object_actions.iter_mut().filter(|it| it.is_for(step, moment)) {
                // An earlier action may have despawned it.
                if running.world.get_entity(step.entity).is_ok() {
                    action.system.run(step.entity, &mut running);
                }
            }
        }
    }

    fn follow_charts(&mut self, mut witness: Option<&mut Witness>) {
        if let Some(witness) = &mut witness {
            witness.object_has_changed(None);
        }
        let Some(charts) = &mut self.services.charts else { return };
        let changes = charts.collect(&mut self.world);
        self.numbers.catch_up(&self.world);
        for (entity, change) in changes {
            let change = Change { object: Some(self.label(entity)), ..change };
            if let Some(witness) = &mut witness {
                witness.note_collected(entity, &change);
            }
            self.changes.push(change);
        }
        self.show_to(&mut witness);
    }

    fn take_input(&mut self) {
        self.world.resource_mut::<Input>().start_tick();
        for event in self.pending.drain(..) {
            if let Some(gesture) = event.gesture(self.setup.game().all_actions()) {
                self.world.resource_mut::<Input>().make(gesture);
            } else if let Event::Set(index, value) = event {
                self.world.resource_mut::<Options>().put(index.into(), *value);
            }
        }
    }

    /// Runs `count` ticks.
    pub fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            self.tick();
        }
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

    /// Draws the present tick on `canvas`.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.place_field(canvas);
        for (space, system) in &self.services.draw {
            match space {
                Space::Screen => _ = system.run(canvas, &self.world),
                Space::Field => canvas.on_field(|canvas| _ = system.run(canvas, &self.world)),
            }
        }
    }

    /// Puts the canvas's field where the rules' camera has it, if they have one.
    pub fn place_field(&self, canvas: &mut Canvas) {
        if let Some(camera) = self.world.get_resource::<FollowCamera>() {
            canvas.set_field(self.setup.mode().field.around(camera.placement()));
        }
        let viewpoint = self.services.viewpoint.as_ref();
        if let Some(field) = viewpoint.and_then(|system| system.run((), &self.world)) {
            canvas.set_field(field);
        }
    }

    /// The present tick on a new canvas. A field that can be roamed is all in view.
    pub fn picture(&self) -> Canvas {
        let mut canvas = self.blank();
        self.draw(&mut canvas);
        canvas
    }

    /// An empty canvas for this mode.
    pub fn blank(&self) -> Canvas {
        let mode = self.setup.mode();
        let screen = bevy_math::Rect::from_corners(Vec2::ZERO, mode.screen);
        let whole = |field| crate::canvas::Placement::fit(field, screen);
        Canvas::new(mode.screen, self.roaming().map_or(mode.field, whole))
    }

    /// A digest of the rules' state: tracked components and resources, and the random numbers.
    pub fn checksum(&self) -> Checksum {
        let world = &self.world;
        let mut sum = Checksum::of(&(self.now(), world.resource::<Random>().clone().bits()));
        for archetype in world.archetypes().iter().filter(|archetype| !archetype.is_empty()) {
            let digests: Vec<_> = (self.services.known.iter())
                .filter_map(|known| known.digest.filter(|_| archetype.contains(known.id)))
                .collect();
            for entity in archetype.entities().iter().take_while(|_| !digests.is_empty()) {
                let entity = world.entity(entity.id());
                let parts = digests.iter().map(|(label, digest)| digest(entity, *label));
                sum = sum + parts.sum::<Checksum>().sealed();
            }
        }
        sum + self.services.digest.iter().filter_map(|system| system.run((), world)).sum()
    }

    /// The present tick as the JSON object that `simulate` prints.
    pub fn report(&mut self) -> serde_json::Value {
        while self.load().is_some() {}
        let mut report = Report::default();
        report.field("tick", self.now());
        let machines = self.machines();
        report.field(
            "state",
            machines.first().and_then(|flow| flow.state_name()).unwrap_or("Playing"),
        );
        report.field("score", self.score().points);
        report.field("checksum", self.checksum().to_string());
        for system in &self.services.report {
            system.run(&mut report, &self.world);
        }
        report.0.into()
    }

    /// The world, for tests to read.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, for tests to arrange. A run changed this way cannot be replayed.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

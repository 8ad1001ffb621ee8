//! A running game: a private world with no clock, in which one update is one tick.

use std::fmt::Display;

use bevy_ecs::{message::MessageRegistry, prelude::*};
use bevy_math::Vec2;

use crate::{
    Action, Checksum, FollowCamera, Gesture, Hands, Input, Mistake, Random, Report, Rules, Score,
    Setup,
    audit::Audit,
    canvas::Canvas,
    cue::{Cue, Cues},
    input::Event,
    machine::{Change, Moment, ObjectAction},
    messages::Postmarks,
    options::{OptionError, Options},
    sequence::Sequence,
    services::{Services, Space},
    watched::Watched,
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
    pub(crate) ticking: Schedule,
    pub(crate) entering: Schedule,
    pub(crate) object_actions: Vec<ObjectAction>,
    last: Option<Schedule>,
    audit: Audit,
    pub(crate) services: Services,
    pub(crate) changes: Vec<Change>,
    /// The next tick's input.
    pub(crate) pending: Vec<Event>,
    last_change_tick: bevy_ecs::change_detection::Tick,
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
            mut services,
            ..
        } = Rules::of(setup);
        if let Some(flows) = flows.0 {
            tick.then(flows);
        }
        world.init_resource::<MessageRegistry>();
        world.init_resource::<Postmarks>();

        let mut reaches = Vec::new();
        let mut schedule = |sequence: Sequence| {
            sequence.into_schedule(&mut world, &services.messages, &services.mistakes, &mut reaches)
        };
        let ticking = schedule(tick);
        let entering = schedule(entering);
        let mut first = schedule(first);
        let last = last.0.is_some().then(|| schedule(last));
        let mut watched_actions = Vec::new();
        for ObjectAction { machine, state, moment, system } in object_actions {
            let system = Watched::new(system, &mut world, &services.messages, &services.mistakes);
            reaches.push(system.reach.clone());
            watched_actions.push(ObjectAction { machine, state, moment, system });
        }
        reaches.extend(services.draw.iter().map(|(_, system)| system.reach.clone()));
        for message in &mut services.messages {
            message.find_readers(reaches.iter().map(|reach| (&*reach.name, &reach.access)));
        }

        let mut simulation = Self {
            setup: setup.clone(),
            audit: Audit::new(&reaches, &services, &world),
            world,
            ticking,
            entering,
            object_actions: watched_actions,
            last,
            services,
            changes: Vec::new(),
            pending: Vec::new(),
            last_change_tick: bevy_ecs::change_detection::Tick::new(0),
        };
        first.run(&mut simulation.world);
        simulation.end_tick();
        simulation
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
        while self.load().is_some() {}
        let world = &mut self.world;
        world.resource_mut::<Tick>().0 += 1;
        world.resource_mut::<Cues>().0.clear();
        world.resource_mut::<Postmarks>().0.clear();
        world.resource_scope(|world, mut messages: Mut<MessageRegistry>| {
            messages.run_updates(world, self.last_change_tick);
        });
        self.last_change_tick = world.increment_change_tick();
        self.take_input();

        let world = &mut self.world;
        for hooks in &mut self.services.machines {
            (hooks.age)(world);
        }
        if let Some(charts) = &mut self.services.charts {
            charts.age(world);
        }
        self.ticking.run(world);
        for hooks in &mut self.services.machines {
            (hooks.time_out)(world);
        }
        self.end_tick();
        self.world.clear_trackers();
    }

    /// What follows the set-up, and each tick's own systems.
    fn end_tick(&mut self) {
        self.entering.run(&mut self.world);
        self.changes.clear();
        self.follow_machines();
        self.follow_charts();
        if let Some(last) = &mut self.last {
            last.run(&mut self.world);
        }
        self.audit.check(&self.services, &self.world);
    }

    /// Takes note of each change of state, and runs the objects' exit and entry actions for it.
    fn follow_machines(&mut self) {
        for round in 0.. {
            let mut steps = Vec::new();
            for hooks in &mut self.services.machines {
                (hooks.collect)(&mut self.world, &mut steps);
            }
            for step in &steps {
                if let Some(arrow) = step.arrow {
                    let object = (!step.is_flow).then(|| self.label(step.entity));
                    self.changes.push(Change { chart: step.chart.clone(), arrow, object });
                }
            }
            let Some(first) = steps.first() else { return };
            if round == MOST_ROUNDS_OF_ACTIONS {
                return self
                    .services
                    .mistakes
                    .note(Mistake::EndlessActions(first.chart.name.clone()));
            }
            for step in &steps {
                for moment in [Moment::Exit, Moment::Entry] {
                    for action in
                        self.object_actions.iter_mut().filter(|it| it.is_for(step, moment))
                    {
                        // An earlier action may have despawned it.
                        if self.world.get_entity(step.entity).is_ok() {
                            action.system.run(step.entity, &mut self.world);
                        }
                    }
                }
            }
        }
    }

    fn follow_charts(&mut self) {
        let Some(charts) = &mut self.services.charts else { return };
        for (entity, change) in charts.collect(&mut self.world) {
            self.changes.push(Change { object: Some(self.label(entity)), ..change });
        }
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

//! A run with time controls: play, hold, step, change speed, rewind and resume.
//!
//! The deck has a *head*, the tick on show. Moving the head shows a recent picture at once, and
//! the simulation follows by replaying the tape, a slice in each frame. It needs no window.

mod effects;
mod frames;
mod journal;
mod seek;

use std::{sync::Arc, time::Duration};

use bevy_math::Vec2;

use effects::Effects;
pub use frames::Frame;
use frames::Frames;
pub use journal::{Journal, Line, Source};

use crate::{
    Action, Clock, Gesture, Score, Simulation,
    canvas::Canvas,
    cue::Cue,
    options::{OptionError, Value},
    replay::{Mismatch, Replay, Run},
};

/// The time a frame may spend on ticks. Beyond it the game slows, and the menus do not.
const TICK_BUDGET: Duration = Duration::from_millis(12);
/// Three beats, before a player is thrown back into a moving game.
const COUNTDOWN: Duration = Duration::from_millis(1500);

/// Tells the time, from any fixed start. The deck uses it only to share out work.
pub type Stopwatch<'a> = &'a dyn Fn() -> Duration;

/// Who plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seat {
    /// A person, whose input replaces whatever the tape holds beyond the head.
    Player,
    /// The tape.
    Spectator,
    /// The game's autopilot. No history is kept.
    Autopilot,
}

/// Whether time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// It does.
    Running,
    /// It stands still.
    Held,
    /// It will, in this long.
    Counting(Duration),
}

/// Something for the deck's owner to act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Happening {
    /// A sound, or a request for another level. Cues for the eye are in the [`Frame`].
    Cue(Cue),
    /// The player's round ended with this score.
    RoundOver(Score),
    /// The game began another round, in this tick.
    RoundBegun(u32),
}

/// A run with time controls.
pub struct Deck {
    run: Run,
    /// A second run on its way to a head that lies in the past.
    rerun: Option<Run>,
    /// A third, which runs ahead through a replay to mark the timeline.
    survey: Option<Run>,
    head: u32,
    head_moved: bool,
    loading: Option<f32>,
    seat: Seat,
    motion: Motion,
    speed: f32,
    clock: Clock,
    practice: bool,
    hands: Vec<Action>,
    pointer: Option<Vec2>,
    history: History,
    happenings: Vec<Happening>,
}

/// What is kept of ticks gone by, apart from the tape.
#[derive(Default)]
struct History {
    frames: Frames,
    effects: Effects,
    journal: Journal,
}

impl Deck {
    /// A running deck with its head at the run's present tick.
    pub fn new(run: Run, seat: Seat) -> Self {
        let small = run.simulation().roaming().is_none();
        Self {
            rerun: None,
            survey: (small && run.end() > 0).then(|| run.rewound()),
            head: run.now(),
            head_moved: false,
            loading: Some(0.0),
            seat,
            motion: Motion::Running,
            speed: 1.0,
            clock: Clock::default(),
            practice: !run.simulation().options().are_fair(),
            hands: Vec::new(),
            pointer: None,
            history: History::default(),
            happenings: Vec::new(),
            run,
        }
    }

    /// Lets `elapsed` pass, and returns what happened in it.
    pub fn advance(&mut self, elapsed: Duration, watch: Stopwatch) -> Vec<Happening> {
        if self.catch_up(watch) {
            match self.motion {
                Motion::Running => self.run_for(elapsed, watch),
                Motion::Held => {}
                Motion::Counting(left) => {
                    // A stall must not swallow the countdown.
                    let left = left.checked_sub(elapsed.min(COUNTDOWN / 6));
                    self.motion = left.map_or(Motion::Running, Motion::Counting);
                }
            }
            self.survey(watch);
        }
        std::mem::take(&mut self.happenings)
    }

    fn run_for(&mut self, elapsed: Duration, watch: Stopwatch) {
        let start = watch();
        for _ in 0..self.clock.advance(elapsed, self.speed) {
            self.practice |= self.speed < 1.0;
            self.tick(watch);
            if self.motion != Motion::Running || watch() - start > TICK_BUDGET {
                break;
            }
        }
    }

    fn tick(&mut self, watch: Stopwatch) {
        match self.seat {
            Seat::Spectator if self.head >= self.run.end() => return self.hold(),
            Seat::Spectator => {}
            Seat::Autopilot => self.run.simulation_mut().autopilot(),
            Seat::Player => {
                self.forget_the_future();
                self.settle_hands();
            }
        }
        let was_over = self.simulation().score().outcome.is_some();
        self.history.tick(&mut self.run, watch);
        self.head = self.run.now();

        let (cues, score) = (self.run.simulation().cues().iter(), self.simulation().score());
        self.happenings
            .extend(cues.filter(|cue| !effects::shows(cue)).cloned().map(Happening::Cue));
        match (self.seat, was_over, score.outcome.is_some()) {
            (Seat::Player, false, true) => self.happenings.push(Happening::RoundOver(score)),
            (Seat::Player, true, false) => self.happenings.push(Happening::RoundBegun(self.head)),
            _ => {}
        }
    }

    fn forget_the_future(&mut self) {
        self.survey = None;
        if self.head < self.run.end() {
            self.practice = true;
            self.run.take_over();
            self.history.frames.forget_after(self.head);
            self.history.journal.forget_after(self.head);
        }
    }

    /// Gestures made while time stood still were not passed on: only their outcome counts.
    fn settle_hands(&mut self) {
        let simulation = self.run.simulation_mut();
        let (held, pointer) = simulation.upcoming_input();
        if let Some(at) = self.pointer.filter(|at| Some(*at) != pointer) {
            simulation.point(at);
        }
        held.iter().filter(|it| !self.hands.contains(it)).for_each(|it| simulation.release(*it));
        self.hands.iter().filter(|it| !held.contains(it)).for_each(|it| simulation.press(*it));
    }

    /// Takes a gesture of the player's.
    pub fn make(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Press(action) if self.hands.contains(&action) => return,
            Gesture::Release(action) if !self.hands.contains(&action) => return,
            Gesture::Point(at) if self.pointer == Some(at.round()) => return,
            Gesture::Press(action) => self.hands.push(action),
            Gesture::Release(action) => self.hands.retain(|held| *held != action),
            Gesture::Point(at) => self.pointer = Some(at.round()),
        }
        if self.head == self.run.now()
            && (self.seat, self.motion) == (Seat::Player, Motion::Running)
        {
            self.forget_the_future();
            self.run.simulation_mut().make(gesture);
        }
    }

    /// Changes an option from the head on, which takes the run over and makes it practice.
    pub fn retune(&mut self, name: &str, value: impl std::fmt::Display) -> Result<(), OptionError> {
        self.cancel_seek();
        self.run.simulation_mut().retune(name, value)?;
        (self.seat, self.practice) = (Seat::Player, true);
        self.forget_the_future();
        Ok(())
    }

    /// The value that an option will have in the next tick.
    pub fn option(&self, name: &str) -> Option<&Value> {
        self.simulation().upcoming_option(name)
    }

    /// Stops time.
    pub fn hold(&mut self) {
        self.motion = Motion::Held;
    }

    /// Starts time again: for a player after a countdown, for a finished replay from its start.
    pub fn resume(&mut self) {
        if self.seat == Seat::Spectator && self.head >= self.run.end() {
            self.move_head(0);
        }
        self.motion = match self.seat {
            Seat::Player => Motion::Counting(COUNTDOWN),
            Seat::Spectator | Seat::Autopilot => Motion::Running,
        };
    }

    /// Holds time and goes one tick on: along the tape while there is one, else a new tick.
    pub fn step(&mut self, watch: Stopwatch) {
        self.hold();
        if self.head < self.run.end() {
            self.move_head(self.head + 1);
        } else if self.is_in_step() {
            self.practice = true;
            self.tick(watch);
        }
    }

    /// Seats a player at the head of a replay, for practice.
    pub fn take_over(&mut self) {
        (self.seat, self.practice) = (Seat::Player, true);
        self.resume();
    }

    /// Sets the speed, from 1/8 to 8 times real time.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = speed.clamp(0.125, 8.0);
    }

    /// The picture at the head: drawn on `blank` if the simulation is there, else remembered.
    pub fn frame(&mut self, blank: Canvas) -> Option<Arc<Frame>> {
        if !self.is_in_step() {
            return self.history.frames.near(self.head);
        }
        let frame = self.history.effects.frame(self.run.simulation_mut(), blank);
        Some(match self.seat {
            Seat::Autopilot => Arc::new(frame),
            Seat::Player | Seat::Spectator => self.history.frames.keep(self.head, frame),
        })
    }

    /// How much of its last step a moving shape should still have ahead of it, from 0 to 1.
    pub fn lag(&self) -> f32 {
        if self.motion == Motion::Running { 1.0 - self.clock.between_ticks() } else { 0.0 }
    }

    /// The tick on show.
    pub fn head(&self) -> u32 {
        self.head
    }

    /// The last tick that there is.
    pub fn end(&self) -> u32 {
        self.run.end().max(self.run.now())
    }

    /// Who plays.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Whether time passes.
    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// The speed, as a factor on real time.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Whether the run was rewound, slowed or retuned.
    pub fn is_practice(&self) -> bool {
        self.practice
    }

    /// Marks the run as practice, for a reason that the deck cannot see.
    pub fn mark_practice(&mut self) {
        self.practice = true;
    }

    /// The first stored checksum that the tape failed to meet.
    pub fn mismatch(&self) -> Option<Mismatch> {
        self.run.mismatch()
    }

    /// Everything recorded.
    pub fn replay(&mut self) -> Replay {
        self.run.replay()
    }

    /// The game, which is at the head when [`Self::is_in_step`].
    pub fn simulation(&self) -> &Simulation {
        self.run.simulation()
    }

    /// The game, to look inside.
    pub fn simulation_mut(&mut self) -> &mut Simulation {
        self.run.simulation_mut()
    }

    /// Messages, changes of state and tick times.
    pub fn journal(&self) -> &Journal {
        &self.history.journal
    }

    /// Turns the journal's costly parts, messages and tick times, on or off.
    pub fn inspect(&mut self, open: bool) {
        self.history.journal.open = open;
    }

    /// The bytes held by remembered pictures.
    pub fn history_bytes(&self) -> usize {
        self.history.frames.bytes()
    }
}

impl History {
    /// Runs a tick, and takes note of it.
    fn tick(&mut self, run: &mut Run, watch: Stopwatch) {
        let start = self.journal.open.then(watch);
        run.tick();
        self.journal.note(run.simulation(), start.map(|start| watch() - start));
        self.effects.note(run.simulation());
    }
}

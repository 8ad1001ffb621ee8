//! A run with time controls: play, hold, step, change speed, rewind and resume.
//!
//! The deck has a *head*, the tick on show. Moving the head shows a recent picture at once, and
//! the simulation follows from the nearest snapshot, a slice in each frame. It needs no window.

mod debugger;
mod effects;
mod frames;
mod ghost;
mod journal;
mod link;
mod linked;
mod people;
mod projector;
mod seek;
mod standing;
mod studying;

use std::{sync::Arc, time::Duration};

use debugger::Debugger;
pub use debugger::{Findings, Study};
use effects::Effects;
pub use frames::Frame;
use frames::Frames;
pub use ghost::Ghost;
pub use journal::Journal;
pub use link::{Guess, Link, LinkEnd, LinkState, LinkStatus};
use linked::Linked;
use people::Person;
pub use projector::Projector;
use seek::Seek;
use standing::Reached;
pub use standing::Standing;
pub use studying::{Direction, Search};

use crate::{
    Clock, Player, Score, Setup, Simulation, Skill,
    canvas::Canvas,
    cue::Cue,
    inspect::Change,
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
    /// People, or the computer in a seat that it was given. Their input replaces whatever the tape
    /// holds beyond the head.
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
    /// A machine changed state.
    Change(Change),
    /// The round was won or lost, whoever is playing.
    RoundOver(Score),
    /// The player's round got this far and goes no further on these terms: it is over, has given
    /// way to the next, turns into practice, or is played again from an earlier tick.
    Milestone(Box<Standing>),
    /// The game began another round.
    RoundBegun,
    /// The player went on from this tick, and the tape after it is gone.
    Cut(u32),
    /// Another run has taken this one's place. If a player had it, this is all that was recorded.
    Restarted(Option<Box<Replay>>),
    /// The tape holds as much as a file can. The game goes on unrecorded.
    TapeFull,
    /// A game over the network is over, and the deck now shows its replay.
    LinkEnded(LinkEnd),
}

/// A run with time controls.
pub struct Deck {
    run: Run,
    /// A second run, which goes ahead through a replay to mark the timeline and take snapshots.
    survey: Option<Run>,
    head: u32,
    head_moved: bool,
    seek: Option<Seek>,
    search: Option<Search>,
    loading: Option<f32>,
    seat: Seat,
    motion: Motion,
    speed: f32,
    clock: Clock,
    practice: bool,
    reached: Option<Reached>,
    taken_over_at: u32,
    people: [Person; 2],
    computers: [Option<Skill>; 2],
    linked: Option<Linked>,
    last_link_status: Option<LinkStatus>,
    /// An empty canvas like the last one that the owner gave, for drawing remembered pictures.
    blank: Canvas,
    history: History,
    happenings: Vec<Happening>,
}

/// What is kept of ticks gone by, apart from the tape.
#[derive(Default)]
struct History {
    frames: Frames,
    effects: Effects,
    journal: Journal,
    debugger: Debugger,
}

impl Deck {
    /// A running deck with its head at the run's present tick.
    pub fn new(run: Run, seat: Seat) -> Self {
        let small = run.simulation().roaming().is_none();
        Self {
            survey: (small && run.end() > 0).then(|| run.rewound()),
            head: run.now(),
            head_moved: false,
            seek: None,
            search: None,
            loading: Some(0.0),
            seat,
            motion: Motion::Running,
            speed: 1.0,
            clock: Clock::default(),
            practice: !run.simulation().options().are_fair(),
            reached: None,
            taken_over_at: 0,
            people: Default::default(),
            computers: [None; 2],
            linked: None,
            last_link_status: None,
            blank: run.simulation().blank(),
            history: History::default(),
            happenings: Vec::new(),
            run,
        }
    }

    /// Lets `elapsed` pass, and returns what happened in it.
    pub fn advance(&mut self, elapsed: Duration, watch: Stopwatch) -> Vec<Happening> {
        if self.catch_up(watch) {
            match self.motion {
                _ if self.is_linked() => self.run_linked(elapsed, watch),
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
        if self.is_in_step() {
            self.investigate(watch);
        }
        self.take_happenings()
    }

    /// What has happened since the last call of this or of [`Self::advance`].
    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    fn run_for(&mut self, elapsed: Duration, watch: Stopwatch) {
        let start = watch();
        for _ in 0..self.clock.advance(elapsed, self.speed) {
            if self.speed < 1.0 {
                self.turn_to_practice();
            }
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
                self.pass_input_on();
            }
        }
        self.run_tick(watch);
    }

    /// Runs a tick whose input has been given.
    fn run_tick(&mut self, watch: Stopwatch) {
        let before = self.simulation().score();
        let was_full = self.run.is_full();
        if self.history.tick(&mut self.run, self.seat, watch) {
            self.hold();
        }
        self.head = self.run.now();

        let cues = self.run.simulation().cues();
        let leaves_the_level = cues.iter().any(|cue| matches!(cue, Cue::GoToLevel { .. }));
        let unseen = cues.iter().filter(|cue| !effects::shows(cue));
        self.happenings.extend(unseen.cloned().map(Happening::Cue));
        let changes = self.run.simulation().changes().iter().cloned();
        self.happenings.extend(changes.map(Happening::Change));
        let score = self.simulation().score();
        if before.outcome.is_none() && score.outcome.is_some() {
            self.happenings.push(Happening::RoundOver(score));
        }
        if self.seat == Seat::Player {
            // What the computer scores by itself is nobody's result.
            if Player::BOTH.into_iter().any(|player| self.has_person(player)) {
                self.note_progress(before);
            }
            if self.run.is_full() && !was_full {
                self.happenings.push(Happening::TapeFull);
            }
            if leaves_the_level {
                self.hold();
            }
        }
    }

    fn forget_the_future(&mut self) {
        self.survey = None;
        if self.head < self.run.end() {
            self.pass_milestone();
            self.practice = true;
            self.run.take_over();
            self.history.forget_after(self.head);
            self.happenings.push(Happening::Cut(self.head));
        }
    }

    /// Gives the run up, and starts another. A spectator gets to play it, and the computer keeps
    /// its seats. A game over the network is left.
    pub fn restart(&mut self, setup: &Setup) {
        self.pass_milestone();
        let recorded = (self.seat == Seat::Player).then(|| Box::new(self.replay()));
        self.happenings.push(Happening::Restarted(recorded));
        let seat = if self.seat == Seat::Autopilot { Seat::Autopilot } else { Seat::Player };
        let happenings = self.take_happenings();
        let computers = self.computers;
        *self = Self { happenings, computers, ..Self::new(Run::new(setup), seat) };
    }

    /// Stops time. Over the network, this and all else that controls time does nothing.
    pub fn hold(&mut self) {
        if !self.is_linked() {
            self.motion = Motion::Held;
        }
    }

    /// Starts time again: for a player after a countdown, for a finished replay from its start.
    pub fn resume(&mut self) {
        if self.seat == Seat::Spectator && self.head >= self.run.end() {
            self.move_head(0);
        }
        self.motion = match self.seat {
            Seat::Player if !self.is_linked() => Motion::Counting(COUNTDOWN),
            _ => Motion::Running,
        };
    }

    /// Holds time and goes one tick on: along the tape while there is one, else a new tick.
    pub fn step(&mut self, watch: Stopwatch) {
        self.hold();
        if self.head < self.run.end() {
            self.move_head(self.head + 1);
        } else if self.is_in_step() && !self.is_linked() {
            self.turn_to_practice();
            self.tick(watch);
        }
    }

    /// Seats a player at the head of a replay, for practice and at the usual speed.
    pub fn take_over(&mut self) {
        self.seat = Seat::Player;
        self.practice = true;
        self.speed = 1.0;
        self.taken_over_at = self.head;
        self.resume();
    }

    /// Sets the speed, from 1/8 to 8 times real time.
    pub fn set_speed(&mut self, speed: f32) {
        if !self.is_linked() {
            self.speed = speed.clamp(0.125, 8.0);
        }
    }

    /// The picture at the head: drawn on `blank` if the simulation is there, else remembered.
    pub fn frame(&mut self, blank: Canvas) -> Option<Arc<Frame>> {
        // Pictures taken through another camera would make the view jump.
        if blank.field() != self.blank.field() || blank.size() != self.blank.size() {
            self.history.frames = Frames::default();
        }
        self.blank = blank.clone();
        if let Some(linked) = &self.linked {
            return Some(Arc::new(self.frame_ahead(linked, blank)));
        }
        if !self.is_in_step() {
            return self.history.frames.near(self.head);
        }
        let frame = self.history.effects.frame(self.run.simulation(), blank);
        Some(match self.seat {
            Seat::Autopilot => Arc::new(frame),
            Seat::Player | Seat::Spectator => self.history.frames.keep(self.head, frame),
        })
    }

    /// How much of its last step a moving shape should still have ahead of it, from 0 to 1.
    pub fn lag(&self) -> f32 {
        let stands = self.link_status().is_some_and(|it| matches!(it.state, LinkState::Waiting(_)));
        if self.motion == Motion::Running && !stands {
            1.0 - self.clock.between_ticks()
        } else {
            0.0
        }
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

    /// The run, with its tape.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The first stored checksum that the tape failed to meet.
    pub fn mismatch(&self) -> Option<Mismatch> {
        self.run.mismatch()
    }

    /// Everything recorded.
    pub fn replay(&self) -> Replay {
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

    /// The log, the timeline's marks and the systems' times.
    pub fn journal(&self) -> &Journal {
        &self.history.journal
    }

    /// The bytes held by remembered pictures and by snapshots.
    pub fn history_bytes(&self) -> usize {
        let surveyed = self.survey.as_ref().map_or(0, Run::snapshot_bytes);
        self.history.frames.bytes()
            + self.run.snapshot_bytes()
            + surveyed
            + self.history.debugger.bytes()
    }
}

impl History {
    fn forget_after(&mut self, tick: u32) {
        self.frames.forget_after(tick);
        self.journal.forget_after(tick);
        self.debugger.forget_after(tick);
    }

    /// Runs a tick, takes note of it, and says whether it has hit a breakpoint.
    fn tick(&mut self, run: &mut Run, seat: Seat, watch: Stopwatch) -> bool {
        let mut is_hit = false;
        let mut tick = |run: &mut Run| {
            if self.debugger.is_open {
                is_hit = self.debugger.watch_tick(run, &mut self.journal, watch);
            } else {
                run.tick();
            }
        };
        if seat == Seat::Autopilot {
            tick(run);
        } else {
            run.tick_and_keep(watch, tick);
        }
        self.journal.note(run.simulation());
        self.effects.note(run.simulation());
        is_hit
    }
}

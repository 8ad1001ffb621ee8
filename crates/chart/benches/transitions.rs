//! The time of a transition, beside that of the `statig` crate, whose machines are compiled code.
//!
//! Both run one nested machine on the same seeded signals, and count its entry and exit actions.

use std::{hint::black_box, time::Instant};

use glass_chart::{Action, Arrow, Description, Host, Instance, State, Statechart, Step};
use statig::blocking::{self, IntoStateMachine, IntoStateMachineExt, Outcome};

const SIGNALS: usize = 2_000_000;
const ROUNDS: usize = 9;

#[derive(Clone, Copy)]
enum Signal {
    Timer,
    Pill,
}

#[derive(Default)]
struct Ghost {
    actions: u64,
}

#[derive(Clone, Copy)]
enum Mood {
    Scatter,
    Chase,
    Flee,
}

struct Hunting;

impl IntoStateMachine for Ghost {
    type State = Mood;
    type Superstate<'sub> = Hunting;
    type Event<'evt> = Signal;
    type Context<'ctx> = ();

    fn initial() -> Mood {
        Mood::Scatter
    }
}

impl blocking::State<Ghost> for Mood {
    fn call_handler(&mut self, _: &mut Ghost, signal: &Signal, _: &mut ()) -> Outcome<Self> {
        match (*self, signal) {
            (Self::Scatter, Signal::Timer) => Outcome::Transition(Self::Chase),
            (Self::Chase, Signal::Timer) | (Self::Flee, Signal::Timer) => {
                Outcome::Transition(Self::Scatter)
            }
            (Self::Flee, Signal::Pill) => Outcome::Transition(Self::Chase),
            _ => Outcome::Super,
        }
    }

    fn call_entry_action(&mut self, ghost: &mut Ghost, _: &mut ()) {
        ghost.actions += u64::from(matches!(self, Self::Flee));
    }

    fn superstate(&mut self) -> Option<Hunting> {
        matches!(self, Self::Scatter | Self::Chase).then_some(Hunting)
    }
}

impl blocking::Superstate<Ghost> for Hunting {
    fn call_handler(&mut self, _: &mut Ghost, _: &Signal, _: &mut ()) -> Outcome<Mood> {
        Outcome::Transition(Mood::Flee)
    }

    fn call_exit_action(&mut self, ghost: &mut Ghost, _: &mut ()) {
        ghost.actions += 1;
    }
}

impl Host for Ghost {
    fn step(&mut self, step: Step) {
        self.actions += u64::from(matches!(step, Step::Do(_)));
    }
}

fn chart() -> Statechart {
    let count = || Action::Do("count".into());
    let description = Description::new("ghost")
        .state(State::new("Hunting").on_exit(count()).arrow(Arrow::on("pill").to("Flee")))
        .state(State::new("Scatter").inside("Hunting").arrow(Arrow::on("timer").to("Chase")))
        .state(State::new("Chase").inside("Hunting").arrow(Arrow::on("timer").to("Scatter")))
        .state(
            State::new("Flee")
                .on_entry(count())
                .arrow(Arrow::on("timer").to("Scatter"))
                .arrow(Arrow::on("pill").to("Chase")),
        );
    Statechart::new(description).expect("the chart is sound")
}

/// Nanoseconds a signal, and the actions counted.
fn timed(run: impl FnOnce() -> u64) -> (f64, u64) {
    let start = Instant::now();
    let actions = black_box(run());
    (start.elapsed().as_secs_f64() * 1e9 / SIGNALS as f64, actions)
}

fn compare(what: &str, signals: &[Signal]) {
    let chart = chart();
    let ids = [chart.signal("timer"), chart.signal("pill")];
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let (theirs, their_actions) = timed(|| {
            let mut machine = Ghost::default().uninitialized_state_machine().init();
            for signal in black_box(signals) {
                machine.handle(signal);
            }
            machine.actions
        });
        let (ours, our_actions) = timed(|| {
            let mut ghost = Ghost::default();
            let mut instance = Instance::default();
            instance.start(&chart, &mut ghost).expect("it settles");
            for signal in black_box(signals) {
                instance.signal(&chart, ids[*signal as usize], &mut ghost).expect("it settles");
            }
            ghost.actions
        });
        assert_eq!(our_actions, their_actions);
        rounds.push((ours / theirs, ours, theirs));
    }
    rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (ratio, ours, theirs) = rounds[ROUNDS / 2];
    let (least, most) = (rounds[0].0, rounds[ROUNDS - 1].0);
    println!("{what}: {ours:.1} ns, statig {theirs:.1} ns: {ratio:.2}x ({least:.2} to {most:.2})");
}

fn main() {
    let mut seed: u32 = 1;
    let mut random = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        if seed >> 30 == 0 { Signal::Pill } else { Signal::Timer }
    };
    compare("random signals", &Vec::from_iter((0..SIGNALS).map(|_| random())));
    let regular = |place: usize| if place % 4 == 3 { Signal::Pill } else { Signal::Timer };
    compare("signals in a pattern", &Vec::from_iter((0..SIGNALS).map(regular)));
}

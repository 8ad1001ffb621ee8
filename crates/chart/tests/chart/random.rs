//! Seeded random charts.

use glass_chart::{Action, Arrow, Cell, Description, Guard, State, StateKind, Statechart};

pub const SIGNALS: [&str; 5] = ["a", "b", "a.x", "c", "done.state.s1"];

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }
}

/// It is grown by random changes, of which those that leave it sound are kept.
pub fn chart(seed: u64) -> Statechart {
    let dice = &mut Dice(seed);
    let mut chart = Statechart::new(Description::new("random").state(State::new("s0"))).unwrap();
    for turn in 0..20 + dice.below(50) {
        let mut description = chart.description().clone();
        if turn < 6 || dice.one_in(4) {
            // Half of the charts have no parallel state, and so use the shortcuts.
            add_state(&mut description, dice, seed.is_multiple_of(2));
        } else {
            change_state(&mut description, dice);
        }
        chart = Statechart::new(description).unwrap_or(chart);
    }
    chart
}

fn any_state(chart: &Description, dice: &mut Dice) -> String {
    chart.states[dice.below(chart.states.len())].name.clone()
}

fn add_state(chart: &mut Description, dice: &mut Dice, may_be_parallel: bool) {
    let mut state = State::new(&format!("s{}", chart.states.len()));
    state.parent = (!dice.one_in(4)).then(|| any_state(chart, dice));
    state.kind = match dice.below(10) {
        0..3 if may_be_parallel => StateKind::Parallel,
        3 if state.parent.is_some() => StateKind::Final,
        4 => StateKind::History,
        5 => StateKind::DeepHistory,
        _ => StateKind::Plain,
    };
    state.cell =
        dice.one_in(3).then(|| Cell { column: dice.below(4) as u16, row: dice.below(4) as u16 });
    chart.states.push(state);
}

fn action(dice: &mut Dice) -> Action {
    let signal = SIGNALS[dice.below(SIGNALS.len())].to_owned();
    match dice.below(9) {
        0 => Action::Raise(signal),
        1 => Action::Send(signal, dice.below(4) as u32),
        _ => Action::Do(format!("deed {}", dice.below(1000))),
    }
}

fn change_state(chart: &mut Description, dice: &mut Dice) {
    let others = [(); 3].map(|()| any_state(chart, dice));
    let place = dice.below(chart.states.len());
    let state = &mut chart.states[place];
    match dice.below(10) {
        0 => state.entry.push(action(dice)),
        1 => state.exit.push(action(dice)),
        2 => state.initial = vec![others[0].clone()],
        _ => {
            let mut arrow = Arrow::at_once();
            if !dice.one_in(15) {
                arrow = arrow.or_on(SIGNALS[dice.below(SIGNALS.len())]);
            }
            arrow.targets = others[..[1, 1, 1, 1, 2, 2, 0][dice.below(7)]].to_vec();
            arrow.is_internal = dice.one_in(4);
            arrow.guards.extend(dice.one_in(5).then(|| Guard::In(others[2].clone())));
            arrow.actions.extend(dice.one_in(3).then(|| action(dice)));
            state.arrows.push(arrow);
        }
    }
}

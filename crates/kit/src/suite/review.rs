//! What an author may want to know of a game, though it breaks no promise.

use std::{collections::BTreeSet, fmt, sync::Arc};

use super::fuzzer::Fuzzer;
use crate::{Game, Mistake, Setup, Simulation, TICKS_A_SECOND, machine::Chart};

const TICKS: u32 = 120 * TICKS_A_SECOND;
/// For each run, whether the autopilot plays, and how eagerly random input is made.
const PLAYERS: [(bool, f32); 3] = [(true, 0.0), (true, 0.05), (false, 0.3)];

/// What [`review`] found. `Display` gives a line for each thing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The warnings that a player of the game would see.
    pub mistakes: Vec<Mistake>,
    /// Such as `mood: Asleep`.
    pub states_never_entered: Vec<String>,
    /// Such as `mood: Asleep → Awake (Noise)`.
    pub arrows_never_taken: Vec<String>,
}

/// How much of one machine was seen at work.
struct Coverage {
    chart: Arc<Chart>,
    states: BTreeSet<usize>,
    arrows: BTreeSet<usize>,
}

/// Plays each mode for six minutes, by its autopilot and at random, and says what it noticed. A
/// state that it never entered may be out of reach, or only hard to reach.
pub fn review(game: &Game) -> Review {
    let mut review = Review::default();
    let mut machines = Vec::new();
    for setup in Setup::each_mode(game) {
        for (seed, (has_autopilot, eagerness)) in (1..).zip(PLAYERS) {
            let mut simulation = Simulation::new(&setup.clone().seeded(seed));
            let mut fuzzer = Fuzzer::new(seed);
            for tick in 0..TICKS {
                if tick % 10 == 0 {
                    simulation.picture();
                    note_states(&simulation, &mut machines);
                }
                if has_autopilot {
                    simulation.autopilot();
                }
                fuzzer.play(&mut simulation, eagerness);
                simulation.tick();
                note_arrows(&simulation, &mut machines);
            }
            for mistake in simulation.mistakes() {
                if !review.mistakes.contains(&mistake) {
                    review.mistakes.push(mistake);
                }
            }
        }
    }
    for Coverage { chart, states, arrows } in machines {
        for (_, state) in
            chart.states.iter().enumerate().filter(|(index, _)| !states.contains(index))
        {
            review.states_never_entered.push(format!("{}: {state}", chart.name));
        }
        for (_, arrow) in
            chart.arrows.iter().enumerate().filter(|(index, _)| !arrows.contains(index))
        {
            let from = &chart.states[arrow.from];
            let to = &chart.states[arrow.to];
            review
                .arrows_never_taken
                .push(format!("{}: {from} → {to} ({})", chart.name, arrow.condition));
        }
    }
    review
}

fn coverage<'a>(machines: &'a mut Vec<Coverage>, chart: &Arc<Chart>) -> &'a mut Coverage {
    let index = machines.iter().position(|known| known.chart == *chart).unwrap_or_else(|| {
        machines.push(Coverage {
            chart: chart.clone(),
            states: BTreeSet::new(),
            arrows: BTreeSet::new(),
        });
        machines.len() - 1
    });
    &mut machines[index]
}

fn note_states(simulation: &Simulation, machines: &mut Vec<Coverage>) {
    for view in simulation.machines() {
        let counted = (0..view.counts.len()).filter(|state| view.counts[*state] > 0);
        let active = view.active.iter().map(|(state, _)| *state);
        coverage(machines, &view.chart)
            .states
            .extend(view.state.into_iter().chain(active).chain(counted));
    }
}

fn note_arrows(simulation: &Simulation, machines: &mut Vec<Coverage>) {
    for change in simulation.changes() {
        let arrow = &change.chart.arrows[change.arrow];
        let coverage = coverage(machines, &change.chart);
        coverage.arrows.insert(change.arrow);
        coverage.states.extend([arrow.from, arrow.to]);
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for mistake in &self.mistakes {
            writeln!(f, "warning: {mistake}")?;
        }
        for state in &self.states_never_entered {
            writeln!(f, "never entered: {state}")?;
        }
        for arrow in &self.arrows_never_taken {
            writeln!(f, "never taken: {arrow}")?;
        }
        Ok(())
    }
}

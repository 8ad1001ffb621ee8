//! A replay that keeps pace with the player's round.

use std::time::Duration;

use super::{Deck, Stopwatch};
use crate::{
    Simulation,
    canvas::{Canvas, Gap},
};

/// The time a frame may spend on catching up with the player.
const BUDGET: Duration = Duration::from_millis(4);

/// Moves the head of a spectator's deck, which is held, so that one round of its replay is as far
/// on as another game's.
pub struct Ghost {
    /// The tick in which that round begins, once it is known.
    from: Option<u32>,
    /// For each time on the round's clock, the first tick that has it.
    ticks: Vec<u32>,
    has_ended: bool,
}

impl Ghost {
    /// The ghost of the round that begins at `from`, or else of the last that was played to its end.
    pub fn new(deck: &mut Deck, from: Option<u32>) -> Self {
        deck.hold();
        deck.move_head(from.unwrap_or(u32::MAX));
        Self { from, ticks: Vec::new(), has_ended: false }
    }

    /// Brings `deck` to the time that `leader` has on its clock.
    pub fn follow(&mut self, deck: &mut Deck, leader: &Simulation, watch: Stopwatch) {
        if !deck.is_in_step() {
            return;
        }
        if self.from.is_none() {
            return self.look_for_the_round(deck);
        }
        let wanted = clock(leader) as usize;
        if self.ticks.is_empty() {
            self.ticks.push(deck.head());
        }
        let known = self.ticks[wanted.min(self.ticks.len() - 1)];
        // Where the clock stands still for long, the way on from there may take several frames.
        let goes_further = wanted >= self.ticks.len() && !self.has_ended;
        if !goes_further || deck.head() < known {
            deck.move_head(known);
            deck.catch_up(watch);
        }
        let start = watch();
        while wanted >= self.ticks.len() && !self.has_ended && deck.is_in_step() {
            self.go_on(deck, watch);
            if watch() - start > BUDGET {
                break;
            }
        }
    }

    fn look_for_the_round(&mut self, deck: &mut Deck) {
        let began = deck.run().round_began();
        if deck.run().round_ended().is_some() || began == 0 {
            self.from = Some(began);
            deck.move_head(began);
        } else {
            deck.move_head(began - 1);
        }
    }

    fn go_on(&mut self, deck: &mut Deck, watch: Stopwatch) {
        if deck.head() >= deck.run().end() {
            self.has_ended = true;
            return;
        }
        let began = deck.run().round_began();
        deck.move_head(deck.head() + 1);
        deck.catch_up(watch);
        if deck.run().round_began() == began {
            let time = clock(deck.simulation()) as usize;
            self.ticks.resize(self.ticks.len().max(time + 1), deck.head());
        }
        self.has_ended = deck.run().round_ended().is_some() || deck.run().round_began() != began;
        if self.has_ended && deck.run().round_began() == began {
            // The result may come some ticks after the clock has stopped.
            self.ticks.push(deck.head());
        }
    }

    /// How `leader` stands against it, once it has got to its round.
    pub fn gap(&self, deck: &Deck, leader: &Simulation) -> Option<Gap> {
        let last = *self.ticks.last().filter(|_| deck.is_in_step())?;
        let own = deck.simulation();
        Some(Gap {
            stat: leader.setup().mode().plotted(),
            lead: leader.progress() as i64 - own.progress() as i64,
            ghost_ended_after: (self.has_ended && deck.head() >= last).then(|| clock(own)),
        })
    }

    /// Draws it on an empty canvas like the leader's.
    pub fn draw(&self, deck: &Deck, leader: &Simulation, canvas: &mut Canvas) {
        let own = deck.simulation();
        if let Some((hooks, gap)) = own.services.ghost.as_ref().zip(self.gap(deck, leader)) {
            hooks.draw.run((canvas, gap), own.world());
        }
    }
}

fn clock(simulation: &Simulation) -> u32 {
    let hooks = simulation.services.ghost.as_ref();
    hooks.and_then(|hooks| hooks.clock.run((), simulation.world())).unwrap_or(0)
}

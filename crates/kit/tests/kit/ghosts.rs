use std::time::Duration;

use bevy_ecs::prelude::*;
use glass_kit::{
    canvas::Gap,
    deck::{Deck, Ghost, Seat},
    prelude::*,
    replay::{Replay, Run},
};

use crate::toy::{LAMP, STEP};

const GOAL: u64 = 20;

/// Its clock starts with the first step. Lamp starts a new round.
fn dash() -> Setup {
    let run = |input: Res<Input>, mut score: ResMut<Score>| {
        if input.pressed(LAMP) {
            score.restart();
        } else if score.outcome.is_none() {
            score.points += u64::from(input.pressed(STEP));
            score.ticks += u32::from(score.points > 0);
            score.outcome = (score.points == GOAL).then_some(Outcome::Won);
        }
    };
    let clock = |score: Res<Score>| score.ticks;
    let draw = |(InMut(canvas), In(gap)): (InMut<Canvas>, In<Gap>), score: Res<Score>| {
        canvas.text(Vec2::ZERO, 10.0, TEXT, format_args!("{} {}", score.points, gap.words()));
    };
    let mode = Mode::new("dash", move |rules| _ = rules.tick(run)).ghost(clock, draw);
    Setup::new(&Game::new("dash", "Dash").actions(&[STEP, LAMP]).mode(mode))
}

/// Takes so many steps, each followed by a rest.
fn walk(run: &mut Run, steps: u64, ticks_a_step: u32) {
    for _ in 0..steps {
        run.simulation_mut().tap(STEP);
        for _ in 0..ticks_a_step {
            run.tick();
        }
    }
}

fn wait(run: &mut Run, ticks: u32) {
    for _ in 0..ticks {
        run.tick();
    }
}

/// A round at three ticks a step, one at two, and the start of one at five.
fn three_rounds() -> Replay {
    let mut run = Run::new(&dash());
    for (steps, ticks_a_step) in [(GOAL, 3), (GOAL, 2), (4, 5)] {
        wait(&mut run, 70);
        walk(&mut run, steps, ticks_a_step);
        if steps == GOAL {
            run.simulation_mut().tap(LAMP);
        }
    }
    run.replay()
}

struct Race {
    deck: Deck,
    ghost: Ghost,
}

impl Race {
    fn new(from: Option<u32>) -> Self {
        let mut deck = Deck::new(Run::of(three_rounds()), Seat::Spectator);
        let ghost = Ghost::new(&mut deck, from);
        Self { deck, ghost }
    }

    /// What the ghost draws, once a few frames have passed.
    fn beside(&mut self, leader: &Run) -> String {
        let instant = || Duration::ZERO;
        for _ in 0..6 {
            self.deck.advance(Duration::ZERO, &instant);
            self.ghost.follow(&mut self.deck, leader.simulation(), &instant);
        }
        let mut canvas = leader.simulation().blank();
        self.ghost.draw(&self.deck, leader.simulation(), &mut canvas);
        canvas.texts().map(|(text, ..)| text).collect()
    }
}

#[test]
fn a_ghost_is_the_last_whole_round_and_keeps_to_the_players_clock_through_waits_and_rewinds() {
    let mut race = Race::new(None);
    let mut player = Run::new(&dash());
    wait(&mut player, 500);
    assert_eq!(race.beside(&player), "0 level");
    walk(&mut player, 5, 4);
    assert_eq!(race.beside(&player), "10 −5");
    player.seek(508);
    assert_eq!(race.beside(&player), "4 −2");
}

#[test]
fn a_ghost_of_a_chosen_round_stops_at_its_end_and_starts_again_with_the_players_next() {
    let mut race = Race::new(Some(0));
    let mut player = Run::new(&dash());
    walk(&mut player, 6, 1);
    assert_eq!(race.beside(&player), "2 +4");
    wait(&mut player, 300);
    assert_eq!(race.beside(&player), "20 −14");
    let gap = race.ghost.gap(&race.deck, player.simulation()).unwrap();
    assert_eq!(gap.ghost_ended_after, Some(3 * 19 + 1));

    player.simulation_mut().tap(LAMP);
    player.tick();
    assert_eq!(race.beside(&player), "0 level");
}

//! Snapshots and seeks in the three arcade games: `cargo bench -p glass-asteroids --bench snapshots`.

use std::time::{Duration, Instant};

use glass_kit::{
    Game, Random, Setup, Simulation, TICKS_A_SECOND,
    deck::{Deck, Seat},
    replay::Run,
};

const HOUR: u32 = 60 * 60 * TICKS_A_SECOND;
const SEEKS: usize = 2000;
/// Snapshots are taken at this many moments of a game, ten seconds apart.
const MOMENTS: usize = 60;
/// The least of this many timings is the one least disturbed.
const ROUNDS: usize = 9;

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }
    copies(&glass_asteroids::game(), "arcade");
    copies(&glass_blocks::game(), "marathon");
    copies(&glass_invaders::game(), "arcade");
    seeks_in_an_hour();
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn play(simulation: &mut Simulation, ticks: u32) {
    for _ in 0..ticks {
        simulation.autopilot();
        simulation.tick();
    }
}

/// The median and the worst.
fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("{:.1?} ({:.1?} at worst)", times[times.len() / 2], times[times.len() - 1])
}

fn copies(game: &Game, mode: &str) {
    let mut simulation =
        Simulation::new(&Setup::of_mode(game, mode).expect("one of its modes").seeded(7));
    let mut taking = Vec::new();
    let mut near = Vec::new();
    let mut far = Vec::new();
    for _ in 0..MOMENTS {
        play(&mut simulation, 10 * TICKS_A_SECOND);
        let snapshot = simulation.snapshot().expect("all is declared");
        taking.extend((0..ROUNDS).map(|_| timed(|| drop(simulation.snapshot()))).min());
        for (ticks, times) in [(8, &mut near), (10 * TICKS_A_SECOND, &mut far)] {
            let restore = |_| {
                play(&mut simulation, ticks);
                timed(|| simulation.restore(&snapshot))
            };
            times.extend((0..ROUNDS).map(restore).min());
        }
    }
    println!("{}: a snapshot {}", game.name(), spread(taking));
    println!("  a restore after 8 ticks {}, and after ten seconds {}", spread(near), spread(far));
}

fn seeks_in_an_hour() {
    let setup = Setup::of_mode(&glass_asteroids::game(), "arcade").expect("one of its modes");
    let mut run = Run::new(&setup.seeded(7));
    while run.now() < HOUR {
        run.simulation_mut().autopilot();
        run.tick();
    }
    // With a stopwatch that stands still, a deck does all its work at once.
    let show = |deck: &mut Deck| {
        for _ in 0..2 {
            deck.advance(Duration::ZERO, &|| Duration::ZERO);
        }
        assert!(deck.is_in_step() && deck.frame(deck.simulation().blank()).is_some());
    };
    let mut deck = Deck::new(Run::of(run.replay()), Seat::Spectator);
    deck.hold();
    let first_pass = timed(|| show(&mut deck));
    let mut random = Random::new(1);
    let mut times = Vec::new();
    let mut history = 0;
    for _ in 0..SEEKS {
        deck.move_head(random.below(HOUR));
        times.push(timed(|| show(&mut deck)));
        history = history.max(deck.history_bytes());
    }
    assert_eq!(deck.mismatch(), None);
    println!("an hour of Asteroids: {first_pass:.2?} to go through once");
    println!(
        "  then a seek with its picture {}, and {:.1} MiB of history",
        spread(times),
        history as f64 / f64::from(1 << 20)
    );
}

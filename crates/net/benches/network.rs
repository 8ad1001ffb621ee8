//! What a rollback costs, and how much is sent: `cargo bench -p glass-net`.

#[path = "../tests/network/wire.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod wire;

use std::time::{Duration, Instant};

use glass_kit::{Player, Setup, Simulation, TICKS_A_SECOND};
use glass_net::MOST_TICKS_AHEAD;
use wire::{Pair, STORM, modes};

const SECONDS: u32 = 300;

fn main() {
    for setup in modes() {
        println!("{} {}", setup.game().name(), setup.mode().name());
        rollbacks(&setup);
        traffic(&setup);
    }
}

/// A rollback is a restore, and then each tick again with a snapshot of its own.
fn rollbacks(setup: &Setup) {
    let mut game = Simulation::new(setup);
    let mut plain = Duration::ZERO;
    let mut times = Vec::new();
    for _ in 0..SECONDS * TICKS_A_SECOND / 10 {
        let before = game.snapshot().expect("its state is all declared");
        let start = Instant::now();
        game.ticks(MOST_TICKS_AHEAD);
        plain += start.elapsed();

        let start = Instant::now();
        game.restore(&before);
        for _ in 0..MOST_TICKS_AHEAD {
            game.tick();
            std::hint::black_box(game.snapshot().ok());
        }
        times.push(start.elapsed());

        game.restore(&before);
        for _ in 0..10 {
            game.autopilot();
            game.tick();
        }
    }
    let ratio = times.iter().sum::<Duration>().div_duration_f32(plain);
    times.sort();
    let [median, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!(
        "  a rollback of 8 ticks: median {median:.0?}, p99 {p99:.0?}; {ratio:.1}x the ticks alone"
    );
}

fn traffic(setup: &Setup) {
    let mut pair = Pair::on_autopilot(setup, STORM);
    let before = pair.deck(Player::One).head();
    pair.frames(SECONDS * TICKS_A_SECOND);
    let ticks = pair.deck(Player::One).head() - before;
    let status = pair.deck(Player::One).link_status().expect("it is over the network");
    let [out, back] = [status.bytes_sent, status.bytes_received]
        .map(|bytes| bytes as f32 / 1024.0 / SECONDS as f32);
    println!(
        "  at 200 ms and 10% loss: {out:.1} KiB a second out and {back:.1} in, {:.1} ticks and {:.1} \
         rollbacks a second",
        ticks as f32 / SECONDS as f32,
        status.rollbacks as f32 / SECONDS as f32
    );
}

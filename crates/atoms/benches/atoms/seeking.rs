//! Seeks in a minute of a storm.

use std::time::{Duration, Instant};

use glass_kit::{
    Setup, TICKS_A_SECOND,
    deck::{Deck, Seat},
    replay::Run,
};

const MINUTE: u32 = 60 * TICKS_A_SECOND;
/// Every tick that is a multiple of this is sought, from the last back.
const STRIDE: usize = 37;

pub fn measure(storm: &Setup) {
    let start = Instant::now();
    let watch = || start.elapsed();
    let mut deck = Deck::new(Run::new(storm), Seat::Player);
    while !deck.is_in_step() {
        deck.advance(Duration::ZERO, &watch);
    }
    let mut history = 0;
    let playing = Instant::now();
    while deck.head() < MINUTE {
        deck.step(&watch);
        history = history.max(deck.history_bytes());
    }
    let playing = playing.elapsed();

    let mut times = Vec::new();
    for tick in (0..MINUTE).step_by(STRIDE).rev() {
        let seeking = Instant::now();
        deck.move_head(tick);
        while !deck.is_in_step() {
            deck.advance(Duration::ZERO, &watch);
        }
        times.push(seeking.elapsed());
    }
    assert_eq!(deck.mismatch(), None);
    times.sort();
    println!(
        "a minute of a storm, played in {playing:.1?}: a seek takes {:.2?} ({:.2?} at worst), with {} MiB of history",
        times[times.len() / 2],
        times[times.len() - 1],
        history >> 20
    );
}

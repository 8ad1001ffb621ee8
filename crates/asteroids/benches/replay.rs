//! Seeking, scrubbing and the inspector's cost: `cargo bench -p glass-asteroids`.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use glass_kit::{
    Games, Random, Setup, TICKS_A_SECOND,
    deck::{Deck, Motion, Seat},
    prelude::Rect,
    replay::{Replay, Run},
};

const TEN_MINUTES: u32 = 10 * 60 * TICKS_A_SECOND;
const FRAME: Duration = Duration::from_nanos(16_666_667);
/// The sides take turns in stretches of this many ticks, so that both meet the same noise.
const STRETCH: u32 = 600;
/// The least of this many timings of a stretch is the one least disturbed.
const ROUNDS: usize = 9;

fn main() {
    let setup = Setup::of_mode(&glass_asteroids::game(), "arcade").expect("a mode of the game");
    let mut run = Run::new(&setup.seeded(7));
    while run.now() < TEN_MINUTES {
        run.simulation_mut().autopilot();
        run.tick();
    }
    let replay = run.replay();

    let mut least = vec![[Duration::MAX; 3]; (TEN_MINUTES / STRETCH) as usize];
    for _ in 0..ROUNDS {
        let mut bare = Run::of(replay.clone());
        let mut decks = [false, true].map(|inspected| racing(&replay, inspected));
        for least in &mut least {
            let alone = timed(|| bare.seek(bare.now() + STRETCH));
            let [closed, open] = decks.each_mut().map(|deck| timed(|| play_to(deck, bare.now())));
            *least = std::array::from_fn(|index| least[index].min([alone, closed, open][index]));
        }
        assert_eq!(bare.mismatch(), None);
    }
    let [bare, closed, open] =
        [0, 1, 2].map(|index| least.iter().map(|times| times[index].as_secs_f64()).sum::<f64>());
    println!("ten minutes, headless: {bare:.3} s, {:.0}x real time", 600.0 / bare);
    println!("in the deck, with effects and a closed inspector: {:.3}x that", closed / bare);
    println!("in the deck, with effects and an open inspector: {:.3}x that", open / bare);
    println!("its snapshots: {:.2}% of the ticks", 100.0 * snapshots_cost(&replay));
    scrub(&replay);
    keep_longest_run(&Setup::new(&glass_asteroids::game()));
}

/// What the longest run costs the frame that keeps it, and the thread that writes and reads it.
fn keep_longest_run(setup: &Setup) {
    let mut run = Run::new(setup);
    let mut random = Random::new(1);
    while !run.is_full() {
        run.simulation_mut().point(random.place(Rect::new(0.0, 0.0, 1280.0, 720.0)));
        run.tick();
    }
    let handing_over = (0..ROUNDS).map(|_| timed(|| drop(black_box(run.replay())))).max();
    let mut file = String::new();
    let writing = timed(|| file = run.replay().to_string());
    let games = Games::from_iter([setup.game().clone()]);
    let reading = timed(|| assert!(Replay::parse(&file, &games).is_ok()));
    println!(
        "a full tape of {} ticks: {:.4} of a frame to hand over, {writing:.2?} to write as text, \
         {reading:.2?} to read",
        run.end(),
        handing_over.unwrap_or_default().div_duration_f64(FRAME)
    );
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// A deck that has marked its timeline: with a stopwatch that stands still, it does so at once.
fn surveyed(replay: &Replay) -> Deck {
    let mut deck = Deck::new(Run::of(replay.clone()), Seat::Spectator);
    (0..2).for_each(|_| _ = deck.advance(Duration::ZERO, &|| Duration::ZERO));
    deck
}

fn racing(replay: &Replay, inspected: bool) -> Deck {
    let mut deck = surveyed(replay);
    deck.inspect(inspected);
    deck.set_speed(8.0);
    deck.advance(Duration::ZERO, &|| Duration::ZERO);
    deck
}

/// A snapshot every five seconds, as a deck takes them, against the ticks between.
fn snapshots_cost(replay: &Replay) -> f64 {
    let mut run = Run::of(replay.clone());
    let [mut ticks, mut snapshots] = [Duration::ZERO; 2];
    while run.now() < run.end() {
        ticks += timed(|| run.seek(run.now() + 5 * TICKS_A_SECOND));
        snapshots += timed(|| drop(black_box(run.simulation_mut().snapshot())));
    }
    snapshots.div_duration_f64(ticks)
}

fn play_to(deck: &mut Deck, tick: u32) {
    while deck.head() < tick {
        deck.advance(5 * FRAME, &|| Duration::ZERO);
    }
    assert_eq!(deck.head(), tick, "each side must run the same ticks");
}

fn scrub(replay: &Replay) {
    let mut deck = surveyed(replay);
    let mut history = 0;
    let show = |deck: &mut Deck| {
        deck.advance(FRAME, &|| Duration::ZERO);
        deck.frame(deck.simulation().blank()).expect("a picture")
    };
    while deck.motion() == Motion::Running {
        show(&mut deck);
        history = history.max(deck.history_bytes());
    }
    let ticks = (TEN_MINUTES - 10 * TICKS_A_SECOND..TEN_MINUTES).rev();
    let times = ticks.map(|tick| {
        timed(|| {
            deck.move_head(tick);
            show(&mut deck);
        })
    });
    let worst = times.max().unwrap_or_default();
    println!(
        "worst scrub in the last ten seconds: {worst:.1?}, {:.5} of a frame",
        worst.div_duration_f64(FRAME)
    );
    println!("most history: {:.1} MiB", history as f64 / f64::from(1 << 20));
}

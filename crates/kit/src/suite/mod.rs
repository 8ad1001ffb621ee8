//! The promises that every game keeps, as checks that a game's author can run.
//!
//! ```
//! # use glass_kit::prelude::*;
//! # let game = Game::new("idle", "Idle").mode(Mode::new("classic", |_| {}));
//! glass_kit::suite::check(&game)?;
//! # Ok::<(), glass_kit::suite::Broken>(())
//! ```

mod declaration;
mod fuzzer;
mod review;
mod spread;
mod sync;

use std::time::Duration;

use fuzzer::Fuzzer;
pub use review::{Review, review};
pub use spread::{Spread, spread};
pub use sync::{Desync, SyncTest};

use crate::{
    Checksum, Clock, Game, Games, Setup, Simulation,
    canvas::{Canvas, Shape},
    debug::Subject,
    replay::{Replay, Run},
};

/// How long each scripted run is.
const TICKS: u32 = 900;
/// How many runs of random input and random options each mode gets.
const RANDOM_RUNS: u64 = 8;

/// A promise that a game does not keep.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{game} {mode}, seed {seed}: {cause}")]
pub struct Broken {
    game: &'static str,
    mode: &'static str,
    seed: u64,
    cause: String,
}

fn blame(setup: &Setup) -> impl FnOnce(String) -> Broken {
    let game = setup.game().name();
    let mode = setup.mode().name();
    let seed = setup.seed().get();
    move |cause| Broken { game, mode, seed, cause }
}

/// Checks every mode of `game`:
///
/// - its names and controls can be used in files and in the arcade;
/// - the same seed and input give the same checksums, however often it is drawn and inspected;
/// - a recording survives its file, and rewinding and going on equals straight play;
/// - it passes the [`SyncTest`], so a snapshot holds all of its state;
/// - random input under random options draws only finite shapes.
///
/// A panic in the game's own systems passes through.
pub fn check(game: &Game) -> Result<(), Broken> {
    for setup in Setup::each_mode(game) {
        declaration::check(&setup).map_err(blame(&setup))?;
        let setup = setup.seeded(1);
        let (replay, checksums) = record(&setup);
        at_any_frame_rate(&replay, &checksums).map_err(blame(&setup))?;
        through_file_and_rewind(&replay, &checksums).map_err(blame(&setup))?;
        SyncTest::run(&replay).map_err(|desync| blame(&setup)(desync.to_string()))?;
        for seed in 0..RANDOM_RUNS {
            let setup = Fuzzer::new(seed).retuned(setup.clone().seeded(seed));
            under_random_input(&setup).map_err(blame(&setup))?;
        }
    }
    Ok(())
}

/// Lets the autopilot play on for `ticks`, and checks that entities do not pile up.
pub fn soak(simulation: &mut Simulation, ticks: u32) -> Result<(), Broken> {
    let mut most = [0; 3];
    for tick in 0..ticks {
        simulation.autopilot();
        simulation.tick();
        if tick % 60 == 0 {
            let third = &mut most[(3 * u64::from(tick) / u64::from(ticks)) as usize];
            *third = simulation.world().entities().count_spawned().max(*third);
            finite(&simulation.picture()).map_err(blame(simulation.setup()))?;
        }
    }
    let [early, _, late] = most;
    if late > early + early / 2 + 20 {
        let cause = format!("entities pile up: at most {early} early on, and {late} at the end");
        return Err(blame(simulation.setup())(cause));
    }
    Ok(())
}

/// A run of good play mixed with random input at one frame a tick, and the checksum after each tick.
fn record(setup: &Setup) -> (Replay, Vec<Checksum>) {
    let mut run = Run::new(setup);
    let mut fuzzer = Fuzzer::new(setup.seed().get());
    let checksums = (0..TICKS).map(|_| {
        run.simulation_mut().autopilot();
        fuzzer.play(run.simulation_mut(), 0.05);
        run.tick();
        run.simulation_mut().picture();
        run.simulation_mut().checksum()
    });
    let checksums = checksums.collect();
    (run.replay(), checksums)
}

fn agrees(run: &mut Run, checksums: &[Checksum], when: &str) -> Result<(), String> {
    let tick = run.now();
    if run.simulation_mut().checksum() == checksums[tick as usize - 1] {
        return Ok(());
    }
    Err(format!("the same seed and input gave another checksum at tick {tick}, {when}"))
}

/// The rules have no clock, so a frame rate can reach them only through how often they are drawn.
fn at_any_frame_rate(replay: &Replay, checksums: &[Checksum]) -> Result<(), String> {
    for rate in [30, 144, 240] {
        let mut run = Run::of(replay.clone());
        let mut clock = Clock::default();
        let when = format!("at {rate} frames a second");
        for frame in 1.. {
            let stall = Duration::from_secs(if frame == 100 { 2 } else { 0 });
            let due = clock.advance(Duration::from_secs(1) / rate + stall, 1.0);
            for _ in 0..due.min(run.end() - run.now()) {
                run.tick();
                agrees(&mut run, checksums, &when)?;
            }
            if run.now() == run.end() {
                break;
            }
            if frame % 8 == 0 && run.now() > 0 {
                look_inside(run.simulation_mut())?;
            } else if run.now() > 0 {
                run.simulation_mut().picture();
            }
        }
    }
    Ok(())
}

fn through_file_and_rewind(replay: &Replay, checksums: &[Checksum]) -> Result<(), String> {
    let games = Games::from_iter([replay.setup().game().clone()]);
    let read = Replay::parse(replay.to_string(), &games);
    let mut run = Run::of(read.map_err(|error| format!("its replay cannot be read: {error}"))?);
    for tick in [TICKS, TICKS / 3, TICKS / 2, 1, TICKS] {
        run.seek(tick);
        agrees(&mut run, checksums, "after seeking in its replay")?;
    }
    Ok(())
}

fn under_random_input(setup: &Setup) -> Result<(), String> {
    let mut simulation = Simulation::new(setup);
    let mut fuzzer = Fuzzer::new(setup.seed().get());
    for tick in 0..TICKS {
        fuzzer.play(&mut simulation, 0.4);
        simulation.tick();
        if tick % 15 == 0 {
            look_inside(&mut simulation)?;
        }
    }
    Ok(())
}

/// Does all that the window, the inspector and `simulate` do between ticks.
fn look_inside(simulation: &mut Simulation) -> Result<(), String> {
    let mut canvas = simulation.picture();
    for overlay in simulation.overlays() {
        simulation.draw_overlay(overlay, &mut canvas);
    }
    if let Some(entity) = simulation.pick(canvas.field_in_view().center()) {
        simulation.object_id(entity).and_then(|object| simulation.fields(&Subject::Object(object)));
    }
    simulation.messages();
    simulation.diagrams(None);
    simulation.report();
    if let Some(layout) = simulation.setup().mode().upright_layout() {
        let mut upright = simulation.blank_for(layout);
        simulation.draw(&mut upright);
        finite(&upright)?;
    }
    finite(&canvas)
}

fn finite(canvas: &Canvas) -> Result<(), String> {
    let is_finite = |shape| match shape {
        Shape::Line { from, to } => (from + to).is_finite(),
        Shape::Panel { area, .. }
        | Shape::Frame { area, .. }
        | Shape::Haze { area, .. }
        | Shape::Sprite { area, .. } => area.center().is_finite(),
        Shape::Triangle([a, b, c]) => (a + b + c).is_finite(),
        Shape::Text { at, size, .. } => (at * size).is_finite(),
    };
    match canvas.marks().iter().find(|mark| !is_finite(mark.shape)) {
        Some(mark) => Err(format!("it drew {:?}", mark.shape)),
        None => Ok(()),
    }
}

//! The figures of docs/performance.md: `cargo bench -p glass-atoms`.
//!
//! After `--`, name parts to run only those: `storm`, `paths`, `spark`, `draw`, `seek`, `rivals`, `sizes`.
//! A path that ends in `.svg` says where `sizes` writes its plot.

#[path = "../../tests/rules/model.rs"]
mod model;
mod plot;
mod rivals;
mod seeking;

use std::{hint::black_box, time::Instant};

use glass_kit::{canvas::grouped, prelude::*};
use model::{BroadPhase, Model};
use plot::Curve;

const MILLION: u32 = 1_000_000;
const TICKS: u32 = 600;
/// A storm has one spark for this many atoms.
const ATOMS_A_SPARK: u32 = 2000;
/// The game's runs are repeated this often, and the one with the median mean is reported.
const REPEATS: usize = 3;
const RACES: usize = 5;
const RIVALS: [(&str, &str, BroadPhase); 2] = [
    ("sort and sweep", "#ffa14d", rivals::sort_and_sweep),
    ("flat_spatial", "#ff6fb5", rivals::flat_spatial),
];

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let (files, parts): (Vec<_>, Vec<_>) = words.iter().partition(|word| word.ends_with(".svg"));
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|word| *word == part);
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }
    // First, so that nothing else has raised the peak of memory.
    if wanted("storm") {
        storm();
    }
    if wanted("paths") {
        paths();
    }
    if wanted("spark") {
        one_spark();
    }
    if wanted("draw") {
        draw();
    }
    if wanted("seek") {
        seeking::measure(&sandbox(MILLION, MILLION / ATOMS_A_SPARK));
    }
    let rivals = if wanted("rivals") { against_rivals() } else { Vec::new() };
    if wanted("sizes") {
        let curves = sizes(&rivals);
        for file in files {
            std::fs::write(file, plot::svg(&curves)).unwrap_or_else(|e| panic!("{file}: {e}"));
        }
    }
}

fn sandbox(atoms: u32, sparks: u32) -> Setup {
    let setup = Setup::of_mode(&glass_atoms::game(&[]), "sandbox").unwrap();
    setup.with("atoms", atoms).unwrap().with("sparks", sparks).unwrap()
}

fn storm_of(atoms: u32) -> Setup {
    sandbox(atoms, atoms.div_ceil(ATOMS_A_SPARK))
}

fn loaded(setup: &Setup) -> Simulation {
    let mut game = Simulation::new(setup);
    while game.load().is_some() {}
    game
}

/// The milliseconds of each of some calls, least first.
struct Times(Vec<f64>);

impl Times {
    fn of(calls: u32, mut call: impl FnMut()) -> Self {
        let time = |_| {
            let start = Instant::now();
            call();
            start.elapsed().as_secs_f64() * 1000.0
        };
        Self::sorted((0..calls).map(time).collect())
    }

    fn sorted(mut times: Vec<f64>) -> Self {
        times.sort_by(f64::total_cmp);
        Self(times)
    }

    fn of_game(setup: &Setup) -> Self {
        let run = |_| {
            let mut game = loaded(setup);
            Self::of(TICKS, || game.tick())
        };
        let mut runs: Vec<_> = (0..REPEATS).map(run).collect();
        runs.sort_by(|a, b| a.mean().total_cmp(&b.mean()));
        runs.swap_remove(REPEATS / 2)
    }

    fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    fn percentile(&self, percent: usize) -> f64 {
        self.0[(self.0.len() - 1) * percent / 100]
    }
}

impl std::fmt::Display for Times {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let least = self.percentile(0);
        let median = self.percentile(50);
        let most = self.percentile(100);
        write!(f, "{median:.1} ({least:.1} to {most:.1})")
    }
}

/// The most memory that this process has held, where the system says.
fn peak_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? / 1024.0)
}

fn storm() {
    let start = Instant::now();
    let mut game = loaded(&storm_of(MILLION));
    let loading = start.elapsed();
    game.ticks(TICKS);
    let peak = peak_mib().map_or("unknown".to_owned(), |mib| format!("{mib:.0} MiB"));
    println!("Storm: set up in {loading:.0?}, peak memory {peak}, ends as {}", game.report());
    drop(game);
    let times = Times::of_game(&storm_of(MILLION));
    let mean = times.mean();
    let p99 = times.percentile(99);
    let worst = times.percentile(100);
    println!("  mean {mean:.2} ms, p99 {p99:.2}, worst {worst:.2}: {:.1}x the mean", worst / mean);
}

fn mean_of_game(setup: &Setup) -> f64 {
    let mut game = loaded(setup);
    Times::of(TICKS, || game.tick()).mean()
}

/// The paths take turns, so that a slow spell of the machine hits them alike.
fn paths() {
    const PATHS: [(bool, u32); 4] = [(true, 0), (true, 1), (false, 0), (false, 1)];
    let mean = |(simd, threads): (bool, u32)| {
        mean_of_game(
            &storm_of(MILLION).with("simd", simd).unwrap().with("threads", threads).unwrap(),
        )
    };
    let rounds: Vec<_> = (0..RACES).map(|_| PATHS.map(mean)).collect();
    println!(
        "Storm on each path against the first, as the median of {RACES} rounds and their range:"
    );
    for (index, (simd, threads)) in PATHS.into_iter().enumerate() {
        let ratios = Times::sorted(rounds.iter().map(|round| round[index] / round[0]).collect());
        println!("  simd={simd} threads={threads}: {ratios}");
    }
}

fn one_spark() {
    let setup = sandbox(MILLION, 1);
    let (mut places, velocities): (Vec<_>, Vec<_>) =
        Model::new(&setup).blues.iter().map(|blue| (blue.at, blue.velocity)).unzip();
    let bare = Times::of(TICKS * REPEATS as u32, || {
        black_box(&mut places).iter_mut().zip(&velocities).for_each(|(at, step)| *at += *step);
    });
    let mut game = loaded(&setup);
    game.ticks(TICKS);
    assert!(game.score().points > 100, "the spark must catch");
    println!("One spark: bare `position += velocity` {:.2} ms", bare.mean());
    for threads in [0, 1] {
        let mean = Times::of_game(&setup.clone().with("threads", threads).unwrap()).mean();
        println!("  threads={threads}: {mean:.2} ms, {:.2}x", mean / bare.mean());
    }
}

fn draw() {
    let mut game = loaded(&storm_of(MILLION));
    game.ticks(TICKS * 2 / 3);
    let screen = vec2(1280.0, 720.0);
    let size = game.roaming().unwrap();
    println!("Filling the canvas in mid-storm:");
    for (view, scale) in [("all", screen.y / size.y), ("afar", 0.1), ("close", 1.0)] {
        let camera = Placement::new((screen - size * scale) / 2.0, scale);
        let times = Times::of(100, || game.draw(black_box(&mut Canvas::new(screen, camera))));
        println!("  {view}: {:.2} ms", times.mean());
    }
}

/// A rival's mean tick. It must end with the very atoms that the game does.
fn race(setup: &Setup, broad_phase: BroadPhase) -> f64 {
    let mut model = Model::new(setup);
    let mean = Times::of(TICKS, || model.tick(broad_phase, None)).mean();
    let mut game = loaded(setup);
    game.ticks(TICKS);
    assert!(model.bodies() == model::bodies(&game), "a rival disagrees with the game");
    mean
}

/// The game and the rivals take turns, so that a slow spell of the machine hits them alike.
/// Returns each rival's median time.
fn against_rivals() -> Vec<f64> {
    let storm = storm_of(MILLION);
    let on_one_thread = storm.clone().with("threads", 1).unwrap();
    let mut rounds = RIVALS.map(|_| Vec::new());
    for _ in 0..RACES {
        for ((.., broad_phase), rounds) in RIVALS.into_iter().zip(&mut rounds) {
            // One run of ours is so short that a moment's noise would decide the round.
            let ours = Times::of_game(&storm).mean();
            let theirs = race(&storm, broad_phase);
            rounds.push([theirs, theirs / ours, theirs / mean_of_game(&on_one_thread)]);
        }
    }
    println!("Storm against the rivals, as the median of {RACES} rounds and their range:");
    let mut medians = Vec::new();
    for ((name, ..), rounds) in RIVALS.into_iter().zip(rounds) {
        let [theirs, ratio, on_one] =
            [0, 1, 2].map(|column| Times::sorted(rounds.iter().map(|it| it[column]).collect()));
        println!("  {name}: {theirs} ms, {ratio} times ours, {on_one} times ours on one thread");
        medians.push(theirs.percentile(50));
    }
    medians
}

/// Storms of each size. The rivals stop at 100,000, plus their times `at_a_million` if known.
fn sizes(at_a_million: &[f64]) -> Vec<Curve> {
    let curve = |name, colour| Curve { name, colour, points: Vec::new() };
    let mut rivals = RIVALS.map(|(name, colour, _)| curve(name, colour));
    let mut ours = curve("Atoms", "#4de1ff");
    println!("| Atoms | Mean ms | p99 ms | ns an atom | Sort and sweep, ms | flat_spatial, ms |");
    for atoms in [1000, 10_000, 100_000, MILLION, 2 * MILLION, 4 * MILLION] {
        let times = Times::of_game(&storm_of(atoms));
        let mean = times.mean();
        let p99 = times.percentile(99);
        ours.points.push((atoms, mean));
        print!(
            "| {} | {mean:.3} | {p99:.2} | {:.1} |",
            grouped(atoms.into()),
            mean * 1e6 / f64::from(atoms)
        );
        for (index, rival) in rivals.iter_mut().enumerate() {
            let mean = match atoms {
                ..MILLION => Some(race(&storm_of(atoms), RIVALS[index].2)),
                MILLION => at_a_million.get(index).copied(),
                _ => None,
            };
            rival.points.extend(mean.map(|mean| (atoms, mean)));
            print!(" {} |", mean.map_or(String::new(), |mean| format!("{mean:.3}")));
        }
        println!();
    }
    println!("From 100,000 to 1,000,000 atoms: {:.1}x", ours.points[3].1 / ours.points[2].1);
    rivals.into_iter().chain([ours]).collect()
}

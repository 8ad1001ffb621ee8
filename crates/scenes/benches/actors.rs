//! The time of a tick of a scene, with 10,000 actors and with ten times as many.
//!
//! Each has a nested chart with timers, an edge and nearness, and chases, flees or wanders.

use std::time::Instant;

use glass_kit::prelude::*;

const ROUNDS: usize = 7;
const TICKS: u32 = 240;

fn scene(columns: u32, rows: u32) -> String {
    let width = 20 * columns;
    let height = 20 * rows;
    let middle = format!("[{}, {}]", width / 2, height / 2);
    format!(
        "field = [{width}, {height}]
        [[kind]]
        name = 'player'
        actors = {{ at = {middle} }}
        state = [{{ name = 'Roaming', do = 'wander 3' }}]
        [[kind]]
        name = 'ghost'
        size = 8
        actors = {{ at = [10, 10], grid = [{columns}, {rows}], step = [20, 20] }}
        state = [
          {{ name = 'Hunting', arrows = {{ on = 'near player 150', to = 'Flee' }} }},
          {{ name = 'Scatter', in = 'Hunting', do = 'wander 1', arrows = {{ on = ['after 45', 'edge any'], to = 'Chase' }} }},
          {{ name = 'Chase', in = 'Hunting', do = 'chase player 1', arrows = {{ on = 'after 30', to = 'Scatter' }} }},
          {{ name = 'Flee', entry = 'colour blue', do = 'flee player 2', arrows = {{ on = 'far player 200', to = 'Hunting' }} }},
        ]"
    )
}

/// The mean and the worst tick, in milliseconds.
fn ticks(simulation: &mut Simulation) -> (f64, f64) {
    let mut sum = 0.0;
    let mut worst: f64 = 0.0;
    for _ in 0..TICKS {
        let start = Instant::now();
        simulation.tick();
        let time = start.elapsed().as_secs_f64() * 1e3;
        sum += time;
        worst = worst.max(time);
    }
    (sum / f64::from(TICKS), worst)
}

fn main() {
    let start = |columns, rows| {
        Simulation::new(
            &glass_scenes::play::setup_for(&scene(columns, rows)).expect("the scene is sound"),
        )
    };
    // With the player, the larger has just the most actors that a scene may.
    let mut small = start(100, 100);
    let mut large = start(369, 271);
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let (few, worst) = ticks(&mut small);
        let (many, _) = ticks(&mut large);
        rounds.push((many / few, few, worst, many));
    }
    rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (ratio, few, worst, many) = rounds[ROUNDS / 2];
    println!("10,000 actors: {few:.2} ms a tick, and {worst:.2} at worst");
    println!(
        "100,000 actors: {many:.2} ms, which is {ratio:.1}x ({:.1} to {:.1})",
        rounds[0].0,
        rounds[ROUNDS - 1].0
    );
}

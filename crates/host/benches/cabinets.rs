//! What four cabinets cost against one: `cargo bench -p glass-host`.
//!
//! A frame here is all of the host's work but the GPU's: input, a tick, the picture and its quads.

use std::time::{Duration, Instant};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use glass_host::{Cabinet, CabinetsPlugin, Screen, Seeding};
use glass_kit::{Setup, deck::Seat};

/// The sides take turns in stretches of this many frames, so that both meet the same noise.
const STRETCH: u32 = 120;
const STRETCHES: usize = 30;
const ROUNDS: usize = 9;

fn main() {
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let mut apps = [0, 1, 4].map(app_with);
        let mut times = [0.0; 3];
        for _ in 0..STRETCHES {
            for (app, time) in apps.iter_mut().zip(&mut times) {
                let start = Instant::now();
                for _ in 0..STRETCH {
                    app.update();
                }
                *time += start.elapsed().as_secs_f64();
            }
        }
        let [none, one, four] =
            times.map(|time| 1e6 * time / (STRETCHES as f64 * f64::from(STRETCH)));
        println!("a frame: {none:.0} µs with none, {one:.0} with one, {four:.0} with four");
        ratios.push((four - none) / (one - none));
    }
    ratios.sort_by(f64::total_cmp);
    println!(
        "four cabinets cost {:.2}x one, beyond an empty frame (from {:.2} to {:.2})",
        ratios[ROUNDS / 2],
        ratios[0],
        ratios[ROUNDS - 1]
    );
}

/// Each has a quarter of the window, and plays the same game.
fn app_with(cabinets: u32) -> App {
    let mut app = App::new();
    let host = CabinetsPlugin { shader: "", sounds: &[] };
    app.add_plugins((MinimalPlugins, WindowPlugin::default(), host));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_nanos(16_666_667)));
    app.finish();
    let setup = Setup::of_mode(&glass_asteroids::game(), "arcade").expect("a mode of the game");
    let quarter = vec2(640.0, 360.0);
    for index in 0..cabinets {
        let corner = uvec2(index % 2, index / 2).as_vec2() * quarter;
        app.world_mut().spawn((
            Cabinet::new(&setup.clone().seeded(7), Seat::Autopilot, Seeding::Fixed),
            Screen::Area(Rect::from_corners(corner, corner + quarter)),
        ));
    }
    app
}

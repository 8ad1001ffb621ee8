//! The forecast of contacts is only ever a short cut: a game that keeps it ends like one that does not.

use glass_kit::prelude::*;

use crate::*;

/// Plays twice, doing `interfere` before each tick. Returns how many blues split in all.
fn with_and_without_a_forecast(
    setup: &Setup,
    ticks: u32,
    interfere: impl Fn(&mut Simulation, u32),
) -> u64 {
    let mut keeping = Simulation::new(setup);
    let mut forgetting = Simulation::new(setup);
    let mut split = 0;
    for tick in 1..=ticks {
        let before = keeping.score().points;
        // Whoever asks for this may move any atom, so the forecast is dropped.
        forgetting.world_mut();
        for game in [&mut keeping, &mut forgetting] {
            interfere(game, tick);
            game.tick();
        }
        assert_eq!(keeping.checksum(), forgetting.checksum(), "tick {tick} of {setup:?}");
        split += keeping.score().points.saturating_sub(before);
    }
    split
}

fn storm() -> Setup {
    setup("sandbox", &[("atoms", &4000), ("sparks", &10)])
}

#[test]
fn it_holds_through_changes_of_the_physics() {
    let split = with_and_without_a_forecast(&storm(), 600, |game, tick| match tick {
        40 => game.retune("friction", 0.999).unwrap(),
        60 => game.retune("red_speed", 8).unwrap(),
        // The fast reds fly on, while the outlook is for slow ones.
        70 => game.retune("red_speed", 0.2).unwrap(),
        200 => game.retune("friction", 0.9).unwrap(),
        _ => {}
    });
    assert!(split > 500, "only {split} split");
}

#[test]
fn it_holds_through_a_restart_that_is_followed_at_once_by_sparks() {
    let split = with_and_without_a_forecast(&storm(), 400, |game, tick| {
        if tick % 130 == 0 {
            game.tap(RESTART);
        }
    });
    assert!(split > 500, "only {split} split");
}

#[test]
fn a_storm_goes_on_from_a_snapshot_as_it_did_the_first_time() {
    let mut game = Simulation::new(&storm());
    game.ticks(100);
    let snapshot = game.snapshot().unwrap();
    game.ticks(100);
    let first_time = game.checksum();
    game.restore(&snapshot);
    game.ticks(100);
    assert_eq!(game.checksum(), first_time);
}

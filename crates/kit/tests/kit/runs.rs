use glass_kit::{
    prelude::*,
    replay::{Replay, Run},
};

use crate::toy::{STEP, game, games};

fn walk(run: &mut Run, ticks: u32, every: u32) {
    for _ in 0..ticks {
        if run.now().is_multiple_of(every) {
            run.simulation_mut().tap(STEP);
        }
        run.tick();
    }
}

#[test]
fn rewinding_and_taking_over_equals_having_played_that_way() {
    let setup = Setup::new(&game()).seeded(4);
    let mut straight = Run::new(&setup);
    let mut rewound = Run::new(&setup);
    walk(&mut straight, 100, 3);
    walk(&mut straight, 150, 7);

    walk(&mut rewound, 400, 3);
    rewound.seek(100);
    rewound.take_over();
    walk(&mut rewound, 150, 7);
    assert_eq!(rewound.replay(), straight.replay());
}

#[test]
fn live_input_is_ignored_while_the_tape_plays() {
    let mut run = Run::new(&Setup::new(&game()));
    walk(&mut run, 130, 5);
    let mut watched = Run::of(run.replay());
    walk(&mut watched, 130, 1);
    assert_eq!(watched.mismatch(), None);
    assert_eq!(watched.simulation_mut().checksum(), run.simulation_mut().checksum());
}

#[test]
fn a_changed_recording_names_the_first_checksum_that_differs() {
    let mut run = Run::new(&Setup::new(&game()));
    walk(&mut run, 300, 10);
    let file = run.replay().to_string().replace("  { tick = 131, press = \"step\" },\n", "");
    let mut changed = Run::of(Replay::parse(file, &games()).unwrap());
    changed.seek(300);
    let mismatch = changed.mismatch().unwrap();
    assert_eq!((mismatch.agreed, mismatch.tick), (Some(120), 180));
}

#[test]
fn a_live_option_is_recorded_and_one_that_needs_a_restart_says_so() {
    let mut run = Run::new(&Setup::new(&game()));
    walk(&mut run, 10, 1);
    run.simulation_mut().retune("stride", 7.5).unwrap();
    let refusal = run.simulation_mut().retune("start", 9).unwrap_err();
    assert!(refusal.to_string().contains("only at the start"));
    walk(&mut run, 10, 1);
    assert!(run.replay().to_string().contains("{ tick = 11, set = { stride = 7.5 } }"));
    let checksum = run.simulation_mut().checksum();
    run.seek(0);
    run.seek(20);
    assert_eq!(run.simulation_mut().checksum(), checksum);
}

#[test]
fn a_full_tape_stops_recording_just_short_of_the_largest_file_that_can_be_read() {
    let mut run = Run::new(&Setup::new(&game()));
    while !run.is_full() {
        for _ in 0..100 {
            run.simulation_mut().point(Vec2::MIN);
            run.simulation_mut().release(STEP);
        }
        run.simulation_mut().retune("stride", 1.234_567_9).unwrap();
        run.tick();
    }
    let file = run.replay().to_string();
    assert!((Replay::MOST_BYTES - 20_000..=Replay::MOST_BYTES).contains(&file.len()));
    let mut read = None;
    let heap = allocation_counter::measure(|| read = Replay::parse(file.as_bytes(), &games()).ok());
    assert!(read == Some(run.replay()) && heap.bytes_max < 150 << 20, "{heap:?}");
}

#[test]
fn systems_run_in_the_order_written_however_their_tuples_nest() {
    let digit = |digit: u64| {
        move |mut score: bevy_ecs::system::ResMut<Score>| score.points = 10 * score.points + digit
    };
    let mode = Mode::new("nested", move |rules| {
        rules.tick((digit(1), (digit(2), (digit(3), digit(4)), digit(5)))).tick(digit(6));
    });
    let mut game = Simulation::new(&Setup::new(&Game::new("order", "Order").mode(mode)));
    game.tick();
    assert_eq!(game.score().points, 123_456);
}

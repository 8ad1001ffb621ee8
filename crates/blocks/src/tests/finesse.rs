use super::*;

fn faults(queue: &str, presses: &[Action]) -> Option<u64> {
    let mut run = practice(queue);
    play(&mut run, presses);
    play(&mut run, &[HARD_DROP]);
    run.report()["faults"].as_u64()
}

#[test]
fn a_fault_is_more_presses_than_the_place_needs() {
    for (queue, presses, wanted) in [
        ("T", &[][..], 0),
        ("T", &[LEFT, LEFT], 0),
        ("T", &[LEFT, RIGHT], 1),
        ("T", &[LEFT, LEFT, LEFT], 1),
        ("T", &[ROTATE_180], 0),
        ("T", &[ROTATE_CW, ROTATE_CW, ROTATE_CW], 1),
        ("O", &[ROTATE_CW], 1),
        // Turning back puts it there with no step.
        ("S", &[ROTATE_CW, LEFT], 1),
        ("T", &[LEFT, RIGHT, SOFT_DROP], 0),
        ("TJ", &[LEFT, RIGHT, HOLD], 0),
    ] {
        assert_eq!(faults(queue, presses), Some(wanted), "{queue} {presses:?}");
    }
}

#[test]
fn a_key_that_is_held_to_the_wall_is_one_press() {
    let mut run = practice("T");
    run.press(RIGHT);
    run.ticks(30);
    run.release(RIGHT);
    play(&mut run, &[LEFT, HARD_DROP]);
    assert_eq!(lowest_rows(&run, 1), ["......TTT."]);
    assert_eq!(run.report()["faults"], 0);
}

use super::*;

fn column(run: &mut Simulation) -> i32 {
    piece(run).corner.x
}

#[test]
fn with_no_delay_a_key_repeats_from_its_first_step_on() {
    for (rate, columns) in [("2", [4, 4, 5, 5]), ("1", [4, 5, 6, 7]), ("0", [7; 4])] {
        let mut run = marathon(&[("queue", "T"), ("repeat_delay", "0"), ("repeat_rate", rate)]);
        run.press(RIGHT);
        let found = columns.map(|_| {
            run.tick();
            column(&mut run)
        });
        assert_eq!(found, columns, "at a rate of {rate}");
    }
}

#[test]
fn a_charge_survives_a_new_piece_unless_that_is_turned_off() {
    for next in [HARD_DROP, HOLD] {
        for (survives, after_five) in [("true", 7), ("false", 3)] {
            let options =
                [("queue", "TT"), ("repeat_rate", "0"), ("charge_survives_piece", survives)];
            let mut run = marathon(&options);
            run.press(RIGHT);
            run.ticks(20);
            play(&mut run, &[next]);
            run.ticks(4);
            assert_eq!(column(&mut run), after_five);
            run.ticks(10);
            assert_eq!(column(&mut run), 7);
        }
    }
}

#[test]
fn a_charge_survives_a_tap_the_other_way_only_if_that_is_turned_on() {
    for (survives, soon_after) in [("true", 7), ("false", 6)] {
        let mut run = marathon(&[("queue", "T"), ("charge_survives_tap", survives)]);
        run.press(RIGHT);
        run.ticks(30);
        run.press(LEFT);
        run.ticks(3);
        run.release(LEFT);
        run.ticks(3);
        assert_eq!(column(&mut run), soon_after);
    }
}

#[test]
fn no_handling_makes_a_run_practice() {
    let options = [
        ("repeat_delay", "0"),
        ("charge_survives_piece", "false"),
        ("charge_survives_tap", "true"),
    ];
    assert!(setup("dig", &options).options().are_fair());
}

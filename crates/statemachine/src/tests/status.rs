use glass_kit::prelude::*;

use super::{shows, start};
use crate::status::{CHOOSE, NEXT, PREVIOUS, Status};

fn press(run: &mut Simulation, name: &str) -> u64 {
    run.tap(crate::game().find_action(name).unwrap());
    run.tick();
    run.report()["bits"].as_u64().unwrap()
}

#[test]
fn the_worked_sequence_gives_its_values_and_its_refusal() {
    let mut run = start("status");
    assert_eq!(run.report()["bits"], 0);
    let names = ["normal", "running", "fighting", "walking", "dead", "running"];
    assert_eq!(names.map(|name| press(&mut run, name)), [16, 272, 1296, 1168, 2, 2]);
    assert_eq!(run.report()["refusal"], "Running is refused while Dead");
    assert!(shows(&mut run, "no running while dead") && shows(&mut run, "0b0_0000_000010"));
}

#[test]
fn each_status_has_an_action_of_its_name_that_sets_its_bit() {
    let names =
        "login dead revived offline normal meditating standing walking running casting fighting";
    for (bit, name) in names.split(' ').enumerate() {
        assert_eq!(press(&mut start("status"), name), 1 << bit, "{name}");
    }
}

#[test]
fn only_the_dead_the_offline_and_the_meditating_refuse_to_move_or_fight() {
    let mut run = start("status");
    for life in ["login", "dead", "revived", "offline", "normal", "meditating"] {
        for deed in ["standing", "walking", "running", "casting", "fighting"] {
            let refused = press(&mut run, life) == press(&mut run, deed);
            assert_eq!(refused, ["dead", "offline", "meditating"].contains(&life), "{life} {deed}");
            assert_eq!(refused, shows(&mut run, &format!("no {deed} while {life}")));
        }
    }
}

#[test]
fn a_second_press_removes_fighting_and_no_other_status() {
    let mut run = start("status");
    let names = ["normal", "normal", "running", "running", "fighting", "fighting"];
    assert_eq!(names.map(|name| press(&mut run, name)), [16, 16, 272, 272, 1296, 272]);
}

#[test]
fn presses_within_one_tick_count_in_their_order() {
    for (first, second, bits) in [(Status::Normal, "running", 272), (Status::Running, "normal", 16)]
    {
        let mut run = start("status");
        run.tap(first.action());
        assert_eq!(press(&mut run, second), bits);
    }
}

#[test]
fn a_click_on_a_name_asks_for_that_status() {
    let picture = start("status").picture();
    for status in Status::ALL {
        let (_, area, _) =
            picture.texts().find(|(text, ..)| *text == status.action().name()).unwrap();
        assert_eq!(picture.button_at(area.center()), Some(status.action()));
    }
}

#[test]
fn a_gamepad_reaches_every_status_in_both_directions() {
    for action in [PREVIOUS, NEXT, CHOOSE] {
        assert!(action.controls().iter().any(|control| matches!(control, Pad(_))));
    }
    for (way, turn) in [(PREVIOUS, 1), (NEXT, 10)] {
        for moves in 0..11 {
            let mut run = start("status");
            for _ in 0..moves {
                run.tap(way);
            }
            assert_eq!(press(&mut run, "choose"), 1 << ((4 + turn * moves) % 11));
        }
    }
}

#[test]
fn the_autopilot_shows_every_status_and_a_refusal() {
    let mut run = start("status");
    let mut seen = 0;
    let mut refused = false;
    for _ in 0..1700 {
        run.autopilot();
        run.tick();
        let report = run.report();
        seen |= report["bits"].as_u64().unwrap();
        refused |= report["refusal"].is_string();
    }
    assert_eq!((seen, refused), (0x7ff, true));
}

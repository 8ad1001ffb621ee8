use bevy_ecs::prelude::*;
use glass_kit::{canvas::Shape, palette::Ink, prelude::*};

use super::{rows, shows, start};
use crate::patrol::{
    HIDE, Square,
    collision::{Afterwards, Collision, Listener, Listeners},
};

/// The first tick in which the squares overlap.
const FIRST_TOUCH: u32 = 193;
const PAIR: [Square; 2] = [Square::Guard, Square::Runner];

fn calls(run: &Simulation) -> Vec<(&'static str, u32)> {
    let listeners = &run.world().resource::<Listeners>().0;
    listeners.iter().map(|listener| (listener.name, listener.calls)).collect()
}

fn collides(run: &Simulation) -> bool {
    run.messages().iter().any(|message| message.text.starts_with("Collision"))
}

#[test]
fn both_squares_follow_the_reference() {
    let mut run = start("patrol");
    let rows = rows(include_str!("reference/patrol.csv"));
    assert_eq!(rows.len(), 1500);
    for row in rows {
        run.tick();
        let report = run.report();
        assert_eq!(report["tick"].to_string(), row[0]);
        for (name, expected) in [("guard", &row[1..4]), ("runner", &row[4..7])] {
            assert_eq!(report[name]["state"], expected[2], "{name} at tick {}", row[0]);
            for (axis, value) in ["x", "y"].into_iter().zip(expected) {
                let off = report[name][axis].as_i64().unwrap() - value.parse::<i64>().unwrap();
                let tolerance = if expected[2] == "Circle" { 1 } else { 0 };
                assert!(off.abs() <= tolerance, "{report} is not {row:?}");
            }
        }
    }
}

#[test]
fn the_cycle_is_1128_ticks_long() {
    let mut run = start("patrol");
    run.ticks(FIRST_TOUCH);
    let mut moment = || {
        run.tick();
        let report = run.report();
        (report["guard"].clone(), report["runner"].clone())
    };
    let moments: Vec<_> = (0..3 * 1128).map(|_| moment()).collect();
    assert_eq!(
        (1..=1128).find(|&shift| moments[shift..].iter().zip(&moments).all(|(a, b)| a == b)),
        Some(1128)
    );
}

#[test]
fn touching_edges_do_not_collide_and_every_tick_of_an_overlap_does() {
    let mut run = start("patrol");
    run.ticks(FIRST_TOUCH - 2);
    let mut next = || {
        let gap = 60 - run.report()["guard"]["y"].as_i64().unwrap();
        run.tick();
        (gap, collides(&run))
    };
    assert_eq!([next(), next(), next()], [(0, false), (-1, true), (-2, true)]);
}

#[test]
fn a_hidden_runner_is_not_drawn_and_touches_nothing() {
    let is_drawn = |run: &mut Simulation| {
        let is_body = |shape| matches!(shape, Shape::Panel { area, .. } if area.width() > 50.0);
        run.picture().marks().iter().any(|mark| mark.pen.ink == Ink::Red && is_body(mark.shape))
    };
    let mut run = start("patrol");
    assert!(is_drawn(&mut run));
    run.tap(HIDE);
    for _ in 0..400 {
        run.tick();
        assert!(!collides(&run));
    }
    assert!(!is_drawn(&mut run));
    assert_eq!(run.report()["runner"]["state"], "WaitCollisionRight");

    run.tap(HIDE);
    run.ticks(400);
    assert_eq!(run.report()["runner"]["state"], "Left");
}

#[test]
fn a_listener_that_leaves_makes_no_other_miss_that_collision() {
    let mut run = start("patrol");
    run.ticks(FIRST_TOUCH - 1);
    assert_eq!(calls(&run), [("greet once", 0), ("signal runner", 0), ("flash overlap", 0)]);
    run.tick();
    assert_eq!(calls(&run), [("signal runner", 1), ("flash overlap", 1)]);
}

#[test]
fn a_listener_can_remove_others_before_and_after_it() {
    fn listen(_: &mut World, _: Collision) -> Afterwards {
        Afterwards::Stay
    }
    fn remove_two(world: &mut World, _: Collision) -> Afterwards {
        for name in ["before", "after"] {
            world.resource_mut::<Listeners>().remove(name);
        }
        Afterwards::Stay
    }
    let mut run = start("patrol");
    run.world_mut().insert_resource(Listeners(vec![
        Listener::new("before", PAIR, listen),
        Listener::new("remover", PAIR, remove_two),
        Listener::new("next", [Square::Runner, Square::Guard], listen),
        Listener::new("after", PAIR, |_, _| panic!("a removed listener was called")),
        Listener::new("another pair", [Square::Guard, Square::Guard], listen),
        Listener::new("last", PAIR, listen),
    ]));
    run.ticks(FIRST_TOUCH);
    assert_eq!(calls(&run), [("remover", 1), ("next", 1), ("another pair", 0), ("last", 1)]);
}

#[test]
fn the_overlap_flashes_and_a_second_collision_is_shown_as_ignored() {
    let flashes = |run: &mut Simulation| {
        let overlap = Rect::new(150.0, 80.0, 170.0, 81.0);
        let picture = run.picture();
        let area = picture.field().apply_rect(overlap);
        picture.marks().iter().any(|mark| mark.shape == Shape::Panel { area, corner: 0.0 })
    };
    let mut run = start("patrol");
    run.ticks(FIRST_TOUCH - 1);
    assert!(!flashes(&mut run));
    run.tick();
    assert!(flashes(&mut run) && !shows(&mut run, "ignored: collision"));
    run.tick();
    assert!(shows(&mut run, "ignored: collision"));
}

#[test]
fn all_ten_states_are_listed_with_the_two_active_ones_in_yellow() {
    let mut run = start("patrol");
    run.ticks(150);
    let names: Vec<_> = run.machines().iter().flat_map(|view| view.chart.states.clone()).collect();
    let picture = run.picture();
    let listed: Vec<_> = picture
        .texts()
        .filter(|(text, ..)| names.iter().any(|name| name == text))
        .take(10)
        .collect();
    assert_eq!(listed.iter().map(|(text, ..)| *text).collect::<Vec<_>>(), names);
    let lit = listed.iter().filter(|(.., pen)| pen.ink == Ink::Yellow).map(|(text, ..)| *text);
    assert_eq!(lit.collect::<Vec<_>>(), ["Down", "WaitCollisionRight"]);
}

#[test]
fn the_workshops_guard_and_runner_leave_the_same_trace() {
    let mut demo = start("patrol");
    let mut scene = start("workshop");
    for tick in 1..=2500 {
        demo.tick();
        scene.tick();
        let expected = demo.report();
        for actor in scene.report()["actors"].as_array().unwrap() {
            let same = &expected[actor["kind"].as_str().unwrap()];
            let found = (actor["x"].as_f64(), actor["y"].as_f64(), &actor["active"][0]);
            assert_eq!(found, (same["x"].as_f64(), same["y"].as_f64(), &same["state"]), "{tick}");
        }
    }
}

use glass_kit::prelude::*;

use crate::toy::{LAMP, STEP, game};

fn lit() -> Simulation {
    let mut toy = Simulation::new(&Setup::new(&game()));
    toy.tap(LAMP);
    toy.tick();
    toy
}

#[test]
fn a_signal_is_logged_and_the_change_follows_in_the_same_tick() {
    let mut toy = lit();
    assert_eq!(toy.messages(), ["Signal(Flick)"]);
    assert_eq!(toy.changes()[0].to_string(), "lamp: Off → On");
    toy.ticks(5);
    assert_eq!((toy.messages().len(), toy.changes().len()), (0, 0));
    assert_eq!(toy.machines()[0].age, 5);
}

#[test]
fn entering_a_state_runs_its_systems_once() {
    let mut toy = lit();
    toy.ticks(10);
    assert_eq!(toy.score().points, 1);
}

#[test]
fn the_first_matching_row_wins_and_the_other_signal_is_shown_as_ignored() {
    let mut toy = lit();
    toy.press(STEP);
    toy.tap(LAMP);
    toy.tick();
    let lamp = toy.machines().remove(0);
    assert_eq!(lamp.state_name(), Some("Broken"));
    assert!(lamp.chart.is_final(lamp.state.unwrap()));
    assert_eq!(lamp.ignored.unwrap().condition, "Flick");
}

#[test]
fn the_inspector_sees_systems_objects_and_components() {
    let mut toy = lit();
    assert_eq!(toy.systems()[..3], ["walk", "flick", "apply_signals<Lamp>"]);
    assert_eq!(toy.census(), [("Flow".into(), 1), ("Walker".into(), 1)]);
    let walker = toy.pick(vec2(5.0, 2.0)).unwrap();
    assert_eq!(toy.components(walker), ["Position(Vec2(3.00, 0.00))"]);
    toy.world_mut().entity_mut(walker).insert(HitShape::Circle(2.0));
    assert!(toy.components(walker).contains(&"HitShape::Circle(2.00)".into()));
    assert_eq!(toy.pick(vec2(500.0, 2.0)), None);
}

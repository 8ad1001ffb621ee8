use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::toy::{LAMP, Lamp, STEP, Touch, fields, game};

fn lit() -> Simulation {
    let mut toy = Simulation::new(&Setup::new(&game()));
    toy.tap(LAMP);
    toy.tick();
    toy
}

#[test]
fn a_signal_is_logged_and_the_change_follows_in_the_same_tick() {
    let mut toy = lit();
    assert_eq!(toy.messages()[0].text, "Signal(Flick)");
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
    assert_eq!(fields(&toy, walker), ["Position.x = 3.0", "Position.y = 0.0"]);
    toy.world_mut().entity_mut(walker).insert(HitShape::Circle(2.0));
    assert!(fields(&toy, walker).contains(&"HitShape = Circle".into()));
    assert_eq!(toy.pick(vec2(500.0, 2.0)), None);
}

pub fn simulation(rules: impl Fn(&mut Rules) + Send + Sync + 'static) -> Simulation {
    Simulation::new(&Setup::new(&Game::new("test", "Test").mode(Mode::new("only", rules))))
}

#[test]
fn a_row_that_leads_to_the_present_state_hides_no_other_signal() {
    const ROWS: &[(Lamp, Touch, Lamp)] =
        &[(Lamp::On, Touch::Flick, Lamp::On), (Lamp::On, Touch::Drop, Lamp::Broken)];
    let mut game = simulation(|rules| {
        rules.flow(Table::new("lamp", Lamp::On, ROWS));
        rules.tick(|mut signals: MessageWriter<Signal<Lamp>>| {
            signals.write_batch([Signal(Touch::Flick), Signal(Touch::Drop)]);
        });
    });
    game.tick();
    assert_eq!(game.report()["state"], "Broken");
}

#[test]
fn the_log_rounds_decimals_and_cuts_nothing_else() {
    #[derive(Message, Clone, Debug)]
    #[expect(dead_code, reason = "it is only logged")]
    struct Hit(Entity, bool, &'static str, f32, f32);
    let mut game = simulation(|rules| {
        rules.message::<Hit>().tick(|mut hits: MessageWriter<Hit>| {
            hits.write(Hit(Entity::from_raw_u32(30).unwrap(), false, "v\" 1.234", -2.468, 1e-9));
        });
    });
    game.tick();
    assert_eq!(game.messages()[0].text, r#"Hit(30v0, false, "v\" 1.234", -2.5, 0.0)"#);
}

#[test]
#[should_panic(expected = "could not load the game: no map")]
fn a_loader_that_fails_has_not_loaded() {
    simulation(|rules| _ = rules.load(|| -> Result<f32> { Err("no map".into()) })).tick();
}

#[test]
fn a_renamed_type_keeps_its_checksums_by_pinning_its_label() {
    #[derive(Resource, Clone, Debug, serde::Serialize)]
    struct Lives(u32);
    #[derive(Resource, Clone, Debug, serde::Serialize)]
    struct Ships(u32);
    let before = simulation(|rules| _ = rules.state(Lives(3))).checksum();
    assert_ne!(simulation(|rules| _ = rules.state(Ships(3))).checksum(), before);
    let pinned: [fn(&mut Rules); 2] = [
        |rules| _ = rules.state(Ships(3)).track_as::<Ships>("Lives"),
        |rules| _ = rules.track_as::<Ships>("Lives").state(Ships(3)),
    ];
    assert_eq!(pinned.map(|rules| simulation(rules).checksum()), [before; 2]);
}

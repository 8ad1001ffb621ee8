//! Cabinets in an app that has no window system, renderer or sound.

use std::time::Duration;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key as Meaning, KeyboardInput},
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::WindowEvent,
};
use glass_kit::{Checksum, Gesture, Setup, deck::Seat};

use crate::{paint::Easel, *};

fn app() -> App {
    let mut app = App::new();
    let host = CabinetsPlugin { shader: "", sounds: &[] };
    app.add_plugins((host, MinimalPlugins, WindowPlugin::default()));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_nanos(16_666_667)));
    app.finish();
    app.update();
    app
}

fn asteroids(seed: u64, seat: Seat) -> Cabinet {
    Cabinet::new(&Setup::new(&glass_asteroids::game()).seeded(seed), seat, Seeding::Fixed)
}

fn run(app: &mut App, frames: u32) {
    for _ in 0..frames {
        app.update();
    }
}

fn order(app: &mut App, cabinet: Entity, order: Order) {
    app.world_mut().write_message(order.to(cabinet));
    run(app, 2);
}

fn get(app: &App, cabinet: Entity) -> &Cabinet {
    app.world().get(cabinet).unwrap()
}

fn checksum(app: &App, cabinet: Entity) -> Checksum {
    get(app, cabinet).deck().simulation().checksum()
}

fn state(app: &App, cabinet: Entity) -> String {
    get(app, cabinet).deck().simulation().machines()[0].state_name().unwrap().to_owned()
}

#[test]
fn cabinets_run_side_by_side_and_a_command_reaches_only_its_own() {
    let mut app = app();
    let [one, same, other] =
        [7, 7, 8].map(|seed| app.world_mut().spawn(asteroids(seed, Seat::Autopilot)).id());
    run(&mut app, 100);
    assert_eq!(checksum(&app, one), checksum(&app, same));
    assert_ne!(checksum(&app, one), checksum(&app, other));

    let head = get(&app, one).deck().head();
    order(&mut app, one, Order::Hold);
    order(&mut app, one, Order::Step);
    assert_eq!(get(&app, one).deck().head(), head + 1);
    assert_eq!(get(&app, same).deck().head(), head + 4);
}

#[test]
fn keys_reach_each_player_that_is_not_covered() {
    let mut app = app();
    let open = app.world_mut().spawn(asteroids(7, Seat::Player)).id();
    let covered = app.world_mut().spawn((asteroids(7, Seat::Player), Covered)).id();
    run(&mut app, 5);
    app.world_mut().write_message(WindowEvent::from(KeyboardInput {
        key_code: KeyCode::Space,
        logical_key: Meaning::Space,
        state: ButtonState::Pressed,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    }));
    run(&mut app, 5);
    assert_eq!([state(&app, open), state(&app, covered)], ["Playing", "GetReady"]);
}

#[test]
fn a_seek_returns_to_the_very_same_state() {
    let mut app = app();
    let cabinet = app.world_mut().spawn(asteroids(7, Seat::Player)).id();
    let fire = glass_asteroids::game().find_action("fire").unwrap();
    run(&mut app, 5);
    order(&mut app, cabinet, Order::Make(Gesture::Press(fire)));
    run(&mut app, 30);
    let tick = get(&app, cabinet).deck().head();
    let then = checksum(&app, cabinet);
    run(&mut app, 30);
    order(&mut app, cabinet, Order::Hold);
    assert_ne!(checksum(&app, cabinet), then);
    order(&mut app, cabinet, Order::Seek(tick));
    while !get(&app, cabinet).deck().is_in_step() {
        app.update();
    }
    assert_eq!(checksum(&app, cabinet), then);
}

#[derive(Resource, Default)]
struct Heard(Vec<String>);

#[test]
fn observers_hear_of_states_points_and_the_end_of_their_own_cabinet() {
    let mut app = app();
    app.init_resource::<Heard>();
    app.world_mut().spawn(asteroids(8, Seat::Autopilot));
    let setup = Setup::new(&glass_asteroids::game()).with("meteors", 1).unwrap();
    app.world_mut()
        .spawn(Cabinet::new(&setup.seeded(7), Seat::Autopilot, Seeding::Fixed))
        .observe(|on: On<StateChanged>, mut heard: ResMut<Heard>| {
            heard.0.push(on.change.to().to_owned())
        })
        .observe(|on: On<ScoreChanged>, mut heard: ResMut<Heard>| {
            heard.0.push(on.score.points.to_string())
        })
        .observe(|on: On<RoundOver>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("over at {}", on.score.points))
        });
    // One big meteor is worth 20, its three pieces 50 each, and their nine 100 each.
    let end = "over at 1070".to_owned();
    assert!((0..6000).any(|_| {
        app.update();
        app.world().resource::<Heard>().0.contains(&end)
    }));
    assert_eq!(app.world().resource::<Heard>().0[..3], ["GetReady", "Playing", "20"]);
}

#[test]
fn a_wrong_command_changes_nothing() {
    let mut app = app();
    let [cabinet, untouched] =
        [(); 2].map(|()| app.world_mut().spawn(asteroids(7, Seat::Player)).id());
    let gone = app.world_mut().spawn_empty().id();
    let foreign = glass_kit::Action::new("dig", "Dig", &[]);
    order(&mut app, gone, Order::Hold);
    order(&mut app, cabinet, Order::SetSpeed(f32::NAN));
    order(&mut app, cabinet, Order::SetPace(f32::NAN));
    order(&mut app, cabinet, Order::Retune("thrust", "much".to_owned()));
    order(&mut app, cabinet, Order::Retune("colour", "1".to_owned()));
    order(&mut app, cabinet, Order::Make(Gesture::Press(foreign)));
    assert_eq!(checksum(&app, cabinet), checksum(&app, untouched));
    assert!(get(&app, cabinet).deck().head() > 5);
}

#[test]
fn a_picture_goes_only_where_its_screen_says_and_ends_with_its_cabinet() {
    let mut app = app();
    let area = Rect::new(100.0, 100.0, 420.0, 280.0);
    let cabinet = app.world_mut().spawn((asteroids(7, Seat::Autopilot), Screen::Area(area))).id();
    app.world_mut().spawn((asteroids(7, Seat::Autopilot), Screen::Nowhere));
    run(&mut app, 3);
    let clips = |app: &App| {
        Vec::from_iter(app.world().resource::<Easel>().layers().map(|layer| layer.clip))
    };
    assert_eq!(clips(&app), [area; 3]);
    app.world_mut().despawn(cabinet);
    run(&mut app, 1);
    assert_eq!(clips(&app), []);
}

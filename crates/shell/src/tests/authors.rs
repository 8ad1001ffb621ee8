//! What the author of a game sees: a camera, a crowd of machines, and their own mistakes.

use bevy::prelude::*;
use glass_host::Seeding;
use glass_kit::{Asset, prelude::*};
use tempfile::tempdir;

use super::arcade::*;
use crate::{model::notices::Notices, session::Request};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mood {
    Asleep,
    Awake,
}

impl MachineState for Mood {
    type Signal = ();
}

const MOOD: Table<Mood> = Table::new("mood", Mood::Asleep, &[(Mood::Asleep, (), Mood::Awake)]);

#[derive(Component)]
struct Hero;

fn start(arcade: &mut Arcade, rules: impl Fn(&mut Rules) + Send + Sync + 'static) {
    let game = Game::new("mine", "Mine").mode(Mode::new("classic", rules).pointer());
    arcade.send(Request::Play(Setup::new(&game), Seeding::Fixed));
    arcade.frames(6);
}

fn far_from_home(rules: &mut Rules) {
    rules.camera::<Hero>(FollowCamera::within(Rect::new(0.0, 0.0, 9000.0, 720.0))).machine(MOOD);
    rules.setup(|mut commands: Commands| {
        let mut awake = Machine::new(MOOD);
        awake.signal(());
        commands.spawn((Name::new("Hero"), Hero, Position(vec2(5000.0, 360.0)), awake));
        for x in [100.0, 200.0] {
            commands.spawn((Name::new("Mole"), Position(vec2(x, 360.0)), Machine::new(MOOD)));
        }
    });
}

#[test]
fn the_pointer_and_the_inspectors_clicks_obey_the_camera_and_the_diagram_follows() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    start(&mut arcade, far_from_home);
    arcade.point(vec2(700.0, 300.0));
    assert_eq!(arcade.deck().simulation().input().pointer(), Some(vec2(5060.0, 300.0)));

    arcade.tap(Key(KeyCode::F1));
    assert!(arcade.shows("× 2") && arcade.shows("× 1") && arcade.shows("select one"));
    arcade.point(arcade.view().stage().apply(vec2(640.0, 360.0)));
    arcade.tap(Mouse(MouseButton::Left));
    assert!(arcade.shows("mood · Hero") && arcade.shows("× 2"), "{:?}", arcade.words());
}

#[test]
fn atoms_has_a_diagram_of_its_four_states_with_their_counts() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("atoms", "classic");
    arcade.frames(30);
    let counts = |arcade: &Arcade| {
        let view = arcade.deck().simulation().diagrams(None).pop().unwrap();
        view.chart
            .states
            .iter()
            .zip(view.counts)
            .map(|(state, count)| format!("{state} {count}"))
            .collect::<Vec<_>>()
    };
    // The reds that are yet to be thrown wait among the dead.
    assert_eq!(counts(&arcade), ["TripleBlue 180", "Red 0", "Dead 363", "TripleRed 1"]);
    arcade.tap(Key(KeyCode::Space));
    arcade.frames(60);
    let now = counts(&arcade);
    assert_eq!(now[0], format!("TripleBlue {}", arcade.reports("blue")));
    assert_eq!([&*now[1], &now[3]], [&*format!("Red {}", arcade.reports("red")), "TripleRed 0"]);
}

#[test]
fn a_mistake_is_on_screen_once_however_often_the_game_is_restarted() {
    fn move_hero(_: Single<&Hero>) {}
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    start(&mut arcade, |rules| _ = rules.tick(move_hero));
    assert!(arcade.shows("`move_hero` was skipped"));
    arcade.frames(1000);
    arcade.tap(RESTART);
    assert!(arcade.get::<Notices>().is_empty() && arcade.deck().head() > 0);
}

#[test]
fn a_damaged_picture_is_named_and_the_game_goes_on() {
    const CUT_SHORT: Png = Png(&Asset::new(file!(), "hero.png", b"\x89PNG\r\n"));
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    start(&mut arcade, |rules| {
        rules.draw(|InMut(canvas): InMut<Canvas>| {
            _ = canvas.sprite(Rect::new(0.0, 0.0, 9.0, 9.0), CUT_SHORT)
        });
    });
    assert!(arcade.shows("The file hero.png cannot be used"), "{:?}", arcade.words());
}

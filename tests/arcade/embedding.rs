//! Games inside an app that has an engine of its own.

use std::{env, path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key as Meaning, KeyboardInput},
    },
    time::TimeUpdateStrategy,
    window::WindowEvent,
};
use glass_arcade::{host::Cabinet, prelude::*};

use crate::{
    desktop::{Desktop, Window, example, wait_until},
    sound::{peak, record},
};

const LIT: &str = "intensity>0.3";

/// Turns and fires, with a new ship whenever one is wrecked, until the app tells of points.
fn score_in_asteroids(window: &mut Window) {
    wait_until("a score", || {
        window.act("keydown Left keydown space sleep 1 keyup space");
        window.has_said("your score is")
    });
}

#[test]
fn embed_shows_two_cabinets_and_its_observer_hears_the_players_score() {
    let desktop = Desktop::new();
    let heard = record(&desktop, || {
        let mut window = desktop.open_app(&example("embed"), "", "sound: the device is open");
        for screen in ["500x280+80+170", "500x280+700+170"] {
            wait_until("a game on each screen", || {
                (0.003..0.3).contains(&window.share(screen, LIT))
            });
        }
        score_in_asteroids(&mut window);
        window.act("key r");
        window.wait_for("your score is 0");
        window.close();
    });
    assert!(peak(&heard) > 0.05);
}

#[test]
fn sprites_draws_asteroids_from_png_files() {
    let desktop = Desktop::new();
    let mut window = desktop.open_app(&example("sprites"), "", "→ GetReady");
    let brown = "r>0.3&&r>g*1.1&&g>b*1.1";
    wait_until("meteors", || window.share("1280x720+0+0", brown) > 0.005);
    score_in_asteroids(&mut window);
    window.close();
}

#[test]
fn a_games_plugin_plays_it_before_or_after_the_engine_and_only_once() {
    let mut engine_first = App::new();
    engine_first.add_plugins((bevy::MinimalPlugins, AsteroidsPlugin, BlocksPlugin));
    let mut game_first = App::new();
    game_first.add_plugins((AsteroidsPlugin, bevy::MinimalPlugins));
    let mut with_host = App::new();
    with_host.add_plugins((AsteroidsPlugin, HostPlugin, bevy::MinimalPlugins));

    for mut app in [engine_first, game_first, with_host] {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(17)));
        app.finish();
        app.update();
        app.update();
        app.world_mut().write_message(WindowEvent::from(KeyboardInput {
            key_code: KeyCode::Space,
            logical_key: Meaning::Space,
            state: ButtonState::Pressed,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        }));
        app.update();
        app.update();
        let world = app.world_mut();
        let cabinet = world.query::<&Cabinet>().single(world).unwrap();
        assert_eq!(cabinet.setup().game().name(), "asteroids");
        assert_eq!(cabinet.deck().simulation().machines()[0].state_name(), Some("Playing"));
    }
}

#[test]
#[ignore = "scripts/check-install builds tests/outsider, and runs this"]
fn each_game_plays_inside_an_app_with_default_features() {
    let program = env::var("GLASS_ARCADE_HOSTED").unwrap();
    let space = "keydown space sleep 0.5 keyup space";
    for (way, hands, effect) in [
        ("engine-first", space, "sound: laser"),
        ("game-first", space, "sound: laser"),
        ("kira-first", space, "sound: laser"),
        ("kira-last", space, "sound: laser"),
        ("no-camera", space, "sound: laser"),
        ("atoms", "mousemove 600 360 sleep 0.3 mousemove 640 360 click 1 sleep 0.5", "sound: pop"),
        ("blocks", space, "sound: slam"),
        ("invaders", space, "→ InGame"),
        ("lab", "sleep 0.5", "Right → "),
        ("own-game", space, "sound: bounce"),
    ] {
        let desktop = Desktop::new();
        let heard = record(&desktop, || {
            let mut window = desktop.open_app(Path::new(&program), way, "first frame drawn");
            wait_until(&format!("{effect} in {way}"), || {
                window.act(hands);
                window.has_said(effect)
            });
            assert!((0.001..0.5).contains(&window.share("1100x720+90+0", LIT)), "{way}");
            if way != "no-camera" {
                wait_until("the app's node", || window.share("60x60+0+0", "r>0.5&&g<0.3") > 0.5);
                wait_until("the app's sprite", || {
                    window.share("60x60+0+660", "g>0.5&&r<0.3") > 0.5
                });
            }
            window.act(hands);
            window.close();
        });
        assert!(peak(&heard) > 0.01 || way == "lab", "{way} was silent");
    }
}

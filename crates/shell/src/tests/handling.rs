//! The Handling screen, and the handling of the game in play.

use std::fs;

use bevy::prelude::*;
use glass_host::Cabinet;
use glass_kit::{
    Control::{self, Key},
    Setup,
    deck::Seat,
};
use tempfile::tempdir;

use super::{
    arcade::*,
    menus::{check_targets, check_texts},
};
use crate::model::{notices::Notices, screens::Screen};

const LEFT: Control = Key(KeyCode::ArrowLeft);
const SPACE: Control = Key(KeyCode::Space);

fn delay(cabinet: &Cabinet) -> String {
    cabinet.deck().simulation().options().value("repeat_delay").unwrap().to_string()
}

fn trial(arcade: &Arcade) -> &Cabinet {
    let world = arcade.app.world();
    let mut cabinets = world.try_query::<(Entity, &Cabinet)>().unwrap();
    let is_trial = |(entity, it): &(Entity, &Cabinet)| {
        Some(*entity) != arcade.played() && it.deck().seat() == Seat::Player
    };
    cabinets.iter(world).find(is_trial).expect("there is a trial").1
}

#[test]
fn handling_is_tried_at_once_holds_in_mid_round_is_no_practice_and_is_kept() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("blocks", "sprint");
    arcade.frames(125);
    arcade.taps(&[SPACE, ESCAPE]);
    arcade.click("Handling");
    arcade.taps(&[LEFT; 3]);
    arcade.frames(125);
    assert_eq!((delay(trial(&arcade)), trial(&arcade).score().points), ("7".into(), 0));

    // The keys go to the well and come back, and the game beneath hears none of them.
    let points = arcade.cabinet().score().points;
    arcade.click("Try it");
    arcade.taps(&[LEFT, SPACE, ESCAPE]);
    assert!(arcade.screen() == Screen::Handling && trial(&arcade).score().points > 0);
    arcade.taps(&[ESCAPE, ESCAPE]);
    arcade.until_running();
    assert_eq!((delay(arcade.cabinet()), arcade.cabinet().score().points), ("7".into(), points));
    assert!(!arcade.deck().is_practice());

    let mut arcade = arcade.reopen(home.path());
    assert_eq!(arcade.stored("score", "points"), [""; 0]);
    arcade.play("blocks", "dig");
    assert!(arcade.deck().replay().to_string().contains("\nrepeat_delay = 7\n"));
    arcade.tap(ESCAPE);
    arcade.clicks(&["Settings", "Play", "Handling of Blocks", "Defaults"]);
    assert_eq!(delay(trial(&arcade)), "10");
}

#[test]
fn the_command_line_overrules_the_file_without_changing_it_and_a_mistake_there_is_named() {
    let home = tempdir().unwrap();
    let file = "format = 1\n[handling.Blocks]\nrepeat_delay = 4\nrepeat_rate = 99\nsoft_drop = 1";
    fs::write(home.path().join("settings.toml"), file).unwrap();
    let asked = Setup::new(&glass_blocks::game()).with("repeat_delay", 10).unwrap();
    let mut arcade = Arcade::opening(shell().playing(asked), home.path());
    arcade.tap(RESTART);
    assert_eq!(delay(arcade.cabinet()), "10");
    let told = arcade.get::<Notices>().all();
    assert!(told.contains("from 0 to 15, not \"99\"") && told.contains("soft_drop_rate"), "{told}");

    let mut arcade = arcade.reopen(home.path());
    arcade.play("blocks", "marathon");
    assert_eq!(delay(arcade.cabinet()), "4");
}

#[test]
fn the_handling_screen_fits_every_window_and_phone() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.clicks(&["Settings", "Play", "Handling of Blocks"]);
    for pixels in [uvec2(800, 600), uvec2(1280, 720), uvec2(360, 640), uvec2(640, 360)] {
        arcade.resize(pixels, 1.0);
        check_texts(&arcade, pixels, if pixels.min_element() < 400 { 12.0 } else { 0.0 });
        if pixels.min_element() < 400 {
            check_targets(&arcade, pixels);
        }
    }
}

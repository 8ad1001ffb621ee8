//! Text entry behaves like any text box.

use bevy::{
    input::touch::TouchPhase::{Ended, Moved, Started},
    prelude::*,
    window::Ime,
};
use glass_kit::Control::{Key, Mouse, Pad};
use tempfile::{TempDir, tempdir};

use super::arcade::*;
use crate::model::{screens::Screen, settings::Settings};

fn naming() -> (TempDir, Arcade) {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.clicks(&["Scores", "Name"]);
    (home, arcade)
}

fn name(arcade: &Arcade) -> String {
    assert_eq!(arcade.screen(), Screen::Scores);
    arcade.get::<Settings>().name.to_string()
}

/// Words are typed, `_` is a space, and a key in angle brackets has its modifiers before a `+`.
fn key_in(arcade: &mut Arcade, script: &str) {
    for step in script.split(' ') {
        let Some(chord) = step.strip_prefix('<').and_then(|it| it.strip_suffix('>')) else {
            arcade.type_text(&step.replace('_', " "));
            continue;
        };
        let keys: Vec<_> =
            chord.split('+').map(|key| glass_host::devices::names::parse(key).unwrap()).collect();
        for key in keys.iter() {
            arcade.set(*key, true);
        }
        for key in keys.iter() {
            arcade.set(*key, false);
        }
        arcade.frames(3 * keys.len() as u32);
    }
}

#[test]
fn the_keys_of_any_text_box_work() {
    let (_home, mut arcade) = naming();
    for (script, expected) in [
        ("an <Left> <Right> na", "anna"),
        ("<End> _B", "anna B"),
        ("nn <Home> A <End> e", "Anne"),
        ("Anxne <Left> <Left> <Backspace>", "Anne"),
        ("xAnn <Home> <Delete>", "Ann"),
        ("Ann_Lee <ControlLeft+Backspace> Wu", "Ann Wu"),
        ("Ann_Lee <ControlLeft+Left> <ShiftLeft+Home> Jo_", "Jo Lee"),
        ("Ann <ControlLeft+A> Bo", "Bo"),
        ("Ann <ShiftLeft+Left> <ShiftLeft+Left> <Left> _", "A nn"),
        ("Ann <ControlLeft+A> Bo <ControlLeft+Z>", "Ann"),
        ("Ann <Backspace> <ControlLeft+Z> e", "Anne"),
        ("Bo <Backspace> <ControlLeft+Z> <ControlLeft+Y>", "B"),
        ("Zoe\u{308} <Left> x", "Zox\u{eb}"),
        ("a👨‍👩‍👧 <Backspace>", "a"),
        ("Jo <Down> e", "Joe"),
        ("12345678901234567890_and_more", "12345678901234567890"),
    ] {
        key_in(&mut arcade, script);
        arcade.tap(ENTER);
        assert_eq!(name(&arcade), expected, "{script}");
        arcade.click("Name");
    }
}

#[test]
fn a_shortcut_types_nothing_and_an_empty_name_is_refused_with_the_reason() {
    let (_home, mut arcade) = naming();
    arcade.tap(Key(KeyCode::Backspace));
    arcade.set(Key(KeyCode::ControlLeft), true);
    arcade.type_text("k");
    arcade.set(Key(KeyCode::ControlLeft), false);
    arcade.tap(ENTER);
    assert!(arcade.screen() == Screen::Name && arcade.shows("1 to 20 characters"));
}

#[test]
fn a_name_can_be_spelt_with_the_mouse_a_sliding_finger_or_a_gamepad() {
    let (_home, mut arcade) = naming();
    arcade.clicks(&["A", "X", "Delete", "N", "Done"]);
    assert_eq!(name(&arcade), "AN");

    arcade.click("Name");
    for label in ["B", "O", "Done"] {
        let at = arcade.place_of(label);
        arcade.touch(1, Started, at);
        for phase in [Moved, Ended] {
            arcade.touch(1, phase, at + 2.0);
        }
    }
    assert_eq!(name(&arcade), "BO");

    arcade.click("Name");
    let [down, up, south] =
        [GamepadButton::DPadDown, GamepadButton::DPadUp, GamepadButton::South].map(Pad);
    arcade.taps(&[down, south, south, up, south]);
    assert_eq!(name(&arcade), "GG");
}

#[test]
fn a_click_places_the_caret_and_a_double_click_selects_a_word() {
    let (_home, mut arcade) = naming();
    key_in(&mut arcade, "Ann_Lee");
    let start = arcade.place_of("Name") - Vec2::X * 360.0;
    arcade.point(start);
    arcade.tap(Mouse(MouseButton::Left));
    key_in(&mut arcade, "Jo");
    arcade.point(start + Vec2::X * 140.0);
    arcade.taps(&[Mouse(MouseButton::Left); 2]);
    key_in(&mut arcade, "Wu <Enter>");
    assert_eq!(name(&arcade), "JoAnn Wu");
}

#[test]
fn an_input_method_stays_on_shows_what_it_composes_and_is_off_in_a_game() {
    let (_home, mut arcade) = naming();
    let window = arcade.window;
    let is_on = |arcade: &Arcade| arcade.app.world().get::<Window>(window).unwrap().ime_enabled;
    arcade.set(Key(KeyCode::ArrowDown), true);
    for _ in 0..5 {
        arcade.frames(1);
        assert!(is_on(&arcade));
    }
    arcade.set(Key(KeyCode::ArrowDown), false);
    arcade.happen(Ime::Preedit { window, value: "li".into(), cursor: None });
    arcade.frames(3);
    assert!(arcade.words().contains(&"li".to_owned()));
    arcade.happen(Ime::Commit { window, value: "李".into() });
    arcade.frames(3);
    arcade.tap(ENTER);
    assert!(name(&arcade) == "李" && !is_on(&arcade));
}

#[test]
fn a_replay_is_opened_by_its_path_or_from_those_saved() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.toy_round(10);
    arcade.tap(ESCAPE);
    arcade.clicks(&["Save replay", "All games", "Replays", "Open a file", "saved-toy-classic"]);
    assert!(arcade.shows("REPLAY"));

    let file = home.path().join("my run.toml");
    std::fs::write(&file, "format = 1\ngame = 'blocks'\nticks = 9").unwrap();
    arcade.tap(ESCAPE);
    arcade.clicks(&["All games", "Replays", "Open a file"]);
    arcade.type_text(&format!("\"{}\"", file.display()));
    arcade.tap(ENTER);
    assert_eq!(arcade.cabinet().setup().game().name(), "blocks");
}

//! Text entry behaves like any text box.

use bevy::{
    input::touch::TouchPhase::{Ended, Moved, Started},
    prelude::*,
    window::Ime,
};
use glass_kit::Control::{Key, Mouse, Pad};
use tempfile::{TempDir, tempdir};

use super::cabinet::*;
use crate::{screens::Screen, settings::Settings};

fn naming() -> (TempDir, Cabinet) {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.clicks(&["Scores", "Name"]);
    (home, cabinet)
}

fn name(cabinet: &Cabinet) -> String {
    assert_eq!(cabinet.screen(), Screen::Scores);
    cabinet.get::<Settings>().name.to_string()
}

/// Words are typed, `_` is a space, and a key in angle brackets has its modifiers before a `+`.
fn key_in(cabinet: &mut Cabinet, script: &str) {
    for step in script.split(' ') {
        let Some(chord) = step.strip_prefix('<').and_then(|it| it.strip_suffix('>')) else {
            cabinet.type_text(&step.replace('_', " "));
            continue;
        };
        let keys: Vec<_> =
            chord.split('+').map(|key| crate::input::names::parse(key).unwrap()).collect();
        keys.iter().for_each(|key| cabinet.set(*key, true));
        keys.iter().for_each(|key| cabinet.set(*key, false));
        cabinet.frames(3 * keys.len() as u32);
    }
}

#[test]
fn the_keys_of_any_text_box_work() {
    let (_home, mut cabinet) = naming();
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
        key_in(&mut cabinet, script);
        cabinet.tap(ENTER);
        assert_eq!(name(&cabinet), expected, "{script}");
        cabinet.click("Name");
    }
}

#[test]
fn a_shortcut_types_nothing_and_an_empty_name_is_refused_with_the_reason() {
    let (_home, mut cabinet) = naming();
    cabinet.tap(Key(KeyCode::Backspace));
    cabinet.set(Key(KeyCode::ControlLeft), true);
    cabinet.type_text("k");
    cabinet.set(Key(KeyCode::ControlLeft), false);
    cabinet.tap(ENTER);
    assert!(cabinet.screen() == Screen::Name && cabinet.shows("1 to 20 characters"));
}

#[test]
fn a_name_can_be_spelt_with_the_mouse_a_sliding_finger_or_a_gamepad() {
    let (_home, mut cabinet) = naming();
    cabinet.clicks(&["A", "X", "Delete", "N", "Done"]);
    assert_eq!(name(&cabinet), "AN");

    cabinet.click("Name");
    for label in ["B", "O", "Done"] {
        let at = cabinet.place_of(label);
        cabinet.touch(1, Started, at);
        [Moved, Ended].into_iter().for_each(|phase| cabinet.touch(1, phase, at + 2.0));
    }
    assert_eq!(name(&cabinet), "BO");

    cabinet.click("Name");
    let [down, up, south] =
        [GamepadButton::DPadDown, GamepadButton::DPadUp, GamepadButton::South].map(Pad);
    cabinet.taps(&[down, south, south, up, south]);
    assert_eq!(name(&cabinet), "GG");
}

#[test]
fn a_click_places_the_caret_and_a_double_click_selects_a_word() {
    let (_home, mut cabinet) = naming();
    key_in(&mut cabinet, "Ann_Lee");
    let start = cabinet.place_of("Name") - Vec2::X * 360.0;
    cabinet.point(start);
    cabinet.tap(Mouse(MouseButton::Left));
    key_in(&mut cabinet, "Jo");
    cabinet.point(start + Vec2::X * 140.0);
    cabinet.taps(&[Mouse(MouseButton::Left); 2]);
    key_in(&mut cabinet, "Wu <Enter>");
    assert_eq!(name(&cabinet), "JoAnn Wu");
}

#[test]
fn an_input_method_stays_on_shows_what_it_composes_and_is_off_in_a_game() {
    let (_home, mut cabinet) = naming();
    let window = cabinet.window;
    let is_on = |cabinet: &Cabinet| cabinet.app.world().get::<Window>(window).unwrap().ime_enabled;
    cabinet.set(Key(KeyCode::ArrowDown), true);
    for _ in 0..5 {
        cabinet.frames(1);
        assert!(is_on(&cabinet));
    }
    cabinet.set(Key(KeyCode::ArrowDown), false);
    cabinet.happen(Ime::Preedit { window, value: "li".into(), cursor: None });
    cabinet.frames(3);
    assert!(cabinet.words().contains(&"li".to_owned()));
    cabinet.happen(Ime::Commit { window, value: "李".into() });
    cabinet.frames(3);
    cabinet.tap(ENTER);
    assert!(name(&cabinet) == "李" && !is_on(&cabinet));
}

#[test]
fn a_replay_is_opened_by_its_path_or_from_those_saved() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.toy_round(10);
    cabinet.tap(ESCAPE);
    cabinet.clicks(&["Save replay", "All games", "Open a replay", "saved-toy-classic"]);
    assert!(cabinet.shows("REPLAY"));

    let file = home.path().join("my run.toml");
    std::fs::write(&file, "format = 1\ngame = 'blocks'\nticks = 9").unwrap();
    cabinet.tap(ESCAPE);
    cabinet.clicks(&["All games", "Open a replay"]);
    cabinet.type_text(&format!("\"{}\"", file.display()));
    cabinet.tap(ENTER);
    assert_eq!(cabinet.session().setup().game().name(), "blocks");
}

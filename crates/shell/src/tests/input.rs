use bevy::{
    input::{
        ButtonState,
        gamepad::{GamepadConnection, GamepadConnectionEvent, RawGamepadEvent},
        touch::TouchPhase,
    },
    prelude::*,
    window::WindowFocused,
};
use glass_kit::{
    Control::{Key, Mouse, Pad},
    deck::Motion,
};
use tempfile::tempdir;

use super::cabinet::{Cabinet, ENTER, ESCAPE};
use crate::{input::names, screens::Screen, sound::Speaker, ui::Ui};

#[test]
fn losing_the_focus_or_a_gamepad_pauses_lets_go_and_resuming_counts_down() {
    let lose_focus: fn(&mut Cabinet) = |cabinet| {
        for focused in [true, false, true] {
            cabinet.happen(WindowFocused { window: cabinet.window, focused });
        }
    };
    let unplug: fn(&mut Cabinet) = |cabinet| {
        let gone = GamepadConnectionEvent::new(cabinet.window, GamepadConnection::Disconnected);
        cabinet.send(RawGamepadEvent::Connection(gone));
    };
    for (control, interrupt) in
        [(Key(KeyCode::KeyZ), lose_focus), (Pad(GamepadButton::DPadUp), unplug)]
    {
        let home = tempdir().unwrap();
        let mut cabinet = Cabinet::at(home.path());
        cabinet.play("toy", "classic");
        cabinet.set(control, true);
        cabinet.frames(3);
        assert_eq!((cabinet.held(), cabinet.get::<Speaker>().hums.len()), (vec!["point"], 1));

        interrupt(&mut cabinet);
        cabinet.frames(3);
        assert_eq!((cabinet.screen(), cabinet.get::<Speaker>().hums.len()), (Screen::Pause, 0));
        let paused_at = cabinet.session().deck.head();
        cabinet.tap(ENTER);
        assert!(
            matches!(cabinet.session().deck.motion(), Motion::Counting(_)) && cabinet.shows("3")
        );
        assert_eq!(cabinet.session().deck.head(), paused_at);
        cabinet.frames(100);
        assert!(cabinet.session().deck.head() > paused_at && cabinet.held().is_empty());
    }
}

#[test]
fn a_resting_stick_does_nothing_and_a_pushed_one_is_the_direction_pad() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.settings().dead_zone = 15;
    let first = cabinet.focused();
    cabinet.tilt(GamepadAxis::LeftStickX, 0.1);
    assert_eq!(cabinet.focused(), first);
    cabinet.tilt(GamepadAxis::LeftStickX, 0.9);
    assert_eq!(cabinet.focused().unwrap().0, "Asteroids");
    cabinet.tilt(GamepadAxis::LeftStickX, 0.1);

    cabinet.play("toy", "classic");
    for (tilt, expected) in [(0.1, &[][..]), (0.9, &["point"]), (0.1, &[])] {
        cabinet.tilt(GamepadAxis::LeftStickY, tilt);
        assert_eq!(cabinet.held(), expected);
    }
}

#[test]
fn a_hard_drop_and_then_left_in_one_frame_reach_the_game_in_that_order() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.play("blocks", "marathon");
    [KeyCode::Space, KeyCode::ArrowLeft].into_iter().for_each(|key| cabinet.set(Key(key), true));
    cabinet.frames(1);
    let gestures = format!("{:?}", cabinet.session().deck.simulation().input().gestures());
    assert!(gestures.find("\"hard_drop\"").unwrap() < gestures.find("\"left\"").unwrap());
}

#[test]
fn on_another_layout_a_key_keeps_its_place_and_hints_name_its_letter_or_the_gamepads_button() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.play("toy", "classic");
    cabinet.key(KeyCode::KeyZ, Some("w"), ButtonState::Pressed);
    cabinet.frames(2);
    assert_eq!(cabinet.held(), ["point"]);
    cabinet.tap(ESCAPE);
    assert!(cabinet.words().windows(2).any(|pair| pair == ["W", "Point"]));
    cabinet.tap(Pad(GamepadButton::North));
    assert!(cabinet.words().windows(2).any(|pair| pair == ["▲", "Point"]));
}

#[test]
fn a_click_lands_within_a_field_pixel_in_any_letterbox_and_a_tiny_window_is_safe() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.play("atoms", "classic");
    let (aim, field) =
        (vec2(611.0, 77.0), cabinet.setup("atoms", "classic").mode().field_placement());
    for (pixels, scale) in
        [(uvec2(1000, 900), 1.0), (uvec2(2400, 900), 1.5), (uvec2(1600, 1200), 2.0)]
    {
        cabinet.resize(pixels, scale);
        let (window, screen) = (pixels.as_vec2() / scale, vec2(1280.0, 720.0));
        let magnified = (window / screen).min_element();
        cabinet.point(Vec2::splat(5.0) + window / 2.0);
        cabinet.point((window - screen * magnified) / 2.0 + field.apply(aim) * magnified);
        assert_eq!(cabinet.session().deck.simulation().input().pointer(), Some(aim));
    }
    cabinet.resize(UVec2::ONE, 1.0);
    cabinet.point(Vec2::splat(0.5));
    [Mouse(MouseButton::Left), Key(KeyCode::F1), ESCAPE].into_iter().for_each(|it| cabinet.tap(it));
    assert_eq!(cabinet.screen(), Screen::Pause);
}

#[test]
fn two_thumbs_hold_two_on_screen_buttons() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.play("asteroids", "classic");
    cabinet.touch(0, TouchPhase::Ended, Vec2::ZERO);
    let [left, fire] = ["left", "fire"].map(|name| {
        let label = cabinet.session().setup().game().find_action(name).unwrap().label();
        let texts = cabinet.get::<Ui>().layers().iter().flat_map(|layer| layer.canvas().texts());
        texts.filter(|(text, ..)| *text == label).last().unwrap().1.center()
    });
    cabinet.touch(1, TouchPhase::Started, left);
    cabinet.touch(2, TouchPhase::Started, fire);
    assert_eq!(cabinet.held(), ["left", "fire"]);
    cabinet.touch(1, TouchPhase::Ended, left);
    assert_eq!(cabinet.held(), ["fire"]);
}

#[test]
fn no_on_screen_button_covers_one_that_the_game_draws() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    for size in [uvec2(844, 390), uvec2(1280, 720), uvec2(1024, 768), uvec2(390, 844)] {
        cabinet.resize(size, 1.0);
        cabinet.play("statemachine", "status");
        let session = cabinet.session();
        let (pads, own) = (session.pads(), session.frame.as_ref().unwrap().canvas.buttons());
        assert!(!pads.is_empty() && !own.is_empty());
        for (area, action) in own {
            let area = session.stage.apply_rect(*area);
            let is_clear = pads.iter().all(|(pad, _)| pad.intersect(area).is_empty());
            assert!(is_clear, "{} at {size}", action.name());
        }
    }
}

#[test]
fn controls_are_named_as_people_type_them() {
    for (name, control) in [
        ("KeyW", Some(Key(KeyCode::KeyW))),
        (" w ", Some(Key(KeyCode::KeyW))),
        ("UP", Some(Key(KeyCode::ArrowUp))),
        ("7", Some(Key(KeyCode::Digit7))),
        ("mouseright", Some(Mouse(MouseButton::Right))),
        ("PadDPadLeft", Some(Pad(GamepadButton::DPadLeft))),
        ("Unidentified", None),
        ("", None),
    ] {
        assert_eq!(names::parse(name), control, "{name}");
    }
}

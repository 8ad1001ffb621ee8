use bevy::{
    input::{
        ButtonState,
        gamepad::{GamepadConnection, GamepadConnectionEvent, RawGamepadEvent},
        touch::TouchPhase,
    },
    prelude::*,
    window::WindowFocused,
};
use glass_host::devices::names;
use glass_kit::{
    Control::{Key, Mouse, Pad},
    deck::Motion,
};
use tempfile::tempdir;

use super::arcade::{Arcade, ENTER, ESCAPE};
use crate::model::screens::Screen;

#[test]
fn losing_the_focus_or_a_gamepad_pauses_lets_go_and_resuming_counts_down() {
    let lose_focus: fn(&mut Arcade) = |arcade| {
        for focused in [true, false, true] {
            arcade.happen(WindowFocused { window: arcade.window, focused });
        }
    };
    let unplug: fn(&mut Arcade) = |arcade| {
        let gone = GamepadConnectionEvent::new(arcade.window, GamepadConnection::Disconnected);
        arcade.send(RawGamepadEvent::Connection(gone));
    };
    for (control, interrupt) in
        [(Key(KeyCode::KeyZ), lose_focus), (Pad(GamepadButton::DPadUp), unplug)]
    {
        let home = tempdir().unwrap();
        let mut arcade = Arcade::at(home.path());
        arcade.play("toy", "classic");
        arcade.set(control, true);
        arcade.frames(3);
        assert_eq!((arcade.held(), arcade.hums()), (vec!["point"], 1));

        interrupt(&mut arcade);
        arcade.frames(3);
        assert_eq!((arcade.screen(), arcade.hums()), (Screen::Pause, 0));
        let paused_at = arcade.deck().head();
        arcade.tap(ENTER);
        assert!(matches!(arcade.deck().motion(), Motion::Counting(_)) && arcade.shows("3"));
        assert_eq!(arcade.deck().head(), paused_at);
        arcade.frames(100);
        assert!(arcade.deck().head() > paused_at && arcade.held().is_empty());
    }
}

#[test]
fn a_resting_stick_does_nothing_and_a_pushed_one_is_the_direction_pad() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.settings().dead_zone = 15;
    let first = arcade.focused();
    arcade.tilt(GamepadAxis::LeftStickX, 0.1);
    assert_eq!(arcade.focused(), first);
    arcade.tilt(GamepadAxis::LeftStickX, 0.9);
    assert_eq!(arcade.focused().unwrap().0, "Asteroids");
    arcade.tilt(GamepadAxis::LeftStickX, 0.1);

    arcade.play("toy", "classic");
    for (tilt, expected) in [(0.1, &[][..]), (0.9, &["point"]), (0.1, &[])] {
        arcade.tilt(GamepadAxis::LeftStickY, tilt);
        assert_eq!(arcade.held(), expected);
    }
}

#[test]
fn a_hard_drop_and_then_left_in_one_frame_reach_the_game_in_that_order() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("blocks", "marathon");
    for key in [KeyCode::Space, KeyCode::ArrowLeft] {
        arcade.set(Key(key), true);
    }
    arcade.frames(1);
    let gestures = format!("{:?}", arcade.deck().simulation().input().gestures());
    assert!(gestures.find("\"hard_drop\"").unwrap() < gestures.find("\"left\"").unwrap());
}

#[test]
fn on_another_layout_a_key_keeps_its_place_and_hints_name_its_letter_or_the_gamepads_button() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("toy", "classic");
    arcade.key(KeyCode::KeyZ, Some("w"), ButtonState::Pressed);
    arcade.frames(2);
    assert_eq!(arcade.held(), ["point"]);
    arcade.tap(ESCAPE);
    assert!(arcade.words().windows(2).any(|pair| pair == ["W", "Point"]));
    arcade.tap(Pad(GamepadButton::North));
    assert!(arcade.words().windows(2).any(|pair| pair == ["▲", "Point"]));
}

#[test]
fn a_click_lands_within_a_field_pixel_in_any_letterbox_and_a_tiny_window_is_safe() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("atoms", "classic");
    let aim = vec2(611.0, 77.0);
    let field = arcade.setup("atoms", "classic").mode().field_placement();
    for (pixels, scale) in
        [(uvec2(1000, 900), 1.0), (uvec2(2400, 900), 1.5), (uvec2(1600, 1200), 2.0)]
    {
        arcade.resize(pixels, scale);
        let window = pixels.as_vec2() / scale;
        let screen = vec2(1280.0, 720.0);
        let magnified = (window / screen).min_element();
        arcade.point(Vec2::splat(5.0) + window / 2.0);
        arcade.point((window - screen * magnified) / 2.0 + field.apply(aim) * magnified);
        assert_eq!(arcade.deck().simulation().input().pointer(), Some(aim));
    }
    arcade.resize(UVec2::ONE, 1.0);
    arcade.point(Vec2::splat(0.5));
    for it in [Mouse(MouseButton::Left), Key(KeyCode::F1), ESCAPE] {
        arcade.tap(it);
    }
    assert_eq!(arcade.screen(), Screen::Pause);
}

#[test]
fn two_thumbs_hold_two_on_screen_buttons() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("asteroids", "classic");
    arcade.touch(0, TouchPhase::Ended, Vec2::ZERO);
    let [left, fire] = ["left", "fire"].map(|name| {
        let label = arcade.cabinet().setup().game().find_action(name).unwrap().label();
        let texts = arcade.layers().flat_map(|layer| layer.canvas().texts());
        texts.filter(|(text, ..)| *text == label).last().unwrap().1.center()
    });
    arcade.touch(1, TouchPhase::Started, left);
    arcade.touch(2, TouchPhase::Started, fire);
    assert_eq!(arcade.held(), ["left", "fire"]);
    arcade.touch(1, TouchPhase::Ended, left);
    assert_eq!(arcade.held(), ["fire"]);
}

#[test]
fn no_on_screen_button_covers_one_that_the_game_draws() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.touch(0, TouchPhase::Ended, Vec2::ZERO);
    for size in [uvec2(844, 390), uvec2(1280, 720), uvec2(1024, 768), uvec2(390, 844)] {
        arcade.resize(size, 1.0);
        arcade.play("statemachine", "status");
        let pads = arcade.pads();
        let own = arcade.view().frame().unwrap().canvas.buttons();
        assert!(!pads.is_empty() && !own.is_empty());
        for (area, action) in own {
            let area = arcade.view().stage().apply_rect(*area);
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

use std::time::Duration;

use bevy::{input::ButtonState, prelude::*, time::TimeUpdateStrategy};
use glass_host::paint::Picture;
use glass_kit::{
    Control::{self, Key, Pad},
    canvas::Shape,
};
use tempfile::tempdir;

use super::arcade::{Arcade, ENTER, ESCAPE, HOLD};
use crate::{
    model::{scores::Scores, screens::Screen, settings::Settings},
    session::Request,
    ui::Ui,
};

/// The way to each screen, by what is clicked on the launcher or else in Asteroids' pause menu.
const FROM_LAUNCHER: &[&[&str]] = &[
    &[],
    &["Blocks modes"],
    &["Asteroids modes", "Duel"],
    &["Asteroids modes", "Duel", "Seat 1", "Seat 2"],
    &["Asteroids modes", "Duel", "Seat 1", "Expert"],
    &["Asteroids modes", "Duel", "Host a game"],
    &["Asteroids modes", "Duel", "Join a game"],
    &["Toy modes", "Puzzle"],
    &["Scores"],
    &["1 more"],
    &["Scores", "Records"],
    &["Scores", "Days"],
    &["Replays"],
    &["Replays", "Open a file"],
    &["Replays", "Toy"],
    &["Replays", "Toy", "Delete"],
    &["Replays", "Toy", "Name"],
    &["Scores", "Name"],
    &["Settings", "Sound"],
    &["Settings", "Display"],
    &["Settings", "Play"],
    &["Settings", "Controls", "Blocks"],
    &["Settings", "Controls", "Arcade"],
];
const FROM_PAUSE: &[&[&str]] = &[
    &[],
    &["Inspector", "Machines"],
    &["Inspector", "World"],
    &["Inspector", "Systems"],
    &["Inspector", "Options"],
];

/// Goes everywhere with the mouse alone.
pub fn visit_every_screen(arcade: &mut Arcade, look: impl Fn(&mut Arcade)) {
    arcade.toy_round(10);
    arcade.toy_round(10);
    arcade.play("toy", "classic");
    for key in [KeyCode::KeyZ, KeyCode::KeyL] {
        arcade.tap(Key(key));
    }
    arcade.frames(300);
    let ways = FROM_LAUNCHER
        .iter()
        .map(|way| (false, way))
        .chain(FROM_PAUSE.iter().map(|way| (true, way)));
    for (in_game, way) in ways {
        arcade.send(Request::Leave);
        arcade.frames(3);
        if in_game {
            arcade.click("Asteroids");
            arcade.click("Menu");
        }
        arcade.clicks(way);
        look(arcade);
    }
    arcade.send(Request::Leave);
    arcade.frames(3);
    arcade.choose("blocks", "versus");
    arcade.clicks(&["Seat 1", "Seat 2"]);
    look(arcade);
    arcade.send(Request::Leave);
    arcade.frames(3);
    arcade.clicks(&["Scores", "1. "]);
    arcade.tap(HOLD);
    look(arcade);
}

/// Tries every direction from every widget that can be reached, and names those that cannot.
fn out_of_reach(arcade: &mut Arcade, directions: [Control; 4]) -> Vec<String> {
    let focus = |arcade: &Arcade| arcade.focused().unwrap().1;
    // The mouse brought us here, and left the keys with the game.
    if arcade.screen() == Screen::Play && !arcade.shows("REPLAY") {
        arcade.tap(Key(KeyCode::Tab));
    }
    arcade.tap(directions[0]);
    let mut reached = vec![focus(arcade)];
    let mut next = 0;
    while let Some(&from) = reached.get(next) {
        next += 1;
        for direction in directions {
            arcade.app.world_mut().resource_mut::<Ui>().put_focus_on(from);
            arcade.set(direction, true);
            arcade.set(direction, false);
            arcade.frames(2);
            reached.extend(Some(focus(arcade)).filter(|it| !reached.contains(it)));
        }
    }
    let missed = arcade.get::<Ui>().described().filter(|(_, area, _)| !reached.contains(area));
    // The pause menu's button is for pointers, and soon goes.
    missed.map(|(label, ..)| label.to_owned()).filter(|label| label != "Menu").collect()
}

#[test]
fn every_widget_of_every_screen_can_be_reached_by_keys_alone_and_by_gamepad_alone() {
    use {GamepadButton::*, KeyCode::*};
    for directions in [
        [ArrowUp, ArrowDown, ArrowLeft, ArrowRight].map(Key),
        [DPadUp, DPadDown, DPadLeft, DPadRight].map(Pad),
    ] {
        let home = tempdir().unwrap();
        visit_every_screen(&mut Arcade::at(home.path()), |arcade| {
            // Sliders move as they are tried, and a new text size would move everything.
            arcade.resize(uvec2(720, 448), 1.0);
            arcade.frames(200);
            assert_eq!(out_of_reach(arcade, directions), [""; 0], "{:?}", arcade.words());
        });
    }
}

#[test]
fn no_text_overlaps_other_text_or_leaves_the_window_from_800_by_600_to_4k() {
    for (pixels, text_size) in
        [(uvec2(800, 600), 125), (uvec2(1280, 720), 125), (uvec2(3840, 2160), 100)]
    {
        let home = tempdir().unwrap();
        let mut arcade = Arcade::at(home.path());
        arcade.settings().text_size = text_size;
        arcade.resize(pixels, 1.0);
        visit_every_screen(&mut arcade, |arcade| check_texts(arcade, pixels, 0.0));
    }
}

/// The arcade's own text is apart, within the window, and at least so many points high.
pub fn check_texts(arcade: &Arcade, pixels: UVec2, smallest: f32) {
    let window = Rect::from_corners(Vec2::ZERO, pixels.as_vec2()).inflate(0.01);
    let place = format!("on {:?} in {pixels}", arcade.screen());
    let mut seen: Vec<(&str, Rect)> = Vec::new();
    for layer in arcade.layers().filter(|layer| matches!(layer.picture, Picture::Drawing(_))) {
        for mark in layer.canvas().marks() {
            if let Shape::Text { size, span, .. } = mark.shape {
                let text = layer.canvas().letters(span);
                assert!(size * layer.placement.scale >= smallest, "{text:?} is {size} {place}");
            }
        }
        for (text, area, _) in layer.canvas().texts().filter(|(.., pen)| pen.opacity > 0.0) {
            let area = layer.placement.apply_rect(area);
            assert_eq!(window.union(area), window, "{text:?} {place}");
            let inner = area.inflate(-0.5 * layer.placement.scale);
            let other = seen.iter().find(|(_, other)| !other.intersect(inner).is_empty());
            assert_eq!(other, None, "{text:?} {place}");
            seen.push((text, area));
        }
    }
}

/// Each widget takes a finger, is within the window, and covers no other.
pub fn check_targets(arcade: &Arcade, pixels: UVec2) {
    let ui = arcade.get::<Ui>();
    let widgets: Vec<_> = ui.described().collect();
    for (index, (label, area, _)) in widgets.iter().enumerate() {
        let place = format!("{label:?} on {:?} in {pixels}", ui.screen());
        assert!(
            ui.to_window().apply_rect(*area).size().min_element() > 43.99,
            "{place}: {}",
            area.size()
        );
        assert_eq!(ui.area().union(*area), ui.area(), "{place}");
        let other = widgets[..index]
            .iter()
            .find(|other| !other.1.intersect(area.inflate(-0.01)).is_empty());
        assert_eq!(other, None, "{place}");
    }
}

#[test]
fn on_a_phone_every_target_takes_a_finger_and_all_text_can_be_read() {
    for pixels in
        [uvec2(390, 664), uvec2(390, 844), uvec2(664, 390), uvec2(360, 640), uvec2(844, 390)]
    {
        let home = tempdir().unwrap();
        let mut arcade = Arcade::at(home.path());
        visit_every_screen(&mut arcade, |arcade| {
            arcade.resize(pixels, 1.0);
            check_texts(arcade, pixels, 12.0);
            check_targets(arcade, pixels);
            arcade.resize(uvec2(1280, 720), 1.0);
        });
    }
}

#[test]
fn one_press_starts_a_game_and_a_quick_run_of_presses_reaches_each_screen_in_turn() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.tap(Pad(GamepadButton::South));
    assert_eq!((arcade.screen(), arcade.cabinet().setup().game().name()), (Screen::Play, "toy"));
    for control in [ESCAPE, Key(KeyCode::ArrowDown), Key(KeyCode::ArrowDown), ENTER] {
        arcade.set(control, true);
        arcade.set(control, false);
    }
    arcade.frames(12);
    assert_eq!(arcade.screen(), Screen::Modes);
    arcade.tap(Pad(GamepadButton::East));
    assert_eq!(arcade.screen(), Screen::Pause);
}

#[test]
fn a_rebound_key_works_at_once_shows_its_clash_is_remembered_and_can_be_reset() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    for label in ["Settings", "Controls", "Z"] {
        arcade.click(label);
    }
    arcade.tap(Key(KeyCode::KeyL));
    assert!(arcade.shows("⚠ L: also Lose") && arcade.shows("⚠ L: also Point"));
    arcade.tap(ENTER);
    arcade.tap(ESCAPE);
    assert_eq!(arcade.screen(), Screen::Settings, "Esc only cancels the listening");
    arcade.tap(ENTER);
    arcade.tap(Key(KeyCode::KeyK));
    arcade.click("▲");
    arcade.tap(Pad(GamepadButton::East));
    assert!(arcade.shows("(B)") && !arcade.shows("⚠"));

    let mut arcade = arcade.reopen(home.path());
    arcade.play("toy", "classic");
    [Key(KeyCode::KeyZ), Key(KeyCode::KeyK), Pad(GamepadButton::East)]
        .into_iter()
        .for_each(|it| arcade.tap(it));
    assert_eq!(arcade.deck().simulation().score().points, 20);
    arcade.tap(ESCAPE);
    for label in ["Settings", "Controls", "Reset"] {
        arcade.click(label);
    }
    assert_eq!(*arcade.get::<Settings>(), Settings::default());
}

#[test]
fn a_slider_answers_the_mouse_and_the_keys_and_a_switch_reaches_the_window() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    for label in ["Settings", "Effects"] {
        arcade.click(label);
    }
    arcade.tap(Key(KeyCode::ArrowLeft));
    assert_eq!(arcade.get::<Settings>().effects, 45);
    for label in ["Display", "Vsync"] {
        arcade.click(label);
    }
    let window = arcade.app.world().get::<Window>(arcade.window).unwrap();
    assert_eq!(window.present_mode, bevy::window::PresentMode::AutoNoVsync);
}

#[test]
fn a_name_in_any_script_stays_text_and_never_reaches_a_path() {
    const NAME: &str = "../李 Ж\"é\\ #x";
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("toy", "classic");
    for it in [Key(KeyCode::KeyZ), Key(KeyCode::KeyV), ESCAPE] {
        arcade.tap(it);
    }
    for label in ["Scores", "Name"] {
        arcade.click(label);
    }
    arcade.key(KeyCode::KeyA, Some(NAME), ButtonState::Pressed);
    arcade.frames(4);
    arcade.click("Done");

    let arcade = arcade.reopen(home.path());
    let entry = &arcade.get::<Scores>().book().entries[0];
    assert_eq!([entry.name.to_string(), arcade.get::<Settings>().name.to_string()], [NAME; 2]);
    let replay = entry.replay.as_ref().unwrap().as_str();
    assert!(replay.starts_with("toy-classic-2") && replay.is_ascii());
}

#[test]
fn in_slow_frames_a_tap_moves_the_focus_once_and_a_held_key_repeats() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("toy", "classic");
    arcade.tap(ESCAPE);
    arcade.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1)));
    arcade.tap(Key(KeyCode::ArrowDown));
    assert_eq!(arcade.focused().unwrap().0, "Restart");
    arcade.set(Key(KeyCode::ArrowDown), true);
    arcade.frames(3);
    assert!(!["Restart", "Mode"].contains(&arcade.focused().unwrap().0.as_str()));
}

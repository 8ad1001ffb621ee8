use std::time::Duration;

use bevy::{input::ButtonState, input_focus::InputFocus, prelude::*, time::TimeUpdateStrategy};
use glass_kit::Control::{self, Key, Pad};
use tempfile::tempdir;

use super::cabinet::{Cabinet, ENTER, ESCAPE};
use crate::{
    paint::Picture, play::Request, scores::Scores, screens::Screen, settings::Settings, ui::Ui,
};

/// The way to each screen, by what is clicked on the launcher or else in Asteroids' pause menu.
const FROM_LAUNCHER: &[&[&str]] = &[
    &[],
    &["Blocks modes"],
    &["Toy modes", "Puzzle"],
    &["Scores"],
    &["1 more"],
    &["Open a replay"],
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
fn visit_every_screen(cabinet: &mut Cabinet, look: impl Fn(&mut Cabinet)) {
    cabinet.toy_round(10);
    cabinet.toy_round(10);
    cabinet.play("toy", "classic");
    [KeyCode::KeyZ, KeyCode::KeyL].into_iter().for_each(|key| cabinet.tap(Key(key)));
    cabinet.frames(300);
    let ways = FROM_LAUNCHER
        .iter()
        .map(|way| (false, way))
        .chain(FROM_PAUSE.iter().map(|way| (true, way)));
    for (in_game, way) in ways {
        cabinet.send(Request::Leave);
        cabinet.frames(3);
        if in_game {
            cabinet.click("Asteroids");
            cabinet.click("Menu");
        }
        way.iter().for_each(|label| cabinet.click(label));
        look(cabinet);
    }
}

/// Tries every direction from every widget that can be reached, and names those that cannot.
fn out_of_reach(cabinet: &mut Cabinet, directions: [Control; 4]) -> Vec<String> {
    let focus = |cabinet: &Cabinet| {
        (cabinet.get::<InputFocus>().get().unwrap(), cabinet.focused().unwrap().1)
    };
    // The mouse brought us here, and left the keys with the game.
    if cabinet.screen() == Screen::Play {
        cabinet.tap(Key(KeyCode::Tab));
    }
    cabinet.tap(directions[0]);
    let (mut reached, mut next) = (vec![focus(cabinet)], 0);
    while let Some(&(from, _)) = reached.get(next) {
        next += 1;
        for direction in directions {
            cabinet.app.insert_resource(InputFocus::from_entity(from));
            cabinet.set(direction, true);
            cabinet.set(direction, false);
            cabinet.frames(2);
            reached.extend(Some(focus(cabinet)).filter(|it| !reached.contains(it)));
        }
    }
    let missed = cabinet
        .get::<Ui>()
        .described()
        .filter(|(_, area, _)| reached.iter().all(|it| it.1 != *area));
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
        visit_every_screen(&mut Cabinet::at(home.path()), |cabinet| {
            // Sliders move as they are tried, and a new text size would move everything.
            cabinet.resize(uvec2(720, 448), 1.0);
            cabinet.frames(200);
            assert_eq!(out_of_reach(cabinet, directions), [""; 0], "{:?}", cabinet.words());
        });
    }
}

#[test]
fn no_text_overlaps_other_text_or_leaves_the_window_from_800_by_600_to_4k() {
    for (pixels, text_size) in
        [(uvec2(800, 600), 125), (uvec2(1280, 720), 125), (uvec2(3840, 2160), 100)]
    {
        let home = tempdir().unwrap();
        let mut cabinet = Cabinet::at(home.path());
        cabinet.settings().text_size = text_size;
        cabinet.resize(pixels, 1.0);
        visit_every_screen(&mut cabinet, |cabinet| {
            let ui = cabinet.get::<Ui>();
            let own =
                ui.layers().iter().filter(|layer| matches!(layer.picture, Picture::Interface(_)));
            let texts = own.flat_map(|layer| layer.canvas().texts());
            let texts: Vec<_> = texts.filter(|(.., pen)| pen.opacity > 0.0).collect();
            for (index, (text, area, _)) in texts.iter().enumerate() {
                assert_eq!(ui.area().union(*area), ui.area(), "{text:?} in {pixels}");
                let other =
                    texts[..index].iter().find(|it| !it.1.intersect(area.inflate(-0.5)).is_empty());
                assert_eq!(other.map(|it| it.0), None, "{text:?} on {:?} in {pixels}", ui.screen());
            }
        });
    }
}

#[test]
fn one_press_starts_a_game_and_a_quick_run_of_presses_reaches_each_screen_in_turn() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.tap(Pad(GamepadButton::South));
    assert_eq!((cabinet.screen(), cabinet.session().setup().game().name()), (Screen::Play, "toy"));
    for control in [ESCAPE, Key(KeyCode::ArrowDown), Key(KeyCode::ArrowDown), ENTER] {
        cabinet.set(control, true);
        cabinet.set(control, false);
    }
    cabinet.frames(12);
    assert_eq!(cabinet.screen(), Screen::Modes);
    cabinet.tap(Pad(GamepadButton::East));
    assert_eq!(cabinet.screen(), Screen::Pause);
}

#[test]
fn a_rebound_key_works_at_once_shows_its_clash_is_remembered_and_can_be_reset() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    ["Settings", "Controls", "Z"].into_iter().for_each(|label| cabinet.click(label));
    cabinet.tap(Key(KeyCode::KeyL));
    assert!(cabinet.shows("⚠ L: also Lose") && cabinet.shows("⚠ L: also Point"));
    cabinet.tap(ENTER);
    cabinet.tap(ESCAPE);
    assert_eq!(cabinet.screen(), Screen::Settings, "Esc only cancels the listening");
    cabinet.tap(ENTER);
    cabinet.tap(Key(KeyCode::KeyK));
    cabinet.click("▲");
    cabinet.tap(Pad(GamepadButton::East));
    assert!(cabinet.shows("(B)") && !cabinet.shows("⚠"));

    let mut cabinet = cabinet.reopen(home.path());
    cabinet.play("toy", "classic");
    [Key(KeyCode::KeyZ), Key(KeyCode::KeyK), Pad(GamepadButton::East)]
        .into_iter()
        .for_each(|it| cabinet.tap(it));
    assert_eq!(cabinet.session().deck.simulation().score().points, 20);
    cabinet.tap(ESCAPE);
    ["Settings", "Controls", "Reset"].into_iter().for_each(|label| cabinet.click(label));
    assert_eq!(*cabinet.get::<Settings>(), Settings::default());
}

#[test]
fn a_slider_answers_the_mouse_and_the_keys_and_a_switch_reaches_the_window() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    ["Settings", "Effects"].into_iter().for_each(|label| cabinet.click(label));
    cabinet.tap(Key(KeyCode::ArrowLeft));
    assert_eq!(cabinet.get::<Settings>().effects, 45);
    ["Display", "Vsync"].into_iter().for_each(|label| cabinet.click(label));
    let window = cabinet.app.world().get::<Window>(cabinet.window).unwrap();
    assert_eq!(window.present_mode, bevy::window::PresentMode::AutoNoVsync);
}

#[test]
fn a_name_in_any_script_stays_text_and_never_reaches_a_path() {
    const NAME: &str = "../李 Ж\"é\\ #x";
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.play("toy", "classic");
    [Key(KeyCode::KeyZ), Key(KeyCode::KeyV), ESCAPE].into_iter().for_each(|it| cabinet.tap(it));
    ["Scores", "Name"].into_iter().for_each(|label| cabinet.click(label));
    cabinet.key(KeyCode::KeyA, Some(NAME), ButtonState::Pressed);
    cabinet.frames(4);
    cabinet.click("Done");

    let cabinet = cabinet.reopen(home.path());
    let entry = &cabinet.get::<Scores>().book().entries[0];
    assert_eq!([entry.name.to_string(), cabinet.get::<Settings>().name.to_string()], [NAME; 2]);
    let replay = entry.replay.as_ref().unwrap().as_str();
    assert!(replay.starts_with("toy-classic-2") && replay.is_ascii());
}

#[test]
fn in_slow_frames_a_tap_moves_the_focus_once_and_a_held_key_repeats() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.play("toy", "classic");
    cabinet.tap(ESCAPE);
    cabinet.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1)));
    cabinet.tap(Key(KeyCode::ArrowDown));
    assert_eq!(cabinet.focused().unwrap().0, "Restart");
    cabinet.set(Key(KeyCode::ArrowDown), true);
    cabinet.frames(3);
    assert!(!["Restart", "Mode"].contains(&cabinet.focused().unwrap().0.as_str()));
}

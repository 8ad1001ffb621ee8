//! Asking why, with the mouse, with keys alone and on a phone.

use std::path::Path;

use bevy::prelude::*;
use glass_kit::{
    Control::{self, Key},
    Random,
    debug::LineKind,
    deck::Motion,
};
use tempfile::tempdir;

use super::{
    arcade::{Arcade, ENTER, ESCAPE},
    menus::{check_targets, check_texts},
};
use crate::{model::screens::Screen, ui::Ui};

const HOLD: Control = Key(KeyCode::Backslash);
/// A window, a tablet, and a phone held each way.
const SCREENS: [UVec2; 4] = [uvec2(1280, 720), uvec2(1024, 768), uvec2(390, 664), uvec2(844, 390)];

/// Asteroids with time held, after a shot has broken a meteor and the inspector was opened.
fn after_a_hit(home: &Path) -> Arcade {
    let mut arcade = Arcade::at(home);
    arcade.play("asteroids", "classic");
    arcade.set(Key(KeyCode::ArrowLeft), true);
    while arcade.deck().simulation().score().points == 0 {
        arcade.tap(Key(KeyCode::Space));
        arcade.frames(7);
    }
    arcade.set(Key(KeyCode::ArrowLeft), false);
    arcade.taps(&[HOLD, Key(KeyCode::F1)]);
    settle(&mut arcade);
    arcade
}

fn settle(arcade: &mut Arcade) {
    arcade.frames(4);
    while !arcade.deck().is_in_step() || arcade.deck().study_progress().is_some() {
        arcade.frames(1);
    }
    arcade.frames(4);
}

fn has(arcade: &Arcade, label: &str) -> bool {
    arcade.get::<Ui>().described().any(|(named, ..)| named.starts_with(label))
}

/// Turns leaves until it is there.
fn press(arcade: &mut Arcade, label: &str) {
    for _ in 0..40 {
        if has(arcade, label) {
            break;
        }
        arcade.click(if has(arcade, "More ▶") { "More ▶" } else { "▲" });
    }
    arcade.click(label);
    settle(arcade);
}

#[test]
fn points_are_traced_to_the_key_and_looking_leaves_the_round_as_it_was() {
    let home = tempdir().unwrap();
    let mut arcade = after_a_hit(home.path());
    let before = arcade.deck().replay();
    press(&mut arcade, "break_meteors ⇒ add_points");
    let scored = arcade.deck().head();
    for words in
        ["removes Meteor #", "add_shots spawns Shot #", "Fire is pressed", "That was the player"]
    {
        assert!(arcade.shows(words), "{words} in {:?}", arcade.words());
    }
    press(&mut arcade, "add_shots spawns");
    assert!(arcade.deck().head() < scored);
    assert!(
        arcade.words().iter().any(|word| word.starts_with("Shot #")),
        "it is marked in the game"
    );

    press(&mut arcade, "Stop at each AddPoints");
    press(&mut arcade, "Next hit");
    assert!(arcade.deck().head() == scored && arcade.shows("● Here AddPoints is sent"));
    press(&mut arcade, "◀ Last hit");
    assert!(arcade.shows("There is no earlier hit"));
    assert!(arcade.deck().replay() == before && !arcade.deck().is_practice());
}

#[test]
fn the_log_runs_again_under_a_mouse_that_was_left_lying_on_it() {
    let home = tempdir().unwrap();
    let mut arcade = after_a_hit(home.path());
    press(&mut arcade, "fire ⇒");
    arcade.tap(HOLD);
    arcade.until_running();
    arcade.frames(200);
    arcade.hold_for(Key(KeyCode::Space), 25);
    let last =
        arcade.deck().journal().log().lines().rfind(|line| line.kind == LineKind::Message).unwrap();
    assert!(arcade.words().contains(&last.place.tick.to_string()), "{:?}", arcade.words());
}

#[test]
fn an_object_stays_selected_through_a_rewind_to_before_it_was_there() {
    let home = tempdir().unwrap();
    let mut arcade = after_a_hit(home.path());
    let newest = arcade.deck().simulation().search("meteor", 100).found.pop().unwrap().1;
    press(&mut arcade, "World");
    press(&mut arcade, &newest);
    assert!(arcade.shows("changed"));
    let fields = |arcade: &Arcade| {
        Vec::from_iter(arcade.words().into_iter().filter(|it| it.contains(" = ")))
    };
    let before = fields(&arcade);
    for (step, is_there) in [(KeyCode::Comma, false), (KeyCode::Period, true)] {
        arcade.taps(&[Key(step); 30]);
        settle(&mut arcade);
        assert_eq!(arcade.shows("It is not there"), !is_there);
    }
    assert!(before.len() > 5 && fields(&arcade) == before);
}

#[test]
fn what_is_typed_is_not_for_the_game_and_escape_only_closes_the_field() {
    let home = tempdir().unwrap();
    let mut arcade = after_a_hit(home.path());
    arcade.tap(HOLD);
    arcade.until_running();
    arcade.clicks(&["World", "Find by name"]);
    arcade.taps(&[Key(KeyCode::KeyR), Key(KeyCode::Backspace), Key(KeyCode::Period)]);
    let head = arcade.deck().head();
    arcade.type_text(" score");
    arcade.tap(ENTER);
    assert!(has(&arcade, "Score") && !has(&arcade, "Meteor"), "{:?}", arcade.words());
    arcade.click("Found");
    arcade.tap(ESCAPE);
    assert_eq!((arcade.screen(), arcade.deck().motion()), (Screen::Play, Motion::Held));
    assert!(arcade.deck().head() == head && head > 20 && arcade.deck().waiting().is_empty());
}

#[test]
fn keys_alone_reach_a_state_and_a_line_of_the_log() {
    let home = tempdir().unwrap();
    let mut arcade = after_a_hit(home.path());
    arcade.taps(&[Key(KeyCode::Tab), Key(KeyCode::ArrowUp)]);
    let mut random = Random::new(1);
    let arrows = [KeyCode::ArrowUp, KeyCode::ArrowDown, KeyCode::ArrowLeft, KeyCode::ArrowRight];
    for (label, answer) in
        [("Stop when flow enters Dead", "0 hits: flow enters Dead"), ("fire ⇒", "Fire is pressed")]
    {
        for _ in 0..3000 {
            match arcade.focused() {
                Some((focused, _)) if focused.starts_with(label) => break,
                // The timeline keeps left and right for itself.
                Some((focused, _)) if focused == "Timeline" => arcade.tap(Key(KeyCode::ArrowUp)),
                _ => arcade.tap(Key(arrows[random.below(4) as usize])),
            }
        }
        arcade.tap(ENTER);
        settle(&mut arcade);
        assert!(arcade.shows(answer), "{answer} in {:?}", arcade.words());
    }
}

#[test]
fn the_name_of_an_overlay_is_whole_when_it_is_on() {
    for pixels in SCREENS {
        for (game, mode, overlay) in
            [("atoms", "classic", "Broad phase"), ("asteroids", "classic", "Safe square")]
        {
            let home = tempdir().unwrap();
            let mut arcade = Arcade::at(home.path());
            arcade.play(game, mode);
            arcade.taps(&[HOLD, Key(KeyCode::F1)]);
            settle(&mut arcade);
            press(&mut arcade, "World");
            press(&mut arcade, overlay);
            arcade.resize(pixels, 1.0);
            assert!(arcade.shows(&format!("• {overlay}")), "{overlay} in {pixels}");
        }
    }
}

#[test]
fn every_detail_fits_a_window_a_tablet_and_a_phone() {
    for pixels in SCREENS {
        let home = tempdir().unwrap();
        let mut arcade = after_a_hit(home.path());
        let path = [
            "Filter",
            "With words",
            "Back",
            "Back",
            "break_meteors ⇒ add_points",
            "break_meteors",
            "▶",
            "Back",
            "Back",
            "World",
            "Ship #",
            "Position.x",
            "Plot",
            "Stop when it passes",
            "Done",
            "Stops",
        ];
        for label in path {
            press(&mut arcade, label);
            arcade.resize(pixels, 1.0);
            let is_phone = arcade.get::<Ui>().is_phone();
            check_texts(&arcade, pixels, if is_phone { 12.0 } else { 8.0 });
            if is_phone {
                check_targets(&arcade, pixels);
            }
            arcade.resize(uvec2(1280, 720), 1.0);
        }
        assert!(arcade.shows("Position.x passes 640"));
    }
}

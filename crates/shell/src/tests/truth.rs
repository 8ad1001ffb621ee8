//! The screen tells the truth, and nothing covers the game.

use std::fs;

use bevy::{input::touch::TouchPhase, prelude::*};
use glass_host::{Seeding, paint::Picture};
use glass_kit::{Control::Key, Games, Setup, replay::Replay};
use tempfile::tempdir;

use super::arcade::*;
use crate::{model::notices::Notices, session::Request};

/// The part of the window that the game's picture has.
fn picture(arcade: &Arcade) -> Rect {
    arcade.layers().find(|layer| matches!(layer.picture, Picture::Game(..))).unwrap().clip
}

/// Each line of text, with its place in the window: the game's, or else the arcade's own.
fn texts(arcade: &Arcade, of_game: bool) -> Vec<(String, Rect)> {
    let layers = arcade.layers();
    let layers = layers.filter(|layer| matches!(layer.picture, Picture::Game(..)) == of_game);
    let texts = layers.flat_map(|layer| {
        let texts = layer.canvas().texts().filter(|(text, ..)| !text.trim().is_empty());
        texts.map(|(text, area, _)| (text.to_owned(), layer.placement.apply_rect(area)))
    });
    texts.collect()
}

fn watch(arcade: &mut Arcade, keys: &str) {
    let replay = Replay::parse(format!("format = 1\n{keys}"), arcade.get::<Games>()).unwrap();
    arcade.send(Request::Watch(replay));
    arcade.frames(4);
}

#[test]
fn neither_the_timeline_nor_a_long_notice_covers_the_picture() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("asteroids", "classic");
    for time_is_held in [false, true] {
        let long = format!("{} and last", "word ".repeat(100));
        arcade.app.world_mut().resource_mut::<Notices>().warn(long);
        arcade.frames(2);
        let mut game = picture(&arcade);
        game.max.y -= game.height() / 20.0;
        let over = texts(&arcade, false).into_iter().find(|(_, it)| !it.intersect(game).is_empty());
        assert_eq!((over, arcade.shows("tick ")), (None, time_is_held));
        assert!((0..1500).any(|_| {
            arcade.frames(1);
            arcade.shows("and last")
        }));
        arcade.tap(HOLD);
    }
}

#[test]
fn no_on_screen_button_covers_a_games_words_and_none_acts_unseen() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("asteroids", "classic");
    arcade.touch(1, TouchPhase::Ended, Vec2::ZERO);
    let (place, _) = arcade.pads()[0];
    arcade.tap(Key(KeyCode::KeyQ));
    assert_eq!(arcade.pads(), []);
    arcade.touch(1, TouchPhase::Started, place.center());
    assert_eq!(arcade.held(), [""; 0]);

    for size in [uvec2(844, 390), uvec2(1280, 720), uvec2(390, 664)] {
        arcade.resize(size, 1.0);
        for mode in ["classic", "puzzle"] {
            arcade.play("atoms", mode);
            assert_eq!(arcade.pads(), [], "its own buttons serve");
        }
        for game in ["asteroids", "blocks"] {
            let setup = Setup::new(arcade.get::<Games>().find(game).unwrap());
            arcade.send(Request::Play(setup, Seeding::Fixed));
            arcade.frames(4);
            let pads = arcade.pads();
            let is_covered =
                |area: &Rect| pads.iter().any(|(pad, _)| !pad.intersect(*area).is_empty());
            let covered = texts(&arcade, true).into_iter().find(|(_, area)| is_covered(area));
            assert_eq!(covered, None, "{game} at {size}");
        }
    }
}

#[test]
fn the_hints_close_up_as_they_are_used() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("asteroids", "classic");
    arcade.taps(&[Key(KeyCode::ArrowLeft), Key(KeyCode::Space)]);
    let hints = texts(&arcade, false);
    assert!(hints.len() >= 8 && hints.iter().all(|(text, _)| text != "Left"));
    assert!(hints.windows(2).all(|pair| pair[1].1.min.x - pair[0].1.max.x < 30.0), "{hints:?}");
}

#[test]
fn a_finger_is_shown_no_keys_and_a_viewer_is_asked_to_press_nothing() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    watch(&mut arcade, "game = 'asteroids'\nticks = 99");
    assert!(arcade.shows("GET READY") && !arcade.shows("Space"), "{:?}", arcade.words());
    watch(&mut arcade, "game = 'atoms'\nticks = 99");
    assert!(arcade.shows("one click") && !arcade.shows("Pick your place"));

    arcade.play("atoms", "classic");
    arcade.touch(1, TouchPhase::Ended, Vec2::ZERO);
    assert!(arcade.shows("Tap."), "{:?}", arcade.words());
    arcade.touch(1, TouchPhase::Started, arcade.place_of("Menu"));
    assert!(arcade.shows("PAUSED") && !arcade.shows("Backspace"));
    arcade.send(Request::Leave);
    arcade.frames(3);
    assert!(texts(&arcade, false).iter().all(|(text, _)| text != "Z"));
}

#[test]
fn the_inspectors_counts_add_up_to_its_total_however_little_room_it_has() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    let mut has_folded = false;
    arcade.play("asteroids", "classic");
    arcade.taps(&[Key(KeyCode::F1), Key(KeyCode::Space), Key(KeyCode::Space), HOLD]);
    for height in (480..720).step_by(8) {
        arcade.resize(uvec2(1280, height), 1.0);
        let words = arcade.words();
        let Some(start) = words.iter().position(|it| it.starts_with("ENTITIES: ")) else {
            continue;
        };
        let counts = words[start + 1..].iter().step_by(2).map_while(|it| it.parse::<u32>().ok());
        assert_eq!(format!("ENTITIES: {}", counts.sum::<u32>()), words[start]);
        has_folded |= arcade.shows("other kinds");
    }
    assert!(has_folded);
}

#[test]
fn the_log_has_the_last_lines_of_a_replay_at_any_speed_and_when_opened_afterwards() {
    let keys = "game = 'asteroids'\nticks = 100\ninput = [{ tick = 100, press = 'fire' }]";
    let home = tempdir().unwrap();
    for open_first in [true, false] {
        let mut arcade = Arcade::at(home.path());
        watch(&mut arcade, keys);
        arcade.taps(&[Key(KeyCode::BracketRight); 3]);
        if !open_first {
            arcade.frames(20);
        }
        arcade.tap(Key(KeyCode::F1));
        arcade.frames(20);
        assert!(arcade.shows("Signal(Launch)") && arcade.shows("GetReady → Playing"));
    }
}

#[test]
fn a_ten_digit_score_is_shown_whole() {
    let home = tempdir().unwrap();
    let scores = include_str!("fixtures/scores-1.toml").replace("12340", "1234567890");
    let again = scores.split("[[unfinished]]").nth(1).unwrap().replace("beef", "f00d");
    fs::write(home.path().join("scores.toml"), format!("{scores}[[unfinished]]{again}")).unwrap();
    let mut arcade = Arcade::at(home.path());
    for size in [uvec2(800, 600), uvec2(1280, 720)] {
        arcade.resize(size, 1.0);
        assert!(
            arcade.words().iter().any(|it| !it.contains('★') && it.ends_with("1,234,567,890")),
            "{:?}",
            arcade.words()
        );
        arcade.click("Asteroids modes");
        assert!(
            arcade.words().iter().any(|it| !it.contains('★') && it.ends_with("1,234,567,890"))
                && arcade.shows("★ 1,234,567,890")
        );
        arcade.click("Back");
    }
}

#[test]
fn scores_opens_on_the_table_that_the_last_round_went_into() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    for (slowed, row) in [(true, "1. Player 20"), (false, "1. Player 10")] {
        arcade.play("toy", "classic");
        if slowed {
            arcade.taps(&[Key(KeyCode::BracketLeft), POINT]);
        }
        arcade.taps(&[POINT, LOSE, ESCAPE]);
        arcade.click("Scores");
        assert_eq!(arcade.focused().unwrap().0, row);
    }
}

//! What a player earned is never lost, lowered or counted twice.

use std::{fs, panic::AssertUnwindSafe, path::Path};

use bevy::prelude::*;
use glass_host::{Order, Seeding};
use glass_kit::{
    Control::{Key, Mouse},
    Games, Gesture,
    replay::{Replay, Run},
};
use tempfile::{TempDir, tempdir};

use super::{arcade::*, toy::SHRUG};
use crate::{
    model::screens::Screen,
    session::{Request, daily},
};

fn toy_round(points: u32) -> (TempDir, Arcade) {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.toy_round(points);
    (home, arcade)
}

/// The points at the end of a replay file, which must meet its checksums.
fn points_in(file: &Path) -> u64 {
    let games = Games::from_iter([super::toy::game()]);
    let mut run = Run::of(Replay::parse(fs::read(file).unwrap(), &games).unwrap());
    run.seek(run.end());
    assert_eq!(run.mismatch(), None);
    run.simulation().score().points
}

fn assert_each_replay_reaches_its_points(arcade: &Arcade, home: &Path) {
    for list in ["score", "unfinished"] {
        for (file, points) in
            arcade.stored(list, "replay").iter().zip(arcade.stored(list, "points"))
        {
            assert_eq!(points_in(&home.join("replays").join(file)).to_string(), points);
        }
    }
}

#[test]
fn looking_back_lowers_nothing_and_continue_is_at_the_end() {
    let (home, mut arcade) = toy_round(50);
    arcade.taps(&[ESCAPE, ESCAPE, HOLD]);
    arcade.hold_for(REWIND, 40);
    assert!(arcade.toy_shows("points") < 50);
    let mut arcade = arcade.reopen(home.path());
    assert_eq!((arcade.table(false), arcade.table(true)), (vec![50], vec![]));
    arcade.click("Continue Toy at 50");
    arcade.until_running();
    assert!(arcade.toy_shows("points") == 50 && !arcade.shows("PRACTICE"));

    arcade.tap(HOLD);
    arcade.hold_for(REWIND, 300);
    assert_eq!(arcade.toy_shows("points"), 0);
    arcade.tap(RESTART);
    assert_eq!((arcade.table(false), arcade.stored("unfinished", "points")), (vec![50], vec![]));
    assert_each_replay_reaches_its_points(&arcade, home.path());
}

#[test]
fn gold_stars_are_kept_on_going_to_the_next_level_or_restarting_at_once() {
    for key in [KeyCode::KeyN, KeyCode::KeyR, KeyCode::Escape] {
        let home = tempdir().unwrap();
        let mut arcade = Arcade::at(home.path());
        arcade.play("atoms", "puzzle");
        arcade.frames(30);
        arcade.point(vec2(496.0, 348.0));
        arcade.tap(Mouse(MouseButton::Left));
        while !arcade.words().contains(&"★★★".to_owned()) {
            arcade.frames(1);
        }
        assert_eq!(arcade.reports("state"), "\"Reacting\"");
        arcade.tap(Key(key));
        assert_eq!(arcade.stored("stars", "stars"), ["3"], "{key:?}");
    }
}

#[test]
fn points_are_kept_when_the_game_itself_starts_a_round_in_the_middle_of_one() {
    let (home, mut arcade) = toy_round(30);
    arcade.tap(AGAIN);
    arcade.earn(10);
    arcade.tap(LOSE);
    assert_eq!(arcade.table(false), [30, 10]);
    assert_each_replay_reaches_its_points(&arcade, home.path());
}

#[test]
fn a_long_game_is_still_the_one_to_continue_whatever_is_begun_after_it() {
    let beginnings: [fn(&mut Arcade); 3] = [
        |arcade| arcade.toy_round(10),
        |arcade| {
            arcade.play("toy", "puzzle");
            arcade.taps(&[Key(KeyCode::KeyN); 3]);
        },
        |arcade| {
            arcade.tap(ESCAPE);
            arcade.clicks(&["Scores", "1. Player"]);
            arcade.frames(700);
            arcade.click("Take over");
            arcade.until_running();
        },
    ];
    for begin in beginnings {
        let (home, mut arcade) = toy_round(250);
        begin(&mut arcade);
        arcade.tap(ESCAPE);
        let mut arcade = arcade.reopen(home.path());
        arcade.tap(ENTER);
        arcade.until_running();
        assert_eq!(arcade.toy_shows("points"), 250);
    }
}

#[test]
fn every_unfinished_game_is_listed_and_only_a_confirmed_choice_gives_one_up() {
    let (home, mut arcade) = toy_round(20);
    arcade.toy_round(30);
    let mut arcade = arcade.reopen(home.path());
    arcade.clicks(&["1 more", "Give up"]);
    arcade.tap(Mouse(MouseButton::Left));
    assert_eq!(arcade.stored("unfinished", "points"), ["20", "30"]);
    arcade.clicks(&["Give up", "Yes, give up Toy · Classic at 30", "Toy · Classic at 20"]);
    arcade.until_running();
    assert_eq!(arcade.stored("unfinished", "points"), ["20"]);
    assert_eq!((arcade.toy_shows("points"), arcade.table(false)), (20, vec![30, 20]));
}

#[test]
fn however_many_tries_a_round_has_it_is_listed_once_and_in_practice_only_for_more() {
    let (home, mut arcade) = toy_round(30);
    for (more, practice) in [(0, vec![]), (0, vec![]), (20, vec![50]), (10, vec![60])] {
        arcade.frames(60);
        arcade.tap(LOSE);
        arcade.hold_for(REWIND, 20);
        arcade.until_running();
        arcade.earn(more);
        arcade.tap(ESCAPE);
        assert_eq!((arcade.table(false), arcade.table(true)), (vec![30], practice));
        assert_eq!(arcade.stored("unfinished", "practice"), ["true"]);
        arcade.tap(ESCAPE);
        arcade.until_running();
    }
    assert_each_replay_reaches_its_points(&arcade, home.path());
}

#[test]
fn a_rewind_into_an_earlier_round_goes_on_with_that_round_and_the_next_is_fair_again() {
    let (_home, mut arcade) = toy_round(20);
    arcade.frames(100);
    arcade.taps(&[LOSE, AGAIN, POINT]);
    arcade.hold_for(REWIND, 30);
    arcade.until_running();
    arcade.earn(20);
    arcade.tap(LOSE);
    assert_eq!(arcade.stored("score", "points"), ["20", "10", "40"]);
    assert_eq!(arcade.stored("score", "from")[2], "0");

    arcade.tap(AGAIN);
    arcade.earn(30);
    assert!(!arcade.shows("PRACTICE"));
    arcade.tap(LOSE);
    assert_eq!((arcade.table(false), arcade.table(true)), (vec![30, 20, 10], vec![40]));
}

#[test]
fn two_copies_that_go_on_with_one_game_list_it_once_and_can_each_be_continued() {
    let (home, mut first) = toy_round(20);
    first.tap(ESCAPE);
    let mut second = Arcade::at(home.path());
    let mut third = Arcade::at(home.path());
    second.click("Continue Toy at 20");
    second.until_running();
    second.earn(30);
    second.tap(ESCAPE);
    first.tap(ESCAPE);
    first.until_running();
    first.earn(10);
    first.tap(ESCAPE);
    assert_eq!(first.stored("score", "points"), ["50"]);
    assert_eq!(first.stored("unfinished", "points"), ["30", "50"]);

    third.click("Continue Toy at 20");
    third.until_running();
    assert_eq!(third.toy_shows("points"), 50);
}

#[test]
fn closing_an_idle_copy_does_not_bring_back_a_game_that_another_has_finished() {
    let (home, mut first) = toy_round(20);
    first.tap(ESCAPE);
    let mut second = Arcade::at(home.path());
    second.click("Continue");
    second.until_running();
    second.tap(LOSE);
    assert!(!first.reopen(home.path()).shows("Continue"));
}

#[test]
fn a_restart_before_any_points_starts_a_fair_round() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("atoms", "puzzle");
    arcade.frames(60);
    arcade.hold_for(REWIND, 10);
    arcade.until_running();
    assert!(arcade.shows("PRACTICE"));
    arcade.tap(RESTART);
    assert!(!arcade.shows("PRACTICE"));
}

#[test]
fn a_game_that_ends_while_its_replays_cannot_be_written_is_not_offered_again() {
    let (home, mut arcade) = toy_round(20);
    arcade.taps(&[ESCAPE, ESCAPE]);
    fs::remove_dir_all(home.path().join("replays")).unwrap();
    fs::write(home.path().join("replays"), "a file where the folder should be").unwrap();
    arcade.until_running();
    arcade.taps(&[POINT, ESCAPE]);
    arcade.clicks(&["All games", "Continue Toy at 30"]);
    arcade.until_running();
    arcade.tap(LOSE);
    let arcade = arcade.reopen(home.path());
    assert!(arcade.table(false) == [30] && !arcade.shows("Continue"));
}

#[test]
fn continue_on_the_game_in_play_goes_on_with_it() {
    let (_home, mut arcade) = toy_round(20);
    arcade.tap(ESCAPE);
    arcade.clicks(&["Mode", "Continue classic at 20"]);
    assert_eq!(arcade.stored("unfinished", "points"), ["20"]);
    arcade.until_running();
    arcade.taps(&[POINT, LOSE]);
    assert_eq!(arcade.stored("score", "points"), ["30"]);
}

#[test]
fn a_name_claims_a_nameless_score_even_after_a_restart_and_never_anothers() {
    let (home, mut arcade) = toy_round(20);
    arcade.tap(LOSE);
    let mut arcade = arcade.reopen(home.path());
    arcade.rename("Ann");
    assert_eq!(arcade.stored("score", "name"), ["Ann"]);

    arcade.toy_round(30);
    arcade.tap(ESCAPE);
    arcade.rename("Bob");
    arcade.tap(ESCAPE);
    arcade.until_running();
    arcade.taps(&[POINT, LOSE, AGAIN, POINT, LOSE]);
    assert_eq!(arcade.stored("score", "name"), ["Ann", "Ann", "Bob"]);
}

#[test]
fn a_continued_game_is_still_the_days_game_at_its_speed_and_restarts_with_its_seed() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.settings().game_speed = 50;
    let seed = daily();
    arcade.send(Request::Play(arcade.setup("toy", "classic").seeded(seed), Seeding::Fixed));
    arcade.earn(20);
    arcade.settings().game_speed = 100;
    let mut arcade = arcade.reopen(home.path());
    arcade.click("Continue");
    arcade.until_running();
    arcade.taps(&[POINT, RESTART]);
    let kept = ["points", "daily", "speed"].map(|field| arcade.stored("score", field).concat());
    assert_eq!(kept, ["30", "true", "50"]);
    assert_eq!(arcade.cabinet().setup().seed().get(), seed);
}

#[test]
fn a_kill_costs_less_than_five_seconds_of_play() {
    let (home, mut arcade) = toy_round(0);
    for _ in 0..40 {
        arcade.earn(10);
        let kept = arcade.stored("unfinished", "length").concat().parse().unwrap_or(0);
        assert!(arcade.deck().end() - kept < 240);
    }
    drop(arcade);
    let arcade = Arcade::at(home.path());
    assert!(arcade.shows("Continue Toy") && arcade.table(false)[0] >= 330);
    assert_eq!(fs::read_dir(home.path().join("replays")).unwrap().count(), 1);
}

#[test]
fn a_panic_in_the_rules_keeps_the_score_the_game_and_the_recording() {
    let home = tempdir().unwrap();
    let record = home.path().join("run.toml");
    let shell = shell().recording(record.clone()).unwrap();
    let mut arcade = Arcade::opening(shell, home.path());
    arcade.toy_round(20);
    assert!(std::panic::catch_unwind(AssertUnwindSafe(|| arcade.tap(Key(KeyCode::KeyB)))).is_err());
    let mut arcade = Arcade::at(home.path());
    arcade.click("Continue Toy at 20");
    arcade.until_running();
    assert_eq!((arcade.table(false), points_in(&record)), (vec![20], 20));
}

#[test]
fn with_no_room_for_a_replay_the_score_and_the_old_continue_stay_and_it_is_tried_again() {
    let (home, mut arcade) = toy_round(20);
    arcade.taps(&[ESCAPE, ESCAPE]);
    let replays = home.path().join("replays");
    let aside = home.path().join("aside");
    fs::rename(&replays, &aside).unwrap();
    fs::write(&replays, "a file where the folder should be").unwrap();
    arcade.until_running();
    arcade.earn(10);
    arcade.tap(ESCAPE);
    assert!(arcade.shows("Could not save"));
    assert_eq!(arcade.stored("score", "points"), ["30"]);
    assert_eq!(arcade.stored("unfinished", "points"), ["20"]);
    assert!(aside.join(&arcade.stored("unfinished", "replay")[0]).exists());

    // Until it is stored, it is continued from memory.
    arcade.clicks(&["All games", "Continue Toy at 30"]);
    arcade.until_running();
    fs::remove_file(&replays).unwrap();
    fs::rename(&aside, &replays).unwrap();
    let arcade = arcade.reopen(home.path());
    assert_eq!(arcade.stored("unfinished", "points"), ["30"]);
    assert_each_replay_reaches_its_points(&arcade, home.path());
    assert_eq!(fs::read_dir(replays).unwrap().count(), 1);
}

/// A home folder with a toy game left at 20 points, whose replay is then edited.
fn left_game(edit: impl Fn(String) -> String) -> (TempDir, Arcade) {
    let (home, arcade) = toy_round(20);
    let arcade = arcade.reopen(home.path());
    let file = home.path().join("replays").join(&arcade.stored("unfinished", "replay")[0]);
    fs::write(&file, edit(fs::read_to_string(&file).unwrap())).unwrap();
    (home, arcade)
}

#[test]
fn cancelling_a_slow_continue_changes_nothing() {
    let (home, mut arcade) = left_game(|text| text.replace("\nticks = ", "\nticks = 5184000 # "));
    let before = fs::read(home.path().join("scores.toml")).unwrap();
    arcade.click("Continue");
    arcade.frames(25);
    arcade.click("Cancel");
    assert_eq!(arcade.screen(), Screen::Launcher);
    assert!(arcade.reopen(home.path()).shows("Continue Toy at 20"));
    assert_eq!(fs::read(home.path().join("scores.toml")).unwrap(), before);
}

#[test]
fn a_game_that_no_longer_plays_as_it_was_left_is_not_continued_and_is_kept() {
    let (_home, mut arcade) = left_game(|text| text.replace("worth = 10", "worth = 11"));
    arcade.click("Continue");
    assert!(arcade.screen() == Screen::Unfinished && arcade.shows("its rules have changed"));
    assert_eq!((arcade.table(false), arcade.stored("unfinished", "points").len()), (vec![20], 1));
}

/// Fills the tape with this many events, which change nothing.
fn fidget(arcade: &mut Arcade, events: usize) {
    let played = arcade.played().unwrap();
    let tap = [Gesture::Press(SHRUG), Gesture::Release(SHRUG)].map(|it| Order::Make(it).to(played));
    arcade.app.world_mut().write_message_batch(tap.into_iter().cycle().take(events));
    arcade.frames(2);
}

#[test]
fn a_full_tape_is_told_of_keeps_the_score_and_offers_no_false_continue() {
    let (home, mut arcade) = toy_round(20);
    fidget(&mut arcade, 1_000_000);
    assert!(arcade.shows("The recording is full"));
    arcade.earn(20);
    let arcade = arcade.reopen(home.path());
    assert!(arcade.table(false) == [40] && !arcade.shows("Continue"));
}

#[test]
fn a_new_round_gets_a_new_tape_once_the_old_is_half_full() {
    let (_home, mut arcade) = toy_round(0);
    fidget(&mut arcade, 500_000);
    arcade.taps(&[WIN, AGAIN]);
    assert!(arcade.deck().end() < 5);
}

#[test]
fn the_record_file_has_the_latest_run_and_earlier_ones_are_kept_beside_it() {
    let home = tempdir().unwrap();
    let shell = shell().recording(home.path().join("run.toml")).unwrap();
    let mut arcade = Arcade::opening(shell, home.path());
    arcade.toy_round(30);
    arcade.taps(&[RESTART, RESTART, POINT, POINT, RESTART, POINT]);
    arcade.reopen(home.path());
    let files = ["run.1.toml", "run.2.toml", "run.toml"];
    assert_eq!(files.map(|file| points_in(&home.path().join(file))), [30, 20, 10]);
    assert!(!home.path().join("run.3.toml").exists());
}

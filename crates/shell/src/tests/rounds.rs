//! What a player earned is never lost, lowered or counted twice.

use std::{fs, panic::AssertUnwindSafe, path::Path};

use bevy::prelude::*;
use glass_kit::{
    Control::{Key, Mouse},
    Games,
    replay::{Replay, Run},
};
use tempfile::{TempDir, tempdir};

use super::cabinet::*;
use crate::{
    Shell,
    play::{Request, Session, daily},
    scores::Seeding,
    screens::Screen,
};

fn toy_round(points: u32) -> (TempDir, Cabinet) {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.toy_round(points);
    (home, cabinet)
}

/// The points at the end of a replay file, which must meet its checksums.
fn points_in(file: &Path) -> u64 {
    let games = Games::from_iter([super::toy::game()]);
    let mut run = Run::of(Replay::parse(fs::read(file).unwrap(), &games).unwrap());
    run.seek(run.end());
    assert_eq!(run.mismatch(), None);
    run.simulation().score().points
}

fn assert_each_replay_reaches_its_points(cabinet: &Cabinet, home: &Path) {
    for list in ["score", "unfinished"] {
        for (file, points) in
            cabinet.stored(list, "replay").iter().zip(cabinet.stored(list, "points"))
        {
            assert_eq!(points_in(&home.join("replays").join(file)).to_string(), points);
        }
    }
}

#[test]
fn looking_back_lowers_nothing_and_continue_is_at_the_end() {
    let (home, mut cabinet) = toy_round(50);
    cabinet.taps(&[ESCAPE, ESCAPE, HOLD]);
    cabinet.hold_for(REWIND, 40);
    assert!(cabinet.toy_shows("points") < 50);
    let mut cabinet = cabinet.reopen(home.path());
    assert_eq!((cabinet.table(false), cabinet.table(true)), (vec![50], vec![]));
    cabinet.click("Continue Toy at 50");
    cabinet.until_running();
    assert!(cabinet.toy_shows("points") == 50 && !cabinet.shows("PRACTICE"));

    cabinet.tap(HOLD);
    cabinet.hold_for(REWIND, 300);
    assert_eq!(cabinet.toy_shows("points"), 0);
    cabinet.tap(RESTART);
    assert_eq!((cabinet.table(false), cabinet.stored("unfinished", "points")), (vec![50], vec![]));
    assert_each_replay_reaches_its_points(&cabinet, home.path());
}

#[test]
fn gold_stars_are_kept_on_going_to_the_next_level_or_restarting_at_once() {
    for key in [KeyCode::KeyN, KeyCode::KeyR, KeyCode::Escape] {
        let home = tempdir().unwrap();
        let mut cabinet = Cabinet::at(home.path());
        cabinet.play("atoms", "puzzle");
        cabinet.frames(30);
        cabinet.point(vec2(496.0, 348.0));
        cabinet.tap(Mouse(MouseButton::Left));
        while !cabinet.words().contains(&"★★★".to_owned()) {
            cabinet.frames(1);
        }
        assert_eq!(cabinet.reports("state"), "\"Reacting\"");
        cabinet.tap(Key(key));
        assert_eq!(cabinet.stored("stars", "stars"), ["3"], "{key:?}");
    }
}

#[test]
fn points_are_kept_when_the_game_itself_starts_a_round_in_the_middle_of_one() {
    let (home, mut cabinet) = toy_round(30);
    cabinet.tap(AGAIN);
    cabinet.earn(10);
    cabinet.tap(LOSE);
    assert_eq!(cabinet.table(false), [30, 10]);
    assert_each_replay_reaches_its_points(&cabinet, home.path());
}

#[test]
fn a_long_game_is_still_the_one_to_continue_whatever_is_begun_after_it() {
    let beginnings: [fn(&mut Cabinet); 3] = [
        |cabinet| cabinet.toy_round(10),
        |cabinet| {
            cabinet.play("toy", "puzzle");
            cabinet.taps(&[Key(KeyCode::KeyN); 3]);
        },
        |cabinet| {
            cabinet.tap(ESCAPE);
            cabinet.clicks(&["Scores", "1. Player"]);
            cabinet.frames(700);
            cabinet.click("Take over");
            cabinet.until_running();
        },
    ];
    for begin in beginnings {
        let (home, mut cabinet) = toy_round(250);
        begin(&mut cabinet);
        cabinet.tap(ESCAPE);
        let mut cabinet = cabinet.reopen(home.path());
        cabinet.tap(ENTER);
        cabinet.until_running();
        assert_eq!(cabinet.toy_shows("points"), 250);
    }
}

#[test]
fn every_unfinished_game_is_listed_and_only_a_confirmed_choice_gives_one_up() {
    let (home, mut cabinet) = toy_round(20);
    cabinet.toy_round(30);
    let mut cabinet = cabinet.reopen(home.path());
    cabinet.clicks(&["1 more", "Give up"]);
    cabinet.tap(Mouse(MouseButton::Left));
    assert_eq!(cabinet.stored("unfinished", "points"), ["20", "30"]);
    cabinet.clicks(&["Give up", "Yes, give up Toy · Classic at 30", "Toy · Classic at 20"]);
    cabinet.until_running();
    assert_eq!(cabinet.stored("unfinished", "points"), ["20"]);
    assert_eq!((cabinet.toy_shows("points"), cabinet.table(false)), (20, vec![30, 20]));
}

#[test]
fn however_many_tries_a_round_has_it_is_listed_once_and_in_practice_only_for_more() {
    let (home, mut cabinet) = toy_round(30);
    for (more, practice) in [(0, vec![]), (0, vec![]), (20, vec![50]), (10, vec![60])] {
        cabinet.frames(60);
        cabinet.tap(LOSE);
        cabinet.hold_for(REWIND, 20);
        cabinet.until_running();
        cabinet.earn(more);
        cabinet.tap(ESCAPE);
        assert_eq!((cabinet.table(false), cabinet.table(true)), (vec![30], practice));
        assert_eq!(cabinet.stored("unfinished", "practice"), ["true"]);
        cabinet.tap(ESCAPE);
        cabinet.until_running();
    }
    assert_each_replay_reaches_its_points(&cabinet, home.path());
}

#[test]
fn a_rewind_into_an_earlier_round_goes_on_with_that_round_and_the_next_is_fair_again() {
    let (_home, mut cabinet) = toy_round(20);
    cabinet.frames(100);
    cabinet.taps(&[LOSE, AGAIN, POINT]);
    cabinet.hold_for(REWIND, 30);
    cabinet.until_running();
    cabinet.earn(20);
    cabinet.tap(LOSE);
    assert_eq!(cabinet.stored("score", "points"), ["20", "10", "40"]);
    assert_eq!(cabinet.stored("score", "from")[2], "0");

    cabinet.tap(AGAIN);
    cabinet.earn(30);
    assert!(!cabinet.shows("PRACTICE"));
    cabinet.tap(LOSE);
    assert_eq!((cabinet.table(false), cabinet.table(true)), (vec![30, 20, 10], vec![40]));
}

#[test]
fn two_copies_that_go_on_with_one_game_list_it_once_and_can_each_be_continued() {
    let (home, mut first) = toy_round(20);
    first.tap(ESCAPE);
    let mut second = Cabinet::at(home.path());
    let mut third = Cabinet::at(home.path());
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
    let mut second = Cabinet::at(home.path());
    second.click("Continue");
    second.until_running();
    second.tap(LOSE);
    assert!(!first.reopen(home.path()).shows("Continue"));
}

#[test]
fn a_restart_before_any_points_starts_a_fair_round() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.play("atoms", "puzzle");
    cabinet.frames(60);
    cabinet.hold_for(REWIND, 10);
    cabinet.until_running();
    assert!(cabinet.shows("PRACTICE"));
    cabinet.tap(RESTART);
    assert!(!cabinet.shows("PRACTICE"));
}

#[test]
fn a_game_that_ends_while_its_replays_cannot_be_written_is_not_offered_again() {
    let (home, mut cabinet) = toy_round(20);
    cabinet.taps(&[ESCAPE, ESCAPE]);
    fs::remove_dir_all(home.path().join("replays")).unwrap();
    fs::write(home.path().join("replays"), "a file where the folder should be").unwrap();
    cabinet.until_running();
    cabinet.taps(&[POINT, ESCAPE]);
    cabinet.clicks(&["All games", "Continue Toy at 30"]);
    cabinet.until_running();
    cabinet.tap(LOSE);
    let cabinet = cabinet.reopen(home.path());
    assert!(cabinet.table(false) == [30] && !cabinet.shows("Continue"));
}

#[test]
fn continue_on_the_game_in_play_goes_on_with_it() {
    let (_home, mut cabinet) = toy_round(20);
    cabinet.tap(ESCAPE);
    cabinet.clicks(&["Mode", "Continue classic at 20"]);
    assert_eq!(cabinet.stored("unfinished", "points"), ["20"]);
    cabinet.until_running();
    cabinet.taps(&[POINT, LOSE]);
    assert_eq!(cabinet.stored("score", "points"), ["30"]);
}

#[test]
fn a_name_claims_a_nameless_score_even_after_a_restart_and_never_anothers() {
    let (home, mut cabinet) = toy_round(20);
    cabinet.tap(LOSE);
    let mut cabinet = cabinet.reopen(home.path());
    cabinet.rename("Ann");
    assert_eq!(cabinet.stored("score", "name"), ["Ann"]);

    cabinet.toy_round(30);
    cabinet.tap(ESCAPE);
    cabinet.rename("Bob");
    cabinet.tap(ESCAPE);
    cabinet.until_running();
    cabinet.taps(&[POINT, LOSE, AGAIN, POINT, LOSE]);
    assert_eq!(cabinet.stored("score", "name"), ["Ann", "Ann", "Bob"]);
}

#[test]
fn a_continued_game_is_still_the_days_game_at_its_speed_and_restarts_with_its_seed() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.settings().game_speed = 50;
    let seed = daily();
    cabinet.send(Request::Play(cabinet.setup("toy", "classic").seeded(seed), Seeding::Fixed));
    cabinet.earn(20);
    cabinet.settings().game_speed = 100;
    let mut cabinet = cabinet.reopen(home.path());
    cabinet.click("Continue");
    cabinet.until_running();
    cabinet.taps(&[POINT, RESTART]);
    let kept = ["points", "daily", "speed"].map(|field| cabinet.stored("score", field).concat());
    assert_eq!(kept, ["30", "true", "50"]);
    assert_eq!(cabinet.session().setup().seed().get(), seed);
}

#[test]
fn a_kill_costs_less_than_five_seconds_of_play() {
    let (home, mut cabinet) = toy_round(0);
    for _ in 0..40 {
        cabinet.earn(10);
        let kept = cabinet.stored("unfinished", "length").concat().parse().unwrap_or(0);
        assert!(cabinet.session().deck.end() - kept < 240);
    }
    drop(cabinet);
    let cabinet = Cabinet::at(home.path());
    assert!(cabinet.shows("Continue Toy") && cabinet.table(false)[0] >= 330);
    assert_eq!(fs::read_dir(home.path().join("replays")).unwrap().count(), 1);
}

#[test]
fn a_panic_in_the_rules_keeps_the_score_the_game_and_the_recording() {
    let home = tempdir().unwrap();
    let record = home.path().join("run.toml");
    let shell = Shell::new("", &[]).recording(record.clone()).unwrap();
    let mut cabinet = Cabinet::opening(shell, home.path());
    cabinet.toy_round(20);
    assert!(
        std::panic::catch_unwind(AssertUnwindSafe(|| cabinet.tap(Key(KeyCode::KeyB)))).is_err()
    );
    let mut cabinet = Cabinet::at(home.path());
    cabinet.click("Continue Toy at 20");
    cabinet.until_running();
    assert_eq!((cabinet.table(false), points_in(&record)), (vec![20], 20));
}

#[test]
fn with_no_room_for_a_replay_the_score_and_the_old_continue_stay_and_it_is_tried_again() {
    let (home, mut cabinet) = toy_round(20);
    cabinet.taps(&[ESCAPE, ESCAPE]);
    let replays = home.path().join("replays");
    let aside = home.path().join("aside");
    fs::rename(&replays, &aside).unwrap();
    fs::write(&replays, "a file where the folder should be").unwrap();
    cabinet.until_running();
    cabinet.earn(10);
    cabinet.tap(ESCAPE);
    assert!(cabinet.shows("Could not save"));
    assert_eq!(cabinet.stored("score", "points"), ["30"]);
    assert_eq!(cabinet.stored("unfinished", "points"), ["20"]);
    assert!(aside.join(&cabinet.stored("unfinished", "replay")[0]).exists());

    // Until it is stored, it is continued from memory.
    cabinet.clicks(&["All games", "Continue Toy at 30"]);
    cabinet.until_running();
    fs::remove_file(&replays).unwrap();
    fs::rename(&aside, &replays).unwrap();
    let cabinet = cabinet.reopen(home.path());
    assert_eq!(cabinet.stored("unfinished", "points"), ["30"]);
    assert_each_replay_reaches_its_points(&cabinet, home.path());
    assert_eq!(fs::read_dir(replays).unwrap().count(), 1);
}

/// A home folder with a toy game left at 20 points, whose replay is then edited.
fn left_game(edit: impl Fn(String) -> String) -> (TempDir, Cabinet) {
    let (home, cabinet) = toy_round(20);
    let cabinet = cabinet.reopen(home.path());
    let file = home.path().join("replays").join(&cabinet.stored("unfinished", "replay")[0]);
    fs::write(&file, edit(fs::read_to_string(&file).unwrap())).unwrap();
    (home, cabinet)
}

#[test]
fn cancelling_a_slow_continue_changes_nothing() {
    let (home, mut cabinet) = left_game(|text| text.replace("\nticks = ", "\nticks = 5184000 # "));
    let before = fs::read(home.path().join("scores.toml")).unwrap();
    cabinet.click("Continue");
    cabinet.frames(25);
    cabinet.click("Cancel");
    assert_eq!(cabinet.screen(), Screen::Launcher);
    assert!(cabinet.reopen(home.path()).shows("Continue Toy at 20"));
    assert_eq!(fs::read(home.path().join("scores.toml")).unwrap(), before);
}

#[test]
fn a_game_that_no_longer_plays_as_it_was_left_is_not_continued_and_is_kept() {
    let (_home, mut cabinet) = left_game(|text| text.replace("worth = 10", "worth = 11"));
    cabinet.click("Continue");
    assert!(cabinet.screen() == Screen::Unfinished && cabinet.shows("its rules have changed"));
    assert_eq!((cabinet.table(false), cabinet.stored("unfinished", "points").len()), (vec![20], 1));
}

/// Fills the tape with this many events, which change nothing.
fn fidget(cabinet: &mut Cabinet, events: u32) {
    let mut session = cabinet.app.world_mut().resource_mut::<Session>();
    (0..events).for_each(|_| session.deck.simulation_mut().release(super::toy::POINT));
    cabinet.frames(2);
}

#[test]
fn a_full_tape_is_told_of_keeps_the_score_and_offers_no_false_continue() {
    let (home, mut cabinet) = toy_round(20);
    fidget(&mut cabinet, 1_000_000);
    assert!(cabinet.shows("The recording is full"));
    cabinet.earn(20);
    let cabinet = cabinet.reopen(home.path());
    assert!(cabinet.table(false) == [40] && !cabinet.shows("Continue"));
}

#[test]
fn a_new_round_gets_a_new_tape_once_the_old_is_half_full() {
    let (_home, mut cabinet) = toy_round(0);
    fidget(&mut cabinet, 500_000);
    cabinet.taps(&[WIN, AGAIN]);
    assert!(cabinet.session().deck.end() < 5);
}

#[test]
fn the_record_file_has_the_latest_run_and_earlier_ones_are_kept_beside_it() {
    let home = tempdir().unwrap();
    let shell = Shell::new("", &[]).recording(home.path().join("run.toml")).unwrap();
    let mut cabinet = Cabinet::opening(shell, home.path());
    cabinet.toy_round(30);
    cabinet.taps(&[RESTART, RESTART, POINT, POINT, RESTART, POINT]);
    cabinet.reopen(home.path());
    let files = ["run.1.toml", "run.2.toml", "run.toml"];
    assert_eq!(files.map(|file| points_in(&home.path().join(file))), [30, 20, 10]);
    assert!(!home.path().join("run.3.toml").exists());
}

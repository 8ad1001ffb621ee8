//! The results screen, records, totals and days.

use std::fs;

use bevy::prelude::*;
use glass_host::Seeding;
use glass_kit::{Control::Key, Stat};
use tempfile::tempdir;

use super::{
    arcade::*,
    menus::{check_targets, check_texts},
};
use crate::{
    model::scores::{Board, Record, Scores},
    session::{Request, daily},
};

fn record(arcade: &Arcade, game: &str, mode: &str) -> Record {
    arcade.get::<Scores>().book().records.of_mode(&Board::from(&arcade.setup(game, mode))).unwrap()
}

/// The toy's rounds, its points in all, and its most.
fn totals(arcade: &Arcade) -> (u64, Option<u64>, Option<u64>) {
    let record = record(arcade, "toy", "classic");
    (record.rounds, record.total(Stat::POINTS), record.best(Stat::POINTS))
}

#[test]
fn the_results_compare_a_round_with_the_best_before_it_and_one_press_goes_again() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    for (points, verdict) in [
        (30, "Your first result"),
        (10, "20 short of your best"),
        (30, "Equal to your best"),
        (50, "New best, by 20"),
    ] {
        arcade.lose_with(points);
        assert!(arcade.shows(verdict) && arcade.shows("Tens"), "{:?}", arcade.words());
        assert_eq!(arcade.shows("★5"), points == 50);
    }
    arcade.tap(AGAIN);
    assert!(!arcade.shows("YOUR BEST") && arcade.toy_shows("points") == 0);

    for (button, is_over) in [("Hide", 1), ("Again", 0)] {
        arcade.lose_with(10);
        arcade.click(button);
        assert!(!arcade.shows("YOUR BEST") && arcade.toy_shows("over") == is_over);
    }
}

#[test]
fn practice_sets_no_record_and_a_replay_has_no_results() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.toy_round(20);
    arcade.hold_for(REWIND, 20);
    arcade.until_running();
    arcade.earn(50);
    arcade.tap(LOSE);
    arcade.frames(75);
    assert!(arcade.shows("Practice: no record counts"));
    assert_eq!(totals(&arcade), (1, Some(20), Some(20)));

    arcade.send(Request::Watch(arcade.deck().replay()));
    arcade.frames(400);
    assert!(arcade.toy_shows("over") == 1 && !arcade.shows("YOUR BEST"));
}

#[test]
fn each_round_counts_once_however_it_is_kept_continued_or_come_back_to() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.toy_round(10);
    arcade.frames(700);
    arcade.send(Request::Leave);
    arcade.frames(3);

    // Enough rounds on one tape for the first to be folded in with others.
    arcade.play("toy", "classic");
    for _ in 0..8 {
        arcade.earn(20);
        arcade.taps(&[LOSE]);
        arcade.frames(30);
        arcade.tap(AGAIN);
    }
    assert_eq!(totals(&arcade), (9, Some(170), Some(20)));
    arcade.set(REWIND, true);
    for _ in 0..1000 {
        if arcade.deck().head() > 60 {
            arcade.frames(1);
        }
    }
    assert!(arcade.deck().head() <= 60);
    arcade.set(REWIND, false);
    arcade.until_running();
    assert!(arcade.deck().is_practice());
    arcade.earn(10);
    arcade.tap(LOSE);
    assert_eq!(totals(&arcade), (9, Some(170), Some(20)));

    let mut arcade = arcade.reopen(home.path());
    arcade.click("Continue");
    arcade.until_running();
    arcade.earn(30);
    arcade.tap(LOSE);
    let mut arcade = arcade.reopen(home.path());
    assert_eq!(totals(&arcade), (9, Some(200), Some(40)));
    assert!(arcade.stored("record", "round").len() <= 5);
    arcade.clicks(&["Scores", "Records"]);
    assert!(arcade.shows("200") && arcade.shows("Tens"), "{:?}", arcade.words());
}

#[test]
fn todays_game_keeps_the_days_best_and_no_other_game_does() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.lose_with(90);
    for points in [20, 40, 10] {
        arcade.send(Request::Play(arcade.setup("toy", "classic").seeded(daily()), Seeding::Fixed));
        arcade.frames(4);
        arcade.earn(points);
        arcade.tap(LOSE);
    }
    let mut arcade = arcade.reopen(home.path());
    assert_eq!(arcade.stored("day", "points"), ["40"]);
    arcade.click("Toy modes");
    assert!(arcade.shows("Today: 40"));
    arcade.clicks(&["Scores", "Days"]);
    assert!(arcade.shows("Today") && arcade.shows("★ 40"));
}

#[test]
fn an_earlier_book_gets_records_and_days_from_its_fair_scores_once() {
    let sprint = "[[score]]\ngame = 'blocks'\nmode = 'sprint'\nname = 'Ada'\ndate = '2026-12-20'\n\
        points = 9\nticks = 4000\npractice = false\nspeed = 100\nfrom = 0\nreplay = 'a.toml'\n# End of file.";
    for format in ["format = 1", "format = 2"] {
        let home = tempdir().unwrap();
        let old = include_str!("fixtures/scores-1.toml").replace("format = 1", format);
        fs::write(home.path().join("scores.toml"), old.replace("# End of file.", sprint)).unwrap();
        let mut arcade = Arcade::at(home.path());
        for _ in 0..2 {
            let asteroids = record(&arcade, "asteroids", "arcade");
            assert_eq!((asteroids.rounds, asteroids.best(Stat::POINTS)), (1, Some(12_340)));
            let sprint = record(&arcade, "blocks", "sprint");
            assert_eq!((sprint.rounds, sprint.best(Stat::TIME)), (1, Some(4000)));
            arcade.lose_with(10);
            arcade = arcade.reopen(home.path());
        }
        assert_eq!(arcade.stored("day", "date"), ["2026-12-25"]);
        assert_eq!(arcade.stored("score", "points")[..3], ["12340", "5200", "9"]);
        assert!(
            fs::read_to_string(home.path().join("scores.toml")).unwrap().contains("format = 3")
        );
    }
}

#[test]
fn a_sprint_is_told_of_the_best_time_unless_it_is_practice() {
    let home = tempdir().unwrap();
    let best = "format = 3\n[[score]]\ngame = 'blocks'\nmode = 'sprint'\nname = 'Ada'\ndate = '2026-12-20'\n\
        points = 9\nticks = 4200\npractice = false\nspeed = 100\nfrom = 0\nround = 'a'\nfigures.at_10 = 900";
    fs::write(home.path().join("scores.toml"), best).unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("blocks", "sprint");
    assert!(arcade.shows("0:15.00") && arcade.shows("★1:10.00"));
    arcade.send(Request::Restart(arcade.setup("blocks", "sprint").with("rows", 30).unwrap()));
    arcade.frames(4);
    assert!(!arcade.shows("0:15.00"));
}

#[test]
fn the_results_fit_every_window_and_phone() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    for _ in 0..2 {
        arcade.play("blocks", "marathon");
        arcade.frames(125);
        arcade.taps(&[Key(KeyCode::Space); 16]);
        arcade.frames(320);
    }
    for pixels in
        [uvec2(800, 600), uvec2(1280, 720), uvec2(360, 640), uvec2(640, 360), uvec2(390, 844)]
    {
        arcade.resize(pixels, 1.0);
        assert!(arcade.shows("Longest combo") && arcade.shows("best"), "{:?}", arcade.words());
        check_texts(&arcade, pixels, if pixels.min_element() < 400 { 12.0 } else { 0.0 });
        if pixels.min_element() < 400 {
            check_targets(&arcade, pixels);
        }
    }
}

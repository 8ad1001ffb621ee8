//! The replay library.

use std::{fs, path::Path};

use glass_kit::deck::Seat;
use tempfile::tempdir;

use super::arcade::*;
use crate::{
    model::{scores::RECENT, screens::Screen},
    session::Request,
};

fn files(home: &Path) -> Vec<String> {
    let files = fs::read_dir(home.join("replays")).unwrap();
    files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

fn open_library(arcade: &mut Arcade) {
    arcade.send(Request::Leave);
    arcade.frames(3);
    arcade.click("Replays");
}

#[test]
fn a_run_that_is_named_or_kept_outlasts_later_rounds_and_the_others_go() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.lose_with(0);
    open_library(&mut arcade);
    arcade.clicks(&["Toy", "Name"]);
    arcade.type_text("../my 李");
    arcade.tap(ENTER);
    arcade.lose_with(0);
    arcade.click("Keep replay");
    for _ in 0..RECENT + 3 {
        arcade.lose_with(0);
    }
    let mut arcade = arcade.reopen(home.path());
    assert_eq!(files(home.path()).len(), RECENT + 2);
    arcade.clicks(&["Replays", "Only kept", "../my 李", "Watch"]);
    assert_eq!((arcade.screen(), arcade.deck().seat()), (Screen::Play, Seat::Spectator));
}

#[test]
fn deleting_asks_first_removes_the_file_and_leaves_the_score() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.lose_with(20);
    open_library(&mut arcade);
    arcade.clicks(&["Toy", "Delete"]);
    arcade.clicks(&["No", "Delete"]);
    assert_eq!(files(home.path()).len(), 1);
    arcade.click("Yes, delete it");
    assert!(arcade.screen() == Screen::Library && !arcade.shows("Toy"));
    let arcade = arcade.reopen(home.path());
    assert_eq!((files(home.path()).len(), arcade.table(false)), (0, vec![20]));
}

#[test]
fn an_exported_file_is_the_players_and_a_saved_run_is_listed_even_of_a_demo() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.lose_with(20);
    open_library(&mut arcade);
    arcade.clicks(&["Toy", "Export", "Delete", "Yes, delete it"]);
    let [exported] = &files(home.path())[..] else { panic!("{:?}", files(home.path())) };
    let text = fs::read_to_string(home.path().join("replays").join(exported)).unwrap();
    assert!(exported.starts_with("saved-toy") && text.contains("press = \"lose\""));

    arcade.play("statemachine", "bounce");
    arcade.tap(ESCAPE);
    arcade.click("Save replay");
    let mut arcade = arcade.reopen(home.path());
    assert_eq!(files(home.path()).len(), 2);
    arcade.clicks(&["Replays", "State machines · Bounce", "Watch"]);
    assert_eq!(arcade.cabinet().setup().mode().name(), "bounce");
}

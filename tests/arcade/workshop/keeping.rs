//! Work is kept, and travels as a file or a link.

use std::{fs, process::Command};

use bevy::prelude::*;
use glass_arcade::kit::document::packed::pack;
use glass_scenes::{EXAMPLES, lesson::LESSONS, scene::Scene};
use tempfile::tempdir;

use super::hands::{Hands, setup, shell};
use crate::desktop::BINARY;

fn count_states(hands: &Hands) -> usize {
    hands.scene().kinds[0].chart.states.len()
}

fn drop_file(hands: &mut Hands, path: &std::path::Path) {
    let dropped =
        FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: path.to_owned() };
    hands.app.world_mut().write_message(dropped);
    hands.frames(8);
}

#[test]
fn work_survives_a_kill_and_the_opening_of_another_scene() {
    let home = tempdir().unwrap();
    Hands::on(setup("workshop"), home.path()).press("+ State");
    let mut hands = Hands::on(setup("workshop"), home.path());
    assert_eq!(count_states(&hands), 5);
    hands.follow("File | ghost | + State | File | My scenes | Patrol | Open it");
    assert_eq!((&*hands.scene().name, count_states(&hands)), ("Patrol", 5));
    assert_eq!(Hands::on(setup("workshop"), home.path()).scene().name, "Ghost");

    let lesson = || setup("lessons").with("lesson", 2).unwrap();
    Hands::on(lesson(), home.path()).press("+ State");
    let mut hands = Hands::on(lesson(), home.path());
    assert_eq!(count_states(&hands), 4);
    hands.follow("File | Start the lesson over");
    assert_eq!(count_states(&hands), 3);
}

#[test]
fn the_same_link_finds_its_changes_again_and_two_windows_lose_none() {
    let home = tempdir().unwrap();
    let linked = || setup("workshop").with("scene_file", EXAMPLES[0].1).unwrap();
    let mut one = Hands::on(linked(), home.path());
    let mut other = Hands::on(linked(), home.path());
    one.press("+ State");
    other.follow("State Up | Delete");
    other.assert_shows("yours is now a copy");
    let mut again = Hands::on(linked(), home.path());
    assert_eq!(count_states(&again), 5);
    again.follow("File | My scenes");
    again.assert_shows("2 kinds, 9 states");
}

#[test]
fn kept_work_that_is_damaged_is_named_and_left_alone() {
    let home = tempdir().unwrap();
    let kept = home.path().join("workshop/lesson-1.toml");
    fs::create_dir(kept.parent().unwrap()).unwrap();
    fs::write(&kept, "[[kind]]\nname = ").unwrap();
    let mut hands = Hands::on(setup("lessons"), home.path());
    hands.assert_shows("That file is kept as it is");
    hands.press("+ State");
    assert_eq!(fs::read_to_string(kept).unwrap(), "[[kind]]\nname = ");
}

#[test]
fn a_file_is_read_again_when_it_changes_and_saving_keeps_its_comments_aside() {
    let home = tempdir().unwrap();
    let file = home.path().join("mine.toml");
    let text = format!("# A comment\n{}", EXAMPLES[0].1);
    fs::write(&file, &text).unwrap();
    let shell = shell().playing(setup("workshop").with("scene_file", &text).unwrap());
    let mut hands = Hands::opening(shell, home.path(), Some(&file));
    fs::write(&file, text.replace("move down", "mvoe  down")).unwrap();
    hands.frames(30);
    hands.assert_shows("the nearest is move");
    let changed = text.replace("move down 1", "move down 2.25");
    fs::write(&file, &changed).unwrap();
    hands.frames(30);
    assert_eq!(hands.scene().kinds[0].chart.states[1].activities, ["move down 2.25"]);
    assert!(hands.cabinet().deck().head() > 60 && !hands.words().contains("nearest"));

    hands.follow("+ State | File | Save | + State | File | Save");
    assert_eq!(Scene::read(fs::read(&file).unwrap()).as_ref(), Ok(hands.scene()));
    assert_eq!(fs::read_to_string(home.path().join("mine.1.toml")).unwrap(), changed);
    assert!(!home.path().join("mine.2.toml").exists());
}

#[test]
fn a_teachers_lesson_goes_out_as_a_link_and_comes_back_as_a_file_to_be_marked() {
    let home = tempdir().unwrap();
    let lesson = LESSONS[0].replace("Two states", "Class 7");
    fs::write(home.path().join("lesson.toml"), &lesson).unwrap();
    let mail = home.path().join("mail.txt");
    fs::write(
        &mail,
        format!(
            "Homework: https://school.example/?game=statemachine&mode=lessons#lesson_file={}",
            pack(&lesson)
        ),
    )
    .unwrap();
    let mut hands = Hands::on(setup("workshop"), home.path());
    drop_file(&mut hands, &mail);
    hands.assert_shows("Class 7");
    hands.follow("On > Off | key | space | Check");
    hands.press("Hand in…");
    hands.follow("Your name… | A | D | A | Done | Save as…");
    let work = home.path().join("work.toml");
    hands.type_and_enter(work.to_str().unwrap());

    let mut judge = Command::new(BINARY);
    let output = judge
        .args(["judge", "work.toml", "--lesson", "lesson.toml"])
        .current_dir(&home)
        .output()
        .unwrap();
    let row = "{\"file\":\"work.toml\",\"name\":\"Ada\",\"lesson\":\"Class 7\",\"passed\":true,\"reason\":\"\"}\n";
    assert_eq!(String::from_utf8(output.stdout).unwrap(), row);

    hands.frames(400);
    fs::write(&mail, "Dear class").unwrap();
    drop_file(&mut hands, &mail);
    hands.assert_shows("this is not a scene");
}

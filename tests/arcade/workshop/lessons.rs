//! All twelve lessons, with each way of working alone.

use std::{fs, path::Path};

use bevy::prelude::*;
use tempfile::tempdir;

use super::hands::{By, Hands, SIDEWAYS, UPRIGHT, WINDOW, setup, shell};

/// What each lesson's hints say to do.
const ANSWERS: [&str; 12] = [
    "On > Off | key | space",
    "+ State | Add: Keeps doing | move | up | Back | Left > State 4 | edge | left | State 4 > Right | edge | top",
    "Yellow : after 100 → Red | after 100 | Less ticks | Less ticks | Less ticks | Less ticks | Back
    | Red > Green | after | ticks 60 | 1 | 2 | 0 | Done | Back",
    "Right > Left | touch | bell | Left > Right | touch | drum",
    "State Down | Add: On entry | send | open | door | Shut > Open | hear | open",
    "Shut : touch player → Open | Add: Only if | any | key | Taken",
    "State Cloaked | Add: On entry | hide | Add: On exit | show | Add: On entry | count | cloaks | Back",
    "Playing > Over | counter | lives | below | Back | State Over | Add: On entry | lose
    | Over > Ready | key | space | Add: Then | restart",
    "Left in Patrol | Up in Patrol | Patrol > Alarm | near | thief | Back",
    "State Hero | Type: plain | parallel | Fighting > Calm | release | space",
    "State Patrol | + State | Type: plain | history | Resting : after 60 → Patrol | Patrol | State 7",
    "+ State | Walking > State 2 | key | space | State 2 > Walking | after | Back
    | critter | + State | Roaming > State 2 | after | Back | State 2 > Roaming | after | Back",
];

fn take_the_course(by: By, size: UVec2) -> Hands {
    let home = tempdir().unwrap();
    let mut hands = Hands::on(setup("lessons"), home.path());
    hands.by = by;
    hands.resize(size);
    for (number, answer) in (1..).zip(ANSWERS) {
        hands.press("Check");
        hands.assert_shows("Not yet.");
        hands.follow(answer);
        hands.press("Check");
        assert!(hands.words().contains("Lesson passed"), "{number}: {}", hands.words());
        hands.press(if number < 12 { "Next lesson" } else { "All lessons" });
        hands.frames(4);
    }
    hands.assert_shows("12 of 12 passed");
    Hands::on(setup("lessons"), home.path()).assert_shows("12 of 12 passed");
    hands
}

/// The browser's tests make the same strokes in a page.
#[test]
fn the_twelve_lessons_can_be_done_with_the_mouse_alone() {
    let strokes = take_the_course(By::Mouse, WINDOW).strokes;
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lesson-strokes.json");
    fs::write(file, serde_json::to_string(&strokes).unwrap()).unwrap();
}

#[test]
fn they_can_be_done_with_keys_alone() {
    assert_eq!(take_the_course(By::Keys, WINDOW).strokes.len(), 0);
}

#[test]
fn they_can_be_done_with_a_finger_on_a_phone() {
    for size in [UPRIGHT, SIDEWAYS] {
        take_the_course(By::Finger, size);
    }
}

#[test]
fn the_launcher_leads_to_a_lesson_with_hints_that_ends_in_rust() {
    let home = tempdir().unwrap();
    let mut hands = Hands::opening(shell(), home.path(), None);
    hands.follow("Lessons | Hint");
    hands.assert_shows("No arrow leads out of On");
    hands.follow(ANSWERS[0]);
    hands.press("Check");
    hands.assert_shows(".arrow(Arrow::on(\"key space\").to(\"Off\"))");
}

#[test]
fn a_lesson_leaves_its_other_kinds_as_they_are() {
    let home = tempdir().unwrap();
    let mut hands = Hands::on(setup("lessons").with("lesson", 6).unwrap(), home.path());
    let start = hands.scene().clone();
    hands.follow("key | State Taken");
    hands.key(KeyCode::Delete, None);
    hands.assert_shows("this lesson leaves the key as it is");
    assert_eq!(*hands.scene(), start);
}

//! Edits on screen, beside time, menus and the inspector.

use bevy::{input::ButtonState, prelude::*};
use glass_arcade::kit::replay::{Replay, Run};
use tempfile::tempdir;

use super::hands::{By, Hands, SIDEWAYS, UPRIGHT, WINDOW, setup, shell};
use crate::games;

fn speed(hands: &Hands) -> String {
    hands.scene().kinds[0].chart.states[0].activities.concat()
}

#[test]
fn an_edit_runs_in_the_next_frame_with_no_restart_and_can_be_undone() {
    let home = tempdir().unwrap();
    let mut hands = Hands::on(setup("workshop"), home.path());
    hands.follow("State Right | move right 1 | More speed | More speed");
    assert_eq!(speed(&hands), "move right 2");
    let before = hands.cabinet().deck().head();
    hands.set_key(KeyCode::ControlLeft, None, ButtonState::Pressed);
    hands.set_key(KeyCode::KeyZ, Some("z"), ButtonState::Pressed);
    hands.frames(2);
    assert_eq!((&*speed(&hands), hands.cabinet().deck().head()), ("move right 1.5", before + 2));
    hands.set_key(KeyCode::ControlLeft, None, ButtonState::Released);
    hands.follow("Undo | Undo | Redo");
    assert_eq!(speed(&hands), "move right 1.5");
}

#[test]
fn a_replay_carries_its_scene_and_its_edits_and_can_be_taken_over() {
    let home = tempdir().unwrap();
    let mut hands = Hands::on(setup("workshop"), home.path());
    hands.follow("State Right | Rename");
    hands.type_and_enter("Rrr, \\ \"r\"");
    hands.follow("State Down | Delete");
    let text = hands.cabinet().deck().replay().to_string();
    assert!(text.contains("WaitCollisionLeft2") && text.matches("set = {").count() == 2, "{text}");
    let replay = Replay::parse(text, &games()).unwrap();
    let mut run = Run::of(replay.clone());
    run.seek(run.end());
    assert_eq!(
        (run.mismatch(), run.simulation().checksum()),
        (None, hands.cabinet().deck().simulation().checksum())
    );

    let elsewhere = tempdir().unwrap();
    let mut viewer = Hands::opening(shell().watching(replay), elsewhere.path(), None);
    viewer.follow("State Up | Delete");
    viewer.frames(200);
    assert_eq!(viewer.scene(), hands.scene());
    viewer.assert_shows("Rrr, \\ \"r\"");
    assert!(!elsewhere.path().join("workshop").exists());
    viewer.follow("Take over | State Up | Delete");
    viewer.frames(100);
    assert_eq!(viewer.scene().kinds[0].chart.states.len(), 2);
}

#[test]
fn a_rewind_a_restart_and_the_inspector_lose_no_edit() {
    let home = tempdir().unwrap();
    let mut hands = Hands::on(setup("workshop"), home.path());
    hands.follow("State Right | move right 1 | More speed");
    hands.set_key(KeyCode::Backspace, None, ButtonState::Pressed);
    hands.frames(60);
    assert_eq!(speed(&hands), "move right 1");
    hands.set_key(KeyCode::Backspace, None, ButtonState::Released);
    hands.frames(100);
    assert_eq!(speed(&hands), "move right 1.5");

    hands.key(KeyCode::F1, None);
    hands.assert_shows("Systems");
    hands.assert_shows("move right 1.5");
    hands.key(KeyCode::KeyR, None);
    hands.key(KeyCode::F1, None);
    hands.follow("Menu | Restart");
    hands.frames(3);
    assert!(
        hands
            .cabinet()
            .setup()
            .options()
            .value("scene_file")
            .unwrap()
            .to_string()
            .contains("move right 1.5")
    );
}

#[test]
fn escape_goes_back_page_by_page_and_then_to_the_menu() {
    let home = tempdir().unwrap();
    let mut hands = Hands::on(setup("workshop"), home.path());
    hands.follow("Right > Left | near");
    for _ in 0..3 {
        hands.key(KeyCode::Escape, None);
        assert!(!hands.words().contains("PAUSED"));
    }
    assert_eq!(hands.scene().kinds[0].chart.states[0].arrows.len(), 1);
    hands.key(KeyCode::Escape, None);
    hands.assert_shows("PAUSED");
}

#[test]
fn warnings_appear_at_once_and_an_unsound_edit_is_refused_with_its_cause() {
    let home = tempdir().unwrap();
    let mut hands = Hands::on(setup("workshop"), home.path());
    hands.press("+ State");
    hands.assert_shows("Nothing leads to State 5.");
    hands.follow("State 5 > State 5 | at once");
    hands.assert_shows("The loop State 5 → State 5 never settles.");
    hands.follow("Back | Type: plain | final");
    hands.assert_shows("is final, so it can have no arrows");
}

#[test]
fn states_are_moved_and_actors_placed_by_dragging() {
    let home = tempdir().unwrap();
    let mut hands = Hands::on(setup("workshop"), home.path());
    let left = hands.reveal("State Left");
    hands.stroke(left.center(), left.center() + Vec2::Y * 130.0);
    assert!(hands.reveal("State Left").min.y > hands.reveal("State Up").max.y);

    hands.follow("Back | Place by pointing");
    let stage = vec2(215.0, 200.0);
    hands.stroke(stage, stage);
    hands.press("Back");
    let placed = hands.scene().kinds[0].places[1].at;
    hands.stroke(stage, stage + Vec2::X * 40.0);
    let moved = hands.scene().kinds[0].places[1].at - placed;
    assert!(moved.x > 20.0 && moved.y == 0.0, "{moved}");
}

/// Whatever is pressed, in any order, the scene stays sound and nothing leaves the screen.
#[test]
fn careless_presses_break_nothing() {
    let leaves = ["Menu", "Quit", "Save as…", "Copy link", "A copied link", "Copy Rust"];
    for (seed, size) in [WINDOW, uvec2(900, 560), UPRIGHT, SIDEWAYS].into_iter().enumerate() {
        let home = tempdir().unwrap();
        let mut hands =
            Hands::on(setup("workshop").with("scene", "platform").unwrap(), home.path());
        hands.resize(size);
        hands.by = if hands.ui().is_phone() { By::Finger } else { By::Mouse };
        let mut random = glass_arcade::kit::Random::new(seed as u64);
        for _ in 0..350 {
            let ui = hands.ui();
            let widgets: Vec<_> =
                ui.described().filter(|(label, ..)| !leaves.contains(label)).collect();
            for (label, area, _) in
                widgets.iter().filter(|(label, ..)| !label.starts_with("State "))
            {
                assert_eq!(area.intersect(ui.area().inflate(0.5)), *area, "{label} at {size}");
                assert!(
                    !ui.is_phone() || area.size().min_element() > 43.5,
                    "{label} is {area:?} at {size}"
                );
            }
            let mut any = || {
                ui.to_window()
                    .apply(widgets[random.below(widgets.len() as u32) as usize].1.center())
            };
            let from = any();
            let to = any();
            hands.stroke(from, if random.chance(0.2) { to } else { from });
        }
        let mut run = Run::of(hands.cabinet().deck().replay());
        run.seek(run.end());
        assert_eq!(run.mismatch(), None);
    }
}

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{WindowFocused, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};
use glass_kit::{
    Control::{Key, Mouse},
    Games, Setup,
    canvas::{Placement, Shape},
    deck::{Motion, Seat},
    palette::Ink,
};
use tempfile::tempdir;

use super::cabinet::{Cabinet, ENTER, ESCAPE, LOSE, POINT, WIN};
use crate::{
    paint::Picture,
    play::{Request, Session, daily},
    scores::{Board, Scores, Seeding},
    screens::Screen,
    sound::Speaker,
    ui::Ui,
};

fn replay_files(home: &std::path::Path) -> usize {
    std::fs::read_dir(home.join("replays")).unwrap().count()
}

#[test]
fn the_score_is_kept_on_winning_losing_restarting_and_closing_the_window() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    for (points, end) in [(10, WIN), (20, LOSE), (30, Key(KeyCode::KeyR))] {
        cabinet.toy_round(points);
        cabinet.tap(end);
    }
    cabinet.toy_round(40);
    assert_eq!(cabinet.reopen(home.path()).table(false), [40, 30, 20, 10]);
}

#[test]
fn a_game_left_in_the_middle_is_offered_again_and_ends_as_one_score() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.toy_round(20);
    let mut cabinet = cabinet.reopen(home.path());
    assert_eq!(cabinet.focused().unwrap().0, "Continue Toy at 20");
    cabinet.tap(ENTER);
    cabinet.frames(100);
    [POINT, WIN].into_iter().for_each(|it| cabinet.tap(it));

    let cabinet = cabinet.reopen(home.path());
    assert_eq!((cabinet.table(false), cabinet.table(true)), (vec![30], vec![]));
    assert!(!cabinet.shows("Continue"));
    assert_eq!(replay_files(home.path()), 1);
}

#[test]
fn only_the_top_ten_and_their_replays_are_kept_and_each_can_be_watched() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    for points in (1..=11).chain([1]) {
        cabinet.toy_round(10 * points);
        cabinet.tap(LOSE);
    }
    assert_eq!((cabinet.table(false).last(), replay_files(home.path())), (Some(&20), 10));
    cabinet.tap(ESCAPE);
    ["Scores", "3. Player 90"].into_iter().for_each(|label| cabinet.click(label));
    cabinet.frames(300);
    let deck = &cabinet.session().deck;
    assert_eq!(
        (deck.seat(), deck.simulation().score().points, deck.mismatch()),
        (Seat::Spectator, 90, None)
    );
}

#[test]
fn rewound_and_retuned_runs_are_kept_apart_and_an_assisted_one_is_marked() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.toy_round(10);
    cabinet.frames(60);
    cabinet.tap(POINT);
    cabinet.set(Key(KeyCode::Backspace), true);
    cabinet.frames(20);
    cabinet.set(Key(KeyCode::Backspace), false);
    cabinet.frames(100);
    assert!(cabinet.shows("PRACTICE"));
    cabinet.tap(LOSE);

    cabinet.toy_round(0);
    cabinet.tap(Key(KeyCode::F1));
    ["Options", "worth"].into_iter().for_each(|label| cabinet.click(label));
    [POINT, LOSE].into_iter().for_each(|it| cabinet.tap(it));
    assert_eq!((cabinet.table(false), cabinet.table(true)), (vec![20], vec![50]));

    cabinet.settings().game_speed = 50;
    cabinet.toy_round(30);
    let before = cabinet.session().deck.head();
    cabinet.frames(60);
    assert!((cabinet.session().deck.head() - before).abs_diff(30) <= 1);
    [LOSE, ESCAPE].into_iter().for_each(|it| cabinet.tap(it));
    cabinet.click("Scores");
    assert!(cabinet.table(false) == [30, 20] && cabinet.shows("at 50% speed"));
}

#[test]
fn stars_are_kept_for_their_level_and_the_daily_game_has_the_days_seed() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    ["Toy modes", "Puzzle", "Level 7"].into_iter().for_each(|label| cabinet.click(label));
    cabinet.tap(WIN);
    let mut cabinet = cabinet.reopen(home.path());
    let board = Board::from(&cabinet.setup("toy", "puzzle"));
    assert_eq!([6, 7].map(|level| cabinet.get::<Scores>().book().stars(&board, level)), [0, 2]);

    let today = daily();
    ["Toy modes", "Today's game"].into_iter().for_each(|label| cabinet.click(label));
    assert!((today..=daily()).contains(&cabinet.session().setup().seed().get()));
}

#[test]
fn paused_unfocused_or_hidden_it_updates_at_most_ten_times_a_second() {
    let is_idle = |cabinet: &mut Cabinet| {
        cabinet.frames(60);
        let mode = cabinet.get::<WinitSettings>().focused_mode;
        matches!(mode, UpdateMode::Reactive { wait, .. } if wait >= Duration::from_millis(100))
    };
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    let window = cabinet.window;
    for away in [false, true, false] {
        cabinet.happen(WindowFocused { window, focused: !away });
        assert_eq!(is_idle(&mut cabinet), away);
    }
    for occluded in [true, false] {
        cabinet.happen(WindowOccluded { window, occluded });
        assert_eq!(is_idle(&mut cabinet), occluded);
    }
    cabinet.play("asteroids", "classic");
    assert!(!is_idle(&mut cabinet));
    cabinet.tap(ESCAPE);
    assert!(is_idle(&mut cabinet));
}

#[test]
fn entering_and_leaving_each_game_fifty_times_leaves_nothing_over() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    let setups: Vec<_> = cabinet.get::<Games>().all().iter().map(Setup::new).collect();
    let mut entities = Vec::new();
    for setup in setups.iter().cycle().take(50 * setups.len()) {
        cabinet.send(Request::Play(setup.clone(), Seeding::Fresh));
        cabinet.frames(2);
        assert_eq!(cabinet.session().deck.simulation().score().points, 0);
        cabinet.set(POINT, true);
        cabinet.frames(1);
        cabinet.send(Request::Leave);
        cabinet.set(POINT, false);
        cabinet.frames(2);
        assert!(
            cabinet.get::<Speaker>().hums.is_empty()
                && !cabinet.app.world().contains_resource::<Session>()
        );
        entities.push(cabinet.app.world().entities().count_spawned());
    }
    assert_eq!(entities[5..10], entities[245..]);
}

#[test]
fn reduced_flashing_and_shake_leave_none() {
    for reduced in [false, true] {
        let home = tempdir().unwrap();
        let mut cabinet = Cabinet::at(home.path());
        cabinet.settings().reduced_flashing = reduced;
        cabinet.settings().reduced_shake = reduced;
        cabinet.toy_round(10);
        let layers = cabinet.get::<Ui>().layers();
        let mut marks = layers.iter().flat_map(|layer| layer.canvas().marks());
        let flashed =
            marks.any(|mark| mark.pen.ink == Ink::Red && matches!(mark.shape, Shape::Panel { .. }));
        let game = layers.iter().find(|layer| matches!(layer.picture, Picture::Game(_))).unwrap();
        assert_eq!((flashed, game.placement != Placement::IDENTITY), (!reduced, !reduced));
    }
}

#[test]
fn the_inspector_stands_beside_the_game_logs_a_shot_and_shows_what_is_clicked() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.play("asteroids", "classic");
    cabinet.tap(Key(KeyCode::F1));
    cabinet.frames(10);
    [Key(KeyCode::Space); 2].into_iter().for_each(|it| cabinet.tap(it));
    assert!(
        cabinet.shows("GetReady → Playing") && cabinet.shows("AddShot"),
        "{:?}",
        cabinet.words()
    );

    let ui = cabinet.get::<Ui>();
    let game =
        ui.layers().iter().find(|layer| matches!(layer.picture, Picture::Game(_))).unwrap().clip;
    assert!(ui.described().all(|(_, area, _)| area.intersect(game).is_empty()));
    cabinet.point(game.center());
    cabinet.tap(Mouse(MouseButton::Left));
    assert!(cabinet.shows("Position(Vec2(640.00, 360.00))"), "{:?}", cabinet.words());
}

#[test]
fn a_dropped_replay_is_shown_scrubbed_and_taken_over_and_a_bad_one_is_named() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    let (window, path_buf) = (cabinet.window, home.path().join("dropped.toml"));
    for (game, screen) in [("toys", Screen::Launcher), ("toy", Screen::Play)] {
        std::fs::write(&path_buf, format!("format = 1\ngame = '{game}'\nticks = 4000")).unwrap();
        cabinet.send(FileDragAndDrop::DroppedFile { window, path_buf: path_buf.clone() });
        cabinet.frames(4);
        assert_eq!(cabinet.screen(), screen);
    }
    assert!(cabinet.shows("dropped.toml: line 2"));
    cabinet.click("Timeline");
    assert_eq!(
        (cabinet.session().deck.head(), cabinet.session().deck.motion()),
        (2000, Motion::Held)
    );
    cabinet.click("Take over");
    while cabinet.session().deck.motion() != Motion::Running {
        cabinet.frames(1);
    }
    [POINT, WIN].into_iter().for_each(|it| cabinet.tap(it));
    assert!(cabinet.session().deck.end() < 2100);
    assert_eq!((cabinet.table(false), cabinet.table(true)), (vec![], vec![10]));
}

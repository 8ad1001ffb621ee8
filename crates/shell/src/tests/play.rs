use std::time::Duration;

use bevy::{
    prelude::*,
    window::{WindowFocused, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};
use glass_host::{Seeding, paint::Picture};
use glass_kit::{
    Control::{Key, Mouse},
    Games, Setup,
    canvas::{Placement, Shape},
    deck::{Motion, Seat},
    palette::Ink,
};
use tempfile::tempdir;

use super::arcade::{Arcade, ENTER, ESCAPE, LOSE, POINT, WIN};
use crate::{
    model::{
        scores::{Board, Scores},
        screens::Screen,
    },
    session::{Request, daily},
    ui::Ui,
};

fn replay_files(home: &std::path::Path) -> usize {
    std::fs::read_dir(home.join("replays")).unwrap().count()
}

#[test]
fn the_score_is_kept_on_winning_losing_restarting_and_closing_the_window() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    for (points, end) in [(10, WIN), (20, LOSE), (30, Key(KeyCode::KeyR))] {
        arcade.toy_round(points);
        arcade.tap(end);
    }
    arcade.toy_round(40);
    assert_eq!(arcade.reopen(home.path()).table(false), [40, 30, 20, 10]);
}

#[test]
fn a_game_left_in_the_middle_is_offered_again_and_ends_as_one_score() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.toy_round(20);
    let mut arcade = arcade.reopen(home.path());
    assert_eq!(arcade.focused().unwrap().0, "Continue Toy at 20");
    arcade.tap(ENTER);
    arcade.frames(100);
    for it in [POINT, WIN] {
        arcade.tap(it);
    }

    let arcade = arcade.reopen(home.path());
    assert_eq!((arcade.table(false), arcade.table(true)), (vec![30], vec![]));
    assert!(!arcade.shows("Continue"));
    assert_eq!(replay_files(home.path()), 1);
}

#[test]
fn only_the_top_ten_and_the_latest_rounds_keep_their_replays_and_each_can_be_watched() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    for points in (1..=11).chain([1]) {
        arcade.toy_round(10 * points);
        arcade.tap(LOSE);
    }
    // The last round missed the table, but is among the latest ten.
    assert_eq!((arcade.table(false).last(), replay_files(home.path())), (Some(&20), 11));
    arcade.tap(ESCAPE);
    for label in ["Scores", "3. Player 90"] {
        arcade.click(label);
    }
    arcade.frames(300);
    let deck = arcade.deck();
    assert_eq!(
        (deck.seat(), deck.simulation().score().points, deck.mismatch()),
        (Seat::Spectator, 90, None)
    );
}

#[test]
fn rewound_and_retuned_runs_are_kept_apart_and_an_assisted_one_is_marked() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.toy_round(10);
    arcade.frames(60);
    arcade.tap(POINT);
    arcade.set(Key(KeyCode::Backspace), true);
    arcade.frames(20);
    arcade.set(Key(KeyCode::Backspace), false);
    arcade.frames(100);
    assert!(arcade.shows("PRACTICE"));
    arcade.tap(LOSE);

    arcade.toy_round(0);
    arcade.tap(Key(KeyCode::F1));
    for label in ["Options", "worth"] {
        arcade.click(label);
    }
    for it in [POINT, LOSE] {
        arcade.tap(it);
    }
    assert_eq!((arcade.table(false), arcade.table(true)), (vec![20], vec![50]));

    arcade.settings().game_speed = 50;
    arcade.toy_round(30);
    let before = arcade.deck().head();
    arcade.frames(60);
    assert!((arcade.deck().head() - before).abs_diff(30) <= 1);
    for it in [LOSE, ESCAPE] {
        arcade.tap(it);
    }
    arcade.click("Scores");
    assert!(arcade.table(false) == [30, 20] && arcade.shows("at 50% speed"));
}

#[test]
fn stars_are_kept_for_their_level_and_the_daily_game_has_the_days_seed() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    for label in ["Toy modes", "Puzzle", "Level 7"] {
        arcade.click(label);
    }
    arcade.tap(WIN);
    let mut arcade = arcade.reopen(home.path());
    let board = Board::from(&arcade.setup("toy", "puzzle"));
    assert_eq!([6, 7].map(|level| arcade.get::<Scores>().book().stars(&board, level)), [0, 2]);

    let today = daily();
    for label in ["Toy modes", "Today's game"] {
        arcade.click(label);
    }
    assert!((today..=daily()).contains(&arcade.cabinet().setup().seed().get()));
}

#[test]
fn paused_unfocused_or_hidden_it_updates_at_most_ten_times_a_second() {
    let is_idle = |arcade: &mut Arcade| {
        arcade.frames(60);
        let mode = arcade.get::<WinitSettings>().focused_mode;
        matches!(mode, UpdateMode::Reactive { wait, .. } if wait >= Duration::from_millis(100))
    };
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    let window = arcade.window;
    for away in [false, true, false] {
        arcade.happen(WindowFocused { window, focused: !away });
        assert_eq!(is_idle(&mut arcade), away);
    }
    for occluded in [true, false] {
        arcade.happen(WindowOccluded { window, occluded });
        assert_eq!(is_idle(&mut arcade), occluded);
    }
    arcade.play("asteroids", "classic");
    assert!(!is_idle(&mut arcade));
    arcade.tap(ESCAPE);
    assert!(is_idle(&mut arcade));
}

#[test]
fn entering_and_leaving_each_game_fifty_times_leaves_nothing_over() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    let setups: Vec<_> = arcade.get::<Games>().all().iter().map(Setup::new).collect();
    let mut entities = Vec::new();
    for setup in setups.iter().cycle().take(50 * setups.len()) {
        arcade.send(Request::Play(setup.clone(), Seeding::Fresh));
        arcade.frames(2);
        assert_eq!(arcade.deck().simulation().score().points, 0);
        arcade.set(POINT, true);
        arcade.frames(1);
        arcade.send(Request::Leave);
        arcade.set(POINT, false);
        arcade.frames(2);
        assert_eq!((arcade.hums(), arcade.played()), (0, None));
        entities.push(arcade.app.world().entities().count_spawned());
    }
    assert_eq!(entities[5..10], entities[245..]);
}

#[test]
fn reduced_flashing_and_shake_leave_none() {
    for reduced in [false, true] {
        let home = tempdir().unwrap();
        let mut arcade = Arcade::at(home.path());
        arcade.settings().reduced_flashing = reduced;
        arcade.settings().reduced_shake = reduced;
        arcade.toy_round(10);
        let layers: Vec<_> = arcade.layers().collect();
        let mut marks = layers.iter().flat_map(|layer| layer.canvas().marks());
        let flashed =
            marks.any(|mark| mark.pen.ink == Ink::Red && matches!(mark.shape, Shape::Panel { .. }));
        let game = layers.iter().find(|layer| matches!(layer.picture, Picture::Game(..))).unwrap();
        assert_eq!((flashed, game.placement != Placement::IDENTITY), (!reduced, !reduced));
    }
}

#[test]
fn the_inspector_stands_beside_the_game_logs_a_shot_and_shows_what_is_clicked() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("asteroids", "classic");
    arcade.tap(Key(KeyCode::F1));
    arcade.frames(10);
    for it in [Key(KeyCode::Space); 2] {
        arcade.tap(it);
    }
    assert!(arcade.shows("GetReady → Playing") && arcade.shows("AddShot"), "{:?}", arcade.words());

    let ui = arcade.get::<Ui>();
    let game =
        arcade.layers().find(|layer| matches!(layer.picture, Picture::Game(..))).unwrap().clip;
    assert!(ui.described().all(|(_, area, _)| area.intersect(game).is_empty()));
    arcade.point(game.center());
    arcade.tap(Mouse(MouseButton::Left));
    assert!(arcade.shows("Position.x = 640.0"), "{:?}", arcade.words());
}

#[test]
fn a_dropped_replay_is_shown_scrubbed_and_taken_over_and_a_bad_one_is_named() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    let window = arcade.window;
    let path_buf = home.path().join("dropped.toml");
    for (game, screen) in [("toys", Screen::Launcher), ("toy", Screen::Play)] {
        std::fs::write(&path_buf, format!("format = 1\ngame = '{game}'\nticks = 4000")).unwrap();
        arcade.send(FileDragAndDrop::DroppedFile { window, path_buf: path_buf.clone() });
        arcade.frames(4);
        assert_eq!(arcade.screen(), screen);
    }
    assert!(arcade.shows("dropped.toml: line 2"));
    arcade.click("Timeline");
    assert_eq!((arcade.deck().head(), arcade.deck().motion()), (2000, Motion::Held));
    arcade.click("Take over");
    while arcade.deck().motion() != Motion::Running {
        arcade.frames(1);
    }
    for it in [POINT, WIN] {
        arcade.tap(it);
    }
    assert!(arcade.deck().end() < 2100);
    assert_eq!((arcade.table(false), arcade.table(true)), (vec![], vec![10]));
}

#[test]
fn a_picture_and_a_clip_are_saved_while_play_goes_on_and_quitting_waits_for_them() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("asteroids", "classic");
    arcade.frames(100);
    arcade.taps(&[Key(KeyCode::F7), Key(KeyCode::F8)]);
    assert!(arcade.deck().motion() == Motion::Running && !arcade.deck().is_practice());
    arcade.tap(ESCAPE);
    arcade.clicks(&["Save a picture", "Quit"]);
    let files = std::fs::read_dir(home.path().join("pictures")).unwrap();
    let mut starts: Vec<_> =
        files.map(|file| std::fs::read(file.unwrap().path()).unwrap()[..4].to_vec()).collect();
    starts.sort();
    assert_eq!(starts, [b"GIF8", b"\x89PNG", b"\x89PNG"]);
}

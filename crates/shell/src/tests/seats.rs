//! Two players at one machine: sitting down, their controls, and a gamepad that is unplugged.

use std::fs;

use bevy::{
    input::{
        gamepad::{GamepadConnection, GamepadConnectionEvent, RawGamepadEvent},
        touch::TouchPhase,
    },
    prelude::*,
};
use glass_host::Sitter;
use glass_kit::{Control::Key, Player, Skill, replay::Run};
use tempfile::tempdir;

use super::arcade::*;
use crate::model::screens::Screen;

fn new_pad(arcade: &mut Arcade) -> Entity {
    arcade.app.world_mut().spawn_empty().id()
}

fn tap_on(arcade: &mut Arcade, pad: Entity, button: GamepadButton) {
    arcade.set_on(pad, button, true);
    arcade.set_on(pad, button, false);
    arcade.frames(4);
}

fn plug(arcade: &mut Arcade, pad: Entity, is_in: bool) {
    let connection = if is_in {
        GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None }
    } else {
        GamepadConnection::Disconnected
    };
    arcade.send(RawGamepadEvent::Connection(GamepadConnectionEvent::new(pad, connection)));
    arcade.frames(4);
}

fn held(arcade: &Arcade) -> [Vec<&'static str>; 2] {
    Player::BOTH.map(|player| arcade.held_by(player))
}

fn with_two_pads(arcade: &mut Arcade) -> [Entity; 2] {
    let pads = [new_pad(arcade), new_pad(arcade)];
    arcade.choose("asteroids", "duel");
    for pad in [pads[0], pads[1], pads[0]] {
        tap_on(arcade, pad, GamepadButton::South);
    }
    assert_eq!(arcade.seating(), pads.map(Sitter::Gamepad));
    pads
}

#[test]
fn two_at_one_keyboard_each_have_a_half_and_r_ends_no_match() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.choose("blocks", "versus");
    arcade.taps(&[ENTER, ENTER]);
    assert!(arcade.shows("Left keys") && arcade.shows("Right keys"));
    arcade.tap(ENTER);
    assert_eq!(arcade.screen(), Screen::Play);
    arcade.frames(200);
    assert_eq!(arcade.reports("players").matches("\"landed\":0").count(), 2, "Enter only started");

    for key in [KeyCode::KeyA, KeyCode::ArrowRight] {
        arcade.set(Key(key), true);
    }
    arcade.frames(2);
    assert_eq!(held(&arcade), [["left"], ["right"]]);
    let before = arcade.deck().head();
    arcade.tap(RESTART);
    assert!(arcade.deck().head() > before);
}

#[test]
fn somebody_alone_has_every_device_in_either_seat() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.choose("blocks", "versus");
    arcade.clicks(&["Novice", "Start"]);
    assert_eq!(arcade.seating(), [Sitter::Computer(Skill::Novice), Sitter::Keyboard]);
    let pad = new_pad(&mut arcade);
    arcade.set(Key(KeyCode::KeyA), true);
    arcade.set_on(pad, GamepadButton::DPadDown, true);
    arcade.frames(3);
    let mut held = arcade.held_by(Player::Two);
    held.sort();
    assert_eq!(held, ["left", "soft_drop"]);
}

#[test]
fn a_finger_sits_down_and_gets_the_computer_and_buttons() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.resize(uvec2(390, 844), 1.0);
    arcade.choose("asteroids", "duel");
    for label in ["Seat 1", "Seat 2", "Start"] {
        let place = arcade.place_of(label);
        arcade.touch(1, TouchPhase::Started, place);
        arcade.touch(1, TouchPhase::Ended, place);
    }
    assert_eq!(arcade.seating(), [Sitter::Keyboard, Sitter::Computer(Skill::Regular)]);
    let (button, action) = arcade.pads()[0];
    arcade.touch(1, TouchPhase::Started, button.center());
    assert_eq!(arcade.held_by(Player::One), [action.name()]);
}

#[test]
fn each_gamepad_is_only_its_own_players_even_when_both_hold_one_button() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    let [first, second] = with_two_pads(&mut arcade);
    let stranger = new_pad(&mut arcade);
    for pad in [first, second] {
        arcade.set_on(pad, GamepadButton::DPadLeft, true);
    }
    arcade.set_on(stranger, GamepadButton::DPadRight, true);
    arcade.set(Key(KeyCode::ArrowUp), true);
    arcade.frames(3);
    assert_eq!(held(&arcade), [["left"], ["left"]]);
    arcade.set_on(first, GamepadButton::DPadLeft, false);
    arcade.frames(3);
    assert_eq!(held(&arcade), [vec![], vec!["left"]]);
}

#[test]
fn an_unplugged_gamepad_stops_the_game_until_it_or_another_takes_its_seat() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    let [first, second] = with_two_pads(&mut arcade);
    let spare = new_pad(&mut arcade);
    for comes_back in [true, false] {
        arcade.frames(30);
        plug(&mut arcade, second, false);
        let stopped_at = arcade.deck().head();
        assert!(arcade.screen() == Screen::Seats && arcade.shows("Gamepad unplugged"));
        arcade.taps(&[ESCAPE, ESCAPE]);
        arcade.frames(200);
        assert_eq!((arcade.screen(), arcade.deck().head()), (Screen::Seats, stopped_at));

        if comes_back {
            plug(&mut arcade, second, true);
        } else {
            tap_on(&mut arcade, spare, GamepadButton::South);
        }
        tap_on(&mut arcade, first, GamepadButton::South);
        arcade.until_running();
        let pad = if comes_back { second } else { spare };
        assert_eq!(arcade.seating(), [first, pad].map(Sitter::Gamepad));
        assert!(arcade.deck().head() > stopped_at);
    }
}

#[test]
fn each_player_has_their_own_handling_and_keys_and_they_are_kept() {
    let home = tempdir().unwrap();
    let file = "format = 1\nhandling.blocks.repeat_delay = 4\n\
        handling.blocks-player2.repeat_delay = 6\nbindings.blocks-player2.left = ['KeyJ']";
    fs::write(home.path().join("settings.toml"), file).unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.choose("blocks", "versus");
    arcade.taps(&[ENTER, ENTER, ENTER]);
    arcade.set(Key(KeyCode::KeyJ), true);
    arcade.frames(3);
    assert_eq!(held(&arcade), [vec![], vec!["left"]]);
    let delays = Player::BOTH.map(|it| arcade.deck().option_of(it, "repeat_delay").unwrap());
    assert_eq!(delays.map(ToString::to_string), ["4", "6"]);

    arcade.settings().mute = true;
    arcade.frames(3);
    let mut arcade = arcade.reopen(home.path());
    let saved = fs::read_to_string(home.path().join("settings.toml")).unwrap();
    assert!(saved.contains("mute = true") && saved.matches("blocks-player2").count() == 2);
    arcade.clicks(&["Settings", "Controls", "Blocks", "Two at one keyboard"]);
    assert!(arcade.shows("Right player") && arcade.words().contains(&"J".to_owned()));
}

#[test]
fn a_game_of_two_can_be_rewound_inspected_and_given_to_other_players() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("blocks", "versus");
    arcade.tap(Key(KeyCode::F1));
    arcade.frames(400);
    arcade.hold_for(REWIND, 30);
    let rewound_to = arcade.deck().head();
    assert!(rewound_to < 390);
    arcade.tap(ESCAPE);
    arcade.clicks(&["Players", "Expert", "Resume"]);
    arcade.until_running();
    arcade.frames(300);
    assert_eq!(arcade.seating(), [Skill::Expert, Skill::Regular].map(Sitter::Computer));
    assert!(arcade.shows("AUTOPILOT") && arcade.deck().head() > rewound_to + 290);

    let mut again = Run::of(arcade.deck().replay());
    again.seek(again.end());
    assert_eq!(again.mismatch(), None);
    assert_eq!(again.simulation().checksum(), arcade.deck().simulation().checksum());
    assert_eq!(arcade.stored("score", "points"), [""; 0]);
}

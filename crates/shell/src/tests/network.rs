//! Two arcades against each other, by their menus. Every socket is on loopback.

use std::{fs, net::UdpSocket, path::Path};

use bevy::prelude::*;
use glass_kit::{Control::Key, Player, deck::Seat};
use tempfile::{TempDir, tempdir};

use super::{
    arcade::*,
    menus::{check_targets, check_texts},
};
use crate::model::screens::Screen;

struct Pair {
    host: Arcade,
    guest: Arcade,
    homes: [TempDir; 2],
    address: String,
}

fn enter(arcade: &mut Arcade, way: &str, text: &str) {
    arcade.click(way);
    arcade.type_text(text);
    arcade.tap(ENTER);
}

fn saved_replays(home: &Path) -> Vec<String> {
    let files = fs::read_dir(home.join("replays")).into_iter().flatten();
    files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}

fn check_layout(arcade: &mut Arcade) {
    for pixels in [uvec2(360, 640), uvec2(664, 390)] {
        arcade.resize(pixels, 1.0);
        check_texts(arcade, pixels, 12.0);
        check_targets(arcade, pixels);
    }
    arcade.resize(uvec2(1280, 720), 1.0);
    check_texts(arcade, uvec2(1280, 720), 12.0);
}

impl Pair {
    /// The host waits, and the guest has yet to choose a game.
    fn hosting() -> Self {
        let homes = [tempdir().unwrap(), tempdir().unwrap()];
        let settings = "format = 1\nname = 'Zoë'\nhandling.blocks.repeat_delay = 3";
        fs::write(homes[1].path().join("settings.toml"), settings).unwrap();
        let [mut host, guest] = homes.each_ref().map(|home| Arcade::at(home.path()));
        host.choose("blocks", "versus");
        enter(&mut host, "Host a game", "127.0.0.1:0");
        let address = host.words().into_iter().find(|words| words.starts_with("127.0.0.1:"));
        Self { address: address.expect("the lobby shows it"), host, guest, homes }
    }

    fn playing() -> Self {
        let mut pair = Self::hosting();
        pair.guest.choose("blocks", "versus");
        enter(&mut pair.guest, "Join a game", &pair.address);
        pair.until(|pair| pair.guest.played().is_some() && pair.guest.deck().head() > 200);
        pair
    }

    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.host.frames(1);
            self.guest.frames(1);
        }
    }

    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..20_000 {
            if is_done(self) {
                return;
            }
            self.frames(1);
        }
        panic!("it never came: {:?} {:?}", self.host.words(), self.guest.words());
    }
}

#[test]
fn two_arcades_meet_play_and_part_with_the_same_replay_on_both() {
    let mut pair = Pair::playing();
    assert!(pair.host.shows("ZOË") || pair.host.shows("Zoë"), "{:?}", pair.host.words());
    assert!(pair.host.shows("PING") && pair.guest.shows("PING"));
    let delay = pair.host.deck().option_of(Player::Two, "repeat_delay");
    assert_eq!(delay.unwrap().to_string(), "3");

    pair.host.set(Key(KeyCode::ArrowLeft), true);
    pair.guest.set(Key(KeyCode::ArrowRight), true);
    pair.frames(40);
    for arcade in [&pair.host, &pair.guest] {
        assert_eq!(Player::BOTH.map(|it| arcade.held_by(it)), [["left"], ["right"]]);
    }

    pair.guest.tap(ESCAPE);
    pair.guest.click("Leave the game");
    pair.until(|pair| pair.host.screen() == Screen::Parted);
    assert!(pair.host.shows("The other player has left."));
    check_layout(&mut pair.host);
    let [hosts, guests] = pair.homes.each_ref().map(|home| saved_replays(home.path()));
    assert!(hosts.len() == 1 && hosts[0].contains("player = 2, press = \"right\""));
    assert_eq!(hosts, guests);
    UdpSocket::bind(&pair.address).expect("nothing listens any more");

    pair.host.click("Watch it");
    pair.frames(30);
    assert_eq!((pair.host.screen(), pair.host.deck().seat()), (Screen::Play, Seat::Spectator));
    assert!((1..100).contains(&pair.host.deck().head()));
}

#[test]
fn no_menu_shortcut_or_loss_of_focus_stops_the_other_players_game_or_leaves_a_key_stuck() {
    let mut pair = Pair::playing();
    let distractions: [fn(&mut Arcade); 6] = [
        |arcade| arcade.tap(HOLD),
        |arcade| arcade.tap(REWIND),
        |arcade| arcade.tap(RESTART),
        |arcade| arcade.tap(Key(KeyCode::F1)),
        |arcade| arcade.tap(ESCAPE),
        |arcade| arcade.focus(false),
    ];
    pair.host.set(Key(KeyCode::ArrowLeft), true);
    for distract in distractions {
        let before = pair.guest.deck().head();
        distract(&mut pair.host);
        pair.frames(90);
        assert!(pair.guest.deck().head() > before + 60, "{:?}", pair.host.words());
    }
    assert!(pair.host.shows("NOT PAUSED"));
    assert_eq!(pair.guest.held_by(Player::One), [""; 0]);

    pair.host.focus(true);
    pair.host.tap(ESCAPE);
    pair.frames(10);
    assert!(pair.host.shows("rollbacks") && pair.host.shows("Equal up to tick"));
    check_layout(&mut pair.host);
}

#[test]
fn a_peer_who_stalls_is_waited_for_by_name_and_the_replay_is_kept() {
    let mut pair = Pair::playing();
    pair.host.frames(90);
    assert!(pair.host.shows("Waiting for Zoë"), "{:?}", pair.host.words());
    pair.host.frames(600);
    assert!(pair.host.shows("The other player has stopped answering."));
    assert_eq!(saved_replays(pair.homes[0].path()).len(), 1);
    pair.host.click("Another game");
    assert_eq!(pair.host.screen(), Screen::Seats);
}

#[test]
fn a_guest_of_another_game_is_turned_away_and_a_host_who_gives_up_stops_listening() {
    let mut pair = Pair::hosting();
    pair.guest.choose("asteroids", "duel");
    enter(&mut pair.guest, "Join a game", &pair.address);
    pair.frames(30);
    for arcade in [&mut pair.host, &mut pair.guest] {
        let words = arcade.words().join(" ");
        assert!(words.contains("plays blocks, and the guest asked for asteroids"), "{words}");
        check_layout(arcade);
    }
    assert!(pair.host.shows("Waiting for a guest") && UdpSocket::bind(&pair.address).is_err());
    pair.host.tap(ESCAPE);
    UdpSocket::bind(&pair.address).expect("nothing listens any more");
}

#[test]
fn a_port_in_use_and_a_wrong_address_are_told_where_they_were_typed() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let place = taken.local_addr().unwrap().to_string();
    for (way, text, cause) in [
        ("Host a game", place.as_str(), "is in use by another program"),
        ("Host a game", "70000", "is not a port"),
        ("Join a game", "127.0.0.1", "is not an address with a port"),
    ] {
        let home = tempdir().unwrap();
        let mut arcade = Arcade::at(home.path());
        arcade.choose("blocks", "versus");
        enter(&mut arcade, way, text);
        assert!(arcade.words().join(" ").contains(cause), "{:?}", arcade.words());
        assert_ne!(arcade.screen(), Screen::Lobby);
    }
}

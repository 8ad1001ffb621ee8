//! Two players in real windows: at one keyboard, and at two over loopback.

use std::fs;

use crate::desktop::{BINARY, Desktop, example};

#[test]
fn two_windows_play_each_other_and_record_the_same_replay() {
    let desktop = Desktop::new();
    let options = "--set queue=OOOO --set gravity=false";
    let line = format!("blocks --host 127.0.0.1:0 --record host.toml {options}");
    let mut host = desktop.open(BINARY, &line);
    let address = host.said_after("hosting at ");
    let mut guest = desktop.open(BINARY, &format!("blocks --join {address} --record guest.toml"));

    guest.wait_for("Countdown → Playing");
    guest.act("key Right Right Right Right space");
    guest.wait_ticks(30);
    host.activate();
    host.act("key Left Left Left Left space");
    host.wait_ticks(120);
    host.terminate();
    guest.wait_for("the other player has left");
    guest.terminate();

    let [hosts, guests] = ["host.toml", "guest.toml"]
        .map(|file| fs::read_to_string(desktop.home.path().join(file)).unwrap());
    assert_eq!(hosts, guests);
    let last = desktop.simulate(BINARY, "guest.toml").pop().unwrap();
    assert_eq!(last["players"][0]["cells"][19], "OO........");
    assert_eq!(last["players"][1]["cells"][19], "........OO");
}

#[test]
fn pong_gets_seats_and_halves_of_the_keyboard_for_free() {
    let desktop = Desktop::new();
    let mut window = desktop.open(example("pong"), "--mode versus --record run.toml");
    window.act("key Return sleep 0.4 key Return sleep 0.4 key Return");
    window.wait_for("started: pong versus");
    window.wait_ticks(0);
    window.act("key w Down Return");
    window.wait_for("Serving → Rally");
    window.terminate();

    let replay = fs::read_to_string(desktop.home.path().join("run.toml")).unwrap();
    let presses = replay.lines().filter(|line| line.contains("press"));
    let presses: Vec<_> = presses.filter_map(|line| Some(line.split_once(", ")?.1)).collect();
    let expected = [
        "press = \"up\" },",
        "player = 2, press = \"down\" },",
        "player = 2, press = \"serve\" },",
    ];
    assert_eq!(presses, expected);
}

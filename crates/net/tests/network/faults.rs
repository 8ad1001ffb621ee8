use std::{
    net::{SocketAddr, UdpSocket},
    sync::{Arc, Mutex},
    time::Duration,
};

use glass_kit::{
    deck::{LinkState, Seat},
    replay::Run,
};
use glass_net::{Lobby, NetError, Refusal, Socket, Udp};

use super::{wire::*, *};

/// What the guest is told, and what the host is.
fn refusals(hosts: &Setup, guests: &Setup) -> (String, Option<Refusal>) {
    let mut pair = Pair::meeting(hosts, guests, CALM);
    pair.frames(30);
    match &pair.computers {
        [Computer::Waiting(Some(lobby)), Computer::Failed(error)] => {
            (error.to_string(), lobby.turned_away().cloned())
        }
        _ => panic!("the guest was not refused, or the host has stopped waiting"),
    }
}

#[test]
fn another_game_or_other_rules_are_refused_before_play_and_both_are_told_why() {
    let cheat = Game::new("toy", "Toy").mode(
        Mode::new("duo", |rules| _ = rules.tick(|mut score: ResMut<Score>| score.points += 1))
            .two_players(),
    );
    for (guests, cause) in [
        (toy_with("other", 1, 1), "the host plays toy, and the guest asked for other"),
        (toy_with("toy", 2, 1), "version 1 of this mode's rules, and the guest has 2"),
        (Setup::new(&cheat), "play differently"),
        (Setup::new(&Game::new("toy", "Toy").mode(Mode::new("solo", |_| {}))), "\"duo\""),
    ] {
        let (told, turned_away) = refusals(&toy(), &guests);
        assert!(told.contains(cause), "{told}");
        assert_eq!(turned_away.map(|refusal| refusal.to_string()), Some(told));
    }
}

type Change = Box<dyn FnMut(&mut Vec<u8>) + Send + Sync>;

/// A socket that changes whatever it sends.
struct Tampering(Udp, Change);

impl Socket for Tampering {
    fn send(&mut self, packet: &[u8], to: SocketAddr) {
        let mut packet = packet.to_vec();
        (self.1)(&mut packet);
        self.0.send(&packet, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        self.0.receive(buffer)
    }
}

/// The two of a pair, of which one has its packets changed.
fn tampered(setup: &Setup, sender: Player, change: Change) -> Pair {
    let listening = Udp::listening("127.0.0.1:0").unwrap();
    let (joining, address) = Udp::towards(&listening.address().to_string()).unwrap();
    let [hosts, guests]: [Box<dyn Socket>; 2] = match sender {
        Player::One => [Box::new(Tampering(listening, change)), Box::new(joining)],
        Player::Two => [Box::new(listening), Box::new(Tampering(joining, change))],
    };
    let handling = vec![("repeat_delay".to_owned(), "11".to_owned())];
    let lobbies = [
        Lobby::host(hosts, setup, "Host"),
        Lobby::join(guests, address, setup.game(), "Guest", handling),
    ];
    Pair {
        computers: lobbies.map(Computer::new),
        address,
        clock: <_>::default(),
        happenings: <_>::default(),
    }
}

fn replacing(old: &'static str, new: &'static str) -> Change {
    Box::new(move |packet| {
        if let Some(at) = packet.windows(old.len()).position(|it| it == old.as_bytes()) {
            packet[at..at + old.len()].copy_from_slice(new.as_bytes());
        }
    })
}

#[test]
fn a_peers_version_name_and_options_are_checked_as_a_files_are() {
    let versus = Setup::of_mode(&glass_blocks::game(), "versus").unwrap();
    let version = env!("CARGO_PKG_VERSION");
    let other_version = "9".repeat(version.len()).leak();
    for (sender, old, new, cause) in [
        (Player::Two, version, &*other_version, "of the arcade, and the guest has 999"),
        (Player::One, "GLAS\u{1}", "GLAS\u{2}", "different versions"),
        (Player::Two, "Guest", "G\u{1b}[2J", "a name is one line"),
        (Player::One, "Host", "H\nst", "a name is one line"),
        (Player::Two, "\u{2}11", "\u{2}99", "repeat_delay must be a whole number from 0 to 30"),
        (Player::One, "level = 1", "level = 0", "level must be a whole number from 1 to 20"),
    ] {
        let mut pair = tampered(&versus, sender, replacing(old, new));
        pair.frames(30);
        let Computer::Failed(error) = &pair.computers[1] else { panic!("{new:?} was let through") };
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_option_that_is_a_file_is_never_taken_for_a_path() {
    const MAP: Tunable<glass_kit::options::Words> = Tunable::file("map", 100, |text| {
        if text.starts_with("wall") { Ok(()) } else { Err("it is not a map".to_owned()) }
    });
    let game = Game::new("maze", "Maze").mode(Mode::new("duo", |_| {}).two_players().option(MAP));
    let setup = Setup::new(&game).with("map", "wall......").unwrap();
    let mut pair = tampered(&setup, Player::One, replacing("wall......", "Cargo.toml"));
    pair.frames(30);
    let Computer::Failed(error) = &pair.computers[1] else { panic!("it was let through") };
    assert!(error.to_string().contains("the text of the file and not its name"), "{error}");
}

#[test]
fn a_port_in_use_and_a_wrong_address_each_get_a_plain_message() {
    let taken = Udp::listening("127.0.0.1:0").unwrap();
    let address = taken.address();
    assert_eq!(
        Udp::listening(&address.to_string()).err(),
        Some(NetError::PortInUse(address.port()))
    );
    for port in ["", "seven", "70000", "-1"] {
        assert!(matches!(Udp::listening(port), Err(NetError::NotAPort(_))), "{port}");
    }
    for host in ["", "127.0.0.1", "127.0.0.1:port", "127.0.0.1:0", "127.0.0.1:70000"] {
        assert!(matches!(Udp::towards(host), Err(NetError::NotAnAddress(_))), "{host}");
    }

    let (socket, _) = Udp::towards(&address.to_string()).unwrap();
    let mut guest =
        Computer::new(Lobby::join(Box::new(socket), address, toy().game(), "G", vec![]));
    for _ in 0..16 * 60 {
        guest.frame();
    }
    assert!(matches!(guest, Computer::Failed(NetError::NoAnswer(at)) if at == address));
}

#[test]
fn a_third_player_is_told_that_the_game_is_full_and_it_goes_on() {
    let mut pair = Pair::playing(&toy(), &toy(), CALM);
    let (socket, address) = Udp::towards(&pair.address.to_string()).unwrap();
    let mut third =
        Computer::new(Lobby::join(Box::new(socket), address, toy().game(), "T", vec![]));
    for _ in 0..120 {
        third.frame();
        pair.frames(1);
    }
    assert!(matches!(third, Computer::Failed(NetError::Refused(Refusal::Full))));
    assert!(pair.deck(Player::One).is_linked() && pair.deck(Player::One).head() > 110);
}

#[test]
fn a_peer_who_stalls_is_waited_for_and_then_given_up_with_the_replay_kept() {
    let mut pair = Pair::on_autopilot(&modes()[0], CALM);
    pair.frames(300);
    pair.frames_of(&[Player::One], 180);
    let state = pair.deck(Player::One).link_status().unwrap().state.clone();
    assert!(
        matches!(state, LinkState::Waiting(time) if time > Duration::from_secs(2)),
        "{state:?}"
    );

    pair.frames(300);
    assert_eq!(pair.deck(Player::One).link_status().unwrap().state, LinkState::Playing);

    pair.frames_of(&[Player::One], 11 * 60);
    assert_eq!(ending(&pair.happenings[0]), Some(LinkEnd::Silent));
    let deck = pair.deck(Player::One);
    assert!(deck.seat() == Seat::Spectator && deck.replay().ticks() > 580);

    pair.frames(11 * 60);
    assert!(!pair.deck(Player::Two).is_linked());
}

#[test]
fn a_difference_stops_both_sides_and_each_can_show_the_others_checksum() {
    // No autopilot taps, so the two pass for the same until a player does.
    let mut pair = Pair::playing(&toy(), &toy_with("toy", 1, 2), STORM);
    pair.frames(130);
    pair.deck(Player::One).make(Gesture::Press(TAP));
    pair.frames(150);
    let Some(LinkEnd::Differs { tick, own, theirs }) = ending(&pair.happenings[0]) else {
        panic!("{:?}", pair.happenings[0]);
    };
    assert_eq!(tick, 180);
    let mirrored = LinkEnd::Differs { tick, own: theirs, theirs: own };
    assert_eq!(ending(&pair.happenings[1]), Some(mirrored));

    let as_they_saw_it = pair.deck(Player::One).replay().ending_with(tick, theirs);
    assert_eq!(as_they_saw_it.to_string(), pair.deck(Player::Two).replay().to_string());
    let mut run = Run::of(as_they_saw_it);
    run.seek(tick);
    assert_eq!(run.mismatch().map(|mismatch| mismatch.tick), Some(tick));
}

#[test]
fn rules_that_no_snapshot_can_copy_end_the_game_with_that_cause() {
    let count = |mut ticks: Local<u64>, mut score: ResMut<Score>| {
        *ticks += 1;
        score.points = *ticks;
    };
    let mode = Mode::new("duo", move |rules| _ = rules.tick(count)).two_players();
    let setup = Setup::new(&Game::new("leaky", "Leaky").actions(&[TAP]).mode(mode));
    let mut pair = Pair::playing(&setup, &setup, STORM);
    pair.frames(300);
    pair.deck(Player::Two).make_for(Player::Two, Gesture::Press(TAP));
    pair.frames(150);
    assert_eq!(ending(&pair.happenings[0]), Some(LinkEnd::CannotRollBack));
}

#[test]
fn garbage_and_oversized_or_repeated_packets_neither_stop_a_game_nor_take_memory() {
    let overheard = Arc::new(Mutex::new(Vec::new()));
    let tape = overheard.clone();
    let keep_the_first = move |packet: &mut Vec<u8>| {
        let mut tape = tape.lock().unwrap();
        if tape.len() < 100 {
            tape.push(packet.clone());
        }
    };
    let mut pair = tampered(&toy(), Player::Two, Box::new(keep_the_first));
    let stranger = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut random = Random::new(1);
    let mut pester = |pair: &mut Pair, frames: u32| {
        for _ in 0..frames {
            for _ in 0..4 {
                let length = [0, 5, 40, 300, 5000][random.below(5) as usize];
                let noise: Vec<_> = (0..length).map(|_| random.bits() as u8).collect();
                let header: &[u8] = if random.chance(0.7) { b"GLAS\x01" } else { b"" };
                stranger.send_to(&[header, &noise].concat(), pair.address).unwrap();
            }
            let tape = overheard.lock().unwrap().clone();
            if let Some(old) = tape.get(random.below(100) as usize).filter(|_| tape.len() == 100) {
                stranger.send_to(old, pair.address).unwrap();
            }
            pair.frames(1);
        }
    };
    pester(&mut pair, 600);
    let quiet = allocation_counter::measure(|| pair.frames(1800));
    let pestered = allocation_counter::measure(|| pester(&mut pair, 1800));
    assert!(pestered.bytes_current < quiet.bytes_current + 50_000, "{pestered:?}");
    assert!(pair.deck(Player::One).link_status().unwrap().agreed > 4000);
}

#[test]
fn a_peer_whose_packets_are_mangled_can_end_the_game_but_never_crash_it() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let mangle = move |packet: &mut Vec<u8>| {
            // Past the header and the token, so that it is taken for the peer's own.
            while packet.len() > 12 && random.chance(0.3) {
                let at = 11 + random.below(packet.len() as u32 - 11) as usize;
                packet[at] = [0, 1, 0x7f, 0xff, random.bits() as u8][random.below(5) as usize];
            }
        };
        let mut pair = tampered(&toy(), Player::BOTH[seed as usize % 2], Box::new(mangle));
        let used = allocation_counter::measure(|| pair.frames(600));
        assert!(used.bytes_max < 4 << 20, "seed {seed}: {used:?}");
    }
}

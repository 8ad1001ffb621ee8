use glass_kit::{
    Games,
    cue::Cue,
    deck::{Deck, Motion, Seat},
    replay::{Replay, Run},
};

use super::{wire::*, *};

const TEN_MINUTES: u32 = 10 * 60 * 60;

fn words(deck: &mut Deck) -> Vec<String> {
    let frame = deck.frame(deck.simulation().blank()).unwrap();
    frame.canvas.texts().map(|(text, ..)| text.to_owned()).collect()
}

fn tap(deck: &mut Deck, player: Player) {
    deck.make_for(player, Gesture::Press(TAP));
    deck.make_for(player, Gesture::Release(TAP));
}

#[test]
fn ten_minutes_of_each_mode_in_a_storm_end_with_the_same_replay_on_both_sides() {
    assert_eq!(modes().len(), 3);
    for setup in modes() {
        let name = setup.mode().name();
        let mut pair = Pair::on_autopilot(&setup.clone().seeded(3), STORM);
        while pair.deck(Player::One).head() < TEN_MINUTES {
            pair.frames(60);
            assert_eq!(pair.happenings.each_ref().map(|it| ending(it)), [None; 2], "{name}");
            pair.happenings = Default::default();
        }
        let status = pair.deck(Player::One).link_status().unwrap().clone();
        assert!(status.rollbacks > 1000 && status.agreed > TEN_MINUTES - 180, "{name}: {status:?}");

        let hosts = pair.deck(Player::One).replay();
        pair.deck(Player::One).restart(&setup);
        pair.frames(60);
        assert_eq!(ending(&pair.happenings[1]), Some(LinkEnd::Left(hosts.ticks())), "{name}");
        assert!(pair.deck(Player::Two).replay().to_string() == hosts.to_string(), "{name}");

        let games = Games::from_iter([setup.game().clone()]);
        let mut run = Run::of(Replay::parse(hosts.to_string(), &games).unwrap());
        run.seek(run.end());
        assert_eq!(run.mismatch(), None, "{name}");
    }
}

#[test]
fn the_hosts_mode_seed_and_options_hold_but_for_each_players_handling() {
    let versus = Setup::of_mode(&glass_blocks::game(), "versus").unwrap();
    let hosts = versus.seeded(77).with("level", 5).unwrap().with("repeat_delay", 4).unwrap();
    let guests =
        Setup::new(hosts.game()).with("level", 9).unwrap().with("repeat_delay", 7).unwrap();
    let mut pair = Pair::playing(&hosts, &guests, STORM);
    let agreed = hosts.with("player2.repeat_delay", 7).unwrap();
    for player in Player::BOTH {
        assert_eq!(*pair.deck(player).simulation().setup(), agreed);
        assert_eq!(pair.deck(player).link_status().unwrap().names, ["Host", "Guest"]);
    }
}

#[test]
fn a_players_own_press_is_on_show_within_three_ticks() {
    let mut pair = Pair::playing(&toy(), &toy(), Weather { loss: 0.0, jitter_ms: 0, ..STORM });
    pair.frames(300);
    for points in 1..=20 {
        tap(pair.deck(Player::Two), Player::Two);
        pair.frames(3);
        assert_eq!(words(pair.deck(Player::Two)), [format!("{points} points")]);
        pair.frames(7);
    }
}

#[test]
fn no_rollback_repeats_a_sound_or_leaves_one_over() {
    let mut pair = Pair::playing(&toy(), &toy(), STORM);
    for _ in 0..50 {
        for player in Player::BOTH {
            tap(pair.deck(player), player);
            pair.frames(4);
        }
    }
    pair.deck(Player::One).make(Gesture::Press(HUM));
    pair.frames(30);
    pair.deck(Player::One).make(Gesture::Release(HUM));
    pair.frames(60);

    let mut run = Run::of(pair.deck(Player::Two).replay());
    let mut due = Vec::new();
    while run.now() < run.end() {
        run.tick();
        let cues = run.simulation().cues().iter();
        due.extend(cues.filter(|cue| matches!(cue, Cue::Play(_) | Cue::Hum(_))).cloned());
    }
    let heard = pair.happenings[1].iter().filter(|it| matches!(it, Happening::Cue(_)));
    assert!(heard.cloned().eq(due.iter().cloned().map(Happening::Cue)));
    assert!(due.len() > 120 && pair.deck(Player::Two).link_status().unwrap().rollbacks > 30);
}

#[test]
fn no_rollback_doubles_a_spark_or_leaves_one_behind() {
    let mut pair = Pair::playing(&toy(), &toy(), Weather { loss: 0.0, jitter_ms: 0, ..STORM });
    pair.frames(300);
    pair.deck(Player::One).make(Gesture::Press(HUM));
    pair.frames(10);
    pair.deck(Player::One).make(Gesture::Release(HUM));
    let mut floats = Vec::new();
    for _ in 0..25 {
        pair.frames(1);
        floats.push(words(pair.deck(Player::Two)).iter().filter(|it| *it == "hum").count());
    }
    // The guest guesses that the key is still down, and takes those floats back.
    assert!(floats.iter().any(|count| *count > 10), "{floats:?}");
    assert_eq!(floats.last(), Some(&10), "{floats:?}");
}

#[test]
fn neither_player_can_hold_wind_retune_or_play_the_others_seat() {
    let setup = Setup::of_mode(&glass_blocks::game(), "versus").unwrap();
    let mut pair = Pair::playing(&setup, &setup, CALM);
    pair.frames(30);
    let deck = pair.deck(Player::Two);
    let before = deck.head();
    deck.hold();
    deck.move_head(1);
    deck.set_speed(0.25);
    deck.step(&Default::default);
    assert!(deck.retune("level", 9).is_err());
    deck.make_for(Player::One, Gesture::Press(setup.actions()[0]));
    pair.frames(60);
    let deck = pair.deck(Player::Two);
    assert_eq!((deck.motion(), deck.seat()), (Motion::Running, Seat::Player));
    assert!(deck.head() >= before + 58 && !deck.replay().is_played());
}

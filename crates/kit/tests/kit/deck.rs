use std::{cell::Cell, time::Duration};

use glass_kit::{
    deck::{Deck, Happening, Motion, Seat},
    prelude::*,
    replay::Run,
};

use crate::toy::{LAMP, STEP, game};

const FRAME: Duration = Duration::from_nanos(16_666_667);

/// A machine so quick that no budget runs out.
fn instant() -> Duration {
    Duration::ZERO
}

fn seated() -> Deck {
    let mut deck = Deck::new(Run::new(&Setup::new(&game()).seeded(3)), Seat::Player);
    deck.advance(Duration::ZERO, &instant);
    deck
}

/// Lets frames pass, and returns the tick that the last one's picture shows.
pub fn frames(deck: &mut Deck, count: u32) -> Option<u32> {
    (0..count).fold(None, |_, _| {
        deck.advance(FRAME, &instant);
        shown(deck)
    })
}

fn shown(deck: &mut Deck) -> Option<u32> {
    let frame = deck.frame(deck.simulation().blank())?;
    frame.canvas.texts().next()?.0.parse().ok()
}

fn tap(deck: &mut Deck, action: Action) {
    deck.make(Gesture::Press(action));
    deck.make(Gesture::Release(action));
}

pub fn run_until(deck: &mut Deck, tick: u32) {
    while deck.head() < tick {
        frames(deck, 1);
    }
}

#[test]
fn a_tap_acts_once_in_a_frame_with_no_tick_or_with_three() {
    for length in [FRAME / 4, FRAME * 3] {
        let mut deck = seated();
        tap(&mut deck, LAMP);
        for _ in 0..8 {
            drop(deck.advance(length, &instant));
        }
        let changes: Vec<_> = deck.journal().log().lines().map(|line| &line.text).collect();
        assert_eq!(changes, ["lamp: Off → On"]);
    }
}

#[test]
fn a_tap_counts_in_the_very_first_frame_after_a_rewind() {
    let mut deck = seated();
    run_until(&mut deck, 50);
    deck.move_head(20);
    deck.resume();
    while deck.motion() != Motion::Running {
        frames(&mut deck, 1);
    }
    tap(&mut deck, LAMP);
    frames(&mut deck, 3);
    assert_eq!(deck.simulation().score().points, 1);
}

#[test]
fn the_last_ten_seconds_show_at_once_within_a_bounded_history() {
    let mut deck = seated();
    frames(&mut deck, 2000);
    deck.hold();
    for tick in (1400..2000).rev() {
        deck.move_head(tick);
        assert!(frames(&mut deck, 1).is_some_and(|shown| tick - shown < 6), "at {tick}");
        assert_eq!(deck.simulation().now(), 2000, "no seek while the head is moving");
    }
    assert!((10 << 20..=24 << 20).contains(&deck.history_bytes()), "{}", deck.history_bytes());
    assert_eq!(frames(&mut deck, 1), Some(1400));
    assert_eq!(deck.simulation().now(), 1400);
}

#[test]
fn resuming_in_the_past_counts_down_and_equals_straight_play_but_is_practice() {
    let mut straight = seated();
    let mut rewound = seated();
    for deck in [&mut straight, &mut rewound] {
        deck.make(Gesture::Press(STEP));
        run_until(deck, 100);
    }
    tap(&mut rewound, LAMP);
    run_until(&mut rewound, 900);
    rewound.hold();
    rewound.move_head(100);
    rewound.resume();
    frames(&mut rewound, 60);
    assert!(matches!(rewound.motion(), Motion::Counting(_)) && rewound.head() == 100);

    for deck in [&mut straight, &mut rewound] {
        run_until(deck, 200);
    }
    assert_eq!(rewound.replay(), straight.replay());
    assert_eq!(rewound.journal().marks(), [0; 0]);
    assert_eq!((straight.is_practice(), rewound.is_practice()), (false, true));
}

#[test]
fn slowing_stepping_and_retuning_are_practice_and_a_pause_or_a_look_back_is_not() {
    let cases: [(fn(&mut Deck), bool); 6] = [
        (|deck| deck.set_speed(0.5), true),
        (|deck| deck.step(&instant), true),
        (|deck| deck.retune("stride", 2).unwrap(), true),
        (|deck| deck.set_speed(2.0), false),
        (Deck::hold, false),
        (|deck| [3, u32::MAX].into_iter().for_each(|tick| deck.move_head(tick)), false),
    ];
    for (index, (meddle, practice)) in cases.into_iter().enumerate() {
        let mut deck = seated();
        frames(&mut deck, 10);
        meddle(&mut deck);
        deck.resume();
        run_until(&mut deck, 30);
        assert_eq!(deck.is_practice(), practice, "case {index}");
    }
}

#[test]
fn a_tap_while_time_is_held_waits_for_the_next_tick_and_what_is_let_go_does_not_stay_held() {
    let mut deck = seated();
    deck.make(Gesture::Press(STEP));
    frames(&mut deck, 2);
    deck.hold();
    deck.make(Gesture::Release(STEP));
    tap(&mut deck, LAMP);
    deck.step(&instant);
    let gestures = [Gesture::Release(STEP), Gesture::Press(LAMP), Gesture::Release(LAMP)];
    assert_eq!(deck.simulation().input().gestures(), gestures);
}

#[test]
fn a_replay_watched_twice_or_at_eight_times_gives_the_same_checksum_and_marks() {
    let mut played = seated();
    played.make(Gesture::Press(STEP));
    run_until(&mut played, 50);
    tap(&mut played, LAMP);
    run_until(&mut played, 333);

    let mut watched = Deck::new(Run::of(played.replay()), Seat::Spectator);
    frames(&mut watched, 2);
    assert_eq!(watched.journal().marks(), [51], "marked before the head gets there");
    for speed in [1.0, 8.0] {
        watched.set_speed(speed);
        frames(&mut watched, (345.0 / speed) as u32 + 4);
        assert_eq!((watched.head(), watched.motion()), (333, Motion::Held));
        assert_eq!(watched.simulation_mut().checksum(), played.simulation_mut().checksum());
        watched.resume();
    }
}

#[test]
fn a_slow_machine_slows_the_game_and_a_slow_seek_shows_progress_and_can_be_cancelled() {
    let time = Cell::new(Duration::ZERO);
    let slow = || time.replace(time.get() + Duration::from_millis(13));
    let mut deck = seated();
    deck.advance(FRAME * 5, &slow);
    assert_eq!(deck.head(), 1);

    run_until(&mut deck, 900);
    deck.hold();
    deck.move_head(100);
    for _ in 0..5 {
        drop(deck.advance(FRAME, &slow));
    }
    assert_eq!(deck.progress(), Some(0.2));
    deck.cancel_seek();
    frames(&mut deck, 1);
    assert_eq!((deck.progress(), shown(&mut deck)), (None, Some(900)));
}

#[test]
fn the_end_of_a_round_is_told_once() {
    let mut deck = seated();
    deck.make(Gesture::Press(STEP));
    let told = (0..20).flat_map(|_| {
        tap(&mut deck, LAMP);
        deck.advance(FRAME, &instant)
    });
    let told: Vec<_> = told.filter(|it| !matches!(it, Happening::Change(_))).collect();
    let [Happening::RoundOver(_), Happening::Milestone(standing)] = &told[..] else { panic!() };
    assert_eq!((standing.score.points, standing.score.outcome), (1, Some(Outcome::Lost)));
}

use std::time::Duration;

use bevy_ecs::prelude::*;
use glass_kit::{
    Games, Player, Skill,
    deck::{Deck, Seat},
    prelude::*,
    replay::{Replay, ReplayError, Run},
    suite::{self, SyncTest},
};

use crate::{deck::run_until, toy::STEP};

const STRIDE: Tunable<u32> = Tunable::whole("stride", 1, 1, 9).handling("Stride");
const SLOPE: Tunable<u32> = Tunable::whole("slope", 0, 0, 9);

const RACE: &str = r#"format = 1
game = "race"
mode = "pair"
ticks = 20
input = [
  { tick = 1, press = "step" },
  { tick = 4, release = "step" },
  { tick = 11, player = 2, press = "step" },
  { tick = 16, player = 2, set = { stride = 7 } },
]

[options]
stride = 2

[options.player2]
stride = 5
"#;

#[derive(Resource, Clone, Debug, Default, serde::Serialize)]
struct Distances([u32; 2]);

fn walk(input: Res<Input>, options: Res<Options>, mut distances: ResMut<Distances>) {
    for player in Player::BOTH {
        if input.of(player).active(STEP) {
            distances.0[player] += options.of(player).get(STRIDE);
        }
    }
}

fn race() -> Game {
    let rules = |rules: &mut Rules| {
        rules.state(Distances::default()).tick(walk);
        rules.autopilot(|InMut(hands): InMut<Hands>| hands.tap(STEP));
    };
    let mode = |name| Mode::new(name, rules).option(STRIDE).option(SLOPE);
    Game::new("race", "Race").actions(&[STEP]).mode(mode("pair").two_players()).mode(mode("solo"))
}

fn read(text: &str) -> Result<Replay, ReplayError> {
    Replay::parse(text, &Games::from_iter([race()]))
}

fn distances(simulation: &Simulation) -> [u32; 2] {
    simulation.world().resource::<Distances>().0
}

fn played(replay: Replay) -> Run {
    let mut run = Run::of(replay);
    run.seek(run.end());
    run
}

#[test]
fn each_event_and_each_option_of_handling_reaches_only_its_own_player() {
    let run = played(read(RACE).unwrap());
    assert_eq!(distances(run.simulation()), [3 * 2, 5 * 5 + 5 * 7]);
}

#[test]
fn a_recording_of_two_is_read_back_whole() {
    let replay = played(read(RACE).unwrap()).replay();
    let text = replay.to_string();
    assert!(text.contains("{ tick = 11, player = 2, press") && !text.contains("player = 1"));
    assert_eq!(read(&text), Ok(replay.clone()));
    assert_eq!(SyncTest::run(&replay), Ok(()));
    assert_eq!(suite::check(&race()), Ok(()));
}

#[test]
fn a_file_of_two_as_people_type_it_gives_the_clean_result() {
    for text in [
        RACE.to_uppercase(),
        RACE.replace("player = 2", "player = 2.0"),
        RACE.replace("tick = 1,", "tick = 1, player = 1,"),
        RACE.replace("\n[options.player2]\n", "player2."),
    ] {
        assert_eq!(read(&text), read(RACE), "{text}");
    }
}

#[test]
fn a_seat_or_an_option_that_is_not_there_is_named_with_its_place() {
    let solo = RACE.replace("pair", "solo").replace("[options.player2]\nstride = 5", "");
    for (text, place, cause) in [
        (RACE.replace("11, player = 2", "11, player = 3"), "line 8", "from 1 to 2"),
        (solo, "line 8", "mode solo has only one player"),
        (RACE.replace("stride = 5", "slope = 5"), "line 16", "valid: stride"),
        (RACE.replace("stride = 7", "slope = 7"), "line 9", "valid: stride"),
        (RACE.replace("stride = 5", "stride = 50"), "line 16", "to 9"),
    ] {
        let message = read(&text).unwrap_err().to_string();
        assert!(message.contains(place) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_file_of_one_player_says_nothing_of_a_second() {
    let mut run = Run::new(&Setup::of_mode(&race(), "solo").unwrap());
    run.simulation_mut().tap(STEP);
    run.tick();
    assert!(!run.replay().to_string().contains("player"));
    assert_eq!(distances(run.simulation()), [1, 0]);
}

#[test]
fn the_computer_plays_its_seat_by_recorded_input_and_nobody_else_can() {
    let distance_of = |skill| {
        let mut deck = Deck::new(Run::new(&Setup::new(&race())), Seat::Player);
        deck.advance(Duration::ZERO, &|| Duration::ZERO);
        deck.seat_computer(Player::Two, Some(skill));
        deck.make_for(Player::Two, Gesture::Press(STEP));
        run_until(&mut deck, 900);
        let [first, second] = distances(deck.simulation());
        assert_eq!(distances(played(deck.replay()).simulation()), [first, second]);
        assert_eq!(first, 0);
        second
    };
    let [novice, regular, expert] = Skill::ALL.map(distance_of);
    assert!(0 < novice && novice < regular && regular < expert, "{novice} {regular} {expert}");
}

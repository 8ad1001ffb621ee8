//! The log, causes, breakpoints and the anatomy of a tick, on a gun that shoots at a wall.

use bevy_ecs::prelude::*;
use glass_kit::{
    debug::{Breakpoint, Field, Filter, Line, LineKind, Relation, Subject},
    deck::{Deck, Direction, Motion, Search, Seat, Study},
    prelude::*,
    replay::Run,
};
use serde::Serialize;

use crate::deck::{frames, run_until};

const FIRE: Action = Action::new("fire", "Fire", &[Key(KeyCode::Space)]);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wall {
    Whole,
    Cracked,
}

impl MachineState for Wall {
    type Signal = ();
}

const WALL: Table<Wall> = Table::new("wall", Wall::Whole, &[(Wall::Whole, (), Wall::Cracked)])
    .timed(&[(Wall::Cracked, 5, Wall::Whole)]);

#[derive(Message, Clone, Debug)]
struct AddShot;

#[derive(Message, Clone, Debug)]
struct Hit(Entity);

#[derive(Component, Clone, Debug, Serialize)]
struct Shot;

fn fire(input: Res<Input>, mut shots: MessageWriter<AddShot>) {
    if input.pressed(FIRE) {
        shots.write(AddShot);
    }
}

/// It comes before `fire`, so it reads what that sent in the last tick.
fn add_shots(mut commands: Commands, mut shots: MessageReader<AddShot>) {
    for _ in shots.read() {
        commands.spawn((Shot, Position::default()));
    }
}

fn fly(
    mut commands: Commands,
    mut shots: Query<(Entity, &mut Position), With<Shot>>,
    wall: Single<Entity, With<Machine<Wall>>>,
    mut hits: MessageWriter<Hit>,
) {
    for (shot, mut at) in &mut shots {
        at.x += 1.0;
        if at.x == 10.0 {
            commands.entity(shot).despawn();
            hits.write(Hit(*wall));
        }
    }
}

fn crack(mut hits: MessageReader<Hit>, mut walls: Query<&mut Machine<Wall>>) {
    for hit in hits.read() {
        walls.get_mut(hit.0).unwrap().signal(());
    }
}

fn reward(_: In<Entity>, mut score: ResMut<Score>) {
    score.points += 5;
}

fn game() -> Game {
    let mode = Mode::new("range", |rules| {
        rules
            .machine(WALL)
            .message::<AddShot>()
            .message::<Hit>()
            .track::<Shot>()
            .track::<Position>();
        rules.setup(|mut commands: Commands| {
            _ = commands.spawn((Name::new("Wall"), Machine::new(WALL)))
        });
        rules.tick((add_shots, fire, fly, crack)).on_object_enter(Wall::Cracked, reward);
    });
    Game::new("gun", "Gun").actions(&[FIRE]).source(sources![self]).mode(mode)
}

/// Shots are fired in ticks 101, 401 and 701, with the inspector closed, and hit ten ticks later.
fn played() -> Deck {
    let mut deck = Deck::new(Run::new(&Setup::new(&game())), Seat::Player);
    for tick in [100, 400, 700] {
        run_until(&mut deck, tick);
        shoot(&mut deck);
    }
    run_until(&mut deck, 900);
    deck.hold();
    deck.inspect(true);
    frames(&mut deck, 1);
    deck
}

fn shoot(deck: &mut Deck) {
    deck.make(Gesture::Press(FIRE));
    deck.make(Gesture::Release(FIRE));
}

fn lines(deck: &Deck, filter: &Filter) -> Vec<String> {
    deck.journal().log().lines().filter(|line| filter.passes(line)).map(Line::to_string).collect()
}

fn last_line(deck: &Deck, kind: LineKind) -> &Line {
    deck.journal().log().lines().rfind(|line| line.kind == kind).unwrap()
}

fn hits(deck: &mut Deck, breakpoint: Breakpoint) -> Vec<u32> {
    deck.study(Study { breakpoints: vec![breakpoint], ..Study::default() });
    frames(deck, 1);
    deck.findings().hits().keys().copied().collect()
}

fn points() -> Field {
    Field { subject: Subject::Resource("Score".into()), path: "Score.points".into() }
}

#[test]
fn the_log_has_all_of_a_run_that_nobody_watched_and_can_be_filtered() {
    let deck = played();
    assert_eq!(
        lines(&deck, &Filter::default())[..10],
        [
            "tick 101: Fire is pressed",
            "tick 101: Fire is let go",
            "tick 101: fire ⇒ add_shots · AddShot",
            "tick 102: add_shots spawns Shot #2",
            "tick 111: fly removes Shot #2",
            "tick 111: fly ⇒ crack · Hit(Wall #1)",
            "tick 111: Wall #1 · wall: Whole → Cracked",
            "tick 111: reward · score 0 → 5",
            "tick 116: Wall #1 · wall: Cracked → Whole",
            "tick 401: Fire is pressed",
        ]
    );
    let object = last_line(&deck, LineKind::Spawn).objects.first().copied();
    assert_eq!(lines(&deck, &Filter { object, ..Filter::default() }).len(), 2);
    let words = Filter { words: " SHOT ".into(), hidden: vec![LineKind::Message], object: None };
    assert_eq!(lines(&deck, &words).len(), 6);
}

#[test]
fn points_lead_back_to_the_key_and_a_timer_leads_to_nothing() {
    let deck = played();
    let log = deck.journal().log();
    let chain = log.chain(last_line(&deck, LineKind::Score).place);
    let chain: Vec<_> =
        chain.iter().map(|it| (it.is_followed, it.relation, it.line.to_string())).collect();
    let expected = [
        (true, Relation::Entered, "tick 711: Wall #1 · wall: Whole → Cracked"),
        (true, Relation::Read, "tick 711: fly ⇒ crack · Hit(Wall #1)"),
        (false, Relation::Removed, "tick 711: fly removes Shot #4"),
        (true, Relation::Made, "tick 702: add_shots spawns Shot #4"),
        (true, Relation::Read, "tick 701: fire ⇒ add_shots · AddShot"),
        (true, Relation::Saw, "tick 701: Fire is pressed"),
    ];
    assert_eq!(
        chain,
        expected.map(|(followed, relation, text)| (followed, relation, text.to_owned()))
    );
    assert_eq!(log.chain(last_line(&deck, LineKind::Change).place), []);
}

#[test]
fn each_kind_of_breakpoint_finds_its_ticks() {
    let mut deck = played();
    let chart = deck.simulation().machines()[0].chart.clone();
    let shot = last_line(&deck, LineKind::Spawn).objects[0];
    let x = Field { subject: Subject::Object(shot), path: "Position.x".into() };
    assert_eq!(hits(&mut deck, Breakpoint::Enters(chart.clone(), 1)), [111, 411, 711]);
    assert_eq!(hits(&mut deck, Breakpoint::Takes(chart, 1)), [116, 416, 716]);
    assert_eq!(hits(&mut deck, Breakpoint::Sent("AddShot".into())), [101, 401, 701]);
    assert_eq!(hits(&mut deck, Breakpoint::Spawned("Shot".into())), [102, 402, 702]);
    assert_eq!(hits(&mut deck, Breakpoint::Despawned("Shot".into())), [111, 411, 711]);
    assert_eq!(hits(&mut deck, Breakpoint::ComesOrGoes(shot, String::new())), [702, 711]);
    assert_eq!(hits(&mut deck, Breakpoint::Changes(points(), String::new())), [111, 411, 711]);
    assert_eq!(hits(&mut deck, Breakpoint::Passes(x, String::new(), 3.5)), [705]);
}

#[test]
fn the_head_goes_from_hit_to_hit_both_ways_and_play_stops_at_the_next() {
    let mut deck = played();
    deck.study(Study { breakpoints: vec![Breakpoint::Sent("Hit".into())], ..Study::default() });
    let mut go = |direction| {
        deck.go_to_hit(direction);
        frames(&mut deck, 4);
        (deck.simulation().now(), deck.search())
    };
    assert_eq!([Direction::Back; 3].map(&mut go), [(711, None), (411, None), (111, None)]);
    assert_eq!(go(Direction::Back), (111, Some(Search::Failed(Direction::Back, 111))));
    assert_eq!([Direction::On; 3].map(&mut go), [(411, None), (711, None), (900, None)]);
    run_until(&mut deck, 910);
    shoot(&mut deck);
    frames(&mut deck, 60);
    assert_eq!((deck.head(), deck.motion(), deck.is_practice()), (921, Motion::Held, false));

    deck.inspect(false);
    deck.resume();
    run_until(&mut deck, 930);
    shoot(&mut deck);
    frames(&mut deck, 60);
    assert_eq!(deck.head(), 990, "nothing stops a game whose inspector is closed");
}

#[test]
fn a_tick_is_taken_apart_a_system_at_a_time_and_a_number_is_plotted_over_all_ticks() {
    let mut deck = played();
    deck.study(Study { dissects: true, plotted: Some(points()), ..Study::default() });
    deck.move_head(411);
    frames(&mut deck, 3);
    let systems = deck.simulation().systems();
    let mut changes = Vec::new();
    for step in &deck.findings().anatomy().unwrap().steps {
        let by = step.system.map_or("kit", |system| &systems[system]);
        for it in &step.changes {
            changes.push(format!("{by}: {} {}", it.field.path, it.after.as_deref().unwrap()));
        }
    }
    let expected = [
        "kit: Machine<Wall>.age 295",
        "crack: Machine<Wall>.state Cracked",
        "crack: Machine<Wall>.age 0",
        "reward: Score.points 10",
    ];
    assert_eq!(changes, expected);
    let series = deck.findings().series();
    assert_eq!([110, 111, 410, 900].map(|tick| series[tick]), [0.0, 5.0, 5.0, 15.0]);
}

#[test]
fn what_was_found_of_a_future_that_is_given_up_is_forgotten() {
    let mut deck = played();
    hits(&mut deck, Breakpoint::Sent("Hit".into()));
    deck.move_head(300);
    deck.resume();
    run_until(&mut deck, 800);
    assert_eq!(deck.findings().hits().keys().collect::<Vec<_>>(), [&111]);
    assert_eq!(last_line(&deck, LineKind::Spawn).place.tick, 102);
}

#[test]
fn a_system_tells_what_it_touches_and_shows_its_own_text() {
    let gun = Simulation::new(&Setup::new(&game()));
    let system = gun.system(0).unwrap();
    assert_eq!(
        (system.reads, system.writes),
        (vec!["AddShot messages".to_owned()], vec!["Commands".to_owned()])
    );
    let lines = system.source.unwrap().lines;
    assert!(lines[0].starts_with("/// It comes before") && lines[1].starts_with("fn add_shots("));
    assert_eq!(lines.len(), 6);
}

//! Snapshots, and the sync test that finds what they miss.

use bevy_ecs::{entity::MapEntities, prelude::*};
use glass_kit::{
    Mistake,
    deck::{Deck, Seat},
    prelude::*,
    replay::{Replay, Run},
    suite::{Desync, SyncTest},
};
use serde::Serialize;

use crate::deck::{frames, run_until};

const A: Action = Action::new("a", "A", &[Key(KeyCode::KeyA)]);
const B: Action = Action::new("b", "B", &[Key(KeyCode::KeyB)]);

#[derive(Component, Clone, Debug, Serialize)]
struct Bug(u32);

#[derive(Resource, Clone, Debug, Default, Serialize)]
struct Sum(u64);

fn setup_of(rules: fn(&mut Rules)) -> Setup {
    let mode = Mode::new("plain", move |declared| {
        declared.track::<Bug>().state(Sum::default()).add(rules);
    });
    Setup::new(&Game::new("bugs", "Bugs").actions(&[A, B]).mode(mode))
}

/// A is tapped in every third tick from 12, and B in every seventh from 35.
fn recorded(rules: fn(&mut Rules)) -> Replay {
    let mut run = Run::new(&setup_of(rules));
    for tick in 1..=200 {
        for (action, first, every) in [(A, 12, 3), (B, 35, 7)] {
            if tick >= first && tick % every == 0 {
                run.simulation_mut().tap(action);
            }
        }
        run.tick();
    }
    run.replay()
}

fn sync_test(rules: fn(&mut Rules)) -> Result<(), Desync> {
    SyncTest::run(&recorded(rules))
}

fn fault_in(rules: fn(&mut Rules)) -> (u32, String) {
    let desync = sync_test(rules).unwrap_err();
    (desync.tick, desync.what)
}

/// A spawns a bug, and B removes the first that a query meets.
fn breed(
    mut commands: Commands,
    bugs: Query<Entity, With<Bug>>,
    input: Res<Input>,
    tick: Res<Tick>,
) {
    if input.pressed(A) {
        commands.spawn(Bug(tick.0));
    }
    if let Some(first) = bugs.iter().next().filter(|_| input.pressed(B)) {
        commands.entity(first).despawn();
    }
}

/// The sum depends on the order of the rows.
fn stir(bugs: Query<&Bug>, mut sum: ResMut<Sum>) {
    for bug in &bugs {
        sum.0 = sum.0.wrapping_mul(31).wrapping_add(bug.0.into());
    }
}

#[test]
fn rows_come_back_in_their_order_with_their_markers_and_sparse_components() {
    #[derive(Component)]
    struct Marker;
    #[derive(Component, Clone, Debug)]
    #[component(storage = "SparseSet", immutable)]
    struct Rare(#[expect(dead_code, reason = "only `Debug` reads it")] u32);
    fn mark(
        mut commands: Commands,
        bugs: Query<(Entity, &Bug), Without<Marker>>,
        input: Res<Input>,
    ) {
        for (entity, bug) in bugs.iter().filter(|_| input.pressed(A)) {
            commands.entity(entity).insert((Marker, Rare(bug.0)));
        }
    }
    assert_eq!(sync_test(|rules| _ = rules.show::<Rare>().tick((mark, breed, stir))), Ok(()));
}

#[test]
fn an_object_keeps_its_number_through_a_rewind_and_its_entity_if_it_never_left() {
    let mut bugs = Simulation::new(&setup_of(|rules| _ = rules.tick(breed)));
    for _ in 0..3 {
        bugs.tap(A);
        bugs.tick();
    }
    let all = |bugs: &mut Simulation| -> Vec<_> {
        let mut query = bugs.world_mut().query_filtered::<Entity, With<Bug>>();
        query.iter(bugs.world()).map(|entity| (bugs.label(entity), entity)).collect()
    };
    let before = all(&mut bugs);
    let snapshot = bugs.snapshot().unwrap();
    bugs.tap(B);
    bugs.tap(A);
    bugs.tick();
    bugs.restore(&snapshot);
    let after = all(&mut bugs);
    assert_eq!(
        after.iter().map(|(label, _)| label).collect::<Vec<_>>(),
        ["Bug #1", "Bug #2", "Bug #3"]
    );
    assert!(after[0].1 != before[0].1 && after[1..] == before[1..]);
}

#[test]
fn an_object_that_takes_the_row_of_another_in_a_crowd_has_its_number_in_that_tick() {
    let mut bugs = Simulation::new(&setup_of(|rules| {
        rules.tick(breed).setup(|mut commands: Commands| commands.spawn_batch((0..3000).map(Bug)));
    }));
    bugs.tap(A);
    bugs.tap(B);
    bugs.tick();
    assert_eq!(bugs.search("#3001", 10).found[0].1, "Bug #3001");
}

#[test]
fn a_message_sent_late_in_a_tick_reaches_each_reader_once() {
    #[derive(Message, Clone, Debug, MapEntities)]
    struct Seen(#[entities] Entity);
    fn see(bugs: Query<Entity, With<Bug>>, mut seen: MessageWriter<Seen>) {
        seen.write_batch(bugs.iter().map(Seen));
    }
    fn count(mut seen: MessageReader<Seen>, bugs: Query<&Bug>, mut sum: ResMut<Sum>) {
        for bug in seen.read().filter_map(|seen| bugs.get(seen.0).ok()) {
            sum.0 = sum.0.wrapping_mul(7).wrapping_add(bug.0.into());
        }
    }
    let rules = |rules: &mut Rules| {
        let now_and_then = |tick: Res<Tick>| tick.0.is_multiple_of(3);
        rules.message_with_entities::<Seen>();
        rules.tick((
            count,
            count.run_if(now_and_then),
            breed,
            see,
            count,
            stir.run_if(on_message::<Seen>),
        ));
    };
    assert_eq!(sync_test(rules), Ok(()));
}

#[test]
fn added_and_changed_see_what_they_would_have_and_a_resource_comes_and_goes() {
    #[derive(Resource, Clone, Debug)]
    struct Visitor;
    fn notice(
        new: Query<(), Added<Bug>>,
        changed: Query<(), Changed<Bug>>,
        visitor: Option<Res<Visitor>>,
        mut sum: ResMut<Sum>,
    ) {
        sum.0 += 100 * new.count() as u64 + changed.count() as u64;
        sum.0 += visitor.map_or(0, |visitor| 1000 + u64::from(visitor.is_added()));
    }
    fn meddle(mut commands: Commands, mut bugs: Query<&mut Bug>, input: Res<Input>) {
        if input.pressed(B) {
            bugs.iter_mut().take(2).for_each(|mut bug| bug.0 += 1);
            commands.insert_resource(Visitor);
        } else if input.pressed(A) {
            commands.remove_resource::<Visitor>();
        }
    }
    assert_eq!(
        sync_test(|rules| _ = rules.show::<Visitor>().tick((notice, breed, meddle))),
        Ok(())
    );
}

#[derive(Component)]
struct Secret(u32);

fn keep_a_secret(
    mut commands: Commands,
    input: Res<Input>,
    secrets: Query<&Secret>,
    mut sum: ResMut<Sum>,
) {
    sum.0 += secrets.iter().map(|secret| u64::from(secret.0)).sum::<u64>();
    if input.pressed(B) {
        commands.spawn(Secret(2));
    }
}

#[test]
fn the_sync_test_names_state_that_was_never_declared() {
    #[derive(Resource)]
    struct Late(#[expect(dead_code, reason = "it must have a size")] u32);
    fn add_late(mut commands: Commands, tick: Res<Tick>) {
        if tick.0 == 20 {
            commands.insert_resource(Late(1));
        }
    }
    assert_eq!(fault_in(|rules| _ = rules.tick(keep_a_secret)), (35, "Secret".to_owned()));
    assert_eq!(fault_in(|rules| _ = rules.tick(add_late)), (20, "Late".to_owned()));
}

fn count_in_private(mut ticks: Local<u64>, mut sum: ResMut<Sum>) {
    *ticks += 1;
    sum.0 = *ticks;
}

#[test]
fn the_sync_test_finds_a_local_even_if_only_a_sound_or_the_picture_shows_it() {
    fn rising_note(mut notes: Local<f32>, mut cues: ResMut<Cues>) {
        *notes += 1.0;
        cues.play(Sound::Beat.pitch(*notes));
    }
    #[derive(Resource, Default)]
    struct Glow(f32);
    fn glow(rules: &mut Rules) {
        rules.scratch(Glow::default()).tick(|mut glow: ResMut<Glow>| glow.0 += 1.0);
        rules.draw(|InMut(canvas): InMut<Canvas>, glow: Res<Glow>| {
            canvas.disc(Vec2::ZERO, glow.0, RED)
        });
    }
    assert_eq!(fault_in(|rules| _ = rules.tick(count_in_private)), (1, "Sum".to_owned()));
    assert_eq!(fault_in(|rules| _ = rules.tick(rising_note)), (1, "Cues".to_owned()));
    assert_eq!(fault_in(glow), (1, "the picture".to_owned()));
}

#[test]
fn a_cache_lasts_from_tick_to_tick_but_not_through_a_restore_or_an_edit() {
    #[derive(Resource, Default)]
    struct Age(u32);
    let mut game = Simulation::new(&setup_of(|rules| {
        rules.cache::<Age>().tick(|mut age: ResMut<Age>| age.0 += 1);
    }));
    let age = |game: &Simulation| game.world().resource::<Age>().0;
    game.ticks(3);
    let snapshot = game.snapshot().unwrap();
    game.ticks(2);
    assert_eq!(age(&game), 5);
    game.restore(&snapshot);
    assert_eq!(age(&game), 0);
    game.tick();
    game.world_mut();
    assert_eq!(age(&game), 0);
}

#[test]
fn the_sync_test_finds_a_stored_entity_unless_it_is_marked() {
    #[derive(Component, Clone, Debug)]
    struct Plain(#[expect(dead_code, reason = "only `Debug` reads it")] Entity);
    #[derive(Component, Clone, Debug)]
    struct Marked(#[entities] Entity);
    fn with<C: Component + Clone + std::fmt::Debug>(rules: &mut Rules, pointer: fn(Entity) -> C) {
        rules.show::<C>().tick(breed).setup(move |mut commands: Commands| {
            let bug = commands.spawn(Bug(0)).id();
            commands.spawn(pointer(bug));
        });
    }
    let (tick, what) = fault_in(|rules| with(rules, Plain));
    assert!(tick < 35 && what == "Plain", "{tick} {what}");
    assert_eq!(sync_test(|rules| with(rules, Marked)), Ok(()));
}

/// A and B each spawn a bug of their own archetype.
fn breed_two_kinds(mut commands: Commands, input: Res<Input>, tick: Res<Tick>) {
    #[derive(Component)]
    struct Other;
    if input.pressed(A) && tick.0 > 10 {
        commands.spawn(Bug(tick.0));
    }
    if input.pressed(B) {
        commands.spawn((Bug(tick.0), Other));
    }
}

#[test]
fn the_sync_test_finds_a_rule_that_depends_on_the_order_of_a_query() {
    assert_eq!(fault_in(|rules| _ = rules.tick((breed_two_kinds, stir))), (35, "Sum".to_owned()));
    assert_eq!(sync_test(|rules| _ = rules.tick(breed_two_kinds)), Ok(()));
}

fn played(rules: fn(&mut Rules)) -> Deck {
    let mut deck = Deck::new(Run::new(&setup_of(rules)), Seat::Player);
    run_until(&mut deck, 500);
    tap(&mut deck, B);
    run_until(&mut deck, 1000);
    deck.hold();
    deck
}

fn tap(deck: &mut Deck, action: Action) {
    deck.make(Gesture::Press(action));
    deck.make(Gesture::Release(action));
}

fn sum_at(deck: &mut Deck, tick: u32) -> u64 {
    deck.move_head(tick);
    frames(deck, 3);
    deck.simulation().world().resource::<Sum>().0
}

#[test]
fn a_game_with_state_that_no_snapshot_holds_still_rewinds_rightly_and_its_author_is_told() {
    let mut secretive = played(|rules| _ = rules.tick(keep_a_secret));
    assert_eq!(sum_at(&mut secretive, 701), 400);
    assert_eq!(secretive.simulation().mistakes(), [Mistake::UndeclaredState("Secret".into())]);

    let mut private = played(|rules| _ = rules.tick(count_in_private));
    assert_eq!([701, 333].map(|tick| sum_at(&mut private, tick)), [701, 333]);
    assert_eq!(
        (private.simulation().mistakes(), private.mismatch()),
        (vec![Mistake::SnapshotDiffers], None)
    );
}

#[test]
fn a_run_that_is_played_on_from_the_past_replays_though_the_lost_future_made_an_archetype() {
    let mut deck = played(|rules| _ = rules.tick((breed_two_kinds, stir)));
    sum_at(&mut deck, 400);
    deck.resume();
    for (tick, action) in [(410, A), (420, B), (500, A)] {
        run_until(&mut deck, tick);
        tap(&mut deck, action);
    }
    let mut again = Run::of(deck.replay());
    again.seek(again.end());
    assert_eq!((again.now(), again.mismatch()), (500, None));
}

//! Each of a beginner's mistakes is one warning that says what to do, and the game goes on.

use bevy_ecs::prelude::*;
use glass_kit::{Games, prelude::*, suite};

use crate::{
    machines::simulation,
    objects::{Blow, MOOD, Mood},
};

#[derive(Message, Clone, Debug)]
struct Stomped;

#[derive(Component, Clone, Debug)]
struct Health(u32);

fn stomp(mut stomps: MessageWriter<Stomped>) {
    stomps.write(Stomped);
}

fn add_moles(mut commands: Commands) {
    for _ in 0..2 {
        commands.spawn((Machine::new(MOOD), Health(3), Position::default()));
    }
}

/// The one warning that these rules get.
fn warning(rules: impl Fn(&mut Rules) + Send + Sync + 'static) -> String {
    let mut game = simulation(move |declared| _ = declared.show::<Health>().add(&rules));
    for _ in 0..3 {
        game.autopilot();
        game.tick();
        game.picture();
    }
    let [mistake] = &game.mistakes()[..] else { panic!("{:?}", game.mistakes()) };
    mistake.to_string()
}

#[test]
fn a_message_that_is_undeclared_or_unread() {
    let text = warning(|rules| _ = rules.tick((stomp, |_: MessageReader<Stomped>| {})));
    assert!(text.contains("Add `rules.message::<Stomped>()`"), "{text}");
    let text = warning(|rules| _ = rules.message::<Stomped>().tick(stomp));
    assert!(text.contains("Stomped is sent, but no system reads it"), "{text}");

    let mut read_by_a_condition = simulation(|rules| {
        rules.message::<Stomped>().tick((stomp, (|| {}).run_if(on_message::<Stomped>)));
    });
    read_by_a_condition.tick();
    assert_eq!(read_by_a_condition.mistakes(), []);
}

#[test]
fn a_signal_for_a_machine_that_lives_on_objects() {
    fn strike(mut signals: MessageWriter<Signal<Mood>>) {
        signals.write(Signal(Blow::Hard));
    }
    let undeclared = warning(|rules| _ = rules.machine(MOOD).tick(strike));
    let unread = warning(|rules| _ = rules.machine(MOOD).message::<Signal<Mood>>().tick(strike));
    assert!(unread.contains("query its `&mut Machine<Mood>`") && unread == undeclared, "{unread}");
}

#[test]
fn a_machine_that_is_undeclared() {
    let text = warning(|rules| _ = rules.setup(add_moles).tick(|_: Query<&mut Machine<Mood>>| {}));
    assert!(text.contains("Machine<Mood> was never declared, so its age and its timers"), "{text}");
}

#[test]
fn actions_that_never_settle() {
    fn strike_again(In(mole): In<Entity>, mut moods: Query<&mut Machine<Mood>>) {
        moods.get_mut(mole).unwrap().signal(Blow::Hard);
    }
    let text = warning(|rules| {
        rules.machine(MOOD).setup(add_moles);
        rules.on_object_enter(Mood::Calm, strike_again).on_object_enter(Mood::Dazed, strike_again);
    });
    assert!(text.contains("the machine mood keep changing"), "{text}");
}

#[test]
fn a_single_that_matches_none_or_several() {
    fn hurt(_: Single<&Health>) {}
    fn draw_health(_: InMut<Canvas>, _: Single<&Health>) {}
    let text = warning(|rules| _ = rules.tick(hurt));
    assert!(
        text.starts_with("`hurt` was skipped")
            && text.contains("no entity matches its `Single<Health>`"),
        "{text}"
    );
    let text = warning(|rules| _ = rules.machine(MOOD).setup(add_moles).draw(draw_health));
    assert!(text.starts_with("`draw_health` was skipped") && text.contains("several"), "{text}");

    let mut meant = simulation(|rules| {
        rules.tick((hurt.run_if(any_with_component::<Health>), |_: Option<Single<&Health>>| {}));
        rules.tick(|_: Populated<&Health>| {});
    });
    meant.tick();
    assert_eq!(meant.mistakes(), []);
}

#[test]
fn an_action_or_an_option_that_is_undeclared() {
    const DIG: Action = Action::new("dig", "Dig", &[Key(KeyCode::KeyD)]);
    const DEPTH: Tunable<u32> = Tunable::whole("depth", 2, 1, 3);
    let read = warning(|rules| _ = rules.tick(|input: Res<Input>| assert!(!input.active(DIG))));
    let held = warning(|rules| _ = rules.autopilot(|InMut(hands): InMut<Hands>| hands.tap(DIG)));
    assert!(read.contains("action `dig` was never declared") && read == held, "{read}");
    let text =
        warning(|rules| _ = rules.tick(|options: Res<Options>| assert_eq!(options.get(DEPTH), 2)));
    assert!(text.contains("option `depth` was never declared"), "{text}");
    let text = warning(|rules| _ = rules.tick(|input: Res<Input>| _ = input.pointer()));
    assert!(text.contains("Add `.pointer()`"), "{text}");
}

#[test]
fn a_component_that_is_changed_and_undeclared() {
    fn heal(mut all: Query<&mut Health>) {
        for mut health in &mut all {
            health.0 += 1;
        }
    }
    let mut game = simulation(|rules| _ = rules.machine(MOOD).setup(add_moles).tick(heal));
    game.tick();
    let text = game.mistakes().iter().map(ToString::to_string).collect::<String>();
    assert!(
        text.starts_with("`heal` changes Health") && text.contains("track::<Health>()"),
        "{text}"
    );
    let text = warning(|rules| {
        _ = rules.machine(MOOD).setup(add_moles).tick(|_: Query<&mut Position>| {})
    });
    assert!(text.contains("track::<Position>()"), "{text}");
}

#[test]
fn two_games_of_one_name() {
    let game = |title| Game::new("mine", title).mode(Mode::new("classic", |_| {}));
    let games = Games::from_iter([game("First"), game("Second")]);
    assert_eq!(games.all().iter().map(Game::title).collect::<Vec<_>>(), ["First"]);
    assert!(games.mistakes()[0].to_string().contains("Two games are called `mine`"));
}

#[test]
fn the_suite_lists_warnings_and_unused_parts_of_a_machine_without_failing() {
    let rules =
        |rules: &mut Rules| _ = rules.machine(MOOD).show::<Health>().setup(add_moles).tick(stomp);
    let game = Game::new("moles", "Moles").mode(Mode::new("classic", rules));
    assert_eq!(suite::check(&game), Ok(()));
    let review = suite::review(&game);
    assert_eq!(review.mistakes.len(), 1);
    assert_eq!(review.states_never_entered, ["mood: Dazed"]);
    assert_eq!(review.arrows_never_taken.len(), 4);
    assert!(review.to_string().contains("never taken: mood: Dazed → Calm (after 10 ticks)"));
}

//! A machine on every object.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::toy::fields;

use crate::machines::simulation;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Calm,
    Dazed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blow {
    Hard,
    Soft,
}

impl MachineState for Mood {
    type Signal = Blow;
}

pub const MOOD: Table<Mood> = Table::new(
    "mood",
    Mood::Calm,
    &[(Mood::Calm, Blow::Hard, Mood::Dazed), (Mood::Dazed, Blow::Soft, Mood::Dazed)],
)
.timed(&[(Mood::Dazed, 10, Mood::Calm)])
.reentering(&[(Mood::Dazed, Blow::Hard)]);

#[derive(Resource, Clone, Default)]
struct Actions(Vec<String>);

fn noting(what: &'static str) -> impl Fn(In<Entity>, Query<&Name>, ResMut<Actions>) {
    move |In(entity), names, mut actions| {
        actions.0.push(format!("{} {what}", names.get(entity).unwrap()))
    }
}

fn three_moles() -> (Simulation, Vec<Entity>) {
    let mut game = simulation(|rules| {
        rules
            .machine(MOOD)
            .resource(Actions::default())
            .on_object_enter(Mood::Calm, noting("calms"))
            .on_object_enter(Mood::Dazed, noting("reels"))
            .on_object_exit(Mood::Dazed, noting("wakes"));
    });
    let mut spawn = |name| game.world_mut().spawn((Name::new(name), Machine::new(MOOD))).id();
    let moles = vec![spawn("Ann"), spawn("Bo"), spawn("Cy")];
    game.tick();
    (game, moles)
}

fn strike(game: &mut Simulation, mole: Entity, blow: Blow) {
    game.world_mut().get_mut::<Machine<Mood>>(mole).unwrap().signal(blow);
}

fn actions(game: &mut Simulation) -> Vec<String> {
    std::mem::take(&mut game.world_mut().resource_mut::<Actions>().0)
}

#[test]
fn actions_run_once_for_each_object_and_a_timed_row_waits_its_ticks() {
    let (mut game, moles) = three_moles();
    assert_eq!(actions(&mut game), ["Ann calms", "Bo calms", "Cy calms"]);
    strike(&mut game, moles[0], Blow::Hard);
    strike(&mut game, moles[2], Blow::Hard);
    game.tick();
    assert_eq!(game.changes()[1].to_string(), "Cy #3 · mood: Calm → Dazed");
    game.ticks(8);
    assert_eq!(actions(&mut game), ["Ann reels", "Cy reels"]);
    game.tick();
    assert_eq!(actions(&mut game), ["Ann wakes", "Ann calms", "Cy wakes", "Cy calms"]);
}

#[test]
fn only_a_marked_row_enters_its_own_state_again() {
    let (mut game, moles) = three_moles();
    strike(&mut game, moles[0], Blow::Hard);
    game.ticks(5);
    actions(&mut game);
    strike(&mut game, moles[0], Blow::Soft);
    game.tick();
    assert_eq!(actions(&mut game), [""; 0]);
    strike(&mut game, moles[0], Blow::Hard);
    game.ticks(9);
    assert_eq!(actions(&mut game), ["Ann wakes", "Ann reels"]);
}

#[test]
fn the_diagram_counts_the_objects_and_lights_only_the_selected_one() {
    let (mut game, moles) = three_moles();
    strike(&mut game, moles[1], Blow::Hard);
    game.tick();
    for (selected, state) in
        [(None, None), (Some(moles[0]), Some("Calm")), (Some(moles[1]), Some("Dazed"))]
    {
        let view = game.diagrams(selected).remove(0);
        assert_eq!((view.state_name(), &view.counts[..]), (state, &[2, 1][..]));
        assert_eq!(view.object, selected.map(|mole| game.label(mole)));
    }
}

#[test]
fn a_message_is_logged_with_the_system_that_sent_it_and_those_that_read_it() {
    #[derive(Message, Clone, Debug)]
    #[expect(dead_code, reason = "it is only logged")]
    struct Shout(u8);
    fn ann(mut shouts: MessageWriter<Shout>) {
        shouts.write(Shout(1));
    }
    fn bo(mut shouts: MessageWriter<Shout>) {
        shouts.write(Shout(2));
    }
    fn cy(_: MessageReader<Shout>) {}
    fn di(_: MessageReader<Shout>) {}
    let mut game = simulation(|rules| _ = rules.message::<Shout>().tick((ann, cy, bo, di)));
    game.ticks(3);
    let lines: Vec<_> = game.messages().iter().map(ToString::to_string).collect();
    assert_eq!(lines, ["ann ⇒ cy, di · Shout(1)", "bo ⇒ cy, di · Shout(2)"]);
}

#[test]
fn flags_are_tracked_shown_and_stored_by_name() {
    statuses! {
        enum Status in Group { Footing { Grounded, Airborne } Legs { Springy } }
    }
    #[derive(Component, Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Frog(Flags<Status>);
    let mut game = simulation(|rules| _ = rules.track::<Frog>());
    let frog = game.world_mut().spawn(Frog::default()).id();
    game.tick();
    let before = game.checksum();
    for status in [Status::Airborne, Status::Springy] {
        game.world_mut().get_mut::<Frog>(frog).unwrap().0.set(status).unwrap();
    }
    assert_ne!(game.checksum(), before);
    assert_eq!(fields(&game, frog), ["Frog = Flags", "Frog.0 = Airborne | Springy"]);

    let stored = serde_json::to_string(game.world().get::<Frog>(frog).unwrap()).unwrap();
    assert_eq!(stored, r#""Airborne | Springy""#);
    assert_eq!(serde_json::from_str::<Frog>(&stored).ok().as_ref(), game.world().get(frog));
    let error = serde_json::from_str::<Frog>(r#""Grounded | Airborne""#).unwrap_err();
    assert!(error.to_string().contains("cannot be held together"));
}

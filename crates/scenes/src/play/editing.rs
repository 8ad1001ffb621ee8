//! An edit takes effect in mid-run: each actor goes on from where it is, under its new chart.

use bevy_ecs::prelude::*;
use glass_chart::{Action as ChartDeed, StateId, Statechart};
use glass_kit::prelude::*;

use super::{
    SCENE_FILE,
    actor::Actor,
    casting::{place_actors, started},
    crowd::Crowds,
    deeds::{Effects, Pending, Player, Stage},
    script::Script,
    show::{Letter, Show},
};
use crate::scene::{Kind, MOST_ACTORS, Scene};

pub fn take_up_edit(world: &mut World) -> Result {
    let options = world.resource_ref::<Options>();
    let text = options.text(SCENE_FILE);
    if !options.is_changed() || *text == *world.resource::<Script>().text {
        return Ok(());
    }
    // The option's own check lets no fault through, but it can be set to no text at all.
    let Ok(scene) = Scene::read(text) else { return Ok(()) };
    let new = Script::new(scene, text);
    let old = std::mem::replace(&mut *world.resource_mut::<Script>(), new);
    world.resource_mut::<Crowds>().0.clear();
    world.run_system_cached_with(carry_actors_over, old)?;
    Ok(())
}

/// The place among `new` of what was at `place` among `old`: by its name, or if it alone was
/// renamed, by its place.
fn counterpart(old: &[&str], new: &[&str], place: usize) -> Option<usize> {
    let is_renamed = || old.len() == new.len() && !old.contains(&new[place]);
    new.iter().position(|name| *name == old[place]).or_else(|| is_renamed().then_some(place))
}

/// What one kind of the old scene has become.
struct Change {
    kind: usize,
    /// For each old place, the new one that is the same.
    places: Vec<Option<usize>>,
    /// For each old state.
    states: Vec<Option<StateId>>,
    /// Some state's entry actions have changed.
    needs_dressing: bool,
}

impl Change {
    fn of(kind: usize, old: &Script, new: &Script) -> Option<Self> {
        fn names(script: &Script) -> Vec<&str> {
            script.scene.kinds.iter().map(Kind::name).collect()
        }
        let new_kind = counterpart(&names(old), &names(new), kind)?;
        let mut unused: Vec<_> = new.scene.kinds[new_kind].places.iter().map(Some).collect();
        let mut same_place = |place| {
            let found = unused.iter().position(|other| *other == Some(place))?;
            unused[found] = None;
            Some(found)
        };
        let places = old.scene.kinds[kind].places.iter().map(&mut same_place).collect();
        let mut change = Self { kind: new_kind, places, states: Vec::new(), needs_dressing: false };
        if let (Some(old), Some(new)) = (old.chart(kind), new.chart(new_kind)) {
            change.states = old.states().map(|state| same_state(old, new, state)).collect();
            let differs = |(before, after): (StateId, &Option<StateId>)| {
                after.is_some_and(|after| old.state(before).entry != new.state(after).entry)
            };
            change.needs_dressing = old.states().zip(&change.states).any(differs);
        }
        Some(change)
    }
}

fn same_state(old: &Statechart, new: &Statechart, state: StateId) -> Option<StateId> {
    let renamed = || {
        let at_same_place =
            new.states().nth(state.index()).filter(|_| old.states().len() == new.states().len())?;
        old.find(&new.state(at_same_place).name).is_none().then_some(at_same_place)
    };
    new.find(&old.state(state).name).or_else(renamed)
}

fn carry_actors_over(
    In(old): In<Script>,
    mut commands: Commands,
    mut actors: Query<(Entity, &mut Actor, &mut Position, Option<&mut ChartMachine>)>,
    mut stage: Stage,
) {
    let effects = &mut stage.effects();
    let script = effects.script;
    let changes: Vec<_> = (0..old.roles.len()).map(|kind| Change::of(kind, &old, script)).collect();
    carry_show_over(&old, &changes, effects);
    let placed: usize =
        script.scene.kinds.iter().flat_map(|kind| &kind.places).map(|it| it.count()).sum();
    let spawned = actors.iter().filter(|(_, actor, ..)| actor.place.is_none()).count();
    if effects.show.stopped.is_some() || placed + spawned > MOST_ACTORS {
        // Nothing else may happen in this tick, and the scene starts again as it ends.
        effects.show.stopped = Some(String::new());
        effects.pending.restart = true;
        for (entity, ..) in &actors {
            commands.entity(entity).despawn();
        }
        return;
    }

    for (entity, actor, at, machine) in &mut actors {
        let actor = actor.into_inner();
        let change = changes[actor.kind()].as_ref();
        let is_kept =
            |change: &&Change| actor.place.is_none_or(|it| change.places[it as usize].is_some());
        let Some(change) = change.filter(is_kept).filter(|_| !actor.is_gone) else {
            commands.entity(entity).despawn();
            continue;
        };
        let data = &script.scene.kinds[change.kind];
        if data.colour != old.scene.kinds[actor.kind()].colour {
            actor.colour = None;
        }
        let place = actor.place.and_then(|place| change.places[place as usize]);
        actor.kind = change.kind as u16;
        actor.place = place.map(|place| place as u32);
        actor.size = place.and_then(|place| data.places[place].size).unwrap_or(data.size);
        let mut object = commands.entity(entity);
        object.insert((Name::new(data.name().to_owned()), HitShape::Box(actor.size)));
        let at = &mut at.into_inner().0;
        match (machine, script.chart(change.kind)) {
            (Some(machine), Some(chart)) => {
                carry_machine_over(
                    machine.into_inner(),
                    chart,
                    change,
                    &mut Player::new(actor, at, effects),
                );
            }
            (None, Some(chart)) => _ = object.insert(started(chart, actor, at, effects)),
            (_, None) => _ = object.remove::<ChartMachine>().insert(Velocity::default()),
        }
    }
    for (kind, data) in script.scene.kinds.iter().enumerate() {
        let change = changes.iter().flatten().find(|change| change.kind == kind);
        let is_new =
            |place: &usize| change.is_none_or(|change| !change.places.contains(&Some(*place)));
        for place in (0..data.places.len()).filter(is_new) {
            place_actors(&mut commands, effects, kind, place);
        }
    }
}

/// Counters keep their values unless their starts have changed, and messages stay on their way.
fn carry_show_over(old: &Script, changes: &[Option<Change>], effects: &mut Effects) {
    let script = effects.script;
    let kind = |kind: usize| changes[kind].as_ref().map(|change| change.kind);
    let mut show = Show::starting(script);
    for (value, counter) in show.counters.iter_mut().zip(&script.scene.counters) {
        let before = old.scene.counters.iter().position(|known| known == counter);
        *value = before.map_or(*value, |place| effects.show.counters[place]);
    }
    let letter = |letter: &Letter| {
        let message =
            script.messages.iter().position(|name| *name == old.messages[letter.message])?;
        let to = letter.to.map_or(Some(None), |to| kind(to).map(Some))?;
        Some(Letter { from: kind(letter.from)?, to, message })
    };
    show.posted = effects.show.posted.iter().filter_map(letter).collect();
    show.stopped = effects.show.stopped.take();
    show.corner = effects.show.corner;
    *effects.show = show;

    let Pending { births, .. } = effects.pending;
    births.retain_mut(|birth| kind(birth.kind).inspect(|new| birth.kind = *new).is_some());
}

fn carry_machine_over(
    machine: &mut ChartMachine,
    chart: &SharedChart,
    change: &Change,
    player: &mut Player,
) {
    if let Some(speech) = &mut player.actor.speech {
        speech.until_leaving =
            speech.until_leaving.and_then(|it| change.states[it]).map(StateId::index);
    }
    machine.replace_chart(chart);
    let counterpart = |state: StateId| change.states[state.index()];
    player.run(machine, |instance, chart, host| instance.carry_over(chart, counterpart, host));
    if player.effects.show.stopped.is_some() {
        // It may still hold the states of its old chart.
        *machine = ChartMachine::unstarted(chart);
    } else if change.needs_dressing {
        dress(machine, change.kind, player);
    }
}

/// A new colour or a `hide` in the state that an actor is in shows at once.
fn dress(machine: &ChartMachine, kind: usize, player: &mut Player) {
    let chart = machine.chart();
    let deeds = &player.effects.script.roles[kind].deeds;
    for state in machine.instance().active() {
        for action in &chart.state(state).entry {
            let ChartDeed::Do(words) = action else { continue };
            let place = chart.all_words().iter().position(|known| known == words);
            if let Some(deed) = place.and_then(|place| deeds[place].as_ref()) {
                player.dress_for(state.index(), deed);
            }
        }
    }
}

//! Actors come and go.

use bevy_ecs::prelude::*;
use glass_kit::{canvas::grouped, prelude::*};

use super::{
    actor::Actor,
    deeds::{Birth, Effects, Player, Stage},
    show::Show,
};
use crate::scene::MOST_ACTORS;

pub fn start_scene(mut commands: Commands, mut stage: Stage) {
    place_all(&mut commands, &mut stage.effects());
}

fn place_all(commands: &mut Commands, effects: &mut Effects) {
    for (kind, data) in effects.script.scene.kinds.iter().enumerate() {
        for place in 0..data.places.len() {
            place_actors(commands, effects, kind, place);
        }
    }
}

/// Adds those that start from one of a kind's places.
pub fn place_actors(commands: &mut Commands, effects: &mut Effects, kind: usize, place: usize) {
    let data = &effects.script.scene.kinds[kind];
    let size = data.places[place].size.unwrap_or(data.size);
    for at in data.places[place].middles() {
        add(commands, effects, Actor { place: Some(place as u32), ..Actor::new(kind, at, size) });
    }
}

fn add(commands: &mut Commands, effects: &mut Effects, mut actor: Actor) {
    let script = effects.script;
    let mut at = actor.home;
    let machine =
        script.chart(actor.kind()).map(|chart| started(chart, &mut actor, &mut at, effects));
    let name = Name::new(script.scene.kinds[actor.kind()].name().to_owned());
    let body = (name, Position(at), HitShape::Box(actor.size), actor);
    match machine {
        Some(machine) => commands.spawn((body, machine)),
        None => commands.spawn(body),
    };
}

pub fn started(
    chart: &SharedChart,
    actor: &mut Actor,
    at: &mut Vec2,
    effects: &mut Effects,
) -> ChartMachine {
    let mut machine = ChartMachine::unstarted(chart);
    Player::new(actor, at, effects)
        .run(&mut machine, |instance, chart, host| instance.start(chart, host));
    machine
}

pub fn recast(mut commands: Commands, mut stage: Stage, actors: Query<(Entity, &Actor)>) {
    let effects = &mut stage.effects();
    let pending = std::mem::take(effects.pending);
    if pending.restart {
        for (entity, _) in &actors {
            commands.entity(entity).despawn();
        }
        *effects.show = Show::starting(effects.script);
        effects.score.restart();
        return place_all(&mut commands, effects);
    }
    let mut count = actors.iter().len();
    if pending.has_deaths {
        for (entity, _) in actors.iter().filter(|(_, actor)| actor.is_gone) {
            commands.entity(entity).despawn();
            count -= 1;
        }
    }
    for Birth { kind, at, heading } in pending.births {
        if count >= MOST_ACTORS {
            let limit = grouped(MOST_ACTORS as u64);
            effects.show.stopped =
                Some(format!("The scene has stopped at its limit of {limit} actors."));
            return;
        }
        let size = effects.script.scene.kinds[kind].size;
        add(&mut commands, effects, Actor { heading, ..Actor::new(kind, at, size) });
        count += 1;
    }
}

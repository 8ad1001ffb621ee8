//! Each actor hears its messages, and then notices what its states are waiting for.

use bevy_ecs::prelude::*;
use glass_chart::{ArrowId, SignalId};
use glass_kit::prelude::*;

use super::{
    actor::Actor,
    crowd::Body,
    deeds::{Effects, Player, Stage},
    keys::Keys,
    meaning::Sight,
    script::Watch,
};

/// A solid stops an actor at its edge, and that counts as touching it.
const SOLID_REACH: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
enum Noticed {
    Signal(SignalId),
    /// With the age that the arrow's state has.
    Timer(ArrowId, u32),
}

pub fn sense(
    mut actors: Query<(Entity, &mut Actor, &mut Position, &mut ChartMachine)>,
    mut stage: Stage,
    input: Res<Input>,
) {
    let effects = &mut stage.effects();
    if effects.show.stopped.is_some() {
        return;
    }
    let script = effects.script;
    let keys = Keys::of(&input);
    let mail = sort_mail(effects);
    let mut noticed = Vec::new();
    for (entity, mut actor, mut at, mut machine) in &mut actors {
        // Nothing asks which actors changed, and a crowd is quicker if that is not recorded.
        let actor = actor.bypass_change_detection();
        let at = at.bypass_change_detection();
        let kind = actor.kind();
        let role = &script.roles[kind];
        let mut player = Player::new(actor, &mut at.0, effects);
        for signal in &mail[kind] {
            player.run(&mut machine, |instance, chart, host| instance.signal(chart, *signal, host));
        }

        // Inner states come first, and each signal comes only once.
        for (state, age) in machine.instance().ages().rev() {
            for watch in &role.states[state.index()].watches {
                let (is_so, what) = match *watch {
                    Watch::Timer { ticks, arrow, repeats } => (
                        age >= ticks && (!repeats || age.is_multiple_of(ticks)),
                        Noticed::Timer(arrow, age),
                    ),
                    Watch::Sight(sight, signal) => {
                        (sees(sight, entity, &player, &keys), Noticed::Signal(signal))
                    }
                };
                if is_so && !noticed.contains(&what) {
                    noticed.push(what);
                }
            }
        }
        for what in noticed.drain(..) {
            player.run(&mut machine, |instance, chart, host| match what {
                Noticed::Signal(signal) => instance.signal(chart, signal, host),
                // An earlier signal may have made the state begin again.
                Noticed::Timer(arrow, age) if instance.age(chart.source(arrow)) != Some(age) => {
                    Ok(())
                }
                Noticed::Timer(arrow, _) => instance.take(chart, arrow, host),
            });
        }
        if role.asks_all_the_time {
            player.run(&mut machine, |instance, chart, host| instance.settle(chart, host));
        }
    }
}

/// For each kind, the messages that it hears in this tick.
fn sort_mail(effects: &Effects) -> Vec<Vec<SignalId>> {
    let mut mail = vec![Vec::new(); effects.script.roles.len()];
    for (kind, role) in effects.script.roles.iter().enumerate() {
        for letter in
            effects.show.arriving.iter().filter(|letter| letter.to.is_none_or(|to| to == kind))
        {
            let heard = role.hears.binary_search_by_key(&letter.message, |(message, _)| *message);
            let signal = heard.ok().map(|place| role.hears[place].1);
            if let Some(signal) = signal.filter(|signal| !mail[kind].contains(signal)) {
                mail[kind].push(signal);
            }
        }
    }
    mail
}

fn sees(sight: Sight, entity: Entity, player: &Player, keys: &Keys) -> bool {
    let Effects { script, crowds, show, .. } = &*player.effects;
    let at = *player.at;
    match sight {
        Sight::Key(key) => keys.pressed[key as usize],
        Sight::Release(key) => keys.released[key as usize],
        Sight::Touch(kind) => {
            let is_solid = |kind: usize| script.scene.kinds[kind].is_solid;
            let reach =
                if is_solid(kind) || is_solid(player.actor.kind()) { SOLID_REACH } else { 0.0 };
            let own = Body { entity, at, half_size: player.actor.size / 2.0 + reach };
            !player.actor.is_hidden && crowds.0[kind].any_overlapping(own, |_| true)
        }
        Sight::Near(kind, distance) => crowds.0[kind].is_near(entity, at, distance),
        Sight::Far(kind, distance) => !crowds.0[kind].is_near(entity, at, distance),
        Sight::Counter(test) => test.holds(&show.counters),
        Sight::None(kind) => crowds.0[kind].count == 0,
    }
}

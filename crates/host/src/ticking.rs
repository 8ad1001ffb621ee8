//! Lets time pass in each cabinet, and tells of what happened.

use std::panic::{self, AssertUnwindSafe};

use bevy::prelude::*;
use glass_kit::{
    Setup,
    cue::Cue,
    deck::{Happening, Motion, Seat},
};

use crate::{
    cabinet::{Cabinet, stopwatch},
    controls::Controls,
    devices::Devices,
    events::{Crashed, Happened, RoundOver, ScoreChanged, StateChanged},
    sound::{Hums, Silent, Speaker},
};

pub fn tick(
    mut commands: Commands,
    mut cabinets: Query<(Entity, &mut Cabinet, &Controls, &mut Hums, Has<Silent>)>,
    mut speaker: ResMut<Speaker>,
    mut devices: ResMut<Devices>,
    time: Res<Time<Real>>,
) {
    for (entity, mut cabinet, controls, mut hums, is_silent) in &mut cabinets {
        let head_before = cabinet.deck.head();
        let pace = if cabinet.deck.is_linked() { 1.0 } else { cabinet.pace };
        let elapsed = time.delta().mul_f32(pace);
        let advance = AssertUnwindSafe(|| cabinet.deck.advance(elapsed, &stopwatch()));
        let happenings = match panic::catch_unwind(advance) {
            Ok(happenings) => happenings,
            Err(panic) => {
                commands.trigger(Crashed { entity });
                commands.queue(move |_: &mut World| -> () { panic::resume_unwind(panic) });
                return;
            }
        };

        let is_running = cabinet.deck.motion() == Motion::Running;
        if cabinet.deck.head() != head_before || !is_running {
            hums.0.clear();
        }
        let next_run = happenings.iter().find_map(|it| next_run(it, &cabinet));
        for happening in happenings {
            match &happening {
                Happening::Cue(Cue::Play(note)) if !is_silent => speaker.play(*note),
                Happening::Cue(Cue::Hum(note)) if !is_silent && is_running => hums.0.push(*note),
                _ => {}
            }
            match happening {
                Happening::Change(change) => commands.trigger(StateChanged { entity, change }),
                Happening::RoundOver(score) => commands.trigger(RoundOver { entity, score }),
                happening => commands.trigger(Happened { entity, happening }),
            }
        }
        let score = cabinet.score();
        let told = std::mem::replace(&mut cabinet.told, score);
        if told.points != score.points || told.stars != score.stars {
            commands.trigger(ScoreChanged { entity, score });
        }
        if let Some(setup) = next_run {
            controls.spend_last_presses(&cabinet, &mut devices);
            cabinet.restart(&setup);
            for happening in cabinet.deck.take_happenings() {
                commands.trigger(Happened { entity, happening });
            }
        }
    }
}

/// The run that takes this one's place, if what happened calls for one.
fn next_run(happening: &Happening, cabinet: &Cabinet) -> Option<Setup> {
    let setup = cabinet.setup();
    match happening {
        _ if cabinet.deck.seat() != Seat::Player || cabinet.deck.is_linked() => None,
        Happening::Cue(Cue::GoToLevel { option, level, .. }) => {
            setup.clone().with(option, level).ok()
        }
        // One round after another must never fill the tape.
        Happening::RoundBegun if cabinet.deck.run().is_half_full() => Some(setup.clone()),
        _ => None,
    }
}

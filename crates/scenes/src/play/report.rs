//! A scene as `simulate` prints it.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use super::{actor::Actor, script::Script, show::Show};

const MOST_LISTED: usize = 100;

#[derive(Serialize)]
struct Listed<'a> {
    kind: &'a str,
    x: f32,
    y: f32,
    active: Vec<&'a str>,
    hidden: bool,
}

pub fn report_scene(
    InMut(report): InMut<Report>,
    actors: Query<(&Actor, &Position, Option<&ChartMachine>)>,
    script: Res<Script>,
    show: Res<Show>,
    score: Res<Score>,
) {
    let scene = &script.scene;
    let mut in_order: Vec<_> = actors.iter().collect();
    in_order.sort_by_key(|(actor, ..)| actor.kind());
    let mut listed = Vec::new();
    for (actor, at, machine) in in_order.into_iter().take(MOST_LISTED) {
        listed.push(Listed {
            kind: scene.kinds[actor.kind()].name(),
            x: at.x,
            y: at.y,
            active: machine.map(|it| it.instance().leaves(it.chart())).unwrap_or_default(),
            hidden: actor.is_hidden,
        });
    }
    let counters = scene.counters.iter().map(|counter| &counter.name).zip(&show.counters);
    report.field("scene", &scene.name);
    report.field("outcome", score.outcome);
    report.field("stopped", &show.stopped);
    report.field("counters", BTreeMap::from_iter(counters));
    report.field("actor_count", actors.iter().len());
    report.field("actors", listed);
}

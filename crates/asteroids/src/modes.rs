//! The parts that each mode is made of, in the order that they run in a tick.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    autopilot, draw, explosion,
    field::{self, Field},
    flow, hit, hyperspace, meteor, report, saucer,
    ship::{self, BothKeys},
    shot, tally, wave,
};

/// The mode being played, for the few places where a shared system differs.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Classic,
    Arcade,
}

pub fn classic(rules: &mut Rules) {
    rules.flow(flow::CLASSIC).resource(Variant::Classic).resource(Field::Margin);
    rules.resource(BothKeys::TurnLeft);
    rules
        .add(flow::rules)
        .add(ship::flying)
        .add(shot::firing)
        .add(field::rules)
        .add(hit::rules)
        .add(ship::wrecking)
        .add(meteor::rules)
        .add(meteor::one_field)
        .add(tally::rules)
        .add(aftermath);
}

pub fn arcade(rules: &mut Rules) {
    rules.flow(flow::ARCADE).resource(Variant::Arcade).resource(Field::Seamless);
    rules.resource(if rules.version() == 1 { BothKeys::TurnLeft } else { BothKeys::Cancel });
    rules
        .add(flow::rules)
        .add(hyperspace::rules)
        .add(ship::flying)
        .add(saucer::flying)
        .add(shot::firing)
        .add(field::rules)
        .add(hit::rules)
        .add(ship::wrecking)
        .add(saucer::wrecking)
        .add(meteor::rules)
        .add(wave::rules)
        .add(tally::rules)
        .add(tally::extra_ships)
        .add(aftermath);
}

fn aftermath(rules: &mut Rules) {
    rules.add(explosion::rules).add(meteor::making_room).add(tally::verdict).add(shot::ending);
    rules.add(draw::picture).report(report::report).autopilot(autopilot::fly);
}

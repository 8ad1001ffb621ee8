//! An unfinished game on its way back to where it was left. Until it is there nobody can touch it,
//! so cancelling changes nothing.

use std::time::Duration;

use bevy::prelude::*;
use glass_host::{Cabinet, CabinetCommand, Covered, Order};
use glass_kit::replay::Replay;

use super::{results::log_start, rounds::Rounds, stage::Stage, time::SLOW_SEEK};
use crate::model::{scores::Unfinished, screens::Screen};

#[derive(Component)]
pub struct Arrival {
    left: Unfinished,
    waited: Duration,
}

impl Arrival {
    /// Whether it has taken long enough to say so.
    pub fn is_slow(&self) -> bool {
        self.waited > SLOW_SEEK
    }
}

pub fn set_out(replay: Replay, left: Unfinished, stage: &mut Stage) {
    let cabinet = Cabinet::continuing(replay, left.seeding);
    let arrival = Arrival { left, waited: Duration::ZERO };
    stage.commands.spawn((cabinet, arrival, Covered, glass_host::Screen::Nowhere));
    stage.screens.open(Screen::Arrival);
}

pub fn travel(
    arriving: Single<(Entity, &Cabinet, &mut Arrival)>,
    mut orders: MessageWriter<CabinetCommand>,
    mut stage: Stage,
    time: Res<Time<Real>>,
) {
    let (entity, cabinet, mut arrival) = arriving.into_inner();
    arrival.waited += time.delta();
    if stage.screens.top() != Screen::Arrival {
        stage.commands.entity(entity).despawn();
    } else if let Some(mismatch) = cabinet.deck().mismatch() {
        stage.screens.close();
        stage.refuse_to_continue(format!("its rules have changed, so {mismatch}"));
    } else if cabinet.deck().is_in_step() {
        log_start(cabinet.setup());
        let mut rounds = Rounds::default();
        rounds.continuing = Some(arrival.left.clone());
        stage.commands.entity(entity).remove::<Arrival>().insert(rounds);
        stage.go_to(entity);
        orders.write(Order::CarryOn { practice: arrival.left.terms.practice }.to(entity));
    }
}

//! An unfinished game on its way back to where it was left. Until it is there nobody can touch it,
//! so cancelling changes nothing.

use std::time::Duration;

use bevy::prelude::*;
use glass_kit::{
    deck::{Deck, Seat},
    replay::{Replay, Run},
};

use super::{Session, requests::Stage, stopwatch, time::SLOW_SEEK, waits};
use crate::{
    scores::Unfinished,
    screens::{Screen, Screens},
    ui::Ui,
};

#[derive(Resource)]
pub struct Arrival {
    deck: Option<Deck>,
    left: Unfinished,
    waited: Duration,
}

impl Arrival {
    pub fn new(replay: Replay, left: Unfinished) -> Self {
        let mut deck = Deck::new(Run::of(replay), Seat::Player);
        deck.hold();
        deck.move_head(u32::MAX);
        Self { deck: Some(deck), left, waited: Duration::ZERO }
    }
}

pub fn travel(mut arrival: ResMut<Arrival>, mut stage: Stage, time: Res<Time<Real>>) {
    let Some(mut deck) = arrival.deck.take().filter(|_| stage.screens.top() == Screen::Arrival)
    else {
        return stage.commands.remove_resource::<Arrival>();
    };
    arrival.waited += time.delta();
    deck.advance(Duration::ZERO, &stopwatch());
    if let Some(mismatch) = deck.mismatch() {
        stage.screens.close();
        stage.refuse_to_continue(format!("its rules have changed, so {mismatch}"));
    } else if deck.is_in_step() {
        deck.resume();
        let mut session = Session::new(deck, arrival.left.seeding);
        stage.ledger.carry_on(&mut session, &arrival.left);
        stage.switch_to(Some(session));
    } else {
        arrival.deck = Some(deck);
    }
}

pub fn draw(arrival: If<Res<Arrival>>, mut ui: ResMut<Ui>, mut screens: ResMut<Screens>) {
    let progress = arrival.deck.as_ref().and_then(Deck::progress);
    if let Some(progress) = progress.filter(|_| arrival.waited > SLOW_SEEK) {
        let middle = ui.area().center();
        if waits::draw_cancellable(&mut ui, middle, "Back to your game", progress) {
            screens.close();
        }
    }
}

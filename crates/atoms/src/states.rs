//! An atom's four states, for the inspector's diagram. A machine on each of a million atoms would
//! cost more than the rules do, so an atom's state is read from the components that it has.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    atom::{Red, TripleBlue, is_alive},
    reaction::Tally,
    store::Atoms,
    trigger::{ClickLimits, TripleRed},
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    TripleBlue,
    TripleRed,
    Red,
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    Hit,
    Throws,
    Click,
    Spent,
}

impl MachineState for State {
    type Signal = Cause;

    fn condition(cause: Cause) -> String {
        let words = match cause {
            Cause::Hit => "is hit",
            Cause::Throws => "throws 3",
            Cause::Click => "click",
            Cause::Spent => "hits or stops",
        };
        words.to_owned()
    }
}

const ATOM: Table<State> = Table::new(
    "atom",
    State::TripleBlue,
    &[
        (State::TripleBlue, Cause::Throws, State::Red),
        (State::TripleBlue, Cause::Hit, State::Dead),
        (State::TripleRed, Cause::Click, State::Red),
        (State::Red, Cause::Spent, State::Dead),
    ],
);

pub fn declare(rules: &mut Rules) {
    rules.derived_machine(ATOM, count, state_of);
}

fn count(
    In(state): In<State>,
    atoms: Atoms,
    tally: Res<Tally>,
    player: Query<&TripleRed>,
    limits: Res<ClickLimits>,
) -> u32 {
    let ready = player.iter().filter(|triple| limits.has_clicks(triple)).count();
    let all = atoms.blues().entities.len() + atoms.reds().entities.len() + player.iter().len();
    match state {
        State::TripleBlue => tally.blues,
        State::TripleRed => ready as u32,
        State::Red => tally.reds,
        State::Dead => ((all - ready) as u32).saturating_sub(tally.blues + tally.reds),
    }
}

fn state_of(
    In(entity): In<Entity>,
    atoms: Query<(&Position, Has<Red>), Or<(With<Red>, With<TripleBlue>)>>,
    player: Query<&TripleRed>,
    limits: Res<ClickLimits>,
) -> Option<State> {
    if let Ok(triple) = player.get(entity) {
        return Some(if limits.has_clicks(triple) { State::TripleRed } else { State::Dead });
    }
    let (at, is_red) = atoms.get(entity).ok()?;
    if !is_alive(at.0) {
        Some(State::Dead)
    } else if is_red {
        Some(State::Red)
    } else {
        Some(State::TripleBlue)
    }
}

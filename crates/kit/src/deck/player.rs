//! What the player does, on its way to the simulation.

use std::fmt::Display;

use bevy_math::Vec2;

use super::{Deck, Motion, Seat};
use crate::{
    Action, Gesture,
    options::{OptionError, Value},
};

/// Presses of one action that are closer together than this are one flurry.
const FLURRY_TICKS: u32 = 24;

#[derive(Default)]
pub(super) struct Player {
    held: Vec<Action>,
    pointer: Option<Vec2>,
    /// Those of `held` that went down while time was held.
    fresh: Vec<Action>,
    /// Taps, each with where the pointer was, and changes of option. They wait for the next new tick.
    taps: Vec<(Action, Option<Vec2>)>,
    changes: Vec<(&'static str, Value)>,
    /// The actions that were pressed lately, each with the tick of its last press.
    flurries: Vec<(Action, u32)>,
    /// Presses that were ignored as part of a flurry, and are still down.
    ignored: Vec<Action>,
}

impl Deck {
    /// Takes a gesture of the player's. A tap made while time is held waits for the next new tick.
    pub fn make(&mut self, gesture: Gesture) {
        let time_is_held = self.motion == Motion::Held;
        match gesture {
            Gesture::Press(action) => {
                if self.player.held.contains(&action) {
                    return;
                }
                if self.would_hide_the_result(action) {
                    return self.player.ignored.push(action);
                }
                self.player.held.push(action);
                if time_is_held {
                    self.player.fresh.push(action);
                }
            }
            Gesture::Release(action) => {
                if !self.player.held.contains(&action) {
                    return self.let_go_of(action);
                }
                let is_a_tap = time_is_held && self.player.fresh.contains(&action);
                self.let_go_of(action);
                if is_a_tap && self.seat == Seat::Player {
                    self.player.taps.push((action, self.player.pointer));
                }
            }
            Gesture::Point(at) if self.player.pointer == Some(at.round()) => return,
            Gesture::Point(at) => self.player.pointer = Some(at.round()),
        }
        if self.seat == Seat::Player && self.motion == Motion::Running && self.is_in_step() {
            self.run.simulation_mut().make(gesture);
        }
    }

    /// Ends an action without that being a tap. If it is pressed again before the next tick, the
    /// game never knows.
    pub fn let_go_of(&mut self, action: Action) {
        self.player.held.retain(|held| *held != action);
        self.player.fresh.retain(|fresh| *fresh != action);
        self.player.ignored.retain(|ignored| *ignored != action);
    }

    /// Forgets the taps that wait, as when keys were only still busy during a rewind.
    pub fn forget_taps(&mut self) {
        self.player.taps.clear();
        self.player.fresh.clear();
    }

    /// A round often ends amid a flurry of presses, and the rest of it should not start the next.
    fn would_hide_the_result(&mut self, action: Action) -> bool {
        let now = self.run.now();
        let is_over = self.simulation().score().outcome.is_some();
        let flurries = &mut self.player.flurries;
        flurries.retain(|(_, last)| (*last..last + FLURRY_TICKS).contains(&now));
        let goes_on = flurries.iter().any(|(pressed, _)| *pressed == action);
        if goes_on || !is_over {
            flurries.retain(|(pressed, _)| *pressed != action);
            flurries.push((action, now));
        }
        goes_on && is_over && self.motion == Motion::Running
    }

    /// Changes an option from the next new tick on, which makes the round practice, unless it is
    /// one of [handling](crate::options::Tunable::handling).
    pub fn retune(&mut self, name: &str, value: impl Display) -> Result<(), OptionError> {
        let options = self.run.simulation().options();
        let (index, value) = options.live_change(name, &value.to_string())?;
        let name = options.specs()[index].name;
        self.player.changes.retain(|(changed, _)| *changed != name);
        self.player.changes.push((name, value));
        Ok(())
    }

    /// The value that an option will have in the next new tick.
    pub fn option(&self, name: &str) -> Option<&Value> {
        let change = self.player.changes.iter().find(|(changed, _)| *changed == name);
        change.map(|(_, value)| value).or(self.simulation().options().value(name))
    }

    /// The labels of the taps and the names of the options that wait for the next new tick.
    pub fn waiting(&self) -> Vec<&'static str> {
        let taps = self.player.taps.iter().map(|(action, _)| action.label());
        taps.chain(self.player.changes.iter().map(|(name, _)| *name)).collect()
    }

    /// Brings the next tick's input into line with the player's hands.
    pub(super) fn pass_input_on(&mut self) {
        for (name, value) in std::mem::take(&mut self.player.changes) {
            if self.simulation().options().value(name) != Some(&value) {
                if self.simulation().options().spec(name).is_ok_and(|it| it.handling.is_none()) {
                    self.turn_to_practice();
                }
                self.run.simulation_mut().retune(name, value).expect("it was checked when made");
            }
        }
        let player = &mut self.player;
        if self.run.simulation().score().outcome.is_none() {
            player.held.append(&mut player.ignored);
        }
        let simulation = self.run.simulation_mut();
        let (held, pointer) = simulation.upcoming_input();
        if let Some(at) = player.pointer.filter(|at| Some(*at) != pointer) {
            simulation.point(at);
        }
        for action in held.iter().filter(|action| !player.held.contains(action)) {
            simulation.release(*action);
        }
        for (action, tapped_at) in player.taps.drain(..) {
            let elsewhere = tapped_at.zip(player.pointer).filter(|(then, now)| then != now);
            if let Some((then, now)) = elsewhere {
                simulation.point(then);
                simulation.tap(action);
                simulation.point(now);
            } else {
                simulation.tap(action);
            }
        }
        for action in player.held.iter().filter(|action| !held.contains(action)) {
            simulation.press(*action);
        }
        player.fresh.clear();
    }
}

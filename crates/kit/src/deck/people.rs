//! What each player does, on its way to the simulation.

use std::fmt::Display;

use bevy_math::Vec2;

use super::{Deck, Motion, Seat};
use crate::{
    Action, Gesture, Player, Simulation, Skill,
    options::{OptionError, Value},
};

/// Presses of one action that are closer together than this are one flurry.
const FLURRY_TICKS: u32 = 24;

/// The hands of whoever is in one seat.
#[derive(Default)]
pub(super) struct Person {
    held: Vec<Action>,
    pointer: Option<Vec2>,
    /// Those of `held` that went down while time was held.
    fresh: Vec<Action>,
    /// Taps, each with where the pointer was, and changes of option by their places among the
    /// mode's. They wait for the next new tick.
    taps: Vec<(Action, Option<Vec2>)>,
    changes: Vec<(usize, Value)>,
    /// The actions that were pressed lately, each with the tick of its last press.
    flurries: Vec<(Action, u32)>,
    /// Presses that were ignored as part of a flurry, and are still down.
    ignored: Vec<Action>,
}

impl Deck {
    /// Takes a gesture of the player's. A tap made while time is held waits for the next new tick.
    pub fn make(&mut self, gesture: Gesture) {
        self.make_for(Player::One, gesture);
    }

    /// The same for either player. It is ignored where no person at this machine has that seat.
    pub fn make_for(&mut self, player: Player, gesture: Gesture) {
        if !self.has_person(player) {
            return;
        }
        let time_is_held = self.motion == Motion::Held;
        match gesture {
            Gesture::Press(action) => {
                if self.people[player].held.contains(&action) {
                    return;
                }
                if self.would_hide_the_result(player, action) {
                    return self.people[player].ignored.push(action);
                }
                self.people[player].held.push(action);
                if time_is_held {
                    self.people[player].fresh.push(action);
                }
            }
            Gesture::Release(action) => {
                let person = &mut self.people[player];
                let was_held = person.held.contains(&action);
                let is_a_tap = time_is_held && person.fresh.contains(&action);
                person.let_go_of(action);
                if !was_held {
                    return;
                }
                if is_a_tap && self.seat == Seat::Player {
                    person.taps.push((action, person.pointer));
                }
            }
            Gesture::Point(at) if self.people[player].pointer == Some(at.round()) => return,
            Gesture::Point(at) => self.people[player].pointer = Some(at.round()),
        }
        if let Some(linked) = &mut self.linked {
            linked.make(player, gesture);
        } else if self.seat == Seat::Player && self.motion == Motion::Running && self.is_in_step() {
            self.run.simulation_mut().make_for(player, gesture);
        }
    }

    /// Ends an action without that being a tap. If it is pressed again before the next tick, the
    /// game never knows.
    pub fn let_go_of(&mut self, player: Player, action: Action) {
        self.people[player].let_go_of(action);
        if let Some(linked) = self.linked.as_mut().filter(|linked| linked.is_holding(action)) {
            linked.make(player, Gesture::Release(action));
        }
    }

    /// Forgets the taps that wait, as when keys were only still busy during a rewind.
    pub fn forget_taps(&mut self) {
        for person in &mut self.people {
            person.taps.clear();
            person.fresh.clear();
        }
    }

    /// Gives a seat to the autopilot, or with no skill back to a person.
    pub fn seat_computer(&mut self, player: Player, skill: Option<Skill>) {
        if self.computers[player] != skill {
            self.computers[player] = skill;
            self.people[player] = Person::default();
        }
    }

    /// The skill of the autopilot that has this seat, if it has.
    pub fn computer(&self, player: Player) -> Option<Skill> {
        self.computers[player]
    }

    /// Whether the mode has this seat, and it is not the computer's or another machine's.
    pub fn has_person(&self, player: Player) -> bool {
        self.simulation().setup().mode().players().contains(&player)
            && self.computers[player].is_none()
            && self.own_player().is_none_or(|own| own == player)
    }

    /// A round often ends amid a flurry of presses, and the rest of it should not start the next.
    fn would_hide_the_result(&mut self, player: Player, action: Action) -> bool {
        // Where there are two, both must agree to go on.
        if self.simulation().setup().mode().has_two_players() {
            return false;
        }
        let now = self.run.now();
        let is_over = self.simulation().score().outcome.is_some();
        let flurries = &mut self.people[player].flurries;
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
        let (player, name) = self.simulation().options().owner_of(name);
        self.retune_for(player, name, value)
    }

    /// The same for one player's own option of handling.
    pub fn retune_for(
        &mut self,
        player: Player,
        name: &str,
        value: impl Display,
    ) -> Result<(), OptionError> {
        let options = self.run.simulation().options();
        let (index, value) = options.live_change(player, name, &value.to_string())?;
        if self.is_linked() {
            return Err(OptionError::NeedsRestart(options.specs()[index].name));
        }
        let changes = &mut self.people[player].changes;
        changes.retain(|(changed, _)| *changed != index);
        changes.push((index, value));
        Ok(())
    }

    /// The value that an option will have in the next new tick.
    pub fn option(&self, name: &str) -> Option<&Value> {
        self.option_of(Player::One, name)
    }

    /// The same for one player's own option of handling.
    pub fn option_of(&self, player: Player, name: &str) -> Option<&Value> {
        let options = self.simulation().options().of(player);
        let mut changes = self.people[player].changes.iter();
        let change = changes.find(|(index, _)| options.specs()[*index].name == name);
        change.map(|(_, value)| value).or(options.value(name))
    }

    /// The labels of the taps and the names of the options that wait for the next new tick.
    pub fn waiting(&self) -> Vec<&'static str> {
        let specs = self.simulation().options().specs();
        let mut waiting = Vec::new();
        for person in &self.people {
            waiting.extend(person.taps.iter().map(|(action, _)| action.label()));
            waiting.extend(person.changes.iter().map(|(index, _)| specs[*index].name));
        }
        waiting
    }

    /// Brings the next tick's input into line with each seat's hands.
    pub(super) fn pass_input_on(&mut self) {
        for &player in self.simulation().setup().mode().players() {
            self.pass_changes_on(player);
            let simulation = self.run.simulation_mut();
            match self.computers[player] {
                Some(skill) => simulation.autopilot_for(player, skill),
                None => self.people[player].pass_on(player, simulation),
            }
        }
    }

    fn pass_changes_on(&mut self, player: Player) {
        for (index, value) in std::mem::take(&mut self.people[player].changes) {
            let options = self.simulation().options().of(player);
            let spec = options.specs()[index];
            if options.value(spec.name) != Some(&value) {
                if spec.handling.is_none() {
                    self.turn_to_practice();
                }
                self.run.simulation_mut().set_option(player, index, value);
            }
        }
    }
}

impl Person {
    fn let_go_of(&mut self, action: Action) {
        self.held.retain(|held| *held != action);
        self.fresh.retain(|fresh| *fresh != action);
        self.ignored.retain(|ignored| *ignored != action);
    }

    fn pass_on(&mut self, player: Player, simulation: &mut Simulation) {
        if simulation.score().outcome.is_none() {
            self.held.append(&mut self.ignored);
        }
        let upcoming = simulation.upcoming_input(player);
        let held = upcoming.all_held();
        if let Some(at) = self.pointer.filter(|at| Some(*at) != upcoming.pointer) {
            simulation.make_for(player, Gesture::Point(at));
        }
        for action in held.iter().filter(|action| !self.held.contains(action)) {
            simulation.make_for(player, Gesture::Release(*action));
        }
        for (action, tapped_at) in self.taps.drain(..) {
            let elsewhere = tapped_at.zip(self.pointer).filter(|(then, now)| then != now);
            if let Some((then, now)) = elsewhere {
                simulation.make_for(player, Gesture::Point(then));
                simulation.tap_for(player, action);
                simulation.make_for(player, Gesture::Point(now));
            } else {
                simulation.tap_for(player, action);
            }
        }
        for action in self.held.iter().filter(|action| !held.contains(action)) {
            simulation.make_for(player, Gesture::Press(*action));
        }
        self.fresh.clear();
    }
}

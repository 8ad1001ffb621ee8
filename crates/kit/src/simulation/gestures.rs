//! What is given to a simulation for its next tick.

use std::fmt::Display;

use bevy_math::Vec2;

use super::Simulation;
use crate::{
    Action, Gesture, Hands, Input, Player, Skill,
    input::Event,
    options::{OptionError, Value},
};

impl Simulation {
    /// Adds a gesture to the next tick's input. The pointer is rounded to a whole field pixel.
    ///
    /// # Panics
    /// If the game does not declare the action.
    pub fn make(&mut self, gesture: Gesture) {
        self.make_for(Player::One, gesture);
    }

    /// The same for either player.
    ///
    /// # Panics
    /// Also if the mode has no such player.
    pub fn make_for(&mut self, player: Player, gesture: Gesture) {
        assert!(self.setup.mode().players().contains(&player), "the mode has no {player}");
        let index = |action: Action| {
            let index = self.setup.game().all_actions().iter().position(|known| *known == action);
            index.unwrap_or_else(|| panic!("the game does not declare {}", action.name())) as u16
        };
        let event = match gesture {
            Gesture::Press(action) => Event::Press(player, index(action)),
            Gesture::Release(action) => Event::Release(player, index(action)),
            Gesture::Point(at) if at.is_finite() => {
                // Only the last of an unbroken run of moves can matter.
                self.pending.pop_if(|last| matches!(last, Event::Point(by, _) if *by == player));
                Event::point(player, at)
            }
            Gesture::Point(_) => return,
        };
        self.pending.push(event);
    }

    /// Presses an action in the next tick.
    pub fn press(&mut self, action: Action) {
        self.make(Gesture::Press(action));
    }

    /// Releases an action in the next tick.
    pub fn release(&mut self, action: Action) {
        self.make(Gesture::Release(action));
    }

    /// Presses and releases an action within the next tick.
    pub fn tap(&mut self, action: Action) {
        self.tap_for(Player::One, action);
    }

    /// The same for either player.
    pub fn tap_for(&mut self, player: Player, action: Action) {
        self.make_for(player, Gesture::Press(action));
        self.make_for(player, Gesture::Release(action));
    }

    /// Moves the pointer in the next tick.
    pub fn point(&mut self, at: Vec2) {
        self.make(Gesture::Point(at));
    }

    /// Changes an option from the next tick on. The value is written as on the command line.
    pub fn retune(&mut self, name: &str, value: impl Display) -> Result<(), OptionError> {
        let (player, name) = self.options().owner_of(name);
        let (index, value) = self.options().live_change(player, name, &value.to_string())?;
        self.set_option(player, index, value);
        Ok(())
    }

    pub(crate) fn set_option(&mut self, player: Player, index: usize, value: Value) {
        let index = index as u16;
        self.pending
            .retain(|it| !matches!(it, Event::Set(by, set, _) if (*by, *set) == (player, index)));
        self.pending.push(Event::Set(player, index, Box::new(value)));
    }

    /// A player's input as it will be once the next tick's is taken.
    pub(crate) fn upcoming_input(&self, player: Player) -> Input {
        let mut input = Hands::holding(self.input().of(player)).input;
        let actions = self.setup.game().all_actions();
        let own = self.pending.iter().filter(|event| event.player() == player);
        for gesture in own.filter_map(|event| event.gesture(actions)) {
            input.make(gesture);
        }
        input
    }

    /// Whether the mode has an autopilot.
    pub fn has_autopilot(&self) -> bool {
        self.services.autopilot.is_some()
    }

    /// Lets the autopilot, if the mode has one, add its gestures to the next tick's input. With two
    /// players it plays both, the second less well, so that neither is the other's mirror.
    pub fn autopilot(&mut self) {
        for (player, skill) in
            self.setup.mode().players().iter().zip([Skill::Expert, Skill::Regular])
        {
            self.autopilot_for(*player, skill);
        }
    }

    /// The same with this skill in every seat.
    pub(crate) fn autopilot_with(&mut self, skill: Skill) {
        for player in self.setup.mode().players() {
            self.autopilot_for(*player, skill);
        }
    }

    /// The same for one seat.
    pub fn autopilot_for(&mut self, player: Player, skill: Skill) {
        while self.load().is_some() {}
        for gesture in self.ask_autopilot(self.input().of(player), skill) {
            self.make_for(player, gesture);
        }
    }

    /// What the autopilot would do now, with its hands as in `input`.
    pub(crate) fn ask_autopilot(&self, input: &Input, skill: Skill) -> Vec<Gesture> {
        let mut hands = Hands { skill, ..Hands::holding(input) };
        let attends = skill.attends(hands.player(), self.setup.seed().get(), self.now());
        if let Some(autopilot) = self.services.autopilot.as_ref().filter(|_| attends) {
            autopilot.run(&mut hands, &self.world);
        }
        hands.input.gestures().to_vec()
    }
}

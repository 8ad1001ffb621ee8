//! What is given to a simulation for its next tick.

use std::fmt::Display;

use bevy_math::Vec2;

use super::Simulation;
use crate::{Action, Gesture, Hands, Skill, input::Event, options::OptionError};

impl Simulation {
    /// Adds a gesture to the next tick's input. The pointer is rounded to a whole field pixel.
    ///
    /// # Panics
    /// If the game does not declare the action.
    pub fn make(&mut self, gesture: Gesture) {
        let index = |action: Action| {
            let index = self.setup.game().all_actions().iter().position(|known| *known == action);
            index.unwrap_or_else(|| panic!("the game does not declare {}", action.name())) as u16
        };
        let event = match gesture {
            Gesture::Press(action) => Event::Press(index(action)),
            Gesture::Release(action) => Event::Release(index(action)),
            Gesture::Point(at) if at.is_finite() => {
                // Only the last of an unbroken run of moves can matter.
                self.pending.pop_if(|last| matches!(last, Event::Point(_)));
                Event::point(at)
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
        self.press(action);
        self.release(action);
    }

    /// Moves the pointer in the next tick.
    pub fn point(&mut self, at: Vec2) {
        self.make(Gesture::Point(at));
    }

    /// Changes an option from the next tick on. The value is written as on the command line.
    pub fn retune(&mut self, name: &str, value: impl Display) -> Result<(), OptionError> {
        let (index, value) = self.options().live_change(name, &value.to_string())?;
        self.pending.retain(|event| !matches!(event, Event::Set(set, _) if *set == index as u16));
        self.pending.push(Event::Set(index as u16, Box::new(value)));
        Ok(())
    }

    /// What will be held, and where the pointer will be, once the next tick's input is taken.
    pub(crate) fn upcoming_input(&self) -> (Vec<Action>, Option<Vec2>) {
        let mut input = Hands::holding(self.input()).input;
        let actions = self.setup.game().all_actions();
        for it in self.pending.iter().filter_map(|it| it.gesture(actions)) {
            input.make(it);
        }
        (input.all_held().to_vec(), input.pointer)
    }

    /// The same as [`Self::autopilot`], but with the lapses of a player of this skill.
    pub fn autopilot_with(&mut self, skill: Skill) {
        if skill.attends(self.setup.seed().get(), self.now()) {
            self.autopilot();
        }
    }

    /// Lets the autopilot, if the mode has one, add its gestures to the next tick's input.
    pub fn autopilot(&mut self) {
        while self.load().is_some() {}
        if let Some(autopilot) = &self.services.autopilot {
            let mut hands = Hands::holding(self.world.resource());
            autopilot.run(&mut hands, &self.world);
            for gesture in hands.input.gestures() {
                self.make(*gesture);
            }
        }
    }
}

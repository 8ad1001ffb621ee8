//! Seeded random input and options.

use bevy_math::Rect;

use crate::{
    Gesture, Player, Random, Setup, Simulation,
    options::{Kind, Spec},
};

pub(super) struct Fuzzer(Random);

impl Fuzzer {
    pub fn new(seed: u64) -> Self {
        Self(Random::new(!seed))
    }

    /// Makes gestures for the next tick, each with the chance `eagerness`, sensible or not.
    pub fn play(&mut self, simulation: &mut Simulation, eagerness: f32) {
        let setup = simulation.setup().clone();
        while self.0.chance(eagerness) {
            let is_second = setup.mode().has_two_players() && self.0.chance(0.5);
            let player = if is_second { Player::Two } else { Player::One };
            match (self.0.below(40), self.any(setup.game().all_actions())) {
                (0, _) => {
                    let spec = self.any(setup.mode().options()).filter(|spec| spec.live);
                    if let Some((spec, value)) = spec.and_then(|s| Some((s, self.value(&s)?))) {
                        simulation.retune(spec.name, value).expect("the value is in range");
                    }
                }
                (1..12, Some(action)) => simulation.make_for(player, Gesture::Press(action)),
                (12..24, Some(action)) => simulation.make_for(player, Gesture::Release(action)),
                (24..32, Some(action)) => simulation.tap_for(player, action),
                _ => {
                    let size = simulation.roaming().unwrap_or(setup.mode().screen_size());
                    let at = self.0.place(Rect::from_corners(size * -0.1, size * 1.1));
                    simulation.make_for(player, Gesture::Point(at));
                }
            }
        }
    }

    /// The setup with about half of its options changed.
    pub fn retuned(&mut self, mut setup: Setup) -> Setup {
        for spec in setup.mode().options().to_vec() {
            if let Some(value) = self.value(&spec).filter(|_| self.0.chance(0.5)) {
                setup = setup.with(spec.name, value).expect("the value is in range");
            }
        }
        setup
    }

    fn any<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.0.below(items.len() as u32) as usize).copied()
    }

    /// One end of the option's range, or something between.
    fn value(&mut self, spec: &Spec) -> Option<String> {
        match spec.kind {
            Kind::Whole { default, min, max } => {
                // A count of millions would only make the check slow.
                let max = max.min(default.saturating_mul(2).max(2000));
                let between = min + self.0.below(max - min);
                self.any(&[min, max, between]).map(|n| n.to_string())
            }
            Kind::Decimal { min, max, .. } => {
                let between = self.0.between(min, max).clamp(min, max);
                self.any(&[min, max, between]).map(|n| n.to_string())
            }
            Kind::Switch { .. } => Some(self.0.chance(0.5).to_string()),
            Kind::Text { .. } | Kind::File { .. } => None,
        }
    }
}

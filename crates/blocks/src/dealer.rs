//! Which piece comes next: shuffled bags of seven, the previews and the hold.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use glass_kit::{options::Words, prelude::*};
use serde::Serialize;

use crate::piece::Kind;

pub const PREVIEWS: usize = 5;

pub const QUEUE: Tunable<Words> =
    Tunable::text("queue", 1000, check_queue).about("Pieces to deal first, such as TIO");

fn check_queue(queue: &str) -> Result<(), String> {
    match (1..).zip(queue.chars()).find(|(_, letter)| Kind::from_letter(*letter).is_none()) {
        Some((place, letter)) => {
            Err(format!("{letter:?} at place {place} is not a piece; valid: I, O, T, S, Z, J, L"))
        }
        None => Ok(()),
    }
}

#[derive(Component, Clone, Debug, Default, Serialize)]
pub struct Dealer {
    coming: VecDeque<Kind>,
    pub held: Option<Kind>,
    /// The hold can be used once between two locks.
    pub hold_is_spent: bool,
    /// In `versus`, what its next bag is shuffled by. Both dealers start with the same, so both
    /// players get the same pieces however fast they play.
    #[serde(skip)]
    own_seed: Option<u64>,
}

impl Dealer {
    pub fn previews(&self) -> impl Iterator<Item = Kind> {
        self.coming.iter().copied().take(PREVIEWS)
    }

    pub fn deal(&mut self, random: &mut Random) -> Kind {
        self.top_up(random);
        self.coming.pop_front().expect("the queue was just topped up")
    }

    /// What a [`trade`](Self::trade) would give: the held piece, or else the next.
    pub fn on_offer(&self) -> Kind {
        self.held.unwrap_or(self.coming[0])
    }

    pub fn trade(&mut self, kind: Kind, random: &mut Random) -> Kind {
        self.hold_is_spent = true;
        self.held.replace(kind).unwrap_or_else(|| self.deal(random))
    }

    fn top_up(&mut self, random: &mut Random) {
        if self.coming.len() <= PREVIEWS {
            let mut bag = Kind::ALL;
            match &mut self.own_seed {
                Some(seed) => {
                    let mut own = Random::new(*seed);
                    own.shuffle(&mut bag);
                    *seed = own.bits();
                }
                None => random.shuffle(&mut bag),
            }
            self.coming.extend(bag);
        }
    }
}

pub fn shuffle_anew(
    options: Res<Options>,
    mut dealers: Query<&mut Dealer>,
    mut random: ResMut<Random>,
) {
    let own_seed = (dealers.count() > 1).then(|| random.bits());
    for mut dealer in &mut dealers {
        let coming = options.text(QUEUE).chars().filter_map(Kind::from_letter).collect();
        *dealer = Dealer { coming, own_seed, ..Dealer::default() };
        dealer.top_up(&mut random);
    }
}

//! One player's input for one tick, in the fixed size that `ggrs` needs.

use std::collections::VecDeque;

use bevy_math::IVec2;
use glass_kit::{Action, Gesture};
use serde::{Deserialize, Serialize};

const MOST_GESTURES: usize = 6;
const NOTHING: u16 = 0;
const POINT: u16 = 1;
/// From here on, each action has a code for its press and then one for its release.
const FIRST_PRESS: u16 = 2;

/// The default is "nothing new", which is also the guess at a tick that has yet to be heard of:
/// whatever is held stays held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moves {
    codes: [u16; MOST_GESTURES],
    pointer: [i32; 2],
}

impl Moves {
    /// As `ggrs` writes it.
    pub const BYTES: usize = 2 * MOST_GESTURES + 8;

    /// Takes as many of the waiting gestures as a tick has room for. The rest wait for the next.
    pub fn take_from(waiting: &mut VecDeque<Gesture>, actions: &[Action]) -> Self {
        let code_of = |action: Action| {
            let index = actions.iter().position(|known| *known == action)?;
            Some(FIRST_PRESS + 2 * index as u16)
        };
        let mut moves = Self::default();
        for place in 0..MOST_GESTURES {
            let has_pointed = moves.codes.contains(&POINT);
            let has_room = |next: &mut Gesture| !(has_pointed && matches!(next, Gesture::Point(_)));
            moves.codes[place] = match waiting.pop_front_if(has_room) {
                Some(Gesture::Press(action)) => code_of(action).unwrap_or(NOTHING),
                Some(Gesture::Release(action)) => code_of(action).map_or(NOTHING, |it| it + 1),
                Some(Gesture::Point(at)) => {
                    moves.pointer = at.round().as_ivec2().into();
                    POINT
                }
                _ => break,
            };
        }
        moves
    }

    /// A code that stands for none of `actions` is left out.
    pub fn gestures(self, actions: &[Action]) -> Vec<Gesture> {
        let gesture = |code: u16| {
            if code == POINT {
                return Some(Gesture::Point(IVec2::from(self.pointer).as_vec2()));
            }
            let action = *actions.get(usize::from(code.checked_sub(FIRST_PRESS)? / 2))?;
            let is_a_press = code.is_multiple_of(2);
            Some(if is_a_press { Gesture::Press(action) } else { Gesture::Release(action) })
        };
        self.codes.into_iter().filter_map(gesture).collect()
    }
}

#[cfg(test)]
mod tests {
    use bevy_math::vec2;

    use super::*;

    const ACTIONS: [Action; 2] = [Action::new("a", "A", &[]), Action::new("b", "B", &[])];

    #[test]
    fn a_flurry_is_carried_over_whole_and_in_order() {
        let [a, b] = ACTIONS;
        let mut made = [Gesture::Press(a), Gesture::Press(b), Gesture::Release(a)].repeat(3);
        made.extend([vec2(3.0, -4.0), vec2(5.0, 6.0)].map(Gesture::Point));
        let mut waiting = VecDeque::from(made.clone());
        let ticks = [(); 3].map(|_| Moves::take_from(&mut waiting, &ACTIONS).gestures(&ACTIONS));
        assert_eq!(ticks.each_ref().map(Vec::len), [6, 4, 1]);
        assert_eq!(ticks.concat(), made);
    }

    #[test]
    fn a_code_for_no_action_is_left_out() {
        let moves = Moves { codes: [6, u16::MAX, 0, 5, 0, 0], ..Moves::default() };
        assert_eq!(moves.gestures(&ACTIONS), [Gesture::Release(ACTIONS[1])]);
    }
}

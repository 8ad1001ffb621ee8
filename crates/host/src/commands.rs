//! The messages that change a cabinet.

use bevy::prelude::*;
use glass_kit::{
    Gesture, Player, Setup,
    deck::{Direction, Study},
};

use crate::cabinet::{Cabinet, stopwatch};

/// Changes a cabinet, before its next tick. One for a cabinet that is gone does nothing.
#[derive(Message, Clone, Debug)]
pub struct CabinetCommand {
    /// Which.
    pub cabinet: Entity,
    /// How.
    pub order: Order,
}

/// What a [`CabinetCommand`] asks for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Order {
    /// Stops time.
    Hold,
    /// Starts it again: for a player after a countdown.
    Resume,
    /// Holds time, and goes one tick on.
    Step,
    /// Shows this tick of the run. A player who resumes there replaces what came later.
    Seek(u32),
    /// Gives up a seek that is taking long.
    CancelSeek,
    /// From 1/8 to 8 times real time. Below 1, the round is practice.
    SetSpeed(f32),
    /// Slows the game for a player who needs that, to this share of real time. It is not practice.
    SetPace(f32),
    /// Changes an option from the next new tick on. The value is written as on the command line.
    Retune(&'static str, String),
    /// The same for one player's own option of handling.
    RetuneFor(Player, &'static str, String),
    /// Gives the run up, and starts this one.
    Restart(Setup),
    /// Seats the player at the head of a replay.
    TakeOver,
    /// Lets the player go on with the game of [`Cabinet::continuing`], once it has arrived.
    CarryOn {
        /// Whether it was practice when it was left.
        practice: bool,
    },
    /// Plays as the player would, for an app with controls of its own.
    Make(Gesture),
    /// The same for either player.
    MakeFor(Player, Gesture),
    /// Forgets the taps that wait for time to go on.
    ForgetTaps,
    /// Turns the whole log, the systems' times and breakpoints on or off.
    Inspect(bool),
    /// Says what to find out while that is on.
    Study(Box<Study>),
    /// Goes to the nearest hit of one of its breakpoints.
    GoToHit(Direction),
}

impl Order {
    /// The message that gives this order to a cabinet.
    pub fn to(self, cabinet: Entity) -> CabinetCommand {
        CabinetCommand { cabinet, order: self }
    }
}

pub(crate) fn obey(mut commands: MessageReader<CabinetCommand>, mut cabinets: Query<&mut Cabinet>) {
    for CabinetCommand { cabinet, order } in commands.read() {
        if let Ok(mut cabinet) = cabinets.get_mut(*cabinet) {
            carry_out(order, &mut cabinet);
        }
    }
}

fn carry_out(order: &Order, cabinet: &mut Cabinet) {
    let deck = &mut cabinet.deck;
    match order {
        Order::Hold => deck.hold(),
        Order::Resume => deck.resume(),
        Order::Step => deck.step(&stopwatch()),
        Order::Seek(tick) => deck.move_head(*tick),
        Order::CancelSeek => deck.cancel_seek(),
        Order::SetSpeed(speed) | Order::SetPace(speed) if speed.is_nan() => {}
        Order::SetSpeed(speed) => deck.set_speed(*speed),
        Order::SetPace(pace) => cabinet.pace = pace.clamp(0.1, 1.0),
        Order::Retune(name, value) => {
            if let Err(error) = deck.retune(name, value) {
                warn!("a cabinet could not be retuned: {error}");
            }
        }
        Order::RetuneFor(player, name, value) => {
            if let Err(error) = deck.retune_for(*player, name, value) {
                warn!("a cabinet could not be retuned: {error}");
            }
        }
        Order::Restart(setup) => cabinet.restart(setup),
        Order::TakeOver => deck.take_over(),
        Order::CarryOn { practice } => {
            deck.carry_on(*practice);
            deck.resume();
        }
        Order::Make(gesture) => carry_out(&Order::MakeFor(Player::One, *gesture), cabinet),
        Order::MakeFor(_, Gesture::Press(action) | Gesture::Release(action))
            if !deck.simulation().setup().game().all_actions().contains(action) =>
        {
            warn!("a cabinet's game has no action {}", action.name());
        }
        Order::MakeFor(player, gesture) => deck.make_for(*player, *gesture),
        Order::ForgetTaps => deck.forget_taps(),
        Order::Inspect(open) => deck.inspect(*open),
        Order::Study(study) => deck.study(Study::clone(study)),
        Order::GoToHit(direction) => deck.go_to_hit(*direction),
    }
}

//! The player's control of time: hold, step, speed and rewind.

use std::time::Duration;

use bevy::prelude::*;
use glass_host::{Cabinet, CabinetCommand, Covered, Order, sound::Speaker};
use glass_kit::{
    Action, Control, TICKS_A_SECOND,
    cue::Sound,
    deck::{Deck, Motion, Seat},
};

use crate::model::{
    screens::{Screen, Screens},
    settings::Settings,
    shortcuts::{FASTER, HOLD, REWIND, SLOWER, STEP_BACK, STEP_ON},
};

/// A seek that takes longer than this shows its progress, and can be cancelled.
pub const SLOW_SEEK: Duration = Duration::from_millis(350);
const FASTEST_REWIND: f32 = 4.0;
const REPEAT_AFTER_SECONDS: f32 = 0.4;
const REPEAT_EVERY_SECONDS: f32 = 0.06;

/// Who gets a player's arrow keys and Enter while time is held.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum KeysFor {
    #[default]
    Game,
    Widgets,
}

/// The rewind control is down.
struct Rewind {
    was_held: bool,
    seconds: f32,
    /// A part of a tick that is still to be wound back.
    owed: f32,
}

/// What time does when the menus over the game close.
#[derive(Clone, Copy, PartialEq)]
enum Afterwards {
    GoesOn,
    StandsStill,
}

#[derive(Component, Default)]
pub struct TimeControls {
    /// The arcade's shortcuts that are down.
    pub(super) held: Vec<(Control, Action)>,
    pub(super) keys_for: KeysFor,
    rewind: Option<Rewind>,
    /// While a step control is down, the seconds until it steps again.
    next_step: Option<f32>,
    under_menus: Option<Afterwards>,
    /// How long the simulation has been away from the head.
    waited: Duration,
    /// The number that the countdown last showed.
    count: Option<u32>,
}

impl TimeControls {
    pub fn is_rewinding(&self) -> bool {
        self.rewind.is_some()
    }

    /// Whether time stands still, and not just because it is being wound back.
    pub fn is_held_by_choice(&self, deck: &Deck) -> bool {
        deck.motion() == Motion::Held && self.rewind.as_ref().is_none_or(|it| it.was_held)
    }

    /// Whether the arrow keys and the direction pad move among the timeline's and the inspector's
    /// widgets.
    pub fn steers_widgets(&self, deck: &Deck) -> bool {
        let is_theirs = self.keys_for == KeysFor::Widgets || deck.seat() == Seat::Spectator;
        is_theirs && self.is_held_by_choice(deck)
    }

    /// Whether it has been loading or seeking for long enough to say so.
    pub fn is_slow(&self) -> bool {
        self.waited > SLOW_SEEK
    }

    pub fn is_seeking_slowly(&self, deck: &Deck) -> bool {
        self.is_slow() && deck.head() != deck.simulation().now()
    }

    pub(super) fn hold_for_widgets(&mut self) {
        self.under_menus = Some(Afterwards::StandsStill);
        self.keys_for = KeysFor::Widgets;
    }

    fn holds(&self, shortcut: Action) -> bool {
        self.held.iter().any(|(_, held)| *held == shortcut)
    }

    /// Winds back, ever faster, while the control is down, and resumes when it comes up.
    fn wind(&mut self, deck: &Deck, seconds: f32) -> Vec<Order> {
        if !self.holds(REWIND) {
            let resumes = self.rewind.take().is_some_and(|rewind| !rewind.was_held);
            return if resumes { vec![Order::Resume] } else { Vec::new() };
        }
        let was_held = deck.motion() == Motion::Held;
        let rewind = self.rewind.get_or_insert(Rewind { was_held, seconds: 0.0, owed: 0.0 });
        let mut orders = vec![Order::Hold];
        if !rewind.was_held {
            orders.push(Order::ForgetTaps);
        }
        if deck.has_frame() {
            rewind.seconds += seconds;
            rewind.owed +=
                seconds * TICKS_A_SECOND as f32 * (1.0 + rewind.seconds).min(FASTEST_REWIND);
            orders.push(Order::Seek(deck.head().saturating_sub(rewind.owed as u32)));
            rewind.owed = rewind.owed.fract();
            self.waited = Duration::ZERO;
        }
        orders
    }

    /// A step control repeats while it is down, as a key does in a text.
    fn repeat_steps(&mut self, deck: &Deck, seconds: f32) -> Vec<Order> {
        let Some(step) = [STEP_ON, STEP_BACK].into_iter().find(|it| self.holds(*it)) else {
            self.next_step = None;
            return Vec::new();
        };
        let wait = self.next_step.get_or_insert(REPEAT_AFTER_SECONDS);
        *wait -= seconds;
        if *wait > 0.0 {
            return Vec::new();
        }
        *wait = REPEAT_EVERY_SECONDS;
        orders_for(step, deck)
    }
}

/// What a press of one of the shortcuts of time does.
pub fn orders_for(shortcut: Action, deck: &Deck) -> Vec<Order> {
    match shortcut {
        it if it == HOLD && deck.motion() == Motion::Held => vec![Order::Resume],
        it if it == HOLD => vec![Order::Hold],
        it if it == STEP_ON => vec![Order::Step],
        it if it == STEP_BACK => vec![Order::Hold, Order::Seek(deck.head().saturating_sub(1))],
        it if it == SLOWER => vec![Order::SetSpeed(deck.speed() / 2.0)],
        it if it == FASTER => vec![Order::SetSpeed(deck.speed() * 2.0)],
        _ => Vec::new(),
    }
}

/// The number on show while time is about to start: 3, 2 or 1.
pub fn countdown(motion: Motion) -> Option<u32> {
    let Motion::Counting(left) = motion else { return None };
    Some((left.as_millis() as u32).div_ceil(500).max(1))
}

pub fn wind(
    played: Single<(Entity, &Cabinet, &mut TimeControls)>,
    mut orders: MessageWriter<CabinetCommand>,
    time: Res<Time<Real>>,
) {
    let (entity, cabinet, mut controls) = played.into_inner();
    let seconds = time.delta_secs().min(0.1);
    let winding = controls.wind(cabinet.deck(), seconds);
    let stepping = controls.repeat_steps(cabinet.deck(), seconds);
    orders.write_batch(winding.into_iter().chain(stepping).map(|order| order.to(entity)));
}

/// A menu over the game holds time and lets go of everything.
pub fn hold_under_menus(
    mut commands: Commands,
    mut orders: MessageWriter<CabinetCommand>,
    played: Single<(Entity, &Cabinet, &mut TimeControls, Has<Covered>)>,
    screens: Res<Screens>,
    settings: Res<Settings>,
) {
    let (entity, cabinet, mut controls, is_covered) = played.into_inner();
    let is_on_top = screens.top() == Screen::Play;
    if is_on_top && is_covered {
        commands.entity(entity).remove::<Covered>();
        if controls.under_menus.take() == Some(Afterwards::GoesOn) {
            orders.write(Order::Resume.to(entity));
        }
    } else if !is_on_top && !is_covered {
        commands.entity(entity).insert(Covered);
        orders.write(Order::Hold.to(entity));
        let is_held = controls.is_held_by_choice(cabinet.deck());
        let under_menus = Some(if is_held { Afterwards::StandsStill } else { Afterwards::GoesOn });
        *controls = TimeControls { under_menus, keys_for: controls.keys_for, ..default() };
    }
    let percent = if cabinet.deck().seat() == Seat::Player { settings.game_speed } else { 100 };
    orders.write(Order::SetPace(percent as f32 / 100.0).to(entity));
}

pub fn follow(
    played: Single<(&Cabinet, &mut TimeControls)>,
    mut speaker: ResMut<Speaker>,
    time: Res<Time<Real>>,
) {
    let (cabinet, mut controls) = played.into_inner();
    let deck = cabinet.deck();
    controls.waited =
        if deck.is_in_step() { Duration::ZERO } else { controls.waited + time.delta() };
    if deck.motion() != Motion::Held {
        controls.keys_for = KeysFor::Game;
    }
    let count = countdown(deck.motion());
    if std::mem::replace(&mut controls.count, count) != count && count.is_some() {
        speaker.play(Sound::Count);
    }
}

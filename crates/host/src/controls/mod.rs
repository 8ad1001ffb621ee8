//! From the devices to a cabinet's game: bindings, the pointer, the camera and on-screen buttons.

mod bindings;
mod buttons;
mod halves;
mod moves;
mod pads;
mod pointer;
mod seating;
mod state;
mod touch;

use bevy::prelude::*;
use glass_kit::{
    Control::{Key, Mouse},
    deck::Seat,
};

pub use bindings::{Bindings, Owner};
pub use moves::{AIM, ROAM, ZOOM_IN};
pub(crate) use pads::{draw_pads, strip_height};
pub(crate) use seating::fill_seats;
pub use seating::{Seating, Sitter};
pub use state::{Controls, Covered};
use state::{Grip, Listener};

use crate::{
    cabinet::Cabinet,
    devices::{CHORD_KEYS, Devices, InputEvent},
    ghosts::GhostOf,
    screen::View,
};

/// A wheel's notch magnifies by this much.
const WHEEL_ZOOM: f32 = 1.25;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Bindings>();
}

pub(crate) fn play(
    mut cabinets: Query<
        (&mut Cabinet, &Seating, &mut View, &mut Controls, Has<Covered>),
        Without<GhostOf>,
    >,
    mut devices: ResMut<Devices>,
    bindings: Res<Bindings>,
    time: Res<Time<Real>>,
) {
    let mut bound_modifiers = Vec::new();
    for (mut cabinet, seating, mut view, mut controls, is_covered) in &mut cabinets {
        if cabinet.deck.seat() == Seat::Autopilot {
            continue;
        }
        let run = cabinet.restarts;
        let mut listener = Listener {
            deck: &mut cabinet.deck,
            seating,
            view: &mut view,
            controls: &mut controls,
            bindings: &bindings,
        };
        if listener.controls.listening_to == Some(run) {
            listener.hear(&devices, time.delta_secs().min(0.1));
        }
        if is_covered || listener.controls.listening_to != Some(run) {
            listener.let_go();
            if !is_covered {
                listener.controls.listening_to = Some(run);
                listener.take_hold(&devices);
            }
        }
        if !is_covered {
            let is_bound = |key: &KeyCode| {
                !seating.actions_of(Key(*key), None, &cabinet.deck, &bindings).is_empty()
                    || bindings.is_changed_to(Owner::Arcade, Key(*key))
            };
            bound_modifiers.extend(CHORD_KEYS.into_iter().flatten().filter(is_bound));
        }
    }
    devices.bound_modifiers = bound_modifiers;
}

impl Listener<'_> {
    fn hear(&mut self, devices: &Devices, seconds: f32) {
        for event in devices.unclaimed() {
            match *event {
                InputEvent::Down(Mouse(button)) => self.press_mouse(button, devices.cursor()),
                InputEvent::Down(control) => self.press(control),
                InputEvent::Up(control) => {
                    match (control, devices.cursor()) {
                        (Mouse(_), Some(at)) => self.lift(Grip::Control(control), at),
                        _ => self.release(Grip::Control(control)),
                    }
                    self.controls.moves.retain(|(held, _)| *held != control);
                    self.controls.is_dragging &= !matches!(control, Mouse(_));
                }
                InputEvent::OnPad { pad, button, is_down: true } => self.press_on_pad(pad, button),
                InputEvent::OnPad { pad, button, .. } => self.release(Grip::OnPad(pad, button)),
                InputEvent::Cursor(at) => self.move_cursor(at),
                InputEvent::Wheel(notches) => self.zoom(ops::powf(WHEEL_ZOOM, notches)),
                InputEvent::Touch(id, phase, at) => self.touch(id, phase, at),
                // The releases that follow are not the player's, and must finish no click.
                InputEvent::Interrupted => return self.let_go(),
                InputEvent::Edit(_) | InputEvent::AltEnter | InputEvent::Returned => {}
            }
        }
        self.take_up_thumbs(devices);
        let [left_stick, right_stick] = devices.sticks();
        self.aim(left_stick, seconds);
        self.roam(right_stick, seconds);
        self.send_pointer();
    }
}

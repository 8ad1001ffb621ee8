//! Turns deeds into the game's gestures and the arcade's shortcuts.

use bevy::prelude::*;
use glass_kit::{
    Action,
    Control::{self, Mouse},
    Gesture,
    deck::{Motion, Seat},
};

use super::{Request, Session, touch::Finger};
use crate::{
    input::{Deed, Devices, MENU},
    screens::{Screen, Screens},
    settings::{
        Settings,
        bindings::{Bindings, Owner},
    },
    shortcuts::{self, AIM, ROAM},
    ui::Ui,
};

/// A wheel's notch magnifies by this much.
const WHEEL_ZOOM: f32 = 1.25;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Control(Control),
    Finger(u64),
}

#[derive(Default)]
pub(super) struct Hands {
    /// Several things may hold one action; it ends when the last lets go.
    grips: Vec<(Grip, Action)>,
    shortcuts: Vec<(Control, Action)>,
    pub fingers: Vec<Finger>,
    /// On the game's screen.
    pub pointer: Option<Vec2>,
    /// Seconds for which keys or a stick have been moving the pointer.
    pub aiming: f32,
    /// The pointer is not where the system's cursor is, so it needs a mark of its own.
    pub aimed: bool,
    pub cursor: Option<Vec2>,
    pub dragging: bool,
}

impl Hands {
    pub fn holds(&self, shortcut: Action) -> bool {
        self.shortcuts.iter().any(|(_, held)| *held == shortcut)
    }

    /// The direction held among four actions: left, right, up, down.
    pub fn direction(&self, actions: &[Action]) -> Vec2 {
        let held = |index: usize| f32::from(self.holds(actions[index]));
        vec2(held(1) - held(0), held(3) - held(2)).normalize_or_zero()
    }
}

pub fn take(
    mut session: ResMut<Session>,
    mut screens: ResMut<Screens>,
    mut requests: MessageWriter<Request>,
    devices: Res<Devices>,
    settings: Res<Settings>,
    ui: Res<Ui>,
    time: Res<Time<Real>>,
) {
    let session = &mut *session;
    for deed in devices.deeds() {
        match *deed {
            Deed::Down(control) if MENU.contains(&control) && session.is_seeking_slowly() => {
                session.give_up_seek();
            }
            Deed::Down(control) if MENU.contains(&control) => screens.open(Screen::Pause),
            Deed::Interrupted => screens.open(Screen::Pause),
            Deed::Down(Mouse(button)) => {
                if let Some(at) =
                    devices.cursor().filter(|at| session.arena.contains(*at) && !ui.covers(*at))
                {
                    session.click(Grip::Control(Mouse(button)), button, at, &settings.bindings);
                }
            }
            Deed::Down(control) => {
                requests.write_batch(session.press(control, &settings.bindings));
            }
            Deed::Up(control) => {
                session.release(Grip::Control(control));
                session.hands.shortcuts.retain(|(held, _)| *held != control);
                session.hands.dragging &= !matches!(control, Mouse(_));
            }
            Deed::Cursor(at) => session.move_cursor(at),
            Deed::Wheel(notches) => session.zoom(ops::powf(WHEEL_ZOOM, notches)),
            Deed::Touch(id, phase, at) => session.touch(id, phase, at, &ui, &settings.bindings),
            Deed::Typed(_) => {}
        }
    }
    let seconds = time.delta_secs().min(0.1);
    session.aim(devices.sticks()[0], seconds);
    session.roam(devices.sticks()[1], seconds);
    session.send_pointer();
    session.wind(seconds);
}

impl Session {
    /// The arcade's actions that mean something in this mode.
    fn shortcuts(&self) -> Vec<Action> {
        let extras = [
            (shortcuts::TABS, self.setup().game().is_tabbed()),
            (AIM, self.setup().mode().has_pointer()),
            (ROAM, self.camera.is_some()),
        ];
        let extras =
            extras.into_iter().filter(|(_, applies)| *applies).flat_map(|(actions, _)| actions);
        shortcuts::ALWAYS.iter().chain(extras).copied().collect()
    }

    fn press(&mut self, control: Control, bindings: &Bindings) -> Option<Request> {
        let actions =
            bindings.done_by(Owner::Game(self.setup().game()), self.setup().actions(), control);
        if self.deck.seat() == Seat::Player && !actions.is_empty() {
            actions.into_iter().for_each(|action| self.grip(Grip::Control(control), action));
            return None;
        }
        let shortcut = *bindings.done_by(Owner::Arcade, &self.shortcuts(), control).first()?;
        self.hands.shortcuts.push((control, shortcut));
        self.learn(shortcut);
        match shortcut {
            it if it == shortcuts::INSPECT => self.inspector.toggle(),
            it if it == shortcuts::INSPECTOR_PAGE => self.inspector.turn_page(),
            it if it == shortcuts::RESTART => return Some(Request::Restart(self.setup().clone())),
            it if it == shortcuts::NEXT_TAB => return Some(self.tab(self.tab_index() + 1)),
            it if it == shortcuts::PREVIOUS_TAB => {
                return Some(self.tab(self.tab_index() + self.setup().game().modes().len() - 1));
            }
            it => self.control_time(it),
        }
        None
    }

    /// A mouse button or a finger comes down on the game, at a place in the window.
    pub(super) fn click(&mut self, grip: Grip, button: MouseButton, at: Vec2, bindings: &Bindings) {
        let on_screen = self.stage.invert(at);
        let drawn = self.frame.as_ref().and_then(|frame| frame.canvas.button_at(on_screen));
        let bound = bindings.done_by(
            Owner::Game(self.setup().game()),
            self.setup().actions(),
            Mouse(button),
        );
        let actions =
            drawn.filter(|_| button == MouseButton::Left).map_or(bound, |action| vec![action]);
        let is_playing = (self.deck.seat(), self.deck.motion()) == (Seat::Player, Motion::Running);
        let for_the_game = is_playing && !actions.is_empty() && !self.inspector.is_picking();

        if button == MouseButton::Left && self.inspector.is_open() && !for_the_game {
            let in_field = self.field().invert(on_screen);
            self.inspector.select(self.deck.simulation_mut().pick(in_field));
        } else if actions.is_empty() {
            self.hands.dragging = true;
        } else {
            self.point_at(at);
            actions.into_iter().for_each(|action| self.grip(grip, action));
        }
    }

    pub(super) fn grip(&mut self, grip: Grip, action: Action) {
        self.hands.grips.push((grip, action));
        self.deck.make(Gesture::Press(action));
        self.round.touched = true;
        self.learn(action);
    }

    pub(super) fn release(&mut self, grip: Grip) {
        let ended: Vec<_> = self.hands.grips.extract_if(.., |(held, _)| *held == grip).collect();
        for (_, action) in ended {
            if self.hands.grips.iter().all(|(_, held)| *held != action) {
                self.deck.make(Gesture::Release(action));
            }
        }
    }

    pub(super) fn let_go(&mut self) {
        while let Some(&(grip, _)) = self.hands.grips.first() {
            self.release(grip);
        }
        self.hands = Hands { pointer: self.hands.pointer, aimed: self.hands.aimed, ..default() };
        self.wind(0.0);
    }

    pub(super) fn learn(&mut self, action: Action) {
        if !self.learnt.contains(&action) {
            self.learnt.push(action);
        }
    }
}

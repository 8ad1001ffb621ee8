//! Turns deeds into the game's gestures and the arcade's shortcuts.

use bevy::prelude::*;
use glass_kit::{
    Action,
    Control::{self, Key, Mouse, Pad},
    deck::{Motion, Seat},
};

use super::{Request, Session, hands::Grip};
use crate::{
    input::{Deed, Devices, MENU},
    screens::{Screen, Screens},
    settings::{
        Settings,
        bindings::{Bindings, Owner},
    },
    shortcuts::{self, AIM, ROAM},
    ui::{Ui, works_widgets},
};

/// A wheel's notch magnifies by this much.
const WHEEL_ZOOM: f32 = 1.25;
/// While time is held, it hands the arrow keys from the game to the widgets and back.
pub(super) const SWAP_KEYS: Control = Key(KeyCode::Tab);

/// Who gets a player's arrow keys and Enter while time is held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeysFor {
    Game,
    Widgets,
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
    let bindings = &settings.bindings;
    for deed in devices.deeds() {
        match *deed {
            Deed::Down(control) if MENU.contains(&control) && session.is_seeking_slowly() => {
                session.give_up_seek();
            }
            // What follows is for the menu. A click that is under way must not be finished.
            Deed::Down(control) if MENU.contains(&control) => return screens.open(Screen::Pause),
            Deed::Interrupted => return screens.open(Screen::Pause),
            Deed::Down(Mouse(button)) => {
                requests.write_batch(session.press_mouse(button, devices.cursor(), &ui, bindings));
            }
            Deed::Down(control) if ui.is_navigable() && works_widgets(control) => {
                requests.write_batch(session.press_time_control(control, bindings));
            }
            Deed::Down(control) => {
                requests.write_batch(session.press(control, bindings));
            }
            Deed::Up(control) => {
                match (control, devices.cursor()) {
                    (Mouse(_), Some(at)) => session.lift(Grip::Control(control), at),
                    _ => session.release(Grip::Control(control)),
                }
                session.hands.shortcuts.retain(|(held, _)| *held != control);
                session.hands.dragging &= !matches!(control, Mouse(_));
            }
            Deed::Cursor(at) => session.move_cursor(at),
            Deed::Wheel(notches) => session.zoom(ops::powf(WHEEL_ZOOM, notches)),
            Deed::Touch(id, phase, at) => session.touch(id, phase, at, &ui, bindings),
            Deed::Edit(_) | Deed::AltEnter | Deed::Returned => {}
        }
    }
    session.take_up_thumbs(&devices, &ui, bindings);
    let seconds = time.delta_secs().min(0.1);
    session.aim(devices.sticks()[0], seconds);
    session.roam(devices.sticks()[1], seconds);
    session.send_pointer();
    session.wind(seconds);
    session.repeat_steps(seconds);
    if session.deck.motion() != Motion::Held {
        session.keys_for = KeysFor::Game;
    }
}

/// A player who has bound Ctrl or Alt holds it along with other keys, and means no shortcut.
pub fn bind_modifiers(
    mut devices: ResMut<Devices>,
    session: Option<Res<Session>>,
    screens: Res<Screens>,
    settings: Res<Settings>,
) {
    let session = session.filter(|_| screens.top() == Screen::Play);
    devices.bind_modifiers(|control| {
        session.as_ref().is_some_and(|session| {
            let owners = [Owner::Game(session.setup().game()), Owner::Arcade];
            owners.into_iter().any(|owner| settings.bindings.uses(owner, control))
        })
    });
}

impl Session {
    /// The arcade's actions that mean something in this mode.
    pub(super) fn shortcuts(&self) -> Vec<Action> {
        let extras = [
            (shortcuts::TABS, self.setup().game().is_tabbed()),
            (AIM, self.setup().mode().has_pointer()),
            (ROAM, self.camera.is_some()),
        ];
        let extras =
            extras.into_iter().filter(|(_, applies)| *applies).flat_map(|(actions, _)| actions);
        shortcuts::ALWAYS.iter().chain(extras).copied().collect()
    }

    /// Whether the arrow keys and the direction pad move among the timeline's and the inspector's
    /// widgets.
    pub(super) fn steers_widgets(&self) -> bool {
        let is_theirs = self.keys_for == KeysFor::Widgets || self.deck.seat() == Seat::Spectator;
        is_theirs && self.is_held_by_choice()
    }

    fn press(&mut self, control: Control, bindings: &Bindings) -> Option<Request> {
        let actions = self.actions_of(control, bindings);
        if !actions.is_empty() {
            actions.into_iter().for_each(|action| self.grip(Grip::Control(control), action));
            return None;
        }
        if control == SWAP_KEYS && self.is_held_by_choice() && self.deck.seat() == Seat::Player {
            self.keys_for = if self.steers_widgets() { KeysFor::Game } else { KeysFor::Widgets };
            return None;
        }
        let shortcut = *bindings.done_by(Owner::Arcade, &self.shortcuts(), control).first()?;
        self.press_shortcut(control, shortcut)
    }

    /// A control that the widgets have does nothing in the game, but may still control time.
    fn press_time_control(&mut self, control: Control, bindings: &Bindings) -> Option<Request> {
        let shortcut = *bindings.done_by(Owner::Arcade, shortcuts::ALWAYS, control).first()?;
        self.press_shortcut(control, shortcut)
    }

    fn press_shortcut(&mut self, control: Control, shortcut: Action) -> Option<Request> {
        self.hands.shortcuts.push((control, shortcut));
        self.learn(shortcut);
        // A gamepad has no buttons for stepping, so it needs the timeline's.
        if shortcut == shortcuts::HOLD && matches!(control, Pad(_)) {
            self.keys_for = KeysFor::Widgets;
        }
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

    fn press_mouse(
        &mut self,
        button: MouseButton,
        cursor: Option<Vec2>,
        ui: &Ui,
        bindings: &Bindings,
    ) -> Option<Request> {
        let control = Mouse(button);
        if button == MouseButton::Left {
            self.keys_for = KeysFor::Game;
            if cursor.is_some_and(|at| ui.covers(at)) {
                return None;
            }
        }
        let is_shortcut = !bindings.done_by(Owner::Arcade, &self.shortcuts(), control).is_empty();
        if is_shortcut && self.actions_of(control, bindings).is_empty() {
            return self.press(control, bindings);
        }
        if let Some(at) = cursor.filter(|at| self.arena.contains(*at)) {
            self.click(Grip::Control(control), button, at, bindings);
        }
        None
    }

    /// A mouse button or a finger comes down on the game, at a place in the window.
    pub(super) fn click(&mut self, grip: Grip, button: MouseButton, at: Vec2, bindings: &Bindings) {
        let actions = match self.button_at(at).filter(|_| button == MouseButton::Left) {
            Some(drawn) => vec![drawn],
            None if self.takes_click_at(at) => self.actions_of(Mouse(button), bindings),
            None => Vec::new(),
        };
        let is_playing = (self.deck.seat(), self.deck.motion()) == (Seat::Player, Motion::Running);
        let for_the_game = is_playing && !actions.is_empty() && !self.inspector.is_picking();

        if button == MouseButton::Left && self.inspector.is_open() && !for_the_game {
            let in_field = self.in_field(at);
            self.inspector.select(self.deck.simulation_mut().pick(in_field));
        } else if actions.is_empty() {
            self.hands.dragging = true;
        } else {
            self.point_at(at);
            actions.into_iter().for_each(|action| self.grip(grip, action));
        }
    }

    /// A mouse button or a finger comes up. Sliding off the field first takes the click back.
    pub(super) fn lift(&mut self, grip: Grip, at: Vec2) {
        if self.takes_click_at(at) || self.button_at(at).is_some_and(|it| self.hands.has(grip, it))
        {
            self.release(grip);
        } else {
            self.cancel(grip);
        }
    }

    /// The action of a button that the game draws at a place in the window.
    pub(super) fn button_at(&self, at: Vec2) -> Option<Action> {
        self.frame.as_ref()?.canvas.button_at(self.stage.invert(at))
    }

    pub(super) fn takes_click_at(&self, at: Vec2) -> bool {
        self.setup().mode().takes_click_at(self.in_field(at))
    }

    fn in_field(&self, at: Vec2) -> Vec2 {
        self.field().invert(self.stage.invert(at))
    }
}

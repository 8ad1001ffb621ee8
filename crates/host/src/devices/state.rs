//! What is held, and this frame's events.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use bevy::{input::touch::TouchPhase, platform::collections::HashMap, prelude::*};
use glass_kit::Control::{self, Key, Mouse, Pad};

use super::{
    event::{Device, InputEvent},
    stick::Sticks,
};

/// The keys that make another key a shortcut: Ctrl, Alt and Command. Shift does not, since games
/// are played with it.
pub const CHORD_KEYS: [[KeyCode; 2]; 3] = [
    [KeyCode::ControlLeft, KeyCode::ControlRight],
    [KeyCode::AltLeft, KeyCode::AltRight],
    [KeyCode::SuperLeft, KeyCode::SuperRight],
];
/// The controls that choose something in a menu, or leave it.
const CHOOSING: [Control; 6] = [
    Key(KeyCode::Enter),
    Key(KeyCode::NumpadEnter),
    Key(KeyCode::Space),
    Mouse(MouseButton::Left),
    Pad(GamepadButton::South),
    Pad(GamepadButton::East),
];
/// A menu takes this many frames to answer a press with new widgets.
const MENU_FRAMES: u8 = 2;

/// How quickly presses are handed out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pacing {
    /// All that are waiting, in each frame.
    #[default]
    Game,
    /// The same, but these open a menu, and nothing follows them in their frame.
    GameWithMenuOn(&'static [Control]),
    /// One at a time, so that a quick run of keys reaches each screen that it opens. The press
    /// that chooses something does not go on to act in a game.
    Menu,
}

/// What holds a control down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Window,
    Buttons(Entity),
    Stick(Entity),
}

impl Source {
    fn pad(self) -> Option<Entity> {
        match self {
            Self::Window => None,
            Self::Buttons(pad) | Self::Stick(pad) => Some(pad),
        }
    }
}

/// The keyboard, the mouse, the touch screen and every gamepad.
#[derive(Resource, Default)]
pub struct Devices {
    /// How quickly presses are handed out.
    pub pacing: Pacing,
    /// The share of a stick's travel that does nothing, if not the usual 0.3.
    pub dead_zone: Option<f32>,
    /// What prompts are worded for. It follows what the player does.
    pub last_used: Device,
    pub(super) waiting: VecDeque<InputEvent>,
    rest_frames: u8,
    events: Vec<InputEvent>,
    /// For each of `events`, whether the app has kept it from the cabinets.
    claimed: Vec<bool>,
    held: Vec<Control>,
    /// Those of `held` whose press has done its work, such as choosing Resume.
    spent: Vec<Control>,
    /// What the hardware last said is down, which is ahead of `held` while events are waiting.
    pub(super) down: Vec<(Source, Control)>,
    pub(crate) bound_modifiers: Vec<KeyCode>,
    cursor: Option<Vec2>,
    /// The fingers that came down on a game, with their places.
    fingers: Vec<(u64, Vec2)>,
    pub(super) sticks: BTreeMap<Entity, Sticks>,
    pub(super) unplugged: Vec<Entity>,
    pub(super) letters: HashMap<KeyCode, char>,
    last_event: Duration,
    last_pointing: Option<Duration>,
    /// Unknown until the window system first says so.
    pub(super) focused: Option<bool>,
    pub(super) hidden: bool,
}

impl Devices {
    /// This frame's events, in order.
    pub fn events(&self) -> &[InputEvent] {
        &self.events
    }

    /// Keeps one of [`Self::events`] from the cabinets, since the app has used it. Call it between
    /// [`Listen`](crate::HostSystems::Listen) and [`Play`](crate::HostSystems::Play).
    pub fn claim(&mut self, index: usize) {
        self.claimed[index] = true;
        if let InputEvent::Touch(id, TouchPhase::Started, _) = self.events[index] {
            self.fingers.retain(|(finger, _)| *finger != id);
        }
    }

    pub(crate) fn unclaimed(&self) -> impl Iterator<Item = &InputEvent> {
        let events = self.events.iter().zip(&self.claimed);
        events.filter(|(_, is_claimed)| !**is_claimed).map(|(event, _)| event)
    }

    /// The controls that went down in this frame.
    pub fn presses(&self) -> impl Iterator<Item = Control> {
        self.events.iter().filter_map(|event| match event {
            InputEvent::Down(control) => Some(*control),
            _ => None,
        })
    }

    /// The controls that are down.
    pub fn held(&self) -> &[Control] {
        &self.held
    }

    /// The controls that are held, and are free to act in a game that starts or resumes.
    pub(crate) fn unspent(&self) -> impl Iterator<Item = Control> {
        self.held.iter().copied().filter(|control| !self.spent.contains(control))
    }

    /// Keeps a held control out of [`Self::unspent`] until it is pressed again.
    pub(crate) fn spend(&mut self, control: Control) {
        self.spent.push(control);
    }

    /// The [`CHORD_KEYS`] that a game in play uses as ordinary keys. With one of these held,
    /// another key is still itself and not a shortcut.
    pub fn bound_modifiers(&self) -> &[KeyCode] {
        &self.bound_modifiers
    }

    /// Whether a control is held, with no release waiting for its turn.
    pub fn stays_down(&self, control: Control) -> bool {
        self.held.contains(&control) && !self.waiting.contains(&InputEvent::Up(control))
    }

    pub(crate) fn fingers(&self) -> &[(u64, Vec2)] {
        &self.fingers
    }

    /// Where the mouse is, once it has moved.
    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    /// The left and the right stick, y down, and zero within the dead zone. Of several gamepads,
    /// the one pushed furthest counts.
    pub(crate) fn sticks(&self) -> [Vec2; 2] {
        [0, 1].map(|side| {
            let tilts = self.sticks.values().map(|sticks| sticks.tilts()[side]);
            tilts.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
        })
    }

    /// Whether this gamepad has been unplugged, and is not yet back.
    pub fn has_lost(&self, pad: Entity) -> bool {
        self.unplugged.contains(&pad)
    }

    /// The buttons that are down, each with its gamepad.
    pub(crate) fn held_on_pads(&self) -> impl Iterator<Item = (Entity, GamepadButton)> {
        self.down.iter().filter_map(|(source, control)| match control {
            Pad(button) => Some((source.pad()?, *button)),
            _ => None,
        })
    }

    /// When the player last did anything, in real time.
    pub fn last_event(&self) -> Duration {
        self.last_event
    }

    /// When the mouse last moved.
    pub fn last_pointing(&self) -> Option<Duration> {
        self.last_pointing
    }

    /// Whether the window is hidden, or has lost the focus.
    pub fn is_away(&self) -> bool {
        self.hidden || self.focused == Some(false)
    }

    pub(super) fn is_down(&self, control: Control) -> bool {
        self.down.iter().any(|(_, down)| *down == control)
    }

    /// A control is down for as long as any source holds it.
    pub(super) fn change(&mut self, source: Source, control: Control, down: bool) {
        let was_down = self.is_down(control);
        let on_its_pad = |devices: &Self| {
            devices.held_on_pads().any(|it| (Some(it.0), Pad(it.1)) == (source.pad(), control))
        };
        let was_down_on_its_pad = on_its_pad(self);
        self.down.retain(|held| *held != (source, control));
        if down {
            self.down.push((source, control));
        }
        if let (Some(pad), Pad(button)) = (source.pad(), control)
            && on_its_pad(self) != was_down_on_its_pad
        {
            self.waiting.push_back(InputEvent::OnPad { pad, button, is_down: down });
        }
        match (was_down, self.is_down(control)) {
            (false, true) => {
                self.last_used =
                    if source == Source::Window { Device::Keyboard } else { Device::Gamepad };
                self.waiting.push_back(InputEvent::Down(control));
            }
            (true, false) => self.waiting.push_back(InputEvent::Up(control)),
            _ => {}
        }
    }

    pub(super) fn interrupt(&mut self) {
        self.waiting.push_back(InputEvent::Interrupted);
        self.sticks.clear();
        for (source, control) in self.down.clone() {
            self.change(source, control, false);
        }
    }

    fn note(&mut self, event: &InputEvent, now: Duration) {
        let in_menu = self.pacing == Pacing::Menu;
        match *event {
            InputEvent::Down(control) => {
                self.held.push(control);
                self.spent.retain(|spent| *spent != control);
                if in_menu && CHOOSING.contains(&control) {
                    self.spend(control);
                }
                let opens_menu =
                    matches!(self.pacing, Pacing::GameWithMenuOn(keys) if keys.contains(&control));
                if in_menu || opens_menu {
                    self.rest_frames = MENU_FRAMES;
                }
            }
            InputEvent::Up(control) => self.held.retain(|held| *held != control),
            InputEvent::Touch(id, phase, at) => {
                let was_down = self.fingers.extract_if(.., |(it, _)| *it == id).count() > 0;
                let comes_down = phase == TouchPhase::Started && !in_menu;
                if comes_down || (was_down && phase == TouchPhase::Moved) {
                    self.fingers.push((id, at));
                }
            }
            InputEvent::Cursor(at) => {
                self.cursor = Some(at);
                self.last_pointing = Some(now);
            }
            _ => {}
        }
    }
}

/// Hands out this frame's events.
pub(super) fn deal(mut devices: ResMut<Devices>, time: Res<Time<Real>>) {
    devices.events.clear();
    devices.rest_frames = devices.rest_frames.saturating_sub(1);
    while devices.rest_frames == 0
        && let Some(event) = devices.waiting.pop_front()
    {
        devices.note(&event, time.elapsed());
        devices.events.push(event);
    }
    devices.claimed = vec![false; devices.events.len()];
    if !devices.events.is_empty() || !devices.held.is_empty() {
        devices.last_event = time.elapsed();
    }
}

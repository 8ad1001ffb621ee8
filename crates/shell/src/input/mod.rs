//! Keyboard, mouse, touch and gamepads as one ordered list of what the player did.

mod gamepads;
mod layout;
pub mod names;
mod stick;
mod typing;
mod window;

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use bevy::{input::touch::TouchPhase, platform::collections::HashMap, prelude::*};
use glass_kit::Control::{self, Key, Mouse, Pad};

pub use typing::{Edit, Reach};
use window::CHORD_KEYS;

use crate::{Step, page, ui::Ui};

/// The controls that open and close the pause menu. They cannot be rebound.
pub const MENU: [Control; 3] =
    [Key(KeyCode::Escape), Pad(GamepadButton::Start), Pad(GamepadButton::Select)];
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

/// One thing done. Places are in interface units.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Down(Control),
    Up(Control),
    Cursor(Vec2),
    /// Notches of the wheel, away from the player.
    Wheel(f32),
    Touch(u64, TouchPhase, Vec2),
    Edit(Edit),
    /// The shortcut for full screen that most games have.
    AltEnter,
    /// The window lost the focus, or a gamepad was unplugged.
    Interrupted,
    /// The window has the focus again.
    Returned,
}

/// What holds a control down.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Window,
    Buttons(Entity),
    Stick(Entity),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

#[derive(Resource, Default)]
pub struct Devices {
    waiting: VecDeque<Deed>,
    rest_frames: u8,
    deeds: Vec<Deed>,
    held: Vec<Control>,
    /// Those of `held` whose press has done its work, such as choosing Resume.
    spent: Vec<Control>,
    /// What the hardware last said is down, which is ahead of `held` while deeds are waiting.
    down: Vec<(Source, Control)>,
    /// Modifier keys that the game in play uses as ordinary ones.
    bound_modifiers: Vec<KeyCode>,
    cursor: Option<Vec2>,
    /// The fingers that came down on a game, with their places.
    fingers: Vec<(u64, Vec2)>,
    sticks: BTreeMap<Entity, stick::Sticks>,
    letters: HashMap<KeyCode, char>,
    last_used: Device,
    last_deed: Duration,
    last_pointing: Option<Duration>,
    /// Unknown until the window system first says so.
    focused: Option<bool>,
    hidden: bool,
}

pub fn plugin(app: &mut App) {
    let last_used = if page::is_touch_screen() { Device::Touch } else { Device::Keyboard };
    app.insert_resource(Devices { letters: layout::letters().collect(), last_used, ..default() });
    app.add_systems(Update, (window::listen, gamepads::listen, deal).chain().in_set(Step::Input));
}

impl Devices {
    /// This frame's deeds, in order.
    pub fn deeds(&self) -> &[Deed] {
        &self.deeds
    }

    pub fn presses(&self) -> impl Iterator<Item = Control> {
        self.deeds
            .iter()
            .filter_map(|deed| if let Deed::Down(it) = deed { Some(*it) } else { None })
    }

    pub fn held(&self) -> &[Control] {
        &self.held
    }

    /// The controls that are held, and are free to act in a game that starts or resumes.
    pub fn unspent(&self) -> impl Iterator<Item = Control> {
        self.held.iter().copied().filter(|control| !self.spent.contains(control))
    }

    /// Keeps a held control out of [`Self::unspent`] until it is pressed again.
    pub fn spend(&mut self, control: Control) {
        self.spent.push(control);
    }

    /// With one of these held, another key is still itself and not a shortcut.
    pub fn bind_modifiers(&mut self, is_bound: impl Fn(Control) -> bool) {
        let chord_keys = CHORD_KEYS.as_flattened().iter().copied();
        let bound: Vec<_> = chord_keys.filter(|key| is_bound(Key(*key))).collect();
        if bound != self.bound_modifiers {
            let [control, alt, meta] =
                CHORD_KEYS.map(|pair| pair.iter().any(|key| bound.contains(key)));
            page::claim_modifiers(control, alt, meta);
            self.bound_modifiers = bound;
        }
    }

    /// Whether a control is held, with no release waiting for its turn.
    pub fn stays_down(&self, control: Control) -> bool {
        self.held.contains(&control)
            && !self.waiting.iter().any(|deed| matches!(deed, Deed::Up(it) if *it == control))
    }

    pub fn fingers(&self) -> &[(u64, Vec2)] {
        &self.fingers
    }

    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    /// The left and the right stick, y down, and zero within the dead zone. Of several gamepads,
    /// the one pushed furthest counts.
    pub fn sticks(&self) -> [Vec2; 2] {
        [0, 1].map(|side| {
            let tilts = self.sticks.values().map(|sticks| sticks.tilts()[side]);
            tilts.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
        })
    }

    pub fn last_used(&self) -> Device {
        self.last_used
    }

    /// When the player last did anything.
    pub fn last_deed(&self) -> Duration {
        self.last_deed
    }

    /// When the mouse last moved.
    pub fn last_pointing(&self) -> Option<Duration> {
        self.last_pointing
    }

    /// Whether the window is hidden, or has lost the focus.
    pub fn is_away(&self) -> bool {
        self.hidden || self.focused == Some(false)
    }

    fn is_down(&self, control: Control) -> bool {
        self.down.iter().any(|(_, down)| *down == control)
    }

    /// A control is down for as long as any source holds it.
    fn change(&mut self, source: Source, control: Control, down: bool) {
        let was_down = self.is_down(control);
        self.down.retain(|held| *held != (source, control));
        if down {
            self.down.push((source, control));
        }
        match (was_down, self.is_down(control)) {
            (false, true) => {
                self.last_used =
                    if source == Source::Window { Device::Keyboard } else { Device::Gamepad };
                self.waiting.push_back(Deed::Down(control));
            }
            (true, false) => self.waiting.push_back(Deed::Up(control)),
            _ => {}
        }
    }

    fn interrupt(&mut self) {
        self.waiting.push_back(Deed::Interrupted);
        self.sticks.clear();
        for (source, control) in self.down.clone() {
            self.change(source, control, false);
        }
    }
}

/// A game gets all that is waiting. A menu gets one press at a time, so that a quick run of keys
/// reaches each screen that it opens.
fn deal(mut devices: ResMut<Devices>, ui: Res<Ui>, time: Res<Time<Real>>) {
    let devices = &mut *devices;
    devices.deeds.clear();
    devices.rest_frames = devices.rest_frames.saturating_sub(1);
    while devices.rest_frames == 0
        && let Some(deed) = devices.waiting.pop_front()
    {
        match deed {
            Deed::Down(control) => {
                devices.held.push(control);
                devices.spent.retain(|spent| *spent != control);
                if ui.is_navigable() && CHOOSING.contains(&control) {
                    devices.spend(control);
                }
                if ui.is_navigable() || MENU.contains(&control) {
                    devices.rest_frames = MENU_FRAMES;
                }
            }
            Deed::Up(control) => devices.held.retain(|held| *held != control),
            Deed::Touch(id, phase, at) => {
                let was_down = devices.fingers.extract_if(.., |(it, _)| *it == id).count() > 0;
                let comes_down = phase == TouchPhase::Started && !ui.is_navigable();
                if comes_down || (was_down && phase == TouchPhase::Moved) {
                    devices.fingers.push((id, at));
                }
            }
            Deed::Cursor(at) => {
                devices.cursor = Some(at);
                devices.last_pointing = Some(time.elapsed());
            }
            _ => {}
        }
        devices.deeds.push(deed);
    }
    if !devices.deeds.is_empty() || !devices.held.is_empty() {
        devices.last_deed = time.elapsed();
    }
}

//! The controls, on screen until they are first used.

use std::time::Duration;

use bevy::prelude::*;
use glass_kit::{Action, Setup, deck::Seat};

use super::{Session, controls::SWAP_KEYS};
use crate::{
    input::{Device, Devices, MENU},
    settings::bindings::{Bindings, Owner},
    shortcuts::{AIM, INSPECT, REWIND, ROAM, ZOOM_IN},
    ui::Ui,
};

/// The arcade's own hints go after this long, used or not.
const ARCADE_HINTS: Duration = Duration::from_secs(25);

/// It stands for the pause menu's controls, which are no action's.
const PAUSE: Action = Action::new("pause menu", "Menu", &MENU);

/// One control: its action, what to press, and what that does.
pub struct Hint {
    action: Action,
    pub key: String,
    pub does: &'static str,
}

fn hint(owner: Owner, action: Action, bindings: &Bindings, devices: &Devices) -> Option<Hint> {
    let key = devices.best_label(bindings.of(owner, action))?;
    Some(Hint { action, key, does: action.label() })
}

/// Several of the arcade's actions as one hint, such as `←→↑↓ Aim`.
fn joint(
    actions: &[Action],
    does: &'static str,
    bindings: &Bindings,
    devices: &Devices,
) -> Option<Hint> {
    let keys = actions.iter().map(|action| devices.best_label(bindings.of(Owner::Arcade, *action)));
    let keys: Vec<_> = keys.collect::<Option<_>>()?;
    let gap =
        if keys.len() > 2 && keys.iter().all(|key| key.chars().count() == 1) { "" } else { " " };
    Some(Hint { action: actions[0], key: keys.join(gap), does })
}

/// A mode's controls, as the player has bound them on the device last used.
pub fn controls_of(setup: &Setup, bindings: &Bindings, devices: &Devices) -> Vec<Hint> {
    let aim = joint(AIM, "Aim", bindings, devices).filter(|_| setup.mode().has_pointer());
    let own = setup
        .actions()
        .iter()
        .filter_map(|it| hint(Owner::Game(setup.game()), *it, bindings, devices));
    aim.into_iter().chain(own).collect()
}

/// A mode's controls in as many rows as `area` has room for.
pub fn draw_controls(
    ui: &mut Ui,
    setup: &Setup,
    area: Rect,
    bindings: &Bindings,
    devices: &Devices,
) {
    const SIZE: f32 = 13.0;
    const ROW: f32 = 28.0;
    let mut left = area.min + Vec2::Y * ROW / 2.0;
    for hint in controls_of(setup, bindings, devices) {
        if left.x + Ui::hint_width(SIZE, &hint.key, hint.does) > area.max.x + SIZE {
            left = vec2(area.min.x, left.y + ROW);
        }
        if left.y + SIZE <= area.max.y {
            left.x += ui.hint(left, SIZE, &hint.key, hint.does);
        }
    }
}

pub fn draw(ui: &mut Ui, session: &Session, row: Rect, bindings: &Bindings, devices: &Devices) {
    if devices.last_used() == Device::Touch {
        return;
    }
    let mut hints = Vec::new();
    if session.deck.seat() == Seat::Player {
        hints = controls_of(session.setup(), bindings, devices);
        hints.retain(|hint| {
            session.frame.as_ref().is_none_or(|it| !it.canvas.has_button(hint.action))
        });
        if session.hands.pointer.is_some() {
            hints.retain(|hint| hint.action != AIM[0]);
        }
    }
    if session.camera.is_some() {
        let stick = || Some(Hint { action: ROAM[0], key: "Right stick".into(), does: "Pan" });
        let as_wasd = [2, 0, 3, 1].map(|way| ROAM[way]);
        hints.extend(joint(&as_wasd, "Pan", bindings, devices).or_else(stick));
        hints.extend(joint(&ROAM[4..], "Zoom", bindings, devices).map(|mut hint| {
            if devices.last_used() == Device::Keyboard {
                hint.key.insert_str(0, "Wheel or ");
            }
            hint
        }));
    }
    if session.age < ARCADE_HINTS {
        let menu =
            devices.best_label(&MENU).map(|key| Hint { action: PAUSE, key, does: PAUSE.label() });
        let arcade = [REWIND, INSPECT].map(|action| hint(Owner::Arcade, action, bindings, devices));
        hints.extend(arcade.into_iter().chain([menu]).flatten());
    }

    hints.retain(|hint| {
        let same = |learnt: &Action| match hint.action {
            it if ROAM[..4].contains(&it) => ROAM[..4].contains(learnt),
            it if it == ZOOM_IN => ROAM[4..].contains(learnt),
            it => it == *learnt,
        };
        !session.learnt.iter().any(same)
    });
    if session.is_held_by_choice() && session.deck.seat() == Seat::Player {
        let does = if session.steers_widgets() { "Keys to the game" } else { "Keys to the panels" };
        let swap = devices.best_label(&[SWAP_KEYS]).map(|key| Hint { action: PAUSE, key, does });
        hints.extend(swap);
    }

    let width_at =
        |size| hints.iter().map(|it| Ui::hint_width(size, &it.key, it.does)).sum::<f32>();
    let size = (14.0 * row.width() / width_at(14.0).max(1.0)).min(14.0);
    let mut left = row.center() - Vec2::X * (width_at(size) - 1.4 * size) / 2.0;
    for hint in &hints {
        left.x += ui.hint(left, size, &hint.key, hint.does);
    }
}

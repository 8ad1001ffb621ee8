//! Moves the focus with keys and gamepads, and presses what has it.

use std::time::Duration;

use bevy::{
    input_focus::{
        directional_navigation::{AutoNavigationConfig, FocusableArea},
        navigator::find_best_candidate,
    },
    math::CompassOctant,
    prelude::*,
};
use glass_host::{devices::Devices, sound::Speaker};
use glass_kit::{
    Control::{self, Key, Pad},
    cue::Sound,
};

use super::state::{Answer, Kind, Steering, Ui, Widget, WidgetId};
use crate::model::{
    screens::{Screen, Screens},
    step::Step,
};

const REPEAT_AFTER: Duration = Duration::from_millis(400);
const REPEAT_EVERY: Duration = Duration::from_millis(90);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, steer.in_set(Step::Steer));
    app.add_systems(Update, keep_focus.in_set(Step::End));
}

fn direction(control: Control) -> Option<CompassOctant> {
    match control {
        Key(KeyCode::ArrowUp) | Pad(GamepadButton::DPadUp) => Some(CompassOctant::North),
        Key(KeyCode::ArrowDown) | Pad(GamepadButton::DPadDown) => Some(CompassOctant::South),
        Key(KeyCode::ArrowLeft) | Pad(GamepadButton::DPadLeft) => Some(CompassOctant::West),
        Key(KeyCode::ArrowRight) | Pad(GamepadButton::DPadRight) => Some(CompassOctant::East),
        _ => None,
    }
}

fn confirms(control: Control, steering: Steering) -> bool {
    matches!(control, Key(KeyCode::Enter | KeyCode::NumpadEnter) | Pad(GamepadButton::South))
        || (control == Key(KeyCode::Space) && steering == Steering::Menu)
}

/// Whether a control moves the focus or presses what has it, over a game whose time is held.
pub fn works_widgets(control: Control) -> bool {
    direction(control).is_some() || confirms(control, Steering::Optional)
}

fn steer(
    mut repeat: Local<Option<(Control, Duration)>>,
    mut ui: ResMut<Ui>,
    mut speaker: ResMut<Speaker>,
    devices: Res<Devices>,
    time: Res<Time<Real>>,
) {
    repeat.take_if(|(control, _)| !ui.is_navigable() || !devices.stays_down(*control));
    let (control, wait) = match (devices.presses().next(), *repeat) {
        (Some(control), _) if ui.is_navigable() => (control, REPEAT_AFTER),
        (None, Some((control, due))) if time.elapsed() >= due => (control, REPEAT_EVERY),
        _ => return,
    };
    *repeat = direction(control).map(|_| (control, time.elapsed() + wait));

    let Some(from) = ui.widgets.iter().position(|it| Some(it.id) == ui.focused) else {
        if direction(control).is_some() && !ui.widgets.is_empty() {
            ui.focused = Some(ui.preferred.unwrap_or(ui.widgets[0].id));
            speaker.play(Sound::Step);
        }
        return;
    };
    let Widget { id, kind, .. } = ui.widgets[from];
    let moved_to = match (kind, direction(control)) {
        (Kind::Slider(value, scale), Some(way @ (CompassOctant::West | CompassOctant::East))) => {
            let step = if way == CompassOctant::East { scale.step } else { -scale.step };
            ui.answer(id, Answer::Slid(scale.within(value + step)));
            Some(from)
        }
        // These keys move its caret.
        (Kind::Text, _) if matches!(control, Key(KeyCode::ArrowLeft | KeyCode::ArrowRight)) => None,
        (_, Some(way)) => neighbour(&ui.widgets, from, way),
        (_, None) if control == Key(KeyCode::Tab) && ui.steering != Steering::Optional => {
            let shifts = [Key(KeyCode::ShiftLeft), Key(KeyCode::ShiftRight)];
            let goes_back = devices.held().iter().any(|key| shifts.contains(key));
            let count = ui.widgets.len();
            Some((from + if goes_back { count - 1 } else { 1 }) % count)
        }
        (_, None) if confirms(control, ui.steering) => {
            ui.answer(id, Answer::Activated);
            None
        }
        (_, None) => None,
    };
    if let Some(index) = moved_to {
        ui.focused = Some(ui.widgets[index].id);
        speaker.play(Sound::Step);
    }
}

/// The next widget in the same row or column, and failing that the nearest in that direction.
fn neighbour(widgets: &[Widget], from: usize, way: CompassOctant) -> Option<usize> {
    // Bevy's search knows things by their entities, so each gets one with its place as the number.
    let area = |(index, widget): (u32, &Widget)| {
        let entity = Entity::from_raw_u32(index)?;
        Some(FocusableArea { entity, position: widget.area.center(), size: widget.area.size() })
    };
    let areas: Vec<_> = (0..).zip(widgets).filter_map(area).collect();
    let search = |min_alignment_factor| {
        let config = AutoNavigationConfig { min_alignment_factor, ..default() };
        find_best_candidate(&areas[from], way, &areas, &config)
    };
    let found = search(0.1).or_else(|| search(0.0))?;
    areas.iter().position(|area| area.entity == found)
}

/// A menu always has the focus somewhere, and finds it where it was on coming back.
pub fn keep_focus(
    mut memory: Local<Vec<(Screen, WidgetId)>>,
    mut ui: ResMut<Ui>,
    screens: Res<Screens>,
) {
    let is_there = |id: &WidgetId| ui.widget(*id).is_some();
    let present = ui.demanding.or(ui.focused).filter(is_there);
    let remembered = memory.iter().find(|(screen, _)| *screen == ui.screen()).map(|(_, id)| *id);
    let first = ui.widgets.first().map(|widget| widget.id);
    ui.focused = match ui.steering {
        Steering::Off => None,
        Steering::Optional => present,
        Steering::Menu | Steering::Typing => {
            [present, remembered, ui.preferred, first].into_iter().flatten().find(is_there)
        }
    };
    memory.retain(|(screen, _)| {
        screens.is_open(*screen) && (*screen != ui.screen() || ui.focused.is_none())
    });
    memory.extend(ui.focused.filter(|_| screens.is_open(ui.screen())).map(|id| (ui.screen(), id)));
}

//! Moves the focus with keys, gamepads and the mouse, and presses what has it.

use std::time::Duration;

use bevy::{
    input_focus::{
        FocusCause, InputFocus,
        directional_navigation::{
            AutoNavigationConfig, DirectionalNavigationPlugin, FocusableArea,
        },
        navigator::find_best_candidate,
    },
    math::CompassOctant,
    prelude::*,
    ui::auto_directional_navigation::AutoDirectionalNavigator,
    ui_widgets::{Activate, SetSliderValue, SliderValueChange},
};
use glass_host::{devices::Devices, sound::Speaker};
use glass_kit::{
    Control::{self, Key, Pad},
    cue::Sound,
};

use super::{
    nodes,
    state::{Kind, Steering, Ui, Widget, WidgetId},
};
use crate::model::{
    screens::{Screen, Screens},
    step::Step,
};

const REPEAT_AFTER: Duration = Duration::from_millis(400);
const REPEAT_EVERY: Duration = Duration::from_millis(90);

pub fn plugin(app: &mut App) {
    app.add_plugins(DirectionalNavigationPlugin).add_observer(follow_the_mouse);
    app.add_systems(Update, steer.in_set(Step::Steer));
    app.add_systems(Update, keep_focus.after(nodes::mirror).in_set(Step::End));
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
    mut commands: Commands,
    mut navigator: AutoDirectionalNavigator,
    mut speaker: ResMut<Speaker>,
    widgets: Query<(Entity, &Widget)>,
    devices: Res<Devices>,
    ui: Res<Ui>,
    time: Res<Time<Real>>,
) {
    repeat.take_if(|(control, _)| !ui.is_navigable() || !devices.stays_down(*control));
    let (control, wait) = match (devices.presses().next(), *repeat) {
        (Some(control), _) if ui.is_navigable() => (control, REPEAT_AFTER),
        (None, Some((control, due))) if time.elapsed() >= due => (control, REPEAT_EVERY),
        _ => return,
    };
    *repeat = direction(control).map(|_| (control, time.elapsed() + wait));

    let nth = |index: usize| {
        let id = ui.widgets.get(index)?.id;
        widgets.iter().find(|(_, widget)| widget.id == id).map(|(entity, _)| entity)
    };
    let focused = navigator.input_focus().and_then(|entity| widgets.get(entity).ok());
    let moved_to = match (focused, direction(control)) {
        (None, Some(_)) => {
            nth(ui.widgets.iter().position(|it| Some(it.id) == ui.preferred).unwrap_or(0))
        }
        (
            Some((entity, Widget { kind: Kind::Slider(..), .. })),
            Some(way @ (CompassOctant::West | CompassOctant::East)),
        ) => {
            let steps = if way == CompassOctant::East { 1.0 } else { -1.0 };
            commands
                .trigger(SetSliderValue { entity, change: SliderValueChange::RelativeStep(steps) });
            Some(entity)
        }
        // These keys move its caret.
        (Some((_, Widget { kind: Kind::Text, .. })), _)
            if matches!(control, Key(KeyCode::ArrowLeft | KeyCode::ArrowRight)) =>
        {
            None
        }
        (Some(from), Some(way)) => {
            in_line(from, way, &widgets).or_else(|| navigator.navigate(way).ok())
        }
        (Some((_, widget)), None)
            if control == Key(KeyCode::Tab) && ui.steering != Steering::Optional =>
        {
            let back = [KeyCode::ShiftLeft, KeyCode::ShiftRight]
                .iter()
                .any(|it| devices.held().contains(&Key(*it)));
            let index = ui.widgets.iter().position(|it| it.id == widget.id);
            let count = ui.widgets.len();
            index.and_then(|index| nth((index + if back { count - 1 } else { 1 }) % count))
        }
        (Some((entity, _)), None) if confirms(control, ui.steering) => {
            commands.trigger(Activate { entity });
            None
        }
        _ => None,
    };
    if let Some(entity) = moved_to {
        navigator.manual_directional_navigation.focus.set(entity, FocusCause::Navigated);
        speaker.play(Sound::Step);
    }
}

/// The next widget in the same row or column. Left to itself, Bevy takes any that is nearer.
fn in_line(
    from: (Entity, &Widget),
    way: CompassOctant,
    widgets: &Query<(Entity, &Widget)>,
) -> Option<Entity> {
    let area = |(entity, widget): (Entity, &Widget)| FocusableArea {
        entity,
        position: widget.area.center(),
        size: widget.area.size(),
    };
    let overlapping = AutoNavigationConfig { min_alignment_factor: 0.1, ..default() };
    find_best_candidate(&area(from), way, &Vec::from_iter(widgets.iter().map(area)), &overlapping)
}

fn follow_the_mouse(
    on: On<Pointer<Move>>,
    mut focus: ResMut<InputFocus>,
    widgets: Query<(), With<Widget>>,
    ui: Res<Ui>,
) {
    let follows = matches!(ui.steering, Steering::Menu | Steering::Optional);
    if follows && widgets.contains(on.entity) && focus.get() != Some(on.entity) {
        focus.set(on.entity, FocusCause::Navigated);
    }
}

/// A menu always has the focus somewhere, and finds it where it was on coming back.
fn keep_focus(
    mut memory: Local<Vec<(Screen, WidgetId)>>,
    mut focus: ResMut<InputFocus>,
    mut ui: ResMut<Ui>,
    widgets: Query<(Entity, &Widget)>,
    screens: Res<Screens>,
) {
    let with_id = |id: WidgetId| widgets.iter().find(|(_, widget)| widget.id == id);
    let present = focus.get().and_then(|entity| widgets.get(entity).ok());
    let present = ui.demanding.and_then(with_id).or(present);
    let remembered = memory.iter().find(|(screen, _)| *screen == ui.screen()).map(|(_, id)| *id);
    let wanted = match ui.steering {
        Steering::Off => None,
        Steering::Optional => present,
        Steering::Menu | Steering::Typing => present.or_else(|| {
            let first = ui.widgets.first().map(|widget| widget.id);
            [remembered, ui.preferred, first].into_iter().flatten().find_map(with_id)
        }),
    };
    match wanted {
        Some((entity, _)) if focus.get() != Some(entity) => {
            focus.set(entity, FocusCause::Navigated)
        }
        None if focus.get().is_some() => focus.clear(),
        _ => {}
    }
    ui.focused = wanted.map(|(_, widget)| widget.id);
    memory.retain(|(screen, _)| {
        screens.is_open(*screen) && (*screen != ui.screen() || ui.focused.is_none())
    });
    memory.extend(ui.focused.filter(|_| screens.is_open(ui.screen())).map(|id| (ui.screen(), id)));
}

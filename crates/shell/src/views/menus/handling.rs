//! How a game's controls feel, beside a game to try them in.

use bevy::prelude::*;
use glass_host::devices::{Device, Devices};
use glass_kit::{
    Control::{Key, Mouse},
    Games, Player, Setup,
    options::{Kind, Spec, Value},
    palette::{DIM, FAINT},
};

use crate::{
    model::{
        screens::Screens,
        settings::handling::{options_of, owner},
        shortcuts::MENU,
    },
    session::{Ask, Feel, MenuRequest},
    ui::{Scale, Steering, Ui, layout::Cut},
    views::parts::controls::Keys,
};

/// Who gets the keys. The mouse and fingers always reach both.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum KeysFor {
    #[default]
    Sliders,
    Game,
}

pub fn draw(
    mut keys_for: Local<KeysFor>,
    mut page: Local<usize>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    feel: Feel,
    keys: Keys,
    screens: Res<Screens>,
    games: Res<Games>,
) {
    let ui = &mut *ui;
    let Some(setup) = screens.subject(&games) else { return };
    if ui.is_new_screen() {
        *keys_for = KeysFor::Sliders;
    }
    ui.accent = setup.game().accent_pen();
    let player = screens.player;
    let (mut area, back) =
        ui.page(if player == Player::One { "Handling" } else { "Player 2's handling" });
    let trial = cut_trial(ui, &mut area);
    // The key that takes the keys back must not also close the screen.
    if *keys_for == KeysFor::Game {
        ui.steering = Steering::Off;
    }
    let is_by_touch = keys.devices.last_used == Device::Touch;
    let has_keys = *keys_for == KeysFor::Game || is_by_touch;
    let area_in_window = ui.make_way(trial);
    ask.menu(MenuRequest::ShowTrial { setup: setup.clone(), area: area_in_window, has_keys });
    let edge = if *keys_for == KeysFor::Game { ui.accent } else { FAINT };
    ui.frame(trial.inflate(1.0), 6.0, edge);
    follow_hands(&mut keys_for, &keys.devices, ui.is_new_screen());

    let options: Vec<_> = options_of(&setup).collect();
    let pitch = if ui.is_phone() { 50.0 } else { 78.0 };
    let shown = if ui.is_phone() {
        ui.pages(&mut area, pitch, options.len() + 1, &mut page)
    } else {
        0..options.len() + 1
    };
    for index in shown {
        let mut row = area.cut_top(pitch);
        let knob = row.cut_top(44.0);
        let Some(&(spec, label)) = options.get(index) else {
            draw_buttons(ui, &mut ask, &setup, player, &mut keys_for, &keys.devices, knob);
            continue;
        };
        if let Some(value) =
            draw_knob(ui, knob, spec, label, &feel.value(setup.game(), player, spec))
        {
            let owner = owner(setup.game(), player);
            ask.menu(MenuRequest::Handle { owner, option: spec.name, value: Some(value) });
        }
        if index == 0 {
            ui.prefer();
        }
        if !ui.is_phone() {
            ui.label(row.cut_top(26.0).inset(vec2(12.0, 0.0)), 14.0, DIM, spec.about);
        }
    }
    if !ui.is_phone() {
        keys.draw(ui, &setup, area);
    }
    if back {
        ask.close();
    }
}

/// The game's room is tall, which suits a well.
fn cut_trial(ui: &Ui, area: &mut Rect) -> Rect {
    if ui.is_upright() {
        let knobs = area.cut_top(144.0);
        area.cut_top(6.0);
        return std::mem::replace(area, knobs);
    }
    let trial = area.cut_right(if ui.is_phone() { 0.98 } else { 0.72 } * area.height());
    area.cut_right(if ui.is_phone() { 8.0 } else { 24.0 });
    trial
}

/// Whoever sets the sliders with the mouse has a hand free to play.
fn follow_hands(keys_for: &mut KeysFor, devices: &Devices, is_new_screen: bool) {
    for control in devices.presses().filter(|_| !is_new_screen) {
        if matches!(control, Mouse(_)) {
            *keys_for = KeysFor::Game;
        } else if MENU.contains(&control) || control == Key(KeyCode::Tab) {
            *keys_for = KeysFor::Sliders;
        }
    }
}

fn draw_buttons(
    ui: &mut Ui,
    ask: &mut Ask,
    setup: &Setup,
    player: Player,
    keys_for: &mut KeysFor,
    devices: &Devices,
    row: Rect,
) {
    if devices.last_used != Device::Touch {
        let label = match (*keys_for, devices.best_label(&MENU)) {
            (KeysFor::Game, Some(key)) => format!("{key} to stop trying"),
            _ => "Try it".to_owned(),
        };
        if ui.choice(row.cell(uvec2(2, 1), 6.0, 0), "try", &label, *keys_for == KeysFor::Game) {
            *keys_for = KeysFor::Game;
        }
    }
    if ui.button(row.cell(uvec2(2, 1), 6.0, 1), "Defaults") {
        for (spec, _) in options_of(setup) {
            ask.menu(MenuRequest::Handle {
                owner: owner(setup.game(), player),
                option: spec.name,
                value: None,
            });
        }
    }
}

/// Returns the new value, spelt as on the command line.
fn draw_knob(ui: &mut Ui, area: Rect, spec: &Spec, label: &str, value: &Value) -> Option<String> {
    let (now, scale) = match (spec.kind, value) {
        (_, &Value::Switch(on)) => return ui.switch(area, label, on).then(|| (!on).to_string()),
        (Kind::Whole { min, max, .. }, &Value::Whole(now)) => {
            (now as f32, Scale { min: min as f32, max: max as f32, step: 1.0 })
        }
        (Kind::Decimal { min, max, .. }, &Value::Decimal(now)) => {
            (now, Scale { min, max, step: (max - min) / 50.0 })
        }
        _ => return None,
    };
    let moved = ui.slider(area, label, &format!("{:.5}", value.to_string()), now, scale);
    moved.filter(|to| *to != now).map(|to| to.to_string())
}

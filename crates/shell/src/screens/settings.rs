//! The settings screen. Every change applies at once.

use bevy::prelude::*;
use glass_kit::{
    Games,
    palette::{BLUE, CYAN, DIM, GREEN, ORANGE, PINK, RED, TEXT, VIOLET, YELLOW},
};

use super::{Screen, Screens, rebinding::Rebinding};
use crate::{
    input::Devices,
    page,
    paint::Palette,
    settings::{Group, Knob, SETTINGS, Setting, Settings},
    ui::{Scale, Ui, layout::Cut},
};

const TABS: [(Option<Group>, &str); 4] = [
    (Some(Group::Sound), "Sound"),
    (Some(Group::Display), "Display"),
    (Some(Group::Play), "Play"),
    (None, "Controls"),
];

pub fn draw(
    mut tab: Local<usize>,
    mut rebinding: Local<Rebinding>,
    mut ui: ResMut<Ui>,
    mut screens: ResMut<Screens>,
    mut stored: ResMut<Settings>,
    games: Res<Games>,
    devices: Res<Devices>,
    time: Res<Time<Real>>,
) {
    let (ui, mut settings) = (&mut *ui, stored.clone());
    let (mut area, back) = ui.page("Settings");
    let tabs = area.cut_top(38.0);
    for (index, (_, label)) in TABS.iter().enumerate() {
        if ui.choice(tabs.cell(uvec2(4, 1), 6.0, index), label, label, index == *tab) {
            *tab = index;
        }
        if index == *tab {
            ui.prefer();
        }
    }
    area.cut_top(16.0);

    if ui.is_new_screen() || TABS[*tab].0.is_some() {
        rebinding.stop_listening();
    }
    if let Some(group) = TABS[*tab].0 {
        let mut list = area.middle(vec2(760.0, area.height()));
        for setting in
            SETTINGS.iter().filter(|setting| setting.group == group && is_offered(setting))
        {
            draw_setting(
                ui,
                list.cut_top(54.0).cut_top(46.0),
                setting,
                &mut settings,
                &mut screens,
            );
        }
        draw_footnote(ui, group, list);
    } else {
        rebinding.draw(ui, area, &mut settings.bindings, &games, &devices, time.elapsed());
    }
    stored.set_if_neq(settings);
    if back {
        screens.close();
    }
}

/// An iPhone has no full screen to offer.
fn is_offered(setting: &Setting) -> bool {
    setting.key != "full_screen" || page::has_full_screen()
}

fn draw_setting(
    ui: &mut Ui,
    mut row: Rect,
    setting: &Setting,
    settings: &mut Settings,
    screens: &mut Screens,
) {
    if matches!(setting.knob, Knob::Palette | Knob::Name) {
        ui.text(row.cut_left(240.0).left() + Vec2::X * 12.0, 18.0, TEXT, setting.label);
    }
    match &setting.knob {
        Knob::Percent(range, field) => {
            let (value, scale) = (
                field(settings),
                Scale { min: *range.start() as f32, max: *range.end() as f32, step: 5.0 },
            );
            if let Some(to) =
                ui.slider(row, setting.label, &format!("{value}%"), *value as f32, scale)
            {
                *value = to as u32;
            }
        }
        Knob::Switch(field) => {
            let on = field(settings);
            *on ^= ui.switch(row, setting.label, *on);
        }
        Knob::Palette => {
            let chosen = ui.tabs(
                row,
                "palette",
                &Palette::ALL.map(Palette::label),
                settings.palette as usize,
            );
            settings.palette = chosen.map_or(settings.palette, |index| Palette::ALL[index]);
        }
        Knob::Name => {
            if ui.keyed_button(row, "name", &settings.name.to_string()) {
                screens.open(Screen::Name);
            }
        }
    }
}

fn draw_footnote(ui: &mut Ui, group: Group, mut area: Rect) {
    let row = area.cut_top(40.0);
    match group {
        Group::Sound => {}
        Group::Display => {
            for (index, pen) in
                [CYAN, BLUE, VIOLET, PINK, RED, ORANGE, YELLOW, GREEN].into_iter().enumerate()
            {
                ui.ring(
                    row.middle(vec2(400.0, 40.0)).cell(uvec2(8, 1), 0.0, index).center(),
                    11.0,
                    pen.width(3.0),
                );
            }
        }
        Group::Play => {
            let note = "A score made below full speed is listed with the others, and marked.";
            ui.text(row.left() + Vec2::X * 12.0, 15.0, DIM, note);
        }
    }
}

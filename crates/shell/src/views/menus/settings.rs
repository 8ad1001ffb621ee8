//! The settings screen. Every change applies at once.

use bevy::prelude::*;
use glass_host::{devices::Devices, paint::Palette};
use glass_kit::{
    Games,
    palette::{BLUE, CYAN, DIM, GREEN, ORANGE, PINK, RED, TEXT, VIOLET, YELLOW},
};

use super::rebinding::Rebinding;
use crate::{
    model::{
        page,
        screens::Screen,
        settings::{Group, Knob, SETTINGS, Setting, Settings, handling::trial_of},
    },
    session::Ask,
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
    mut page: Local<usize>,
    mut rebinding: Local<Rebinding>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    stored: Res<Settings>,
    games: Res<Games>,
    devices: Res<Devices>,
    time: Res<Time<Real>>,
) {
    let ui = &mut *ui;
    let mut settings = stored.clone();
    let (mut area, back) = ui.page("Settings");
    let tabs = area.cut_row(ui.target(38.0));
    for (index, (_, label)) in TABS.iter().enumerate() {
        if ui.choice(tabs.cell(uvec2(4, 1), 6.0, index), label, label, index == *tab) {
            *tab = index;
        }
        if index == *tab {
            ui.prefer();
        }
    }
    area.cut_top(if ui.is_phone() { 0.0 } else { 10.0 });

    let (group, _) = TABS[*tab];
    if ui.is_new_screen() || group.is_some() {
        rebinding.stop_listening();
    }
    if let Some(group) = group {
        let list = area.middle(vec2(760.0, area.height()));
        let offered: Vec<_> =
            SETTINGS.iter().filter(|it| it.group == group && is_offered(it)).collect();
        let mut rest = list;
        let trials = games.all().iter().filter_map(trial_of).filter(|_| group == Group::Play);
        let trials: Vec<_> = trials.collect();
        for (index, row) in ui.list(list, 46.0, offered.len() + trials.len(), &mut page) {
            if let Some(setting) = offered.get(index) {
                draw_setting(ui, &mut ask, row, setting, &mut settings);
            } else {
                let trial = &trials[index - offered.len()];
                if ui.button(row, &format!("Handling of {}", trial.game().title())) {
                    ask.open_on(Screen::Handling, trial);
                }
            }
            rest.min.y = row.max.y + 8.0;
        }
        draw_footnote(ui, group, rest);
    } else {
        rebinding.draw(ui, area, &mut settings.bindings, &games, &devices, time.elapsed());
    }
    if settings != *stored {
        ask.change_settings(settings);
    }
    if back {
        ask.close();
    }
}

/// An iPhone has no full screen to offer.
fn is_offered(setting: &Setting) -> bool {
    setting.key != "full_screen" || page::has_full_screen()
}

fn draw_setting(
    ui: &mut Ui,
    ask: &mut Ask,
    mut row: Rect,
    setting: &Setting,
    settings: &mut Settings,
) {
    match &setting.knob {
        Knob::Percent(range, field) => {
            let value = field(settings);
            let scale = Scale { min: *range.start() as f32, max: *range.end() as f32, step: 5.0 };
            if let Some(to) =
                ui.slider(row, setting.label, &format!("{value}%"), *value as f32, scale)
            {
                *value = to as u32;
            }
        }
        Knob::Switch(field) => {
            let on = field(settings);
            if ui.switch(row, setting.label, *on) {
                *on = !*on;
            }
        }
        Knob::Palette => {
            cut_label(ui, &mut row, 84.0, setting.label);
            let labels = Palette::ALL.map(Palette::label);
            if let Some(index) = ui.tabs(row, "palette", &labels, settings.palette as usize) {
                settings.palette = Palette::ALL[index];
            }
        }
        Knob::Name => {
            cut_label(ui, &mut row, 160.0, setting.label);
            if ui.keyed_button(row, "name", &settings.name.to_string()) {
                ask.open(Screen::Name);
            }
        }
    }
}

fn cut_label(ui: &mut Ui, row: &mut Rect, width_on_a_phone: f32, label: &str) {
    let mut area = row.cut_left(if ui.is_phone() { width_on_a_phone } else { 240.0 });
    area.cut_left(12.0);
    ui.label(area.with_less_right(6.0), 18.0, TEXT, label);
}

fn draw_footnote(ui: &mut Ui, group: Group, mut area: Rect) {
    let row = area.cut_top(40.0);
    match group {
        Group::Sound => {}
        Group::Display => {
            let inks = [CYAN, BLUE, VIOLET, PINK, RED, ORANGE, YELLOW, GREEN];
            for (index, pen) in inks.into_iter().enumerate() {
                let cell = row.middle(vec2(400.0, 40.0)).cell(uvec2(8, 1), 0.0, index);
                ui.ring(cell.center(), 11.0, pen.width(3.0));
            }
        }
        Group::Play => {
            let note = "A score made below full speed is listed with the others, and marked.";
            ui.paragraph(row.min + vec2(12.0, 8.0), row.width() - 24.0, 15.0, DIM, note);
        }
    }
}

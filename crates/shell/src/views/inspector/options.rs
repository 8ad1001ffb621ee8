//! The page of sliders and switches for the mode's options.

use bevy::prelude::*;
use glass_host::Order;
use glass_kit::{
    Setup,
    deck::{Deck, Seat},
    options::{Kind, Spec, Value},
    palette::{DIM, ORANGE, TEXT},
};

use super::{look::SIZE, state::Inspector};
use crate::{
    model::page::IN_A_PAGE,
    session::{Ask, MenuRequest, PlayingItem, Request},
    ui::{Scale, Ui, fitted, layout::Cut},
};

/// A whole number with a wider range than this moves in steps of 1, 2, 5, 10, 20 and so on.
const WIDEST_EVEN_RANGE: u32 = 2000;

pub fn draw(
    ui: &mut Ui,
    ask: &mut Ask,
    inspector: &mut Inspector,
    playing: &PlayingItem,
    mut area: Rect,
) {
    let deck = playing.cabinet.deck();
    let setup = playing.cabinet.setup();
    let specs = setup.mode().options();
    if specs.is_empty() {
        ui.text(area.cut_top(40.0).left(), SIZE, DIM, "This mode has no options.");
        return;
    }
    if deck.is_linked() {
        let text = "Over the network, the options stay as they were when the game began.";
        ui.paragraph(area.min + Vec2::Y * 10.0, area.width(), SIZE, DIM, text);
        return;
    }
    let foot = area.cut_bottom(ui.target(32.0) + 4.0).inset(vec2(0.0, 2.0));
    let knob_height = ui.target(30.0);
    let pitch = knob_height + 24.0;
    for spec in &specs[ui.pages(&mut area, pitch, specs.len(), &mut inspector.leaf.number)] {
        // A replay plays as it was recorded, so there a change is for a new run.
        let is_live = spec.live && deck.seat() != Seat::Spectator;
        let mut row = area.cut_top(pitch);
        let changed = knob(ui, row.cut_top(knob_height), spec, &value_of(spec, inspector, deck));
        let mut note = row.cut_top(20.0).inset(vec2(4.0, 0.0));
        if !is_live {
            ui.text(note.cut_right(104.0).right(), 12.0, ORANGE, "needs restart").right();
        }
        ui.text(note.left(), 12.0, DIM, fitted(spec.about, 12.0, note.width()));
        match changed {
            Some(text) if is_live && spec.handling.is_some() => {
                let owner = setup.game().name().to_owned();
                ask.menu(MenuRequest::Handle { owner, option: spec.name, value: Some(text) });
            }
            Some(text) if is_live => ask.order(playing, Order::Retune(spec.name, text)),
            Some(text) => {
                inspector.on_restart.retain(|(name, _)| *name != spec.name);
                inspector.on_restart.push((spec.name, text));
            }
            None => {}
        }
    }

    if ui.button(foot.cell(uvec2(2, 1), 8.0, 0), "Restart with these") {
        restart(ask, setup, |spec| value_of(spec, inspector, deck));
    }
    if ui.button(foot.cell(uvec2(2, 1), 8.0, 1), "Restart as default") {
        restart(ask, setup, Spec::default_value);
    }
}

/// The value that a restart would have.
fn value_of(spec: &Spec, inspector: &Inspector, deck: &Deck) -> Value {
    let chosen = inspector.on_restart.iter().find(|(name, _)| *name == spec.name);
    let chosen = chosen.and_then(|(_, text)| spec.parse(text).ok());
    chosen.or(deck.option(spec.name).cloned()).unwrap_or(spec.default_value())
}

fn restart(ask: &mut Ask, setup: &Setup, value: impl Fn(&Spec) -> Value) {
    let set = |setup: Setup, spec: &Spec| setup.with(spec.name, value(spec));
    // A slider keeps its value in range, so there is nothing to refuse.
    if let Ok(setup) = setup.mode().options().iter().try_fold(setup.clone(), set) {
        ask.game(Request::Restart(setup));
    }
}

/// Returns the new value, spelt as on the command line.
fn knob(ui: &mut Ui, area: Rect, spec: &Spec, value: &Value) -> Option<String> {
    let reading = value.to_string();
    let mut slider = |value: f32, scale| ui.slider(area, spec.name, &reading, value, scale);
    let changed = match (spec.kind, value) {
        (Kind::Whole { min, max, default, .. }, &Value::Whole(now))
            if max - min > WIDEST_EVEN_RANGE =>
        {
            let rounds = (0..10)
                .flat_map(|power| [1u32, 2, 5].map(|it| it.saturating_mul(10u32.pow(power))));
            let mut rungs: Vec<_> =
                rounds.chain([min, max, default]).filter(|it| (min..=max).contains(it)).collect();
            rungs.sort();
            rungs.dedup();
            let scale = Scale { min: 0.0, max: (rungs.len() - 1) as f32, step: 1.0 };
            slider(rungs.partition_point(|rung| *rung < now) as f32, scale)
                .map(|to| rungs[to as usize].to_string())
        }
        (Kind::Whole { min, max, .. }, &Value::Whole(now)) => {
            slider(now as f32, Scale { min: min as f32, max: max as f32, step: 1.0 })
                .map(|to| to.to_string())
        }
        (Kind::Decimal { min, max, .. }, &Value::Decimal(now)) => {
            // A round step that makes between 50 and 500 of them.
            let power = ops::log10((max - min).max(1e-6) / 50.0).floor();
            let moved = slider(now, Scale { min, max, step: ops::powf(10.0, power) });
            let rounded =
                |to: f32| format!("{to:.0$}", -power.min(0.0) as usize).parse().unwrap_or(to);
            moved.map(|to| rounded(to).clamp(min, max).to_string())
        }
        (_, &Value::Switch(on)) => ui.switch(area, spec.name, on).then(|| (!on).to_string()),
        _ => {
            let unset = match spec.kind {
                _ if !IN_A_PAGE => "set it with --set",
                Kind::File { .. } => "not in a browser",
                _ => "set it in the link",
            };
            let shown = reading.lines().find(|line| !line.is_empty()).unwrap_or(unset);
            let text = fitted(&format!("{}: {shown}", spec.name), SIZE, area.width() - 24.0);
            ui.text(area.left() + Vec2::X * 12.0, SIZE, TEXT, text);
            None
        }
    };
    changed.filter(|changed| *changed != reading)
}

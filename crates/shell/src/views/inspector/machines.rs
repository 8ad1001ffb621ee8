//! The page of live diagrams, on which each state and arrow can be made a breakpoint.

use std::sync::Arc;

use bevy::prelude::*;
use glass_kit::{
    debug::Breakpoint,
    diagram::Part,
    machine::{Chart, MachineView},
    palette::{DIM, NIGHT, RED},
};

use super::{
    look::SIZE,
    state::{Detail, Inspector},
};
use crate::{
    session::PlayingItem,
    ui::{Ui, layout::Cut},
};

/// In a diagram with more than this, each is too small to press.
const MOST_PARTS: usize = 200;

/// Draws as many diagrams as fit, and returns the room that is left.
pub fn draw(ui: &mut Ui, inspector: &mut Inspector, playing: &PlayingItem, mut area: Rect) -> Rect {
    let deck = playing.cabinet.deck();
    let selected = inspector.selected.and_then(|object| deck.simulation().entity(object));
    let mut machines = deck.simulation().diagrams(selected);
    // During a seek, a lone machine is as in the picture on show, and a crowd is not yet counted.
    if let Some(frame) = playing.view.frame().filter(|_| !deck.is_in_step()) {
        for (index, view) in machines.iter_mut().enumerate() {
            let remembered = frame
                .machines
                .get(index)
                .filter(|it| it.chart == view.chart && view.counts.is_empty());
            *view = remembered.cloned().unwrap_or(MachineView::idle(view.chart.clone()));
        }
    }
    if machines.is_empty() {
        ui.text(area.cut_top(40.0).left(), SIZE, DIM, "This mode has no state machine.");
    }
    if !machines.is_empty() && !ui.is_phone() && !deck.is_linked() {
        ui.text(area.cut_top(16.0).left(), 12.0, DIM, "Press a state or an arrow to stop there.");
    }
    inspector.diagrams.keep_only(&machines);
    let width = area.width();
    let heights: Vec<_> =
        machines.iter().map(|view| inspector.diagrams.height(&view.chart, width) + 8.0).collect();
    let mut shown = 0..machines.len();
    if machines.len() > 1 && heights.iter().sum::<f32>() > area.height() {
        let tallest = heights.iter().copied().fold(0.0, f32::max);
        shown = ui.pages(&mut area, tallest, machines.len(), &mut inspector.leaf.number);
    }
    for index in shown {
        let view = &machines[index];
        let room = area.cut_top(heights[index]).inset(vec2(0.0, 4.0));
        let diagram = inspector.diagrams.get(&view.chart, room.size().round());
        ui.read_out_chart(view, room);
        diagram.draw(ui, room.min, view);
        // On a phone its parts are too small for a finger, so it leads to a list of them.
        let label = format!("Stop in {}", view.chart.name);
        let is_pressed = ui.is_phone() && ui.hotspot(room, index, &label).1;
        for (part, place) in diagram.parts(room.min).into_iter().take(MOST_PARTS) {
            offer_breakpoint(ui, inspector, &view.chart, index, part, place);
        }
        if is_pressed {
            inspector.show(Detail::Chart(view.chart.clone()));
        }
    }
    area
}

/// `diagram` tells this chart from the others on the page.
fn offer_breakpoint(
    ui: &mut Ui,
    inspector: &mut Inspector,
    chart: &Arc<Chart>,
    diagram: usize,
    part: Part,
    area: Rect,
) {
    let breakpoint = match part {
        Part::State(state) => Breakpoint::Enters(chart.clone(), state),
        Part::Arrow(arrow) => Breakpoint::Takes(chart.clone(), arrow),
    };
    let label = format!("Stop when {breakpoint}");
    let (is_lit, is_pressed) =
        if ui.is_phone() { (false, false) } else { ui.hotspot(area, (diagram, part), &label) };
    let dot = area.min + Vec2::splat(1.0);
    if inspector.breakpoints.contains(&breakpoint) {
        ui.disc(dot, 7.5, NIGHT);
        ui.disc(dot, 5.5, RED);
    } else if is_lit {
        ui.disc(dot, 7.5, NIGHT);
        ui.ring(dot, 5.0, RED);
    }
    if is_lit {
        let accent = ui.accent;
        ui.frame(area.inflate(2.0), 8.0, accent.width(1.2));
    }
    if is_pressed {
        inspector.toggle_breakpoint(breakpoint);
    }
}

//! Draws the chart, what is selected in it, and what is being dragged.

use bevy::prelude::*;
use glass_chart::{
    Statechart,
    layout::{CORNER, head},
};
use glass_kit::{
    canvas::{Canvas, Placement},
    diagram::draw_statechart,
    machine::MachineView,
    palette::{CYAN, DIM, FAINT, GLASS, NIGHT, Pen, TEXT},
};
use glass_shell::editing::{Steering, Ui};

use super::{
    gestures::{Gestures, Held},
    picture::{Picture, rect},
};
use crate::{
    pointer::Stroke,
    workshop::editor::{Editor, Selection},
};

const SELECTED: Pen = CYAN.width(2.0).glow(5.0);
const IN_SIGHT: f32 = 70.0;
/// In a larger view, keys reach the states through the panel's list.
const MOST_FOCUSABLE: usize = 80;

#[derive(Default)]
pub struct Board {
    picture: Option<Picture>,
    gestures: Gestures,
    /// What was last brought into view.
    shown: Selection,
}

impl Board {
    /// With no factor, all of the chart comes into view.
    pub fn zoom_by_button(&mut self, editor: &Editor, area: Rect, factor: Option<f32>) {
        let Some((picture, factor)) = self.picture.as_ref().zip(factor) else {
            return self.gestures.view = None;
        };
        let selected =
            picture.selected_state(&editor.selection).map(|state| picture.grip_of(state).center());
        self.gestures.zoom(picture, selected.unwrap_or(area.center()), area.center(), factor);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        area: Rect,
        live: &Option<MachineView>,
        strokes: &[Stroke],
    ) {
        for stroke in strokes {
            self.follow_edits(editor, area);
            if let Some(picture) = &self.picture {
                self.gestures.answer(*stroke, editor, picture, area);
            }
        }
        self.follow_edits(editor, area);
        ui.panel(area, 10.0, GLASS.fade(0.45));
        ui.frame(area, 10.0, FAINT);
        let Some(picture) = &self.picture else {
            ui.text(area.center(), 14.0, DIM, "No states yet: it is scenery.").centred();
            return;
        };

        // Until the next tick, or after a rewind, the scene may be running another version.
        let idle = picture.chart.idle();
        let view = live.as_ref().filter(|live| live.chart == idle.chart).unwrap_or(&idle);
        let mut canvas = Canvas::new(ui.area().size(), Placement::IDENTITY);
        draw_statechart(
            &mut canvas,
            &picture.chart,
            &picture.layout,
            picture.placement,
            area,
            view,
        );
        draw_selection(&mut canvas, editor, picture);
        self.draw_drag(&mut canvas, picture, area);
        ui.show_canvas(canvas, Placement::IDENTITY, area.inflate(-1.0));
        ui.read_out_chart(view, area);
        offer_states(ui, editor, picture, area);
    }

    /// Lays the chart out again if it or its room has changed, and keeps what is selected in view.
    fn follow_edits(&mut self, editor: &mut Editor, area: Rect) {
        let chart = &editor.kind().chart;
        let known =
            self.picture.as_ref().map(|picture| (picture.chart.description(), picture.room));
        if known != Some((chart, area.size())) {
            if known.is_none_or(|(known, room)| known.name != chart.name || room != area.size()) {
                self.gestures.view = None;
            }
            self.gestures.held = None;
            self.picture =
                Statechart::new(chart.clone()).ok().map(|chart| Picture::new(chart, area.size()));
            editor.cells.clear();
        }
        let Some(picture) = &mut self.picture else { return };
        if editor.cells.is_empty() {
            editor.cells = picture
                .chart
                .states()
                .map(|it| (picture.name(it), picture.layout.states[it.index()].cell))
                .collect();
        }
        if let Some(view) = &mut self.gestures.view {
            // Some of it always stays in sight.
            let inner = area.inflate(-IN_SIGHT);
            view.origin =
                view.origin.min(inner.max).max(inner.min - picture.layout.size * view.scale);
        }
        picture.placement = self.gestures.view.unwrap_or_else(|| picture.fitted(area));
        if self.shown != editor.selection {
            self.shown = editor.selection.clone();
            let state = editor.state().and_then(|state| picture.chart.find(&state.name));
            if let Some(state) =
                state.filter(|state| picture.area_of(*state).intersect(area).is_empty())
            {
                self.gestures.zoom(picture, picture.grip_of(state).center(), area.center(), 1.0);
            }
        }
    }

    fn draw_drag(&self, canvas: &mut Canvas, picture: &Picture, area: Rect) {
        let Some((held, to)) = self.gestures.held.zip(self.gestures.to) else { return };
        let (target, words) = match held {
            Held::View => return,
            Held::Arrow(from) => {
                canvas.arrow(picture.handle_of(from), to, 11.0, SELECTED);
                let target = picture.state_at(to, None);
                (
                    target,
                    target.map_or("Let go on a state".to_owned(), |it| {
                        format!("An arrow to {}", picture.name(it))
                    }),
                )
            }
            Held::State(state) => {
                let ghost = picture.area_of(state).translate(to - self.gestures.from);
                canvas.panel(ghost, CORNER, CYAN.fade(0.12).glow(0.0));
                canvas.frame(ghost, CORNER, SELECTED.fade(0.7));
                match picture.state_at(to, Some(state)) {
                    parent if parent == picture.chart.parent(state) => {
                        (None, "Move it here".to_owned())
                    }
                    Some(parent) => {
                        (Some(parent), format!("Put it inside {}", picture.name(parent)))
                    }
                    None => (None, "Take it out".to_owned()),
                }
            }
        };
        if let Some(target) = target {
            canvas.frame(picture.area_of(target).inflate(3.0), CORNER, SELECTED);
        }
        let strip = Rect { max: area.max.with_y(area.min.y + 26.0), ..area };
        canvas.panel(strip, 8.0, NIGHT.fade(0.85));
        canvas.text(strip.center(), 14.0, TEXT, words).centred();
    }
}

fn draw_selection(canvas: &mut Canvas, editor: &Editor, picture: &Picture) {
    if let Some(state) = picture.selected_state(&editor.selection) {
        canvas.frame(
            picture.area_of(state).inflate(4.0),
            CORNER * picture.placement.scale + 4.0,
            SELECTED,
        );
        if editor.can_edit_chart() {
            let handle = picture.handle_of(state);
            canvas.disc(handle, 11.0, CYAN.glow(5.0));
            canvas.arrow(handle - Vec2::X * 6.0, handle + Vec2::X * 6.0, 5.0, NIGHT.width(2.2));
        }
    }
    let Some(arrow) = picture.selected_arrow(&editor.selection) else { return };
    canvas.placed(picture.placement, |canvas| {
        for wire in picture.layout.wires.iter().filter(|wire| wire.arrow == arrow) {
            canvas.frame(rect(wire.label).inflate(2.0), 5.0, SELECTED.width(1.5));
            canvas.path(head(&wire.points), SELECTED);
        }
        let placed = &picture.layout.states[picture.chart.source(arrow).index()];
        for note in placed.notes.iter().filter(|note| note.arrow == Some(arrow)) {
            let left = note.text.left;
            canvas.line(left + vec2(-5.0, -8.0), left + vec2(-5.0, 8.0), SELECTED);
        }
    });
}

/// Each state in view is a widget, for the focus to land on. The pointer has its own way.
fn offer_states(ui: &mut Ui, editor: &mut Editor, picture: &Picture, area: Rect) {
    let in_view =
        picture.chart.states().filter(|state| area.contains(picture.grip_of(*state).center()));
    for state in in_view.take(MOST_FOCUSABLE) {
        let name = picture.name(state);
        let grip = picture.grip_of(state).intersect(area);
        let (is_lit, is_pressed) = ui.hotspot(grip, ("state", &name), &format!("State {name}"));
        if is_lit && ui.steering == Steering::Menu {
            ui.frame(grip, CORNER, TEXT);
        }
        if is_pressed && ui.steering == Steering::Menu {
            editor.select(Selection::State(name));
        }
    }
}

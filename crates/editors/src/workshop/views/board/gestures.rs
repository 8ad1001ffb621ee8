//! What pressing, dragging and pinching do on the chart.

use bevy::prelude::*;
use glass_chart::StateId;
use glass_kit::canvas::Placement;

use super::picture::Picture;
use crate::{
    pointer::Stroke,
    workshop::{
        editor::{Editor, Selection},
        pages,
    },
};

const WHEEL_ZOOM: f32 = 1.2;
const SCALES: [f32; 2] = [0.01, 3.0];
const HANDLE_REACH: f32 = 20.0;

#[derive(Clone, Copy)]
pub enum Held {
    /// The picture itself.
    View,
    State(StateId),
    /// A new arrow out of this state.
    Arrow(StateId),
}

#[derive(Default)]
pub struct Gestures {
    pub held: Option<Held>,
    /// Where it was taken hold of, and where it has been dragged to.
    pub from: Vec2,
    pub to: Option<Vec2>,
    /// Where the player has put the picture. Until then it is fitted to its room.
    pub view: Option<Placement>,
}

impl Gestures {
    pub fn answer(&mut self, stroke: Stroke, editor: &mut Editor, picture: &Picture, area: Rect) {
        match stroke {
            Stroke::Press(at) => {
                self.held = area.contains(at).then(|| take_hold(at, editor, picture));
                self.from = at;
                self.to = None;
            }
            Stroke::Drag { to, by } => {
                self.to = Some(to);
                if matches!(self.held, Some(Held::View)) {
                    self.zoom(picture, to - by, to, 1.0);
                }
            }
            Stroke::Click(at) => match self.held.take() {
                Some(Held::Arrow(_)) => pages::choose_target(editor),
                Some(_) => editor.select(selection_at(at, picture)),
                None => {}
            },
            Stroke::Drop(at) => match self.held.take().filter(|_| area.contains(at)) {
                Some(Held::State(state)) => drop_state(state, at, editor, picture),
                Some(Held::Arrow(from)) => {
                    if let Some(target) = picture.state_at(at, None) {
                        editor.select(Selection::State(picture.name(from)));
                        pages::start_arrow(editor, Some(picture.name(target)));
                    }
                }
                Some(Held::View) | None => {}
            },
            Stroke::Cancel => self.held = None,
            Stroke::Wheel(at, notches) if area.contains(at) => {
                self.zoom(picture, at, at, ops::powf(WHEEL_ZOOM, notches))
            }
            Stroke::Pinch { from, to, factor } if area.contains(from) => {
                self.zoom(picture, from, to, factor)
            }
            Stroke::Wheel(..) | Stroke::Pinch { .. } => {}
        }
    }

    /// Magnifies the picture, and brings what was at `from` to `to`.
    pub fn zoom(&mut self, picture: &Picture, from: Vec2, to: Vec2, factor: f32) {
        let old = self.view.unwrap_or(picture.placement);
        let scale = (old.scale * factor).clamp(SCALES[0].min(old.scale), SCALES[1]);
        self.view = Some(Placement::new(to - old.invert(from) * scale, scale));
    }
}

fn take_hold(at: Vec2, editor: &Editor, picture: &Picture) -> Held {
    let selected = picture.selected_state(&editor.selection);
    let by_handle = selected.filter(|state| picture.handle_of(*state).distance(at) <= HANDLE_REACH);
    // A large state may fill the view, so dragging its inside moves the picture.
    let is_gripped =
        |state: &StateId| picture.chart.is_leaf(*state) || picture.grip_of(*state).contains(at);
    let gripped = picture.state_at(at, None).filter(is_gripped);
    let held = by_handle.map(Held::Arrow).or(gripped.map(Held::State));
    held.filter(|_| editor.can_edit_chart()).unwrap_or(Held::View)
}

fn selection_at(at: Vec2, picture: &Picture) -> Selection {
    let arrow = picture.arrow_at(at).map(|arrow| picture.selection_of(arrow));
    let state = || picture.state_at(at, None).map(|state| Selection::State(picture.name(state)));
    arrow.or_else(state).unwrap_or_default()
}

fn drop_state(state: StateId, at: Vec2, editor: &mut Editor, picture: &Picture) {
    editor.select(Selection::State(picture.name(state)));
    let parent = picture.state_at(at, Some(state));
    if parent != picture.chart.parent(state) {
        pages::nest_state(editor, parent.map(|parent| picture.name(parent)));
    } else if !picture.area_of(state).contains(at) {
        let grid = parent
            .map_or(&picture.layout.grid, |parent| &picture.layout.states[parent.index()].grid);
        pages::move_state(editor, grid.cell_at(picture.placement.invert(at)));
    }
}

//! A chart at its place on the screen, and what lies under a point.

use bevy::prelude::*;
use glass_chart::{
    ArrowId, StateId, Statechart,
    layout::{Area, Layout},
};
use glass_kit::{canvas::Placement, machine::SharedChart};

use crate::workshop::editor::Selection;

/// A small chart is not blown up beyond this.
const LARGEST_FITTED: f32 = 1.15;
const MARGIN: f32 = 14.0;
/// A press may miss an arrow by this much.
const SLACK: f32 = 7.0;
/// The height of a state's name, by which one that holds others is dragged.
const GRIP: f32 = 44.0;

pub struct Picture {
    pub chart: SharedChart,
    pub layout: Layout,
    /// The size that it was laid out for.
    pub room: Vec2,
    pub placement: Placement,
}

pub fn rect(area: Area) -> Rect {
    Rect { min: area.min, max: area.max }
}

impl Picture {
    pub fn new(chart: Statechart, room: Vec2) -> Self {
        let layout = Layout::new(&chart, room - 2.0 * MARGIN);
        Self { chart: SharedChart::new(chart), layout, room, placement: Placement::IDENTITY }
    }

    pub fn fitted(&self, area: Rect) -> Placement {
        let size =
            (area.size() - 2.0 * MARGIN).min(self.layout.size * LARGEST_FITTED).max(Vec2::ONE);
        Placement::fit(self.layout.size, Rect::from_center_size(area.center(), size))
    }

    pub fn name(&self, state: StateId) -> String {
        self.chart.state(state).name.clone()
    }

    pub fn area_of(&self, state: StateId) -> Rect {
        self.placement.apply_rect(rect(self.layout.states[state.index()].area))
    }

    /// The strip that has a state's name.
    pub fn grip_of(&self, state: StateId) -> Rect {
        let area = self.area_of(state);
        Rect { max: area.max.with_y(area.min.y + GRIP * self.placement.scale), ..area }
    }

    /// From where an arrow is dragged out of a state.
    pub fn handle_of(&self, state: StateId) -> Vec2 {
        self.area_of(state).max - 3.0
    }

    pub fn selected_state(&self, selection: &Selection) -> Option<StateId> {
        let Selection::State(name) = selection else { return None };
        self.chart.find(name)
    }

    pub fn selected_arrow(&self, selection: &Selection) -> Option<ArrowId> {
        let Selection::Arrow(name, place) = selection else { return None };
        self.chart.arrows_from(self.chart.find(name)?).nth(*place)
    }

    pub fn selection_of(&self, arrow: ArrowId) -> Selection {
        Selection::Arrow(self.name(self.chart.source(arrow)), self.chart.place_of_arrow(arrow))
    }

    /// The innermost state at a point, apart from `moving` and what is inside that.
    pub fn state_at(&self, at: Vec2, moving: Option<StateId>) -> Option<StateId> {
        let stays = |state| {
            moving.is_none_or(|moving| state != moving && !self.chart.is_inside(state, moving))
        };
        self.layout.state_at(self.placement.invert(at), stays)
    }

    /// Words count before lines, and neither does on a state that holds no others.
    pub fn arrow_at(&self, at: Vec2) -> Option<ArrowId> {
        if self.state_at(at, None).is_some_and(|state| self.chart.is_leaf(state)) {
            return None;
        }
        let is_near = |area: Rect| self.placement.apply_rect(area).inflate(SLACK).contains(at);
        let wires = || self.layout.wires.iter();
        let on_words =
            wires().find(|wire| self.placement.apply_rect(rect(wire.label)).contains(at));
        let near_words = || wires().find(|wire| is_near(rect(wire.label)));
        let on_line = || {
            wires().find(|wire| {
                wire.points.windows(2).any(|it| is_near(Rect::from_corners(it[0], it[1])))
            })
        };
        on_words.or_else(near_words).or_else(on_line).map(|wire| wire.arrow)
    }
}

//! Puts the grids together, each inside its state.

use glam::{Vec2, vec2};

use super::{
    boxes::{FIRST_NOTE, NAME_ROW, Outline, PADDING},
    cells,
    grid::{HEADROOM, Plan},
    legs::{Journey, Legs},
    shapes::{Area, Grid, Note, Placed, Text, Wire},
    words::{LINE_PITCH, WORDS_SIZE, width},
};
use crate::{
    description::{Cell, StateKind},
    statechart::{StateId, Statechart},
};

/// A chart, laid out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// The size of the whole picture.
    pub size: Vec2,
    /// One for each of the chart's states, so a parent comes before those inside it.
    pub states: Vec<Placed>,
    /// One for each target of each arrow.
    pub wires: Vec<Wire>,
    /// That of the states at the top.
    pub grid: Grid,
}

impl Layout {
    /// With so many columns at the top, and inside states.
    pub(super) fn in_columns(chart: &Statechart, top: Option<usize>, inner: Option<usize>) -> Self {
        let count = chart.states().len();
        let holds_states = |state: &StateId| chart.children(Some(*state)).next().is_some();
        let inner_first = chart.states().rev().filter(holds_states).map(Some);
        let parents: Vec<_> = inner_first.chain([None]).collect();
        let mut cells = vec![Cell { column: 0, row: 0 }; count];
        for &parent in &parents {
            cells::assign(chart, parent, if parent.is_some() { inner } else { top }, &mut cells);
        }
        let legs = Legs::of(chart, &cells);
        let mut plan = Plan {
            cells,
            outlines: vec![Outline::default(); count],
            corners: vec![Vec2::ZERO; count],
            grids: Default::default(),
            points: vec![Vec::new(); legs.all.len()],
            labels: vec![None; legs.all.len()],
        };
        for parent in parents {
            plan.lay_out(chart, parent, &legs);
        }

        let (size, grid) = plan.grids[&None].clone();
        let mut layout = Self { size, states: Vec::new(), wires: Vec::new(), grid };
        let origins = layout.place_states(chart, &plan);
        for journey in &legs.journeys {
            let origin = |leg: usize| {
                let parent = chart.parent(legs.all[leg].ends[0].state);
                parent.map_or(Vec2::ZERO, |parent| origins[parent.index()])
            };
            layout.add_wire(chart, &plan, journey, origin);
        }
        layout
    }

    /// Returns the corner of each state's own grid.
    fn place_states(&mut self, chart: &Statechart, plan: &Plan) -> Vec<Vec2> {
        let mut origins: Vec<Vec2> = Vec::new();
        for state in chart.states() {
            let outline = &plan.outlines[state.index()];
            let outer = chart.parent(state).map_or(Vec2::ZERO, |parent| origins[parent.index()]);
            let min = outer + plan.corners[state.index()];
            let (content, grid) = plan.grids.get(&Some(state)).cloned().unwrap_or_default();
            let origin = min + vec2((outline.size.x - content.x) / 2.0, outline.header);
            origins.push(origin);
            let note = |(row, (words, arrow)): (usize, &(String, _))| {
                let left = min + vec2(PADDING, FIRST_NOTE + LINE_PITCH * row as f32);
                Note { text: Text { left, words: words.clone() }, arrow: *arrow }
            };
            self.states.push(Placed {
                area: Area { min, max: min + outline.size },
                name: Text {
                    left: min + vec2(PADDING, NAME_ROW / 2.0),
                    words: outline.name.clone(),
                },
                notes: outline.notes.iter().enumerate().map(note).collect(),
                start: None,
                cell: plan.cells[state.index()],
                grid: grid.shifted(origin),
            });
        }
        let starters = chart.states().filter(|state| chart.state(*state).kind == StateKind::Plain);
        for first in starters.map(Some).chain([None]).flat_map(|parent| chart.initial(parent)) {
            let placed = &mut self.states[first.index()];
            let tip = placed.area.min + vec2(18.0, 0.0);
            placed.start = Some([tip - vec2(0.0, HEADROOM - 5.0), tip]);
        }
        origins
    }

    fn add_wire(
        &mut self,
        chart: &Statechart,
        plan: &Plan,
        journey: &Journey,
        origin: impl Fn(usize) -> Vec2,
    ) {
        let source = chart.source(journey.arrow);
        let mut points = Vec::new();
        for &leg in &journey.outwards {
            points.extend(plan.points[leg].iter().map(|at| *at + origin(leg)));
        }
        for &leg in journey.inwards.iter().rev() {
            points.extend(plan.points[leg].iter().rev().map(|at| *at + origin(leg)));
        }
        // Between a state and one inside it, the arrow goes all the way to the outer one's border.
        if chart.is_inside(journey.target, source) {
            points[0].x = self.states[source.index()].area.max.x;
        } else if chart.is_inside(source, journey.target)
            && let Some(last) = points.last_mut()
        {
            last.x = self.states[journey.target.index()].area.max.x;
        }

        let mut legs = journey.outwards.iter().chain(&journey.inwards);
        let label =
            legs.find_map(|leg| Some(plan.labels[*leg]?.shifted(origin(*leg)))).unwrap_or_default();
        let line = |(row, words): (usize, &String)| {
            let rows_below_middle = row as f32 - (journey.lines.len() - 1) as f32 / 2.0;
            let offset = vec2(-width(words, WORDS_SIZE) / 2.0, LINE_PITCH * rows_below_middle);
            Text { left: label.centre() + offset, words: words.clone() }
        };
        self.wires.push(Wire {
            arrow: journey.arrow,
            target: journey.target,
            points: only_corners(&points),
            label,
            lines: journey.lines.iter().enumerate().map(line).collect(),
        });
    }

    /// The innermost state at a point, of those that are `wanted`.
    pub fn state_at(&self, at: Vec2, wanted: impl Fn(StateId) -> bool) -> Option<StateId> {
        let mut inner_first = (0..self.states.len() as u32).rev().map(StateId);
        inner_first.find(|state| self.states[state.index()].area.contains(at) && wanted(*state))
    }
}

/// Without the points that lie on a straight line.
fn only_corners(points: &[Vec2]) -> Vec<Vec2> {
    let mut corners: Vec<Vec2> = Vec::new();
    for &point in points {
        if let [.., before, middle] = corners[..] {
            let is_straight =
                (middle - before).abs().max((point - middle).abs()).min_element() < 0.1;
            if is_straight {
                corners.pop();
            }
        }
        corners.push(point);
    }
    corners
}

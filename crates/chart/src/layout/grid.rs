//! Lays out the states of one parent with the legs between them, from the grid's top left corner.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};

use super::{
    boxes::{Outline, Ports},
    legs::{Course, End, Leg, Legs, Side, pair},
    shapes::{Area, Grid},
    tracks::{Lane, Serves, Tracks},
};
use crate::{
    description::Cell,
    statechart::{StateId, Statechart},
};

const TRACK_PITCH: f32 = 11.0;
/// Kept free at each side of a gap, for the heads of arrows.
const VERGE: f32 = 14.0;
const NARROWEST_GAP: f32 = 44.0;
/// Kept free above each row, for the heads of arrows and the mark of an initial state.
pub const HEADROOM: f32 = 22.0;
/// From the middle of a column to each of two upright arrows.
const PAIR_OFFSET: f32 = 9.0;

/// All that has been laid out so far. Each place is within the grid that the thing is in.
pub struct Plan {
    pub cells: Vec<Cell>,
    pub outlines: Vec<Outline>,
    pub corners: Vec<Vec2>,
    /// For each state, and for the top.
    pub grids: BTreeMap<Option<StateId>, (Vec2, Grid)>,
    /// For each leg.
    pub points: Vec<Vec<Vec2>>,
    pub labels: Vec<Option<Area>>,
}

/// The widths of one grid's columns and gaps, and the heights of its rows.
struct Measures {
    columns: Vec<f32>,
    rows: Vec<f32>,
    /// For each gap, the room for words at its left and at its right.
    gap_words: Vec<[f32; 2]>,
    /// The same above each row.
    row_words: Vec<f32>,
}

/// The same, as places.
#[derive(Default)]
struct Places {
    grid: Grid,
    size: Vec2,
    lanes: BTreeMap<Lane, f32>,
    gap_words: Vec<[f32; 2]>,
    row_words: Vec<f32>,
}

impl Plan {
    /// The grids inside the parent's states must have been laid out already.
    pub fn lay_out(&mut self, chart: &Statechart, parent: Option<StateId>, legs: &Legs) {
        let children: Vec<_> = chart.children(parent).collect();
        let within = legs.within.get(&parent).map_or(&[][..], Vec::as_slice);
        let ports = Ports::of(&legs.all, within);
        let mut outermost: BTreeMap<u16, [u16; 2]> = BTreeMap::new();
        for &child in &children {
            let content = self.grids.get(&Some(child)).map_or(Vec2::ZERO, |(size, _)| *size);
            let reach = ports.reach.get(&child).copied().unwrap_or(0.0);
            self.outlines[child.index()] = Outline::of(chart, child, content, reach);
            let Cell { column, row } = self.cells[child.index()];
            let [first, last] = outermost.entry(row).or_insert([column; 2]);
            *first = column.min(*first);
            *last = column.max(*last);
        }
        let is_outermost = |end: &End| {
            outermost[&end.cell.row][usize::from(end.side == Side::Right)] == end.cell.column
        };
        let height = |leg, end| self.height(&legs.all, &ports, leg, end);
        let tracks = Tracks::of(&legs.all, within, height, is_outermost);

        let places = Places::of(&self.measure(&children, within, legs), &tracks);
        for child in children {
            let Cell { column, row } = self.cells[child.index()];
            let [left, right] = places.grid.columns[usize::from(column)];
            let x = left.midpoint(right) - self.outlines[child.index()].size.x / 2.0;
            self.corners[child.index()] = vec2(x, places.grid.rows[usize::from(row)][0]);
        }
        for &leg in within {
            match legs.all[leg].course {
                Course::Upright(place) => self.draw_upright(leg, place, legs, &places),
                _ => self.draw_sideways(leg, &legs.all, &ports, &tracks, &places),
            }
        }
        self.grids.insert(parent, (places.size, places.grid));
    }

    /// From the top of its state to where a leg meets it.
    fn height(&self, legs: &[Leg], ports: &Ports, leg: usize, end: usize) -> f32 {
        let End { state, inner, .. } = legs[leg].ends[end];
        match inner.and_then(|inner| self.points[inner].last()) {
            Some(at_border) => self.outlines[state.index()].header + at_border.y,
            None => ports.heights[&(leg, end)],
        }
    }

    fn measure(&self, children: &[StateId], within: &[usize], legs: &Legs) -> Measures {
        let cells = || children.iter().map(|child| self.cells[child.index()]);
        let columns = cells().map(|cell| usize::from(cell.column) + 1).max().unwrap_or(0);
        let rows = cells().map(|cell| usize::from(cell.row) + 1).max().unwrap_or(0);
        let mut measures = Measures {
            columns: vec![0.0; columns],
            rows: vec![0.0; rows],
            gap_words: vec![[0.0; 2]; columns + 1],
            row_words: vec![0.0; rows + 1],
        };
        let widen = |length: &mut f32, least: f32| *length = length.max(least);
        for (child, cell) in children.iter().zip(cells()) {
            let size = self.outlines[child.index()].size;
            widen(&mut measures.columns[usize::from(cell.column)], size.x);
            widen(&mut measures.rows[usize::from(cell.row)], size.y);
        }
        for leg in within.iter().map(|leg| &legs.all[*leg]) {
            let Some((end, label)) = leg.ends.iter().find_map(|end| Some((end, end.label?))) else {
                continue;
            };
            if let (Course::Upright(_), [from, to]) = (leg.course, &leg.ends[..]) {
                let is_paired = legs.uprights[&pair(from, to)] > 1;
                let width = if is_paired { 2.0 * (label.x + PAIR_OFFSET + 3.0) } else { label.x };
                widen(&mut measures.columns[usize::from(end.cell.column)], width);
                widen(
                    &mut measures.row_words[usize::from(from.cell.row.max(to.cell.row))],
                    label.y + 6.0,
                );
            } else {
                widen(
                    &mut measures.gap_words[end.gap()][usize::from(end.side == Side::Left)],
                    label.x + 8.0,
                );
            }
        }
        measures
    }

    fn area(&self, state: StateId) -> Area {
        let min = self.corners[state.index()];
        Area { min, max: min + self.outlines[state.index()].size }
    }

    fn draw_upright(&mut self, leg: usize, place: usize, legs: &Legs, places: &Places) {
        let [from, to] = legs.all[leg].ends[..] else { return };
        let label = from.label.or(to.label).unwrap_or_default();
        let outwards = match (legs.uprights[&pair(&from, &to)], place) {
            (1, _) => 0.0,
            (_, 0) => -1.0,
            _ => 1.0,
        };
        let tail = self.area(from.state);
        let head = self.area(to.state);
        let x = tail.centre().x + outwards * PAIR_OFFSET;
        let heights = if from.cell.row < to.cell.row {
            [tail.max.y, head.min.y]
        } else {
            [tail.min.y, head.max.y]
        };
        self.points[leg] = heights.map(|y| vec2(x, y)).to_vec();
        let y = places.row_words[usize::from(from.cell.row.max(to.cell.row))];
        self.labels[leg] = Some(Area::round(vec2(x + outwards * (label.x / 2.0 + 3.0), y), label));
    }

    fn draw_sideways(
        &mut self,
        leg: usize,
        legs: &[Leg],
        ports: &Ports,
        tracks: &Tracks,
        places: &Places,
    ) {
        let ends = &legs[leg].ends;
        let mut meetings = Vec::new();
        for (place, end) in ends.iter().enumerate() {
            let area = self.area(end.state);
            let x = if end.side == Side::Left { area.min.x } else { area.max.x };
            let y = area.min.y + self.height(legs, ports, leg, place);
            meetings.push(vec2(x, y));
            if let Some(label) = end.label {
                let x = places.gap_words[end.gap()][usize::from(end.side == Side::Left)];
                self.labels[leg] = Some(Area::round(vec2(x, y), label));
            }
        }
        let mut at = meetings[0];
        let mut points = vec![at];
        for (lane, track) in tracks.routes.get(&leg).into_iter().flatten() {
            let place = places.lanes[lane] + TRACK_PITCH * (*track as f32 + 0.5);
            at = if matches!(lane, Lane::Gap(..)) { at.with_x(place) } else { at.with_y(place) };
            points.push(at);
        }
        match meetings.get(1) {
            Some(last) => points.extend([at.with_y(last.y), *last]),
            None if ends[0].side == Side::Left => points.push(at.with_x(0.0)),
            None => points.push(at.with_x(places.size.x)),
        }
        self.points[leg] = points;
    }
}

impl Places {
    fn of(measures: &Measures, tracks: &Tracks) -> Self {
        let mut places = Self::default();
        let width = |lane| TRACK_PITCH * tracks.count(lane) as f32;
        let mut x = 0.0;
        for (gap, [left_words, right_words]) in measures.gap_words.iter().enumerate() {
            let start = x;
            let left_middle = x + VERGE + left_words / 2.0;
            x += VERGE + left_words;
            for serves in [Serves::LeftState, Serves::Both, Serves::RightState] {
                places.lanes.insert(Lane::Gap(gap, serves), x);
                x += width(Lane::Gap(gap, serves));
            }
            places.gap_words.push([left_middle, x + right_words / 2.0]);
            x += right_words;
            let is_outer = gap == 0 || gap == measures.columns.len();
            if x > start + VERGE || !is_outer {
                x += VERGE;
            }
            if !is_outer {
                x = x.max(start + NARROWEST_GAP);
            }
            if let Some(column) = measures.columns.get(gap) {
                places.grid.columns.push([x, x + column]);
                x += column;
            }
        }
        let mut y = 0.0;
        for (row, words) in measures.row_words.iter().enumerate() {
            y += if row == 0 { 0.0 } else { VERGE };
            places.row_words.push(y + words / 2.0);
            y += words;
            places.lanes.insert(Lane::Above(row), y);
            y += width(Lane::Above(row));
            if let Some(height) = measures.rows.get(row) {
                places.grid.rows.push([y + HEADROOM, y + HEADROOM + height]);
                y += HEADROOM + height;
            } else if tracks.count(Lane::Above(row)) > 0 {
                y += VERGE / 2.0;
            }
        }
        places.size = vec2(x, y);
        places
    }
}

//! The picture of a flat table.
//!
//! The layout is a small search. `arrange` proposes places for the states, `route` finds each
//! arrow a way round them, and `label` finds room for its words. Each step has a cost, and the
//! cheapest picture wins. If none is free of clashes, everything shrinks and the search runs again.

mod arrange;
mod draw;
mod geometry;
mod graph;
mod label;
mod route;
#[cfg(test)]
mod tests;

use bevy_math::{Rect, Vec2, vec2};

use super::heading::HEADING_HEIGHT;
use crate::machine::Chart;
use graph::Graph;
use label::Label;
use route::Route;

// Lengths are in pixels at full size.
const NAME_SIZE: f32 = 16.0;
const WORDS_SIZE: f32 = 15.0;
const LINE_PITCH: f32 = 18.0;
const NODE_HEIGHT: f32 = 44.0;
const NODE_CORNER: f32 = 13.0;

/// The cost of what must never be seen, such as an arrow through a state. Matters of taste cost
/// from 1 to about 100.
const CLASH: f32 = 100_000.0;
/// States and words may cover this share of the box before the search starts smaller.
const MOST_DENSE: f32 = 0.35;
/// At this share they have room to breathe.
const AIRY: f32 = 0.25;
/// What is left of the size after a search that failed.
const SHRINK: f32 = 0.88;
/// Shrinking once is worth it if it saves this much.
const SHRINK_COST: f32 = 35.0;
const MOST_SHRINKS: u32 = 14;

#[derive(Clone, Debug)]
pub struct Flat {
    graph: Graph,
    layout: Layout,
}

#[derive(Clone, Debug)]
struct Layout {
    scale: f32,
    /// The part of the box below the heading.
    room: Rect,
    nodes: Vec<Rect>,
    /// One for each link, and then the one that marks the initial state.
    routes: Vec<Route>,
    /// One for each link.
    labels: Vec<Label>,
    cost: f32,
}

impl Flat {
    pub fn new(chart: &Chart, size: Vec2) -> Self {
        let graph = Graph::of(chart);
        let mut scale = (MOST_DENSE * size.element_product() / graph.ink()).sqrt().min(1.0);
        let mut layout = Layout::best(&graph, size, scale);
        let mut penalty = 0.0;
        for _ in 0..MOST_SHRINKS {
            scale *= SHRINK;
            penalty += SHRINK_COST;
            if layout.cost <= penalty {
                break;
            }
            let smaller = Layout::best(&graph, size, scale);
            if smaller.cost + penalty < layout.cost {
                layout = smaller;
                penalty = 0.0;
            } else if layout.cost < CLASH {
                break;
            }
        }
        Self { graph, layout }
    }

    pub fn height_for(chart: &Chart, width: f32) -> f32 {
        const ROW_PITCH: f32 = 84.0;
        let graph = Graph::of(chart);
        let width = width.max(1.0);
        let abreast = (width / (graph.widest() + 110.0)).floor().max(2.0);
        let least = if graph.names.len() > 2 { 2.0 } else { 1.2 };
        let rows = (graph.names.len() as f32 / abreast).ceil().max(least);
        (HEADING_HEIGHT + rows * ROW_PITCH).max(graph.ink() / (AIRY * width)).ceil()
    }
}

impl Layout {
    fn best(graph: &Graph, size: Vec2, scale: f32) -> Self {
        let room = Rect { min: vec2(0.0, HEADING_HEIGHT), max: size / scale };
        let complete = |(nodes, cost): (Vec<Rect>, f32)| {
            let (routes, routing) = route::all(graph, &nodes, room);
            let (labels, labelling) = label::all(graph, &nodes, &routes, room);
            Self { scale, room, nodes, routes, labels, cost: cost + routing + labelling }
        };
        (arrange::shortlist(graph, room).into_iter().map(complete))
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
            .expect("there is always an arrangement")
    }
}

/// The cheapest of `choices`, each given with what it costs before `trouble` is added.
/// `trouble` is the slow part, so it is asked only about choices that could still win.
fn cheapest<T>(choices: impl Iterator<Item = (T, f32)>, trouble: impl Fn(&T) -> f32) -> (T, f32) {
    let mut best: Option<(T, f32)> = None;
    for (choice, cost) in choices {
        let beats = |cost| best.as_ref().is_none_or(|(_, least)| cost < *least);
        if beats(cost) {
            let cost = cost + trouble(&choice);
            if beats(cost) {
                best = Some((choice, cost));
            }
        }
    }
    best.expect("there is always a choice")
}

/// `cost` if `it_happens`, and otherwise nothing.
fn charge(it_happens: bool, cost: f32) -> f32 {
    if it_happens { cost } else { 0.0 }
}

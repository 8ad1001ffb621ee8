//! Where each arrow's words go: beside it, or in a gap in it.

use bevy_math::{Rect, Vec2};

use super::{
    CLASH, charge, cheapest,
    geometry::{overlap, within},
    graph::{Graph, Link},
    route::Route,
};

/// Where along its arrow a label may stand.
const STATIONS: [f32; 7] = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];
/// How far from the arrow it may stand. The farther ones clear the states at a short arrow's ends.
const DISTANCES: [f32; 3] = [6.5, 17.0, 26.0];
/// Lines are hidden this far round a label.
pub const MARGIN: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub area: Rect,
    /// Which of its link's blocks.
    pub block: usize,
    /// The share of each line's spare width that lies to its left.
    pub align: f32,
}

/// A label for each link, and their cost.
pub fn all(graph: &Graph, nodes: &[Rect], routes: &[Route], room: Rect) -> (Vec<Label>, f32) {
    let mut labels: Vec<Label> = Vec::new();
    let mut total = 0.0;
    // In the second round the early labels make way for those that came after them.
    for _ in 0..2 {
        total = 0.0;
        for (index, link) in graph.links.iter().enumerate() {
            let trouble = |label: &Label| trouble(label.area, index, nodes, routes, &labels, room);
            let (label, cost) = cheapest(choices(link, &routes[index]), trouble);
            match labels.get_mut(index) {
                Some(earlier) => *earlier = label,
                None => labels.push(label),
            }
            total += cost;
        }
    }
    (labels, total)
}

fn choices(link: &Link, route: &Route) -> impl Iterator<Item = (Label, f32)> {
    STATIONS.into_iter().flat_map(move |station| {
        let (at, way) = route.along(station);
        link.blocks.iter().enumerate().flat_map(move |(block, words)| {
            let breaks = words.lines.len().saturating_sub(1) as f32;
            let cost = (station - 0.5).abs() * 16.0 + 1.5 * breaks * breaks;
            let label = move |centre, align| Label {
                area: Rect::from_center_size(centre, words.size),
                block,
                align,
            };
            let beside = move |distance: f32, side: Vec2| {
                let centre = at + side * (side.abs().dot(words.size / 2.0) + distance);
                let align = if side.x.abs() < 0.6 { 0.5 } else { charge(side.x < 0.0, 1.0) };
                (label(centre, align), cost + (distance - DISTANCES[0]) * 0.6)
            };
            let sides = DISTANCES.into_iter().flat_map(move |distance| {
                [beside(distance, -way.perp()), beside(distance, way.perp())]
            });
            // A gap suits a slanting line, beside which a label would touch it with a corner only.
            let slanting = way.abs().min_element() > 0.2;
            sides.chain([(label(at, 0.5), cost + if slanting { -1.0 } else { 3.0 })])
        })
    })
}

fn trouble(
    area: Rect,
    link: usize,
    nodes: &[Rect],
    routes: &[Route],
    labels: &[Label],
    room: Rect,
) -> f32 {
    let hidden = area.inflate(MARGIN);
    if !within(area, room) || nodes.iter().any(|node| overlap(hidden, *node)) {
        return CLASH;
    }
    let mut cost = 0.0;
    for (_, other) in labels.iter().enumerate().filter(|(index, _)| *index != link) {
        cost += charge(overlap(hidden, other.area), CLASH);
        cost += charge(overlap(area.inflate(11.0), other.area), 14.0);
    }
    for (index, route) in routes.iter().enumerate() {
        cost += charge(area.inflate(MARGIN + 1.0).contains(route.head()), 150.0);
        if index == link {
            // Enough of the line must show at each end to be followed.
            let ends = area.inflate(18.0);
            let stub = ends.contains(route.tail()) || ends.contains(route.head());
            cost += charge(stub && route.enters(area), 60.0);
        } else if route.enters(area.inflate(12.0)) {
            // Near another arrow it could be taken for that one's label.
            cost += if route.enters(hidden) { 70.0 } else { 9.0 };
        }
    }
    cost
}

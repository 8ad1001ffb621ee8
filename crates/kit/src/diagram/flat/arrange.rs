//! Where the states might go. They stand in centred rows, which looks orderly whatever the machine.

use bevy_math::{Rect, Vec2, ops, vec2};

use super::{
    CLASH, NODE_HEIGHT, charge,
    geometry::{cross, overlap, passage, within},
    graph::Graph,
};

/// This many arrangements go on to have their arrows routed and labelled.
const SHORTLIST: usize = 6;
const MOST_ABREAST: usize = 6;
/// Beyond this many states, trying swaps would take longer than a frame.
const MOST_SWAPPED: usize = 9;
/// The room between two states that an arrow needs.
const LEAST_GAP: f32 = 26.0;

/// The most promising arrangements, each with the part of its cost that arrows do not change.
pub fn shortlist(graph: &Graph, room: Rect) -> Vec<(Vec<Rect>, f32)> {
    let mut patterns = patterns(graph.names.len());
    // Patterns that cannot fit are left out, unless all are.
    let mut narrowest: Vec<_> = graph.sizes.iter().map(|size| size.x + LEAST_GAP).collect();
    narrowest.sort_by(f32::total_cmp);
    let fits = |rows: &Vec<usize>| {
        rows.len() as f32 * (NODE_HEIGHT + LEAST_GAP) <= room.height() + LEAST_GAP
            && rows.iter().all(|&row| narrowest[..row].iter().sum::<f32>() <= room.width())
    };
    if patterns.iter().any(fits) {
        patterns.retain(fits);
    } else {
        patterns.truncate(1);
    }
    let mut found: Vec<_> =
        patterns.iter().map(|rows| settle(graph, &places(graph, rows, room), room)).collect();
    found.sort_by(|a, b| a.1.total_cmp(&b.1));
    let priced = |(nodes, _): (Vec<Rect>, f32)| {
        let cost = placing(graph, &nodes, room);
        (nodes, cost)
    };
    found.into_iter().take(SHORTLIST).map(priced).collect()
}

/// How many states stand in each row: any first and last row, and equal rows between them.
fn patterns(states: usize) -> Vec<Vec<usize>> {
    let mut patterns = vec![vec![states]];
    let counts = || 1..=MOST_ABREAST;
    for (first, last) in counts().flat_map(|first| counts().map(move |last| (first, last))) {
        match states.checked_sub(first + last) {
            Some(0) => patterns.push(vec![first, last]),
            Some(rest) => patterns.extend(
                (counts().filter(|middle| rest % middle == 0))
                    .map(|middle| [vec![first], vec![middle; rest / middle], vec![last]].concat()),
            ),
            None => {}
        }
    }
    patterns
}

/// The centres of a pattern's places, clockwise from the top left.
fn places(graph: &Graph, rows: &[usize], room: Rect) -> Vec<Vec2> {
    // Spreads things of `size` along a line, with margins that are a share of the gaps.
    let spread = |index: usize, count: usize, size: f32, length: f32, margin_share: f32| {
        let gaps = count.saturating_sub(1) as f32;
        let gap = ((length - count as f32 * size) / (gaps + 2.0 * margin_share)).max(0.0);
        let reach = length - size - 2.0 * margin_share * gap;
        if count > 1 { reach * (index as f32 / gaps - 0.5) } else { 0.0 }
    };
    let mut places = Vec::new();
    for (row, &count) in rows.iter().enumerate() {
        let y = spread(row, rows.len(), NODE_HEIGHT, room.height(), 0.25);
        let x = |column| spread(column, count, graph.widest(), room.width(), 0.3);
        places.extend((0..count).map(|column| vec2(x(column), y)));
    }
    let bearing = |at: &Vec2| ops::atan2(at.y, at.x);
    let start = places.first().map_or(0.0, bearing);
    let turn = |at: &Vec2| (bearing(at) - start).rem_euclid(std::f32::consts::TAU);
    places.sort_by(|a, b| turn(a).total_cmp(&turn(b)));
    places.into_iter().map(|at| room.center() + at).collect()
}

/// Seats the states in the table's order, then swaps pairs for as long as that helps.
fn settle(graph: &Graph, places: &[Vec2], room: Rect) -> (Vec<Rect>, f32) {
    let seat = |state: usize, at| Rect::from_center_size(at, graph.sizes[state]);
    let swap = |nodes: &mut [Rect], a: usize, b: usize| {
        let place_of_a = nodes[a].center();
        let place_of_b = nodes[b].center();
        nodes[a] = seat(a, place_of_b);
        nodes[b] = seat(b, place_of_a);
    };
    let cost = |nodes: &[Rect]| placing(graph, nodes, room) + tangle(graph, nodes);
    let mut nodes: Vec<_> = places.iter().enumerate().map(|(state, at)| seat(state, *at)).collect();
    let mut least = cost(&nodes);
    let mut improving = nodes.len() <= MOST_SWAPPED;
    while std::mem::take(&mut improving) {
        for (a, b) in (0..nodes.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            swap(&mut nodes, a, b);
            let new_cost = cost(&nodes);
            if new_cost < least - 0.1 {
                least = new_cost;
                improving = true;
            } else {
                swap(&mut nodes, a, b);
            }
        }
    }
    // No single swap finds the mirror image, which is as good but may read from the left.
    let mirror = |at: Vec2| at.with_x(room.min.x + room.max.x - at.x);
    if nodes.first().is_some_and(|initial| initial.center().x > room.center().x) {
        (0..nodes.len())
            .for_each(|state| nodes[state] = seat(state, mirror(nodes[state].center())));
        least = cost(&nodes);
    }
    (nodes, least)
}

/// Likes short, level or upright arrows, and the initial state where reading starts.
fn placing(graph: &Graph, nodes: &[Rect], room: Rect) -> f32 {
    let mut cost = 0.0;
    for (state, node) in nodes.iter().enumerate() {
        let crowded = nodes[..state].iter().any(|other| overlap(node.inflate(LEAST_GAP), *other));
        cost += charge(crowded || !within(*node, room.inflate(0.5)), CLASH);
    }
    if let Some(initial) = nodes.first() {
        cost += ((initial.center() - room.min) / room.size()).dot(vec2(8.0, 20.0));
    }
    for link in &graph.links {
        let way = (nodes[link.to].center() - nodes[link.from].center()).abs();
        cost += way.length() / 60.0 + charge(way.min_element() > 1.0, 5.0);
    }
    cost
}

/// A quick guess at what routing will cost, as if every arrow were straight.
fn tangle(graph: &Graph, nodes: &[Rect]) -> f32 {
    let links = || graph.links.iter().filter(|link| link.from != link.to);
    let ways: Vec<_> =
        links().map(|link| [nodes[link.from].center(), nodes[link.to].center()]).collect();
    let mut cost = 0.0;
    for (index, (link, way)) in links().zip(&ways).enumerate() {
        for (state, node) in nodes.iter().enumerate() {
            let between = state != link.from && state != link.to;
            cost += charge(between && passage(*way, *node).is_some(), 22.0);
        }
        cost += 25.0 * ways[..index].iter().filter(|other| cross(*way, **other)).count() as f32;
    }
    cost
}

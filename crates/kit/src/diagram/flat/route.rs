//! The way that each arrow takes: straight if it can, and bowed round whatever is in the way.

use bevy_math::{Rect, Vec2, vec2};

use super::{
    CLASH, NODE_CORNER, charge, cheapest,
    geometry::{Segment, bezier, clearance, cross, overlap, passage, within},
    graph::{Graph, Link},
};

/// Arrows stop this far short of their states.
const STANDOFF: f32 = 3.0;
/// Two opposite arrows each keep this far to their own side.
const LANE: f32 = 9.0;
/// How far an arrow may bow out to either side.
const BOWS: [f32; 13] =
    [0.0, 24.0, -24.0, 48.0, -48.0, 72.0, -72.0, 100.0, -100.0, 135.0, -135.0, 180.0, -180.0];
const CURVE_SEGMENTS: usize = 14;
const LOOP_REACH: f32 = 40.0;
const ENTRY_LENGTH: f32 = 22.0;

/// A line from tail to head.
#[derive(Clone, Debug)]
pub struct Route {
    pub points: Vec<Vec2>,
    bounds: Rect,
}

impl Route {
    fn through(points: Vec<Vec2>) -> Self {
        let bounds = points.iter().fold(Rect::EMPTY, |bounds, at| bounds.union_point(*at));
        Self { points, bounds: bounds.inflate(0.5) }
    }

    /// The part of `curve` that lies between the two nodes.
    fn between(curve: [Vec2; 4], from: Rect, to: Rect, segments: usize) -> Self {
        let edge = |node: Rect, mut inside: f32, mut outside: f32| {
            for _ in 0..10 {
                let t = f32::midpoint(inside, outside);
                let is_inside = clearance(bezier(curve, t), node, NODE_CORNER) < STANDOFF;
                *(if is_inside { &mut inside } else { &mut outside }) = t;
            }
            outside
        };
        // A point that is outside both: for a loop, its far end.
        let clear = |t: &f32| {
            let at = bezier(curve, *t);
            clearance(at, from, NODE_CORNER).min(clearance(at, to, NODE_CORNER)) > STANDOFF
        };
        let middle = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8].into_iter().find(clear).unwrap_or(0.5);
        let start = edge(from, 0.0, middle);
        let end = edge(to, 1.0, middle);
        let t = |step| start + (end - start) * step as f32 / segments as f32;
        Self::through((0..=segments).map(|step| bezier(curve, t(step))).collect())
    }

    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.points.windows(2).map(|pair| [pair[0], pair[1]])
    }

    pub fn tail(&self) -> Vec2 {
        self.points[0]
    }

    pub fn head(&self) -> Vec2 {
        self.points[self.points.len() - 1]
    }

    /// The point at a share of the way along, and the direction there.
    pub fn along(&self, share: f32) -> (Vec2, Vec2) {
        let segments = self.points.len() - 1;
        let place = share * segments as f32;
        let index = (place as usize).min(segments - 1);
        let from = self.points[index];
        let to = self.points[index + 1];
        (from.lerp(to, place - index as f32), (to - from).normalize_or(Vec2::X))
    }

    pub fn enters(&self, area: Rect) -> bool {
        overlap(self.bounds, area) && self.segments().any(|part| passage(part, area).is_some())
    }

    fn crosses(&self, other: &Self) -> bool {
        overlap(self.bounds, other.bounds)
            && self.segments().any(|mine| other.segments().any(|theirs| cross(mine, theirs)))
    }
}

/// A route for each link, then the one that marks the initial state; and their cost.
pub fn all(graph: &Graph, nodes: &[Rect], room: Rect) -> (Vec<Route>, f32) {
    // Short arrows have the least choice, so they go first. Loops take what room is left.
    let span = |link: &Link| {
        if link.from == link.to {
            f32::INFINITY
        } else {
            nodes[link.from].center().distance(nodes[link.to].center())
        }
    };
    let mut order: Vec<_> = graph.links.iter().enumerate().collect();
    order.sort_by(|a, b| span(a.1).total_cmp(&span(b.1)));

    let mut laid = Vec::new();
    let mut total = 0.0;
    for &(index, link) in &order {
        let trouble = |route: &Route| trouble(route, [link.from, link.to], nodes, &laid, room);
        let (route, cost) = if link.from == link.to {
            cheapest(loops(nodes[link.from]), trouble)
        } else {
            cheapest(bows(link, nodes), trouble)
        };
        laid.push((index, route));
        total += cost;
    }
    if let Some(initial) = nodes.first() {
        let (route, cost) =
            cheapest(entries(*initial), |route| trouble(route, [0, 0], nodes, &laid, room));
        laid.push((order.len(), route));
        total += cost;
    }
    laid.sort_by_key(|(index, _)| *index);
    (laid.into_iter().map(|(_, route)| route).collect(), total)
}

fn bows(link: &Link, nodes: &[Rect]) -> impl Iterator<Item = (Route, f32)> {
    let from = nodes[link.from];
    let to = nodes[link.to];
    let left = -(to.center() - from.center()).normalize_or(Vec2::X).perp();
    let lane = left * charge(link.opposed, LANE);
    let start = from.center() + lane;
    let end = to.center() + lane;
    BOWS.into_iter().map(move |bow| {
        let curve =
            [start, start.lerp(end, 0.25) + left * bow, start.lerp(end, 0.75) + left * bow, end];
        let segments = if bow == 0.0 { 1 } else { CURVE_SEGMENTS };
        let cost = if bow == 0.0 { 0.0 } else { 6.0 + bow.abs() / 8.0 };
        (Route::between(curve, from, to, segments), cost)
    })
}

/// The middle of each side of a node and then each corner, with the way out from there.
fn doors(node: Rect) -> impl Iterator<Item = (Vec2, Vec2)> {
    let sides = [Vec2::NEG_X, Vec2::NEG_Y, Vec2::X, Vec2::Y];
    let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    sides.into_iter().chain(corners).map(move |way| {
        let out = way.normalize();
        (node.center() + (node.half_size() - NODE_CORNER) * way + out * NODE_CORNER, out)
    })
}

fn loops(node: Rect) -> impl Iterator<Item = (Route, f32)> {
    doors(node).map(move |(door, out)| {
        let foot = door - out * 4.0;
        let far = door + out * LOOP_REACH;
        let side = out.perp();
        let curve = [foot - side * 6.0, far - side * 28.0, far + side * 28.0, foot + side * 6.0];
        (Route::between(curve, node, node, CURVE_SEGMENTS), charge(out.x != 0.0, 1.0))
    })
}

fn entries(node: Rect) -> impl Iterator<Item = (Route, f32)> {
    doors(node).enumerate().map(|(rank, (door, out))| {
        let head = door + out * STANDOFF;
        (Route::through(vec![head + out * ENTRY_LENGTH, head]), rank as f32 * 0.5)
    })
}

fn trouble(
    route: &Route,
    ends: [usize; 2],
    nodes: &[Rect],
    laid: &[(usize, Route)],
    room: Rect,
) -> f32 {
    let mut cost = charge(!within(route.bounds.inflate(3.0), room), CLASH);
    for (_, node) in nodes.iter().enumerate().filter(|(state, _)| !ends.contains(state)) {
        if route.enters(node.inflate(12.0)) {
            cost += if route.enters(node.inflate(STANDOFF)) { CLASH } else { 14.0 };
        }
    }
    if cost >= CLASH {
        return cost;
    }
    let near = |a: Vec2, b: Vec2| a.distance_squared(b) < 12.0 * 12.0;
    for (_, other) in laid {
        let mine = [route.tail(), route.head()];
        let theirs = [other.tail(), other.head()];
        let jostles = mine.iter().any(|a| theirs.iter().any(|b| near(*a, *b)));
        let shadows = near(route.along(0.5).0, other.along(0.5).0);
        cost += charge(route.crosses(other), 25.0) + charge(jostles, 22.0) + charge(shadows, 20.0);
    }
    cost
}

//! Which gaps each leg runs in, and on which track.
//!
//! From left to right, a gap between columns has the words of the left state, the tracks that serve
//! that state, those that serve both, those that serve the right state, and its words. So no line
//! from the left ever reaches one from the right, except on the shared tracks, where that is checked.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

use super::legs::{Course, End, Leg, Side};

/// Two lines that are nearer than this, in pixels, look like one.
const LEAST_APART: i32 = 6;

/// A set of parallel tracks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    /// Upright, in this gap between columns.
    Gap(usize, Serves),
    /// Level, above this row.
    Above(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Serves {
    LeftState,
    Both,
    RightState,
}

#[derive(Default)]
pub struct Tracks {
    /// For each leg, its lanes in their order, with its track in each.
    pub routes: BTreeMap<usize, Vec<(Lane, usize)>>,
    counts: BTreeMap<Lane, usize>,
}

/// The stretch of a lane that one leg needs. Along a gap, rows are odd and the lanes between them even.
struct Claim {
    span: [usize; 2],
    leg: usize,
    step: usize,
}

impl Tracks {
    /// `height` gives the height of a leg's end within its row, and `is_outermost` whether no state
    /// stands between an end and the border.
    pub fn of(
        legs: &[Leg],
        within: &[usize],
        height: impl Fn(usize, usize) -> f32,
        is_outermost: impl Fn(&End) -> bool,
    ) -> Self {
        let mut tracks = Self::default();
        let mut claims: BTreeMap<Lane, Vec<Claim>> = BTreeMap::new();
        let mut shared_stubs = BTreeSet::new();
        for &leg in within.iter().filter(|leg| legs[**leg].course == Course::Round) {
            let route = match &legs[leg].ends[..] {
                [end] if is_outermost(end) => Vec::new(),
                [end] => to_border(end),
                [from, to] if from.gap() == to.gap() && from.side == to.side => {
                    vec![(beside(from), [along(from), along(to)])]
                }
                [from, to] => {
                    let stubs = [(from, height(leg, 0)), (to, height(leg, 1))];
                    if from.gap() == to.gap() && claim_stubs(&mut shared_stubs, stubs) {
                        vec![(Lane::Gap(from.gap(), Serves::Both), [along(from), along(to)])]
                    } else {
                        between(from, to)
                    }
                }
                _ => unreachable!("a leg has one end or two"),
            };
            for (step, (lane, [one, other])) in route.iter().enumerate() {
                let span = [*one.min(other), *one.max(other)];
                claims.entry(*lane).or_default().push(Claim { span, leg, step });
            }
            tracks.routes.insert(leg, route.into_iter().map(|(lane, _)| (lane, 0)).collect());
        }
        for (lane, claims) in claims {
            tracks.share_out(lane, claims);
        }
        tracks
    }

    /// Legs share a track where their stretches are apart.
    fn share_out(&mut self, lane: Lane, mut claims: Vec<Claim>) {
        claims.sort_by_key(|claim| claim.span);
        let mut busy_until: BinaryHeap<Reverse<(usize, usize)>> = BinaryHeap::new();
        for Claim { span: [start, end], leg, step } in claims {
            let is_one_free = busy_until.peek().is_some_and(|Reverse((until, _))| *until < start);
            let freed = if is_one_free { busy_until.pop() } else { None };
            let track = freed.map_or(busy_until.len(), |Reverse((_, track))| track);
            busy_until.push(Reverse((end, track)));
            self.routes.entry(leg).and_modify(|route| route[step].1 = track);
        }
        self.counts.insert(lane, busy_until.len());
    }

    pub fn count(&self, lane: Lane) -> usize {
        self.counts.get(&lane).copied().unwrap_or(0)
    }
}

fn beside(end: &End) -> Lane {
    let serves = if end.side == Side::Right { Serves::LeftState } else { Serves::RightState };
    Lane::Gap(end.gap(), serves)
}

fn along(end: &End) -> usize {
    2 * usize::from(end.cell.row) + 1
}

fn to_border(end: &End) -> Vec<(Lane, [usize; 2])> {
    let row = usize::from(end.cell.row) + 1;
    let border = if end.side == Side::Right { usize::MAX } else { 0 };
    vec![(beside(end), [along(end), 2 * row]), (Lane::Above(row), [end.gap(), border])]
}

fn between(from: &End, to: &End) -> Vec<(Lane, [usize; 2])> {
    let row = usize::from(to.cell.row) + usize::from(from.cell.row >= to.cell.row);
    vec![
        (beside(from), [along(from), 2 * row]),
        (Lane::Above(row), [from.gap(), to.gap()]),
        (beside(to), [2 * row, along(to)]),
    ]
}

/// Says whether both lines can reach the shared tracks without meeting one from the other side.
fn claim_stubs(taken: &mut BTreeSet<(usize, u16, Side, i32)>, stubs: [(&End, f32); 2]) -> bool {
    let is_clear = |(end, height): &(&End, f32)| {
        let opposite = if end.side == Side::Left { Side::Right } else { Side::Left };
        let at = |offset: i32| (end.gap(), end.cell.row, opposite, *height as i32 + offset);
        taken.range(at(-LEAST_APART)..=at(LEAST_APART)).next().is_none()
    };
    let are_clear = stubs.iter().all(is_clear);
    if are_clear {
        taken.extend(stubs.map(|(end, height)| (end.gap(), end.cell.row, end.side, height as i32)));
    }
    are_clear
}

//! Cuts each arrow into legs, one for each grid that it passes through.

use std::collections::BTreeMap;

use glam::Vec2;

use super::words::{extent, wrapped};
use crate::{
    description::Cell,
    statechart::{ArrowId, StateId, Statechart},
};

const LETTERS_A_LINE: usize = 15;
/// Room round a label's words.
const LABEL_MARGIN: Vec2 = Vec2::new(8.0, 2.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Left,
    Right,
}

/// Where a leg meets a state of its grid.
#[derive(Clone, Copy)]
pub struct End {
    pub state: StateId,
    pub cell: Cell,
    pub side: Side,
    /// The leg that goes on inside that state, and so decides where they meet.
    pub inner: Option<usize>,
    /// The size of the arrow's words, if they stand here.
    pub label: Option<Vec2>,
}

impl End {
    /// The gap between columns that it opens on. The first is left of the first column.
    pub fn gap(&self) -> usize {
        usize::from(self.cell.column) + usize::from(self.side == Side::Right)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Course {
    /// Straight to the next state in the row.
    Across,
    /// Straight to the next in the column. It is the first or the second that does.
    Upright(usize),
    /// By way of the gaps.
    Round,
}

pub struct Leg {
    /// Two, or one if it goes on to the border on that end's side.
    pub ends: Vec<End>,
    pub course: Course,
}

/// One arrow to one target.
pub struct Journey {
    pub arrow: ArrowId,
    pub target: StateId,
    pub lines: Vec<String>,
    /// From the source outwards, and then the leg between the two branches if there is one.
    pub outwards: Vec<usize>,
    /// From the target outwards, so these are walked backwards.
    pub inwards: Vec<usize>,
}

#[derive(Default)]
pub struct Legs {
    pub all: Vec<Leg>,
    pub journeys: Vec<Journey>,
    /// The legs within each state, and at the top.
    pub within: BTreeMap<Option<StateId>, Vec<usize>>,
    /// How many run straight between two states, one above the other.
    pub uprights: BTreeMap<[StateId; 2], usize>,
}

impl Legs {
    pub fn of(chart: &Statechart, cells: &[Cell]) -> Self {
        let mut legs = Self::default();
        for arrow in chart.arrows() {
            let label = chart.arrow(arrow).label();
            let lines: Vec<_> =
                label.iter().flat_map(|line| wrapped(line, LETTERS_A_LINE)).collect();
            for (place, &target) in chart.targets(arrow).iter().enumerate() {
                let lines = if place == 0 { lines.clone() } else { vec!["and".to_owned()] };
                let journey = Journey { arrow, target, lines, outwards: vec![], inwards: vec![] };
                legs.add_journey(chart, cells, journey);
            }
        }
        legs
    }

    fn add_journey(&mut self, chart: &Statechart, cells: &[Cell], mut journey: Journey) {
        let source = chart.source(journey.arrow);
        let target = journey.target;
        let label = Some(extent(journey.lines.iter()) + LABEL_MARGIN);
        let end = |state: StateId, side, label| End {
            state,
            cell: cells[state.index()],
            side,
            inner: None,
            label,
        };
        if chart.is_inside(target, source) {
            self.climb(chart, cells, end(target, Side::Right, label), source, &mut journey.inwards);
        } else if chart.is_inside(source, target) {
            self.climb(
                chart,
                cells,
                end(source, Side::Right, label),
                target,
                &mut journey.outwards,
            );
        } else {
            let common = chart.ancestors(source).find(|outer| chart.is_inside(target, *outer));
            let branch = |state: StateId| {
                let mut outwards = [state].into_iter().chain(chart.ancestors(state));
                outwards
                    .find(|it| chart.parent(*it) == common)
                    .expect("it is inside the common state")
            };
            let sides = sides(cells[branch(source).index()], cells[branch(target).index()]);
            // With all words to the right of their states, a gap needs room for them only once.
            let at_target = sides[0] == Side::Left && branch(target) == target;
            let from = end(source, sides[0], label.filter(|_| !at_target));
            let to = end(target, sides[1], label.filter(|_| at_target));
            let from = self.climb(chart, cells, from, branch(source), &mut journey.outwards);
            let to = self.climb(chart, cells, to, branch(target), &mut journey.inwards);
            let course = self.course(&from, &to);
            journey.outwards.push(self.add(common, Leg { ends: vec![from, to], course }));
        }
        self.journeys.push(journey);
    }

    /// Adds legs from `end` out to the border of `outer`, and returns the end that is on that.
    fn climb(
        &mut self,
        chart: &Statechart,
        cells: &[Cell],
        mut end: End,
        outer: StateId,
        legs: &mut Vec<usize>,
    ) -> End {
        while let Some(parent) = chart.parent(end.state).filter(|_| end.state != outer) {
            let leg = self.add(Some(parent), Leg { ends: vec![end], course: Course::Round });
            legs.push(leg);
            let cell = cells[parent.index()];
            end = End { state: parent, cell, side: end.side, inner: Some(leg), label: None };
        }
        end
    }

    fn add(&mut self, within: Option<StateId>, leg: Leg) -> usize {
        self.within.entry(within).or_default().push(self.all.len());
        self.all.push(leg);
        self.all.len() - 1
    }

    fn course(&mut self, from: &End, to: &End) -> Course {
        let apart =
            (from.cell.column.abs_diff(to.cell.column), from.cell.row.abs_diff(to.cell.row));
        if from.inner.is_some() || to.inner.is_some() {
            return Course::Round;
        }
        if apart == (0, 1) {
            let count = self.uprights.entry(pair(from, to)).or_default();
            // Each of two has its words on its outer side, which leaves no room for a third.
            if *count < 2 {
                *count += 1;
                return Course::Upright(*count - 1);
            }
        }
        if apart == (1, 0) { Course::Across } else { Course::Round }
    }
}

pub fn pair(one: &End, other: &End) -> [StateId; 2] {
    [one.state.min(other.state), one.state.max(other.state)]
}

fn sides(from: Cell, to: Cell) -> [Side; 2] {
    match from.column.cmp(&to.column) {
        std::cmp::Ordering::Less => [Side::Right, Side::Left],
        std::cmp::Ordering::Greater => [Side::Left, Side::Right],
        std::cmp::Ordering::Equal => [Side::Right, Side::Right],
    }
}

//! Paints a statechart's layout, lit by what its machine is doing.

use bevy_math::{Rect, Vec2, vec2};
use glass_chart::{
    StateId, StateKind, Statechart,
    layout::{Area, CORNER, Layout, NAME_SIZE, Placed, WORDS_SIZE, Wire, head},
};

use super::{
    Part,
    lights::{ARROW, WORDS, last_arrow, light_state, spell_age, spell_count},
};
use crate::{
    canvas::{Canvas, Placement},
    machine::MachineView,
    palette::{BLUE, DIM, Pen, YELLOW},
};

/// Smaller than this, words are only specks, and a large chart has many.
const SMALLEST_WITH_WORDS: f32 = 0.2;

/// Draws what is `visible` of a layout, which lies at `placement`. The `view` is of `chart`.
pub fn draw_statechart(
    canvas: &mut Canvas,
    chart: &Statechart,
    layout: &Layout,
    placement: Placement,
    visible: Rect,
    view: &MachineView,
) {
    let visible = Rect::from_corners(placement.invert(visible.min), placement.invert(visible.max));
    let painter = Painter { chart, view, has_words: placement.scale >= SMALLEST_WITH_WORDS };
    canvas.placed(placement, |canvas| {
        for (state, placed) in chart.states().zip(&layout.states) {
            if !visible.intersect(rect(placed.area.grown(24.0))).is_empty() {
                painter.state(canvas, state, placed);
            }
        }
        for wire in &layout.wires {
            let reach =
                wire.points.iter().fold(rect(wire.label), |reach, at| reach.union_point(*at));
            if !visible.intersect(reach).is_empty() {
                painter.wire(canvas, wire);
            }
        }
    });
}

/// Of a state with others inside it, only the row with its name counts.
pub(super) fn parts(chart: &Statechart, layout: &Layout) -> Vec<(Part, Rect)> {
    let mut parts = Vec::new();
    for (state, placed) in chart.states().zip(&layout.states) {
        let mut area = rect(placed.area);
        if !chart.is_leaf(state) {
            area.max.y = placed.name.left.y + NAME_SIZE;
        }
        parts.push((Part::State(state.index()), area));
    }
    for wire in &layout.wires {
        let part = Part::Arrow(wire.arrow.index());
        if parts.last().is_none_or(|(last, _)| *last != part) {
            parts.push((part, rect(wire.label.grown(2.0))));
        }
    }
    parts
}

fn rect(area: Area) -> Rect {
    Rect { min: area.min, max: area.max }
}

struct Painter<'a> {
    chart: &'a Statechart,
    view: &'a MachineView,
    has_words: bool,
}

impl Painter<'_> {
    fn age(&self, state: StateId) -> Option<u32> {
        let place = self.view.active.binary_search_by_key(&state.index(), |(active, _)| *active);
        place.ok().map(|place| self.view.active[place].1)
    }

    fn count(&self, state: StateId) -> Option<u32> {
        self.view.counts.get(state.index()).copied()
    }

    fn state(&self, canvas: &mut Canvas, state: StateId, placed: &Placed) {
        let area = rect(placed.area);
        let age = self.age(state);
        let is_occupied = age.is_some() || self.count(state).is_some_and(|count| count > 0);
        if self.chart.is_leaf(state) {
            light_state(
                canvas,
                area,
                CORNER,
                age,
                self.chart.state(state).kind == StateKind::Final,
            );
        } else {
            canvas.panel(area, CORNER, BLUE.fade(0.05).glow(0.0));
            canvas.frame(area, CORNER, DIM.width(1.3).fade(0.6));
        }
        if is_occupied && (age.is_none() || !self.chart.is_leaf(state)) {
            canvas.frame(area, CORNER, YELLOW.width(1.4).glow(2.0).fade(0.7));
        }
        if let Some(start @ [dot, _]) = placed.start {
            canvas.disc(dot, 3.5, BLUE.glow(3.0));
            canvas.path(start, ARROW);
            canvas.path(head(&start), ARROW);
        }
        if !self.has_words {
            return;
        }
        let name = &placed.name;
        if age.is_some() {
            canvas.text(name.left, NAME_SIZE, YELLOW.glow(0.0), &name.words).bold();
        } else {
            canvas.text(name.left, NAME_SIZE, WORDS, &name.words);
        }
        if let Some(detail) = self.count(state).map(spell_count).or(age.map(spell_age)) {
            let pen = if is_occupied { WORDS.fade(0.8) } else { DIM };
            canvas.text(vec2(area.max.x - 9.0, name.left.y), 12.0, pen, detail).right();
        }
        for note in &placed.notes {
            let pen = if is_occupied { WORDS.fade(0.9) } else { DIM };
            canvas.text(note.text.left, WORDS_SIZE, pen, &note.text.words);
        }
    }

    fn wire(&self, canvas: &mut Canvas, wire: &Wire) {
        let is_last = self.view.last_arrow == Some(wire.arrow.index());
        let (lit, phase, swell) = last_arrow(self.view.age);
        let pen = if is_last { lit } else { ARROW };
        for pair in wire.points.windows(2) {
            line_round(canvas, pair[0], pair[1], rect(wire.label), pen);
        }
        canvas.path(head(&wire.points), pen);
        let spark = along(&wire.points, phase);
        if is_last && !wire.label.contains(spark) {
            canvas.disc(spark, 3.2, YELLOW.glow(8.0).fade(2.0 * swell));
        }
        // What the machine is waiting for is brighter than what it would ignore.
        let source = self.chart.source(wire.arrow);
        let is_awaited = self.age(source).is_some() || self.count(source).is_some_and(|it| it > 0);
        let pen = match (is_last, is_awaited) {
            (true, _) => YELLOW.glow(0.0),
            (false, true) => WORDS,
            (false, false) => DIM,
        };
        for line in wire.lines.iter().filter(|_| self.has_words) {
            canvas.text(line.left, WORDS_SIZE, pen, &line.words);
        }
    }
}

/// A level or upright line, with a gap where it runs through `label`.
fn line_round(canvas: &mut Canvas, from: Vec2, to: Vec2, label: Rect, pen: Pen) {
    let hidden = Rect::from_corners(from, to).inflate(0.01).intersect(label);
    if hidden.is_empty() {
        return canvas.line(from, to, pen);
    }
    for end in [from, to] {
        canvas.line(end, end.clamp(hidden.min, hidden.max), pen);
    }
}

/// The point at a share of a path's length.
fn along(points: &[Vec2], share: f32) -> Vec2 {
    let mut left = share * points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>();
    for pair in points.windows(2) {
        if left <= pair[0].distance(pair[1]) {
            return pair[0].move_towards(pair[1], left);
        }
        left -= pair[0].distance(pair[1]);
    }
    points.last().copied().unwrap_or_default()
}

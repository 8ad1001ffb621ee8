//! Paints a layout, lit by what the machine is doing.

use bevy_math::{Rect, Vec2, vec2};

use super::{
    Flat, LINE_PITCH, NAME_SIZE, NODE_CORNER, WORDS_SIZE,
    geometry::{Segment, passage},
    label::MARGIN,
    route::Route,
};
use crate::{
    canvas::{Canvas, Placement, text_width},
    diagram::{
        Part,
        heading::draw_heading,
        lights::{ARROW, WORDS, last_arrow, light_state, spell_age, spell_count},
    },
    machine::MachineView,
    palette::{BLUE, DIM, Pen, YELLOW},
};

const HEAD_LENGTH: f32 = 9.0;

impl Flat {
    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2, view: &MachineView) {
        canvas.placed(Placement::new(corner, self.layout.scale), |canvas| {
            draw_heading(canvas, self.layout.room.max.x, view);
            self.draw_arrows(canvas, view);
            for state in 0..self.layout.nodes.len() {
                self.draw_state(canvas, state, view);
            }
            self.draw_labels(canvas, view);
        });
    }

    pub fn parts(&self, corner: Vec2) -> (Placement, Vec<(Part, Rect)>) {
        let nodes = self.layout.nodes.iter().enumerate();
        let mut parts: Vec<_> = nodes.map(|(state, node)| (Part::State(state), *node)).collect();
        for (link, label) in self.graph.links.iter().zip(&self.layout.labels) {
            for (index, (row, _)) in link.blocks[label.block].lines.iter().enumerate() {
                let top = label.area.min.y + LINE_PITCH * index as f32;
                let line = Rect::new(
                    label.area.min.x - 3.0,
                    top,
                    label.area.max.x + 3.0,
                    top + LINE_PITCH,
                );
                match parts.last_mut() {
                    Some((part, area)) if *part == Part::Arrow(*row) => *area = area.union(line),
                    _ => parts.push((Part::Arrow(*row), line)),
                }
            }
        }
        (Placement::new(corner, self.layout.scale), parts)
    }

    fn draw_arrows(&self, canvas: &mut Canvas, view: &MachineView) {
        let taken = self.graph.links.iter().position(|link| {
            link.blocks[0].lines.iter().any(|(row, _)| view.last_arrow == Some(*row))
        });
        for (index, route) in self.layout.routes.iter().enumerate() {
            if taken != Some(index) {
                self.draw_arrow(canvas, route, ARROW);
            }
        }
        if let Some(entry) = self.layout.routes.get(self.graph.links.len()) {
            canvas.disc(entry.tail(), 3.5, BLUE.glow(3.0));
        }
        if let Some(route) = taken.map(|link| &self.layout.routes[link]) {
            let (pen, phase, swell) = last_arrow(view.age);
            self.draw_arrow(canvas, route, pen);
            let (spark, _) = route.along(phase);
            if !self.layout.labels.iter().any(|label| label.area.inflate(MARGIN).contains(spark)) {
                canvas.disc(spark, 3.2, YELLOW.glow(8.0).fade(2.0 * swell));
            }
        }
    }

    fn draw_arrow(&self, canvas: &mut Canvas, route: &Route, pen: Pen) {
        for segment in route.segments() {
            self.draw_round_labels(canvas, segment, 0, pen);
        }
        let tip = route.head();
        let way = route.along(0.97).1;
        let back = tip - way * HEAD_LENGTH;
        let barb = way.perp() * HEAD_LENGTH * 0.42;
        canvas.path([back + barb, tip, back - barb], pen);
    }

    /// Draws what the labels from `first` on leave in sight of a segment.
    fn draw_round_labels(&self, canvas: &mut Canvas, [from, to]: Segment, first: usize, pen: Pen) {
        let mut labels = self.layout.labels.iter().enumerate().skip(first);
        let gap = labels.find_map(|(index, label)| {
            Some((index, passage([from, to], label.area.inflate(MARGIN))?))
        });
        let Some((index, [enter, leave])) = gap else {
            return canvas.line(from, to, pen);
        };
        if enter > 0.0 {
            self.draw_round_labels(canvas, [from, from.lerp(to, enter)], index + 1, pen);
        }
        if leave < 1.0 {
            self.draw_round_labels(canvas, [from.lerp(to, leave), to], index + 1, pen);
        }
    }

    fn draw_state(&self, canvas: &mut Canvas, state: usize, view: &MachineView) {
        let node = self.layout.nodes[state];
        let name = &self.graph.names[state];
        let active = view.state == Some(state);
        light_state(
            canvas,
            node,
            NODE_CORNER,
            active.then_some(view.age),
            self.graph.finals[state],
        );
        let line = |y| node.center() + Vec2::Y * y;
        let detail = match view.counts.get(state) {
            Some(count) => Some(spell_count(*count)),
            None => active.then(|| spell_age(view.age)),
        };
        let name_at = line(if detail.is_some() { -8.0 } else { 0.0 });
        if active {
            canvas.text(name_at, NAME_SIZE, YELLOW.glow(0.0), name).centred().bold();
        } else {
            canvas.text(name_at, NAME_SIZE, WORDS, name).centred();
        }
        if let Some(detail) = detail {
            let pen = if view.counts.get(state) == Some(&0) { DIM } else { WORDS.fade(0.8) };
            canvas.text(line(9.5), WORDS_SIZE, pen, detail).centred();
        }
    }

    fn draw_labels(&self, canvas: &mut Canvas, view: &MachineView) {
        for (link, label) in self.graph.links.iter().zip(&self.layout.labels) {
            let Rect { min, max } = label.area;
            for (index, (row, line)) in link.blocks[label.block].lines.iter().enumerate() {
                // What the machine is waiting for is brighter than what it would ignore.
                let pen = match (view.last_arrow == Some(*row), view.state == Some(link.from)) {
                    (true, _) => YELLOW.glow(0.0),
                    (false, true) => WORDS,
                    (false, false) => DIM,
                };
                let indent = (max.x - min.x - text_width(line, WORDS_SIZE)) * label.align;
                let at = min + vec2(indent, LINE_PITCH * (index as f32 + 0.5));
                canvas.text(at, WORDS_SIZE, pen, line);
            }
        }
    }
}

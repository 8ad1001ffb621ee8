//! Paints a layout, lit by what the machine is doing.

use bevy_math::{Rect, Vec2, ops, vec2};

use super::{
    Diagram, HEADING_HEIGHT, LINE_PITCH, NAME_SIZE, NODE_CORNER, WORDS_SIZE,
    geometry::{Segment, passage},
    label::MARGIN,
    route::Route,
};
use crate::{
    TICKS_A_SECOND,
    canvas::{Canvas, Placement, text_width},
    machine::MachineView,
    palette::{BLUE, CYAN, DIM, GLASS, ORANGE, Pen, TEXT, YELLOW},
};

const HEAD_LENGTH: f32 = 9.0;
/// A spark runs the length of the last arrow once in this many ticks.
const PULSE_TICKS: u32 = 70;
/// A state flares for this long when it is entered.
const FLARE_TICKS: f32 = 24.0;
const IGNORED_TICKS: u32 = 150;

const ARROW: Pen = BLUE.width(1.5).glow(0.0).fade(0.8);
const WORDS: Pen = TEXT.glow(0.0);

impl Diagram {
    /// Draws it with its top left corner at `corner`. The active state is lit and shows its age,
    /// the last transition pulses, and a signal that was just ignored is named in the heading.
    /// Where objects are counted, each state shows its count instead of an age.
    /// A dot points to the initial state, and a final state has a double outline.
    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2, view: &MachineView) {
        canvas.placed(Placement::new(corner, self.layout.scale), |canvas| {
            self.draw_heading(canvas, view);
            self.draw_arrows(canvas, view);
            for state in 0..self.layout.nodes.len() {
                self.draw_state(canvas, state, view);
            }
            self.draw_labels(canvas, view);
        });
    }

    fn draw_heading(&self, canvas: &mut Canvas, view: &MachineView) {
        let width = self.layout.room.max.x;
        let y = HEADING_HEIGHT / 2.0 - 2.0;
        let columns = (width / text_width(" ", WORDS_SIZE)) as usize;
        let title = match &view.object {
            Some(object) => format!("{} · {object}", self.graph.title),
            None if view.counts.is_empty() => self.graph.title.clone(),
            None => format!("{} · select one to follow it", self.graph.title),
        };
        let title = shorten(&title, columns);
        canvas.text(vec2(0.0, y), WORDS_SIZE, CYAN.glow(0.0), &title).bold();

        const PREFIX: &str = "× ignored: ";
        let spare = columns.saturating_sub(title.chars().count() + PREFIX.len() + 1);
        let ignored = view.ignored.as_ref().filter(|ignored| ignored.age < IGNORED_TICKS);
        if let Some(ignored) = ignored.filter(|_| spare > 0) {
            let pen = ORANGE.glow(0.0).fade((IGNORED_TICKS - ignored.age) as f32 / 40.0);
            let words = format!("{PREFIX}{}", shorten(&ignored.condition, spare));
            canvas.text(vec2(width, y), WORDS_SIZE, pen, words).right();
        }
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
            let phase = (view.age % PULSE_TICKS) as f32 / PULSE_TICKS as f32;
            let swell = ops::sin(phase * std::f32::consts::PI);
            self.draw_arrow(
                canvas,
                route,
                YELLOW.glow(2.0 + 4.0 * swell).fade(0.75 + 0.25 * swell),
            );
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
        let flare = (1.0 - view.age as f32 / FLARE_TICKS).max(0.0);
        let rim = if active { YELLOW.glow(7.0 + 9.0 * flare) } else { DIM.width(1.3).fade(0.8) };
        canvas.panel(node, NODE_CORNER, GLASS);
        let tint = if active { YELLOW.fade(0.1 + 0.2 * flare) } else { BLUE.fade(0.07) };
        canvas.panel(node, NODE_CORNER, tint.glow(0.0));
        canvas.frame(node, NODE_CORNER, rim);
        if self.graph.finals[state] {
            canvas.frame(node.inflate(-3.5), NODE_CORNER - 3.5, rim.width(1.0).glow(0.0));
        }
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

/// An age in at most seven letters, which is what the narrowest state holds.
fn spell_age(ticks: u32) -> String {
    match ticks / TICKS_A_SECOND {
        seconds @ ..100 => format!("{seconds}.{} s", ticks % TICKS_A_SECOND * 10 / TICKS_A_SECOND),
        seconds @ ..1000 => format!("{seconds} s"),
        seconds @ ..60_000 => format!("{} min", seconds / 60),
        seconds => format!("{} h", seconds / 3600),
    }
}

/// The same for how many objects are in a state.
fn spell_count(count: u32) -> String {
    match count {
        ..100_000 => format!("× {count}"),
        _ => format!("× {}k", count / 1000),
    }
}

fn shorten(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        text.to_owned()
    } else {
        text.chars().take(columns.saturating_sub(1)).chain(['…']).collect()
    }
}

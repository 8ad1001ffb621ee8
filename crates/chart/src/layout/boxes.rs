//! Each state's words and size, and the heights at which arrows meet its sides.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};

use super::{
    legs::{Course, Leg, Side},
    words::{LINE_PITCH, NAME_SIZE, extent, width, wrapped},
};
use crate::{
    description::StateKind,
    statechart::{ArrowId, StateId, Statechart},
};

/// The height of a state that has only its name.
pub const NAME_ROW: f32 = 44.0;
/// From a state's top to the middle of its first note.
pub const FIRST_NOTE: f32 = 42.0;
pub const PADDING: f32 = 12.0;
const NARROWEST: f32 = 84.0;
/// A state's name leaves this much free for its age, or for a count.
const DETAIL_WIDTH: f32 = 58.0;
const LETTERS_A_NOTE: usize = 25;
/// The height that an arrow with no words needs on a state's side.
const BARE_PITCH: f32 = 14.0;

/// A state before it has a place.
#[derive(Clone, Default)]
pub struct Outline {
    pub name: String,
    pub notes: Vec<(String, Option<ArrowId>)>,
    pub size: Vec2,
    /// The height above the states that are inside it. Its own arrows meet it there.
    pub header: f32,
}

impl Outline {
    /// `content` is the size of the grid inside it, and `ports` how far down its own arrows reach.
    pub fn of(chart: &Statechart, id: StateId, content: Vec2, ports: f32) -> Self {
        let state = chart.state(id);
        let name = match state.kind {
            StateKind::History => format!("(H) {}", state.name),
            StateKind::DeepHistory => format!("(H*) {}", state.name),
            StateKind::Parallel => format!("|| {}", state.name),
            StateKind::Plain | StateKind::Final => state.name.clone(),
        };
        let notes = notes(chart, id);
        let words = extent(notes.iter().map(|(line, _)| line));
        let widest = words.x.max(width(&name, NAME_SIZE) + DETAIL_WIDTH).ceil() + 2.0 * PADDING;
        let written = match notes.len() {
            0 => NAME_ROW,
            lines => FIRST_NOTE + LINE_PITCH * lines as f32,
        };
        let header = written.max(ports);
        let size = vec2(widest.max(content.x).max(NARROWEST), header + content.y);
        Self { name, notes, size, header }
    }
}

fn notes(chart: &Statechart, id: StateId) -> Vec<(String, Option<ArrowId>)> {
    let state = chart.state(id);
    let mut notes = Vec::new();
    let mut add = |words: String, arrow| {
        notes.extend(wrapped(&words, LETTERS_A_NOTE).into_iter().map(|line| (line, arrow)));
    };
    if state.kind.is_history() && !state.initial.is_empty() {
        add(format!("at first: {}", state.initial.join(", ")), None);
    }
    for action in &state.entry {
        add(format!("entry: {action}"), None);
    }
    for activity in &state.activities {
        add(activity.clone(), None);
    }
    for action in &state.exit {
        add(format!("exit: {action}"), None);
    }
    for arrow in chart.arrows_from(id).filter(|arrow| chart.targets(*arrow).is_empty()) {
        add(format!("on {}", chart.arrow(arrow).label().join(" ")), Some(arrow));
    }
    notes
}

/// Where the legs of one grid meet their own states, measured from the top of the row.
#[derive(Default)]
pub struct Ports {
    /// By leg and end.
    pub heights: BTreeMap<(usize, usize), f32>,
    /// For each state, how far down they reach.
    pub reach: BTreeMap<StateId, f32>,
}

impl Ports {
    pub fn of(legs: &[Leg], within: &[usize]) -> Self {
        let pitch = |label: Option<Vec2>| label.map_or(BARE_PITCH, |size| size.y + 4.0);
        // Two states that face each other across a gap share the heights of the legs between them.
        let mut faces: BTreeMap<(usize, u16), Face> = BTreeMap::new();
        for &index in within {
            let leg = &legs[index];
            for (place, end) in leg.ends.iter().enumerate().filter(|(_, end)| end.inner.is_none()) {
                let face = faces.entry((end.gap(), end.cell.row)).or_default();
                match leg.course {
                    Course::Across if end.label.is_some() => {
                        face.shared.push((index, pitch(end.label)))
                    }
                    Course::Round => face.own(end.side).push((index, place, pitch(end.label))),
                    Course::Across | Course::Upright(_) => {}
                }
            }
        }
        let mut ports = Self::default();
        for face in faces.into_values() {
            ports.add(legs, face);
        }
        ports
    }

    fn add(&mut self, legs: &[Leg], face: Face) {
        let own_height =
            |own: &[(usize, usize, f32)]| own.iter().map(|(.., pitch)| pitch).sum::<f32>();
        let shared_height: f32 = face.shared.iter().map(|(_, pitch)| pitch).sum();
        let height = shared_height + own_height(&face.left).max(own_height(&face.right));
        let mut top = ((NAME_ROW - height) / 2.0).max(2.0);
        for (leg, pitch) in face.shared {
            self.put(legs, leg, 0, top, pitch);
            self.put(legs, leg, 1, top, pitch);
            top += pitch;
        }
        for own in [face.left, face.right] {
            let mut top = top;
            for (leg, end, pitch) in own {
                self.put(legs, leg, end, top, pitch);
                top += pitch;
            }
        }
    }

    fn put(&mut self, legs: &[Leg], leg: usize, end: usize, top: f32, pitch: f32) {
        self.heights.insert((leg, end), top + pitch / 2.0);
        let reach = self.reach.entry(legs[leg].ends[end].state).or_default();
        *reach = reach.max(top + pitch + 4.0);
    }
}

/// The legs that open on one gap in one row, each with the height that it needs.
#[derive(Default)]
struct Face {
    shared: Vec<(usize, f32)>,
    left: Vec<(usize, usize, f32)>,
    right: Vec<(usize, usize, f32)>,
}

impl Face {
    fn own(&mut self, side: Side) -> &mut Vec<(usize, usize, f32)> {
        match side {
            Side::Left => &mut self.left,
            Side::Right => &mut self.right,
        }
    }
}

//! A picture of any state machine, made from its own table or chart: live on a canvas, or as text.
//!
//! ```
//! # use glass_kit::{diagram::{self, Diagram}, prelude::*};
//! # #[derive(Clone, Copy, Debug, PartialEq)]
//! # enum Door { Shut, Open }
//! # #[derive(Clone, Copy, Debug, PartialEq)]
//! # enum Hand { Pull, Push }
//! # impl MachineState for Door { type Signal = Hand; }
//! const DOOR: Table<Door> = Table::new("door", Door::Shut, &[
//!     (Door::Shut, Hand::Pull, Door::Open),
//!     (Door::Open, Hand::Push, Door::Shut),
//! ]);
//! let chart = DOOR.chart();
//!
//! let diagram = Diagram::new(&chart, vec2(400.0, Diagram::height_for(&chart, 400.0)));
//! let mut canvas = Canvas::new(vec2(1280.0, 720.0), Placement::IDENTITY);
//! diagram.draw(&mut canvas, vec2(20.0, 20.0), &Machine::new(DOOR).view());
//! assert!(canvas.texts().any(|(text, ..)| text == "Pull"));
//!
//! assert!(diagram::mermaid(&[chart]).contains("Shut --> Open : Pull"));
//! ```

mod export;
mod flat;
mod heading;
mod lights;
mod nested;

use std::sync::Arc;

use bevy_math::{Rect, Vec2, vec2};
use glass_chart::{Statechart, layout::Layout};

pub use export::{dot, mermaid};
use flat::Flat;
use heading::{HEADING_HEIGHT, draw_heading};
pub use nested::draw_statechart;

use crate::{
    canvas::{Canvas, Placement},
    machine::{Chart, MachineView},
};

/// A statechart is laid out for a box that is no taller than this.
const TALLEST: f32 = 560.0;

/// A machine laid out in a box: a heading with its name, states as nodes, and transitions as
/// arrows with their conditions. Laying out takes milliseconds, so keep it between frames.
#[derive(Clone, Debug)]
pub struct Diagram(Picture);

/// A piece of a diagram, by its place in the [`Chart`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// A state.
    State(usize),
    /// An arrow.
    Arrow(usize),
}

#[derive(Clone, Debug)]
enum Picture {
    Flat(Flat),
    Nested { chart: Arc<Statechart>, layout: Layout, size: Vec2 },
}

impl Diagram {
    /// Lays `chart` out in a box of `size`. No arrow passes through a state, and no label covers a
    /// state or another label; where the box is too small for that, the text is smaller.
    pub fn new(chart: &Chart, size: Vec2) -> Self {
        let size = size.map(|side| if side >= 1.0 { side.min(1e4) } else { 1.0 });
        Self(match &chart.statechart {
            Some(chart) => {
                Picture::Nested { chart: chart.clone(), layout: Layout::new(chart, size), size }
            }
            None => Picture::Flat(Flat::new(chart, size)),
        })
    }

    /// The height at which `chart` reads well in a box of `width`.
    pub fn height_for(chart: &Chart, width: f32) -> f32 {
        let Some(chart) = &chart.statechart else { return Flat::height_for(chart, width) };
        let size = Layout::new(chart, vec2(width, TALLEST)).size;
        HEADING_HEIGHT + (size.y * (width / size.x).min(1.0)).min(TALLEST).ceil()
    }

    /// Draws it with its top left corner at `corner`. An active state is lit and shows its age,
    /// the last transition pulses, and a signal that was just ignored is named in the heading.
    /// Where objects are counted, each state shows its count instead of an age.
    /// A dot points to an initial state, and a final state has a double outline.
    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2, view: &MachineView) {
        match &self.0 {
            Picture::Flat(flat) => flat.draw(canvas, corner, view),
            Picture::Nested { chart, layout, size } => {
                canvas.placed(Placement::new(corner, 1.0), |canvas| {
                    draw_heading(canvas, size.x, view)
                });
                let room = room_for(layout, corner, *size);
                draw_statechart(
                    canvas,
                    chart,
                    layout,
                    Placement::fit(layout.size, room),
                    room,
                    view,
                );
            }
        }
    }

    /// Where each state and the words of each arrow are, when it is drawn at `corner`.
    pub fn parts(&self, corner: Vec2) -> Vec<(Part, Rect)> {
        let (placement, parts) = match &self.0 {
            Picture::Flat(flat) => flat.parts(corner),
            Picture::Nested { chart, layout, size } => (
                Placement::fit(layout.size, room_for(layout, corner, *size)),
                nested::parts(chart, layout),
            ),
        };
        parts.into_iter().map(|(part, area)| (part, placement.apply_rect(area))).collect()
    }
}

fn room_for(layout: &Layout, corner: Vec2, size: Vec2) -> Rect {
    let room = Rect::from_corners(corner + Vec2::Y * HEADING_HEIGHT, corner + size);
    Rect::from_center_size(room.center(), room.size().min(layout.size))
}

//! Where everything goes in a picture of a chart. No label or arrow covers another, or a state.
//!
//! That holds by construction, so there is no search and any chart is laid out in one pass. The
//! states inside one parent stand in a grid. An arrow runs in the gaps of that grid, on a track of
//! its own, and its words have room set aside beside the state that it leaves or enters. An arrow
//! that crosses a parent's border has a *leg* on each side. Arrows may cross, at right angles.
//!
//! | File | Works out |
//! |---|---|
//! | `cells` | each state's column and row |
//! | `legs` | by which sides each arrow leaves and enters, level by level |
//! | `boxes` | each state's words and size, and where arrows meet it |
//! | `tracks` | which way round the states each leg goes |
//! | `grid` | how wide the gaps must be, and so where all of it lies |
//! | `picture` | the levels put together |

mod boxes;
mod cells;
mod grid;
mod legs;
mod picture;
mod shapes;
mod tracks;
mod words;

use glam::Vec2;

pub use picture::Layout;
pub use shapes::{Area, Grid, Note, Placed, Text, Wire, head};
pub use words::{ADVANCE, NAME_SIZE, WORDS_SIZE};

use crate::statechart::Statechart;

/// The radius of a state's corners.
pub const CORNER: f32 = 12.0;
/// A larger chart is laid out as a square, without trying other shapes.
const MOST_STATES_TRIED: usize = 100;
/// A bend in an arrow is as bad as a picture that is this much smaller.
const COST_OF_A_BEND: f32 = 0.012;

impl Layout {
    /// Lays a chart out at full size, in a shape that suits `room`. It may be larger than that.
    pub fn new(chart: &Statechart, room: Vec2) -> Self {
        if chart.states().len() > MOST_STATES_TRIED {
            return Self::in_columns(chart, None, None);
        }
        let worth = |layout: &Self| {
            let bends: usize = layout.wires.iter().map(|wire| wire.points.len() - 2).sum();
            (room / layout.size).min_element().min(1.0) - COST_OF_A_BEND * bends as f32
        };
        let mut best = Self::in_columns(chart, Some(2), Some(2));
        for top in 1..=4 {
            for inner in 1..=3 {
                let other = Self::in_columns(chart, Some(top), Some(inner));
                if worth(&other) > worth(&best) {
                    best = other;
                }
            }
        }
        best
    }
}

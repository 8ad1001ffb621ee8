//! What a scene is made of.

use bevy_math::UVec2;
use glass_chart::Description;
use glass_kit::prelude::*;

use crate::words::{Colour, Names, Shape};

/// The size of the largest file.
pub const MOST_BYTES: usize = 1 << 20;
/// The most actors that there can be at one time.
pub const MOST_ACTORS: usize = 100_000;
pub(super) const FORMAT: u32 = 1;
pub(super) const USUAL_FIELD: Vec2 = vec2(480.0, 270.0);
pub(super) const USUAL_SIZE: Vec2 = vec2(24.0, 24.0);

/// A small game. `Display` writes its file.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// What it is called.
    pub name: String,
    /// A sentence or two on what it shows.
    pub about: String,
    /// Who made it.
    pub author: String,
    /// The number or the name of the lesson that it answers, if any.
    pub lesson: String,
    /// The size of the field, in its own pixels.
    pub field: Vec2,
    /// How much of the field is on screen, if not all.
    pub view: Option<Vec2>,
    /// The kind whose first actor the view follows.
    pub camera: Option<String>,
    /// Numbers that all actors share.
    pub counters: Vec<Counter>,
    /// Later ones are drawn over earlier.
    pub kinds: Vec<Kind>,
}

/// A number that all actors share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    /// What it is called.
    pub name: String,
    /// Its value as the scene starts.
    pub start: i32,
}

/// What some actors have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// It has the kind's name. With no states, the actors are scenery.
    pub chart: Description,
    /// What they look like.
    pub shape: Shape,
    /// Until an action changes it.
    pub colour: Colour,
    /// Unless a place gives another.
    pub size: Vec2,
    /// Whether they stop the others.
    pub is_solid: bool,
    /// Where they start.
    pub places: Vec<Place>,
}

/// Where one actor starts, or a grid of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The middle of the first.
    pub at: Vec2,
    /// Their size, if not their kind's.
    pub size: Option<Vec2>,
    /// How many columns and rows.
    pub grid: UVec2,
    /// From each to the next.
    pub step: Vec2,
}

impl Scene {
    /// An empty field with one actor on it.
    pub fn blank() -> Self {
        let mut player = Kind::new("player");
        player.places.push(Place::at(USUAL_FIELD / 2.0));
        player.chart.states.push(glass_chart::State::new("Start"));
        Self {
            name: "My scene".to_owned(),
            about: String::new(),
            author: String::new(),
            lesson: String::new(),
            field: USUAL_FIELD,
            view: None,
            camera: None,
            counters: Vec::new(),
            kinds: vec![player],
        }
    }

    /// The place of the kind of this name.
    pub fn find_kind(&self, name: &str) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.name() == name)
    }

    /// What the phrases in the chart of the kind at place `own` can name.
    pub fn names(&self, own: usize) -> Names {
        let with_states = |kind: &Kind| {
            (kind.name().to_owned(), kind.chart.states.iter().map(|it| it.name.clone()).collect())
        };
        Names {
            kinds: self.kinds.iter().map(with_states).collect(),
            counters: self.counters.iter().map(|counter| counter.name.clone()).collect(),
            own,
        }
    }
}

impl Kind {
    /// Cyan squares, with no states and no places.
    pub fn new(name: &str) -> Self {
        Self {
            chart: Description::new(name),
            shape: Shape::Square,
            colour: Colour::Cyan,
            size: USUAL_SIZE,
            is_solid: false,
            places: Vec::new(),
        }
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.chart.name
    }
}

impl Place {
    /// For one actor.
    pub fn at(at: Vec2) -> Self {
        Self { at, size: None, grid: UVec2::ONE, step: Vec2::ZERO }
    }

    /// How many actors start here.
    pub fn count(self) -> usize {
        (self.grid.x as usize).saturating_mul(self.grid.y as usize)
    }

    /// The middle of each.
    pub(crate) fn middles(self) -> impl Iterator<Item = Vec2> {
        let row = move |row| (0..self.grid.x).map(move |column| vec2(column as f32, row as f32));
        (0..self.grid.y).flat_map(row).map(move |cell| self.at + cell * self.step)
    }
}

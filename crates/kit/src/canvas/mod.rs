//! The picture of one tick: a list of shapes and text, which the host paints in order.

mod banner;
mod figures;
mod gap;
mod mark;
mod placement;
mod seats;
mod sprite;
mod text;

use bevy_math::{Rect, Vec2};

pub use banner::Banner;
pub use figures::{clock_time, grouped};
pub use gap::Gap;
pub use mark::{Align, Haze, Mark, Shape};
pub use placement::{Layout, Placement};
use seats::SeatNames;
pub use sprite::Sprite;
pub use text::{Lettering, text_width, wrap};

use crate::{Action, Checksum, Stat, palette::Pen};

/// Stands for a control that nobody can press. Unicode keeps this character for such private use.
const NO_CONTROL: char = '\u{fdd0}';

/// What a game draws on. The origin is top left, y points down, and later marks cover earlier.
///
/// The shell shows control hints over the lowest twentieth of the screen: keep text out of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    size: Vec2,
    field: Placement,
    placement: Placement,
    motion: Vec2,
    marks: Vec<Mark>,
    letters: String,
    hazes: Vec<Haze>,
    sprites: Vec<Sprite>,
    buttons: Vec<(Rect, Action)>,
    seats: [SeatNames; 2],
    best: Vec<(Stat, u64)>,
    banner: Option<Box<Banner>>,
}

impl Canvas {
    /// An empty screen of `size`, with the field placed on it by `field`.
    pub fn new(size: Vec2, field: Placement) -> Self {
        Self {
            size,
            field,
            placement: Placement::IDENTITY,
            motion: Vec2::ZERO,
            marks: Vec::new(),
            letters: String::new(),
            hazes: Vec::new(),
            sprites: Vec::new(),
            buttons: Vec::new(),
            seats: Default::default(),
            best: Vec::new(),
            banner: None,
        }
    }

    /// The size of the screen.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Whether the screen is taller than it is wide, as that of [`Mode::upright`](crate::Mode::upright) is.
    pub fn is_upright(&self) -> bool {
        self.size.y > self.size.x
    }

    /// Whichever of the two suits this screen.
    pub fn either<T>(&self, wide: T, upright: T) -> T {
        if self.is_upright() { upright } else { wide }
    }

    /// Where the field lies on the screen. In a field larger than the screen, this is the camera.
    pub fn field(&self) -> Placement {
        self.field
    }

    pub(crate) fn set_field(&mut self, field: Placement) {
        self.field = field;
    }

    /// The part of the field that is on screen.
    pub fn field_in_view(&self) -> Rect {
        Rect::from_corners(self.field.invert(Vec2::ZERO), self.field.invert(self.size))
    }

    /// Draws in field pixels. Places, sizes and text are scaled; line widths and glows are not.
    pub fn on_field(&mut self, draw: impl FnOnce(&mut Self)) {
        self.placed(self.field, draw);
    }

    /// Draws shifted and scaled.
    pub fn placed(&mut self, placement: Placement, draw: impl FnOnce(&mut Self)) {
        let outer = self.placement;
        self.placement = outer.around(placement);
        draw(self);
        self.placement = outer;
    }

    /// Draws something that moved by `step` in this tick, so that displays faster than 60 Hz can
    /// show it part of the way there.
    pub fn moving(&mut self, step: Vec2, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.motion, self.placement.apply_step(step));
        draw(self);
        self.motion = outer;
    }

    fn mark(&mut self, shape: Shape, pen: Pen) {
        self.marks.push(Mark { shape, pen, motion: self.motion });
    }

    /// A straight line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let from = self.placement.apply(from);
        let to = self.placement.apply(to);
        self.mark(Shape::Line { from, to }, pen);
    }

    /// Lines from each point to the next.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec2>, pen: Pen) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, pen);
            to
        });
    }

    /// A closed outline through `points`.
    pub fn outline(&mut self, points: impl IntoIterator<Item = Vec2>, pen: Pen) {
        let mut points = points.into_iter().peekable();
        let first = points.peek().copied();
        self.path(points.chain(first), pen);
    }

    /// Fills the outline through `points`, all of which must be in sight of `centre`.
    /// Its edge is hard: draw an [`outline`](Self::outline) over it.
    pub fn fill(&mut self, centre: Vec2, points: impl IntoIterator<Item = Vec2>, pen: Pen) {
        let mut points = points.into_iter().peekable();
        let first = points.peek().copied();
        points.chain(first).reduce(|from, to| {
            self.mark(Shape::Triangle([centre, from, to].map(|at| self.placement.apply(at))), pen);
            to
        });
    }

    /// A line with a head of length `head` at its far end.
    pub fn arrow(&mut self, from: Vec2, to: Vec2, head: f32, pen: Pen) {
        let back = (from - to).normalize_or_zero() * head;
        self.line(from, to, pen);
        self.path([to + back + back.perp() * 0.5, to, to + back - back.perp() * 0.5], pen);
    }

    /// A filled circle.
    pub fn disc(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        self.panel(Rect::from_center_half_size(centre, Vec2::splat(radius)), radius, pen);
    }

    /// The outline of a circle.
    pub fn ring(&mut self, centre: Vec2, radius: f32, pen: Pen) {
        self.frame(Rect::from_center_half_size(centre, Vec2::splat(radius)), radius, pen);
    }

    /// A filled rectangle whose corners have the radius `corner`.
    pub fn panel(&mut self, area: Rect, corner: f32, pen: Pen) {
        let area = self.placement.apply_rect(area);
        let corner = corner * self.placement.scale;
        self.mark(Shape::Panel { area, corner }, pen);
    }

    /// The outline of a rectangle whose corners have the radius `corner`.
    pub fn frame(&mut self, area: Rect, corner: f32, pen: Pen) {
        let area = self.placement.apply_rect(area);
        let corner = corner * self.placement.scale;
        self.mark(Shape::Frame { area, corner }, pen);
    }

    /// A crowd too large for one shape each: a grid of light stretched smoothly over `area`.
    /// `cells` holds rows of `columns`, top first, each with the brightness of the two `pens`.
    pub fn haze(&mut self, area: Rect, columns: usize, cells: Vec<[u8; 2]>, pens: [Pen; 2]) {
        if columns == 0 || cells.len() < columns {
            return;
        }
        let area = self.placement.apply_rect(area);
        let index = self.hazes.len() as u32;
        self.hazes.push(Haze { columns, cells, pens });
        self.mark(Shape::Haze { area, index }, pens[0]);
    }

    /// Makes a click or a touch in `area` press `action`. It draws nothing.
    pub fn button(&mut self, area: Rect, action: Action) {
        self.buttons.push((self.placement.apply_rect(area), action));
    }

    /// A figure of the player's best round, to race against. There is none in practice or a replay.
    pub fn best(&self, stat: Stat) -> Option<u64> {
        self.best.iter().find(|(known, _)| *known == stat).map(|(_, value)| *value)
    }

    /// Tells the canvas what [`Self::best`] should answer.
    pub fn tell_best(&mut self, figures: &[(Stat, u64)]) {
        self.best = figures.to_vec();
    }

    /// Everything drawn, in order and in screen pixels.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Each mark as a text that does not depend on what was drawn before it.
    pub(crate) fn in_words(&self) -> Vec<String> {
        let words = |mark: &Mark| match mark.shape {
            Shape::Text { at, span, .. } => {
                format!("{:?} at {at} in {:?}", self.letters(span), mark.pen)
            }
            Shape::Haze { area, index } => {
                format!("a haze {} in {area:?}", Checksum::of(&self.hazes[index as usize].cells))
            }
            Shape::Sprite { area, index } => {
                format!("{:?} in {area:?}", self.sprites[index as usize])
            }
            _ => format!("{mark:?}"),
        };
        self.marks.iter().map(words).collect()
    }

    /// The grids that [`Shape::Haze`] refers to.
    pub fn hazes(&self) -> &[Haze] {
        &self.hazes
    }

    /// Every area that can be clicked, with the action that it presses.
    pub fn buttons(&self) -> &[(Rect, Action)] {
        &self.buttons
    }

    /// The action that a click at this place on the screen presses.
    pub fn button_at(&self, at: Vec2) -> Option<Action> {
        self.buttons.iter().rev().find(|(area, _)| area.contains(at)).map(|(_, action)| *action)
    }

    /// Whether something drawn can be clicked for `action`.
    pub fn has_button(&self, action: Action) -> bool {
        self.buttons.iter().any(|(_, pressed)| *pressed == action)
    }

    /// Frees what only drawing needed, for a picture that is to be kept, and says how many bytes are left.
    pub(crate) fn pack(&mut self) -> usize {
        self.seats = Default::default();
        self.best = Vec::new();
        self.marks.shrink_to_fit();
        let hazes: usize = self.hazes.iter().map(|haze| 2 * haze.cells.capacity()).sum();
        let lists =
            size_of_val(&*self.marks) + size_of_val(&*self.sprites) + size_of_val(&*self.buttons);
        lists + self.letters.capacity() + hazes
    }
}

//! What the demos share: a heading, cards and live diagrams, laid out on one grid.

use bevy_ecs::prelude::*;
use glass_kit::{canvas::text_width, diagram::Diagram, prelude::*};

// The edges of the room below the heading, in screen pixels.
pub const LEFT: f32 = 40.0;
pub const RIGHT: f32 = 1240.0;
pub const TOP: f32 = 140.0;
pub const BOTTOM: f32 = 672.0;
/// From a card's edge to what is in it.
pub const PADDING: f32 = 16.0;

pub const SMALL: f32 = 15.0;
pub const BODY: f32 = 17.0;
/// Text that is meant to be read, not to shine.
pub const PLAIN: Pen = TEXT.glow(0.0);

pub const fn area(left: f32, top: f32, right: f32, bottom: f32) -> Rect {
    Rect { min: vec2(left, top), max: vec2(right, bottom) }
}

/// The width of an upright page, and the edges of its room.
pub const UPRIGHT_WIDTH: f32 = 560.0;
pub const UPRIGHT_LEFT: f32 = 8.0;
pub const UPRIGHT_RIGHT: f32 = 552.0;
pub const UPRIGHT_TOP: f32 = 190.0;

/// A row of an upright page, from side to side.
pub const fn across(top: f32, bottom: f32) -> Rect {
    area(UPRIGHT_LEFT, top, UPRIGHT_RIGHT, bottom)
}

/// Where something is on a wide page, and on an upright one.
#[derive(Clone, Copy)]
pub struct Spot(pub Rect, pub Rect);

impl Spot {
    pub fn on(self, canvas: &Canvas) -> Rect {
        canvas.either(self.0, self.1)
    }

    /// From the wide place to the upright one, scaled to its width.
    pub const fn to_upright(self) -> Placement {
        let Self(wide, upright) = self;
        let scale = (upright.max.x - upright.min.x) / (wide.max.x - wide.min.x);
        Placement::new(
            vec2(upright.min.x - wide.min.x * scale, upright.min.y - wide.min.y * scale),
            scale,
        )
    }

    /// Draws something that is laid out for the wide place.
    pub fn draw(self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        canvas.placed(canvas.either(Placement::IDENTITY, self.to_upright()), draw);
    }
}

/// A system that draws a demo's title, and its few sentences on what to watch.
pub fn heading(title: &'static str, lesson: &'static str) -> impl Fn(InMut<Canvas>) {
    move |InMut(canvas)| {
        let room = canvas.either(area(LEFT, 42.0, RIGHT, TOP), across(22.0, UPRIGHT_TOP));
        let size = (room.width() / text_width(title, 1.0)).min(30.0);
        canvas.text(room.min, size, CYAN.glow(4.0), title).bold();
        let corner = room.min + Vec2::Y * canvas.either(29.0, 22.0);
        canvas.paragraph(corner, room.width(), canvas.either(BODY, 16.0), PLAIN.fade(0.9), lesson);
    }
}

pub fn card(canvas: &mut Canvas, area: Rect) {
    canvas.panel(area, 12.0, GLASS.fade(0.6));
    canvas.frame(area, 12.0, FAINT);
}

/// A card with a caption. Returns the middle of the left end of its first line.
pub fn titled_card(canvas: &mut Canvas, area: Rect, caption: &str) -> Vec2 {
    card(canvas, area);
    let at = area.min + vec2(PADDING, 22.0);
    canvas.text(at, SMALL, CYAN.glow(0.0), caption).bold();
    at + Vec2::Y * 30.0
}

/// A system that draws the live diagram of the one `Machine<S>` on a card.
pub fn diagram<S: MachineState>(
    spot: Spot,
) -> impl Fn(InMut<Canvas>, Single<&Machine<S>>, Local<[Option<Diagram>; 2]>) {
    move |InMut(canvas), machine, mut diagrams| {
        let area = spot.on(canvas);
        let diagram = &mut diagrams[canvas.either(0, 1)];
        let view = machine.view();
        let inset = vec2(PADDING, 12.0);
        let diagram =
            diagram.get_or_insert_with(|| Diagram::new(&view.chart, area.size() - 2.0 * inset));
        card(canvas, area);
        diagram.draw(canvas, area.min + inset, &view);
    }
}

/// A straight line of dashes, each about `dash` long.
pub fn dashes(canvas: &mut Canvas, from: Vec2, to: Vec2, dash: f32, pen: Pen) {
    let count = (from.distance(to) / (2.0 * dash)).round().max(1.0);
    let at = |place: f32| from.lerp(to, place / count);
    for index in 0..count as u32 {
        canvas.line(at(index as f32 + 0.25), at(index as f32 + 0.75), pen);
    }
}

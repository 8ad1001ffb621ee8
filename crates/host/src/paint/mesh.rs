//! Turns a canvas's marks into quads. A software renderer pays for every pixel that a quad
//! covers, so the inside of a large frame is left out and that of a large panel is plain. It pays
//! for every triangle too, so a small shape gets only one.

use std::ops::Range;

use bevy::prelude::*;
use glass_kit::{
    canvas::{Canvas, Mark, Placement, Shape, Sprite, text_width},
    palette::{Ink, PINK, Pen},
};

use super::{
    colours::Palette,
    glyphs::{Glyphs, Letter, PHASES, Patch},
    sprites::{Pixels, Sprites},
};

/// Text outside this range of heights in pixels is left out, or drawn at the largest.
const TEXT_PIXELS: Range<f32> = 3.5..240.0;
/// From the middle of a line of text to its baseline, as a share of its size.
const BASELINE: f32 = 0.36;
/// An inside with fewer pixels than this is not worth leaving out.
const LARGE_INSIDE: f32 = 4000.0;
/// A shape of fewer pixels than this costs less in one triangle of twice its size.
const SMALL_SHAPE: f32 = 150.0;

/// One corner of a quad, as `Corner` in the shader.
pub type Vertex = [f32; 13];

/// Which fragment function fills a quad.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill {
    Solid,
    /// The same with nothing to blend.
    Opaque,
    Shape,
    Glyph,
    /// The place of its grid in [`Painting::grids`].
    Haze(usize),
    /// The place of its texture among all that were ever sent.
    Sprite(usize),
}

pub struct Batch {
    pub fill: Fill,
    pub clip: URect,
    pub vertices: Range<u32>,
}

pub struct Grid {
    pub size: UVec2,
    pub cells: Vec<[u8; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Window,
    Image(AssetId<Image>),
}

pub struct Pass {
    pub target: Target,
    pub batches: Vec<Batch>,
}

/// Everything that the GPU needs for one frame.
#[derive(Resource, Default)]
pub struct Painting {
    pub background: LinearRgba,
    pub vertices: Vec<Vertex>,
    pub passes: Vec<Pass>,
    pub grids: Vec<Grid>,
    pub patches: Vec<Patch>,
    pub new_sprites: Vec<Pixels>,
}

/// What all corners of a quad share.
#[derive(Clone, Copy)]
struct Style {
    fill: Fill,
    form: Vec4,
    colour: Vec4,
    dimming: f32,
}

impl Style {
    fn plain(fill: Fill, colour: Vec4) -> Self {
        Self { fill, form: Vec4::ZERO, colour, dimming: 0.0 }
    }

    fn solid(colour: Vec4) -> Self {
        Self::plain(if colour.w == 1.0 { Fill::Opaque } else { Fill::Solid }, colour)
    }
}

pub struct Painter<'a> {
    size: Vec2,
    palette: Palette,
    last_ink: (Ink, LinearRgba),
    glyphs: &'a mut Glyphs,
    sprites: &'a mut Sprites,
    out: &'a mut Painting,
    clip: Rect,
}

impl<'a> Painter<'a> {
    pub fn new(
        palette: Palette,
        glyphs: &'a mut Glyphs,
        sprites: &'a mut Sprites,
        out: &'a mut Painting,
    ) -> Self {
        glyphs.start_frame();
        out.background = palette.colour(Ink::Night);
        out.vertices.clear();
        out.passes.clear();
        out.grids.clear();
        let last_ink = (Ink::Night, out.background);
        Self { size: Vec2::ONE, palette, last_ink, glyphs, sprites, out, clip: Rect::EMPTY }
    }

    /// Whatever is painted next goes on this target, of `size` pixels.
    pub fn begin(&mut self, target: Target, size: Vec2) {
        self.size = size;
        self.out.passes.push(Pass { target, batches: Vec::new() });
    }

    /// Paints a canvas. `placement` and `clip` are in the target's pixels.
    pub fn canvas(&mut self, canvas: &Canvas, placement: Placement, clip: Rect, lag: f32) {
        let clip = Rect::from_corners(clip.min.round(), clip.max.round());
        self.clip = clip.intersect(Rect::from_corners(Vec2::ZERO, self.size));
        for mark in canvas.marks().iter().filter(|mark| mark.pen.opacity > 0.0) {
            let behind = Placement::new(-mark.motion * lag, 1.0);
            self.mark(canvas, mark, placement.around(behind));
        }
    }

    fn mark(&mut self, canvas: &Canvas, mark: &Mark, to: Placement) {
        let pen = mark.pen.width(mark.pen.width * to.scale).glow(mark.pen.glow * to.scale);
        match mark.shape {
            Shape::Line { from, to: end } => self.line(to.apply(from), to.apply(end), pen),
            Shape::Panel { area, corner } => {
                let colour = self.colour(pen);
                self.rounded_box(to.apply_rect(area), corner * to.scale, None, pen.glow, colour);
            }
            Shape::Frame { area, corner } => {
                let (stroke, colour) = self.stroke(pen);
                self.rounded_box(
                    to.apply_rect(area),
                    corner * to.scale,
                    Some(stroke),
                    pen.glow,
                    colour,
                );
            }
            Shape::Triangle(corners) => {
                let style = Style::plain(Fill::Solid, self.colour(pen));
                self.triangles(corners.map(|at| (to.apply(at), Vec2::ZERO)), style);
            }
            Shape::Text { at, size, align, bold, span, .. } => {
                let text = canvas.letters(span);
                let size = size * to.scale;
                let left = to.apply(at) - Vec2::X * text_width(text, size) * align.share();
                self.text(text, left, size, bold, mark.pen);
            }
            Shape::Haze { area, index, .. } => {
                let haze = &canvas.hazes()[index as usize];
                let size = uvec2(haze.columns as u32, (haze.cells.len() / haze.columns) as u32);
                let [colour, form] = haze.pens.map(|pen| self.colour(pen));
                let style =
                    Style { form, ..Style::plain(Fill::Haze(self.out.grids.len()), colour) };
                self.out.grids.push(Grid { size, cells: haze.cells.clone() });
                self.upright(to.apply_rect(area), Rect::new(0.0, 0.0, 1.0, 1.0), style);
            }
            Shape::Sprite { area, index, .. } => {
                self.sprite(to.apply_rect(area), canvas.sprites()[index as usize])
            }
            _ => {}
        }
    }

    /// A file that cannot be used leaves a pink frame in its place.
    fn sprite(&mut self, area: Rect, sprite: Sprite) {
        let Some(texture) = self.sprites.get(sprite.png, &mut self.out.new_sprites) else {
            let (stroke, colour) = self.stroke(PINK);
            return self.rounded_box(area, 0.0, Some(stroke), 0.0, colour);
        };
        let part =
            Rect { min: sprite.part.min * texture.size, max: sprite.part.max * texture.size };
        let style = Style {
            fill: Fill::Sprite(texture.index),
            form: vec4(part.min.x, part.min.y, part.max.x, part.max.y),
            colour: Vec4::splat(sprite.opacity),
            dimming: (area.size() / part.size()).min_element().max(1.0),
        };
        let turn = Vec2::from_angle(sprite.angle);
        let mirror = vec2(if sprite.is_flipped { -1.0 } else { 1.0 }, 1.0);
        let corner = |from_middle: Vec2| {
            (
                area.center() + turn.rotate(from_middle * area.size()),
                part.center() + from_middle * mirror * part.size(),
            )
        };
        self.triangles(corners(Rect::from_center_size(Vec2::ZERO, Vec2::ONE)).map(corner), style);
    }

    fn colour(&mut self, pen: Pen) -> Vec4 {
        if self.last_ink.0 != pen.ink {
            self.last_ink = (pen.ink, self.palette.colour(pen.ink));
        }
        Palette::premultiplied(self.last_ink.1, pen)
    }

    /// Half the pen's width, and its colour. A line thinner than a pixel is drawn fainter instead.
    fn stroke(&mut self, pen: Pen) -> (f32, Vec4) {
        (pen.width.max(1.1) / 2.0, self.colour(pen) * pen.width.clamp(0.35, 1.0))
    }

    fn line(&mut self, from: Vec2, to: Vec2, pen: Pen) {
        let (stroke, colour) = self.stroke(pen);
        let half = vec2(from.distance(to) / 2.0 + stroke, stroke);
        let style = shaped(half, stroke, None, pen.glow, colour);
        let middle = from.midpoint(to);
        let along = (to - from).normalize_or(Vec2::X);
        let reach = half + pen.glow.max(0.6);
        self.shape(reach, style, |within| middle + along.rotate(within));
    }

    /// A shape that is clear beyond `reach` of its middle.
    fn shape(&mut self, reach: Vec2, style: Style, place: impl Fn(Vec2) -> Vec2) {
        let point = |within: Vec2| (place(within), within);
        if 4.0 * reach.element_product() < SMALL_SHAPE {
            let around = [vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0)];
            self.triangles(around.map(|corner| point(corner * reach)), style);
        } else {
            self.triangles(
                corners(Rect::from_center_half_size(Vec2::ZERO, reach)).map(point),
                style,
            );
        }
    }

    fn rounded_box(
        &mut self,
        area: Rect,
        corner: f32,
        stroke: Option<f32>,
        glow: f32,
        colour: Vec4,
    ) {
        let corner = corner.min(area.half_size().min_element()).max(0.0);
        let style = shaped(area.half_size(), corner, stroke, glow, colour);
        let reach = stroke.unwrap_or(0.0) + glow.max(0.6);
        let outer = area.inflate(reach);
        // A corner's arc reaches less than 0.3 of its radius inwards.
        let inner = area.inflate(-(0.3 * corner + stroke.map_or(1.0, |_| reach)));
        if inner.size().element_product() < LARGE_INSIDE {
            return self.shape(outer.half_size(), style, |within| area.center() + within);
        }
        let mut part = |min: Vec2, max: Vec2| {
            let within = Rect { min: min - area.center(), max: max - area.center() };
            self.upright(Rect { min, max }, within, style);
        };
        part(outer.min, vec2(outer.max.x, inner.min.y));
        part(vec2(outer.min.x, inner.min.y), vec2(inner.min.x, inner.max.y));
        part(vec2(inner.max.x, inner.min.y), vec2(outer.max.x, inner.max.y));
        part(vec2(outer.min.x, inner.max.y), outer.max);
        if stroke.is_none() {
            self.upright(inner, inner, Style::solid(colour));
        }
    }

    fn text(&mut self, text: &str, left: Vec2, size: f32, bold: bool, pen: Pen) {
        if size < TEXT_PIXELS.start {
            return;
        }
        let style = Style::plain(Fill::Glyph, self.colour(pen));
        let baseline = (left.y + size * BASELINE).round();
        let advance = text_width("0", size);
        let pixels = size.min(TEXT_PIXELS.end).round() as u16;
        let glowing = bold && pen.glow > 0.0 && pixels >= 24;
        for (column, character) in text.chars().enumerate() {
            let x = left.x + advance * column as f32;
            let phase = if pixels < 24 { ((x - x.floor()) * PHASES) as u8 } else { 0 };
            let letter = Letter { character, pixels, phase, bold, glowing };
            if let Some(glyph) = self.glyphs.get(letter, &mut self.out.patches) {
                let min = vec2(x.floor(), baseline) + glyph.offset;
                let source = glyph.source.as_rect();
                self.upright(Rect { min, max: min + source.size() }, source, style);
            }
        }
    }

    fn upright(&mut self, area: Rect, within: Rect, style: Style) {
        let area = corners(area);
        let within = corners(within);
        self.triangles(std::array::from_fn::<_, 6, _>(|index| (area[index], within[index])), style);
    }

    /// Adds triangles from pairs of a place in the window and a place within the shape.
    fn triangles<const N: usize>(&mut self, points: [(Vec2, Vec2); N], style: Style) {
        let bounds = points.iter().fold(Rect::EMPTY, |bounds, (at, _)| bounds.union_point(*at));
        if bounds.intersect(self.clip).is_empty() {
            return;
        }
        let Style { fill, form, colour, dimming } = style;
        let start = self.out.vertices.len() as u32;
        self.out.vertices.extend(points.map(|(at, within)| {
            let Vec2 { x, y } = at / self.size * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
            let [red, green, blue, alpha] = colour.to_array();
            [
                x, y, within.x, within.y, form.x, form.y, form.z, form.w, red, green, blue, alpha,
                dimming,
            ]
        }));
        let clip = self.clip.as_urect();
        let end = start + N as u32;
        let Some(Pass { batches, .. }) = self.out.passes.last_mut() else { return };
        match batches.last_mut() {
            Some(last) if (last.fill, last.clip) == (fill, clip) => last.vertices.end = end,
            _ => batches.push(Batch { fill, clip, vertices: start..end }),
        }
    }
}

fn shaped(half: Vec2, corner: f32, stroke: Option<f32>, glow: f32, colour: Vec4) -> Style {
    let form = vec4(half.x, half.y, corner, stroke.unwrap_or(-1.0));
    Style { fill: Fill::Shape, form, colour, dimming: 1.0 / glow.max(0.01) }
}

/// A rectangle as two triangles.
fn corners(Rect { min, max }: Rect) -> [Vec2; 6] {
    let right = vec2(max.x, min.y);
    let left = vec2(min.x, max.y);
    [min, right, left, left, right, max]
}

//! Paints the very quads that the GPU would, with no GPU. It follows `assets/shaders/glass.wgsl`.

use bevy::prelude::*;
use glass_kit::canvas::{Canvas, Placement};

use super::{
    colours::Palette,
    glyphs::{ATLAS_SIZE, Glyphs},
    mesh::{Fill, Grid, Painter, Painting, Target, Vertex},
    sprites::Sprites,
};

/// Linear light is rounded to so many steps on its way to sRGB. The darkest inks need them all.
const LEVELS: usize = 1 << 14;

/// A picture in memory, and all that is needed to paint on it.
pub struct Software {
    size: UVec2,
    palette: Palette,
    glyphs: Glyphs,
    sprites: Sprites,
    painting: Painting,
    atlas: Vec<u8>,
    textures: Vec<Texture>,
    light: Vec<Vec3A>,
    to_srgb: Vec<u8>,
}

/// Rows of linear, premultiplied colours.
struct Texture {
    size: UVec2,
    texels: Vec<Vec4>,
}

impl Texture {
    /// `at` is in texels, whose middles are at the halves.
    fn sample(&self, at: Vec2) -> Vec4 {
        let at = at - 0.5;
        let share = at - at.floor();
        let texel = |step: IVec2| {
            let place = (at.floor().as_ivec2() + step).clamp(IVec2::ZERO, self.size.as_ivec2() - 1);
            self.texels[(place.y * self.size.x as i32 + place.x) as usize]
        };
        let upper = texel(IVec2::ZERO).lerp(texel(IVec2::X), share.x);
        upper.lerp(texel(IVec2::Y).lerp(texel(IVec2::ONE), share.x), share.y)
    }
}

impl Software {
    pub fn new(size: UVec2, palette: Palette) -> Self {
        let level =
            |step| Srgba::from(LinearRgba::rgb(step as f32 / (LEVELS - 1) as f32, 0.0, 0.0));
        Self {
            size,
            palette,
            glyphs: default(),
            sprites: default(),
            painting: default(),
            atlas: vec![0; (ATLAS_SIZE * ATLAS_SIZE) as usize],
            textures: Vec::new(),
            light: Vec::new(),
            to_srgb: (0..LEVELS).map(|step| level(step).to_u8_array()[0]).collect(),
        }
    }

    /// Rows of sRGB pixels, in which the canvas is as large as fits.
    pub fn paint(&mut self, canvas: &Canvas) -> Vec<[u8; 3]> {
        let whole = Rect::from_corners(Vec2::ZERO, self.size.as_vec2());
        let mut painter =
            Painter::new(self.palette, &mut self.glyphs, &mut self.sprites, &mut self.painting);
        painter.begin(Target::Window, whole.size());
        painter.canvas(canvas, Placement::fit(canvas.size(), whole), whole, 0.0);
        self.take_textures();

        self.light.clear();
        self.light.resize(
            self.size.element_product() as usize,
            self.painting.background.to_vec3().into(),
        );
        self.fill_batches();
        let level = |light: Vec3A| {
            (light.clamp(Vec3A::ZERO, Vec3A::ONE) * (LEVELS - 1) as f32 + 0.5).to_array()
        };
        self.light
            .iter()
            .map(|light| level(*light).map(|it| self.to_srgb[it as u32 as usize]))
            .collect()
    }

    fn take_textures(&mut self) {
        for patch in self.painting.patches.drain(..) {
            for (y, row) in
                (patch.area.min.y..).zip(patch.cover.chunks(patch.area.width() as usize))
            {
                self.atlas[(y * ATLAS_SIZE + patch.area.min.x) as usize..][..row.len()]
                    .copy_from_slice(row);
            }
        }
        for pixels in self.painting.new_sprites.drain(..) {
            let texel = |bytes: &[u8; 4]| LinearRgba::from(Srgba::from_u8_array(*bytes)).to_vec4();
            let texels = pixels.bytes.as_chunks().0.iter().map(texel).collect();
            self.textures.push(Texture { size: pixels.size, texels });
        }
    }

    fn fill_batches(&mut self) {
        let Self { painting, atlas, textures, light, size, .. } = self;
        let haze_of = |grid: &Grid| {
            let texel = |cell: &[u8; 2]| vec4(cell[0].into(), cell[1].into(), 0.0, 0.0) / 255.0;
            Texture { size: grid.size, texels: grid.cells.iter().map(texel).collect() }
        };
        let hazes: Vec<_> = painting.grids.iter().map(haze_of).collect();
        for batch in painting.passes.iter().flat_map(|pass| &pass.batches) {
            let vertices =
                &painting.vertices[batch.vertices.start as usize..batch.vertices.end as usize];
            for corners in vertices.as_chunks::<3>().0 {
                let triangle = Triangle::new(corners, *size);
                let Triangle { form, colour, dimming, .. } = triangle;
                match batch.fill {
                    Fill::Solid | Fill::Opaque => triangle.fill(light, |_| colour),
                    Fill::Shape => {
                        triangle.fill(light, |within| colour * shape_cover(within, form, dimming))
                    }
                    Fill::Glyph => triangle.fill(light, |within| {
                        let place = within.as_uvec2().min(UVec2::splat(ATLAS_SIZE - 1));
                        colour
                            * (f32::from(atlas[(place.y * ATLAS_SIZE + place.x) as usize]) / 255.0)
                    }),
                    Fill::Haze(grid) => triangle.fill(light, |within| {
                        let glow = hazes[grid].sample(within * hazes[grid].size.as_vec2());
                        let second = form * (glow.y * glow.y);
                        second + colour * (glow.x * glow.x) * (1.0 - second.w)
                    }),
                    Fill::Sprite(texture) => triangle.fill(light, |within| {
                        let seam = (within + 0.5).floor();
                        let sharpened = seam
                            + ((within - seam) * dimming)
                                .clamp(Vec2::splat(-0.5), Vec2::splat(0.5));
                        colour
                            * textures[texture]
                                .sample(sharpened.max(form.xy() + 0.5).min(form.zw() - 0.5))
                    }),
                }
            }
        }
    }
}

fn shape_cover(within: Vec2, form: Vec4, dimming: f32) -> f32 {
    let beyond = within.abs() - form.xy() + form.z;
    let edge =
        beyond.max(Vec2::ZERO).length_squared().sqrt() + beyond.max_element().min(0.0) - form.z;
    let gap = if form.w >= 0.0 { edge.abs() - form.w } else { edge };
    let near = 1.0 - (gap * dimming).clamp(0.0, 1.0);
    let cover = (0.55 - gap).clamp(0.0, 1.0).max(0.4 * near * near.sqrt());
    cover * cover
}

struct Triangle {
    /// Each corner's place in the picture and within its shape, from the top down.
    corners: [(Vec2, Vec2); 3],
    size: UVec2,
    form: Vec4,
    colour: Vec4,
    dimming: f32,
}

impl Triangle {
    fn new(vertices: &[Vertex; 3], size: UVec2) -> Self {
        let corner = |vertex: Vertex| {
            let at = (vec2(vertex[0], -vertex[1]) + 1.0) / 2.0 * size.as_vec2();
            (at, vec2(vertex[2], vertex[3]))
        };
        let mut corners = vertices.map(corner);
        corners.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        let first = &vertices[0];
        Self {
            corners,
            size,
            form: Vec4::from_slice(&first[4..]),
            colour: Vec4::from_slice(&first[8..]),
            dimming: first[12],
        }
    }

    /// Blends what `colour_at` gives for a place within the shape into each pixel whose middle is
    /// inside. A middle on an edge belongs to one side only, so two triangles never share a pixel.
    fn fill(&self, light: &mut [Vec3A], colour_at: impl Fn(Vec2) -> Vec4) {
        let [(top, origin), (middle, at_middle), (bottom, at_bottom)] = self.corners;
        let sides = Mat2::from_cols(middle - top, bottom - top);
        if !sides.determinant().is_normal() {
            return;
        }
        let to_shape = Mat2::from_cols(at_middle - origin, at_bottom - origin) * sides.inverse();
        let pixels = |from: f32, to: f32, most: u32| {
            let first = |edge: f32| ((edge - 0.5).ceil() as u32).min(most);
            first(from)..first(to)
        };
        for row in pixels(top.y, bottom.y, self.size.y) {
            let y = row as f32 + 0.5;
            let cross =
                |from: Vec2, to: Vec2| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            let long = cross(top, bottom);
            let short = if y < middle.y { cross(top, middle) } else { cross(middle, bottom) };
            for column in pixels(long.min(short), long.max(short), self.size.x) {
                let colour = colour_at(origin + to_shape * (vec2(column as f32 + 0.5, y) - top));
                let pixel = &mut light[(row * self.size.x + column) as usize];
                *pixel = Vec3A::from_vec4(colour) + *pixel * (1.0 - colour.w);
            }
        }
    }
}

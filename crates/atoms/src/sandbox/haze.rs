//! Atoms from afar: a grid of light, each cell as bright as it is crowded.

use glass_kit::prelude::*;

use crate::{
    kernel::{nearest_whole, rows_within},
    store::Atoms,
};

/// With fewer blues than this in view, each is spread over four cells, so that it glides.
const MOST_GLIDING: f32 = 60_000.0;
/// What one atom adds to its cell, or shares between its four.
const WEIGHT: u16 = 16;
/// How brightly an untouched, crowded field glows, of 1.
const FIELD_GLOW: f32 = 0.42;

/// A grid over part of the field, with a border that catches whatever lies outside.
pub struct Grid {
    /// What it covers, without the border.
    area: Rect,
    columns: usize,
    rows: usize,
}

impl Grid {
    /// Covers what `view` shows of a field of `size`, with cells about `cell` wide. They keep their
    /// places in the field as the view moves, so panning does not shimmer.
    pub fn new(size: Vec2, view: Rect, cell: f32) -> Option<Self> {
        let cell = size / (size / cell).round().max(Vec2::ONE);
        let first = (view.min / cell).floor().max(Vec2::ZERO);
        let count = (view.max / cell).ceil().min((size / cell).round()) - first;
        (count.min_element() >= 1.0).then(|| Self {
            area: Rect { min: first * cell, max: (first + count) * cell },
            columns: count.x as usize,
            rows: count.y as usize,
        })
    }

    /// Draws `atoms`, of which the field began with `density` blues a square pixel. It looks at
    /// only enough blues for `samples` a cell: they lie in random order, so the first will do.
    pub fn draw(&self, canvas: &mut Canvas, atoms: &Atoms, density: f32, samples: f32) {
        let in_view = density * self.area.size().element_product();
        let a_cell = in_view / (self.columns * self.rows) as f32;
        let share = (samples / a_cell).min(1.0);
        let blues = atoms.blues().places;
        let reds = atoms.reds().places;
        let blues = &blues[..(blues.len() as f32 * share) as usize];
        let weigh = if in_view < MOST_GLIDING { Self::spread } else { Self::count };
        let blues = weigh(self, blues);
        let reds = weigh(self, reds);

        // A lone atom is a clear point of light; in a crowd, each adds only its share.
        let blue = light((FIELD_GLOW / (a_cell * share)).min(1.3));
        let red = light((1.6 / a_cell).min(2.5));
        let shade = |light: &[u8; 1024], weight: u16| light[usize::from(weight).min(1023)];
        let mut cells = Vec::with_capacity(self.columns * self.rows);
        for row in 1..=self.rows {
            let inner = row * (self.columns + 2) + 1..(row + 1) * (self.columns + 2) - 1;
            let weights = blues[inner.clone()].iter().zip(&reds[inner]);
            cells.extend(weights.map(|(b, r)| [shade(&blue, *b), shade(&red, *r)]));
        }
        canvas.haze(self.area, self.columns, cells, [BLUE, RED]);
    }

    fn cells_a_pixel(&self) -> Vec2 {
        vec2(self.columns as f32, self.rows as f32) / self.area.size()
    }

    fn empty(&self) -> Vec<u16> {
        vec![0; (self.columns + 2) * (self.rows + 2)]
    }

    /// Shares each atom between the four cells around it.
    fn spread(&self, places: &[Position]) -> Vec<u16> {
        let mut weights = self.empty();
        let scale = self.cells_a_pixel();
        let stride = self.columns + 2;
        for row in rows_within(places, self.area) {
            let at = (places[row].0 - self.area.min) * scale + 0.5;
            let x = (at.x as usize).min(self.columns);
            let y = (at.y as usize).min(self.rows);
            let right = at.x - x as f32;
            let down = at.y - y as f32;
            for (first, share) in [(y * stride + x, 1.0 - down), ((y + 1) * stride + x, down)] {
                for (cell, share) in [(first, share * (1.0 - right)), (first + 1, share * right)] {
                    let added = (share * f32::from(WEIGHT) + 0.5) as u16;
                    weights[cell] = weights[cell].saturating_add(added);
                }
            }
        }
        weights
    }

    /// Adds each atom to its own cell.
    fn count(&self, places: &[Position]) -> Vec<u16> {
        // Unlike `clamp` and `as`, this vectorises.
        let whole = |value: f32, last: usize| {
            let value = if value > 0.0 { value } else { 0.0 };
            nearest_whole(if value < last as f32 { value } else { last as f32 })
        };
        let mut weights = self.empty();
        let scale = self.cells_a_pixel();
        let origin = 0.5 - self.area.min * scale;
        let mut cells = [0; 256];
        for places in places.chunks(cells.len()) {
            for (cell, at) in cells.iter_mut().zip(places) {
                let x = whole(at.x * scale.x + origin.x, self.columns + 1);
                let y = whole(at.y * scale.y + origin.y, self.rows + 1);
                *cell = y * (self.columns as u32 + 2) + x;
            }
            for cell in &cells[..places.len()] {
                weights[*cell as usize] = weights[*cell as usize].saturating_add(WEIGHT);
            }
        }
        weights
    }
}

/// The brightness of each weight, if one atom gives about `gain`. It levels off instead of clipping.
fn light(gain: f32) -> [u8; 1024] {
    std::array::from_fn(|weight| {
        let light = gain * weight as f32 / f32::from(WEIGHT);
        (255.0 * light / (1.0 + light * light).sqrt()) as u8
    })
}

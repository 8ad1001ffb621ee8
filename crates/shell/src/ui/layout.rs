//! Layout by cutting: each call takes a strip off a rectangle and leaves the rest.

use bevy::prelude::*;

/// Ways to share a rectangle out.
pub trait Cut: Sized {
    /// A strip from the top.
    fn cut_top(&mut self, height: f32) -> Rect;
    /// One from the bottom.
    fn cut_bottom(&mut self, height: f32) -> Rect;
    /// One from the left.
    fn cut_left(&mut self, width: f32) -> Rect;
    /// One from the right.
    fn cut_right(&mut self, width: f32) -> Rect;
    /// A strip from the top, and a small gap after it.
    fn cut_row(&mut self, height: f32) -> Rect;
    /// The same without a strip at its right.
    fn with_less_right(self, width: f32) -> Rect;
    /// The middle of it, at most `size`.
    fn middle(self, size: Vec2) -> Rect;
    /// Smaller by `margin` at each side.
    fn inset(self, margin: Vec2) -> Rect;
    /// The cell at `index` of a grid with `gap` between its cells, row by row.
    fn cell(self, grid: UVec2, gap: f32, index: usize) -> Rect;
    /// The middle of its left side, where a line of text starts.
    fn left(self) -> Vec2;
    /// The middle of its right side.
    fn right(self) -> Vec2;
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f32) -> Rect {
        let whole = *self;
        self.min.y = (self.min.y + height).min(self.max.y);
        Rect { max: whole.max.with_y(self.min.y), ..whole }
    }

    fn cut_bottom(&mut self, height: f32) -> Rect {
        let whole = *self;
        self.max.y = (self.max.y - height).max(self.min.y);
        Rect { min: whole.min.with_y(self.max.y), ..whole }
    }

    fn cut_left(&mut self, width: f32) -> Rect {
        let whole = *self;
        self.min.x = (self.min.x + width).min(self.max.x);
        Rect { max: whole.max.with_x(self.min.x), ..whole }
    }

    fn cut_right(&mut self, width: f32) -> Rect {
        let whole = *self;
        self.max.x = (self.max.x - width).max(self.min.x);
        Rect { min: whole.min.with_x(self.max.x), ..whole }
    }

    fn cut_row(&mut self, height: f32) -> Rect {
        let row = self.cut_top(height);
        self.cut_top(6.0);
        row
    }

    fn with_less_right(mut self, width: f32) -> Rect {
        self.cut_right(width);
        self
    }

    fn middle(self, size: Vec2) -> Rect {
        Rect::from_center_size(self.center(), size.min(self.size()).max(Vec2::ZERO))
    }

    fn inset(self, margin: Vec2) -> Rect {
        self.middle(self.size() - 2.0 * margin)
    }

    fn cell(self, grid: UVec2, gap: f32, index: usize) -> Rect {
        let pitch = (self.size() + gap) / grid.as_vec2();
        let min = self.min + pitch * uvec2(index as u32 % grid.x, index as u32 / grid.x).as_vec2();
        Rect { min, max: min + (pitch - gap).max(Vec2::ZERO) }
    }

    fn left(self) -> Vec2 {
        self.center().with_x(self.min.x)
    }

    fn right(self) -> Vec2 {
        self.center().with_x(self.max.x)
    }
}

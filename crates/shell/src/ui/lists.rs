//! The frame of a menu, and lists that turn pages when they do not fit.

use std::ops::Range;

use bevy::prelude::*;
use glass_kit::{
    canvas::wrap,
    palette::{DIM, Pen},
};

use super::{layout::Cut, state::Ui};

/// Between one row of a list and the next.
const GAP: f32 = 6.0;

impl Ui {
    /// Starts a menu: a heading, a Back button, and the area left for the rest.
    pub(crate) fn page(&mut self, heading: &str) -> (Rect, bool) {
        let accent = self.accent;
        let heading = heading.to_uppercase();
        if self.is_phone() {
            let mut area = self.area().inset(vec2(8.0, 6.0));
            let mut top = area.cut_row(44.0);
            let back = top.cut_right(84.0);
            self.label(top.with_less_right(8.0), 24.0, accent, &heading).bold();
            return (area, self.button(back, "Back"));
        }
        let mut area = self.area().inset(vec2(28.0, 16.0)).middle(vec2(1040.0, 680.0));
        let mut top = area.cut_top(62.0);
        top.cut_bottom(14.0);
        self.text(top.left(), 30.0, accent, heading).bold();
        (area, self.button(top.cut_right(120.0).middle(vec2(120.0, 36.0)), "Back"))
    }

    /// A sentence of help, cut from the foot of `area`.
    pub(crate) fn footnote(&mut self, area: &mut Rect, text: &str) {
        let size = if self.is_phone() { 13.0 } else { 15.0 };
        let lines = wrap(text, size, area.width());
        let padding = if self.is_phone() { 2.0 } else { 10.0 };
        let mut foot = area.cut_bottom(1.35 * size * lines.len() as f32 + padding);
        foot.cut_top(padding / 2.0);
        self.centred_lines(&mut foot, size, DIM, text);
    }

    /// Words in as many centred lines as they take, cut from the top of `area`.
    pub(crate) fn centred_lines(&mut self, area: &mut Rect, size: f32, pen: Pen, text: &str) {
        for line in wrap(text, size, area.width()) {
            self.text(area.cut_top(1.35 * size).center(), size, pen, line).centred();
        }
    }

    /// Which of `count` rows of `height` to show in `area`. If they do not all fit, buttons that
    /// turn `page` are cut from its foot.
    pub fn pages(
        &mut self,
        area: &mut Rect,
        height: f32,
        count: usize,
        page: &mut usize,
    ) -> Range<usize> {
        if count as f32 * height <= area.height() + GAP + 0.5 {
            return 0..count;
        }
        let tall = self.target(28.0);
        let mut foot = area.cut_bottom(tall).middle(vec2(220.0, tall));
        let each = ((area.height() / height) as usize).max(1);
        let pages = count.div_ceil(each);
        if self.keyed_button(foot.cut_left(64.0), "previous page", "◀") {
            *page += pages - 1;
        }
        self.call_it("Previous page");
        if self.keyed_button(foot.cut_right(64.0), "next page", "▶") {
            *page += 1;
        }
        self.call_it("Next page");
        *page %= pages;
        self.text(foot.center(), 14.0, DIM, format!("{} of {pages}", *page + 1)).centred();
        *page * each..count.min((*page + 1) * each)
    }

    /// The items of a list that are on show, each with its place. A phone on its side has them in
    /// two columns.
    pub fn list(
        &mut self,
        mut area: Rect,
        height: f32,
        count: usize,
        page: &mut usize,
    ) -> Vec<(usize, Rect)> {
        let columns = if self.is_phone() && area.width() > 600.0 { 2 } else { 1 };
        let height = self.target(height);
        let mut places = Vec::new();
        for row in self.pages(&mut area, height + GAP, count.div_ceil(columns), page) {
            let strip = area.cut_row(height);
            for index in row * columns..count.min((row + 1) * columns) {
                places.push((index, strip.cell(uvec2(columns as u32, 1), GAP, index % columns)));
            }
        }
        places
    }
}

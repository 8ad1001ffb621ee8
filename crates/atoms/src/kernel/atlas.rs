//! The courses of the blues in one part of the field, sorted by place.
//!
//! Each blue is filed where it will be half way through the atlas's time, so it is never far from
//! there. One that will bounce is filed again, as its image in that edge.

use std::ops::Range;

use bevy_math::{UVec2, uvec2};
use fearless_simd::Simd;
use glass_kit::prelude::*;

use super::{
    bits::{list_within, nearest_whole},
    course::{Course, FURTHEST, Page, ShortCourse, Sighting},
    list::List,
    motion::Bodies,
    outlook::Outlook,
    path::{LANES, fetch},
};

/// A row of cells is read in one go, so they can be narrow, but should be few from top to bottom.
const CELL: Vec2 = vec2(64.0, 128.0);
/// So many blues are looked through at a time.
const BATCH: usize = 4096;

#[derive(Default)]
pub struct Atlas {
    /// The tick in which it was made.
    pub made: u32,
    grid: Grid,
    /// For each cell, its first entry. Then the number of entries.
    starts: Vec<u32>,
    pub pages: Vec<Page>,
    /// Each entry's blue.
    pub rows: Vec<u32>,
}

/// Cells, numbered row by row. The outermost have all that lies beyond.
#[derive(Clone, Copy, Default)]
struct Grid {
    corner: Vec2,
    last: Vec2,
    columns: u32,
}

/// Neighbours in one row of cells.
#[derive(Clone, Copy, Default)]
pub struct Span {
    first: u32,
    last: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    cell: u32,
    row: u32,
    course: ShortCourse,
}

/// Room to make an atlas in.
#[derive(Default)]
pub struct Draft {
    rows: List<u32>,
    entries: Vec<Entry>,
}

impl Atlas {
    /// Files every blue that can come into `area` in its time.
    #[inline(always)]
    pub fn make<S: Simd>(
        &mut self,
        simd: S,
        now: u32,
        area: Rect,
        blues: &Bodies,
        outlook: &Outlook,
        draft: &mut Draft,
    ) {
        let half_time = outlook.atlas_ticks() as f32 / 2.0;
        let area = area.inflate(2.0 * half_time * outlook.blue_speed + outlook.reach);
        let room = outlook.physics.room(outlook.physics.triple_radius);
        let clear = room.inflate(-outlook.reach);
        let grid = Grid::over(area);
        let entry = |row, course: Course| Entry {
            cell: grid.number(grid.cell(course.at)),
            row,
            course: course.shortened(),
        };

        draft.entries.clear();
        for (first, batch) in (0..).step_by(BATCH).zip(blues.places.chunks(BATCH)) {
            draft.rows.clear();
            list_within(simd, first, batch, area, &mut draft.rows);
            draft.rows.iter().for_each(|row| fetch(&blues.velocities[*row as usize]));
            for &row in draft.rows.iter() {
                let velocity = blues.velocities[row as usize].0;
                let at = blues.places[row as usize].0 + velocity * half_time;
                let course = Course { at, velocity };
                draft.entries.push(entry(row, course));
                let end = at + velocity * half_time;
                if !clear.contains(end) {
                    let images = images(course, end, clear, room);
                    draft.entries.extend(images.into_iter().map(|image| entry(row, image)));
                }
            }
        }
        self.made = now;
        self.grid = grid;
        self.sort(&draft.entries);
    }

    /// A counting sort.
    #[inline(always)]
    fn sort(&mut self, entries: &[Entry]) {
        let Self { grid, starts, pages, rows, .. } = self;
        starts.clear();
        starts.resize(grid.number(grid.last.as_uvec2()) as usize + 2, 0);
        for entry in entries {
            starts[entry.cell as usize] += 1;
        }
        let mut end = 0;
        for start in starts.iter_mut() {
            end += *start;
            *start = end;
        }
        // What fills up the last page is a false course of the first blue, which does no harm.
        pages.clear();
        pages.reserve_exact(entries.len().div_ceil(LANES));
        pages.resize(entries.len().div_ceil(LANES), Page::default());
        rows.clear();
        rows.reserve_exact(pages.len() * LANES);
        rows.resize(pages.len() * LANES, 0);
        for entry in entries {
            starts[entry.cell as usize] -= 1;
            let place = starts[entry.cell as usize] as usize;
            pages[place / LANES].put(place % LANES, entry.course);
            rows[place] = entry.row;
        }
    }

    /// How many ticks ago the blues were where it shows them. At first that is less than none.
    pub fn age(&self, now: u32, outlook: &Outlook) -> f32 {
        (now - self.made) as f32 - outlook.atlas_ticks() as f32 / 2.0
    }

    /// Puts these blues, seen at this age, out of every red's way. It only saves work, so one that
    /// is not filed where its course says may stay.
    #[inline(always)]
    pub fn strike_out(&mut self, blues: &[Sighting], age: f32) {
        let grid = self.grid;
        let own_cell = |blue: &Sighting| {
            let cell = grid.number(grid.cell(blue.course.at - blue.course.velocity * age));
            Span { first: cell, last: cell }
        };
        blues.iter().for_each(|blue| self.fetch(own_cell(blue)));
        for blue in blues {
            let first = self.starts[own_cell(blue).first as usize] as usize;
            fetch(self.rows.as_ptr().wrapping_add(first));
            fetch(self.pages.as_ptr().wrapping_add(first / LANES));
        }
        for blue in blues {
            let cell = own_cell(blue).first as usize;
            let mut entries = self.starts[cell] as usize..self.starts[cell + 1] as usize;
            if let Some(entry) = entries.find(|entry| self.rows[*entry] == blue.row) {
                let away = Course { at: blue.course.at + FURTHEST, velocity: Vec2::ZERO };
                self.pages[entry / LANES].put(entry % LANES, away.shortened());
            }
        }
    }

    /// The rows of cells that `area` touches, and a function for its span in each.
    #[inline(always)]
    pub fn spans(&self, area: Rect) -> (Range<u32>, impl Fn(u32) -> Span + use<>) {
        let grid = self.grid;
        let first = grid.cell(area.min);
        let last = grid.cell(area.max);
        let span = move |y| Span {
            first: grid.number(first.with_y(y)),
            last: grid.number(last.with_y(y)),
        };
        (first.y..last.y + 1, span)
    }

    /// Asks for the memory that [`Self::pages_of`] will read.
    #[inline(always)]
    pub fn fetch(&self, span: Span) {
        fetch(&self.starts[span.first as usize]);
        fetch(&self.starts[span.last as usize + 1]);
    }

    /// The pages that have these cells' blues, and some others.
    #[inline(always)]
    pub fn pages_of(&self, span: Span) -> Range<u32> {
        let start = self.starts[span.first as usize];
        let end = self.starts[span.last as usize + 1];
        start / LANES as u32..end.div_ceil(LANES as u32)
    }
}

/// Those of a course that ends outside `clear`: one in an edge, and three in a corner.
#[cold]
fn images(course: Course, end: Vec2, clear: Rect, room: Rect) -> Vec<Course> {
    let mut courses = vec![course];
    for axis in 0..2 {
        let edge = if end[axis] < clear.min[axis] {
            room.min[axis]
        } else if end[axis] > clear.max[axis] {
            room.max[axis]
        } else {
            continue;
        };
        for earlier in 0..courses.len() {
            courses.push(courses[earlier].mirrored(axis, edge));
        }
    }
    courses.split_off(1)
}

impl Grid {
    fn over(area: Rect) -> Self {
        let last = (area.size() / CELL).as_uvec2();
        Self { corner: area.min, last: last.as_vec2(), columns: last.x + 1 }
    }

    #[inline(always)]
    fn cell(&self, at: Vec2) -> UVec2 {
        let cell = ((at - self.corner) / CELL).max(Vec2::ZERO).min(self.last);
        uvec2(nearest_whole(cell.x), nearest_whole(cell.y))
    }

    #[inline(always)]
    fn number(&self, cell: UVec2) -> u32 {
        cell.y * self.columns + cell.x
    }
}

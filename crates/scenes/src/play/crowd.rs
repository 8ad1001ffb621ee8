//! Where the actors of each kind were as the tick began, and which states they were in.

use std::ops::Range;

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, ivec2};
use glass_kit::prelude::*;

use super::{actor::Actor, script::Script};

/// A kind with no more actors than this has them all in one cell.
const FEW: usize = 8;
/// In a heap of actors, the nearest is taken to be among so many of a cell.
const MOST_COMPARED: usize = 32;

/// One for each kind.
#[derive(Resource, Default)]
pub struct Crowds(pub Vec<Crowd>);

#[derive(Clone, Copy)]
pub struct Body {
    pub entity: Entity,
    pub at: Vec2,
    pub half_size: Vec2,
}

#[derive(Default)]
pub struct Crowd {
    /// Hidden ones too.
    pub count: usize,
    /// For each state of its chart, whether any is in it. It is filled only if a guard asks.
    pub is_in: Vec<bool>,
    /// Those that can be seen, cell by cell. It is filled only if some actor looks for them.
    bodies: Vec<Body>,
    /// Where each cell's bodies begin, and where the last cell's end.
    starts: Vec<u32>,
    corner: Vec2,
    cell_size: f32,
    cells: IVec2,
    largest_half_size: Vec2,
}

pub fn survey(
    mut crowds: ResMut<Crowds>,
    actors: Query<(Entity, &Actor, &Position, Option<&ChartMachine>)>,
    script: Res<Script>,
) {
    crowds.0.resize_with(script.roles.len(), Crowd::default);
    for (crowd, role) in crowds.0.iter_mut().zip(&script.roles) {
        crowd.count = 0;
        crowd.bodies.clear();
        crowd.is_in.clear();
        crowd.is_in.resize(if role.is_counted { role.states.len() } else { 0 }, false);
    }
    for (entity, actor, at, machine) in &actors {
        let role = &script.roles[actor.kind()];
        let crowd = &mut crowds.0[actor.kind()];
        crowd.count += 1;
        if role.is_looked_for && !actor.is_hidden {
            crowd.bodies.push(Body { entity, at: at.0, half_size: actor.size / 2.0 });
        }
        if let Some(machine) = machine.filter(|_| role.is_counted) {
            for state in machine.instance().active() {
                crowd.is_in[state.index()] = true;
            }
        }
    }
    for crowd in &mut crowds.0 {
        crowd.sort_into_cells();
    }
}

impl Crowd {
    /// A grid with about two bodies to a cell, if they were spread evenly.
    fn sort_into_cells(&mut self) {
        self.starts.clear();
        let count = self.bodies.len();
        if count <= FEW {
            return;
        }
        let extent =
            self.bodies.iter().fold(Rect::EMPTY, |extent, body| extent.union_point(body.at));
        self.largest_half_size =
            self.bodies.iter().fold(Vec2::ZERO, |most, body| most.max(body.half_size));
        self.corner = extent.min;
        let as_a_square = (2.0 * extent.size().element_product() / count as f32).sqrt();
        self.cell_size = as_a_square.max(2.0 * extent.size().max_element() / count as f32).max(1.0);
        self.cells = (extent.size() / self.cell_size).as_ivec2() + 1;

        let places: Vec<_> =
            self.bodies.iter().map(|body| self.place_of(self.cell_of(body.at))).collect();
        self.starts.resize(self.cells.element_product() as usize + 1, 0);
        for place in &places {
            self.starts[*place] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        for (body, place) in self.bodies.clone().into_iter().zip(places).rev() {
            self.starts[place] -= 1;
            self.bodies[self.starts[place] as usize] = body;
        }
    }

    fn cell_of(&self, at: Vec2) -> IVec2 {
        ((at - self.corner) / self.cell_size).as_ivec2().clamp(IVec2::ZERO, self.cells - 1)
    }

    fn place_of(&self, cell: IVec2) -> usize {
        (cell.y * self.cells.x + cell.x) as usize
    }

    fn in_cells(&self, row: i32, columns: Range<i32>) -> &[Body] {
        let start = |column| self.starts[self.place_of(ivec2(column, row))] as usize;
        &self.bodies[start(columns.start)..start(columns.end)]
    }

    /// Whether `test` holds for any body whose middle may be within `reach` of `at`.
    fn any_within(&self, at: Vec2, reach: Vec2, mut test: impl FnMut(&Body) -> bool) -> bool {
        if self.starts.is_empty() {
            return self.bodies.iter().any(test);
        }
        let first = self.cell_of(at - reach);
        let last = self.cell_of(at + reach);
        (first.y..=last.y).any(|row| self.in_cells(row, first.x..last.x + 1).iter().any(&mut test))
    }

    /// The same for the bodies that overlap `own`, other than itself. Touching edges do not count.
    pub fn any_overlapping(&self, own: Body, mut test: impl FnMut(&Body) -> bool) -> bool {
        self.any_within(own.at, own.half_size + self.largest_half_size, |other| {
            (other.at - own.at).abs().cmplt(other.half_size + own.half_size).all()
                && other.entity != own.entity
                && test(other)
        })
    }

    /// Whether the middle of any but `own` is within `distance` of `at`.
    pub fn is_near(&self, own: Entity, at: Vec2, distance: f32) -> bool {
        let is_near = |other: &Body| {
            other.at.distance_squared(at) <= distance * distance && other.entity != own
        };
        self.any_within(at, Vec2::splat(distance), is_near)
    }

    /// The middle of the nearest but `own`.
    pub fn nearest(&self, own: Entity, at: Vec2) -> Option<Vec2> {
        let mut best: Option<(f32, Vec2)> = None;
        let mut compare = |bodies: &[Body]| {
            for other in bodies.iter().take(MOST_COMPARED).filter(|other| other.entity != own) {
                let distance = other.at.distance_squared(at);
                if best.is_none_or(|(least, _)| distance < least) {
                    best = Some((distance, other.at));
                }
            }
            best
        };
        if self.starts.is_empty() {
            return compare(&self.bodies).map(|(_, at)| at);
        }
        // Rings of cells, outwards from the place in the grid that is nearest to `at`.
        let middle = self.cell_of(at);
        let far_corner = self.corner + self.cells.as_vec2() * self.cell_size;
        let outside = at.distance_squared(at.clamp(self.corner, far_corner));
        for ring in 0..self.cells.max_element() {
            let first = (middle - ring).max(IVec2::ZERO);
            let last = (middle + ring).min(self.cells - 1);
            for row in first.y..=last.y {
                let is_whole_row = (row - middle.y).abs() == ring;
                let stride = if is_whole_row { 1 } else { 2 * ring as usize };
                let start = if is_whole_row { first.x } else { middle.x - ring };
                for column in (start..=last.x).step_by(stride).filter(|column| *column >= 0) {
                    compare(self.in_cells(row, column..column + 1));
                }
            }
            let searched = ring as f32 * self.cell_size;
            if compare(&[]).is_some_and(|(least, _)| least <= outside + searched * searched) {
                break;
            }
        }
        compare(&[]).map(|(_, at)| at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grid_finds_what_a_look_at_every_body_would() {
        let mut random = Random::new(3);
        for count in [1, 8, 9, 60, 500] {
            let area = Rect::new(100.0, 50.0, 900.0, random.between(51.0, 700.0));
            let mut body = |area| {
                let half_size = vec2(random.between(1.0, 30.0), random.between(1.0, 9.0));
                Body { entity: Entity::PLACEHOLDER, at: random.place(area), half_size }
            };
            let bodies: Vec<_> = (0..count).map(|_| body(area)).collect();
            let mut crowd = Crowd { bodies: bodies.clone(), ..Crowd::default() };
            crowd.sort_into_cells();
            for _ in 0..300 {
                let own = Body { entity: Entity::from_bits(7), ..body(area.inflate(200.0)) };
                let least = bodies.iter().map(|it| it.at.distance(own.at)).fold(f32::MAX, f32::min);
                assert_eq!(
                    crowd.nearest(own.entity, own.at).map(|at| at.distance(own.at)),
                    Some(least)
                );
                assert_eq!(crowd.is_near(own.entity, own.at, 40.0), least <= 40.0);
                let overlaps =
                    |it: &Body| (it.at - own.at).abs().cmplt(it.half_size + own.half_size).all();
                assert_eq!(crowd.any_overlapping(own, |_| true), bodies.iter().any(overlaps));
            }
        }
    }
}

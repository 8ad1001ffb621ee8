//! The three passes over a run of atoms, one atom at a time. Where the processor can, `avx2.rs`
//! does the bulk of each run first, and these loops only finish it.

use glass_kit::prelude::*;

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::{
    Bodies, RedNotes,
    cells::Cells,
    strips::{Sighting, Strips, Suspect, Tiles},
};
use crate::physics::Physics;

/// The instructions in use.
#[derive(Clone, Copy, Debug)]
pub enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Path {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    pub fn move_reds(self, physics: &Physics, first: u32, mut reds: Bodies, notes: &mut RedNotes) {
        let done = match self {
            Self::Portable => 0,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.move_reds(physics, first, &mut reds, notes),
        };
        let physics = *physics;
        let lattice = notes.marks.lattice;
        for (row, at, velocity) in reds.after(first, done) {
            if physics.fly(at, velocity) {
                notes.stopped.push(row);
            }
            let point = lattice.snap(*at);
            notes.marks.mark(point);
            notes.sightings.add(row, point);
        }
    }

    pub fn move_blues(
        self,
        physics: &Physics,
        first: u32,
        mut blues: Bodies,
        cells: &Cells,
        suspects: &mut Strips<Suspect>,
    ) {
        let done = match self {
            Self::Portable => 0,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.move_blues(physics, first, &mut blues, cells, suspects),
        };
        let physics = *physics;
        for (row, at, velocity) in blues.after(first, done) {
            physics.drift(at, velocity);
            if cells.near_a_red(*at) {
                suspects.add(row, *at);
            }
        }
    }

    /// Finds the contacts of some reds of the strip whose suspects are in `tiles`.
    pub fn touch(self, physics: &Physics, seen: &[Sighting], reds: &[Position], tiles: &mut Tiles) {
        let done = match self {
            Self::Portable => 0,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.touch(physics, seen, reds, tiles),
        };
        for red in &seen[done..] {
            let tile = &tiles.tiles[usize::from(red.tile)];
            tiles.pairs_tested += u64::from(tile.count);
            if tile.may_touch(red.sketch) {
                tiles.touch(physics, *red, reds);
            }
        }
    }

    /// One bit for each of up to 64 places: is it in `area`?
    pub fn within(self, places: &[Position], area: Rect) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if let (Self::Avx2(avx2), Ok(places)) = (self, places.try_into()) {
            return avx2.within(places, area);
        }
        (0..).zip(places).map(|(bit, at)| u64::from(area.contains(at.0)) << bit).sum()
    }
}

impl Bodies<'_> {
    /// The row, place and velocity of each atom but the first `done`.
    #[inline]
    fn after(
        &mut self,
        first: u32,
        done: usize,
    ) -> impl Iterator<Item = (u32, &mut Vec2, &mut Vec2)> {
        let bodies = self.places[done..].iter_mut().zip(&mut self.velocities[done..]);
        (first + done as u32..)
            .zip(bodies)
            .map(|(row, (at, velocity))| (row, &mut at.0, &mut velocity.0))
    }
}

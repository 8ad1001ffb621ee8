//! The three passes over a run of atoms, one atom at a time. Where the processor can, `avx2.rs`
//! does the bulk of each run first, and these loops only finish it.

use glass_kit::prelude::*;

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::{
    Bodies, Contact,
    cells::{Cells, Marks},
    tiles::{Suspect, Tiles},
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

    pub fn move_reds(
        self,
        physics: &Physics,
        first: u32,
        mut reds: Bodies,
        marks: &mut Marks,
        stopped: &mut Vec<u32>,
    ) {
        let done = match self {
            Self::Portable => 0,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.move_reds(physics, first, &mut reds, marks, stopped),
        };
        for (row, at, velocity) in reds.after(first, done) {
            if physics.fly(at, velocity) {
                stopped.push(row);
            }
            marks.mark(*at);
        }
    }

    pub fn move_blues(
        self,
        physics: &Physics,
        first: u32,
        mut blues: Bodies,
        cells: &Cells,
        suspects: &mut Vec<Suspect>,
    ) {
        let done = match self {
            Self::Portable => 0,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.move_blues(physics, first, &mut blues, cells, suspects),
        };
        for (row, at, velocity) in blues.after(first, done) {
            physics.drift(at, velocity);
            if cells.near_a_red(*at) {
                suspects.push(Suspect { at: *at, row });
            }
        }
    }

    /// Returns how many pairs it compared.
    pub fn touch(
        self,
        physics: &Physics,
        first: u32,
        reds: &[Position],
        tiles: &Tiles,
        found: &mut Vec<Contact>,
    ) -> u64 {
        let (done, mut pairs) = match self {
            Self::Portable => (0, 0),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.touch(physics, first, reds, tiles, found),
        };
        for (row, at) in (first + done as u32..).zip(&reds[done..]) {
            pairs += u64::from(tiles.touch(physics, row, at.0, found));
        }
        pairs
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

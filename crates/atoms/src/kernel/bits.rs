//! Tricks with bits: above all, sets of up to 64 atoms as the bits of a number.

use bytemuck::cast_slice;
use fearless_simd::{dispatch, f32x8, prelude::*};
use glass_kit::prelude::*;

use super::{
    list::List,
    path::{LANES, Path, fetch_ahead},
};
use crate::atom::NOWHERE;

/// The rows of the living atoms in `area`.
pub fn rows_within(places: &[Position], area: Rect) -> impl Iterator<Item = usize> + use<> {
    let area = Rect { min: area.min.max(NOWHERE / 2.0), ..area };
    let mut rows = List::default();
    dispatch!(Path::fastest().0, simd => list_within(simd, 0, places, area, &mut rows));
    (0..rows.len()).map(move |place| rows[place] as usize)
}

/// Adds the row of each of `places` that is in `area`, if the first of them is in row `first`.
#[inline(always)]
pub fn list_within<S: Simd>(
    simd: S,
    first: u32,
    places: &[Position],
    area: Rect,
    rows: &mut List<u32>,
) {
    for (first, block) in (first..).step_by(64).zip(places.chunks(64)) {
        fetch_ahead(block);
        rows.push_bits(first, within(simd, block, area));
    }
}

/// One bit for each of up to 64 places: is it in `area`?
#[inline(always)]
fn within<S: Simd>(simd: S, places: &[Position], area: Rect) -> u64 {
    let (eights, rest) = places.as_chunks::<LANES>();
    let mut mask = 0;
    for at in rest.iter().rev() {
        mask = mask << 1 | u64::from(area.contains(at.0));
    }
    for eight in eights.iter().rev() {
        let (first, second) = cast_slice(eight).split_at(LANES);
        let (x, y) = f32x8::from_slice(simd, first).deinterleave(f32x8::from_slice(simd, second));
        let across = x.simd_ge(area.min.x) & x.simd_le(area.max.x);
        let down = y.simd_ge(area.min.y) & y.simd_le(area.max.y);
        mask = mask << LANES | (across & down).to_bitmask();
    }
    mask
}

/// The places of the set bits of `mask`, lowest first.
#[inline(always)]
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// The whole number nearest to one of up to two million either way, in two's complement. Adding a
/// large enough number leaves it in the low bits, far sooner than `round` and `as` would.
#[inline(always)]
pub fn nearest_whole(number: f32) -> u32 {
    const LARGE: f32 = (3 << 22) as f32;
    (number + LARGE).to_bits().wrapping_sub(LARGE.to_bits())
}

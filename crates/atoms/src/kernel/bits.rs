//! Tricks with bits: above all, sets of up to 64 atoms as the bits of a number.

use glass_kit::prelude::*;
use wide::u8x16;

use super::path::Path;
use crate::{atom::NOWHERE, physics::is_outside};

/// The rows of the living atoms in `area`.
pub fn rows_within(places: &[Position], area: Rect) -> impl Iterator<Item = usize> {
    let area = Rect { min: area.min.max(NOWHERE / 2.0), ..area };
    let path = Path::fastest();
    places.chunks(64).enumerate().flat_map(move |(run, places)| {
        let inside = path.run(
            #[inline(always)]
            || within(places, area),
        );
        bits(inside).map(move |bit| run * 64 + bit)
    })
}

/// One bit for each of up to 64 places: is it in `area`?
#[inline(always)]
pub fn within(places: &[Position], area: Rect) -> u64 {
    let mut is_inside = [0; 64];
    for (is_inside, at) in is_inside.iter_mut().zip(places) {
        *is_inside = u8::from(!is_outside(at.0, area));
    }
    packed(&is_inside)
}

/// Bytes that are 0 or 1, as bits.
#[inline(always)]
pub fn packed(flags: &[u8; 64]) -> u64 {
    let mut mask = 0;
    for sixteen in flags.as_chunks::<16>().0.iter().rev() {
        mask = mask << 16
            | u64::from(u8x16::from_array(*sixteen).simd_eq(u8x16::splat(1)).to_bitmask());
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

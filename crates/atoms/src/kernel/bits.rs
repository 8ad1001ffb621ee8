//! Sets of up to 64 atoms, as the bits of a number.

use glass_kit::prelude::*;
use wide::u8x16;

use crate::physics::is_outside;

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

/// A list of the set bits of many masks. A loop over each mask's would end at random, and the
/// processor pays for every wrong guess. This always writes eight, and keeps those that count.
pub struct Found {
    places: Vec<u16>,
    count: usize,
}

impl Found {
    pub fn with_room_for(most: usize) -> Self {
        Self { places: vec![0; most + 8], count: 0 }
    }

    /// `first` is the place of the lowest bit.
    #[inline(always)]
    pub fn add(&mut self, first: usize, mut mask: u64) {
        let mut next = self.count;
        self.count += mask.count_ones() as usize;
        loop {
            for place in &mut self.places[next..next + 8] {
                *place = first as u16 + mask.trailing_zeros() as u16;
                mask &= mask.wrapping_sub(1);
            }
            next += 8;
            if mask == 0 {
                break;
            }
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> impl Iterator<Item = usize> {
        self.places[..std::mem::take(&mut self.count)].iter().map(|place| usize::from(*place))
    }
}

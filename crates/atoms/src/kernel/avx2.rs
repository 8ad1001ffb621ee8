//! The passes, eight atoms at a time. Each does as many whole blocks as a run holds and says how
//! many atoms that was. Anything unusual, such as a bounce, goes to the plain rule for that atom.
//!
//! Only exact operations touch an atom (add and multiply, never fused), so every bit agrees with
//! the portable path.
//!
//! This is the crate's only `unsafe`: entering AVX2 code once it is detected, and moving vectors
//! to and from arrays of the same size.
#![expect(unsafe_code, reason = "the benchmark's `simd` rows show the gain")]

use std::arch::x86_64::*;

use glass_kit::prelude::*;

use super::{
    Bodies, Contact, bits,
    cells::{self, Cells, Marks},
    lattice::{BORDER, Lattice, REACH},
    tiles::{self, Suspect, Tile, Tiles},
};
use crate::{
    atom::NOWHERE,
    physics::{Physics, bounce},
};

/// Proof that this processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

/// Safe ways in to the functions below.
macro_rules! entries {
    ($($name:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        pub fn $name(self, $($argument: $type),*) -> $output {
            // SAFETY: `self` exists only if `detect` found the features.
            unsafe { $name($($argument),*) }
        }
    )*};
}

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        found.then_some(Self(()))
    }

    entries! {
        move_reds(physics: &Physics, first: u32, reds: &mut Bodies, marks: &mut Marks, stopped: &mut Vec<u32>) -> usize;
        move_blues(physics: &Physics, first: u32, blues: &mut Bodies, cells: &Cells, suspects: &mut Vec<Suspect>) -> usize;
        touch(physics: &Physics, first: u32, reds: &[Position], tiles: &Tiles, found: &mut Vec<Contact>) -> (usize, u64);
        within(places: &[Position; 64], area: Rect) -> u64;
    }
}

/// Eight pairs as they lie in memory: x, y, x, y...
type Pairs = [__m256; 2];

/// Types that are nothing but numbers, with no padding, so that any bits are a valid value.
trait Numbers: Copy {}
impl Numbers for [Position; 8] {}
impl Numbers for [Velocity; 8] {}
impl Numbers for [u32; 8] {}
impl Numbers for Tile {}
impl Numbers for Pairs {}
impl Numbers for __m256i {}

#[inline(always)]
fn cast<A: Numbers, B: Numbers>(from: A) -> B {
    const { assert!(size_of::<A>() == size_of::<B>()) };
    // SAFETY: the sizes are equal, and any bits are valid for `Numbers`.
    unsafe { std::mem::transmute_copy(&from) }
}

/// `words[index]` for each index, or the last word for one that is too large.
#[inline]
#[target_feature(enable = "avx2")]
fn gather(words: &[u32], indices: __m256i) -> __m256i {
    let last = i32::try_from(words.len()).expect("a bitmap is small") - 1;
    assert!(last >= 0);
    // SAFETY: each index is from 0 to `last`.
    unsafe {
        _mm256_i32gather_epi32::<4>(
            words.as_ptr().cast(),
            _mm256_min_epu32(indices, _mm256_set1_epi32(last)),
        )
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn whole(number: u32) -> __m256i {
    _mm256_set1_epi32(number.cast_signed())
}

/// The eight x and the eight y, each in the atoms' order.
#[inline]
#[target_feature(enable = "avx2")]
fn unzip([a, b]: Pairs) -> [__m256; 2] {
    let (low, high) = (_mm256_permute2f128_ps::<0x20>(a, b), _mm256_permute2f128_ps::<0x31>(a, b));
    [_mm256_shuffle_ps::<0x88>(low, high), _mm256_shuffle_ps::<0xdd>(low, high)]
}

/// All ones for each atom that is in `area`.
#[inline]
#[target_feature(enable = "avx2")]
fn inside([x, y]: [__m256; 2], area: Rect) -> __m256 {
    let between = |value, min, max| {
        let clamped = _mm256_min_ps(_mm256_max_ps(value, _mm256_set1_ps(min)), _mm256_set1_ps(max));
        _mm256_cmp_ps::<_CMP_EQ_OQ>(value, clamped)
    };
    _mm256_and_ps(between(x, area.min.x, area.max.x), between(y, area.min.y, area.max.y))
}

/// All ones for each atom that is alive.
#[inline]
#[target_feature(enable = "avx2")]
fn alive(x: __m256) -> __m256 {
    _mm256_cmp_ps::<_CMP_GT_OQ>(x, _mm256_set1_ps(NOWHERE.x))
}

/// [`Lattice::snap`].
#[inline]
#[target_feature(enable = "avx2")]
fn snap([x, y]: [__m256; 2], lattice: &Lattice) -> [__m256i; 2] {
    let snap = |value, last| {
        let scaled = _mm256_mul_ps(value, _mm256_set1_ps(lattice.steps_a_pixel));
        let steps = _mm256_cvttps_epi32(_mm256_add_ps(scaled, _mm256_set1_ps(BORDER)));
        _mm256_min_epi32(_mm256_max_epi32(steps, whole(REACH)), whole(last))
    };
    [snap(x, lattice.last().x), snap(y, lattice.last().y)]
}

/// The number of each point's square, for squares `1 << SHIFT` wide in rows of `columns`.
#[inline]
#[target_feature(enable = "avx2")]
fn square<const SHIFT: i32>([x, y]: [__m256i; 2], columns: u32) -> __m256i {
    // Rows and columns both fit in 15 bits, so the quick 16-bit multiplication will do.
    let row = _mm256_madd_epi16(_mm256_srli_epi32::<SHIFT>(y), whole(columns));
    _mm256_add_epi32(row, _mm256_srli_epi32::<SHIFT>(x))
}

/// Blocks of this many eights are worked on in stages, so that a stage's loads overlap.
const EIGHTS: usize = 8;

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn move_reds(
    physics: &Physics,
    first: u32,
    reds: &mut Bodies,
    marks: &mut Marks,
    stopped: &mut Vec<u32>,
) -> usize {
    let (room, lattice, columns) =
        (physics.room(physics.red_radius), marks.lattice, marks.words_a_row * 32);
    let friction = _mm256_set1_ps(physics.friction);
    let stop = _mm256_set1_ps(physics.stop_speed * physics.stop_speed);
    let (places, velocities) =
        (reds.places.as_chunks_mut::<8>().0, reds.velocities.as_chunks_mut::<8>().0);
    for (row, (places, velocities)) in (first..).step_by(8).zip(places.iter_mut().zip(velocities)) {
        let (at, velocity): (Pairs, Pairs) = (cast(*places), cast(*velocities));
        let moved = [_mm256_add_ps(at[0], velocity[0]), _mm256_add_ps(at[1], velocity[1])];
        let slowed = [_mm256_mul_ps(velocity[0], friction), _mm256_mul_ps(velocity[1], friction)];
        let [dx, dy] = unzip(slowed);
        let speed = _mm256_add_ps(_mm256_mul_ps(dx, dx), _mm256_mul_ps(dy, dy));
        let mut xy = unzip(moved);
        let usual = _mm256_and_ps(inside(xy, room), _mm256_cmp_ps::<_CMP_GE_OQ>(speed, stop));
        if _mm256_testc_ps(usual, alive(xy[0])) == 1 {
            (*places, *velocities) = (cast(moved), cast(slowed));
        } else {
            for (row, (at, velocity)) in (row..).zip(places.iter_mut().zip(velocities)) {
                if physics.fly(at, velocity) {
                    stopped.push(row);
                }
            }
            xy = unzip(cast(*places));
        }
        let [x, y] = snap(xy, &lattice);
        let corner = [_mm256_sub_epi32(x, whole(REACH)), _mm256_sub_epi32(y, whole(REACH))];
        for bit in cast::<_, [u32; 8]>(square::<{ cells::SHIFT as i32 }>(corner, columns)) {
            marks.set(bit);
        }
    }
    places.len() * 8
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn move_blues(
    physics: &Physics,
    first: u32,
    blues: &mut Bodies,
    cells: &Cells,
    suspects: &mut Vec<Suspect>,
) -> usize {
    let room = physics.room(physics.triple_radius);
    let (lattice, columns, words) =
        (cells.marks.lattice, cells.marks.words_a_row * 32, &cells.marks.words[..]);
    // While the reds keep to a small part of the field, a box rules out more cheaply than the map.
    let bounds = cells.bounds;
    let local = bounds.is_empty()
        || bounds.size().element_product() < physics.size.element_product() / 16.0;
    let places = blues.places.as_chunks_mut::<{ 8 * EIGHTS }>().0;
    let velocities = blues.velocities.as_chunks_mut::<{ 8 * EIGHTS }>().0;
    for (block, (places, velocities)) in places.iter_mut().zip(velocities).enumerate() {
        let mut near = [0; EIGHTS];
        let eights =
            places.as_chunks_mut::<8>().0.iter_mut().zip(velocities.as_chunks_mut::<8>().0);
        for (near, (places, velocities)) in near.iter_mut().zip(eights) {
            let (at, velocity): (Pairs, Pairs) = (cast(*places), cast(*velocities));
            let moved = [_mm256_add_ps(at[0], velocity[0]), _mm256_add_ps(at[1], velocity[1])];
            *places = cast(moved);
            let mut xy = unzip(moved);
            if _mm256_testc_ps(inside(xy, room), alive(xy[0])) == 0 {
                places
                    .iter_mut()
                    .zip(velocities)
                    .for_each(|(at, velocity)| bounce(at, velocity, room));
                xy = unzip(cast(*places));
            }
            *near = _mm256_movemask_ps(if local {
                inside(xy, bounds)
            } else {
                let bit = square::<{ cells::SHIFT as i32 }>(snap(xy, &lattice), columns);
                let word = gather(words, _mm256_srli_epi32::<5>(bit));
                // Shifts the bit up into the sign.
                _mm256_castsi256_ps(_mm256_sllv_epi32(word, _mm256_andnot_si256(bit, whole(31))))
            }) as u8;
        }
        for bit in bits(u64::from_le_bytes(near)) {
            let at = places[bit].0;
            if !local || cells.near_a_red(at) {
                suspects.push(Suspect { at, row: first + (block * 8 * EIGHTS + bit) as u32 });
            }
        }
    }
    places.len() * 8 * EIGHTS
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn touch(
    physics: &Physics,
    first: u32,
    reds: &[Position],
    tiles: &Tiles,
    found: &mut Vec<Contact>,
) -> (usize, u64) {
    // Snapping moves a point by less than a step each way, so a distance by less than 1.5.
    let limit = _mm256_set1_epi16(((REACH as f32 + 0.5) * (REACH as f32 + 0.5)) as i16 + 1);
    let blocks = reds.as_chunks::<{ 8 * EIGHTS }>().0;
    let mut pairs = 0;
    for (first, places) in (first..).step_by(8 * EIGHTS).zip(blocks) {
        let (mut indices, mut sketches) = ([[0; 8]; EIGHTS], [[0; 8]; EIGHTS]);
        for (eight, places) in places.as_chunks::<8>().0.iter().enumerate() {
            let [x, y] = snap(unzip(cast(*places)), &tiles.lattice);
            indices[eight] = cast(square::<{ tiles::SHIFT as i32 }>([x, y], tiles.columns));
            sketches[eight] =
                cast(_mm256_or_si256(_mm256_and_si256(x, whole(255)), _mm256_slli_epi32::<8>(y)));
        }
        let mut close = 0;
        for (index, sketch) in indices.as_flattened().iter().zip(sketches.as_flattened()).rev() {
            let (index, sketch): (u32, u32) = (*index, *sketch);
            let tile = &tiles.tiles[index as usize];
            let apart =
                _mm256_abs_epi8(_mm256_sub_epi8(cast(*tile), _mm256_set1_epi16(sketch as i16)));
            let apart = _mm256_min_epu8(apart, _mm256_set1_epi8(127));
            let near = _mm256_cmpgt_epi16(limit, _mm256_maddubs_epi16(apart, apart));
            // The lanes past the sketch always count as near, so an overfull tile is searched.
            let near = _mm256_movemask_epi8(near).cast_unsigned() | u32::MAX << (2 * tiles::LANES);
            close = close << 1 | u64::from(near.trailing_zeros() / 2 < tile.count);
            pairs += u64::from(tile.count);
        }
        for bit in bits(close) {
            tiles.touch(physics, first + bit as u32, places[bit].0, found);
        }
    }
    (blocks.len() * 8 * EIGHTS, pairs)
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn within(places: &[Position; 64], area: Rect) -> u64 {
    let mut mask = [0; 8];
    for (mask, places) in mask.iter_mut().zip(places.as_chunks::<8>().0) {
        *mask = _mm256_movemask_ps(inside(unzip(cast(*places)), area)) as u8;
    }
    u64::from_le_bytes(mask)
}

//! The passes, eight atoms at a time. Each does as many whole blocks as a run holds and says how
//! many atoms that was. Anything unusual, such as a bounce, goes to the plain rule.
//!
//! Only exact operations touch an atom (add and multiply, never fused), so every bit agrees with
//! the portable path.
//!
//! This is the crate's only `unsafe`: entering AVX2 code once it is detected, and moving vectors
//! to and from arrays of the same size.
#![expect(unsafe_code, reason = "the benchmark's `paths` show the gain")]

use std::arch::x86_64::*;

use bevy_math::UVec2;
use glass_kit::prelude::*;

use super::{
    Bodies, RedNotes, bits,
    cells::{self, Cells},
    lattice::{BORDER, Lattice, REACH},
    strips::{self, LANES, Sighting, Sketch, Strips, Suspect, Tiles},
};
use crate::physics::{Physics, bounce};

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
        move_reds(physics: &Physics, first: u32, reds: &mut Bodies, notes: &mut RedNotes) -> usize;
        move_blues(
            physics: &Physics, first: u32, blues: &mut Bodies, cells: &Cells,
            suspects: &mut Strips<Suspect>
        ) -> usize;
        touch(physics: &Physics, seen: &[Sighting], reds: &[Position], tiles: &mut Tiles) -> usize;
        within(places: &[Position; 64], area: Rect) -> u64;
    }
}

/// Atoms are worked on in blocks of this many, stage by stage, so that a stage's loads overlap.
const BLOCK: usize = 64;
const CELL: i32 = cells::SHIFT as i32;
const TILE: i32 = strips::SHIFT as i32;

/// Eight pairs as they lie in memory: x, y, x, y...
type Pairs = [__m256; 2];
/// The same as points of the lattice.
type Points = [__m256i; 2];
/// Eight pairs of 16-bit numbers in one vector.
type Packed = __m256i;

/// Types that are nothing but numbers, with no padding, so that any bits are a valid value.
trait Numbers: Copy {}
impl Numbers for [Position; 8] {}
impl Numbers for [Velocity; 8] {}
impl Numbers for [u32; 8] {}
impl Numbers for [Sketch; LANES] {}
impl Numbers for Pairs {}
impl Numbers for __m256i {}

#[inline(always)]
fn cast<A: Numbers, B: Numbers>(from: A) -> B {
    const { assert!(size_of::<A>() == size_of::<B>()) };
    // SAFETY: the sizes are equal, and any bits are valid for `Numbers`.
    unsafe { std::mem::transmute_copy(&from) }
}

/// `words[index]` for each index. The wait is for the cache, so the gather instruction is no faster.
#[inline(always)]
fn gather(words: &[u32], indices: __m256i) -> __m256i {
    cast(cast::<_, [u32; 8]>(indices).map(|index| words[index as usize]))
}

/// Asks for the cache line a kilobyte on; the processor's own guess stops at each page's end.
#[inline]
#[target_feature(enable = "avx2")]
fn fetch_ahead<T>(eight: &[T; 8]) {
    _mm_prefetch::<_MM_HINT_T0>(eight.as_ptr().cast::<i8>().wrapping_add(1024));
}

#[inline]
#[target_feature(enable = "avx2")]
fn each(number: u32) -> __m256i {
    _mm256_set1_epi32(number.cast_signed())
}

#[inline]
#[target_feature(enable = "avx2")]
fn each_pair(pair: UVec2) -> Packed {
    each(pair.y << 16 | pair.x)
}

/// [`Lattice::snap`], but the dead are still negative.
#[inline]
#[target_feature(enable = "avx2")]
fn snap([a, b]: Pairs, lattice: &Lattice) -> Points {
    let snap = |pairs| {
        let scaled = _mm256_mul_ps(pairs, _mm256_set1_ps(lattice.steps_a_pixel));
        _mm256_cvttps_epi32(_mm256_add_ps(scaled, _mm256_set1_ps(BORDER)))
    };
    [snap(a), snap(b)]
}

/// Packs eight pairs, in order. A negative number becomes 0.
#[inline]
#[target_feature(enable = "avx2")]
fn pack(a: __m256i, b: __m256i) -> Packed {
    _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi32(a, b))
}

/// The column and row of each point's square, for squares `1 << SHIFT` wide; 0, 0 for the dead.
#[inline]
#[target_feature(enable = "avx2")]
fn squares<const SHIFT: i32>([a, b]: Points) -> Packed {
    pack(_mm256_srai_epi32::<SHIFT>(a), _mm256_srai_epi32::<SHIFT>(b))
}

/// `x + y * columns` for each pair. All three are under 32,768.
#[inline]
#[target_feature(enable = "avx2")]
fn number(pairs: Packed, columns: u32) -> __m256i {
    _mm256_madd_epi16(pairs, each(columns << 16 | 1))
}

/// All ones for each pair that is in the box from `first` to `last`.
#[inline]
#[target_feature(enable = "avx2")]
fn inside(pairs: Packed, [first, last]: [Packed; 2]) -> __m256i {
    _mm256_cmpeq_epi32(pairs, _mm256_min_epu16(_mm256_max_epu16(pairs, first), last))
}

/// The box of cells in which an atom is surely in `room`, and needs no bounce.
#[inline]
#[target_feature(enable = "avx2")]
fn inner_cells(room: Rect, lattice: &Lattice) -> [Packed; 2] {
    [
        each_pair((lattice.snap(room.min) >> CELL) + 1),
        each_pair((lattice.snap(room.max) >> CELL) - 1),
    ]
}

/// Whether each of eight atoms is either `fine` or dead.
#[inline]
#[target_feature(enable = "avx2")]
fn all_usual(cells: Packed, fine: __m256i) -> bool {
    _mm256_testc_si256(fine, cells) == 1
}

#[inline]
#[target_feature(enable = "avx2")]
fn signs(lanes: __m256i) -> u8 {
    _mm256_movemask_ps(_mm256_castsi256_ps(lanes)) as u8
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn move_reds(physics: &Physics, first: u32, reds: &mut Bodies, notes: &mut RedNotes) -> usize {
    let lattice = notes.marks.lattice;
    let columns = notes.marks.words_a_row * 32;
    let inner = inner_cells(physics.room(physics.red_radius), &lattice);
    let friction = _mm256_set1_ps(physics.friction);
    let stop = _mm256_set1_ps(physics.stop_speed * physics.stop_speed);
    let places = reds.places.as_chunks_mut::<BLOCK>().0;
    let blocks = places.iter_mut().zip(reds.velocities.as_chunks_mut::<BLOCK>().0);
    for (first, (places, velocities)) in (first..).step_by(BLOCK).zip(blocks) {
        let [mut marks, mut tiles, mut sketches] = [[[0u32; 8]; BLOCK / 8]; 3];
        let eights =
            places.as_chunks_mut::<8>().0.iter_mut().zip(velocities.as_chunks_mut::<8>().0);
        for (eight, (places, velocities)) in eights.enumerate() {
            fetch_ahead(places);
            fetch_ahead(velocities);
            let [a, b]: Pairs = cast(*places);
            let [u, v]: Pairs = cast(*velocities);
            let moved = [_mm256_add_ps(a, u), _mm256_add_ps(b, v)];
            let u = _mm256_mul_ps(u, friction);
            let v = _mm256_mul_ps(v, friction);
            let speeds = _mm256_hadd_ps(_mm256_mul_ps(u, u), _mm256_mul_ps(v, v));
            let fast = _mm256_castps_si256(_mm256_cmp_ps::<_CMP_GE_OQ>(speeds, stop));
            let fast = _mm256_permute4x64_epi64::<0b11_01_10_00>(fast);
            let mut points = snap(moved, &lattice);
            let cells = squares::<CELL>(points);
            if all_usual(cells, _mm256_and_si256(inside(cells, inner), fast)) {
                *places = cast(moved);
                *velocities = cast([u, v]);
            } else {
                let rows = first + 8 * eight as u32..;
                for (row, (at, velocity)) in rows.zip(places.iter_mut().zip(velocities)) {
                    if physics.fly(at, velocity) {
                        notes.stopped.push(row);
                    }
                }
                points = snap(cast(*places), &lattice);
            }
            let [a, b] = points;
            let corners = [_mm256_sub_epi32(a, each(REACH)), _mm256_sub_epi32(b, each(REACH))];
            marks[eight] = cast(number(squares::<CELL>(corners), columns));
            tiles[eight] = cast(squares::<TILE>(points));
            let low_bytes = pack(_mm256_and_si256(a, each(255)), _mm256_and_si256(b, each(255)));
            sketches[eight] = cast(number(low_bytes, 256));
        }
        notes.marks.set_all(marks.as_flattened());
        notes.sightings.extend(
            (first..).zip(tiles.as_flattened().iter().zip(sketches.as_flattened())).map(
                |(row, (tile, sketch))| {
                    (
                        tile >> 16,
                        Sighting {
                            sketch: (*sketch as u16).to_le_bytes(),
                            tile: *tile as u16,
                            row,
                        },
                    )
                },
            ),
        );
    }
    places.len() * BLOCK
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn move_blues(
    physics: &Physics,
    first: u32,
    blues: &mut Bodies,
    cells: &Cells,
    suspects: &mut Strips<Suspect>,
) -> usize {
    let lattice = cells.marks.lattice;
    let words = &cells.marks.words[..];
    let room = physics.room(physics.triple_radius);
    let columns = cells.marks.words_a_row * 32;
    let inner = inner_cells(room, &lattice);
    // While the reds keep to a small part of the field, a box rules out more cheaply than the map.
    // With no reds at all, it is a cell of the border where no atom ever is.
    let [low, high] = cells.bounds.unwrap_or([UVec2::ONE; 2]);
    let local = ((high - low).element_product() as usize) < words.len() * 2;
    let bounds = [each_pair(low), each_pair(high)];

    let places = blues.places.as_chunks_mut::<BLOCK>().0;
    let blocks = places.iter_mut().zip(blues.velocities.as_chunks_mut::<BLOCK>().0);
    let mut near = [[0; BLOCK / 8]; 16];
    let mut blocks = (first..).step_by(BLOCK).zip(blocks).peekable();
    while blocks.peek().is_some() {
        let mut moved_blocks = [None; 16];
        for (slot, (first, (places, velocities))) in blocks.by_ref().take(16).enumerate() {
            let eights =
                places.as_chunks_mut::<8>().0.iter_mut().zip(velocities.as_chunks_mut::<8>().0);
            for (near, (places, velocities)) in near[slot].iter_mut().zip(eights) {
                fetch_ahead(places);
                fetch_ahead(velocities);
                let [a, b]: Pairs = cast(*places);
                let [u, v]: Pairs = cast(*velocities);
                let moved = [_mm256_add_ps(a, u), _mm256_add_ps(b, v)];
                *places = cast(moved);
                let mut cells = squares::<CELL>(snap(moved, &lattice));
                if !all_usual(cells, inside(cells, inner)) {
                    places.iter_mut().zip(velocities).for_each(|(at, step)| bounce(at, step, room));
                    cells = squares::<CELL>(snap(cast(*places), &lattice));
                }
                *near = signs(if local {
                    inside(cells, bounds)
                } else {
                    let bit = number(cells, columns);
                    let word = gather(words, _mm256_srli_epi32::<5>(bit));
                    // Shifts the bit up into the sign.
                    _mm256_sllv_epi32(word, _mm256_andnot_si256(bit, each(31)))
                });
            }
            moved_blocks[slot] = Some((first, &*places));
        }
        for ((first, places), near) in moved_blocks.into_iter().flatten().zip(near) {
            for bit in bits(u64::from_le_bytes(near)) {
                if !local || cells.near_a_red(places[bit].0) {
                    suspects.add(first + bit as u32, places[bit].0);
                }
            }
        }
    }
    drop(blocks);
    places.len() * BLOCK
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn touch(physics: &Physics, seen: &[Sighting], reds: &[Position], tiles: &mut Tiles) -> usize {
    // Snapping changes each side of a distance by less than a step, so the whole by less than 1.5.
    let limit = _mm256_set1_epi16((REACH * (REACH + 1) + 1) as i16);
    for block in seen.chunks(BLOCK) {
        let mut close = 0;
        let mut pairs = 0;
        for red in block.iter().rev() {
            let tile = &tiles.tiles[usize::from(red.tile)];
            let sketch = _mm256_set1_epi16(i16::from_le_bytes(red.sketch));
            let apart = _mm256_abs_epi8(_mm256_sub_epi8(cast(tile.sketches), sketch));
            let apart = _mm256_min_epu8(apart, _mm256_set1_epi8(127));
            let near = _mm256_cmpgt_epi16(limit, _mm256_maddubs_epi16(apart, apart));
            // With no lane near this is `LANES`, so an overfull tile is always searched.
            let nearest = _mm256_movemask_epi8(near).trailing_zeros() / 2;
            close = close << 1 | u64::from(nearest < tile.count);
            pairs += tile.count;
        }
        tiles.pairs_tested += u64::from(pairs);
        bits(close).for_each(|bit| tiles.touch(physics, block[bit], reds));
    }
    seen.len()
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn within(places: &[Position; 64], area: Rect) -> u64 {
    let [min, max] = [area.min, area.max].map(|corner| cast::<_, Pairs>([Position(corner); 8])[0]);
    let inside = |pairs| {
        let above = _mm256_cmp_ps::<_CMP_GE_OQ>(pairs, min);
        _mm256_castps_si256(_mm256_and_ps(above, _mm256_cmp_ps::<_CMP_LE_OQ>(pairs, max)))
    };
    let mut mask = [0; 8];
    for (mask, places) in mask.iter_mut().zip(places.as_chunks::<8>().0) {
        fetch_ahead(places);
        let [a, b]: Pairs = cast(*places);
        let both = _mm256_cmpeq_epi32(_mm256_packs_epi32(inside(a), inside(b)), each(u32::MAX));
        *mask = signs(_mm256_permute4x64_epi64::<0b11_01_10_00>(both));
    }
    u64::from_le_bytes(mask)
}

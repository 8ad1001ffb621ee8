//! The broad phases that the kernel is measured against.

use crate::model::Atom;

/// Sorts both lists by x, then slides a window of reds along the blues.
pub fn sort_and_sweep(blues: &mut [Atom], reds: &mut [Atom], reach: f32) -> Vec<(usize, usize)> {
    sort_nearly_sorted(blues);
    sort_nearly_sorted(reds);
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[expect(unsafe_code, reason = "the game's kernel gets AVX2, so its rival does too")]
        // SAFETY: the processor has just been found to have AVX2.
        return unsafe { sweep_with_avx2(blues, reds, reach) };
    }
    sweep(blues, reds, reach)
}

/// The lists stay sorted from tick to tick but for each atom's small step, which suits an insertion
/// sort. New atoms, which are added at the end, are sorted apart and merged in.
fn sort_nearly_sorted(atoms: &mut [Atom]) {
    /// No atom moves half as far in a tick.
    const OUT_OF_PLACE: f32 = 20.0;
    for next in 1..atoms.len() {
        let atom = atoms[next];
        if atom.at.x < atoms[next - 1].at.x - OUT_OF_PLACE {
            // The standard sort finds the sorted run at the start, and only merges with it.
            return atoms.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
        }
        let mut place = next;
        while place > 0 && atoms[place - 1].at.x > atom.at.x {
            atoms[place] = atoms[place - 1];
            place -= 1;
        }
        atoms[place] = atom;
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn sweep_with_avx2(blues: &[Atom], reds: &[Atom], reach: f32) -> Vec<(usize, usize)> {
    sweep(blues, reds, reach)
}

/// The reds' coordinates are in separate arrays, and are tested in blocks with no branch, so that
/// the compiler uses vectors. A block may reach past the window, where nothing is near enough.
#[inline(always)]
fn sweep(blues: &[Atom], reds: &[Atom], reach: f32) -> Vec<(usize, usize)> {
    const BLOCK: usize = 32;
    let padding = [f32::INFINITY; BLOCK];
    let xs: Vec<f32> = reds.iter().map(|red| red.at.x).chain(padding).collect();
    let ys: Vec<f32> = reds.iter().map(|red| red.at.y).chain(padding).collect();
    let mut contacts = Vec::new();
    let mut start = 0;
    for (b, blue) in blues.iter().enumerate() {
        // The margin covers the rounding of these sums.
        while xs[start] < blue.at.x - reach - 0.01 {
            start += 1;
        }
        let touches = |x: f32, y: f32| {
            let across = blue.at.x - x;
            let down = blue.at.y - y;
            across * across + down * down < reach * reach
        };
        let mut first = start;
        while xs[first] <= blue.at.x + reach + 0.01 {
            let block = xs[first..first + BLOCK].iter().zip(&ys[first..first + BLOCK]);
            if block.fold(false, |any, (x, y)| any | touches(*x, *y)) {
                let near = (first..first + BLOCK).filter(|r| touches(xs[*r], ys[*r]));
                contacts.extend(near.map(|r| (b, r)));
            }
            first += BLOCK;
        }
    }
    contacts
}

/// Puts the reds in a `flat_spatial` grid, and asks it about each blue.
pub fn flat_spatial(blues: &mut [Atom], reds: &mut [Atom], reach: f32) -> Vec<(usize, usize)> {
    /// The quickest of the powers of two in a storm of a million.
    const CELL: i32 = 256;
    let mut grid = flat_spatial::Grid::<usize, [f32; 2]>::new(CELL);
    for (r, red) in reds.iter().enumerate() {
        grid.insert(red.at.into(), r);
    }
    let mut contacts = Vec::new();
    for (b, blue) in blues.iter().enumerate() {
        let near = grid.query_around(blue.at.into(), reach);
        contacts.extend(near.filter_map(|(handle, _)| grid.get(handle)).map(|(_, r)| (b, *r)));
    }
    contacts
}

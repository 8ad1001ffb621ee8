//! The broad phases that the kernel is measured against.

use crate::model::Atom;

/// Sorts both lists by x, then slides a window of reds along the blues. The lists stay sorted
/// from tick to tick, so the sort always starts from nearly the right order.
pub fn sort_and_sweep(blues: &mut [Atom], reds: &mut [Atom], reach: f32) -> Vec<(usize, usize)> {
    blues.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
    reds.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
    let (mut contacts, mut start, mut end) = (Vec::new(), 0, 0);
    for (b, blue) in blues.iter().enumerate() {
        // The margin covers the rounding of these sums.
        while start < reds.len() && reds[start].at.x < blue.at.x - reach - 0.01 {
            start += 1;
        }
        while end < reds.len() && reds[end].at.x <= blue.at.x + reach + 0.01 {
            end += 1;
        }
        for (r, red) in (start..).zip(&reds[start..end]) {
            if (blue.at.y - red.at.y).abs() < reach
                && blue.at.distance_squared(red.at) < reach * reach
            {
                contacts.push((b, r));
            }
        }
    }
    contacts
}

/// Puts the reds in a `flat_spatial` grid, and asks it about each blue.
pub fn flat_spatial(blues: &mut [Atom], reds: &mut [Atom], reach: f32) -> Vec<(usize, usize)> {
    /// The quickest of the powers of two from 32 to 512, in a storm of 100,000.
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

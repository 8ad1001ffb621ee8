//! A crowd's positions or velocities, with the commonest value stored as one bit.
//!
//! A crowd keeps its spare objects at rest in one place, since despawning them would be slow.

use bevy_math::Vec2;

const SAMPLES: usize = 64;

pub(super) struct Packed {
    commonest: Vec2,
    /// A bit for each row: whether its value is the next of `others`.
    is_other: Vec<u64>,
    others: Vec<Vec2>,
}

/// Unlike `==`, this tells 0 from -0, as a checksum does.
fn bits(value: Vec2) -> u64 {
    u64::from(value.x.to_bits()) << 32 | u64::from(value.y.to_bits())
}

impl Packed {
    pub fn new<C>(rows: &[C], value: impl Fn(&C) -> Vec2) -> Self {
        let samples: Vec<_> =
            rows.iter().step_by(rows.len().div_ceil(SAMPLES).max(1)).map(&value).collect();
        let count =
            |sample: &&Vec2| samples.iter().filter(|other| bits(**other) == bits(**sample)).count();
        let commonest = samples.iter().max_by_key(count).copied().unwrap_or_default();

        let mark = |chunk: &[C]| {
            let differs = chunk.iter().map(|row| bits(value(row)) != bits(commonest));
            differs
                .enumerate()
                .fold(0, |marks, (place, differs)| marks | u64::from(differs) << place)
        };
        let is_other: Vec<u64> = rows.chunks(64).map(mark).collect();
        let mut others =
            Vec::with_capacity(is_other.iter().map(|marks| marks.count_ones() as usize).sum());
        for (chunk, marks) in rows.chunks(64).zip(&is_other) {
            others.extend(places(*marks).map(|place| value(&chunk[place])));
        }
        Self { commonest, is_other, others }
    }

    pub fn unpack<C>(&self, rows: &mut [C], component: impl Fn(Vec2) -> C) {
        let mut others = self.others.iter();
        for (chunk, marks) in rows.chunks_mut(64).zip(&self.is_other) {
            chunk.fill_with(|| component(self.commonest));
            for (place, value) in places(*marks).zip(&mut others) {
                chunk[place] = component(*value);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.is_other.as_slice()) + size_of_val(self.others.as_slice())
    }
}

/// The places of the bits that are set, lowest first.
fn places(mut marks: u64) -> impl Iterator<Item = usize> {
    (0..marks.count_ones()).map(move |_| {
        let lowest = marks.trailing_zeros();
        marks &= marks - 1;
        lowest as usize
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn every_bit_comes_back_and_the_commonest_takes_no_room() {
        let mut random = Random::new(1);
        let choices = [Vec2::ZERO, Vec2::ZERO, Vec2::ZERO, -Vec2::ZERO, Vec2::NAN, Vec2::X];
        for count in [0, 1, 63, 64, 65, 5000] {
            let rows: Vec<_> = (0..count).map(|_| choices[random.below(6) as usize]).collect();
            let packed = Packed::new(&rows, |row| *row);
            let mut again = vec![Vec2::ONE; count];
            packed.unpack(&mut again, |value| value);
            assert!(again.iter().map(|it| bits(*it)).eq(rows.iter().map(|it| bits(*it))));
            assert!(count < 5000 || packed.bytes() < size_of_val(rows.as_slice()) * 6 / 10);
        }
    }
}

//! Eight numbers that are worked on at once. Each operation is a plain loop, which the compiler turns
//! into whatever vectors the [`Path`](super::path::Path) has.

use std::ops::{Add, Div, Mul, Sub};

use wide::f32x8;

pub const LANES: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn from_fn(number: impl Fn(usize) -> f32) -> Self {
        let mut lanes = [0.0; LANES];
        for (lane, place) in lanes.iter_mut().enumerate() {
            *place = number(lane);
        }
        Self(lanes)
    }

    #[inline(always)]
    pub fn all(number: f32) -> Self {
        Self([number; LANES])
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::from_fn(|lane| self.0[lane].abs())
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self::from_fn(|lane| self.0[lane].sqrt())
    }

    /// Unlike `f32::min`, this is one instruction, since it takes no care over NaN.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::from_fn(
            |lane| if self.0[lane] < other.0[lane] { self.0[lane] } else { other.0[lane] },
        )
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::from_fn(
            |lane| if self.0[lane] > other.0[lane] { self.0[lane] } else { other.0[lane] },
        )
    }

    #[inline(always)]
    pub fn choose_if_positive(self, chosen: Self, otherwise: Self) -> Self {
        Self::from_fn(|lane| if self.0[lane] > 0.0 { chosen.0[lane] } else { otherwise.0[lane] })
    }

    /// One bit for each lane: has it a minus sign?
    #[inline(always)]
    pub fn negative(self) -> u8 {
        f32x8::from_array(self.0).to_bitmask() as u8
    }
}

macro_rules! operator {
    ($Trait:ident, $method:ident) => {
        impl $Trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|lane| self.0[lane].$method(other.0[lane]))
            }
        }

        impl $Trait<f32> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::all(other))
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);

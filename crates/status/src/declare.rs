//! The one place where statuses are written down.

use core::{fmt::Debug, hash::Hash};

use crate::derive::Rule;

/// An enum of statuses, declared with [`statuses!`](crate::statuses). Use it as a bound; only the
/// macro should implement it.
pub trait Grouped: Copy + Eq + Debug + 'static {
    /// The enum of its groups.
    type Group: Copy + Eq + Debug;
    /// `[u64; N]`, with just enough words for a bit each.
    type Words: Copy + Eq + Hash + AsRef<[u64]> + AsMut<[u64]>;

    /// Every status, in the order of their bits.
    const ALL: &'static [Self];
    #[doc(hidden)]
    const NONE: Self::Words;
    #[doc(hidden)]
    const RULES: &'static [Rule<Self::Words>];

    /// Its name, as declared.
    fn name(self) -> &'static str;
    /// The number of its bit, from 0.
    fn bit(self) -> usize;
    /// The group that it belongs to.
    fn group(self) -> Self::Group;
}

/// Declares statuses in groups, and derives their bits and masks at compile time.
///
/// ```
/// glass_status::statuses! {
///     /// What a door can be.
///     pub enum Door in Aspect {
///         /// `resets`: setting a member clears every other group as well.
///         Repair: resets { Sound, Smashed forbids [Leaf, Lock] }
///         Leaf { Shut, Open }
///         /// `forbids` takes statuses, groups or both.
///         Lock { Unlocked, Locked forbids [Open] }
///     }
/// }
///
/// assert_eq!(Door::Open.bit(), 3);
/// assert_eq!(Door::Open.group(), Aspect::Leaf);
/// assert_eq!(Aspect::Leaf.members(), [Door::Shut, Door::Open]);
/// assert_eq!(Aspect::Leaf.mask(), [0b00_11_00]);
/// ```
///
/// It makes two plain enums, here `Door` and `Aspect`, which are `Copy`, `Debug`, `Eq`, `Ord` and
/// `Hash`. Attributes and doc comments pass through. Both have `ALL`, `name()` and `mask()`; a
/// status has `bit()` and `group()`, and a group has `members()` and `resets()`. All are `const`.
///
/// Bits are numbered in the order written. A name that is misspelt or given twice does not compile:
///
/// ```compile_fail,E0425
/// glass_status::statuses! {
///     enum Door in Aspect { Leaf { Shut, Open } Lock { Locked forbids [Opne] } }
/// }
/// ```
#[macro_export]
macro_rules! statuses {
    (@resets) => { false };
    (@resets resets) => { true };
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $Status:ident in $Group:ident {$(
            $(#[$group_attribute:meta])*
            $group:ident $(: $resets:ident)? {$(
                $(#[$status_attribute:meta])*
                $status:ident $(forbids [$($forbidden:ident),+ $(,)?])?
            ),+ $(,)?} $(,)?
        )+}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $Status {
            $($($(#[$status_attribute])* $status,)+)+
        }

        #[doc = concat!("The groups of [`", stringify!($Status), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $Group {
            $($(#[$group_attribute])* $group,)+
        }

        #[allow(dead_code)]
        impl $Status {
            /// Every status, in the order of their bits.
            pub const ALL: &'static [Self] = &[$($(Self::$status,)+)+];

            /// Its name, as declared.
            pub const fn name(self) -> &'static str {
                match self { $($(Self::$status => stringify!($status),)+)+ }
            }

            /// The number of its bit, from 0.
            #[inline]
            pub const fn bit(self) -> usize {
                self as usize
            }

            /// The group that it belongs to.
            pub const fn group(self) -> $Group {
                match self { $($(Self::$status)|+ => $Group::$group,)+ }
            }

            /// Its bit alone, lowest word first.
            pub const fn mask(self) -> [u64; $Status::ALL.len().div_ceil(64)] {
                $crate::derive::mask(self.bit(), 1)
            }
        }

        #[allow(dead_code)]
        impl $Group {
            /// Every group, lowest bits first.
            pub const ALL: &'static [Self] = &[$(Self::$group,)+];

            /// Its name, as declared.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$group => stringify!($group),)+ }
            }

            /// Its statuses, of which at most one is held.
            pub const fn members(self) -> &'static [$Status] {
                match self { $(Self::$group => &[$($Status::$status,)+],)+ }
            }

            /// Whether setting a member clears every other group.
            pub const fn resets(self) -> bool {
                match self { $(Self::$group => $crate::statuses!(@resets $($resets)?),)+ }
            }

            /// Its members' bits, lowest word first.
            pub const fn mask(self) -> [u64; $Status::ALL.len().div_ceil(64)] {
                $crate::derive::mask(self.members()[0].bit(), self.members().len())
            }
        }

        impl $crate::Grouped for $Status {
            type Group = $Group;
            type Words = [u64; $Status::ALL.len().div_ceil(64)];

            const ALL: &'static [Self] = $Status::ALL;
            const NONE: Self::Words = $crate::derive::mask(0, 0);
            const RULES: &'static [$crate::derive::Rule<Self::Words>] = &$crate::derive::rules([$($(
                $crate::derive::Declared {
                    group: $Group::$group.mask(),
                    resets: $Group::$group.resets(),
                    forbids: &[$($({
                        #[allow(unused_imports)]
                        use {$Group::*, $Status::*};
                        $forbidden.mask()
                    }),+)?],
                },
            )+)+]);

            fn name(self) -> &'static str {
                $Status::name(self)
            }

            #[inline]
            fn bit(self) -> usize {
                $Status::bit(self)
            }

            fn group(self) -> $Group {
                $Status::group(self)
            }
        }
    };
}

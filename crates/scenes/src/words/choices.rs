//! The small sets of words that phrases choose from.

use glass_kit::prelude::{self as kit, Pen, Vec2};
use serde::Serialize;

macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub enum $name {
            $(#[doc = $word] $variant),*
        }

        impl $name {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            /// Their words, in the same order.
            pub const WORDS: &[&str] = &[$($word),*];

            /// Its word.
            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }
    };
}

choice! {
    /// A way to go. Forward is the way that the actor faces.
    Direction { Right = "right", Left = "left", Up = "up", Down = "down", Forward = "forward" }
}

choice! {
    /// A side of an actor, or of the field.
    Side { Right = "right", Left = "left", Top = "top", Bottom = "bottom", Any = "any" }
}

choice! {
    /// One of the five keys that a scene can read.
    Key { Space = "space", Left = "left", Right = "right", Up = "up", Down = "down" }
}

choice! {
    /// Which arrow keys move an actor: all four, or left and right.
    Steering { Keys = "keys", Sideways = "sideways" }
}

choice! {
    /// How one number is to stand to another.
    Comparison { Above = "above", Below = "below", Is = "is" }
}

choice! {
    /// A colour of the palette.
    Colour {
        Cyan = "cyan", Blue = "blue", Violet = "violet", Pink = "pink", Red = "red",
        Orange = "orange", Yellow = "yellow", Green = "green", White = "white", Grey = "grey"
    }
}

choice! {
    /// What an actor looks like. Whatever it is, it touches others with its box.
    Shape {
        Square = "square", Circle = "circle", Triangle = "triangle", Diamond = "diamond",
        Ghost = "ghost", Invader = "invader", Figure = "figure", Block = "block"
    }
}

impl Direction {
    /// As a vector of length 1, for an actor that faces `heading`.
    pub(crate) fn vector(self, heading: Vec2) -> Vec2 {
        match self {
            Self::Right => Vec2::X,
            Self::Left => Vec2::NEG_X,
            Self::Up => Vec2::NEG_Y,
            Self::Down => Vec2::Y,
            Self::Forward => heading,
        }
    }
}

impl Comparison {
    /// Whether `value` stands so to `mark`.
    pub(crate) fn holds(self, value: i64, mark: i64) -> bool {
        match self {
            Self::Above => value > mark,
            Self::Below => value < mark,
            Self::Is => value == mark,
        }
    }
}

impl Colour {
    /// Its pen.
    pub fn pen(self) -> Pen {
        match self {
            Self::Cyan => kit::CYAN,
            Self::Blue => kit::BLUE,
            Self::Violet => kit::VIOLET,
            Self::Pink => kit::PINK,
            Self::Red => kit::RED,
            Self::Orange => kit::ORANGE,
            Self::Yellow => kit::YELLOW,
            Self::Green => kit::GREEN,
            Self::White => kit::TEXT,
            Self::Grey => kit::DIM.width(1.6),
        }
    }
}

//! The one palette. Games name colours; the player's settings decide how they look.

/// A colour by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is described at its pen")]
pub enum Ink {
    Night,
    Glass,
    Faint,
    Dim,
    Text,
    Cyan,
    Blue,
    Violet,
    Pink,
    Red,
    Orange,
    Yellow,
    Green,
}

/// How something is drawn: colour, opacity, line width and glow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pen {
    /// The colour.
    pub ink: Ink,
    /// From 0, invisible, to 1.
    pub opacity: f32,
    /// The width of lines and outlines, in screen pixels.
    pub width: f32,
    /// How far light spreads beyond the edge, in screen pixels.
    pub glow: f32,
}

impl Pen {
    const fn luminous(ink: Ink) -> Self {
        Self { ink, opacity: 1.0, width: 2.0, glow: 6.0 }
    }

    const fn matt(ink: Ink) -> Self {
        Self::luminous(ink).width(1.0).glow(0.0)
    }

    /// The same, with its opacity multiplied by `factor`.
    pub const fn fade(self, factor: f32) -> Self {
        Self { opacity: self.opacity * factor.clamp(0.0, 1.0), ..self }
    }

    /// The same with another line width.
    pub const fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// The same with another reach of glow; 0 for none.
    pub const fn glow(self, glow: f32) -> Self {
        Self { glow, ..self }
    }
}

/// The blue-black behind everything.
pub const NIGHT: Pen = Pen::matt(Ink::Night);
/// The fill of a panel.
pub const GLASS: Pen = Pen::matt(Ink::Glass);
/// Grids and borders.
pub const FAINT: Pen = Pen::matt(Ink::Faint);
/// Secondary text.
pub const DIM: Pen = Pen::matt(Ink::Dim);
/// Text, and the brightest lines.
pub const TEXT: Pen = Pen::luminous(Ink::Text);
/// Cyan: the player.
pub const CYAN: Pen = Pen::luminous(Ink::Cyan);
/// Blue.
pub const BLUE: Pen = Pen::luminous(Ink::Blue);
/// Violet.
pub const VIOLET: Pen = Pen::luminous(Ink::Violet);
/// Pink.
pub const PINK: Pen = Pen::luminous(Ink::Pink);
/// Red: danger.
pub const RED: Pen = Pen::luminous(Ink::Red);
/// Orange.
pub const ORANGE: Pen = Pen::luminous(Ink::Orange);
/// Yellow: what is active.
pub const YELLOW: Pen = Pen::luminous(Ink::Yellow);
/// Green.
pub const GREEN: Pen = Pen::luminous(Ink::Green);

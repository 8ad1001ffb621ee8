#![doc = include_str!("../README.md")]

mod description;
mod flaw;
pub mod layout;
mod reach;
pub mod read;
mod run;
mod signals;
mod statechart;
pub mod write;

pub use description::{Action, Arrow, Cell, Description, Guard, State, StateKind};
pub use flaw::{Flaw, MOST_LETTERS, MOST_LEVELS, MOST_STATES};
pub use run::{Host, Instance, Step, Unsettled};
pub use signals::SignalId;
pub use statechart::{ArrowId, StateId, Statechart, WordsId};

/// SCXML gives delays in seconds, and a chart counts ticks.
pub const TICKS_A_SECOND: u32 = 60;

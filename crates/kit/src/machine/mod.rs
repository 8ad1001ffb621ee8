//! State machines driven by a table of (from, signal, to). The inspector draws that same table.
//! For nested and parallel states, give an object a [`ChartMachine`] instead.
//!
//! ```
//! # use glass_kit::prelude::*;
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Door { Shut, Open }
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Hand { Pull, Push }
//!
//! impl MachineState for Door {
//!     type Signal = Hand;
//! }
//!
//! const DOOR: Table<Door> = Table::new("door", Door::Shut, &[
//!     (Door::Shut, Hand::Pull, Door::Open),
//!     (Door::Open, Hand::Push, Door::Shut),
//! ]);
//!
//! let mut door = Machine::new(DOOR);
//! assert_eq!(door.signal(Hand::Push), None);
//! assert_eq!(door.signal(Hand::Pull), Some(Door::Open));
//! ```

mod chart;
mod hooks;
mod nested;
mod nested_hooks;
mod running;
mod table;

pub use chart::{Arrow, Change, Chart, Ignored, MachineView};
pub(crate) use hooks::{DerivedMachine, MachineHooks, Moment, ObjectAction, Step};
pub use nested::{ChartAction, ChartMachine, Noting, SharedChart};
pub(crate) use nested_hooks::{ChartHooks, news_of, survey_charts};
pub(crate) use running::apply_signals;
pub use running::{Machine, Signal, while_in};
pub use table::{MachineState, Table};

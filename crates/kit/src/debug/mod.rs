//! What the inspector can find out about a run: its log, the causes of each line, each field of the
//! world, what each system did, and breakpoints. A [`Deck`](crate::deck::Deck) gathers all this.

mod anatomy;
mod breakpoint;
mod causes;
mod fields;
mod line;
mod log;
mod source;
mod subject;
mod systems;
mod witness;

pub use anatomy::{Anatomy, FieldChange, SystemStep};
pub use breakpoint::Breakpoint;
pub use causes::{Link, Relation};
pub use fields::FieldValue;
#[doc(hidden)]
pub use glass_macros::file_name;
pub use line::{Line, LineKind, Place};
pub use log::{Filter, Log};
pub use source::{Excerpt, SourceFile};
pub use subject::{Field, Listing, Subject};
pub use systems::SystemInfo;
pub(crate) use witness::{Sight, Witness};

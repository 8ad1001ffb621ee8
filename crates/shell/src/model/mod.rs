//! The lowest floor: settings, scores, notices and which screens are open, as plain data, and the
//! files or the browser's storage that keep them.

pub mod edited;
pub mod notices;
pub mod page;
pub mod scores;
pub mod screens;
pub mod settings;
pub mod shortcuts;
pub mod step;
pub mod store;

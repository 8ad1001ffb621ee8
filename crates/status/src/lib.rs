//! Grouped status flags with derived masks, exclusive groups and typed refusals.

//! The shell with no window: all of its systems and Bevy's widgets, fed with devices' messages.

mod cabinet;
mod input;
mod menus;
mod play;
mod storage;
mod toy;

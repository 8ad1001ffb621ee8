//! The shell with no window: all of its systems and Bevy's widgets, fed with devices' messages.

mod arcade;
mod authors;
mod hands;
mod input;
mod inspector;
mod menus;
mod model;
mod play;
mod rounds;
mod storage;
mod text;
mod toy;
mod truth;

//! The shell with no window: all of its systems, fed with devices' messages.

mod arcade;
mod authors;
mod ghosts;
mod handling;
mod hands;
mod input;
mod inspector;
mod library;
mod menus;
mod model;
mod network;
mod play;
mod reader;
mod records;
mod rest;
mod rounds;
mod seats;
mod storage;
mod text;
mod toy;
mod truth;
mod upright;

//! The engine against the standard, the files that it reads and writes, and its pictures.

mod files;
mod layout;
mod random;
mod semantics;
mod standard;

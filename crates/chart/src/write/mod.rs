//! A chart as text: to read again, for other tools to draw, or as a picture. Names stay text in all.

mod dot;
mod mermaid;
mod rust;
mod scxml;
mod svg;
mod tables;
mod xml;

pub use dot::dot;
pub use mermaid::mermaid;
pub use rust::rust;
pub use scxml::scxml;
pub(crate) use scxml::{OUR_NAMESPACE, SCXML_NAMESPACE};
pub use svg::svg;
pub use tables::{as_tables, toml};

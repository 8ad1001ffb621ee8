//! The kinds of place that things are kept in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Settings,
    Data,
    Replays,
    Workshop,
    Pictures,
}

//! Glass Arcade.
fn main() {}

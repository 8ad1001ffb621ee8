//! Glass Arcade.

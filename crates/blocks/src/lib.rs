//! Falling blocks for Glass Arcade: rules and picture, with no renderer.

//! Atoms, a chain reaction for Glass Arcade: rules and picture, with no renderer.

//! The state-machine lab of Glass Arcade: four live demos, with no renderer.

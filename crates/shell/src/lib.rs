//! The cabinet around Glass Arcade's games: window, menus, sound, inspector and storage.

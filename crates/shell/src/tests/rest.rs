//! Nothing is drawn while nothing moves.

use bevy::prelude::*;
use glass_host::paint::{Palette, Rest};
use glass_kit::Control::Key;
use tempfile::tempdir;

use super::arcade::*;

/// Of so many frames from now on.
fn frames_drawn(arcade: &mut Arcade, count: u32) -> usize {
    let is_drawn = |_: &u32| {
        arcade.frames(1);
        !arcade.get::<Rest>().is_resting()
    };
    (0..count).filter(is_drawn).count()
}

#[test]
fn a_still_screen_is_not_drawn_and_any_change_is_drawn_in_its_own_frame() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    assert_eq!(frames_drawn(&mut arcade, 100), 100, "the launcher's previews move");
    arcade.play("atoms", "classic");
    assert_eq!(frames_drawn(&mut arcade, 100), 100);
    arcade.tap(ESCAPE);

    let changes: [fn(&mut Arcade); 4] = [
        |arcade| arcade.set(Key(KeyCode::ArrowDown), true),
        |arcade| arcade.settings().palette = Palette::HighContrast,
        |arcade| arcade.settings().vsync = false,
        |arcade| {
            let window = arcade.window;
            arcade.happen(bevy::window::WindowOccluded { window, occluded: false });
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        arcade.set(Key(KeyCode::ArrowDown), false);
        arcade.frames(30);
        assert_eq!(frames_drawn(&mut arcade, 100), 0, "{index}");
        change(&mut arcade);
        assert_eq!(frames_drawn(&mut arcade, 1), 1, "{index}");
    }
}

#[test]
fn a_launcher_without_the_focus_is_not_drawn() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.focus(true);
    arcade.focus(false);
    arcade.frames(30);
    assert_eq!(frames_drawn(&mut arcade, 100), 0);
    arcade.focus(true);
    assert_eq!(frames_drawn(&mut arcade, 100), 100);
}

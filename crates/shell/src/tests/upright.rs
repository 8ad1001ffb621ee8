//! Games on a phone that is held upright.

use bevy::{input::touch::TouchPhase, prelude::*};
use glass_kit::{Games, Setup};
use tempfile::tempdir;

use super::arcade::*;
use crate::ui::Ui;

fn on_a_phone(arcade: &mut Arcade, size: UVec2) {
    arcade.resize(size, 1.0);
    arcade.touch(0, TouchPhase::Ended, Vec2::ZERO);
}

fn picture(arcade: &Arcade) -> Rect {
    arcade.view().stage().apply_rect(Rect::from_corners(Vec2::ZERO, arcade.view().screen_size()))
}

#[test]
fn each_picture_fills_the_width_with_its_buttons_below_it_and_clear_of_each_other() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    let modes: Vec<_> = arcade.get::<Games>().all().iter().flat_map(Setup::each_mode).collect();
    for (size, least_share) in [(uvec2(390, 844), 0.97), (uvec2(360, 640), 0.75)] {
        on_a_phone(&mut arcade, size);
        // A scene has the workshop's layout.
        for setup in modes.iter().filter(|it| !["workshop", "lessons"].contains(&it.mode().name()))
        {
            let place = format!("{} {} in {size}", setup.game().name(), setup.mode().name());
            arcade.play(setup.game().name(), setup.mode().name());
            let picture = picture(&arcade);
            assert!(picture.width() >= least_share * size.x as f32, "{place}: {picture:?}");
            assert_eq!(picture.height() > picture.width(), setup.game().name() != "toy", "{place}");

            let ui = arcade.get::<Ui>();
            let (_, menu, _) = ui.described().find(|(label, ..)| *label == "Menu").unwrap();
            let mut taken = vec![picture, menu];
            assert!(menu.min.y >= picture.max.y, "{place}");
            for (pad, _) in arcade.pads() {
                assert!(
                    pad.size().min_element() >= 44.0 && ui.area().union(*pad) == ui.area(),
                    "{place}"
                );
                assert!(taken.iter().all(|other| other.intersect(*pad).is_empty()), "{place}");
                taken.push(*pad);
            }
            assert!(!arcade.shows("Turn the screen"));
        }
    }
}

#[test]
fn a_tap_on_a_field_that_lies_on_its_side_lands_where_it_was_made_even_after_turning_the_phone() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play("atoms", "classic");
    for (size, at) in [(uvec2(390, 844), vec2(100.0, 400.0)), (uvec2(844, 390), vec2(600.0, 50.0))]
    {
        on_a_phone(&mut arcade, size);
        arcade.frames(30);
        let finger = arcade.view().stage().apply(arcade.view().field().apply(at));
        assert!(picture(&arcade).contains(finger));
        arcade.touch(1, TouchPhase::Started, finger);
        arcade.touch(1, TouchPhase::Ended, finger);
        assert_eq!(arcade.deck().simulation().input().pointer(), Some(at));
    }
    assert!(arcade.deck().replay().to_string().contains("release = \"split\""));
}

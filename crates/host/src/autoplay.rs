//! What makes `(DefaultPlugins, AsteroidsPlugin)` play Asteroids.

use bevy::prelude::*;
use glass_kit::{Games, Setup, palette::Ink};

use crate::{cabinet::Cabinet, paint::Look, screen::SeeThrough};

/// An app that wants no game to start by itself removes this resource, during `Startup` at the latest.
#[derive(Resource, Default)]
pub struct Autoplay;

pub fn play_first_game(
    mut commands: Commands,
    clear_colour: Option<ResMut<ClearColor>>,
    cabinets: Query<(), With<Cabinet>>,
    games: Option<Res<Games>>,
    look: Res<Look>,
) {
    let first = games.as_ref().and_then(|games| games.all().first());
    let Some(game) = first.filter(|_| cabinets.is_empty()) else { return };
    commands.spawn((Cabinet::at_random(&Setup::new(game)), SeeThrough));
    // The game is line art for a dark ground, so it brings one unless the app has chosen its own.
    if let Some(mut clear_colour) = clear_colour.filter(|it| it.0 == ClearColor::default().0) {
        clear_colour.0 = look.palette.colour(Ink::Night).into();
    }
}

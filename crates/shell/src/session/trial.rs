//! The game on the Handling screen, in which the player tries the controls. Nothing of it is kept.

use bevy::prelude::*;
use glass_host::{Cabinet, Covered, Screen, SeeThrough};

use super::requests::MenuRequest;

/// It lasts for as long as it is asked for in every frame.
#[derive(Component)]
#[require(SeeThrough)]
pub struct Trial;

pub fn place_cabinet(
    mut commands: Commands,
    mut requests: MessageReader<MenuRequest>,
    trial: Option<Single<Entity, With<Trial>>>,
) {
    let mut wanted = None;
    for request in requests.read() {
        if let MenuRequest::ShowTrial { setup, area, has_keys } = request {
            wanted = Some((setup, *area, *has_keys));
        }
    }
    let mut cabinet = match (trial, wanted) {
        (Some(trial), Some(_)) => commands.entity(*trial),
        (None, Some((setup, ..))) => commands.spawn((Trial, Cabinet::at_random(setup))),
        (Some(trial), None) => return commands.entity(*trial).despawn(),
        (None, None) => return,
    };
    if let Some((_, area, has_keys)) = wanted {
        cabinet.insert(Screen::Area(area));
        if has_keys {
            cabinet.remove::<Covered>();
        } else {
            cabinet.insert(Covered);
        }
    }
}

//! The part of a large field that is on screen.

use bevy_ecs::prelude::*;
use bevy_math::{Rect, Vec2};
use serde::Serialize;

use crate::{Position, canvas::Placement};

/// A view that follows an object, and stops at the edges of the world. Declare it with
/// [`Rules::camera`](crate::Rules::camera), and read it as a resource.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use glass_kit::prelude::*;
/// #[derive(Component)]
/// struct Hero;
///
/// let game = Game::new("walk", "Walk").mode(Mode::new("classic", |rules| {
///     rules.camera::<Hero>(FollowCamera::within(Rect::new(0.0, 0.0, 5000.0, 720.0)));
///     rules.setup(|mut commands: Commands| {
///         commands.spawn((Hero, Position(vec2(2000.0, 600.0))));
///     });
/// }));
/// let walk = Simulation::new(&Setup::new(&game));
/// assert_eq!(walk.picture().field_in_view(), Rect::new(1360.0, 0.0, 2640.0, 720.0));
/// ```
#[derive(Resource, Clone, Debug, Serialize)]
pub struct FollowCamera {
    world: Rect,
    slack: Vec2,
    /// Zero until it is declared, unless the author has given one.
    size: Vec2,
    corner: Vec2,
}

impl FollowCamera {
    /// A camera that never shows anything outside `world`, which is in field pixels.
    pub fn within(world: Rect) -> Self {
        Self { world, slack: Vec2::ZERO, size: Vec2::ZERO, corner: world.min }
    }

    /// How far the object may be from the middle of the view before the view moves.
    pub fn slack(self, slack: Vec2) -> Self {
        Self { slack: slack.abs(), ..self }
    }

    /// The size of the view in field pixels, where it is not the whole screen.
    pub fn view_size(self, size: Vec2) -> Self {
        Self { size, ..self }
    }

    /// The part of the field that is in view.
    pub fn view(&self) -> Rect {
        Rect::from_corners(self.corner, self.corner + self.size)
    }

    /// Changes the edges, as for a new level.
    pub fn set_world(&mut self, world: Rect) {
        self.world = world;
        self.stop_at_edges();
    }

    /// Moves the view as little as brings `at` within the slack.
    pub fn keep_in_view(&mut self, at: Vec2) {
        if at.is_finite() {
            let centred = at - self.size / 2.0;
            self.corner = self.corner.min(centred + self.slack).max(centred - self.slack);
            self.stop_at_edges();
        }
    }

    /// A world that is smaller than the view stays at its top left corner.
    fn stop_at_edges(&mut self) {
        self.corner = self.corner.min(self.world.max - self.size).max(self.world.min);
    }

    pub(crate) fn or_view_size(self, size: Vec2) -> Self {
        if self.size == Vec2::ZERO { self.view_size(size) } else { self }
    }

    /// From the field to the view.
    pub(crate) fn placement(&self) -> Placement {
        Placement::new(-self.corner, 1.0)
    }
}

/// While there is no such object, as after a death, the view stays where it is.
pub(crate) fn follow<C: Component>(
    mut camera: ResMut<FollowCamera>,
    followed: Query<&Position, With<C>>,
) {
    if let Some(at) = followed.iter().next() {
        camera.keep_in_view(at.0);
    }
}

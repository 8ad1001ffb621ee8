//! Where a cabinet's picture goes, and what is in it.

use std::sync::Arc;

use bevy::{prelude::*, render::render_resource::TextureFormat};
use glass_kit::{Action, Mode, Stat, canvas::Placement, deck::Frame};

use crate::{cabinet::Cabinet, camera::Camera, staging::Staging};

/// Where a cabinet's picture goes. It keeps its shape, and is as large as fits.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub enum Screen {
    /// All of the primary window, over whatever the app's cameras draw.
    #[default]
    Window,
    /// A part of the primary window, in logical pixels from its top left corner.
    Area(Rect),
    /// An image from [`Screen::blank_image`], to show on a sprite, a node or a mesh. The mouse and
    /// fingers do not reach it.
    Image(Handle<Image>),
    /// Nothing is drawn. The app may draw [`Cabinet::world`] in its own way.
    Nowhere,
}

impl Screen {
    /// An image that a cabinet can be drawn on.
    pub fn blank_image(width: u32, height: u32) -> Image {
        Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None)
    }
}

/// A cabinet in the window has no dark ground of its own, so what is behind it shows.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct SeeThrough;

/// The figures of the player's best round, for a cabinet's picture to show the gap to.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct BestRound(pub Vec<(Stat, u64)>);

/// What a cabinet last showed, and where. Places are in the window's logical pixels.
#[derive(Component, Default)]
pub struct View {
    pub(crate) frame: Option<Arc<Frame>>,
    /// The part of the window that it has, if it is in the window.
    pub(crate) arena: Option<Rect>,
    staging: Option<Staging>,
    /// What its touch buttons need, while it has any.
    pub(crate) strip_height: Option<f32>,
    pub(crate) camera: Option<Camera>,
    /// The run that it is of, by [`Cabinet::restarts`].
    run: Option<u32>,
}

impl View {
    /// The last picture that there was.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_deref()
    }

    /// Whether the player can pan and zoom over the field.
    pub fn has_camera(&self) -> bool {
        self.camera.is_some()
    }

    /// Whether a place is in the cabinet's part of the window.
    pub fn contains(&self, at: Vec2) -> bool {
        self.arena.is_some_and(|arena| arena.contains(at))
    }

    /// Where the game's screen lies in the window.
    pub fn stage(&self) -> Placement {
        let staging = self.staging.filter(|_| self.arena.is_some());
        staging.map_or(Placement::IDENTITY, |staging| staging.stage)
    }

    /// The size of the game's screen, in the layout that it last had.
    pub fn screen_size(&self) -> Vec2 {
        self.staging.map_or(Vec2::ONE, |staging| staging.layout.size)
    }

    /// How a game of this mode would be shown in `arena`.
    pub fn staging_in(&self, mode: &Mode, arena: Rect) -> Staging {
        Staging::new(mode, arena, self.strip_height)
    }

    /// A camera starts afresh, with all of its field in view, when the picture changes shape.
    pub(crate) fn restage(&mut self, staging: Staging, roaming: Option<Vec2>) {
        if self.staging.map(|before| before.layout) != Some(staging.layout) {
            self.camera = roaming.map(|field| Camera::new(field, staging.layout.size));
        }
        self.staging = Some(staging);
    }

    /// Where the field lies on the game's screen.
    pub fn field(&self) -> Placement {
        match self.frame() {
            // The rules may have a camera of their own.
            Some(frame) if self.camera.is_none() => frame.canvas.field(),
            _ => self.chosen_field(),
        }
    }

    /// The same as the mode and the player have it, before the rules have their say.
    pub(crate) fn chosen_field(&self) -> Placement {
        let fixed = self.staging.map_or(Placement::IDENTITY, |staging| staging.layout.field);
        self.camera.as_ref().map_or(fixed, Camera::placement)
    }

    /// The place in the field that is at a place in the window.
    pub fn in_field(&self, at: Vec2) -> Vec2 {
        self.field().invert(self.stage().invert(at))
    }

    /// The action of a button that the game draws at a place in the window.
    pub(crate) fn button_at(&self, at: Vec2) -> Option<Action> {
        self.frame()?.canvas.button_at(self.stage().invert(at))
    }
}

/// Each run starts with all of its field in view.
pub(crate) fn follow_run(mut cabinets: Query<(&Cabinet, &mut View)>) {
    for (cabinet, mut view) in &mut cabinets {
        if view.run != Some(cabinet.restarts) {
            let mode = cabinet.setup().mode();
            let roaming = cabinet.deck.simulation().roaming();
            view.run = Some(cabinet.restarts);
            let own_size = Rect::from_corners(Vec2::ZERO, mode.screen_size());
            let staging = view.staging_in(mode, view.arena.unwrap_or(own_size));
            view.staging = None;
            view.restage(staging, roaming);
        }
    }
}

//! The window's title, size and mode.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::renderer::RenderDevice,
    window::{PresentMode, WindowMode},
};
use glass_kit::document::{Document, Fault};

use crate::{
    model::{
        notices::Notices,
        page::{self, IN_A_PAGE},
        settings::Settings,
        step::Step,
        store::{Folder, Kept, Store},
    },
    session::Playing,
};

pub const TITLE: &str = "Glass Arcade";
/// A window that is being resized is saved once it has rested this long.
const SAVE_AFTER: Duration = Duration::from_millis(500);
const SIDES: std::ops::RangeInclusive<u32> = 200..=16_384;

/// The size that it has outside full screen, in the window system's logical pixels.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct WindowSize(UVec2);

impl Default for WindowSize {
    fn default() -> Self {
        Self(uvec2(1280, 720))
    }
}

impl Kept for WindowSize {
    const FOLDER: Folder = Folder::Settings;
    const STEM: &str = "window";

    fn read(text: &str, faults: &mut Vec<Fault>) -> Self {
        let size = Document::parse(text).and_then(|document| {
            document.root().format(1)?;
            let fields = document.root().table(&["format", "width", "height"])?;
            let side = |key| fields.required(key)?.whole(SIDES);
            Ok(Self(uvec2(side("width")?, side("height")?)))
        });
        size.map_err(|fault| faults.push(fault)).unwrap_or_default()
    }

    fn write(&self) -> String {
        format!("format = 1\nwidth = {}\nheight = {}", self.0.x, self.0.y)
    }
}

impl WindowSize {
    pub fn load(store: &Store, notices: &mut Notices) -> Self {
        let found = store.find();
        for problem in &found.problems {
            notices.warn(problem);
        }
        found.sound.first().map(|file| file.value).unwrap_or_default()
    }

    /// A page has the size of its tab, and goes to full screen by its own means.
    pub fn shape(self, window: &mut Window, settings: &Settings) {
        window.present_mode =
            if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        if IN_A_PAGE {
            return;
        }
        if settings.full_screen {
            window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
        } else if std::mem::take(&mut window.mode) != WindowMode::Windowed {
            window.resolution.set(self.0.x as f32, self.0.y as f32);
        }
    }

    pub fn opening_window(self, settings: &Settings) -> Window {
        let mut window = Window { resolution: self.0.into(), ..default() };
        self.shape(&mut window, settings);
        window
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (obey_settings, name_game).in_set(Step::Output));
    if IN_A_PAGE {
        app.add_systems(Update, share_full_screen_with_page.in_set(Step::Output));
    } else {
        app.add_systems(Update, stay_within_gpu.before(glass_host::HostSystems::Listen));
        app.add_systems(Last, remember_size.after(bevy::window::ExitSystems));
    }
}

fn name_game(playing: Option<Single<Playing>>, mut window: Single<&mut Window>) {
    let game = playing.map(|playing| playing.cabinet.setup().game().title());
    let title = game.map_or(TITLE.into(), |game| format!("{game} · {TITLE}"));
    if window.title != title {
        window.title = title;
    }
}

fn obey_settings(settings: Res<Settings>, size: Res<WindowSize>, mut window: Single<&mut Window>) {
    if settings.is_changed() && !settings.is_added() {
        size.shape(&mut window, &settings);
    }
}

/// The browser has the last word: it may refuse, and the visitor may leave full screen by its keys.
fn share_full_screen_with_page(mut in_page: Local<bool>, mut settings: ResMut<Settings>) {
    if settings.full_screen != *in_page && !settings.is_added() {
        page::ask_for_full_screen(settings.full_screen);
    }
    *in_page = page::is_full_screen();
    settings.reborrow().map_unchanged(|settings| &mut settings.full_screen).set_if_neq(*in_page);
}

/// A window wider than the GPU's largest texture cannot be drawn, and trying ends the program.
fn stay_within_gpu(device: Option<Res<RenderDevice>>, mut window: Single<&mut Window>) {
    let Some(most) = device.map(|device| device.limits().max_texture_dimension_2d) else { return };
    let size = window.physical_size().min(UVec2::splat(most));
    if size != window.physical_size() {
        let most_points = most as f32 / window.scale_factor();
        window.resize_constraints.max_width = most_points;
        window.resize_constraints.max_height = most_points;
        window.resolution.set_physical_resolution(size.x, size.y);
    }
}

fn remember_size(
    mut due: Local<Option<Duration>>,
    mut size: ResMut<WindowSize>,
    window: Option<Single<&Window>>,
    exits: MessageReader<AppExit>,
    store: Res<Store>,
    time: Res<Time<Real>>,
) {
    if let Some(window) = window.filter(|window| window.mode == WindowMode::Windowed) {
        let now = window.size().round().as_uvec2();
        let is_usable = SIDES.contains(&now.x) && SIDES.contains(&now.y);
        if is_usable && size.set_if_neq(WindowSize(now)) {
            *due = Some(time.elapsed() + SAVE_AFTER);
        }
    }
    if due.take_if(|due| time.elapsed() > *due || !exits.is_empty()).is_some() {
        // Nothing that the player made is at stake, so a failure is not worth a word.
        let _ = store.replace(&store.find(), &*size);
    }
}

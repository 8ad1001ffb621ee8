//! Sets up Bevy, and turns its two start-up panics into plain words.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
};

use bevy::{
    app::PluginGroupBuilder,
    ecs::schedule::SingleThreadedExecutor,
    input_focus::InputDispatchPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderApp,
};

use super::window::TITLE;

/// Why no window could be opened.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// There is no window system to talk to.
    #[error(
        "there is no display to open a window on. Start it from a desktop; `list`, `simulate` \
         and `diagram` need none"
    )]
    NoDisplay,
    /// There is nothing to draw with.
    #[error(
        "no GPU was found. Install a Vulkan driver: on Debian and Ubuntu, mesa-vulkan-drivers \
         has one that needs no graphics card"
    )]
    NoGpu,
    /// Something else, in the engine's words.
    #[error("the window could not be opened: {0}")]
    Other(String),
}

pub fn plugins(window: Window) -> PluginGroupBuilder {
    let window = Window {
        title: TITLE.into(),
        name: Some("glass-arcade".into()),
        canvas: Some("#arcade".into()),
        fit_canvas_to_parent: true,
        ..window
    };
    let filter = "wgpu=error,winit=error,bevy_render::renderer=error,bevy_winit=error".into();
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::WARN, filter, ..default() })
        // Keys reach widgets through `ui::focus`, in order with the gamepads' buttons.
        .disable::<InputDispatchPlugin>();
    // Drawing on a second thread would answer each key one frame later.
    #[cfg(not(target_arch = "wasm32"))]
    let plugins = plugins
        .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>()
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    plugins
}

pub fn start(app: &mut App, window: Window) -> Result<(), StartError> {
    // A page cannot catch a panic; it checks for WebGL2 before it loads the program.
    if cfg!(target_arch = "wasm32") {
        app.add_plugins(plugins(window));
        return Ok(());
    }
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let added = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugins(window));
    }));
    panic::set_hook(hook);
    #[cfg(not(target_arch = "wasm32"))]
    super::signals::plugin(app);
    added.map_err(|panic| StartError::from_panic(&*panic))?;
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    app.add_systems(Startup, super::heap::keep_freed_memory);
    #[cfg(windows)]
    super::console::close_if_unshared();
    Ok(())
}

impl StartError {
    fn from_panic(panic: &dyn Any) -> Self {
        // A message with nothing to fill in is a `&str`.
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        match formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown cause") {
            words if words.contains("event loop") => Self::NoDisplay,
            words if words.contains("GPU") => Self::NoGpu,
            words => Self::Other(words.to_owned()),
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub fn start_unseen(app: &mut App) {
    use bevy::render::{RenderPlugin, settings::WgpuSettings};
    let no_gpu = WgpuSettings { backends: None, ..default() };
    let engine = plugins(Window::default())
        .set(RenderPlugin { render_creation: no_gpu.into(), ..default() })
        .disable::<bevy::winit::WinitPlugin>()
        .disable::<bevy::gilrs::GilrsPlugin>()
        .disable::<bevy::log::LogPlugin>();
    app.add_plugins(engine);
}

/// A frame is a hundred tiny systems, which take less time to run than to hand to other threads.
pub fn finish(app: &mut App) {
    let on_one_thread = |world: &mut World| {
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    };
    on_one_thread(app.world_mut());
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        on_one_thread(render_app.world_mut());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_at_start_up_gives_its_words_whether_or_not_they_are_a_literal() {
        let panics: [fn(); 2] = [|| panic!("no seat"), || panic!("no {}", String::from("seat"))];
        for panicking in panics {
            let error = StartError::from_panic(&*panic::catch_unwind(panicking).unwrap_err());
            assert_eq!(error.to_string(), "the window could not be opened: no seat");
        }
    }
}

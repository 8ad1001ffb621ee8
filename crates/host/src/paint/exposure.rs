//! Without a compositor, X11 forgets what was under another window, and asks for it to be drawn
//! again. Bevy does not pass that on, so the host listens on a connection of its own.

#[cfg(target_os = "linux")]
pub use x11::{Exposure, listen};

/// Every other window system keeps a window's picture.
#[cfg(not(target_os = "linux"))]
#[derive(bevy::prelude::Resource)]
pub struct Exposure;

#[cfg(not(target_os = "linux"))]
impl Exposure {
    pub fn take(&self) -> bool {
        false
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use bevy::{
        prelude::*,
        window::{PrimaryWindow, RawHandleWrapper},
    };
    use raw_window_handle::RawWindowHandle;
    use x11rb::{
        connection::Connection,
        protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask},
        rust_connection::RustConnection,
    };

    #[derive(Resource)]
    pub struct Exposure(RustConnection);

    impl Exposure {
        fn of(window: u32) -> Option<Self> {
            let (display, _) = x11rb::connect(None).ok()?;
            let wanted = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
            display.change_window_attributes(window, &wanted).ok()?.check().ok()?;
            Some(Self(display))
        }

        /// Whether a part of the window has been lost since this was last asked.
        pub fn take(&self) -> bool {
            std::iter::from_fn(|| self.0.poll_for_event().ok()?).count() > 0
        }
    }

    pub fn listen(
        mut commands: Commands,
        handle: Single<&RawHandleWrapper, (Added<RawHandleWrapper>, With<PrimaryWindow>)>,
    ) {
        if let RawWindowHandle::Xlib(handle) = handle.get_window_handle()
            && let Some(exposure) = Exposure::of(handle.window as u32)
        {
            commands.insert_resource(exposure);
        }
    }
}

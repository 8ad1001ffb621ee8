//! Ctrl+C, a shutdown or a closed terminal quits as closing the window does, keeping the game.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use bevy::prelude::*;
use signal_hook::{consts, flag};

pub fn plugin(app: &mut App) {
    let asked = Arc::new(AtomicBool::new(false));
    // A terminal and its shell each send this one, so a second must not kill.
    #[cfg(unix)]
    if let Err(error) = flag::register(consts::SIGHUP, asked.clone()) {
        warn!("closing the terminal will end the game without keeping it: {error}");
    }
    for signal in [consts::SIGINT, consts::SIGTERM] {
        // A second one of these kills.
        let registered = flag::register_conditional_shutdown(signal, 1, asked.clone())
            .and_then(|_| flag::register(signal, asked.clone()));
        if let Err(error) = registered {
            warn!("a signal will end the game without keeping it: {error}");
        }
    }
    app.add_systems(First, move |mut exit: MessageWriter<AppExit>| {
        if asked.load(Ordering::Relaxed) {
            exit.write(AppExit::Success);
        }
    });
}

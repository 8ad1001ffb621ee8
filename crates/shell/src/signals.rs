//! Ctrl+C or a shutdown quits as closing the window does, keeping the game. A second one kills.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use bevy::prelude::*;
use signal_hook::{consts, flag};

pub fn plugin(app: &mut App) {
    let asked = Arc::new(AtomicBool::new(false));
    for signal in [consts::SIGINT, consts::SIGTERM] {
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

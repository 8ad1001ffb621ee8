//! Which game is on, and what becomes of it: starting and leaving, time controls, the round's
//! result, Continue and recording. It answers the views' requests, and commands the cabinets.

mod arrival;
mod best;
mod capture;
mod files;
mod games;
mod handling;
mod host_settings;
mod menus;
#[cfg(not(target_arch = "wasm32"))]
mod network;
mod played;
mod previews;
mod recording;
mod requests;
mod results;
mod rounds;
mod seats;
mod shortcuts;
mod stage;
mod time;
mod trial;

use std::path::PathBuf;

use bevy::prelude::*;

pub use arrival::Arrival;
pub use capture::Captures;
pub use files::{FileArrived, ReplayFile, Unreadable, read_replay};
pub use handling::Feel;
#[cfg(not(target_arch = "wasm32"))]
pub use network::{Awaited, MeetRequest, Meeting, Venue};
pub use played::{Played, Playing, PlayingItem};
pub use recording::Recorder;
pub use requests::{Ask, MenuRequest, Request};
pub use rounds::daily;
pub use seats::Gathering;
pub use shortcuts::{SWAP_KEYS, ShortcutPressed, is_offered};
pub use time::countdown;

use crate::model::{
    notices,
    screens::{Screen, showing},
    step::Step,
};

pub fn plugin(app: &mut App, first: Option<Request>, record: Option<PathBuf>) {
    app.add_message::<Request>().add_message::<MenuRequest>().add_message::<ShortcutPressed>();
    app.add_message::<FileArrived>();
    app.insert_resource(Recorder::new(record)).init_resource::<Captures>();
    app.insert_resource(match &first {
        Some(
            Request::Play(setup, _)
            | Request::PlayOnAutopilot(setup, _)
            | Request::Gather(setup, _),
        ) => handling::AskedHandling::of(setup),
        _ => handling::AskedHandling::default(),
    });
    if let Some(first) = first {
        app.world_mut().write_message(first);
    }
    #[cfg(not(target_arch = "wasm32"))]
    network::plugin(app);
    app.add_observer(menus::show_mistake);
    app.add_observer(results::hear).add_observer(results::keep_after_crash);
    let commanding = (
        results::look_for_other_copies,
        files::open_dropped,
        capture::start,
        handling::apply,
        games::serve,
        arrival::travel,
        shortcuts::take.run_if(showing(Screen::Play)),
        seats::notice_unplugged,
        time::wind.run_if(showing(Screen::Play)),
        time::hold_under_menus,
        results::keep_under_menus,
    );
    let answering = (
        menus::serve,
        seats::take_seats,
        menus::answer_browsers_back,
        previews::place_cabinets,
        trial::place_cabinet,
        notices::age,
    );
    app.add_systems(Update, commanding.chain().in_set(Step::Command))
        .add_systems(
            Update,
            ((results::follow, best::tell).chain(), time::follow, capture::follow)
                .in_set(Step::Follow),
        )
        .add_systems(Update, answering.chain().in_set(Step::Answer))
        .add_systems(Startup, host_settings::apply)
        .add_systems(Update, host_settings::apply.in_set(Step::Output))
        .add_systems(
            Last,
            (results::write, capture::wait).chain().after(bevy::window::ExitSystems),
        );
}

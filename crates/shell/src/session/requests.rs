//! All that a view can ask for.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};
use glass_host::{CabinetCommand, Order, Seating, Seeding, Sitter};
use glass_kit::{Action, Player, Setup, replay::Replay};

use super::played::PlayingItem;
use crate::model::{
    scores::{Change, ReplayName, Unfinished},
    screens::Screen,
    settings::Settings,
};

/// Something to do with the game in play, at the start of the next frame.
#[derive(Message, Clone)]
pub enum Request {
    /// Keeps the present run for later, and starts this setup. If it is for two, they sit down first.
    Play(Setup, Seeding),
    /// The same with the computer in the first seat.
    PlayOnAutopilot(Setup, Seeding),
    /// Shows the seats of a new game for two.
    Gather(Setup, Seeding),
    /// Shows those of the game in play.
    ChangeSeats,
    /// Starts, or goes on with, the game whose seats are on show.
    PlaySeated(Seating),
    /// Starts a game against the ghost of the round that begins at this tick, or else of the last.
    Race(Replay, Option<u32>),
    RaceKept {
        replay: ReplayName,
        from: u32,
    },
    /// Gives up the present run, and starts this setup in its place.
    Restart(Setup),
    Watch(Replay),
    /// Plays this input again, whatever comes of it, and seats the player at its end with time held.
    Resume(Replay),
    WatchFile(PathBuf),
    WatchKept {
        replay: ReplayName,
        from: u32,
    },
    Continue(Unfinished),
    /// Closes the menus, and seats the player at the head of the replay.
    TakeOver,
    /// Puts the run so far in the library, and hands the player its file.
    SaveReplay,
    ExportKept(ReplayName),
    SavePicture,
    SaveClip,
    Leave,
    /// Does what this shortcut of time does.
    ControlTime(Action),
    CancelSeek,
    /// Makes time stand still when the menus close, with the keys on the widgets.
    HoldForWidgets,
}

/// Something to do before this frame is painted.
#[derive(Message, Clone)]
pub enum MenuRequest {
    Open(Screen),
    /// Opens a screen that is about this mode.
    OpenOn(Screen, Setup),
    /// Makes the open screen about another mode.
    Browse(Setup),
    /// Opens the screen of this run of the library.
    OpenRecording(ReplayName),
    /// Opens the Handling screen on one player's, with this mode to try it in.
    OpenHandling(Player, Setup),
    /// Fills one of the seats that are on show, or empties it.
    Sit(Player, Option<Sitter>),
    Close,
    ChangeSettings(Box<Settings>),
    ChangeScores(Change),
    /// Sets an option of a game's handling, or with no value puts it back.
    Handle {
        owner: String,
        option: &'static str,
        value: Option<String>,
    },
    Tell(String),
    Warn(String),
    Quit,
    /// Shows the game in play in this part of the window, for this frame.
    ShowGame(Rect),
    /// The same for this setup, played by its autopilot.
    ShowPreview(Setup, Rect),
    /// The same for the player to try.
    ShowTrial {
        setup: Setup,
        area: Rect,
        has_keys: bool,
    },
}

#[derive(SystemParam)]
pub struct Ask<'w> {
    game: MessageWriter<'w, Request>,
    menu: MessageWriter<'w, MenuRequest>,
    cabinet: MessageWriter<'w, CabinetCommand>,
}

impl Ask<'_> {
    pub fn game(&mut self, request: Request) {
        self.game.write(request);
    }

    pub fn menu(&mut self, request: MenuRequest) {
        self.menu.write(request);
    }

    pub fn order(&mut self, playing: &PlayingItem, order: Order) {
        self.cabinet.write(order.to(playing.entity));
    }

    pub fn change_settings(&mut self, settings: Settings) {
        self.menu(MenuRequest::ChangeSettings(Box::new(settings)));
    }

    pub fn open(&mut self, screen: Screen) {
        self.menu(MenuRequest::Open(screen));
    }

    pub fn open_on(&mut self, screen: Screen, setup: &Setup) {
        self.menu(MenuRequest::OpenOn(screen, setup.clone()));
    }

    pub fn close(&mut self) {
        self.menu(MenuRequest::Close);
    }
}

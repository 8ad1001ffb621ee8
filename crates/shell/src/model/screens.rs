//! The screens, and the stack that they open on.

use bevy::prelude::*;
use glass_kit::{Games, Player, Setup};

use super::scores::names::ReplayName;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Launcher,
    Modes,
    Levels,
    Play,
    Pause,
    Settings,
    Scores,
    Name,
    Unfinished,
    /// An unfinished game is being replayed up to where it was left.
    Arrival,
    OpenReplay,
    Library,
    /// One run of the library.
    Recording,
    RecordingTitle,
    Handling,
    /// The players of a mode for two sit down.
    Seats,
    /// Where to host a game over the network.
    #[cfg(not(target_arch = "wasm32"))]
    HostingPort,
    #[cfg(not(target_arch = "wasm32"))]
    HostsAddress,
    /// The wait for the other player.
    #[cfg(not(target_arch = "wasm32"))]
    Lobby,
    /// A game over the network has ended.
    #[cfg(not(target_arch = "wasm32"))]
    Parted,
}

impl Screen {
    /// Whether the game in play is to be seen on it.
    pub fn shows_game(self) -> bool {
        matches!(self, Self::Play | Self::Pause)
    }

    /// Whether it changes by itself.
    pub fn moves(self) -> bool {
        matches!(self, Self::Launcher | Self::Modes | Self::Levels | Self::Arrival | Self::Handling)
    }
}

/// The screens that are open over the launcher, and the mode that they are about.
#[derive(Resource, Default)]
pub struct Screens {
    stack: Vec<Screen>,
    subject: Option<Setup>,
    /// The run of the library that they are about.
    pub recording: Option<ReplayName>,
    /// Whose handling they are about.
    pub player: Player,
}

impl Screens {
    pub fn top(&self) -> Screen {
        self.stack.last().copied().unwrap_or(Screen::Launcher)
    }

    pub fn is_open(&self, screen: Screen) -> bool {
        screen == Screen::Launcher || self.stack.contains(&screen)
    }

    pub fn open(&mut self, screen: Screen) {
        if !self.is_open(screen) {
            self.stack.push(screen);
        }
    }

    /// Opens a screen on the default options of `setup`'s mode.
    pub fn open_on(&mut self, screen: Screen, setup: &Setup) {
        self.subject = Setup::of_mode(setup.game(), setup.mode().name()).ok();
        self.player = Player::One;
        self.open(screen);
    }

    /// Makes the open screen about another mode.
    pub fn browse(&mut self, setup: Setup) {
        self.subject = Some(setup);
    }

    pub fn stack(&self) -> &[Screen] {
        &self.stack
    }

    pub fn subject(&self, games: &Games) -> Option<Setup> {
        self.subject.clone().or(games.all().first().map(Setup::new))
    }

    pub fn close(&mut self) {
        self.stack.pop();
    }

    pub fn close_all(&mut self) {
        self.stack.clear();
    }
}

/// A run condition: this screen is on top.
pub fn showing(screen: Screen) -> impl Fn(Res<Screens>) -> bool + Clone {
    move |screens| screens.top() == screen
}

//! The menus, and the stack that they open on.

mod launcher;
mod levels;
mod modes;
mod name;
mod open_replay;
mod pause;
mod previews;
mod rebinding;
mod scores;
mod settings;
mod unfinished;

use bevy::prelude::*;
use glass_kit::{Control::Pad, Games, Setup};

use crate::{
    Step,
    input::{Deed, Devices, MENU},
    page,
    play::Request,
    settings::{Settings, bindings::Owner},
    shortcuts::{FULL_SCREEN, MUTE},
    ui::{Steering, Ui},
};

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
}

impl Screen {
    /// Whether it changes by itself.
    pub fn moves(self) -> bool {
        matches!(self, Self::Launcher | Self::Modes | Self::Levels | Self::Arrival)
    }
}

/// The screens that are open over the launcher, and the mode that they are about.
#[derive(Resource, Default)]
pub struct Screens {
    stack: Vec<Screen>,
    subject: Option<Setup>,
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
    fn open_on(&mut self, screen: Screen, setup: &Setup) {
        self.subject = Setup::of_mode(setup.game(), setup.mode().name()).ok();
        self.open(screen);
    }

    fn subject(&self, games: &Games) -> Option<Setup> {
        self.subject.clone().or(games.all().first().map(Setup::new))
    }

    pub fn close(&mut self) {
        self.stack.pop();
    }

    pub fn close_all(&mut self) {
        self.stack.clear();
    }
}

/// A run condition: this screen is on top, and the interface knows it.
pub fn showing(screen: Screen) -> impl Fn(Res<Ui>, Res<Screens>) -> bool + Clone {
    move |ui, screens| ui.screen() == screen && screens.top() == screen
}

/// `hard_drop` as `Hard drop`.
pub fn titled(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn plugin(app: &mut App) {
    let screens = (
        launcher::draw.run_if(showing(Screen::Launcher)),
        modes::draw.run_if(showing(Screen::Modes)),
        levels::draw.run_if(showing(Screen::Levels)),
        pause::draw.run_if(showing(Screen::Pause)),
        settings::draw.run_if(showing(Screen::Settings)),
        scores::draw.run_if(showing(Screen::Scores)),
        name::draw.run_if(showing(Screen::Name)),
        unfinished::draw.run_if(showing(Screen::Unfinished)),
        open_replay::draw.run_if(showing(Screen::OpenReplay)),
    );
    app.init_resource::<Screens>()
        .init_resource::<previews::Stock>()
        .add_systems(Update, screens.in_set(Step::Screen))
        .add_systems(
            Update,
            (answer_everywhere, answer_browsers_back, previews::drop_unseen).in_set(Step::Above),
        );
}

/// Back, mute and full screen work on every screen, unless it is waiting for a key to bind.
fn answer_everywhere(
    mut screens: ResMut<Screens>,
    mut settings: ResMut<Settings>,
    mut before: Local<Option<Screen>>,
    devices: Res<Devices>,
    ui: Res<Ui>,
) {
    // The press that opened a menu must not close it again.
    let in_menu = before.replace(ui.screen()) == Some(screens.top()) && ui.screen() != Screen::Play;
    if in_menu && !ui.is_navigable() {
        return;
    }
    if devices.deeds().contains(&Deed::AltEnter) {
        settings.full_screen = !settings.full_screen;
    }
    // A key that types in a field is no shortcut there.
    let is_typed = ui.steering == Steering::Typing
        && devices.deeds().iter().any(|deed| matches!(deed, Deed::Edit(_)));
    for control in devices.presses().filter(|_| !is_typed) {
        let does = |action| settings.bindings.of(Owner::Arcade, action).contains(&control);
        if in_menu && (MENU.contains(&control) || control == Pad(GamepadButton::East)) {
            screens.close();
        } else if does(MUTE) {
            settings.mute = !settings.mute;
        } else if does(FULL_SCREEN) {
            settings.full_screen = !settings.full_screen;
        }
    }
}

/// The browser's Back pauses a game, and then goes back screen by screen to the launcher.
fn answer_browsers_back(mut screens: ResMut<Screens>, mut requests: MessageWriter<Request>) {
    if page::take_back() {
        match screens.top() {
            Screen::Play => screens.open(Screen::Pause),
            Screen::Pause => {
                requests.write(Request::Leave);
                // Until it has left, the history must not grow back.
                return;
            }
            _ => screens.close(),
        }
    }
    // A game takes two presses, and its pause menu takes it along.
    page::catch_back(match screens.stack[..] {
        [Screen::Play] => 2,
        [Screen::Play, ..] => screens.stack.len() - 1,
        _ => screens.stack.len(),
    });
}

//! A shell to test, and hands to work it with.

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState,
        gamepad::{RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent},
        keyboard::{Key as Meaning, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    window::{WindowEvent, WindowResized},
};
use glass_kit::{
    Control::{self, Key, Mouse, Pad},
    Game, Games, Setup,
};

use super::toy;
use crate::{
    Shell, engine,
    play::{Request, Seeding, Session},
    scores::{Board, Scores},
    screens::{Screen, Screens},
    settings::Settings,
    store::{Medium, Store},
    ui::Ui,
};

pub const ESCAPE: Control = Key(KeyCode::Escape);
pub const ENTER: Control = Key(KeyCode::Enter);
const LEVEL: &str =
    "name = 'Few'\nclicks = 1\nstars = [1, 2, 3]\n[[atoms]]\nat = [360, 240]\ncount = 9";

pub struct Cabinet {
    pub app: App,
    pub window: Entity,
}

impl Cabinet {
    pub fn at(home: &Path) -> Self {
        let games: [Game; 5] = [
            toy::game(),
            glass_asteroids::game(),
            glass_atoms::game(&[LEVEL]),
            glass_blocks::game(),
            glass_statemachine::game(),
        ];
        let no_gpu = WgpuSettings { backends: None, ..default() };
        let engine = engine::plugins(&Settings::default())
            .set(RenderPlugin { render_creation: no_gpu.into(), ..default() })
            .disable::<bevy::winit::WinitPlugin>()
            .disable::<bevy::gilrs::GilrsPlugin>()
            .disable::<bevy::log::LogPlugin>();
        let mut app = App::new();
        app.add_plugins(engine).insert_resource(Games::from_iter(games));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_nanos(16_666_667)));
        Shell::new("", &[]).install(&mut app, Store(Medium::under(home)));
        engine::finish(&mut app);
        app.finish();
        app.cleanup();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
        let mut cabinet = Self { app, window };
        cabinet.frames(3);
        cabinet
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn settings(&mut self) -> Mut<'_, Settings> {
        self.app.world_mut().resource_mut()
    }

    pub fn session(&self) -> &Session {
        self.get()
    }

    pub fn screen(&self) -> Screen {
        self.get::<Screens>().top()
    }

    pub fn setup(&self, game: &str, mode: &str) -> Setup {
        Setup::of_mode(self.get::<Games>().find(game).unwrap(), mode).unwrap()
    }

    pub fn play(&mut self, game: &str, mode: &str) {
        self.send(Request::Play(self.setup(game, mode), Seeding::Fixed));
        self.frames(4);
    }

    /// The points in the toy's table, best first.
    pub fn table(&self, practice: bool) -> Vec<u64> {
        let board = Board::from(&self.setup("toy", "classic"));
        self.get::<Scores>()
            .book()
            .table(&board, practice)
            .iter()
            .map(|entry| entry.points)
            .collect()
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    pub fn happen(&mut self, event: impl Into<WindowEvent>) {
        self.send(event.into());
    }

    /// Puts a control down or up, without letting a frame pass.
    pub fn set(&mut self, control: Control, down: bool) {
        let (window, state) =
            (self.window, if down { ButtonState::Pressed } else { ButtonState::Released });
        match control {
            Key(key_code) => self.key(key_code, None, state),
            Mouse(button) => self.happen(MouseButtonInput { button, state, window }),
            Pad(button) => {
                let change =
                    RawGamepadButtonChangedEvent::new(Entity::PLACEHOLDER, button, down.into());
                self.send(RawGamepadEvent::Button(change));
            }
            _ => unreachable!(),
        }
    }

    pub fn key(&mut self, key_code: KeyCode, text: Option<&str>, state: ButtonState) {
        let logical_key = text.map_or(Meaning::Dead(None), |text| Meaning::Character(text.into()));
        let (text, window) = (text.map(Into::into), self.window);
        self.happen(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
    }

    pub fn tap(&mut self, control: Control) {
        self.set(control, true);
        self.set(control, false);
        self.frames(4);
    }

    pub fn tilt(&mut self, axis: GamepadAxis, value: f32) {
        self.send(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
            Entity::PLACEHOLDER,
            axis,
            value,
        )));
        self.frames(4);
    }

    /// Moves the mouse to a place in the window's logical pixels.
    pub fn point(&mut self, position: Vec2) {
        self.happen(CursorMoved { window: self.window, position, delta: None });
        self.frames(2);
    }

    pub fn click(&mut self, label: &str) {
        let ui = self.get::<Ui>();
        let found = ui.described().find(|(named, ..)| named.starts_with(label));
        let (_, area, _) = found.unwrap_or_else(|| panic!("no {label} on {:?}", ui.screen()));
        self.point(area.center() * ui.viewport().points_a_unit());
        self.tap(Mouse(MouseButton::Left));
    }

    pub fn focused(&self) -> Option<(String, Rect)> {
        let focused = self.get::<Ui>().described().find(|(.., focused)| *focused);
        focused.map(|(label, area, _)| (label.to_owned(), area))
    }

    pub fn resize(&mut self, pixels: UVec2, scale: f32) {
        let mut window = self.app.world_mut().get_mut::<Window>(self.window).unwrap();
        window.resolution.set_scale_factor(scale);
        window.resolution.set_physical_resolution(pixels.x, pixels.y);
        let (width, height) = (window.width(), window.height());
        self.send(WindowResized { window: self.window, width, height });
        self.frames(3);
    }

    /// All the words on screen.
    pub fn words(&self) -> Vec<String> {
        let texts = self.get::<Ui>().layers().iter().flat_map(|layer| layer.canvas().texts());
        texts.filter(|(.., pen)| pen.opacity > 0.0).map(|(text, ..)| text.to_owned()).collect()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.words().iter().any(|text| text.contains(words))
    }

    /// Closes the window, and starts again.
    pub fn reopen(mut self, home: &Path) -> Self {
        self.send(bevy::window::WindowCloseRequested { window: self.window });
        while self.app.should_exit().is_none() {
            self.frames(1);
        }
        Self::at(home)
    }
}

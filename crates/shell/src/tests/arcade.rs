//! A shell to test, and hands to work it with.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::{
    input::{
        ButtonState,
        gamepad::{RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent, RawGamepadEvent},
        keyboard::{Key as Meaning, KeyboardInput},
        mouse::MouseButtonInput,
        touch::TouchPhase,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::{WindowEvent, WindowFocused, WindowResized},
};
use glass_host::{
    Cabinet, CabinetsPlugin, Seating, Seeding, Sitter, View,
    controls::Controls,
    paint::{Easel, Layer},
    sound::Hums,
};
use glass_kit::{
    Action,
    Control::{self, Key, Mouse, Pad},
    Game, Games, Player, Setup, Skill,
    deck::{Deck, Motion},
    replay::Run,
};

use super::toy;
use crate::{
    Shell,
    model::{
        scores::{Board, Scores},
        screens::{Screen, Screens},
        settings::Settings,
    },
    session::{Played, Recorder, Request},
    ui::Ui,
};

pub const ESCAPE: Control = Key(KeyCode::Escape);
pub const ENTER: Control = Key(KeyCode::Enter);
pub const POINT: Control = Key(KeyCode::KeyZ);
pub const WIN: Control = Key(KeyCode::KeyV);
pub const LOSE: Control = Key(KeyCode::KeyL);
pub const AGAIN: Control = Key(KeyCode::KeyG);
pub const RESTART: Control = Key(KeyCode::KeyR);
pub const REWIND: Control = Key(KeyCode::Backspace);
pub const HOLD: Control = Key(KeyCode::Backslash);
const LEVEL: &str =
    "name = 'Few'\nclicks = 1\nstars = [1, 2, 3]\n[[atoms]]\nat = [360, 240]\ncount = 9";

pub fn shell() -> Shell {
    Shell::new(CabinetsPlugin { shader: "", sounds: &[] })
}

pub struct Arcade {
    pub app: App,
    pub window: Entity,
    home: PathBuf,
}

impl Arcade {
    pub fn at(home: &Path) -> Self {
        Self::opening(shell(), home)
    }

    pub fn opening(shell: Shell, home: &Path) -> Self {
        let games: [Game; 5] = [
            toy::game(),
            glass_asteroids::game(),
            glass_atoms::game(&[LEVEL]),
            glass_blocks::game(),
            glass_statemachine::game(),
        ];
        let mut app = App::new();
        app.insert_resource(Games::from_iter(games));
        shell.install_unseen(&mut app, home);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_nanos(16_666_667)));
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
        let mut arcade = Self { app, window, home: home.to_owned() };
        arcade.frames(3);
        arcade
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn settings(&mut self) -> Mut<'_, Settings> {
        self.app.world_mut().resource_mut()
    }

    pub fn played(&self) -> Option<Entity> {
        let world = self.app.world();
        world.try_query_filtered::<Entity, With<Played>>()?.single(world).ok()
    }

    fn part<C: Component>(&self) -> &C {
        self.app.world().get(self.played().expect("a game is on")).unwrap()
    }

    pub fn cabinet(&self) -> &Cabinet {
        self.part()
    }

    pub fn deck(&self) -> &Deck {
        self.cabinet().deck()
    }

    pub fn view(&self) -> &View {
        self.part()
    }

    pub fn pads(&self) -> &[(Rect, Action)] {
        self.part::<Controls>().pads()
    }

    /// How many loops are sounding, in all cabinets.
    pub fn hums(&self) -> usize {
        let world = self.app.world();
        world.try_query::<&Hums>().unwrap().iter(world).map(|hums| hums.notes().len()).sum()
    }

    /// All that is in the window.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.get::<Easel>().layers()
    }

    pub fn screen(&self) -> Screen {
        self.get::<Screens>().top()
    }

    pub fn setup(&self, game: &str, mode: &str) -> Setup {
        Setup::of_mode(self.get::<Games>().find(game).unwrap(), mode).unwrap()
    }

    /// A mode for two is played against the computer.
    pub fn play(&mut self, game: &str, mode: &str) {
        self.choose(game, mode);
        if self.screen() == Screen::Seats {
            let seating = Seating([Sitter::Keyboard, Sitter::Computer(Skill::Regular)]);
            self.send(Request::PlaySeated(seating));
            self.frames(4);
        }
    }

    pub fn choose(&mut self, game: &str, mode: &str) {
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

    /// A field of each `[[list]]` in `scores.toml`, in the file's order.
    pub fn stored(&self, list: &str, field: &str) -> Vec<String> {
        let text = fs::read_to_string(self.home.join("scores.toml")).unwrap_or_default();
        let file: toml::Table = text.parse().unwrap();
        let items = file.get(list).and_then(toml::Value::as_array).into_iter().flatten();
        let value =
            |item: &toml::Value| item.get(field).map(ToString::to_string).unwrap_or_default();
        items.map(|item| value(item).trim_matches('"').to_owned()).collect()
    }

    /// The disk is quick here: a write that begins in one frame is done before the next.
    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.app.update();
            while self.get::<Scores>().backlog.is_writing()
                || self.get::<Recorder>().backlog.is_writing()
            {
                std::thread::sleep(Duration::from_micros(100));
            }
        }
    }

    /// Lets frames pass until a countdown or a seek is over, and the game has moved.
    pub fn until_running(&mut self) {
        for _ in 0..1000 {
            self.frames(1);
            if self.screen() == Screen::Play
                && self.deck().motion() == Motion::Running
                && self.deck().is_in_step()
            {
                return self.frames(2);
            }
        }
        panic!("the game never ran: {:?}", self.words());
    }

    /// Starts the toy, and wins points in it, ten every half second.
    pub fn toy_round(&mut self, points: u32) {
        self.play("toy", "classic");
        self.earn(points);
    }

    /// Plays a new round to its end, and waits for the results.
    pub fn lose_with(&mut self, points: u32) {
        self.toy_round(points);
        self.tap(LOSE);
        self.frames(75);
    }

    pub fn earn(&mut self, points: u32) {
        for _ in 0..points / 10 {
            self.frames(26);
            self.tap(POINT);
        }
    }

    /// A number that the toy has on screen.
    pub fn toy_shows(&self, label: &str) -> u32 {
        let words = self.words();
        let line =
            words.iter().find(|line| line.starts_with("points ")).expect("the toy is on screen");
        line.split(' ').skip_while(|word| *word != label).nth(1).unwrap().parse().unwrap()
    }

    /// The actions that the game thinks are held.
    pub fn held(&self) -> Vec<&'static str> {
        self.held_by(Player::One)
    }

    pub fn held_by(&self, player: Player) -> Vec<&'static str> {
        let input = self.deck().simulation().input().of(player);
        input.all_held().iter().map(|it| it.name()).collect()
    }

    pub fn seating(&self) -> [Sitter; 2] {
        self.part::<Seating>().0
    }

    /// A field of what `simulate` would print now.
    pub fn reports(&self, field: &str) -> String {
        let mut run = Run::of(self.deck().replay());
        run.seek(self.deck().head());
        run.simulation_mut().report()[field].to_string()
    }

    /// Keeps a control down for so many frames.
    pub fn hold_for(&mut self, control: Control, frames: u32) {
        self.set(control, true);
        self.frames(frames);
        self.set(control, false);
        self.frames(3);
    }

    pub fn taps(&mut self, controls: &[Control]) {
        for control in controls.iter() {
            self.tap(*control);
        }
    }

    pub fn clicks(&mut self, labels: &[&str]) {
        for label in labels.iter() {
            self.click(label);
        }
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.happen(TouchInput { phase, position, window: self.window, force: None, id });
        self.frames(3);
    }

    pub fn focus(&mut self, focused: bool) {
        self.happen(WindowFocused { window: self.window, focused });
        self.frames(3);
    }

    /// Types each letter with a key of its own.
    pub fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            let code = if letter == ' ' { KeyCode::Space } else { KeyCode::KeyA };
            self.key(code, Some(&letter.to_string()), ButtonState::Pressed);
            self.key(code, None, ButtonState::Released);
            self.frames(3);
        }
    }

    /// From the launcher or the pause menu, and back to it.
    pub fn rename(&mut self, name: &str) {
        self.clicks(&["Settings", "Play"]);
        let old = self.get::<Settings>().name.to_string();
        self.click(&old);
        self.type_text(name);
        self.taps(&[ENTER, ESCAPE]);
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    pub fn happen(&mut self, event: impl Into<WindowEvent>) {
        self.send(event.into());
    }

    /// Puts a control down or up, without letting a frame pass.
    pub fn set(&mut self, control: Control, down: bool) {
        let window = self.window;
        let state = if down { ButtonState::Pressed } else { ButtonState::Released };
        match control {
            Key(key_code) => self.key(key_code, None, state),
            Mouse(button) => self.happen(MouseButtonInput { button, state, window }),
            Pad(button) => self.set_on(Entity::PLACEHOLDER, button, down),
            _ => unreachable!(),
        }
    }

    /// The same for a button of one gamepad among several.
    pub fn set_on(&mut self, pad: Entity, button: GamepadButton, down: bool) {
        let change = RawGamepadButtonChangedEvent::new(pad, button, down.into());
        self.send(RawGamepadEvent::Button(change));
    }

    pub fn key(&mut self, key_code: KeyCode, text: Option<&str>, state: ButtonState) {
        let logical_key = match (key_code, text) {
            (_, Some(text)) => Meaning::Character(text.into()),
            (KeyCode::ArrowLeft, _) => Meaning::ArrowLeft,
            (KeyCode::ArrowRight, _) => Meaning::ArrowRight,
            (KeyCode::Home, _) => Meaning::Home,
            (KeyCode::End, _) => Meaning::End,
            (KeyCode::Backspace, _) => Meaning::Backspace,
            (KeyCode::Delete, _) => Meaning::Delete,
            _ => Meaning::Dead(None),
        };
        let text = text.map(Into::into);
        let window = self.window;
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

    /// The middle of the widget with this label, or else of the first whose label starts so.
    pub fn place_of(&self, label: &str) -> Vec2 {
        let ui = self.get::<Ui>();
        let found = ui.described().filter(|(named, ..)| named.starts_with(label));
        let found = found.min_by_key(|(named, ..)| *named != label);
        let (_, area, _) = found.unwrap_or_else(|| panic!("no {label} in {:?}", self.words()));
        ui.to_window().apply(area.center())
    }

    pub fn click(&mut self, label: &str) {
        self.point(self.place_of(label));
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
        let width = window.width();
        let height = window.height();
        self.send(WindowResized { window: self.window, width, height });
        self.frames(3);
    }

    /// All the words on screen.
    pub fn words(&self) -> Vec<String> {
        let texts = self.layers().flat_map(|layer| layer.canvas().texts());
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

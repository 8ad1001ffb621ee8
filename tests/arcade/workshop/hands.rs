//! The whole arcade with no window, and hands that work it with a mouse, a finger or keys.

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key as Meaning, KeyboardInput},
        mouse::MouseButtonInput,
        touch::TouchPhase,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::{WindowEvent, WindowResized},
};
use glass_arcade::{
    AllGamesPlugin,
    host::{Cabinet, CabinetsPlugin, paint::Easel},
    kit::{Setup, deck::Seat},
};
use glass_editors::EditedFile;
use glass_scenes::{play::Script, scene::Scene};
use glass_shell::{Shell, editing::Ui};

pub const WINDOW: UVec2 = uvec2(1280, 720);
pub const UPRIGHT: UVec2 = uvec2(360, 640);
pub const SIDEWAYS: UVec2 = uvec2(640, 360);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum By {
    Mouse,
    Finger,
    Keys,
}

pub struct Hands {
    pub app: App,
    window: Entity,
    pub by: By,
    /// Where each press of the pointer began and ended.
    pub strokes: Vec<[Vec2; 2]>,
}

pub fn shell() -> Shell {
    Shell::new(CabinetsPlugin { shader: "", sounds: &[] })
}

pub fn setup(mode: &str) -> Setup {
    Setup::of_mode(&glass_arcade::games::state_machines(), mode).unwrap()
}

impl Hands {
    pub fn on(setup: Setup, home: &Path) -> Self {
        Self::opening(shell().playing(setup), home, None)
    }

    pub fn opening(shell: Shell, home: &Path, file: Option<&Path>) -> Self {
        let mut app = App::new();
        app.add_plugins(AllGamesPlugin);
        if let Some(file) = file {
            app.insert_resource(EditedFile(file.to_owned()));
        }
        shell.install_unseen(&mut app, home);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_nanos(16_666_667)));
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
        let mut hands = Self { app, window, by: By::Mouse, strokes: Vec::new() };
        hands.frames(8);
        hands
    }

    pub fn resize(&mut self, size: UVec2) {
        let mut window = self.app.world_mut().get_mut::<Window>(self.window).unwrap();
        window.resolution.set_physical_resolution(size.x, size.y);
        let resized =
            WindowResized { window: self.window, width: size.x as f32, height: size.y as f32 };
        self.app.world_mut().write_message(resized);
        self.frames(3);
    }

    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.app.update();
        }
    }

    pub fn happen(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message(event.into());
    }

    pub fn cabinet(&self) -> &Cabinet {
        let world = self.app.world();
        let mut cabinets = world.try_query::<&Cabinet>().unwrap();
        cabinets.iter(world).find(|it| it.deck().seat() != Seat::Autopilot).expect("a game is on")
    }

    /// The one that is running.
    pub fn scene(&self) -> &Scene {
        &self.cabinet().world().resource::<Script>().scene
    }

    pub fn ui(&self) -> &Ui {
        self.app.world().resource()
    }

    /// Each line of words on screen, with its place in the window.
    pub fn texts(&self) -> Vec<(String, Rect)> {
        let mut texts = Vec::new();
        for layer in self.app.world().resource::<Easel>().layers() {
            let placed = layer
                .canvas()
                .texts()
                .map(|(text, area, _)| (text.to_owned(), layer.placement.apply_rect(area)));
            texts.extend(placed.filter(|(_, area)| layer.clip.contains(area.center())));
        }
        texts
    }

    /// All of them as one, so that a line break does not matter.
    pub fn words(&self) -> String {
        self.texts().into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
    }

    pub fn assert_shows(&self, words: &str) {
        assert!(self.words().contains(words), "no {words:?} in {}", self.words());
    }

    fn find(&self, label: &str) -> Option<Rect> {
        let found = self.ui().described().find(|(named, ..)| *named == label);
        found.map(|(_, area, _)| self.ui().to_window().apply_rect(area))
    }

    /// Turns leaves, and on a phone tabs, until a widget with this label is on show.
    pub fn reveal(&mut self, label: &str) -> Rect {
        for tab in ["", "Edit", "Chart", "Task"] {
            if self.find(tab).is_some() {
                self.press_shown(tab);
            }
            for _ in 0..8 {
                if let Some(area) = self.find(label) {
                    return area;
                } else if self.find("More ▶").is_some() {
                    self.press_shown("More ▶");
                }
            }
        }
        panic!("no {label} in {}", self.words());
    }

    pub fn press(&mut self, label: &str) {
        self.reveal(label);
        self.press_shown(label);
    }

    fn press_shown(&mut self, label: &str) {
        let area = self.find(label).unwrap();
        if self.by != By::Keys {
            return self.stroke(area.center(), area.center());
        }
        for _ in 0..100 {
            let focused = self.ui().described().find(|(.., has_focus)| *has_focus);
            if focused.is_some_and(|(_, own, _)| self.ui().to_window().apply_rect(own) == area) {
                return self.key(KeyCode::Enter, None);
            }
            self.key(KeyCode::Tab, None);
        }
        panic!("Tab never comes to {label}");
    }

    /// A click, or a drag.
    pub fn stroke(&mut self, from: Vec2, to: Vec2) {
        self.strokes.push([from, to]);
        let window = self.window;
        let phases = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Moved, TouchPhase::Ended];
        for (phase, position) in phases.into_iter().zip([from, from.midpoint(to), to, to]) {
            if phase == TouchPhase::Moved && from == to {
                continue;
            } else if self.by == By::Finger {
                self.happen(TouchInput { phase, position, window, force: None, id: 1 });
            } else {
                self.happen(CursorMoved { window, position, delta: None });
                self.frames(1);
                let state = if phase == TouchPhase::Ended {
                    ButtonState::Released
                } else {
                    ButtonState::Pressed
                };
                if phase != TouchPhase::Moved {
                    self.happen(MouseButtonInput { button: MouseButton::Left, state, window });
                }
            }
            self.frames(2);
        }
        self.frames(2);
    }

    pub fn set_key(&mut self, key_code: KeyCode, text: Option<&str>, state: ButtonState) {
        let logical_key = match (key_code, text) {
            (_, Some(text)) => Meaning::Character(text.into()),
            (KeyCode::Backspace, _) => Meaning::Backspace,
            _ => Meaning::Dead(None),
        };
        let window = self.window;
        self.happen(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: text.map(Into::into),
            repeat: false,
            window,
        });
    }

    pub fn key(&mut self, key_code: KeyCode, text: Option<&str>) {
        self.set_key(key_code, text, ButtonState::Pressed);
        self.set_key(key_code, None, ButtonState::Released);
        self.frames(3);
    }

    /// Every letter is typed with the R key, which outside a text field restarts the scene.
    pub fn type_and_enter(&mut self, text: &str) {
        for letter in text.chars() {
            self.key(KeyCode::KeyR, Some(&letter.to_string()));
        }
        self.key(KeyCode::Enter, None);
        self.frames(2);
    }

    /// Does each of some steps, which stand between bars. A step is a button's label, or one of
    /// `A > B` to begin an arrow, `A in B` to nest, and `A : words` to select an arrow.
    pub fn follow(&mut self, steps: &str) {
        for step in steps.split('|').map(str::trim) {
            if let Some((from, to)) = step.split_once(" > ") {
                self.draw_arrow(from, to);
            } else if let Some((inner, outer)) = step.split_once(" in ") {
                self.nest(inner, outer);
            } else if let Some((state, arrow)) = step.split_once(" : ") {
                self.select_arrow(state, arrow);
            } else {
                self.press(step);
            }
        }
    }

    fn draw_arrow(&mut self, from: &str, to: &str) {
        self.press(&format!("State {from}"));
        if self.by == By::Keys {
            self.press("+ Arrow");
            return self.press(to);
        }
        let is_handle = |mark: &&glass_arcade::kit::canvas::Mark| {
            matches!(mark.shape, glass_arcade::kit::canvas::Shape::Panel { corner: 11.0, .. })
        };
        let layers = self.app.world().resource::<Easel>().layers();
        let handle = layers
            .filter_map(|layer| {
                Some((layer.placement, layer.canvas().marks().iter().find(is_handle)?.shape))
            })
            .last();
        let Some((placement, glass_arcade::kit::canvas::Shape::Panel { area, .. })) = handle else {
            panic!("no handle")
        };
        let target = self.reveal(&format!("State {to}"));
        self.stroke(placement.apply(area.center()), target.center());
    }

    fn nest(&mut self, inner: &str, outer: &str) {
        if self.by == By::Keys {
            return self.follow(&format!("State {inner} | Put inside… | {outer}"));
        }
        let from = self.reveal(&format!("State {inner}"));
        let to = self.reveal(&format!("State {outer}"));
        self.stroke(from.center(), to.center());
    }

    /// `arrow` is its label among its state's arrows.
    fn select_arrow(&mut self, state: &str, arrow: &str) {
        self.press(&format!("State {state}"));
        if self.by == By::Keys {
            return self.press(arrow);
        }
        let words = arrow.split(" → ").next().unwrap();
        let (_, area) = self.texts().into_iter().rfind(|(text, _)| text == words).expect(words);
        self.stroke(area.center(), area.center());
    }
}

//! The interface. Screens describe themselves anew in each frame, by calls such as
//! `if ui.button(area, "Resume") { … }`. Behind each call stands one of Bevy's headless widgets,
//! which does the pointing and focusing, while the look is drawn on a canvas like any game's.

mod focus;
pub mod layout;
mod nodes;
mod text;
mod viewport;
mod widgets;

use std::{
    hash::{BuildHasher, Hash},
    ops::{Deref, DerefMut},
    sync::Arc,
};

use bevy::{platform::hash::FixedHasher, prelude::*};
use glass_kit::{
    canvas::{Canvas, Placement},
    deck::Frame,
    palette::{CYAN, Pen},
};

pub use focus::works_widgets;
pub use text::TextField;
pub use viewport::Viewport;
pub use widgets::{Scale, fitted, shrunk};

use crate::{
    Step,
    paint::{Layer, Picture},
    screens::{Screen, Screens},
    settings::Settings,
};

/// What makes a widget the same widget from one frame to the next.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct WidgetId(u64);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Button,
    Switch(bool),
    Slider(f32, Scale),
    Text,
}

#[derive(Component, Clone, PartialEq)]
struct Widget {
    id: WidgetId,
    kind: Kind,
    area: Rect,
    label: String,
}

/// What the player did to a widget.
#[derive(Clone, Copy)]
enum Answer {
    Activated,
    Slid(f32),
}

#[derive(Resource)]
pub struct Ui {
    viewport: Viewport,
    screen: Screen,
    is_new_screen: bool,
    canvas: Canvas,
    layers: Vec<Layer>,
    widgets: Vec<Widget>,
    answers: Vec<(WidgetId, Answer)>,
    focused: Option<WidgetId>,
    hovered: Option<WidgetId>,
    preferred: Option<WidgetId>,
    /// The widget that takes the focus in this frame, wherever it was.
    demanding: Option<WidgetId>,
    /// Where the caret is, while a text field is on screen.
    caret: Option<Vec2>,
    /// On a screen that nothing may cover, the place for notices.
    pub notice_row: Option<Rect>,
    /// What keys and gamepads do on this screen.
    pub steering: Steering,
    /// The colour of whatever has the focus.
    pub accent: Pen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// They move the focus, which is always on something.
    Menu,
    /// The same, but nothing has the focus until a direction is pressed.
    Optional,
    /// The same as in a menu, but the space bar types, and the mouse does not take the focus.
    Typing,
    /// They are for the game, or are being listened for.
    Off,
}

pub fn plugin(app: &mut App) {
    let viewport = Viewport::default();
    app.insert_resource(Ui {
        viewport,
        screen: Screen::Launcher,
        is_new_screen: true,
        canvas: viewport.blank(),
        layers: Vec::new(),
        widgets: Vec::new(),
        answers: Vec::new(),
        focused: None,
        hovered: None,
        preferred: None,
        demanding: None,
        caret: None,
        notice_row: None,
        steering: Steering::Off,
        accent: CYAN,
    });
    app.add_systems(Update, begin.in_set(Step::Begin)).add_systems(Update, end.in_set(Step::End));
    app.add_plugins((nodes::plugin, focus::plugin, text::plugin));
}

fn begin(
    mut ui: ResMut<Ui>,
    mut scale: ResMut<UiScale>,
    window: Option<Single<&Window>>,
    screens: Res<Screens>,
    settings: Res<Settings>,
) {
    if let Some(window) = window {
        ui.viewport = Viewport::of(&window, settings.text_size);
    }
    scale.reborrow().map_unchanged(|scale| &mut scale.0).set_if_neq(ui.viewport.points_a_unit());
    ui.is_new_screen = std::mem::replace(&mut ui.screen, screens.top()) != screens.top();
    if ui.is_new_screen {
        debug!("screen: {:?}", ui.screen);
        ui.answers.clear();
    }
    ui.canvas = ui.viewport.blank();
    ui.layers.clear();
    ui.widgets.clear();
    ui.preferred = None;
    ui.demanding = None;
    ui.caret = None;
    ui.notice_row = None;
    ui.steering = Steering::Menu;
    ui.accent = CYAN;
}

fn end(mut ui: ResMut<Ui>) {
    ui.flush();
    ui.answers.clear();
}

impl Ui {
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// The whole window, in interface units.
    pub fn area(&self) -> Rect {
        self.viewport.area()
    }

    /// The screen that this frame shows.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// Whether the last frame showed another, so that this one should start afresh.
    pub fn is_new_screen(&self) -> bool {
        self.is_new_screen
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn is_navigable(&self) -> bool {
        self.steering != Steering::Off
    }

    /// Whether a widget lies at this place, so that a click there is not for the game.
    pub fn covers(&self, at: Vec2) -> bool {
        self.widgets.iter().any(|widget| widget.area.contains(at))
    }

    /// Puts a game's picture over whatever has been drawn so far.
    pub fn show(&mut self, frame: Arc<Frame>, placement: Placement, clip: Rect, lag: f32) {
        self.flush();
        self.layers.push(Layer { picture: Picture::Game(frame), placement, clip, lag });
    }

    /// Draws on a canvas of the interface that is placed and clipped like a game's.
    pub fn show_canvas(&mut self, canvas: Canvas, placement: Placement, clip: Rect) {
        self.flush();
        self.layers.push(Layer { picture: Picture::Interface(canvas), placement, clip, lag: 0.0 });
    }

    fn flush(&mut self) {
        let picture =
            Picture::Interface(std::mem::replace(&mut self.canvas, self.viewport.blank()));
        self.layers.push(Layer {
            picture,
            placement: Placement::IDENTITY,
            clip: self.area(),
            lag: 0.0,
        });
    }

    /// Gives the focus to the widget just made, when the screen opens.
    pub fn prefer(&mut self) {
        self.preferred = self.widgets.last().map(|widget| widget.id);
    }

    /// Adds a widget, and says whether it is lit and what was done to it.
    fn add(
        &mut self,
        key: impl Hash,
        label: &str,
        area: Rect,
        kind: Kind,
    ) -> (bool, Option<Answer>) {
        let id = WidgetId(FixedHasher.hash_one((self.screen, key)));
        self.widgets.push(Widget { id, kind, area, label: label.to_owned() });
        let answer = self.answers.iter().rfind(|(to, _)| *to == id).map(|(_, answer)| *answer);
        let shows_hover = self.focused.is_none() || self.steering == Steering::Typing;
        (self.focused == Some(id) || (shows_hover && self.hovered == Some(id)), answer)
    }

    /// Each widget's label and area, and whether it has the focus.
    #[cfg(test)]
    pub fn described(&self) -> impl Iterator<Item = (&str, Rect, bool)> {
        self.widgets.iter().map(|it| (it.label.as_str(), it.area, Some(it.id) == self.focused))
    }
}

impl Deref for Ui {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl DerefMut for Ui {
    fn deref_mut(&mut self) -> &mut Canvas {
        &mut self.canvas
    }
}

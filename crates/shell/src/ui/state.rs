//! What the screen on show has described in this frame.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::{Deref, DerefMut},
};

use bevy::prelude::*;
use glass_host::{
    devices::{Devices, Pacing},
    paint::{Easel, Layer, Picture},
    sound::Speaker,
};
use glass_kit::{
    canvas::{Canvas, Placement},
    cue::Sound,
    palette::{CYAN, Pen},
};

use super::{script::Script, viewport::Viewport};
use crate::model::{
    screens::{Screen, Screens},
    settings::Settings,
    shortcuts::MENU,
    step::Step,
};

/// A finger needs a target this high and wide, in points.
pub const FINGER: f32 = 44.0;

/// What makes a widget the same widget from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WidgetId(pub u64);

impl WidgetId {
    /// Bevy's hasher would take a key and the same key with a zero after it for one.
    fn of(key: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// A slider's range and step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub min: f32,
    pub max: f32,
    pub step: f32,
}

impl Scale {
    pub fn share(self, value: f32) -> f32 {
        ((value - self.min) / (self.max - self.min).max(f32::EPSILON)).clamp(0.0, 1.0)
    }

    pub fn within(self, value: f32) -> f32 {
        value.min(self.max).max(self.min)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Button,
    /// A button that is, or is not, the chosen one of several.
    Choice(bool),
    Switch(bool),
    Slider(f32, Scale),
    Text,
}

pub(super) struct Widget {
    pub id: WidgetId,
    pub kind: Kind,
    pub area: Rect,
    pub label: String,
    /// What a screen reader calls it, where the label is only a sign.
    pub name: Option<String>,
    /// A slider's reading, or what is typed in a field.
    pub value: String,
    /// How many marks were drawn before it.
    pub place: usize,
}

/// What the player did to a widget.
#[derive(Clone, Copy)]
pub(super) enum Answer {
    Activated,
    Slid(f32),
}

/// The interface. A screen describes itself on it in each frame, and draws on it as on a canvas.
#[derive(Resource)]
pub struct Ui {
    viewport: Viewport,
    screen: Screen,
    is_new_screen: bool,
    canvas: Canvas,
    beneath_games: Vec<Layer>,
    layers: Vec<Layer>,
    pub(super) widgets: Vec<Widget>,
    answers: Vec<(WidgetId, Answer)>,
    /// What a screen reader is to be told beside the widgets, while one may be listening.
    pub(super) script: Option<Script>,
    /// The marks of this frame's finished layers.
    marks_before: usize,
    pub(super) focused: Option<WidgetId>,
    pub(super) hovered: Option<WidgetId>,
    pub(super) preferred: Option<WidgetId>,
    /// The widget that takes the focus in this frame, wherever it was.
    pub(super) demanding: Option<WidgetId>,
    /// Where the caret is, while a text field is on screen.
    pub(super) caret: Option<Vec2>,
    /// On a screen that nothing may cover, the place for notices.
    pub notice_row: Option<Rect>,
    /// What keys and gamepads do on this screen.
    pub steering: Steering,
    /// An editor has the screen, in place of the game's usual one.
    pub(crate) is_editor: bool,
    /// A finger was the last thing used.
    pub(crate) is_by_touch: bool,
    /// The mouse has moved in the last few seconds, and is not just lying somewhere.
    pub(crate) is_mouse_moving: bool,
    /// Escape is the editor's, and does not open the pause menu.
    pub keeps_escape: bool,
    /// The colour of whatever has the focus.
    pub accent: Pen,
}

/// What keys and gamepads do on a screen.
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
    app.insert_resource(Ui::blank(Viewport::default(), Screen::Launcher));
    app.add_systems(Update, begin.in_set(Step::Begin));
    app.add_systems(Update, hand_over.in_set(Step::Output));
}

fn begin(
    mut ui: ResMut<Ui>,
    mut speaker: ResMut<Speaker>,
    window: Option<Single<&Window>>,
    screens: Res<Screens>,
    settings: Res<Settings>,
) {
    let is_new_screen = ui.screen != screens.top();
    let viewport = window.map_or(ui.viewport, |it| Viewport::of(&it, settings.text_size));
    if ui.answers.iter().any(|(_, answer)| matches!(answer, Answer::Activated)) {
        speaker.play(Sound::Turn);
    }
    if is_new_screen {
        debug!("screen: {:?}", screens.top());
        ui.answers.clear();
    }
    *ui = Ui {
        is_new_screen,
        answers: std::mem::take(&mut ui.answers),
        focused: ui.focused,
        hovered: ui.hovered,
        script: ui.script.as_ref().map(|_| Script::default()),
        ..Ui::blank(viewport, screens.top())
    };
}

fn hand_over(mut ui: ResMut<Ui>, mut easel: ResMut<Easel>, mut devices: ResMut<Devices>) {
    ui.flush();
    ui.answers.clear();
    easel.beneath.append(&mut ui.beneath_games);
    easel.above.append(&mut ui.layers);
    devices.pacing = if ui.is_navigable() { Pacing::Menu } else { Pacing::GameWithMenuOn(&MENU) };
}

impl Ui {
    fn blank(viewport: Viewport, screen: Screen) -> Self {
        Self {
            viewport,
            screen,
            is_new_screen: true,
            canvas: viewport.blank(),
            beneath_games: Vec::new(),
            layers: Vec::new(),
            widgets: Vec::new(),
            answers: Vec::new(),
            script: None,
            marks_before: 0,
            focused: None,
            hovered: None,
            preferred: None,
            demanding: None,
            caret: None,
            notice_row: None,
            steering: Steering::Menu,
            is_editor: false,
            is_by_touch: false,
            is_mouse_moving: false,
            keeps_escape: false,
            accent: CYAN,
        }
    }

    /// The whole window, in interface units.
    pub fn area(&self) -> Rect {
        self.viewport.area()
    }

    /// From interface units to the window's points, in which the host and the devices work.
    pub fn to_window(&self) -> Placement {
        Placement::new(Vec2::ZERO, self.viewport.points_a_unit())
    }

    /// The other way.
    pub(crate) fn to_units(&self) -> Placement {
        Placement::new(Vec2::ZERO, self.viewport.points_a_unit().recip())
    }

    /// Whether the screen is to be laid out for a phone.
    pub fn is_phone(&self) -> bool {
        self.viewport.is_phone()
    }

    /// Whether that phone is held upright.
    pub(crate) fn is_upright(&self) -> bool {
        self.is_phone() && self.area().height() > self.area().width()
    }

    /// The height or width of a widget that is usually `size`, but must take a finger on a phone.
    pub fn target(&self, size: f32) -> f32 {
        if self.is_phone() { size.max(FINGER) } else { size }
    }

    /// The height of a line of words that can be pressed, which on a tablet must take a finger too.
    pub(crate) fn line_target(&self, height: f32) -> f32 {
        if self.is_by_touch { self.target(height).max(34.0) } else { self.target(height) }
    }

    /// The screen that this frame shows.
    pub(crate) fn screen(&self) -> Screen {
        self.screen
    }

    /// Whether the last frame showed another, so that this one should start afresh.
    pub fn is_new_screen(&self) -> bool {
        self.is_new_screen
    }

    pub(crate) fn is_navigable(&self) -> bool {
        self.steering != Steering::Off
    }

    /// Whether a widget lies at this place in the window, so that a click there is not for the game.
    pub(crate) fn covers(&self, at: Vec2) -> bool {
        self.widget_at(self.to_window().invert(at)).is_some()
    }

    /// The uppermost.
    pub(super) fn widget_at(&self, at: Vec2) -> Option<&Widget> {
        self.widgets.iter().rfind(|widget| widget.area.contains(at))
    }

    pub(super) fn widget(&self, id: WidgetId) -> Option<&Widget> {
        self.widgets.iter().find(|widget| widget.id == id)
    }

    /// Keeps what was done to a widget, until the screen describes it again.
    pub(super) fn answer(&mut self, id: WidgetId, answer: Answer) {
        if let (Some(widget), Answer::Activated) = (self.widget(id), answer) {
            debug!("pressed: {}", widget.label);
        }
        self.answers.push((id, answer));
    }

    pub(super) fn marks_so_far(&self) -> usize {
        self.marks_before + self.canvas.marks().len()
    }

    /// Puts all that has been drawn so far under the cabinets, and returns `area` in the window.
    pub(crate) fn make_way(&mut self, area: Rect) -> Rect {
        self.flush();
        self.beneath_games.append(&mut self.layers);
        self.to_window().apply_rect(area)
    }

    /// Adds a canvas that has a placement and an edge of its own.
    pub fn show_canvas(&mut self, canvas: Canvas, placement: Placement, clip: Rect) {
        self.flush();
        self.add_layer(canvas, placement, clip);
    }

    pub(super) fn flush(&mut self) {
        let canvas = std::mem::replace(&mut self.canvas, self.viewport.blank());
        if let Some(script) = &mut self.script {
            script.note_words(&canvas, self.marks_before);
        }
        self.marks_before += canvas.marks().len();
        self.add_layer(canvas, Placement::IDENTITY, self.area());
    }

    fn add_layer(&mut self, canvas: Canvas, placement: Placement, clip: Rect) {
        let placement = self.to_window().around(placement);
        let clip = self.to_window().apply_rect(clip);
        self.layers.push(Layer { picture: Picture::Drawing(Box::new(canvas)), placement, clip });
    }

    /// Gives the focus to the widget just made, when the screen opens.
    pub fn prefer(&mut self) {
        self.preferred = self.widgets.last().map(|widget| widget.id);
    }

    /// Gives it the focus now, wherever that was.
    pub(crate) fn demand_focus(&mut self) {
        self.demanding = self.widgets.last().map(|widget| widget.id);
    }

    /// Adds a widget, and says whether it is lit and what was done to it.
    pub(super) fn add(
        &mut self,
        key: impl Hash,
        label: &str,
        area: Rect,
        kind: Kind,
    ) -> (bool, Option<Answer>) {
        let id = WidgetId::of((self.screen, key));
        let label = label.to_owned();
        let place = self.marks_so_far();
        self.widgets.push(Widget {
            id,
            kind,
            area,
            label,
            name: None,
            value: String::new(),
            place,
        });
        let answer = self.answers.iter().rfind(|(to, _)| *to == id).map(|(_, answer)| *answer);
        let shows_hover = self.focused.is_none() || self.steering == Steering::Typing;
        (self.focused == Some(id) || (shows_hover && self.hovered == Some(id)), answer)
    }

    /// Gives the focus to the widget that has this area.
    #[cfg(test)]
    pub(crate) fn put_focus_on(&mut self, area: Rect) {
        self.focused = self.widgets.iter().find(|it| it.area == area).map(|it| it.id);
    }

    /// Each widget's label and area, and whether it has the focus.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zero_at_the_end_of_a_key_makes_another_widget() {
        assert_ne!(WidgetId::of((7u32, 0u32)), WidgetId::of((7u32, 0u32, 0u32)));
    }
}

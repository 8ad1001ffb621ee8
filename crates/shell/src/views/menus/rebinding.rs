//! The Controls tab: each action's keys and gamepad buttons.

use std::time::Duration;

use bevy::prelude::*;
use glass_host::{
    controls::{Bindings, Owner},
    devices::{Devices, names},
};
use glass_kit::{
    Action,
    Control::{self, Mouse, Pad},
    Games, Player,
    palette::{DIM, ORANGE, TEXT},
};

use crate::{
    model::{
        settings::bindings::{actions, clash, for_two, owners},
        shortcuts::MENU,
    },
    ui::{Steering, Ui, layout::Cut},
};

/// Listening ends by itself, for a player who has only a mouse.
const LISTEN_FOR: Duration = Duration::from_secs(6);
/// A second click that comes sooner than this is a double click, and binds nothing.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Column {
    Keyboard,
    Gamepad,
    /// One player's half of the keyboard.
    Half(Player),
}

impl Column {
    fn takes(self, control: Control) -> bool {
        match self {
            Self::Keyboard => !matches!(control, Pad(_)),
            Self::Gamepad => matches!(control, Pad(_)),
            Self::Half(_) => matches!(control, Control::Key(_)),
        }
    }

    fn owner(self, of_the_tab: Owner) -> Owner {
        match (self, of_the_tab) {
            (Self::Half(player), Owner::Game(game)) => Owner::Half(game, player),
            _ => of_the_tab,
        }
    }

    fn heading(self, ui: &Ui) -> &'static str {
        match self {
            Self::Keyboard if ui.is_upright() => "Keyboard",
            Self::Keyboard => "Keyboard and mouse",
            Self::Gamepad => "Gamepad",
            Self::Half(Player::One) => "Left player",
            Self::Half(Player::Two) => "Right player",
        }
    }

    fn cell(self, row: Rect) -> Rect {
        let is_left = matches!(self, Self::Keyboard | Self::Half(Player::One));
        row.cell(uvec2(2, 1), 10.0, if is_left { 0 } else { 1 })
    }
}

/// The cell that waits for a press.
#[derive(Clone, Copy)]
struct Listening {
    action: Action,
    column: Column,
    /// In the window.
    cell: Rect,
    since: Duration,
}

#[derive(Default)]
pub struct Rebinding {
    owner: usize,
    page: usize,
    shows_halves: bool,
    listening: Option<Listening>,
}

impl Rebinding {
    pub fn stop_listening(&mut self) {
        self.listening = None;
    }

    pub fn draw(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        bindings: &mut Bindings,
        games: &Games,
        devices: &Devices,
        now: Duration,
    ) {
        let owner = owners(games)[self.owner];
        let listened = self.listening;
        if listened.is_some() {
            ui.steering = Steering::Off;
            self.listen(owner, bindings, devices, now);
        }

        let mut top = area.cut_top(ui.target(30.0));
        let mut foot = area.cut_bottom(if ui.is_phone() { 0.0 } else { 36.0 });
        let reset = if ui.is_phone() { top.cut_right(96.0) } else { foot.cut_right(220.0) };
        top.cut_right(if ui.is_phone() { 6.0 } else { 0.0 });
        let labels: Vec<_> =
            games.all().iter().map(|game| game.title()).chain(["Arcade"]).collect();
        if let Some(index) = ui.tabs(top, "owner", &labels, self.owner) {
            *self = Self { owner: index, ..default() };
        }
        // A phone has no keyboard to share.
        if matches!(owner, Owner::Game(game) if for_two(game).next().is_some()) && !ui.is_phone() {
            foot.cut_right(8.0);
            if ui.switch(foot.cut_right(260.0), "Two at one keyboard", self.shows_halves) {
                *self = Self { owner: self.owner, shows_halves: !self.shows_halves, ..default() };
            }
        }
        let columns = if self.shows_halves {
            Player::BOTH.map(Column::Half)
        } else {
            [Column::Keyboard, Column::Gamepad]
        };

        let help = match self.listening.map(|listening| listening.column) {
            Some(Column::Keyboard) => "Esc cancels. For the left button, click the same box.",
            Some(Column::Gamepad) => "Esc or Start cancels.",
            Some(Column::Half(_)) => "Esc cancels.",
            None => "Choose a control to change it.",
        };
        let names_width = if ui.is_upright() { 116.0 } else { 200.0 };
        let mut head = area.cut_top(if ui.is_phone() { 22.0 } else { 34.0 });
        if ui.is_phone() && self.listening.is_some() {
            ui.label(head, 13.0, DIM, help);
        } else {
            head.cut_left(names_width);
            for column in columns {
                let heading = column.heading(ui);
                ui.text(column.cell(head).center(), 14.0, DIM, heading).centred();
            }
        }
        if !ui.is_phone() {
            ui.text(foot.left(), 15.0, DIM, help);
        }

        let actions = actions(columns[0].owner(owner));
        let pitch = ui.target(33.0) + 5.0;
        for &action in &actions[ui.pages(&mut area, pitch, actions.len(), &mut self.page)] {
            let mut row = area.cut_top(pitch).cut_top(pitch - 5.0);
            ui.label(row.cut_left(names_width).with_less_right(4.0), 17.0, TEXT, action.label());
            for column in columns {
                let is_this_cell = |it: Listening| it.action == action && it.column == column;
                let cell = Cell {
                    owner: column.owner(owner),
                    action,
                    column,
                    is_waiting: self.listening.is_some_and(is_this_cell),
                };
                let area = column.cell(row);
                if cell.draw(ui, area, bindings, devices) && !listened.is_some_and(is_this_cell) {
                    let cell = ui.to_window().apply_rect(area);
                    self.listening = Some(Listening { action, column, cell, since: now });
                }
            }
        }
        if ui.button(reset, "Reset to defaults") {
            self.listening = None;
            for column in columns {
                bindings.reset(column.owner(owner));
            }
        }
    }

    fn listen(&mut self, owner: Owner, bindings: &mut Bindings, devices: &Devices, now: Duration) {
        self.listening.take_if(|it| now > it.since + LISTEN_FOR);
        for control in devices.presses() {
            let Some(Listening { action, column, cell, since }) = self.listening else { return };
            let is_click = control == Mouse(MouseButton::Left);
            let is_on_cell = devices.cursor().is_some_and(|at| cell.contains(at));
            if MENU.contains(&control) || (is_click && !is_on_cell) {
                self.listening = None;
            } else if is_click && now < since + DOUBLE_CLICK {
                continue;
            } else if column.takes(control) && names::spelling(control).is_some() {
                debug!("bound: {} to {control:?}", action.name());
                bindings.rebind(column.owner(owner), action, control);
                self.listening = None;
            }
        }
    }
}

/// One action's controls on one kind of device.
struct Cell<'a> {
    owner: Owner<'a>,
    action: Action,
    column: Column,
    is_waiting: bool,
}

impl Cell<'_> {
    /// Says whether it was pressed.
    fn draw(&self, ui: &mut Ui, area: Rect, bindings: &Bindings, devices: &Devices) -> bool {
        let controls = bindings.of(self.owner, self.action).iter().copied();
        let controls = controls.filter(|control| self.column.takes(*control));
        let other =
            controls.clone().find_map(|control| clash(bindings, self.owner, self.action, control));
        let names: Vec<_> = controls.map(|control| devices.label(control)).collect();
        let label = match other {
            _ if self.is_waiting => "Press it now".to_owned(),
            Some(other) => format!("⚠ {}: also {}", names.join(", "), other.label()),
            None if names.is_empty() => "none".to_owned(),
            None => names.join(", "),
        };
        let pressed = ui.choice(area, (self.action.name(), self.column), &label, self.is_waiting);
        let heading = self.column.heading(ui);
        ui.call_it(format_args!("{}, {heading}: {label}", self.action.label()));
        if other.is_some() {
            ui.frame(area.inflate(-3.0), 6.0, ORANGE.width(1.2).glow(0.0));
        }
        pressed
    }
}

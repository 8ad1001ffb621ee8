//! The Controls tab: each action's keys and gamepad buttons.

use std::time::Duration;

use bevy::prelude::*;
use glass_kit::{
    Action,
    Control::{self, Mouse, Pad},
    Games,
    palette::{DIM, ORANGE, TEXT},
};

use crate::{
    input::{Devices, MENU, names},
    settings::bindings::{Bindings, Owner},
    ui::{Steering, Ui, fitted, layout::Cut},
};

/// Listening ends by itself, for a player who has only a mouse.
const LISTEN_FOR: Duration = Duration::from_secs(6);
/// A second click that comes sooner than this is a double click, and binds nothing.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);
const ROW: f32 = 38.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Column {
    Keyboard,
    Gamepad,
}

impl Column {
    fn of(control: Control) -> Self {
        if matches!(control, Pad(_)) { Self::Gamepad } else { Self::Keyboard }
    }
}

/// The cell that waits for a press.
#[derive(Clone, Copy)]
struct Listening {
    action: Action,
    column: Column,
    cell: Rect,
    since: Duration,
}

#[derive(Default)]
pub struct Rebinding {
    owner: usize,
    page: usize,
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
        let owners: Vec<_> = games.all().iter().map(Owner::Game).chain([Owner::Arcade]).collect();
        let labels: Vec<_> =
            games.all().iter().map(|game| game.title()).chain(["Arcade"]).collect();
        let owner = owners[self.owner];
        let listened = self.listening;
        if listened.is_some() {
            ui.steering = Steering::Off;
            self.listen(owner, bindings, devices, now);
        }
        if let Some(index) = ui.tabs(area.cut_top(30.0), "owner", &labels, self.owner) {
            *self = Self { owner: index, page: 0, listening: None };
        }

        let mut foot = area.cut_bottom(36.0);
        let mut head = area.cut_top(34.0);
        head.cut_left(200.0);
        for (index, title) in ["Keyboard and mouse", "Gamepad"].into_iter().enumerate() {
            ui.text(head.cell(uvec2(2, 1), 10.0, index).center(), 14.0, DIM, title).centred();
        }
        let (actions, mut clashes) = (owner.actions(), Vec::new());
        for &action in &actions[ui.pages(&mut area, ROW, actions.len(), &mut self.page)] {
            let mut row = area.cut_top(ROW).cut_top(ROW - 5.0);
            ui.text(row.cut_left(200.0).left(), 17.0, TEXT, fitted(action.label(), 17.0, 196.0));
            for column in [Column::Keyboard, Column::Gamepad] {
                let cell = row.cell(uvec2(2, 1), 10.0, column as usize);
                let controls =
                    bindings.of(owner, action).iter().filter(|it| Column::of(**it) == column);
                let clash = controls.clone().find_map(|it| bindings.clash(owner, action, *it));
                let names: Vec<_> = controls.map(|control| devices.label(*control)).collect();
                let is_this_cell = |it: Listening| it.action == action && it.column == column;
                let waiting = self.listening.is_some_and(is_this_cell);
                let label = match (waiting, clash) {
                    (true, _) => "Press it now".to_owned(),
                    (_, Some(other)) => format!("⚠ {}: also {}", names.join(", "), other.label()),
                    _ if names.is_empty() => "none".to_owned(),
                    _ => names.join(", "),
                };
                if ui.choice(cell, (action.name(), column), &label, waiting)
                    && !listened.is_some_and(is_this_cell)
                {
                    self.listening = Some(Listening { action, column, cell, since: now });
                }
                clashes.extend(clash.map(|_| cell));
            }
        }
        clashes
            .into_iter()
            .for_each(|cell| ui.frame(cell.inflate(-3.0), 6.0, ORANGE.width(1.2).glow(0.0)));

        if ui.button(foot.cut_right(220.0), "Reset to defaults") {
            self.listening = None;
            bindings.reset(owner);
        }
        let help = match self.listening.map(|it| it.column) {
            Some(Column::Keyboard) => "Esc cancels. For the left button, click the same box.",
            Some(Column::Gamepad) => "Esc or Start cancels.",
            None => "Choose a control to change it.",
        };
        ui.text(foot.left(), 15.0, DIM, help);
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
            } else if Column::of(control) == column && names::spelling(control).is_some() {
                debug!("bound: {} to {control:?}", action.name());
                bindings.rebind(owner, action, control);
                self.listening = None;
            }
        }
    }
}

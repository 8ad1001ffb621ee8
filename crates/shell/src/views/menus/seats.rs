//! The two seats of a game. Each player presses a button to sit down, or the computer is given one.

use bevy::prelude::*;
use glass_host::{
    Seating, Sitter,
    controls::Owner,
    devices::{Device, Devices, InputEvent},
};
use glass_kit::{
    Action,
    Control::{self, Key, Pad},
    Player, Skill,
    palette::{DIM, ORANGE, TEXT},
};

use crate::{
    model::settings::handling::trial_of,
    session::{Ask, Gathering, MenuRequest, Request},
    ui::{Ui, layout::Cut, works_widgets},
    views::parts::{
        controls::{Hint, Keys, draw_hints},
        names::titled,
    },
};

type Seats = [Option<Sitter>; 2];

pub fn draw(
    mut seen: Local<Seats>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    keys: Keys,
    gathering: Res<Gathering>,
) {
    let ui = &mut *ui;
    let setup = &gathering.setup;
    let seats = Player::BOTH.map(|player| gathering.sitter(player, &keys.devices));
    // The focus goes on to whatever is still to be done, so that each player need only press.
    let has_changed = std::mem::replace(&mut *seen, seats) != seats || ui.is_new_screen();
    let first_empty = Player::BOTH.into_iter().find(|player| seats[*player].is_none());

    ui.accent = setup.game().accent_pen();
    let (mut area, back) =
        ui.page(&format!("{} · {}", setup.game().title(), titled(setup.mode().name())));
    let foot = area.cut_bottom(ui.target(if ui.is_phone() { 44.0 } else { 54.0 }));
    area.cut_bottom(if ui.is_phone() { 6.0 } else { 18.0 });
    let grid = if ui.is_upright() { uvec2(1, 2) } else { uvec2(2, 1) };

    let mut newcomer =
        pad_that_asks_for_a_seat(&keys.devices, seats).filter(|_| !ui.is_new_screen());
    for player in Player::BOTH {
        let mut card = area.cell(grid, if ui.is_phone() { 8.0 } else { 22.0 }, player as usize);
        ui.accent = player.pen();
        let levels = gathering.has_autopilot.then(|| card.cut_bottom(ui.target(44.0)));
        card.cut_bottom(6.0);
        let handling =
            trial_of(setup.game()).map(|trial| (trial, card.cut_bottom(ui.target(38.0))));
        card.cut_bottom(if handling.is_some() { 6.0 } else { 0.0 });

        let (is_lit, is_pressed) = ui.hotspot(card, player, &format!("Seat {}", player.number()));
        if has_changed && first_empty == Some(player) {
            ui.demand_focus();
        }
        draw_card(ui, &keys, &gathering, player, seats, card, is_lit);
        let takes_a_pad = |(_, button): &mut (Entity, GamepadButton)| {
            seats[player].is_none() && (is_lit || *button != GamepadButton::South)
        };
        let by_pad = newcomer.take_if(takes_a_pad).map(|(pad, _)| Sitter::Gamepad(pad));
        if by_pad.is_some() {
            ask.menu(MenuRequest::Sit(player, by_pad));
        } else if is_pressed {
            ask.menu(MenuRequest::Sit(
                player,
                after_a_press(&gathering, player, seats, &keys.devices),
            ));
        } else if seats[player].is_none() && is_at_the_keys(player, &gathering, &keys) {
            ask.menu(MenuRequest::Sit(player, Some(Sitter::Keyboard)));
        }

        if let Some((trial, row)) = handling
            && !matches!(seats[player], Some(Sitter::Computer(_)))
            && ui.keyed_button(row, (player, "handling"), "Handling")
        {
            let is_alone = matches!(seats[player.other()], Some(Sitter::Computer(_)));
            ask.menu(MenuRequest::OpenHandling(if is_alone { Player::One } else { player }, trial));
        }
        if let Some(row) = levels {
            draw_levels(ui, &mut ask, player, seats[player], row);
        }
    }

    ui.accent = setup.game().accent_pen();
    let start = draw_ways_to_meet(ui, &mut ask, &gathering, foot);
    let seating = filled(seats, &gathering);
    if ui.keyed_button(start, "start", start_label(&gathering, seats, seating)) {
        ask.game(Request::PlaySeated(seating));
    }
    if has_changed && first_empty.is_none() {
        ui.demand_focus();
    }
    if back {
        ask.close();
    }
}

/// A gamepad with no seat, and the button of it that has just gone down.
fn pad_that_asks_for_a_seat(devices: &Devices, seats: Seats) -> Option<(Entity, GamepadButton)> {
    use GamepadButton::*;
    devices.events().iter().find_map(|event| match *event {
        InputEvent::OnPad { pad, button, is_down: true } => {
            let asks = matches!(button, South | West | North | LeftTrigger | RightTrigger);
            (asks && !seats.contains(&Some(Sitter::Gamepad(pad)))).then_some((pad, button))
        }
        _ => None,
    })
}

/// Whether a key of this player's half has just gone down, other than those that work the menu.
fn is_at_the_keys(player: Player, gathering: &Gathering, keys: &Keys) -> bool {
    let owner = Owner::Half(gathering.setup.game(), player);
    let is_free = |control: &Control| !works_widgets(*control) && *control != Key(KeyCode::Space);
    let mut presses = keys.devices.presses().filter(is_free);
    presses.any(|it| !keys.bindings.done_by(owner, gathering.setup.actions(), it).is_empty())
}

/// Who has a seat once its card has been pressed. A gamepad or a touch screen cannot be shared, so
/// its second press calls the computer.
fn after_a_press(
    gathering: &Gathering,
    player: Player,
    seats: Seats,
    devices: &Devices,
) -> Option<Sitter> {
    let is_taken = match devices.last_used {
        Device::Keyboard => false,
        Device::Gamepad => true,
        Device::Touch => seats[player.other()] == Some(Sitter::Keyboard),
    };
    let computer = gathering.has_autopilot.then_some(Sitter::Computer(Skill::Regular));
    match seats[player] {
        Some(_) => None,
        None if is_taken => computer,
        None => Some(Sitter::Keyboard),
    }
}

/// Whoever starts the game sits down if nobody has, and the computer takes what is left.
fn filled(mut seats: Seats, gathering: &Gathering) -> Seating {
    for player in Player::BOTH {
        let has_a_person =
            matches!(seats[player.other()], Some(Sitter::Keyboard | Sitter::Gamepad(_)));
        if seats[player].is_none() && has_a_person && gathering.has_autopilot {
            seats[player] = Some(Sitter::Computer(Skill::Regular));
        }
        seats[player].get_or_insert(Sitter::Keyboard);
    }
    Seating(seats.map(Option::unwrap_or_default))
}

fn start_label(gathering: &Gathering, seats: Seats, seating: Seating) -> &'static str {
    let calls_the_computer =
        |it: Player| seats[it].is_none() && matches!(seating.0[it], Sitter::Computer(_));
    match (gathering.is_under_way, Player::BOTH.into_iter().any(calls_the_computer)) {
        (false, false) => "Start",
        (false, true) => "Start with the computer",
        (true, false) => "Resume",
        (true, true) => "Resume with the computer",
    }
}

fn draw_levels(ui: &mut Ui, ask: &mut Ask, player: Player, sitter: Option<Sitter>, mut row: Rect) {
    ui.label(row.cut_left(0.23 * row.width()), 15.0, DIM, "Computer");
    for (index, skill) in Skill::ALL.into_iter().enumerate() {
        let computer = Some(Sitter::Computer(skill));
        let cell = row.cell(uvec2(3, 1), 6.0, index);
        if ui.choice(cell, (player, skill), skill.label(), sitter == computer) {
            ask.menu(MenuRequest::Sit(player, computer));
        }
    }
}

fn draw_card(
    ui: &mut Ui,
    keys: &Keys,
    gathering: &Gathering,
    player: Player,
    seats: Seats,
    card: Rect,
    is_lit: bool,
) {
    ui.plate(card, is_lit);
    let is_roomy = card.height() > 345.0;
    let mut area = card.inset(if is_roomy { vec2(22.0, 18.0) } else { vec2(10.0, 6.0) });
    if !is_roomy {
        area = area.middle(vec2(area.width(), 150.0));
    }
    let is_shared = seats == [Some(Sitter::Keyboard); 2];
    let by_touch = keys.devices.last_used == Device::Touch;
    let (who, about) = match seats[player] {
        None if gathering.seats[player].is_some() => {
            ("Gamepad unplugged", "Plug it in again, or press a button on another.")
        }
        None if by_touch => ("Free", "Tap to sit down."),
        None => ("Free", "Press Enter, or a gamepad's button, to sit down."),
        Some(Sitter::Keyboard) if is_shared && player == Player::One => ("Left keys", ""),
        Some(Sitter::Keyboard) if is_shared => ("Right keys", ""),
        Some(Sitter::Keyboard) if by_touch => ("Touch screen", ""),
        Some(Sitter::Keyboard) => ("Keyboard", ""),
        Some(Sitter::Gamepad(_)) => ("Gamepad", ""),
        Some(Sitter::Computer(Skill::Novice)) => {
            ("Novice computer", "Slow, and often caught napping.")
        }
        Some(Sitter::Computer(Skill::Regular)) => {
            ("Regular computer", "It has a plan, and its lapses.")
        }
        Some(Sitter::Computer(Skill::Expert)) => {
            ("Expert computer", "Quick, and it never looks away.")
        }
    };

    let radius = if is_roomy { 52.0 } else { 19.0 };
    let mut top = area.cut_top(if is_roomy { 150.0 } else { 48.0 });
    let badge = if is_roomy { top.center() } else { top.cut_left(48.0).center() };
    let pen = if seats[player].is_some() { player.pen() } else { DIM };
    if seats[player].is_some() {
        ui.disc(badge, radius, pen.glow(18.0).fade(0.2));
    }
    ui.ring(badge, radius, pen);
    ui.text(badge, 1.1 * radius, pen, player.number()).centred().bold();
    let is_unplugged = seats[player].is_none() && gathering.seats[player].is_some();
    let pen = if is_unplugged { ORANGE } else { pen };
    if is_roomy {
        ui.text(area.cut_top(56.0).center(), 30.0, pen, who).centred().bold();
    } else {
        ui.label(top.inset(vec2(6.0, 0.0)), 22.0, pen, who).bold();
    }
    area.cut_top(if is_roomy { 14.0 } else { 4.0 });
    if !about.is_empty() {
        let size = if is_roomy { 15.0 } else { 14.0 };
        ui.centred_lines(&mut area, size, TEXT.glow(0.0), about);
    } else if let Some(sitter) = seats[player].filter(|it| !(by_touch && *it == Sitter::Keyboard)) {
        let game = gathering.setup.game();
        let owner = if is_shared { Owner::Half(game, player) } else { Owner::Game(game) };
        let hint = |&action: &Action| {
            let is_theirs = |it: &&Control| matches!(it, Pad(_)) == (sitter != Sitter::Keyboard);
            let control = keys.bindings.of(owner, action).iter().find(is_theirs)?;
            Some(Hint { action, key: keys.devices.label(*control), does: action.label() })
        };
        draw_hints(ui, gathering.setup.actions().iter().filter_map(hint).collect(), area);
    }
}

/// Returns the room that is left for Start.
#[cfg(not(target_arch = "wasm32"))]
fn draw_ways_to_meet(ui: &mut Ui, ask: &mut Ask, gathering: &Gathering, mut row: Rect) -> Rect {
    use crate::model::screens::Screen;
    if gathering.is_under_way {
        return row;
    }
    let mut half = row.cut_right(0.5 * row.width());
    half.cut_left(if ui.is_phone() { 4.0 } else { 11.0 });
    let ways = [("Host a game", Screen::HostingPort), ("Join a game", Screen::HostsAddress)];
    for (index, (label, screen)) in ways.into_iter().enumerate() {
        if ui.button(half.cell(uvec2(2, 1), 6.0, index), label) {
            ask.open(screen);
        }
    }
    row.with_less_right(if ui.is_phone() { 4.0 } else { 11.0 })
}

#[cfg(target_arch = "wasm32")]
fn draw_ways_to_meet(_: &mut Ui, _: &mut Ask, _: &Gathering, row: Rect) -> Rect {
    row
}

//! The pause menu, beside a list of the controls.

use bevy::prelude::*;
use glass_host::{Seating, controls::Owner, devices::Device};
use glass_kit::{
    Player, Ranking,
    deck::Seat,
    palette::{DIM, NIGHT, TEXT},
};

use crate::{
    model::{
        page::IN_A_PAGE,
        scores::{Scores, Unfinished},
        screens::Screen,
        settings::handling::{options_of, trial_of},
        shortcuts::{CLIP, FASTER, HOLD, INSPECT, PICTURE, REWIND, SLOWER, STEP_ON},
    },
    session::{Ask, MenuRequest, Playing, PlayingItem, Request, is_offered},
    ui::{Ui, fitted, layout::Cut},
    views::{
        inspector::Inspector,
        parts::{
            controls::Keys,
            game::{bottom_row, show_game},
        },
    },
};

enum Item<'a> {
    Resume,
    TakeOver,
    Race,
    Players,
    Continue(&'a Unfinished),
    Restart,
    Mode,
    Inspector,
    SaveReplay,
    Scores,
    Settings,
    Handling,
    Picture,
    Clip,
    Launcher,
    Quit,
}

pub fn draw(
    mut ui: ResMut<Ui>,
    mut inspector: ResMut<Inspector>,
    mut ask: Ask,
    playing: Single<Playing>,
    keys: Keys,
    scores: Res<Scores>,
) {
    let ui = &mut *ui;
    let setup = playing.cabinet.setup();
    let window = ui.area();
    show_game(ui, &mut ask, &playing, window);
    ui.panel(window.inflate(2.0), 0.0, NIGHT.fade(0.8));
    ui.accent = setup.game().accent_pen();
    ui.notice_row = Some(bottom_row(window));

    let items = items(&playing, &inspector, &scores);
    let places = if ui.is_phone() {
        on_a_phone(ui, &playing, items.len())
    } else {
        in_a_window(ui, &playing, &keys, items.len())
    };
    for ((item, label), place) in items.into_iter().zip(places) {
        if !ui.button(place, label) {
            continue;
        }
        match item {
            Item::Resume => ask.close(),
            Item::TakeOver => ask.game(Request::TakeOver),
            Item::Race => ask.game(Request::Race(playing.cabinet.deck().replay(), None)),
            Item::Players => ask.game(Request::ChangeSeats),
            Item::Continue(left) => ask.game(Request::Continue(left.clone())),
            Item::Restart => ask.game(Request::Restart(setup.clone())),
            Item::Mode => ask.open_on(Screen::Modes, setup),
            Item::Inspector => {
                inspector.toggle();
                // With time held, keys and gamepads can reach the inspector's widgets.
                if inspector.is_open() {
                    ask.game(Request::HoldForWidgets);
                }
                ask.close();
            }
            Item::SaveReplay => ask.game(Request::SaveReplay),
            Item::Scores => ask.open_on(Screen::Scores, setup),
            Item::Settings => ask.open_on(Screen::Settings, setup),
            Item::Handling => {
                ask.open_on(Screen::Handling, &trial_of(setup.game()).unwrap_or(setup.clone()))
            }
            Item::Picture => ask.game(Request::SavePicture),
            Item::Clip => ask.game(Request::SaveClip),
            Item::Launcher => ask.game(Request::Leave),
            Item::Quit => ask.menu(MenuRequest::Quit),
        }
    }
}

fn items<'a>(
    playing: &PlayingItem,
    inspector: &Inspector,
    scores: &'a Scores,
) -> Vec<(Item<'a>, &'static str)> {
    let setup = playing.cabinet.setup();
    let mut items = vec![(Item::Resume, "Resume")];
    let deck = playing.cabinet.deck();
    if deck.seat() == Seat::Spectator {
        items.push((Item::TakeOver, "Take over"));
        if setup.mode().has_ghost() {
            items.push((Item::Race, "Race its ghost"));
        }
    } else if setup.mode().has_two_players() && !deck.is_linked() {
        items.push((Item::Players, "Players"));
    }
    let is_earlier =
        |left: &&Unfinished| left.board.is_of(setup.game().name()) && !playing.rounds.include(left);
    if let Some(left) = scores.book().offers().into_iter().find(is_earlier) {
        items.push((Item::Continue(left), "Continue last game"));
    }
    if !deck.is_linked() {
        items.push((Item::Restart, "Restart"));
    }
    items.push((Item::Mode, "Mode"));
    items
        .push((Item::Inspector, if inspector.is_open() { "Close inspector" } else { "Inspector" }));
    items.push((Item::SaveReplay, "Save replay"));
    if setup.mode().ranked_by() != Ranking::Unranked {
        items.push((Item::Scores, "Scores"));
    }
    items.push((Item::Settings, "Settings"));
    let is_alone = Seating::people(deck).len() == 1 && !deck.is_linked();
    if is_alone && options_of(setup).next().is_some() {
        items.push((Item::Handling, "Handling"));
    }
    items.push((Item::Picture, PICTURE.label()));
    items.push((Item::Clip, CLIP.label()));
    items.push((Item::Launcher, if deck.is_linked() { "Leave the game" } else { "All games" }));
    if !IN_A_PAGE {
        items.push((Item::Quit, "Quit"));
    }
    items
}

/// Draws all but the buttons, and returns their places.
fn in_a_window(ui: &mut Ui, playing: &PlayingItem, keys: &Keys, count: usize) -> Vec<Rect> {
    let rows = count.max(9);
    let plate = ui.area().inset(Vec2::splat(10.0)).middle(vec2(700.0, 130.0 + 46.0 * rows as f32));
    ui.plate(plate, false);
    let mut area = plate.inset(vec2(30.0, 22.0));
    draw_heading(ui, playing, area.cut_top(50.0), 34.0);
    area.cut_top(16.0);

    // A touch screen has no keys to list beside the buttons.
    let mut list = area;
    if keys.devices.last_used != Device::Touch {
        list = area.cut_left(280.0);
        area.cut_left(40.0);
        draw_controls(ui, playing, keys, area);
    }
    (0..count).map(|index| list.cell(uvec2(1, rows as u32), 7.0, index)).collect()
}

/// The same for a phone, where Resume has a row to itself, well clear of Restart.
fn on_a_phone(ui: &mut Ui, playing: &PlayingItem, count: usize) -> Vec<Rect> {
    let columns = if ui.is_upright() { 2 } else { 4 };
    let rows = (count - 1).div_ceil(columns);
    let mut room = ui.area().inset(Vec2::splat(8.0));
    room.cut_bottom(28.0);
    let plate = room.middle(vec2(room.width(), 146.0 + 58.0 * rows as f32));
    ui.plate(plate, false);
    let mut area = plate.inset(Vec2::splat(12.0));
    draw_heading(ui, playing, area.cut_row(44.0), 26.0);
    let mut places = vec![area.cut_top(56.0)];
    area.cut_top(18.0);
    places.extend(
        (0..count - 1).map(|index| area.cell(uvec2(columns as u32, rows as u32), 6.0, index)),
    );
    places
}

fn draw_heading(ui: &mut Ui, playing: &PlayingItem, row: Rect, size: f32) {
    let accent = ui.accent;
    let setup = playing.cabinet.setup();
    let heading = if playing.cabinet.deck().is_linked() { "NOT PAUSED" } else { "PAUSED" };
    ui.text(row.left(), size, accent, heading).bold();
    let room = row.width() - heading.len() as f32 * size / 1.5;
    let about = format!("{} {}", setup.game().title(), setup.mode().name());
    let about_size = ui.shrunk(&about, 16.0, room);
    ui.text(row.right() - Vec2::Y * 10.0, about_size, TEXT, fitted(&about, about_size, room))
        .right();
    ui.text(row.right() + Vec2::Y * 12.0, 13.0, DIM, format!("seed {}", setup.seed())).right();
}

/// The game's controls, a gap, and the arcade's.
fn draw_controls(ui: &mut Ui, playing: &PlayingItem, keys: &Keys, mut area: Rect) {
    let deck = playing.cabinet.deck();
    let mut own = keys.of_mode(playing.cabinet.setup());
    if Seating::people(deck).len() == 2 {
        own = keys.of_seat(Player::One, playing);
        for second in keys.of_seat(Player::Two, playing) {
            if let Some(hint) = own.iter_mut().find(|hint| hint.action == second.action) {
                hint.key = format!("{} | {}", hint.key, second.key);
            }
        }
    }
    own.truncate(9);
    let arcade = [REWIND, HOLD, STEP_ON, SLOWER, FASTER, INSPECT, PICTURE, CLIP];
    let arcade = arcade.into_iter().filter(|shortcut| is_offered(*shortcut, deck));
    let arcade: Vec<_> = arcade.filter_map(|action| keys.hint(Owner::Arcade, action)).collect();
    let pitch = (area.height() / (own.len() + 1 + arcade.len()) as f32).min(30.0);
    for group in [own, arcade].into_iter().filter(|group| !group.is_empty()) {
        for hint in group {
            let mut row = area.cut_top(pitch);
            ui.text(row.cut_left(130.0).right(), 16.0, TEXT, fitted(&hint.key, 16.0, 130.0))
                .right()
                .bold();
            row.cut_left(18.0);
            ui.text(row.left(), 16.0, DIM, fitted(hint.does, 16.0, row.width()));
        }
        area.cut_top(pitch);
    }
}

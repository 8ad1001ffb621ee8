//! The pause menu, beside a list of the controls.

use bevy::prelude::*;
use glass_kit::{
    Ranking,
    deck::Seat,
    palette::{DIM, TEXT},
};

use super::{Screen, Screens};
use crate::{
    input::{Device, Devices},
    page::IN_A_PAGE,
    play::{Request, Session, bottom_row, controls_of, draw_behind_menu},
    scores::Scores,
    settings::{Settings, bindings::Owner},
    shortcuts::{FASTER, HOLD, INSPECT, REWIND, SLOWER, STEP_ON},
    ui::{Ui, fitted, layout::Cut},
};

#[derive(Clone, Copy)]
enum Item {
    Resume,
    TakeOver,
    Continue,
    Restart,
    Mode,
    Inspector,
    SaveReplay,
    Scores,
    Settings,
    Launcher,
    Quit,
}

pub fn draw(
    mut ui: ResMut<Ui>,
    mut session: ResMut<Session>,
    mut screens: ResMut<Screens>,
    mut requests: MessageWriter<Request>,
    mut exit: MessageWriter<AppExit>,
    settings: Res<Settings>,
    devices: Res<Devices>,
    scores: Res<Scores>,
) {
    let (ui, setup) = (&mut *ui, session.setup().clone());
    draw_behind_menu(ui, &mut session, &settings, &devices);
    let accent = setup.game().accent_pen();
    ui.accent = accent;
    ui.notice_row = Some(bottom_row(ui.area()));

    let mut offers = scores.book().offers().into_iter();
    let earlier = offers.find(|it| it.board.is_of(setup.game().name()) && !session.is_playing(it));
    let items = [
        (Item::Resume, "Resume", true),
        (Item::TakeOver, "Take over", session.deck.seat() == Seat::Spectator),
        (Item::Continue, "Continue last game", earlier.is_some()),
        (Item::Restart, "Restart", true),
        (Item::Mode, "Mode", true),
        (
            Item::Inspector,
            if session.inspector.is_open() { "Close inspector" } else { "Inspector" },
            true,
        ),
        (Item::SaveReplay, "Save replay", true),
        (Item::Scores, "Scores", setup.mode().ranked_by() != Ranking::Unranked),
        (Item::Settings, "Settings", true),
        (Item::Launcher, "All games", true),
        (Item::Quit, "Quit", !IN_A_PAGE),
    ];
    let items: Vec<_> = items.into_iter().filter(|(.., applies)| *applies).collect();
    let plate = ui
        .area()
        .inset(Vec2::splat(10.0))
        .middle(vec2(700.0, 130.0 + 46.0 * items.len().max(9) as f32));
    ui.plate(plate, false);
    let mut area = plate.inset(vec2(30.0, 22.0));
    let top = area.cut_top(50.0);
    ui.text(top.left(), 34.0, accent, "PAUSED").bold();
    let about = format!("{} {}", setup.game().title(), setup.mode().name());
    ui.text(top.right() - Vec2::Y * 10.0, 16.0, TEXT, about).right();
    ui.text(top.right() + Vec2::Y * 12.0, 13.0, DIM, format!("seed {}", setup.seed())).right();
    area.cut_top(16.0);

    // A touch screen has no keys to list beside the buttons.
    let by_touch = devices.last_used() == Device::Touch;
    let list = area.cut_left(if by_touch { area.width() } else { 280.0 });
    area.cut_left(40.0);
    for (index, (item, label, _)) in items.iter().enumerate() {
        if !ui.button(list.cell(uvec2(1, items.len().max(9) as u32), 7.0, index), label) {
            continue;
        }
        match item {
            Item::Resume => screens.close(),
            Item::TakeOver => {
                session.take_over();
                screens.close();
            }
            Item::Continue => _ = requests.write_batch(earlier.cloned().map(Request::Continue)),
            Item::Restart => _ = requests.write(Request::Restart(setup.clone())),
            Item::Mode => screens.open_on(Screen::Modes, &setup),
            Item::Inspector => {
                session.inspector.toggle();
                // With time held, keys and gamepads can reach the inspector's widgets.
                if session.inspector.is_open() {
                    session.stay_held();
                }
                screens.close();
            }
            Item::SaveReplay => _ = requests.write(Request::SaveReplay),
            Item::Scores => screens.open_on(Screen::Scores, &setup),
            Item::Settings => screens.open_on(Screen::Settings, &setup),
            Item::Launcher => _ = requests.write(Request::Leave),
            Item::Quit => _ = exit.write(AppExit::Success),
        }
    }

    let own =
        controls_of(&setup, &settings.bindings, &devices).into_iter().map(|it| (it.key, it.does));
    let arcade =
        [REWIND, HOLD, STEP_ON, SLOWER, FASTER, INSPECT].into_iter().filter_map(|action| {
            Some((devices.best_label(settings.bindings.of(Owner::Arcade, action))?, action.label()))
        });
    let controls: Vec<_> = own.take(9).chain([(String::new(), "")]).chain(arcade).collect();
    let pitch = (area.height() / controls.len() as f32).min(30.0);
    for (key, does) in controls.into_iter().skip_while(|(key, _)| key.is_empty()) {
        let mut row = area.cut_top(pitch);
        ui.text(row.cut_left(120.0).right(), 16.0, TEXT, fitted(&key, 16.0, 120.0)).right().bold();
        ui.text(row.left() + Vec2::X * 18.0, 16.0, DIM, fitted(does, 16.0, row.width() - 18.0));
    }
}

//! Shares the window out, and draws the tabs, the badges and the Menu button.

use std::time::Duration;

use bevy::prelude::*;
use glass_host::{Seating, Seeding, controls::Owner, devices::Device};
use glass_kit::{
    Ranking, Setup,
    canvas::text_width,
    deck::{Motion, Seat},
    palette::ORANGE,
};

use super::{
    hints::{self, Learnt},
    results, timeline, waits,
};
use crate::{
    model::{notices::Notices, scores::Scores, screens::Screen, shortcuts::NEXT_TAB},
    session::{Ask, Playing, PlayingItem, Request},
    ui::{FINGER, Steering, Ui, fitted, layout::Cut},
    views::{
        inspector::{self, Inspector},
        parts::{
            controls::Keys,
            game::{bottom_row, show_game, touch_strip},
            names::titled,
        },
    },
};

const MOUSE_RESTS_AFTER: Duration = Duration::from_secs(3);

pub fn draw(
    mut hidden: Local<results::Hidden>,
    mut ui: ResMut<Ui>,
    mut inspector: ResMut<Inspector>,
    mut ask: Ask,
    playing: Single<Playing>,
    keys: Keys,
    learnt: Res<Learnt>,
    notices: Res<Notices>,
    scores: Res<Scores>,
    time: Res<Time<Real>>,
) {
    let ui = &mut *ui;
    let deck = playing.cabinet.deck();
    let setup = playing.cabinet.setup();
    ui.accent = setup.game().accent_pen();
    ui.is_by_touch = keys.devices.last_used == Device::Touch;
    let pointed = keys.devices.last_pointing().filter(|_| !ui.is_by_touch);
    ui.is_mouse_moving = pointed.is_some_and(|when| time.elapsed() < when + MOUSE_RESTS_AFTER);
    ui.steering =
        if playing.time.steers_widgets(deck) { Steering::Optional } else { Steering::Off };

    let mut area = ui.area();
    let has_timeline = inspector.is_open()
        || deck.seat() == Seat::Spectator
        || playing.time.is_held_by_choice(deck);
    let link = deck.link_status().filter(|_| deck.is_linked());
    let foot_height = link.map_or(timeline::height(ui), |_| inspector::rollbacks_height(ui));
    let foot = has_timeline.then(|| area.cut_bottom(foot_height));
    let plot = link.is_none().then(|| inspector::cut_plot(ui, &inspector, &mut area)).flatten();
    let panel = inspector.is_open().then(|| inspector::cut_panel(ui, &mut area));
    // A phone has no room for both, and its pause menu leads to the other modes.
    let is_cramped = ui.is_phone() && inspector.is_open();
    let has_tabs = !setup.tabs().is_empty() && !is_cramped;
    let tabs = has_tabs.then(|| area.cut_top(ui.target(34.0) + 12.0));
    let log = panel.and_then(|_| inspector::cut_log(ui, &inspector, &mut area, setup));

    // An upright picture has no free strip of its own for hints.
    let mut room = area;
    room.cut_bottom(if ui.is_upright() && !ui.is_by_touch { 34.0 } else { 0.0 });
    let stage = show_game(ui, &mut ask, &playing, room);
    if let Some(banner) = playing.view.frame().and_then(|frame| frame.canvas.last_banner()) {
        ui.announce(format_args!("{}. {}", banner.title, banner.lines.join(". ")));
    }
    inspector::draw_overlays(ui, &inspector, &playing, stage);
    if let Some(tabs) = tabs {
        draw_tabs(ui, &mut ask, setup, &keys, tabs);
    }
    if let Some((foot, link)) = foot.zip(link) {
        inspector::draw_rollbacks(ui, deck, link, foot);
    } else if let Some(foot) = foot {
        let track = timeline::draw(ui, &mut ask, &playing, foot);
        if let Some(plot) = plot {
            inspector::draw_plot(ui, &inspector, deck, plot, track);
        }
    }
    if let Some(log) = log {
        inspector::draw_log(ui, &mut inspector, deck, &keys.devices, log);
    }
    if let Some(panel) = panel {
        inspector::draw_panel(ui, &mut ask, &mut inspector, &playing, &keys.devices, panel);
    }

    let strip = touch_strip(ui, &playing, room).filter(|_| !playing.controls.pads().is_empty());
    let mut over_strip = area;
    over_strip.cut_bottom(strip.map_or(0.0, |strip| strip.height()));
    let mut row = bottom_row(over_strip);
    let menu = match strip {
        Some(mut strip) => strip.cut_bottom(FINGER + 12.0).middle(vec2(60.0, FINGER)),
        None => {
            let menu = row.cut_right(64.0);
            let height = if ui.is_by_touch { FINGER } else { ui.target(menu.height()) };
            Rect { min: menu.min.with_y(menu.max.y - height), ..menu }
        }
    };
    if !has_timeline {
        let room = Rect { max: area.max.with_y(row.min.y.min(menu.min.y)), ..area };
        results::draw(ui, &mut ask, &playing, scores.book(), &keys, &mut hidden, stage, room);
    }
    if (ui.is_by_touch || ui.is_mouse_moving) && ui.button(menu, "Menu") {
        ask.open(Screen::Pause);
    }
    draw_badges(ui, &playing, &mut row);
    ui.notice_row = Some(row);
    if notices.is_empty() {
        hints::draw(ui, &playing, &learnt, &keys, row);
    }
    waits::draw(ui, &mut ask, &playing, area);
}

fn draw_tabs(ui: &mut Ui, ask: &mut Ask, setup: &Setup, keys: &Keys, bar: Rect) {
    let modes = setup.tabs();
    let labels: Vec<_> = modes.iter().map(|tab| titled(tab.mode().name())).collect();
    let labels: Vec<_> = labels.iter().map(String::as_str).collect();
    let size = vec2(140.0 * labels.len() as f32, ui.target(34.0));
    let tabs = bar.inset(vec2(10.0, 0.0)).middle(size);
    if let Some(next) = keys.hint(Owner::Arcade, NEXT_TAB)
        && bar.max.x - tabs.max.x > 150.0
    {
        ui.hint(tabs.right() + Vec2::X * 18.0, 14.0, &next.key, "Next");
    }
    let present =
        modes.iter().position(|tab| tab.mode().name() == setup.mode().name()).unwrap_or(0);
    if let Some(index) = ui.tabs(tabs, "demo", &labels, present) {
        ask.game(Request::Play(modes[index].clone(), Seeding::Fresh));
    }
}

/// Each badge is cut from the left of `row`.
fn draw_badges(ui: &mut Ui, playing: &PlayingItem, row: &mut Rect) {
    let deck = playing.cabinet.deck();
    let is_ranked = playing.cabinet.setup().mode().ranked_by() != Ranking::Unranked;
    let mut badges = Vec::new();
    if deck.seat() == Seat::Spectator {
        badges.push("REPLAY".to_owned());
    } else if is_ranked && deck.is_practice() {
        badges.push("PRACTICE".to_owned());
    }
    if let Some(link) = deck.link_status().filter(|_| deck.is_linked()) {
        badges.push(
            link.ping.map_or("PING …".to_owned(), |it| format!("PING {:>3} ms", it.as_millis())),
        );
    } else if deck.seat() == Seat::Player && Seating::people(deck).is_empty() {
        badges.push("AUTOPILOT".to_owned());
    }
    if deck.speed() != 1.0 {
        badges.push(timeline::speed(deck.speed()));
    }
    if playing.time.is_rewinding() {
        badges.push("◀◀".to_owned());
    }
    if !deck.waiting().is_empty() && deck.motion() != Motion::Running {
        badges.push(format!("NEXT: {}", deck.waiting().join(", ")));
    }
    for badge in badges {
        let badge = fitted(&badge, 13.0, (row.width() - 22.0).min(260.0));
        let area = row.cut_left(text_width(&badge, 13.0) + 22.0).inset(vec2(3.0, 3.0));
        ui.frame(area, 5.0, ORANGE.width(1.0).glow(0.0));
        ui.text(area.center(), 13.0, ORANGE, badge).centred().bold();
    }
}

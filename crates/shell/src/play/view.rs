//! The play screen: the game, letterboxed, with tabs, inspector, timeline and hints round it.

use std::time::Duration;

use bevy::prelude::*;
use glass_kit::{
    Setup,
    canvas::{Canvas, Placement, text_width},
    deck::{Motion, Seat},
    palette::{DIM, FAINT, GLASS, NIGHT, ORANGE, TEXT},
};

use super::{Request, Seeding, Session, hints, timeline};
use crate::{
    engine::TITLE,
    input::{Device, Devices},
    inspector,
    screens::{Screen, Screens, titled},
    settings::{
        Settings,
        bindings::{Bindings, Owner},
    },
    shortcuts::NEXT_TAB,
    ui::{Steering, Ui, layout::Cut},
};

const TAB_BAR: f32 = 46.0;
const HINT_ROW: f32 = 34.0;
/// The menu's button stays this long after the mouse has moved.
const MENU_BUTTON: Duration = Duration::from_secs(3);

pub fn draw(
    mut session: ResMut<Session>,
    mut ui: ResMut<Ui>,
    mut screens: ResMut<Screens>,
    mut requests: MessageWriter<Request>,
    settings: Res<Settings>,
    devices: Res<Devices>,
    time: Res<Time<Real>>,
) {
    let (session, ui) = (&mut *session, &mut *ui);
    let held = session.deck.motion() == Motion::Held;
    ui.accent = session.setup().game().accent_pen();
    ui.steering = if held && session.rewind.is_none() { Steering::Optional } else { Steering::Off };

    let mut area = ui.area();
    let has_room = session.inspector.is_open() || session.deck.seat() == Seat::Spectator;
    let mut foot = area.clone().cut_bottom(timeline::HEIGHT);
    if has_room {
        foot = area.cut_bottom(timeline::HEIGHT);
    }
    let panel = session.inspector.is_open().then(|| area.cut_right(inspector::WIDTH));
    let tabs = session.setup().game().is_tabbed().then(|| area.cut_top(TAB_BAR));
    let screen = session.setup().mode().screen_size();
    let spare = area.height() - area.width() * screen.y / screen.x;
    let log = panel.map(|_| area.cut_bottom(spare.clamp(110.0, 320.0)));

    (session.arena, session.stage) = (area, Placement::fit(screen, area));
    session.draw_game(ui, &settings, &devices);
    if let Some(tabs) = tabs {
        requests.write_batch(draw_tabs(ui, session, tabs, &settings.bindings, &devices));
    }
    if has_room || held {
        timeline::draw(ui, session, foot);
    }
    if let Some((panel, log)) = panel.zip(log) {
        requests.write_batch(inspector::draw(ui, session, panel, log));
    }

    if held && !has_room {
        area.cut_bottom(timeline::HEIGHT);
    }
    let mut row = area.cut_bottom(HINT_ROW).inset(vec2(8.0, 3.0));
    let by_touch = devices.last_used() == Device::Touch;
    let menu = row.cut_right(if by_touch { 84.0 } else { 64.0 });
    let pointing = devices.last_pointing().is_some_and(|when| time.elapsed() < when + MENU_BUTTON);
    if (by_touch || pointing) && ui.button(menu.inflate(if by_touch { 3.0 } else { 0.0 }), "Menu") {
        screens.open(Screen::Pause);
    }
    draw_badges(ui, session, &mut row);
    hints::draw(ui, session, row, &settings.bindings, &devices);
    if by_touch {
        session.draw_pads(ui);
    }
    draw_waits(ui, session);
}

/// The game as it stands, dimmed, for a menu to go over.
pub fn draw_behind_menu(
    ui: &mut Ui,
    session: &mut Session,
    settings: &Settings,
    devices: &Devices,
) {
    let window = ui.area();
    (session.arena, session.stage) =
        (window, Placement::fit(session.setup().mode().screen_size(), window));
    session.draw_game(ui, settings, devices);
    ui.panel(window.inflate(2.0), 0.0, NIGHT.fade(0.8));
}

/// Tells a canvas what the player presses for each action.
pub fn name_controls(canvas: &mut Canvas, setup: &Setup, bindings: &Bindings, devices: &Devices) {
    for action in setup.game().all_actions().iter().filter(|_| devices.last_used() != Device::Touch)
    {
        if let Some(name) = devices.best_label(bindings.of(Owner::Game(setup.game()), *action)) {
            canvas.name_control(*action, name);
        }
    }
}

impl Session {
    fn draw_game(&mut self, ui: &mut Ui, settings: &Settings, devices: &Devices) {
        let blank = Canvas::new(self.setup().mode().screen_size(), self.field());
        let mut named = blank.clone();
        name_controls(&mut named, self.setup(), &settings.bindings, devices);
        let was_blank = self.frame.is_none();
        self.frame = self.deck.frame(named).or(self.frame.take());
        let Some(frame) = self.frame.clone() else { return };
        if was_blank {
            let controls = hints::controls_of(self.setup(), &settings.bindings, devices);
            let controls: Vec<_> = controls.iter().map(|it| [&it.key, it.does].join(" ")).collect();
            debug!("first picture; controls: {}", controls.join(", "));
        }

        let screen = self.stage.apply_rect(Rect::from_corners(Vec2::ZERO, blank.size()));
        let running = self.deck.motion() == Motion::Running;
        let shake = if running && !settings.reduced_shake { frame.shake } else { Vec2::ZERO };
        let flash = frame.flash.filter(|_| running && !settings.reduced_flashing);
        ui.show(frame, self.stage.around(Placement::new(shake, 1.0)), screen, self.deck.lag());
        if self.inspector.is_open() && self.deck.is_in_step() {
            ui.show_canvas(self.inspector.over_the_game(&mut self.deck, blank), self.stage, screen);
        }
        if let Some(flash) = flash {
            ui.panel(screen, 0.0, flash);
        }
        if screen.size() != ui.area().size() {
            ui.frame(screen.inflate(1.0), 0.0, FAINT.fade(0.7));
        }
        if let Some(pointer) =
            self.hands.pointer.filter(|_| self.hands.aimed && self.camera.is_some())
        {
            ui.ring(self.stage.apply(pointer), 14.0, TEXT.width(1.2));
        }
    }

    pub(super) fn tab_index(&self) -> usize {
        let modes = self.setup().game().modes();
        modes.iter().position(|mode| mode.name() == self.setup().mode().name()).unwrap_or(0)
    }

    pub(super) fn tab(&self, index: usize) -> Request {
        let mut setups: Vec<_> = Setup::each_mode(self.setup().game()).collect();
        Request::Play(setups.swap_remove(index % setups.len()), Seeding::Fresh)
    }
}

fn draw_tabs(
    ui: &mut Ui,
    session: &Session,
    bar: Rect,
    bindings: &Bindings,
    devices: &Devices,
) -> Option<Request> {
    let labels: Vec<_> =
        session.setup().game().modes().iter().map(|mode| titled(mode.name())).collect();
    let labels: Vec<_> = labels.iter().map(String::as_str).collect();
    let tabs = bar.inset(vec2(10.0, 0.0)).middle(vec2(140.0 * labels.len() as f32, 34.0));
    if let Some(key) = devices.best_label(bindings.of(Owner::Arcade, NEXT_TAB))
        && bar.max.x - tabs.max.x > 150.0
    {
        ui.hint(tabs.right() + Vec2::X * 18.0, 14.0, 1.0, &key, "Next");
    }
    ui.tabs(tabs, "demo", &labels, session.tab_index()).map(|index| session.tab(index))
}

fn draw_badges(ui: &mut Ui, session: &Session, row: &mut Rect) {
    let deck = &session.deck;
    let ranked = session.setup().mode().ranked_by() != glass_kit::Ranking::Unranked;
    let badges = [
        (deck.seat() == Seat::Spectator).then(|| "REPLAY".to_owned()),
        (deck.seat() == Seat::Player && ranked && deck.is_practice())
            .then(|| "PRACTICE".to_owned()),
        (deck.speed() != 1.0).then(|| timeline::speed(deck.speed())),
        session.rewind.as_ref().map(|_| "◀◀".to_owned()),
    ];
    for badge in badges.into_iter().flatten() {
        let area = row.cut_left(text_width(&badge, 13.0) + 22.0).inset(vec2(3.0, 3.0));
        ui.frame(area, 5.0, ORANGE.width(1.0).glow(0.0));
        ui.text(area.center(), 13.0, ORANGE, badge).centred().bold();
    }
}

/// The number on show while time is about to start: 3, 2 or 1.
pub fn countdown(motion: Motion) -> Option<u32> {
    let Motion::Counting(left) = motion else { return None };
    Some((left.as_millis() as u32).div_ceil(500).max(1))
}

/// The progress of a slow set-up or seek, or else the countdown.
fn draw_waits(ui: &mut Ui, session: &mut Session) {
    let (middle, accent) = (session.arena.center(), ui.accent);
    if let Some(progress) = session.deck.progress().filter(|_| session.is_slow()) {
        let seeking = session.is_seeking_slowly();
        let plate = Rect::from_center_size(middle, vec2(420.0, if seeking { 140.0 } else { 96.0 }));
        ui.plate(plate, false);
        let mut inside = plate.inset(vec2(24.0, 14.0));
        let heading = inside.cut_top(40.0);
        ui.text(heading.left(), 18.0, TEXT, if seeking { "Seeking" } else { "Setting up" });
        ui.text(heading.right(), 18.0, DIM, format!("{:.0}%", 100.0 * progress)).right();
        let bar = inside.cut_top(22.0);
        ui.line(bar.left(), bar.right(), FAINT.width(6.0));
        ui.line(bar.left(), bar.left().lerp(bar.right(), progress), accent.width(6.0));
        if seeking && ui.button(inside.middle(vec2(120.0, 34.0)), "Cancel") {
            session.give_up_seek();
        }
    } else if let Some(count) = countdown(session.deck.motion()) {
        let at = middle - Vec2::Y * session.arena.height() * 0.22;
        ui.disc(at, 46.0, GLASS.fade(0.85));
        ui.ring(at, 46.0, accent.glow(12.0));
        ui.text(at, 56.0, accent, count).centred().bold();
    }
}

pub fn title_window(session: Option<Res<Session>>, mut window: Single<&mut Window>) {
    let title =
        session.map_or(TITLE.into(), |it| format!("{} · {TITLE}", it.setup().game().title()));
    if window.title != title {
        window.title = title;
    }
}

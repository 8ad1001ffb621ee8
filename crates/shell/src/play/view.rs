//! The play screen: the game, letterboxed, with tabs, inspector, timeline and hints round it.

use std::time::Duration;

use bevy::prelude::*;
use glass_kit::{
    Control::Mouse,
    Setup,
    canvas::{Canvas, Placement, text_width},
    deck::{Motion, Seat},
    palette::{FAINT, NIGHT, ORANGE, TEXT},
};

use super::{Request, Session, hints, timeline, waits};
use crate::{
    engine::TITLE,
    input::{Device, Devices},
    inspector,
    notices::Notices,
    scores::Seeding,
    screens::{Screen, Screens, titled},
    settings::{
        Settings,
        bindings::{Bindings, Owner},
    },
    shortcuts::NEXT_TAB,
    ui::{Steering, Ui, fitted, layout::Cut},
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
    notices: Res<Notices>,
    time: Res<Time<Real>>,
) {
    let (session, ui) = (&mut *session, &mut *ui);
    ui.accent = session.setup().game().accent_pen();
    ui.steering = if session.steers_widgets() { Steering::Optional } else { Steering::Off };

    let mut area = ui.area();
    let has_timeline = session.inspector.is_open()
        || session.deck.seat() == Seat::Spectator
        || session.is_held_by_choice();
    let foot = has_timeline.then(|| area.cut_bottom(timeline::HEIGHT));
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
    if let Some(foot) = foot {
        timeline::draw(ui, session, foot);
    }
    if let Some((panel, log)) = panel.zip(log) {
        requests.write_batch(inspector::draw(ui, session, panel, log));
    }

    let mut row = bottom_row(area);
    let by_touch = devices.last_used() == Device::Touch;
    let menu = row.cut_right(if by_touch { 84.0 } else { 64.0 });
    let pointing = devices.last_pointing().is_some_and(|when| time.elapsed() < when + MENU_BUTTON);
    if (by_touch || pointing) && ui.button(menu.inflate(if by_touch { 3.0 } else { 0.0 }), "Menu") {
        screens.open(Screen::Pause);
    }
    draw_badges(ui, session, &mut row);
    ui.notice_row = Some(row);
    if notices.is_empty() {
        hints::draw(ui, session, row, &settings.bindings, &devices);
    }
    session.pads_shown.clear();
    if by_touch {
        session.draw_pads(ui);
    }
    waits::draw(ui, session);
}

/// The strip that games leave free, for hints and notices.
pub fn bottom_row(mut area: Rect) -> Rect {
    area.cut_bottom(HINT_ROW).inset(vec2(8.0, 3.0))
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
    for action in setup.game().all_actions() {
        let controls = bindings.of(Owner::Game(setup.game()), *action);
        // On a touch screen the other actions have buttons, which bear their labels.
        let is_a_tap =
            devices.last_used() == Device::Touch && controls.contains(&Mouse(MouseButton::Left));
        if let Some(name) = devices.best_label(controls).or(is_a_tap.then(|| "Tap".to_owned())) {
            canvas.name_control(*action, name);
        }
    }
}

impl Session {
    fn draw_game(&mut self, ui: &mut Ui, settings: &Settings, devices: &Devices) {
        let blank = Canvas::new(self.setup().mode().screen_size(), self.field());
        let mut named = blank.clone();
        name_controls(&mut named, self.setup(), &settings.bindings, devices);
        if self.deck.seat() == Seat::Spectator {
            named.name_no_controls();
        }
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
        ui.hint(tabs.right() + Vec2::X * 18.0, 14.0, &key, "Next");
    }
    ui.tabs(tabs, "demo", &labels, session.tab_index()).map(|index| session.tab(index))
}

fn draw_badges(ui: &mut Ui, session: &Session, row: &mut Rect) {
    let deck = &session.deck;
    let ranked = session.setup().mode().ranked_by() != glass_kit::Ranking::Unranked;
    let waiting = Some(deck.waiting().join(", "))
        .filter(|waiting| !waiting.is_empty() && deck.motion() != Motion::Running);
    let badges = [
        (deck.seat() == Seat::Spectator).then(|| "REPLAY".to_owned()),
        (deck.seat() == Seat::Player && ranked && deck.is_practice())
            .then(|| "PRACTICE".to_owned()),
        (deck.speed() != 1.0).then(|| timeline::speed(deck.speed())),
        session.rewind.as_ref().map(|_| "◀◀".to_owned()),
        waiting.map(|waiting| fitted(&format!("NEXT: {waiting}"), 13.0, 260.0)),
    ];
    for badge in badges.into_iter().flatten() {
        let area = row.cut_left(text_width(&badge, 13.0) + 22.0).inset(vec2(3.0, 3.0));
        ui.frame(area, 5.0, ORANGE.width(1.0).glow(0.0));
        ui.text(area.center(), 13.0, ORANGE, badge).centred().bold();
    }
}

pub fn title_window(session: Option<Res<Session>>, mut window: Single<&mut Window>) {
    let title =
        session.map_or(TITLE.into(), |it| format!("{} · {TITLE}", it.setup().game().title()));
    if window.title != title {
        window.title = title;
    }
}

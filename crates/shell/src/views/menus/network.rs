//! A game over the network: where to host or whom to join, the wait, and the end.

use bevy::prelude::*;
use glass_host::{Order, Seeding, devices::Devices};
use glass_kit::{
    deck::{LinkEnd, LinkState},
    palette::{DIM, NIGHT, ORANGE, TEXT},
};

use crate::{
    model::{
        screens::{Screen, showing},
        step::Step,
    },
    session::{Ask, Awaited, Gathering, MeetRequest, Meeting, Playing, Request},
    ui::{
        Steering, Ui,
        layout::Cut,
        panel::{Keypad, Typing},
    },
    views::parts::{game::show_game, names::titled},
};

const USUAL_PORT: &str = "7777";
const LONGEST_ADDRESS: usize = 260;
const MOST_ADDRESSES_SHOWN: usize = 3;
const NOT_PRIVATE: &str = "The link is not encrypted. Between two homes, the host's router must \
    pass that UDP port on.";

pub fn plugin(app: &mut App) {
    let menus = (
        ask_where.run_if(showing(Screen::HostingPort).or_else(showing(Screen::HostsAddress))),
        draw_lobby.run_if(showing(Screen::Lobby)),
        draw_parting.run_if(showing(Screen::Parted)),
    );
    app.add_systems(Update, menus.in_set(Step::Screen));
}

/// What is being typed, and what was last entered for hosting and for joining.
#[derive(Default)]
struct Draft {
    typing: Option<Typing>,
    port: Option<String>,
    address: String,
    has_asked: bool,
}

fn ask_where(
    mut draft: Local<Draft>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    mut requests: MessageWriter<MeetRequest>,
    meeting: Res<Meeting>,
    devices: Res<Devices>,
) {
    let ui = &mut *ui;
    let Draft { typing, port, address, has_asked } = &mut *draft;
    let port = port.get_or_insert_with(|| USUAL_PORT.to_owned());
    let is_hosting = ui.screen() == Screen::HostingPort;
    let (heading, label, entered, help) = if is_hosting {
        ("Host a game", "Port", port, "The port to listen on. This one will usually do.")
    } else {
        (
            "Join a game",
            "Address",
            address,
            "What the host's screen shows, such as 192.168.1.20:7777.",
        )
    };
    if ui.is_new_screen() {
        *typing = None;
        *has_asked = false;
    }
    let typing =
        typing.get_or_insert_with(|| Typing::new(entered, LONGEST_ADDRESS, Keypad::Address, help));
    typing.complaint = meeting.trouble.as_deref().filter(|_| *has_asked).map(sentence);

    let (mut area, back) = ui.page(heading);
    ui.footnote(&mut area, NOT_PRIVATE);
    let area = area.middle(vec2(620.0, if ui.is_phone() { area.height() } else { 400.0 }));
    if let Some(text) = typing.show(ui, area, label, &devices) {
        entered.clone_from(&text);
        requests.write(if is_hosting { MeetRequest::Host(text) } else { MeetRequest::Join(text) });
        *has_asked = true;
    } else if back {
        ask.close();
    }
}

fn draw_lobby(
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    meeting: Res<Meeting>,
    gathering: Res<Gathering>,
    time: Res<Time<Real>>,
) {
    let ui = &mut *ui;
    let setup = &gathering.setup;
    let accent = setup.game().accent_pen();
    ui.accent = accent;
    let (mut area, back) = ui.page(setup.game().title());
    ui.footnote(&mut area, NOT_PRIVATE);
    let mut area = area.middle(vec2(720.0, 420.0));
    let gap = if ui.is_phone() { 6.0 } else { 26.0 };

    let (heading, line, addresses) = match &meeting.awaited {
        _ if !meeting.is_waiting() => ("No game", String::new(), &[][..]),
        Some(Awaited::Guest(addresses)) => {
            let mode = titled(setup.mode().name());
            ("Waiting for a guest", format!("To play {mode} with you, they join"), &addresses[..])
        }
        Some(Awaited::Host(host)) => {
            ("Calling the host", "at".to_owned(), std::slice::from_ref(host))
        }
        None => return ask.close(),
    };
    if meeting.is_waiting() && !ui.is_phone() {
        let middle = area.cut_top(90.0).center();
        let through = time.elapsed_secs().fract();
        ui.ring(middle, 8.0 + 34.0 * through, accent.fade(1.0 - through));
        ui.disc(middle, 7.0, accent);
    }
    ui.text(area.cut_top(44.0).center(), 28.0, TEXT, heading).centred().bold();
    area.cut_top(gap);
    ui.centred_lines(&mut area, 17.0, DIM, &line);
    for address in addresses.iter().take(MOST_ADDRESSES_SHOWN) {
        let is_aside = address.ip().is_loopback() && addresses.len() > 1;
        if is_aside {
            ui.centred_lines(&mut area, 15.0, DIM, &format!("or, on this machine, {address}"));
        } else {
            let size = ui.shrunk(&address.to_string(), 34.0, area.width());
            ui.text(area.cut_top(1.5 * size).center(), size, accent, address).centred().bold();
        }
    }
    area.cut_top(gap);
    if let Some(trouble) = &meeting.trouble {
        let text = if meeting.is_waiting() {
            format!("Somebody was turned away: {trouble}.")
        } else {
            sentence(trouble)
        };
        ui.centred_lines(&mut area, 17.0, ORANGE.glow(0.0), &text);
    }
    if back {
        ask.close();
    }
}

fn draw_parting(mut ui: ResMut<Ui>, mut ask: Ask, playing: Single<Playing>) {
    let ui = &mut *ui;
    let setup = playing.cabinet.setup();
    let state = playing.cabinet.deck().link_status().map(|status| &status.state);
    let Some(LinkState::Ended(end)) = state else { return ask.close() };
    let window = ui.area();
    show_game(ui, &mut ask, &playing, window);
    ui.panel(window.inflate(2.0), 0.0, NIGHT.fade(0.8));
    let accent = setup.game().accent_pen();
    ui.accent = accent;

    let mut room = window.inset(Vec2::splat(8.0));
    ui.notice_row = Some(room.cut_bottom(34.0));
    let plate = room.middle(vec2(640.0, 290.0));
    ui.plate(plate, false);
    let mut area = plate.inset(Vec2::splat(16.0));
    ui.text(area.cut_row(50.0).center(), 28.0, accent, "THE GAME HAS ENDED").centred().bold();
    let row = area.cut_bottom(ui.target(48.0));
    let kept = match end {
        LinkEnd::Differs { .. } => "Two replays are saved: one with each side's checksum.",
        _ => "Its replay is in your library.",
    };
    ui.centred_lines(&mut area, 17.0, TEXT.glow(0.0), &sentence(&end.to_string()));
    area.cut_top(10.0);
    if playing.cabinet.deck().end() > 0 {
        ui.centred_lines(&mut area, 15.0, DIM, kept);
    }
    let cell = |index| row.cell(uvec2(3, 1), 6.0, index);
    // Nothing has the focus at first, since the player is still pressing the game's keys.
    ui.steering = Steering::Optional;
    if ui.button(cell(0), "Another game") {
        ask.game(Request::Gather(setup.clone(), Seeding::Fresh));
    }
    if ui.button(cell(1), "Watch it") {
        ask.close();
        ask.order(&playing, Order::Resume);
    }
    if ui.button(cell(2), "All games") {
        ask.game(Request::Leave);
    }
}

/// An error's message with a capital and a full stop.
fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

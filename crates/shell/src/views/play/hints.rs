//! The controls, on screen until they are first used.

use std::time::Duration;

use bevy::prelude::*;
use glass_host::{
    Seating,
    controls::{AIM, Owner, ROAM, ZOOM_IN},
    devices::Device,
};
use glass_kit::{
    Action, Player,
    deck::{Motion, Seat},
};

use crate::{
    model::shortcuts::{INSPECT, MENU, REWIND},
    session::{Playing, PlayingItem, SWAP_KEYS, ShortcutPressed, is_offered},
    ui::{Ui, layout::Cut},
    views::parts::controls::{Hint, Keys},
};

/// The arcade's own hints go after this long, used or not.
const ARCADE_HINTS: Duration = Duration::from_secs(25);
const SIZE: f32 = 14.0;

/// It stands for the pause menu's controls, which are no action's.
const PAUSE: Action = Action::new("pause menu", "Menu", &MENU);

/// What the player has shown that they know of one game. It outlasts a change of mode.
#[derive(Resource, Default)]
pub struct Learnt {
    game: Option<&'static str>,
    actions: Vec<Action>,
    played_for: Duration,
}

impl Learnt {
    fn covers(&self, hint: &Hint) -> bool {
        let alike = if ROAM[..4].contains(&hint.action) {
            &ROAM[..4]
        } else if hint.action == ZOOM_IN {
            &ROAM[4..]
        } else {
            &[hint.action]
        };
        alike.iter().any(|action| self.actions.contains(action))
    }
}

pub fn learn(
    mut learnt: ResMut<Learnt>,
    mut shortcuts: MessageReader<ShortcutPressed>,
    playing: Option<Single<Playing>>,
    time: Res<Time<Real>>,
) {
    let game = playing.as_ref().map(|playing| playing.cabinet.setup().game().name());
    if learnt.game != game {
        *learnt = Learnt { game, ..default() };
    }
    let Some(playing) = playing else { return };
    let shortcuts = shortcuts.read().map(|pressed| &pressed.0);
    let used = Player::BOTH.into_iter().flat_map(|player| playing.controls.used(player));
    for action in used.chain(shortcuts) {
        if !learnt.actions.contains(action) {
            learnt.actions.push(*action);
        }
    }
    if playing.cabinet.deck().motion() == Motion::Running {
        learnt.played_for += time.delta();
    }
}

/// With `RUST_LOG=glass_shell=debug`, says when each run is first to be seen.
pub fn log_controls(
    mut logged: Local<Option<(Entity, u32)>>,
    playing: Single<Playing>,
    keys: Keys,
) {
    let run = Some(playing.run());
    if *logged != run && playing.cabinet.deck().is_in_step() {
        *logged = run;
        let hints = keys.of_mode(playing.cabinet.setup());
        let controls: Vec<_> = hints.iter().map(|hint| [&hint.key, hint.does].join(" ")).collect();
        debug!("first picture; controls: {}", controls.join(", "));
    }
}

pub fn draw(ui: &mut Ui, playing: &PlayingItem, learnt: &Learnt, keys: &Keys, row: Rect) {
    if keys.devices.last_used == Device::Touch {
        return;
    }
    let deck = playing.cabinet.deck();
    if Seating::people(deck).len() == 2 && !playing.time.is_held_by_choice(deck) {
        return draw_for_two(ui, playing, keys, row);
    }
    let mut hints = of_the_game(playing, keys);
    if learnt.played_for < ARCADE_HINTS {
        hints.extend(keys.hint(Owner::Arcade, REWIND).filter(|_| is_offered(REWIND, deck)));
        hints.extend(keys.hint(Owner::Arcade, INSPECT));
        if let Some(key) = keys.devices.best_label(&MENU) {
            hints.push(Hint { action: PAUSE, key, does: PAUSE.label() });
        }
    }
    hints.retain(|hint| !learnt.covers(hint));

    if playing.time.is_held_by_choice(deck)
        && deck.seat() == Seat::Player
        && let Some(key) = keys.devices.best_label(&[SWAP_KEYS])
    {
        let does = if playing.time.steers_widgets(deck) {
            "Keys to the game"
        } else {
            "Keys to the panels"
        };
        hints.push(Hint { action: PAUSE, key, does });
    }

    // Where they cannot all be read, the later ones wait until the first have been used.
    while ui.is_phone() && width(&hints, 12.5) > row.width() && !hints.is_empty() {
        hints.pop();
    }
    draw_row(ui, &hints, row);
}

/// Each has their own under their side of the screen.
fn draw_for_two(ui: &mut Ui, playing: &PlayingItem, keys: &Keys, row: Rect) {
    for player in Player::BOTH {
        let half = row.cell(uvec2(2, 1), 30.0, player as usize);
        let mut hints = keys.of_seat(player, playing);
        hints.retain(|hint| !playing.controls.used(player).contains(&hint.action));
        while width(&hints, 12.0) > half.width() && !hints.is_empty() {
            hints.pop();
        }
        draw_row(ui, &hints, half);
    }
}

fn draw_row(ui: &mut Ui, hints: &[Hint], row: Rect) {
    let size = (SIZE * row.width() / width(hints, SIZE).max(1.0)).min(SIZE);
    let mut left = row.center() - Vec2::X * (width(hints, size) - 1.4 * size) / 2.0;
    for hint in hints {
        left.x += ui.hint(left, size, &hint.key, hint.does);
    }
}

fn width(hints: &[Hint], size: f32) -> f32 {
    hints.iter().map(|hint| Ui::hint_width(size, &hint.key, hint.does)).sum()
}

/// The game's own controls and its camera's, but for those that it has a button for.
fn of_the_game(playing: &PlayingItem, keys: &Keys) -> Vec<Hint> {
    let mut hints = Vec::new();
    if Seating::people(playing.cabinet.deck()).len() == 1 {
        hints = keys.of_mode(playing.cabinet.setup());
        if let Some(frame) = playing.view.frame() {
            hints.retain(|hint| !frame.canvas.has_button(hint.action));
        }
        if playing.controls.has_pointed() {
            hints.retain(|hint| hint.action != AIM[0]);
        }
    }
    if playing.view.has_camera() {
        let as_wasd = [ROAM[2], ROAM[0], ROAM[3], ROAM[1]];
        let stick = Hint { action: ROAM[0], key: "Right stick".into(), does: "Pan" };
        hints.push(keys.joint(&as_wasd, "Pan").unwrap_or(stick));
        if let Some(mut zoom) = keys.joint(&ROAM[4..], "Zoom") {
            if keys.devices.last_used == Device::Keyboard {
                zoom.key.insert_str(0, "Wheel or ");
            }
            hints.push(zoom);
        }
    }
    hints
}

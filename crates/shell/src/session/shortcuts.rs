//! Takes the arcade's own controls out of the input, before the game's cabinet hears the rest.

use bevy::{input::touch::TouchPhase, prelude::*};
use glass_host::{
    Cabinet, CabinetCommand, Order, Seating, Seeding,
    controls::{Bindings, Owner},
    devices::{Devices, InputEvent},
};
use glass_kit::{
    Action,
    Control::{self, Key, Mouse, Pad},
    Setup,
    deck::{Deck, Seat},
};

use super::{
    requests::Request,
    time::{self, KeysFor, TimeControls},
};
use crate::{
    model::{
        screens::{Screen, Screens},
        shortcuts::{
            ALWAYS, CLIP, HOLD, INSPECT, INSPECTOR_PAGE, MENU, NEXT_TAB, PICTURE, PREVIOUS_TAB,
            RESTART, TABS,
        },
    },
    ui::{Steering, Ui, works_widgets},
};

/// While time is held, it hands the arrow keys from the game to the widgets and back.
pub const SWAP_KEYS: Control = Key(KeyCode::Tab);

/// For the views, which answer those that are theirs and drop the hints of all.
#[derive(Message)]
pub struct ShortcutPressed(pub Action);

/// Whose an event is.
enum Use {
    Game,
    Widgets,
    PauseMenu,
    CancelSeek,
    SwapKeys,
    Shortcut(Control, Action),
}

pub fn take(
    played: Single<(Entity, &Cabinet, &Seating, &mut TimeControls)>,
    mut devices: ResMut<Devices>,
    mut screens: ResMut<Screens>,
    mut orders: MessageWriter<CabinetCommand>,
    mut requests: MessageWriter<Request>,
    mut pressed: MessageWriter<ShortcutPressed>,
    bindings: Res<Bindings>,
    ui: Res<Ui>,
) {
    // The presses of a frame in which a menu was still on show were the menu's.
    if ui.screen() != Screen::Play {
        return;
    }
    let (entity, cabinet, seating, mut controls) = played.into_inner();
    let deck = cabinet.deck();
    for (index, event) in devices.events().to_vec().into_iter().enumerate() {
        match event {
            InputEvent::Up(control) => controls.held.retain(|(held, _)| *held != control),
            InputEvent::Down(Mouse(MouseButton::Left)) => controls.keys_for = KeysFor::Game,
            _ => {}
        }
        match use_of(&event, devices.cursor(), deck, seating, &controls, &bindings, &ui) {
            Use::Game => continue,
            Use::Widgets => {}
            Use::PauseMenu => {
                screens.open(Screen::Pause);
                // What follows is for the menu. A click that is under way must not be finished.
                for later in index..devices.events().len() {
                    devices.claim(later);
                }
                return;
            }
            Use::CancelSeek => _ = requests.write(Request::CancelSeek),
            Use::SwapKeys if controls.steers_widgets(deck) => controls.keys_for = KeysFor::Game,
            Use::SwapKeys => controls.keys_for = KeysFor::Widgets,
            Use::Shortcut(control, shortcut) => {
                controls.held.push((control, shortcut));
                // A gamepad has no buttons for stepping, so it needs the timeline's.
                if shortcut == HOLD && matches!(control, Pad(_)) {
                    controls.keys_for = KeysFor::Widgets;
                }
                orders.write_batch(
                    time::orders_for(shortcut, deck).into_iter().map(|it| Order::to(it, entity)),
                );
                requests.write_batch(request_for(shortcut, cabinet.setup()));
                pressed.write(ShortcutPressed(shortcut));
            }
        }
        devices.claim(index);
    }
}

fn use_of(
    event: &InputEvent,
    cursor: Option<Vec2>,
    deck: &Deck,
    seating: &Seating,
    time: &TimeControls,
    bindings: &Bindings,
    ui: &Ui,
) -> Use {
    let control = match *event {
        // A pause could not stop it, and would only hide it.
        InputEvent::Interrupted if deck.is_linked() => return Use::Game,
        InputEvent::OnPad { button, is_down: true, .. }
            if ui.is_navigable() && works_widgets(Pad(button)) =>
        {
            return Use::Widgets;
        }
        // A scene plays on while its file is changed in another window.
        // In a page, a field that is typed in takes the focus from the game.
        InputEvent::Interrupted if !ui.is_editor && ui.steering != Steering::Typing => {
            return Use::PauseMenu;
        }
        InputEvent::Touch(_, TouchPhase::Started, at) if ui.covers(at) => return Use::Widgets,
        InputEvent::Down(control) => control,
        _ => return Use::Game,
    };
    let tabs = if deck.simulation().setup().tabs().is_empty() { &[] } else { TABS };
    let shortcut = bindings.done_by(Owner::Arcade, &[ALWAYS, tabs].concat(), control);
    let shortcut = shortcut.into_iter().find(|shortcut| is_offered(*shortcut, deck));
    let shortcut = shortcut.map(|shortcut| Use::Shortcut(control, shortcut));
    if (ui.is_editor || ui.steering == Steering::Typing) && is_the_editors(control, ui) {
        Use::Widgets
    } else if MENU.contains(&control) {
        if time.is_seeking_slowly(deck) { Use::CancelSeek } else { Use::PauseMenu }
    } else if control == Mouse(MouseButton::Left) && cursor.is_some_and(|at| ui.covers(at)) {
        Use::Widgets
    } else if ui.is_navigable() && works_widgets(control) {
        shortcut.unwrap_or(Use::Widgets)
    } else if !seating.actions_of(control, None, deck, bindings).is_empty() {
        Use::Game
    } else if control == SWAP_KEYS && time.is_held_by_choice(deck) && deck.seat() == Seat::Player {
        Use::SwapKeys
    } else {
        shortcut.unwrap_or(Use::Game)
    }
}

/// Whether one of the arcade's shortcuts does anything in this game.
pub fn is_offered(shortcut: Action, deck: &Deck) -> bool {
    if deck.is_linked() {
        return [INSPECT, INSPECTOR_PAGE, PICTURE, CLIP].contains(&shortcut);
    }
    // Its key lies among the left player's, and a slip must not end the match.
    shortcut != RESTART || Seating::people(deck).len() < 2
}

fn is_the_editors(control: Control, ui: &Ui) -> bool {
    match control {
        Mouse(_) => false,
        _ if ui.steering == Steering::Typing => true,
        Key(KeyCode::Escape) => ui.keeps_escape,
        Key(KeyCode::Space) => ui.is_navigable(),
        _ => control == SWAP_KEYS,
    }
}

fn request_for(shortcut: Action, setup: &Setup) -> Option<Request> {
    match shortcut {
        it if it == RESTART => return Some(Request::Restart(setup.clone())),
        it if it == PICTURE => return Some(Request::SavePicture),
        it if it == CLIP => return Some(Request::SaveClip),
        _ => {}
    }
    // The tabs form a ring.
    let tabs = setup.tabs();
    let present = tabs.iter().position(|tab| tab.mode().name() == setup.mode().name())?;
    let next = match shortcut {
        it if it == NEXT_TAB => present + 1,
        it if it == PREVIOUS_TAB => present + tabs.len() - 1,
        _ => return None,
    };
    Some(Request::Play(tabs[next % tabs.len()].clone(), Seeding::Fresh))
}

//! Takes each cabinet's picture, and puts it on its screen.

use bevy::{prelude::*, window::PrimaryWindow};
use glass_kit::{
    Control::Mouse,
    Setup,
    canvas::{Canvas, Placement},
    deck::{Motion, Seat},
    palette::{NIGHT, TEXT},
};

use super::easel::{Easel, Layer, Look, Picture};
use crate::{
    cabinet::Cabinet,
    controls::{Bindings, Controls, Covered, Owner, draw_pads},
    devices::{Device, Devices},
    screen::{Screen, SeeThrough, View},
};

pub fn take_pictures(
    mut cabinets: Query<(
        &mut Cabinet,
        &Screen,
        &mut View,
        &mut Controls,
        Has<SeeThrough>,
        Has<Covered>,
    )>,
    mut easel: ResMut<Easel>,
    window: Option<Single<&Window, With<PrimaryWindow>>>,
    images: Option<Res<Assets<Image>>>,
    bindings: Res<Bindings>,
    devices: Res<Devices>,
    look: Res<Look>,
) {
    let whole_window = window.map(|window| Rect::from_corners(Vec2::ZERO, window.size()));
    for (mut cabinet, screen, mut view, mut controls, is_see_through, is_covered) in &mut cabinets {
        let image = match screen {
            Screen::Image(handle) => {
                images.as_ref().and_then(|all| Some((handle.id(), all.get(handle)?)))
            }
            _ => None,
        };
        view.arena = match screen {
            Screen::Window => whole_window,
            Screen::Area(area) => Some(*area),
            Screen::Image(_) | Screen::Nowhere => None,
        };
        if view.arena.is_none() && image.is_none() {
            continue;
        }

        let mut blank = Canvas::new(cabinet.setup().mode().screen_size(), view.chosen_field());
        match cabinet.deck.seat() {
            Seat::Spectator => blank.name_no_controls(),
            _ => name_controls(&mut blank, cabinet.setup(), &bindings, &devices),
        }
        if let Some(frame) = cabinet.deck.frame(blank) {
            view.frame = Some(frame);
        }

        if let Some((id, image)) = image {
            let whole = Rect::from_corners(Vec2::ZERO, image.size_f32());
            easel.images.push((id, whole.size(), layers(&cabinet, &view, &controls, whole, &look)));
        }
        let Some(arena) = view.arena else { continue };
        if !is_see_through {
            easel
                .cabinets
                .push(drawing(arena, |canvas| canvas.panel(arena.inflate(2.0), 0.0, NIGHT)));
        }
        easel.cabinets.extend(layers(&cabinet, &view, &controls, arena, &look));
        controls.pads.clear();
        if devices.last_used == Device::Touch && cabinet.deck.seat() == Seat::Player && !is_covered
        {
            let pads = |canvas: &mut Canvas| {
                draw_pads(canvas, arena, cabinet.setup(), &view, &mut controls)
            };
            easel.cabinets.push(drawing(arena, pads));
        }
    }
}

/// Tells a canvas what the player presses for each action.
fn name_controls(canvas: &mut Canvas, setup: &Setup, bindings: &Bindings, devices: &Devices) {
    for action in setup.game().all_actions() {
        let controls = bindings.of(Owner::Game(setup.game()), *action);
        if let Some(name) = devices.best_label(controls) {
            canvas.name_control(*action, name);
        } else if devices.last_used == Device::Touch && controls.contains(&Mouse(MouseButton::Left))
        {
            // The other actions have on-screen buttons, which bear their labels.
            canvas.name_control(*action, "Tap".to_owned());
        }
    }
}

/// The game within `area`, with its shake, its flash and a mark for the pointer.
fn layers(
    cabinet: &Cabinet,
    view: &View,
    controls: &Controls,
    area: Rect,
    look: &Look,
) -> Vec<Layer> {
    let Some(frame) = view.frame.clone() else { return Vec::new() };
    let stage = Placement::fit(frame.canvas.size(), area);
    let clip = stage.apply_rect(Rect::from_corners(Vec2::ZERO, frame.canvas.size()));
    let is_felt =
        cabinet.deck.motion() == Motion::Running && cabinet.deck.seat() != Seat::Autopilot;
    let shake = if is_felt && !look.reduced_shake { frame.shake } else { Vec2::ZERO };
    let over = drawing(clip, |canvas| {
        if let Some(flash) = frame.flash.filter(|_| is_felt && !look.reduced_flashing) {
            canvas.panel(clip, 0.0, flash);
        }
        if let Some(pointer) = controls.pointer.filter(|_| controls.is_aimed && view.has_camera()) {
            canvas.ring(stage.apply(pointer), 14.0, TEXT.width(1.2));
        }
    });
    let placement = stage.around(Placement::new(shake, 1.0));
    vec![Layer { picture: Picture::Game(frame, cabinet.deck.lag()), placement, clip }, over]
}

fn drawing(clip: Rect, draw: impl FnOnce(&mut Canvas)) -> Layer {
    let mut canvas = Canvas::new(clip.max, Placement::IDENTITY);
    draw(&mut canvas);
    Layer { picture: Picture::Drawing(canvas), placement: Placement::IDENTITY, clip }
}

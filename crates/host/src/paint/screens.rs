//! Takes each cabinet's picture, and puts it on its screen.

use bevy::{prelude::*, window::PrimaryWindow};
use glass_kit::{
    Control::Mouse,
    Player,
    canvas::{Canvas, Placement},
    deck::{Deck, Motion, Seat},
    palette::{NIGHT, TEXT},
};

use super::easel::{Easel, Layer, Look, Picture};
use crate::{
    cabinet::Cabinet,
    controls::{Bindings, Controls, Covered, Seating, draw_pads, strip_height},
    devices::{Device, Devices},
    ghosts::{GhostOf, Ghosts},
    screen::{BestRound, Screen, SeeThrough, View},
};

pub fn take_pictures(
    mut cabinets: Query<
        (
            &mut Cabinet,
            &Seating,
            &Screen,
            &mut View,
            &mut Controls,
            Option<&BestRound>,
            Option<&Ghosts>,
            Has<SeeThrough>,
            Has<Covered>,
        ),
        Without<GhostOf>,
    >,
    all_ghosts: Query<&Cabinet, With<GhostOf>>,
    mut easel: ResMut<Easel>,
    window: Option<Single<&Window, With<PrimaryWindow>>>,
    images: Option<Res<Assets<Image>>>,
    bindings: Res<Bindings>,
    devices: Res<Devices>,
    look: Res<Look>,
) {
    let whole_window = window.map(|window| Rect::from_corners(Vec2::ZERO, window.size()));
    for (
        mut cabinet,
        seating,
        screen,
        mut view,
        mut controls,
        best,
        ghosts,
        is_see_through,
        is_covered,
    ) in &mut cabinets
    {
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
        let whole_image = image.map(|(_, image)| Rect::from_corners(Vec2::ZERO, image.size_f32()));
        let Some(area) = view.arena.or(whole_image) else { continue };
        let has_pads = view.arena.is_some()
            && devices.last_used == Device::Touch
            && seating.at_the_screen(&cabinet.deck).is_some();
        view.strip_height = has_pads.then(|| strip_height(area, cabinet.setup(), &view));
        let staging = view.staging_in(cabinet.setup().mode(), area);
        view.restage(staging, cabinet.deck.simulation().roaming());

        let mut blank = Canvas::new(staging.layout.size, view.chosen_field());
        if let Some(BestRound(figures)) = best {
            blank.tell_best(figures);
        }
        name_seats(&mut blank, &cabinet.deck, seating, &bindings, &devices);
        if let Some(frame) = cabinet.deck.frame(blank) {
            view.frame = Some(frame);
        }

        let mut layers = layers(&cabinet, &view, &controls, staging.picture(), &look);
        for ghost in all_ghosts.iter_many(ghosts.into_iter().flat_map(Ghosts::iter)) {
            let mut canvas = Canvas::new(staging.layout.size, view.field());
            ghost.draw_as_ghost_of(&cabinet, &mut canvas);
            let picture = Picture::Drawing(Box::new(canvas));
            layers.push(Layer { picture, placement: staging.stage, clip: staging.picture() });
        }
        if let Some((id, _)) = image {
            easel.images.push((id, area.size(), layers));
            continue;
        }
        if !is_see_through {
            easel
                .cabinets
                .push(drawing(area, |canvas| canvas.panel(area.inflate(2.0), 0.0, NIGHT)));
        }
        easel.cabinets.extend(layers);
        controls.pads.clear();
        if has_pads && !is_covered {
            let pads = |canvas: &mut Canvas| {
                draw_pads(canvas, area, cabinet.setup(), &view, &mut controls)
            };
            easel.cabinets.push(drawing(area, pads));
        }
    }
}

/// Tells a canvas who is in each seat, and what they press for each action.
fn name_seats(
    canvas: &mut Canvas,
    deck: &Deck,
    seating: &Seating,
    bindings: &Bindings,
    devices: &Devices,
) {
    let setup = deck.simulation().setup();
    for player in Player::BOTH {
        if let Some(name) = name_of(player, deck) {
            canvas.name_player(player, name);
        }
        if deck.seat() == Seat::Spectator || !deck.has_person(player) {
            canvas.name_no_controls_for(player);
            continue;
        }
        for &action in setup.game().all_actions() {
            let controls = bindings.of(seating.owner(player, deck), action);
            if let Some(name) = seating.label(player, action, deck, bindings, devices) {
                canvas.name_control(player, action, name);
            } else if devices.last_used == Device::Touch
                && controls.contains(&Mouse(MouseButton::Left))
            {
                // The other actions have on-screen buttons, which bear their labels.
                canvas.name_control(player, action, "Tap".to_owned());
            }
        }
    }
}

fn name_of(player: Player, deck: &Deck) -> Option<String> {
    let Some(link) = deck.link_status() else {
        return deck.computer(player).map(|skill| format!("{} computer", skill.label()));
    };
    let name = link.name_of(player);
    Some(if deck.own_player() == Some(player) { format!("{name} (you)") } else { name })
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
    Layer { picture: Picture::Drawing(Box::new(canvas)), placement: Placement::IDENTITY, clip }
}

//! The inspector's part of the game's own picture: clicks that select, and marks over it.

use std::collections::BTreeSet;

use bevy::{input::touch::TouchPhase, prelude::*};
use glass_host::{
    controls::{Bindings, Controls},
    devices::{Devices, InputEvent},
};
use glass_kit::{
    Control::Mouse,
    ObjectId,
    canvas::{Canvas, Placement},
    debug::{Line, LineKind, Place, Subject},
    deck::{Deck, Motion, Seat},
    palette::{CYAN, Pen, YELLOW},
};

use super::{
    look::anatomy,
    state::{Detail, Inspector, Page, Visit},
};
use crate::{
    model::screens::Screen,
    session::{Playing, PlayingItem},
    ui::Ui,
};

/// A click on nothing finds what was removed this lately, within this many field pixels.
const LATELY_TICKS: u32 = 180;
const NEAR: f32 = 48.0;
const MOST_MARKED: usize = 60;
const MOST_LABELLED: usize = 4;

/// A click selects an object, unless a running game wants it and the World page is not on show.
pub fn pick(
    mut inspector: ResMut<Inspector>,
    mut devices: ResMut<Devices>,
    playing: Single<Playing>,
    bindings: Res<Bindings>,
    ui: Res<Ui>,
) {
    if !inspector.is_open() || ui.screen() != Screen::Play {
        return;
    }
    let deck = playing.cabinet.deck();
    let is_running = deck.seat() == Seat::Player && deck.motion() == Motion::Running;
    for (index, event) in devices.events().to_vec().into_iter().enumerate() {
        let at = match event {
            InputEvent::Down(Mouse(MouseButton::Left)) => devices.cursor(),
            InputEvent::Touch(_, TouchPhase::Started, at) => Some(at),
            // Over the panel or the log, the wheel does not zoom the game.
            InputEvent::Wheel(_)
                if devices.cursor().is_some_and(|at| !playing.view.contains(at)) =>
            {
                devices.claim(index);
                None
            }
            _ => None,
        };
        let Some(at) = at.filter(|at| playing.view.contains(*at) && !ui.covers(*at)) else {
            continue;
        };
        let is_on_pad = playing.controls.pads().iter().any(|(pad, _)| pad.contains(at));
        let actions = Controls::actions_at(
            MouseButton::Left,
            at,
            deck,
            playing.seating,
            playing.view,
            &bindings,
        );
        let is_the_games = is_running && !actions.is_empty() && inspector.page != Page::World;
        if is_on_pad || is_the_games {
            continue;
        }
        devices.claim(index);
        select(&mut inspector, deck, playing.view.in_field(at));
    }
}

fn select(inspector: &mut Inspector, deck: &Deck, at: Vec2) {
    let simulation = deck.simulation();
    let entity = simulation.pick(at);
    inspector.selected = entity.and_then(|entity| simulation.object_id(entity));
    let is_followed = inspector.page == Page::Machines
        && inspector.detail().is_none()
        && simulation.diagrams(entity).iter().any(|it| it.object.is_some());
    match inspector.selected.zip(entity) {
        Some(_) if is_followed => {}
        Some((object, entity)) => {
            inspector.turn_to(Page::World);
            inspector.show(Detail::Thing(Subject::Object(object), simulation.label(entity)));
        }
        None => {
            if let Some(line) = removed_near(at, deck) {
                inspector.details.clear();
                inspector.ask_why(line);
            }
        }
    }
}

/// The line of something that has just been removed there.
fn removed_near(at: Vec2, deck: &Deck) -> Option<&Line> {
    let past = deck.journal().log().back_from(Place::end_of(deck.head()));
    let lately = past.take_while(|line| line.place.tick + LATELY_TICKS > deck.head());
    let removals = lately.filter(|line| line.kind == LineKind::Despawn);
    let distances = removals.filter_map(|line| Some((line.at?.distance(at), line)));
    let nearest = distances.min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.filter(|(distance, _)| *distance < NEAR).map(|(_, line)| line)
}

/// The overlays, and marks round the objects that the panel is about.
pub fn draw_overlays(ui: &mut Ui, inspector: &Inspector, playing: &PlayingItem, stage: Placement) {
    let deck = playing.cabinet.deck();
    if !inspector.is_open() || !deck.is_in_step() {
        return;
    }
    let simulation = deck.simulation();
    let mut canvas = Canvas::new(playing.view.screen_size(), playing.view.field());
    simulation.place_field(&mut canvas);
    for overlay in &inspector.overlays {
        simulation.draw_overlay(overlay, &mut canvas);
    }
    let marked = marked(inspector, deck);
    for (object, pen) in &marked {
        let Some(entity) = simulation.entity(*object) else { continue };
        let Some(bounds) = simulation.bounds(entity) else { continue };
        let area = canvas.field().apply_rect(bounds).inflate(9.0);
        canvas.frame(area, 6.0, *pen);
        if marked.len() <= MOST_LABELLED {
            // It is as large however small the game is shown.
            let size = 13.0 / stage.scale;
            let below = area.center().with_y(area.max.y + 0.8 * size);
            canvas.text(below, size, pen.glow(0.0), simulation.label(entity)).centred();
        }
    }
    let visit = inspector.visit.as_ref().filter(|visit| visit.place.tick == deck.head());
    let is_gone =
        |visit: &&Visit| visit.objects.first().is_none_or(|it| simulation.entity(*it).is_none());
    if let Some(at) = visit.filter(is_gone).and_then(|visit| visit.at) {
        let at = canvas.field().apply(at);
        canvas.ring(at, 24.0, CYAN);
        canvas.line(at - 9.0, at + 9.0, CYAN);
        canvas.line(at + vec2(-9.0, 9.0), at + vec2(9.0, -9.0), CYAN);
    }
    let screen = stage.apply_rect(Rect::from_corners(Vec2::ZERO, canvas.size()));
    ui.show_canvas(canvas, stage, screen);
}

/// The selected object, and those that the line or the system on show is about.
fn marked(inspector: &Inspector, deck: &Deck) -> Vec<(ObjectId, Pen)> {
    let mut about = BTreeSet::new();
    if let Some(&Detail::System(system)) = inspector.detail() {
        let steps = anatomy(deck).into_iter().flat_map(|anatomy| &anatomy.steps);
        for change in
            steps.filter(|step| step.system == Some(system)).flat_map(|step| &step.changes)
        {
            if let Subject::Object(object) = change.field.subject {
                about.insert(object);
            }
        }
    } else if let Some(visit) = &inspector.visit {
        about.extend(&visit.objects);
    }
    let others = about.into_iter().filter(|object| Some(*object) != inspector.selected);
    let others = others.take(MOST_MARKED).map(|object| (object, CYAN));
    others.chain(inspector.selected.map(|object| (object, YELLOW))).collect()
}

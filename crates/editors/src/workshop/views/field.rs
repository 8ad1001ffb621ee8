//! The editor's part of the running scene: where actors start, and clicks that choose or place one.

use bevy::prelude::*;
use glass_kit::{
    canvas::{Canvas, Placement},
    machine::MachineView,
    palette::{DIM, TEXT},
};
use glass_scenes::{
    play::{Actor, STAGE, Script},
    scene::Place,
};
use glass_shell::editing::{Ui, Workbench};

use crate::{
    pointer::Stroke,
    workshop::{
        editor::{Editor, Selection},
        pages::{place_actor, rounded},
    },
};

/// A press may miss a place by this much.
const SLACK: f32 = 8.0;
const MOST_MARKED: usize = 500;

#[derive(Default)]
pub struct Field {
    /// The actor whose states the chart shows, and the run that it is of.
    followed: Option<(Entity, (Entity, u32))>,
    /// A place that is held, and how far it has been dragged on the field.
    held: Option<(usize, Vec2)>,
}

fn bounds(place: Place, usual_size: Vec2) -> Rect {
    let last = place.at + (place.grid - 1).as_vec2() * place.step;
    let Rect { min, max } = Rect::from_corners(place.at, last);
    let half_size = place.size.unwrap_or(usual_size) / 2.0;
    Rect { min: min - half_size, max: max + half_size }
}

impl Field {
    /// `stage` is where the scene's screen lies.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        bench: &Workbench,
        stage: Placement,
        strokes: &[Stroke],
    ) {
        let field = stage.around(bench.view().field());
        let area = stage.apply_rect(STAGE);
        editor.view_middle = field.invert(area.center());
        self.followed.take_if(|(_, run)| *run != bench.run());
        for stroke in strokes {
            self.answer(*stroke, editor, bench, field, area);
        }
        let mut canvas = Canvas::new(ui.area().size(), Placement::IDENTITY);
        let kind = editor.kind();
        for (index, place) in
            kind.places.iter().enumerate().take(MOST_MARKED).filter(|_| editor.can_edit_all())
        {
            let moved = self.held.filter(|(held, _)| *held == index).map(|(_, by)| by);
            let is_chosen = moved.is_some() || editor.selection == Selection::Place(index);
            let mark =
                field.apply_rect(bounds(*place, kind.size).translate(moved.unwrap_or_default()));
            canvas.frame(
                mark.inflate(3.0),
                3.0,
                if is_chosen { TEXT.width(1.5) } else { DIM.fade(0.7) },
            );
        }
        let simulation = bench.cabinet().deck().simulation();
        if let Some(actor) = self.followed.and_then(|(actor, _)| simulation.bounds(actor)) {
            canvas.frame(field.apply_rect(actor).inflate(5.0), 6.0, ui.accent.width(1.2));
        }
        if editor.is_placing {
            canvas.frame(area.inflate(-1.0), 4.0, ui.accent);
            canvas
                .text(
                    area.center().with_y(area.min.y + 14.0),
                    13.0,
                    TEXT,
                    format!("Point where a {} starts", kind.name()),
                )
                .centred();
        }
        ui.show_canvas(canvas, Placement::IDENTITY, area);
    }

    fn answer(
        &mut self,
        stroke: Stroke,
        editor: &mut Editor,
        bench: &Workbench,
        field: Placement,
        area: Rect,
    ) {
        match stroke {
            Stroke::Press(at)
                if area.contains(at) && editor.can_edit_all() && !editor.is_placing =>
            {
                let kind = editor.kind();
                let is_under = |place: &Place| {
                    field.apply_rect(bounds(*place, kind.size)).inflate(SLACK).contains(at)
                };
                self.held = kind.places.iter().rposition(is_under).map(|place| (place, Vec2::ZERO));
            }
            Stroke::Drag { by, .. } => {
                self.held = self.held.map(|(place, moved)| (place, moved + by / field.scale))
            }
            Stroke::Drop(_) => {
                if let Some((place, moved)) =
                    self.held.take().filter(|(place, _)| *place < editor.kind().places.len())
                {
                    let kind = editor.kind;
                    let at = rounded(editor, editor.kind().places[place].at + moved);
                    editor.edit(|scene| scene.kinds[kind].places[place].at = at);
                    editor.select(Selection::Place(place));
                }
            }
            Stroke::Click(at) if area.contains(at) => match self.held.take() {
                _ if editor.is_placing => place_actor(editor, field.invert(at)),
                Some((place, _)) => editor.select(Selection::Place(place)),
                None => self.follow(editor, bench, field.invert(at)),
            },
            Stroke::Press(_) | Stroke::Click(_) | Stroke::Cancel => self.held = None,
            Stroke::Wheel(..) | Stroke::Pinch { .. } => {}
        }
    }

    /// Turns to the chart of the actor at a place in the field.
    fn follow(&mut self, editor: &mut Editor, bench: &Workbench, at: Vec2) {
        let simulation = bench.cabinet().deck().simulation();
        let picked = simulation.pick(at);
        self.followed = picked.map(|actor| (actor, bench.run()));
        let running = &simulation.world().resource::<Script>().scene;
        let actor = picked.and_then(|actor| simulation.world().get::<Actor>(actor));
        if let Some(kind) =
            actor.and_then(|actor| editor.scene().find_kind(running.kinds[actor.kind()].name()))
        {
            editor.turn_to(kind);
        }
    }

    /// What the machines of the kind on show are doing, if any has that name.
    pub fn live_view(&self, editor: &Editor, bench: &Workbench) -> Option<MachineView> {
        let deck = bench.cabinet().deck();
        let views = match bench.view().frame() {
            Some(frame) if !deck.is_in_step() => frame.machines.clone(),
            _ => deck.simulation().diagrams(self.followed.map(|(actor, _)| actor)),
        };
        views.into_iter().find(|view| view.chart.name == editor.kind().name())
    }
}

//! What the inspector needs: names, picking, and a picture of the broad phase.

use bevy_ecs::prelude::*;
use glass_kit::{canvas::grouped, prelude::*};

use crate::{
    atom::{Red, TripleBlue, is_alive},
    kernel::{Forecast, rows_within},
    physics::Physics,
    reaction::Tally,
    states,
    store::{Atoms, Labelled},
};

/// A field with more blues than this is a crowd, whose atoms have no names.
const MOST_LABELLED: u32 = 900;
/// The overlay draws no more than this of each thing.
const MOST_MARKED: usize = 500;

pub fn declare(rules: &mut Rules) {
    rules.pick(pick).overlay("broad phase", draw_broad_phase).add(states::declare);
}

/// Has each atom named after its state, unless there are too many. Declare it after the set-up.
pub fn label(rules: &mut Rules, blues: u32) {
    if blues <= MOST_LABELLED {
        rules.resource(Labelled).setup(name_atoms);
    } else {
        rules.census(count_crowd);
    }
}

/// A run condition: the atoms are few enough to have names.
pub fn atoms_have_names(labelled: Option<Res<Labelled>>) -> bool {
    labelled.is_some()
}

/// A dead atom keeps its components, so they do not tell what it is.
fn count_crowd(atoms: Atoms, tally: Res<Tally>) -> Vec<(String, u32)> {
    let all = (atoms.blues().entities.len() + atoms.reds().entities.len()) as u32;
    let dead = all.saturating_sub(tally.blues + tally.reds);
    vec![("TripleBlue".into(), tally.blues), ("Red".into(), tally.reds), ("Dead".into(), dead)]
}

pub fn name_atoms(
    mut atoms: Query<(&Position, &mut Name, Has<Red>), Or<(With<Red>, With<TripleBlue>)>>,
) {
    for (at, mut name, red) in &mut atoms {
        let state = match (is_alive(at.0), red) {
            (false, _) => "Dead",
            (true, true) => "Red",
            (true, false) => "TripleBlue",
        };
        if name.as_str() != state {
            name.set(state);
        }
    }
}

fn pick(In(at): In<Vec2>, atoms: Atoms, physics: Res<Physics>) -> Option<Entity> {
    let near = Rect::from_center_half_size(at, Vec2::splat(physics.reach() * 1.5));
    let blues = atoms.blues();
    let reds = atoms.reds();
    [(blues.places, blues.entities), (reds.places, reds.entities)]
        .into_iter()
        .flat_map(|(places, entities)| {
            rows_within(places, near).map(|row| (places[row].distance(at), entities[row]))
        })
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, entity)| entity)
}

fn draw_broad_phase(
    InMut(canvas): InMut<Canvas>,
    forecast: Res<Forecast>,
    atoms: Atoms,
    physics: Res<Physics>,
    tally: Res<Tally>,
) {
    let view = canvas.field_in_view().intersect(physics.room(0.0));
    let reds = atoms.reds();
    let pairs = forecast.meetings(atoms.blues().places, reds.places, reds.velocities);
    canvas.on_field(|canvas| {
        for &(blue, red) in pairs.iter().filter(|(blue, _)| view.contains(*blue)).take(MOST_MARKED)
        {
            canvas.line(red, blue, ORANGE.width(1.0).glow(0.0).fade(0.6));
            canvas.ring(blue, physics.reach(), YELLOW.width(1.2).glow(0.0));
        }
    });

    let all_pairs = u64::from(tally.blues) * u64::from(tally.reds);
    let lines = [
        (YELLOW, "○ a blue near a red's course".to_owned()),
        (ORANGE, format!("— {} pairs may meet", grouped(pairs.len() as u64))),
        (TEXT, format!("{} pairs tested", grouped(forecast.pairs_tested() as u64))),
        (DIM, format!("of {} in all", grouped(all_pairs))),
    ];
    let area = Rect::new(40.0, 536.0, 360.0, 648.0);
    canvas.panel(area, 8.0, GLASS.fade(0.92));
    for (row, (pen, line)) in lines.into_iter().enumerate() {
        canvas.text(area.min + vec2(14.0, 20.0 + 24.0 * row as f32), 17.0, pen.glow(0.0), line);
    }
}

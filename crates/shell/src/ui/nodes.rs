//! Keeps one of Bevy's widgets in being for each that the screen described.

use bevy::{
    picking::hover::Hovered,
    prelude::*,
    ui::{Checked, auto_directional_navigation::AutoDirectionalNavigation},
    ui_widgets::{
        Activate, ActivateOnPress, Button, Checkbox, Slider, SliderRange, SliderStep, SliderValue,
        TrackClick, ValueChange,
    },
};
use glass_host::sound::Speaker;
use glass_kit::cue::Sound;

use super::state::{Answer, Kind, Ui, Widget};
use crate::model::step::Step;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, mirror.in_set(Step::End));
    app.add_observer(|on: On<Activate>, mut answers: Answers| {
        answers.give(on.entity, Answer::Activated)
    });
    app.add_observer(|on: On<ValueChange<bool>>, mut answers: Answers| {
        answers.give(on.source, Answer::Activated);
    });
    app.add_observer(|on: On<ValueChange<f32>>, mut answers: Answers| {
        answers.give(on.source, Answer::Slid(on.value));
    });
}

#[derive(bevy::ecs::system::SystemParam)]
struct Answers<'w, 's> {
    ui: ResMut<'w, Ui>,
    speaker: ResMut<'w, Speaker>,
    widgets: Query<'w, 's, &'static Widget>,
}

impl Answers<'_, '_> {
    fn give(&mut self, entity: Entity, answer: Answer) {
        if let Ok(widget) = self.widgets.get(entity) {
            self.ui.answers.push((widget.id, answer));
            if matches!(answer, Answer::Activated) {
                debug!("pressed: {}", widget.label);
                self.speaker.play(Sound::Turn);
            }
        }
    }
}

pub fn mirror(
    mut commands: Commands,
    mut ui: ResMut<Ui>,
    nodes: Query<(Entity, &Widget, &Hovered)>,
) {
    ui.hovered = nodes.iter().find(|(.., hovered)| hovered.get()).map(|(_, widget, _)| widget.id);
    for (entity, old, _) in &nodes {
        if ui.widgets.iter().all(|widget| widget.id != old.id) {
            commands.entity(entity).despawn();
        }
    }
    for widget in &ui.widgets {
        let mut node = match nodes.iter().find(|(_, old, _)| old.id == widget.id) {
            Some((_, old, _)) if old == widget => continue,
            Some((entity, ..)) => commands.entity(entity),
            None => commands.spawn((Hovered::default(), AutoDirectionalNavigation::default())),
        };
        match widget.kind {
            Kind::Text => &mut node,
            Kind::Button => node.insert_if_new((Button, ActivateOnPress)),
            Kind::Switch(true) => node.insert_if_new((Checkbox, ActivateOnPress, Checked)),
            Kind::Switch(false) => {
                node.insert_if_new((Checkbox, ActivateOnPress)).remove::<Checked>()
            }
            Kind::Slider(value, scale) => {
                node.insert_if_new(Slider { track_click: TrackClick::Snap, ..default() }).insert((
                    SliderValue(value),
                    SliderRange::new(scale.min, scale.max),
                    SliderStep(scale.step),
                ))
            }
        };
        let place = Node {
            position_type: PositionType::Absolute,
            left: px(widget.area.min.x),
            top: px(widget.area.min.y),
            width: px(widget.area.width()),
            height: px(widget.area.height()),
            ..default()
        };
        node.insert((widget.clone(), place, AccessibleLabel::new(widget.label.clone())));
    }
}
